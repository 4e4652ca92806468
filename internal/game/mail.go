package game

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"
	"time"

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
	// ComputerThreadID stands for ThreadID in a computer player's letters.
	ComputerThreadID = "c."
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

// Reply queues an answer without a key, to an address that may or may not be in a game.
func (gs *Games) Reply(to record.Address, q record.Queued) {
	lane := store.Strangers
	for _, name := range gs.Tagged(to.Tag(), 1) {
		if g := gs.Peek(name); g.Record.MemberAt(to) != nil {
			lane = g.lane(store.Answers, g.Record.MemberAt(to))
		}
	}
	gs.Send(gs.trusting(lane), to, q)
}

// Send queues a mail that carries no key.
func (gs *Games) Send(lane store.Lane, to record.Address, q record.Queued) {
	q.Token = strings.ToLower(rand.Text())
	gs.queue(store.Outgoing{Lane: lane}, to, q)
}

func (gs *Games) queue(o store.Outgoing, to record.Address, q record.Queued) {
	if to.IsAlias() {
		return
	}
	o.To, o.Queued, o.Body = string(to), gs.Tx.Now, txn.Must(json.Marshal(q))
	gs.Tx.Charge(txn.Millisecond / 10)
	gs.Tx.Ledger.Queue(o)
}

// Ask queues a mail to a stranger with a key that belongs to no game.
func (gs *Games) Ask(to record.Address, key secret.Key, q record.Queued) {
	q.Token, q.Keyed = gs.Service.Keys.Seal(key), true
	gs.queue(store.Outgoing{Lane: store.Strangers}, to, q)
}

// Share adds to a mail a text that others get too, and what follows it. A long one
// is stored once for all its readers.
func (gs *Games) Share(q record.Queued, text, after string) record.Queued {
	const long, keptFor = 2048, 90 * 24 * time.Hour
	if len(text) < long {
		q.Text = wording.Paragraphs(q.Text, text, after)
		return q
	}
	if gs.shared[text] == "" {
		name := rand.Text()
		txn.Check(record.PutNote(gs.Tx.Ledger, record.TextTopic, name, text, gs.Tx.Now.Add(keptFor)))
		gs.shared = map[string]string{text: name} // a text's readers come one after the other
	}
	q.Shared, q.After = gs.shared[text], after
	return q
}

// Mail queues a mail to each address of a member, with a key. The caller fills
// in what the key says of the mail; the rest is the member's.
func (g *Game) Mail(lane store.Lane, m *record.Member, key secret.Key, q record.Queued) {
	g.mail(store.Outgoing{Lane: g.Games.trusting(g.lane(lane, m))}, m, key, q)
}

// Trust ends [Games.OnTrust] if the actor, who has shown a secret, is a player or a
// master and no stranger. Anyone can become an observer.
func (a *Actor) Trust() {
	if !a.Member.Observer() && a.Game.lane(store.Answers, a.Member) != store.Strangers {
		a.Game.Games.OnTrust = false
	}
}

// trusting returns a mail's lane. Anyone can cause mail with a From line, so only
// some of that a day leaves first.
func (gs *Games) trusting(lane store.Lane) store.Lane {
	if lane != store.Strangers && gs.OnTrust && gs.Tx.Spend(txn.Quota{Key: "on trust", Limit: 48, Period: 24 * time.Hour}) > 0 {
		return store.Strangers
	}
	return lane
}

// lane counts a member as a stranger while anyone could have made them up: until they
// return a key, or play in a game whose master has or that is under way with others.
// No director vouches for a whole league.
func (g *Game) lane(usual store.Lane, m *record.Member) store.Lane {
	r := g.Record
	vouched := func() bool {
		return r.Stage != record.Forming && len(r.Players()) > 1 || slices.ContainsFunc(r.Masters(), func(m *record.Member) bool { return !m.Unproven })
	}
	if m.Invited || m.Unproven && (m.Observer() || r.League != nil || !vouched()) {
		return store.Strangers
	}
	return usual
}

// Answer is [Game.Mail] for the answer to a member's own mail, which is numbered.
func (g *Game) Answer(lane store.Lane, m *record.Member, key secret.Key, q record.Queued) {
	m.Answers++
	q.Number = m.Answers
	g.Mail(lane, m, key, q)
}

func (g *Game) mail(envelope store.Outgoing, m *record.Member, key secret.Key, q record.Queued) {
	key.Game, key.Member, key.Epoch, key.Turn, key.Era = g.Record.Name, m.ID, m.Epoch, g.Record.Serial, g.Record.Era()
	q.Game, q.Member, q.OrdersURL = g.Record.Name, m.ID, g.ordersURL(m)
	if q.Footer == "" {
		q.Footer = g.footer(m)
	}
	for _, address := range m.Addresses {
		// A STOP takes an address out of its games, but for those that are over.
		if g.Record.Stage == record.Over && g.Games.Stopped(address) && len(g.Games.Of(address)) == 0 {
			continue
		}
		// Anyone can make a gunboat player's address an observer too, and a second copy would draw their orders.
		if q.Number == 0 && key.Kind != secret.Question && g.WatchesOwnGame(m, address) {
			continue
		}
		key.To = g.service.Keys.Digest(string(address))
		q.Token = g.service.Keys.Seal(key)
		g.Games.queue(envelope, address, q)
	}
}

// WatchesOwnGame reports whether an observer's address is a player's too. Only that address may learn it.
func (g *Game) WatchesOwnGame(m *record.Member, address record.Address) bool {
	return m.Observer() && m.Present() && slices.ContainsFunc(g.Record.Players(), func(player *record.Member) bool { return player.Has(address) })
}

func (g *Game) footer(m *record.Member) string {
	name := wording.Name("footer.observer")
	switch {
	case g.Record.Settings.Course && g.Record.Stage == record.Running:
		name = "course.footer"
	case g.Record.Settings.Course:
		name = "course.over"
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
	g.Mail(store.Reports, m, secret.Key{}, g.Games.Share(g.Draft(m, topic), wording.Paragraphs(text...), g.DeadlineLine(m)))
}

// Announce logs a notice and tells it to every member but one, who may be nil.
// A course sends no mail unasked.
func (g *Game) Announce(except *record.Member, topic string, text ...string) {
	whole := wording.Paragraphs(text...)
	g.Log(record.Entry{Kind: record.Notice, Text: whole})
	for _, m := range g.Record.Present() {
		if m != except && !g.Record.Settings.Course {
			g.Tell(m, topic, whole)
		}
	}
}

// TellMasters tells every master but one, who may be nil.
func (g *Game) TellMasters(except *record.Member, topic string, text ...string) {
	for _, m := range g.Record.Masters() {
		if m != except {
			g.Tell(m, topic, text...)
		}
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
	case g.Record.Stage != record.Running || g.Record.Settings.Course:
		return ""
	case g.Record.Paused:
		return g.Word("deadline.paused", wording.Facts{})
	case t.Deadline.After(g.tx.Now):
		return g.Word("deadline", wording.Facts{When: wording.Time(t.Deadline, zone), Text: g.service.Words.Span(t.Deadline.Sub(g.tx.Now))})
	}
	return g.Word("deadline.passed", wording.Facts{When: wording.Time(t.Deadline, zone), Until: wording.Time(t.Grace, zone), Yes: t.Grace.After(g.tx.Now)})
}
