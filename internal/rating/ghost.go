// Package rating keeps webDiplomacy's Ghost Rating of each person.
//
// A rating depends on the order of all games before it, and a rollback, a reveal or two
// addresses that become one person's can change any of those. So ratings are never
// adjusted: they are worked out again from the rated games, in the background.
package rating

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/record"
)

const (
	// Start is a newcomer's rating.
	Start = 100
	// A game puts one part in stakeDivisor of its players' ratings at stake.
	stakeDivisor = 17.5
)

// Ratings are those of people, each under their first address.
type Ratings map[record.Address]record.Rating

func (all Ratings) of(person record.Address) record.Rating {
	return cmp.Or(all[person], record.Rating{Points: Start})
}

// Replay rates games in the order in which they ended.
func Replay(games []record.RatedGame, personOf func(record.Address) record.Address) Ratings {
	all := Ratings{}
	for _, g := range slices.SortedFunc(slices.Values(games), func(a, b record.RatedGame) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Game, b.Game)) }) {
		people, before, sum := make([]record.Address, len(g.Players)), make([]float64, len(g.Players)), 0.0
		for i, player := range g.Players {
			people[i] = personOf(player.Address)
			if before[i] = all.of(people[i]).Points; player.Last {
				sum += before[i]
			}
		}
		for i, player := range g.Players {
			// The conversion keeps a processor from fusing this with the sum below, which
			// would give other last digits on other machines.
			change := float64(sum / stakeDivisor * (player.Share - before[i]/sum))
			if player.Replacement {
				change = max(change, 0)
			}
			own := all.of(people[i])
			all[people[i]] = record.Rating{Points: own.Points + change, Games: own.Games + 1}
		}
	}
	return all
}
