// Package syntax is the grammar of orders. It cuts tokens into clauses, and drafts
// the orders in each, with their names not yet settled.
package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// clause matches one clause that gives orders, and leaves them in p.drafts.
func (p *Parser) clause() bool {
	start := p.at
	p.drafts = p.drafts[:0]
	for n := 0; n < longestList && p.at < p.limit; n++ {
		at := p.at
		if p.order() {
			if p.begins = at; at > start && p.speaksOfSelf(start, at) {
				p.drafts[0].Loose = true
			}
			p.nameWaiver(start)
			return true
		}
		if p.retry(at); !p.leadIn(start) {
			break
		}
	}
	return p.back(start)
}

// order matches any shape of order at the cursor.
func (p *Parser) order() bool {
	at := p.at
	return p.unitFirst() && !p.drafts[0].ofSeveral() || p.retry(at) && p.verbFirst() || p.retry(at) && p.everyUnitHolds()
}

// nameWaiver gives "Russia waives" to Russia, since no unit says whose it is.
func (p *Parser) nameWaiver(start int) {
	for i := range p.drafts {
		if d := &p.drafts[i]; d.Kind == adjudicator.Waive && p.tokens[start].Is(words.PowerName) {
			d.Unit.Power = p.tokens[start].Word.Power
		}
	}
}

// retry forgets a failed attempt.
func (p *Parser) retry(at int) bool {
	p.at, p.drafts = at, p.drafts[:0]
	return true
}

// leadIn passes over one word such as those of "OK, I'd like to", "Spring 1901"
// and "France will".
func (p *Parser) leadIn(start int) bool {
	switch {
	case p.has(0, words.Asking):
	case p.says(0, words.Asks), p.has(0, words.Infinitive):
		// "I will" and "my orders are" lead in; "so will" and "to move Paris" do not.
		if p.at == start || p.tokens[p.at-1].Is(words.And) || p.says(0, words.Asks) && !isSubject(&p.tokens[p.at-1]) {
			return false
		}
	case p.has(0, words.Behalf) && p.sees(1, words.Province) && !p.sees(2, words.Colon|words.Comma):
		return false
	case p.sees(0, words.PowerName):
		return p.scene.SpeaksFor(p.tokens[p.at].Word.Power) && p.take(words.PowerName)
	case p.sees(0, words.Possessive):
		return p.at > start && p.take(words.Possessive)
	}
	return p.take(words.Lead | words.Number)
}

// isSubject reports whether a lead-in is such as "I", "my orders" or "this turn".
func isSubject(t *words.Token) bool {
	return t.Is(words.PowerName|words.Number) || t.Has(words.Self|words.Subject)
}

// speaksOfSelf reports whether the clause has the shape of "I'm going from London
// to Paris", which may be about the writer and not a unit.
func (p *Parser) speaksOfSelf(start, at int) bool {
	if d := &p.drafts[0]; d.Kind != adjudicator.Move || d.Unit.Label != nil || !p.tokens[at].Is(words.Moves) || !p.tokens[at+1].Is(words.From|words.To) {
		return false
	}
	return slices.ContainsFunc(p.tokens[start:at], func(t words.Token) bool { return t.Has(words.Self) })
}

// unitFirst matches a unit, or several, and then what they do.
func (p *Parser) unitFirst() bool {
	var d Draft
	if p.sees(0, words.With) && p.sees(1, words.Article|words.TypeWord|words.Province) {
		p.at++
	}
	pair := p.has(0, words.Pair) && p.sees(1, words.Province) // "both Paris and Brest"
	if pair {
		p.at++
	}
	if !p.unit(&d.Unit) {
		return false
	}
	others := p.otherSubjects()
	if pair && len(others) != 1 {
		return false
	}
	if len(others) == 1 && p.supportEachOther(d.Unit, others[0]) {
		return true
	}
	if p.has(0, words.MutualSupport) { // the zines' "mutual support"
		p.at++
		ok := len(others) == 0 && p.named(&d.Target)
		return ok && p.mutual(d.Unit, d.Target)
	}
	bracket := p.sees(1, words.Verb|words.Dash|words.To) && !p.bracketed(words.Supports|words.Convoys|words.Retreats) && p.take(words.Opening)
	if !p.predicate(&d) || bracket && !p.take(words.Closing) {
		return false
	}
	p.give(d, others)
	return true
}

// give adds an order, and the same for other units; or else for any that help it.
func (p *Parser) give(d Draft, others []Mention) {
	p.drafts = append(p.drafts, d)
	for _, d.Unit = range others {
		p.drafts = append(p.drafts, d)
	}
	if len(others) == 0 {
		p.helpers()
	}
}

