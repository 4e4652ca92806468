package order_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/parser/order"
)

// awkwardBoard is the standard map under names that are keywords of orders, or
// begin with one, or begin one another.
func awkwardBoard() *adjudicator.Board {
	spec := adjudicator.Standard().Spec()
	spec.Name = "awkward"
	names := []string{
		"South Pacific Ocean", "South China Sea", "Sea of Japan", "Off Board A", "Off Board F", "Bay of Bengal",
		"East Anglia", "Côte d'Azur", "New South Wales", "Isle of Man", "The Wash", "Iceland", "Ireland", "Egypt",
		"North Coast Road", "Gold Coast", "Trinidad and Tobago", "Stoke-on-Trent", "St. John's", "Zone 7", "Hold Fast",
		"German Ocean", "Russia", "Nice", "Home", "Red Sea", "May", "Fleet Street", "Rock & Roll",
	}
	for i, name := range names {
		spec.Provinces[2*i].Name, spec.Provinces[2*i].Aliases = name, nil
	}
	renamed := map[string]string{"ADR": "FOR", "ALB": "AND", "PAR": "THE", "BUR": "NOT", "MUN": "VIA", "KIE": "SUP", "NTH": "SEA", "BEL": "ALL", "HOL": "RET", "WAR": "WAS", "GAL": "NEW", "VIE": "ONE", "TRI": "OFF", "BRE": "ARE", "GAS": "PUT"}
	rename := func(place string) string {
		if abbr, ok := renamed[strings.ToUpper(place)]; ok {
			return abbr
		}
		return place
	}
	for i := range spec.Provinces {
		spec.Provinces[i].Abbr = rename(spec.Provinces[i].Abbr)
	}
	for i := range spec.Borders {
		border := &spec.Borders[i]
		border.From = rename(border.From)
		for j := range border.To {
			border.To[j] = rename(border.To[j])
		}
	}
	for i := range spec.Units {
		spec.Units[i].Place = rename(spec.Units[i].Place)
	}
	return must(adjudicator.NewBoard(spec))
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// randomPosition fills about half of the board.
func randomPosition(rng *rand.Rand, b *adjudicator.Board, kind adjudicator.PhaseKind) *adjudicator.Position {
	phase := adjudicator.Phase{Year: 1905, Season: adjudicator.Fall, Kind: kind}
	if kind == adjudicator.Adjustments {
		phase.Season = adjudicator.Winter
	}
	pos := adjudicator.NewPosition(b, phase)
	for _, p := range b.Provinces() {
		u := adjudicator.Unit{Power: pick(rng, b.Powers()), Type: adjudicator.Army, Place: adjudicator.Place{Province: p}}
		if b.Terrain(p) == adjudicator.Sea || b.Terrain(p) == adjudicator.Coastal && rng.IntN(2) == 0 {
			u.Type = adjudicator.Fleet
			if coasts := b.Coasts(p); len(coasts) > 0 {
				u.Coast = pick(rng, coasts)
			}
		}
		switch n := rng.IntN(8); {
		case n == 0 && kind == adjudicator.Retreats:
			pos.Dislodged = append(pos.Dislodged, adjudicator.DislodgedUnit{Unit: u, Retreats: b.Moves(u.Type, u.Place)})
		case n < 2 || n < 4 && kind != adjudicator.Adjustments:
			pos.Units = append(pos.Units, u)
		}
	}
	return pos
}

// printable picks orders such as the judge prints: legal ones, some with a
// route, some sent out of reach, and a waiver.
func printable(rng *rand.Rand, pos *adjudicator.Position) []adjudicator.Order {
	b := pos.Board
	var orders []adjudicator.Order
	for _, p := range b.Provinces() {
		legal := adjudicator.LegalOrders(pos, adjudicator.Rules{}, p)
		for range min(len(legal), 3) {
			o := pick(rng, legal)
			if o.Via && rng.IntN(2) == 0 {
				for _, sea := range b.Neighbors(o.Unit.Province) {
					if b.Terrain(sea) == adjudicator.Sea {
						o.Route = append(o.Route, sea)
					}
				}
			}
			// "F ROM - TYR" is the one illegal order that is read as a legal one.
			if far := pick(rng, b.Provinces()); o.To.Province != adjudicator.NoProvince && rng.IntN(5) == 0 && b.Abbr(far) != "TYR" {
				o.To = adjudicator.Place{Province: far}
			}
			orders = append(orders, pos.AsRead(o))
		}
	}
	if pos.Phase.Kind == adjudicator.Adjustments {
		orders = append(orders, adjudicator.Order{Power: 1, Kind: adjudicator.Waive})
	}
	return orders
}

func TestPrintedOrdersReadBack(t *testing.T) {
	testReadBack(t, append(adjudicator.Boards(), awkwardBoard()))
}

func TestPrintedOrdersReadBackOnClassicVariants(t *testing.T) {
	boards, broken := boardfile.LoadFolder(sharedtest.Path(t, "njudge-maps"))
	if len(boards) == 0 {
		t.Fatalf("no boards: %v", broken)
	}
	testReadBack(t, boards)
}

func testReadBack(t *testing.T, boards []*adjudicator.Board) {
	for _, b := range boards {
		t.Run(b.Name(), func(t *testing.T) {
			r, rng := order.NewReader(b), rand.New(rand.NewPCG(1, 2))
			failures := 0
			for round := range 18 {
				pos := randomPosition(rng, b, adjudicator.PhaseKind(round%3))
				byPower := map[adjudicator.Power][]adjudicator.Order{}
				for _, o := range printable(rng, pos) {
					byPower[o.Power] = append(byPower[o.Power], o)
				}
				for p, orders := range byPower {
					for _, fault := range readBack(r, pos, p, orders) {
						if t.Error(fault); failures > 20 {
							return
						}
						failures++
					}
				}
			}
		})
	}
}

// readBack prints a power's orders in each style, one a line, and reads them.
func readBack(r *order.Reader, pos *adjudicator.Position, p adjudicator.Power, orders []adjudicator.Order) (faults []string) {
	b := pos.Board
	for _, style := range []string{"%[1]s", "%[2]s", "%[1]s (%[2]s)", "%[3]s: %[2]s. (*void*)"} {
		var lines []string
		for _, o := range orders {
			lines = append(lines, fmt.Sprintf(style, b.FormatOrder(o), order.Words(b, o), b.PowerName(p)))
		}
		read := make([][]string, len(lines))
		for _, e := range must(r.Read(pos, p, lines)) {
			if e.Kind != order.Chat {
				read[e.FirstLine] = append(read[e.FirstLine], b.FormatOrder(e.Read)+strings.Repeat(" (typo)", len(e.Typos)))
			}
		}
		for i, o := range orders {
			if len(read[i]) != 1 || read[i][0] != b.FormatOrder(o) {
				faults = append(faults, fmt.Sprintf("%v: %q read as %q", pos.Phase, lines[i], read[i]))
			}
		}
	}
	return faults
}
