package judge

import (
	"fmt"
	"slices"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A reader is a member who gets a piece of press, and in which guise.
type reader struct {
	*record.Member
	guise secret.Guise
}

// readers lists who gets a dispatch, with the names of the parties that do and
// of the seats where no person reads.
func (v *visit) readers(d dispatch) (all []reader, reached, empty []string) {
	g := v.g
	add := func(m *record.Member, guise secret.Guise) {
		if m != v.actor && !slices.ContainsFunc(all, func(r reader) bool { return r.Member == m }) {
			all = append(all, reader{m, guise})
		}
	}
	if d.peer != nil {
		if d.peer.Present() {
			all = append(all, reader{d.peer, d.peerGuise})
		} else if d.peerGuise != secret.Masked {
			return nil, nil, []string{g.byline(d.peer, d.peerGuise)}
		}
		return all, []string{g.byline(d.peer, d.peerGuise)}, nil
	}
	if g.broadcast(d.to) {
		for _, m := range g.unseated() {
			add(m, secret.Signed)
		}
	}
	for _, party := range d.to {
		switch seat := g.Seat(party); {
		case party == theMaster && slices.ContainsFunc(g.masters(), func(m *record.Member) bool { return m != v.actor }):
			for _, m := range g.masters() {
				add(m, secret.AsMaster)
			}
			reached = append(reached, g.word("role.master", facts{}))
		case party == theObservers:
			observers := keepIf(g.observers(), func(m *record.Member) bool { return !m.Monitor && m != v.actor })
			for _, m := range observers {
				add(m, secret.Signed)
			}
			if len(observers) > 0 {
				reached = append(reached, g.word("role.observers", facts{N: len(observers)}))
			}
		case seat == nil || seat == v.seat:
		case seat.Player == 0:
			empty = append(empty, string(party))
		default:
			add(g.Member(seat.Player), secret.Signed)
			reached = append(reached, string(party))
		}
	}
	return all, reached, empty
}

// byline names someone as they appear in press.
func (g *game) byline(m *record.Member, guise secret.Guise) string {
	switch {
	case guise == secret.Masked:
		return g.word("role.anonymous", facts{})
	case guise == secret.AsMaster:
		return g.word("role.master", facts{})
	case isObserver(m) && m.Seat != "":
		return g.word("role.former", facts{Seat: m.Seat})
	}
	return g.role(m)
}

// dispatch sends press, and tells the writer exactly who received it. It is a new
// mail with none of the writer's headers.
func (v *visit) dispatch(d dispatch) error {
	if err := v.allowPress(d); err != nil {
		return err
	}
	g := v.g
	d.text = v.unsigned(d)
	if d.thread == 0 {
		d.thread = g.lot(fmt.Sprint(v.in.digest, v.commands)).Uint32()
	}
	readers, reached, empty := v.readers(d)
	if len(readers) == 0 && d.peer == nil && !g.broadcast(d.to) {
		return v.refuse("press.nobody", facts{Names: empty})
	}
	for _, m := range g.masters() {
		if m.AllPress && m != v.actor && !slices.ContainsFunc(readers, func(r reader) bool { return r.Member == m }) {
			readers = append(readers, reader{m, secret.AsMaster})
		}
	}
	for _, r := range readers {
		v.deliverPress(d, r)
	}
	if slices.Contains(d.to, theObservers) {
		entry := record.Entry{Kind: record.Broadcast, Text: d.text}
		if author, guise := v.apparentAuthor(d); guise != secret.Masked {
			entry.From = g.byline(author, guise)
		}
		g.enter(entry)
	}
	v.topic = "topic.press_sent"
	v.say("press.sent", facts{Names: reached, Others: empty, Yes: d.guise == secret.Masked && d.from == nil, N: len(readers)})
	if d.from != nil || !slices.Equal(d.to, d.shown) {
		author, guise := v.apparentAuthor(d)
		v.say("press.faked", facts{Who: g.byline(author, guise), Names: g.audience(d.shown)})
	}
	if slices.Contains(d.to, theObservers) && !g.broadcast(d.to) {
		v.say("press.public", facts{})
	}
	return nil
}

// apparentAuthor is who press seems to come from, and so who gets replies to it.
func (v *visit) apparentAuthor(d dispatch) (*record.Member, secret.Guise) {
	if d.from == nil {
		return v.actor, d.guise
	}
	return v.g.Member(d.from.Player), secret.Signed
}

func (g *game) audience(to []movemaker.SeatName) []string {
	if g.broadcast(to) {
		return []string{g.word("role.everyone", facts{})}
	}
	return texts(to)
}

func (v *visit) deliverPress(d dispatch, r reader) {
	g := v.g
	author, guise := v.apparentAuthor(d)
	f := facts{Who: g.byline(author, guise), Names: g.audience(d.shown), Yes: g.broadcast(d.shown)}
	var truth string
	// Press to a master who does not play is never anonymous or faked.
	if impartial(r.Member) {
		if guise == secret.Masked || d.from != nil || !slices.Equal(d.to, d.shown) {
			truth = g.word("press.truth", facts{Who: f.Who, Names: f.Names})
			r.Sighted = true
		}
		author, guise = v.actor, d.guise
		if guise == secret.Masked {
			guise = secret.Signed
		}
		f = facts{Who: g.byline(author, guise), Names: g.audience(d.to), Yes: g.broadcast(d.to)}
	}
	if d.peer != nil {
		peerGuise := d.peerGuise
		if peerGuise == secret.Masked {
			peerGuise = secret.Signed // the reader is that peer, or a master who sees all
		}
		f.Names = []string{g.byline(d.peer, peerGuise)}
	}
	q := g.letter(r.Member, g.word("topic.press", f), truth, d.text)
	q.Thread = v.messageID(threadID, fmt.Sprintf("%s.%x", g.Name, d.thread))
	q.Footer = g.word("footer.press", facts{Who: g.byline(author, guise)})
	key := secret.Key{Kind: secret.Press, Ref: int(author.ID), Thread: d.thread, Reader: r.guise, Peer: guise}
	g.mail(store.Answers, r.Member, key, q)
}
