package adjudicator

import "slices"

// resolve is step 3.
func (w *Workspace) resolve() {
	for i := range w.rulings {
		r := &w.rulings[i]
		if r.Outcome != Unresolved {
			r.clearOutcome()
		}
		if r.Outcome = Ignored; r.Stands {
			r.Outcome = Succeeded
		}
	}
	switch w.pos.Phase.Kind {
	case Movement:
		w.fight()
		w.recordOutcomes()
	case Retreats:
		w.resolveRetreats()
	}
}

// fight hands the orders to the core. Under land_fallback=if_disrupted, armies
// whose convoys fail then walk if they can, and the core runs again.
func (w *Workspace) fight() {
	w.step = 3
	for again := true; again; {
		w.muster()
		w.battle.decideVoyages()
		again = false
		for i := range w.battle.voyages {
			v := &w.battle.voyages[i]
			if w.rules.has(walkIfDisrupted) && !v.lands && w.canWalk(w.played(v.crossing.from)) {
				w.sendByLand(w.standing(v.crossing.from), under(OptLandFallback, DisruptedSoWalks))
				again = true
			}
		}
	}
}

// muster sets the battle up from the orders that stand.
func (w *Workspace) muster() {
	b := &w.battle
	b.policy = policy{
		anyRoute:    !w.rules.has(allRoutes),
		neededFleet: w.rules.has(neededFleet),
		anyFleet:    w.rules.has(anyFleet),
		seaCuts:     w.rules.has(convoyCutsSupport),
	}
	b.fields, b.voyages, b.onRoute = resize(b.fields, len(w.posts)), b.voyages[:0], provinceSet{}
	clear(b.fields)
	// Backwards, so that the lists run in the order of the units, however the orders were shuffled.
	for _, unit := range slices.Backward(w.pos.Units) {
		u := unit.Province
		r, f := &w.rulings[w.standing(u)], &b.fields[u]
		o := &r.Played
		f.power, f.kind = o.Unit.Power, o.Kind
		switch o.Kind {
		case Move:
			f.to = o.To.Province
			f.nextAttacker, b.fields[f.to].firstAttacker = b.fields[f.to].firstAttacker, u
			if r.BySea {
				b.voyages = append(b.voyages, voyage{crossing: w.orderedCrossing(o, NoPower)})
				f.voyage = uint8(len(b.voyages))
			}
		case SupportHold, SupportMove:
			f.to = o.supportInto()
			if target := &b.fields[o.Target.Province]; w.matches(o) {
				f.nextSupporter, target.firstSupporter = target.firstSupporter, u
			}
		}
	}
	for i := range b.voyages {
		b.chart(&b.voyages[i], w.played(b.voyages[i].crossing.from).Route)
	}
}

// matches reports whether the unit that a support or convoy names does as it says.
func (w *Workspace) matches(help *Order) bool {
	o := w.played(help.Target.Province)
	if help.Kind == SupportHold {
		return o.Kind != Move
	}
	return o.Kind == Move && o.To.Province == help.To.Province && (help.To.Coast == NoCoast || help.To.Coast == o.To.Coast)
}

// chart works out what the policy needs to know of a voyage's routes. If the
// order has a route, no other counts.
func (b *battle) chart(v *voyage, route []Province) {
	c := &v.crossing
	if len(route) > 0 {
		v.ordered, c.fleets = c.isChain(route), provinceSet{}
		for _, p := range route {
			c.fleets.add(p)
		}
		if v.ordered {
			v.fragile, v.vital, b.onRoute = true, c.fleets, b.onRoute.or(c.fleets)
		}
		return
	}
	if v.ordered, v.fragile = c.open(), b.anyRoute; !v.ordered {
		return
	}
	for fleet := range c.fleets.all {
		if b.anyFleet && c.onChain(fleet) {
			b.onRoute.add(fleet)
		}
		if b.fields[fleet].firstAttacker == NoProvince {
			continue // it cannot be lost, so it does not matter whether it is vital
		}
		if b.anyRoute && c.onMinimalChain(fleet) || !c.board.joins(c.from, c.to, c.fleets.without(fleet)) {
			v.vital.add(fleet)
		}
	}
}

// resolveRetreats bounces the retreats that go to one province. Those units are destroyed.
func (w *Workspace) resolveRetreats() {
	for _, d := range w.pos.Dislodged {
		r := &w.rulings[w.standing(d.Province)]
		for _, rival := range w.pos.Dislodged {
			o := w.played(rival.Province)
			if rival.Unit != d.Unit && r.Played.Kind == Retreat && o.Kind == Retreat && o.To.Province == r.Played.To.Province {
				r.Outcome, r.Cause, r.By = Bounced, Standoff, w.standing(rival.Province)
				break
			}
		}
	}
}
