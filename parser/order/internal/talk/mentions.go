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
		return i > 1 && (tokens[i-2].Is(words.TypeWord) || tokens[i-2].Says(words.OrderNoun)) || words.CuesIn(tokens)&words.Revises != 0
	}
	if before.Is(words.Article) && i+1 < len(tokens) && tokens[i+1].Foreign() && !tokens[i+1].Says(^words.Cue(0)) {
		return false // "our Paris office"
	}
	return !before.Is(words.To|words.Dash) && (!before.Has(words.Definite) || !t.Short())
}

// Mentions lists the units that a clause may be giving an order to, or taking one from.
func Mentions(at *scene.Scene, text *words.Text, c *syntax.Clause, v *Verdict) (found []Mention) {
	tokens := text.Tokens[c.Start:c.End]
	cues := words.CuesIn(tokens)
	if at.Pos == nil || v.Harmless || cues&words.Unchanged != 0 {
		return nil
	}
	acts := slices.ContainsFunc(tokens, func(t words.Token) bool {
		return words.IsVerb(t) && !t.Short() && (text.LowerCase(&t) || t.Start == tokens[0].Start || t.End == tokens[len(tokens)-1].End) ||
			t.Is(words.Keeps) || t.Says(words.OrderNoun)
	})
	corrects := v.Corrects || cues&words.Rejects != 0 && (acts || len(tokens) <= 3)
	if !corrects && cues&(words.Past|words.OtherTime) != 0 && !slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Wishing) }) {
		return nil
	}
	read := c.Found
	for i := range tokens {
		for len(read) > 0 && int(read[0].End) <= c.Start+i {
			read = read[1:]
		}
		if len(read) > 0 && int(read[0].Start) <= c.Start+i {
			continue
		}
		unit, ok := unitAt(at, tokens, i, corrects)
		if !ok || slices.ContainsFunc(found, func(m Mention) bool { return m.Unit == unit }) {
			continue
		}
		guess, placed := guessFor(at, unit, tokens[max(i-longestReach, 0):min(i+3*longestReach, len(tokens))])
		if cues&(words.Rejects|words.Cancels) != 0 {
			guess = adjudicator.Order{}
		}
		if corrects || placed || acts && c.Kind == syntax.Talk {
			found = append(found, Mention{unit, guess, corrects})
		}
	}
	return found
}

// unitAt gives the unit that tokens[i] names. In a correction "my fleet" will do,
// if there is only one.
func unitAt(at *scene.Scene, tokens []words.Token, i int, corrects bool) (adjudicator.Unit, bool) {
	t := &tokens[i]
	var units []adjudicator.Unit
	if NamesUnit(at, tokens, i) {
		units = at.OwnUnits(t)
	} else if corrects && t.Is(words.ArmyWord|words.FleetWord) && !t.Short() && i > 0 && tokens[i-1].Is(words.Article) && !words.AnyIs(tokens[i:min(i+3, len(tokens))], words.Province) {
		units = slices.DeleteFunc(at.Actors(), func(u adjudicator.Unit) bool { return (u.Type == adjudicator.Army) != t.Is(words.ArmyWord) })
	}
	if len(units) == 0 {
		return adjudicator.Unit{}, false
	}
	return units[0], true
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
