package order_test

import (
	"fmt"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

// BenchmarkPhaseFromText reads and adjudicates one movement phase of real games an op.
func BenchmarkPhaseFromText(b *testing.B) {
	type phase struct {
		pos   *adjudicator.Position
		lines map[adjudicator.Power][]string
	}
	var phases []phase
	for _, c := range outsideCases(b, "games.jsonl") {
		if p := (phase{c.position(), map[adjudicator.Power][]string{}}); p.pos.Phase.Kind == adjudicator.Movement {
			for name, lines := range c.Orders {
				p.lines[power(p.pos.Board, name)] = lines
			}
			phases = append(phases, p)
		}
	}
	r := order.NewReader(adjudicator.Standard())
	var work adjudicator.Workspace
	var orders []adjudicator.Order
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p := phases[i%len(phases)]
		orders = orders[:0]
		for _, writer := range p.pos.Board.Powers() {
			for _, e := range must(r.Read(p.pos, writer, p.lines[writer])) {
				orders = append(orders, e.Order)
			}
		}
		must(work.Adjudicate(p.pos, adjudicator.Rules{}, orders))
	}
}

const letter = `Hi judge,

Sorry these are a little late, the week got away from me entirely.
Move my army in Paris to Burgandy and have Marseilles support that.
F Bre - Mid-Atlantic (agreed with England)

Best wishes,
Jean
Sent from my iPhone`

func BenchmarkLetter(b *testing.B) {
	pos, lines := adjudicator.Standard().Start(), strings.Split(letter, "\n")
	r, france := order.NewReader(pos.Board), power(pos.Board, "France")
	b.ReportAllocs()
	for b.Loop() {
		must(r.Read(pos, france, lines))
	}
}

func BenchmarkNewReader(b *testing.B) {
	for b.Loop() {
		order.NewReader(adjudicator.Standard())
	}
}

// BenchmarkLongText shows that the time a byte takes does not grow with the text.
func BenchmarkLongText(b *testing.B) {
	pos := adjudicator.Standard().Start()
	r, france := order.NewReader(pos.Board), power(pos.Board, "France")
	for _, text := range []struct{ name, piece string }{
		{"prose", "The committee regrets that nothing whatever happened in Paris.\n"},
		{"typos", "Burgandy Marsailes Tyrhennian "},
		{"lists", "Par and Mar, "},
		{"leads", "please, please please "},
		{"brackets", "(("},
		{"routes", "Nth-"},
		{"wrapped", "Par and\n"},
		{"dashes", "x - a par "},
		{"vague", "no s no - no qq "},
		{"word", "é"},
		{"found", "x Par to Bur and "},
		{"mentions", "actually in Paris my fleet Picardy "},
		{"joined", "and i "},
		{"clauses", "x,"},
		{"requests", "please hold x, "},
		{"afterthoughts", "Par - Pic\n" + strings.Repeat("Gascony, ", 300) + "\n"},
	} {
		for _, size := range []int{order.MaxText / 10, order.MaxText} {
			lines := strings.Split(strings.Repeat(text.piece, size/len(text.piece)), "\n")
			b.Run(fmt.Sprintf("%s/%d", text.name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					must(r.Read(pos, france, lines))
				}
			})
		}
	}
}
