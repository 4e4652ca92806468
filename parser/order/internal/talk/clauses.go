package talk

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// doubtOf says what one clause does to its sentence, whose last orders are at
// lastOrders. Words that are not known to be harmless make the sentence unsure.
func (r *Reader) doubtOf(i int, s sentence, lastOrders int) (doubt Doubt, known bool) {
	c, tokens := &r.clauses[i], r.tokens(i)
	switch {
	case c.Kind == syntax.Orders:
		return r.commentDoubt(c), true
	case c.Kind == syntax.Comment, c.Kind == syntax.Heading, r.isCourteousIf(tokens):
		return None, true
	case lastOrders < 0 && c.Kind == syntax.Failed:
		return cueDoubt(outsideBrackets(tokens)), true
	case lastOrders < 0:
		if c.Kind == syntax.Talk && c.Marks&words.Colon != 0 && i+1 < s.end {
			r.line = max(r.line, r.headingDoubt(tokens))
		}
		if len(c.Found) == 0 && i+1 < s.end && r.clauses[i+1].Kind == syntax.Failed {
			return None, true // "Sorry I was late, A Par - Qwzx" is still a try
		}
		return cueDoubt(tokens), true
	case i > s.start && r.clauses[i-1].Kind == syntax.Orders && r.runsOn(tokens):
		return RunsOn, true
	case c.Kind == syntax.Failed && c.Failure.Fault == syntax.LeftOver:
		return cmp.Or(cueDoubt(tokens), Prose), true
	case c.Kind == syntax.Failed:
		return cueDoubt(tokens), true
	case c.Kind == syntax.Listing && c.Failure.Unit.Label != nil, KeepsUnit(r.scene, tokens):
		return None, true
	case slices.ContainsFunc(c.Found, func(d syntax.Draft) bool { return !Rejected(r.text, c, &d) }):
		return max(cueDoubt(tokens), openingDoubt(tokens), Prose), true
	case i < lastOrders:
		return r.doubtBefore(i)
	}
	if r.givesGrounds(tokens, &r.clauses[lastOrders]) {
		return None, true
	}
	if r.text.Tokens[r.clauses[lastOrders].Start].Is(words.From) && slices.ContainsFunc(tokens, isUnknown) {
		return Prose, true // "From Rome to Venice, the people cheer"
	}
	return r.doubtAfter(tokens)
}

// isCourteousIf reports whether a condition is only manners: "if it's not too much bother".
func (r *Reader) isCourteousIf(tokens []words.Token) bool {
	return tokens[0].Says(words.Condition) && !tokens[0].Says(words.Exception) && len(tokens) <= longestReach+2 && !r.ofGame(tokens) &&
		tokens[len(tokens)-1].Has(words.Trouble) && !slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Self) })
}

// leavesRest reports whether tokens say that other orders stay: "the rest stands", "the other two are fine".
func leavesRest(tokens []words.Token) bool {
	cues := words.CuesIn(tokens)
	others := slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Remaining) })
	return cues&words.Unchanged != 0 || others && cues&words.Doubts == 0 && !slices.ContainsFunc(tokens, words.IsPlace) &&
		(cues&words.Content != 0 || tokens[len(tokens)-1].Has(words.Lingers))
}

// givesGrounds reports whether tokens are the writer's reason for an order that is
// plainly meant: "Paris holds please, I don't trust Germany".
func (r *Reader) givesGrounds(tokens []words.Token, orders *syntax.Clause) bool {
	const weakening = words.Doubts&^words.Negation | words.Corrections
	requested := slices.ContainsFunc(r.text.Tokens[orders.Start:min(orders.Words+2, orders.End)], func(t words.Token) bool { return t.Has(words.Request) })
	return (requested || orders.Drafts[0].InNotation()) && len(tokens) > 2 && tokens[0].Has(words.Self) &&
		words.CuesIn(tokens)&weakening == 0 && !words.AnyIs(tokens, words.That|words.Verb)
}

