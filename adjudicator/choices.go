package adjudicator

import "slices"

// LegalOrders lists the legal orders, in this phase, of the unit in a province:
// in a retreat phase those of the dislodged unit, and in Winter its removal or
// the builds there. Orders that can only differ in their wording are listed
// once. Where the rules ask for a written route, a move by sea has the shortest.
// An impossible position has no legal orders.
func LegalOrders(p *Position, rules Rules, in Province) []Order {
	w := new(Workspace)
	if w.open(p, rules) != nil || !p.Board.hasProvince(in) {
		return nil
	}
	var orders []Order
	balance := p.balances()
	for _, o := range w.candidates(in) {
		w.rulings = w.rulings[:0]
		i := w.addRuling(&o)
		var g ground
		if p.Phase.Kind == Adjustments {
			g = w.judgeAdjustment(i, balance[o.Power])
		} else {
			g = w.judge(i)
		}
		// An order that had to be rewritten is only another wording of one that need not be.
		if r := &w.rulings[i]; g == legal && len(r.Rewrites) == 0 {
			orders = append(orders, r.Played)
		}
	}
	return orders
}

// candidates lists orders for a province, among which are all the legal ones.
func (w *Workspace) candidates(in Province) []Order {
	u := w.unitIn(in)
	switch {
	case u.Type == NoType && w.pos.Phase.Kind == Adjustments:
		return w.buildCandidates(in)
	case u.Type == NoType:
		return nil
	case w.pos.Phase.Kind == Movement:
		return slices.Concat(w.moveCandidates(u), w.supportCandidates(u), w.convoyCandidates(u))
	}
	var orders []Order
	d, _ := w.pos.DislodgedAt(in)
	for _, to := range d.Retreats {
		orders = append(orders, u.Retreat(to))
	}
	return append(orders, u.Disband())
}

func (w *Workspace) buildCandidates(in Province) []Order {
	owner, site := w.pos.Owners[in], Place{Province: in}
	orders := []Order{Unit{owner, Army, site}.Build(), Unit{owner, Fleet, site}.Build()}
	for _, c := range w.board.Coasts(in) {
		orders = append(orders, Unit{owner, Fleet, Place{in, c}}.Build())
	}
	return orders
}

func (w *Workspace) moveCandidates(u Unit) []Order {
	orders := []Order{u.Hold()}
	for _, to := range w.board.Moves(u.Type, u.Place) {
		orders = append(orders, u.Move(to))
	}
	for _, to := range w.landings(u) {
		o := u.Move(Place{Province: to})
		if o.Via = w.canWalk(&o); o.Via && (w.rules.has(seaToSwap) || w.rules.has(alwaysByLand)) {
			continue
		}
		if w.rules.has(routeRequired) {
			o.Route = w.board.crossing(u.Province, to, w.fleets).appendShortest(nil)
		}
		orders = append(orders, o)
	}
	return orders
}

// landings lists the provinces to which a chain could carry a unit.
func (w *Workspace) landings(u Unit) []Province {
	b := w.board
	if u.Type != Army || !b.waters(u.Province).meets(&w.fleets) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.every), func(to Province) bool {
		return to == u.Province || b.Terrain(to) != Coastal || !b.crossing(u.Province, to, w.fleets).open()
	})
}

func (w *Workspace) supportCandidates(u Unit) (orders []Order) {
	b := w.board
	for _, into := range b.Neighbors(u.Province) {
		for _, target := range w.pos.Units {
			if target.Province == into {
				orders = append(orders, u.SupportHold(target))
			}
			if w.whyOutOfReach(target, into, &w.fleets) != NoReason {
				continue
			}
			orders = append(orders, u.SupportMove(target, Place{Province: into}))
			if _, n := coastsAmong(b.Moves(target.Type, target.Place), into); target.Type == Fleet && (n > 1 || w.rules.has(supportCoastAsMove)) {
				for _, c := range b.Coasts(into) {
					orders = append(orders, u.SupportMove(target, Place{into, c}))
				}
			}
		}
	}
	return orders
}

func (w *Workspace) convoyCandidates(u Unit) (orders []Order) {
	if !w.fleets.has(u.Province) {
		return nil
	}
	for _, army := range w.pos.Units {
		for _, to := range w.landings(army) {
			orders = append(orders, u.Convoy(army, to))
		}
	}
	return orders
}
