package story

import (
	"maps"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/templates"
)

// Ending is how a game ended. With neither Winner nor Draw it was called off.
type Ending struct {
	Final    *adj.Position
	Winner   adj.Power
	Conceded bool // the others gave Winner the game
	Draw     []adj.Power
}

// War tells the whole game briefly, for its last mail.
func War(wording *templates.Set, ending Ending, memory Memory) Story {
	memory = memory.clone()
	return plotWar(ending, &memory).tell(wording, &memory)
}

// A chronicle is a war being plotted.
type chronicle struct {
	Ending
	board  *adj.Board
	memory *Memory
}

func plotWar(ending Ending, memory *Memory) plot {
	c := chronicle{ending, ending.Final.Board, memory}
	var p plot
	outcome := c.outcome()
	p.offer(victoryNews, outcome.Kind, outcome)
	p.paragraph(outcome)
	// The first leader and the tallies are known only of a game told from its start.
	if memory.Since == c.board.Start().Phase {
		p.paragraph(slices.Concat(c.leaders(), c.decline(), c.fallen())...)
		p.paragraph(c.tallies()...)
	} else {
		p.paragraph(c.fallen()...)
	}
	if ranks := ranking(ending.Final); len(ranks) > 1 {
		p.paragraph(event{Kind: "war-standing"}.listing(ranks, mostListed))
	}
	return p
}

func (c chronicle) power(name string) power {
	id, _ := c.board.FindPower(name)
	return power{c.board, id}
}

func (c chronicle) place(abbr string) place {
	id, _ := c.board.FindProvince(abbr)
	return place{board: c.board, id: id}
}

func (c chronicle) outcome() event {
	// Final is a phase yet to be played, so a Spring belongs to a year not yet begun.
	start, end := c.board.Start().Phase, c.Final.Phase
	first := start.Year + count(start.Season == adj.Winter)
	last := max(first, end.Year-count(end.Season == adj.Spring && end.Kind == adj.Movement))
	e := event{Kind: "war-called-off", Year: last, Total: number(last - first + 1)}
	switch {
	case c.Winner != adj.NoPower:
		e.Kind, e.Power, e.Count = "war-won", power{c.board, c.Winner}, number(len(c.Final.CentersOf(c.Winner)))
		if c.Conceded {
			e.Kind = "war-conceded"
		}
	case len(c.Draw) > 0:
		e.Kind = "war-drawn"
		for _, id := range c.Draw {
			e.Powers = append(e.Powers, power{c.board, id})
		}
	}
	return e
}

func (c chronicle) leaders() []event {
	var leads []event
	for _, lead := range c.memory.Leaders {
		leads = append(leads, event{Power: c.power(lead.Power), Year: lead.Year})
	}
	if len(leads) == 0 {
		return nil
	}
	return []event{leads[0].as("war-leaders").listing(leads[1:], maxLeaders)}
}

// decline tells of the power that fell furthest from its peak, if it had risen first.
func (c chronicle) decline() []event {
	const telling = 4 // centres
	var worst event
	for _, id := range c.board.Powers() {
		career, left := c.memory.Careers[c.board.PowerName(id)], len(c.Final.CentersOf(id))
		if lost := career.Peak - left; lost >= telling && lost > int(worst.Total-worst.Count) {
			worst = event{Kind: "war-decline", Power: power{c.board, id}, Year: career.PeakYear, Total: number(career.Peak), Count: number(left)}
		}
	}
	if worst.Kind == "" || int(worst.Total) <= len(c.board.Start().CentersOf(worst.Power.id)) {
		return nil
	}
	return []event{worst}
}

func (c chronicle) fallen() []event {
	var falls []event
	for _, id := range c.board.Powers() {
		if career := c.memory.Careers[c.board.PowerName(id)]; career.Fell > 0 && len(c.Final.CentersOf(id)) == 0 {
			falls = append(falls, event{Power: power{c.board, id}, Year: career.Fell, Rival: c.power(career.FellTo), Also: career.FellTo != ""})
		}
	}
	if len(falls) == 0 {
		return nil
	}
	heaviestFirst(falls, func(e event) int { return -e.Year })
	return []event{event{Kind: "war-fallen"}.listing(falls, mostListed)}
}

func (c chronicle) tallies() []event {
	events := []event{{Kind: "war-battles", Count: number(c.memory.Battles)}}
	prize := event{Kind: "war-prize", Count: 1}
	for _, abbr := range slices.Sorted(maps.Keys(c.memory.Conquests)) {
		if n := number(c.memory.Conquests[abbr]); n > prize.Count {
			prize.Place, prize.Count = c.place(abbr), n
		}
	}
	if prize.Count > 1 {
		events = append(events, prize)
	}
	if b := c.memory.Betrayal; c.memory.Betrayals > 0 {
		events = append(events, event{
			Kind: "war-betrayals", Count: number(c.memory.Betrayals),
			Power: c.power(b.Power), Rival: c.power(b.Victim), Place: c.place(b.Place), Year: b.Year,
		})
	}
	return events
}
