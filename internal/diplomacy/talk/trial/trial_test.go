package trial

import (
	"math"
	"testing"

	adj "pbem.example/judge/adjudicator"
)

func TestTalkersMakePromisesAndTheLiarBreaksThem(t *testing.T) {
	t.Parallel()
	s := Setup{Board: adj.Standard(), Effort: 60, Games: 1, Years: 2, Seed: 1}
	a, err := s.Talkers(t.Context())
	if err != nil || a.Promises == 0 || a.Kept.Value < 0.5 || a.Centres.Value == 0 {
		t.Errorf("the talkers: %+v, %v", a, err)
	}
	if l, err := s.Liar(t.Context()); err != nil || l.Lied != 1 {
		t.Errorf("the liar: %+v, %v", l, err)
	}
}

func TestTheIntervalOfAMeanIsTheUsualOne(t *testing.T) {
	t.Parallel()
	mean := ratio{[]float64{1, 2, 3, 6}, []float64{1, 1, 1, 1}}
	if got, reach := mean.estimate(), 1.96*math.Sqrt(14.0/3/4); got.Value != 3 || math.Abs(got.High-3-reach) > 1e-9 {
		t.Errorf("it is %v, want 3 ± %.3f", got, reach)
	}
}
