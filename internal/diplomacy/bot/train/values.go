package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

const (
	warmUps   = 2   // the first so many generations are short, and their games are then forgotten
	lookAhead = 0.7 // how far a state's target rests on what followed rather than on the next estimate: TD's lambda
	refits    = 3   // how often the targets are worked out anew in a generation
	restraint = 300 // holds entries near 0, as so many samples would
)

// course is how long to train.
type course struct {
	generations, games int
	seed               uint64
}

// sample is a state as one power sees it.
type sample struct {
	entries  []uint16
	centers  float64
	newYear  bool // a year passes between this state and the next
	target   float64
	hasLater bool // false for the last state of a game, which only ends its story
}

// learnValues starts from tables of zeros, which value a power by its centres
// alone. Each generation plays with the last one's tables, and is then stored.
func (c course) learnValues(habits *habit.Tables, store func(*value.Tables) error) error {
	m, values := field.NewMap(adj.Standard()), new(value.Tables)
	numbered := listEntries(values)
	vector := make([]float64, len(numbered.all))
	var stories [][]sample
	for generation := range c.generations {
		games := c.games
		if generation < warmUps {
			games = games/4 + 1
		}
		if generation <= warmUps {
			stories = nil
		}
		for game := range games {
			states := selfPlay(m, habits, values, rand.New(rand.NewPCG(c.seed, uint64(generation*c.games+game))))
			for _, power := range m.Board.Powers() {
				stories = append(stories, tell(states, power, values, numbered))
			}
		}
		for range refits {
			for _, story := range stories {
				aim(story, vector)
			}
			miss := fit(stories, vector)
			log.Printf("values, generation %d: the estimates miss their targets by %.3f centres", generation+1, miss)
		}
		numbered.set(vector)
		if err := store(values); err != nil {
			return err
		}
	}
	return nil
}

// tell gives a game's states as one power's samples, until it has nothing left.
func tell(states []*field.State, power adj.Power, values *value.Tables, numbered *entries) (story []sample) {
	e := value.Estimator{Tables: values, Trace: true}
	for i, s := range states {
		centers := s.Holdings()[power]
		if centers == 0 {
			return append(story, sample{})
		}
		e.Worth(s, power, 0)
		story = append(story, sample{entries: numbered.numbers(e.Used), centers: float64(centers), newYear: i%3 == 2, hasLater: i < len(states)-1})
	}
	return story
}

// aim sets each sample's target from those that follow it, by temporal differences.
func aim(story []sample, vector []float64) {
	later := 0.0
	for i := range slices.Backward(story) {
		s := &story[i]
		estimate := s.centers + sum(vector, s.entries)
		switch {
		case !s.hasLater:
			s.target = estimate
		case s.newYear:
			s.target = (1-value.Discount)*s.centers + value.Discount*later
		default:
			s.target = later
		}
		later = lookAhead*s.target + (1-lookAhead)*estimate
	}
}

// fit moves the vector towards the ridge regression of the targets, by conjugate
// gradients scaled by how often each entry is used. It gives the error before.
func fit(stories [][]sample, vector []float64) (miss float64) {
	const steps = 25
	each := func(visit func(*sample)) {
		for _, story := range stories {
			for i := range story {
				if story[i].hasLater {
					visit(&story[i])
				}
			}
		}
	}
	n := len(vector)
	residual, scale, direction, samples := make([]float64, n), make([]float64, n), make([]float64, n), 0.0
	for i := range n {
		residual[i], scale[i] = -restraint*vector[i], restraint
	}
	each(func(s *sample) {
		off := s.target - s.centers - sum(vector, s.entries)
		miss, samples = miss+off*off, samples+1
		for _, entry := range s.entries {
			residual[entry] += off
			scale[entry]++
		}
	})
	last := math.Inf(1)
	for range steps {
		size := 0.0
		for i, r := range residual {
			size += r * r / scale[i]
		}
		bent, curve := make([]float64, n), 0.0
		for i, r := range residual {
			direction[i] = r/scale[i] + size/last*direction[i]
			bent[i] = restraint * direction[i]
		}
		each(func(s *sample) {
			along := sum(direction, s.entries)
			for _, entry := range s.entries {
				bent[entry] += along
			}
		})
		for i := range n {
			curve += direction[i] * bent[i]
		}
		for i := range n {
			vector[i] += size / curve * direction[i]
			residual[i] -= size / curve * bent[i]
		}
		last = size
	}
	return math.Sqrt(miss / samples)
}
