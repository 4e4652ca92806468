package game

import (
	"bytes"

	"pbem.example/judge/internal/wording"
)

// NothingToUndo refuses [Actor.Undo] where the seat's orders have not changed in the phase.
const NothingToUndo wording.Reason = "undo.nothing"

// changeOrders runs a change of the seat's orders, and keeps what [Actor.Undo] goes back
// to. All that one actor changes is one step.
func (a *Actor) changeOrders(change func()) {
	seat := a.Seat()
	before := ownOrders(seat)
	if change(); bytes.Equal(before.RawMessage, ownOrders(seat).RawMessage) {
		return
	}
	if seat.Desk.ActedSince = false; a.changed != seat || !seat.Desk.Changed {
		seat.Desk.Earlier, seat.Desk.Changed, a.changed = before, true, seat
	}
}

// NoteAct notes that the actor does something that "undo that" could mean, other than
// to change their orders.
func (a *Actor) NoteAct() {
	if a.MayOrder() && a.Seat().Desk.Changed {
		a.Seat().Desk.ActedSince = true
	}
}

// Undo takes back the last change of the seat's orders in the open phase. That is itself
// a change, so it loses nothing.
func (a *Actor) Undo() (Report, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return nil, err
	}
	desk := a.Seat().Desk
	if !desk.Changed {
		return nil, wording.Refuse(NothingToUndo, struct{ Phase string }{a.Game.Record.Phase.Name})
	}
	a.changed = nil
	a.changeOrders(func() { a.Game.file(a.Seat(), desk.Earlier) })
	a.changed = nil
	a.SetSure(true)
	return Report{wording.Of("undo.done", struct{}{})}, nil
}
