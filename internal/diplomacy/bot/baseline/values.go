package baseline

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	levels     = 10
	unitWeight = 1000 // of each own unit adjacent, of each competitor, and in Winter of defence
)

// unitPlace is a type of unit in a place. Armies and fleets value a coast apart.
type unitPlace struct {
	kind adj.UnitType
	adj.Place
}

// graph is a board's stances, and the moves between them.
type graph struct {
	stances []unitPlace
	index   map[unitPlace]int
	next    [][]int
}

func newGraph(b *adj.Board) graph {
	g := graph{index: map[unitPlace]int{}}
	for _, p := range b.Provinces() {
		for _, s := range stancesIn(b, p) {
			g.index[s], g.stances = len(g.stances), append(g.stances, s)
		}
	}
	g.next = make([][]int, len(g.stances))
	for i, s := range g.stances {
		for _, to := range b.Moves(s.kind, s.Place) {
			g.next[i] = append(g.next[i], g.index[unitPlace{s.kind, to}])
		}
	}
	return g
}

// stancesIn lists the stances of a province from which there is a move.
func stancesIn(b *adj.Board, p adj.Province) []unitPlace {
	all := []unitPlace{{adj.Army, adj.Place{Province: p}}, {adj.Fleet, adj.Place{Province: p}}}
	for _, coast := range b.Coasts(p) {
		all = append(all, unitPlace{adj.Fleet, adj.Place{Province: p, Coast: coast}})
	}
	return slices.DeleteFunc(all, func(s unitPlace) bool {
		if s.kind == adj.Army {
			return b.Terrain(p) == adj.Sea
		}
		return len(b.Moves(s.kind, s.Place)) == 0
	})
}

// provinceValues is what one power makes of each province.
type provinceValues struct {
	attack, defence       []float64
	strength, competition []int
}

func newSurvey(p *adj.Position, power adj.Power) provinceValues {
	b, n := p.Board, p.Board.NumProvinces()+1
	s := provinceValues{make([]float64, n), make([]float64, n), make([]int, n), make([]int, n)}
	centers := make([]float64, b.NumPowers()+1)
	for _, c := range b.Centers() {
		centers[p.Owners[c]]++
	}
	size := func(of adj.Power) float64 { return centers[of]*centers[of] + 4*centers[of] + 16 }
	for _, c := range b.Centers() {
		if p.Owners[c] != power {
			s.attack[c] = size(p.Owners[c])
		}
	}
	adjacent := make([]int, n*len(centers))
	for _, u := range p.Units {
		for _, to := range b.Neighbors(u.Province) {
			switch {
			case !b.Reaches(u.Type, u.Place, to):
			case u.Power == power:
				s.strength[to]++
			default:
				count := &adjacent[int(u.Power)*n+int(to)]
				*count++
				s.competition[to] = max(s.competition[to], *count)
				if p.Owners[to] == power {
					s.defence[to] = max(s.defence[to], size(u.Power))
				}
			}
		}
	}
	return s
}

// values spreads the worth of the centres over the board, and gives the value of
// each stance.
func (g graph) values(s provinceValues, season adj.Season) []float64 {
	attack, defence := 700.0, 300.0
	if season == adj.Fall {
		attack, defence = 600, 400
	}
	weights := [levels]float64{1000, 100, 30, 10, 6, 5, 4, 3, 2, 1}
	if season == adj.Spring {
		weights[0], weights[1] = weights[1], weights[0]
	}
	n := len(g.stances)
	values, level, next := make([]float64, n), make([]float64, n), make([]float64, n)
	for i, at := range g.stances {
		level[i] = attack*s.attack[at.Province] + defence*s.defence[at.Province]
		if season == adj.Winter {
			values[i] = unitWeight * s.defence[at.Province]
		} else {
			values[i] = unitWeight * float64(s.strength[at.Province]-s.competition[at.Province])
		}
	}
	for _, weight := range weights {
		for i, sum := range level {
			values[i] += weight * sum
			for _, j := range g.next[i] {
				sum += level[j]
			}
			next[i] = sum / 5
		}
		level, next = next, level
	}
	return values
}
