package bot

import (
	"math/rand/v2"
	"slices"
)

// waryPart is the part of the guesses that follow regret matching when the
// wariness is 1. The rest stay obvious, as most orders in real games are.
const waryPart = 0.2

// mix is a force's candidate plans, and how regret matching weighs them.
type mix struct {
	force   *force
	agreed  bounds
	trust   float64
	plans   []plan
	obvious int       // the first so many plans are sketches
	regret  []float64 // how much better each plan would have done so far
	played  []float64 // the sum of each plan's chances: the average strategy
}

func (m *mix) add(p plan) {
	m.plans, m.regret, m.played = append(m.plans, p), append(m.regret, 0), append(m.played, 0)
}

// matchRegrets plays rounds of sampled regret matching (Hart and Mas-Colell,
// 2000) between the power and the rivals that it touches. In a round each draws
// a plan, then learns what each of its other plans would have scored.
func (s *search) matchRegrets(own *mix, until int) {
	learners, cost := append(s.neighbors(), own), 0
	for _, m := range learners {
		cost += len(m.plans)
	}
	everyone := append([]*mix{own}, s.rivals...)
	drawn, scratch := make(guess, len(s.near.Units)), make(guess, len(s.near.Units))
	const mostRounds = 64
	for round := 1; round <= mostRounds && s.spent+cost <= until; round++ {
		for _, m := range everyone {
			copy(drawn[m.force.first:], m.plans[draw(s.dice, m.regret)])
		}
		for _, m := range learners {
			copy(scratch, drawn)
			scores := make([]float64, len(m.plans))
			for i, p := range m.plans {
				scores[i] = s.try(m.force, p, scratch)
			}
			m.learn(scores, round)
		}
	}
}

func (s *search) neighbors() []*mix {
	return slices.DeleteFunc(slices.Clone(s.rivals), func(rival *mix) bool { return !rival.force.touches(s.own) })
}

// touches reports whether the two forces can contest a province.
func (f *force) touches(other *force) bool {
	for p, units := range f.beside {
		if len(units) > 0 && (len(other.beside[p]) > 0 || other.unitIn[p] != noUnit) {
			return true
		}
	}
	return false
}

// learn floors regrets at zero and counts later rounds for more, which both
// speed convergence (regret matching plus).
func (m *mix) learn(scores []float64, round int) {
	expected := 0.0
	for i, chance := range chances(m.regret) {
		expected += chance * scores[i]
	}
	for i, score := range scores {
		m.regret[i] = max(0, m.regret[i]+score-expected)
	}
	for i, chance := range chances(m.regret) {
		m.played[i] += chance * float64(round)
	}
}

// chances scales weights to sum to 1, and makes them equal if all are 0.
func chances(weights []float64) []float64 {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	scaled := make([]float64, len(weights))
	for i, w := range weights {
		if scaled[i] = 1 / float64(len(weights)); total > 0 {
			scaled[i] = w / total
		}
	}
	return scaled
}

func draw(dice *rand.Rand, weights []float64) int {
	roll := dice.Float64()
	for i, chance := range chances(weights) {
		if roll -= chance; roll < 0 {
			return i
		}
	}
	return len(weights) - 1
}
