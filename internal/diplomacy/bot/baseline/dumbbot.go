// Package baseline holds the players that ours is measured against: one by the
// method of David Norman's DumbBot, and one that orders at random.
package baseline

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// DumbBot plays on one board by valuing every place and sending each unit to the
// best in its reach. It looks at no rival's moves and never convoys. It is safe
// for concurrent use.
type DumbBot struct{ graph graph }

// NewDumbBot prepares to play on a board.
func NewDumbBot(b *adj.Board) *DumbBot { return &DumbBot{newGraph(b)} }

// turn is one power's work on one phase.
type turn struct {
	graph graph
	provinceValues
	position *adj.Position
	power    adj.Power
	dice     *rand.Rand
	value    []float64                  // by stance
	given    map[adj.Province]adj.Order // by the unit's province
}

// Orders gives a power's orders for a phase of any kind.
func (d *DumbBot) Orders(p *adj.Position, power adj.Power, dice *rand.Rand) []adj.Order {
	t := turn{graph: d.graph, provinceValues: newSurvey(p, power), position: p, power: power, dice: dice}
	t.value = t.graph.values(t.provinceValues, p.Phase.Season)
	switch {
	case p.Phase.Kind == adj.Movement:
		return t.moves()
	case p.Phase.Kind == adj.Retreats:
		return t.retreats()
	case p.Owed(power) > 0:
		return t.builds()
	}
	return t.removals()
}

func (t *turn) valueOf(s unitPlace) float64 { return t.value[t.graph.index[s]] }

// choose takes the best stance, but steps on to the next best with a chance
// that falls from a half to nothing as the gap between them nears a tenth.
func (t *turn) choose(from []unitPlace) int {
	slices.SortStableFunc(from, func(a, b unitPlace) int { return cmp.Compare(t.valueOf(b), t.valueOf(a)) })
	i := 0
	for ; i+1 < len(from); i++ {
		this, next := t.valueOf(from[i]), t.valueOf(from[i+1])
		gap := (this - next) / max(math.Abs(this), 1)
		if t.dice.Float64() >= 0.5-5*gap {
			break
		}
	}
	return i
}

func stancesOf(kind adj.UnitType, places []adj.Place) []unitPlace {
	stances := make([]unitPlace, len(places), len(places)+1)
	for i, at := range places {
		stances[i] = unitPlace{kind, at}
	}
	return stances
}

func (t *turn) moves() []adj.Order {
	units := t.position.UnitsOf(t.power)
	t.given = make(map[adj.Province]adj.Order, len(units))
	for _, i := range t.dice.Perm(len(units)) {
		t.order(units[i])
	}
	orders := make([]adj.Order, len(units))
	for i, u := range units {
		if orders[i] = t.given[u.Province]; orders[i].Kind == adj.Hold {
			orders[i] = t.employ(u, units)
		}
	}
	return orders
}

// order decides for a unit, unless that is done or under way.
func (t *turn) order(u adj.Unit) {
	if _, begun := t.given[u.Province]; begun {
		return
	}
	t.given[u.Province] = adj.Order{}
	options := append(stancesOf(u.Type, t.position.Board.Moves(u.Type, u.Place)), unitPlace{u.Type, u.Place})
	for {
		i := t.choose(options)
		if o, ok := t.goFor(u, options[i].Place); ok {
			t.given[u.Province] = o
			return
		}
		options = slices.Delete(options, i, i+1)
	}
}

// goFor gives the order of a unit that chose a place, or false if it must choose again.
func (t *turn) goFor(u adj.Unit, to adj.Place) (adj.Order, bool) {
	if to == u.Place {
		return u.Hold(), true
	}
	if friend, ok := t.position.UnitAt(to.Province); ok && friend.Power == t.power {
		t.order(friend)
		switch t.given[to.Province].Kind {
		case adj.NoOrder: // it is waiting on this very unit
			return adj.Order{}, false
		case adj.Move:
		default:
			return u.SupportHold(friend), t.competition[to.Province] > 1
		}
	}
	for _, from := range t.position.Board.Neighbors(to.Province) {
		if o := t.given[from]; o.Kind == adj.Move && o.To.Province == to.Province {
			return u.SupportMove(o.Unit, o.To), t.competition[to.Province] > 0
		}
	}
	return u.Move(to), true
}

// employ turns an idle hold into the support of most value, if any is needed.
func (t *turn) employ(u adj.Unit, friends []adj.Unit) adj.Order {
	best, most := u.Hold(), math.Inf(-1)
	for _, friend := range friends {
		at, order, rivals := friend.Place, u.SupportHold(friend), 1
		if o := t.given[friend.Province]; o.Kind == adj.Move {
			at, order, rivals = o.To, u.SupportMove(friend, o.To), 0
		}
		if t.competition[at.Province] <= rivals || !t.position.Board.Reaches(u.Type, u.Place, at.Province) {
			continue
		}
		if value := t.valueOf(unitPlace{friend.Type, at}); value > most {
			best, most = order, value
		}
	}
	return best
}

func (t *turn) retreats() (orders []adj.Order) {
	for _, i := range t.dice.Perm(len(t.position.Dislodged)) {
		d := t.position.Dislodged[i]
		if d.Power != t.power {
			continue
		}
		options := slices.DeleteFunc(stancesOf(d.Type, d.Retreats), func(s unitPlace) bool {
			return slices.ContainsFunc(orders, func(o adj.Order) bool { return o.To.Province == s.Province })
		})
		if len(options) == 0 {
			orders = append(orders, d.Disband())
			continue
		}
		i := t.choose(options)
		orders = append(orders, d.Retreat(options[i].Place))
	}
	return orders
}

func (t *turn) builds() (orders []adj.Order) {
	var options []unitPlace
	for _, site := range t.position.BuildSites(t.power) {
		options = append(options, stancesIn(t.position.Board, site)...)
	}
	for range t.position.Owed(t.power) {
		i := t.choose(options)
		best := options[i]
		orders = append(orders, adj.Unit{Power: t.power, Type: best.kind, Place: best.Place}.Build())
		options = slices.DeleteFunc(options, func(s unitPlace) bool { return s.Province == best.Province })
	}
	return orders
}

func (t *turn) removals() (orders []adj.Order) {
	units := t.position.UnitsOf(t.power)
	slices.SortStableFunc(units, func(a, b adj.Unit) int {
		return cmp.Compare(t.valueOf(unitPlace{a.Type, a.Place}), t.valueOf(unitPlace{b.Type, b.Place}))
	})
	for _, u := range units[:-t.position.Owed(t.power)] {
		orders = append(orders, u.Disband())
	}
	return orders
}
