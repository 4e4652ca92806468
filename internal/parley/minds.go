package parley

import (
	"fmt"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// A mind is filed under the turn that led to its position. So a rollback finds the deals
// and the trust of that time again, and a turn that is played anew starts from those.

const (
	// turnsRecalled is how far back a mind is looked for. A computer that has been silent
	// or out of its seat for longer starts afresh.
	turnsRecalled = 6
	keptFor       = 365 * 24 * time.Hour
)

func mindKey(g *game.Game, seat movemaker.SeatName, steps []record.Step) string {
	after := 0
	if len(steps) > 0 {
		after = steps[len(steps)-1].Serial
	}
	return fmt.Sprintf("%s %d %d %s", g.Record.Name, g.Record.Talk, after, seat)
}

// recall finds a seat's last mind, with the public part of the turns played since.
func recall(g *game.Game, seat movemaker.SeatName) (mind movemaker.Mind, since []movemaker.Turn) {
	steps := g.Line().Steps
	for n := len(steps); n >= max(0, len(steps)-turnsRecalled); n-- {
		found := txn.Optional(record.Note[movemaker.Mind](g.Games.Tx.Ledger, record.MindTopic, mindKey(g, seat, steps[:n])))
		if found == nil {
			continue
		}
		for _, step := range steps[n:] {
			turn := g.Turn(step.Serial)
			since = append(since, movemaker.Turn{Rules: turn.Rules, Before: turn.Before, Record: turn.Record})
		}
		return *found, since
	}
	return mind, nil
}

func remember(g *game.Game, seat movemaker.SeatName, mind movemaker.Mind) {
	if tx := g.Games.Tx; len(mind.RawMessage) > 0 {
		txn.Check(record.PutNote(tx.Ledger, record.MindTopic, mindKey(g, seat, g.Line().Steps), mind, tx.Now.Add(keptFor)))
	}
}
