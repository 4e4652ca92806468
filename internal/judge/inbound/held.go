package inbound

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// question says how to answer for a held mail.
func (r *Request) question(text record.HeldMail) string {
	isPress := func(s command.Statement) bool { return r.Table().Lexicon.Is(intent.Press, s) }
	if r.Game().MayBeDisplaced(nil) && (text.Press != nil || slices.ContainsFunc(slices.Concat(text.Statements, text.AsPress), isPress)) {
		return wording.Paragraphs(r.words().Text(wording.Of("doubt.seats_back", struct{}{})), r.choices(text))
	}
	return r.choices(text)
}

func (r *Request) choices(text record.HeldMail) string {
	var readers string
	if text.Readers != "" {
		readers = " " + r.words().Text(wording.Of("held.readers", ambiguity{Readers: text.Readers}))
	}
	switch {
	case r.splits(text):
		return r.words().Text(wording.Of("held.ask_split", ambiguity{Readers: text.Readers}))
	case text.Ambiguous():
		return wording.Paragraphs(r.Word("held.ask_which", wording.Facts{})+readers, r.askBoth(text))
	}
	return r.Word("held.ask", wording.Facts{}) + readers
}

// splits reports whether the verdict ORDERS on a held text also sends the message above them.
func (r *Request) splits(text record.HeldMail) bool {
	return text.Press == nil && len(text.AsPress) == 1 && len(text.Statements) > 0 && text.Statements[0].Line == text.AsPress[0].Line
}

// hold keeps a doubtful mail, and shows the address on file what it did when it was
// tried out.
func (r *Request) hold(text record.HeldMail, tried *Request, doubts ...wording.Name) {
	g, m, h := r.Game(), r.Member(), r.handling
	held := record.Held{Member: m.ID, Mail: h.holdDigest(g, tried.effects), OnTrust: !r.keyed}
	if r.Games.Rereading() && !slices.Contains(doubts, reread) && !slices.Contains(doubts, "doubt.ahead") {
		doubts = append(doubts, reread)
	}
	why := slice.Map(doubts, func(doubt wording.Name) string { return r.Word(doubt, wording.Facts{Text: string(r.From)}) })
	paragraphs := slices.Concat(r.Answer.alerts, why, []string{r.question(text)})
	if !g.WritesFrom(m, r.From) {
		// Even with nothing to carry out, the address can be confirmed.
		held.From = r.From
		data := struct{ Address record.Address }{r.From}
		h.refuse(r.Word("held.elsewhere", wording.Facts{Yes: true}), r.words().Text(wording.Of("sender.how", data)))
		paragraphs = append(paragraphs, r.words().Text(wording.Of("sender.ask", data)))
	} else if len(tried.preview) == 0 {
		if len(r.Answer.alerts) > 0 {
			g.Tell(m, r.Word("topic.notice", wording.Facts{}), r.Answer.alerts...)
		}
		return
	}
	if tried.effects&aboutOrders != 0 || slices.ContainsFunc(text.Statements, r.timely) {
		held.Turn, paragraphs = g.Record.Serial, append(paragraphs, r.Word("held.lapses", wording.Facts{}))
	}
	if len(tried.preview) > 0 {
		paragraphs = append(paragraphs, r.Word("held.preview", wording.Facts{Names: h.fit(tried.preview)}))
	}
	text.Statements, text.AsPress = r.Reader().Scrub(r.withSender(text.Statements), r.hash), r.Reader().Scrub(text.AsPress, r.hash)
	if len(tried.offers) > 0 {
		text.Cut = r.Reader().WithoutPasswords(tried.cut)
	}
	q := g.Draft(m, r.Word("topic.held", wording.Facts{}), append(paragraphs, g.DeadlineLine(m))...)
	if held.From == "" {
		q.InReplyTo = r.sender.Thread.ID // the subject stays ours, so that the question is noticed
	}
	q.Footer = g.Word("footer.member", wording.Facts{})
	asked := *m
	if r.only != "" {
		asked.Addresses = []record.Address{r.only}
	}
	g.Ask(store.Answers, &asked, r.keep(held, text, tried.effects&aboutOrders != 0), q)
	h.achieved = h.achieved || r.proof == byKey && tried.effects&aboutOrders != 0
}

