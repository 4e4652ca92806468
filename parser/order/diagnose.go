package order

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// classify enters tokens[start:end], which give no order, as what they most look like.
func (g *reading) classify(start, end int, doubt Problem) {
	g.at, g.limit = start, end
	g.skip(lead|number, typeWord|province|verb)
	first := g.at
	var unit mention
	hasUnit := g.unit(&unit)
	words := g.tokens[start:end]
	switch {
	case hasUnit && g.bare():
		g.bareUnit(&unit, start, end)
	case doubt != NoProblem:
		if g.resemblesOrder(words) {
			g.open(start, end).refuse(Remark, doubt, "")
		} else {
			g.chat(start, end)
		}
	case hasUnit && g.attempted(&unit, first), inNotation(words), first < end && g.tokens[first].is(verb) && g.resemblesOrder(words):
		g.diagnose(g.open(start, end), first, end)
	case g.resemblesOrder(words):
		g.open(start, end).refuse(Remark, Prose, "")
	default:
		g.chat(start, end)
	}
}

// bare reports whether only a comment follows the cursor.
func (g *reading) bare() bool {
	return g.at == g.limit || g.sees(0, opening) && int(g.tokens[g.at].after) >= g.limit && !g.sees(1, verb|dash|to)
}

// bareUnit enters a unit that is only named. That is chat, unless removals are owed.
func (g *reading) bareUnit(m *mention, start, end int) {
	if g.phase == adjudicator.Adjustments && m.name != nil && m.label != nil && g.heading == adjudicator.NoPower {
		if own := g.ownUnits(m.name); len(own) == 1 && g.pos.Owed(own[0].Power) < 0 {
			e := g.open(start, end)
			e.refuse(Remark, Incomplete, "")
			e.Candidates = []adjudicator.Order{own[0].Disband()}
			return
		}
	}
	g.chat(start, end)
}

// attempted reports whether the unit before the cursor opens a try at an order,
// unlike those of "London office", "A London-based company" and "Paris - France".
func (g *reading) attempted(m *mention, first int) bool {
	rest := g.tokens[g.at:g.limit]
	acts := g.sees(0, verb|dash|to) && g.tokens[g.at].edits == 0 || g.sees(0, colon|auxiliary) && g.sees(1, verb|to)
	placed := slices.ContainsFunc(rest, isPlace)
	if m.name == nil {
		return placed && len(rest) <= 4 && (acts || g.sees(1, dash|to|verb))
	}
	labelled := m.unitType() != adjudicator.NoType
	switch {
	case labelled && m.label.is(article) && !m.name.short():
		hyphenated := g.sees(0, dash) && rest[0].start == m.name.end && len(rest) > 2
		return acts && !hyphenated || placed && len(rest) <= 3
	case labelled:
		return acts || &g.tokens[first] == m.label && m.name.edits == 0 && !g.sees(0, auxiliary|plain)
	case !acts || m.name.edits > 0 || g.pos != nil && len(g.ownUnits(m.name)) == 0:
		return false
	case m.name.short():
		return true
	case g.sees(0, dash):
		return len(rest) == 1 || len(rest) == 2 && g.resembled(&rest[1], m) || len(rest) <= 4 && isPlace(rest[1]) && !g.sees(2, dash)
	}
	// "Moscow supports" is a try, and "Moscow Support Team" a signature.
	thirdPerson := strings.HasSuffix(rest[0].spelling, "s") && (len(rest) == 1 || !g.sees(0, holds))
	return len(rest) <= 5 && (placed || g.sees(0, to) || g.sees(1, to) || thirdPerson)
}

// resembled reports whether an unknown word begins like a neighbour of the unit.
func (g *reading) resembled(t *token, m *mention) bool {
	written := string(fold(nil, g.written(t)))
	return slices.ContainsFunc(g.board.Neighbors(m.name.places[0]), func(p adjudicator.Province) bool {
		return likeness(written, g.board.ProvinceName(p)) > 0.55
	})
}

