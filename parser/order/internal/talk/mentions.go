package talk

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// Mention is one of the writer's units, named in talk that the grammar cannot
// read and that may be about its order: "let's try Picardy with Paris".
type Mention struct {
	Unit  adjudicator.Unit
	Guess adjudicator.Order // what may be meant, if there is a likely reading
	// Corrects is set if it stands beside words of correction.
	Corrects bool
}

// NamesUnit reports whether tokens[i] names one of the writer's units, and not
// just the place where one stands, as "in Paris" and "the war" do.
func NamesUnit(at *scene.Scene, tokens []words.Token, i int) bool {
	t := &tokens[i]
	if at.Pos == nil || !t.Is(words.Province) || t.Short() && t.Edits > 0 || t.Edits > 1 || t.Word.Source == words.Beginning || !at.Commands(t) {
		return false
	}
	if i == 0 {
		return true
	}
	before := &tokens[i-1]
	if before.Is(words.In | words.From) {
		return i > 1 && (tokens[i-2].Is(words.TypeWord) || tokens[i-2].Says(words.OrderNoun)) || words.CuesIn(tokens[max(i-longestReach, 0):min(i+longestReach, len(tokens))])&words.Revises != 0
	}
	if before.Is(words.Article) && i+1 < len(tokens) && tokens[i+1].Foreign() && !tokens[i+1].Says(^words.Cue(0)) {
		return false // "our Paris office"
	}
	described := i+1 < len(tokens) && (tokens[i+1].Is(words.UnitWord) || tokens[i+1].Says(words.OrderNoun)) // "the war one"
	return !before.Is(words.To|words.Dash) && (!before.Has(words.Definite) || !t.Short() || described)
}

// Mentions lists the units that a clause may be giving an order to, or taking one from.
func Mentions(at *scene.Scene, text *words.Text, c *syntax.Clause, v *Verdict) (found []Mention) {
	tokens := text.Tokens[c.Start:c.End]
	if !words.AnyIs(tokens, words.Province|words.TypeWord) {
		return nil
	}
	cues := words.CuesIn(tokens)
	excepts := slices.ContainsFunc(tokens[1:], func(t words.Token) bool { return t.Says(words.Concession) && t.Is(words.And) || t.Has(words.Excepting) })
	if at.Pos == nil || v.Harmless || cues&words.Unchanged != 0 && !excepts {
		return nil
	}
	acts := slices.ContainsFunc(tokens, func(t words.Token) bool {
		return words.IsVerb(t) && !t.Short() && (text.LowerCase(&t) || t.Start == tokens[0].Start || t.End == tokens[len(tokens)-1].End) ||
			t.Is(words.Keeps) || t.Says(words.OrderNoun) || t.Has(words.Bound)
	})
	corrects := v.Corrects || cues&words.Rejects != 0 && (acts || len(tokens) <= 3)
	if !corrects && cues&(words.Past|words.OtherTime) != 0 && !slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Wishing) }) {
		return nil
	}
	requested := len(tokens) <= 4 && tokens[len(tokens)-1].Has(words.Request)
	content := cues&words.Content != 0 && cues&(words.Negation|words.Corrections) == 0
	// In a mail that gives no order, whatever is said of a unit may be its point.
	pointed := v.Alone && !content && v.Doubt != Question && v.Doubt != Condition && !tokens[0].Says(words.Courtesy)
	asksForPlace := len(c.Found) == 0 && (at.Phase == adjudicator.Retreats && cues&(words.Rejects|words.Cancels) == 0 || requested ||
		len(tokens) <= 4 && v.Retracts || pointed && (acts || corrects || len(tokens) <= 3 || tokens[0].Has(words.Self) && words.IsPlace(tokens[len(tokens)-1])))
	// So may a correction among other orders: "send it to the Black Sea instead".
	asksForPlace = asksForPlace || len(c.Found) == 0 && c.Kind == syntax.Talk && cues&words.Revises != 0 && acts && words.AnyIs(tokens, words.To)
	// So may a part of an order that has lost its unit: ", marches on Gascony", "Into Picardy".
	headless := words.IsVerb(tokens[0]) && tokens[0].Is(words.Moves) && text.LowerCase(&tokens[0]) && !c.OpensLine || pointed && tokens[0].Is(words.To)
	asksForPlace = asksForPlace || len(c.Found) == 0 && c.Kind == syntax.Talk && headless && cues&words.Doubts == 0
	read := c.Found
	for i := range tokens {
		for len(read) > 0 && int(read[0].End) <= c.Start+i {
			read = read[1:]
		}
		if len(read) > 0 && int(read[0].Start) <= c.Start+i || !tokens[i].Is(words.Province|words.TypeWord) {
			continue
		}
		units, named := unitsAt(at, tokens, i, asksForPlace, v.Alone)
		for _, unit := range units {
			if slices.ContainsFunc(found, func(m Mention) bool { return m.Unit == unit }) {
				continue
			}
			guess, placed := guessFor(at, unit, tokens[max(i-longestReach, 0):min(i+3*longestReach, len(tokens))])
			if cues&(words.Rejects|words.Cancels) != 0 || i > 0 && tokens[i-1].Has(words.Excepting) && !placed || len(units) > 1 || !named && speaksOfOrder(tokens, i) {
				guess = adjudicator.Order{}
			}
			byKind := pointed && tokens[i].Is(words.TypeWord)
			garbled := i == 0 && c.OpensLine && len(tokens) > 2 && len(tokens) <= longestReach && tokens[1].Is(words.To|words.Reason) && !slices.ContainsFunc(tokens[2:], words.IsPlace)
			if corrects || placed || named && (requested || byKind || garbled || acts && (c.Kind == syntax.Talk || v.Doubt != Question)) {
				found = append(found, Mention{unit, guess, corrects})
			}
		}
	}
	return found
}

