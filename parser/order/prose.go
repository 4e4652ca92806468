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
	// "I don't want to retreat, so disband Munich" draws a conclusion.
	if g.governs(words, doubt) && (doubt != Negation || !g.sees(0, comma) || !g.spelt(1, "so")) {
		g.doubt = doubt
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
	case roles&condition != 0, (first.spelling == "after" || first.spelling == "before" || first.spelling == "whenever") && g.ofGame(words):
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
		if slices.ContainsFunc(words, func(t token) bool { return t.spelling == "late" }) && first.is(condition|asks) && !first.is(hedge) && !words[min(1, len(words)-1)].is(negation) && !g.ofGame(words) {
			return false // "If it is not too late, ..."
		}
		return !first.is(opening) || len(words) > 1 && words[1].is(condition)
	case Negation:
		if first.is(recants) || len(words) <= 2 && first.spelling == "no" {
			return false
		}
		return forbids(words) || last.is(negation|verb) || g.resemblesOrder(words) && !g.sees(0, colon) ||
			g.sees(0, colon) && len(words) <= 3 && first.is(negation) && first.spelling != "no"
	case Prose:
		hedged := slices.ContainsFunc(words, func(t token) bool { return t.is(hedge) })
		return !first.is(reason) && (hedged || first.is(past|powerName) || last.is(past) || g.resemblesOrder(words))
	}
	return false
}

// forbids reports whether words open with "do not play" or the like, and not with "don't worry".
func forbids(words []token) bool {
	for len(words) > 0 && words[0].is(polite|asks) {
		words = words[1:]
	}
	return len(words) > 1 && slices.Contains([]string{"not", "don't", "dont", "never"}, words[0].spelling) &&
		(words[1].is(verb|lead) || words[1].spelling == "play")
}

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
	switch {
	case doubt == Negation && (sameSentence || words[0].is(recants) || len(words) == 1 && !words[0].opensLine), doubt == Prose && sameSentence:
		g.withdraw(last, doubt)
	case doubt == Choice && !words[0].opensLine, doubt == Choice && sameSentence:
		g.withdraw(last, Choice)
		g.addAlternative(&g.entries[last], words)
	case doubt == Condition && sameSentence:
		g.withdraw(g.sentence, Condition)
	case doubt == Condition && !words[0].opensLine && (words[0].spelling == "unless" || words[0].spelling == "only if" || words[0].is(and)):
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
	if len(words) < 2 || words[1].is(that) {
		return false
	}
	return words[1].spelling == "be" && words[0].is(hedge|asks) || slices.Contains([]string{"is", "was", "seems", "sounds", "looks"}, words[0].spelling)
}

// queriesOrder reports whether words, which end at the cursor, make a question of
// the order before them: ", right?", "- would that be legal?".
func (g *reading) queriesOrder(words []token) bool {
	return g.sees(0, query) && (len(words) <= 3 || words[1].is(that))
}

// reportsOrder reports whether words make a story of the order before them:
// ", Germany said", ", that was the plan".
func reportsOrder(words []token) bool {
	hedged := slices.ContainsFunc(words, func(t token) bool { return t.is(hedge) })
	return len(words) <= 4 && hedged && !words[0].is(reason) || len(words) > 1 && words[0].is(that) && words[1].is(past)
}

// continuesOrder reports whether words read like the rest of the order before
// them: ", to Burgundy", "and Picardy", "then on to Munich".
func (g *reading) continuesOrder(words []token, kind adjudicator.OrderKind) bool {
	filler := and | to | moves | attacks | via | auxiliary | article | in
	for len(words) > 1 && (words[0].is(filler) && !words[0].is(typeWord) || kind == adjudicator.SupportHold && words[0].is(typeWord)) {
		words = words[1:]
	}
	return len(words) == 1 && isPlace(words[0]) && (words[0].source > beginning || !words[0].is(powerName|nation)) && g.phase != adjudicator.Adjustments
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
	if doubt == NoProblem && words[0].is(reason) && slices.ContainsFunc(words, func(t token) bool { return t.spelling == "unless" || t.spelling == "only if" }) {
		doubt = Condition
	}
	if g.queriesOrder(words) {
		doubt = Question
	}
	if doubt != NoProblem {
		g.withdraw(last, doubt)
	}
	if g.resemblesOrder(words) && slices.ContainsFunc(words, func(t token) bool { return t.is(and) }) {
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

// carryOver decides whether a sentence of prose goes on in the next line, which
// must then not be read as an order: "I don't want to move" / "Paris to Burgundy".
func (g *reading) carryOver(words []token, doubt Problem) {
	marked := g.at+1 == g.limit && g.sees(0, comma|colon)
	if g.at != g.limit && !marked || g.limit == len(g.tokens) {
		return
	}
	first, last, next := &words[0], &words[len(words)-1], &g.tokens[g.limit]
	if marked {
		g.carryHeading(words)
		return
	}
	if len(words) == 1 && first.is(or) {
		g.runsOn = true
	}
	if next.afterBlank || first.is(opening) || next.is(dash|number) {
		return
	}
	doubted := doubt != NoProblem || g.doubt != NoProblem
	afterTo := len(words) > 1 && last.is(verb|lead) && !last.is(plural) && words[len(words)-2].is(to|negation|hedge|auxiliary)
	dangles := len(words) > 2 && (last.is(to|from|condition|or) || last.is(hedge) && !last.is(lead) || afterTo)
	if notation := next.is(typeWord) && next.short(); !notation && doubted {
		dangles = dangles || last.is(article|in|auxiliary|negation|and|of|verb) && len(words) > 1 ||
			!last.is(plain|polite|number) && g.lineLength(g.limit-1) >= wrapWidth
	}
	if dangles && (doubted || !allLeadIn(words)) && !(first.is(typeWord|province) && !doubted && len(words) <= 6) {
		g.runsOn, g.doubt = true, max(g.doubt, doubt)
		if g.doubt == NoProblem {
			g.doubt = Prose
		}
	}
}

// carryHeading lets "If Germany attacks:" govern the lines below it.
func (g *reading) carryHeading(words []token) {
	ofGame := g.ofGame(words)
	opens := words[0].is(guard) || len(words) > 1 && (words[0].is(article|asks) && words[1].is(guard) || words[0].is(lead) && words[1].is(guard&^hedge))
	if g.doubt == NoProblem || g.doubt == g.blockDoubt || g.doubt == Question && !g.sees(0, colon) || !ofGame && !opens && !words[len(words)-1].is(past) {
		if g.sees(0, colon) {
			g.blockDoubt = NoProblem
		}
		return
	}
	if g.sees(0, colon) {
		g.blockDoubt = g.doubt
	} else if ofGame {
		g.runsOn = true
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

func (g *grammar) span(start, end int) string {
	if start >= end {
		return ""
	}
	return unwrap(g.text[g.tokens[start].start:g.tokens[end-1].end])
}
