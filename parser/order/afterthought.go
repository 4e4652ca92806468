package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// afterthought lets a clause take back the orders just before it: ", if Germany
// agrees", ", or Picardy", ". Just kidding".
func (g *reading) afterthought(start, end int) {
	if len(g.entries) == 0 || g.parser.Sees(0, words.Query) && !g.queriesOrder(g.parser.Tokens[start:end]) && !g.parser.Tokens[start].Is(words.Or) {
		return
	}
	if passesJudgement(g.parser.Tokens[start:end]) {
		g.withdraw(g.sentence, Prose)
	}
	last := len(g.entries) - 1
	e, tokens := &g.entries[last], g.parser.Tokens[start:end]
	if e.Kind != Understood && !slices.Contains(g.restAt, last) || int(tokens[0].Line) > e.LastLine+1 {
		return
	}
	// The entries that one clause gave stand or fall together.
	for last > 0 && g.entries[last-1].Text == e.Text && g.entries[last-1].FirstLine == e.FirstLine {
		last--
	}
	sameSentence := last >= g.sentence
	if tokens[0].Is(words.Opening) && len(tokens) > 2 {
		tokens = tokens[1 : len(tokens)-1]
	}
	doubt := commentDoubt(tokens)
	recanted := tokens[0].Is(words.Recants) || len(tokens) == 1 && !tokens[0].OpensLine
	switch {
	case doubt == Negation && (sameSentence || recanted), doubt == Prose && sameSentence:
		g.withdraw(last, doubt)
	case doubt == Choice && !tokens[0].OpensLine, doubt == Choice && sameSentence:
		g.withdraw(last, Choice)
		g.addAlternative(&g.entries[last], tokens)
	case doubt == Condition && sameSentence:
		g.withdraw(g.sentence, Condition)
	case doubt == Condition && !tokens[0].OpensLine && (tokens[0].Spelt("unless", "only if") || tokens[0].Is(words.And)):
		g.withdraw(last, Condition)
	case !sameSentence:
	case g.queriesOrder(tokens):
		g.withdraw(g.sentence, Question)
	case reportsOrder(tokens):
		g.withdraw(last, Prose)
	case g.continuesOrder(tokens, e.Order.Kind), e.Order.Kind == adjudicator.Hold && opensWithHelp(tokens):
		g.withdraw(last, UnknownWords)
		g.entries[last].Word = g.parser.Span(start, end)
	}
}

// passesJudgement reports whether words are the verb of a sentence whose subject
// looked like an order: "Moving Paris to Burgundy, as England asks, would be madness".
func passesJudgement(tokens []words.Token) bool {
	return len(tokens) > 1 && tokens[0].Is(words.Judges) && !tokens[1].Is(words.That)
}

// queriesOrder reports whether words, which end at the cursor, make a question of
// the order before them: ", right?", "- would that be legal?".
func (g *reading) queriesOrder(tokens []words.Token) bool {
	return g.parser.Sees(0, words.Query) && (len(tokens) <= 3 || tokens[1].Is(words.That))
}

// reportsOrder reports whether words make a story of the order before them:
// ", Germany said", ", that was the plan".
func reportsOrder(tokens []words.Token) bool {
	hedged := words.AnyIs(tokens, words.Hedge)
	return len(tokens) <= 4 && hedged && !tokens[0].Is(words.Reason) || len(tokens) > 1 && tokens[0].Is(words.That) && tokens[1].Is(words.Past)
}

// continuesOrder reports whether words read like the rest of the order before
// them: ", to Burgundy", "and Picardy", "then on to Munich".
func (g *reading) continuesOrder(tokens []words.Token, kind adjudicator.OrderKind) bool {
	filler := words.And | words.To | words.Moves | words.Attacks | words.Via | words.Auxiliary | words.Article | words.In
	for len(tokens) > 1 && (tokens[0].Is(filler) && !tokens[0].Is(words.TypeWord) || kind == adjudicator.SupportHold && tokens[0].Is(words.TypeWord)) {
		tokens = tokens[1:]
	}
	signature := tokens[0].Is(words.PowerName|words.Nation) && tokens[0].Word.Source <= words.Beginning
	return len(tokens) == 1 && words.IsPlace(tokens[0]) && !signature && g.parser.Scene.Phase != adjudicator.Adjustments
}

// opensWithHelp reports whether words are a support or convoy with no unit of
// their own, as in "Ruhr H, S Mun".
func opensWithHelp(tokens []words.Token) bool {
	if tokens[0].Is(words.And) {
		tokens = tokens[1:]
	}
	return len(tokens) > 1 && tokens[0].Is(words.Supports|words.Convoys) && !tokens[0].Is(words.Province) && slices.ContainsFunc(tokens, words.IsPlace)
}

