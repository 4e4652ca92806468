// Package scene answers what a reader of orders asks of the position: whose unit
// stands where, and how well an order fits.
package scene

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// Scene is what names are settled against.
type Scene struct {
	Board  *adjudicator.Board
	Pos    *adjudicator.Position // nil for a phase that is still to come
	Phase  adjudicator.PhaseKind
	Writer adjudicator.Power // NoPower if the orders are for every power

	// units holds, by province, one more than the index of the unit in Pos.
	units [adjudicator.MaxProvinces + 1]uint8
}

// Index must be called once the fields are set, since every name is looked up in the position.
func (s *Scene) Index() {
	if s.Pos != nil {
		for i, u := range slices.Backward(s.Pos.Units) {
			s.units[uint8(u.Province)] = uint8(i + 1)
		}
	}
}

// SpeaksFor reports whether the writer gives a power's orders.
func (s *Scene) SpeaksFor(p adjudicator.Power) bool {
	return s.Writer == adjudicator.NoPower || s.Writer == p
}

// Actor finds the unit that an order to a province would be for.
func (s *Scene) Actor(p adjudicator.Province) (adjudicator.Unit, bool) {
	if s.Pos == nil {
		return adjudicator.Unit{}, false
	}
	if d, ok := s.Pos.DislodgedAt(p); ok {
		return d.Unit, true
	}
	if i := s.units[uint8(p)]; i > 0 {
		return s.Pos.Units[i-1], true
	}
	return adjudicator.Unit{}, false
}

// Actors lists the writer's units that take orders in this phase.
func (s *Scene) Actors() []adjudicator.Unit {
	var units []adjudicator.Unit
	switch {
	case s.Pos == nil:
	case s.Phase == adjudicator.Retreats:
		for _, d := range s.Pos.Dislodged {
			units = append(units, d.Unit)
		}
	default:
		units = slices.Clone(s.Pos.Units)
	}
	return slices.DeleteFunc(units, func(u adjudicator.Unit) bool { return !s.SpeaksFor(u.Power) })
}

// Occupied reports whether a unit may stand in a province that t names.
func (s *Scene) Occupied(t *words.Token) bool {
	return slices.ContainsFunc(t.Word.Places, func(p adjudicator.Province) bool {
		_, ok := s.Actor(p)
		return ok || s.Pos == nil
	})
}

// OwnUnits lists the writer's units in the provinces that t names.
func (s *Scene) OwnUnits(t *words.Token) []adjudicator.Unit {
	var units []adjudicator.Unit
	for _, p := range t.Word.Places {
		if u, ok := s.Actor(p); ok && s.SpeaksFor(u.Power) {
			units = append(units, u)
		}
	}
	return units
}

// Commands reports whether the writer may have a unit in a province that t names.
func (s *Scene) Commands(t *words.Token) bool {
	return s.Pos == nil || slices.ContainsFunc(t.Word.Places, s.Owns)
}

// Sites reports whether t names a province where the writer may be giving an
// order: that of a unit, or in Winter a centre.
func (s *Scene) Sites(t *words.Token) bool {
	return s.Commands(t) || s.Phase == adjudicator.Adjustments &&
		slices.ContainsFunc(t.Word.Places, func(p adjudicator.Province) bool { return s.Pos.Owners[p] == s.Writer })
}

// OfType lists the writer's units of one type, or all of them for NoType.
func (s *Scene) OfType(t adjudicator.UnitType) []adjudicator.Unit {
	return slices.DeleteFunc(s.Actors(), func(u adjudicator.Unit) bool { return t != adjudicator.NoType && u.Type != t })
}

// Movers lists the writer's units that can step into a province that t names.
func (s *Scene) Movers(t *words.Token) []adjudicator.Unit {
	return slices.DeleteFunc(s.Actors(), func(u adjudicator.Unit) bool {
		return s.Phase == adjudicator.Adjustments || !slices.ContainsFunc(t.Word.Places, func(p adjudicator.Province) bool {
			return s.reaches(u, p) && s.allows(u.Move(adjudicator.Place{Province: p}), u, adjudicator.Unit{})
		})
	})
}

