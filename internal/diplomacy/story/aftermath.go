package story

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	mostRetreats = 3 // told in full
	mostBuilders = 4 // told in full, when there are more than mostListed
)

func (s *turnPlotter) retreats() {
	var withdrawals, collisions, losses []event
	for _, i := range s.played(adj.Retreat, adj.Disband) {
		r, e := &s.rulings[i], s.about("retreat", i)
		switch {
		case r.Played.Kind == adj.Disband:
			e.Kind = "disband"
			if r.Supplied || r.Illegal() {
				e.Kind = "disband-unordered"
			}
			losses = append(losses, e)
		case r.Outcome == adj.Succeeded:
			if owner := s.Before.Owners[e.Place.id]; e.Place.Centre() && owner != r.Played.Power {
				e = s.against(e, owner).as("retreat-to-centre")
				s.plot.offer(inroadNews, "retreat-to-centre", e)
			}
			withdrawals = append(withdrawals, e)
		default:
			at := slices.IndexFunc(collisions, func(c event) bool { return c.Place == e.Place })
			if at < 0 {
				at, collisions = len(collisions), append(collisions, e.as("retreat-collision"))
			}
			collisions[at].Units = append(collisions[at].Units, e.Unit)
		}
	}

	if len(collisions) > 0 {
		s.plot.offer(battleNews, "retreat-collision", collisions[0])
	}
	if len(losses) > 0 {
		s.plot.offer(standoffNews, "disband", losses[0])
	}
	if len(withdrawals) > 0 {
		e := withdrawals[0]
		for _, w := range withdrawals {
			if !slices.Contains(e.Powers, w.Power) {
				e.Powers = append(e.Powers, w.Power)
			}
		}
		e.Total = number(len(withdrawals))
		s.plot.offer(quietNews, "retreat", e)
	}
	s.plot.offer(quietNews, "quiet", s.event(""))
	if len(withdrawals) > mostRetreats {
		heaviestFirst(withdrawals, func(e event) int { return count(e.Kind == "retreat-to-centre") })
		withdrawals = []event{withdrawals[0], s.event("more-retreats").listing(withdrawals[1:], mostListed)}
	}
	if len(losses) > mostRetreats {
		losses = []event{s.event("disbands").listing(losses, mostListed)}
	}
	s.plot.paragraph(slices.Concat(collisions, withdrawals, losses)...)
}

// byPower gives an event for each power that built or removed units, the busiest first.
func (s *turnPlotter) byPower(kind string, order adj.OrderKind) []event {
	var events []event
	for _, p := range s.board.Powers() {
		e := s.event(kind)
		e.Power, e.Empty = s.power(p), true
		for _, i := range s.played(order) {
			if r := &s.rulings[i]; r.Played.Power == p && r.Outcome == adj.Succeeded {
				e.Forces, e.Empty = append(e.Forces, s.unit(i)), e.Empty && r.Supplied
			}
		}
		if len(e.Forces) > 0 {
			e.Total = number(len(s.Result.Next.UnitsOf(p)))
			events = append(events, e)
		}
	}
	heaviestFirst(events, func(e event) int { return len(e.Forces) })
	return events
}

func (s *turnPlotter) adjustments() {
	builds, removals := s.byPower("builds", adj.Build), s.byPower("removals", adj.Disband)
	var exits []event
	gone := s.event("exits")
	removals = slices.DeleteFunc(removals, func(e event) bool {
		if s.Result.Next.Survives(e.Power.id) {
			return false
		}
		exits, gone.Powers = append(exits, e.as("exit")), append(gone.Powers, e.Power)
		return true
	})
	if len(exits) > 0 {
		s.plot.offer(eliminationNews, "exit", gone)
	}
	if len(exits) > 2 {
		exits = []event{gone}
	}
	s.adjustmentHeadline(builds, removals)
	for i, e := range removals {
		if e.Empty {
			removals[i].Kind = "removals-unordered"
		}
	}

	s.plot.paragraph(exits...)
	s.plot.paragraph(append(s.abridged(builds, "more-builds"), s.unusedBuilds(builds)...)...)
	s.plot.paragraph(s.abridged(removals, "more-removals")...)
	if len(s.plot.paragraphs) == 0 {
		s.plot.paragraph(s.event("stillness"))
	}
}

func (s *turnPlotter) adjustmentHeadline(builds, removals []event) {
	if len(builds) > 0 {
		e := builds[0]
		e.Count = 0
		for _, b := range builds {
			e.Count, e.Powers = e.Count+b.Forces.Count(), append(e.Powers, b.Power)
		}
		if len(builds) > 1 && len(builds[1].Forces) == len(e.Forces) {
			s.plot.offer(standoffNews, "rearming", e)
		} else {
			s.plot.offer(standoffNews+len(e.Forces), "builds", e)
		}
	}
	if len(removals) > 0 {
		s.plot.offer(quietNews+len(removals[0].Forces), "removals", removals[0])
	}
	s.plot.offer(quietNews, "quiet", s.event(""))
}

// abridged sums up the lesser builds or removals of a crowded board.
func (s *turnPlotter) abridged(events []event, kind string) []event {
	if len(events) <= mostListed {
		return events
	}
	inFull := 0
	for inFull < mostBuilders && events[inFull].Forces.Many() {
		inFull++
	}
	rest := s.event(kind)
	rest.Also = inFull > 0
	for _, e := range events[inFull:] {
		rest.Powers, rest.Forces = append(rest.Powers, e.Power), append(rest.Forces, e.Forces...)
	}
	return append(events[:inFull:inFull], rest)
}

func (s *turnPlotter) unusedBuilds(builds []event) []event {
	unused, cramped := s.event("builds-unused"), s.event("builds-no-room")
	for _, p := range s.board.Powers() {
		built := 0
		if i := slices.IndexFunc(builds, func(e event) bool { return e.Power.id == p }); i >= 0 {
			built = len(builds[i].Forces)
		}
		if owed := s.Before.Owed(p); owed > built {
			unused.Powers, unused.Count = append(unused.Powers, s.power(p)), unused.Count+number(owed-built)
		} else if earned := s.Before.Adjustment(p); earned > built {
			cramped.Powers, cramped.Count = append(cramped.Powers, s.power(p)), cramped.Count+number(earned-built)
		}
	}
	return slices.DeleteFunc([]event{unused, cramped}, func(e event) bool { return len(e.Powers) == 0 })
}
