package game

import (
	"fmt"
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

func (g *Game) heldKey(id int) string { return fmt.Sprintf("%s %d", g.Record.Name, id) }

// Hold stores a mail that waits for a confirmation, and returns its number.
func (g *Game) Hold(held record.Held, text record.HeldMail) int {
	own := slice.Filter(g.Record.Held, func(h record.Held) bool { return h.Member == held.Member })
	if len(own) >= maxHeld {
		g.dropHeld(func(h record.Held) bool { return h.ID == own[0].ID })
	}
	g.Record.Holds++
	held.ID, held.Arrived = g.Record.Holds, g.tx.At
	g.Record.Held = append(g.Record.Held, held)
	txn.Check(record.PutNote(g.tx.Ledger, record.HeldTopic, g.heldKey(held.ID), text, held.Arrived.Add(heldFor)))
	return held.ID
}

// HeldMail finds a held mail by its number. The text is nil if it is gone.
func (g *Game) HeldMail(id int) (record.Held, *record.HeldMail) {
	i := slices.IndexFunc(g.Record.Held, func(h record.Held) bool { return h.ID == id })
	if i < 0 {
		return record.Held{}, nil
	}
	return g.Record.Held[i], txn.Optional(record.Note[record.HeldMail](g.tx.Ledger, record.HeldTopic, g.heldKey(id)))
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
	}
	g.Record.Held = slices.DeleteFunc(g.Record.Held, drop)
}

// HeldLine reminds a member of their mail that still waits, if any does.
func (g *Game) HeldLine(m *record.Member) string {
	var times []string
	for _, h := range g.Record.Held {
		if h.Member == m.ID && !h.Seconded {
			times = append(times, wording.Time(h.Arrived, g.Record.ZoneOf(m)))
		}
	}
	if len(times) == 0 {
		return ""
	}
	return g.Word("held.still", wording.Facts{Names: times})
}
