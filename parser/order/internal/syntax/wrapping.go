package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// mostWraps is how many line ends an order may run over.
const mostWraps = 4

// wrappedClause matches orders that may go on in the next lines. A line that
// gives an order by itself is never taken for the rest of the one above, unless
// that one broke off at "supports" or "convoys".
func (p *Parser) wrappedClause() (ending, bool) {
	start, lineEnd := p.at, p.limit
	end, ok := p.wholeClause()
	// A few words left over may be the start of the rest: ", which moves" / "to Belgium".
	closed := ok && (p.limit > lineEnd || p.at+5 < lineEnd || p.tokens[lineEnd-1].Is(words.Comment|words.Stop|words.Query))
	if closed || !p.mayContinue(start, lineEnd, ok) {
		return end, ok
	}
	best := 0
	for limit, n := lineEnd, 0; n < mostWraps && limit < len(p.tokens) && limit-start < 4*longestList; n++ {
		wantsVerb := !ok && p.tokens[limit-1].Is(words.Province) && p.tokens[limit].Is(words.Convoys|words.Supports)
		if p.tokens[limit].AfterBlank || !wantsVerb && p.standsAlone(limit) && !p.brokeOff(start, limit) {
			break
		}
		before := limit
		limit = int(p.tokens[limit].LineEnd)
		p.at, p.limit = start, limit
		if joined, ok := p.wholeClause(); ok && (joined.words > before || p.tokens[before].Is(words.Opening) && p.at > before) {
			best = limit
		}
	}
	p.at, p.limit = start, max(best, lineEnd)
	end, ok = p.wholeClause()
	if ok && best > 0 && p.brokeOff(start, lineEnd) && p.standsAlone(lineEnd) {
		return p.joinSupport(end, start, lineEnd)
	}
	return end, ok
}

// mayContinue spares the second look where the next line plainly starts afresh.
func (p *Parser) mayContinue(start, next int, complete bool) bool {
	if next >= len(p.tokens) || p.tokens[next].AfterBlank {
		return false
	}
	t := &p.tokens[next]
	afresh := complete && (t.Is(words.Comment|words.Number) || t.Is(words.TypeWord) && t.Short())
	heading := !complete && next == start+2 && p.sees(0, words.Verb) && p.sees(1, words.Colon)
	if afresh || heading || p.signsOff(start, next) {
		return false
	}
	// Chat is not joined: only a line with a unit or a verb in it can open an order.
	for i := next - 1; i >= p.at && i > next-4*longestList && !complete; i-- {
		complete = p.tokens[i].Is(words.Verb | words.Province | words.TypeWord)
	}
	return complete
}

// signsOff reports whether the line that starts at i is a signature such as "C" or
// "- Ben", or the next item of a dashed list, and not the rest of an order.
func (p *Parser) signsOff(start, i int) bool {
	line := p.tokens[i:p.tokens[i].LineEnd]
	if !line[0].Is(words.Dash) {
		return len(line) == 1 && line[0].End-line[0].Start == 1
	}
	bulleted := start > 0 && p.tokens[start-1].Is(words.Dash) && p.tokens[start-1].OpensLine
	return bulleted || len(line) == 1 || line[1].Edits > 0 || line[1].End-line[1].Start <= 2
}

// standsAlone reports whether the line that starts at i opens with an order.
func (p *Parser) standsAlone(i int) bool {
	ahead := *p
	ahead.at, ahead.limit, ahead.drafts = i+p.bullet(i), int(p.tokens[i].LineEnd), nil
	if ahead.sees(0, words.To) || !ahead.clause() {
		return false
	}
	d := &ahead.drafts[0]
	return d.Unit.Name != nil && !d.Loose || d.Kind == adjudicator.Waive || d.WholeSet
}

// brokeOff reports whether the line that ends before i stops in the middle of a
// support or convoy: "Marseilles supports", "Marseilles supports the army in".
func (p *Parser) brokeOff(start, i int) bool {
	for i--; i > start && p.tokens[i].Is(words.Article|words.TypeWord|words.Nation|words.In|words.From|words.Of|words.Moves|words.Attacks|words.Colon) && !p.tokens[i].Is(words.Province); {
		i--
	}
	return i > start && p.tokens[i].Is(words.Supports|words.Convoys) && !p.tokens[i].Is(words.Province)
}

