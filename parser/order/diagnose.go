package order

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// classify enters tokens[start:end], which give no order, as what they most look like.
func (g *reading) classify(start, end int, doubt Problem) {
	g.parser.At, g.parser.Limit = start, end
	g.parser.Skip(words.Lead|words.Number, words.TypeWord|words.Province|words.Verb)
	first := g.parser.At
	var unit syntax.Mention
	hasUnit := g.parser.Unit(&unit)
	tokens := g.parser.Tokens[start:end]
	switch {
	case hasUnit && g.bare():
		g.bareUnit(&unit, start, end)
	case doubt != NoProblem:
		if g.resemblesOrder(tokens) {
			g.open(start, end).refuse(Remark, doubt, "")
		} else {
			g.chat(start, end)
		}
	case hasUnit && g.attempted(&unit, first), inNotation(tokens), first < end && g.parser.Tokens[first].Is(words.Verb) && g.resemblesOrder(tokens):
		g.diagnose(g.open(start, end), first, end)
	case g.resemblesOrder(tokens):
		g.open(start, end).refuse(Remark, Prose, "")
	default:
		g.chat(start, end)
	}
}

// bare reports whether only a comment follows the cursor.
func (g *reading) bare() bool {
	return g.parser.At == g.parser.Limit || g.parser.Sees(0, words.Opening) && int(g.parser.Tokens[g.parser.At].After) >= g.parser.Limit && !g.parser.Sees(1, words.Verb|words.Dash|words.To)
}

