// Package pairing seats people at the boards of a round, so that first their seats and then
// their opponents repeat as little as possible. People and seats are numbered from 0.
package pairing

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Computer stands in a board for a seat that no person is dealt.
const Computer = -1

// A History is what the people of a round have had before.
type History struct {
	seats int
	// played counts by person and seat, and met by two people.
	played, met [][]int
	games, byes []int
}

// NewHistory is that of people who have not played yet, on boards of some seats.
func NewHistory(people, seats int) *History {
	table := func(columns int) [][]int {
		rows := make([][]int, people)
		for i := range rows {
			rows[i] = make([]int, columns)
		}
		return rows
	}
	return &History{seats, table(seats), table(people), make([]int, people), make([]int, people)}
}

// Played notes that a person has had a seat.
func (h *History) Played(person, seat int) { h.played[person][seat]++ }

// Met notes that some people have shared a board.
func (h *History) Met(people []int) {
	for _, a := range people {
		for _, b := range people {
			h.met[a][b]++
		}
	}
}

// Attended notes that a person was dealt into a round, or else had a bye in it.
func (h *History) Attended(person int, bye bool) {
	if bye {
		h.byes[person]++
	} else {
		h.games[person]++
	}
}

// A Round has, for each board, the person in each seat.
type Round struct {
	Boards [][]int
	Byes   []int
}

// Deal deals a round. With fill, computers make up the last board's worth of seats, and
// are spread over the boards. Without, the people left over have a bye.
func Deal(h *History, fill bool, lot *rand.Rand) (round Round) {
	people := lot.Perm(len(h.byes))
	if odd := len(people) % h.seats; odd > 0 && fill {
		people = append(people, slices.Repeat([]int{Computer}, h.seats-odd)...)
	} else {
		slices.SortStableFunc(people, func(a, b int) int { return cmp.Or(h.byes[a]-h.byes[b], h.games[b]-h.games[a]) })
		round.Byes, people = people[:odd], people[odd:]
		lot.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	}
	round.Boards = make([][]int, len(people)/h.seats)
	for _, holders := range h.chooseSeats(people, lot) {
		lot.Shuffle(len(holders), func(i, j int) { holders[i], holders[j] = holders[j], holders[i] })
		for board, person := range holders {
			round.Boards[board] = append(round.Boards[board], person)
		}
	}
	h.mix(round.Boards, lot)
	return round
}

// seatCost grows with each repeat, so that repeats are spread over the people.
func (h *History) seatCost(person, seat int) int {
	if person == Computer {
		return 0
	}
	return h.played[person][seat] * h.played[person][seat]
}

// chooseSeats gives each seat the same number of holders at the least cost in all. It
// places one person after another along the cheapest chain of moves, found as in
// Bellman-Ford. While the same people play each round, a deal without any repeat exists
// for as many rounds as there are seats (Kőnig's theorem), and so is found.
func (h *History) chooseSeats(people []int, lot *rand.Rand) [][]int {
	// A move takes the holder at an index out of a seat.
	type move struct{ from, index int }
	const nowhere = -1
	holders, room := make([][]int, h.seats), len(people)/h.seats
	for _, person := range people {
		cost, via := make([]int, h.seats), slices.Repeat([]move{{from: nowhere}}, h.seats)
		for seat := range cost {
			cost[seat] = h.seatCost(person, seat)
		}
		for improved := true; improved; {
			improved = false
			for from := range holders {
				for index, moved := range holders[from] {
					for to := range cost {
						if c := cost[from] - h.seatCost(moved, from) + h.seatCost(moved, to); c < cost[to] {
							cost[to], via[to], improved = c, move{from, index}, true
						}
					}
				}
			}
		}
		free := slices.DeleteFunc(lot.Perm(h.seats), func(seat int) bool { return len(holders[seat]) == room })
		seat := slices.MinFunc(free, func(a, b int) int { return cost[a] - cost[b] })
		holders[seat] = append(holders[seat], person)
		for place := &holders[seat][len(holders[seat])-1]; via[seat].from != nowhere; seat = via[seat].from {
			next := &holders[via[seat].from][via[seat].index]
			*place, *next, place = *next, *place, next
		}
	}
	return holders
}

// pairCost is that of two sharing a board. Keeping computers apart comes first.
func (h *History) pairCost(a, b int) int {
	switch {
	case a == Computer && b == Computer:
		return 1 << 20
	case a == Computer || b == Computer:
		return 0
	}
	return h.met[a][b] * h.met[a][b]
}

// companyCost is that of a person taking a seat among the others of a board.
func (h *History) companyCost(person int, board []int, seat int) (cost int) {
	for other, neighbour := range board {
		if other != seat {
			cost += h.pairCost(person, neighbour)
		}
	}
	return cost
}

// mix swaps people between boards wherever that makes neither the seats nor the
// opponents worse. Finding the very best is NP-hard, so it tries a fixed number of swaps.
func (h *History) mix(boards [][]int, lot *rand.Rand) {
	const triesEach = 1000
	for try := range triesEach * len(boards) * h.seats {
		i, j, s := lot.IntN(len(boards)), lot.IntN(len(boards)), lot.IntN(h.seats)
		t := s
		if try%2 == 0 {
			t = lot.IntN(h.seats)
		}
		a, b := boards[i][s], boards[j][t]
		if i != j && h.seatCost(a, t)+h.seatCost(b, s) <= h.seatCost(a, s)+h.seatCost(b, t) &&
			h.companyCost(a, boards[j], t)+h.companyCost(b, boards[i], s) <= h.companyCost(a, boards[i], s)+h.companyCost(b, boards[j], t) {
			boards[i][s], boards[j][t] = b, a
		}
	}
}
