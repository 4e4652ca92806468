package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
)

// readText reads a clause that gives no order, and notes what it does to the
// clauses around it.
func (g *reading) readText() {
	start := g.at
	end := g.textEnd(start)
	g.at = end
	if g.readHeading(start, end) {
		return
	}
	words := g.tokens[start:end]
	doubt := g.doubtIn(words)
	if words[len(words)-1].is(dash) && g.sees(0, query) { // "A Rom - ???" has a gap, and asks nothing
		g.skip(query, 0)
		end = g.at
	} else if g.sees(0, query) {
		doubt = Question
	}
	g.afterthought(start, end)
	g.classify(start, end, max(doubt, g.doubt))
	g.at, g.limit = end, int(g.tokens[end-1].lineEnd)
	g.referent.Kind = adjudicator.NoOrder
	if g.governs(words, doubt) {
		g.doubt, g.ruled = doubt, true
	}
	g.carryOver(words, doubt)
}

// textEnd finds where a clause ends. One that opens like an order also ends at
// an "and" before the next order.
func (g *reading) textEnd(start int) int {
	if t := &g.tokens[start]; t.is(opening) {
		return int(t.after)
	}
	orderly := g.tokens[start].is(typeWord | province | verb)
	for g.at = start + 1; g.at < g.limit && !g.sees(0, separator); g.at++ {
		t, before := &g.tokens[g.at], &g.tokens[g.at-1]
		orderly = orderly && !before.is(guard|or)
		switch {
		case t.is(opening):
			g.at = min(int(t.after), g.limit) - 1
		case t.is(colon):
			helped := g.at > start+1 && before.is(supports|convoys) && !before.is(province)
			if !helped && (!orderly || !g.sees(1, verb|dash) || g.opensOrder(1)) {
				return g.at
			}
		case t.is(dash) && g.at-start <= 4 && !g.resemblesOrder(g.tokens[start:g.at+1]) && !before.is(province) && g.opensOrder(1):
			return g.at // "Spring 1901 - A Par - Bur"
		case t.is(dash) && g.at == start+1 && before.is(powerName) && !before.is(province):
			return g.at
		case t.is(and) && orderly && g.at-start < longestList && g.opensOrder(1):
			return g.at
		}
	}
	return g.at
}

// readHeading reads "France:" and "Remove:".
func (g *reading) readHeading(start, end int) bool {
	alone := end == g.limit || end+1 == g.limit
	marked := g.sees(0, colon|dash)
	if !marked && (!alone || !g.tokens[start].opensLine) {
		return false
	}
	t := &g.tokens[start]
	short := end-start <= 5 && !slices.ContainsFunc(g.tokens[start+1:end], func(t token) bool {
		return !t.is(lead|possessive|number|moves|retreats|builds|opening|closing|comma|dash) && t.spelling != "adjustments"
	})
	switch {
	case t.is(powerName|nation) && short && t.edits == 0:
		// Alone on a line of a player's mail, it may be a signature or an address.
		if g.writer == adjudicator.NoPower && alone {
			g.blockHeading = t.power
		}
		if g.heading = t.power; !alone {
			return true
		}
	case end == start+1 && marked && alone && t.is(disbands) && g.phase != adjudicator.Movement:
		g.listed = adjudicator.Disband
	case end == start+1 && marked && alone && t.is(builds) && g.phase == adjudicator.Adjustments:
		g.listed = adjudicator.Build
	case end == start+1 && marked && alone && t.is(holds) && g.phase == adjudicator.Movement:
		g.listed = adjudicator.Hold
	default:
		if marked && alone {
			g.listed = adjudicator.NoOrder
		}
		return false
	}
	g.chat(start, end)
	return true
}
