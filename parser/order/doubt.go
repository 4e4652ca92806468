package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// doubtIn names the strongest sign that words give no order.
func (g *reading) doubtIn(tokens []words.Token) Problem {
	var roles words.Role
	for i := range tokens {
		if t := &tokens[i]; t.Is(words.Opening) && i > 0 {
			break
		} else if !t.Is(words.Province) {
			roles |= t.Roles
		}
	}
	switch first := &tokens[0]; {
	case first.Is(words.Or) && !first.Is(words.Condition):
		return Choice
	case first.Is(words.Asks) && len(tokens) > 1 && !tokens[1].Is(words.Negation) && !first.Is(words.Condition):
		return Question
	case forbids(tokens):
		return Negation
	case roles&words.Condition != 0, first.Is(words.Timing) && g.ofGame(tokens):
		return Condition
	case roles&words.Negation != 0:
		return Negation
	case roles&(words.Hedge|words.Past) != 0, first.Is(words.PowerName) && !first.Is(words.Province) && !g.parser.Scene.SpeaksFor(first.Word.Power) && g.parser.Sees(0, words.Colon):
		return Prose
	}
	return NoProblem
}

// governs reports whether a doubt reaches over the rest of the sentence, as in
// "If Russia lies, Ank - Bla" and not in "Sorry I was late, A Par - Bur".
func (g *reading) governs(tokens []words.Token, doubt Problem) bool {
	first, last := &tokens[0], &tokens[len(tokens)-1]
	if first.Is(words.Article) && len(tokens) > 1 {
		first = &tokens[1]
	}
	switch doubt {
	case Choice:
		return true
	case Question, Condition:
		late := slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Spelt("late") })
		if late && first.Spelt("if", "is") && !g.ofGame(tokens) {
			return false // "If it is not too late, ..."
		}
		return !first.Is(words.Opening) || len(tokens) > 1 && tokens[1].Is(words.Condition)
	case Negation:
		if forbids(tokens) || words.AnyIs(tokens, words.Hedge) && g.resemblesOrder(tokens) || words.AnyIs(tokens[:min(2, len(tokens))], words.Hedge) && !first.Is(words.Self) {
			return true
		}
		// "No, ..." and "I don't want to retreat, so ..." go on to say what is wanted.
		if first.Is(words.Recants) || len(tokens) <= 2 && first.Spelt("no") || g.parser.Sees(0, words.Comma) && g.parser.Spelt(1, "so") {
			return false
		}
		return last.Is(words.Negation|words.Verb) || g.resemblesOrder(tokens) && !g.parser.Sees(0, words.Colon) ||
			g.parser.Sees(0, words.Colon) && len(tokens) <= 3 && first.Is(words.Negation) && first.Word.Spelling != "no"
	case Prose:
		hedged := words.AnyIs(tokens, words.Hedge)
		return !first.Is(words.Reason) && (hedged || first.Is(words.Past|words.PowerName) || last.Is(words.Past) || g.resemblesOrder(tokens))
	}
	return false
}

// forbids reports whether words open with "do not play" or the like, and not with "don't worry".
func forbids(tokens []words.Token) bool {
	for len(tokens) > 0 && tokens[0].Is(words.Polite|words.Asks) {
		tokens = tokens[1:]
	}
	return len(tokens) > 1 && tokens[0].Spelt("not", "don't", "dont", "never") &&
		(tokens[1].Is(words.Verb) || tokens[1].Spelt("play", "use", "order", "submit", "have", "let", "make"))
}

// carryOver decides whether a sentence of prose goes on in the next line, which
// must then not be read as an order: "I don't want to move" / "Paris to Burgundy".
func (g *reading) carryOver(tokens []words.Token, doubt Problem) {
	switch {
	case g.parser.Limit == len(g.parser.Tokens):
	case g.parser.At+1 == g.parser.Limit && g.parser.Sees(0, words.Comma|words.Colon):
		g.carryHeading(tokens)
	case g.parser.At != g.parser.Limit:
	case len(tokens) == 1 && tokens[0].Is(words.Or):
		g.runsOn = true
	case g.dangles(tokens, doubt != NoProblem || g.doubt != NoProblem):
		g.runsOn, g.doubt = true, cmp.Or(g.doubt, doubt, Prose)
	}
}

// dangles reports whether words, which end their line, stop in mid-sentence.
// That takes more proof if the next line is in notation, or nothing is in doubt.
func (g *reading) dangles(tokens []words.Token, doubted bool) bool {
	first, last, next := &tokens[0], &tokens[len(tokens)-1], &g.parser.Tokens[g.parser.Limit]
	if next.AfterBlank || next.Is(words.Dash|words.Number) || first.Is(words.Opening) || len(tokens) == 1 {
		return false
	}
	// Neither "I would like to move" nor a broken "A Ber to" casts doubt on what follows.
	if !doubted && (allLeadIn(tokens) || first.Is(words.TypeWord|words.Province) && len(tokens) <= 6) {
		return false
	}
	infinitive := last.Is(words.Verb|words.Lead) && !last.Is(words.Plural) && tokens[len(tokens)-2].Is(words.To|words.Negation|words.Hedge|words.Auxiliary)
	if len(tokens) > 2 && (last.Is(words.To|words.From|words.Condition|words.Or) || last.Is(words.Hedge) && !last.Is(words.Lead) || infinitive) {
		return true
	}
	if notation := next.Is(words.TypeWord) && next.Short(); notation || !doubted {
		return false
	}
	return last.Is(words.Article|words.In|words.Auxiliary|words.Negation|words.And|words.Of|words.Verb) || !last.Is(words.Plain|words.Polite|words.Number) && g.parser.LineLength(g.parser.Limit-1) >= syntax.WrapWidth
}

// carryHeading lets "If Germany attacks:" govern the lines below it.
func (g *reading) carryHeading(tokens []words.Token) {
	ofGame := g.ofGame(tokens)
	opens := tokens[0].Is(words.Guard) ||
		len(tokens) > 1 && (tokens[0].Is(words.Article|words.Asks) && tokens[1].Is(words.Guard) || tokens[0].Is(words.Lead) && tokens[1].Is(words.Guard&^words.Hedge))
	governs := g.doubt != NoProblem && g.ruled && (ofGame || opens || tokens[len(tokens)-1].Is(words.Past))
	switch {
	case !g.parser.Sees(0, words.Colon):
		g.runsOn = governs && ofGame
	case governs:
		g.blockDoubt = g.doubt
	default:
		g.blockDoubt = NoProblem
	}
}

func allLeadIn(tokens []words.Token) bool {
	return !slices.ContainsFunc(tokens, func(t words.Token) bool { return !t.Is(words.Lead | words.Verb | words.Number | words.Possessive) })
}

// qualifiesLineAbove reports whether the line at the cursor goes on with the
// order above it: "A Par - Bur" / "unless Germany objects".
func (g *reading) qualifiesLineAbove() bool {
	t := &g.parser.Tokens[g.parser.At]
	if !t.Is(words.Condition|words.Or) || g.parser.At == 0 || t.AfterBlank || g.parser.Tokens[g.parser.At-1].Is(words.Stop|words.Query) {
		return false
	}
	if t.Is(words.Or) {
		return true
	}
	lowerCase := g.parser.Text[t.Start] >= 'a'
	return lowerCase && g.ofGame(g.parser.Tokens[g.parser.At:g.parser.Limit])
}
