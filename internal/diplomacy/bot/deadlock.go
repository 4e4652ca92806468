package bot

import adj "pbem.example/judge/adjudicator"

// patientTurns is how long the player bears a deadlock before it tries to break it.
const patientTurns = 5

// unsettle makes a stalled player restless in one Spring out of two, when a
// centre that it loses by attacking can still be won back.
func (s *search) unsettle(stalled int) {
	const perTurn, most = 0.2, 1
	s.deadlocked = stalled > patientTurns
	if s.deadlocked && s.near.Phase.Season == adj.Spring && s.dice.IntN(2) == 0 {
		s.zeal += min(most, perTurn*float64(stalled-patientTurns))
	}
}

// meddle has the idle units of a deadlocked player support one rival against
// another. It costs them nothing, and on a full board such as Pure no unit can be
// dislodged in any other way.
func (s *search) meddle(p plan) plan {
	if !s.deadlocked || s.own.solo {
		return p
	}
	for i, u := range s.own.units {
		if p[i].Kind != adj.Hold {
			continue
		}
		if supports := s.foreignSupports(u, p); len(supports) > 0 {
			p[i] = pick(s.dice, supports)
		}
	}
	return p
}

func (s *search) foreignSupports(u adj.Unit, p plan) (supports []adj.Order) {
	wanted := map[adj.Province]bool{}
	for _, o := range p {
		wanted[goal(o)] = true
	}
	for _, rival := range s.rivals {
		for _, attacker := range rival.force.units {
			for _, to := range rival.force.outlook.board.Moves(attacker.Type, attacker.Place) {
				at := to.Province
				victim, occupied := s.near.UnitAt(at)
				if occupied && victim.Power != attacker.Power && victim.Power != u.Power &&
					!wanted[at] && !s.own.outlook.owns(at) && s.own.outlook.board.Reaches(u.Type, u.Place, at) {
					supports = append(supports, u.SupportMove(attacker, to))
				}
			}
		}
	}
	return supports
}
