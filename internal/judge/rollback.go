package judge

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// stepNamed finds a turn by its number or its phase. With no words it is the last.
func (v *visit) stepNamed(steps []record.Step, args string) (int, error) {
	// DPjudge's RESTORE and FULL ask for what a rollback always does here.
	words := strings.Join(slices.DeleteFunc(strings.Fields(args), func(word string) bool {
		return slices.Contains([]string{"RESTORE", "FULL", "TO"}, fold(word))
	}), " ")
	if words == "" {
		return len(steps) - 1, nil
	}
	serial, notNumber := strconv.Atoi(words)
	var id movemaker.PhaseID
	if notNumber != nil {
		var err error
		if id, err = v.phaseNamed(v.g, words); err != nil {
			return 0, err
		}
	}
	i := slices.IndexFunc(steps, func(s record.Step) bool { return s.Serial == serial || s.Phase.ID == id })
	if i < 0 {
		return 0, v.refuse("rollback.no_such", facts{Text: string(steps[0].Phase.ID), Command: string(steps[len(steps)-1].Phase.ID)})
	}
	return i, nil
}

// rollBack returns to just before a turn, with the orders that were given for it.
// The turns that it takes back stay stored.
func rollBack(v *visit, s command.Statement) error {
	g, line := v.g, v.g.line()
	if len(line.Steps) == 0 {
		return v.refuse("rollback.nothing", facts{})
	}
	i, err := v.stepNamed(line.Steps, s.Args)
	if err != nil || v.awaitsSecond(s) {
		return err
	}
	if line.Shelved == nil {
		line.Shelved = &record.Shelved{State: g.State, Orders: g.ordersOnFile(), Holders: g.holders()}
	}
	turn := g.turn(line.Steps[i].Serial)
	line.Steps, line.Undone = line.Steps[:i], slices.Concat(line.Steps[i:], line.Undone)
	v.reopen(line, turn.Before, turn.Orders)
	v.publish("rolled_back", facts{})
	return nil
}

// rollForward undoes rollbacks: all of them, or up to just before a turn.
func rollForward(v *visit, s command.Statement) error {
	g, line := v.g, v.g.line()
	if line.Shelved == nil {
		return v.refuse("rollforward.nothing", facts{})
	}
	i := len(line.Undone)
	if s.Args != "" {
		var err error
		if i, err = v.stepNamed(line.Undone, s.Args); err != nil {
			return err
		}
	}
	if v.awaitsSecond(s) {
		return nil
	}
	line.Steps, line.Undone = slices.Concat(line.Steps, line.Undone[:i]), line.Undone[i:]
	if len(line.Undone) > 0 {
		turn := g.turn(line.Undone[0].Serial)
		v.reopen(line, turn.Before, turn.Orders)
	} else {
		shelved := line.Shelved
		line.Shelved = nil
		// Shelved orders are secret, and go back only to whoever gave them.
		for _, seat := range g.Seats {
			if shelved.Holders[seat.Name] != seat.Player {
				delete(shelved.Orders, seat.Name)
			}
		}
		v.reopen(line, shelved.State, shelved.Orders)
	}
	v.publish("rolled_forward", facts{})
	if outcome := g.decided(); outcome != nil {
		g.close(*outcome)
		g.sendFinal()
	}
	return nil
}

func (g *game) holders() map[movemaker.SeatName]record.MemberID {
	holders := map[movemaker.SeatName]record.MemberID{}
	for _, seat := range g.Seats {
		holders[seat.Name] = seat.Player
	}
	return holders
}

// reopen puts the game, paused, at a position with its orders on file. It is a
// new turn, so keys from before are in doubt; seats and secrets stay as they are.
func (v *visit) reopen(line *record.Line, state movemaker.State, orders map[movemaker.SeatName]movemaker.Orders) {
	g := v.g
	check(v.ledger.PutLine(g.Name, line))
	g.Stage, g.Outcome, g.Paused, g.Attended = record.Running, nil, true, true
	g.Serial++
	g.moveTo(must(g.maker().Open(g.Rules, state)))
	g.openPhase(time.Time{})
	for _, seat := range g.Seats {
		if given, ok := orders[seat.Name]; ok {
			g.file(seat, given)
			seat.Desk.Computed = g.Computer(seat)
		}
	}
	v.notes, v.showOrders = nil, false
}
