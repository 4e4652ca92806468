package order

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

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
	case g.sees(0, asks), g.spelt(0, "to"):
		// "I will" and "my orders are" lead in; "so will" and "to move Paris" do not.
		if g.at == start || start >= 0 && g.tokens[g.at-1].is(and) || start >= 0 && g.sees(0, asks) && !g.isSubject(g.at-1) {
			return false
		}
	case g.spelt(0, "for") && g.sees(1, province) && !g.sees(2, colon|comma):
		return false
	case g.sees(0, powerName):
		return g.speaksFor(g.tokens[g.at].power) && g.take(powerName)
	case g.sees(0, possessive):
		return g.at > start && g.take(possessive)
	}
	return g.take(lead | number)
}

func (g *grammar) isSubject(i int) bool {
	t := &g.tokens[i]
	return t.is(powerName|number) || isSelf(*t) || strings.Contains(t.spelling, "order") || strings.Contains(t.spelling, "move") || strings.HasPrefix(t.spelling, "this ")
}

func isSelf(t token) bool {
	return slices.Contains([]string{"i", "i'm", "im", "i'll", "we", "we're", "we'll"}, t.spelling)
}

// speaksOfSelf reports whether the clause has the shape of "I'm going from London
// to Paris", which may be about the writer and not a unit.
func (g *grammar) speaksOfSelf(start, at int) bool {
	if d := &g.drafts[0]; d.kind != adjudicator.Move || d.unit.label != nil || !g.tokens[at].is(moves) || !g.tokens[at+1].is(from|to) {
		return false
	}
	return slices.ContainsFunc(g.tokens[start:at], isSelf)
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
	if g.spelt(0, "ms") { // the zines' "mutual support"
		g.at++
		ok := len(others) == 0 && g.named(&d.target)
		return ok && g.mutual(d.unit, d.target)
	}
	bracket := g.sees(1, verb|dash|to) && g.take(opening)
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
	case g.take(supports):
		return g.supported(d) || g.back(start)
	case g.take(convoys):
		if g.convoyed(d) {
			return true
		}
		if g.take(to|dash) && d.unit.unitType() != adjudicator.Fleet && g.journey(d) {
			d.kind, d.via, d.armyOnly = adjudicator.Move, true, true
			return true
		}
	case g.takeDisband():
		d.kind = adjudicator.Disband
		return true
	case g.take(retreats):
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
	if g.spelt(0, "moved") && g.wished() {
		g.at++
	}
	return g.movement(d) || g.back(start)
}

