// Package syntax is the grammar of orders. It cuts tokens into clauses, and drafts
// the orders in each, with their names not yet settled.
package syntax

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// Draft is an order whose names are not yet settled.
type Draft struct {
	Kind         adjudicator.OrderKind
	Unit, Target Mention
	To           Mention
	Route        []*words.Token
	Via          bool

	Refers   bool // its target is the order before: "support that"
	WholeSet bool // it is for every unit, or every build, that has no other order
	Loose    bool // the wording is so thin that only a legal order counts: "A Par Bur"
	ArmyOnly bool // "London convoys to Belgium" is a move only if an army stands there
	Aids     bool // it was named as the help for another order: "supported by Marseilles"
	News     bool // it could be news of a unit: "Munich is moving to Burgundy"
}

// Clause matches one clause that gives orders, and leaves them in g.drafts.
func (p *Parser) Clause() bool {
	start := p.At
	p.Drafts = p.Drafts[:0]
	for n := 0; n < LongestList && p.At < p.Limit; n++ {
		at := p.At
		if p.unitFirst() || p.retry(at) && p.verbFirst() || p.retry(at) && p.everyUnitHolds() {
			if p.Begins = at; at > start && p.speaksOfSelf(start, at) {
				p.Drafts[0].Loose = true
			}
			p.nameWaiver(start)
			return true
		}
		if p.retry(at); !p.leadIn(start) {
			break
		}
	}
	return p.Back(start)
}

// nameWaiver gives "Russia waives" to Russia, since no unit says whose it is.
func (p *Parser) nameWaiver(start int) {
	for i := range p.Drafts {
		if d := &p.Drafts[i]; d.Kind == adjudicator.Waive && p.Tokens[start].Is(words.PowerName) {
			d.Unit.Power = p.Tokens[start].Word.Power
		}
	}
}

// retry forgets a failed attempt.
func (p *Parser) retry(at int) bool {
	p.At, p.Drafts = at, p.Drafts[:0]
	return true
}

// leadIn passes over one word such as those of "OK, I'd like to", "Spring 1901"
// and "France will".
func (p *Parser) leadIn(start int) bool {
	switch {
	case p.Sees(0, words.Asks), p.has(0, words.Infinitive):
		// "I will" and "my orders are" lead in; "so will" and "to move Paris" do not.
		if p.At == start || p.Tokens[p.At-1].Is(words.And) || p.Sees(0, words.Asks) && !isSubject(&p.Tokens[p.At-1]) {
			return false
		}
	case p.has(0, words.Behalf) && p.Sees(1, words.Province) && !p.Sees(2, words.Colon|words.Comma):
		return false
	case p.Sees(0, words.PowerName):
		return p.Scene.SpeaksFor(p.Tokens[p.At].Word.Power) && p.Take(words.PowerName)
	case p.Sees(0, words.Possessive):
		return p.At > start && p.Take(words.Possessive)
	}
	return p.Take(words.Lead | words.Number)
}

// isSubject reports whether a lead-in is such as "I", "my orders" or "this turn".
func isSubject(t *words.Token) bool {
	return t.Is(words.Self|words.PowerName|words.Number) || t.Has(words.Subject)
}

// speaksOfSelf reports whether the clause has the shape of "I'm going from London
// to Paris", which may be about the writer and not a unit.
func (p *Parser) speaksOfSelf(start, at int) bool {
	if d := &p.Drafts[0]; d.Kind != adjudicator.Move || d.Unit.Label != nil || !p.Tokens[at].Is(words.Moves) || !p.Tokens[at+1].Is(words.From|words.To) {
		return false
	}
	return words.AnyIs(p.Tokens[start:at], words.Self)
}

// unitFirst matches a unit, or several, and then what they do.
func (p *Parser) unitFirst() bool {
	var d Draft
	if p.Sees(0, words.With) && p.Sees(1, words.Article|words.TypeWord|words.Province) {
		p.At++
	}
	if !p.Unit(&d.Unit) {
		return false
	}
	others := p.otherSubjects()
	if len(others) == 1 && p.supportEachOther(d.Unit, others[0]) {
		return true
	}
	if p.has(0, words.MutualSupport) { // the zines' "mutual support"
		p.At++
		ok := len(others) == 0 && p.Named(&d.Target)
		return ok && p.mutual(d.Unit, d.Target)
	}
	bracket := p.Sees(1, words.Verb|words.Dash|words.To) && !p.bracketed(words.Supports|words.Convoys|words.Retreats) && p.Take(words.Opening)
	if !p.predicate(&d) || bracket && !p.Take(words.Closing) {
		return false
	}
	p.give(d, others)
	return true
}

