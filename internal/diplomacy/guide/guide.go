// Package guide makes what it can of a text in which the order reader found nothing. It
// tells what stands in the places named, how the writer's units get there, and which
// order the text may have meant, given those on file. It files nothing.
package guide

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/listing"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

// mostTold is how many provinces, and how many powers, one answer tells of.
const mostTold = 3

// The words that make an order of a sentence about a place, and those that unmake it.
const (
	staying  = "stay stays staying hold holds holding sit remain defend guard protect"
	going    = "move moving go going send sail march head attack take invade grab get put build retreat run mean meant instead want try remove disband"
	doubting = "cancel scrap forget drop undo not dont wont never cant shouldnt didnt anywhere anything except than avoid alone if unless or how what whats where wheres who why which when is does did support help convoy"
)

// A Guide answers one power in one position.
type Guide struct {
	Words  *templates.Set
	Reader *order.Reader
	Now    *adj.Position
	Rules  adj.Rules
	Power  adj.Power
	// Legal are all the orders that the power can give now.
	Legal []adj.Order
}

// Read words what a text names, and returns the one order that it seems to mean, if there
// is one. A text that names no unit is first taken to be about those in lately.
func (g Guide) Read(text string, lately []adj.Province) (facts []string, meant adj.Order) {
	m := g.mentions(text)
	if fits := g.fitting(&m, lately); len(fits) == 1 && !m.says(doubting) && (m.says(going+" "+staying) || len(m.words) <= 3 || m.pointsAt(fits[0])) {
		return nil, fits[0]
	}
	for _, p := range m.provinces[:min(len(m.provinces), mostTold)] {
		facts = append(facts, g.Words.Text("diplomacy.guide.province", g.province(p, m.kind)))
	}
	for _, power := range m.powers[:min(len(m.powers), mostTold)] {
		facts = append(facts, g.Words.Text("diplomacy.guide.power", g.power(power)))
	}
	if len(facts) == 0 && m.kind != adj.NoType {
		own := slices.CompactFunc(g.legal(func(o adj.Order) bool { return isOf(o, m.kind) }), func(a, b adj.Order) bool { return a.Unit.Province == b.Unit.Province })
		for _, o := range own[:min(len(own), mostTold)] {
			facts = append(facts, g.Words.Text("diplomacy.guide.province", g.province(o.Unit.Province, m.kind)))
		}
	}
	return facts, adj.Order{}
}

// pointsAt reports whether a short text with no verb still says all that an order needs.
func (m *mentions) pointsAt(o adj.Order) bool {
	const longest = 7 // words
	return len(m.words) <= longest && (m.says("coast") && m.coast != adj.NoCoast || o.Kind == adj.Build && m.kind != adj.NoType && len(m.provinces) == 1)
}

func (g Guide) legal(fits func(adj.Order) bool) []adj.Order { return slice.Filter(g.Legal, fits) }

func (g Guide) takesOrders(p adj.Province) bool {
	return slices.ContainsFunc(g.Legal, func(o adj.Order) bool { return o.Unit.Province == p })
}

func goes(o adj.Order) bool { return o.Kind == adj.Move || o.Kind == adj.Retreat }

func isOf(o adj.Order, kind adj.UnitType) bool { return kind == adj.NoType || o.Unit.Type == kind }

// fitting lists the legal orders that agree with all that is mentioned.
func (g Guide) fitting(m *mentions, lately []adj.Province) []adj.Order {
	units := slice.Filter(m.provinces, g.takesOrders)
	goals := slice.Filter(m.provinces, func(p adj.Province) bool { return !g.takesOrders(p) })
	fits := g.legal(func(o adj.Order) bool {
		switch {
		case !isOf(o, m.kind), len(units) > 0 && !slices.Contains(units, o.Unit.Province):
			return false
		case m.coast != adj.NoCoast && len(goals) == 0:
			return goes(o) && o.To.Coast == m.coast || o.Kind == adj.Build && o.Unit.Coast == m.coast
		case m.coast != adj.NoCoast && o.To.Coast != adj.NoCoast && o.To.Coast != m.coast:
			return false
		case len(goals) > 0:
			return goes(o) && slices.Contains(goals, o.To.Province) && !m.says(staying)
		case o.Kind == adj.Build:
			return len(units) > 0 || m.kind != adj.NoType
		case o.Kind == adj.Disband:
			return m.says("remove disband")
		}
		return o.Kind == adj.Hold && m.says(staying)
	})
	if recent := slice.Filter(fits, func(o adj.Order) bool { return slices.Contains(lately, o.Unit.Province) }); len(recent) > 0 && !m.says("both all") {
		return recent
	}
	return fits
}

