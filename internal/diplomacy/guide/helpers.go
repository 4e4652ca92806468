package guide

import (
	"cmp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/slice"
)

const (
	supporting = "support supports supporting supported help helps helping helped backs backing backed backup assist assists assisting"
	carrying   = "convoy convoys convoying carry carries carrying ferry ferries ferrying transport transports"
	// linking words stand among units that do the same thing.
	linking = "and the my both in army fleet should will can must to also"
)

// Helpers lists the writer's units that a sentence has support or carry another: those just
// before the verb, or after it in "with help from Gascony".
func (g Guide) Helpers(text string) (units []adj.Province) {
	m := g.mentions(text)
	for i, word := range m.words {
		backsUp := word == "back" && slices.Contains(m.words[i:min(i+3, len(m.words))], "up")
		if !backsUp && !isAny(word, supporting+" "+carrying) {
			continue
		}
		from, step := i-1, -1
		if i+1 < len(m.words) && isAny(m.words[i+1], "from by of") {
			from, step = i+2, 1
		}
		for j := from; j >= 0 && j < len(m.words); j += step {
			unit := g.unitAt(&m, j)
			if unit == adj.NoProvince && !isAny(m.words[j], linking) || step < 0 && m.isRoute(j) {
				break
			}
			if unit != adj.NoProvince && !slices.Contains(units, unit) {
				units = append(units, unit)
			}
			if unit != adj.NoProvince && strings.HasSuffix(word, "s") {
				break // the verb has one subject
			}
		}
	}
	return units
}

// unitAt gives the writer's unit that a word names: by its province, or as the only one of its kind.
func (g Guide) unitAt(m *mentions, i int) adj.Province {
	if u, there := g.Now.UnitAt(m.places[i]); there && u.Power == g.Power {
		return u.Province
	}
	kind := kindOf(m.words[i])
	if own := slice.Filter(g.Now.UnitsOf(g.Power), func(u adj.Unit) bool { return u.Type == kind }); len(own) == 1 {
		return own[0].Province
	}
	return adj.NoProvince
}

// Help gives a unit's support or convoy for the one of some moves that fits a sentence.
// It is NoOrder if none does, or several.
func (g Guide) Help(text string, unit adj.Province, moves []adj.Order) adj.Order {
	m, kind, helpers := g.mentions(text), adj.SupportMove, g.Helpers(text)
	if m.says(carrying) {
		kind = adj.Convoy
	}
	named := slice.Filter(m.provinces, func(p adj.Province) bool { return !slices.Contains(helpers, p) })
	var fits []adj.Order
	for _, move := range moves {
		if len(m.powers) == 0 && !slices.ContainsFunc(named, func(p adj.Province) bool { return p != move.Unit.Province && p != move.To.Province }) {
			fits = append(fits, g.helping(unit, kind, move)...)
		}
	}
	return only(fits)
}

// helping gives the legal order of a kind, if there is one, by which a unit helps a move.
func (g Guide) helping(unit adj.Province, kind adj.OrderKind, move adj.Order) []adj.Order {
	fits := slice.Filter(adj.LegalOrders(g.Now, g.Rules, unit), func(o adj.Order) bool {
		return o.Kind == kind && o.Target.Province == move.Unit.Province && o.To.Province == move.To.Province && (o.To.Coast == adj.NoCoast || o.To.Coast == move.To.Coast)
	})
	return fits[:min(len(fits), 1)]
}

// Follow turns "Gascony supports Paris", where Paris makes a move, into the support of that
// move. It is NoOrder if the text asks for a hold, or is notation.
func (g Guide) Follow(text string, support, move adj.Order) adj.Order {
	if m := g.mentions(text); !m.says(supporting) || m.says(staying+" h place") {
		return adj.Order{}
	}
	return only(g.helping(support.Unit.Province, adj.SupportMove, move))
}

// Echoing lists the units in a clause that says no more than "Picardy too".
func (g Guide) Echoing(clause string) (units []adj.Province) {
	const echoes = "too also well same likewise ditto"
	m := g.mentions(clause)
	for i, word := range m.words {
		switch unit := g.unitAt(&m, i); {
		case unit != adj.NoProvince && !slices.Contains(units, unit):
			units = append(units, unit)
		case unit == adj.NoProvince && !isAny(word, echoes+" "+linking+" as do does thing for with yes ok oh"):
			return nil
		}
	}
	if !m.says(echoes) {
		return nil
	}
	return units
}

