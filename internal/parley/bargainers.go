package parley

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// Bargainers gives the computers that a seat may have deals with, each with its mind.
func Bargainers(g *game.Game, seat *record.Seat) (all []movemaker.Delegate) {
	for _, other := range g.Record.Seats {
		if other != seat && g.Record.Talks(other) {
			d := movemaker.Delegate{Seat: other.Name, Partners: partners(g)}
			d.Mind, d.Since = recall(g, other.Name)
			all = append(all, d)
		}
	}
	return all
}
