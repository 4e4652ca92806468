package bot

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/sharedtest"
)

// playYears seats the player in every power, with each temperament in turn, checks
// every decision, and gives the position reached and the number of convoys.
func playYears(tb testing.TB, b *adj.Board, rules adj.Rules, years int, seed uint64) (p *adj.Position, convoys int) {
	tb.Helper()
	p = b.Start()
	memories, m := map[adj.Power]Memory{}, field.NewMap(b)
	for end := p.Phase.Year + years; p.Phase.Year < end || p.Phase.Season == adj.Winter; {
		var orders []adj.Order
		for _, power := range b.Powers() {
			if !p.CanAct(power) {
				continue
			}
			r := Request{Rules: rules, Position: p, Power: power, Memory: memories[power], Seed: seed, Effort: 30, Map: m}
			r.Style.temperament = Temperament(power % 4)
			d, _ := decide(tb, r)
			checkDecision(tb, r, d)
			orders, memories[power] = append(orders, d.Orders...), d.Memory
		}
		result, err := adj.Adjudicate(p, rules, orders)
		if err != nil {
			tb.Fatal(err)
		}
		for _, r := range result.Rulings {
			if r.Illegal() || r.Supplied || !r.Stands || r.Cause == adj.Unmatched && r.Written.Target.Power == r.Written.Power || r.Cause == adj.NoRoute {
				tb.Fatalf("%s: %s is illegal, missing or matches nothing: %+v", p.Phase, b.FormatOrder(r.Written), r)
			}
			if r.BySea {
				convoys++
			}
		}
		p = result.Next
	}
	return p, convoys
}

func checkDecision(tb testing.TB, r Request, d Decision) {
	tb.Helper()
	if stored, err := json.Marshal(d.Memory); err != nil || len(stored) > 2000 {
		tb.Fatalf("a memory of %d bytes: %v", len(stored), err)
	}
	if owed := r.Position.Owed(r.Power); r.Position.Phase.Kind == adj.Adjustments && len(d.Orders) != max(owed, -owed) {
		tb.Fatalf("%d orders for %d adjustments", len(d.Orders), owed)
	}
	for _, o := range d.Orders {
		if !slices.ContainsFunc(d.Reasoning.Groups, func(g Group) bool {
			return g.Leader == o.Unit || slices.Contains(g.Supports, o.Unit) || slices.Contains(g.Convoys, o.Unit)
		}) {
			tb.Fatalf("the reasoning leaves out %s", r.Position.Board.FormatOrder(o))
		}
	}
}

func TestEveryOrderIsLegalUnderEveryPreset(t *testing.T) {
	for i, preset := range adj.Presets() {
		t.Run(preset.Name, func(t *testing.T) {
			if _, convoys := playYears(t, adj.Standard(), preset.Rules, 6, uint64(i)); convoys == 0 {
				t.Error("no army went by sea")
			}
		})
	}
}

func playTenYears(t *testing.T, boards []*adj.Board) {
	t.Helper()
	presets := adj.Presets()
	for i, b := range boards {
		t.Run(b.Name(), func(t *testing.T) {
			if p, _ := playYears(t, b, presets[i%len(presets)].Rules, 10, 1); slices.Equal(p.Owners, b.Start().Owners) {
				t.Error("no centre changed hands")
			}
		})
	}
}

func TestBuiltInBoardsPlayTenYears(t *testing.T) { playTenYears(t, adj.Boards()) }

func TestNjudgeBoardsPlayTenYears(t *testing.T) {
	boards, broken := boardfile.LoadFolder(sharedtest.Path(t, "njudge-maps"))
	if len(broken) > 0 || len(boards) == 0 {
		t.Fatalf("%d boards, and %v", len(boards), broken)
	}
	playTenYears(t, boards)
}

func TestSameSeedSameGame(t *testing.T) {
	play := func(seed uint64) string {
		p, _ := playYears(t, adj.Standard(), adj.Rules{}, 3, seed)
		return fmt.Sprint(p.Units)
	}
	if first := play(1); first != play(1) || first == play(2) {
		t.Error("the game does not follow from the seed")
	}
}

// BenchmarkDecide times a decision of the largest power, at the default effort.
func BenchmarkDecide(b *testing.B) {
	for _, c := range []struct {
		board string
		years int
	}{{"standard", 0}, {"standard", 10}, {"france_austria", 10}, {"chaos", 3}, {"youngstown", 15}} {
		b.Run(fmt.Sprintf("%s/year_%d", c.board, c.years+1), func(b *testing.B) {
			board, builtIn := adj.FindBoard(c.board)
			if !builtIn {
				var err error
				if board, err = boardfile.Load(sharedtest.Path(b, "njudge-maps/map."+c.board)); err != nil {
					b.Fatal(err)
				}
			}
			p, _ := playYears(b, board, adj.Rules{}, c.years, 1)
			r := Request{Position: p, Map: field.NewMap(board), Power: slices.MaxFunc(board.Powers(), func(x, y adj.Power) int {
				return len(p.UnitsOf(x)) - len(p.UnitsOf(y))
			})}
			spent := 0
			for b.Loop() {
				r.Seed++
				d, _ := decide(b, r)
				spent += d.Adjudications
			}
			b.ReportMetric(float64(spent)/float64(b.N), "adjudications/op")
			b.ReportMetric(float64(len(p.UnitsOf(r.Power))), "units")
		})
	}
}
