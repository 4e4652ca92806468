package main

import (
	"strings"
	"testing"

	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// The coastline is not kept in the repository, so the borders are compared instead:
// this fails if borders.txt or the projection has changed since europe.json was made.
func TestTheCommittedMapFollowsTheBordersFile(t *testing.T) {
	plan, err := readPlan(bordersFile)
	if err != nil {
		t.Fatal(err)
	}
	drawn := plan.borders
	for i := range drawn {
		drawn[i] = meander(drawn[i])
	}
	m := europe.Load()
	onLand := func(code string) bool { return plan.province(code) != nil && !plan.province(code).Sea }
	for _, arc := range m.Arcs {
		if !onLand(arc.Left) || !onLand(arc.Right) {
			continue
		}
		middle, _ := arc.Line().At(arc.Line().Length() / 2)
		if !near(middle, drawn) {
			t.Errorf("the border of %s and %s passes %v, where borders.txt has none", arc.Left, arc.Right, middle)
		}
	}
	if len(m.Provinces) != len(plan.provinces) {
		t.Errorf("the map has %d provinces, and borders.txt %d", len(m.Provinces), len(plan.provinces))
	}
}

func near(p ink.Point, lines []ink.Line) bool {
	for _, line := range lines {
		for _, q := range line {
			if p.Dist(q) < 2 {
				return true
			}
		}
	}
	return false
}

func TestABadLineIsRefusedByNumber(t *testing.T) {
	for _, line := range []string{"border A|B", "centre XXX 1,50", "raise wide 1,50 2,50", "hill 1,50", "border A|B 1,50 2;50"} {
		if _, err := readPlan("# a comment\n" + line); err == nil || !strings.Contains(err.Error(), "borders.txt:2") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}
