package tactics

import (
	"slices"
)

const (
	numDrafts       = 4
	refutationsEach = 3
	refutePart      = 0.2 // of the effort for each draft
)

// mix drafts plans, each against the guesses and the refutations of the drafts
// before it, and draws one. The rivals are taken to play the guesses, but for the
// wary part of the time, when they play whichever refutation hurts most.
func (s *Search) mix(guesses []guess, wary float32, effort int) (_ Plan, refutations []guess) {
	f, n := s.own, len(guesses)
	table := numDrafts * (n + numDrafts*refutationsEach) // every draft against every guess
	if effort-s.Spent < table+8*n*numDrafts {
		return s.improve(f, f.sketch(), guesses, effort), nil
	}
	effort -= table
	var drafts []Plan
	start := f.sketch()
	for round := range numDrafts {
		share := (effort - s.Spent) / (numDrafts - round)
		against := slices.Clone(guesses)
		for i := range min(int(wary/(1-wary)*float32(n)+0.5), n*len(refutations)) {
			against = append(against, refutations[len(refutations)-1-i%len(refutations)])
		}
		s.dice.Shuffle(len(against), func(i, j int) { against[i], against[j] = against[j], against[i] })
		draft := s.improve(f, start, against, s.Spent+int(float32(share)*(1-refutePart)))
		drafts, start = append(drafts, draft), draft
		if round == 0 {
			start = f.sketch()
		}
		for range refutationsEach {
			refutations = append(refutations, s.refute(draft, pick(s.dice, guesses), s.Spent+int(float32(share)*refutePart/refutationsEach)))
		}
	}
	payoffs, scores := make([][]float32, len(drafts)), make([]float32, n)
	for d, draft := range drafts {
		usual, taste := s.rate(f, draft, guesses, scores), f.taste(draft)
		for i := range refutations {
			payoffs[d] = append(payoffs[d], (1-wary)*usual+wary*(s.try(f, draft, &refutations[i])+taste))
		}
	}
	roll := s.dice.Float32()
	for d, chance := range solve(payoffs) {
		if roll -= chance; roll < 0 {
			return drafts[d], refutations
		}
	}
	return drafts[len(drafts)-1], refutations
}

// refute changes a guess, a rival's group at a time, so that a plan scores as
// badly against it as can be. Powers that are loyal in the guess stay so, and
// while a leader must be stopped only the leader is so hostile.
func (s *Search) refute(p Plan, g guess, until int) guess {
	own := s.own
	rivals := slices.DeleteFunc(slices.Clone(s.forces), func(f *force) bool {
		return f == own || g.loyal.Has(f.power) || !f.touches(own) || own.aims.alarmed() && f.power != own.aims.Leader
	})
	if len(rivals) == 0 || s.Spent >= until {
		return g
	}
	g.orders = slices.Clone(g.orders)
	own.lay(g.orders, p)
	next := guess{slices.Clone(g.orders), g.loyal, g.friends}
	worst, patience := s.try(own, p, &g), 100+30*own.size()
	for idle := 0; s.Spent < until && idle < patience; idle++ {
		copy(next.orders, g.orders)
		pick(s.dice, rivals).regroup(next.orders, g.orders)
		if score := s.try(own, p, &next); score <= worst {
			if score < worst {
				idle = 0
			}
			g, next, worst = next, g, score
		}
	}
	return g
}

// solve gives the chances with which the player who picks a row, and wants a high
// payoff, does best against one who picks a column and wants a low one. It uses
// regret matching plus (Tammelin, 2014), and drops the rows that are only noise.
func solve(payoffs [][]float32) []float32 {
	const rounds, noise = 200, 0.05
	rows, columns := newLearner(len(payoffs)), newLearner(len(payoffs[0]))
	played := make([]float32, len(payoffs))
	for round := range rounds {
		rows.learn(func(r int) (gain float32) {
			for c, chance := range columns.chances {
				gain += chance * payoffs[r][c]
			}
			return gain
		})
		columns.learn(func(c int) (gain float32) {
			for r, chance := range rows.chances {
				gain -= chance * payoffs[r][c]
			}
			return gain
		})
		for r, chance := range rows.chances {
			played[r] += chance * float32(round)
		}
	}
	normalize(played, played)
	for r, chance := range played {
		if chance < noise {
			played[r] = 0
		}
	}
	normalize(played, played)
	return played
}

// learner is one side of regret matching.
type learner struct{ regrets, chances, gains []float32 }

func newLearner(n int) *learner {
	l := &learner{make([]float32, n), make([]float32, n), make([]float32, n)}
	normalize(l.chances, l.regrets)
	return l
}

func (l *learner) learn(gain func(int) float32) {
	var expected float32
	for i, chance := range l.chances {
		l.gains[i] = gain(i)
		expected += chance * l.gains[i]
	}
	for i := range l.regrets {
		l.regrets[i] = max(0, l.regrets[i]+l.gains[i]-expected)
	}
	normalize(l.chances, l.regrets)
}

// normalize scales weights to sum to 1, and makes them equal if all are 0.
func normalize(chances, weights []float32) {
	var total float32
	for _, w := range weights {
		total += w
	}
	for i, w := range weights {
		if chances[i] = 1 / float32(len(weights)); total > 0 {
			chances[i] = w / total
		}
	}
}
