package layout

import (
	"math"
	"math/rand/v2"
	"slices"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// lengths returns how long each edge would like to be, 1 on average. A node with
// many neighbours needs them further off, or the sheet folds over around it.
func (g *Graph) lengths() []float64 {
	neighbours := g.neighbours()
	lengths := make([]float64, len(g.Edges))
	var total float64
	for i, e := range g.Edges {
		lengths[i] = float64(max(4, len(neighbours[e[0]])) + max(4, len(neighbours[e[1]])))
		total += lengths[i]
	}
	for i := range lengths {
		lengths[i] *= float64(len(lengths)) / total
	}
	return lengths
}

// paths returns the distance between every two nodes (Floyd and Warshall), and
// how many of the shortest paths use each edge. Parts that are not joined count
// as about half the graph's width apart.
func (g *Graph) paths(lengths []float64) (distances [][]float64, traffic []int) {
	distances, first := make([][]float64, g.Nodes), make([][]int, g.Nodes)
	for i := range distances {
		distances[i], first[i] = slices.Repeat([]float64{math.Inf(1)}, g.Nodes), make([]int, g.Nodes)
		distances[i][i] = 0
	}
	for i, e := range g.Edges {
		distances[e[0]][e[1]], distances[e[1]][e[0]] = lengths[i], lengths[i]
		first[e[0]][e[1]], first[e[1]][e[0]] = i, i
	}
	for via, onward := range distances {
		for from, row := range distances {
			for to, rest := range onward {
				if row[via]+rest < row[to] {
					row[to], first[from][to] = row[via]+rest, first[from][via]
				}
			}
		}
	}
	traffic = make([]int, len(g.Edges))
	var widest float64
	for from, row := range distances {
		for to, distance := range row[:from] {
			for at := from; at != to && !math.IsInf(distance, 1); widest = max(widest, distance) {
				edge := first[at][to]
				traffic[edge]++
				at = g.Edges[edge][0] + g.Edges[edge][1] - at
			}
		}
	}
	for _, row := range distances {
		for to := range row {
			if math.IsInf(row[to], 1) {
				row[to] = widest/2 + 2
			}
		}
	}
	return distances, traffic
}

func (g *Graph) neighbours() [][]int {
	neighbours := make([][]int, g.Nodes)
	for _, e := range g.Edges {
		neighbours[e[0]] = append(neighbours[e[0]], e[1])
		neighbours[e[1]] = append(neighbours[e[1]], e[0])
	}
	return neighbours
}

// unfold returns places whose distances are near those in the graph. A board
// that wraps round the globe cannot lie flat, so each try lets out the busiest
// edges a little, as those tend to be its seams. The least tangled try is kept.
func (g *Graph) unfold() []ink.Point {
	const tries = 14
	lengths := g.lengths()
	random := rand.New(rand.NewPCG(1901, 1))
	var best []ink.Point
	least := math.Inf(1)
	for try := 0; try < tries && least > 0; try++ {
		distances, traffic := g.paths(lengths)
		places := relax(distances, random)
		if g.hopeless() {
			return places
		}
		if tangle := g.tangle(places); tangle < least*0.9 {
			best, least = places, tangle
		}
		busiest := float64(slices.Max(append(traffic, 1)))
		for i := range lengths {
			lengths[i] *= 1 + math.Pow(float64(traffic[i])/busiest, 2)
		}
	}
	return best
}

// relax lowers the stress by stochastic gradient descent (Zheng, Pawar and Goodman, 2018).
func relax(distances [][]float64, random *rand.Rand) []ink.Point {
	const rounds = 20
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
			if want > 4 && span.Len() > want && round > rounds/4 {
				continue // once the sheet has its rough shape, far nodes only keep their distance
			}
			move := span.Unit().Mul((span.Len() - want) / 2 * min(1, rate/want/want))
			*a, *b = a.Add(move), b.Sub(move)
		}
	}
	return places
}

// tangle measures the crossings. A few edges that cross many are better than many that cross a few.
func (g *Graph) tangle(places []ink.Point) float64 {
	crossings := make([]float64, len(g.Edges))
	for i, e := range g.Edges {
		for j, f := range g.Edges[:i] {
			if cross(places[e[0]], places[e[1]], places[f[0]], places[f[1]]) {
				crossings[i]++
				crossings[j]++
			}
		}
	}
	var sum float64
	for _, n := range crossings {
		sum += math.Sqrt(n)
	}
	return sum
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
		box := ink.Line(places).Bounds()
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
