package main

import (
	"log"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

const (
	warmUps    = 3    // the first so many generations are short, and their games are then forgotten
	lookAhead  = 0.45 // see [value.NewLearner]
	remembered = 8    // the generations whose games are kept
	passes     = 4    // through all the games kept, in each generation
	batchSize  = 4    // the games for one step
	firstRate  = 0.03
	restraint  = 15 // holds entries near 0
)

// course is how long to train.
type course struct {
	generations, games, years int
	seed                      uint64
}

// learnValues starts from tables by which a centre stays with whoever holds it. Each
// generation plays with the last one's tables, and is then stored.
func (c course) learnValues(habits *habit.Tables, store func(*value.Tables) error) error {
	m, values := field.NewMap(adj.Standard()), value.Untaught()
	var kept [][]*field.State
	for generation := range c.generations {
		games := make([][]*field.State, c.games)
		if generation < warmUps {
			games = games[:c.games/6+1]
		}
		if generation <= warmUps {
			kept = nil
		}
		inParallel(len(games), func(game int) {
			dice := rand.New(rand.NewPCG(c.seed, uint64(generation*c.games+game)))
			games[game] = selfPlay(m, habits, value.NewEstimator(values, m), c.years, dice)
		})
		kept = append(kept[max(len(kept)-(remembered-1)*c.games, 0):], games...)
		fit(values, m, slices.Clone(kept), rand.New(rand.NewPCG(c.seed, math.MaxUint64)))
		log.Printf("values, generation %d: learnt from %d games", generation+1, len(kept))
		if err := store(values); err != nil {
			return err
		}
	}
	return nil
}

func inParallel(n int, do func(int)) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < n; i += workers {
				do(i)
			}
		})
	}
	group.Wait()
}

// fit makes the tables foresee the games, by Adam (Kingma and Ba, 2015) with a rate
// that falls to 0.
func fit(values *value.Tables, m *field.Map, games [][]*field.State, dice *rand.Rand) {
	const momentum, memory, smallest = 0.8, 200, 0.05
	numbered := listEntries(values)
	n := len(numbered.all)
	slopes, speeds, sizes := make([]float32, n), make([]float32, n), make([]float32, n)
	learner := value.NewLearner(values, m, lookAhead, func(entry *float32, slope float32) {
		slopes[numbered.number[entry]] += slope
	})
	step, steps := 0, passes*((len(games)+batchSize-1)/batchSize)
	for range passes {
		dice.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
		for batch := range slices.Chunk(games, batchSize) {
			clear(slopes)
			learner.Study(batch)
			rate := firstRate * float32(steps-step) / float32(steps)
			step++
			for i, entry := range numbered.all {
				slope := slopes[i] - *entry*restraint*float32(len(batch))/float32(len(games))
				speeds[i] += (1 - momentum) * (slope - speeds[i])
				sizes[i] += (slope*slope - sizes[i]) / float32(min(step, memory))
				*entry += rate * speeds[i] / (float32(math.Sqrt(float64(sizes[i]))) + smallest)
			}
		}
	}
	for _, entry := range numbered.all {
		*entry = rounded(float64(*entry))
	}
}
