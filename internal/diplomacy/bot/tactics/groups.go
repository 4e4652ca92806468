package tactics

import (
	"math"
	"math/rand/v2"
	"slices"

	"pbem.example/judge/internal/diplomacy/bot/field"
)

func pick[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }

// regroup changes a plan by forming one new group at random: an attack with its
// supports and cuts, a defence, a convoy, or help for what another power does in
// the guess. The groups that lose units to it are mended.
func (f *force) regroup(p, guess Plan) {
	i := f.anyUnit()
	switch roll := f.dice.IntN(100); {
	case roll < 8:
		f.join(p, i, p, true)
	case roll < 14+int(20*f.aims.Alarm):
		f.join(p, i, guess, false)
	default:
		f.form(p, i, f.suggest(i), guess)
	}
	f.conform(p, f.bounds)
}

// suggest draws one of a unit's orders, with more rare ones than people give.
func (f *force) suggest(i field.UnitID) field.Order {
	odds := func(chance float32) float32 { return float32(math.Sqrt(float64(chance))) + 0.03 }
	var total float32
	for _, c := range f.menus[i] {
		total += odds(c.Chance)
	}
	roll := f.dice.Float32() * total
	for _, c := range f.menus[i] {
		if roll -= odds(c.Chance); roll < 0 {
			return c.Order
		}
	}
	return f.scene.Hold(i)
}

// form makes a group around one unit's order.
func (f *force) form(p Plan, i field.UnitID, o field.Order, guess Plan) {
	p[i] = o
	helper := field.NoUnit
	if o.Supports() || o.Kind == field.Convoy {
		if o.Matches(p[o.Aim]) {
			return
		}
		helper, i = i, o.Aim
		p[i] = f.helped(o)
	}
	if p[i].Kind == field.Sail {
		for _, fleet := range f.scene.Fleets(i, p[i].To) {
			p[fleet] = field.Order{Kind: field.Convoy, To: p[i].To, Aim: i}
		}
	}
	if p[i].Moves() {
		f.clearWay(p, i)
	}
	f.recruit(p, i)
	if p[i].Moves() {
		f.followUp(p, i)
	}
	if f.dice.IntN(4) == 0 {
		f.cutSupports(p, i, guess)
	}
	if helper != field.NoUnit {
		p[helper] = o
	}
}

// clearWay moves on the own units that stand in a mover's way, and stops those
// that would bounce it. Now and then it has one bounce, which guards a province
// without entering it.
func (f *force) clearWay(p Plan, i field.UnitID) {
	const longestColumn = 3
	s := f.scene
	for range longestColumn {
		to := p[i].To
		for _, j := range f.beside[to] {
			if j != i && p[j].Moves() && p[j].To == to {
				p[j] = s.Hold(j)
			}
		}
		ahead := s.UnitIn[to]
		if ahead == field.NoUnit && f.threat[to] > 0 && len(f.beside[to]) > 1 && f.dice.IntN(8) == 0 {
			if j := pick(f.dice, f.beside[to]); j != i {
				p[j] = s.Enter(j, to)
			}
		}
		if !f.has(ahead) || p[ahead].Moves() && p[ahead].To != s.Units[i].At || len(s.Spot(ahead).Next) == 0 {
			return
		}
		if p[ahead] = f.suggest(ahead); p[ahead].Kind != field.Move || p[ahead].To == s.Units[i].At {
			p[ahead] = s.Move(pick(f.dice, s.Spot(ahead).Next))
		}
		i = ahead
	}
}

// recruit has none, some or all of the units in reach support a unit's order.
func (f *force) recruit(p Plan, i field.UnitID) {
	at := f.scene.Goal(i, p[i])
	if f.threat[at] == 0 {
		return
	}
	keenness := f.dice.IntN(3)
	for _, j := range f.beside[at] {
		if j != i && !carries(p, j, i) && f.dice.IntN(2) < keenness {
			p[j] = f.scene.Support(i, p[i])
		}
	}
}

// followUp may bring another unit into the province that a mover leaves.
func (f *force) followUp(p Plan, i field.UnitID) {
	left := f.scene.Units[i].At
	if len(f.beside[left]) == 0 || f.dice.IntN(3) > 0 {
		return
	}
	if j := pick(f.dice, f.beside[left]); f.scene.Units[j].At != p[i].To {
		p[j] = f.scene.Enter(j, left)
	}
}

// cutSupports sends units from outside a group against the rivals that support
// another into its goal, in the guess.
func (f *force) cutSupports(p Plan, leader field.UnitID, guess Plan) {
	s := f.scene
	at := s.Goal(leader, p[leader])
	for _, rival := range s.Beside[at] {
		post := s.Units[rival].At
		if f.has(rival) || !guess[rival].Supports() || guess[rival].To != at || len(f.beside[post]) == 0 {
			continue
		}
		if j := pick(f.dice, f.beside[post]); j != leader && p[j].To != at {
			p[j] = s.Enter(j, post)
		}
	}
}

// join has a unit support one of the orders in its reach, of its own power or of
// another, or else hold. It helps nobody against its own power.
func (f *force) join(p Plan, i field.UnitID, orders Plan, own bool) {
	s := f.scene
	p[i] = s.Hold(i)
	seen := 0
	consider := func(j field.UnitID, at field.Province) {
		if j == i || j == field.NoUnit || f.has(j) != own || s.Goal(j, orders[j]) != at {
			return
		}
		if !own && (f.has(s.UnitIn[at]) || s.State.Owners[at] == f.power || !f.opposed(s.Units[j], at)) {
			return
		}
		if seen++; f.dice.IntN(seen) == 0 {
			p[i] = s.Support(j, orders[j])
		}
	}
	for _, at := range s.Spot(i).Reach {
		if f.threat[at] == 0 {
			continue
		}
		consider(s.UnitIn[at], at)
		for _, j := range s.Beside[at] {
			consider(j, at)
		}
	}
}

// opposed reports whether a third power can contest a province with a rival's unit.
func (f *force) opposed(rival field.Unit, at field.Province) bool {
	third := func(j field.UnitID) bool {
		return j != field.NoUnit && !f.has(j) && f.scene.Units[j].Power != rival.Power
	}
	if slices.ContainsFunc(f.scene.Beside[at], third) {
		return true
	}
	return third(f.scene.UnitIn[at])
}
