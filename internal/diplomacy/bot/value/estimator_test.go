package value

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// stir moves a unit at random, and now and then ends the season.
func stir(s *field.State, dice *rand.Rand) *field.State {
	s = s.With()
	u := &s.Units[dice.IntN(len(s.Units))]
	if next := s.Map.Spots[u.Spot].Next; len(next) > 0 {
		to := next[dice.IntN(len(next))]
		if at := s.Map.Spots[to].Province; !slices.ContainsFunc(s.Units, func(v field.Unit) bool { return v.At == at }) {
			u.Spot, u.At = to, at
		}
	}
	if dice.IntN(10) == 0 {
		s.EndSeason(s.Fall)
	}
	return s
}

func TestWorthsShareOutTheCentersWhateverWasValuedBefore(t *testing.T) {
	for _, b := range adj.Boards() {
		if len(b.Start().Units) == 0 {
			continue
		}
		m, dice := field.NewMap(b), rand.New(rand.NewPCG(1, 1))
		s, used := m.NewState(b.Start()), NewEstimator(Learnt(), m)
		for step := range 200 {
			s = stir(s, dice)
			power, friends := adj.Power(1+step%2), field.Only(adj.Power(2-step%2))*field.Powers(step/2%2)
			worths := used.Worths(s, power, friends)
			var total float32
			for _, worth := range worths {
				total += worth
			}
			if n := float32(len(m.Centers)); !(total <= n+0.01 && total >= n-float32(s.Holdings()[adj.NoPower])-0.01) {
				t.Fatalf("%s: %v add up to %v, of %v centres", b.Name(), worths, total, n)
			}
			if step%19 == 0 && !slices.Equal(worths, NewEstimator(Learnt(), m).Worths(s, power, friends)) {
				t.Fatalf("%s: a new estimator disagrees at step %d", b.Name(), step)
			}
		}
	}
}

// western gives the standard start with more units, and France and Germany.
func western(t *testing.T, french ...string) (s *field.State, france, germany adj.Power) {
	t.Helper()
	b := adj.Standard()
	france, _ = b.FindPower("France")
	germany, _ = b.FindPower("Germany")
	s = field.NewMap(b).NewState(b.Start())
	s.Fall = true
	for _, text := range french {
		u, err := b.ParseUnit(france, text)
		if err != nil {
			t.Fatal(err)
		}
		s = s.With(s.Map.Pack(u))
	}
	return s, france, germany
}

func TestASiegeCostsTheBesiegedUnlessTheyAreFriends(t *testing.T) {
	calm, france, germany := western(t, "A GAS", "A POR", "A NAF")
	siege, _, _ := western(t, "A BUR", "A RUH", "A BOH")
	e := NewEstimator(Learnt(), calm.Map)
	before := e.Worths(calm, germany, 0)[germany]
	atWar := e.Worths(siege, germany, 0)[germany]
	atPeace := e.Worths(siege, germany, field.Only(france))[germany]
	if atWar > before-0.5 || atPeace < atWar+0.5 {
		t.Errorf("Germany is worth %.2f, %.2f under siege and %.2f at peace", before, atWar, atPeace)
	}
}

func TestLearnsWhoTakesACenter(t *testing.T) {
	before, france, _ := western(t, "A BEL")
	after := before.With()
	after.EndSeason(true)
	tables, slopes := new(Tables), map[*float32]float32{}
	learner := NewLearner(tables, before.Map, 1, func(entry *float32, slope float32) { slopes[entry] += slope })
	for range 60 {
		clear(slopes)
		learner.Study([][]*field.State{{before, after}})
		for entry, slope := range slopes {
			*entry += 0.05 * min(max(slope, -1), 1)
		}
	}
	e := NewEstimator(tables, before.Map)
	if e.Worths(before, france, 0); math.Abs(float64(e.Expected(france))-4) > 0.2 {
		t.Errorf("France expects %.2f centres, want 4", e.Expected(france))
	}
}
