package movemaker

import (
	"slices"
	"strings"
)

// A Menu lists the legal orders of one seat in the open phase. It is empty for a
// seat that owes none.
type Menu struct {
	Decisions []Decision
	// Due is how many of the decisions need an order. It is less than all of them
	// where the seat picks some, as among builds or removals.
	Due int
}

// A Decision takes at most one order. It is about a unit, a centre to build in, one
// build that may be waived, or the whole move of a game without units.
type Decision struct {
	// Name is "Army Paris", or "Paris" for a centre. It is empty for the others.
	Name string
	// Place is where the unit or centre is on the picture: "PAR", "STP/SC".
	Place  string
	Orders []ListedOrder
	// Filed is the order on file, if any. It need not be among Orders.
	Filed ListedOrder
}

// Province is the decision's place without its coast.
func (d Decision) Province() string {
	province, _, _ := strings.Cut(d.Place, "/")
	return province
}

// Reaches reports whether the decision's unit can move to a province.
func (d Decision) Reaches(province string) bool {
	return slices.ContainsFunc(d.Orders, func(o ListedOrder) bool {
		to, _, _ := strings.Cut(o.To, "/")
		return o.Action == Moves && to == province
	})
}

// A ListedOrder is an order as a [Menu] gives it.
type ListedOrder struct {
	// Notation reads as this order and no other: "A PAR - BUR", "pit 3".
	Notation string
	// Words are "Army Paris moves to Burgundy", or "sows 4 seeds".
	Words string
	// Action is empty in a game without units.
	Action Action
	// Target is the place of the unit that is supported or convoyed. To is where
	// the unit or its target goes, or where a unit is built.
	Target, To string
}

// An Action is a kind of order for a unit.
type Action string

// The actions.
const (
	Holds       Action = "hold"
	Moves       Action = "move"
	Supports    Action = "support"
	Convoys     Action = "convoy"
	Retreats    Action = "retreat"
	Disbands    Action = "disband"
	BuildsArmy  Action = "army"
	BuildsFleet Action = "fleet"
	Waives      Action = "waive"
)
