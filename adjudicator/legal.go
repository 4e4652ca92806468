package adjudicator

import "slices"

// makeLegal is step 1.
func (w *Workspace) makeLegal() {
	w.step = 1
	if w.pos.Phase.Kind == Adjustments {
		w.makeAdjustmentsLegal()
		return
	}
	for i := range w.rulings {
		if post := w.addressee(i); post != nil {
			post.orders++
		}
		if g := w.judge(i); g != legal {
			w.reject(i, g, None)
		}
	}
	struck := false
	if w.rules.has(ordersMatch) || w.rules.has(routeRequired) {
		// Whether an army's move is legal turns on the orders that stand for fleets.
		w.chooseOrders(Army)
		struck = w.strikeMovesWithoutRoutes()
	}
	w.chooseOrders(NoType)
	w.supplyDefaults()
	if struck {
		w.releaseHelpers()
	}
	w.withdrawHoldSupports()
}

// addressee gives the unit that an order names, if it is its writer's to order.
func (w *Workspace) addressee(i int) *post {
	o := &w.rulings[i].Written
	if o.Kind == NoOrder || o.Kind == Waive || int(o.Unit.Province) >= len(w.posts) {
		return nil
	}
	if post := &w.posts[o.Unit.Province]; post.Power == o.Power {
		return post
	}
	return nil
}

// ordersFor yields the rulings of the orders written for a unit.
func (w *Workspace) ordersFor(p *post) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := range w.rulings {
			if w.addressee(i) == p && !yield(i) {
				return
			}
		}
	}
}

// chooseOrders leaves one order standing for each ordered unit, but for those of one type.
func (w *Workspace) chooseOrders(except UnitType) {
	for i := range w.rulings {
		post := w.addressee(i)
		if post == nil || post.Type == except || post.standing != None {
			continue
		}
		if post.orders == 1 && !w.rulings[i].Illegal() {
			w.stand(i)
		} else if chosen := w.chooseAmongOrders(post); chosen != None {
			w.stand(chosen)
		} else {
			for j := range w.ordersFor(post) {
				w.playDefault(j, post.Unit)
			}
			w.stand(i)
		}
	}
}

// chooseAmongOrders picks one of a unit's legal orders and drops the rest, or
// gives None (DATC 4.D.3). Illegal orders do not count (DATC 4.E.1).
func (w *Workspace) chooseAmongOrders(p *post) int {
	chosen, differing := None, None
	for i := range w.ordersFor(p) {
		switch r := &w.rulings[i]; {
		case r.Illegal():
		case chosen == None || w.rules.has(lastOrderStands):
			chosen = i
		case !r.Played.Equal(w.rulings[chosen].Played):
			differing = i
		}
	}
	if chosen == None {
		return None
	}
	conflict := differing != None && w.rules.has(allOrdersIllegal)
	kept := w.rulings[chosen].Played
	for i := range w.ordersFor(p) {
		switch same := w.rulings[i].Played.Equal(kept); {
		case w.rulings[i].Illegal():
		case conflict && same:
			w.reject(i, under(OptMultipleOrders, Conflicting), differing)
		case conflict:
			w.reject(i, under(OptMultipleOrders, Conflicting), chosen)
		case !same:
			w.drop(i, under(OptMultipleOrders, Superseded), chosen)
		case i != chosen:
			w.drop(i, because(Repeated), chosen)
		}
	}
	if conflict {
		return None
	}
	return chosen
}

// playDefault makes the rewrite that rejected an order end in what a unit does
// without a legal one.
func (w *Workspace) playDefault(i int, u Unit) {
	r := &w.rulings[i]
	if r.Played = u.Hold(); w.pos.Phase.Kind == Retreats {
		r.Played = u.Disband()
	}
	r.Rewrites[len(r.Rewrites)-1].After = r.Played
}

// supplyDefaults gives an order to each unit that must act and has none.
func (w *Workspace) supplyDefaults() {
	for _, d := range w.pos.Dislodged {
		if w.standing(d.Province) == None && w.judges(d.Power) {
			w.supply(d.Disband(), because(Unordered))
		}
	}
	for _, u := range w.pos.Units {
		if w.standing(u.Province) == None && w.pos.Phase.Kind == Movement && w.judges(u.Power) {
			w.supply(u.Hold(), because(Unordered))
		}
	}
}

func (w *Workspace) judges(p Power) bool { return w.only == NoPower || w.only == p }

// strikeMovesWithoutRoutes rejects moves that can only go by sea and lack the
// route that the rules ask for. It reports whether there were any.
func (w *Workspace) strikeMovesWithoutRoutes() (struck bool) {
	for i := range w.rulings {
		o := &w.rulings[i].Played
		switch {
		// Step 2 sees to a move to a neighbour, unless it would first count among several orders.
		case !o.movesArmy() || w.canWalk(o) && (!o.Via || w.viaMayWalk() || w.posts[o.Unit.Province].orders == 1):
		case w.rules.has(ordersMatch) && w.only == NoPower && !w.hasRoute(o):
			w.reject(i, under(OptConvoyLegality, RouteNotOrdered), None)
			struck = true
		// This is for step 2, unless the move would first displace a legal order.
		case w.rules.has(routeRequired) && len(o.Route) == 0 && w.posts[o.Unit.Province].orders > 1:
			w.reject(i, under(OptMissingRoute, RouteNotWritten), None)
			struck = true
		}
	}
	return struck
}

// releaseHelpers turns the supports and convoys for struck-out moves into holds.
func (w *Workspace) releaseHelpers() {
	for i := range w.rulings {
		move := &w.rulings[i]
		if move.Fault != RouteNotOrdered && move.Fault != RouteNotWritten {
			continue
		}
		from, to := move.Written.Unit.Province, move.Written.To.Province
		if instead := w.played(from); instead.Kind == Move && instead.To.Province == to {
			continue
		}
		g := under(move.Rewrites[len(move.Rewrites)-1].Option, MoveStruckOut)
		for j := range w.rulings {
			o := &w.rulings[j].Played
			if (o.Kind == SupportMove || o.Kind == Convoy) && o.Target.Province == from && o.To.Province == to {
				w.holdInstead(j, g, i)
			}
		}
	}
}

// withdrawHoldSupports applies illegal_order to the supports of units that hold
// for want of a legal order.
func (w *Workspace) withdrawHoldSupports() {
	if w.rules.has(holdSupportable) {
		return
	}
	for i := range w.rulings {
		o := &w.rulings[i].Played
		if o.Kind != SupportHold {
			continue
		}
		post := &w.posts[o.Target.Province]
		if post.standing == None || !w.rulings[post.standing].Illegal() {
			continue
		}
		for j := range w.ordersFor(post) {
			moves := slices.Contains([]OrderKind{Move, Retreat, NonsenseMove}, w.rulings[j].Written.Kind)
			if moves && w.rules.has(moveUnsupported) || w.rules.has(holdUnsupported) {
				w.holdInstead(i, under(OptIllegalOrder, HoldUnsupportable), j)
				break
			}
		}
	}
}
