package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
)

// scene is what names are settled against.
type scene struct {
	board  *adjudicator.Board
	pos    *adjudicator.Position // nil for a phase that is still to come
	phase  adjudicator.PhaseKind
	writer adjudicator.Power // NoPower if the orders are for every power
}

func (s *scene) speaksFor(p adjudicator.Power) bool {
	return s.writer == adjudicator.NoPower || s.writer == p
}

// actor finds the unit that an order to a province would be for.
func (s *scene) actor(p adjudicator.Province) (adjudicator.Unit, bool) {
	if s.pos == nil {
		return adjudicator.Unit{}, false
	}
	if d, ok := s.pos.DislodgedAt(p); ok {
		return d.Unit, true
	}
	return s.pos.UnitAt(p)
}

// actors lists the writer's units that take orders in this phase.
func (s *scene) actors() []adjudicator.Unit {
	var units []adjudicator.Unit
	switch {
	case s.pos == nil:
	case s.phase == adjudicator.Retreats:
		for _, d := range s.pos.Dislodged {
			units = append(units, d.Unit)
		}
	default:
		units = slices.Clone(s.pos.Units)
	}
	return slices.DeleteFunc(units, func(u adjudicator.Unit) bool { return !s.speaksFor(u.Power) })
}

// occupied reports whether a unit may stand in a province that t names.
func (s *scene) occupied(t *token) bool {
	return slices.ContainsFunc(t.places, func(p adjudicator.Province) bool {
		_, ok := s.actor(p)
		return ok || s.pos == nil
	})
}

// ownUnits lists the writer's units in the provinces that t names.
func (s *scene) ownUnits(t *token) []adjudicator.Unit {
	var units []adjudicator.Unit
	for _, p := range t.places {
		if u, ok := s.actor(p); ok && s.speaksFor(u.Power) {
			units = append(units, u)
		}
	}
	return units
}

func (s *scene) sea(t *token) bool { return slices.ContainsFunc(t.places, s.board.Convoys) }

// atSea reports whether t can only name a sea, where no army stands.
func (s *scene) atSea(t *token) bool {
	return !slices.ContainsFunc(t.places, func(p adjudicator.Province) bool { return s.board.Terrain(p) != adjudicator.Sea })
}

func (s *scene) allSeas(route []*token) bool {
	return !slices.ContainsFunc(route, func(t *token) bool { return !s.sea(t) })
}

func overlap(a, b []adjudicator.Province) bool {
	return slices.ContainsFunc(a, func(p adjudicator.Province) bool { return slices.Contains(b, p) })
}

// fit ranks a reading of an order. A higher bit outweighs all below it, so that a
// name is never bent towards a legal order at the cost of the unit that was named.
type fit uint8

const (
	possible fit = 1 << iota // the map allows it
	targetTyped
	targetThere
	unitTyped
	unitActs // the unit is the writer's and takes orders in this phase, or the site is the writer's
	unitThere
)

func (s *scene) fit(o adjudicator.Order) (f fit) {
	if o.Kind == adjudicator.Build {
		return s.buildFit(o.Unit)
	}
	unit, there := s.actor(o.Unit.Province)
	if s.pos == nil {
		unit, there = o.Unit, true
	}
	if !there {
		return 0
	}
	if s.pos == nil || s.speaksFor(unit.Power) {
		f |= unitThere
		if s.pos == nil || s.phase != adjudicator.Retreats || slices.Contains(s.actors(), unit) {
			f |= unitActs
		}
	}
	if s.mayBe(o.Unit, unit) {
		f |= unitTyped
	}
	target := o.Target
	if target.Province != adjudicator.NoProvince {
		if s.pos != nil {
			if target, there = s.pos.UnitAt(target.Province); !there {
				return f
			}
		}
		if f |= targetThere; s.mayBe(o.Target, target) {
			f |= targetTyped
		}
	}
	if s.allows(o, unit, target) {
		f |= possible
	}
	return f
}

// mayBe reports whether the type and nationality written for a unit can be right.
func (s *scene) mayBe(written, unit adjudicator.Unit) bool {
	return (written.Power == adjudicator.NoPower || written.Power == unit.Power) &&
		(written.Type == adjudicator.NoType || written.Type == unit.Type && s.suits(written))
}

func (s *scene) suits(u adjudicator.Unit) bool {
	terrain := s.board.Terrain(u.Province)
	return (u.Type != adjudicator.Army || terrain != adjudicator.Sea) && (u.Type != adjudicator.Fleet || terrain != adjudicator.Inland)
}

