package order

import "pbem.example/judge/adjudicator"

// draft is an order whose names are not yet settled.
type draft struct {
	kind         adjudicator.OrderKind
	unit, target mention
	to           mention
	route        []*token
	via          bool

	refers   bool // its target is the order before: "support that"
	wholeSet bool // it is for every unit, or every build, that has no other order
	loose    bool // the wording is so thin that only a legal order counts: "A Par Bur"
	armyOnly bool // "London convoys to Belgium" is a move only if an army stands there
	aids     bool // it was named as the help for another order: "supported by Marseilles"
	told     bool // it could be news of a unit: "Munich is moving to Burgundy"
}

// clause matches one clause that gives orders, and leaves them in g.drafts.
func (g *grammar) clause() bool {
	start := g.at
	g.drafts = g.drafts[:0]
	for n := 0; n < longestList && g.at < g.limit; n++ {
		at := g.at
		if g.unitFirst() || g.retry(at) && g.verbFirst() || g.retry(at) && g.everyUnitHolds() {
			if g.begins = at; at > start && g.speaksOfSelf(start, at) {
				g.drafts[0].loose = true
			}
			g.nameWaiver(start)
			return true
		}
		if g.retry(at); !g.leadIn(start) {
			break
		}
	}
	return g.back(start)
}

// nameWaiver gives "Russia waives" to Russia, since no unit says whose it is.
func (g *grammar) nameWaiver(start int) {
	for i := range g.drafts {
		if d := &g.drafts[i]; d.kind == adjudicator.Waive && g.tokens[start].is(powerName) {
			d.unit.power = g.tokens[start].power
		}
	}
}

// retry forgets a failed attempt.
func (g *grammar) retry(at int) bool {
	g.at, g.drafts = at, g.drafts[:0]
	return true
}

// leadIn passes over one word such as those of "OK, I'd like to", "Spring 1901"
// and "France will".
func (g *grammar) leadIn(start int) bool {
	switch {
	case g.sees(0, asks), g.has(0, infinitive):
		// "I will" and "my orders are" lead in; "so will" and "to move Paris" do not.
		if g.at == start || g.tokens[g.at-1].is(and) || g.sees(0, asks) && !isSubject(&g.tokens[g.at-1]) {
			return false
		}
	case g.has(0, behalf) && g.sees(1, province) && !g.sees(2, colon|comma):
		return false
	case g.sees(0, powerName):
		return g.speaksFor(g.tokens[g.at].power) && g.take(powerName)
	case g.sees(0, possessive):
		return g.at > start && g.take(possessive)
	}
	return g.take(lead | number)
}

// isSubject reports whether a lead-in is such as "I", "my orders" or "this turn".
func isSubject(t *token) bool {
	return t.is(self|powerName|number) || t.has(subject)
}

// speaksOfSelf reports whether the clause has the shape of "I'm going from London
// to Paris", which may be about the writer and not a unit.
func (g *grammar) speaksOfSelf(start, at int) bool {
	if d := &g.drafts[0]; d.kind != adjudicator.Move || d.unit.label != nil || !g.tokens[at].is(moves) || !g.tokens[at+1].is(from|to) {
		return false
	}
	return anyIs(g.tokens[start:at], self)
}

// unitFirst matches a unit, or several, and then what they do.
func (g *grammar) unitFirst() bool {
	var d draft
	if g.sees(0, with) && g.sees(1, article|typeWord|province) {
		g.at++
	}
	if !g.unit(&d.unit) {
		return false
	}
	others := g.fellows()
	if len(others) == 1 && g.supportEachOther(d.unit, others[0]) {
		return true
	}
	if g.has(0, mutualSupport) { // the zines' "mutual support"
		g.at++
		ok := len(others) == 0 && g.named(&d.target)
		return ok && g.mutual(d.unit, d.target)
	}
	bracket := g.sees(1, verb|dash|to) && !g.bracketed(supports|convoys|retreats) && g.take(opening)
	if !g.predicate(&d) || bracket && !g.take(closing) {
		return false
	}
	g.give(d, others)
	return true
}

// give adds an order, and the same for other units; or else for any that help it.
func (g *grammar) give(d draft, others []mention) {
	g.drafts = append(g.drafts, d)
	for _, d.unit = range others {
		g.drafts = append(g.drafts, d)
	}
	if len(others) == 0 {
		g.helpers()
	}
}

// fellows matches the other subjects of "Paris, Brest and Gascony hold".
func (g *grammar) fellows() []mention {
	var units []mention
	start := g.at
	for g.sees(0, comma|and|slash) && len(units) < longestList {
		g.take(comma)
		last := g.take(and | slash)
		var m mention
		if !g.named(&m) {
			break
		}
		if units = append(units, m); last && !g.sees(0, and|slash) {
			return units
		}
	}
	g.at = start
	return nil
}

func (g *grammar) supportEachOther(one, other mention) bool {
	start := g.at
	if g.skip(auxiliary|to, 0); !g.take(supports) || !g.take(eachOther) {
		return g.back(start)
	}
	return g.mutual(one, other)
}

func (g *grammar) mutual(one, other mention) bool {
	g.drafts = append(g.drafts,
		draft{kind: adjudicator.SupportHold, unit: one, target: other}, draft{kind: adjudicator.SupportHold, unit: other, target: one})
	return true
}

