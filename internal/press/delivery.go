package press

import (
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// A reader is a member who gets a piece of press, and how their reply is signed.
type reader struct {
	member  *record.Member
	signing record.Signing
	copied  bool // a master who gets all press
}

// readers lists who gets a message, with the names of the parties that do and
// of the seats where no person reads.
func (w Writer) readers(d message) (all []reader, reached, empty []string) {
	g := w.Actor.Game
	add := func(m *record.Member, signing record.Signing) {
		if m != w.Actor.For && !slices.ContainsFunc(all, func(r reader) bool { return r.member == m }) {
			all = append(all, reader{member: m, signing: signing})
		}
	}
	if d.peer != nil {
		if d.peer.Present() {
			all = append(all, reader{member: d.peer, signing: d.peerSigning})
		} else if d.peerSigning != record.Anonymous {
			return nil, nil, []string{Byline(g, d.peer, d.peerSigning)}
		}
		return all, []string{namedByline(g, d.peer, d.peerSigning)}, nil
	}
	// The guest comes first, so that one who also reads as a seat goes on unnamed.
	guest := g.Record.Member(d.audience.Guest)
	if guest != nil && guest.Present() {
		add(guest, d.audience.GuestSigning)
	}
	// So does a master who plays gunboat, whose reply as a seat would say which is theirs.
	if g.Record.Masked() && !broadcast(g, d.to) && slices.Contains(d.to, Master) {
		for _, m := range g.Record.Masters() {
			add(m, record.AsMaster)
		}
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
		case seat == nil || seat == w.Actor.Seat() || g.Record.Talks(seat):
		case seat.Player == 0:
			empty = append(empty, string(party))
		default:
			add(g.Record.Member(seat.Player), record.Signed)
			reached = append(reached, namedByline(g, g.Record.Member(seat.Player), record.Signed))
		}
	}
	if guest != w.Actor.For && !broadcast(g, d.to) {
		reached = append(reached, nameGuest(g, d.audience, namedByline)...)
	}
	if g.Record.HidesSeats() && broadcast(g, d.to) {
		return all, nameParties(g, d.to, Byline), nil
	}
	return all, reached, empty
}

// deliver sends press, and tells the writer exactly who received it. It is a new
// mail with none of the writer's headers.
func (w Writer) deliver(d message, echo bool) (game.Report, error) {
	if err := w.allow(d); err != nil {
		return nil, err
	}
	g := w.Actor.Game
	if d.signing == record.Anonymous || d.from != nil || g.Record.Masked() && d.signing != record.AsMaster {
		d.text = w.Unsigned(d.text)
	}
	if d.thread == 0 {
		d.thread = w.newThread()
	}
	readers, reached, empty := w.readers(d)
	heard, remarks := w.tellComputers(d)
	if reached = append(reached, heard...); len(reached) == 0 && len(remarks) > 0 && !broadcast(g, d.to) {
		return nil, wording.Refusal{Why: remarks[0]}
	}
	if len(reached) == 0 && d.peer == nil && !broadcast(g, d.to) {
		return nil, g.Refuse(NoReader, wording.Facts{Names: empty})
	}
	for _, m := range g.Record.Masters() {
		if m.AllPress && m != w.Actor.For && !slices.ContainsFunc(readers, func(r reader) bool { return r.member == m }) {
			readers = append(readers, reader{member: m, signing: record.AsMaster, copied: true})
		}
	}
	audience, warning := w.audienceOf(d), imposture(g, d)
	for _, r := range readers {
		w.mail(d, r, audience, warning)
	}
	author, signing := w.apparentAuthor(d)
	report := game.Report{g.Message("press.sent", wording.Facts{Names: reached, Others: empty, Yes: signing == record.Anonymous, N: len(readers)})}
	if report = append(report, remarks...); d.faked() {
		report = append(report, g.Message("press.faked", wording.Facts{Who: Byline(g, author, signing), Names: nameParties(g, d.shown, Byline)}))
	}
	if d.peer != nil && d.peerSigning == record.Anonymous { // to say whether they have would name them
		report = append(report, wording.Of("press.if_present", struct{}{}))
	}
	if d.audience.Group && d.audience.Letters == "" {
		report = append(report, wording.Of("group.opened", struct{}{}))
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
