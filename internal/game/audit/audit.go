// Package audit gives the operator a view of all games: where each stands, and whether
// its stored turns still replay. It changes nothing.
package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// Status is one line of an operator's list of games.
type Status struct {
	Name, Variant, Stage, Phase string
	Deadline                    time.Time // zero unless the clock runs
}

// List lists every game, private ones too.
func List(s *game.Service) (games []Status, err error) {
	err = s.View(func(gs *game.Games) {
		for name := range gs.Tx.Store.Games() {
			g := gs.Peek(name)
			status := Status{Name: name, Variant: g.Record.Variant, Stage: string(g.Record.Stage), Phase: string(g.Record.Phase.ID)}
			switch {
			case g.Record.League != nil:
				status.Stage, status.Phase = "league", ""
			case g.Record.Paused:
				status.Stage = "paused"
			case g.Record.Stage == record.Running:
				status.Deadline = g.Record.Timing.Deadline
			}
			games = append(games, status)
		}
	})
	return games, err
}

// Verify replays every stored turn, those rolled back too, and checks that each
// game's turns lead to its position. The error names every game that differs.
func Verify(s *game.Service) (games, turns int, err error) {
	var names []string
	if err := s.View(func(gs *game.Games) { names = slices.Collect(gs.Tx.Store.Games()) }); err != nil {
		return 0, 0, err
	}
	var faults []error
	for _, name := range names {
		var differs error
		fault := s.View(func(gs *game.Games) {
			var replayed int
			replayed, differs = verify(gs.Peek(name))
			turns += replayed
		})
		if err := errors.Join(fault, differs); err != nil {
			faults = append(faults, fmt.Errorf("game %s: %w", name, err))
		}
	}
	return len(names), turns, errors.Join(faults...)
}

func verify(g *game.Game) (replayed int, err error) {
	for serial := 1; serial < g.Record.Serial; serial++ {
		if turn := txn.Optional(g.Games.Tx.Ledger.Turn(g.Record.Name, serial)); turn != nil {
			if err := replay(g, turn); err != nil {
				return replayed, fmt.Errorf("turn %d (%s): %w", serial, turn.Phase.ID, err)
			}
			replayed++
		}
	}
	var reached movemaker.State
	for i, turn := range g.Turns() {
		if i > 0 && !txn.Must(g.Maker().SamePosition(turn.Rules, reached, turn.Before)) {
			return replayed, fmt.Errorf("turn %d (%s) does not begin where the one before it ended", turn.Serial, turn.Phase.ID)
		}
		reached = turn.After
	}
	if !reached.Empty() && !txn.Must(g.Maker().SamePosition(g.Record.Rules, reached, g.Record.State)) {
		return replayed, errors.New("its position is not the one that its last turn reached")
	}
	for serial := 1; serial <= g.Record.Entries; serial++ {
		g.Entry(serial)
	}
	for _, seat := range g.Record.Seats {
		g.Sheet(seat)
	}
	return replayed, nil
}

// replay plays a turn's orders again, and compares what comes of them with what is stored.
func replay(g *game.Game, turn *record.Turn) error {
	maker := g.Maker()
	before, err := maker.Open(turn.Rules, turn.Before)
	if err != nil {
		return err
	}
	played, err := before.Play(movemaker.Label{Game: g.Record.Name, Serial: turn.Serial}, turn.Orders)
	if err != nil {
		return err
	}
	if same, err := maker.SameOutcomes(played.Record, turn.Record); !same {
		return cmp.Or(err, errors.New("its orders now have other outcomes"))
	}
	if same, err := maker.SamePosition(turn.Rules, played.Next.State(), turn.After); !same {
		return cmp.Or(err, errors.New("its orders now lead to another position"))
	}
	return nil
}