// predicate matches what a unit is told to do.
func (g *grammar) predicate(d *draft) bool {
	start := g.at
	g.beforeVerb(d)
	at := g.at
	switch {
	case g.take(holds):
		d.kind = adjudicator.Hold
		g.holding(&d.unit)
		g.alsoSupports(d)
		return true
	case g.takeVerb(supports):
		return g.supported(d) || g.back(start)
	case g.takeVerb(convoys):
		if g.convoyed(d) {
			return true
		}
		if g.take(to|dash) && d.unit.unitType() != adjudicator.Fleet && g.journey(d) {
			d.kind, d.via, d.armyOnly = adjudicator.Move, true, true
			return true
		}
	case g.carries(d):
		return true
	case (!g.letter(0, retreats) || !g.sees(1, province)) && g.takeDisband(), g.disbanded(&d.unit):
		d.kind = adjudicator.Disband
		return true
	case g.takeVerb(retreats):
		d.kind = adjudicator.Retreat
		if g.take(to | dash | colon); g.takeDisband() {
			d.kind = adjudicator.Disband
			return true
		}
		return g.place(&d.to) || g.back(start)
	case g.phase == adjudicator.Adjustments && g.sees(0, article|typeWord) && g.at > start, g.take(builds):
		return g.builtType(d) || g.back(start)
	}
	g.at, d.kind, d.target = at, adjudicator.Move, mention{}
	if g.has(0, movedWord) && g.wished() {
		g.at++
	}
	return g.movement(d) || g.back(start)
}

// takeVerb matches a verb, which some zines put in brackets: "A Pic (S) A Bur".
func (g *grammar) takeVerb(r role) bool {
	if g.bracketed(r) {
		g.at += 3
		return true
	}
	return g.take(r)
}

func (g *grammar) bracketed(r role) bool {
	return g.sees(0, opening) && g.sees(1, r) && g.sees(2, closing) && g.sees(3, typeWord|province|nation)
}

// wished reports whether the past tense at the cursor is that of "I'd like Paris
// moved", and not of "Paris moved".
func (g *grammar) wished() bool {
	for i := g.at - 1; i >= 0 && i >= g.at-6 && !g.tokens[i].is(separator); i-- {
		if g.tokens[i].has(wishing) {
			return true
		}
	}
	return false
}

// beforeVerb passes over what stands between a unit and its verb in "Paris: hold",
// "F Hol-H", "Munich is to support" and "Brest will sail".
func (g *grammar) beforeVerb(d *draft) {
	if g.sees(0, colon|comma) && g.sees(1, verb|auxiliary|to) || g.sees(0, colon) && g.sees(1, dash) {
		g.at++
	} else if g.sees(0, colon|dash) && g.phase == adjudicator.Adjustments && g.sees(1, article|typeWord) && !g.sees(2, province|in) {
		g.at++
	}
	at := g.at
	g.skip(auxiliary, province)
	d.told = g.at > at
	if d.told && g.sees(0, article) && g.sees(1, supports|convoys) { // "lends its support to"
		g.at++
	}
	// "Ruh - Con" and "Ruh - Hols" are no convoy and no hold, nor is "Ser - B" a build.
	initial := g.letter(1, builds) && g.phase != adjudicator.Adjustments || g.letter(1, disbands) && g.phase == adjudicator.Movement
	if g.sees(0, dash|to) && g.sees(1, verb|offBoard) && !g.sees(1, province) && !initial {
		g.at++
	}
}

// takeDisband matches a word that removes a unit. In Winter "R" is one.
func (g *grammar) takeDisband() bool {
	if g.take(disbands) || g.phase == adjudicator.Adjustments && g.letter(0, retreats) && g.take(retreats) {
		g.take(offBoard)
		return true
	}
	if g.sees(0, moves) && g.sees(1, offBoard) {
		g.at++
	}
	return g.phase != adjudicator.Movement && g.take(offBoard)
}

// disbanded matches the past tense of "F Tys disbanded", which in notation is an order.
func (g *grammar) disbanded(unit *mention) bool {
	notation := unit.label != nil && unit.label.short() && g.phase != adjudicator.Movement
	return notation && g.has(0, disbandedWord) && g.take(past)
}

// holding matches the rest of "stays put" and "Paris holds in Paris".
func (g *grammar) holding(unit *mention) {
	if g.sees(0, in) && g.sees(1, inPlace) {
		g.at++
	}
	g.skip(inPlace, 0)
	start := g.at
	var where mention
	g.take(in)
	switch {
	case !g.place(&where) || !g.ended():
		g.at = start
	case unit.name == nil:
		unit.name = where.name
	case !overlap(unit.name.places, where.name.places):
		g.at = start
	}
}

// alsoSupports matches the rest of "Ruhr holds and supports Munich", which is a support.
func (g *grammar) alsoSupports(d *draft) {
	start := g.at
	if g.take(and) && g.sees(0, supports) && g.tokens[g.at].thirdPerson() && g.take(supports) && g.supported(d) {
		return
	}
	g.at = start
}

// builtType matches the rest of "F Lon B" and "Paris builds an army".
func (g *grammar) builtType(d *draft) bool {
	d.kind = adjudicator.Build
	start := g.at
	var m mention
	if g.sees(0, typeWord) && !g.sees(1, typeWord|article|province|in|opening) {
		m.label = &g.tokens[g.at]
		g.at++
	} else if !g.unit(&m) || m.name != nil || d.unit.label != nil {
		g.at = start
		return g.tokens[start-1].is(builds) && d.unit.name != nil
	}
	d.unit.label = m.label
	if d.unit.coast == adjudicator.NoCoast {
		g.coast(&d.unit)
	}
	return d.unit.name != nil
}