// doubtBefore weighs talk that orders follow in its sentence.
func (r *Reader) doubtBefore(i int) (doubt Doubt, known bool) {
	c, tokens := &r.clauses[i], r.tokens(i)
	if tokens[0].Is(words.And) && len(tokens) > 1 {
		tokens = tokens[1:]
	}
	first, cues := &tokens[0], words.CuesIn(tokens)
	next := &r.text.Tokens[r.clauses[i+1].Start]
	leadsOn := next.Says(words.Consequence) || next.Says(words.Concession) && c.Marks&words.Comma != 0 && cues&words.OtherTime == 0
	if c.Marks&words.Colon != 0 {
		doubt = r.headingDoubt(tokens)
		r.line = max(r.line, doubt)
		if doubt != None || cues&(words.Claims|words.Decided) != 0 {
			return doubt, true
		}
	}
	switch {
	case first.Is(words.Or) && !first.Says(words.Condition):
		return Choice, true
	case cues&words.Condition != 0, first.Says(words.Timing) && r.ofGame(tokens):
		return Condition, true
	case (first.Is(words.Reason) || first.Says(words.Explains)) && cues&words.Idea == 0:
		return None, true
	case cues&(words.Report|words.Idea) != 0, first.Says(words.Hedge):
		return Prose, true
	case len(c.Found) > 0 && first.Says(words.Rejects|words.Cancels) && sameUnit(&c.Found[0], r.clauses[i+1].Drafts): // "Not Par - Bur, Par - Pic"
		return None, true
	case isRetraction(tokens), leadsOn && (!forbids(tokens) || first.Has(words.Self)):
		return None, true
	case forbids(tokens):
		return Negation, true
	case first.Says(words.Courtesy) && !r.ofGame(tokens), leavesRest(tokens):
		return None, true
	case cues&(words.Revises|words.Amends) != 0 && cues&words.Hedge == 0 && !slices.ContainsFunc(tokens, r.isRival):
		return None, true
	case c.Marks&words.Colon == 0 && r.isOffTopic(tokens):
		return None, true
	case first.Has(words.None) && (len(tokens) == 1 || len(tokens) == 2 && tokens[1].Says(words.OrderNoun)), c.Marks&words.Colon != 0 && cues&words.Opinion != 0:
		return None, true
	}
	// A few unknown words and a colon are a label, and may be any label: "Decoy:".
	doubt, known = r.doubtAnywhere(tokens)
	return doubt, known && (c.Marks&words.Colon == 0 || len(tokens) > 4 || first.Has(words.Self) || !slices.ContainsFunc(tokens, isUnknown))
}

// isOffTopic reports whether tokens are about something other than the game, so
// that their tense and their "not" have no bearing on an order: "the kids were ill".
func (r *Reader) isOffTopic(tokens []words.Token) bool {
	const bearing = words.Doubts&^(words.Past|words.Negation) | words.You | words.OrderNoun
	return len(tokens) > 1 && words.CuesIn(tokens)&bearing == 0 && !r.ofGame(tokens) && !changesKind(tokens) && !tokens[0].Is(words.In) && !tokens[0].Says(words.Asks|words.Past) &&
		!tokens[len(tokens)-1].Says(words.Past|words.Negation)
}

// doubtAfter weighs talk that follows the orders of its sentence.
func (r *Reader) doubtAfter(tokens []words.Token) (doubt Doubt, known bool) {
	if tokens[0].Is(words.Opening) {
		return openingDoubt(words.InBrackets(tokens, 0)), true
	}
	if doubt = openingDoubt(tokens); doubt != None {
		return doubt, true
	}
	if tokens[0].Is(words.And) && len(tokens) > 1 {
		tokens = tokens[1:]
	}
	first, cues := &tokens[0], words.CuesIn(tokens)
	if first.Is(words.Reason) && cues&words.You == 0 || first.Says(words.Courtesy|words.Rejects|words.Condition) || leavesRest(tokens) ||
		cues&words.Revises != 0 && !r.ofGame(tokens) {
		return None, true
	}
	// The order may be the subject of what follows: ", loses the game", ", tempting".
	if r.text.LowerCase(first) && isUnknown(*first) && first.End-first.Start > 3 && (len(tokens) == 1 || r.text.Inflected(first) && tokens[1].Is(words.Article)) {
		return cueDoubt(tokens), false
	}
	return r.doubtAnywhere(tokens)
}

