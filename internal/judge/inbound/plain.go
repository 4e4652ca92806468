package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A plain question is answered only where its line has no order in it. What would reach
// other people is only offered, in a mail with nothing else to answer, and holds up no phase.

const (
	// maxWishes is the most plain questions that one request has answered.
	maxWishes = 3
	// wishCost is that of trying a line as each of them.
	wishCost = txn.Millisecond / 10
)

func (r *Request) wishIn(line string) intent.Wish {
	if line == "" || r.wishesTried >= strayGuessed*3 {
		return intent.Wish{}
	}
	r.wishesTried++
	r.Games.Tx.Charge(wishCost)
	return r.Reader().Wish(line)
}

// grant runs the commands of a plain question, and says which they are.
func (r *Request) grant(w intent.Wish) {
	if len(r.granted) >= maxWishes || slices.Contains(r.granted, w.Commands) {
		return
	}
	r.granted = append(r.granted, w.Commands)
	r.Tell(game.Report{wording.Of("plain.read_as", struct{ Commands []string }{strings.Split(w.Commands, "\n")})})
	deferred := r.Answer.deferred
	for _, s := range r.Table().Lexicon.Split(w.Commands) {
		r.perform(s)
	}
	if r.Answer.deferred > deferred {
		r.Answer.Defer()
	}
}

// answerFirst answers a line that is a plain question and nothing else, and reports
// whether it is one.
func (r *Request) answerFirst(line string) bool {
	w := r.wishIn(line)
	switch {
	case w.Handling == intent.AnswerFirst && !r.IsOrder(line) && (!r.MayOrder() || len(r.Game().Consider(r.Seat(), []string{line})) == 0):
	case w.Handling == intent.Reverse && !r.understood && !slices.ContainsFunc(r.Pending, intent.IsCommand) && !r.hasOrders(slices.Concat(r.lines, linesOf(r.Pending))):
	default:
		return false
	}
	r.grant(w)
	return true
}

// answerStray answers the plain questions among the lines that were neither orders nor
// commands. Beside those, it takes a question mark.
func (r *Request) answerStray() {
	busy := r.understood
	for _, line := range r.unanswered() {
		if w := r.wishIn(line); (w.Handling == intent.Answer || w.Handling == intent.AnswerFirst) && (!busy || strings.Contains(line, "?")) {
			r.answered = append(r.answered, line)
			r.grant(w)
		}
	}
}

// unanswered lists the stray lines that have had no answer.
func (r *Request) unanswered() []string {
	return slice.Filter(r.Answer.stray, func(line string) bool { return !slices.Contains(r.answered, line) })
}

// strayWish finds the first plain question of a handling among the stray lines.
func (r *Request) strayWish(handling intent.Handling) (commands string, ok bool) {
	for _, line := range r.Answer.stray[:min(len(r.Answer.stray), strayGuessed)] {
		if w := r.Reader().Wish(line); w.Handling == handling {
			return w.Commands, true
		}
	}
	return "", false
}

// offerStray asks a member, in whose mail nothing was understood, whether to make the
// proposal that it seems to want, or else to pass it on to the master.
func (r *Request) offerStray() {
	g, lines, lexicon := r.Game(), r.Answer.stray, r.Table().Lexicon
	if r.understood || r.proof < byKey || r.Actor.For != r.Member() || r.Answer.replyKey.Kind != secret.Plain || g.Record.Settings.Course ||
		r.key.Kind == secret.Offer && intent.SaysYes(strings.Join(lines, " ")) {
		return
	}
	if commands, ok := r.strayWish(intent.Confirm); ok && g.Record.Stage == record.Running && !r.Member().Observer() {
		r.offerCommands(wording.Of("plain.confirm", struct{ Command string }{commands}), lexicon.Split(commands))
		return
	}
	reachable := slices.ContainsFunc(g.Record.Masters(), func(m *record.Member) bool { return m != r.Member() })
	if len(lines) > strayGuessed || !reachable || !intent.IsForAPerson(lines) || slices.ContainsFunc(lines, lexicon.MayShowPassword) {
		return
	}
	send := lexicon.Split("PRESS TO " + string(press.Master))[0]
	send.Body, send.End = lines, intent.PressEnds()[0]
	r.Answer.Add(r.mention())
	r.offerCommands(wording.Of("plain.to_master", struct{ Text string }{strings.Join(lines, "\n")}), []command.Statement{send})
}

// offerCommands holds commands that the writer did not give, in the place of any earlier such.
func (r *Request) offerCommands(question wording.Message, statements []command.Statement) {
	g, m := r.Game(), r.Member()
	for _, held := range slice.Filter(g.Record.Held, func(h record.Held) bool { return h.Guessed && h.Member == m.ID }) {
		g.Release(held)
	}
	held := record.Held{Member: m.ID, Mail: r.handling.holdDigest(g), Turn: g.Record.Serial, Guessed: true}
	r.Answer.questions = append(r.Answer.questions, heldQuestion{r.words().Text(question), g.Hold(held, record.HeldMail{Statements: statements}, false)})
	r.understood, r.Answer.ShowOrders, r.Answer.stray = true, r.MayOrder(), nil
}

// mention shows how the command is written that the stray lines seem to ask for, if any.
func (r *Request) mention() string {
	name, _ := r.strayWish(intent.Mention)
	row := r.Table().Row(strings.ToUpper(name))
	if row == nil {
		return ""
	}
	usage, help := r.Table().Help(row)
	return r.Word("perhaps", wording.Facts{Command: usage, Text: help})
}

// withGuessVerdict reads the reply to an offer of [Request.offerStray], which its
// writer is free to pass over.
func (r *Request) withGuessVerdict(statements []command.Statement) []command.Statement {
	a := r.assent(statements, true)
	if a.Verdict == "" {
		return statements
	}
	return slices.Insert(slices.Clone(a.Rest), 0, a.Verdict.Statement())
}
