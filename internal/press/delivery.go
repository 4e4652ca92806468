package press

import (
	"fmt"
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// A reader is a member who gets a piece of press, and how their reply is signed.
type reader struct {
	member  *record.Member
	signing record.Signing
}

// readers lists who gets a message, with the names of the parties that do and
// of the seats where no person reads.
func (w Writer) readers(d message) (all []reader, reached, empty []string) {
	g := w.Actor.Game
	add := func(m *record.Member, signing record.Signing) {
		if m != w.Actor.For && !slices.ContainsFunc(all, func(r reader) bool { return r.member == m }) {
			all = append(all, reader{m, signing})
		}
	}
	if d.peer != nil {
		if d.peer.Present() {
			all = append(all, reader{d.peer, d.peerSigning})
		} else if d.peerSigning != record.Anonymous {
			return nil, nil, []string{Byline(g, d.peer, d.peerSigning)}
		}
		return all, []string{Byline(g, d.peer, d.peerSigning)}, nil
	}
	if broadcast(g, d.to) {
		for _, m := range g.Record.Unseated() {
			add(m, record.Signed)
		}
	}
	for _, party := range d.to {
		switch seat := g.Record.Seat(party); {
		case party == Master && slices.ContainsFunc(g.Record.Masters(), func(m *record.Member) bool { return m != w.Actor.For }):
			for _, m := range g.Record.Masters() {
				add(m, record.AsMaster)
			}
			reached = append(reached, g.Word("role.master", wording.Facts{}))
		case party == Observers:
			observers := slice.Filter(g.Record.Observers(), func(m *record.Member) bool { return !m.Monitor && m != w.Actor.For })
			for _, m := range observers {
				add(m, record.Signed)
			}
			if len(observers) > 0 {
				reached = append(reached, g.Word("role.observers", wording.Facts{N: len(observers)}))
			}
		case seat == nil || seat == w.Actor.Seat():
		case seat.Player == 0:
			empty = append(empty, string(party))
		default:
			add(g.Record.Member(seat.Player), record.Signed)
			reached = append(reached, string(party))
		}
	}
	return all, reached, empty
}

// Byline names someone as they appear in press.
func Byline(g *game.Game, m *record.Member, signing record.Signing) string {
	switch {
	case signing == record.Anonymous:
		return g.Word("role.anonymous", wording.Facts{})
	case signing == record.AsMaster:
		return g.Word("role.master", wording.Facts{})
	case m.Observer() && m.Seat != "":
		return g.Word("role.former", wording.Facts{Seat: m.Seat})
	}
	return g.Role(m)
}

// deliver sends press, and tells the writer exactly who received it. It is a new
// mail with none of the writer's headers.
func (w Writer) deliver(d message, echo bool) (game.Report, error) {
	if err := w.allow(d); err != nil {
		return nil, err
	}
	g := w.Actor.Game
	if d.signing == record.Anonymous || d.from != nil || g.Record.Masked() && d.signing != record.AsMaster {
		d.text = w.WithoutAddresses(d.text)
	}
	if d.thread == 0 {
		d.thread = g.Lot(w.Occasion).Uint32()
	}
	readers, reached, empty := w.readers(d)
	if len(readers) == 0 && d.peer == nil && !broadcast(g, d.to) {
		return nil, g.Refuse(NoReader, wording.Facts{Names: empty})
	}
	for _, m := range g.Record.Masters() {
		if m.AllPress && m != w.Actor.For && !slices.ContainsFunc(readers, func(r reader) bool { return r.member == m }) {
			readers = append(readers, reader{m, record.AsMaster})
		}
	}
	for _, r := range readers {
		w.mail(d, r)
	}
	author, signing := w.apparentAuthor(d)
	report := game.Report{g.Message("press.sent", wording.Facts{Names: reached, Others: empty, Yes: signing == record.Anonymous, N: len(readers)})}
	if d.faked() {
		report = append(report, g.Message("press.faked", wording.Facts{Who: Byline(g, author, signing), Names: audience(g, d.shown)}))
	}
	// Press that leaves any player out is not public.
	leftOut := func(seat *record.Seat) bool { return seat != w.Actor.Seat() && !slices.Contains(d.to, seat.Name) }
	if slices.Contains(d.to, Observers) && !slices.ContainsFunc(g.Record.Seats, leftOut) {
		entry := record.Entry{Kind: record.Broadcast, Text: d.text}
		if signing != record.Anonymous {
			entry.From = Byline(g, author, signing)
		}
		if g.Log(entry); !broadcast(g, d.to) {
			report = append(report, g.Message("press.public", wording.Facts{}))
		}
	}
	if echo {
		report = append(report, g.Message("press.echo", wording.Facts{Text: d.text}))
	}
	return report, nil
}

// apparentAuthor is who press seems to come from, and so who gets replies to it.
func (w Writer) apparentAuthor(d message) (*record.Member, record.Signing) {
	if d.from == nil {
		return w.Actor.For, d.signing
	}
	return w.Actor.Game.Record.Member(d.from.Player), record.Signed
}

func audience(g *game.Game, to []movemaker.SeatName) []string {
	if broadcast(g, to) {
		return []string{g.Word("role.everyone", wording.Facts{})}
	}
	return slice.Strings(to)
}

func (w Writer) mail(d message, r reader) {
	g := w.Actor.Game
	author, signing := w.apparentAuthor(d)
	f := wording.Facts{Who: Byline(g, author, signing), Names: audience(g, d.shown), Yes: broadcast(g, d.shown)}
	var truth string
	// Press to a master who does not play is never anonymous or faked.
	if r.member.Impartial() {
		if signing == record.Anonymous || d.faked() {
			truth = g.Word("press.truth", wording.Facts{Who: f.Who, Names: f.Names})
			g.ShowSecretsTo(r.member)
		}
		author, signing = w.Actor.For, d.signing
		if signing == record.Anonymous {
			signing = record.Signed
		}
		f = wording.Facts{Who: Byline(g, author, signing), Names: audience(g, d.to), Yes: broadcast(g, d.to)}
	}
	if d.peer != nil {
		peerSigning := d.peerSigning
		if peerSigning == record.Anonymous {
			peerSigning = record.Signed // the reader is that peer, or a master who sees all
		}
		f.Names = []string{Byline(g, d.peer, peerSigning)}
	}
	q := g.Games.Share(g.Draft(r.member, g.Word("topic.press", f), truth), d.text, "")
	q.Thread = g.Games.Service.MessageID(game.ThreadID, fmt.Sprintf("%s.%x", g.Record.Name, d.thread))
	q.Footer = g.Word("footer.press", wording.Facts{Who: Byline(g, author, signing)})
	key := secret.Key{Kind: secret.Press, Ref: int(author.ID), Thread: d.thread, Reader: r.signing, Peer: signing}
	g.Mail(store.Answers, r.member, key, q)
}
