package picture

import (
	"cmp"
	"math"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
	"pbem.example/judge/internal/diplomacy/picture/layout"
)

// A province of a schematic map is a card, with its name above its unit.
// A board of few provinces has room for wide cards.
const cardWidth, wideCard, cardHeight, fewProvinces = 106, 190, 82, 16

// A name that is too wide for its card in the least type overhangs it.
const leastCardName, overhang = 16, 24

const roadWidth, laneWidth = 6, 1.8

// schematicSheet draws a board as cards joined by its borders: square cards for
// land and round for sea, broad roads where armies march and thin lines where only fleets sail.
func schematicSheet(board *adjudicator.Board, codes map[string]adjudicator.Province, symbols *symbolSet) *baseMap {
	graph := layout.Graph{Card: ink.Pt(cardWidth, cardHeight), Nodes: board.NumProvinces(), Compass: compass(board, codes)}
	if graph.Nodes <= fewProvinces {
		graph.Card.X = wideCard
	}
	for _, p := range board.Provinces() {
		for _, n := range board.Neighbors(p) {
			if p < n {
				graph.Edges = append(graph.Edges, [2]int{int(p) - 1, int(n) - 1})
			}
		}
	}
	plan := graph.Plan()
	s := &baseMap{size: plan.Size, background: shallows.Mix(white, 0.55), sites: make([]site, board.NumProvinces()+1), schematic: true}

	var roads, lanes []ink.Line
	for i, edge := range graph.Edges {
		if marches(board, adjudicator.Province(edge[0]+1), adjudicator.Province(edge[1]+1)) {
			roads = append(roads, plan.Routes[i])
		} else {
			lanes = append(lanes, plan.Routes[i])
		}
	}
	paved := ink.Path(roads...).Stroke(roadWidth)
	if graph.Nodes > fewProvinces { // the picture will be seen reduced, and its size matters more
		paved = ink.Path(roads...).Glow(roadWidth)
	}
	s.below.Paint(paved, road)
	s.below.Paint(ink.Path(lanes...).Stroke(laneWidth), seaLimit)
	for _, p := range board.Provinces() {
		s.card(board, p, plan.Places[p-1], graph.Card, symbols)
	}
	return s
}

// marches reports whether an army can cross from one province to the other.
func marches(board *adjudicator.Board, from, to adjudicator.Province) bool {
	return board.Reaches(adjudicator.Army, adjudicator.Place{Province: from}, to)
}

// compass gives the places in Europe of the provinces that a board names as the
// standard one does, so that a variant of Europe is drawn with north at the top.
func compass(board *adjudicator.Board, codes map[string]adjudicator.Province) map[int]ink.Point {
	known := map[int]ink.Point{}
	for _, province := range europe.Load().Provinces {
		if p, ok := codes[province.Code]; ok {
			if _, named := adjudicator.Standard().FindProvince(board.ProvinceName(p)); named {
				known[int(p)-1] = province.Unit
			}
		}
	}
	return known
}

func (s *baseMap) card(board *adjudicator.Board, p adjudicator.Province, at, size ink.Point, symbols *symbolSet) {
	sea := board.Terrain(p) == adjudicator.Sea
	radius, room, most := 9.0, size.X-8, 23.0
	if size.X == wideCard {
		most = 26
	}
	if sea {
		radius, room = 24, size.X-16
	}
	outline := ink.BoxAround(at, size).Rounded(radius)
	figure := ink.Polygon(outline)
	s.sites[p] = site{sea: sea, rings: []ink.Line{outline}, unit: at.Add(ink.Pt(0, 19))}
	s.sites[p].coasts = map[string]ink.Point{}
	for i, coast := range board.Coasts(p) { // round the card's lower left, so that each can be tapped
		s.sites[p].coasts[coast.String()] = s.sites[p].unit.Add(ink.Polar(32, math.Pi*(1-0.4*float64(i))))
	}
	if board.IsCenter(p) {
		s.sites[p].centre = at.Add(ink.Pt(39, 26))
	}
	if sea {
		s.below.Paint(figure.Fill(), water)
		s.above.Paint(figure.Stroke(2), seaLimit)
	} else {
		s.sites[p].area = figure.Fill()
		s.above.Paint(figure.Stroke(2), border)
	}
	font := symbols.font(sea)
	settings := wrap(board.ProvinceName(p), font, size.X+2*overhang, leastCardName)
	label := europe.Label{Lines: settings[0], Size: min(most, room/widest(settings[0], font)), At: at.Add(ink.Pt(0, -23))}
	if label.Size < leastCardName {
		label.Lines, label.Size = settings[len(settings)-1], leastCardName
	} else if len(label.Lines) > 1 {
		label.Size = leastCardName
	}
	label.Size = math.Floor(label.Size)
	s.targets.NameSize = min(cmp.Or(s.targets.NameSize, label.Size), label.Size)
	s.setName(p, label, settings, font)
}
