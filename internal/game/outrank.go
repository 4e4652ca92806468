package game

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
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

// ReplacedOrders lists those of some earlier orders whose units now have others.
func (a *Actor) ReplacedOrders(earlier movemaker.Orders) []string {
	if !a.MayOrder() {
		return nil
	}
	return slice.Map(a.Game.changedDecisions(a.Seat(), earlier, ownOrders(a.Seat())), func(d movemaker.Decision) string { return d.Filed.Notation })
}

// Confirming runs the work of a held mail, whose orders do not outrank the actor's later held mail.
func (a *Actor) Confirming(confirmed record.Held, work func()) {
	a.fileBeneath(func(h record.Held) bool { return h.ID > confirmed.ID }, nil, work)
}

// refile puts a page's orders on file again after a restore. Of mail that was held when the page
// was sent, only its changes outrank any. Other mail is held only by the restore, and the page
// showed what it had filed: that is now done, unless the mail has more than orders.
func (a *Actor) refile(page record.WebOrders) {
	g := a.Game
	waited := func(h record.Held) bool { return slices.Contains(page.Waiting, h.Mail) }
	a.fileBeneath(waited, page.Chosen, func() { a.changeOrders(func() { g.file(a.Seat(), page.Filed) }) })
	a.reviseHeld(func(h record.Held) bool { return !waited(h) }, func(text *record.HeldMail) { text.OnFile = &record.OrdersThen{} })
	for _, h := range a.ownHeld() {
		if text := g.heldText(h); !waited(h) && text != nil && text.OnlyOrders() {
			g.Release(h)
		}
	}
}

// fileBeneath runs work that files orders, of which only the later ones are to outrank some held mail.
func (a *Actor) fileBeneath(some func(record.Held) bool, later []string, work func()) {
	a.reviseHeld(some, func(text *record.HeldMail) { text.OnFile.Later = append(a.OrdersSince(*text), later...) })
	work()
	a.reviseHeld(some, func(text *record.HeldMail) { text.OnFile.Orders = ownOrders(a.Seat()) })
}

// reviseHeld changes some of the actor's held mails with orders.
func (a *Actor) reviseHeld(some func(record.Held) bool, revise func(*record.HeldMail)) {
	for _, h := range slice.Filter(a.ownHeld(), some) {
		if text := a.Game.heldText(h); text != nil && text.OnFile != nil && a.MayOrder() {
			revise(text)
			a.Game.keepHeld(h, *text)
		}
	}
}

func (a *Actor) ownHeld() []record.Held {
	return slice.Filter(a.Game.Record.Held, func(h record.Held) bool { return h.Member == a.Member.ID })
}
