package order

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// ending is how a clause that gives orders closes.
type ending struct {
	words  int     // the index after its last word, before any comment
	doubt  Problem // what a comment does to it: "(if Germany agrees)"
	aside  bool    // an explanation follows: "because I trust Italy"
	unsure bool    // it runs over a line end that may as well part two orders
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
			doubt, ok := g.bracketDoubt()
			if !ok {
				return end, false
			}
			end.doubt = max(end.doubt, doubt)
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
			purpose := t.spelling == "" || t.spelling == "in order to" || strings.HasPrefix(t.spelling, "to ") || t.spelling == "so" && g.sees(1, that)
			return end, !purpose || !g.supportsHold() || g.spelt(0, "to be")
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
	return words != 1 || g.spelt(1, "sorry") || g.spelt(1, "bounce") || long && !g.sees(1, province)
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

// bracketDoubt looks into the brackets after an order. Most hold a comment, or
// our own words for the order, and the order stands whatever they say. It does
// not if they open with a doubt, or may hold a coast or a support's destination.
func (g *grammar) bracketDoubt() (Problem, bool) {
	inside := g.tokens[g.at+1 : max(g.at+1, int(g.tokens[g.at].after))]
	if n := len(inside); n > 0 && inside[n-1].is(closing) {
		inside = inside[:n-1]
	}
	if len(inside) == 0 {
		return NoProblem, true
	}
	if first := &inside[0]; g.supportsHold() && (first.is(dash|to|moves|attacks) || len(inside) == 1 && first.is(province) && first.edits == 0) {
		return NoProblem, false
	}
	coastal := func(t token) bool { return t.is(coastWord|bearing) || t.spelling == "coast" }
	if len(inside) <= 3 && slices.ContainsFunc(inside, coastal) && g.splitAt(g.at-1) {
		return NoProblem, false
	}
	return commentDoubt(inside), true
}

// commentDoubt says whether a comment takes back the order before it.
func commentDoubt(words []token) Problem {
	first := &words[0]
	if first.is(and) && len(words) > 1 {
		first, words = &words[1], words[1:] // "but only if"
	}
	switch {
	case first.is(query):
		return Question
	case first.is(or):
		return Choice
	case first.is(condition) && !first.is(reason):
		// "If it bounces, fine" is about the outcome.
		if first.spelling == "if" && len(words) > 2 && words[1].is(that) && !words[2].is(possessive|auxiliary) {
			return NoProblem
		}
		return Condition
	case first.is(recants), first.is(negation) && (len(words) == 1 || len(words) == 2 && words[1].is(that|stop) || words[1].spelling == "really"):
		return Negation
	case first.is(hedge) && (len(words) == 1 || len(words) == 2 && words[1].is(query|negation)):
		return Prose
	}
	return NoProblem
}

// mostWraps is how many line ends an order may run over.
const mostWraps = 4

// wrappedClause matches orders that may go on in the next lines. A line that
// gives an order by itself is never taken for the rest of the one above, unless
// that one broke off at "supports" or "convoys".
func (g *grammar) wrappedClause() (ending, bool) {
	start, lineEnd := g.at, g.limit
	end, ok := g.wholeClause()
	// A few words left over may be the start of the rest: ", which moves" / "to Belgium".
	closed := ok && (g.limit > lineEnd || g.at+5 < lineEnd || g.tokens[lineEnd-1].is(comment|stop|query))
	if closed || !g.mayContinue(lineEnd, ok) {
		return end, ok
	}
	best := 0
	for limit, n := lineEnd, 0; n < mostWraps && limit < len(g.tokens) && limit-start < 4*longestList; n++ {
		wantsVerb := !ok && g.tokens[limit-1].is(province) && g.tokens[limit].is(convoys|supports)
		if g.tokens[limit].afterBlank || !wantsVerb && g.standsAlone(limit) && !g.brokeOff(start, limit) {
			break
		}
		before := limit
		limit = int(g.tokens[limit].lineEnd)
		g.at, g.limit = start, limit
		if joined, ok := g.wholeClause(); ok && (joined.words > before || g.tokens[before].is(opening) && g.at > before) {
			best = limit
		}
	}
	g.at, g.limit = start, max(best, lineEnd)
	end, ok = g.wholeClause()
	if ok && best > 0 && g.brokeOff(start, lineEnd) && g.standsAlone(lineEnd) {
		return g.joinSupport(end, start, lineEnd)
	}
	return end, ok
}

// mayContinue spares the second look where the next line plainly starts afresh.
func (g *grammar) mayContinue(next int, complete bool) bool {
	if next >= len(g.tokens) || g.tokens[next].afterBlank {
		return false
	}
	heading := !complete && next == g.at+2 && g.sees(0, verb) && g.sees(1, colon)
	if heading || complete && (g.tokens[next].is(comment|number) || g.tokens[next].is(typeWord) && g.tokens[next].short()) {
		return false
	}
	// Chat is not joined: only a line with a unit or a verb in it can open an order.
	for i := next - 1; i >= g.at && i > next-4*longestList && !complete; i-- {
		complete = g.tokens[i].is(verb | province | typeWord)
	}
	return complete
}

// standsAlone reports whether the line that starts at i opens with an order.
func (g *grammar) standsAlone(i int) bool {
	ahead := *g
	ahead.at, ahead.limit, ahead.drafts = i+g.bullet(i), int(g.tokens[i].lineEnd), nil
	if ahead.sees(0, to) || !ahead.clause() {
		return false
	}
	d := &ahead.drafts[0]
	return d.unit.name != nil && !d.loose || d.kind == adjudicator.Waive || d.wholeSet
}

// brokeOff reports whether the line that ends before i stops in the middle of a
// support or convoy: "Marseilles supports", "Marseilles supports the army in".
func (g *grammar) brokeOff(start, i int) bool {
	for i--; i > start && g.tokens[i].is(article|typeWord|nation|in|from|of|moves|attacks|colon) && !g.tokens[i].is(province); {
		i--
	}
	return i > start && g.tokens[i].is(supports|convoys) && !g.tokens[i].is(province)
}

// wrapWidth is less than any width at which mail programs wrap lines.
const wrapWidth = 50

// joinSupport decides whether "F Nth C" above "A Lon - Bel" is one order.
func (g *grammar) joinSupport(end ending, start, next int) (ending, bool) {
	d := &g.drafts[0]
	o := adjudicator.Order{Kind: d.kind, Unit: d.unit.written(), Target: d.target.written(), To: d.to.written().Place}
	last := &g.tokens[next-1]
	if !last.is(supports|convoys) || g.lineLength(next-1) >= wrapWidth {
		return end, true
	}
	vague := d.unit.name == nil || d.unit.vague() || d.target.vague() || d.to.vague()
	if !vague && g.fit(o)&possible == 0 {
		g.limit = next
		return ending{}, g.back(start)
	}
	end.unsure = last.short() && d.target.name != nil && len(g.ownUnits(d.target.name)) > 0
	return end, true
}

// lineLength measures the line whose last token is at i, as far as wrapWidth.
func (g *grammar) lineLength(i int) int {
	end := g.tokens[i].end
	for !g.tokens[i].opensLine && end-g.tokens[i].start < wrapWidth {
		i--
	}
	return int(end - g.tokens[i].start)
}

// oneOrTwo refuses two lines that may be one order, with both readings.
func (g *reading) oneOrTwo(start int) {
	e := g.open(start, g.at)
	var joined Entry
	g.resolve(&g.drafts[0], &joined)
	e.refuse(Ambiguous, OneOrTwo, "")
	if o := joined.Read; joined.Kind == Understood {
		second := o.Target.Hold()
		if o.Kind != adjudicator.SupportHold {
			second = o.Target.Move(o.To)
		}
		e.Candidates = []adjudicator.Order{o, second}
	}
}
