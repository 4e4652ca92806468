package tactics

import (
	"math"
	"slices"

	"pbem.example/judge/internal/diplomacy/bot/field"
)

// doubt is the standard errors by which a change may trail before it is dropped.
const doubt = 0.8

// guess is what the other powers might order.
type guess struct {
	orders  Plan
	loyal   field.Powers // those that keep to their agreements in it
	friends field.Powers // those of them with which the searching power has a peace
}

// remembered is the score of an outcome, which many plans share.
type remembered struct {
	key   uint64
	score float32
}

func (s *Search) resolve(f *force, p Plan, g *guess) {
	s.Spent++
	copy(s.trial, g.orders)
	f.lay(s.trial, p)
	s.battle.Resolve(s.trial)
}

// try adjudicates a force's plan within a guess, and scores the outcome for it.
func (s *Search) try(f *force, p Plan, g *guess) float32 {
	aims := f.aims
	s.resolve(f, p, g)
	after, key := s.battle.After()
	key ^= (uint64(g.friends)<<8 + uint64(aims.Power) + uint64(math.Float32bits(aims.Haste))<<32) * 0xd6e8feb86659fd93
	memo := &s.memo[key>>(64-memoBits)]
	if memo.key != key {
		*memo = remembered{key, aims.Score(s.estimator, after, g.friends)}
	}
	score := memo.score
	for _, i := range s.battle.Dislodged {
		if s.scene.Units[s.battle.Entrant(s.scene.Units[i].At)].Power == aims.Power {
			score += aims.Dislodge
		}
	}
	return score
}

// rate fills in a plan's score against each guess, and gives their merit.
func (s *Search) rate(f *force, p Plan, guesses []guess, scores []float32) float32 {
	taste := f.taste(p)
	for i := range guesses {
		scores[i] = s.try(f, p, &guesses[i]) + taste
	}
	return f.merit(scores)
}

// merit is the mean score, plus some of the spread for a daring player and less
// some for a timid one.
func (f *force) merit(scores []float32) float32 {
	var t trend
	for _, score := range scores {
		t.add(score)
	}
	return float32(t.mean()) + f.aims.Daring*float32(min(t.spread(), 1))
}

// improve regroups a plan again and again, keeping each change that does better
// against the guesses, until so many adjudications are spent.
func (s *Search) improve(f *force, p Plan, guesses []guess, until int) Plan {
	n := len(guesses)
	if s.Spent+2*n > until {
		return p
	}
	scores, trial := make([]float32, n), make([]float32, n)
	merit := s.rate(f, p, guesses, scores)
	p, next := slices.Clone(p), slices.Clone(p)
	clear(s.tried)
	s.tried[f.hash(p)] = true
	// A small force runs out of changes long before the effort runs out.
	patience := 50 + 15*f.size()
	for repeats := 0; s.Spent+n <= until && repeats < patience; {
		f.lay(next, p)
		f.regroup(next, pick(s.dice, guesses).orders)
		if repeats > 2 {
			f.regroup(next, pick(s.dice, guesses).orders)
		}
		hash := f.hash(next)
		if s.tried[hash] {
			repeats++
			continue
		}
		s.tried[hash], repeats = true, 0
		if !s.race(f, next, guesses, scores, trial) {
			continue
		}
		if m := f.merit(trial); m > merit {
			p, next, scores, trial, merit = next, p, trial, scores, m
		}
	}
	return p
}

// race is rate for a challenger, and gives up as soon as it clearly trails.
func (s *Search) race(f *force, p Plan, guesses []guess, champion, scores []float32) bool {
	taste, n := f.taste(p), len(guesses)
	var lead trend
	start, least := s.dice.IntN(n), 1+n/12
	if f.aims.floor > 0 || f.aims.alarmed() {
		// One guess may hold a disaster, which the others would give no hint of.
		start = slices.Index(champion, slices.Min(champion))
	}
	for k := range n {
		i := (start + k) % n
		scores[i] = s.try(f, p, &guesses[i]) + taste
		lead.add(scores[i] - champion[i])
		if k >= least && lead.mean()+doubt*lead.spread()/math.Sqrt(float64(k)) < 0 {
			return false
		}
	}
	return true
}

// trend is a running mean and standard deviation.
type trend struct{ n, sum, squares float64 }

func (t *trend) add(x float32) {
	t.n, t.sum, t.squares = t.n+1, t.sum+float64(x), t.squares+float64(x)*float64(x)
}
func (t *trend) mean() float64   { return t.sum / t.n }
func (t *trend) spread() float64 { return math.Sqrt(max(0, t.squares/t.n-t.mean()*t.mean())) }