// ofGame reports whether words name a province or another power.
func (g *reading) ofGame(tokens []words.Token) bool {
	return slices.ContainsFunc(tokens, func(t words.Token) bool {
		return words.IsPlace(t) || t.Is(words.PowerName|words.Nation) && t.Edits == 0 && t.Word.Power != g.parser.Scene.Writer
	})
}

// addAlternative adds to the candidates the "or Pic" of "A Par - Bur or Pic".
func (g *reading) addAlternative(e *Entry, tokens []words.Token) {
	if len(e.Candidates) != 1 || len(tokens) > 4 {
		return
	}
	o := e.Candidates[0]
	switch t := &tokens[len(tokens)-1]; {
	case t.Is(words.Holds):
		o = o.Unit.Hold()
	case len(t.Word.Places) != 1:
		return
	case o.To.Province != adjudicator.NoProvince:
		o.To = adjudicator.Place{Province: t.Word.Places[0]}
	case o.Kind == adjudicator.SupportHold:
		o.Target = adjudicator.Unit{Place: adjudicator.Place{Province: t.Word.Places[0]}}
	default:
		o.Unit = adjudicator.Unit{Type: o.Unit.Type, Place: adjudicator.Place{Province: t.Word.Places[0]}}
	}
	e.Candidates = append(e.Candidates, g.parser.Scene.Shown(o))
}

// readAside reads the explanation after an order, to the end of its clause.
func (g *reading) readAside() {
	if g.parser.Take(words.Dash); g.parser.At == g.parser.Limit || g.parser.Sees(0, words.Separator) {
		return
	}
	start := g.parser.At
	for g.parser.At < g.parser.Limit && !g.parser.Sees(0, words.Separator) {
		g.parser.At++
	}
	end := g.parser.At
	tokens := g.parser.Tokens[start:end]
	last := len(g.entries) - 1
	doubt := commentDoubt(tokens)
	if doubt == NoProblem && tokens[0].Is(words.Reason) && slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Spelt("unless", "only if") }) {
		doubt = Condition
	}
	if g.queriesOrder(tokens) {
		doubt = Question
	}
	if doubt != NoProblem {
		g.withdraw(last, doubt)
	}
	if g.resemblesOrder(tokens) && words.AnyIs(tokens, words.And) {
		g.open(start, end).refuse(Remark, Prose, "") // it may hide an order
		return
	}
	e := &g.entries[last]
	if from := g.parser.Tokens[start-1].End; g.parser.Tokens[start-1].Is(words.Dash) {
		e.Text += g.parser.Text[g.parser.Tokens[start-2].End:g.parser.Tokens[end-1].End]
	} else {
		e.Text += g.parser.Text[from:g.parser.Tokens[end-1].End]
	}
}

// commentDoubt says whether a comment takes back the order before it.
func commentDoubt(tokens []words.Token) Problem {
	first := &tokens[0]
	if first.Is(words.And) && len(tokens) > 1 {
		first, tokens = &tokens[1], tokens[1:] // "but only if"
	}
	switch {
	case first.Is(words.Query):
		return Question
	case first.Is(words.Or):
		return Choice
	case first.Is(words.Condition) && !first.Is(words.Reason):
		// "If it bounces, fine" is about the outcome.
		if first.Word.Spelling == "if" && len(tokens) > 2 && tokens[1].Is(words.That) && !tokens[2].Is(words.Possessive|words.Auxiliary) {
			return NoProblem
		}
		return Condition
	case first.Is(words.Recants),
		first.Is(words.Negation) && (len(tokens) == 1 || len(tokens) == 2 && tokens[1].Is(words.That|words.Stop) || tokens[1].Spelt("really")):
		return Negation
	case first.Is(words.Hedge) && (len(tokens) == 1 || len(tokens) == 2 && tokens[1].Is(words.Query|words.Negation)):
		return Prose
	}
	return NoProblem
}

// bracketDoubt says whether the brackets between an order and the cursor take it back.
func (g *reading) bracketDoubt(i int) (doubt Problem) {
	for ; i < g.parser.At; i++ {
		if g.parser.Tokens[i].Is(words.Opening) {
			if inside := words.InBrackets(g.parser.Tokens, i); len(inside) > 0 {
				doubt = max(doubt, commentDoubt(inside))
			}
			i = int(g.parser.Tokens[i].After) - 1
		}
	}
	return doubt
}
