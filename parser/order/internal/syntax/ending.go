package syntax

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// Ending is how a clause that gives orders closes.
type Ending struct {
	Words  int  // the index after its last word, before any comment
	Aside  bool // an explanation follows: "because I trust Italy"
	Unsure bool // it runs over a line end that may as well part two orders
}

// wholeClause matches orders and the end of their clause.
func (p *Parser) wholeClause() (Ending, bool) {
	start := p.At
	if !p.Clause() {
		return Ending{}, false
	}
	end, ok := p.Ending()
	return end, ok || p.Back(start)
}

// Ending matches what may follow an order. Any other words could change its
// meaning ("Paris to Burgundy was a mistake"), so then it is no order.
func (p *Parser) Ending() (Ending, bool) {
	end := Ending{Words: p.At}
	for n := 0; n < LongestList && p.At < p.Limit; n++ {
		t := &p.Tokens[p.At]
		switch {
		case t.Is(words.Opening):
			if !p.bracketIsComment() {
				return end, false
			}
			p.At = int(t.After)
			p.Limit = max(p.Limit, int(p.Tokens[p.At-1].LineEnd))
		case t.Is(words.Polite | words.Comment):
			p.At++
		case t.Is(words.Comma) && p.Sees(1, words.Polite) && (p.At+2 == p.Limit || p.Sees(2, words.Separator)):
			p.At += 2
		case t.Is(words.Separator | words.And), t.Is(words.Number) && p.Sees(1, words.Stop|words.Closing):
			return end, true
		case t.Is(words.Dash):
			if p.OpensOrder(1) {
				return end, true
			}
			end.Aside = true
			return end, p.dashOpensComment()
		case t.Is(words.Reason):
			end.Aside = true
			// "S A Par to bounce in Burgundy" may be a support for a move.
			aim := t.Word.Spelling == "" || t.Has(words.Purpose) || t.Is(words.Lead) && p.Sees(1, words.That)
			return end, !aim || !p.supportsHold() || p.has(0, words.Idiom)
		case t.Is(words.Slash):
			return end, p.OpensOrder(1)
		default:
			return end, p.OpensOrder(0)
		}
	}
	return end, p.At >= p.Limit
}

func (p *Parser) supportsHold() bool {
	return p.Drafts[len(p.Drafts)-1].Kind == adjudicator.SupportHold
}

// OpensOrder reports whether another order starts n tokens ahead, with no mark
// to part it from this one: "A Par-Bur A Mar-Spa".
func (p *Parser) OpensOrder(n int) bool {
	if p.peeking {
		return false
	}
	ahead := *p
	ahead.At, ahead.Drafts, ahead.peeking = p.At+n, nil, true
	if !ahead.Sees(0, words.TypeWord|words.Province|words.Nation|words.Builds|words.Disbands|words.Waives) && !ahead.Spelt(0, "hold") || !ahead.Clause() {
		return false
	}
	d := &ahead.Drafts[0]
	typed := d.Unit.Name != nil && d.Unit.Label != nil || d.Kind == adjudicator.Waive
	return !d.Loose && !d.News && (typed || !p.Sees(0, words.Dash) && d.Unit.Name != nil)
}

// dashOpensComment tells "A Ven H -- sorry, Austria" from "A Mar S A Par - Qwzx",
// where the dash leads to a destination that cannot be read.
func (p *Parser) dashOpensComment() bool {
	t := &p.Tokens[p.At]
	tokens := 0
	for n := 1; tokens < 4 && p.At+n < p.Limit && !p.Sees(n, words.Stop|words.Semicolon); n++ {
		if tokens++; !p.Sees(n, words.Province) {
			tokens = min(4, tokens+strings.Count(p.Tokens[p.At+n].Word.Spelling, " "))
		}
	}
	mark := p.Text[t.Start:t.End]
	long := p.longDash(p.At)
	switch last := &p.Drafts[len(p.Drafts)-1]; {
	case mark[len(mark)-1] == '>' || p.Sees(1, words.Province) && !long && p.supportsHold():
		return false
	case p.Sees(1, words.Reason|words.Polite):
		return true
	case last.Kind == adjudicator.SupportHold:
		return long && tokens >= 2 || tokens == 4 && !p.Sees(1, words.Article|words.To|words.Moves|words.Attacks) && p.Tokens[p.At+1].Roles != 0
	case last.Kind == adjudicator.Move && p.Scene.Sea(last.To.Name) && !long && p.mayBeArmy(&last.Unit):
		return false
	}
	return tokens != 1 || p.has(1, words.OneWordComment) || long && !p.Sees(1, words.Province)
}

// longDash reports whether the token at i is the dash of a comment rather than of a move.
func (p *Parser) longDash(i int) bool {
	mark := p.Text[p.Tokens[i].Start:p.Tokens[i].End]
	return mark == "--" || mark == "---" || mark == "—"
}

func (p *Parser) mayBeArmy(m *Mention) bool {
	if m.Name == nil || m.Label != nil {
		return m.UnitType() != adjudicator.Fleet
	}
	u, _ := p.Scene.Actor(m.Name.Word.Places[0])
	return u.Type != adjudicator.Fleet
}

// bracketIsComment reports whether the brackets after an order hold neither a
// coast nor a support's destination.
func (p *Parser) bracketIsComment() bool {
	inside := words.InBrackets(p.Tokens, p.At)
	if len(inside) == 0 {
		return true
	}
	if p.supportsHold() && (inside[0].Is(words.Dash|words.To|words.Moves|words.Attacks) || len(inside) == 1 && words.IsPlace(inside[0])) {
		return false
	}
	coastal := func(t words.Token) bool { return t.Is(words.CoastWord|words.Bearing) || t.Has(words.CoastNoun) }
	if len(inside) <= 3 && slices.ContainsFunc(inside, coastal) && p.splitAt(p.At-1) {
		return false
	}
	return true
}
