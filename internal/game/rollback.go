package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// A TurnName names a turn by its serial or its phase. The zero one names none.
type TurnName struct {
	Serial int
	Phase  movemaker.PhaseID
}

// find returns the index of a turn among steps, or unnamed if none is named.
func (g *Game) find(steps []record.Step, turn TurnName, unnamed int) (int, error) {
	if turn == (TurnName{}) {
		return unnamed, nil
	}
	i := slices.IndexFunc(steps, func(s record.Step) bool { return s.Serial == turn.Serial || s.Phase.ID == turn.Phase })
	if i < 0 {
		return 0, g.Refuse(NoSuchTurn, wording.Facts{Text: string(steps[0].Phase.ID), Command: string(steps[len(steps)-1].Phase.ID)})
	}
	return i, nil
}

// RollBack returns to just before a turn, by default the last, with the orders
// that were given for it. The turns that it takes back stay stored.
func (a *Actor) RollBack(to TurnName) (Report, error) {
	g, line := a.Game, a.Game.Line()
	switch err := a.May(Masters | OnceStarted); {
	case err != nil:
		return nil, err
	case len(line.Steps) == 0:
		return a.refuse(NothingPlayed, wording.Facts{})
	}
	i, err := g.find(line.Steps, to, len(line.Steps)-1)
	switch {
	case err != nil:
		return nil, err
	case a.lacksSecond():
		return nil, NeedsSecond
	case line.Shelved == nil:
		line.Shelved = &record.Shelved{State: g.Record.State, Orders: g.ordersOnFile(), Holders: g.holders()}
	}
	turn := g.Turn(line.Steps[i].Serial)
	line.Steps, line.Undone = line.Steps[:i], slices.Concat(line.Steps[i:], line.Undone)
	g.returnTo(line, turn.Before, turn.Orders)
	report := a.publish("rolled_back", wording.Facts{})
	if !a.Member.HasStake() {
		return report, nil
	}
	// Or they could resume at once, and be the only one to order with all orders known.
	for _, seat := range g.Record.Seats {
		seat.Desk.Wait = seat.Player != 0 && seat.Player != a.Member.ID && !g.Record.Computer(seat) && g.Record.Owes(seat)
	}
	if len(a.Seconds()) > 0 {
		report = append(report, a.Publish(wording.Of("rolled_back.waits", struct{}{}))...)
	}
	return report, nil
}

// RollForward undoes rollbacks: all of them, or up to just before a turn.
func (a *Actor) RollForward(to TurnName) (Report, error) {
	g, line := a.Game, a.Game.Line()
	switch err := a.May(Masters | WhileRunning); {
	case err != nil:
		return nil, err
	case line.Shelved == nil:
		return a.refuse(NoRollback, wording.Facts{})
	}
	i, err := g.find(line.Undone, to, len(line.Undone))
	switch {
	case err != nil:
		return nil, err
	case a.lacksSecond():
		return nil, NeedsSecond
	}
	line.Steps, line.Undone = slices.Concat(line.Steps, line.Undone[:i]), line.Undone[i:]
	if len(line.Undone) > 0 {
		turn := g.Turn(line.Undone[0].Serial)
		g.returnTo(line, turn.Before, turn.Orders)
	} else {
		shelved := line.Shelved
		line.Shelved = nil
		// Shelved orders are secret, and go back only to whoever gave them.
		for _, seat := range g.Record.Seats {
			if shelved.Holders[seat.Name] != seat.Player {
				delete(shelved.Orders, seat.Name)
			}
		}
		g.returnTo(line, shelved.State, shelved.Orders)
	}
	report := a.publish("rolled_forward", wording.Facts{})
	if g.endIfDecided(); g.Record.Stage == record.Running {
		g.followPlansAndTell()
	}
	return report, nil
}

func (g *Game) holders() map[movemaker.SeatName]record.MemberID {
	holders := map[movemaker.SeatName]record.MemberID{}
	for _, seat := range g.Record.Seats {
		holders[seat.Name] = seat.Player
	}
	return holders
}

// returnTo puts the game, paused, at a position with its orders on file. It is a
// new turn, so keys from before are in doubt; seats and secrets stay as they are.
func (g *Game) returnTo(line *record.Line, state movemaker.State, orders map[movemaker.SeatName]movemaker.Orders) {
	txn.Check(g.tx.Ledger.PutLine(g.Record.Name, line))
	g.Record.Stage, g.Record.Outcome, g.Record.Paused, g.Record.Attended = record.Running, nil, true, true
	g.Record.Serial++
	g.moveTo(txn.Must(g.Maker().Open(g.Record.Rules, state)))
	g.openPhase(time.Time{})
	for _, seat := range g.Record.Seats {
		if given, ok := orders[seat.Name]; ok {
			g.file(seat, given)
			seat.Desk.Computed = g.Record.Computer(seat)
		}
	}
}
