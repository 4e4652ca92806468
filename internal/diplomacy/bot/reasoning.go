package bot

import (
	"cmp"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Reasoning is why the player gave its orders, as values for a template to word.
type Reasoning struct {
	Posture Posture
	Mood    Temperament // never Shifting
	Groups  []Group     // the weightiest first; every unit ordered is in one
}

// Purpose is what a group is for.
type Purpose string

// The purposes.
const (
	Capture Purpose = "capture" // enter a centre that the power does not own, or stay in one to claim it
	Attack  Purpose = "attack"  // move against a rival's unit outside such a centre
	Defend  Purpose = "defend"  // hold or cover a place that a rival can enter
	Advance Purpose = "advance" // move towards the target
	Wait    Purpose = "wait"    // stay where nothing threatens
	Retreat Purpose = "retreat"
	Disband Purpose = "disband" // a unit with no retreat, or the one that does least
	Build   Purpose = "build"
)

// Group is units that act together.
type Group struct {
	Purpose  Purpose
	Leader   adj.Unit     // the unit that moves, holds, retreats, is built or disbands
	At       adj.Province // where the leader is meant to end
	Target   adj.Province // the centre behind it: At, or the nearest to take; may be none
	Rival    adj.Power    // who stands in At, or else owns the Target; may be none
	Supports []adj.Unit
	Convoys  []adj.Unit
}

func explain(v *outlook, orders []adj.Order) []Group {
	var groups []Group
	for _, o := range orders {
		g := v.lead(o)
		for _, helper := range orders {
			switch {
			case helper.Target != o.Unit:
			case helper.Kind == adj.Convoy:
				g.Convoys = append(g.Convoys, helper.Unit)
			default:
				g.Supports = append(g.Supports, helper.Unit)
			}
		}
		if o.Target.Power != v.power || len(g.Supports) > 0 {
			groups = append(groups, g)
		}
	}
	rank := []Purpose{Capture, Attack, Defend, Advance, Retreat, Build, Disband, Wait}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(
			cmp.Compare(slices.Index(rank, a.Purpose), slices.Index(rank, b.Purpose)),
			cmp.Compare(len(b.Supports), len(a.Supports)))
	})
	return groups
}

// lead describes the group of an order, but for its helpers.
func (v *outlook) lead(o adj.Order) Group {
	end := o.Unit
	if o.Kind == adj.Move || o.Kind == adj.Retreat {
		end.Place = o.To
	}
	g := Group{Leader: o.Unit, At: end.Province, Target: v.targetFrom(end)}
	occupant, _ := v.position.UnitAt(g.At)
	opposed := occupant.Power != adj.NoPower && occupant.Power != v.power
	switch {
	case o.Kind == adj.Disband:
		return Group{Purpose: Disband, Leader: o.Unit, At: g.At}
	case o.Kind == adj.Build:
		g.Purpose = Build
	case o.Kind == adj.Retreat:
		g.Purpose = Retreat
	case v.isTarget(g.At):
		g.Purpose = Capture
	case opposed:
		g.Purpose = Attack
	case v.threatened(g.At) && (v.owns(g.At) || o.Kind != adj.Move):
		g.Purpose, g.Target = Defend, adj.NoProvince
	case o.Kind == adj.Move:
		g.Purpose = Advance
	default:
		g.Purpose = Wait
	}
	if g.Rival = v.position.Owners[g.Target]; opposed {
		g.Rival = occupant.Power
	}
	return g
}

// targetFrom gives the centre to take that is nearest to a unit, if there is any.
func (v *outlook) targetFrom(u adj.Unit) adj.Province {
	m := v.state.Map
	for _, trip := range m.Spots[m.Spot(u.Type, u.Place)].Trips {
		if v.isTarget(adj.Province(trip.Center)) {
			return adj.Province(trip.Center)
		}
	}
	return adj.NoProvince
}
