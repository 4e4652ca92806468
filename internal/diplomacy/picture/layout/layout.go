// Package layout finds places on a page for the nodes of a graph, such that
// neighbours are near, no two overlap, and edges seldom cross or pass under a
// node. The same graph always gets the same plan.
package layout

import (
	"math"
	"slices"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// Graph is what is to be laid out.
type Graph struct {
	Nodes int
	Edges [][2]int
	Card  ink.Point // the size of every node
	// Compass gives, at any scale, the true places of some nodes. The plan is turned to agree with them.
	Compass map[int]ink.Point
}

// Plan is a graph on a page.
type Plan struct {
	Size   ink.Point
	Places []ink.Point // by node
	Routes []ink.Line  // by edge
}

const (
	leastWidth = 900 // of the page
	pageMargin = 26
)

// Plan lays the graph out.
func (g *Graph) Plan() Plan {
	var places []ink.Point
	if g.Nodes <= 16 && 3*len(g.Edges) >= g.Nodes*(g.Nodes-1) {
		places = g.ring()
	} else {
		places = g.unfold()
		g.orient(places)
		g.tidy(places, g.spread(places))
	}
	g.separate(places)
	plan := Plan{Size: g.frame(places), Places: places}
	for _, edge := range g.Edges {
		plan.Routes = append(plan.Routes, g.route(edge, plan))
	}
	return plan
}

// hopeless reports whether the graph has twice the edges that the largest board
// could have and lie flat. Untangling it would take minutes, to no purpose.
func (g *Graph) hopeless() bool { return len(g.Edges) > 1500 }

// spread stretches the places over a page with room for them all, evening out
// the crowded and the empty stretches of each axis, and returns that page.
func (g *Graph) spread(places []ink.Point) ink.Box {
	const roomPerCard = 2.55
	area := max(roomPerCard*g.Card.X*g.Card.Y*float64(g.Nodes), 600*600)
	box := ink.Line(places).Bounds()
	extent := box.Max.Sub(box.Min).Add(ink.Pt(0.1, 0.1))
	width := math.Sqrt(area * min(max(extent.X/extent.Y, 0.7), 1.15))
	start := slices.Clone(places)
	for i, p := range start {
		var rank ink.Point
		for _, other := range start {
			// A soft count of the nodes to the left and above, which bends the sheet but does not wrinkle it.
			rank.X += (1 + math.Tanh(12*(p.X-other.X)/extent.X)) / 2
			rank.Y += (1 + math.Tanh(12*(p.Y-other.Y)/extent.Y)) / 2
		}
		even := ink.Pt((p.X-box.Min.X)/extent.X, (p.Y-box.Min.Y)/extent.Y).Lerp(rank.Mul(1/float64(g.Nodes)), 0.6)
		places[i] = ink.Pt(even.X*width, even.Y*area/width)
	}
	return ink.Box{Max: ink.Pt(width, area/width)}
}

// ring suits a small graph in which most nodes are neighbours: no edge passes under a card.
func (g *Graph) ring() []ink.Point {
	radius := max(min(float64(g.Nodes)*60, 330), float64(g.Nodes)*g.Card.X/5)
	places := make([]ink.Point, g.Nodes)
	for i := range places {
		places[i] = ink.Polar(radius, 2*math.Pi*(float64(i)/float64(g.Nodes)-0.25))
	}
	return places
}

// separate makes certain that no cards overlap, by moving any that does outwards until it is clear.
func (g *Graph) separate(places []ink.Point) {
	for i := range places {
		start := places[i]
		for turn := 1.0; g.crowded(places[i], places[:i]); turn++ {
			places[i] = start.Add(ink.Polar(4*math.Sqrt(turn), goldenAngle*turn))
		}
	}
}

// goldenAngle spreads successive directions evenly, however many there are.
const goldenAngle = 2.399963229728653

func (g *Graph) crowded(at ink.Point, others []ink.Point) bool {
	for _, other := range others {
		if math.Abs(at.X-other.X) < g.Card.X+6 && math.Abs(at.Y-other.Y) < g.Card.Y+6 {
			return true
		}
	}
	return false
}

// frame moves the places onto whole pixels of a page, and returns its size.
func (g *Graph) frame(places []ink.Point) ink.Point {
	box := ink.Line(places).Bounds()
	extent := box.Max.Sub(box.Min)
	size := ink.Pt(math.Ceil(max(leastWidth, extent.X+g.Card.X+2*pageMargin)), math.Ceil(extent.Y+g.Card.Y+2*pageMargin))
	shift := size.Sub(extent).Mul(0.5).Sub(box.Min)
	for i, p := range places {
		places[i] = ink.Pt(math.Round(p.X+shift.X), math.Round(p.Y+shift.Y))
	}
	return size
}

// route returns an edge's line: straight, or bent as little as clears the cards in its way.
func (g *Graph) route(edge [2]int, plan Plan) ink.Line {
	from, to := plan.Places[edge[0]], plan.Places[edge[1]]
	side, steps := to.Sub(from).Unit().Right(), max(8, int(from.Dist(to)/14))
	best, least := ink.Line{from, to}, math.MaxInt
	for try := 0; try < 21 && least > 0 && !g.hopeless(); try++ {
		bend := float64((try+1)/2*(try%2*2-1)) * 22
		curve := ink.Curve(from, from.Lerp(to, 0.5).Add(side.Mul(bend)), to, steps)
		hidden := 0
		for _, p := range curve {
			if p.X < 0 || p.Y < 0 || p.X > plan.Size.X || p.Y > plan.Size.Y {
				hidden++
			}
			for node, at := range plan.Places {
				if node != edge[0] && node != edge[1] && math.Abs(p.X-at.X) < g.Card.X/2+5 && math.Abs(p.Y-at.Y) < g.Card.Y/2+5 {
					hidden++
				}
			}
		}
		if hidden < least && try > 0 {
			best = curve
		}
		least = min(least, hidden)
	}
	return best
}
