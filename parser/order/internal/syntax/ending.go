package syntax

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// ending is how a clause that gives orders closes.
type ending struct {
	words  int  // the index after its last word, before any comment
	aside  bool // an explanation follows: "because I trust Italy"
	unsure bool // it runs over a line end that may as well part two orders
}

// wholeClause matches orders and the end of their clause.
func (p *Parser) wholeClause() (ending, bool) {
	start := p.at
	if !p.clause() {
		return ending{}, false
	}
	end, ok := p.ending()
	return end, ok || p.back(start)
}

// ending matches what may follow an order. Any other words could change its
// meaning ("Paris to Burgundy was a mistake"), so then it is no order.
func (p *Parser) ending() (ending, bool) {
	end := ending{words: p.at}
	for n := 0; n < longestList && p.at < p.limit; n++ {
		t := &p.tokens[p.at]
		switch {
		case t.Is(words.Opening):
			if !p.bracketIsComment() {
				return end, false
			}
			p.at = int(t.After)
			p.limit = max(p.limit, int(p.tokens[p.at-1].LineEnd))
		case t.Is(words.Polite | words.Comment):
			p.at++
		case t.Is(words.Comma) && p.sees(1, words.Polite) && (p.at+2 == p.limit || p.sees(2, words.Separator)):
			p.at += 2
		case t.Is(words.Separator | words.And), t.Is(words.Number) && p.sees(1, words.Stop|words.Closing):
			return end, true
		case t.Is(words.Dash):
			if p.opensOrder(1) {
				return end, true
			}
			end.aside = true
			return end, p.dashOpensComment()
		case t.Is(words.Reason):
			end.aside = true
			// "S A Par to bounce in Burgundy" may be a support for a move.
			aim := t.IsMark() || t.Has(words.Purpose) || t.Says(words.Consequence) && p.sees(1, words.That)
			return end, (!aim || !p.supportsHold() || p.has(0, words.Idiom)) && !p.staysAs()
		case t.Has(words.Infinitive) && p.statesPurpose():
			end.aside = true
			return end, true
		case t.Is(words.Slash):
			return end, p.opensOrder(1)
		default:
			before := &p.tokens[p.at-1]
			thanked := before.Is(words.Polite) && (before.Has(words.Request) || before.Says(words.Courtesy)) && t.Foreign()
			thanked = thanked || t.Says(words.Courtesy) && strings.Contains(t.Word.Spelling, " ")
			contrasts := t.Says(words.Rejects) && p.drafts[len(p.drafts)-1].Kind == adjudicator.Move && (p.sees(1, words.Province) || p.has(1, words.Definite) && p.sees(2, words.Province))
			return end, thanked || contrasts || p.text.AfterEmoji(p.at) && !t.Is(words.Province|words.To|words.Verb) || p.opensOrder(0)
		}
	}
	return end, p.at >= p.limit
}

// statesPurpose reports whether the "to" at the cursor opens a purpose and not a
// destination: "Paris to Picardy to worry England".
func (p *Parser) statesPurpose() bool {
	last := &p.drafts[len(p.drafts)-1]
	arrived := last.To.Name != nil && (last.Kind != adjudicator.Move || !p.scene.Sea(last.To.Name) || !p.mayBeArmy(&last.Unit))
	return (arrived || last.Kind == adjudicator.Build) && p.at+2 < p.limit && !p.sees(1, words.Article|words.TypeWord|words.Holds) &&
		!words.IsPlace(p.tokens[p.at+1]) && !p.sees(2, words.Separator)
}

// staysAs reports whether the cursor is at the "as" of "Burgundy stays as a
// buffer", which is said of the province.
func (p *Parser) staysAs() bool {
	return p.has(0, words.Likens) && p.sees(1, words.Article) && p.tokens[p.at-1].Has(words.Lingers) && p.drafts[0].Unit.Label == nil
}

func (p *Parser) supportsHold() bool {
	return p.drafts[len(p.drafts)-1].Kind == adjudicator.SupportHold
}