// bareUnit enters a unit that is only named. That is chat, unless removals are owed.
func (g *reading) bareUnit(m *syntax.Mention, start, end int) {
	if g.parser.Scene.Phase == adjudicator.Adjustments && m.Name != nil && m.Label != nil && g.heading == adjudicator.NoPower {
		if own := g.parser.Scene.OwnUnits(m.Name); len(own) == 1 && g.parser.Scene.Pos.Owed(own[0].Power) < 0 {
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
func (g *reading) attempted(m *syntax.Mention, first int) bool {
	rest := g.parser.Tokens[g.parser.At:g.parser.Limit]
	acts := g.parser.Sees(0, words.Verb|words.Dash|words.To) && g.parser.Tokens[g.parser.At].Edits == 0 || g.parser.Sees(0, words.Colon|words.Auxiliary) && g.parser.Sees(1, words.Verb|words.To)
	placed := slices.ContainsFunc(rest, words.IsPlace)
	if m.Name == nil {
		return placed && len(rest) <= 4 && (acts || g.parser.Sees(1, words.Dash|words.To|words.Verb))
	}
	labelled := m.UnitType() != adjudicator.NoType
	switch {
	case labelled && m.Label.Is(words.Article) && !m.Name.Short():
		hyphenated := g.parser.Sees(0, words.Dash) && rest[0].Start == m.Name.End && len(rest) > 2
		return acts && !hyphenated || placed && len(rest) <= 3
	case labelled:
		return acts || &g.parser.Tokens[first] == m.Label && m.Name.Edits == 0 && !g.parser.Sees(0, words.Auxiliary|words.Plain)
	case !acts || m.Name.Edits > 0 || g.parser.Scene.Pos != nil && len(g.parser.Scene.OwnUnits(m.Name)) == 0:
		return false
	case m.Name.Short():
		return true
	case g.parser.Sees(0, words.Dash):
		return len(rest) == 1 || len(rest) == 2 && g.resembled(&rest[1], m) || len(rest) <= 4 && words.IsPlace(rest[1]) && !g.parser.Sees(2, words.Dash)
	}
	// "Moscow supports" is a try, and "Moscow Support Team" a signature.
	thirdPerson := strings.HasSuffix(rest[0].Word.Spelling, "s") && (len(rest) == 1 || !g.parser.Sees(0, words.Holds))
	return len(rest) <= 5 && (placed || g.parser.Sees(0, words.To) || g.parser.Sees(1, words.To) || thirdPerson)
}

// resembled reports whether an unknown word begins like a neighbour of the unit.
func (g *reading) resembled(t *words.Token, m *syntax.Mention) bool {
	written := string(words.Fold(nil, g.parser.Written(t)))
	return slices.ContainsFunc(g.parser.Scene.Board.Neighbors(m.Name.Word.Places[0]), func(p adjudicator.Province) bool {
		return likeness(written, g.parser.Scene.Board.ProvinceName(p)) > 0.55
	})
}

// diagnose says why tokens[first:end], which look like an order, are none.
func (g *reading) diagnose(e *Entry, first, end int) {
	g.parser.At, g.parser.Limit, g.parser.Stuck = first, end, 0
	if g.parser.Clause() {
		g.diagnoseRest(e, first, end)
	} else {
		g.diagnoseStart(e, first, end)
	}
}

// diagnoseRest deals with an order, now in g.drafts, that has words left over.
func (g *reading) diagnoseRest(e *Entry, first, end int) {
	unit, arrow := g.parser.Drafts[0].Unit, g.parser.Sees(0, words.Dash|words.To)
	switch {
	case g.parser.Sees(0, words.Or) || g.parser.Sees(0, words.Slash) && g.parser.Sees(1, words.Province):
		g.choice(e, end)
		return
	case arrow && g.parser.At+1 == end:
		e.refuse(Unreadable, Incomplete, "")
	case arrow && !g.parser.Sees(1, words.Province):
		e.refuse(Unreadable, UnknownPlace, g.parser.Span(g.parser.At+1, end))
	case end-g.parser.At > 3 && unit.Label == nil:
		e.refuse(Remark, Prose, "")
		return
	default:
		e.refuse(Unreadable, UnknownWords, g.parser.Span(g.parser.At, end))
	}
	g.diagnoseUnit(e, &unit, first, end)
}

// diagnoseStart deals with words in which the grammar found no order at all.
func (g *reading) diagnoseStart(e *Entry, first, end int) {
	stuck := g.parser.Stuck
	var unit syntax.Mention
	g.parser.At = first
	if !g.parser.Unit(&unit) {
		g.parser.Take(words.Verb)
		if ok := g.parser.Unit(&unit); !ok || g.parser.Tokens[first].Is(words.Supports|words.Convoys|words.Attacks|words.Builds) {
			unit = syntax.Mention{}
		}
	}
	switch {
	case stuck >= end || g.parser.At == end, g.parser.Sees(0, words.Convoys) && g.parser.Tokens[end-1].Is(words.Province) && end-g.parser.At <= 4:
		e.refuse(Unreadable, Incomplete, "")
	case stuck > first && (stuck > g.parser.At || unit.Name == nil && g.parser.Tokens[first].Is(words.TypeWord)) && !g.parser.Tokens[stuck].Is(words.Verb|words.Province|words.To|words.Dash):
		last := stuck + 1
		for last < end && !g.parser.Tokens[last].Is(words.Verb|words.Dash|words.To|words.Opening) {
			last++
		}
		e.refuse(Unreadable, UnknownPlace, g.parser.Span(stuck, last))
	case unit.Name == nil && g.parser.Tokens[first].Is(words.Supports|words.Convoys|words.Attacks|words.Moves):
		e.refuse(Unreadable, NoUnit, "")
	default:
		e.refuse(Unreadable, UnknownWords, g.parser.Span(g.parser.At, end))
	}
	g.diagnoseUnit(e, &unit, first, end)
}

// choice refuses "A Par - Bur or Pic", whose first order is in g.drafts.
func (g *reading) choice(e *Entry, end int) {
	trial := *e
	g.resolve(&g.parser.Drafts[0], &trial)
	e.refuse(Ambiguous, Choice, "")
	e.Candidates = readOf(&trial)
	g.addAlternative(e, g.parser.Tokens[g.parser.At:end])
}

// diagnoseUnit makes an unreadable entry a nonsense order if it names one of the
// writer's units, and suggests the nearest order that would work.
func (g *reading) diagnoseUnit(e *Entry, m *syntax.Mention, start, end int) {
	var own []adjudicator.Unit
	if m.Name != nil && !m.Doubtful() {
		own = g.parser.Scene.OwnUnits(m.Name)
	}
	tokens := g.parser.Tokens[start:end]
	if len(own) != 1 || g.parser.Scene.Phase == adjudicator.Adjustments {
		e.Candidates = g.nearestOrder(tokens, g.parser.Scene.OrderSites())
		return
	}
	e.Kind = Nonsense
	e.Order = adjudicator.Order{Power: own[0].Power, Kind: adjudicator.Nonsense, Unit: m.Written()}
	e.Order.Unit.Province = own[0].Province
	if verbsIn(tokens)&(words.Supports|words.Convoys|words.Holds) == 0 && verbsIn(tokens)&words.Moves != 0 && e.Problem == UnknownPlace {
		e.Order.Kind = adjudicator.NonsenseMove
	}
	e.Candidates = g.nearestOrder(tokens, []adjudicator.Province{own[0].Province})
}
