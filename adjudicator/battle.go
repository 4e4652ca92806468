package adjudicator

// battle is the core: the equations of DATC 5.B over legal orders. It knows no
// rule option but its policy, and it knows a unit by the province it stands in.
//
// Convoys are decided first (see paradox.go). With those known, a decision can
// only depend on itself in a ring of moves, so plain recursion settles the rest.
type battle struct {
	policy
	fields  []field // by Province
	voyages []voyage
	onRoute provinceSet // fleets on any army's route; kept for paradox=any_fleet
}

// policy is what the rules must decide during resolution.
type policy struct {
	anyRoute    bool // the loss of one minimal route stops a convoy
	neededFleet bool // paradox=needed_fleet
	anyFleet    bool // paradox=any_fleet
	seaCuts     bool // convoy_support_cut=cut
}

// field is a province, with the unit in it and the order that it plays.
type field struct {
	power   Power // NoPower if the province is empty
	kind    OrderKind
	verdict verdict  // of a move
	voyage  uint8    // of a move by sea: 1 + its index in voyages
	to      Province // where it moves, or gives support into

	// Linked lists of the moves into this province, and the supports for this unit.
	firstAttacker, nextAttacker   Province
	firstSupporter, nextSupporter Province
}

type verdict uint8

const (
	undecided verdict = iota
	succeeded
	failed
)

// attackers yields the units ordered into a province.
func (b *battle) attackers(p Province) func(func(Province) bool) {
	return func(yield func(Province) bool) {
		for u := b.fields[p].firstAttacker; u != NoProvince && yield(u); {
			u = b.fields[u].nextAttacker
		}
	}
}

// supporters yields the units whose support matches a unit's order.
func (b *battle) supporters(p Province) func(func(Province) bool) {
	return func(yield func(Province) bool) {
		for u := b.fields[p].firstSupporter; u != NoProvince && yield(u); {
			u = b.fields[u].nextSupporter
		}
	}
}

// leaves reports whether the unit moves, and gets where it is going.
func (b *battle) leaves(u Province) bool {
	f := &b.fields[u]
	if f.kind == Move && f.verdict == undecided {
		// A move asks whether the next one leaves only after beating its own
		// rivals. If the question comes back here, every move in the ring has
		// done so, and all succeed (DATC 5.B.9).
		f.verdict = succeeded
		if !b.wins(u) {
			f.verdict = failed
		}
	}
	return f.verdict == succeeded
}

// wins is the move decision (DATC 5.B.1) with its attack strength (5.B.8).
func (b *battle) wins(u Province) bool {
	if !b.hasPath(u) {
		return false
	}
	to := b.fields[u].to
	_, prevent := b.strongestRival(u)
	if prevent > 0 && b.strength(u, NoPower) <= prevent {
		return false
	}
	if !b.meetsDefender(u) {
		return true
	}
	// A power neither dislodges its own unit nor helps another to.
	defender := b.fields[to].power
	return defender != b.fields[u].power && b.strength(u, defender) > max(prevent, b.resistance(u))
}

// meetsDefender reports whether a move finds a unit in its way.
func (b *battle) meetsDefender(u Province) bool {
	to := b.fields[u].to
	return b.fields[to].power != NoPower && (b.headToHead(u) || !b.leaves(to))
}

// headToHead reports whether a unit and another march into each other's
// provinces. A move by sea never does (DATC 4.A.7).
func (b *battle) headToHead(u Province) bool {
	f := &b.fields[u]
	other := &b.fields[f.to]
	return other.kind == Move && other.to == u && f.voyage == 0 && other.voyage == 0
}

// resistance is the defend strength (DATC 5.B.7) or the hold strength (5.B.5) of
// the unit that a move finds in its way. A move that failed has no hold support.
func (b *battle) resistance(u Province) int {
	to := b.fields[u].to
	if b.fields[to].kind == Move && !b.headToHead(u) {
		return 1
	}
	return b.strength(to, NoPower)
}

// strongestRival gives the other move to the same province that has the greatest
// prevent strength (DATC 5.B.6).
func (b *battle) strongestRival(u Province) (rival Province, prevent int) {
	for other := range b.attackers(b.fields[u].to) {
		if other == u || !b.contests(other) {
			continue
		}
		if s := b.strength(other, NoPower); s > prevent {
			rival, prevent = other, s
		}
	}
	return rival, prevent
}

// contests reports whether a move has any effect on its destination.
func (b *battle) contests(u Province) bool {
	return b.hasPath(u) && (!b.headToHead(u) || !b.leaves(b.fields[u].to))
}

// strength counts a unit and the supports it is given, but for those of one power.
func (b *battle) strength(u Province, except Power) int {
	n := 1
	for s := range b.supporters(u) {
		if b.fields[s].power != except && b.cutter(s) == NoProvince {
			n++
		}
	}
	return n
}

// cutter is the support decision (DATC 5.B.2): it gives the unit that cuts a
// support, if any does.
func (b *battle) cutter(supporter Province) Province {
	for u := range b.attackers(supporter) {
		if excuse := b.whyNoCut(u, supporter); excuse == Attacked || excuse == AttackFromTarget && b.leaves(u) {
			return u
		}
	}
	return NoProvince
}

// whyNoCut says why an attack does not in itself cut a support, or else gives Attacked.
func (b *battle) whyNoCut(attacker, supporter Province) Cause {
	a, s := &b.fields[attacker], &b.fields[supporter]
	switch {
	case a.power == s.power:
		return AttackByOwnPower
	case a.voyage != 0 && b.shields(&b.voyages[a.voyage-1], s):
		return ParadoxRule
	case !b.hasPath(attacker):
		return AttackNotLanded
	case s.to == attacker && (a.voyage == 0 || !b.seaCuts): // DATC 4.A.4
		return AttackFromTarget
	}
	return Attacked
}

// shields applies the rulebooks' ways of avoiding paradoxes (DATC 4.A.2). Such a
// support counts even if the army dislodges the supporter (DATC 6.F.17).
func (b *battle) shields(v *voyage, support *field) bool {
	return b.anyFleet && b.onRoute.has(support.to) ||
		b.neededFleet && support.kind == SupportMove && v.vital.has(support.to)
}

// hasPath is the path decision (DATC 5.B.4).
func (b *battle) hasPath(u Province) bool {
	v := b.fields[u].voyage
	return v == 0 || b.voyages[v-1].lands
}

// entrant gives the unit that gets into a province, if any does. It dislodges a
// unit that has not left (DATC 5.B.3).
func (b *battle) entrant(p Province) Province {
	for u := range b.attackers(p) {
		if b.leaves(u) {
			return u
		}
	}
	return NoProvince
}
