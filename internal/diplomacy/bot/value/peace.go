package value

import (
	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// What a peace does to the odds for the later years. No game that the tables were
// learnt from had any.
const (
	peaceEnds   = 0.5 // multiplies each side's odds in the other's centres
	peaceRelief = 0.6 // adds to the logarithm of its odds everywhere, since it has a front the less
)

// takeSides notes which powers each is at peace with.
func (e *Estimator) takeSides() {
	for p := range e.sides {
		e.sides[p].foes, e.sides[p].spared = ^e.sides[p].lane.mask(), field.Only(adj.Power(p))
	}
	for friends := e.friends; friends != 0; friends &= friends - 1 {
		own, friend := &e.sides[e.power], &e.sides[lowest(friends)]
		own.foes, own.spared = own.foes&^friend.lane.mask(), own.spared|friends
		friend.foes, friend.spared = friend.foes&^own.lane.mask(), friend.spared|field.Only(e.power)
	}
}

// sparing gives the powers that leave a centre alone.
func (e *Estimator) sparing(c field.Province) field.Powers {
	occupant := field.Only(e.cells[c].occupant)
	switch owner := e.state.Owners[c]; {
	case owner == e.power:
		return e.friends &^ occupant
	case e.friends.Has(owner):
		return field.Only(e.power) &^ occupant
	default:
		return 0
	}
}

// spare takes those powers out of the contest for a centre.
func (e *Estimator) spare(c field.Province) {
	cell := &e.cells[c]
	for out := e.sparing(c); out != 0; out &= out - 1 {
		p := lowest(out)
		l := e.sides[p].lane
		if (cell.beside | cell.second).in(l) > 0 {
			e.sides[e.state.Owners[c]].relieved |= field.Only(p)
		}
		cell.near &^= field.Only(p)
		cell.beside &^= l.mask()
		cell.firm &^= l.mask()
		cell.effort &^= l.mask()
		cell.second &^= l.mask()
	}
}
