package order_test

import (
	"bufio"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/parser/order"
)

// outsideCase is a line of the outside cases.
type outsideCase struct {
	ID       string
	Phase    string
	Units    map[string][]string
	Retreats map[string]map[string][]string
	Centers  map[string][]string
	Orders   map[string][]string
	Expect   struct{ Read map[string][]string }
}

func outsideCases(tb testing.TB, name string) []outsideCase {
	tb.Helper()
	file := must(os.Open(sharedtest.Path(tb, "cases/"+name)))
	defer file.Close()
	var cases []outsideCase
	for dec := json.NewDecoder(bufio.NewReader(file)); dec.More(); {
		var c outsideCase
		if err := dec.Decode(&c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func power(b *adjudicator.Board, name string) adjudicator.Power {
	p, ok := b.FindPower(name)
	if !ok {
		panic("no power " + name)
	}
	return p
}

func (c outsideCase) position() *adjudicator.Position {
	b := adjudicator.Standard()
	pos := adjudicator.NewPosition(b, must(adjudicator.ParsePhase(c.Phase)))
	for name, units := range c.Units {
		for _, u := range units {
			pos.Units = append(pos.Units, must(b.ParseUnit(power(b, name), u)))
		}
	}
	for name, units := range c.Retreats {
		for u, places := range units {
			d := adjudicator.DislodgedUnit{Unit: must(b.ParseUnit(power(b, name), u))}
			for _, at := range places {
				d.Retreats = append(d.Retreats, must(b.ParsePlace(at)))
			}
			pos.Dislodged = append(pos.Dislodged, d)
		}
	}
	if c.Centers != nil {
		clear(pos.Owners)
	}
	for name, centers := range c.Centers {
		for _, at := range centers {
			pos.Owners[must(b.ParsePlace(at)).Province] = power(b, name)
		}
	}
	return pos
}

// taken lists the orders that were read, in notation.
func taken(b *adjudicator.Board, entries []order.Entry) []string {
	var orders []string
	for _, e := range entries {
		if e.Kind == order.Understood {
			orders = append(orders, b.FormatOrder(e.Read))
		}
	}
	return orders
}

func TestOrdersAsPeopleTypeThem(t *testing.T) {
	r := order.NewReader(adjudicator.Standard())
	for _, c := range slices.Concat(outsideCases(t, "orders.jsonl"), outsideCases(t, "real-orders.jsonl")) {
		pos := c.position()
		for name, want := range c.Expect.Read {
			got := taken(pos.Board, must(r.Read(pos, power(pos.Board, name), c.Orders[name])))
			if want = slices.DeleteFunc(want, func(s string) bool { return s == "" }); !slices.Equal(got, want) {
				t.Errorf("%s: %q read as %q, want %q", c.ID, c.Orders[name], got, want)
			}
		}
	}
}

func TestEachLineOfTheRulingCasesIsOneOrder(t *testing.T) {
	r := order.NewReader(adjudicator.Standard())
	for _, file := range []string{"datc.jsonl", "rulesets.jsonl", "reports.jsonl", "games.jsonl"} {
		for _, c := range outsideCases(t, file) {
			pos := c.position()
			for name, lines := range c.Orders {
				entries := must(r.Read(pos, power(pos.Board, name), lines))
				if len(entries) != len(lines) {
					t.Errorf("%s: %q gave %d entries", c.ID, lines, len(entries))
					continue
				}
				for i, e := range entries {
					if file == "games.jsonl" && pos.Board.FormatOrder(e.Order) != lines[i] {
						t.Errorf("%s: %q read as %q", c.ID, lines[i], pos.Board.FormatOrder(e.Order))
					}
					if e.Order.Kind == adjudicator.NoOrder && e.Problem != order.MissingType || e.Typos != nil {
						t.Errorf("%s: %q is %v (%v), with typos %v", c.ID, lines[i], e.Kind, e.Problem, e.Typos)
					}
				}
			}
		}
	}
}
