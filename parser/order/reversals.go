package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/talk"
	"pbem.example/judge/parser/order/internal/words"
)

// An offer must not say the opposite of the words that it comes from.

// ruleOut takes from an entry its guesses at a move to a place, and asks about their units instead.
func ruleOut(e *Entry, place *words.Token) {
	goes := func(o adjudicator.Order) bool {
		return (o.Kind == adjudicator.Move || o.Kind == adjudicator.Retreat) && slices.Contains(place.Word.Places, o.To.Province)
	}
	u := e.unsettled()
	for _, o := range slices.Concat(u.Offers, e.Candidates) {
		if goes(o) && !slices.Contains(u.Doubts, o.Unit.Province) {
			u.Doubts = append(u.Doubts, o.Unit.Province)
		}
	}
	u.Offers, e.Candidates = slices.DeleteFunc(slices.Clone(u.Offers), goes), slices.DeleteFunc(slices.Clone(e.Candidates), goes)
}

// ruleOutExcepted applies [ruleOut] to each place that tokens make an exception of
// ("anywhere but the Channel") or want left alone.
func ruleOutExcepted(e *Entry, tokens []words.Token) {
	for i := range tokens {
		if !words.IsPlace(tokens[i]) {
			continue
		}
		j := i - 1
		for j > 0 && (tokens[j].Is(words.Article|words.To|words.In) || tokens[j].Has(words.Behalf)) {
			j--
		}
		if j < 0 {
			continue
		}
		before := &tokens[j]
		if before.Has(words.Excepting) || before.Says(words.Rejects) || before.Is(words.Keeps) && words.CuesIn(tokens[i:])&words.Content != 0 {
			ruleOut(e, &tokens[i])
		}
	}
}

// asksOfWord reports whether tokens ask about a verb, and of no unit or place: "what does disband mean".
func asksOfWord(tokens []words.Token, v *talk.Verdict) bool {
	return v.Doubt == talk.Question && len(tokens) > 2 && tokens[0].Says(words.Asks) && !tokens[0].Says(words.Doubts) && !tokens[0].Is(words.Auxiliary) &&
		tokens[1].Says(words.Asks) && !slices.ContainsFunc(tokens, func(t words.Token) bool {
		return words.IsPlace(t) || t.Is(words.TypeWord) && !t.Short() || t.Has(words.Self)
	})
}
