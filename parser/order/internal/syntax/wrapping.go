package syntax

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// mostWraps is how many line ends an order may run over.
const mostWraps = 4

// WrappedClause matches orders that may go on in the next lines. A line that
// gives an order by itself is never taken for the rest of the one above, unless
// that one broke off at "supports" or "convoys".
func (p *Parser) WrappedClause() (Ending, bool) {
	start, lineEnd := p.At, p.Limit
	end, ok := p.wholeClause()
	// A few words left over may be the start of the rest: ", which moves" / "to Belgium".
	closed := ok && (p.Limit > lineEnd || p.At+5 < lineEnd || p.Tokens[lineEnd-1].Is(words.Comment|words.Stop|words.Query))
	if closed || !p.mayContinue(start, lineEnd, ok) {
		return end, ok
	}
	best := 0
	for limit, n := lineEnd, 0; n < mostWraps && limit < len(p.Tokens) && limit-start < 4*LongestList; n++ {
		wantsVerb := !ok && p.Tokens[limit-1].Is(words.Province) && p.Tokens[limit].Is(words.Convoys|words.Supports)
		if p.Tokens[limit].AfterBlank || !wantsVerb && p.standsAlone(limit) && !p.brokeOff(start, limit) {
			break
		}
		before := limit
		limit = int(p.Tokens[limit].LineEnd)
		p.At, p.Limit = start, limit
		if joined, ok := p.wholeClause(); ok && (joined.Words > before || p.Tokens[before].Is(words.Opening) && p.At > before) {
			best = limit
		}
	}
	p.At, p.Limit = start, max(best, lineEnd)
	end, ok = p.wholeClause()
	if ok && best > 0 && p.brokeOff(start, lineEnd) && p.standsAlone(lineEnd) {
		return p.joinSupport(end, start, lineEnd)
	}
	return end, ok
}

// mayContinue spares the second look where the next line plainly starts afresh.
func (p *Parser) mayContinue(start, next int, complete bool) bool {
	if next >= len(p.Tokens) || p.Tokens[next].AfterBlank {
		return false
	}
	t := &p.Tokens[next]
	afresh := complete && (t.Is(words.Comment|words.Number) || t.Is(words.TypeWord) && t.Short())
	heading := !complete && next == start+2 && p.Sees(0, words.Verb) && p.Sees(1, words.Colon)
	if afresh || heading || p.signsOff(start, next) {
		return false
	}
	// Chat is not joined: only a line with a unit or a verb in it can open an order.
	for i := next - 1; i >= p.At && i > next-4*LongestList && !complete; i-- {
		complete = p.Tokens[i].Is(words.Verb | words.Province | words.TypeWord)
	}
	return complete
}

// signsOff reports whether the line that starts at i is a signature such as "C" or
// "- Ben", or the next item of a dashed list, and not the rest of an order.
func (p *Parser) signsOff(start, i int) bool {
	line := p.Tokens[i:p.Tokens[i].LineEnd]
	if !line[0].Is(words.Dash) {
		return len(line) == 1 && line[0].End-line[0].Start == 1
	}
	bulleted := start > 0 && p.Tokens[start-1].Is(words.Dash) && p.Tokens[start-1].OpensLine
	return bulleted || len(line) == 1 || line[1].Edits > 0 || line[1].End-line[1].Start <= 2
}

// standsAlone reports whether the line that starts at i opens with an order.
func (p *Parser) standsAlone(i int) bool {
	ahead := *p
	ahead.At, ahead.Limit, ahead.Drafts = i+p.Bullet(i), int(p.Tokens[i].LineEnd), nil
	if ahead.Sees(0, words.To) || !ahead.Clause() {
		return false
	}
	d := &ahead.Drafts[0]
	return d.Unit.Name != nil && !d.Loose || d.Kind == adjudicator.Waive || d.WholeSet
}

// brokeOff reports whether the line that ends before i stops in the middle of a
// support or convoy: "Marseilles supports", "Marseilles supports the army in".
func (p *Parser) brokeOff(start, i int) bool {
	for i--; i > start && p.Tokens[i].Is(words.Article|words.TypeWord|words.Nation|words.In|words.From|words.Of|words.Moves|words.Attacks|words.Colon) && !p.Tokens[i].Is(words.Province); {
		i--
	}
	return i > start && p.Tokens[i].Is(words.Supports|words.Convoys) && !p.Tokens[i].Is(words.Province)
}

// WrapWidth is less than any width at which mail programs wrap lines.
const WrapWidth = 50

// joinSupport decides whether "F Nth C" above "A Lon - Bel" is one order.
func (p *Parser) joinSupport(end Ending, start, next int) (Ending, bool) {
	d := &p.Drafts[0]
	o := adjudicator.Order{Kind: d.Kind, Unit: d.Unit.Written(), Target: d.Target.Written(), To: d.To.Written().Place}
	last := &p.Tokens[next-1]
	if !last.Is(words.Supports|words.Convoys) || p.LineLength(next-1) >= WrapWidth {
		return end, true
	}
	vague := d.Unit.Name == nil || d.Unit.Vague() || d.Target.Vague() || d.To.Vague()
	if !vague && p.Scene.Fit(o)&scene.Possible == 0 {
		p.Limit = next
		return Ending{}, p.Back(start)
	}
	end.Unsure = last.Short() && d.Target.Name != nil && len(p.Scene.OwnUnits(d.Target.Name)) > 0
	return end, true
}

// LineLength measures the line whose last token is at i, as far as wrapWidth.
func (p *Parser) LineLength(i int) int {
	end := p.Tokens[i].End
	for !p.Tokens[i].OpensLine && end-p.Tokens[i].Start < WrapWidth {
		i--
	}
	return int(end - p.Tokens[i].Start)
}

// Bullet counts the tokens of a list's marker at the start of a line: "-", "1)", "(b)".
func (p *Parser) Bullet(i int) int {
	line := p.Tokens[i:p.Tokens[i].LineEnd]
	n := 0
	if line[0].Is(words.Dash | words.Opening) {
		n++
	}
	if len(line) > n+1 && line[n+1].Is(words.Stop|words.Closing) {
		if line[n].Is(words.Number) || len(line) > n+2 && words.IsListLetter(p.Written(&line[n])) {
			return n + 2
		}
	}
	if line[0].Is(words.Dash) || line[0].Roles == 0 && words.IsLostBullet(p.Text[line[0].Start:line[0].End]) {
		return 1
	}
	return 0
}