func (s *scene) buildFit(u adjudicator.Unit) (f fit) {
	home := s.board.Home(u.Province)
	if !s.board.IsCenter(u.Province) || !s.board.BuildAnywhere() && (home == adjudicator.NoPower || !s.speaksFor(home)) {
		return 0
	}
	if f = unitThere; s.suits(u) {
		f |= unitTyped
	}
	if _, taken := s.actor(u.Province); s.pos == nil || !taken && s.speaksFor(s.pos.Owners[u.Province]) {
		f |= unitActs | possible
	}
	return f
}

// allows reports whether the map and the fleets on it allow an order.
func (s *scene) allows(o adjudicator.Order, unit, target adjudicator.Unit) bool {
	to := o.To.Province
	switch o.Kind {
	case adjudicator.Move, adjudicator.Retreat:
		if s.pos != nil && s.phase == adjudicator.Retreats {
			d, _ := s.pos.DislodgedAt(unit.Province)
			return slices.ContainsFunc(d.Retreats, func(at adjudicator.Place) bool { return at.Province == to })
		}
		return s.reaches(unit, to) && !o.Via || s.ferried(unit, to, adjudicator.NoProvince, o.Via)
	case adjudicator.SupportHold:
		return s.reaches(unit, target.Province)
	case adjudicator.SupportMove:
		return unit != target && s.reaches(unit, to) && (s.reaches(target, to) || s.ferried(target, to, adjudicator.NoProvince, false))
	case adjudicator.Convoy:
		return s.board.Convoys(unit.Province) && s.ferried(target, to, unit.Province, true)
	}
	return true
}

// reaches reports whether a unit can step into a province. Of a unit that is not
// on the board yet, the type and the coast may be unknown.
func (s *scene) reaches(u adjudicator.Unit, to adjudicator.Province) bool {
	if u.Type != adjudicator.Fleet && s.board.Reaches(adjudicator.Army, u.Place, to) {
		return true
	}
	if u.Type == adjudicator.Army {
		return false
	}
	fromCoast := func(c adjudicator.Coast) bool {
		return s.board.Reaches(adjudicator.Fleet, adjudicator.Place{Province: u.Province, Coast: c}, to)
	}
	return fromCoast(u.Coast) || s.pos == nil && slices.ContainsFunc(s.board.Coasts(u.Province), fromCoast)
}

// ferried reports whether fleets join an army to a coast, with one of them in
// through if that is given. Without a position, a convoy that was asked for will do.
func (s *scene) ferried(army adjudicator.Unit, to, through adjudicator.Province, asked bool) bool {
	b := s.board
	coastal := b.Terrain(army.Province) == adjudicator.Coastal && b.Terrain(to) == adjudicator.Coastal
	if !coastal || army.Type == adjudicator.Fleet || army.Province == to {
		return false
	}
	if s.pos == nil {
		return asked
	}
	var chain []adjudicator.Province
	grow := func(from adjudicator.Province) {
		for _, p := range b.Neighbors(from) {
			if !b.Convoys(p) || slices.Contains(chain, p) {
				continue
			}
			if u, _ := s.pos.UnitAt(p); u.Type == adjudicator.Fleet {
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
	return overlap(chain, b.Neighbors(army.Province)) && overlap(chain, b.Neighbors(to))
}

// asRead gives an order as it is shown back.
func (s *scene) asRead(o adjudicator.Order) adjudicator.Order {
	if s.pos != nil {
		return s.pos.AsRead(o)
	}
	if o.Kind == adjudicator.Build {
		empty := adjudicator.Position{Board: s.board}
		return empty.AsRead(o)
	}
	if o.Kind == adjudicator.Move && s.phase == adjudicator.Retreats {
		o.Kind = adjudicator.Retreat
	}
	return o
}

// shown gives a candidate as it is read, or as written if it is a build of no type.
func (s *scene) shown(o adjudicator.Order) adjudicator.Order {
	if read := s.asRead(o); read.Kind != adjudicator.NoOrder {
		return read
	}
	return o
}

// orderSites lists the provinces to which the writer can give an order.
func (s *scene) orderSites() []adjudicator.Province {
	var sites []adjudicator.Province
	for _, u := range s.actors() {
		sites = append(sites, u.Province)
	}
	if s.pos != nil && s.phase == adjudicator.Adjustments && s.writer != adjudicator.NoPower {
		sites = append(sites, s.pos.BuildSites(s.writer)...)
	}
	return sites
}
