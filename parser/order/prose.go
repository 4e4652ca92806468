package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// readText reads a clause that gives no order, and notes what it does to the
// clauses around it.
func (g *reading) readText() {
	start := g.parser.At
	end := g.textEnd(start)
	g.parser.At = end
	if g.readHeading(start, end) {
		return
	}
	tokens := g.parser.Tokens[start:end]
	doubt := g.doubtIn(tokens)
	if tokens[len(tokens)-1].Is(words.Dash) && g.parser.Sees(0, words.Query) { // "A Rom - ???" has a gap, and asks nothing
		g.parser.Skip(words.Query, 0)
		end = g.parser.At
	} else if g.parser.Sees(0, words.Query) {
		doubt = Question
	}
	g.afterthought(start, end)
	g.classify(start, end, max(doubt, g.doubt))
	g.parser.At, g.parser.Limit = end, int(g.parser.Tokens[end-1].LineEnd)
	g.referent.Kind = adjudicator.NoOrder
	if g.governs(tokens, doubt) {
		g.doubt, g.ruled = doubt, true
	}
	g.carryOver(tokens, doubt)
}

// textEnd finds where a clause ends. One that opens like an order also ends at
// an "and" before the next order.
func (g *reading) textEnd(start int) int {
	if t := &g.parser.Tokens[start]; t.Is(words.Opening) {
		return int(t.After)
	}
	orderly := g.parser.Tokens[start].Is(words.TypeWord | words.Province | words.Verb)
	for g.parser.At = start + 1; g.parser.At < g.parser.Limit && !g.parser.Sees(0, words.Separator); g.parser.At++ {
		t, before := &g.parser.Tokens[g.parser.At], &g.parser.Tokens[g.parser.At-1]
		orderly = orderly && !before.Is(words.Guard|words.Or)
		switch {
		case t.Is(words.Opening):
			g.parser.At = min(int(t.After), g.parser.Limit) - 1
		case t.Is(words.Colon):
			helped := g.parser.At > start+1 && before.Is(words.Supports|words.Convoys) && !before.Is(words.Province)
			if !helped && (!orderly || !g.parser.Sees(1, words.Verb|words.Dash) || g.parser.OpensOrder(1)) {
				return g.parser.At
			}
		case t.Is(words.Dash) && g.parser.At-start <= 4 && !g.resemblesOrder(g.parser.Tokens[start:g.parser.At+1]) && !before.Is(words.Province) && g.parser.OpensOrder(1):
			return g.parser.At // "Spring 1901 - A Par - Bur"
		case t.Is(words.Dash) && g.parser.At == start+1 && before.Is(words.PowerName) && !before.Is(words.Province):
			return g.parser.At
		case t.Is(words.And) && orderly && g.parser.At-start < syntax.LongestList && g.parser.OpensOrder(1):
			return g.parser.At
		}
	}
	return g.parser.At
}

// readHeading reads "France:" and "Remove:".
func (g *reading) readHeading(start, end int) bool {
	alone := end == g.parser.Limit || end+1 == g.parser.Limit
	marked := g.parser.Sees(0, words.Colon|words.Dash)
	if !marked && (!alone || !g.parser.Tokens[start].OpensLine) {
		return false
	}
	t := &g.parser.Tokens[start]
	short := end-start <= 5 && !slices.ContainsFunc(g.parser.Tokens[start+1:end], func(t words.Token) bool {
		return !t.Is(words.Lead|words.Possessive|words.Number|words.Moves|words.Retreats|words.Builds|words.Opening|words.Closing|words.Comma|words.Dash) && t.Word.Spelling != "adjustments"
	})
	switch {
	case t.Is(words.PowerName|words.Nation) && short && t.Edits == 0:
		// Alone on a line of a player's mail, it may be a signature or an address.
		if g.parser.Scene.Writer == adjudicator.NoPower && alone {
			g.blockHeading = t.Word.Power
		}
		if g.heading = t.Word.Power; !alone {
			return true
		}
	case end == start+1 && marked && alone && t.Is(words.Disbands) && g.parser.Scene.Phase != adjudicator.Movement:
		g.listed = adjudicator.Disband
	case end == start+1 && marked && alone && t.Is(words.Builds) && g.parser.Scene.Phase == adjudicator.Adjustments:
		g.listed = adjudicator.Build
	case end == start+1 && marked && alone && t.Is(words.Holds) && g.parser.Scene.Phase == adjudicator.Movement:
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
