package talk

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// readAddress notes a sentence that opens by addressing another player. Up to a
// heading that claims them for the judge, the lines below are a letter.
func (r *Reader) readAddress(s sentence) {
	c, tokens := &r.clauses[s.start], r.tokens(s.start)
	if c.Kind == syntax.Orders || !c.OpensLine {
		return
	}
	if words.CuesIn(tokens)&words.Claims != 0 && c.Marks&(words.Colon|words.Comma) != 0 && !slices.ContainsFunc(tokens, r.isRival) {
		r.address = None
		return
	}
	n := 0
	for n+1 < len(tokens) && (tokens[n].Says(words.Greeting|words.Courtesy) || tokens[n].Is(words.To|words.Article)) {
		n++
	}
	if !r.isRival(tokens[n]) && !tokens[n].Says(words.Title) {
		return
	}
	greeted := tokens[0].Says(words.Greeting) || tokens[0].Is(words.To)
	named := func(t words.Token) bool { return r.isRival(t) || t.Is(words.And) || t.Foreign() && !t.Has(words.Self) }
	others := len(tokens) > n+3 || slices.ContainsFunc(tokens[n+1:], func(t words.Token) bool { return !named(t) })
	called := len(tokens) == 1 && c.Marks&words.Comma != 0 && (s.end == s.start+1 || !r.isRival(r.tokens(s.start + 1)[0]))
	switch {
	case others || !greeted && !called:
	case c.Marks&words.Colon != 0 && s.end > s.start+1:
		r.line = Prose
	default:
		r.address = Prose
	}
}

// readHeading lets a sentence with no orders, which ends its line, govern the
// lines below it, if it is a heading. Other chat does nothing to them.
func (r *Reader) readHeading(s sentence) {
	last, tokens := &r.clauses[s.end-1], outsideBrackets(r.tokens(s.end-1))
	if last.Kind == syntax.Comment {
		return
	}
	if last.Kind == syntax.Heading && last.Power != adjudicator.NoPower {
		if r.block, r.opening = None, true; !r.scene.SpeaksFor(last.Power) && last.Marks&words.Stop == 0 {
			r.block = Prose
		}
		return
	}
	first, cues := &tokens[0], words.CuesIn(tokens)
	stopped := last.Marks&(words.Stop|words.Query) != 0
	doubt := r.headingDoubt(tokens)
	switch {
	case last.Marks&words.Colon != 0:
		for i := s.start; i < s.end-1; i++ {
			if before := r.tokens(i); r.isLabel(before) || before[0].Says(words.Condition) {
				doubt = max(doubt, r.headingDoubt(before))
			}
		}
		switch {
		case doubt != None || cues&(words.Claims|words.Decided) != 0:
		case r.headsHeading(s):
			doubt = r.block
		case s.end < len(r.clauses) && r.text.OpensQuotation(r.clauses[s.end].Start):
			doubt = Prose
		}
	case r.isLabel(tokens) && s.end == s.start+1 && !stopped && cues&(words.Hearsay|words.Earlier|words.Claims|words.Decided) != 0:
	case cues&words.Points != 0 && cues&(words.Hearsay|words.Earlier) != 0 && !first.Says(words.Courtesy):
	case !stopped && first.Says(words.Condition) && r.ofGame(tokens) && len(last.Found) == 0 && !hasMainClause(tokens):
	case last.Marks == 0 && len(last.Found) == 0 && r.leadsElsewhere(tokens) && words.CuesIn(r.tokens(s.start))&words.Claims == 0, last.Marks == 0 && first.Has(words.Supposing):
		doubt = cmp.Or(doubt, Prose)
	case last.Marks == 0 && r.resumesBelow(s):
	case last.Marks == 0 && len(last.Found) == 0 && breaksOff(tokens):
		doubt = cmp.Or(doubt, Negation)
	default:
		return
	}
	r.block, r.opening = doubt, true
}

// resumesBelow reports whether a sentence goes on under the orders that follow it, so
// that they are a part of it: "In another game I have", the orders, "and it works".
func (r *Reader) resumesBelow(s sentence) bool {
	i := s.end
	for i < len(r.clauses) && r.clauses[i].Kind == syntax.Orders && !r.clauses[i].AfterBlank {
		i++
	}
	return i > s.end && i < len(r.clauses) && r.clauses[i].OpensLine && !r.clauses[i].AfterBlank &&
		r.text.LowerCase(&r.tokens(i)[0]) && !r.text.LowerCase(&r.tokens(s.start)[0])
}

// hasMainClause reports whether a condition is complete in itself: "If Germany lies I am lost".
func hasMainClause(tokens []words.Token) bool {
	return len(tokens) > 3 && !tokens[len(tokens)-1].Is(words.Lead|words.Verb) &&
		slices.ContainsFunc(tokens[2:], func(t words.Token) bool { return t.Has(words.Self) })
}

// headsHeading reports whether a heading stands right above a sentence, as "Last
// turn:" does above "Armies:".
func (r *Reader) headsHeading(s sentence) bool {
	return s.start > 0 && r.clauses[s.start-1].Marks&words.Colon != 0
}

