package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// answerInvitation takes a reply to an invitation as yes, unless it says no or
// asks a question first. It returns the statements that are still to be run.
func (r *Request) answerInvitation(statements []command.Statement) []command.Statement {
	const weighed = 3 // lines: a greeting may stand above the answer
	reader, table, written := r.Reader(), r.Table(), slice.Filter(statements, intent.IsWritten)
	keepOpen := func() {
		r.Answer.replyKey.Kind, r.Answer.footer = secret.Invitation, r.Word("footer.invited", wording.Facts{})
	}
	var words []string
	for _, s := range written[:min(len(written), weighed)] {
		c := reader.Command(s)
		if c != nil && c.Kind == intent.Stop {
			r.Actor.Decline()
			return statements
		}
		if c.Enters(s) && reader.NamesSeatAndGame(phrase.FirstWord(s.Args)) {
			return statements
		}
		if c != nil && table.Row(s.Name).Topic == Asking {
			keepOpen()
			r.Say("invitation.open", wording.Facts{})
			return statements
		}
		if c == nil || c.Kind != intent.Secret && !table.Row(s.Name).Joining {
			words = append(append(words, strings.Fields(s.Line)...), ";")
		}
	}
	r.understood = true
	if other := r.gameOrderedIn(linesOf(written)); other != nil {
		keepOpen()
		r.Say("invitation.other_game", wording.Facts{Text: other.Record.Name})
		r.Say("invitation.open", wording.Facts{})
		return nil
	}
	wish := reader.Context.Parties().Seats().WishIn(words)
	switch verdict.OnInvitation(words) {
	case "":
		keepOpen()
		r.Tell(game.Report{wording.Of("invitation.unsure", struct{}{})})
		r.Say("invitation.open", wording.Facts{})
		return nil
	case verdict.No:
		keepOpen()
		r.Tell(r.Actor.Decline())
		return nil
	}
	if wish == "" && verdict.OnlyAsks(words) {
		keepOpen()
		r.Say("invitation.asked", wording.Facts{})
		r.Say("invitation.open", wording.Facts{})
		return nil
	}
	report, err := r.Actor.Accept(r.sender.Name, wish)
	if err != nil {
		keepOpen()
		r.sayRefused("JOIN", err)
		return nil
	}
	newcomer := !r.Member().Master
	if newcomer { // who may set a password without being asked again
		r.Enter(r.Actor)
	} else {
		r.enter(r.Actor, byKey)
	}
	r.Pending, r.handling.achieved = statements, true
	r.Welcome(report)
	r.PassOver(statements...)
	return r.besideAcceptance(statements, newcomer)
}

// besideAcceptance picks what is done along with an acceptance, and says so if that leaves
// a command or a request undone.
func (r *Request) besideAcceptance(statements []command.Statement, newcomer bool) (kept []command.Statement) {
	undone := false
	for _, s := range statements {
		row := r.Table().Row(s.Name)
		switch name, sure := intent.NameIn(s.Line); {
		case row != nil && (row.Joining || newcomer && intent.SaysSet(s)):
			kept = append(kept, s)
		case sure:
			kept = append(kept, r.Table().Lexicon.Split("SET MY NAME "+name)...)
		default:
			undone = undone || name != "" || !r.MayOrder() && intent.IsShapedLikeOrder(s.Line) || strings.Contains(s.Line, "?") || len(s.Body) > 0 || intent.IsForAPerson([]string{s.Line}) && !intent.IsBrief([]string{s.Line})
		}
	}
	if undone {
		r.Tell(game.Report{wording.Of("invitation.rest", struct{}{})})
	}
	return kept
}

// holdInvitation asks the invited address about a reply that came from another.
func (r *Request) holdInvitation(statements []command.Statement) {
	if r.key.Epoch != r.Member().Epoch || !r.Member().Invited {
		r.handling.refuse(r.Word("invitation.elsewhere", wording.Facts{}))
		return
	}
	r.preview = []string{wording.Excerpt(strings.Join(r.Reader().WithoutPasswords(linesOf(statements)), " "), 100)}
	if r.Table().Lexicon.MayShowPassword(r.preview[0]) {
		r.preview = nil
	}
	r.hold(record.HeldMail{Statements: statements}, r, "doubt.address")
}

// Welcome tells a player who has just come in what they need to begin.
func (r *Request) Welcome(report game.Report) {
	g := r.Game()
	r.Answer.Topic = "topic.joined"
	if g.Record.Stage == record.Running {
		description := g.Position().Describe(g.Label())
		r.Answer.ShowOrders, r.Answer.Picture = r.MayOrder(), g.PictureNow()
		r.Answer.Alert(r.Word("taken_over.you", wording.Facts{Seat: r.Seat().Name}))
		r.Answer.Add(g.UnmaskedLine(), description.Primer, description.Listing)
	}
	r.Tell(report)
	prefers := slices.ContainsFunc(r.Pending, func(s command.Statement) bool { return r.Table().Lexicon.Is(intent.Preference, s) })
	if r.Seat() == nil && g.Record.League == nil && r.Member().Preference == nil && g.Record.Places() > 0 && !prefers && g.Record.Settings.Assignment != record.ByLot {
		r.Say("joined.prefer", wording.Facts{})
	}
}