// joinSupport decides whether "F Nth C" above "A Lon - Bel" is one order.
func (p *Parser) joinSupport(end ending, start, next int) (ending, bool) {
	d := &p.drafts[0]
	o := adjudicator.Order{Kind: d.Kind, Unit: d.Unit.Written(), Target: d.Target.Written(), To: d.To.Written().Place}
	last := &p.tokens[next-1]
	if !last.Is(words.Supports|words.Convoys) || p.text.MayBeWrapped(next-1) {
		return end, true
	}
	vague := d.Unit.Name == nil || d.Unit.Vague() || d.Target.Vague() || d.To.Vague()
	if !vague && p.scene.Fit(o)&scene.Possible == 0 {
		p.limit = next
		return ending{}, p.back(start)
	}
	end.unsure = d.Target.Name != nil && len(p.scene.OwnUnits(d.Target.Name)) > 0 && (last.Short() || p.mayBackEarlier(start, d.Target.Name))
	return end, true
}

// mayBackEarlier reports whether a support that breaks off at its verb may be for the order just before it,
// so that the line below is another unit's own order. That unit is then named nowhere else nearby.
func (p *Parser) mayBackEarlier(start int, unit *words.Token) bool {
	const near = 200 // tokens
	again := func(t words.Token) bool {
		return t.Start != unit.Start && words.IsPlace(t) && scene.Overlap(t.Word.Places, unit.Word.Places)
	}
	return slices.ContainsFunc(p.tokens[max(start-4, 0):start], words.IsPlace) && !slices.ContainsFunc(p.tokens[max(start-near, 0):min(start+near, len(p.tokens))], again)
}

// bullet counts the tokens of a list's marker at the start of a line: "-", "1)", "(b)".
func (p *Parser) bullet(i int) int {
	line := p.tokens[i:p.tokens[i].LineEnd]
	n := 0
	if line[0].Is(words.Dash | words.Opening) {
		n++
	}
	if len(line) > n+1 && line[n+1].Is(words.Stop|words.Closing) {
		if line[n].Is(words.Number) || len(line) > n+2 && words.IsListLetter(p.text.Written(&line[n])) {
			return n + 2
		}
	}
	if line[0].Is(words.Dash) || line[0].Roles == 0 && words.IsLostBullet(p.text.Source[line[0].Start:line[0].End]) {
		return 1
	}
	return 0
}

// runsOn reports whether the talk that ends its line at the cursor goes on in the
// next. A line of orders is the rest of a sentence only if a mail program may
// have broken that sentence just there.
func (p *Parser) runsOn(start int) bool {
	if p.at == len(p.tokens) || p.at-start > 4*longestList {
		return false
	}
	first, last, next := &p.tokens[start], &p.tokens[p.at-1], &p.tokens[p.at]
	brokenOrder := first.Is(words.TypeWord|words.Province) && p.at-start <= 6
	if next.AfterBlank || next.Is(words.Dash|words.Number|words.Comment) || brokenOrder {
		return false
	}
	needsMore := last.Is(words.To|words.From) || last.Says(words.Condition|words.Report|words.Rejects)
	dangles := needsMore || last.Is(words.Article|words.In|words.Of|words.And|words.Auxiliary|words.Verb|words.Lead) &&
		!last.Is(words.Polite) && !last.Says(words.Claims) || last.Says(words.Hedge)
	long := p.text.MayBeWrapped(p.at - 1)
	ahead := *p
	ahead.limit, ahead.drafts = int(next.LineEnd), nil
	if _, whole := ahead.wholeClause(); !whole {
		lowerCase := p.text.LowerCase(next)
		return !next.Letter(words.TypeWord) && (lowerCase || next.Is(words.Province|words.TypeWord)) &&
			(dangles || long || lowerCase && next.Is(words.To|words.Verb))
	}
	leadsIn := !slices.ContainsFunc(p.tokens[start:p.at], func(t words.Token) bool { return !t.Is(words.Lead | words.Verb | words.Number | words.Possessive) })
	return last.Is(words.Or) || long && !leadsIn && (needsMore || dangles && !ahead.drafts[0].InNotation())
}
