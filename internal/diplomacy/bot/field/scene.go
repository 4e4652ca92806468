package field

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// UnitID numbers the units of a Scene.
type UnitID uint8

// NoUnit is the absence of a unit.
const NoUnit UnitID = 255

// Kind is a kind of order.
type Kind uint8

// The kinds of order.
const (
	Hold Kind = iota
	Move
	Sail // a move by convoy
	SupportHold
	SupportMove
	Convoy
	NumKinds = iota
)

// Order is a legal order for a movement phase. Which unit it is for follows from
// its place in a list.
type Order struct {
	Kind Kind
	To   Province // where the unit, or the one that it helps, is to end
	Aim  UnitID   // the unit helped
	Spot SpotID   // where a move ends
}

// Moves reports whether the unit is to leave, by land or by sea.
func (o Order) Moves() bool { return o.Kind == Move || o.Kind == Sail }

// Supports reports whether the order is a support of either kind.
func (o Order) Supports() bool { return o.Kind == SupportHold || o.Kind == SupportMove }

// Matches reports whether a support or convoy fits the order of the unit helped.
func (o Order) Matches(helped Order) bool {
	switch o.Kind {
	case SupportHold:
		return !helped.Moves()
	case Convoy:
		return helped.Kind == Sail && helped.To == o.To
	default:
		return helped.Moves() && helped.To == o.To
	}
}

// Crossing is a convoy that a power can make with its own fleets.
type Crossing struct {
	Sail   Order
	Fleets []UnitID // from the army's end
}

// Scene is a State before a movement phase, with what its units can do.
type Scene struct {
	State     *State
	Map       *Map
	Units     []Unit
	UnitIn    PerProvince[UnitID]
	Beside    PerProvince[[]UnitID] // the units that can enter, and so support
	Crossings [][]Crossing          // by UnitID
}

// NewScene surveys a state.
func NewScene(state *State) *Scene {
	s := &Scene{State: state, Map: state.Map, Units: state.Units, Crossings: make([][]Crossing, len(state.Units))}
	for p := range s.UnitIn {
		s.UnitIn[p] = NoUnit
	}
	for i, u := range s.Units {
		s.UnitIn[u.At] = UnitID(i)
		for _, p := range s.Map.Spots[u.Spot].Reach {
			s.Beside[p] = append(s.Beside[p], UnitID(i))
		}
	}
	for i, u := range s.Units {
		if s.Spot(UnitID(i)).Type == adj.Army && len(s.Map.Seas[u.At]) > 0 {
			s.findCrossings(UnitID(i))
		}
	}
	return s
}

// Spot gives the spot in which a unit stands.
func (s *Scene) Spot(i UnitID) *Spot { return &s.Map.Spots[s.Units[i].Spot] }

// PowerIn gives the power whose unit stands in a province, or NoPower.
func (s *Scene) PowerIn(p Province) adj.Power {
	if s.UnitIn[p] == NoUnit {
		return adj.NoPower
	}
	return s.Units[s.UnitIn[p]].Power
}

// Count gives the numbers of a power's units and of all others' that can enter a province.
func (s *Scene) Count(power adj.Power, p Province) (own, others int) {
	for _, i := range s.Beside[p] {
		if s.Units[i].Power == power {
			own++
		}
	}
	return own, len(s.Beside[p]) - own
}

// findCrossings lists an army's shortest route to each shore it cannot walk to in
// one step. A shortest route has no spare fleet, and the rule sets differ only on
// convoys between neighbours, so with its route written out such a move means the
// same under all of them.
func (s *Scene) findCrossings(army UnitID) {
	u := s.Units[army]
	var sailed, landed PerProvince[bool]
	landed[u.At] = true
	for _, p := range s.Spot(army).Reach {
		landed[p] = true
	}
	extend := func(route []UnitID, end Province) (longer [][]UnitID) {
		for _, sea := range s.Map.Seas[end] {
			fleet := s.UnitIn[sea]
			if s.PowerIn(sea) == u.Power && !sailed[sea] && s.Spot(fleet).Type == adj.Fleet && slices.Contains(s.Beside[end], fleet) {
				sailed[sea] = true
				longer = append(longer, append(slices.Clone(route), fleet))
			}
		}
		return longer
	}
	for routes := extend(nil, u.At); len(routes) > 0; routes = routes[1:] {
		route := routes[0]
		last := s.Spot(route[len(route)-1])
		for _, shore := range last.Reach {
			if !s.Map.IsSea[shore] && !landed[shore] && !slices.Contains(route, s.UnitIn[shore]) {
				landed[shore] = true
				sail := Order{Kind: Sail, To: shore, Spot: s.Map.spotAt[shore][armySlot]}
				s.Crossings[army] = append(s.Crossings[army], Crossing{sail, route})
			}
		}
		routes = append(routes, extend(route, last.Province)...)
	}
}

