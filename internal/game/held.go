package game

import (
	"cmp"
	"fmt"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

func (g *Game) heldKey(id int) string { return fmt.Sprintf("%s %d", g.Record.Name, id) }

func (g *Game) questionTag(id int) store.Tag { return store.Tag(g.heldKey(id) + " held") }

// Ask is [Game.Mail] for a question about a held mail. After a restore its answer may be
// further down in the mailbox, and then takes it out of the outbox.
func (g *Game) Ask(lane store.Lane, m *record.Member, key secret.Key, q record.Queued) {
	envelope := store.Outgoing{Lane: g.Games.trusting(g.lane(lane, m))}
	if g.rereading() {
		envelope.Tag = g.questionTag(key.Ref)
	}
	g.mail(envelope, m, key, q)
}

// Release forgets a held mail that was carried out or cancelled.
func (g *Game) Release(held record.Held) {
	g.dropHeld(func(h record.Held) bool { return h.ID == held.ID })
}

func (g *Game) dropHeldOf(m *record.Member) {
	g.dropHeld(func(h record.Held) bool { return h.Member == m.ID })
}

func (g *Game) dropHeld(drop func(record.Held) bool) {
	for _, h := range slice.Filter(g.Record.Held, drop) {
		g.tx.Ledger.DeleteNote(record.HeldTopic, g.heldKey(h.ID))
		if g.rereading() {
			g.tx.Ledger.Recall(g.questionTag(h.ID))
		}
	}
	g.Record.Held = slices.DeleteFunc(g.Record.Held, drop)
}

// HeldLine reminds a member of their mail of this phase that still waits, if any does.
func (g *Game) HeldLine(m *record.Member) string {
	mails := g.nameHeld(m, func(h record.Held) bool { return h.Turn != 0 || !h.Arrived.Before(g.Record.Timing.Opened) })
	if len(mails) == 0 {
		return ""
	}
	return g.Word("held.still", wording.Facts{Names: mails})
}

// lapsedLines tells a member of the questions that were still open when their turn was played.
func (g *Game) lapsedLines(m *record.Member, turn *record.Turn) (lines []string) {
	if mails := g.nameHeld(m, func(h record.Held) bool { return h.Turn == turn.Serial }); len(mails) > 0 {
		lines = append(lines, g.text(wording.Of("held.lapsed", struct{ Mails []string }{mails})))
	}
	var offers []movemaker.Offer
	if seat := g.Record.SeatOf(m); seat != nil && seat.Desk.Asked {
		offers = slice.Filter(seat.Desk.Offers, func(o movemaker.Offer) bool { return o.Line != "" })
	}
	if len(offers) > 0 {
		lines = append(lines, g.text(wording.Of("offer.lapsed", struct{ Orders []string }{slice.Map(offers, func(o movemaker.Offer) string { return o.Line })})))
	}
	unsent := func(h record.Held) bool {
		if h.Turn != 0 || h.Serial != turn.Serial {
			return false
		}
		text := g.heldText(h)
		return text != nil && text.HasPress()
	}
	if mails := g.nameHeld(m, unsent); len(mails) > 0 {
		lines = append(lines, g.text(wording.Of("held.never_sent", struct {
			Mails    []string
			Restored bool
		}{mails, !g.Record.Timing.Restored.IsZero()})))
	}
	return lines
}

// abandonedMail tells a member of their held mail, which is about to be dropped.
func (g *Game) abandonedMail(m *record.Member) Report {
	mails := g.nameHeld(m, func(record.Held) bool { return true })
	if len(mails) == 0 {
		return nil
	}
	return Report{wording.Of("held.lapsed", struct{ Mails []string }{mails})}
}

// nameHeld names some of the mails that wait for a member's own word.
func (g *Game) nameHeld(m *record.Member, wanted func(record.Held) bool) (mails []string) {
	for _, h := range g.Record.Held {
		if h.Member != m.ID || h.Seconded || h.Guessed || !wanted(h) {
			continue
		}
		f := wording.Facts{Text: wording.Time(h.Arrived, g.Record.ZoneOf(m))}
		// Its own words are not quoted, since they may hold a password.
		if text := g.heldText(h); text != nil {
			if f.Yes, f.Who = text.HasPress(), text.Readers; text.OnFile != nil {
				f.N = 1
			}
			for _, s := range text.Statements {
				if !text.Commandless {
					f.Command = cmp.Or(f.Command, s.Name)
				}
			}
		}
		mails = append(mails, g.Word("held.which", f))
	}
	return mails
}

// Hold stores a mail that waits for a confirmation, and returns the key that asks
// about it. One with orders in it keeps the phase from running early.
func (g *Game) Hold(held record.Held, text record.HeldMail, hasOrders bool) secret.Key {
	r := g.Record
	if own := slice.Filter(r.Held, func(h record.Held) bool { return h.Member == held.Member && h.OnTrust == held.OnTrust }); len(own) >= maxHeld {
		g.Release(own[0])
	}
	r.Holds++
	held.ID, held.Arrived, held.Serial = r.Holds, g.tx.At, r.Serial
	held.Players = playersOf(r)
	r.Held = append(r.Held, held)
	if seat := r.SeatOf(r.Member(held.Member)); seat != nil && hasOrders {
		if !seat.Desk.Asked { // or a question that was closed would be asked again
			seat.Desk.Offers = nil
		}
		seat.Desk.Asked, text.OnFile = true, &record.OrdersThen{Orders: ownOrders(seat)}
	}
	g.keepHeld(held, text)
	return secret.Key{Kind: secret.Question, Ref: held.ID, Thread: held.Mail}
}

func playersOf(r *record.Game) []record.MemberID {
	return slice.Map(r.Seats, func(s *record.Seat) record.MemberID { return s.Player })
}

// NewPlayersSince lists, once, the seats that have passed to another player since a mail was
// held. A quiet game does not tell.
func (g *Game) NewPlayersSince(held record.Held) (seats []movemaker.SeatName) {
	r := g.Record
	i := slices.IndexFunc(r.Held, func(h record.Held) bool { return h.ID == held.ID })
	if i < 0 || r.Settings.Quiet || len(held.Players) != len(r.Seats) {
		return nil
	}
	for j, seat := range r.Seats {
		if was := held.Players[j]; was != 0 && seat.Player != 0 && seat.Player != was {
			seats = append(seats, seat.Name)
		}
	}
	r.Held[i].Players = playersOf(r)
	return seats
}

// heldText is nil once the text has expired.
func (g *Game) heldText(h record.Held) *record.HeldMail {
	return txn.Optional(record.Note[record.HeldMail](g.tx.Ledger, record.HeldTopic, g.heldKey(h.ID)))
}

func (g *Game) keepHeld(held record.Held, text record.HeldMail) {
	txn.Check(record.PutNote(g.tx.Ledger, record.HeldTopic, g.heldKey(held.ID), text, held.Arrived.Add(heldFor)))
}

// HeldMail finds the held mail that a key asks about, if the actor is the one to
// answer: its writer, or for a second's word anyone else who can give that. The text
// is nil if there is none.
func (a *Actor) HeldMail(key secret.Key) (record.Held, *record.HeldMail) {
	g := a.Game
	for _, h := range g.Record.Held {
		very := h.Mail == key.Thread && (h.Mail != 0 || h.ID == key.Ref)
		if key.Kind == secret.Question && very && h.Seconded != (h.Member == a.Member.ID) && (!h.Seconded || !a.Member.Observer()) {
			return h, g.heldText(h)
		}
	}
	return record.Held{}, nil
}
