package inbound

import (
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

func question(text record.HeldMail) wording.Name {
	if text.Ambiguous() {
		return "held.ask_which"
	}
	return "held.ask"
}

// hold keeps a doubtful mail, and shows the address on file what it would do.
func (r *Request) hold(doubt wording.Name, text record.HeldMail, preview []string) {
	g, m, h := r.Game(), r.Member(), r.handling
	elsewhere := !m.Has(r.From)
	if elsewhere {
		h.refuse(r.Word("held.elsewhere", wording.Facts{Yes: len(preview) > 0}))
	}
	if len(preview) == 0 {
		if len(r.Answer.alerts) > 0 {
			g.Tell(m, r.Word("topic.notice", wording.Facts{}), r.Answer.alerts...)
		}
		return
	}
	held := record.Held{Member: m.ID}
	if slices.ContainsFunc(text.Statements, r.timely) {
		held.Turn = g.Record.Serial
	}
	text.Statements = r.Reader().Scrub(r.withSender(text.Statements), r.hash)
	q := g.Draft(m, r.Word("topic.held", wording.Facts{}), slices.Concat(r.Answer.alerts, []string{
		r.Word(doubt, wording.Facts{Text: string(r.From)}), r.Word(question(text), wording.Facts{}),
		r.Word("held.preview", wording.Facts{Names: preview}), g.DeadlineLine(m),
	})...)
	if !elsewhere {
		q.InReplyTo = r.sender.Thread.ID // the subject stays ours, so that the question is noticed
	}
	q.Footer = g.Word("footer.member", wording.Facts{})
	g.Mail(store.Answers, m, secret.Key{Kind: secret.Question, Ref: g.Hold(held, text)}, q)
	h.achieved = h.achieved || r.proof == byKey && text.Press == nil
}

// Propose asks a member whether to give some commands.
func (r *Request) Propose(a *game.Actor, why wording.Name, commands string) {
	r.handling.requestFor(a, byAddress).hold(why, record.HeldMail{Statements: r.Table().Lexicon.Split(commands)}, []string{commands})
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
		return r.Table().Row(s.Name).Effect&(Votes|Masters|Plans) != 0
	}
	return r.IsOrder(s.Line)
}

// findHeld finds the held mail that this one answers.
func (r *Request) findHeld() (record.Held, *record.HeldMail, error) {
	if r.key.Kind != secret.Question || r.proof != byKey {
		return record.Held{}, nil, r.Refuse("held.not_asked", wording.Facts{})
	}
	held, text := r.Game().HeldMail(r.key.Ref)
	if text == nil {
		return held, nil, r.Refuse("held.gone", wording.Facts{})
	}
	return held, text, nil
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
	case verdict == intent.Yes && text.Ambiguous():
		r.Answer.replyKey = r.key
		return r.Refuse("held.ask_which", wording.Facts{})
	}
	r.Game().Release(held)
	switch {
	case verdict == intent.No:
		r.Say("held.cancelled", wording.Facts{})
	case held.Seconded:
		r.carryOutSeconded(held, text.Statements[0])
	case text.Press != nil && (!text.Ambiguous() || verdict == intent.Send):
		return r.relay(*text.Press)
	default:
		r.carryOut(text.Statements)
	}
	return nil
}

// carryOut runs confirmed statements. Nothing that they do is in doubt.
func (r *Request) carryOut(statements []command.Statement) {
	pending, effects, key := r.Pending, r.effects, r.key
	r.proof, r.key = byPassword, secret.Key{Turn: r.Game().Record.Serial}
	r.run(statements)
	r.proof, r.key = byKey, key
	r.Pending, r.effects = pending, effects
}

// askAgain keeps a question open whose reply said nothing that the judge knows.
func (r *Request) askAgain() {
	if _, text, err := r.findHeld(); err == nil && !r.understood {
		r.understood, r.Answer.Topic, r.Answer.replyKey = true, "topic.held", r.key
		r.Say("held.no_verdict", wording.Facts{})
		r.Say(question(*text), wording.Facts{})
	}
}

// askSeconds holds the command in hand, by which a player could gain, and asks the
// other people in the game.
func (r *Request) askSeconds() {
	g, m := r.Game(), r.Member()
	// A master is not tied to a seat.
	f := wording.Facts{Command: r.Table().Lexicon.Quote(r.statement), Who: r.Word("role.master", wording.Facts{})}
	if !m.Master {
		f.Who = g.Role(m)
	}
	id := g.Hold(record.Held{Member: m.ID, Seconded: true, Turn: g.Record.Serial}, record.HeldMail{Statements: []command.Statement{r.statement}})
	for _, second := range r.Actor.Seconds() {
		q := g.Draft(second, g.Word("topic.second", wording.Facts{}), g.Word("second.ask", f))
		g.Mail(store.Reports, second, secret.Key{Kind: secret.Question, Ref: id}, q)
	}
	r.Say("second.asked", wording.Facts{Command: f.Command})
}

func (r *Request) carryOutSeconded(held record.Held, s command.Statement) {
	if g := r.Game(); g.Record.Member(held.Member).Present() {
		theirs := r.handling.requestFor(g.As(g.Record.Member(held.Member)), byPassword)
		theirs.Actor.Seconded = true
		theirs.Tell(theirs.Actor.Publish(g.Message("second.given", wording.Facts{Command: r.Table().Lexicon.Quote(s)})))
		theirs.run([]command.Statement{s})
		theirs.finish()
	}
	r.Say("second.thanks", wording.Facts{})
}
