package rating

import (
	"math"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
)

// played is a game of seven, a to g, on some day, which the first few share.
func played(day, winners int, people string) record.RatedGame {
	g := record.RatedGame{Game: people, At: time.Date(2027, 1, day, 0, 0, 0, 0, time.UTC)}
	for i, name := range strings.Split(people, "") {
		g.Players = append(g.Players, record.RatedPlayer{Address: record.Address(name), Last: true})
		if i < winners {
			g.Players[i].Share = 1 / float64(winners)
		}
	}
	return g
}

func themselves(a record.Address) record.Address { return a }

func want(t *testing.T, got Ratings, points map[record.Address]float64) {
	t.Helper()
	for person, right := range points {
		if math.Abs(got[person].Points-right) > 0.0001 {
			t.Errorf("%s has %.4f, want %.4f", person, got[person].Points, right)
		}
	}
}

func TestGamesAreRatedInTheOrderOfTheirEnds(t *testing.T) {
	solo, draw := played(1, 1, "abcdefg"), played(2, 2, "bacdefg")
	// S is 700, so 40 points are at stake, and each expects a seventh.
	want(t, Replay([]record.RatedGame{solo}, themselves), map[record.Address]float64{"a": 134.2857, "b": 94.2857})
	// Now a expects 134.2857/700 of them, and the others 94.2857/700.
	want(t, Replay([]record.RatedGame{draw, solo}, themselves), map[record.Address]float64{"a": 146.6122, "b": 108.8980, "c": 88.8980})
}

func TestAReplacementNeverLoses(t *testing.T) {
	g := played(1, 2, "abcdefg")
	g.Players[1].Replacement, g.Players[2].Replacement = true, true
	g.Players = append(g.Players, record.RatedPlayer{Address: "dropout"})
	want(t, Replay([]record.RatedGame{g}, themselves), map[record.Address]float64{"b": 114.2857, "c": 100, "d": 94.2857, "dropout": 94.2857})
}

func TestAPersonHasOneRating(t *testing.T) {
	got := Replay([]record.RatedGame{played(1, 1, "abcdefg"), played(2, 2, "zbcdefg")}, func(a record.Address) record.Address {
		return record.Address(strings.ReplaceAll(string(a), "z", "a"))
	})
	if want(t, got, map[record.Address]float64{"a": 146.6122}); len(got) != 7 || got["a"].Games != 2 {
		t.Errorf("the ratings are %v", got)
	}
}