// keep is [game.Game.Hold] for a mail that its writer is reminded of.
func (r *Request) keep(held record.Held, text record.HeldMail, hasOrders bool) secret.Key {
	if i := slices.IndexFunc(text.Statements, intent.IsCommand); i >= 0 {
		text.Commandless = r.Table().Row(text.Statements[i].Name).Closes
	}
	return r.Game().Hold(held, text, hasOrders)
}

// AskToConfirm asks a member whether to give some commands, at one of their addresses or
// else at all. The same is not asked over and over: it reports whether it asked.
func (r *Request) AskToConfirm(a *game.Actor, at record.Address, why wording.Name, commands string) (asked bool) {
	if r.Games.Tx.Spend(txn.Quota{Key: fmt.Sprint("proposed ", a.Game.Record.Name, a.Member.ID, why), Limit: 3, Period: time.Hour}) > 0 {
		return false
	}
	theirs := r.handling.requestFor(a, byAddress)
	theirs.preview, theirs.only = []string{commands}, at
	theirs.hold(record.HeldMail{Statements: r.Table().Lexicon.Split(commands)}, theirs, why)
	return true
}

// withSender writes the sender into a bare SET ADDRESS, which would otherwise
// mean whoever confirms it.
func (r *Request) withSender(statements []command.Statement) []command.Statement {
	statements = slices.Clone(statements)
	for i, s := range statements {
		if r.Table().Lexicon.Is(intent.Address, s) && s.Args == "" {
			statements[i].Args, statements[i].Line = string(r.From), s.Name+" "+string(r.From)
		}
	}
	return statements
}

// timely statements would mean something else in another turn.
func (r *Request) timely(s command.Statement) bool {
	if r.Reader().Command(s) != nil {
		return r.Table().Row(s.Name).Effect&(Votes|mastering|Plans) != 0
	}
	return r.IsOrder(s.Line)
}

// askSeconds holds the command in hand, by which a player could gain, and asks the
// other people in the game.
func (r *Request) askSeconds() {
	g, m, row := r.Game(), r.Member(), r.Table().Row(r.statement.Name)
	// A master is not tied to a seat.
	f := wording.Facts{Command: r.Table().Lexicon.Quote(r.statement), Who: r.Word("role.master", wording.Facts{})}
	if !m.Master {
		f.Who = g.Role(m)
	}
	held := record.Held{Member: m.ID, Seconded: true, Turn: g.Record.Serial, Mail: r.handling.holdDigest(g, row.Effect)}
	key := g.Hold(held, record.HeldMail{Statements: []command.Statement{r.statement}}, false)
	var warning string
	if row.Warning != "" {
		warning = r.words().Text(wording.Of(row.Warning, struct{}{}))
	}
	for _, second := range r.Actor.Seconds() {
		q := g.Draft(second, g.Word("topic.second", wording.Facts{}), g.Word("second.ask", f), warning)
		g.Ask(store.Reports, second, key, q)
	}
	r.Say("second.asked", wording.Facts{Command: f.Command})
}

func (r *Request) carryOutSeconded(held record.Held, s command.Statement) {
	if g := r.Game(); slices.Contains(g.Record.Present(), g.Record.Member(held.Member)) {
		theirs := r.handling.requestFor(g.As(g.Record.Member(held.Member)), byPassword)
		theirs.Actor.Seconded = true
		theirs.Tell(theirs.Actor.Publish(g.Message("second.given", wording.Facts{Command: r.Table().Lexicon.Quote(s)})))
		theirs.run([]command.Statement{s})
		theirs.finish()
	}
	r.Say("second.thanks", wording.Facts{})
}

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
	asking := intent.Asking{Which: text == nil || text.Ambiguous(), HasOrders: held.Turn != 0}
	if text != nil && (text.Press != nil || text.AsPress != nil) {
		asking.Readers, asking.Parted = r.readersOf(*text), text.Parts != nil || r.splits(*text)
		asking.Press, asking.Letter = true, text.Press == nil && !asking.Parted && slices.ContainsFunc(linesOf(text.Statements), func(line string) bool { return line != "" })
	}
	a := r.Reader().Reply(statements, asking)
	switch {
	case text == nil && a.Tries: // it is told that the mail is gone
		return slices.Insert(a.Rest, 0, command.Statement{Name: string(intent.Yes), Line: statements[slices.IndexFunc(statements, intent.IsWritten)].Line})
	case a.Readers != nil:
		r.readdress(held, *text, a.Readers)
	case a.Verdict != "":
		return slices.Insert(a.Rest, 0, a.Verdict.Statement())
	case a.Tries && r.proof == byKey:
		question := wording.Paragraphs(r.Word("held.no_verdict", wording.Facts{}), r.question(*text))
		r.Answer.questions, r.asks, r.understood = append(r.Answer.questions, heldQuestion{question, r.key}), true, true
	}
	return a.Rest
}

