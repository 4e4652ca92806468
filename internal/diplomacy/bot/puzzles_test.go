package bot

import (
	"flag"
	"math/rand/v2"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/notation"
)

var (
	puzzleCount  = flag.Int("puzzles", 6, "how many random puzzles of each kind to put")
	puzzleEffort = flag.Int("puzzle-effort", 10000, "the effort for each; 0 is that of real games")
)

// puzzle is a Fall in which some orders of the first power are sure of the best
// outcome that any could have, and most are not.
type puzzle struct {
	position *adj.Position
	scene    *field.Scene
	battle   *field.Battle
	own      int // the first so many units are the first power's
	choices  [][]field.Order
	outcome  func(field.Holdings) int
}

const solver, opponent = adj.Power(1), adj.Power(2)

// skirmish sets a few units of two powers around a centre, and hands out the centres near it.
func skirmish(m *field.Map, dice *rand.Rand) (p *adj.Position, far []adj.Province) {
	b := m.Board
	p = adj.NewPosition(b, adj.Phase{Year: 1910, Season: adj.Fall, Kind: adj.Movement})
	steps := b.Steps(pick(dice, b.Centers()))
	var near []adj.Province
	for _, at := range b.Provinces() {
		if steps[at] <= 1 || steps[at] == 2 && dice.IntN(3) == 0 {
			near = append(near, at)
		}
	}
	own, theirs := 2+dice.IntN(2), 1+dice.IntN(3)
	for i, k := range dice.Perm(len(near))[:min(len(near), own+theirs)] {
		power := solver
		if i >= own {
			power = opponent
		}
		p.Units = append(p.Units, pick(dice, field.UnitsThatFit(b, power, near[k])))
	}
	for _, c := range b.Centers() {
		if p.Owners[c] = adj.Power(3 + dice.IntN(5)); steps[c] > 3 {
			far = append(far, c)
		} else if dice.IntN(4) > 0 {
			p.Owners[c] = adj.Power(1 + dice.IntN(2))
		}
	}
	return p, far
}

func newPuzzle(m *field.Map, p *adj.Position, outcome func(field.Holdings) int) *puzzle {
	z := &puzzle{position: p, scene: field.NewScene(m.NewState(p)), own: len(p.UnitsOf(solver)), outcome: outcome}
	z.battle = field.NewBattle(z.scene)
	for _, u := range z.scene.Units {
		var choices []field.Order
		for _, o := range adj.LegalOrders(p, adj.Rules{}, adj.Province(u.At)) {
			if _, packed, _ := z.scene.Pack(o); o.Target.Power == adj.NoPower || o.Target.Power == u.Power {
				choices = append(choices, packed)
			}
		}
		z.choices = append(z.choices, choices)
	}
	return z
}

// each visits every way to order the units from one up to another, while visit says to go on.
func (z *puzzle) each(orders []field.Order, from, to int, visit func() bool) bool {
	if from == to {
		return visit()
	}
	for _, orders[from] = range z.choices[from] {
		if !z.each(orders, from+1, to, visit) {
			return false
		}
	}
	return true
}

func (z *puzzle) play(orders []field.Order) int {
	z.battle.Resolve(orders)
	after, _ := z.battle.After()
	return z.outcome(after.Holdings())
}

func (z *puzzle) isSure(orders []field.Order, of int) bool {
	return z.each(orders, z.own, len(orders), func() bool { return z.play(orders) >= of })
}

// best gives the best outcome, and whether that makes a puzzle.
func (z *puzzle) best() (best int, ok bool) {
	orders := make([]field.Order, len(z.choices))
	plans, sure, pairs := 0, 0, 1
	for _, choices := range z.choices {
		pairs *= len(choices)
	}
	if pairs > 100_000 {
		return 0, false
	}
	best = -1
	z.each(orders, 0, len(orders), func() bool { best = max(best, z.play(orders)); return true })
	z.each(orders, 0, z.own, func() bool {
		if plans++; z.isSure(orders, best) {
			sure++
		}
		return true
	})
	return best, sure > 0 && 20*sure < plans
}