// opensOrder reports whether another order starts n tokens ahead, with no mark
// to part it from this one: "A Par-Bur A Mar-Spa".
func (p *Parser) opensOrder(n int) bool {
	if p.peeking {
		return false
	}
	ahead := *p
	ahead.at, ahead.drafts, ahead.peeking = p.at+n, nil, true
	if !ahead.sees(0, words.TypeWord|words.Province|words.Nation|words.Builds|words.Disbands|words.Waives) && !ahead.has(0, words.HoldVerb) || !ahead.clause() {
		return false
	}
	d := &ahead.drafts[0]
	typed := d.Unit.Name != nil && d.Unit.Label != nil || d.Kind == adjudicator.Waive
	return !d.Loose && !d.News && (typed || !p.sees(0, words.Dash) && d.Unit.Name != nil)
}

// dashOpensComment tells "A Ven H -- sorry, Austria" from "A Mar S A Par - Qwzx",
// where the dash leads to a destination that cannot be read.
func (p *Parser) dashOpensComment() bool {
	t := &p.tokens[p.at]
	count := 0
	for n := 1; count < 4 && p.at+n < p.limit && !p.sees(n, words.Stop|words.Semicolon); n++ {
		if count++; !p.sees(n, words.Province) {
			count = min(4, count+strings.Count(p.tokens[p.at+n].Word.Spelling, " "))
		}
	}
	mark := p.text.Source[t.Start:t.End]
	long := p.longDash(p.at)
	switch last := &p.drafts[len(p.drafts)-1]; {
	case mark[len(mark)-1] == '>' || p.sees(1, words.Province) && !long && (p.supportsHold() || p.endsAName(p.at+1)):
		return false
	case p.sees(1, words.Reason|words.Polite):
		return true
	case last.Kind == adjudicator.SupportHold:
		return long && count >= 2 || count == 4 && !p.sees(1, words.Article|words.To|words.Moves|words.Attacks) && p.tokens[p.at+1].Roles != 0
	case last.Kind == adjudicator.Move && p.scene.Sea(last.To.Name) && !long && p.mayBeArmy(&last.Unit):
		return false
	}
	return count != 1 || p.has(1, words.OneWordComment) || long && !p.sees(1, words.Province)
}

// endsAName reports whether the province at i is the last of several in the name of a firm or
// a race, and opens no remark: "Moscow - Warsaw - Berlin Freight", "Paris - Brest - Paris finisher".
func (p *Parser) endsAName(i int) bool {
	if i+1 >= p.limit || p.tokens[i+1].Is(words.Auxiliary|words.Possessive|words.Verb) {
		return false
	}
	return p.scene.Commands(&p.tokens[i]) || p.tokens[i+1].Foreign() && !p.text.LowerCase(&p.tokens[i+1])
}

// longDash reports whether the token at i is the dash of a comment rather than of a move.
func (p *Parser) longDash(i int) bool {
	mark := p.text.Source[p.tokens[i].Start:p.tokens[i].End]
	return mark == "--" || mark == "---" || mark == "—"
}

func (p *Parser) mayBeArmy(m *Mention) bool {
	if m.Name == nil || m.Label != nil {
		return m.UnitType() != adjudicator.Fleet
	}
	u, _ := p.scene.Actor(m.Name.Word.Places[0])
	return u.Type != adjudicator.Fleet
}

// bracketIsComment reports whether the brackets after an order hold neither a
// coast nor a support's destination.
func (p *Parser) bracketIsComment() bool {
	inside := words.InBrackets(p.tokens, p.at)
	if len(inside) == 0 {
		return true
	}
	if p.supportsHold() && (inside[0].Is(words.Dash|words.To|words.Moves|words.Attacks) || len(inside) == 1 && words.IsPlace(inside[0])) {
		return false
	}
	coastal := func(t words.Token) bool { return t.Is(words.CoastWord|words.Bearing) || t.Has(words.CoastNoun) }
	return len(inside) > 3 || !slices.ContainsFunc(inside, coastal) || !p.splitAt(p.at-1)
}
