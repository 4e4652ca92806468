package field

import (
	"math/rand/v2"
	"slices"
	"testing"

	adj "pbem.example/judge/adjudicator"
)

// crowded gives a position with half the provinces full, and legal orders for it in
// which most help fits the order helped.
func crowded(m *Map, dice *rand.Rand) (*adj.Position, *Scene, []Order) {
	b := m.Board
	p := adj.NewPosition(b, adj.Phase{Year: 1905, Season: adj.Fall, Kind: adj.Movement})
	for _, at := range b.Provinces() {
		if units := UnitsThatFit(b, adj.Power(1+dice.IntN(3)), at); dice.IntN(5) < 3 {
			p.Units = append(p.Units, units[dice.IntN(len(units))])
		}
	}
	s := NewScene(m.NewState(p))
	orders := make([]Order, len(s.Units))
	for n := range orders {
		i := UnitID(n)
		if orders[i] = s.Hold(i); dice.IntN(3) > 0 {
			orders[i] = s.Move(s.Spot(i).Next[dice.IntN(len(s.Spot(i).Next))])
		}
	}
	for army, crossings := range s.Crossings {
		if len(crossings) == 0 || dice.IntN(2) == 0 {
			continue
		}
		c := crossings[dice.IntN(len(crossings))]
		orders[army] = c.Sail
		for _, fleet := range c.Fleets {
			orders[fleet] = Order{Kind: Convoy, To: c.Sail.To, Aim: UnitID(army)}
		}
	}
	for _, n := range dice.Perm(len(orders)) {
		for _, j := range dice.Perm(len(orders)) {
			i, aim := UnitID(n), UnitID(j)
			idle := orders[i].Kind == Hold || orders[i].Kind == Move && dice.IntN(8) == 0
			if idle && i != aim && slices.Contains(s.Spot(i).Reach, s.Goal(aim, orders[aim])) {
				orders[i] = s.Support(aim, orders[aim])
			}
		}
	}
	return p, s, orders
}

func TestBattleAgreesWithTheAdjudicator(t *testing.T) {
	m, dice := NewMap(adj.Standard()), rand.New(rand.NewPCG(1, 2))
	dislodged, landed := 0, 0
	for round := range 1500 {
		p, s, orders := crowded(m, dice)
		var written []adj.Order
		for i := range orders {
			written = append(written, s.Unpack(UnitID(i), orders))
			if unit, back, ok := s.Pack(written[i]); !ok || int(unit) != i || back != orders[i] {
				t.Fatalf("%s packs as %+v, not %+v", m.Board.FormatOrder(written[i]), back, orders[i])
			}
		}
		result, err := adj.Adjudicate(p, adj.Rules{}, written)
		if err != nil {
			t.Fatal(err)
		}
		// A convoy that cuts a support in the battle for a convoying fleet may make a paradox.
		if slices.ContainsFunc(orders, func(o Order) bool {
			cut := s.UnitIn[o.To]
			return o.Kind == Sail && cut != NoUnit && orders[cut].Supports() && s.UnitIn[orders[cut].To] != NoUnit && orders[s.UnitIn[orders[cut].To]].Kind == Convoy
		}) {
			continue
		}
		battle := NewBattle(s)
		battle.Resolve(orders)
		for n, o := range orders {
			i, r := UnitID(n), &result.Rulings[n]
			moved := o.Moves() && battle.Entrant(o.To) == i
			if moved != (o.Moves() && r.Outcome == adj.Succeeded) || slices.Contains(battle.Dislodged, i) != r.Dislodged() {
				t.Fatalf("round %d: %s is ruled %s (%s)", round, m.Board.FormatOrder(written[n]), r.Outcome, r.Cause)
			}
			if moved && o.Kind == Sail {
				landed++
			}
		}
		after, _ := battle.After()
		for _, d := range result.Dislodgements {
			dislodged++
			for _, u := range after.Units {
				_, stood := result.Next.UnitAt(adj.Province(u.At))
				if !stood && !slices.ContainsFunc(result.Dislodgements, func(d adj.Dislodgement) bool { return slices.Contains(d.Retreats, m.Spots[u.Spot].Place) }) {
					t.Fatalf("round %d: no retreat leads to %s, with %v dislodged", round, m.Board.FormatUnit(m.Unpack(u)), d.Unit)
				}
			}
		}
	}
	if dislodged < 500 || landed < 100 {
		t.Errorf("only %d dislodgements and %d landings were compared", dislodged, landed)
	}
}

func BenchmarkBattle(b *testing.B) {
	_, s, orders := crowded(NewMap(adj.Standard()), rand.New(rand.NewPCG(1, 2)))
	battle := NewBattle(s)
	for b.Loop() {
		battle.Resolve(orders)
	}
}
