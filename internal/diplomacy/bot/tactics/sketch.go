package tactics

import (
	"slices"

	"pbem.example/judge/internal/diplomacy/bot/field"
)

// How much an order's chance changes with the orders already chosen.
const (
	clashOdds = 0.02 // it wants a province that another own unit wants
	holdOdds  = 1.5  // it supports a unit that stays
	joinOdds  = 4    // it supports a move that is made
)

// sketch is a plan being drawn without adjudicating, a unit at a time, by how
// likely people are to give each order.
type sketch struct {
	force   *force
	plan    Plan
	ordered [256]bool // by UnitID
	stays   [256]bool // another unit supports it where it stands
	wanted  field.PerProvince[bool]
}

// sketch draws an obvious plan. Sketches are where the search starts, and its
// first guess at the rivals.
func (f *force) sketch() Plan {
	k := sketch{force: f, plan: make(Plan, len(f.scene.Units))}
	for _, n := range f.dice.Perm(f.size()) {
		i := f.first + field.UnitID(n)
		if k.ordered[i] {
			continue
		}
		var chosen field.Order
		var total float32
		for _, c := range f.menus[i] {
			odds := float32(c.Chance) * k.fit(i, c.Order)
			if total += odds; odds > 0 && f.dice.Float32()*total <= odds {
				chosen = c.Order
			}
		}
		if total == 0 {
			chosen = f.scene.Hold(i)
		}
		k.give(i, chosen)
	}
	f.conform(k.plan, f.bounds)
	return k.plan
}

func (k *sketch) fit(i field.UnitID, o field.Order) float32 {
	s := k.force.scene
	switch {
	case o.Moves():
		return k.fitMove(i, o)
	case k.wanted[s.Units[i].At]:
		return clashOdds
	case o.Kind == field.Hold:
		return 1
	case !k.ordered[o.Aim] && o.Kind == field.SupportHold:
		return 1
	case !k.ordered[o.Aim]:
		return k.fitMove(o.Aim, k.force.helped(o))
	case !o.Matches(k.plan[o.Aim]):
		return 0
	case o.Kind == field.SupportHold:
		return holdOdds
	default:
		return joinOdds
	}
}

func (k *sketch) fitMove(i field.UnitID, o field.Order) float32 {
	s := k.force.scene
	ahead := s.UnitIn[o.To]
	switch {
	case o.Kind == field.Sail && slices.ContainsFunc(s.Fleets(i, o.To), func(j field.UnitID) bool { return k.ordered[j] }),
		k.force.has(ahead) && k.ordered[ahead] && k.plan[ahead].Moves() && k.plan[ahead].To == s.Units[i].At:
		return 0
	case k.stays[i] || k.wanted[o.To]:
		return clashOdds
	default:
		return 1
	}
}

// give orders a unit, and with it the units that the order needs.
func (k *sketch) give(i field.UnitID, o field.Order) {
	s := k.force.scene
	k.plan[i], k.ordered[i], k.wanted[s.Goal(i, o)] = o, true, true
	switch {
	case o.Kind == field.SupportHold:
		k.stays[o.Aim] = true
	case o.Kind == field.Sail:
		for _, fleet := range s.Fleets(i, o.To) {
			k.give(fleet, field.Order{Kind: field.Convoy, To: o.To, Aim: i})
		}
	case (o.Kind == field.SupportMove || o.Kind == field.Convoy) && !k.ordered[o.Aim]:
		k.give(o.Aim, k.force.helped(o))
	}
}

// helped gives the order that a support or convoy asks of an own unit.
func (f *force) helped(o field.Order) field.Order {
	for _, c := range f.scene.Crossings[o.Aim] {
		if c.Sail.To == o.To {
			return c.Sail
		}
	}
	return f.scene.Enter(o.Aim, o.To)
}
