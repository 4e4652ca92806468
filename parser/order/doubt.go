package order

import (
	"cmp"
	"slices"
)

// doubtIn names the strongest sign that words give no order.
func (g *reading) doubtIn(words []token) Problem {
	var roles role
	for i := range words {
		if t := &words[i]; t.is(opening) && i > 0 {
			break
		} else if !t.is(province) {
			roles |= t.roles
		}
	}
	switch first := &words[0]; {
	case first.is(or) && !first.is(condition):
		return Choice
	case first.is(asks) && len(words) > 1 && !words[1].is(negation) && !first.is(condition):
		return Question
	case forbids(words):
		return Negation
	case roles&condition != 0, first.is(timing) && g.ofGame(words):
		return Condition
	case roles&negation != 0:
		return Negation
	case roles&(hedge|past) != 0, first.is(powerName) && !first.is(province) && !g.speaksFor(first.power) && g.sees(0, colon):
		return Prose
	}
	return NoProblem
}

// governs reports whether a doubt reaches over the rest of the sentence, as in
// "If Russia lies, Ank - Bla" and not in "Sorry I was late, A Par - Bur".
func (g *reading) governs(words []token, doubt Problem) bool {
	first, last := &words[0], &words[len(words)-1]
	if first.is(article) && len(words) > 1 {
		first = &words[1]
	}
	switch doubt {
	case Choice:
		return true
	case Question, Condition:
		late := slices.ContainsFunc(words, func(t token) bool { return t.spelt("late") })
		if late && first.spelt("if", "is") && !g.ofGame(words) {
			return false // "If it is not too late, ..."
		}
		return !first.is(opening) || len(words) > 1 && words[1].is(condition)
	case Negation:
		if forbids(words) || anyIs(words, hedge) && g.resemblesOrder(words) || anyIs(words[:min(2, len(words))], hedge) && !first.is(self) {
			return true
		}
		// "No, ..." and "I don't want to retreat, so ..." go on to say what is wanted.
		if first.is(recants) || len(words) <= 2 && first.spelt("no") || g.sees(0, comma) && g.spelt(1, "so") {
			return false
		}
		return last.is(negation|verb) || g.resemblesOrder(words) && !g.sees(0, colon) ||
			g.sees(0, colon) && len(words) <= 3 && first.is(negation) && first.spelling != "no"
	case Prose:
		hedged := anyIs(words, hedge)
		return !first.is(reason) && (hedged || first.is(past|powerName) || last.is(past) || g.resemblesOrder(words))
	}
	return false
}

// forbids reports whether words open with "do not play" or the like, and not with "don't worry".
func forbids(words []token) bool {
	for len(words) > 0 && words[0].is(polite|asks) {
		words = words[1:]
	}
	return len(words) > 1 && words[0].spelt("not", "don't", "dont", "never") &&
		(words[1].is(verb) || words[1].spelt("play", "use", "order", "submit", "have", "let", "make"))
}

// carryOver decides whether a sentence of prose goes on in the next line, which
// must then not be read as an order: "I don't want to move" / "Paris to Burgundy".
func (g *reading) carryOver(words []token, doubt Problem) {
	switch {
	case g.limit == len(g.tokens):
	case g.at+1 == g.limit && g.sees(0, comma|colon):
		g.carryHeading(words)
	case g.at != g.limit:
	case len(words) == 1 && words[0].is(or):
		g.runsOn = true
	case g.dangles(words, doubt != NoProblem || g.doubt != NoProblem):
		g.runsOn, g.doubt = true, cmp.Or(g.doubt, doubt, Prose)
	}
}

// dangles reports whether words, which end their line, stop in mid-sentence.
// That takes more proof if the next line is in notation, or nothing is in doubt.
func (g *reading) dangles(words []token, doubted bool) bool {
	first, last, next := &words[0], &words[len(words)-1], &g.tokens[g.limit]
	if next.afterBlank || next.is(dash|number) || first.is(opening) || len(words) == 1 {
		return false
	}
	// Neither "I would like to move" nor a broken "A Ber to" casts doubt on what follows.
	if !doubted && (allLeadIn(words) || first.is(typeWord|province) && len(words) <= 6) {
		return false
	}
	infinitive := last.is(verb|lead) && !last.is(plural) && words[len(words)-2].is(to|negation|hedge|auxiliary)
	if len(words) > 2 && (last.is(to|from|condition|or) || last.is(hedge) && !last.is(lead) || infinitive) {
		return true
	}
	if notation := next.is(typeWord) && next.short(); notation || !doubted {
		return false
	}
	return last.is(article|in|auxiliary|negation|and|of|verb) || !last.is(plain|polite|number) && g.lineLength(g.limit-1) >= wrapWidth
}

// carryHeading lets "If Germany attacks:" govern the lines below it.
func (g *reading) carryHeading(words []token) {
	ofGame := g.ofGame(words)
	opens := words[0].is(guard) ||
		len(words) > 1 && (words[0].is(article|asks) && words[1].is(guard) || words[0].is(lead) && words[1].is(guard&^hedge))
	governs := g.doubt != NoProblem && g.ruled && (ofGame || opens || words[len(words)-1].is(past))
	switch {
	case !g.sees(0, colon):
		g.runsOn = governs && ofGame
	case governs:
		g.blockDoubt = g.doubt
	default:
		g.blockDoubt = NoProblem
	}
}

func allLeadIn(words []token) bool {
	return !slices.ContainsFunc(words, func(t token) bool { return !t.is(lead | verb | number | possessive) })
}

// qualifiesLineAbove reports whether the line at the cursor goes on with the
// order above it: "A Par - Bur" / "unless Germany objects".
func (g *reading) qualifiesLineAbove() bool {
	t := &g.tokens[g.at]
	if !t.is(condition|or) || g.at == 0 || t.afterBlank || g.tokens[g.at-1].is(stop|query) {
		return false
	}
	if t.is(or) {
		return true
	}
	lowerCase := g.text[t.start] >= 'a'
	return lowerCase && g.ofGame(g.tokens[g.at:g.limit])
}
