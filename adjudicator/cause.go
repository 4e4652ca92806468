package adjudicator

import "slices"

// recordOutcomes writes the battle's decisions, with their causes, into the rulings.
func (w *Workspace) recordOutcomes() {
	b := &w.battle
	for _, unit := range w.pos.Units {
		u := unit.Province
		r := &w.rulings[w.standing(u)]
		for s := range b.supporters(u) {
			r.Supports = append(r.Supports, w.standing(s))
		}
		r.Strength = b.strength(u, NoPower)
		if b.fields[u].firstAttacker != NoProvince && !b.leaves(u) {
			r.DislodgedBy = w.standing(b.entrant(u))
		}
		switch r.Played.Kind {
		case Move:
			w.recordMove(r, u)
		case SupportHold, SupportMove:
			w.recordSupport(r, u)
		default:
			w.recordHold(r, u)
		}
	}
	// A convoy shares the fate of its army, which is known only now.
	for _, i := range w.convoyers {
		if r := &w.rulings[i]; r.Played.Kind == Convoy {
			w.recordConvoy(r)
		}
	}
}

func (w *Workspace) record(r *Ruling, outcome Outcome, cause Cause, by Province) {
	r.Outcome, r.Cause, r.By = outcome, cause, w.standing(by)
}

func (w *Workspace) recordMove(r *Ruling, u Province) {
	b := &w.battle
	if r.BySea && !w.recordVoyage(r, b.voyageOf(u)) {
		return
	}
	to := b.fields[u].to
	rival, prevent := b.strongestRival(u)
	r.Against = prevent
	switch {
	case b.meetsDefender(u):
		w.recordAttack(r, u, rival, prevent)
	case !b.leaves(u):
		w.recordRivalry(r, rival)
	case rival != NoProvince:
		w.record(r, Succeeded, Prevailed, rival)
	case b.fields[to].power == NoPower:
	case b.inRing(u):
		w.record(r, Succeeded, CircularMovement, to)
	default:
		w.record(r, Succeeded, Followed, to)
	}
}

// inRing reports whether a successful move is one of a ring.
func (b *battle) inRing(u Province) bool {
	next := b.fields[u].to
	for next != u && b.leaves(next) {
		next = b.fields[next].to
	}
	return next == u
}

func (w *Workspace) recordRivalry(r *Ruling, rival Province) {
	if r.Strength == r.Against {
		w.record(r, Bounced, Standoff, rival)
	} else {
		w.record(r, Bounced, Outmatched, rival)
	}
}

// recordAttack explains a move that found a unit in its way.
func (w *Workspace) recordAttack(r *Ruling, u, rival Province, prevent int) {
	b := &w.battle
	to := b.fields[u].to
	defender, resistance := &b.fields[to], b.resistance(u)
	// When the defender tried to leave, a standoff may be the very reason it could not.
	triedToLeave := defender.kind == Move && !b.headToHead(u)
	if r.Strength <= prevent && (triedToLeave || prevent > resistance) {
		w.recordRivalry(r, rival)
		return
	}
	r.Against = max(prevent, resistance)
	switch {
	case defender.power == b.fields[u].power:
		w.record(r, Bounced, OwnUnit, to)
	case b.leaves(u):
		r.Strength = b.strength(u, defender.power)
		w.record(r, Succeeded, Prevailed, to)
	case r.Strength > r.Against:
		r.Strength = b.strength(u, defender.power)
		w.record(r, Bounced, DefendersHelp, to)
	case b.headToHead(u):
		w.record(r, Bounced, HeadToHead, to)
	default:
		w.record(r, Bounced, Repelled, to)
	}
}

// recordVoyage records the route that an army took, or why it had none. It
// reports whether the army landed.
func (w *Workspace) recordVoyage(r *Ruling, v *voyage) bool {
	switch {
	case !v.ordered:
		w.record(r, NoConvoy, NoRoute, NoProvince)
	case v.paradox:
		w.record(r, NoConvoy, Paradox, NoProvince)
	case !v.lands:
		w.record(r, NoConvoy, Disrupted, v.worstLoss(w.battle.lostFleets(v)))
	case len(r.Played.Route) > 0:
		r.Route = append(r.Route, r.Played.Route...)
	default:
		afloat := v.crossing
		afloat.fleets = afloat.fleets.minus(w.battle.lostFleets(v))
		r.Route = afloat.appendShortest(r.Route)
	}
	return v.lands
}

// worstLoss picks the dislodged fleet that best explains a failed voyage.
func (v *voyage) worstLoss(lost provinceSet) (worst Province) {
	for fleet := range lost.all {
		if v.vital.has(fleet) {
			return fleet
		}
		if worst == NoProvince && v.crossing.onMinimalChain(fleet) {
			worst = fleet
		}
	}
	return worst
}

func (w *Workspace) recordHold(r *Ruling, u Province) {
	b := &w.battle
	if attacker := w.strongestAttacker(r, u); r.Dislodged() {
		w.record(r, Dislodged, DrivenOut, b.entrant(u))
	} else if attacker != NoProvince {
		w.record(r, Succeeded, Withstood, attacker)
	}
}

// strongestAttacker finds the strongest attack on a unit that stays, and records its strength.
func (w *Workspace) strongestAttacker(r *Ruling, u Province) (strongest Province) {
	b := &w.battle
	own := b.fields[u].power
	for a := range b.attackers(u) {
		if s := b.strength(a, own); b.hasPath(a) && b.fields[a].power != own && s > r.Against {
			strongest, r.Against = a, s
		}
	}
	return strongest
}

func (w *Workspace) recordSupport(r *Ruling, u Province) {
	b, target := &w.battle, r.Played.Target.Province
	w.strongestAttacker(r, u)
	if !w.matches(&r.Played) {
		w.record(r, Void, Unmatched, target)
		return
	}
	r.Serves = w.standing(target)
	switch cutter := b.cutter(u); {
	case cutter != NoProvince && b.whyNoCut(cutter, u) == Attacked:
		w.record(r, Cut, Attacked, cutter)
	case cutter != NoProvince:
		w.record(r, Cut, DrivenOut, cutter)
	default:
		for a := range b.attackers(u) {
			if excuse := b.whyNoCut(a, u); r.Cause != ParadoxRule {
				w.record(r, Succeeded, excuse, a)
			}
		}
	}
}

func (w *Workspace) recordConvoy(r *Ruling) {
	fleet, army := r.Played.Unit.Province, r.Played.Target.Province
	move := &w.rulings[w.standing(army)]
	matched := w.matches(&r.Played) && move.BySea
	if matched {
		r.Serves = w.standing(army)
	}
	switch {
	case r.Dislodged():
	case !matched:
		w.record(r, Void, Unmatched, army)
	case move.Cause == NoRoute:
		w.record(r, NoConvoy, NoRoute, NoProvince)
	case !slices.Contains(move.Route, fleet) && !w.battle.voyageOf(army).crossing.onChain(fleet):
		w.record(r, Void, OffRoute, army)
	case move.Outcome == NoConvoy:
		r.Outcome, r.Cause, r.By = NoConvoy, move.Cause, move.By
	}
}
