package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pbem.example/judge/internal/slice"
)

func isPerson(p int) bool { return p != Computer }

// play deals rounds on boards of seven, and checks that each has everyone exactly once.
func play(t testing.TB, people, rounds int, fill bool, seed uint64) (h *History, last Round) {
	t.Helper()
	h, lot := NewHistory(people, 7), rand.New(rand.NewPCG(seed, 0))
	for range rounds {
		last = Deal(h, fill, lot)
		all := slice.Filter(slices.Concat(append(slices.Clone(last.Boards), last.Byes)...), isPerson)
		if slices.Sort(all); len(all) != people || len(slices.Compact(all)) != people {
			t.Fatalf("%d people are dealt as %v", people, last)
		}
		for _, board := range last.Boards {
			h.Met(slice.Filter(board, isPerson))
			for seat, person := range board {
				if isPerson(person) {
					h.Played(person, seat)
					h.Attended(person, false)
				}
			}
		}
		for _, person := range last.Byes {
			h.Attended(person, true)
		}
	}
	return h, last
}

func mostOften(h *History) int { return slices.Max(slices.Concat(h.played...)) }

// repeats counts the meetings of two people after their first.
func repeats(h *History) (n int) {
	for a, row := range h.met {
		for _, times := range row[:a] {
			n += max(times-1, 0)
		}
	}
	return n
}

func TestNobodyHasAPowerTwiceInSevenRounds(t *testing.T) {
	for seed := range uint64(8) {
		for _, people := range []int{7, 21} {
			if h, _ := play(t, people, 7, false, seed); mostOften(h) != 1 {
				t.Errorf("with %d people and seed %d, the powers go %v", people, seed, h.played)
			}
		}
	}
	if h, _ := play(t, 14, 14, false, 1); mostOften(h) != 2 {
		t.Errorf("in 14 rounds the powers go %v", h.played)
	}
}

func TestOpponentsRepeatAsLittleAsPossible(t *testing.T) {
	// Three old boards share a new one as 3, 2 and 2 at best, which is five pairs.
	if h, _ := play(t, 21, 2, false, 1); repeats(h) != 15 {
		t.Errorf("21 people meet again %d times in their second round", repeats(h))
	}
	if h, _ := play(t, 140, 4, false, 1); repeats(h) != 0 {
		t.Errorf("140 people meet again %d times in four rounds", repeats(h))
	}
}

func TestByesGoRound(t *testing.T) {
	for rounds := 1; rounds <= 9; rounds += 2 {
		if h, last := play(t, 16, rounds, false, 1); slices.Max(h.byes)-slices.Min(h.byes) > 1 || len(last.Byes) != 2 {
			t.Errorf("after %d rounds the byes are %v", rounds, h.byes)
		}
	}
}

func TestComputersAreSpreadOverTheBoards(t *testing.T) {
	_, last := play(t, 16, 3, true, 1)
	var people []int
	for _, board := range last.Boards {
		people = append(people, len(slice.Filter(board, isPerson)))
	}
	if slices.Sort(people); !slices.Equal(people, []int{5, 5, 6}) || len(last.Byes) > 0 {
		t.Errorf("16 people are dealt as %v", last)
	}
}

func BenchmarkEighthRoundOf500(b *testing.B) {
	h, _ := play(b, 500, 7, false, 1)
	for lot := rand.New(rand.NewPCG(2, 0)); b.Loop(); {
		Deal(h, false, lot)
	}
}
