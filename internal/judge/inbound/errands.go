package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// answerErrands creates or joins the game that a stranger's sentence names, and offers a member the
// commands that theirs asks for. It reports whether there was either.
func (r *Request) answerErrands(lines []string) bool {
	text, created := strings.Join(lines, "\n"), false
	if name := intent.NewGameIn(text); r.Actor == nil && name != "" && r.mayAnswerUnclear() {
		r.grant(intent.Wish{Commands: "CREATE " + name}, "plain.read_as")
		if created, r.Answer.stray = true, nil; r.Actor != nil {
			r.Tell(game.Report{wording.Of("plain.created", struct{ Game string }{r.Game().Record.Name})})
		}
	}
	if join := r.joinAskedIn(lines); !created && join != "" && r.mayAnswerUnclear() {
		r.Answer.stray = nil
		r.grant(intent.Wish{Commands: join}, "plain.read_as")
		return true
	}
	if !r.mayBeOffered() || r.Game().Record.League != nil {
		return created
	}
	commands := r.Reader().Errands(text, r.Game().Record.Stage == record.Forming)
	if len(commands) == 0 {
		return created
	}
	joins := slices.ContainsFunc(commands, func(c string) bool { return phrase.FirstWord(c) == "JOIN" })
	bots := slices.Contains(commands, "SET BOTS")
	if bots && joins { // what follows a JOIN has no key to show that it is the master's
		commands = commands[:len(commands)-1]
	}
	r.offerCommands(wording.Of("plain.errands", struct {
		Commands              []string
		Game                  string
		Bots, Joins, Seatless bool
	}{commands, r.Game().Record.Name, bots, joins, !r.Member().Playing}), r.Table().Lexicon.Split(strings.Join(commands, "\n")))
	return true
}

// joinAskedIn returns the JOIN that a stranger's sentence asks for in a public game that is forming, or "".
func (r *Request) joinAskedIn(lines []string) string {
	if r.Actor != nil {
		return ""
	}
	name, seat := intent.JoinIn(strings.Join(r.Table().Lexicon.LessSignature(lines, r.names()...), "\n"))
	if name == "" {
		return ""
	}
	switch g := r.Games.Peek(name); {
	case g == nil || g.Record.Settings.Private || g.Record.Stage != record.Forming:
		return ""
	case seat != "":
		return "JOIN " + name + " AS " + seat
	}
	return "JOIN " + name
}

// answerAsPlayer takes a new mail from a player's address for what it would be as a reply,
// and reports whether that is anything. Whoever wrote it, only that address hears of it.
func (r *Request) answerAsPlayer(lines []string) bool {
	const mostGames = 3
	var seats []*game.Actor
	for _, name := range r.Games.Of(r.From) {
		if g := r.Games.Peek(name); len(seats) < mostGames && g.Record.Stage == record.Running && !g.Record.Settings.Course && g.Record.SeatOf(g.MemberOf(r.From)) != nil {
			g = r.Games.Open(name)
			seats = append(seats, g.As(g.MemberOf(r.From)))
		}
	}
	if seats == nil {
		return false
	}
	w, asked := intent.PlayersGist(lines), false
	for _, a := range seats {
		asked = w.Handling == intent.Confirm && r.AskToConfirm(a, r.From, "doubt.guessed", w.Commands) || asked
	}
	switch {
	case asked:
		r.understood, r.Answer.stray = true, nil
		r.Tell(game.Report{wording.Of("plain.follows", struct{}{})})
		r.Answer.Defer()
	case w.Handling != 0:
		r.Answer.stray = nil
		r.Tell(game.Report{wording.Of("plain.new_mail", struct{}{})})
		r.grant(intent.Wish{Commands: "STATUS"}, "plain.guessed")
	}
	return w.Handling != 0
}

// RepliedGame names the game whose mail this one answers, if any.
func (r *Request) RepliedGame() string {
	key, _ := r.handling.key()
	return key.Game
}
