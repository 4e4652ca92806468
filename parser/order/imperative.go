package order

import "pbem.example/judge/adjudicator"

// verbFirst matches an order that opens with its verb.
func (g *grammar) verbFirst() bool {
	if g.at >= g.limit {
		return false
	}
	start, t := g.at, &g.tokens[g.at]
	if g.waiver() || g.retry(start) && g.takeDisband() && g.disbanding() {
		return true
	}
	g.retry(start + 1)
	g.take(colon)
	switch {
	case t.is(builds):
		return g.building(t)
	case t.is(retreats):
		return g.retreating()
	case t.is(moves | attacks):
		return g.moving(t) || t.has(placing) && g.retry(start+1) && g.building(t)
	case t.is(holds | keeps):
		return g.keeping(t)
	case t.is(supports):
		var d draft
		return g.supported(&d) && g.take(with|from|of) && g.subjects(d)
	case t.is(convoys):
		return g.convoying(t)
	}
	return false
}

// moving matches the rest of "move Paris to Burgundy", "move to Burgundy from
// Paris" and "attack Burgundy with Paris".
func (g *grammar) moving(verb *token) bool {
	start := g.at
	d := draft{kind: adjudicator.Move}
	found, others := g.unit(&d.unit), g.fellows()
	if found && verb.has(placing) && !verb.is(attacks) && g.phase == adjudicator.Movement && d.unit.name != nil && g.take(in) && g.journey(&d) {
		g.give(d, others)
		return true
	}
	if found && g.sees(0, dash|to|via|bySea|bearing|offBoard) {
		if g.phase != adjudicator.Movement && g.take(offBoard) {
			g.give(draft{kind: adjudicator.Disband, unit: d.unit}, others)
			return true
		}
		if g.sees(1, to) {
			g.take(bearing)
		}
		if g.movement(&d) {
			g.give(d, others)
			return true
		}
	}
	g.at, d = start, draft{kind: adjudicator.Move}
	if !g.take(to) && !verb.is(attacks) || !g.place(&d.to) {
		return false
	}
	if g.take(from|with) && !g.unit(&d.unit) || d.unit == (mention{}) && g.phase != adjudicator.Retreats {
		return false
	}
	g.byConvoy(&d)
	g.drafts = append(g.drafts, d)
	g.helpers()
	return true
}

// keeping matches the rest of "hold Paris and Brest", "keep my army in Paris" and
// "leave Paris where it is". "Stay in London" and "leave Paris" are not orders.
func (g *grammar) keeping(verb *token) bool {
	d := draft{kind: adjudicator.Hold}
	if g.everyUnit() {
		g.skip(inPlace, 0)
		d.wholeSet = true
		g.drafts = append(g.drafts, d)
		return verb.has(holdVerb) || g.tokens[g.at-1].is(inPlace)
	}
	g.skip(inPlace, 0)
	if g.take(with); !g.subjects(d) {
		return false
	}
	if verb.has(literal) {
		g.skip(inPlace, 0)
	} else if !g.take(inPlace|holds) && g.drafts[0].unit.unitType() == adjudicator.NoType {
		return false
	}
	if len(g.drafts) == 1 {
		g.helpers()
	}
	return true
}

// everyUnitHolds matches "all units hold" and "everything else holds".
func (g *grammar) everyUnitHolds() bool {
	if !g.everyUnit() {
		return false
	}
	if g.skip(auxiliary|to|colon|dash, 0); !g.take(holds) {
		return false
	}
	g.skip(inPlace, 0)
	g.drafts = append(g.drafts, draft{kind: adjudicator.Hold, wholeSet: true})
	return g.phase == adjudicator.Movement
}

func (g *grammar) everyUnit() bool {
	start := g.at
	g.skip(article, every)
	other := g.at > start && g.tokens[g.at-1].has(remaining)
	if !g.take(every) && !other || g.tokens[g.at-1].has(pair) {
		return g.back(start)
	}
	g.skip(of|article|every, typeWord)
	g.take(unitWord)
	return !g.sees(0, province|typeWord) || g.back(start)
}

// convoying matches the rest of "convoy London to Belgium", which moves the
// army, and of "convoy London to Belgium with the North Sea", which orders the fleet.
func (g *grammar) convoying(verb *token) bool {
	start := g.at
	var d draft
	if g.convoyed(&d) && g.take(with) && g.subjects(d) {
		return true
	}
	g.retry(start)
	d = draft{kind: adjudicator.Move, via: true, armyOnly: true}
	// "C A Lon - Bel" and "convoys London to Belgium" have lost their fleet.
	if verb.short() || verb.thirdPerson() || !g.unit(&d.unit) || !g.movement(&d) {
		return false
	}
	g.drafts = append(g.drafts, d)
	return true
}

