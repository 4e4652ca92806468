package layout

import (
	"math"
	"math/rand/v2"
	"slices"

	"pbem.example/judge/internal/movemaker/diplomacy/picture/ink"
)

// distances returns the fewest edges between every two nodes. Parts that are
// not joined count as a little further apart than the ends of the widest.
func (g *Graph) distances() [][]float64 {
	neighbours := g.neighbours()
	all := make([][]float64, g.Nodes)
	var widest float64
	for start := range all {
		steps := slices.Repeat([]float64{-1}, g.Nodes)
		steps[start] = 0
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, n := range neighbours[queue[0]] {
				if steps[n] < 0 {
					steps[n] = steps[queue[0]] + 1
					queue = append(queue, n)
				}
			}
		}
		all[start], widest = steps, max(widest, slices.Max(steps))
	}
	for _, steps := range all {
		for i := range steps {
			if steps[i] < 0 {
				steps[i] = widest/2 + 2
			}
		}
	}
	return all
}

func (g *Graph) neighbours() [][]int {
	neighbours := make([][]int, g.Nodes)
	for _, e := range g.Edges {
		neighbours[e[0]] = append(neighbours[e[0]], e[1])
		neighbours[e[1]] = append(neighbours[e[1]], e[0])
	}
	return neighbours
}

// unfold returns places whose distances are near those in the graph, an edge
// being 1 long. Of several tries it keeps the one with the fewest crossings.
func (g *Graph) unfold() []ink.Point {
	distances := g.distances()
	random := rand.New(rand.NewPCG(1901, 1))
	var best []ink.Point
	fewest := math.MaxInt
	for range 6 {
		places := relax(distances, random)
		if n := g.crossings(places); n < fewest {
			best, fewest = places, n
		}
	}
	curl(best)
	return best
}

// relax lowers the stress by stochastic gradient descent (Zheng, Pawar and Goodman, 2018).
func relax(distances [][]float64, random *rand.Rand) []ink.Point {
	const rounds = 30
	places := make([]ink.Point, len(distances))
	var pairs [][2]int
	widest := 1.0
	for i := range places {
		places[i], widest = ink.Pt(random.Float64(), random.Float64()), max(widest, slices.Max(distances[i]))
		for j := range i {
			pairs = append(pairs, [2]int{i, j})
		}
	}
	for round := range rounds {
		rate := widest * widest * math.Pow(0.05/widest/widest, float64(round)/(rounds-1))
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, pair := range pairs {
			a, b, want := &places[pair[0]], &places[pair[1]], distances[pair[0]][pair[1]]
			span := b.Sub(*a)
			move := span.Unit().Mul((span.Len() - want) / 2 * min(1, rate/want/want))
			*a, *b = a.Add(move), b.Sub(move)
		}
	}
	return places
}

// curl bounds the page: a graph as long as a chain is folded into rows instead.
func curl(places []ink.Point) {
	box, side := bounds(places), math.Ceil(math.Sqrt(float64(len(places))))
	if box.Max.Dist(box.Min) <= 2.5*side+2 {
		return
	}
	along := box.Max.Sub(box.Min)
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		span := places[a].Sub(places[b])
		if along.X > along.Y {
			return int(math.Copysign(1, span.X))
		}
		return int(math.Copysign(1, span.Y))
	})
	for rank, node := range order {
		row, column := rank/int(side), float64(rank%int(side))
		if row%2 == 1 {
			column = side - 1 - column
		}
		places[node] = ink.Pt(column, float64(row))
	}
}

func (g *Graph) crossings(places []ink.Point) int {
	count := 0
	for i, e := range g.Edges {
		for _, f := range g.Edges[:i] {
			if cross(places[e[0]], places[e[1]], places[f[0]], places[f[1]]) {
				count++
			}
		}
	}
	return count
}

// cross reports whether the segments ab and cd cross. Sharing an end is no crossing.
func cross(a, b, c, d ink.Point) bool {
	ab, cd := b.Sub(a), d.Sub(c)
	return ab.Cross(c.Sub(a))*ab.Cross(d.Sub(a)) < -1e-9 && cd.Cross(a.Sub(c))*cd.Cross(b.Sub(c)) < -1e-9
}

// orient turns and mirrors the places to agree with the compass or, without
// one, to be narrow, which suits a phone.
func (g *Graph) orient(places []ink.Point) {
	const turns = 72
	start := slices.Clone(places)
	turned := make([]ink.Point, len(places))
	best := math.Inf(-1)
	for try := range 2 * turns {
		east := ink.Polar(1, 2*math.Pi*float64(try)/turns)
		for i, p := range start {
			turned[i] = ink.Pt(p.Dot(east), p.Dot(east.Right())*float64(1-try/turns*2))
		}
		if score := g.agreement(turned); score > best+1e-9 {
			best = score
			copy(places, turned)
		}
	}
}

func (g *Graph) agreement(places []ink.Point) float64 {
	if len(g.Compass) < 4 {
		box := bounds(places)
		return box.Min.X - box.Max.X
	}
	var sum, trueSum ink.Point
	var products float64
	for node, p := range places {
		if truth, ok := g.Compass[node]; ok {
			sum, trueSum, products = sum.Add(p), trueSum.Add(truth), products+p.Dot(truth)
		}
	}
	return products - sum.Dot(trueSum)/float64(len(g.Compass))
}
