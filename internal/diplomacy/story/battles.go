package story

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	mostBattles   = 4 // told in full; the rest share a sentence
	mostBetrayals = 2 // told apart from battles
	mostRepulses  = 2
)

// attack describes the move of ruling i against the unit of ruling j.
func (s *turnPlotter) attack(kind string, i, j int) event {
	r, other := &s.rulings[i], &s.rulings[j]
	e := s.against(s.about(kind, i), other.Played.Power)
	e.Other, e.Strength, e.Against = s.unit(j), number(r.Strength), number(r.Against)
	e.Backers = s.backers(i)
	if len(e.Backers) >= r.Strength {
		// Support from the defender's own power did not count (DATC 5.B.8).
		e.Backers = slices.DeleteFunc(e.Backers, func(b unit) bool { return b.Power() == e.Rival })
	}
	if s.defends(j, i) {
		e.Defenders = s.backers(j)
	}
	for _, sea := range r.Route {
		e.Seas = append(e.Seas, s.place(sea))
	}
	return e
}

// defends reports whether the supports of ruling j weighed against the move i.
// Those of a unit that was going somewhere else did not.
func (s *turnPlotter) defends(j, i int) bool {
	order, attack := s.rulings[j].Played, s.rulings[i].Played
	headOn := order.To.Province == attack.Unit.Province && !s.rulings[i].BySea && !s.rulings[j].BySea
	return order.Kind != adj.Move || order.To.Province == attack.To.Province || headOn
}

func (s *turnPlotter) backers(i int) list[unit] {
	var backers list[unit]
	for _, j := range s.rulings[i].Supports {
		if s.rulings[j].Outcome == adj.Succeeded {
			backers = append(backers, s.backer(j, i))
		}
	}
	// "Kiel and the French army in Burgundy" cannot be misread; the reverse can.
	heaviestFirst(backers, func(b unit) int { return count(!b.foreign) })
	return backers
}

func (s *turnPlotter) backer(support, of int) unit {
	u := s.unit(support)
	u.backs, u.foreign = true, s.rulings[support].Played.Power != s.rulings[of].Played.Power
	return u
}

// cutSupport tells of the first support for ruling i that was cut, if any was.
func (s *turnPlotter) cutSupport(kind string, i int) []event {
	for _, j := range s.rulings[i].Supports {
		if r := &s.rulings[j]; r.Outcome == adj.Cut && r.By != adj.None {
			e := s.event(kind)
			e.Backers, e.Unit, e.Other = list[unit]{s.backer(j, i)}, s.unit(j), s.unit(r.By)
			s.told[r.By] = s.told[r.By] || s.rulings[r.By].Outcome != adj.Succeeded && s.rulings[r.By].Strength < 2
			return []event{e}
		}
	}
	return nil
}

func (s *turnPlotter) battles() {
	battles := slices.Clone(s.Result.Dislodgements)
	s.memory.Battles += len(battles)
	heaviestFirst(battles, func(d adj.Dislodgement) int {
		return 8*count(s.betrays(s.rulings[d.By].Played.Power, d.Power)) + 4*count(s.board.IsCenter(d.Province)) +
			2*count(s.board.Home(d.Province) == d.Power) + 2*count(d.Fate.Destroyed()) + s.rulings[d.By].Against
	})
	inFull := len(battles)
	if inFull > mostBattles {
		inFull = mostBattles - 1
	}

	var others []event
	lost := s.event("more-destroyed")
	for n, d := range battles {
		e := s.attack("battle", d.By, d.Order)
		s.told[d.By], s.told[d.Order] = true, true
		s.plot.offer(battleNews, "battle", e)
		betrayal := s.noteBetrayal(e.Power.id, d.Power, d.Province)
		if n < inFull {
			events := s.battle(e, d)
			if betrayal {
				s.plot.offer(bloodyBetrayalNews, "betrayal", e)
				events = append(events, e.as("betrayal"))
			}
			s.plot.paragraph(events...)
			continue
		}
		others = append(others, e)
		if d.Fate.Destroyed() && len(lost.Places) < mostListed {
			lost.Places, lost.Unit = append(lost.Places, e.Place), e.Other
		}
	}
	if len(others) == 0 {
		return
	}
	events := []event{s.event("more-battles").listingAll(gatherByPower(others))}
	if len(lost.Places) > 0 {
		events = append(events, lost)
	}
	s.plot.paragraph(events...)
}

// battle tells how a unit was dislodged, what help it lacked, and what became of it.
func (s *turnPlotter) battle(e event, d adj.Dislodgement) []event {
	beaten := &s.rulings[d.Order]
	defended := s.defends(d.Order, d.By)
	switch {
	case len(e.Seas) > 0:
		e.Kind = "battle-from-the-sea"
	case beaten.Played.Kind == adj.Move && defended:
		e.Kind = "battle-head-on"
	case len(e.Defenders) > 0:
		e.Kind = "battle-defended"
	}
	events := []event{e}
	if defended {
		events = append(events, s.cutSupport("defence-cut", d.Order)...)
	}

	fate := s.event("")
	fate.Unit, fate.Power, fate.Place = e.Other, e.Rival, s.place(d.To.Province)
	for _, to := range d.Retreats {
		if place := s.place(to.Province); !slices.Contains(fate.Places, place) {
			fate.Places = append(fate.Places, place)
		}
	}
	return append(events, fate.as("fate-"+d.Fate.String()))
}

