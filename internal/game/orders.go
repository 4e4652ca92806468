package game

import (
	"errors"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Sheet judges a seat's orders on file.
func (g *Game) Sheet(seat *record.Seat) movemaker.Sheet {
	return g.review(seat, seat.Desk.Orders)
}

func (g *Game) review(seat *record.Seat, orders movemaker.Orders) movemaker.Sheet {
	return txn.Must(g.Position().Review(seat.Name, orders))
}

// file puts orders on a seat's desk.
func (g *Game) file(seat *record.Seat, orders movemaker.Orders) {
	seat.Desk.Orders, seat.Desk.Computed = orders, false
	seat.Desk.Complete = g.Sheet(seat).Complete
}

// TryReading asks the movemaker, and files nothing. Lines that it refuses as a
// whole are like one line that it cannot read.
func (g *Game) TryReading(seat *record.Seat, onFile movemaker.Orders, lines []string) movemaker.Reading {
	g.chargeReading(lines)
	reading, err := g.Position().Read(seat.Name, onFile, lines)
	if refusal, ok := errors.AsType[movemaker.Refusal](err); ok {
		return movemaker.Reading{Doubtful: true, Notes: []string{string(refusal)}}
	}
	return txn.Must(reading, err)
}

func (g *Game) chargeReading(lines []string) {
	g.tx.Charge(txn.Millisecond / 20)
	for _, line := range lines {
		g.tx.Charge(txn.Cost(100 * len(line)))
	}
}

// ownOrders are those on file, unless a computer gave them.
func ownOrders(seat *record.Seat) movemaker.Orders {
	if seat.Desk.Computed {
		return movemaker.Orders{}
	}
	return seat.Desk.Orders
}

// read lays lines over a seat's orders on file.
func (g *Game) read(seat *record.Seat, lines []string) movemaker.Reading {
	reading := g.TryReading(seat, ownOrders(seat), lines)
	if reading.Taken > 0 {
		g.file(seat, reading.Orders)
		g.Record.Attended = true
	}
	return reading
}

// MayOrder reports whether the actor has a seat in a game under way.
func (a *Actor) MayOrder() bool { return a.Seat() != nil && a.Game.Record.Stage == record.Running }

// FileOrders lays lines over the seat's orders on file, for the movemaker to read.
// Unless they are sure and all are understood, the phase does not run early on them.
// The caller gives the reading's offers to [Actor.Offer].
func (a *Actor) FileOrders(lines []string, sure bool) (movemaker.Reading, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return movemaker.Reading{}, err
	}
	var reading movemaker.Reading
	a.changeOrders(func() { reading = a.Game.read(a.Seat(), lines) })
	if reading.Taken > 0 || reading.Doubtful {
		a.Seat().Desk.Unsure = !sure || reading.Doubtful
	}
	return reading, nil
}

// SetSure says whether the phase may run early on the seat's orders as they stand.
func (a *Actor) SetSure(sure bool) {
	if a.MayOrder() {
		a.Seat().Desk.Unsure = !sure
	}
}

// ClearOrders drops the seat's orders for the open phase.
func (a *Actor) ClearOrders() (Report, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return nil, err
	}
	a.changeOrders(func() { a.Game.file(a.Seat(), movemaker.Orders{}) })
	a.SetSure(true)
	return a.report("orders.cleared", wording.Facts{}), nil
}

// SetWait says whether the seat holds the phase until its deadline.
func (a *Actor) SetWait(wait bool) (Report, error) {
	r, seat := a.Game.Record, a.Seat()
	switch err := a.May(Players | WhileRunning); {
	case err != nil:
		return nil, err
	case wait && (r.Settings.StrictWait && !r.Owes(seat) || !r.Alive(seat)):
		return a.refuse(MayNotWait, wording.Facts{})
	}
	var f wording.Facts
	if seat.Desk.Wait = wait; wait {
		return a.report("wait.on", f), nil
	}
	if delay := time.Duration(r.Timing.Delay); delay > 0 {
		f.Text = a.Game.service.Words.Span(delay)
	}
	return a.report("wait.off", f), nil
}

// confirmation is the data of the wording "mail.confirmation".
type confirmation struct {
	Orders    []string
	Attention []string
	Wait      bool
	Unsure    bool
	Owes      bool
}

// Confirmation words a seat's orders on file, judged by the board alone.
func (g *Game) Confirmation(seat *record.Seat, notes []string) (topic, text string) {
	if g.Record.Settings.Course {
		return g.attempt(seat, notes)
	}
	sheet := g.Sheet(seat)
	name := wording.Name("topic.incomplete")
	switch {
	case !g.Record.Owes(seat):
		name = "topic.not_due"
	case seat.Desk.Asked:
		name = "topic.question"
	case sheet.Complete && seat.Desk.Unsure:
		name = "topic.unsure"
	case sheet.Complete:
		name = "topic.complete"
	case len(sheet.Orders) == 0:
		name = "topic.no_orders"
	}
	return g.Word(name, wording.Facts{}), g.text(wording.Of("confirmation", confirmation{
		Orders: sheet.Orders, Attention: slices.Concat(notes, sheet.Attention),
		Wait: seat.Desk.Wait, Unsure: seat.Desk.Unsure && !seat.Desk.Asked && sheet.Complete && g.Record.Owes(seat), Owes: g.Record.Owes(seat),
	}))
}

// OwnSheet is [Game.Sheet] without the orders of a computer that stands in.
func (g *Game) OwnSheet(seat *record.Seat) movemaker.Sheet {
	return g.review(seat, ownOrders(seat))
}