// give adds an order, and the same for other units; or else for any that help it.
func (p *Parser) give(d Draft, others []Mention) {
	p.Drafts = append(p.Drafts, d)
	for _, d.Unit = range others {
		p.Drafts = append(p.Drafts, d)
	}
	if len(others) == 0 {
		p.helpers()
	}
}

// otherSubjects matches the other subjects of "Paris, Brest and Gascony hold".
func (p *Parser) otherSubjects() []Mention {
	var units []Mention
	start := p.At
	for p.Sees(0, words.Comma|words.And|words.Slash) && len(units) < LongestList {
		p.Take(words.Comma)
		last := p.Take(words.And | words.Slash)
		var m Mention
		if !p.Named(&m) {
			break
		}
		if units = append(units, m); last && !p.Sees(0, words.And|words.Slash) {
			return units
		}
	}
	p.At = start
	return nil
}

func (p *Parser) supportEachOther(one, other Mention) bool {
	start := p.At
	if p.Skip(words.Auxiliary|words.To, 0); !p.Take(words.Supports) || !p.Take(words.EachOther) {
		return p.Back(start)
	}
	return p.mutual(one, other)
}

func (p *Parser) mutual(one, other Mention) bool {
	p.Drafts = append(p.Drafts,
		Draft{Kind: adjudicator.SupportHold, Unit: one, Target: other}, Draft{Kind: adjudicator.SupportHold, Unit: other, Target: one})
	return true
}

// predicate matches what a unit is told to do.
func (p *Parser) predicate(d *Draft) bool {
	start := p.At
	p.beforeVerb(d)
	at := p.At
	switch {
	case p.Take(words.Holds):
		d.Kind = adjudicator.Hold
		p.holding(&d.Unit)
		p.alsoSupports(d)
		return true
	case p.takeVerb(words.Supports):
		return p.supported(d) || p.Back(start)
	case p.takeVerb(words.Convoys):
		if p.convoyed(d) {
			return true
		}
		if p.Take(words.To|words.Dash) && d.Unit.UnitType() != adjudicator.Fleet && p.journey(d) {
			d.Kind, d.Via, d.ArmyOnly = adjudicator.Move, true, true
			return true
		}
	case p.carries(d):
		return true
	case (!p.letter(0, words.Retreats) || !p.Sees(1, words.Province)) && p.takeDisband(), p.disbanded(&d.Unit):
		d.Kind = adjudicator.Disband
		return true
	case p.takeVerb(words.Retreats):
		d.Kind = adjudicator.Retreat
		if p.Take(words.To | words.Dash | words.Colon); p.takeDisband() {
			d.Kind = adjudicator.Disband
			return true
		}
		return p.place(&d.To) || p.Back(start)
	case p.Scene.Phase == adjudicator.Adjustments && p.Sees(0, words.Article|words.TypeWord) && p.At > start, p.Take(words.Builds):
		return p.builtType(d) || p.Back(start)
	}
	p.At, d.Kind, d.Target = at, adjudicator.Move, Mention{}
	if p.has(0, words.MovedWord) && p.wished() {
		p.At++
	}
	return p.movement(d) || p.Back(start)
}

// takeVerb matches a verb, which some zines put in brackets: "A Pic (S) A Bur".
func (p *Parser) takeVerb(r words.Role) bool {
	if p.bracketed(r) {
		p.At += 3
		return true
	}
	return p.Take(r)
}

func (p *Parser) bracketed(r words.Role) bool {
	return p.Sees(0, words.Opening) && p.Sees(1, r) && p.Sees(2, words.Closing) && p.Sees(3, words.TypeWord|words.Province|words.Nation)
}

