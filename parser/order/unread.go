package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/talk"
	"pbem.example/judge/parser/order/internal/words"
)

// A line that gives or offers an order looks understood, so a second order on it that the
// grammar cannot read would pass in silence.

// mostUnread is more than a caller quotes.
const mostUnread = 20

// addUnread gives the first entry of each such line the words that may be that second order.
func (g *reading) addUnread(clauses []syntax.Clause) {
	first, left := 0, mostUnread
	for i := 0; i < len(clauses) && left > 0 && g.scene.Pos != nil; i++ {
		c := &clauses[i]
		if c.Kind != syntax.Talk && c.Kind != syntax.Listing {
			continue
		}
		line := int(g.text.Tokens[c.Start].Line)
		for first < len(g.entries) && g.entries[first].LastLine < line {
			first++
		}
		end := first
		for end < len(g.entries) && end < first+adjudicator.MaxProvinces && g.entries[end].FirstLine <= line {
			end++
		}
		onLine := g.entries[first:end]
		if !slices.ContainsFunc(onLine, func(e Entry) bool { return e.Kind != Chat }) {
			continue
		}
		// A clause with an entry of its own and no order in it is quoted whole by that.
		quoted := len(c.Found) == 0 && slices.ContainsFunc(onLine, func(e Entry) bool {
			return e.Kind != Chat && e.Text == g.text.Span(c.Start, g.withMark(c.End))
		})
		for _, gap := range gapsOf(c) {
			if tokens := g.text.Tokens[gap.start:gap.end]; !quoted && g.mayOrder(tokens, onLine) {
				u, text := onLine[0].unsettled(), g.text.Span(gap.start, gap.end)
				if u.Unread, left = append(u.Unread, text), left-1; g.sendsElsewhere(tokens, onLine) || correctsPlace(tokens) {
					u.Hints = append(u.Hints, Hint{Text: text})
				}
			}
		}
	}
}

// A gap is a run of tokens in which the grammar found no order.
type gap struct{ start, end int }

func gapsOf(c *syntax.Clause) (gaps []gap) {
	at := c.Start
	for _, d := range c.Found {
		if int(d.Start) > at {
			gaps = append(gaps, gap{at, int(d.Start)})
		}
		at = max(at, int(d.End))
	}
	if at < c.End {
		gaps = append(gaps, gap{at, c.End})
	}
	return gaps
}

// mayOrder reports whether tokens speak of a unit, a place to build one, or a move, that
// none of some entries has an order for.
func (g *reading) mayOrder(tokens []words.Token, entries []Entry) bool {
	if cues := words.CuesIn(tokens); cues&words.Unchanged != 0 && cues&words.OtherTime != 0 { // "same as last time"
		return true
	}
	if talk.LeavesAlone(&g.scene, tokens) {
		return false
	}
	return g.sendsElsewhere(tokens, entries) || slices.ContainsFunc(tokens, func(t words.Token) bool {
		if t.Is(words.ArmyWord|words.FleetWord) && !t.Short() && t.Edits == 0 {
			return true
		}
		return words.IsPlace(t) && g.scene.Sites(&t) && !slices.ContainsFunc(entries, func(e Entry) bool { return e.names(t.Word.Places) })
	})
}

// names reports whether an entry gives or offers an order for a unit in one of some provinces.
func (e *Entry) names(provinces []adjudicator.Province) bool {
	return e.has(func(o adjudicator.Order) bool { return slices.Contains(provinces, o.Unit.Province) })
}

// has reports whether an entry gives or offers an order that fits.
func (e *Entry) has(fits func(adjudicator.Order) bool) bool {
	return fits(e.Read) || e.Unsettled != nil && slices.ContainsFunc(e.Unsettled.Offers, fits)
}

// sendsElsewhere reports whether tokens have a verb of moving and, after it, a place that one of
// the writer's units can reach, and to which none of some entries sends one.
func (g *reading) sendsElsewhere(tokens []words.Token, entries []Entry) bool {
	verb := slices.IndexFunc(tokens, func(t words.Token) bool { return words.IsVerb(t) && t.Is(words.Moves) && !t.Short() })
	if verb < 0 || words.CuesIn(tokens)&(words.Doubts|words.Rejects|words.Cancels) != 0 {
		return false
	}
	return slices.ContainsFunc(tokens[verb:], func(t words.Token) bool {
		return words.IsPlace(t) && len(g.scene.Movers(&t)) > 0 && !slices.ContainsFunc(entries, func(e Entry) bool {
			return e.has(func(o adjudicator.Order) bool {
				return slices.Contains(t.Word.Places, o.To.Province) || slices.Contains(t.Word.Places, o.Unit.Province)
			})
		})
	})
}

// correctsPlace reports whether tokens name a place beside words of correction.
func correctsPlace(tokens []words.Token) bool {
	return slices.ContainsFunc(tokens, words.IsPlace) && slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Says(words.Corrections) || t.Has(words.Replacing) })
}
