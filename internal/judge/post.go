package judge

import (
	"crypto/rand"
	"encoding/json"
	"strings"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A queued mail is the body of a [store.Outgoing], and part of the stored format.
type queued struct {
	Game      string          `json:"game,omitempty"`
	Member    record.MemberID `json:"member,omitempty"`
	Subject   string          `json:"subject"`
	InReplyTo string          `json:"in_reply_to,omitempty"`
	Thread    string          `json:"thread,omitempty"` // a Message-ID that a thread of press shares
	// Token makes the Message-ID. It is a sealed key if Member is set.
	Token string `json:"token"`
	// Heading is the opening line, less its mark.
	Heading string `json:"heading"`
	Text    string `json:"text"`
	Listing string `json:"listing,omitempty"` // fixed-width text below Text
	Footer  string `json:"footer,omitempty"`
	// Results and Picture refer to what is stored once for all readers.
	Results *resultsRef `json:"results,omitempty"`
	Picture *pictureRef `json:"picture,omitempty"`
	HTML    bool        `json:"html,omitempty"`
}

// The forms of our Message-IDs begin with one of these. The key stands in the
// References too, because some relays replace a Message-ID.
const (
	ownID       = "m."
	referenceID = "k."
	threadID    = "t."
)

func (j *Judge) messageID(form, token string) string {
	_, domain, _ := strings.Cut(j.config.Address, "@")
	return form + token + "@" + domain
}

// keyIn finds the first of our keys among Message-IDs.
func (j *Judge) keyIn(ids ...string) (secret.Key, bool) {
	for _, id := range ids {
		local, _, _ := strings.Cut(id, "@")
		if _, token, ok := strings.Cut(local, "."); ok {
			if key, ok := j.ring.Open(token); ok {
				return key, true
			}
		}
	}
	return secret.Key{}, false
}

// answering makes a mail the answer in a thread, unless that is the zero one.
func (q queued) answering(t record.Thread) queued {
	q.InReplyTo = t.ID
	if t.Subject != "" {
		q.Subject = t.Subject
	}
	return q
}

// send queues a mail that carries no key.
func (w *work) send(lane store.Lane, to record.Address, q queued) {
	q.Token = strings.ToLower(rand.Text())
	w.queue(lane, to, q)
}

func (w *work) queue(lane store.Lane, to record.Address, q queued) {
	w.ledger.Queue(store.Outgoing{Lane: lane, To: string(to), Queued: w.now, Body: must(json.Marshal(q))})
}

// mail queues a mail to each address of a member, with a key. The caller fills
// in what the key says of the mail; the rest is the member's.
func (g *game) mail(lane store.Lane, m *record.Member, key secret.Key, q queued) {
	key.Game, key.Member, key.Epoch, key.Turn = g.Name, m.ID, m.Epoch, g.Serial
	q.Game, q.Member = g.Name, m.ID
	if q.Footer == "" {
		q.Footer = g.footer(m)
	}
	for _, address := range m.Addresses {
		q.Token = g.w.ring.Seal(key)
		g.w.queue(lane, address, q)
	}
}

func (g *game) footer(m *record.Member) string {
	name := wording("footer.observer")
	switch {
	case m.Playing && g.Stage == record.Running:
		name = "footer.player"
	case m.Master || m.Playing:
		name = "footer.member"
	}
	return g.word(name, facts{})
}

// subject opens with the judge's code and the game, as on the classic judges.
func (g *game) subject(topic string) string {
	return g.word("subject", facts{Who: g.w.config.Code, Text: topic})
}

// heading says whose mail this is, before its topic.
func (g *game) heading(m *record.Member, topic string) string {
	return g.word("heading", facts{Who: g.role(m), Text: topic, Yes: g.Stage == record.Running})
}

// letter is a plain mail to a member.
func (g *game) letter(m *record.Member, topic string, text ...string) queued {
	return queued{Subject: g.subject(topic), Heading: g.heading(m, topic), Text: paragraphs(text...)}
}

// tell sends a member a report that ends with the deadline in their own zone.
func (g *game) tell(m *record.Member, topic string, text ...string) {
	g.mail(store.Reports, m, secret.Key{}, g.letter(m, topic, append(text, g.deadlineLine(m))...))
}

// announce logs a notice and tells it to every member but one, who may be nil.
func (g *game) announce(except *record.Member, topic string, text ...string) {
	g.enter(record.Entry{Kind: record.Notice, Text: paragraphs(text...)})
	for _, m := range g.present() {
		if m != except {
			g.tell(m, topic, text...)
		}
	}
}

func (g *game) tellMasters(topic string, text ...string) {
	for _, m := range g.masters() {
		g.tell(m, topic, text...)
	}
}

// deadlineLine says when the open phase ends, to a member who may be nil.
func (g *game) deadlineLine(m *record.Member) string {
	t, zone := g.Timing, g.zoneOf(m)
	switch {
	case g.Stage != record.Running:
		return ""
	case g.Paused:
		return g.word("deadline.paused", facts{})
	case t.Deadline.After(g.w.now):
		return g.word("deadline", facts{When: spellTime(t.Deadline, zone), Text: g.w.spellSpan(t.Deadline.Sub(g.w.now))})
	}
	return g.word("deadline.passed", facts{When: spellTime(t.Deadline, zone), Until: spellTime(t.Grace, zone), Yes: t.Grace.After(g.w.now)})
}
