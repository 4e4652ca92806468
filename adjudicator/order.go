package adjudicator

import "slices"

// OrderKind says what an order tells a unit to do.
type OrderKind uint8

// The kinds of order, with the fields of [Order] that each uses besides Power.
const (
	NoOrder      OrderKind = iota
	Hold                   // Unit
	Move                   // Unit, To, Via, Route; in a retreat phase it means Retreat
	SupportHold            // Unit, Target
	SupportMove            // Unit, Target, To
	Convoy                 // Unit, Target, To
	Retreat                // Unit, To
	Disband                // Unit: a dislodged one, or one removed in Winter
	Build                  // Unit
	Waive                  // gives up one build
	Nonsense               // Unit: named, and followed by words that are no order
	NonsenseMove           // Unit: told to move to somewhere that is not on the board
)

// String gives a lower-case name such as "support_move".
func (k OrderKind) String() string {
	return nameOf(k, "none", "hold", "move", "support_hold", "support_move", "convoy",
		"retreat", "disband", "build", "waive", "nonsense", "nonsense_move")
}

// Order is one order. As written, it holds just what the player wrote, since the
// rules differ on missing and wrong labels and coasts: leave Power, Type and
// Coast of Unit and Target zero where they were left out. As played, Unit and
// Target are the true units.
type Order struct {
	Power  Power // who gave the order
	Kind   OrderKind
	Via    bool       // "via convoy"
	Unit   Unit       // the unit ordered, or to be built
	Target Unit       // the unit supported or convoyed
	To     Place      // where Unit or Target goes
	Route  []Province // the seas of a written convoy route, from the army's end; implies Via
}

// Equal reports whether the orders are the same in every field.
func (o Order) Equal(p Order) bool {
	return o.Power == p.Power && o.Kind == p.Kind && o.Via == p.Via && o.Unit == p.Unit &&
		o.Target == p.Target && o.To == p.To && slices.Equal(o.Route, p.Route)
}

// Hold orders the unit to hold.
func (u Unit) Hold() Order { return Order{Power: u.Power, Kind: Hold, Unit: u} }

// Move orders the unit to a place.
func (u Unit) Move(to Place) Order { return Order{Power: u.Power, Kind: Move, Unit: u, To: to} }

// SupportHold orders the unit to support another where it stands.
func (u Unit) SupportHold(target Unit) Order {
	return Order{Power: u.Power, Kind: SupportHold, Unit: u, Target: target}
}

// SupportMove orders the unit to support another's move.
func (u Unit) SupportMove(target Unit, to Place) Order {
	return Order{Power: u.Power, Kind: SupportMove, Unit: u, Target: target, To: to}
}

// Convoy orders the fleet to convoy an army.
func (u Unit) Convoy(army Unit, to Province) Order {
	return Order{Power: u.Power, Kind: Convoy, Unit: u, Target: army, To: Place{Province: to}}
}

// Retreat orders the dislodged unit to a place.
func (u Unit) Retreat(to Place) Order { return Order{Power: u.Power, Kind: Retreat, Unit: u, To: to} }

// Disband orders the unit off the board.
func (u Unit) Disband() Order { return Order{Power: u.Power, Kind: Disband, Unit: u} }

// Build orders the unit built.
func (u Unit) Build() Order { return Order{Power: u.Power, Kind: Build, Unit: u} }

// AsRead gives a written order as it is understood before any rule is applied,
// legal or not: units take their type and coast from the board, an army's
// destination has no coast, a fleet's has one if it was written or only
// one is in reach, and a move in a retreat phase is a retreat. Nonsense, and a
// build whose type cannot be told, give an Order of kind NoOrder.
//
// It is for showing an order back. Adjudicate the written order, not this one.
func (p *Position) AsRead(o Order) Order {
	b := p.Board
	switch o.Kind {
	case NoOrder, Nonsense, NonsenseMove:
		return Order{Power: o.Power}
	case Build:
		if o.Unit = b.toBuild(o.Unit); o.Unit.Type == NoType {
			return Order{Power: o.Power}
		}
		return o
	}
	if o.Kind == Move && p.Phase.Kind == Retreats {
		o.Kind = Retreat
	}
	if d, ok := p.DislodgedAt(o.Unit.Province); ok {
		o.Unit = d.Unit
	} else {
		o.Unit = p.trueUnit(o.Unit)
	}
	o.Target = p.trueUnit(o.Target)
	mover := o.Unit
	if o.Kind == SupportMove || o.Kind == Convoy {
		mover = o.Target
	}
	if !b.hasProvince(o.To.Province) || !b.hasProvince(mover.Province) {
		return o
	}
	if mover.Type == Army || !b.hasCoast(o.To) {
		o.To.Coast = NoCoast
	}
	if mover.Type == Fleet && o.To.Coast == NoCoast && b.misfit(Fleet, mover.Place) == "" {
		if first, n := coastsAmong(b.Moves(Fleet, mover.Place), o.To.Province); n == 1 {
			o.To.Coast = first
		}
	}
	return o
}

func (p *Position) trueUnit(written Unit) Unit {
	if u, ok := p.UnitAt(written.Province); ok {
		return u
	}
	if written.Type == Army {
		written.Coast = NoCoast
	}
	return written
}

// toBuild tells a build's type where it can (DATC 4.C.3), and drops a needless coast.
func (b *Board) toBuild(u Unit) Unit {
	if !b.hasProvince(u.Province) {
		return u
	}
	if u.Type == NoType && b.Terrain(u.Province) == Inland {
		u.Type = Army
	} else if u.Type == NoType && u.Coast != NoCoast {
		u.Type = Fleet
	}
	if u.Type == Army || !b.hasCoast(u.Place) {
		u.Coast = NoCoast
	}
	return u
}

// coastsAmong counts the places that lie in a province, and gives the first of
// their coasts in the order north, south, east, west.
func coastsAmong(places []Place, in Province) (first Coast, n int) {
	for _, at := range places {
		if at.Province == in {
			if n++; n == 1 || at.Coast < first {
				first = at.Coast
			}
		}
	}
	return first, n
}
