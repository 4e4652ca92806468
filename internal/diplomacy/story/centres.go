package story

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	mostConquests = 3 // sentences; the rest share one
	mostListed    = 7 // clauses in a sentence, enough for the standard board's powers
	nearVictory   = 3 // centres
)

func (s *turnPlotter) endsFall() bool {
	return s.Before.Phase.Season == adj.Fall && s.Result.Next.Phase.Kind != adj.Retreats
}

// centres opens the story of the phase that ends a Fall.
func (s *turnPlotter) centres() {
	phase, next := s.Before.Phase, s.Result.Next
	if !s.endsFall() {
		return
	}
	var conquests, neutrals []event
	for _, c := range s.Result.Captures {
		e := s.event("conquest")
		e.Power, e.Place, e.Own = s.power(c.To), s.place(c.Center), s.board.Home(c.Center) == c.To
		if e = s.against(e, c.From); c.From == adj.NoPower {
			neutrals = append(neutrals, e)
			continue
		}
		conquests = append(conquests, e)
		s.memory.Conquests[s.board.Abbr(c.Center)]++
	}
	s.memory.notePeaks(next, phase.Year)

	events, conquests := s.eliminations(conquests)
	events = slices.Concat(events, s.conquests(conquests), s.neutrals(neutrals))
	if len(events) == 0 {
		events = append(events, s.event("no-captures"))
	}
	if standing := s.standing(); standing.Kind == "victory" {
		events = slices.Insert(events, 0, standing)
	} else if standing.Kind != "" {
		events = append(events, standing)
	}
	s.plot.paragraph(events...)
}

// eliminations tells of the powers that lost their last centres, and returns the other conquests.
func (s *turnPlotter) eliminations(conquests []event) (events, others []event) {
	var fallen list[power]
	for _, p := range s.board.Powers() {
		if len(s.Result.Next.CentersOf(p)) > 0 {
			continue
		}
		e := s.event("elimination")
		for _, c := range conquests {
			if c.Rival.id == p {
				e.Places = append(e.Places, c.Place)
				if !slices.Contains(e.Powers, c.Power) {
					e.Powers = append(e.Powers, c.Power)
				}
			}
		}
		if len(e.Places) == 0 {
			continue
		}
		e.Power = s.power(p)
		events, fallen = append(events, e), append(fallen, e.Power)
		career := s.memory.Careers[s.board.PowerName(p)]
		career.Fell, career.FellTo = e.Year, ""
		if len(e.Powers) == 1 {
			career.FellTo = s.board.PowerName(e.Powers[0].id)
		}
		s.memory.Careers[s.board.PowerName(p)] = career
	}
	if len(fallen) > 0 {
		all := s.event("eliminations")
		all.Powers = fallen
		s.plot.offer(eliminationNews, "elimination", all)
		if len(fallen) > 2 {
			events = []event{all.listingAll(events)}
		}
	}
	return events, slices.DeleteFunc(conquests, func(c event) bool { return slices.Contains(fallen, c.Rival) })
}

func (s *turnPlotter) conquests(conquests []event) []event {
	groups := gather(conquests)
	heaviestFirst(groups, func(g event) int { return 4*len(g.Places) + 2*count(g.Home) + count(g.Own) })
	if len(groups) > 0 {
		s.plot.offer(conquestNews, "conquest", groups[0])
	}
	if len(groups) <= mostConquests {
		return groups
	}
	const inFull = mostConquests - 1
	return append(groups[:inFull:inFull], s.event("more-conquests").listingAll(groups[inFull:]))
}

func (s *turnPlotter) neutrals(neutrals []event) []event {
	groups := gather(neutrals)
	if len(groups) == 0 {
		return nil
	}
	heaviestFirst(groups, func(g event) int { return len(g.Places) })
	e := s.event("neutrals").listing(groups, mostListed)
	e.Power, e.Places, e.Total = groups[0].Power, groups[0].Places, number(len(neutrals))
	e.Empty = len(s.Result.Next.CentersOf(adj.NoPower)) == 0
	s.plot.offer(neutralNews, "neutrals", e)
	if len(groups) == 1 {
		e.Kind = "neutral"
	}
	return []event{e}
}

// ranking lists the powers that own centres, the largest first, with their Count.
func ranking(p *adj.Position) []event {
	var ranks []event
	for _, id := range p.Board.Powers() {
		if n := len(p.CentersOf(id)); n > 0 {
			ranks = append(ranks, event{Power: power{p.Board, id}, Count: number(n)})
		}
	}
	heaviestFirst(ranks, func(e event) int { return int(e.Count) })
	return ranks
}

// standing says who leads as the year ends.
func (s *turnPlotter) standing() event {
	ranks := ranking(s.Result.Next)
	if len(ranks) == 0 {
		return event{}
	}
	e := s.event("lead")
	e.Power, e.Count = ranks[0].Power, ranks[0].Count
	for _, r := range ranks {
		if r.Count == e.Count {
			e.Powers = append(e.Powers, r.Power)
		}
	}
	if len(e.Powers) > mostListed {
		return event{}
	} else if e.Powers.Many() {
		return e.as("shared-lead")
	}
	overtook := s.memory.noteLeader(s.board.PowerName(e.Power.id), e.Year)
	if s.Result.Next.Winner(s.Victory) == e.Power.id {
		s.plot.offer(victoryNews, "victory", e)
		return e.as("victory")
	}
	if len(ranks) == 1 {
		return event{}
	}
	e.Rival, e.Against, e.Total = ranks[1].Power, ranks[1].Count, number(s.Victory)-e.Count
	e.Also = len(ranks) > 2 && ranks[2].Count == e.Against
	switch grew := int(e.Count) > len(s.Before.CentersOf(e.Power.id)); {
	case e.Total <= nearVictory:
		if grew {
			s.plot.offer(leadNews, "near-victory", e)
		}
		return e.as("near-victory")
	case overtook:
		s.plot.offer(leadNews, "new-lead", e)
		return e.as("new-lead")
	}
	return e
}
