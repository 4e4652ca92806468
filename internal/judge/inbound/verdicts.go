package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// findHeld finds the held mail that this one answers.
func (r *Request) findHeld() (record.Held, *record.HeldMail, error) {
	if r.key.Kind != secret.Question || r.proof != byKey {
		return record.Held{}, nil, r.Refuse("held.not_asked", wording.Facts{})
	}
	held, text := r.Actor.HeldMail(r.key)
	if text == nil {
		return held, nil, r.Refuse("held.gone", wording.Facts{})
	}
	return held, text, nil
}

// withVerdict spells out the verdict of a reply to a question.
func (r *Request) withVerdict(statements []command.Statement) []command.Statement {
	held, text := r.Actor.HeldMail(r.key)
	if held.Guessed {
		return r.withGuessVerdict(statements)
	}
	asking := verdict.Asking{Which: text == nil || text.Ambiguous(), HasOrders: held.Turn != 0}
	if text != nil && text.HasPress() {
		asking.Readers, asking.Parted = r.readersOf(*text), text.Parts != nil || r.splits(*text)
		asking.OfOthers = text.Press != nil && r.Addressees().NamesOthers(text.Press.Text, asking.Readers)
		asking.Press, asking.Letter = true, !asking.Parted && r.isMereLetter(*text)
	}
	a := verdict.Read(r.Reader(), statements, asking)
	if a.Verdict == verdict.Yes && text != nil && verdict.FindAssent(statements).Nod && r.needsPlainYes(held, *text, a.Rest) {
		a.Verdict = ""
	}
	switch {
	case text == nil && a.Tries: // it is told that the mail is gone
		return slices.Insert(a.Rest, 0, command.Statement{Name: string(verdict.Yes), Line: statements[slices.IndexFunc(statements, intent.IsWritten)].Line})
	case a.Readers != nil && !r.lacksSendersWord(held):
		return slices.Concat(r.readdress(held, *text, a), a.Rest)
	case a.Verdict != "":
		return slices.Insert(a.Rest, 0, a.Verdict.Statement())
	case a.Tries && r.proof == byKey:
		r.repeatQuestion(r.Word("held.no_verdict", wording.Facts{}), *text)
	}
	return a.Rest
}

// needsPlainYes reports whether a held mail is too grave for an "OK", which may only say that the question was
// read. One that anybody could have forged is, if it has commands, or if the rest of the reply has orders of its own.
func (r *Request) needsPlainYes(held record.Held, text record.HeldMail, rest []command.Statement) bool {
	acts := func(s command.Statement) bool {
		return r.Table().Lexicon.SurelyCommand(s) && !r.Table().Row(s.Name).Closes
	}
	return held.Seconded || text.Vouches || len(r.identityCommands(text)) > 0 ||
		held.OnTrust && (slices.ContainsFunc(text.Statements, acts) || r.hasOrders(linesOf(rest)))
}

// isMereLetter reports whether a held text only lacked its PRESS line, so that a yes can mean nothing
// but to send it. One with a block of orders may be those.
func (r *Request) isMereLetter(text record.HeldMail) bool {
	return text.Press == nil && slices.ContainsFunc(linesOf(text.Statements), func(line string) bool { return line != "" }) &&
		r.Reader().Block(linesOf(text.Statements), nil) < 0
}

// repeatQuestion opens the answer with the question that the mail replies to, and why it is still open.
func (r *Request) repeatQuestion(why string, text record.HeldMail) {
	r.Answer.questions = append(r.Answer.questions, heldQuestion{wording.Paragraphs(why, r.question(text)), r.key})
	r.asks, r.understood = true, true
}

// Decide settles the held mail that this one answers.
func (r *Request) Decide(given verdict.Verdict) error {
	held, text, err := r.findHeld()
	switch {
	case err != nil:
		return err
	case given == verdict.No && held.Seconded:
		r.Say("second.declined", wording.Facts{})
		return nil
	case given != verdict.No && r.lacksSendersWord(held):
		r.Answer.replyKey, r.asks = r.key, true
		return wording.Refuse("sender.ask_from_there", otherSender{Address: held.From})
	case text.Ambiguous() && (given == verdict.Yes || given == verdict.Both && text.Parts == nil && !r.splits(*text)):
		r.Answer.replyKey, r.asks = r.key, true
		return movemaker.Refusal(r.question(*text))
	}
	if r.warnOfNewPlayers(held, *text, given) {
		return nil
	}
	r.Game().Release(held)
	r.handling.achieved = true
	if r.MayOrder() { // a verdict on one mail answers no question that another raised
		r.passedOver = r.Seat().Desk.Offers
	}
	r.asks = r.asks || held.Turn == 0 && text.Ambiguous() // a mere letter answers no question about orders
	if text.Vouches {
		r.Actor.SettlePassword(given != verdict.No)
	}
	if given == verdict.No {
		r.Say("held.cancelled", wording.Facts{})
		return nil
	}
	if held.From != "" {
		r.Tell(person.AddSender(r.Actor, held.From))
	}
	switch {
	case held.Seconded:
		r.carryOutSeconded(held, text.Statements)
	case text.Ambiguous() && given != verdict.Send, !text.HasPress():
		if r.cut = text.Cut; text.Ambiguous() {
			text.Statements, err = r.forTheJudge(*text, given)
			r.Answer.ShowOrders = r.Answer.ShowOrders || text.OnFile != nil
		}
		r.Actor.Confirming(held, func() { r.carryOutHeld(held, *text) })
	default:
		if text.Press != nil {
			err = r.relay(*text.Press, text.AsPress == nil) // a reply to the receipt for two letters may be for either
		}
		if r.carryOut(text.AsPress, true); text.Press != nil && err == nil {
			r.MentionMoves(strings.Split(text.Press.Text, "\n"))
		}
	}
	return err
}

