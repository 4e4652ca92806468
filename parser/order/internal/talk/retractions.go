package talk

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// isRetraction reports whether a clause takes something back and says no more:
// "scratch that", "please cancel my last order", "just kidding".
func isRetraction(tokens []words.Token) bool {
	const small = words.Article | words.That | words.Polite | words.Every | words.Of | words.From | words.UnitWord
	at := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Says(words.Recants | words.Cancels) })
	if at < 0 || at > 0 && tokens[at-1].Says(words.Negation) && !tokens[at-1].Has(words.None) || words.CuesIn(tokens[:at])&words.Condition != 0 {
		return false
	}
	verb, object := &tokens[at], tokens[at+1:]
	if verb.Says(words.Recants) {
		return !slices.ContainsFunc(object, words.IsPlace)
	}
	for i := range object {
		switch t := &object[i]; {
		case t.Says(words.OrderNoun):
			return !slices.ContainsFunc(object, words.IsPlace)
		case t.Says(words.MailNoun|words.Report) && !verb.Is(words.Verb):
			return true
		case !t.Is(small) && !t.Says(words.Earlier|words.Whole|words.Filler) && !t.Has(words.Self):
			return false
		}
	}
	// "Strike" and "withdraw" alone are orders without a unit.
	return len(object) > 0 && (object[0].Is(words.That) || object[0].Says(words.Whole)) || len(tokens) <= 2 && !verb.Is(words.Verb)
}

// retract applies each retraction to the orders above it. One that finds none
// there, and none to follow it, speaks of the orders on file.
func (r *Reader) retract() {
	var ordered [adjudicator.MaxProvinces + 1]bool
	var previous, lastOrders sentence
	chatted, doubted := false, 0 // all orders before doubted have been taken back
	for s := r.sentenceAt(0); s.start < len(r.clauses); previous, s = s, r.sentenceAt(s.end) {
		at, cues := r.retractionIn(s)
		follows := r.ordersAfter(at, s)
		explicit := cues&(words.OrderNoun|words.MailNoun|words.Whole|words.Revises) != 0
		ofEarlierMail := cues&words.Earlier != 0 && cues&(words.MailNoun|words.Whole) != 0 || cues&words.Earlier != 0 && lastOrders != previous
		switch {
		case at < 0, r.replacesAny(follows, &ordered), follows.start < follows.end && cues&words.Revises != 0:
		case lastOrders.end > 0 && !ofEarlierMail && cues&words.Whole != 0:
			r.doubtAll(sentence{doubted, s.start})
			doubted = s.start
		case lastOrders.end > 0 && !ofEarlierMail && (explicit || lastOrders == previous):
			r.doubtAll(lastOrders)
		case !r.ordered && (explicit || !chatted):
			r.verdicts[at].Retracts = true
		case cues&words.Cancels != 0 && words.AnyIs(r.tokens(at), words.Every):
			r.verdicts[at].RetractsAll = true
		}
		for i := s.start; i < s.end; i++ {
			c := &r.clauses[i]
			chatted = chatted || c.Kind == syntax.Talk && i != at && !r.tokens(i)[0].Says(words.Courtesy|words.Corrections) && c.End-c.Start > 2
			for _, d := range c.Drafts {
				if lastOrders = s; d.Unit.Name != nil {
					ordered[d.Unit.Name.Word.Places[0]] = true
				}
			}
		}
	}
}

// retractionIn finds the clause that takes something back, before any orders of
// its sentence, and gives the cues of the sentence's talk; or else -1.
func (r *Reader) retractionIn(s sentence) (at int, cues words.Cue) {
	at = -1
	for i := s.start; i < s.end && r.clauses[i].Kind != syntax.Orders; i++ {
		c, tokens := &r.clauses[i], r.tokens(i)
		if tokens[0].Is(words.Opening) {
			tokens = words.InBrackets(tokens, 0)
		}
		if c.Kind == syntax.Comment || len(tokens) == 0 || len(c.Found) > 0 && c.Found[0].Unit.Name != nil {
			continue
		}
		own := words.CuesIn(tokens)
		if own&words.Condition != 0 && at < 0 {
			break // "If this mail is not for you, please ignore it"
		}
		no := len(tokens) == 1 && tokens[0].Says(words.Negation) && s.end == s.start+1
		// "Make that Gascony" and "go to Gascony instead" correct an order that they do not name.
		redirects := (own&words.Revises != 0 || r.tokens(s.start)[0].Says(words.Amends|words.Revises)) && r.redirects(tokens)
		changed := own&words.Revises != 0 && own&words.Unchanged == 0 && len(tokens) <= 3 && !r.ofGame(tokens) && !r.ordered
		if cues |= own; redirects || changed {
			cues |= words.Revises
		}
		if at < 0 && (no || redirects || changed || isRetraction(tokens)) {
			at = i
		}
	}
	return at, cues
}

// redirects reports whether tokens give a destination or a verb, and no unit.
func (r *Reader) redirects(tokens []words.Token) bool {
	found := false
	for i := range tokens {
		if NamesUnit(r.scene, tokens, i) {
			return false
		}
		found = found || words.IsPlace(tokens[i]) && !tokens[i].Short() || tokens[i].Has(words.Literal) || words.IsPlace(tokens[i]) && len(tokens) <= 3
	}
	return found
}

// ordersAfter gives the clauses after a retraction, in its sentence or the next, if they hold orders.
func (r *Reader) ordersAfter(at int, s sentence) sentence {
	if at < 0 {
		return sentence{}
	}
	for _, next := range [...]sentence{{at, s.end}, r.sentenceAt(s.end)} {
		if r.hasOrders(next) {
			return next
		}
	}
	return sentence{}
}

// replacesAny reports whether a sentence orders a unit that has been ordered before.
func (r *Reader) replacesAny(s sentence, ordered *[adjudicator.MaxProvinces + 1]bool) bool {
	return slices.ContainsFunc(r.clauses[s.start:s.end], func(c syntax.Clause) bool {
		return slices.ContainsFunc(c.Drafts, func(d syntax.Draft) bool { return d.Unit.Name != nil && ordered[d.Unit.Name.Word.Places[0]] })
	})
}

func (r *Reader) doubtAll(s sentence) {
	for i := s.start; i < s.end; i++ {
		if r.clauses[i].Kind == syntax.Orders {
			r.verdicts[i].Doubt = cmp.Or(r.verdicts[i].Doubt, Negation)
		}
	}
}
