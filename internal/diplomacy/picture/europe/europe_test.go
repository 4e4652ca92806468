package europe_test

import (
	"maps"
	"slices"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

func outline(m *europe.Map, code string) []ink.Line {
	return m.Outline(func(region string) bool { return region == code })
}

// contacts measures, on the page, the outline that each two provinces share.
func contacts(m *europe.Map) map[[2]string]float64 {
	page := ink.Box{Max: ink.Pt(europe.Width, europe.Height)}
	owners := map[[2]ink.Point]string{}
	shared := map[[2]string]float64{}
	for _, province := range m.Provinces {
		for _, ring := range outline(m, province.Code) {
			for i, a := range ring {
				b := ring[(i+1)%len(ring)]
				owners[[2]ink.Point{a, b}] = province.Code
				if other, ok := owners[[2]ink.Point{b, a}]; ok && a != b && page.Overlap(ink.BoxAround(a, ink.Pt(1, 1))) > 0 {
					shared[[2]string{province.Code, other}] += a.Dist(b)
					shared[[2]string{other, province.Code}] += a.Dist(b)
				}
			}
		}
	}
	return shared
}

func distance(p ink.Point, rings []ink.Line) float64 {
	nearest := float64(europe.Width)
	for _, ring := range rings {
		for i, a := range ring {
			nearest = min(nearest, p.DistToSegment(a, ring[(i+1)%len(ring)]))
		}
	}
	return nearest
}

func TestProvincesThatTouchAreExactlyTheNeighbours(t *testing.T) {
	board, m := adjudicator.Standard(), europe.Load()
	if len(m.Provinces) != board.NumProvinces() {
		t.Fatalf("%d provinces are drawn, and the board has %d", len(m.Provinces), board.NumProvinces())
	}
	shared := contacts(m)
	for _, p := range board.Provinces() {
		for _, q := range board.Provinces()[:p-1] {
			length := shared[[2]string{board.Abbr(p), board.Abbr(q)}]
			switch neighbours := slices.Contains(board.Neighbors(p), q); {
			case neighbours && length < 12:
				t.Errorf("%s and %s are neighbours, but share only %.0f pixels of border", board.Abbr(p), board.Abbr(q), length)
			case !neighbours && length > 0:
				t.Errorf("%s and %s are not neighbours, but touch for %.0f pixels", board.Abbr(p), board.Abbr(q), length)
			}
		}
	}
}

func TestStrangersDoNotSeemToTouch(t *testing.T) {
	m := europe.Load()
	shared := contacts(m)
	outlines := map[string][]ink.Line{}
	for _, p := range m.Provinces {
		outlines[p.Code] = outline(m, p.Code)
	}
	for _, arc := range m.Arcs {
		junction := arc.Line()[0]
		for code, rings := range outlines {
			for _, side := range []string{arc.Left, arc.Right} {
				if outlines[side] != nil && side != code && shared[[2]string{side, code}] == 0 && distance(junction, rings) < 6 {
					t.Errorf("%s comes within %.1f pixels of %s at %v", code, distance(junction, rings), side, junction)
				}
			}
		}
	}
}

func TestEverythingStandsInsideItsProvince(t *testing.T) {
	board, m := adjudicator.Standard(), europe.Load()
	for _, province := range m.Provinces {
		p, _ := board.FindProvince(province.Code)
		if province.Sea != (board.Terrain(p) == adjudicator.Sea) {
			t.Errorf("%s is drawn on the wrong side of the shore", province.Code)
		}
		spots := map[string]ink.Point{"unit": province.Unit, "label": province.Label.At}
		if board.IsCenter(p) {
			spots["centre"] = province.Centre
		}
		for _, coast := range board.Coasts(p) {
			spots[coast.Name()] = province.Coasts[coast.String()]
		}
		for what, at := range spots {
			if !ink.Inside(at, outline(m, province.Code)) {
				t.Errorf("the %s of %s is outside it, at %v", what, province.Code, at)
			}
		}
	}
}

func TestAFleetStandsNearestToItsOwnCoast(t *testing.T) {
	board, m := adjudicator.Standard(), europe.Load()
	for _, province := range m.Provinces {
		p, _ := board.FindProvince(province.Code)
		for _, coast := range board.Coasts(p) {
			at := province.Coasts[coast.String()]
			nearest := slices.MinFunc(board.Neighbors(p), func(a, b adjudicator.Province) int {
				toSea := func(n adjudicator.Province) int {
					if board.Terrain(n) != adjudicator.Sea {
						return europe.Width
					}
					return int(distance(at, outline(m, board.Abbr(n))))
				}
				return toSea(a) - toSea(b)
			})
			if !board.Reaches(adjudicator.Fleet, adjudicator.Place{Province: p, Coast: coast}, nearest) {
				t.Errorf("a fleet on %s/%s stands by %s, which it cannot reach", province.Code, coast, board.Abbr(nearest))
			}
		}
	}
}

func TestNoUnitCentreOrLabelHidesAnother(t *testing.T) {
	type piece struct {
		code, what string
		box        ink.Box
	}
	var pieces []piece
	fonts := map[bool]*ink.Font{false: ink.Bold(), true: ink.Italic()}
	for _, p := range europe.Load().Provinces {
		pieces = append(pieces, piece{p.Code, "label", p.Label.Box(fonts[p.Sea])})
		if p.Centre != (ink.Point{}) {
			pieces = append(pieces, piece{p.Code, "centre", ink.BoxAround(p.Centre, ink.Pt(europe.CentreSize, europe.CentreSize))})
		}
		for _, at := range append(slices.Collect(maps.Values(p.Coasts)), p.Unit) {
			pieces = append(pieces, piece{p.Code, "unit", ink.BoxAround(at, ink.Pt(europe.UnitWidth, europe.UnitHeight))})
		}
	}
	for i, a := range pieces {
		for _, b := range pieces[:i] {
			if (a.code != b.code || a.what != b.what) && a.box.Overlap(b.box) > 0 {
				t.Errorf("the %s of %s overlaps the %s of %s", a.what, a.code, b.what, b.code)
			}
		}
	}
}
