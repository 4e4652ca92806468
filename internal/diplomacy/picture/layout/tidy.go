package layout

import (
	"math"
	"slices"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// surroundings is what one node must reckon with as it moves a little.
type surroundings struct {
	card       ink.Point
	page       ink.Box
	step       float64     // the length that an edge would like
	neighbours []ink.Point // the other ends of its own edges
	nodes      []ink.Point
	edges      [][2]ink.Point
}

// tidy moves one node at a time, in ever smaller steps, to wherever it is least in the way.
func (g *Graph) tidy(places []ink.Point, page ink.Box) {
	step := math.Sqrt(page.Max.X * page.Max.Y / float64(g.Nodes))
	sweeps := min(90, 30_000_000/max(1, len(g.Edges)*len(g.Edges)))
	if g.hopeless() {
		return
	}
	neighbours := g.neighbours()
	s := surroundings{card: g.Card, step: step, page: page}
	var angle float64
	for sweep := range sweeps {
		reach := 1.2 * step * math.Pow(0.04, float64(sweep)/float64(sweeps))
		for node := range places {
			s.gather(g, places, node, neighbours[node], reach)
			least := s.cost(places[node])
			for try, from := 0, places[node]; try < 8; try++ {
				angle += goldenAngle
				at := from.Add(ink.Polar(reach*float64(try+1)/8, angle))
				if cost := s.cost(at); cost < least {
					places[node], least = at, cost
				}
			}
		}
	}
}

func (s *surroundings) gather(g *Graph, places []ink.Point, node int, neighbours []int, reach float64) {
	s.neighbours, s.nodes, s.edges = s.neighbours[:0], s.nodes[:0], s.edges[:0]
	for _, n := range neighbours {
		s.neighbours = append(s.neighbours, places[n])
	}
	roam := ink.BoxAround(places[node], ink.Pt(2*reach, 2*reach).Add(s.card))
	near := ink.Line(append(slices.Clip(s.neighbours), roam.Min, roam.Max)).Bounds()
	for other, at := range places {
		if other != node && near.Overlap(ink.BoxAround(at, s.card.Mul(2))) > 0 {
			s.nodes = append(s.nodes, at)
		}
	}
	for _, e := range g.Edges {
		a, b := places[e[0]], places[e[1]]
		if e[0] != node && e[1] != node &&
			max(a.X, b.X) > near.Min.X && min(a.X, b.X) < near.Max.X && max(a.Y, b.Y) > near.Min.Y && min(a.Y, b.Y) < near.Max.Y {
			s.edges = append(s.edges, [2]ink.Point{a, b})
		}
	}
}

func (s *surroundings) cost(at ink.Point) float64 {
	const gap = 26 // between cards, so that the edge between them shows
	cost := max(0, -at.X, -at.Y, at.X-s.page.Max.X, at.Y-s.page.Max.Y) / 4
	for _, other := range s.nodes {
		if depth := min(s.card.X+gap-math.Abs(at.X-other.X), s.card.Y+gap-math.Abs(at.Y-other.Y)); depth > 0 {
			cost += depth * depth / 40
		}
	}
	for _, e := range s.edges {
		cost += s.hidden(at, e[0], e[1])
	}
	for _, end := range s.neighbours {
		stretch := at.Dist(end)/s.step - 0.9
		cost += min(stretch*stretch, math.Abs(stretch)) // a seam is long, and must not drag its ends along
		for _, other := range s.nodes {
			if other != end {
				cost += s.hidden(other, at, end)
			}
		}
		for _, e := range s.edges {
			if cross(at, end, e[0], e[1]) {
				cost += 4
			}
		}
	}
	return cost
}

// hidden is the cost of the edge ab running under or close by a card.
func (s *surroundings) hidden(card, a, b ink.Point) float64 {
	ab, to := b.Sub(a), card.Sub(a)
	if along := to.Dot(ab); along <= 0 || along >= ab.Dot(ab) {
		return 0
	}
	depth := math.Abs(ab.Y)*(s.card.X/2+6) + math.Abs(ab.X)*(s.card.Y/2+6) - math.Abs(ab.Cross(to))
	if depth <= 0 {
		return 0
	}
	return depth / ab.Len() / 10
}