// provinceFacts is the data of the wording "diplomacy.guide.province".
type provinceFacts struct {
	Name, Owner, Holder, Unit string
	Centre, Own, Taking       bool
	// Orders are for the writer's unit there, or else lead there; Support backs the first.
	Orders  []string
	Support string
	// Route is the shortest way of the unit Traveller, where none arrives in one move.
	Traveller string
	Route     []string
}

func (g Guide) province(p adj.Province, kind adj.UnitType) provinceFacts {
	b := g.Now.Board
	f := provinceFacts{Name: b.ProvinceName(p), Centre: b.IsCenter(p), Own: g.takesOrders(p)}
	if f.Centre && g.Now.Owners[p] != adj.NoPower {
		f.Owner = b.PowerName(g.Now.Owners[p])
	}
	u, occupied := g.Now.UnitAt(p)
	if occupied {
		f.Holder, f.Unit, f.Taking = b.PowerName(u.Power), listing.Unit(b, u), f.Centre && g.Now.Owners[p] != u.Power
	}
	orders := g.legal(func(o adj.Order) bool { return goes(o) && o.To.Province == p && isOf(o, kind) })
	switch {
	case f.Own:
		orders = g.examples(p)
	case len(orders) > 0:
		if backing := g.legal(func(o adj.Order) bool {
			return o.Kind == adj.SupportMove && o.To.Province == p && o.Target.Province == orders[0].Unit.Province
		}); len(backing) > 0 {
			f.Support = order.Words(b, backing[0])
		}
	case !occupied || u.Power != g.Power:
		f.Traveller, f.Route = g.route(p, kind)
	}
	for _, o := range orders {
		f.Orders = append(f.Orders, `"`+order.Words(b, o)+`"`)
	}
	return f
}

// examples gives one order of each simple kind for a unit, or each build in a centre.
func (g Guide) examples(p adj.Province) []adj.Order {
	simple := g.legal(func(o adj.Order) bool { return o.Unit.Province == p && o.Target.Province == adj.NoProvince })
	return slices.CompactFunc(simple, func(a, b adj.Order) bool { return a.Kind == b.Kind && a.Unit.Type == b.Unit.Type })
}

// route finds the unit that needs the fewest moves to a province, without a convoy.
func (g Guide) route(to adj.Province, kind adj.UnitType) (traveller string, stops []string) {
	type walk struct {
		unit  adj.Unit
		at    adj.Place
		stops []string
	}
	type visit struct {
		kind adj.UnitType
		at   adj.Place
	}
	b, seen := g.Now.Board, map[visit]bool{}
	var queue []walk
	for _, u := range g.Now.UnitsOf(g.Power) {
		if kind == adj.NoType || u.Type == kind {
			queue = append(queue, walk{unit: u, at: u.Place})
		}
	}
	for i := 0; i < len(queue); i++ {
		w := queue[i]
		if w.at.Province == to {
			return listing.Unit(b, w.unit), w.stops
		}
		for _, next := range b.Moves(w.unit.Type, w.at) {
			if v := (visit{w.unit.Type, next}); !seen[v] {
				seen[v], queue = true, append(queue, walk{w.unit, next, append(slices.Clone(w.stops), b.PlaceName(next))})
			}
		}
	}
	return "", nil
}

// powerFacts is the data of the wording "diplomacy.guide.power".
type powerFacts struct {
	Name           string
	Units, Centres []string
}

func (g Guide) power(power adj.Power) powerFacts {
	b := g.Now.Board
	f := powerFacts{Name: b.PowerName(power)}
	for _, u := range g.Now.UnitsOf(power) {
		f.Units = append(f.Units, listing.Unit(b, u))
	}
	for _, p := range g.Now.CentersOf(power) {
		f.Centres = append(f.Centres, b.ProvinceName(p))
	}
	return f
}
