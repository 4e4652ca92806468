package baseline

import (
	"math"
	"math/rand/v2"
	"testing"

	adj "pbem.example/judge/adjudicator"
)

func TestSurveyOfTheOpening(t *testing.T) {
	b := adj.Standard()
	italy, _ := b.FindPower("Italy")
	s := newSurvey(b.Start(), italy)
	for _, c := range []struct {
		abbr                  string
		attack, defence       float64
		strength, competition int
	}{
		{"TUN", 208, 0, 0, 0}, // twelve neutrals count as one power
		{"TRI", 37, 0, 1, 2},
		{"MOS", 48, 0, 0, 1},
		{"VEN", 0, 37, 1, 1},
		{"ROM", 0, 0, 2, 0},
	} {
		p, _ := b.FindProvince(c.abbr)
		if s.attack[p] != c.attack || s.defence[p] != c.defence || s.strength[p] != c.strength || s.competition[p] != c.competition {
			t.Errorf("%+v, but got %v %v %v %v", c, s.attack[p], s.defence[p], s.strength[p], s.competition[p])
		}
	}
}

// On the Pure board every place borders all the others, so each level after the
// first is the same everywhere, and the values can be worked out on paper.
func TestValuesOnThePureBoard(t *testing.T) {
	b, _ := adj.FindBoard("pure")
	g, france := newGraph(b), adj.Power(3)
	const size = 1 + 4 + 16
	level := (6*600*size + 400*size) / 5.0
	want := 1000.0 * 600 * size // one own unit adjacent cancels a competition of one
	for _, weight := range []float64{100, 30, 10, 6, 5, 4, 3, 2, 1} {
		want += weight * level
		level *= 7.0 / 5
	}
	london, _ := b.ParsePlace("LON")
	if got := g.values(newSurvey(b.Start(), france), adj.Fall)[g.index[unitPlace{adj.Army, london}]]; math.Abs(got-want) > 1e-3 {
		t.Errorf("London is worth %v, want %v", got, want)
	}
}

func TestStepsToTheNextBestByTheGap(t *testing.T) {
	g := newGraph(adj.Standard())
	for second, want := range map[float64]float64{100: 0.5, 95: 0.25, 90: 0} {
		chooser := turn{graph: g, value: []float64{100, second}, dice: rand.New(rand.NewPCG(1, 1))}
		steps := 0
		for range 2000 {
			steps += chooser.choose([]unitPlace{g.stances[0], g.stances[1]})
		}
		if got := float64(steps) / 2000; math.Abs(got-want) > 0.04 {
			t.Errorf("from 100 to %v with a chance of %.2f, want %.2f", second, got, want)
		}
	}
}
