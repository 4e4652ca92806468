package adjudicator

import "slices"

// judge puts one order for a unit in its true form, and says what makes it
// illegal. It looks at the position only, never at other orders (DATC 4.E.1).
func (w *Workspace) judge(i int) ground {
	o := &w.rulings[i].Played
	if o.Kind == Move && w.pos.Phase.Kind == Retreats {
		o.Kind = Retreat
	}
	if g := w.identify(i); g != legal {
		return g
	}
	switch o.Kind {
	case Move:
		return w.judgeMove(i)
	case SupportHold, SupportMove:
		return w.judgeSupport(i)
	case Convoy:
		return w.judgeConvoy(o)
	case Retreat:
		return w.judgeRetreat(i)
	}
	return legal
}

func (w *Workspace) phaseTakes(k OrderKind) bool {
	switch w.pos.Phase.Kind {
	case Retreats:
		return k == Retreat || k == Disband
	case Adjustments:
		return k == Build || k == Waive || k == Disband
	}
	return k >= Hold && k <= Convoy
}

// identify finds the units that an order names, and puts them in place of their labels.
func (w *Workspace) identify(i int) ground {
	o := &w.rulings[i].Played
	unit := w.unitIn(o.Unit.Province)
	switch {
	case o.Kind == NoOrder:
		return because(Unreadable)
	case (o.Kind == Build || o.Kind == Waive) && !w.phaseTakes(o.Kind):
		return because(WrongPhase)
	case unit.Power != o.Power:
		return because(w.whyNotOrderable(o))
	case o.Kind == Nonsense || o.Kind == NonsenseMove:
		return because(Unreadable)
	case !w.phaseTakes(o.Kind):
		return because(WrongPhase)
	}
	var target Unit
	mislabel := wrongLabel(o.Unit, unit)
	if o.Kind == SupportHold || o.Kind == SupportMove || o.Kind == Convoy {
		if target = w.unitIn(o.Target.Province); target.Type == NoType {
			return because(NoTarget)
		}
		if mislabel == NoReason {
			mislabel = wrongLabel(o.Target, target)
		}
	}
	if mislabel != NoReason && w.rules.has(labelIllegal) {
		return under(OptWrongLabel, mislabel)
	}
	o.Unit, o.Target = unit, target
	if !w.tidy(o) {
		return because(Unreadable)
	}
	if r := &w.rulings[i]; mislabel != NoReason {
		r.Rewrites = append(r.Rewrites, Rewrite{r.Written, *o, w.step, OptWrongLabel, LabelCorrected, None})
	}
	return legal
}

func (w *Workspace) whyNotOrderable(o *Order) Reason {
	if u, ok := w.pos.UnitAt(o.Unit.Province); ok && u.Power == o.Power {
		return NotDislodged
	} else if ok || w.unitIn(o.Unit.Province).Type != NoType {
		return ForeignUnit
	}
	return NoSuchUnit
}

func wrongLabel(written, actual Unit) Reason {
	switch {
	case written.Type != NoType && written.Type != actual.Type:
		return WrongType
	case written.Power != NoPower && written.Power != actual.Power:
		return WrongNationality
	}
	return NoReason
}

// tidy clears what an order's kind has no use for, and needless coasts
// (DATC 4.B.5-6). It reports whether the destination, if any, is on the board.
func (w *Workspace) tidy(o *Order) bool {
	mover := o.Target
	if o.Kind == Move || o.Kind == Retreat {
		mover, o.Via = o.Unit, o.Via || len(o.Route) > 0
	} else {
		o.Via, o.Route = false, nil
	}
	if o.Kind == Hold || o.Kind == SupportHold || o.Kind == Disband {
		o.To = Place{}
		return true
	}
	if !w.board.hasProvince(o.To.Province) {
		return false
	}
	if o.To.Coast != NoCoast && (mover.Type == Army || !w.board.hasCoast(o.To)) {
		o.To.Coast = NoCoast
	}
	return true
}

func (o *Order) movesArmy() bool { return o.Kind == Move && o.Unit.Type == Army }

func (w *Workspace) canWalk(move *Order) bool {
	return w.board.provinces[move.Unit.Province].byLand.has(move.To.Province)
}

// whyOutOfReach says why a unit cannot get to a province, by itself or through
// the given fleets.
func (w *Workspace) whyOutOfReach(u Unit, to Province, fleets *provinceSet) Reason {
	b := w.board
	switch terrain := b.Terrain(to); {
	case b.Reaches(u.Type, u.Place, to):
		return NoReason
	case to == u.Province:
		return OwnProvince
	case u.Type == Army && terrain == Sea:
		return ArmyAtSea
	case u.Type == Fleet && terrain == Inland:
		return FleetInland
	case u.Type == Fleet || terrain == Inland || b.Terrain(u.Province) == Inland:
		return NotAdjacent
	case !b.crossing(u.Province, to, *fleets).open():
		return NoChain
	}
	return NoReason
}

func (w *Workspace) judgeMove(i int) ground {
	o := &w.rulings[i].Played
	if why := w.whyOutOfReach(o.Unit, o.To.Province, &w.fleets); why != NoReason {
		return because(why)
	}
	switch {
	case o.Unit.Type == Fleet && o.Via:
		return because(FleetByConvoy)
	case o.Unit.Type == Fleet:
		return w.settleCoast(i, w.board.Moves(Fleet, o.Unit.Place))
	case o.Via:
		return w.judgeVia(i)
	}
	return legal
}

