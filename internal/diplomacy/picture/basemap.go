package picture

import (
	"math"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// baseMap is a board's map with nobody on it. It never changes once made.
type baseMap struct {
	size       ink.Point
	background ink.Colour
	// The provinces' colours go between these two layers.
	below, above ink.Drawing
	sites        []site // indexed by Province
	schematic    bool
	// ground is the land, or all the cards, and names is the room that names usually take.
	ground, names *ink.Grid
	targets       ink.Targets
}

// site is one province on a base map.
type site struct {
	area    *ink.Shape // nil for a sea
	rings   []ink.Line
	unit    ink.Point
	coasts  map[string]ink.Point
	centre  ink.Point
	name    name
	sea     bool
	follows adjudicator.Province // the centre whose colour it borrows, if any
}

func newBaseMap(board *adjudicator.Board, symbols *symbolSet) *baseMap {
	codes := standardCodes(board)
	draw := schematicSheet
	if hasStandardBorders(board, codes) {
		draw = europeSheet
	}
	s := draw(board, codes, symbols)
	s.addTargets(board)
	s.ground, s.names = ink.NewGrid(s.size), ink.NewGrid(s.size)
	for _, p := range board.Provinces() {
		site := &s.sites[p]
		s.names.Add(site.name.usual.box())
		if !site.sea || s.schematic {
			s.ground.AddInside(site.rings)
		}
	}
	for _, p := range board.Centers() {
		if site := &s.sites[p]; site.centre == (ink.Point{}) { // a centre that a variant adds to Europe
			site.centre = s.roomBeside(adjudicator.Place{Province: p}, 32, ink.Pt(europe.CentreSize, europe.CentreSize), nil)
		}
	}
	return s
}

// spot returns where a unit stands.
func (s *baseMap) spot(at adjudicator.Place) ink.Point {
	site := &s.sites[at.Province]
	if p, ok := site.coasts[at.Coast.String()]; ok {
		return p
	}
	return site.unit
}

func unitBox(at ink.Point) ink.Box {
	return ink.BoxAround(at, ink.Pt(europe.UnitWidth, europe.UnitHeight))
}

// centreBox returns the room of the centre's mark, which is empty if there is none.
func (s *site) centreBox() ink.Box {
	if s.centre == (ink.Point{}) {
		return ink.Box{}
	}
	return ink.BoxAround(s.centre, ink.Pt(europe.CentreSize, europe.CentreSize))
}

// roomBeside returns the point, at a distance from a place's spot, where a box
// of the given size hides least, and if it can, stays in the province.
func (s *baseMap) roomBeside(at adjudicator.Place, distance float64, size ink.Point, taken []ink.Box) ink.Point {
	const directions = 24
	var best ink.Point
	least := math.Inf(1)
	for i := range directions {
		p := s.spot(at).Add(ink.Polar(distance, 2*math.Pi*float64(i)/directions))
		box := ink.BoxAround(p, size)
		cost := 4 * (size.X*size.Y - box.Overlap(ink.Box{Max: s.size}))
		if !ink.Inside(p, s.sites[at.Province].rings) {
			cost += size.X * size.Y * 0.6
		}
		cost += 2 * s.names.Overlap(box)
		for j := range s.sites {
			cost += 2 * box.Overlap(s.sites[j].centreBox())
		}
		for _, other := range taken {
			cost += 2 * box.Overlap(other)
		}
		if cost < least-1e-6 {
			best, least = p, cost
		}
	}
	return best
}
