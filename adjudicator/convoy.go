package adjudicator

// settleConvoys is step 2.
func (w *Workspace) settleConvoys() {
	w.step = 2
	// Every army's way is chosen before any move is struck out, since a swap looks at another's order.
	anyBySea, struck := false, false
	for i := range w.rulings {
		if r := &w.rulings[i]; r.Stands && r.Played.movesArmy() && (!w.canWalk(&r.Played) || w.goesBySea(i)) {
			r.BySea, anyBySea = true, true
		}
	}
	if !anyBySea {
		return
	}
	for i := range w.rulings {
		if r := &w.rulings[i]; r.BySea && r.Stands {
			w.settleRoute(i)
			struck = struck || r.Illegal()
		}
	}
	if struck {
		w.releaseHelpers()
		w.withdrawHoldSupports()
	}
}

// settleRoute decides which fleets count for a move by sea (DATC 4.A.6).
func (w *Workspace) settleRoute(i int) {
	o := &w.rulings[i].Played
	switch {
	case w.rules.has(ordersMatch) && !w.hasRoute(o):
		w.strikeOut(i, under(OptConvoyLegality, RouteNotOrdered))
		return
	case len(o.Route) > 0:
	case w.rules.has(routeRequired):
		w.strikeOut(i, under(OptMissingRoute, RouteNotWritten))
		return
	case w.rules.has(routeFilled) && w.hasRoute(o):
		after := *o
		after.Via, after.Route = true, w.orderedCrossing(o, NoPower).appendShortest(nil)
		w.rewrite(i, after, under(OptMissingRoute, RouteFilled), None)
	}
	if w.rules.has(anyOwnRoute) && w.hasRouteOf(o, o.Power) {
		for j := range w.convoysFor(o) {
			if w.rulings[j].Played.Power != o.Power {
				w.holdInstead(j, under(OptConvoyDisruption, OwnFleetsSuffice), i)
			}
		}
	}
}

// goesBySea decides the way of an army that could walk, and makes its order and
// those of its fleets say so (DATC 4.A.3).
func (w *Workspace) goesBySea(i int) bool {
	o := &w.rulings[i].Played
	if !o.Via && len(w.convoyers) == 0 {
		return false
	}
	bySea, by := w.prefersSea(o)
	switch {
	case !bySea:
		w.sendByLand(i, under(OptAdjacentConvoy, SentByLand))
		return false
	case !o.Via || len(o.Route) > 0 && w.rules.has(seaToSwap):
		after := o.Unit.Move(o.To)
		after.Via = true
		w.rewrite(i, after, under(OptAdjacentConvoy, SentBySea), by)
	}
	if !w.rules.has(noFallback) && !w.hasRoute(o) {
		w.sendByLand(i, under(OptLandFallback, NoRouteSoWalks))
		return false
	}
	return true
}

// prefersSea applies adjacent_convoy, and gives the other order that decided, if any.
func (w *Workspace) prefersSea(move *Order) (bySea bool, by int) {
	switch {
	case w.rules.has(alwaysByLand):
		return false, None
	case w.rules.has(seaToSwap):
		there := w.standing(move.To.Province)
		if there == None {
			return false, None
		}
		other := &w.rulings[there].Played
		return other.Kind == Move && other.To.Province == move.Unit.Province && w.orderedCrossing(move, NoPower).open(), there
	case w.rules.has(seaByIntent) && !move.Via:
		for j := range w.convoysFor(move) {
			if w.rulings[j].Played.Power == move.Power {
				return true, j
			}
		}
	}
	return move.Via, None
}

func (w *Workspace) sendByLand(i int, g ground) {
	r := &w.rulings[i]
	r.BySea = false
	if r.Played.Via {
		w.rewrite(i, r.Played.Unit.Move(r.Played.To), g, None)
	}
	for j := range w.convoysFor(&r.Played) {
		w.holdInstead(j, under(g.option(), ArmyWalks), i)
	}
}

// strikeOut rules illegal a move that already stands.
func (w *Workspace) strikeOut(i int, g ground) {
	w.rulings[i].Fault, w.rulings[i].BySea = g.reason(), false
	w.holdInstead(i, g, None)
}

// foreseeMissingRoutes strikes out, for Check, the moves that missing_route will
// strike out whatever the other powers order.
func (w *Workspace) foreseeMissingRoutes() {
	if !w.rules.has(routeRequired) {
		return
	}
	w.step = 2
	for i := range w.rulings {
		o := &w.rulings[i].Played
		if !o.movesArmy() || len(o.Route) > 0 {
			continue
		}
		if bySea, _ := w.prefersSea(o); !w.canWalk(o) || bySea && !w.viaMayWalk() {
			w.strikeOut(i, under(OptMissingRoute, RouteNotWritten))
		}
	}
	w.releaseHelpers()
	w.withdrawHoldSupports()
}

// convoysFor yields the standing convoy orders that match a move.
func (w *Workspace) convoysFor(move *Order) func(func(int) bool) {
	return func(yield func(int) bool) {
		for _, j := range w.convoyers {
			o := &w.rulings[j].Played
			if o.Kind == Convoy && o.Target.Province == move.Unit.Province && o.To.Province == move.To.Province && !yield(j) {
				return
			}
		}
	}
}

// orderedCrossing gives the fleets ordered to convoy a move: all of them, or
// those of one power.
func (w *Workspace) orderedCrossing(move *Order, of Power) crossing {
	var fleets provinceSet
	for j := range w.convoysFor(move) {
		if fleet := w.rulings[j].Played.Unit; of == NoPower || fleet.Power == of {
			fleets.add(fleet.Province)
		}
	}
	return w.board.crossing(move.Unit.Province, move.To.Province, fleets)
}

// hasRoute reports whether a route that counts for the move is ordered.
func (w *Workspace) hasRoute(move *Order) bool { return w.hasRouteOf(move, NoPower) }

func (w *Workspace) hasRouteOf(move *Order, of Power) bool {
	if len(move.Route) > 0 {
		return w.orderedCrossing(move, of).isChain(move.Route)
	}
	return w.orderedCrossing(move, of).open()
}