// otherSubjects matches the other subjects of "Paris, Brest and Gascony hold".
func (p *Parser) otherSubjects() []Mention {
	var units []Mention
	start := p.at
	for p.sees(0, words.Comma|words.And|words.Slash) && len(units) < longestList {
		p.take(words.Comma)
		last := p.take(words.And | words.Slash)
		var m Mention
		if !p.named(&m) {
			break
		}
		if units = append(units, m); last && !p.sees(0, words.And|words.Slash) {
			return units
		}
	}
	p.at = start
	return nil
}

func (p *Parser) supportEachOther(one, other Mention) bool {
	start := p.at
	if p.skip(words.Auxiliary|words.To, 0); !p.take(words.Supports) || !p.take(words.EachOther) {
		return p.back(start)
	}
	return p.mutual(one, other)
}

func (p *Parser) mutual(one, other Mention) bool {
	p.drafts = append(p.drafts,
		Draft{Kind: adjudicator.SupportHold, Unit: one, Target: other}, Draft{Kind: adjudicator.SupportHold, Unit: other, Target: one})
	return true
}

// predicate matches what a unit is told to do.
func (p *Parser) predicate(d *Draft) bool {
	start := p.at
	p.amended()
	p.beforeVerb(d)
	at := p.at
	switch {
	case p.keepsItsOrder():
		return p.back(start)
	case p.sees(0, words.SupportedBy) && d.Unit.Label != nil: // "A(Mun) S by A(Ber)"
		d.Kind = adjudicator.Hold
		return true
	case p.take(words.Holds):
		d.Kind = adjudicator.Hold
		p.holding(&d.Unit)
		p.alsoSupports(d)
		return true
	case p.takeVerb(words.Supports):
		return p.supported(d) || p.back(start)
	case p.takeVerb(words.Convoys):
		if p.convoyed(d) {
			return true
		}
		if p.take(words.To|words.Dash) && d.Unit.UnitType() != adjudicator.Fleet && p.journey(d) {
			d.Kind, d.Via, d.ArmyOnly = adjudicator.Move, true, true
			return true
		}
	case p.carries(d):
		return true
	case (!p.letter(0, words.Retreats) || !p.sees(1, words.Province)) && p.takeDisband(), p.disbanded(&d.Unit):
		d.Kind = adjudicator.Disband
		return true
	case p.takeVerb(words.Retreats):
		d.Kind = adjudicator.Retreat
		if p.take(words.To | words.Dash | words.Colon); p.takeDisband() {
			d.Kind = adjudicator.Disband
			return true
		}
		return p.place(&d.To) || p.back(start)
	case p.scene.Phase == adjudicator.Adjustments && p.sees(0, words.Article|words.TypeWord) && p.at > start, p.take(words.Builds):
		return p.builtType(d) || p.back(start)
	}
	p.at, d.Kind, d.Target = at, adjudicator.Move, Mention{}
	if p.has(0, words.MovedWord) && p.wished() {
		p.at++
	}
	// "I want the Paris army in Picardy"
	if u := &d.Unit; p.at == start && p.has(0, words.Inside) && u.Name != nil && u.Label != nil && u.Label.Start > u.Name.Start && p.scene.Phase == adjudicator.Movement {
		p.at++
		return p.journey(d) || p.back(start)
	}
	return p.movement(d) || p.back(start)
}

// keepsItsOrder reports whether the verb at the cursor is that of "Paris stays as
// it is", which speaks of the order on file and gives none.
func (p *Parser) keepsItsOrder() bool { return p.has(0, words.Lingers) && p.says(1, words.Unchanged) }

// amended passes over the middle of "change my Paris order to Picardy" and of
// "change Paris from Burgundy to Picardy".
func (p *Parser) amended() {
	if !p.sees(0, words.From|words.Possessive|words.Lead) ||
		words.CuesIn(p.tokens[max(p.at-5, 0):p.at])&words.Amends == 0 {
		return
	}
	start := p.at
	if p.take(words.Possessive); p.says(0, words.OrderNoun) {
		p.at++
	}
	var old Mention
	if p.take(words.From) && !p.place(&old) && !p.take(words.Holds) || !p.sees(0, words.To) || p.opensOrder(1) {
		p.at = start
	}
}

// takeVerb matches a verb, which some zines put in brackets: "A Pic (S) A Bur".
func (p *Parser) takeVerb(r words.Role) bool {
	if p.bracketed(r) {
		p.at += 3
		return true
	}
	return p.take(r)
}

