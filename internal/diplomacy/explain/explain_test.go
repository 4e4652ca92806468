package explain

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

func TestEveryReasonCauseAndProblemIsWorded(t *testing.T) {
	words := templates.Builtin()
	unit := Unit{words: words}
	for r := adj.NoReason + 1; r <= adj.Farthest; r++ {
		if words.Text(templates.Name("diplomacy.reason."+r.String()), rewriteFacts{Unit: unit, Target: unit, By: unit}) == "" {
			t.Errorf("the reason %s has no words", r)
		}
	}
	for c := adj.Unopposed; c <= adj.Paradox; c++ {
		// DrivenOut is told by diplomacy.dislodged.
		if c != adj.DrivenOut && words.Text(templates.Name("diplomacy.cause."+c.String()), outcomeFacts{Unit: unit, Target: unit, By: unit}) == "" {
			t.Errorf("the cause %s has no words", c)
		}
	}
	for p := order.NoProblem + 1; p <= order.OtherPhase; p++ {
		if !words.Has(templates.Name("diplomacy.problem." + p.String())) {
			t.Errorf("the problem %s has no words", p)
		}
	}
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// roughOrders gives legal orders, a fifth of them then spoilt in some way.
func roughOrders(random *rand.Rand, p *adj.Position, rules adj.Rules) (orders []adj.Order) {
	b := p.Board
	for _, in := range b.Provinces() {
		legal := adj.LegalOrders(p, rules, in)
		if moves := slices.DeleteFunc(slices.Clone(legal), func(o adj.Order) bool { return o.Kind != adj.Move }); len(moves) > 0 && random.IntN(2) == 0 {
			legal = moves
		}
		for n := random.IntN(12); len(legal) > 0 && n > 0; n -= 10 {
			o := pick(random, legal)
			o.Unit.Power, o.Target.Power = adj.NoPower, adj.NoPower
			switch random.IntN(30) {
			case 0:
				o.To = adj.Place{Province: pick(random, b.Provinces())}
			case 1:
				o.Unit.Type = adj.UnitType(random.IntN(3))
			case 2:
				o.Power = pick(random, b.Powers())
			case 3:
				o.To.Coast, o.Unit.Coast = adj.Coast(random.IntN(3)), adj.NoCoast
			case 4:
				o = adj.Order{Power: o.Power, Unit: o.Unit, Kind: pick(random, []adj.OrderKind{adj.Nonsense, adj.NonsenseMove, adj.Build, adj.Disband})}
			case 5:
				o.Unit.Province = pick(random, b.Provinces())
			}
			orders = append(orders, o)
		}
	}
	return orders
}

func TestEveryRulingOfRandomGamesIsWholeSentences(t *testing.T) {
	words, random := templates.Builtin(), rand.New(rand.NewPCG(1, 2))
	gap := regexp.MustCompile(`  | [.,:]|[.,:][.,:]|\n|\?|<no value>`)
	for _, preset := range adj.Presets() {
		p := adj.Standard().Start()
		for range 30 {
			result, err := adj.Adjudicate(p, preset.Rules, roughOrders(random, p, preset.Rules))
			if err != nil {
				t.Fatal(err)
			}
			voice := Voice{words, p, preset.Rules, pick(random, p.Board.Powers())}
			stored := voice.Played(&adj.Result{Rulings: throughStorage(t, p, result.Rulings), Dislodgements: result.Dislodgements})
			for i := range result.Rulings {
				why := voice.Played(result).Why(i)
				if why == "" || !strings.HasSuffix(why, ".") || why[0] >= 'a' || gap.MatchString(why) {
					t.Errorf("%s, %s: %q", preset.Name, notation.FormatOrder(p.Board, result.Rulings[i].Written), why)
				}
				if again := stored.Why(i); again != why {
					t.Errorf("told %q, but after storage %q", why, again)
				}
			}
			p = result.Next
		}
	}
}

func throughStorage(t *testing.T, p *adj.Position, rulings []adj.Ruling) []adj.Ruling {
	named := make([]notation.Ruling, len(rulings))
	for i := range rulings {
		named[i] = notation.FromRuling(p.Board, &rulings[i])
	}
	back, err := notation.Rulings(p, named)
	if err != nil {
		t.Fatal(err)
	}
	for i := range back {
		if !back[i].Played.Equal(rulings[i].Played) && back[i].Stands || !reflect.DeepEqual(notation.FromRuling(p.Board, &back[i]), named[i]) {
			t.Errorf("stored %+v, and read back %+v", rulings[i], back[i])
		}
	}
	return back
}

func TestExcerpt(t *testing.T) {
	for text, want := range map[string]string{
		"A Par\r\n\t- Bur\x1b\u202e":   "A Par - Bur",
		"x" + strings.Repeat("é", 200): "x" + strings.Repeat("é", 49) + "...",
	} {
		if got := Excerpt(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