// Owns reports whether the writer has a unit in a province.
func (s *Scene) Owns(p adjudicator.Province) bool {
	u, ok := s.Actor(p)
	return ok && s.SpeaksFor(u.Power)
}

// Sea reports whether t can name a province that fleets convoy through.
func (s *Scene) Sea(t *words.Token) bool { return slices.ContainsFunc(t.Word.Places, s.Board.Convoys) }

// AtSea reports whether t can only name a sea, where no army stands.
func (s *Scene) AtSea(t *words.Token) bool {
	return !slices.ContainsFunc(t.Word.Places, func(p adjudicator.Province) bool { return s.Board.Terrain(p) != adjudicator.Sea })
}

// AllSeas reports whether each name of a route can be a sea.
func (s *Scene) AllSeas(route []*words.Token) bool {
	return !slices.ContainsFunc(route, func(t *words.Token) bool { return !s.Sea(t) })
}

// Overlap reports whether two lists share a province.
func Overlap(a, b []adjudicator.Province) bool {
	return slices.ContainsFunc(a, func(p adjudicator.Province) bool { return slices.Contains(b, p) })
}

// Fit ranks a reading of an order. A higher bit outweighs all below it, so that a
// name is never bent towards a legal order at the cost of the unit that was named.
type Fit uint8

// The parts of a fit.
const (
	Possible Fit = 1 << iota // the map allows it
	TargetTyped
	TargetThere
	UnitTyped
	UnitActs // the unit is the writer's and takes orders in this phase, or the site is the writer's
	UnitThere
)

// Fit ranks one reading of an order.
func (s *Scene) Fit(o adjudicator.Order) (f Fit) {
	if o.Kind == adjudicator.Build {
		return s.buildFit(o.Unit)
	}
	unit, there := s.Actor(o.Unit.Province)
	if s.Pos == nil {
		unit, there = o.Unit, true
	}
	if !there {
		return 0
	}
	if s.Pos == nil || s.SpeaksFor(unit.Power) {
		f |= UnitThere
		if s.Pos == nil || s.Phase != adjudicator.Retreats || slices.Contains(s.Actors(), unit) {
			f |= UnitActs
		}
	}
	if s.MayBe(o.Unit, unit) {
		f |= UnitTyped
	}
	target := o.Target
	if target.Province != adjudicator.NoProvince {
		if s.Pos != nil {
			if target, there = s.Pos.UnitAt(target.Province); !there {
				return f
			}
		}
		if f |= TargetThere; s.MayBe(o.Target, target) {
			f |= TargetTyped
		}
	}
	if s.allows(o, unit, target) {
		f |= Possible
	}
	return f
}

// MayBe reports whether the type and nationality written for a unit can be right.
func (s *Scene) MayBe(written, unit adjudicator.Unit) bool {
	return (written.Power == adjudicator.NoPower || written.Power == unit.Power) &&
		(written.Type == adjudicator.NoType || written.Type == unit.Type && s.Suits(written))
}

// Suits reports whether a unit of this type can stand where it is.
func (s *Scene) Suits(u adjudicator.Unit) bool {
	terrain := s.Board.Terrain(u.Province)
	return (u.Type != adjudicator.Army || terrain != adjudicator.Sea) && (u.Type != adjudicator.Fleet || terrain != adjudicator.Inland)
}

func (s *Scene) buildFit(u adjudicator.Unit) (f Fit) {
	home := s.Board.Home(u.Province)
	if !s.Board.IsCenter(u.Province) || !s.Board.BuildAnywhere() && (home == adjudicator.NoPower || !s.SpeaksFor(home)) {
		return 0
	}
	if f = UnitThere; s.Suits(u) {
		f |= UnitTyped
	}
	if _, taken := s.Actor(u.Province); s.Pos == nil || !taken && s.SpeaksFor(s.Pos.Owners[u.Province]) {
		f |= UnitActs | Possible
	}
	return f
}