// wished reports whether the past tense at the cursor is that of "I'd like Paris
// moved", and not of "Paris moved".
func (g *grammar) wished() bool {
	for i := g.at - 1; i >= 0 && i >= g.at-6 && !g.tokens[i].is(separator); i-- {
		if s := g.tokens[i].spelling; s == "want" || strings.HasSuffix(s, " like") {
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
	if g.sees(0, dash|to) && g.sees(1, verb|offBoard) && !g.sees(1, province) &&
		!(g.spelt(1, "b") && g.phase != adjudicator.Adjustments || g.spelt(1, "d") && g.phase == adjudicator.Movement) {
		g.at++
	}
}

// takeDisband matches a word that removes a unit. In Winter "R" is one.
func (g *grammar) takeDisband() bool {
	if g.take(disbands) || g.phase == adjudicator.Adjustments && g.spelt(0, "r") && g.take(retreats) {
		g.take(offBoard)
		return true
	}
	if g.sees(0, moves) && g.sees(1, offBoard) {
		g.at++
	}
	return g.phase != adjudicator.Movement && g.take(offBoard)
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
	if g.take(and) && g.spelt(0, "supports") && g.take(supports) && g.supported(d) {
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

// movement matches "- Bur", "moves to Burgundy", "attacks Burgundy", "moves from
// Paris to Burgundy" and "via North Sea to Belgium".
func (g *grammar) movement(d *draft) bool {
	start := g.at
	worded := g.take(moves | attacks)
	if worded && g.sees(0, bearing) && g.sees(1, to) {
		g.at++
	}
	if worded && d.unit.name == nil && g.take(from) && !g.place(&d.unit) {
		return g.back(start)
	}
	g.byConvoy(d)
	if worded && (g.spelt(0, "on") || g.spelt(0, "for") || g.spelt(0, "against")) && g.sees(1, province|article) {
		g.at++
	}
	if g.sees(0, dash) && g.sees(1, to) {
		g.at++
	}
	if !g.take(dash|to) && !worded {
		return g.adjoining(d) || g.back(start)
	}
	if !g.journey(d) && (!worded || !g.tokens[start].is(attacks) || !g.foe(d)) {
		return g.back(start)
	}
	if d.unit.name == nil && g.sees(0, from) {
		g.whereabouts(&d.unit)
	}
	return true
}

// foe matches a destination given as the unit there: "the Austrian fleet in Trieste".
func (g *grammar) foe(d *draft) bool {
	var m mention
	ok := g.named(&m)
	d.to = mention{name: m.name}
	return ok
}

// adjoining matches a destination with no word before it: "A Par Bur".
func (g *grammar) adjoining(d *draft) bool {
	start := g.at
	marked := g.take(colon)
	if d.told || d.unit.name == nil || !g.sees(0, province) || g.tokens[g.at].opensLine || g.tokens[g.at].edits > 0 {
		return g.back(start)
	}
	notation := d.unit.label != nil && !d.unit.label.is(plural) || d.unit.name.short() && g.tokens[g.at].short()
	if !notation && !marked || !g.place(&d.to) || !g.ended() {
		return g.back(start)
	}
	d.loose = true
	return true
}

// journey matches a destination with any route: "Bel", "Nth - Bel", "Bel via convoy".
func (g *grammar) journey(d *draft) bool {
	// "Hols" is as near to "holds" as to "Hol".
	if g.sees(0, holds) || !g.place(&d.to) {
		return false
	}
	for len(d.route) < longestList && g.sees(0, dash|to) {
		start := g.at
		g.at++
		var next mention
		// In "A Par - Bur - Munich worries me" the second dash opens a comment.
		if !g.place(&next) || !g.sea(d.to.name) && !g.ended() && !g.sees(0, dash) {
			g.at = start
			break
		}
		d.route, d.to = append(d.route, d.to.name), next
	}
	g.byConvoy(d)
	return true
}

// byConvoy matches "via convoy", "(by sea)", "via Nth" and "via convoy route
// Aegean Sea then Ionian Sea".
func (g *grammar) byConvoy(d *draft) {
	if !g.sees(0, via|bySea|convoys|opening|comma|dash) {
		return
	}
	start := g.at
	bracket := g.take(opening)
	marked := !bracket && g.take(comma|dash)
	if marked && g.sees(0, province) {
		g.at = start
		return
	}
	first := g.at
	bySea := g.take(bySea)
	if g.take(via) && g.spelt(0, "a") && g.sees(1, convoys) {
		g.at++
	}
	// A bare "convoy" must close its clause, or it begins the next order.
	if g.sees(0, convoys) && !g.sees(0, province) && (g.at > first || !marked || g.at+1 == g.limit) {
		g.at++
		bySea = g.at > first+1 || g.ended() || g.sees(0, via)
	}
	route := d.route
	if g.at > first {
		route = g.seas(route)
	}
	bare := g.at == first+1 && g.tokens[first].spelling == "via" && g.ended()
	if !bySea && !bare && len(route) == len(d.route) || bracket && !g.take(closing) {
		g.at = start
		return
	}
	d.via, d.route = true, route
}

// seas matches the seas of a route, and appends them.
func (g *grammar) seas(route []*token) []*token {
	start := g.at
	g.skip(via|colon|from|with, province)
	if g.at == start && !g.tokens[start-1].is(via) && !g.sees(0, province) {
		return route
	}
	var m mention
	if !g.named(&m) {
		g.at = start
		return route
	}
	route = append(route, m.name)
	for dashed := g.sees(0, dash); len(route) < longestList; route = append(route, m.name) {
		start = g.at
		if !dashed || !g.take(dash) {
			g.skip(comma|and|slash, 0)
		}
		if !g.named(&m) || !g.sea(m.name) || !g.ended() && (!dashed || !g.sees(0, dash)) {
			g.at = start
			break
		}
	}
	return route
}

// helpers matches "supported by Marseilles and Gascony", "convoyed by the North
// Sea" and "with Marseilles supporting" after a move or a hold.
func (g *grammar) helpers() {
	for n := 0; n < 4 && g.sees(0, supportedBy|convoyedBy|with|comma|and); n++ {
		start, helped := g.at, g.drafts[0]
		g.skip(comma|and, 0)
		d := draft{kind: adjudicator.SupportMove, target: helped.unit, to: helped.to, aids: true}
		count := len(g.drafts)
		if helped.kind == adjudicator.Hold {
			d.kind = adjudicator.SupportHold
		}
		if helped.kind != adjudicator.Hold && helped.kind != adjudicator.Move || !g.helping(&d) {
			g.at, g.drafts = start, g.drafts[:count]
			return
		}
	}
}

func (g *grammar) helping(d *draft) bool {
	if g.sees(0, convoyedBy) && d.kind == adjudicator.SupportMove {
		d.kind = adjudicator.Convoy
	}
	if g.take(supportedBy | convoyedBy) {
		return g.subjects(*d)
	}
	if !g.take(with) || !g.named(&d.unit) {
		return false
	}
	units := append([]mention{d.unit}, g.fellows()...)
	if g.take(in | possessive); g.sees(0, convoys) && d.kind == adjudicator.SupportMove {
		d.kind = adjudicator.Convoy
	}
	if !g.take(supports | convoys) {
		return false
	}
	g.take(that)
	for _, d.unit = range units {
		g.drafts = append(g.drafts, *d)
	}
	return g.ended()
}

// subjects matches a list of units, and gives each of them the order d.
func (g *grammar) subjects(d draft) bool {
	start := g.at
	if g.take(every); !g.named(&d.unit) {
		return g.back(start)
	}
	g.drafts = append(g.drafts, d)
	for len(g.drafts) < longestList && g.another(&d.unit) {
		g.drafts = append(g.drafts, d)
	}
	return true
}