// wished reports whether the past tense at the cursor is that of "I'd like Paris
// moved", and not of "Paris moved".
func (p *Parser) wished() bool {
	for i := p.At - 1; i >= 0 && i >= p.At-6 && !p.Tokens[i].Is(words.Separator); i-- {
		if p.Tokens[i].Has(words.Wishing) {
			return true
		}
	}
	return false
}

// beforeVerb passes over what stands between a unit and its verb in "Paris: hold",
// "F Hol-H", "Munich is to support" and "Brest will sail".
func (p *Parser) beforeVerb(d *Draft) {
	if p.Sees(0, words.Colon|words.Comma) && p.Sees(1, words.Verb|words.Auxiliary|words.To) || p.Sees(0, words.Colon) && p.Sees(1, words.Dash) {
		p.At++
	} else if p.Sees(0, words.Colon|words.Dash) && p.Scene.Phase == adjudicator.Adjustments && p.Sees(1, words.Article|words.TypeWord) && !p.Sees(2, words.Province|words.In) {
		p.At++
	}
	at := p.At
	p.Skip(words.Auxiliary, words.Province)
	d.News = p.At > at
	if d.News && p.Sees(0, words.Article) && p.Sees(1, words.Supports|words.Convoys) { // "lends its support to"
		p.At++
	}
	// "Ruh - Con" and "Ruh - Hols" are no convoy and no hold, nor is "Ser - B" a build.
	initial := p.letter(1, words.Builds) && p.Scene.Phase != adjudicator.Adjustments || p.letter(1, words.Disbands) && p.Scene.Phase == adjudicator.Movement
	if p.Sees(0, words.Dash|words.To) && p.Sees(1, words.Verb|words.OffBoard) && !p.Sees(1, words.Province) && !initial {
		p.At++
	}
}

// takeDisband matches a word that removes a unit. In Winter "R" is one.
func (p *Parser) takeDisband() bool {
	if p.Take(words.Disbands) || p.Scene.Phase == adjudicator.Adjustments && p.letter(0, words.Retreats) && p.Take(words.Retreats) {
		p.Take(words.OffBoard)
		return true
	}
	if p.Sees(0, words.Moves) && p.Sees(1, words.OffBoard) {
		p.At++
	}
	return p.Scene.Phase != adjudicator.Movement && p.Take(words.OffBoard)
}

// disbanded matches the past tense of "F Tys disbanded", which in notation is an order.
func (p *Parser) disbanded(unit *Mention) bool {
	notation := unit.Label != nil && unit.Label.Short() && p.Scene.Phase != adjudicator.Movement
	return notation && p.has(0, words.DisbandedWord) && p.Take(words.Past)
}

// holding matches the rest of "stays put" and "Paris holds in Paris".
func (p *Parser) holding(unit *Mention) {
	if p.Sees(0, words.In) && p.Sees(1, words.InPlace) {
		p.At++
	}
	p.Skip(words.InPlace, 0)
	start := p.At
	var where Mention
	p.Take(words.In)
	switch {
	case !p.place(&where) || !p.Ended():
		p.At = start
	case unit.Name == nil:
		unit.Name = where.Name
	case !scene.Overlap(unit.Name.Word.Places, where.Name.Word.Places):
		p.At = start
	}
}

// alsoSupports matches the rest of "Ruhr holds and supports Munich", which is a support.
func (p *Parser) alsoSupports(d *Draft) {
	start := p.At
	if p.Take(words.And) && p.Sees(0, words.Supports) && p.Tokens[p.At].ThirdPerson() && p.Take(words.Supports) && p.supported(d) {
		return
	}
	p.At = start
}

// builtType matches the rest of "F Lon B" and "Paris builds an army".
func (p *Parser) builtType(d *Draft) bool {
	d.Kind = adjudicator.Build
	start := p.At
	var m Mention
	if p.Sees(0, words.TypeWord) && !p.Sees(1, words.TypeWord|words.Article|words.Province|words.In|words.Opening) {
		m.Label = &p.Tokens[p.At]
		p.At++
	} else if !p.Unit(&m) || m.Name != nil || d.Unit.Label != nil {
		p.At = start
		return p.Tokens[start-1].Is(words.Builds) && d.Unit.Name != nil
	}
	d.Unit.Label = m.Label
	if d.Unit.coast == adjudicator.NoCoast {
		p.coast(&d.Unit)
	}
	return d.Unit.Name != nil
}