// allows reports whether the map and the fleets on it allow an order.
func (s *Scene) allows(o adjudicator.Order, unit, target adjudicator.Unit) bool {
	to := o.To.Province
	switch o.Kind {
	case adjudicator.Move, adjudicator.Retreat:
		if s.Pos != nil && s.Phase == adjudicator.Retreats {
			d, _ := s.Pos.DislodgedAt(unit.Province)
			return slices.ContainsFunc(d.Retreats, func(at adjudicator.Place) bool { return at.Province == to })
		}
		return s.reaches(unit, to) && !o.Via || s.convoyable(unit, to, adjudicator.NoProvince, o.Via)
	case adjudicator.SupportHold:
		return s.reaches(unit, target.Province)
	case adjudicator.SupportMove:
		return unit != target && s.reaches(unit, to) && (s.reaches(target, to) || s.convoyable(target, to, adjudicator.NoProvince, false))
	case adjudicator.Convoy:
		return s.Board.Convoys(unit.Province) && s.convoyable(target, to, unit.Province, true)
	}
	return true
}

// reaches reports whether a unit can step into a province. Of a unit that is not
// on the board yet, the type and the coast may be unknown.
func (s *Scene) reaches(u adjudicator.Unit, to adjudicator.Province) bool {
	if u.Type != adjudicator.Fleet && s.Board.Reaches(adjudicator.Army, u.Place, to) {
		return true
	}
	if u.Type == adjudicator.Army {
		return false
	}
	fromCoast := func(c adjudicator.Coast) bool {
		return s.Board.Reaches(adjudicator.Fleet, adjudicator.Place{Province: u.Province, Coast: c}, to)
	}
	return fromCoast(u.Coast) || s.Pos == nil && slices.ContainsFunc(s.Board.Coasts(u.Province), fromCoast)
}

// convoyable reports whether fleets join an army to a coast, with one of them in
// through if that is given. Without a position, a convoy that was asked for will do.
func (s *Scene) convoyable(army adjudicator.Unit, to, through adjudicator.Province, asked bool) bool {
	b := s.Board
	coastal := b.Terrain(army.Province) == adjudicator.Coastal && b.Terrain(to) == adjudicator.Coastal
	if !coastal || army.Type == adjudicator.Fleet || army.Province == to {
		return false
	}
	if s.Pos == nil {
		return asked
	}
	var chain []adjudicator.Province
	grow := func(from adjudicator.Province) {
		for _, p := range b.Neighbors(from) {
			if !b.Convoys(p) || slices.Contains(chain, p) {
				continue
			}
			if u, _ := s.Pos.UnitAt(p); u.Type == adjudicator.Fleet {
				chain = append(chain, p)
			}
		}
	}
	if through == adjudicator.NoProvince {
		grow(army.Province)
	} else {
		chain = append(chain, through)
	}
	for grown := 0; grown < len(chain); {
		grow(chain[grown])
		grown++
	}
	return Overlap(chain, b.Neighbors(army.Province)) && Overlap(chain, b.Neighbors(to))
}

// AsRead gives an order as it is shown back.
func (s *Scene) AsRead(o adjudicator.Order) adjudicator.Order {
	if s.Pos != nil {
		return s.Pos.AsRead(o)
	}
	if o.Kind == adjudicator.Build {
		empty := adjudicator.Position{Board: s.Board}
		return empty.AsRead(o)
	}
	if o.Kind == adjudicator.Move && s.Phase == adjudicator.Retreats {
		o.Kind = adjudicator.Retreat
	}
	return o
}

// Shown gives a candidate as it is read, or as written if it is a build of no type.
func (s *Scene) Shown(o adjudicator.Order) adjudicator.Order {
	if read := s.AsRead(o); read.Kind != adjudicator.NoOrder {
		return read
	}
	return o
}

// OrderSites lists the provinces to which the writer can give an order.
func (s *Scene) OrderSites() []adjudicator.Province {
	var sites []adjudicator.Province
	for _, u := range s.Actors() {
		sites = append(sites, u.Province)
	}
	if s.Pos != nil && s.Phase == adjudicator.Adjustments && s.Writer != adjudicator.NoPower {
		sites = append(sites, s.Pos.BuildSites(s.Writer)...)
	}
	return sites
}