// retreating matches the rest of "retreat Bulgaria to Greece", "retreat to
// Greece" and "retreat Bulgaria off the board".
func (g *grammar) retreating() bool {
	d := draft{kind: adjudicator.Retreat}
	if !g.unit(&d.unit) {
		g.take(that)
	}
	at := g.at
	switch g.take(dash | to); {
	case g.takeDisband():
		d.kind = adjudicator.Disband
	case g.at == at && d.unit.name == nil || !g.place(&d.to):
		return false
	case d.unit.name == nil && g.take(from|with) && !g.named(&d.unit):
		return false
	}
	g.drafts = append(g.drafts, d)
	return d.unit.name != nil || g.phase == adjudicator.Retreats
}

// disbanding matches the rest of "remove A Pic and F Mao", and in a retreat
// phase of a bare "disband".
func (g *grammar) disbanding() bool {
	d := draft{kind: adjudicator.Disband}
	// "I'm going to lose Berlin" is about the centre.
	ofCenters := g.tokens[g.at-1].has(losing)
	if g.take(colon | dash); g.sees(1, typeWord) {
		g.take(number)
	}
	if g.subjects(d) {
		g.take(offBoard)
		return !ofCenters || g.drafts[0].unit.label != nil
	}
	plainly := g.tokens[g.at-1].has(literal) && g.tokens[g.at-1].edits == 0 && g.phase == adjudicator.Retreats
	if g.phase == adjudicator.Retreats && g.take(every) {
		g.skip(of|article|every, typeWord)
		g.take(unitWord | that)
		d.wholeSet = true
	} else if !g.unit(&d.unit) {
		g.take(that)
	}
	g.take(offBoard)
	g.drafts = append(g.drafts, d)
	return plainly || g.phase != adjudicator.Movement && d.unit.label != nil
}

// building matches the rest of "build A Par, F Bre", "build two armies, in Paris
// and Marseilles" and "build in Brest a fleet".
func (g *grammar) building(verb *token) bool {
	// "Place" and "add" mean too much else in the other phases.
	if g.phase != adjudicator.Adjustments && !verb.has(literal) || !verb.is(builds) && !g.sees(0, article|typeWord) {
		return false
	}
	d := draft{kind: adjudicator.Build}
	if g.take(dash); g.has(0, recipient) || g.sees(0, number) && !g.sees(0, article) {
		g.at++
	}
	var kinds *token
	if g.sees(0, plural) && g.sees(1, comma|colon|dash|opening) && !g.sees(0, unitWord) {
		kinds = &g.tokens[g.at]
		g.at += 2
	}
	if !g.named(&d.unit) {
		return false
	}
	if kinds != nil && d.unit.unitType() == adjudicator.NoType {
		d.unit.label = kinds
	}
	if start := g.at; d.unit.label == nil {
		if g.take(colon | dash | comma | with); !g.sees(0, article|typeWord) || !g.builtType(&d) {
			g.at = start
		}
	} else if d.unit.coast == adjudicator.NoCoast {
		g.coast(&d.unit)
	}
	g.drafts = append(g.drafts, d)
	for len(g.drafts) < longestList && g.another(&d.unit) {
		g.drafts = append(g.drafts, d)
	}
	return true
}

// waiver matches "waive", "waive two builds", "waive the rest", "build waived"
// and "no builds".
func (g *grammar) waiver() bool {
	d := draft{kind: adjudicator.Waive}
	if g.has(0, none) && g.sees(1, builds) || g.has(0, oneBuild) && g.has(1, nothing) {
		g.at += 2
		d.wholeSet = true
		g.drafts = append(g.drafts, d)
		return g.phase == adjudicator.Adjustments
	}
	// "Skip" and "decline" waive only if a build is spoken of.
	first := g.sees(0, waives)
	sure := first && g.has(0, literal)
	g.take(waives)
	count, many, build := 0, false, false
	for n := 0; n < 8 && g.sees(0, article|number|every|of|builds|colon|that) && !g.sees(0, polite); n++ {
		t := &g.tokens[g.at]
		if t.is(number) && (t.count == 0 || count > 0) {
			return false
		}
		count = max(count, t.count)
		many = many || t.has(manyBuilds) || t.is(every) && !g.has(1, oneBuild)
		build = build || t.is(builds) && !t.is(article)
		g.at++
	}
	if first && build {
		var site mention
		if start := g.at; !g.take(in|of) || !g.place(&site) {
			g.at = start
		}
	}
	if g.skip(auxiliary, 0); first && !sure && !build || !first && (!build || !g.take(waives)) {
		return false
	}
	d.wholeSet = many && count == 0
	for range max(count, 1) {
		g.drafts = append(g.drafts, d)
	}
	return true
}
