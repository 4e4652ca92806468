package parley

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// Warnings says which of a seat's deals with computers some orders would break.
func Warnings(g *game.Game, seat *record.Seat, orders movemaker.Orders) (warnings []string) {
	for _, other := range g.Record.Seats {
		if other == seat || !g.Record.Talks(other) {
			continue
		}
		d := movemaker.Delegate{Seat: other.Name, Partners: partners(g)}
		d.Mind, d.Since = recall(g, other.Name)
		if warning := txn.Must(g.Position().(movemaker.Negotiator).Warn(d, seat.Name, orders)); warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}
