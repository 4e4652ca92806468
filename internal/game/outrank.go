package game

import (
	"slices"

	"pbem.example/judge/internal/record"
)

// A held mail may be confirmed late and out of turn. Orders that were given after it outrank it.

// OrdersSince lists the orders on file that the actor has given since a mail was held.
func (a *Actor) OrdersSince(text record.HeldMail) (lines []string) {
	if text.OnFile == nil || !a.MayOrder() {
		return nil
	}
	g, seat := a.Game, a.Seat()
	for _, d := range g.changedDecisions(seat, ownOrders(seat), text.OnFile.Orders) {
		lines = append(lines, d.Filed.Notation)
	}
	if len(text.OnFile.Later) == 0 {
		return lines
	}
	for _, d := range g.Menu(seat).Decisions {
		if order := d.Filed.Notation; slices.Contains(text.OnFile.Later, order) && !slices.Contains(lines, order) {
			lines = append(lines, order)
		}
	}
	return lines
}

// Confirming runs the work of a held mail, whose orders do not outrank the actor's later held mail.
func (a *Actor) Confirming(confirmed record.Held, work func()) {
	a.reviseHeld(confirmed.ID, func(text *record.HeldMail) { text.OnFile.Later = a.OrdersSince(*text) })
	work()
	a.reviseHeld(confirmed.ID, func(text *record.HeldMail) { text.OnFile.Orders = ownOrders(a.Seat()) })
}

// outrankHeld has all the orders on file count as later than the actor's held mail.
func (a *Actor) outrankHeld() {
	a.reviseHeld(0, func(text *record.HeldMail) { text.OnFile = &record.OrdersThen{} })
}

// reviseHeld changes the actor's held mails with orders, after the one with an ID.
func (a *Actor) reviseHeld(after int, revise func(*record.HeldMail)) {
	g := a.Game
	for _, h := range g.Record.Held {
		if h.Member != a.Member.ID || h.ID <= after || !a.MayOrder() {
			continue
		}
		if text := g.heldText(h); text != nil && text.OnFile != nil {
			revise(text)
			g.keepHeld(h, *text)
		}
	}
}
