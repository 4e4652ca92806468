package adjudicator

import "testing"

type phaseToPlay struct {
	position *Position
	orders   []Order
}

func realMovementPhases(tb testing.TB) (phases []phaseToPlay) {
	for _, c := range readCases(tb, "games.jsonl") {
		if c.Phase.Kind == Movement {
			phases = append(phases, phaseToPlay{c.position(tb, c.Phase), c.orders(tb)})
		}
	}
	return phases
}

// BenchmarkMovement takes one movement phase of real games through all four steps.
func BenchmarkMovement(b *testing.B) {
	phases := realMovementPhases(b)
	var w Workspace
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p := &phases[i%len(phases)]
		must(w.Adjudicate(p.position, Rules{}, p.orders))
	}
}

// BenchmarkTry plays the same phases as a search does.
func BenchmarkTry(b *testing.B) {
	phases := realMovementPhases(b)
	var w Workspace
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p := &phases[i%len(phases)]
		must(w.Try(p.position, Rules{}, p.orders))
	}
}

// BenchmarkWithoutWorkspace plays the same phases and keeps nothing between them.
func BenchmarkWithoutWorkspace(b *testing.B) {
	phases := realMovementPhases(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p := &phases[i%len(phases)]
		must(Adjudicate(p.position, Rules{}, p.orders))
	}
}
