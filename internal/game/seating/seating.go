// Package seating deals out the seats of a game by the players' preferences.
package seating

import (
	"math"
	"math/rand/v2"
	"slices"

	"pbem.example/judge/internal/movemaker"
)

// A Wish is one player's preference.
type Wish struct {
	// Ranks lists seats, best first. Those in one group tie, and those left out
	// tie last.
	Ranks [][]movemaker.SeatName
	// Random players are dealt their seats by lot, before the others.
	Random bool
}

// Deal gives each wish one of the free seats, of which there must be enough, so
// that the sum of the weights is as great as it can be. Among all seats the
// best weighs as much as there are seats and the worst 1, and ties share their
// weights. Lot decides between equally good deals.
func Deal(wishes []Wish, all, free []movemaker.SeatName, lot *rand.Rand) []movemaker.SeatName {
	free = slices.Clone(free)
	lot.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	dealt := make([]movemaker.SeatName, len(wishes))
	var listed []int
	for _, player := range lot.Perm(len(wishes)) {
		if wishes[player].Random {
			dealt[player], free = free[0], free[1:]
		} else {
			listed = append(listed, player)
		}
	}
	weights := make([][]int, len(listed))
	for i, player := range listed {
		for _, seat := range free {
			weights[i] = append(weights[i], wishes[player].weight(seat, len(all)))
		}
	}
	for i, seat := range match(weights, len(free)) {
		dealt[listed[i]] = free[seat]
	}
	return dealt
}

// weight is doubled, which keeps the average of a tie whole.
func (w Wish) weight(seat movemaker.SeatName, seats int) int {
	top := seats
	for _, tie := range w.Ranks {
		if slices.Contains(tie, seat) {
			return 2*top - len(tie) + 1
		}
		top -= len(tie)
	}
	return top + 1
}

// match returns the seat of each player in a heaviest matching. It seats one
// player after another along the best chain of swaps, found as in Bellman-Ford.
func match(weights [][]int, seats int) []int {
	const nobody = -1
	holder := slices.Repeat([]int{nobody}, seats)
	for player := range weights {
		// gain[s] is the best total gain of a chain that ends by moving someone
		// into s, and from[s] the seat that they left.
		gain, from := slices.Clone(weights[player]), slices.Repeat([]int{nobody}, seats)
		for improved := true; improved; {
			improved = false
			for s, moved := range holder {
				for to := 0; moved != nobody && to < seats; to++ {
					if g := gain[s] - weights[moved][s] + weights[moved][to]; g > gain[to] {
						gain[to], from[to], improved = g, s, true
					}
				}
			}
		}
		end, best := nobody, math.MinInt
		for s := range holder {
			if holder[s] == nobody && gain[s] > best {
				end, best = s, gain[s]
			}
		}
		for ; from[end] != nobody; end = from[end] {
			holder[end] = holder[from[end]]
		}
		holder[end] = player
	}
	seatOf := make([]int, len(weights))
	for s, player := range holder {
		if player != nobody {
			seatOf[player] = s
		}
	}
	return seatOf
}
