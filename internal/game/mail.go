package game

import (
	"crypto/rand"
	"encoding/json"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// The forms of our Message-IDs begin with one of these. The key stands in the
// References too, because some relays replace a Message-ID.
const (
	OwnID       = "m."
	ReferenceID = "k."
	ThreadID    = "t."
)

// MessageID makes one of our Message-IDs.
func (s *Service) MessageID(form, token string) string {
	_, domain, _ := strings.Cut(s.Config.Address, "@")
	return form + token + "@" + domain
}

// Draft is a mail to someone who is not known as a member.
func (gs *Games) Draft(topic string, text ...string) record.Queued {
	words, f := gs.Service.Words, wording.Facts{Who: gs.Service.Config.Code, Text: topic}
	return record.Queued{
		Subject: words.Word("subject.open", f), Heading: words.Word("heading.open", f),
		Text: wording.Paragraphs(text...), Footer: words.Word("footer.open", wording.Facts{}),
	}
}

// AnswerLane is the lane of an answer to an address that acts in no game.
func (gs *Games) AnswerLane(to record.Address) store.Lane {
	if len(gs.tagged(to.Tag(), 1)) == 0 {
		return store.Strangers
	}
	return store.Answers
}

// Send queues a mail that carries no key.
func (gs *Games) Send(lane store.Lane, to record.Address, q record.Queued) {
	q.Token = strings.ToLower(rand.Text())
	gs.queue(store.Outgoing{Lane: lane}, to, q)
}

func (gs *Games) queue(o store.Outgoing, to record.Address, q record.Queued) {
	o.To, o.Queued, o.Body = string(to), gs.Tx.Now, txn.Must(json.Marshal(q))
	gs.Tx.Ledger.Queue(o)
}

// Mail queues a mail to each address of a member, with a key. The caller fills
// in what the key says of the mail; the rest is the member's.
func (g *Game) Mail(lane store.Lane, m *record.Member, key secret.Key, q record.Queued) {
	g.mail(store.Outgoing{Lane: lane}, m, key, q)
}

func (g *Game) mail(envelope store.Outgoing, m *record.Member, key secret.Key, q record.Queued) {
	key.Game, key.Member, key.Epoch, key.Turn = g.Record.Name, m.ID, m.Epoch, g.Record.Serial
	q.Game, q.Member = g.Record.Name, m.ID
	if q.Footer == "" {
		q.Footer = g.footer(m)
	}
	for _, address := range m.Addresses {
		q.Token = g.service.Keys.Seal(key)
		g.Games.queue(envelope, address, q)
	}
}

func (g *Game) footer(m *record.Member) string {
	name := wording.Name("footer.observer")
	switch {
	case m.Playing && g.Record.Stage == record.Running:
		name = "footer.player"
	case m.Master || m.Playing:
		name = "footer.member"
	}
	return g.Word(name, wording.Facts{})
}

// Subject opens with the judge's code and the game, as on the classic judges.
func (g *Game) Subject(topic string) string {
	return g.Word("subject", wording.Facts{Who: g.service.Config.Code, Text: topic})
}

// heading says whose mail this is, before its topic.
func (g *Game) heading(m *record.Member, topic string) string {
	return g.Word("heading", wording.Facts{Who: g.Role(m), Text: topic, Yes: g.Record.Stage == record.Running})
}

// Draft is a plain mail to a member.
func (g *Game) Draft(m *record.Member, topic string, text ...string) record.Queued {
	return record.Queued{Subject: g.Subject(topic), Heading: g.heading(m, topic), Text: wording.Paragraphs(text...)}
}

// Tell sends a member a report that ends with the deadline in their own zone.
func (g *Game) Tell(m *record.Member, topic string, text ...string) {
	g.Mail(store.Reports, m, secret.Key{}, g.Draft(m, topic, append(text, g.DeadlineLine(m))...))
}

// announce logs a notice and tells it to every member but one, who may be nil.
func (g *Game) announce(except *record.Member, topic string, text ...string) {
	g.Log(record.Entry{Kind: record.Notice, Text: wording.Paragraphs(text...)})
	for _, m := range g.Record.Present() {
		if m != except {
			g.Tell(m, topic, text...)
		}
	}
}

func (g *Game) tellMasters(topic string, text ...string) {
	for _, m := range g.Record.Masters() {
		g.Tell(m, topic, text...)
	}
}

func (g *Game) tellOverseers(topic, text string) {
	for _, m := range slice.Filter(g.Record.Masters(), (*record.Member).Impartial) {
		g.Tell(m, topic, text)
	}
}

// DeadlineLine says when the open phase ends, to a member who may be nil.
func (g *Game) DeadlineLine(m *record.Member) string {
	t, zone := g.Record.Timing, g.Record.ZoneOf(m)
	switch {
	case g.Record.Stage != record.Running:
		return ""
	case g.Record.Paused:
		return g.Word("deadline.paused", wording.Facts{})
	case t.Deadline.After(g.tx.Now):
		return g.Word("deadline", wording.Facts{When: wording.Time(t.Deadline, zone), Text: g.service.Words.Span(t.Deadline.Sub(g.tx.Now))})
	}
	return g.Word("deadline.passed", wording.Facts{When: wording.Time(t.Deadline, zone), Until: wording.Time(t.Grace, zone), Yes: t.Grace.After(g.tx.Now)})
}