func sameUnit(d *syntax.Draft, others []syntax.Draft) bool {
	return d.Unit.Name != nil && len(others) > 0 && others[0].Unit.Name != nil && scene.Overlap(d.Unit.Name.Word.Places, others[0].Unit.Name.Word.Places)
}

// KeepsUnit reports whether tokens say no more than the first half of "Keep Galicia, remove Bohemia".
func KeepsUnit(at *scene.Scene, tokens []words.Token) bool {
	if len(tokens) > 1 && tokens[0].Is(words.And) {
		tokens = tokens[1:]
	}
	return at.Phase == adjudicator.Adjustments && tokens[0].Is(words.Keeps) && words.CuesIn(tokens)&(words.Concession|words.Corrections|words.Negation) == 0
}

// doubtAnywhere weighs talk that nothing accounts for but its own words. With no
// sign of doubt it is harmless, unless it sets a scene: "in an ideal world".
func (r *Reader) doubtAnywhere(tokens []words.Token) (doubt Doubt, known bool) {
	tokens = outsideBrackets(tokens)
	// With no question mark, "do the needful" and "who dares wins" ask nothing.
	if len(tokens) > 1 && tokens[0].Says(words.Asks) && !tokens[0].Says(words.Doubts) &&
		!slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Is(words.That) || t.Has(words.Self) }) {
		tokens = tokens[1:]
	}
	if doubt = cueDoubt(tokens); doubt != None {
		return doubt, true
	}
	if r.ofGame(tokens) || changesKind(tokens) || words.CuesIn(tokens)&words.You != 0 {
		return Prose, true
	}
	return None, !tokens[0].Has(words.Inside) || !slices.ContainsFunc(tokens, isUnknown)
}

// changesKind reports whether tokens speak of "the fleet" or "the armies", other than to leave them be.
func changesKind(tokens []words.Token) bool {
	return !tokens[0].Is(words.Keeps) && words.CuesIn(tokens)&words.Content == 0 &&
		slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Is(words.ArmyWord|words.FleetWord) && !t.Short() && t.Edits == 0 })
}

func isUnknown(t words.Token) bool {
	const harmless = words.Lead | words.Polite | words.Article | words.Number | words.Possessive | words.In | words.Of | words.With |
		words.And | words.That | words.PowerName | words.Nation | words.Dash | words.Slash | words.TypeWord
	return !t.Is(harmless) && !t.Says(words.Filler|words.Courtesy|words.Amends|words.Decided|words.OrderNoun) && !t.Has(words.Directing) && t.End-t.Start > 1
}

func outsideBrackets(tokens []words.Token) []words.Token {
	if i := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Is(words.Opening) }); i > 0 {
		return tokens[:i]
	}
	return tokens
}

// cueDoubt names the strongest sign that tokens give no order.
func cueDoubt(tokens []words.Token) Doubt {
	switch first, cues := &tokens[0], words.CuesIn(tokens); {
	case first.Says(words.Asks) && len(tokens) > 1 && !tokens[1].Says(words.Negation) && !first.Says(words.Condition):
		return Question
	case cues&words.Condition != 0:
		return Condition
	case cues&words.Negation != 0, slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Says(words.Cancels) && !t.Is(words.Verb) }):
		return Negation
	case cues&(words.Doubts&^words.Cancels) != 0:
		return Prose
	}
	return None
}

// commentDoubt says whether the brackets or the explanation after an order take it back.
func (r *Reader) commentDoubt(c *syntax.Clause) (doubt Doubt) {
	all, worded := r.text.Tokens, !c.Drafts[0].InNotation()
	for i := c.Words; i < c.Aside; i++ {
		if all[i].Is(words.Opening) {
			doubt = max(doubt, asideDoubt(words.InBrackets(all, i), false))
			i = int(all[i].After) - 1
		}
	}
	if c.Aside == c.End {
		return doubt
	}
	aside := all[c.Aside:c.End]
	cues := words.CuesIn(aside)
	switch {
	case aside[0].Is(words.Dash):
		return max(doubt, asideDoubt(aside[1:], worded))
	case cues&words.Exception != 0:
		return Condition
	case worded && aside[0].Has(words.Purpose|words.Infinitive) && cues&words.Judges != 0 && !aside[0].Says(words.Consequence):
		return Prose // "Moving Paris to Picardy to cover Brest was silly"
	}
	return doubt
}