// MayWithdraw reports whether talk may take back the orders found in it. It does
// not if it asks about them, is content with them, or gives them to someone else.
func MayWithdraw(text *words.Text, c *syntax.Clause, v *Verdict) bool {
	const otherwise = words.Unchanged | words.Content | words.Report | words.Condition
	return len(c.Found) > 0 && v.Doubt != Question && words.CuesIn(text.Tokens[c.Start:c.End])&otherwise == 0
}

// speaksOfOrder reports whether tokens[i] tells which order is meant: "the Spain move", "both army orders".
func speaksOfOrder(tokens []words.Token, i int) bool {
	return i > 0 && i+1 < len(tokens) && tokens[i-1].Is(words.Article|words.Every) && tokens[i+1].Says(words.OrderNoun)
}

// unitsAt gives the units that tokens[i] names, by province or by kind ("my
// fleet", "both armies"); or those that can reach it, where a place is asked for.
func unitsAt(at *scene.Scene, tokens []words.Token, i int, asksForPlace, alone bool) (units []adjudicator.Unit, named bool) {
	const determiner = words.Article | words.Every | words.Number
	switch t, before := &tokens[i], tokens[max(i-2, 0):i]; {
	case NamesUnit(at, tokens, i):
		return at.OwnUnits(t)[:1], true
	case t.Is(words.Province) && at.Commands(t) && at.Phase != adjudicator.Retreats:
	case t.Is(words.TypeWord) && !t.Short() && !words.AnyIs(tokens[i:min(i+3, len(tokens))], words.Province) ||
		t.Is(words.ArmyWord|words.FleetWord) && !t.Short() && alone && !words.AnyIs(tokens[i:min(i+2, len(tokens))], words.Province|words.In):
		kind := syntax.Mention{Label: t}
		units = at.OfType(kind.UnitType())
		foreign := words.AnyIs(before, words.In|words.Nation|words.Possessive) || words.CuesIn(before)&words.You != 0
		if foreign || i > 0 && !words.AnyIs(before, determiner) && !tokens[i-1].Says(words.Negation) || t.Is(words.UnitWord) && (!alone || !t.ThirdPerson()) ||
			len(units) > 1 && !alone && !t.Has(words.Plural) && !speaksOfOrder(tokens, i) {
			return nil, false
		}
		return units, alone || speaksOfOrder(tokens, i) || words.AnyIs(tokens[max(i-2, 0):min(i+3, len(tokens))], words.Verb|words.Keeps)
	case words.IsPlace(*t) && (speaksOfOrder(tokens, i) || asksForPlace && (i == 0 || !tokens[i-1].Is(words.From) && !tokens[i-1].Has(words.Inside|words.Belonging))):
		return at.Movers(t), false
	}
	return nil, false
}

// guessFor gives the move to the last province in reach that tokens name, or the
// hold that they speak of, and reports whether they name such a province at all.
func guessFor(at *scene.Scene, unit adjudicator.Unit, tokens []words.Token) (guess adjudicator.Order, placed bool) {
	helps := false
	for i := range tokens {
		t := &tokens[i]
		helps = helps || words.IsVerb(*t) && t.Is(words.Supports|words.Convoys)
		if t.Is(words.Holds) && words.IsVerb(*t) && !placed && at.Phase == adjudicator.Movement {
			guess = unit.Hold()
		}
		if !words.IsPlace(*t) || i > 0 && (tokens[i-1].Is(words.From|words.Dash) || tokens[i-1].Says(words.Rejects)) || at.Phase == adjudicator.Adjustments {
			continue
		}
		for _, p := range t.Word.Places {
			move := unit.Move(adjudicator.Place{Province: p})
			if at.Fit(move)&scene.Possible == 0 || at.Owns(p) && i > 0 && tokens[i-1].Is(words.And) || at.Owns(p) && i+1 < len(tokens) && tokens[i+1].Is(words.And) {
				continue
			}
			// "Gascony protects Paris" is no move.
			if guess, placed = at.AsRead(move), true; at.Owns(p) {
				guess = adjudicator.Order{}
			}
		}
	}
	if helps {
		return adjudicator.Order{}, placed
	}
	return guess, placed
}
