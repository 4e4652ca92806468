package order

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// ending is how a clause that gives orders closes.
type ending struct {
	words  int  // the index after its last word, before any comment
	aside  bool // an explanation follows: "because I trust Italy"
	unsure bool // it runs over a line end that may as well part two orders
}

// wholeClause matches orders and the end of their clause.
func (g *grammar) wholeClause() (ending, bool) {
	start := g.at
	if !g.clause() {
		return ending{}, false
	}
	end, ok := g.ending()
	return end, ok || g.back(start)
}

// ending matches what may follow an order. Any other words could change its
// meaning ("Paris to Burgundy was a mistake"), so then it is no order.
func (g *grammar) ending() (ending, bool) {
	end := ending{words: g.at}
	for n := 0; n < longestList && g.at < g.limit; n++ {
		t := &g.tokens[g.at]
		switch {
		case t.is(opening):
			if !g.bracketIsComment() {
				return end, false
			}
			g.at = int(t.after)
			g.limit = max(g.limit, int(g.tokens[g.at-1].lineEnd))
		case t.is(polite | comment):
			g.at++
		case t.is(comma) && g.sees(1, polite) && (g.at+2 == g.limit || g.sees(2, separator)):
			g.at += 2
		case t.is(separator | and), t.is(number) && g.sees(1, stop|closing):
			return end, true
		case t.is(dash):
			if g.opensOrder(1) {
				return end, true
			}
			end.aside = true
			return end, g.dashOpensComment()
		case t.is(reason):
			end.aside = true
			// "S A Par to bounce in Burgundy" may be a support for a move.
			aim := t.spelling == "" || t.has(purpose) || t.is(lead) && g.sees(1, that)
			return end, !aim || !g.supportsHold() || g.has(0, idiom)
		case t.is(slash):
			return end, g.opensOrder(1)
		default:
			return end, g.opensOrder(0)
		}
	}
	return end, g.at >= g.limit
}

func (g *grammar) supportsHold() bool {
	return g.drafts[len(g.drafts)-1].kind == adjudicator.SupportHold
}

// opensOrder reports whether another order starts n tokens ahead, with no mark
// to part it from this one: "A Par-Bur A Mar-Spa".
func (g *grammar) opensOrder(n int) bool {
	if g.peeking {
		return false
	}
	ahead := *g
	ahead.at, ahead.drafts, ahead.peeking = g.at+n, nil, true
	if !ahead.sees(0, typeWord|province|nation|builds|disbands|waives) && !ahead.spelt(0, "hold") || !ahead.clause() {
		return false
	}
	d := &ahead.drafts[0]
	typed := d.unit.name != nil && d.unit.label != nil || d.kind == adjudicator.Waive
	return !d.loose && !d.told && (typed || !g.sees(0, dash) && d.unit.name != nil)
}

// dashOpensComment tells "A Ven H -- sorry, Austria" from "A Mar S A Par - Qwzx",
// where the dash leads to a destination that cannot be read.
func (g *grammar) dashOpensComment() bool {
	t := &g.tokens[g.at]
	words := 0
	for n := 1; words < 4 && g.at+n < g.limit && !g.sees(n, stop|semicolon); n++ {
		if words++; !g.sees(n, province) {
			words = min(4, words+strings.Count(g.tokens[g.at+n].spelling, " "))
		}
	}
	mark := g.text[t.start:t.end]
	long := g.longDash(g.at)
	switch last := &g.drafts[len(g.drafts)-1]; {
	case mark[len(mark)-1] == '>' || g.sees(1, province) && !long && g.supportsHold():
		return false
	case g.sees(1, reason|polite):
		return true
	case last.kind == adjudicator.SupportHold:
		return long && words >= 2 || words == 4 && !g.sees(1, article|to|moves|attacks) && g.tokens[g.at+1].roles != 0
	case last.kind == adjudicator.Move && g.sea(last.to.name) && !long && g.mayBeArmy(&last.unit):
		return false
	}
	return words != 1 || g.has(1, oneWordComment) || long && !g.sees(1, province)
}

// longDash reports whether the token at i is the dash of a comment rather than of a move.
func (g *grammar) longDash(i int) bool {
	mark := g.text[g.tokens[i].start:g.tokens[i].end]
	return mark == "--" || mark == "---" || mark == "—"
}

func (g *grammar) mayBeArmy(m *mention) bool {
	if m.name == nil || m.label != nil {
		return m.unitType() != adjudicator.Fleet
	}
	u, _ := g.actor(m.name.places[0])
	return u.Type != adjudicator.Fleet
}

// bracketIsComment reports whether the brackets after an order hold neither a
// coast nor a support's destination.
func (g *grammar) bracketIsComment() bool {
	inside := inBrackets(g.tokens, g.at)
	if len(inside) == 0 {
		return true
	}
	if g.supportsHold() && (inside[0].is(dash|to|moves|attacks) || len(inside) == 1 && isPlace(inside[0])) {
		return false
	}
	coastal := func(t token) bool { return t.is(coastWord|bearing) || t.has(coastNoun) }
	if len(inside) <= 3 && slices.ContainsFunc(inside, coastal) && g.splitAt(g.at-1) {
		return false
	}
	return true
}