// Decide settles the held mail that this one answers.
func (r *Request) Decide(verdict intent.Verdict) error {
	held, text, err := r.findHeld()
	switch {
	case err != nil:
		return err
	case verdict == intent.No && held.Seconded:
		r.Say("second.declined", wording.Facts{})
		return nil
	case text.Ambiguous() && (verdict == intent.Yes || verdict == intent.Both && text.Parts == nil && !r.splits(*text)):
		r.Answer.replyKey, r.asks = r.key, true
		return movemaker.Refusal(r.question(*text))
	}
	r.Game().Release(held)
	r.handling.achieved = true
	r.asks = r.asks || held.Turn == 0 && text.Ambiguous() // a mere letter answers no question about orders
	if verdict == intent.No {
		r.Say("held.cancelled", wording.Facts{})
		return nil
	}
	if held.From != "" {
		r.Tell(r.Actor.AddSender(held.From))
	}
	switch {
	case held.Seconded:
		r.carryOutSeconded(held, text.Statements[0])
	case text.Ambiguous() && verdict != intent.Send, text.Press == nil && text.AsPress == nil:
		r.Answer.ShowOrders = r.Answer.ShowOrders || text.Ambiguous() && text.OnFile != nil
		switch r.cut = text.Cut; {
		case verdict == intent.Both && text.Parts != nil && text.Press == nil:
			text.AsPress[0].Body = strings.Split(text.Parts.Message, "\n")
			text.Statements = slices.Concat(text.AsPress, text.Parts.Rest)
		case verdict == intent.Both && text.Parts != nil:
			text.Press.Text, text.Statements = text.Parts.Message, text.Parts.Rest
			err = r.relay(*text.Press, false) // the receipt is for orders
		case r.splits(*text) && verdict != intent.OrdersOnly, !text.Ambiguous():
		case r.splits(*text):
			text.Statements = text.Statements[1:]
			fallthrough
		default:
			r.Tell(game.Report{wording.Of("held.unsent", ambiguity{Readers: text.Readers})})
		}
		defer r.keepLaterOrders(held, r.Actor.OrdersSince(*text))
		if rest := r.carryOut(text.Statements); held.Guessed && len(rest) > 0 { // a JOIN, which has an answer of its own
			r.Pending = slices.Concat(rest, r.Pending)
			r.Tell(game.Report{wording.Of("plain.follows", struct{}{})})
			r.Answer.Defer()
		}
	default:
		if text.Press != nil {
			err = r.relay(*text.Press, text.AsPress == nil) // a reply to the receipt for two letters may be for either
		}
		r.carryOut(text.AsPress)
	}
	return err
}

// keepLaterOrders files again the orders that a held mail has displaced, though they were given after it.
func (r *Request) keepLaterOrders(held record.Held, later []string) {
	if later = slice.Filter(later, func(line string) bool { return r.isUnfiled(movemaker.Offer{Line: line}) }); len(later) > 0 && held.Turn == r.Game().Record.Serial {
		r.FileNamed(later)
		r.Answer.Alert(r.words().Text(wording.Of("held.outranked", struct{ Orders []string }{later})))
	}
	r.Actor.NoteConfirmed(held)
}

// carryOut runs confirmed statements. Nothing that they do is in doubt. It returns
// those from the first that enters a game.
func (r *Request) carryOut(statements []command.Statement) (rest []command.Statement) {
	pending, effects, key := r.Pending, r.effects, r.key
	if r.Member().Invited {
		statements = r.answerInvitation(statements)
	}
	r.proof, r.key, r.place, r.checked = byPassword, secret.Key{Turn: r.Game().Record.Serial}, intent.OpensText, nil
	r.confirmed = true
	rest = r.run(statements)
	r.confirmed = false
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
