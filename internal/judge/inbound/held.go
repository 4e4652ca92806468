package inbound

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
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
	var warnings []string
	if r.Game().MayBeDisplaced(nil) && r.carriesPress(text) {
		warnings = append(warnings, r.words().Text(wording.Of("doubt.seats_back", struct{}{})))
	}
	return wording.Paragraphs(append(warnings, r.maybeSent(text), r.choices(text))...)
}

// maybeSent warns, of held press that is being read again, that it may have gone out the first time.
func (r *Request) maybeSent(text record.HeldMail) string {
	if !r.Games.Rereading() || !r.carriesPress(text) {
		return ""
	}
	return r.words().Text(wording.Of("restored.maybe_sent", struct{}{}))
}

func (r *Request) carriesPress(text record.HeldMail) bool {
	isPress := func(s command.Statement) bool { return r.Table().Lexicon.Is(intent.Press, s) }
	return text.Press != nil || slices.ContainsFunc(slices.Concat(text.Statements, text.AsPress), isPress)
}

func (r *Request) choices(text record.HeldMail) string {
	var readers string
	if text.Readers != "" {
		readers = " " + r.words().Text(wording.Of("held.readers", ambiguity{Readers: text.Readers}))
	}
	switch {
	case r.splits(text):
		return wording.Paragraphs(r.words().Text(wording.Of("held.ask_split", ambiguity{Readers: text.Readers})), r.askBoth(text))
	case text.Ambiguous():
		return wording.Paragraphs(r.Word("held.ask_which", wording.Facts{})+readers, r.askBoth(text))
	case text.Press != nil:
		return r.words().Text(wording.Of("held.ask_press", ambiguity{Readers: text.Readers}))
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
	paragraphs := slices.Concat(r.Answer.alerts, why, r.warnOfIdentity(text), []string{r.question(text)})
	if !g.WritesFrom(m, r.From) {
		// Even with nothing to carry out, the address can be confirmed.
		held.From = r.From
		data := otherSender{Address: r.From}
		data.Plays, data.Hidden = len(r.Games.Of(r.From)) > 0, r.Games.PlaysOpenly(r.From)
		h.refuse(r.Word("held.elsewhere", wording.Facts{Yes: true}), r.words().Text(wording.Of("sender.how", data)))
		if paragraphs = append(paragraphs, r.words().Text(wording.Of("sender.ask", data))); data.Hidden {
			paragraphs, tried.preview = slices.Concat(why, []string{r.words().Text(wording.Of("sender.ask_from_there", data))}), nil
			if r.carriesPress(text) { // no question has named its readers
				text = record.HeldMail{}
			}
		}
	} else if len(tried.preview) == 0 { // no mail goes unanswered for having nothing to show
		tried.preview = []string{strings.TrimSpace(strings.Join(r.Reader().WithoutPasswords(linesOf(text.Statements)), "\n"))}
	}
	if tried.effects&aboutOrders != 0 || slices.ContainsFunc(text.Statements, r.timely) {
		held.Turn, paragraphs = g.Record.Serial, append(paragraphs, r.Word("held.lapses", wording.Facts{}))
	}
	if len(tried.preview) > 0 {
		paragraphs = append(paragraphs, r.Word("held.preview", wording.Facts{Names: h.fit(tried.preview)}), r.quoteUnrun(tried.unrun))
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

// quoteUnrun quotes the commands of a held mail that were refused or not reached when it was
// tried out. A forger could make them possible before the answer comes.
func (r *Request) quoteUnrun(commands []command.Statement) string {
	if len(commands) == 0 {
		return ""
	}
	lines := slice.Map(commands[:min(len(commands), maxCommands)], func(s command.Statement) string {
		return strings.Join(slices.Insert(r.Reader().WithoutPasswords(s.Body), 0, r.Table().Lexicon.Quote(s)), "\n")
	})
	return r.words().Text(wording.Of("held.unshown", struct{ Lines []string }{r.handling.fit(lines)}))
}

// identityCommands lists the commands of a held mail that change who can act for its writer.
func (r *Request) identityCommands(text record.HeldMail) []command.Statement {
	return slice.Filter(text.Statements, func(s command.Statement) bool {
		return intent.IsCommand(s) && r.Table().Row(s.Name).Effect&ChangesIdentity != 0
	})
}

// warnOfIdentity spells out what each of those gives away, since a forger would hide it among harmless orders.
func (r *Request) warnOfIdentity(text record.HeldMail) []string {
	return slices.Compact(slice.Map(r.identityCommands(text), func(s command.Statement) string {
		return r.words().Text(wording.Of("held.identity", struct {
			Command  string
			Password bool
		}{r.Table().Lexicon.Quote(s), r.Table().Lexicon.Is(intent.Secret, s)}))
	}))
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
