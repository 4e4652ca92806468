package diplomacy

import (
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

// middleGame is a movement phase of about 1906 with every seat's orders on
// file, as people would have them.
func middleGame(b *testing.B) *game {
	g := newGame(b, "")
	g.playComputers(20)
	for g.position().Phase().Clock != movemaker.Move {
		g.playComputers(1)
	}
	p := g.position()
	g.state = must(g.maker.newPosition(p.rulebook, p.stored, memories{Story: must(p.memories()).Story})).State()
	for _, seat := range p.Seats() {
		g.onFile[seat.Name] = must(p.Decide(seat.Name, "", 1)).Orders
		g.mail(seat.Name, strings.ToLower(g.filed(seat.Name)))
	}
	return g
}

// BenchmarkOrderMail is the movemaker's share of a mail that replaces the
// largest power's orders.
func BenchmarkOrderMail(b *testing.B) {
	g := middleGame(b)
	var seat movemaker.SeatName
	var lines []string
	for _, s := range g.position().Seats() {
		if orders := strings.Split(g.filed(s.Name), ", "); len(orders) > len(lines) {
			seat, lines = s.Name, orders
		}
	}
	for b.Loop() {
		p := must(g.maker.Open(g.rules, g.state))
		must(p.Review(seat, must(p.Read(seat, g.onFile[seat], lines)).Orders))
	}
	b.ReportMetric(float64(len(lines)), "orders")
	b.ReportMetric(float64(len(g.state.RawMessage)), "state-bytes")
}

// BenchmarkPlay is a movement phase with its story, report and documents.
func BenchmarkPlay(b *testing.B) {
	g := middleGame(b)
	for b.Loop() {
		must(must(g.maker.Open(g.rules, g.state)).Play(movemaker.Label{Game: "demo", Serial: 21}, g.onFile))
	}
}
