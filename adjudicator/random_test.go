package adjudicator

import (
	"math/rand/v2"
	"slices"
)

// dealer makes random positions and orders. Orders picked blindly seldom meet,
// so it deals whole plots: convoys, attacks on them, swaps and rings.
type dealer struct {
	*rand.Rand
	pos    *Position
	orders []Order
	powers int
}

func pick[T any](d *dealer, from []T) (none T) {
	if len(from) == 0 {
		return none
	}
	return from[d.IntN(len(from))]
}

// harbors is the standard board, but for two coastal provinces that convoy.
func harbors() *Board {
	spec := Standard().Spec()
	for i, p := range spec.Provinces {
		spec.Provinces[i].Convoys = p.Abbr == "DEN" || p.Abbr == "CON"
	}
	return must(NewBoard(spec))
}

func deal(b *Board, seed uint64) *dealer {
	d := &dealer{Rand: rand.New(rand.NewPCG(seed, 0))}
	d.pos, d.powers = NewPosition(b, Phase{1901, Season(d.IntN(2)), Movement}), 2+d.IntN(6)
	// Plots stay near one sea, so that they run into each other.
	steps := b.Steps(pick(d, slices.Collect(b.convoying.all)))
	near := slices.DeleteFunc(slices.Clone(b.Provinces()), func(p Province) bool { return steps[p] > 2 })
	for range d.IntN(5) {
		d.convoy(pick(d, near))
	}
	for range d.IntN(4) {
		d.march(pick(d, near))
	}
	for range d.IntN(25) {
		if u, ok := d.add(pick(d, near), NoType); ok {
			d.orders = append(d.orders, d.meddle(u))
		}
	}
	for n := d.IntN(4); n > 0 && len(d.orders) > 0; n-- {
		if i := d.IntN(len(d.orders)); d.IntN(2) == 0 {
			d.orders[i] = d.garble(d.orders[i])
		} else {
			d.orders = append(d.orders, d.garble(d.orders[i]))
		}
	}
	return d
}

// add puts a unit in a province, if it is empty and takes one of the type.
func (d *dealer) add(in Province, t UnitType) (Unit, bool) {
	b := d.pos.Board
	u := Unit{Power(1 + d.IntN(d.powers)), t, Place{Province: in}}
	if t == NoType {
		u.Type = pick(d, []UnitType{Army, Fleet})
	}
	if u.Type == Fleet {
		u.Coast = pick(d, b.Coasts(in))
	}
	if _, taken := d.pos.UnitAt(in); taken || b.misfit(u.Type, u.Place) != "" {
		return u, false
	}
	d.pos.Units = append(d.pos.Units, u)
	return u, true
}

func (d *dealer) beside(p Province, terrain Terrain) Province {
	b := d.pos.Board
	return pick(d, slices.DeleteFunc(slices.Clone(b.Neighbors(p)), func(q Province) bool {
		return b.Terrain(q) != terrain && (terrain != Sea || !b.Convoys(q))
	}))
}

// convoy deals a move by sea, and a fight over a fleet in which its destination takes part.
func (d *dealer) convoy(from Province) {
	if d.pos.Board.Terrain(from) != Coastal || d.beside(from, Sea) == NoProvince {
		return
	}
	route := []Province{d.beside(from, Sea)}
	for d.IntN(3) == 0 {
		route = append(route, d.beside(route[len(route)-1], Sea))
	}
	last := route[len(route)-1]
	to := d.beside(last, Coastal)
	army, ok := d.add(from, Army)
	if !ok {
		return
	}
	move := army.Move(Place{Province: to})
	if move.Via = d.IntN(3) > 0; d.IntN(2) == 0 {
		move.Route = route
	}
	d.orders = append(d.orders, move)
	for _, sea := range append(slices.Clone(route), d.beside(pick(d, []Province{from, to, last}), Sea))[:len(route)+d.IntN(2)] {
		if fleet, ok := d.add(sea, Fleet); ok {
			d.orders = append(d.orders, fleet.Convoy(army, to))
		}
	}
	sea := Place{Province: pick(d, []Province{last, d.beside(to, Sea)})}
	attacker, attacks := d.add(pick(d, d.pos.Board.Neighbors(sea.Province)), Fleet)
	if attacks {
		d.orders = append(d.orders, attacker.Move(sea))
	}
	if helper, ok := d.add(to, Fleet); ok && d.IntN(4) == 0 {
		d.orders = append(d.orders, helper.SupportHold(Unit{Place: sea}))
	} else if ok {
		d.orders = append(d.orders, helper.SupportMove(attacker, sea))
	}
}

// march deals a file of armies, which may well close in a ring or a head-to-head battle.
func (d *dealer) march(from Province) {
	for u, ok := d.add(from, Army); ok && d.IntN(6) > 0; {
		to := pick(d, d.pos.Board.Moves(Army, u.Place))
		d.orders = append(d.orders, u.Move(to))
		u, ok = d.add(to.Province, Army)
	}
}

// meddle supports an order within reach, or else moves or holds.
func (d *dealer) meddle(u Unit) Order {
	b := d.pos.Board
	options := []Order{u.Hold(), u.Move(pick(d, b.Moves(u.Type, u.Place))), u.Move(pick(d, b.Moves(u.Type, u.Place)))}
	for _, o := range d.orders {
		if o.Kind == Move && b.Reaches(u.Type, u.Place, o.To.Province) {
			options = append(options, u.SupportMove(o.Unit, o.To))
		} else if b.Reaches(u.Type, u.Place, o.Unit.Province) {
			options = append(options, u.SupportHold(o.Unit))
		}
	}
	return pick(d, options)
}

// garble spoils one field of an order, at times with a number that means nothing.
func (d *dealer) garble(o Order) Order {
	anywhere := Province(d.IntN(d.pos.Board.NumProvinces() + 3))
	switch d.IntN(9) {
	case 0:
		o.Kind = OrderKind(d.IntN(14))
	case 1:
		o.To.Province = anywhere
	case 2:
		o.To.Coast = Coast(d.IntN(7))
	case 3:
		o.Unit.Type, o.Target.Power = UnitType(d.IntN(4)), Power(d.IntN(9))
	case 4:
		o.Unit.Province = anywhere
	case 5:
		o.Target.Province = anywhere * 1000
	case 6:
		o.Route = []Province{anywhere * Province(1+d.IntN(2)*500)}
	case 7:
		o.Power = Power(1 + d.IntN(7))
	}
	return o
}

// ordersFor deals orders, good and bad, for a retreat phase or a Winter.
func (d *dealer) ordersFor(p *Position) (orders []Order) {
	for _, in := range p.Board.Provinces() {
		if legal := LegalOrders(p, Rules{}, in); len(legal) > 0 && d.IntN(3) > 0 {
			orders = append(orders, pick(d, legal))
			if d.IntN(3) == 0 {
				orders = append(orders, d.garble(pick(d, legal)))
			}
		}
	}
	return orders
}

// houseRules picks a value for every option.
func (d *dealer) houseRules() (r Rules) {
	for _, o := range Options() {
		r = must(r.With(o.String(), pick(d, o.Info().Values).Name))
	}
	return r
}
