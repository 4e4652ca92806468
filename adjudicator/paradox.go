package adjudicator

// voyage is a move by sea for which step 3 must decide whether the army lands.
type voyage struct {
	crossing             // the fleets that count
	ordered  bool        // they make a route
	fragile  bool        // the loss of a vital fleet is the only way to fail
	vital    provinceSet // the fleets whose loss alone stops it
	lands    bool        // the decision or, until there is one, a guess
	paradox  bool
	needs    provinceSet // the armies of the undecided voyages that it depends on
}

// maxLoop bounds the voyages whose outcomes are tried in every combination. A
// longer loop counts as a paradox. The standard board has no room for one.
const maxLoop = 14

func (b *battle) voyageOf(army Province) *voyage { return &b.voyages[b.fields[army].voyage-1] }

// decideVoyages settles every convoy. Whether a fleet is dislodged turns only on
// the moves and supports into its province, so one voyage depends on another
// only if that army attacks there, or attacks one of those supporters.
func (b *battle) decideVoyages() {
	var open provinceSet
	for i := range b.voyages {
		if v := &b.voyages[i]; v.ordered {
			open.add(v.from)
		}
	}
	for !open.empty() {
		before := open
		for army := range before.all {
			v := b.voyageOf(army)
			if v.needs = b.dependencies(v, open); v.needs.empty() {
				v.lands = b.survives(v)
				open.remove(army)
			}
		}
		if open == before {
			loop := b.innermostLoop(open)
			b.decideLoop(loop)
			open = open.minus(loop)
		}
	}
}

// survives reports whether a voyage keeps its route, going by the present
// guesses. It leaves no verdict behind, since those may change.
func (b *battle) survives(v *voyage) bool {
	lost := b.lostFleets(v)
	if v.fragile {
		return !lost.meets(&v.vital)
	}
	return lost.empty() || v.openWithout(lost)
}

func (b *battle) lostFleets(v *voyage) (lost provinceSet) {
	for fleet := range v.fleets.all {
		for u := range b.attackers(fleet) {
			if b.wins(u) {
				lost.add(fleet)
			}
		}
	}
	return lost
}

// dependencies gives the open voyages whose outcome can change this one's. An
// army that cuts a support of no consequence is not among them, so it draws no
// convoy into a paradox.
func (b *battle) dependencies(v *voyage, open provinceSet) (needs provinceSet) {
	suspects := b.meddlers(v).and(open)
	n := suspects.size()
	if n > maxLoop {
		return suspects
	}
	for army := range suspects.all {
		other, rest := b.voyageOf(army), suspects.without(army)
		for guess := 0; guess < 1<<(n-1) && !needs.has(army); guess++ {
			b.guess(rest, guess)
			other.lands = true
			ifLanded := b.survives(v)
			if other.lands = false; b.survives(v) != ifLanded {
				needs.add(army)
			}
		}
	}
	return needs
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
	for fleet := range v.fleets.all {
		for u := range b.attackers(fleet) {
			units.add(u)
			addCutters(u)
			addCutters(fleet)
		}
	}
	return units
}

// guess sets the outcomes of some voyages from the bits of a number.
func (b *battle) guess(armies provinceSet, bits int) {
	for army := range armies.all {
		b.voyageOf(army).lands = bits&1 == 1
		bits >>= 1
	}
}

// innermostLoop finds voyages that all depend on each other and on no others.
// Those that merely depend on such a loop are outside it (DATC 6.F.15, 6.F.26).
func (b *battle) innermostLoop(open provinceSet) provinceSet {
	smallest := open
	for army := range open.all {
		var before provinceSet
		reached := b.voyageOf(army).needs
		for reached != before {
			before = reached
			for other := range before.all {
				reached = reached.or(b.voyageOf(other).needs)
			}
		}
		if reached.size() < smallest.size() {
			smallest = reached
		}
	}
	return smallest
}

// decideLoop takes the one consistent outcome of a loop (DATC 6.F.29). With none
// or several it is a paradox, and by Szykman's rule all its convoys fail.
func (b *battle) decideLoop(loop provinceSet) {
	found, outcome := 0, 0
	for guess := 0; loop.size() <= maxLoop && guess < 1<<loop.size() && found < 2; guess++ {
		if b.guess(loop, guess); b.consistent(loop) {
			found, outcome = found+1, guess
		}
	}
	if found == 1 {
		b.guess(loop, outcome)
		return
	}
	for army := range loop.all {
		v := b.voyageOf(army)
		v.lands, v.paradox = false, true
	}
}

func (b *battle) consistent(loop provinceSet) bool {
	for army := range loop.all {
		if v := b.voyageOf(army); v.lands != b.survives(v) {
			return false
		}
	}
	return true
}