// diagnose says why tokens[first:end], which look like an order, are none.
func (g *reading) diagnose(e *Entry, first, end int) {
	g.at, g.limit, g.stuck = first, end, 0
	if g.clause() {
		g.diagnoseRest(e, first, end)
	} else {
		g.diagnoseStart(e, first, end)
	}
}

// diagnoseRest deals with an order, now in g.drafts, that has words left over.
func (g *reading) diagnoseRest(e *Entry, first, end int) {
	unit, arrow := g.drafts[0].unit, g.sees(0, dash|to)
	switch {
	case g.sees(0, or) || g.sees(0, slash) && g.sees(1, province):
		g.choice(e, end)
		return
	case arrow && g.at+1 == end:
		e.refuse(Unreadable, Incomplete, "")
	case arrow && !g.sees(1, province):
		e.refuse(Unreadable, UnknownPlace, g.span(g.at+1, end))
	case end-g.at > 3 && unit.label == nil:
		e.refuse(Remark, Prose, "")
		return
	default:
		e.refuse(Unreadable, UnknownWords, g.span(g.at, end))
	}
	g.diagnoseUnit(e, &unit, first, end)
}

// diagnoseStart deals with words in which the grammar found no order at all.
func (g *reading) diagnoseStart(e *Entry, first, end int) {
	stuck := g.stuck
	var unit mention
	g.at = first
	if !g.unit(&unit) {
		g.take(verb)
		if ok := g.unit(&unit); !ok || g.tokens[first].is(supports|convoys|attacks|builds) {
			unit = mention{}
		}
	}
	switch {
	case stuck >= end || g.at == end, g.sees(0, convoys) && g.tokens[end-1].is(province) && end-g.at <= 4:
		e.refuse(Unreadable, Incomplete, "")
	case stuck > first && (stuck > g.at || unit.name == nil && g.tokens[first].is(typeWord)) && !g.tokens[stuck].is(verb|province|to|dash):
		last := stuck + 1
		for last < end && !g.tokens[last].is(verb|dash|to|opening) {
			last++
		}
		e.refuse(Unreadable, UnknownPlace, g.span(stuck, last))
	case unit.name == nil && g.tokens[first].is(supports|convoys|attacks|moves):
		e.refuse(Unreadable, NoUnit, "")
	default:
		e.refuse(Unreadable, UnknownWords, g.span(g.at, end))
	}
	g.diagnoseUnit(e, &unit, first, end)
}

// choice refuses "A Par - Bur or Pic", whose first order is in g.drafts.
func (g *reading) choice(e *Entry, end int) {
	trial := *e
	g.resolve(&g.drafts[0], &trial)
	e.refuse(Ambiguous, Choice, "")
	e.Candidates = readOf(&trial)
	g.addAlternative(e, g.tokens[g.at:end])
}

// diagnoseUnit makes an unreadable entry a nonsense order if it names one of the
// writer's units, and suggests the nearest order that would work.
func (g *reading) diagnoseUnit(e *Entry, m *mention, start, end int) {
	var own []adjudicator.Unit
	if m.name != nil && !m.doubtful() {
		own = g.ownUnits(m.name)
	}
	words := g.tokens[start:end]
	if len(own) != 1 || g.phase == adjudicator.Adjustments {
		e.Candidates = g.nearestOrder(words, g.orderSites())
		return
	}
	e.Kind = Nonsense
	e.Order = adjudicator.Order{Power: own[0].Power, Kind: adjudicator.Nonsense, Unit: m.written()}
	e.Order.Unit.Province = own[0].Province
	if verbsIn(words)&(supports|convoys|holds) == 0 && verbsIn(words)&moves != 0 && e.Problem == UnknownPlace {
		e.Order.Kind = adjudicator.NonsenseMove
	}
	e.Candidates = g.nearestOrder(words, []adjudicator.Province{own[0].Province})
}