func (p *Parser) bracketed(r words.Role) bool {
	return p.sees(0, words.Opening) && p.sees(1, r) && p.sees(2, words.Closing) && p.sees(3, words.TypeWord|words.Province|words.Nation)
}

// wished reports whether the past tense at the cursor is that of "I'd like Paris
// moved", and not of "Paris moved".
func (p *Parser) wished() bool {
	for i := p.at - 1; i >= 0 && i >= p.at-6 && !p.tokens[i].Is(words.Separator); i-- {
		if p.tokens[i].Has(words.Wishing) {
			return true
		}
	}
	return false
}

// beforeVerb passes over what stands between a unit and its verb in "Paris: hold",
// "F Hol-H", "Munich is to support" and "Brest will sail".
func (p *Parser) beforeVerb(d *Draft) {
	if p.sees(0, words.Colon|words.Comma) && p.sees(1, words.Verb|words.Auxiliary|words.To) || p.sees(0, words.Colon) && p.sees(1, words.Dash) {
		p.at++
	} else if p.sees(0, words.Colon|words.Dash) && p.scene.Phase == adjudicator.Adjustments && p.sees(1, words.Article|words.TypeWord) && !p.sees(2, words.Province|words.In) {
		p.at++
	}
	at := p.at
	if p.has(0, words.Able) && !p.says(0, words.Hedge) && p.sees(1, words.Auxiliary) { // "can just stay"
		p.at++
	}
	p.skip(words.Auxiliary, words.Province)
	d.News = p.at > at
	if d.News && p.sees(0, words.Article) && p.sees(1, words.Supports|words.Convoys) { // "lends its support to"
		p.at++
	}
	// "Ruh - Con" and "Ruh - Hols" are no convoy and no hold, nor is "Ser - B" a build.
	initial := p.letter(1, words.Builds) && p.scene.Phase != adjudicator.Adjustments || p.letter(1, words.Disbands) && p.scene.Phase == adjudicator.Movement
	if p.sees(0, words.Dash|words.To) && p.sees(1, words.Verb|words.OffBoard) && !p.sees(1, words.Province) && !initial {
		p.at++
	}
}

// takeDisband matches a word that removes a unit. In Winter "R" is one.
func (p *Parser) takeDisband() bool {
	if p.take(words.Disbands) || p.scene.Phase == adjudicator.Adjustments && p.letter(0, words.Retreats) && p.take(words.Retreats) {
		p.take(words.OffBoard)
		return true
	}
	if p.sees(0, words.Moves) && p.sees(1, words.OffBoard) {
		p.at++
	}
	return p.scene.Phase != adjudicator.Movement && p.take(words.OffBoard)
}

// disbanded matches the past tense of "F Tys disbanded", which in notation is an order.
func (p *Parser) disbanded(unit *Mention) bool {
	notation := unit.Label != nil && unit.Label.Short() && p.scene.Phase != adjudicator.Movement
	return notation && p.has(0, words.DisbandedWord) && p.take(words.Plain)
}

// holding matches the rest of "stays put" and "Paris holds in Paris".
func (p *Parser) holding(unit *Mention) {
	if p.sees(0, words.In) && p.sees(1, words.InPlace) {
		p.at++
	}
	p.skip(words.InPlace, 0)
	start := p.at
	var where Mention
	p.take(words.In)
	switch {
	case !p.place(&where) || !p.ended():
		p.at = start
	case unit.Name == nil:
		unit.Name = where.Name
	case !scene.Overlap(unit.Name.Word.Places, where.Name.Word.Places):
		p.at = start
	}
}

// alsoSupports matches the rest of "Ruhr holds and supports Munich", which is a support.
func (p *Parser) alsoSupports(d *Draft) {
	start := p.at
	if p.take(words.And) && p.sees(0, words.Supports) && p.tokens[p.at].ThirdPerson() && p.take(words.Supports) && p.supported(d) {
		return
	}
	p.at = start
}

// builtType matches the rest of "F Lon B" and "Paris builds an army".
func (p *Parser) builtType(d *Draft) bool {
	d.Kind = adjudicator.Build
	start := p.at
	var m Mention
	if p.sees(0, words.TypeWord) && !p.sees(1, words.TypeWord|words.Article|words.Province|words.In|words.Opening) {
		m.Label = &p.tokens[p.at]
		p.at++
	} else if !p.unit(&m) || m.Name != nil || d.Unit.Label != nil {
		p.at = start
		return p.tokens[start-1].Is(words.Builds) && d.Unit.Name != nil
	}
	d.Unit.Label = m.Label
	if d.Unit.coast == adjudicator.NoCoast {
		p.coast(&d.Unit)
	}
	return d.Unit.Name != nil
}