// betrays reports whether one power supported the other in the last movement phase.
func (s *turnPlotter) betrays(attacker, victim adj.Power) bool {
	return slices.Contains(s.memory.Supported[s.board.PowerName(attacker)], s.board.PowerName(victim))
}

// noteBetrayal counts an attack if it is a betrayal, and the turn's first between the two powers.
func (s *turnPlotter) noteBetrayal(attacker, victim adj.Power, at adj.Province) bool {
	pair := [2]adj.Power{attacker, victim}
	if !s.betrays(attacker, victim) || slices.Contains(s.betrayals, pair) {
		return false
	}
	s.betrayals = append(s.betrayals, pair)
	if s.memory.Betrayals++; s.memory.Betrayals == 1 {
		s.memory.Betrayal = Betrayal{s.board.PowerName(attacker), s.board.PowerName(victim), s.board.Abbr(at), s.Before.Phase.Year}
	}
	return true
}

// rememberSupports notes who supported whom, for the next turn's betrayals.
func (s *turnPlotter) rememberSupports() {
	supported := map[string][]string{}
	for _, i := range s.played(adj.SupportHold, adj.SupportMove) {
		r := &s.rulings[i]
		if r.Outcome != adj.Succeeded && r.Outcome != adj.Cut || r.Serves == adj.None {
			continue
		}
		giver, taker := s.board.PowerName(r.Played.Power), s.board.PowerName(s.rulings[r.Serves].Played.Power)
		if giver != taker && !slices.Contains(supported[giver], taker) {
			supported[giver] = append(supported[giver], taker)
		}
	}
	s.memory.Supported = supported
}

// repulsed lists the moves that a foreign unit kept out, and stayed, the strongest first.
func (s *turnPlotter) repulsed() []int {
	moves := slices.DeleteFunc(s.played(adj.Move), func(i int) bool {
		r := &s.rulings[i]
		kept := r.Cause == adj.Repelled || r.Cause == adj.HeadToHead || r.Cause == adj.DefendersHelp
		return r.Outcome != adj.Bounced || !kept || r.Dislodged() || s.rulings[r.By].Dislodged() || s.rulings[r.By].Played.Power == r.Played.Power
	})
	heaviestFirst(moves, func(i int) int {
		r := &s.rulings[i]
		return 4*r.Strength + 2*len(r.Supports) + count(s.board.IsCenter(r.Played.To.Province))
	})
	return moves
}

// repulse tells of a failed attack.
func (s *turnPlotter) repulse(i int) []event {
	r := &s.rulings[i]
	e := s.attack("repulse", i, r.By)
	s.told[i] = true
	switch {
	case r.Cause == adj.DefendersHelp:
		return []event{e.as("repulse-own-help")}
	case r.Cause == adj.HeadToHead:
		e.Kind, s.told[r.By] = "clash", true
	case len(e.Backers) == 0:
		e.Kind = "repulse-alone"
	}
	s.plot.offer(repulseNews, "repulse", e)
	return append([]event{e}, s.cutSupport("attack-cut", i)...)
}

// lesserBetrayals counts those that dislodged nothing, and tells the first few.
func (s *turnPlotter) lesserBetrayals() []event {
	var events []event
	most := len(s.betrayals) + mostBetrayals
	worthTelling := func(i int, victim adj.Power) bool {
		order := s.rulings[i].Played
		return s.noteBetrayal(order.Power, victim, order.To.Province) && len(s.betrayals) <= most
	}
	tell := func(attack ...event) {
		s.plot.offer(betrayalNews, "betrayal", attack[0])
		events = append(append(events, attack...), attack[0].as("betrayal"))
	}
	for _, i := range s.inroads() {
		if worthTelling(i, s.Before.Owners[s.rulings[i].Played.To.Province]) {
			tell(s.inroad(i))
		}
	}
	for _, i := range s.repulsed() {
		if worthTelling(i, s.rulings[s.rulings[i].By].Played.Power) {
			tell(s.repulse(i)...)
		}
	}
	return events
}

func (s *turnPlotter) repulses() []event {
	var events []event
	var rest []event
	var named []adj.Province
	for _, i := range s.repulsed() {
		to := s.rulings[i].Played.To.Province
		switch {
		case s.told[i]:
			continue
		case len(named) == 0 || len(named) < mostRepulses && len(s.rulings[i].Supports) > 0 && !slices.Contains(named, to):
			events = append(events, s.repulse(i)...)
		default:
			rest = append(rest, s.about("", i))
		}
		named = append(named, to)
	}
	s.held = named
	if len(rest) > 0 {
		e := s.event("more-repulses").listingAll(gatherByPower(rest))
		e.Places = placesOf(rest)
		events = append(events, e)
	}
	return events
}
