package judge

import (
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// heldMail is the text of a [record.Held], and part of the stored format. A
// reply to press has Press, and Statements too if it may have been orders.
type heldMail struct {
	Statements []command.Statement `json:"statements,omitempty"`
	Press      *pressReply         `json:"press,omitempty"`
}

func (h heldMail) question() wording {
	if h.Press != nil && h.Statements != nil {
		return "held.ask_which"
	}
	return "held.ask"
}

func (g *game) heldKey(id int) string { return fmt.Sprintf("%s %d", g.Name, id) }

// keepHeld stores a mail that waits for a confirmation, and returns its number.
func (g *game) keepHeld(held record.Held, text heldMail) int {
	own := keepIf(g.Held, func(h record.Held) bool { return h.Member == held.Member })
	if len(own) >= maxHeld {
		g.dropHeld(func(h record.Held) bool { return h.ID == own[0].ID })
	}
	g.Holds++
	held.ID, held.Arrived = g.Holds, g.w.at
	g.Held = append(g.Held, held)
	check(record.PutNote(g.w.ledger, heldTopic, g.heldKey(held.ID), text, held.Arrived.Add(heldFor)))
	return held.ID
}

func (g *game) dropHeld(drop func(record.Held) bool) {
	for _, h := range keepIf(g.Held, drop) {
		g.w.ledger.DeleteNote(heldTopic, g.heldKey(h.ID))
	}
	g.Held = slices.DeleteFunc(g.Held, drop)
}

// heldLine reminds a member of their mail that still waits, if any does.
func (g *game) heldLine(m *record.Member) string {
	var times []string
	for _, h := range g.Held {
		if h.Member == m.ID && !h.Seconded {
			times = append(times, spellTime(h.Arrived, g.zoneOf(m)))
		}
	}
	if len(times) == 0 {
		return ""
	}
	return g.word("held.still", facts{Names: times})
}

// hold keeps a doubtful mail, and shows the address on file what it would do.
func (v *visit) hold(doubt wording, text heldMail, preview []string) {
	g, m := v.g, v.member
	elsewhere := !m.Has(v.in.from)
	if elsewhere {
		v.reply(v.in, v.word("topic.refused", facts{}), v.word("held.elsewhere", facts{Yes: len(preview) > 0}))
	}
	if len(preview) == 0 {
		if len(v.alerts) > 0 {
			g.tell(m, v.word("topic.notice", facts{}), v.alerts...)
		}
		return
	}
	held := record.Held{Member: m.ID}
	if slices.ContainsFunc(text.Statements, v.timely) {
		held.Turn = g.Serial
	}
	text.Statements = v.scrub(withSender(text.Statements, v.in.from))
	q := g.letter(m, v.word("topic.held", facts{}), slices.Concat(v.alerts, []string{
		v.word(doubt, facts{Text: string(v.in.from)}), v.word(text.question(), facts{}),
		v.word("held.preview", facts{Names: preview}), g.deadlineLine(m),
	})...)
	if !elsewhere {
		q.InReplyTo = v.in.thread.ID // the subject stays ours, so that the question is noticed
	}
	q.Footer = g.word("footer.member", facts{})
	g.mail(store.Answers, m, secret.Key{Kind: secret.Question, Ref: g.keepHeld(held, text)}, q)
	v.earned = v.earned || v.proof == byKey && text.Press == nil
}

// withSender writes the sender into a bare SET ADDRESS, which would otherwise
// mean whoever confirms it.
func withSender(statements []command.Statement, from record.Address) []command.Statement {
	statements = slices.Clone(statements)
	for i, s := range statements {
		if strings.HasSuffix(s.Name, " ADDRESS") && s.Args == "" {
			statements[i].Args, statements[i].Line = string(from), s.Name+" "+string(from)
		}
	}
	return statements
}

// timely statements would mean something else in another turn.
func (v *visit) timely(s command.Statement) bool {
	if _, r := v.classify(s); r != nil {
		return r.effect&(votes|masters|plans) != 0
	}
	return v.readsAsOrder(s.Line)
}

// scrub takes the passwords out of statements that are to be stored.
func (v *visit) scrub(statements []command.Statement) []command.Statement {
	clean := slices.Clone(statements)
	for i, s := range clean {
		s, r := v.classify(s)
		switch {
		case r != nil && (r.passwords && r.enters(s) || r.secret && strings.Contains(s.Args, " ")):
			clean[i] = command.Statement{Line: s.Name + " " + cutPassword}
		case r != nil && r.secret && s.Args != "":
			clean[i] = command.Statement{Name: s.Name, Line: s.Name, Body: []string{string(v.hash(v.in.From, s.Args))}}
		case r == nil && v.missesSignOn(s.Line):
			clean[i] = command.Statement{Name: signOffName, Line: signOffName} // nothing below a slip in SIGNON is read
		case r == nil && v.table.maySpill(s.Line) && !v.readsAsOrder(s.Line):
			guess, _ := v.table.grammar.Nearest(s.Line)
			clean[i] = command.Statement{Line: guess.Typed}
		default:
			clean[i].Body = v.withoutPasswords(clean[i].Body)
		}
	}
	return clean
}

// secretOf hashes the password that a statement gives. One that was held has the
// hash for its body, which no mail can give it.
func (v *visit) secretOf(s command.Statement) record.Hash {
	if len(s.Body) > 0 {
		return record.Hash(s.Body[0])
	}
	return v.hash(v.in.From, s.Args)
}

// findHeld finds the held mail that this one answers.
func (v *visit) findHeld() (record.Held, heldMail, error) {
	if v.key.Kind != secret.Question || v.proof != byKey {
		return record.Held{}, heldMail{}, v.refuse("held.not_asked", facts{})
	}
	i := slices.IndexFunc(v.g.Held, func(h record.Held) bool { return h.ID == v.key.Ref })
	text := optional(record.Note[heldMail](v.ledger, heldTopic, v.g.heldKey(v.key.Ref)))
	if i < 0 || text == nil {
		return record.Held{}, heldMail{}, v.refuse("held.gone", facts{})
	}
	return v.g.Held[i], *text, nil
}

const signOffName = "SIGNOFF"

// The answers to a question.
const (
	sendAsPress  = "SEND"
	takeAsOrders = "ORDERS"
)

func confirmHeld(v *visit, s command.Statement) error {
	held, text, err := v.findHeld()
	if err != nil {
		return err
	}
	either := text.Press != nil && text.Statements != nil
	if chose := s.Name == sendAsPress || s.Name == takeAsOrders; either && !chose {
		v.replyKey = v.key
		return v.refuse("held.ask_which", facts{})
	}
	v.g.dropHeld(func(h record.Held) bool { return h.ID == held.ID })
	switch {
	case held.Seconded:
		v.carryOutSeconded(held, text)
	case text.Press != nil && (!either || s.Name == sendAsPress):
		return v.relay(*text.Press)
	default:
		v.carryOut(text.Statements)
	}
	return nil
}

// carryOut runs confirmed statements. Nothing that they do is in doubt.
func (v *visit) carryOut(statements []command.Statement) {
	pending, effects, key := v.pending, v.effects, v.key
	v.proof, v.key = byPassword, secret.Key{Turn: v.g.Serial}
	v.run(statements)
	v.proof, v.key = byKey, key
	v.pending, v.effects = pending, effects
}

func cancelHeld(v *visit, _ command.Statement) error {
	held, _, err := v.findHeld()
	if err != nil {
		return err
	}
	if held.Seconded {
		v.say("second.declined", facts{})
		return nil
	}
	v.g.dropHeld(func(h record.Held) bool { return h.ID == held.ID })
	v.say("held.cancelled", facts{})
	return nil
}

// seconds lists who could confirm a command of someone who also plays.
func (v *visit) seconds() []*record.Member {
	return keepIf(v.g.present(), func(m *record.Member) bool { return m != v.member && !isObserver(m) })
}

// awaitsSecond holds a command by which a player could gain, and asks the other
// people in the game. It reports whether the command must wait for one of them.
func (v *visit) awaitsSecond(s command.Statement) bool {
	g, seconds := v.g, v.seconds()
	if v.seconded || !v.member.Playing || len(seconds) == 0 || g.Stage == record.Forming {
		return false
	}
	id := g.keepHeld(record.Held{Member: v.member.ID, Seconded: true, Turn: g.Serial}, heldMail{Statements: []command.Statement{s}})
	for _, m := range seconds {
		q := g.letter(m, g.word("topic.second", facts{}), g.word("second.ask", facts{Command: v.table.quote(s), Who: v.authority()}))
		g.mail(store.Reports, m, secret.Key{Kind: secret.Question, Ref: id}, q)
	}
	v.say("second.asked", facts{Command: v.table.quote(s)})
	return true
}

// authority names who gave a master's command, without tying a master to a seat.
func (v *visit) authority() string {
	if v.member.Master {
		return v.word("role.master", facts{})
	}
	return v.g.role(v.member)
}

func (v *visit) carryOutSeconded(held record.Held, text heldMail) {
	asker := v.g.Member(held.Member)
	if asker.Present() {
		// The asker must learn nothing from the confirming mail, not even its address.
		h := v.hearingFor(asker)
		theirs := h.newVisit()
		theirs.enter(v.g, asker, byPassword)
		theirs.seconded = true
		theirs.publish("second.given", facts{Command: v.table.quote(text.Statements[0])})
		theirs.runAll(text.Statements)
	}
	v.say("second.thanks", facts{})
}
