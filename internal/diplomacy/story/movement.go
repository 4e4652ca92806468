package story

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	mostStandoffs = 2 // told in full; the rest share a sentence
	mostLandings  = 2
	mostQuiet     = 4 // powers in the last sentence of an eventful story
)

func (s *turnPlotter) movement() {
	s.battles()
	weighty := len(s.plot.paragraphs)
	s.plot.paragraph(s.lesserBetrayals()...)
	s.plot.paragraph(slices.Concat(s.contests(), s.landings(), s.otherInroads())...)
	s.plot.paragraph(s.repulses()...)
	s.plot.paragraph(slices.Concat(s.standoffs(), s.failedConvoys(), s.unusedSupport())...)
	s.joinShortParagraphs(weighty)
	s.plot.paragraph(slices.Concat(s.quietMoves(), s.unordered())...)
	if len(s.plot.paragraphs) == 0 {
		s.plot.paragraph(s.event("stillness"))
	}
	moved := slices.ContainsFunc(s.played(adj.Move), func(i int) bool { return s.rulings[i].Outcome == adj.Succeeded })
	switch start := s.board.Start().Phase; {
	case !moved:
		s.plot.offer(quietNews, "stillness", s.event(""))
	case s.Before.Phase == start:
		s.plot.offer(quietNews, "opening", s.event(""))
	}
	s.plot.offer(quietNews, "quiet", s.event(""))
	s.rememberSupports()
}

// joinShortParagraphs keeps a lone sentence from standing as a paragraph, from the given one on.
func (s *turnPlotter) joinShortParagraphs(from int) {
	const short = 4 // events in two paragraphs together
	for i := len(s.plot.paragraphs) - 1; i > from; i-- {
		if a, b := s.plot.paragraphs[i-1], s.plot.paragraphs[i]; len(a)+len(b) <= short && min(len(a), len(b)) == 1 {
			s.plot.paragraphs = slices.Replace(s.plot.paragraphs, i-1, i+1, slices.Concat(a, b))
		}
	}
}

// untoldMoves lists the moves that got in and have not been spoken of.
func (s *turnPlotter) untoldMoves() []int {
	return slices.DeleteFunc(s.played(adj.Move), func(i int) bool { return s.told[i] || s.rulings[i].Outcome != adj.Succeeded })
}

// captured reports whether the move of ruling i took a centre in this very phase.
func (s *turnPlotter) captured(i int) bool {
	to := s.rulings[i].Played.To.Province
	return slices.ContainsFunc(s.Result.Captures, func(c adj.Capture) bool { return c.Center == to })
}

// inroads lists the untold moves into the centres of other powers.
func (s *turnPlotter) inroads() []int {
	return slices.DeleteFunc(s.untoldMoves(), func(i int) bool {
		order := s.rulings[i].Played
		owner := s.Before.Owners[order.To.Province]
		return owner == adj.NoPower || owner == order.Power
	})
}

func (s *turnPlotter) inroad(i int) event {
	r := &s.rulings[i]
	s.told[i] = true
	e := s.against(s.about("inroad", i), s.Before.Owners[r.Played.To.Province])
	e.Empty = r.Cause == adj.Unopposed
	s.plot.offer(inroadNews, "inroad", e)
	return e
}

func (s *turnPlotter) otherInroads() []event {
	var events []event
	for _, i := range s.inroads() {
		if !s.captured(i) {
			events = append(events, s.inroad(i))
		}
	}
	if len(events) > 2 {
		return []event{s.event("inroads").listingAll(gatherByPower(events))}
	}
	return events
}

func (s *turnPlotter) landings() []event {
	var events []event
	for _, i := range s.untoldMoves() {
		if r := &s.rulings[i]; len(r.Route) > 0 && len(events) < mostLandings {
			e := s.about("landing", i)
			for _, sea := range r.Route {
				e.Seas = append(e.Seas, s.place(sea))
			}
			s.plot.offer(landingNews, "landing", e)
			events, s.told[i] = append(events, e), true
		}
	}
	return events
}

// contests tells of the provinces that one power won ahead of another.
func (s *turnPlotter) contests() []event {
	var events []event
	for _, i := range s.untoldMoves() {
		r := &s.rulings[i]
		if r.Cause == adj.Prevailed && s.rulings[r.By].Played.Power != r.Played.Power && len(events) < mostStandoffs {
			e := s.attack("contest", i, r.By)
			s.plot.offer(inroadNews, "contest", e)
			events, s.told[i] = append(events, e), true
		}
	}
	return events
}