// judgeVia judges an army's wish to go by convoy (DATC 4.A.6).
func (w *Workspace) judgeVia(i int) ground {
	o := &w.rulings[i].Played
	if len(o.Route) > 0 && !w.rules.has(routeFollowed) {
		after := *o
		after.Route = nil
		w.rewrite(i, after, under(OptWrittenRoute, RouteIgnored), None)
	}
	seas := w.board.crossing(o.Unit.Province, o.To.Province, w.fleets)
	switch {
	case slices.ContainsFunc(o.Route, func(p Province) bool { return !w.board.hasProvince(p) }):
		return under(OptWrittenRoute, BrokenRoute)
	case w.viaMayWalk() && w.canWalk(o):
		return legal
	case !seas.open():
		return because(NoChain)
	case len(o.Route) > 0 && !seas.isChain(o.Route):
		return under(OptWrittenRoute, BrokenRoute)
	}
	return legal
}

// viaMayWalk reports whether an army sent to a neighbour by convoy can end up going by land.
func (w *Workspace) viaMayWalk() bool {
	return w.rules.has(seaToSwap) || w.rules.has(alwaysByLand) || !w.rules.has(noFallback)
}

// settleCoast gives a fleet's destination a coast that is among the places in
// its reach (DATC 4.B.1-3).
func (w *Workspace) settleCoast(i int, reach []Place) ground {
	o := &w.rulings[i].Played
	if len(w.board.Coasts(o.To.Province)) == 0 || slices.Contains(reach, o.To) {
		return legal
	}
	after := *o
	coast, n := coastsAmong(reach, o.To.Province)
	after.To.Coast = coast
	switch {
	case o.To.Coast != NoCoast && (n > 1 || !w.rules.has(coastCorrected)):
		return under(OptWrongCoast, WrongCoast)
	case o.To.Coast != NoCoast:
		w.rewrite(i, after, under(OptWrongCoast, CoastCorrected), None)
	case w.rules.has(coastRequired) || n > 1 && !w.rules.has(coastDefault):
		return under(OptMissingCoast, MissingCoast)
	default:
		w.rewrite(i, after, under(OptMissingCoast, CoastSupplied), None)
	}
	return legal
}

// supportInto gives the province that a support is given into.
func (o *Order) supportInto() Province {
	if o.Kind == SupportHold {
		return o.Target.Province
	}
	return o.To.Province
}

func (w *Workspace) judgeSupport(i int) ground {
	o := &w.rulings[i].Played
	switch {
	case o.Target == o.Unit:
		return because(SupportsItself)
	case !w.board.Reaches(o.Unit.Type, o.Unit.Place, o.supportInto()):
		return because(SupportOutOfReach)
	case o.Kind == SupportHold:
		return legal
	}
	others := w.fleets
	others.remove(o.Unit.Province)
	if w.whyOutOfReach(o.Target, o.To.Province, &others) != NoReason {
		if w.whyOutOfReach(o.Target, o.To.Province, &w.fleets) == NoReason {
			return because(ThroughSupporter) // DATC 6.D.31
		}
		return because(ImpossibleMove)
	}
	// DATC 4.B.4
	switch reach := w.board.Moves(Fleet, o.Target.Place); {
	case o.Target.Type == Army:
	case w.rules.has(supportCoastIgnored) && o.To.Coast != NoCoast:
		w.rewrite(i, o.Unit.SupportMove(o.Target, Place{Province: o.To.Province}), under(OptSupportCoast, CoastDropped), None)
	case o.To.Coast != NoCoast && !slices.Contains(reach, o.To):
		return because(WrongCoast)
	case w.rules.has(supportCoastAsMove):
		return w.settleCoast(i, reach)
	}
	return legal
}

func (w *Workspace) judgeConvoy(o *Order) ground {
	fleet, from, to := o.Unit.Province, o.Target.Province, o.To.Province
	switch {
	case !w.fleets.has(fleet):
		return because(CannotConvoy)
	case o.Target.Type != Army:
		return because(FleetByConvoy)
	case from == to || w.board.Terrain(from) != Coastal || w.board.Terrain(to) != Coastal:
		return because(ImpossibleMove)
	}
	switch seas := w.board.crossing(from, to, w.fleets); {
	case !seas.onChain(fleet):
		return because(OffChain)
	case !w.rules.has(spareLegal) && !seas.onMinimalChain(fleet):
		return under(OptSpareConvoy, SpareFleet)
	}
	return legal
}

func (w *Workspace) judgeRetreat(i int) ground {
	o := &w.rulings[i].Played
	d, _ := w.pos.DislodgedAt(o.Unit.Province)
	if o.Via {
		return because(RetreatByConvoy)
	}
	if why := w.whyOutOfReach(o.Unit, o.To.Province, &provinceSet{}); why == NoChain {
		return because(NotAdjacent)
	} else if why != NoReason {
		return because(why)
	}
	if _, n := coastsAmong(d.Retreats, o.To.Province); n == 0 {
		return because(RetreatBarred)
	}
	if o.Unit.Type == Fleet {
		return w.settleCoast(i, d.Retreats)
	}
	return legal
}
