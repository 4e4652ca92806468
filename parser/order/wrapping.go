package order

import "pbem.example/judge/adjudicator"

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
	if closed || !g.mayContinue(start, lineEnd, ok) {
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
func (g *grammar) mayContinue(start, next int, complete bool) bool {
	if next >= len(g.tokens) || g.tokens[next].afterBlank {
		return false
	}
	t := &g.tokens[next]
	afresh := complete && (t.is(comment|number) || t.is(typeWord) && t.short())
	heading := !complete && next == start+2 && g.sees(0, verb) && g.sees(1, colon)
	if afresh || heading || g.signsOff(start, next) {
		return false
	}
	// Chat is not joined: only a line with a unit or a verb in it can open an order.
	for i := next - 1; i >= g.at && i > next-4*longestList && !complete; i-- {
		complete = g.tokens[i].is(verb | province | typeWord)
	}
	return complete
}

// signsOff reports whether the line that starts at i is a signature such as "C" or
// "- Ben", or the next item of a dashed list, and not the rest of an order.
func (g *grammar) signsOff(start, i int) bool {
	line := g.tokens[i:g.tokens[i].lineEnd]
	if !line[0].is(dash) {
		return len(line) == 1 && line[0].end-line[0].start == 1
	}
	bulleted := start > 0 && g.tokens[start-1].is(dash) && g.tokens[start-1].opensLine
	return bulleted || len(line) == 1 || line[1].edits > 0 || line[1].end-line[1].start <= 2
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

// bullet counts the tokens of a list's marker at the start of a line: "-", "1)", "(b)".
func (g *grammar) bullet(i int) int {
	line := g.tokens[i:g.tokens[i].lineEnd]
	n := 0
	if line[0].is(dash | opening) {
		n++
	}
	if len(line) > n+1 && line[n+1].is(stop|closing) {
		if line[n].is(number) || len(line) > n+2 && isListLetter(g.written(&line[n])) {
			return n + 2
		}
	}
	if line[0].is(dash) || line[0].roles == 0 && isLostBullet(g.text[line[0].start:line[0].end]) {
		return 1
	}
	return 0
}