// leadsElsewhere reports whether a line is an unfinished sentence about another
// time, another person or a supposition, so that what is below is its object:
// "In my first game I opened", "Germany suggested".
func (r *Reader) leadsElsewhere(tokens []words.Token) bool {
	if len(tokens) < 2 || tokens[0].Says(words.Courtesy) || tokens[0].Is(words.Reason) {
		return false
	}
	last, before, cues := &tokens[len(tokens)-1], &tokens[len(tokens)-2], words.CuesIn(tokens)
	if last.Is(words.Polite) || last.Says(words.Claims|words.Decided|words.Corrections|words.Opinion) || before.Is(words.Article|words.Of) && !before.Is(words.That) {
		return false
	}
	past := r.text.EndsInEd(last) && last.Foreign() && slices.ContainsFunc(tokens[max(len(tokens)-3, 0):], func(t words.Token) bool { return t.Has(words.Self) && t.End-t.Start <= 2 }) &&
		!before.Is(words.Auxiliary|words.Verb) && !before.Says(words.Asks|words.Past)
	if past || last.Says(words.Report|words.Past) || last.Is(words.Auxiliary) && last.ThirdPerson() && !last.Is(words.Lead) {
		// "What a week it has been" and "later than I wanted" are complete.
		return !tokens[0].Says(words.Asks) && !before.Says(words.Past)
	}
	unfinished := last.Is(words.Verb|words.Lead|words.Auxiliary|words.With) && !last.Is(words.And|words.Article) && !last.Says(words.Consequence|words.Concession|words.Courtesy) || r.text.EndsInEd(last)
	return unfinished && cues&(words.Decided|words.Revises) == 0 && cues&words.Condition == 0 &&
		(cues&(words.Hearsay|words.Past|words.Hedge) != 0 || slices.ContainsFunc(tokens, r.isRival))
}

// breaksOff reports whether a line ends as "I don't want to move" does, so that
// what is below is its object.
func breaksOff(tokens []words.Token) bool {
	for i := len(tokens) - 1; i >= 0 && !tokens[i].Is(words.Polite); i-- {
		if tokens[i].Says(words.Rejects) || tokens[i].Says(words.Cancels) && !tokens[i].Says(words.Recants) && i == len(tokens)-1 {
			return !tokens[0].Says(words.Courtesy)
		}
		if !tokens[i].Is(words.Lead|words.Verb|words.To) || tokens[i].Says(words.Claims) {
			break
		}
	}
	return false
}

// isLabel reports whether tokens only name what follows: "Plan B", "My old orders", "Last turn".
func (r *Reader) isLabel(tokens []words.Token) bool {
	const small = words.Article | words.Number | words.Possessive | words.In | words.Of | words.From | words.PowerName | words.Nation
	const naming = words.Idea | words.OtherTime | words.Earlier | words.Claims | words.OrderNoun | words.Decided | words.Points
	return len(tokens) <= 6 && !slices.ContainsFunc(tokens, func(t words.Token) bool {
		return !t.Is(small) && !t.Says(naming) && t.End-t.Start > 1 && words.SeasonOf(t.Word.Spelling) == words.NoSeason
	})
}

// headingDoubt says what a heading does to the orders under it.
func (r *Reader) headingDoubt(tokens []words.Token) Doubt {
	tokens = outsideBrackets(tokens)
	switch first, cues := &tokens[0], words.CuesIn(tokens); {
	case r.isCourteousIf(tokens):
		return None
	case cues&words.Condition != 0, first.Says(words.Timing) && r.ofGame(tokens) && cues&words.Claims == 0:
		return Condition
	case forbids(tokens) && (cues&words.Cancels == 0 || cues&(words.Earlier|words.Revises) == 0):
		return Negation
	case cues&words.Report != 0 && !first.Is(words.Reason):
		return Prose
	case cues&(words.Revises|words.Amends|words.Decided|words.Unchanged) != 0 && cues&words.Hedge == 0 && !slices.ContainsFunc(tokens, r.isRival):
		return None
	case first.Says(words.Courtesy|words.Explains) && !first.Says(words.Greeting), first.Is(words.Reason):
		return None
	case cues&(words.Hearsay|words.Earlier|words.Hedge|words.Past|words.Title) != 0:
		return Prose
	case r.citesSource(tokens):
		return Prose
	case slices.ContainsFunc(tokens, r.isRival) && (cues&words.Claims == 0 || r.isRival(*first)):
		return Prose
	}
	return None
}

// citesSource reports whether someone other than the writer does something to "this":
// "The cat typed this", "My book gives these as the best opening".
func (r *Reader) citesSource(tokens []words.Token) bool {
	for i := 2; i < len(tokens) && !tokens[0].Has(words.Self); i++ {
		if verb := &tokens[i-1]; tokens[i].Is(words.That) && (r.text.EndsInEd(verb) || r.text.Inflected(verb) || verb.Is(words.Auxiliary) && verb.ThirdPerson() && !verb.Says(words.Asks|words.Past)) {
			return true
		}
	}
	return false
}

// forbids reports whether tokens open as "do not play" and "ignore these" do, and
// not as "not sure about these".
func forbids(tokens []words.Token) bool {
	for len(tokens) > 1 && (tokens[0].Is(words.Polite) || tokens[0].Says(words.Asks) || tokens[0].Has(words.Self)) {
		tokens = tokens[1:]
	}
	return tokens[0].Says(words.Cancels) || tokens[0].Says(words.Rejects) && (len(tokens) <= 3 || tokens[1].Is(words.Verb|words.Lead))
}
