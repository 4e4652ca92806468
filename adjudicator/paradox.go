package adjudicator

// voyage is a move by sea for which step 3 must decide whether the army lands.
type voyage struct {
	crossing crossing    // the fleets that count
	ordered  bool        // they make a route
	fragile  bool        // one broken route stops it
	vital    provinceSet // the fleets whose loss alone stops it
	lands    bool        // the decision or, until there is one, a guess
	paradox  bool
}

func (b *battle) voyageOf(army Province) *voyage { return &b.voyages[b.fields[army].voyage-1] }

// decideVoyages settles every convoy.
//
// Whether a fleet is dislodged turns only on the moves and supports into its
// province. An army attacks one province, so it meddles with one voyage at most.
// When no more can be decided, each open voyage has an open meddler, and so by
// counting exactly one, on which its outcome truly hangs. They form plain
// circles, each with two consistent outcomes or none. Those are the paradoxes,
// and nothing else is (DATC 6.F.15, 6.F.29); by Szykman's rule their convoys fail.
func (b *battle) decideVoyages() {
	var open, before provinceSet
	for i := range b.voyages {
		if v := &b.voyages[i]; v.ordered {
			open.add(v.crossing.from)
		}
	}
	for open != before {
		before = open
		for army := range before.all {
			if b.decide(b.voyageOf(army), open) {
				open.remove(army)
			}
		}
	}
	for army := range open.all {
		v := b.voyageOf(army)
		v.lands, v.paradox = false, true
	}
}

// decide settles a voyage if no open one can change its outcome, and reports whether it did.
func (b *battle) decide(v *voyage, open provinceSet) bool {
	meddlers := b.meddlers(v).and(open)
	if meddlers.size() > 1 {
		return false
	}
	for army := range meddlers.all {
		other := b.voyageOf(army)
		other.lands = true
		ifLanded := b.survives(v)
		if other.lands = false; b.survives(v) != ifLanded {
			return false
		}
	}
	v.lands = b.survives(v)
	return true
}

// meddlers gives the units that attack a voyage's fleets, or the supporters in
// a fight over one of them.
func (b *battle) meddlers(v *voyage) (units provinceSet) {
	addCutters := func(supported Province) {
		for s := range b.supporters(supported) {
			for u := range b.attackers(s) {
				units.add(u)
			}
		}
	}
	for fleet := range v.crossing.fleets.all {
		for u := range b.attackers(fleet) {
			units.add(u)
			addCutters(u)
			addCutters(fleet)
		}
	}
	return units
}

// survives reports whether a voyage keeps its route, going by the present guesses.
func (b *battle) survives(v *voyage) bool {
	lost := b.lostFleets(v)
	if v.fragile {
		return !lost.meets(&v.vital)
	}
	return lost.empty() || v.crossing.openWithout(lost)
}

// lostFleets leaves no verdict behind, since the guesses may change.
func (b *battle) lostFleets(v *voyage) (lost provinceSet) {
	for fleet := range v.crossing.fleets.all {
		for u := range b.attackers(fleet) {
			if b.wins(u) {
				lost.add(fleet)
			}
		}
	}
	return lost
}