func TestFindsTheSureThingInRandomPuzzles(t *testing.T) {
	m := field.NewMap(adj.Standard())
	reaches := func(won bool) int { return map[bool]int{true: 1}[won] }
	for i, kind := range []struct {
		name    string
		near    adj.Power // the power that lacks one centre
		outcome func(field.Holdings) int
	}{
		{"centres", adj.NoPower, func(h field.Holdings) int { return int(h[solver]) }},
		{"a solo", solver, func(h field.Holdings) int { return reaches(h[solver] >= 18) }},
		{"stopping a solo", opponent, func(h field.Holdings) int { return reaches(h[opponent] < 18) }},
	} {
		dice, right := rand.New(rand.NewPCG(1, uint64(i))), 0
		for put := 0; put < *puzzleCount; {
			p, far := skirmish(m, dice)
			for ; kind.near != adj.NoPower && len(far) > 0 && len(p.CentersOf(kind.near)) < 17; far = far[1:] {
				p.Owners[far[0]] = kind.near
			}
			if kind.near != adj.NoPower && len(p.CentersOf(kind.near)) != 17 {
				continue
			}
			z := newPuzzle(m, p, kind.outcome)
			best, ok := z.best()
			if !ok {
				continue
			}
			put++
			d, text := decide(t, Request{Position: p, Power: solver, Seed: dice.Uint64(), Effort: *puzzleEffort})
			orders := make([]field.Order, len(p.Units))
			for _, o := range d.Orders {
				unit, packed, _ := z.scene.Pack(o)
				orders[unit] = packed
			}
			if z.isSure(orders, best) {
				right++
			} else {
				t.Logf("%s: %v is not sure of %d in %v", kind.name, text, best, notation.FromPosition(p))
			}
		}
		if t.Logf("%s: %d of %d right", kind.name, right, *puzzleCount); 100*right < 95**puzzleCount {
			t.Fail()
		}
	}
}

func TestSupportsAnotherPowerAgainstTheLeader(t *testing.T) {
	p := scene(t, "F1910M", "France: F BAR, A NWY, POR, LON, EDI, LVP, BEL, HOL, DEN, KIE, BER, MUN, NWY, SWE, TUN, SPA", "Russia: A STP", "Turkey: A MOS")
	r := request(p, "Turkey")
	r.Effort = 6000
	for r.Seed = range 5 {
		if _, orders := decide(t, r); orders[0] != "A MOS S A STP" {
			t.Errorf("seed %d: %v", r.Seed, orders)
		}
	}
}

// atlanticLine has three fleets at the Mid-Atlantic, and one can cut Portugal's support.
func atlanticLine(t *testing.T) *adj.Position {
	t.Helper()
	return scene(t, "S1910M",
		"Turkey: F WES, F NAF, F SPA/SC, TUN, SPA, MAR, ROM, NAP, VEN, TRI, VIE, BUD, SER, GRE, BUL, RUM, SEV",
		"England: F MAO, F POR, F IRI, F NAO, POR")
}

func TestHoldsAStalemateLine(t *testing.T) {
	p := atlanticLine(t)
	r := request(p, "England")
	r.Effort = 6000
	for r.Seed = range 5 {
		d, orders := decide(t, r)
		z := newPuzzle(field.NewMap(p.Board), p, nil)
		all := make([]field.Order, len(p.Units))
		for _, o := range d.Orders {
			unit, packed, _ := z.scene.Pack(o)
			all[unit] = packed
		}
		z.each(all, len(d.Orders), len(all), func() bool {
			z.battle.Resolve(all)
			after, _ := z.battle.After()
			for _, u := range after.Units {
				if was, _ := p.UnitAt(adj.Province(u.At)); was.Power == r.Power && u.Power != r.Power {
					t.Fatalf("seed %d: %v lets Turkey into %s", r.Seed, orders, p.Board.Abbr(was.Province))
				}
			}
			return true
		})
	}
}
