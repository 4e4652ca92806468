package bot

import (
	"cmp"
	"math"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/tactics"
)

// What a unit is worth or is charged beside its learnt value, in centres.
const (
	answerWorth  = 0.1  // for each rival of its type that menaces the power within two moves of it
	samenessCost = 0.25 // if the whole force is of its type
	strayCost    = 0.12 // for each step beyond the second from the power's centres
	fleetWorth   = 1.2  // for a fleet, if the weight for fleets is e
	trespassCost = 3    // for a retreat that breaks the terms
	disbandCost  = 6    // for giving the unit up while it has somewhere to go
)

// leastFleets stands in for a weight of 0, which has no logarithm.
const leastFleets = 0.01

func (v *outlook) placement() tactics.Placement {
	p := tactics.Placement{Estimator: v.estimator, State: v.state, Aims: v.aims(v.terms.Against), Retreats: v.position.Phase.Kind == adj.Retreats}
	for _, e := range v.terms.Expected {
		if v.isFriend(e) && e.Trust >= trusted {
			p.Friends |= field.Only(e.Power)
		}
	}
	return p
}

// adjustments builds the units that add most to the position's worth, and removes
// those that add least.
func (v *outlook) adjustments() (orders []adj.Order) {
	m, owed := v.state.Map, v.position.Owed(v.power)
	taste := v.unitTaste()
	var candidates []tactics.Option
	for _, site := range v.position.BuildSites(v.power) {
		for _, u := range field.UnitsThatFit(v.board, v.power, site) {
			candidates = append(candidates, tactics.Option{Unit: m.Pack(u), Taste: taste(m.Pack(u))})
		}
	}
	p := v.placement()
	for _, u := range p.Builds(candidates, max(owed, 0)) {
		orders = append(orders, m.Unpack(u).Build())
	}
	for _, u := range p.Removals(-owed, taste) {
		orders = append(orders, m.Unpack(u).Disband())
	}
	return orders
}

// unitTaste gives what a unit is worth beside its learnt value, which knows little
// of sieges as lopsided as a game can bring: more for each rival's unit near the
// power's centres that it can answer, and less for straying far from them or for
// being of the commoner type.
func (v *outlook) unitTaste() func(field.Unit) float32 {
	const near = 2
	m, steps := v.state.Map, v.board.Steps(v.position.CentersOf(v.power)...)
	own := v.position.UnitsOf(v.power)
	var types [adj.Fleet + 1]float32 // the part of the force that is of each
	for _, u := range own {
		types[u.Type] += 1 / float32(len(own))
	}
	return func(u field.Unit) (worth float32) {
		spot := &m.Spots[u.Spot]
		if spot.Type == adj.Fleet {
			worth = fleetWorth * float32(math.Log(max(v.weights[wFleets], leastFleets)))
		}
		for _, rival := range v.state.Units {
			if rival.Power != v.power && within(steps[rival.At], 1) && m.Spots[rival.Spot].Type == spot.Type &&
				slices.ContainsFunc(spot.Next, func(next field.SpotID) bool {
					return m.Spots[next].Province == rival.At || slices.Contains(m.Spots[next].Reach, rival.At)
				}) {
				worth += answerWorth
			}
		}
		return worth - samenessCost*types[spot.Type] - strayCost*float32(max(steps[u.At]-near, 0))
	}
}

// retreats takes the retreats that leave the best position, and never collide.
func (v *outlook) retreats() (orders []adj.Order) {
	m, barred := v.state.Map, v.barred(v.power, v.terms)
	waiting := slices.DeleteFunc(slices.Clone(v.position.Dislodged), func(d adj.DislodgedUnit) bool { return d.Power != v.power })
	// A unit with few retreats chooses first, lest another take its only one.
	slices.SortFunc(waiting, func(a, b adj.DislodgedUnit) int {
		return cmp.Or(cmp.Compare(len(a.Retreats), len(b.Retreats)), cmp.Compare(a.Province, b.Province))
	})
	lists := make([][]tactics.Option, len(waiting))
	for i, d := range waiting {
		for _, to := range d.Retreats {
			option := tactics.Option{Unit: m.Pack(adj.Unit{Power: d.Power, Type: d.Type, Place: to})}
			if barred[to.Province] {
				option.Taste = -trespassCost
			}
			lists[i] = append(lists[i], option)
		}
		lists[i] = append(lists[i], tactics.Option{Taste: -disbandCost})
	}
	for i, k := range v.placement().Choose(lists) {
		if d := waiting[i]; k < len(d.Retreats) {
			orders = append(orders, d.Retreat(d.Retreats[k]))
		} else {
			orders = append(orders, d.Disband())
		}
	}
	return orders
}
