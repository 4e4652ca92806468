package bot

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// patientTurns is how long the player bears a deadlock before it tries to break it.
const patientTurns = 5

// restlessness is what a stalled player adds to the worth of an attack in one
// Spring out of two, when a centre that it loses by attacking can still be won back.
// After twice as long it does so in Fall too.
func (t *turn) restlessness() float32 {
	const perTurn, most = 0.2, 1
	stalled := t.outlook.memory.Stalled
	if t.scene.State.Fall {
		stalled -= patientTurns
	}
	if stalled <= patientTurns || t.dice.IntN(2) == 0 {
		return 0
	}
	return min(most, perTurn*float32(stalled-patientTurns))
}

// meddle has the idle units of a deadlocked player support one rival against
// another. It costs them nothing, and on a full board such as Pure no unit can be
// dislodged in any other way.
func (t *turn) meddle(orders []adj.Order) []adj.Order {
	v := t.outlook
	if v.memory.Stalled <= patientTurns || v.request.Without.Groups {
		return orders
	}
	spared := v.barred(v.power, v.terms)
	for _, o := range orders {
		spared[o.To.Province] = true
	}
	promised := v.promises(v.power, v.terms)
	for i, o := range orders {
		if o.Kind != adj.Hold || slices.ContainsFunc(promised, o.Equal) {
			continue
		}
		var supports []adj.Order
		for _, u := range v.state.Units {
			attacker := v.state.Map.Unpack(u)
			for _, to := range v.board.Moves(attacker.Type, attacker.Place) {
				at := to.Province
				victim, _ := v.position.UnitAt(at)
				if v.isRival(attacker.Power) && v.isRival(victim.Power) && victim.Power != attacker.Power &&
					!spared[at] && !v.owns(at) && v.board.Reaches(o.Unit.Type, o.Unit.Place, at) {
					supports = append(supports, o.Unit.SupportMove(attacker, to))
				}
			}
		}
		if len(supports) > 0 {
			orders[i] = pick(t.dice, supports)
		}
	}
	return orders
}
