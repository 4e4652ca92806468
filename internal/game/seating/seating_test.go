package seating

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

type seats = []movemaker.SeatName

func seven() seats { return seats{"A", "E", "F", "G", "I", "R", "T"} }

func TestTiesShareTheirWeights(t *testing.T) {
	wish := Wish{Ranks: []seats{{"E"}, {"F", "G"}, {"T"}}}
	for seat, want := range map[movemaker.SeatName]float64{"E": 7, "F": 5.5, "G": 5.5, "T": 4, "A": 2, "I": 2, "R": 2} {
		if got := float64(wish.weight(seat, 7)) / 2; got != want {
			t.Errorf("%s weighs %v, want %v", seat, got, want)
		}
	}
}

func shuffled(lot *rand.Rand) seats {
	all := seven()
	lot.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// bestSum tries every deal.
func bestSum(wishes []Wish, free seats) (best int) {
	if len(wishes) == 0 {
		return 0
	}
	for i, seat := range free {
		best = max(best, wishes[0].weight(seat, 7)+bestSum(wishes[1:], slices.Concat(free[:i], free[i+1:])))
	}
	return best
}

func TestDealIsAsGoodAsAnyOther(t *testing.T) {
	lot := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		free := shuffled(lot)[:4+lot.IntN(4)]
		wishes := make([]Wish, len(free)-lot.IntN(3))
		for i := range wishes {
			wishes[i].Ranks = slices.Collect(slices.Chunk(shuffled(lot)[:lot.IntN(8)], 1+lot.IntN(2)))
		}
		dealt, sum := Deal(wishes, seven(), free, lot), 0
		for i, seat := range dealt {
			if !slices.Contains(free, seat) || slices.Index(dealt, seat) != i {
				t.Fatalf("dealt %v from %v", dealt, free)
			}
			sum += wishes[i].weight(seat, 7)
		}
		if best := bestSum(wishes, free); sum != best {
			t.Fatalf("%v from %v: %v weighs %d, and the best deal %d", wishes, free, dealt, sum, best)
		}
	}
}

func TestLotIsFair(t *testing.T) {
	const deals = 2100
	lot := rand.New(rand.NewPCG(5, 6))
	france := Wish{Ranks: []seats{{"F"}}}
	wins := make([]int, 3)
	for range deals {
		wins[slices.Index(Deal([]Wish{france, france, {Random: true}}, seven(), seven(), lot), "F")]++
	}
	// The seat by lot is drawn first, and is France once in seven.
	for player, want := range []int{deals * 3 / 7, deals * 3 / 7, deals / 7} {
		if got := wins[player]; got < want*85/100 || got > want*115/100 {
			t.Errorf("player %d was France %d times, want about %d", player, got, want)
		}
	}
}
