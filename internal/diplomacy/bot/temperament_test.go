package bot

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestShiftingNeverSkipsNeutral(t *testing.T) {
	for seed := range uint64(200) {
		dice := rand.New(rand.NewPCG(seed, 0))
		m := Memory{Mood: pick(dice, []Temperament{Neutral, Audacious, Cautious})}
		seen, lengths, run := map[Temperament]bool{}, map[int]bool{}, 0
		for range 300 {
			before := m.Mood
			m.passTurn(Shifting, dice)
			if run++; m.Mood != before {
				if before != Neutral && m.Mood != Neutral {
					t.Fatalf("seed %d: from %s straight to %s", seed, before, m.Mood)
				}
				lengths[run], run = true, 0
			}
			seen[m.Mood] = true
		}
		if len(seen) != 3 || seen[Shifting] || len(lengths) < 3 {
			t.Fatalf("seed %d: moods %v of lengths %v", seed, seen, lengths)
		}
	}
}

func TestNudgesComeWithTheChanceOfTheAggressiveness(t *testing.T) {
	for _, c := range []struct {
		temperament, mood Temperament
		aggressiveness    int
		want              float64 // the mean nudge, in steps
	}{
		{Neutral, Neutral, 100, 0},
		{Audacious, Audacious, 0, 0},
		{Audacious, Audacious, 30, 0.3},
		{Cautious, Cautious, 100, -1},
		{Shifting, Audacious, 50, 0.7},
		{Shifting, Cautious, 50, -0.3},
	} {
		style := styled(t, fmt.Sprint(c.temperament, " aggressiveness ", c.aggressiveness))
		var steps, count float64
		for mix := range uint32(500) {
			w := style.weigh(Memory{Mood: c.mood, Mix: mix}, true)
			for i, row := range Weights() {
				if row.Step > 0 {
					steps, count = steps+(w[i]-1)/row.Step, count+1
				} else if w[i] != 1 {
					t.Fatalf("%s is no risk parameter, but %q moved it", row.Name, style)
				}
			}
		}
		if math.Abs(steps/count-c.want) > 0.04 {
			t.Errorf("%q in a %s mood nudges by %.2f, want %.2f", style, c.mood, steps/count, c.want)
		}
	}
}

func TestPostureFollowsTheStanding(t *testing.T) {
	for _, c := range []struct {
		name   string
		memory Memory
		now    standing
		want   Posture
	}{
		{"neutrals in reach", Memory{}, standing{centers: 3, units: 3, share: 0.6, bestRival: 4, neutrals: 2}, Expanding},
		{"its share, in peace", Memory{Centers: []int{5}}, standing{centers: 5, units: 5, share: 1, bestRival: 6, pressing: 1}, Consolidating},
		{"its share, matched", Memory{Centers: []int{5}}, standing{centers: 5, units: 5, share: 1, bestRival: 6, pressing: 5}, Defensive},
		{"shrinking", Memory{Centers: []int{7}}, standing{centers: 5, units: 5, share: 1, bestRival: 6, neutrals: 1}, Defensive},
		{"leading", Memory{Centers: []int{7}}, standing{centers: 9, units: 9, share: 1.6, bestRival: 6}, Aggressive},
		{"just overtaken", Memory{Posture: Aggressive, Centers: []int{7}}, standing{centers: 7, units: 7, share: 1.2, bestRival: 8}, Aggressive},
		{"outnumbered once", Memory{Outnumbered: 1}, standing{centers: 2, units: 2, share: 0.4, bestRival: 8, pressing: 4}, Defensive},
		{"long outnumbered", Memory{Outnumbered: 3}, standing{centers: 2, units: 2, share: 0.4, bestRival: 8, pressing: 4}, Desperate},
		{"a rival about to win", Memory{}, standing{centers: 6, units: 6, share: 0.9, bestRival: 15}, Desperate},
	} {
		c.now.victory = 18
		if got := c.memory.nextPosture(c.now); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}
