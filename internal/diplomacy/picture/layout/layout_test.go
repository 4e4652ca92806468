package layout

import (
	"reflect"
	"testing"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

func graph(nodes int, joined func(a, b int) bool) *Graph {
	g := &Graph{Nodes: nodes, Card: ink.Pt(96, 74)}
	for b := range nodes {
		for a := range b {
			if joined(a, b) {
				g.Edges = append(g.Edges, [2]int{a, b})
			}
		}
	}
	return g
}

// honeycomb is a flat board in which a province has up to six neighbours.
func honeycomb(columns, rows int) *Graph {
	return graph(columns*rows, func(a, b int) bool {
		return b == a+columns || b%columns > 0 && (b == a+1 || b == a+columns+1)
	})
}

func TestEveryCardHasRoomOnAPageOfBoundedSize(t *testing.T) {
	for name, g := range map[string]*Graph{
		"one node":   graph(1, nil),
		"no edges":   graph(20, func(_, _ int) bool { return false }),
		"islands":    graph(30, func(a, b int) bool { return a/3 == b/3 }),
		"chain":      graph(120, func(a, b int) bool { return b == a+1 }),
		"hub":        graph(40, func(a, _ int) bool { return a == 0 }),
		"all of 7":   graph(7, func(_, _ int) bool { return true }),
		"all of 100": graph(100, func(_, _ int) bool { return true }),
		"honeycomb":  honeycomb(6, 7),
	} {
		plan := g.Plan()
		if plan.Size.X > 2200 || plan.Size.Y > 2400 {
			t.Errorf("%s: the page is %v", name, plan.Size)
		}
		for i, at := range plan.Places {
			card := ink.BoxAround(at, g.Card)
			if card.Overlap(ink.Box{Max: plan.Size}) != g.Card.X*g.Card.Y {
				t.Errorf("%s: node %d is off the page, at %v", name, i, at)
			}
			for j, other := range plan.Places[:i] {
				if card.Overlap(ink.BoxAround(other, g.Card)) > 0 {
					t.Errorf("%s: nodes %d and %d overlap", name, i, j)
				}
			}
		}
		for i, route := range plan.Routes {
			if route[0].Dist(plan.Places[g.Edges[i][0]])+route[len(route)-1].Dist(plan.Places[g.Edges[i][1]]) > 0.01 {
				t.Errorf("%s: edge %d does not join its nodes", name, i)
			}
		}
	}
}

func TestAFlatBoardLiesFlatAndAlwaysAlike(t *testing.T) {
	g := honeycomb(7, 8)
	plan := g.Plan()
	if tangle := g.tangle(plan.Places); tangle > 0 {
		t.Errorf("edges cross: the tangle is %.1f", tangle)
	}
	if !reflect.DeepEqual(plan, g.Plan()) {
		t.Error("two plans of one graph differ")
	}
}

func TestTheCompassTurnsThePlan(t *testing.T) {
	for _, east := range []float64{1, -1} {
		g := honeycomb(5, 5)
		g.Compass = map[int]ink.Point{0: ink.Pt(0, 0), 4: ink.Pt(east, 0), 20: ink.Pt(0, 1), 24: ink.Pt(east, 1)}
		at := g.Plan().Places
		if (at[4].X-at[0].X)*east <= 0 || at[20].Y <= at[0].Y {
			t.Errorf("east is %v, but three corners are at %v, %v and %v", east, at[0], at[4], at[20])
		}
	}
}

func BenchmarkPlan200(b *testing.B) {
	g := honeycomb(10, 20)
	for b.Loop() {
		g.Plan()
	}
}