// warnOfNewPlayers asks once more before held press goes out, if a seat has changed hands since
// it was written. It reports whether it does.
func (r *Request) warnOfNewPlayers(held record.Held, text record.HeldMail, given verdict.Verdict) bool {
	if given == verdict.No || given == verdict.OrdersOnly || given == verdict.Orders && !r.splits(text) || !r.carriesPress(text) {
		return false
	}
	seats := slice.Filter(r.Game().NewPlayersSince(held), func(seat movemaker.SeatName) bool { return r.mayReach(text, seat) })
	if len(seats) > 0 {
		r.repeatQuestion(r.words().Text(wording.Of("doubt.new_players", struct{ Seats []string }{slice.Strings(seats)})), text)
	}
	return len(seats) > 0
}

// forTheJudge returns what is to be run of a held text that is not to be sent whole. If the
// message that opens a reply is to go, it sends that.
func (r *Request) forTheJudge(text record.HeldMail, given verdict.Verdict) ([]command.Statement, error) {
	switch parts := text.Parts; {
	case given == verdict.Both && parts != nil && text.Press != nil:
		reply := *text.Press
		reply.Text = parts.Message
		return parts.Rest, r.relay(reply, false) // the receipt is for orders
	case given == verdict.Both && parts != nil:
		send := text.AsPress[0]
		send.Body = strings.Split(parts.Message, "\n")
		return slices.Concat([]command.Statement{send}, parts.Rest), nil
	case r.splits(text) && given != verdict.OrdersOnly:
		return text.Statements, nil
	case r.splits(text):
		text.Statements = text.Statements[1:]
	}
	r.Tell(game.Report{wording.Of("held.unsent", ambiguity{Readers: text.Readers})})
	return text.Statements, nil
}

// carryOutHeld runs a held mail, and files again the later orders that it displaces.
func (r *Request) carryOutHeld(held record.Held, text record.HeldMail) {
	later := r.Actor.OrdersSince(text)
	if rest := r.carryOut(text.Statements, text.HasPress() || held.Guessed); held.Guessed && len(rest) > 0 { // a JOIN, which has an answer of its own
		r.Pending = slices.Concat(rest, r.Pending)
		r.Tell(game.Report{wording.Of("plain.follows", struct{}{})})
		r.Answer.Defer()
	}
	// The first release did not note which orders a held mail is newer than.
	if text.OnFile == nil && held.Turn == r.Game().Record.Serial && !held.Guessed {
		if replaced := r.Actor.ReplacedOrders(r.onFile); len(replaced) > 0 {
			r.Answer.Alert(r.words().Text(wording.Of("held.replaced", struct{ Orders []string }{replaced})))
		}
	}
	if later = slice.Filter(later, func(line string) bool { return r.isUnfiled(movemaker.Offer{Line: line}) }); len(later) > 0 && held.Turn == r.Game().Record.Serial {
		r.FileNamed(later)
		r.Answer.Alert(r.words().Text(wording.Of("held.outranked", struct{ Orders []string }{later})))
	}
}

// carryOut runs confirmed statements. Nothing that they do is in doubt, except whom their texts are
// for, unless that was the question. It returns those from the first that enters a game.
func (r *Request) carryOut(statements []command.Statement, textsAsked bool) (rest []command.Statement) {
	pending, effects, key := r.Pending, r.effects, r.key
	if r.Member().Invited {
		statements = r.answerInvitation(statements)
	}
	r.proof, r.key, r.place, r.checked = byPassword, secret.Key{Turn: r.Game().Record.Serial}, addressee.OpensText, nil
	r.confirmed, r.textsAsked = true, textsAsked
	rest = r.run(statements)
	r.confirmed, r.textsAsked = false, false
	r.considerUnread()
	r.proof, r.key = byKey, key
	r.Pending, r.effects = pending, effects
	return rest
}

// awaitsVerdict returns the held mail that this one replies to and says nothing about.
func (r *Request) awaitsVerdict() *record.HeldMail {
	if r.Actor == nil || r.instructed || r.effects != 0 {
		return nil
	}
	if held, text, err := r.findHeld(); err == nil && !held.Guessed {
		return text
	}
	return nil
}

// askAgain keeps a question before someone whose reply had no verdict, below the answer to
// whatever else it said. If that answer asks something too, the reminder of held mail must do.
func (r *Request) askAgain() {
	if text := r.awaitsVerdict(); text != nil && r.Answer.replyKey.Kind == secret.Plain && len(r.Answer.questions) == 0 {
		r.understood, r.Answer.Topic, r.Answer.replyKey = true, "topic.held", r.key
		r.Say("held.no_verdict", wording.Facts{})
		r.Answer.Add(r.question(*text))
	}
}