// Echo gives a unit the order that another has, or NoOrder if it cannot do that.
func (g Guide) Echo(unit adj.Province, model adj.Order) adj.Order {
	return only(slice.Filter(adj.LegalOrders(g.Now, g.Rules, unit), func(o adj.Order) bool {
		return o.Kind == model.Kind && o.Target.Province == model.Target.Province && o.To == model.To && o.Via == model.Via
	}))
}

// Founded reports whether a text names the destination of an order, and the unit that it helps.
func (g Guide) Founded(text string, o adj.Order) bool {
	m := g.mentions(text)
	named := func(p adj.Province) bool {
		return p == adj.NoProvince || slices.Contains(m.provinces, p) || m.says(strings.ToLower(g.Now.Board.Abbr(p)))
	}
	return named(o.To.Province) && (named(o.Target.Province) || slices.Contains(m.powers, o.Target.Power) || o.Target.Power == g.Power && o.Kind != adj.SupportHold)
}

// WithCoast gives a move or a build the coast that a text names, if it names one.
func (g Guide) WithCoast(text string, o adj.Order) adj.Order {
	place := &o.To
	if o.Kind == adj.Build {
		place = &o.Unit.Place
	}
	if coast := g.mentions(text).coast; o.Unit.Type == adj.Fleet && place.Coast == adj.NoCoast && slices.Contains(g.Now.Board.Coasts(place.Province), coast) {
		place.Coast = coast
	}
	return o
}

// Amend reads a short reply as a change to one part of one of some orders: "to London" after
// a convoy, "make it in Brest" after a build. It returns that order and the new one, or NoOrder.
func (g Guide) Amend(text string, orders []adj.Order) (was, now adj.Order) {
	const longest = 12 // words
	m := g.mentions(text)
	if len(m.words) > longest || len(m.provinces) > 1 || len(m.provinces) == 0 && m.kind == adj.NoType || m.says(doubting) {
		return was, now
	}
	names := func(p adj.Province) bool { return slices.Contains(m.provinces, p) }
	if same := slice.Filter(orders, func(o adj.Order) bool { return names(o.Unit.Province) }); len(same) > 0 {
		orders = same
	}
	was = only(orders)
	return was, only(g.legal(func(o adj.Order) bool {
		switch {
		case o.Kind != was.Kind:
			return false
		case o.Kind == adj.Build:
			site, kind := names(o.Unit.Province) || len(m.provinces) == 0 && o.Unit.Province == was.Unit.Province, cmp.Or(m.kind, was.Unit.Type)
			return site && o.Unit.Type == kind && m.says("make instead actually meant rather change switch")
		}
		return o.Target.Province != adj.NoProvince && o.Unit.Province == was.Unit.Province && o.Target.Province == was.Target.Province &&
			names(o.To.Province) && m.kind == adj.NoType && !m.says("move moves go goes sail sails attack attacks")
	}))
}

// Redirect reads a reply that is little more than a place as where the one offered move, hold
// or build should go. It returns that order and the new one, or NoOrder.
func (g Guide) Redirect(text string, offered []adj.Order) (was, now adj.Order) {
	m := g.mentions(text)
	if was = only(offered); len(m.provinces) != 1 || was.Target.Province != adj.NoProvince {
		return was, now
	}
	for i, word := range m.words {
		if m.places[i] == adj.NoProvince && kindOf(word) == adj.NoType && !isAny(word, "no nope to into in the a an go like as i said meant it make that actually please sorry") {
			return was, now
		}
	}
	return was, only(g.legal(func(o adj.Order) bool {
		if was.Kind == adj.Build {
			return o.Kind == adj.Build && o.Unit.Province == m.provinces[0] && o.Unit.Type == cmp.Or(m.kind, was.Unit.Type) && o.Unit != was.Unit
		}
		return (o.Kind == adj.Move && !o.Via || o.Kind == adj.Retreat) && o.Unit.Province == was.Unit.Province && o.To.Province == m.provinces[0] && o.To != was.To
	}))
}

func only(orders []adj.Order) adj.Order {
	if len(orders) != 1 {
		return adj.Order{}
	}
	return orders[0]
}

// Terms gives the words by which a reply can name a province, and the kind of unit there.
func Terms(b *adj.Board, p adj.Province, kind adj.UnitType) string {
	if p == adj.NoProvince {
		return ""
	}
	name := strings.Join(wordsOf(b.ProvinceName(p)+" "+b.Abbr(p)), " ")
	return strings.TrimSpace(name + " " + map[adj.UnitType]string{adj.Army: "army", adj.Fleet: "fleet boat ship"}[kind])
}
