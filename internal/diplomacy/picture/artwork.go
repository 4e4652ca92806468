package picture

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// standardCodes gives the board's provinces that the standard board has too, by
// their standard abbreviations. Names count first: judges abbreviate differently.
func standardCodes(board *adjudicator.Board) map[string]adjudicator.Province {
	standard := adjudicator.Standard()
	codes := map[string]adjudicator.Province{}
	for _, p := range board.Provinces() {
		twin, ok := standard.FindProvince(board.ProvinceName(p))
		if !ok {
			twin, ok = standard.FindProvince(board.Abbr(p))
		}
		if ok && standard.Terrain(twin) == board.Terrain(p) {
			codes[standard.Abbr(twin)] = p
		}
	}
	return codes
}

// hasStandardBorders reports whether the map of Europe tells the truth about a board.
func hasStandardBorders(board *adjudicator.Board, codes map[string]adjudicator.Province) bool {
	standard := adjudicator.Standard()
	if len(codes) != standard.NumProvinces() || len(codes) != board.NumProvinces() {
		return false
	}
	for _, twin := range standard.Provinces() {
		p := codes[standard.Abbr(twin)]
		if len(board.Neighbors(p)) != len(standard.Neighbors(twin)) || !slices.Equal(board.Coasts(p), standard.Coasts(twin)) {
			return false
		}
		for _, n := range standard.Neighbors(twin) {
			if !slices.Contains(board.Neighbors(p), codes[standard.Abbr(n)]) {
				return false
			}
		}
	}
	return true
}

func europeSheet(board *adjudicator.Board, codes map[string]adjudicator.Province, symbols *symbolSet) *baseMap {
	m := europe.Load()
	s := &baseMap{size: ink.Pt(europe.Width, europe.Height), background: water, sites: make([]site, board.NumProvinces()+1)}
	land := map[string]bool{europe.Impassable: true}
	for _, province := range m.Provinces {
		land[province.Code] = !province.Sea
	}
	s.drawGround(m, land)
	for _, province := range m.Provinces {
		p := codes[province.Code]
		rings := m.Outline(func(region string) bool { return region == province.Code })
		s.sites[p] = site{sea: province.Sea, rings: rings, unit: province.Unit, coasts: province.Coasts, centre: province.Centre, follows: codes[province.Follows]}
		if !province.Sea {
			s.sites[p].area = ink.Polygon(rings...).Fill()
		}
		font, label, settings := symbols.font(province.Sea), province.Label, europe.Settings(province.Name)
		if _, known := adjudicator.Standard().FindProvince(board.ProvinceName(p)); !known {
			settings = wrap(board.ProvinceName(p), font, 160, europe.LeastNameSize)
			label.Lines, label.Size = settings[len(settings)-1], europe.LeastNameSize
		}
		s.setName(p, label, settings, font)
	}
	s.targets.NameSize = europe.LeastNameSize
	return s
}

// drawGround draws the shallows and the limits of the seas below the provinces'
// colours, and the borders and the shore above them.
func (s *baseMap) drawGround(m *europe.Map, land map[string]bool) {
	var borders, limits []ink.Line
	for _, arc := range m.Arcs {
		switch {
		case arc.Left == europe.Outside || arc.Right == europe.Outside:
		case land[arc.Left] && land[arc.Right]:
			borders = append(borders, arc.Line())
		case !land[arc.Left] && !land[arc.Right]:
			limits = append(limits, arc.Line())
		}
	}
	shore := ink.Polygon(m.Outline(func(region string) bool { return land[region] })...)
	s.below.Paint(shore.Glow(22), water.Mix(shallows, 0.4))
	s.below.Paint(shore.Glow(10), shallows)
	s.below.Paint(ink.Path(limits...).Stroke(1.8), seaLimit)

	waste := m.Outline(func(region string) bool { return region == europe.Impassable })
	s.below.Paint(ink.Polygon(waste...).Fill(), wasteland)
	s.below.Paint(ink.Path(hatching(waste, s.size)...).Stroke(1), wasteland.Mix(border, 0.35))

	s.above.Paint(ink.Path(borders...).Stroke(1.7), border)
	s.above.Paint(shore.Stroke(1.7), shoreline)
	s.above.Paint(ink.Path(m.Canals...).Stroke(5), shoreline)
	for _, canal := range m.Canals {
		// The water runs on past the banks, to open the shoreline at both ends.
		_, in := canal.At(0)
		end, out := canal.At(canal.Length())
		water := slices.Concat(ink.Line{canal[0].Sub(in.Mul(4))}, canal, ink.Line{end.Add(out.Mul(4))})
		s.above.Paint(ink.Path(water).Stroke(2.6), shallows)
	}
}

// hatching returns the diagonal strokes that mark the inside of the rings as out of play.
func hatching(rings []ink.Line, size ink.Point) []ink.Line {
	var strokes []ink.Line
	for sum := 0.25; sum < size.X+size.Y; sum += 9 {
		var crossings []float64
		for _, ring := range rings {
			a := ring[len(ring)-1]
			for _, b := range ring {
				if from, to := a.X+a.Y-sum, b.X+b.Y-sum; (from < 0) != (to < 0) {
					crossings = append(crossings, a.Lerp(b, from/(from-to)).X)
				}
				a = b
			}
		}
		slices.Sort(crossings)
		for x := range slices.Chunk(crossings, 2) {
			strokes = append(strokes, ink.Line{ink.Pt(x[0], sum-x[0]), ink.Pt(x[1], sum-x[1])})
		}
	}
	return strokes
}