// standoffs joins the moves that stood each other off, province by province.
func (s *turnPlotter) standoffs() []event {
	var events []event
	streaks := map[string]int{}
	for _, i := range s.played(adj.Move) {
		r := &s.rulings[i]
		abbr := s.board.Abbr(r.Played.To.Province)
		if r.Outcome != adj.Bounced || r.Cause != adj.Standoff || streaks[abbr] > 0 {
			continue
		}
		streaks[abbr] = s.memory.Standoffs[abbr] + 1
		e := s.standoff(i)
		e.Count = number(streaks[abbr])
		if !slices.Contains(s.held, e.Place.id) {
			events = append(events, e)
		}
	}
	s.memory.Standoffs = streaks

	heaviestFirst(events, func(e event) int {
		return 8*count(e.Powers.Many()) + 2*int(e.Strength) + len(e.Units) + count(e.Place.Centre())
	})
	if len(events) > 0 && events[0].Powers.Many() {
		s.plot.offer(standoffNews, "standoff", events[0])
	}
	if len(events) <= mostStandoffs {
		return events
	}
	rest := s.event("more-standoffs").listingAll(events[1:])
	rest.Places = placesOf(events[1:])
	return []event{events[0], rest}
}

func (s *turnPlotter) standoff(i int) event {
	r := &s.rulings[i]
	e := s.about("standoff", i)
	e.Other, e.Strength = s.unit(r.By), number(r.Strength)
	for _, j := range s.played(adj.Move) {
		other := &s.rulings[j]
		if other.Played.To.Province == e.Place.id && (other.Cause == adj.Standoff || j == r.By) {
			e.Units = append(e.Units, s.unit(j))
			if p := s.power(other.Played.Power); !slices.Contains(e.Powers, p) {
				e.Powers = append(e.Powers, p)
			}
		}
	}
	_, occupied := s.Result.Next.UnitAt(e.Place.id)
	e.Empty = !occupied
	switch {
	case !e.Powers.Many():
		e.Kind = "standoff-own"
	case len(e.Units) > 2:
		e.Kind = "standoff-of-many"
	case s.memory.Standoffs[s.board.Abbr(e.Place.id)] > 0:
		e.Kind = "standoff-again"
	}
	return e
}

// failedConvoys tells of the first army that was left on the shore.
func (s *turnPlotter) failedConvoys() []event {
	for _, i := range s.played(adj.Move) {
		r := &s.rulings[i]
		if r.Outcome != adj.NoConvoy {
			continue
		}
		e := s.about("convoy-missing", i)
		switch r.Cause {
		case adj.Disrupted:
			e.Kind, e.Other = "convoy-broken", s.unit(r.By)
			e.Rival = s.power(s.rulings[s.rulings[r.By].DislodgedBy].Played.Power)
		case adj.Paradox:
			e.Kind = "convoy-paradox"
		}
		return []event{e}
	}
	return nil
}

// unusedSupport tells of the first support for a foreign move that was not made.
func (s *turnPlotter) unusedSupport() []event {
	for _, i := range s.played(adj.SupportMove) {
		r := &s.rulings[i]
		if r.Outcome == adj.Void && r.Cause == adj.Unmatched && r.By != adj.None && s.rulings[r.By].Played.Power != r.Played.Power {
			// A support that misses only by a coast was for a move that was made.
			if other := s.rulings[r.By].Played; other.Kind != adj.Move || other.To.Province != r.Played.To.Province {
				e := s.about("support-unused", i)
				e.Other = s.unit(r.By)
				return []event{e}
			}
		}
	}
	return nil
}

// quietMoves gives each of a few powers its most telling unopposed moves.
func (s *turnPlotter) quietMoves() []event {
	moves := slices.DeleteFunc(s.untoldMoves(), s.captured)
	heaviestFirst(moves, s.boldness)
	powers, each := mostQuiet, 1
	if len(s.plot.paragraphs) == 0 || s.Before.Phase == s.board.Start().Phase {
		powers, each = mostListed, 2
	}
	var parts []event
	for n, i := range moves {
		if n < 2 || each > 1 || s.boldness(i) > 0 {
			parts = append(parts, s.about("", i))
		}
	}
	groups := gather(parts)
	for i := range groups {
		groups[i].Places = groups[i].Places[:min(len(groups[i].Places), each)]
	}
	if len(groups) == 0 {
		return nil
	}
	e := s.event("quiet").listing(groups, powers)
	e.Also = len(s.plot.paragraphs) > 0
	return []event{e}
}

// boldness ranks a move by the centres, other than its power's, that it enters or comes next to.
func (s *turnPlotter) boldness(i int) int {
	order := s.rulings[i].Played
	wanted := func(p adj.Province) bool { return s.board.IsCenter(p) && s.Before.Owners[p] != order.Power }
	weight := 10 * count(wanted(order.To.Province))
	for _, next := range s.board.Moves(order.Unit.Type, order.To) {
		weight += count(wanted(next.Province)) * (1 + count(s.Before.Owners[next.Province] != adj.NoPower))
	}
	return weight
}

// unordered names the powers for which the judge supplied every order.
func (s *turnPlotter) unordered() []event {
	e := s.event("unordered")
	for _, p := range s.board.Powers() {
		wrote := slices.ContainsFunc(s.rulings, func(r adj.Ruling) bool { return r.Written.Power == p && !r.Supplied })
		if !wrote && s.Before.CanAct(p) {
			e.Powers = append(e.Powers, s.power(p))
		}
	}
	if len(e.Powers) == 0 {
		return nil
	}
	return []event{e}
}
