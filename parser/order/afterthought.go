package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
)

// afterthought lets a clause take back the orders just before it: ", if Germany
// agrees", ", or Picardy", ". Just kidding".
func (g *reading) afterthought(start, end int) {
	if len(g.entries) == 0 || g.sees(0, query) && !g.queriesOrder(g.tokens[start:end]) && !g.tokens[start].is(or) {
		return
	}
	if passesJudgement(g.tokens[start:end]) {
		g.withdraw(g.sentence, Prose)
	}
	last := len(g.entries) - 1
	e, words := &g.entries[last], g.tokens[start:end]
	if e.Kind != Understood && !slices.Contains(g.restAt, last) || int(words[0].line) > e.LastLine+1 {
		return
	}
	// The entries that one clause gave stand or fall together.
	for last > 0 && g.entries[last-1].Text == e.Text && g.entries[last-1].FirstLine == e.FirstLine {
		last--
	}
	sameSentence := last >= g.sentence
	if words[0].is(opening) && len(words) > 2 {
		words = words[1 : len(words)-1]
	}
	doubt := commentDoubt(words)
	recanted := words[0].is(recants) || len(words) == 1 && !words[0].opensLine
	switch {
	case doubt == Negation && (sameSentence || recanted), doubt == Prose && sameSentence:
		g.withdraw(last, doubt)
	case doubt == Choice && !words[0].opensLine, doubt == Choice && sameSentence:
		g.withdraw(last, Choice)
		g.addAlternative(&g.entries[last], words)
	case doubt == Condition && sameSentence:
		g.withdraw(g.sentence, Condition)
	case doubt == Condition && !words[0].opensLine && (words[0].spelt("unless", "only if") || words[0].is(and)):
		g.withdraw(last, Condition)
	case !sameSentence:
	case g.queriesOrder(words):
		g.withdraw(g.sentence, Question)
	case reportsOrder(words):
		g.withdraw(last, Prose)
	case g.continuesOrder(words, e.Order.Kind), e.Order.Kind == adjudicator.Hold && opensWithHelp(words):
		g.withdraw(last, UnknownWords)
		g.entries[last].Word = g.span(start, end)
	}
}

// passesJudgement reports whether words are the verb of a sentence whose subject
// looked like an order: "Moving Paris to Burgundy, as England asks, would be madness".
func passesJudgement(words []token) bool {
	return len(words) > 1 && words[0].is(judges) && !words[1].is(that)
}

// queriesOrder reports whether words, which end at the cursor, make a question of
// the order before them: ", right?", "- would that be legal?".
func (g *reading) queriesOrder(words []token) bool {
	return g.sees(0, query) && (len(words) <= 3 || words[1].is(that))
}

// reportsOrder reports whether words make a story of the order before them:
// ", Germany said", ", that was the plan".
func reportsOrder(words []token) bool {
	hedged := anyIs(words, hedge)
	return len(words) <= 4 && hedged && !words[0].is(reason) || len(words) > 1 && words[0].is(that) && words[1].is(past)
}

// continuesOrder reports whether words read like the rest of the order before
// them: ", to Burgundy", "and Picardy", "then on to Munich".
func (g *reading) continuesOrder(words []token, kind adjudicator.OrderKind) bool {
	filler := and | to | moves | attacks | via | auxiliary | article | in
	for len(words) > 1 && (words[0].is(filler) && !words[0].is(typeWord) || kind == adjudicator.SupportHold && words[0].is(typeWord)) {
		words = words[1:]
	}
	signature := words[0].is(powerName|nation) && words[0].source <= beginning
	return len(words) == 1 && isPlace(words[0]) && !signature && g.phase != adjudicator.Adjustments
}

// opensWithHelp reports whether words are a support or convoy with no unit of
// their own, as in "Ruhr H, S Mun".
func opensWithHelp(words []token) bool {
	if words[0].is(and) {
		words = words[1:]
	}
	return len(words) > 1 && words[0].is(supports|convoys) && !words[0].is(province) && slices.ContainsFunc(words, isPlace)
}

// ofGame reports whether words name a province or another power.
func (g *reading) ofGame(words []token) bool {
	return slices.ContainsFunc(words, func(t token) bool {
		return isPlace(t) || t.is(powerName|nation) && t.edits == 0 && t.power != g.writer
	})
}

// addAlternative adds to the candidates the "or Pic" of "A Par - Bur or Pic".
func (g *reading) addAlternative(e *Entry, words []token) {
	if len(e.Candidates) != 1 || len(words) > 4 {
		return
	}
	o := e.Candidates[0]
	switch t := &words[len(words)-1]; {
	case t.is(holds):
		o = o.Unit.Hold()
	case len(t.places) != 1:
		return
	case o.To.Province != adjudicator.NoProvince:
		o.To = adjudicator.Place{Province: t.places[0]}
	case o.Kind == adjudicator.SupportHold:
		o.Target = adjudicator.Unit{Place: adjudicator.Place{Province: t.places[0]}}
	default:
		o.Unit = adjudicator.Unit{Type: o.Unit.Type, Place: adjudicator.Place{Province: t.places[0]}}
	}
	e.Candidates = append(e.Candidates, g.shown(o))
}

// readAside reads the explanation after an order, to the end of its clause.
func (g *reading) readAside() {
	if g.take(dash); g.at == g.limit || g.sees(0, separator) {
		return
	}
	start := g.at
	for g.at < g.limit && !g.sees(0, separator) {
		g.at++
	}
	end := g.at
	words := g.tokens[start:end]
	last := len(g.entries) - 1
	doubt := commentDoubt(words)
	if doubt == NoProblem && words[0].is(reason) && slices.ContainsFunc(words, func(t token) bool { return t.spelt("unless", "only if") }) {
		doubt = Condition
	}
	if g.queriesOrder(words) {
		doubt = Question
	}
	if doubt != NoProblem {
		g.withdraw(last, doubt)
	}
	if g.resemblesOrder(words) && anyIs(words, and) {
		g.open(start, end).refuse(Remark, Prose, "") // it may hide an order
		return
	}
	e := &g.entries[last]
	if from := g.tokens[start-1].end; g.tokens[start-1].is(dash) {
		e.Text += g.text[g.tokens[start-2].end:g.tokens[end-1].end]
	} else {
		e.Text += g.text[from:g.tokens[end-1].end]
	}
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
	case first.is(recants),
		first.is(negation) && (len(words) == 1 || len(words) == 2 && words[1].is(that|stop) || words[1].spelt("really")):
		return Negation
	case first.is(hedge) && (len(words) == 1 || len(words) == 2 && words[1].is(query|negation)):
		return Prose
	}
	return NoProblem
}

// bracketDoubt says whether the brackets between an order and the cursor take it back.
func (g *reading) bracketDoubt(i int) (doubt Problem) {
	for ; i < g.at; i++ {
		if g.tokens[i].is(opening) {
			if inside := inBrackets(g.tokens, i); len(inside) > 0 {
				doubt = max(doubt, commentDoubt(inside))
			}
			i = int(g.tokens[i].after) - 1
		}
	}
	return doubt
}
