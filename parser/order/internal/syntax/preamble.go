package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// introduced matches orders in the talk of tokens[start:end], if all that stands
// before them asks for them: "after much coffee I would like to", "my only change
// is", "replace Par - Bur with".
func (p *Parser) introduced(start, end int) (ending, bool) {
	if !words.AnyIs(p.tokens[start:end], words.Verb|words.Keeps|words.Dash|words.To|words.TypeWord) {
		return ending{}, false
	}
	var old Mention // the unit of an order that is being replaced
	head := start   // where the words after that order begin
	for at := start; at < min(end, start+longestList); at++ {
		if p.limit = end; !p.orderAt(at) || p.drafts[0].Loose {
			continue
		}
		unit, after := p.drafts[0].Unit, p.at
		if old.Name == nil && p.asksFor(p.tokens[start:at], unit) || (sameName(old, unit) || old.Name != nil && p.scene.Phase == adjudicator.Adjustments) && p.replaces(start, head, at) {
			p.at, p.limit = at, int(p.tokens[at].LineEnd)
			if e, ok := p.wrappedClause(); ok && !p.drafts[0].Loose && !p.opensWithName() {
				return e, true
			}
			p.at, p.limit = at, int(p.tokens[at].LineEnd)
			if e, ok := p.listedUnits(adjudicator.NoOrder); ok {
				return e, true
			}
		}
		if old.Name != nil || unit.Name == nil || words.CuesIn(p.tokens[start:at])&words.Doubts&^(words.Cancels|words.Earlier) != 0 {
			break
		}
		old, head, at = unit, after, after-1
	}
	return ending{}, false
}

func sameName(a, b Mention) bool {
	return a.Name != nil && b.Name != nil && scene.Overlap(a.Name.Word.Places, b.Name.Word.Places)
}

// replaces reports whether tokens[from:to] lead from an old order to its
// replacement, in the clause that opens at start. "Replace" may stand in an
// earlier clause of the sentence.
func (p *Parser) replaces(start, from, to int) bool {
	if (to == from+1 || to == from+2 && p.tokens[from+1].Is(words.Article)) && p.tokens[from].Is(words.With|words.To|words.Of) {
		for i := from - 1; i >= max(start-longestList, 0) && !p.tokens[i].Is(words.Stop|words.Query); i-- {
			if p.tokens[i].Has(words.Replacing) {
				return p.tokens[start].Is(words.And) || p.isChat(p.tokens[start:max(i, start)], true) && (i == start || isRequestWord(&p.tokens[max(i, 1)-1]))
			}
		}
		return false
	}
	first := &p.tokens[start]
	return first.Says(words.Rejects|words.Cancels) && !first.Says(words.Negation) && from < to &&
		!slices.ContainsFunc(p.tokens[from:to], func(t words.Token) bool { return !isRequestWord(&t) })
}

// asksFor reports whether the words before an order are a request for it, after
// any chat. The request has no unknown word, since that could be "explain" or "nearly".
func (p *Parser) asksFor(head []words.Token, unit Mention) bool {
	if n := len(head) - 1; n > 0 && head[n].Has(words.Excepting) { // "as before except"
		return words.CuesIn(head)&words.Unchanged != 0 && p.isChat(head[:n], false)
	}
	for i := range slices.Backward(head) {
		t := &head[i]
		switch {
		case t.Is(words.TypeWord) && !t.Is(words.Article), sameName(Mention{Name: t}, unit): // "my order for Army Paris is"
			if i+1 == len(head) || head[i+1].Is(words.And) {
				return false
			}
		case t.Says(words.Asks) && !t.Has(words.Asking) && (i == 0 || head[i-1].Has(words.Request) || i+1 < len(head) && head[i+1].Has(words.Self)):
			// "Can I change" asks for a change, and "can I move" about the rules.
			return p.isChat(head[:i], true) && t.Has(words.Able) &&
				(slices.ContainsFunc(head[max(i-1, 0):], func(t words.Token) bool { return t.Has(words.Replacing | words.Request) }) || p.has(0, words.Request) || p.pleaseFollows() || p.says(0, words.Revises|words.Rejects))
		case t.Is(words.With) && slices.ContainsFunc(head[:i], func(t words.Token) bool { return t.Has(words.Replacing) }):
		case !isRequestWord(t):
			return i+1 < len(head) && p.followsChat(head, i+1)
		}
	}
	return slices.ContainsFunc(head, func(t words.Token) bool {
		return t.Has(words.Request|words.Asking|words.Self|words.Directing|words.Replacing) || t.Says(words.Claims|words.Decided)
	})
}

// pleaseFollows reports whether ", please" stands at the cursor, past the end of its clause.
func (p *Parser) pleaseFollows() bool {
	return p.at+1 < len(p.tokens) && p.tokens[p.at].Is(words.Comma) && p.tokens[p.at+1].Has(words.Request)
}

// isRequestWord reports whether a word can stand between "please" and the order.
func isRequestWord(t *words.Token) bool {
	const small = words.Lead | words.Polite | words.Article | words.Auxiliary | words.Of | words.That | words.To | words.From | words.In | words.Possessive | words.Number
	return t.Has(words.Asking) || t.Edits == 0 && !t.Says(words.Doubts|words.Rejects|words.You) &&
		(t.Is(small) || t.Has(words.Directing|words.Replacing|words.Formula|words.Likens|words.Recipient) || t.Says(words.OrderNoun|words.Decided))
}

// followsChat reports whether a request opens among head[from:], after harmless chat.
func (p *Parser) followsChat(head []words.Token, from int) bool {
	for i := from; i < len(head); i++ {
		t, before := &head[i], &head[i-1]
		if t.Has(words.Request | words.Asking) {
			return p.isChat(head[:i], true)
		}
		// In "I doubt I'll move" and "Bob bets I'll move" the chat governs the rest.
		governs := before.Is(words.That) || i > 1 && head[i-2].Has(words.Self) && before.Foreign() || p.text.Inflected(before) && !before.Says(words.Courtesy)
		if (t.Has(words.Self) || t.Says(words.Claims|words.Revises) || t.Is(words.Lead) && t.Says(words.Courtesy|words.Decided)) && !governs {
			// A word or two may be "sometimes" or "next week".
			return (i > 2 || head[0].Says(words.Courtesy)) && p.isChat(head[:i], false)
		}
	}
	return false
}

// isChat reports whether words have no bearing on the order that follows them.
// Before an outright request they may be hedged: "I would be grateful if you could".
func (p *Parser) isChat(tokens []words.Token, beforeRequest bool) bool {
	doubts := words.Doubts | words.Rejects | words.Title
	if beforeRequest && len(tokens) > 1 {
		doubts &^= words.Hedge | words.Past
	}
	return words.CuesIn(tokens)&doubts == 0 && (len(tokens) == 0 || !tokens[0].Says(words.Asks) || tokens[0].Has(words.Asking)) &&
		!slices.ContainsFunc(tokens, func(t words.Token) bool {
			return words.IsPlace(t) || t.Is(words.TypeWord) && !t.Is(words.Article) || t.Edits == 0 && !t.Short() && t.Is(words.PowerName|words.Nation)
		})
}