// asideDoubt weighs a remark after an order. One that points back at the order
// and gives it to someone else takes it back: "that's what I told England".
func asideDoubt(tokens []words.Token, strict bool) Doubt {
	if doubt := openingDoubt(tokens); doubt != None || len(tokens) == 0 {
		return doubt
	}
	if first := &tokens[0]; words.CuesIn(tokens)&words.Hearsay != 0 && (first.Is(words.That) || strict && !first.Is(words.Reason) && !first.Says(words.Courtesy)) {
		return Prose
	}
	return None
}

// openingDoubt says whether the first words of a remark take back the order before it.
func openingDoubt(tokens []words.Token) Doubt {
	if len(tokens) > 1 && tokens[0].Is(words.And) {
		tokens = tokens[1:] // "but only if"
	}
	if len(tokens) == 0 {
		return None
	}
	switch first := &tokens[0]; {
	case first.Is(words.Query):
		return Question
	case first.Says(words.Recants), isRetraction(tokens), first.Says(words.Negation) && (len(tokens) == 1 || len(tokens) == 2 && tokens[1].Is(words.That|words.Stop)):
		return Negation
	case first.Is(words.Or):
		return Choice
	case first.Says(words.Condition) && !first.Is(words.Reason):
		return Condition
	case first.Says(words.Hedge|words.Opinion) && (len(tokens) == 1 || len(tokens) == 2 && (tokens[1].Is(words.Query) || tokens[1].Says(words.Negation))):
		return Prose
	}
	return None
}

// runsOn reports whether tokens read like the rest of the order before them:
// ", to Burgundy", "then Munich", ", S Mun".
func (r *Reader) runsOn(tokens []words.Token) bool {
	const filler = words.And | words.To | words.Moves | words.Attacks | words.Via | words.Auxiliary | words.Article | words.In |
		words.Supports | words.Convoys
	helps, joined := false, tokens[0].Is(words.And)
	for len(tokens) > 1 && (tokens[0].Is(filler) || joined && tokens[0].Is(words.TypeWord)) && !tokens[0].Is(words.Province) {
		helps, tokens = helps || tokens[0].Is(words.Supports|words.Convoys), tokens[1:]
	}
	if helps {
		return slices.ContainsFunc(tokens, words.IsPlace)
	}
	return len(tokens) == 1 && words.IsPlace(tokens[0]) && r.scene.Phase != adjudicator.Adjustments
}

// longestReach is how many words may stand between "don't" and the order that it forbids.
const longestReach = 6

// Rejected reports whether the words before an order that was found in a clause
// speak against it: "don't move", "instead of", "cancel my order". After another
// negation they do not: "no reason not to move".
func Rejected(text *words.Text, c *syntax.Clause, d *syntax.Draft) bool {
	const between = words.Lead | words.Article | words.Verb | words.To | words.Auxiliary | words.Of | words.Opening | words.Colon
	for i := int(d.Start) - 1; i >= max(c.Start, int(d.Start)-longestReach); i-- {
		t := &text.Tokens[i]
		if t.Says(words.Rejects|words.Cancels) || t.Is(words.Disbands) && d.Kind == adjudicator.Move ||
			t.Has(words.None) && d.Kind == adjudicator.Build {
			earlier := text.Tokens[max(c.Start, i-longestReach):i]
			return !t.Says(words.Negation) || len(earlier) < 2 || words.CuesIn(earlier[:len(earlier)-1])&words.Negation == 0
		}
		if !t.Is(between) && !t.Says(words.OrderNoun|words.Earlier) || t.Is(words.And) {
			break
		}
	}
	return false
}