// Fleets gives the own fleets that carry an army to a shore, if any can.
func (s *Scene) Fleets(army UnitID, to Province) []UnitID {
	for _, c := range s.Crossings[army] {
		if c.Sail.To == to {
			return c.Fleets
		}
	}
	return nil
}

// Hold orders a unit to hold.
func (s *Scene) Hold(i UnitID) Order { return Order{Kind: Hold, To: s.Units[i].At} }

// Move orders a unit to a spot next to it.
func (s *Scene) Move(to SpotID) Order {
	return Order{Kind: Move, To: s.Map.Spots[to].Province, Spot: to}
}

// Enter orders a unit into a province, on the first coast that it reaches. It
// holds if it reaches none.
func (s *Scene) Enter(i UnitID, p Province) Order {
	for _, to := range s.Spot(i).Next {
		if s.Map.Spots[to].Province == p {
			return s.Move(to)
		}
	}
	return s.Hold(i)
}

// Support gives the support that fits a unit's order.
func (s *Scene) Support(aim UnitID, o Order) Order {
	if o.Moves() {
		return Order{Kind: SupportMove, To: o.To, Aim: aim}
	}
	return Order{Kind: SupportHold, To: s.Units[aim].At, Aim: aim}
}

// Goal is the province in which an order wants its unit to end.
func (s *Scene) Goal(i UnitID, o Order) Province {
	if o.Moves() {
		return o.To
	}
	return s.Units[i].At
}

// Pack gives a legal order, as played, in the scene's form. It fails if the order
// names a unit that the scene leaves out.
func (s *Scene) Pack(o adj.Order) (_ UnitID, _ Order, ok bool) {
	i, aim, to := s.UnitIn[o.Unit.Province], s.UnitIn[o.Target.Province], Province(o.To.Province)
	if i == NoUnit {
		return i, Order{}, false
	}
	switch o.Kind {
	case adj.Move:
		move := s.Move(s.Map.Spot(s.Spot(i).Type, o.To))
		if !slices.Contains(s.Spot(i).Reach, to) {
			move.Kind = Sail
		}
		return i, move, true
	case adj.SupportHold:
		return i, Order{Kind: SupportHold, To: Province(o.Target.Province), Aim: aim}, aim != NoUnit
	case adj.SupportMove:
		return i, Order{Kind: SupportMove, To: to, Aim: aim}, aim != NoUnit
	case adj.Convoy:
		return i, Order{Kind: Convoy, To: to, Aim: aim}, aim != NoUnit
	default:
		return i, s.Hold(i), true
	}
}

// Unpack gives one unit's order, out of the orders of all, as the adjudicator takes
// it. A support names the coast of a move, as some rules demand and all allow.
func (s *Scene) Unpack(i UnitID, all []Order) adj.Order {
	o, u := all[i], s.Map.Unpack(s.Units[i])
	aim := s.Map.Unpack(s.Units[o.Aim])
	switch o.Kind {
	case Move:
		return u.Move(s.Map.Spots[o.Spot].Place)
	case Sail:
		sail := u.Move(s.Map.Spots[o.Spot].Place)
		sail.Via = true
		for _, fleet := range s.Fleets(i, o.To) {
			sail.Route = append(sail.Route, adj.Province(s.Units[fleet].At))
		}
		return sail
	case SupportHold:
		return u.SupportHold(aim)
	case SupportMove:
		move := all[o.Aim]
		if !o.Matches(move) {
			move = s.Enter(o.Aim, o.To)
		}
		if !move.Moves() {
			return u.SupportMove(aim, adj.Place{Province: adj.Province(o.To)})
		}
		return u.SupportMove(aim, s.Map.Spots[move.Spot].Place)
	case Convoy:
		return u.Convoy(aim, adj.Province(o.To))
	default:
		return u.Hold()
	}
}
