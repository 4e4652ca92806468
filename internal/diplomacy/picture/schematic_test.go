package picture

import (
	"path/filepath"
	"slices"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/picture/ink"
	"pbem.example/judge/internal/sharedtest"
)

// checkSheet checks that a board's map names every province, and keeps its unit and centre inside it.
func checkSheet(t *testing.T, board *adjudicator.Board, schematic bool) {
	t.Helper()
	var atlas Atlas
	checkNames(t, &atlas, melee(board))
	checkTargets(t, &atlas, board)
	_, base := atlas.open(board)
	if base.schematic != schematic {
		t.Fatalf("%s: schematic is %t", board.Name(), base.schematic)
	}
	for _, p := range board.Provinces() {
		site, short := base.sites[p], board.Abbr(p)
		if !ink.Inside(site.unit, site.rings) || board.IsCenter(p) && !ink.Inside(site.centre, site.rings) {
			t.Errorf("%s: the unit or centre of %s is outside it", board.Name(), short)
		}
		if site.name.usual.box().Overlap(unitBox(site.unit)) > 0 {
			t.Errorf("%s: a unit hides the name of %s", board.Name(), short)
		}
	}
}

func TestExtraCentresKeepTheMapOfEurope(t *testing.T) {
	spec := adjudicator.Standard().Spec()
	for i, p := range spec.Provinces {
		spec.Provinces[i].Center = p.Center || p.Terrain == adjudicator.Inland
	}
	slices.Reverse(spec.Provinces)
	checkSheet(t, must(adjudicator.NewBoard(spec)), false)
}

func TestOneMoreBorderMakesTheMapSchematic(t *testing.T) {
	spec := adjudicator.Standard().Spec()
	tunnel := map[string]string{"LON": "PIC", "PIC": "LON"}
	for i, b := range spec.Borders {
		if to, ok := tunnel[b.From]; ok && b.Type == adjudicator.Army {
			spec.Borders[i].To = append(spec.Borders[i].To, to)
		}
	}
	checkSheet(t, must(adjudicator.NewBoard(spec)), true)
}

func TestTheClassicJudgesBoards(t *testing.T) {
	for _, path := range must(filepath.Glob(filepath.Join(sharedtest.Path(t, "njudge-maps"), "map.*"))) {
		schematic := slices.Contains([]string{".ancient_med", ".milan", ".modern", ".pure", ".youngstown"}, filepath.Ext(path))
		checkSheet(t, must(boardfile.Load(path)), schematic)
	}
}
