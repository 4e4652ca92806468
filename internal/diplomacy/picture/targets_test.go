package picture

import (
	"encoding/xml"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// checkTargets checks that the SVG has every province and coast, each with a spot of its own.
func checkTargets(t *testing.T, atlas *Atlas, board *adjudicator.Board) {
	t.Helper()
	var svg struct {
		Targets []struct {
			Code string  `xml:"data-province,attr"`
			Name string  `xml:"data-name,attr"`
			X    float64 `xml:"data-x,attr"`
			Y    float64 `xml:"data-y,attr"`
		} `xml:"svg>svg>use"`
	}
	if err := xml.Unmarshal(atlas.Draw(Scene{Position: board.Start()}).SVG(), &svg); err != nil {
		t.Fatal(err)
	}
	_, base := atlas.open(board)
	want, spots := board.NumProvinces(), map[ink.Point]bool{}
	for _, p := range board.Provinces() {
		want += len(board.Coasts(p))
	}
	for _, target := range svg.Targets {
		place, spot := must(board.ParsePlace(target.Code)), ink.Pt(target.X, target.Y)
		spots[spot] = true
		if spot.Dist(base.spot(place)) > 1 || place.Coast == adjudicator.NoCoast && target.Name != board.ProvinceName(place.Province) {
			t.Errorf("%s: the SVG has %+v", board.Name(), target)
		}
	}
	if len(svg.Targets) != want || len(spots) != want {
		t.Errorf("%s: %d targets at %d spots, want %d", board.Name(), len(svg.Targets), len(spots), want)
	}
}

func TestEveryProvinceAndCoastCanBeTapped(t *testing.T) {
	var atlas Atlas
	for _, board := range adjudicator.Boards() {
		checkTargets(t, &atlas, board)
	}
}
