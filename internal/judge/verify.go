package judge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// GameStatus is one line of an operator's list of games.
type GameStatus struct {
	Name, Variant, Stage, Phase string
	Deadline                    time.Time // zero unless the clock runs
}

// Games lists every game, private ones too.
func (j *Judge) Games() (games []GameStatus, err error) {
	err = j.view(func(w *work) {
		for name := range w.tx.Games() {
			g := w.peek(name)
			status := GameStatus{Name: name, Variant: g.Variant, Stage: string(g.Stage), Phase: string(g.Phase.ID)}
			if g.Paused {
				status.Stage = "paused"
			} else if g.Stage == record.Running {
				status.Deadline = g.Timing.Deadline
			}
			games = append(games, status)
		}
	})
	return games, err
}

// Verify replays every stored turn, those rolled back too, and checks that each
// game's turns lead to its position. The error names every game that differs.
func (j *Judge) Verify() (games, turns int, err error) {
	var names []string
	if err := j.view(func(w *work) { names = slices.Collect(w.tx.Games()) }); err != nil {
		return 0, 0, err
	}
	var faults []error
	for _, name := range names {
		var differs error
		fault := j.view(func(w *work) {
			var replayed int
			replayed, differs = w.peek(name).verify()
			turns += replayed
		})
		if err := errors.Join(fault, differs); err != nil {
			faults = append(faults, fmt.Errorf("game %s: %w", name, err))
		}
	}
	return len(names), turns, errors.Join(faults...)
}

func (g *game) verify() (replayed int, err error) {
	for serial := 1; serial < g.Serial; serial++ {
		if turn := optional(g.w.ledger.Turn(g.Name, serial)); turn != nil {
			if err := g.replay(turn); err != nil {
				return replayed, fmt.Errorf("turn %d (%s): %w", serial, turn.Phase.ID, err)
			}
			replayed++
		}
	}
	var reached movemaker.State
	for i, turn := range g.turns() {
		if i > 0 && !sameJSON(reached, turn.Before) {
			return replayed, fmt.Errorf("turn %d (%s) does not begin where the one before it ended", turn.Serial, turn.Phase.ID)
		}
		reached = turn.After
	}
	if !reached.Empty() && !sameJSON(reached, g.State) {
		return replayed, errors.New("its position is not the one that its last turn reached")
	}
	for serial := 1; serial <= g.Entries; serial++ {
		g.entry(serial)
	}
	for _, seat := range g.Seats {
		g.sheet(seat)
	}
	return replayed, nil
}

// replay compares positions by their listings: a state also holds what stories
// remember, which depends on the templates.
func (g *game) replay(turn *record.Turn) error {
	label := movemaker.Label{Game: g.Name, Serial: turn.Serial}
	played := must(must(g.maker().Open(turn.Rules, turn.Before)).Play(label, turn.Orders))
	after := must(g.maker().Open(turn.Rules, turn.After))
	switch {
	case !sameJSON(played.Record, turn.Record):
		return errors.New("its orders now have other outcomes")
	case played.Next.Describe(label).Listing != after.Describe(label).Listing:
		return errors.New("its orders now lead to another position")
	}
	return nil
}

func sameJSON[T json.Marshaler](a, b T) bool {
	return bytes.Equal(must(json.Marshal(a)), must(json.Marshal(b)))
}
