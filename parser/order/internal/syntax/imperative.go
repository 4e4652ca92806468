package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// verbFirst matches an order that opens with its verb.
func (p *Parser) verbFirst() bool {
	if p.at >= p.limit {
		return false
	}
	start, t := p.at, &p.tokens[p.at]
	if p.waiver() || p.retry(start) && p.takeDisband() && p.disbanding() {
		return true
	}
	p.retry(start + 1)
	p.take(words.Colon)
	switch {
	case t.Is(words.Builds):
		return p.building(t)
	case t.Is(words.Retreats):
		return p.retreating()
	case t.Is(words.Moves | words.Attacks):
		return p.moving(t) || t.Has(words.Placing) && p.retry(start+1) && p.building(t)
	case t.Is(words.Holds | words.Keeps):
		return p.keeping(t)
	case t.Is(words.Supports):
		var d Draft
		return p.supported(&d) && p.take(words.With|words.From|words.Of) && p.subjects(d)
	case t.Is(words.Convoys):
		return p.convoying(t)
	}
	return false
}

// moving matches the rest of "move Paris to Burgundy", "move to Burgundy from
// Paris" and "attack Burgundy with Paris".
func (p *Parser) moving(verb *words.Token) bool {
	start := p.at
	d := Draft{Kind: adjudicator.Move}
	found, puts := p.unit(&d.Unit), verb.Has(words.Placing) && !verb.Is(words.Attacks) && p.scene.Phase == adjudicator.Movement
	if found && puts && p.isGoal(&d.Unit) {
		d.To, d.Unit = Mention{Name: d.Unit.Name, coast: d.Unit.coast}, Mention{Label: d.Unit.Label}
		p.give(d, nil)
		return true
	}
	others := p.otherSubjects()
	if found && verb.Says(words.Cancels) && p.scene.Phase == adjudicator.Movement && p.sees(0, words.Dash|words.To) {
		return false // "I take back Paris to Burgundy"
	}
	if found && puts && d.Unit.Name != nil && p.take(words.In) && p.journey(&d) {
		p.give(d, others)
		return true
	}
	if found && p.sees(0, words.Dash|words.To|words.Via|words.BySea|words.Bearing|words.OffBoard) {
		if p.scene.Phase != adjudicator.Movement && p.take(words.OffBoard) {
			p.give(Draft{Kind: adjudicator.Disband, Unit: d.Unit}, others)
			return true
		}
		if p.sees(1, words.To) {
			p.take(words.Bearing)
		}
		if p.movement(&d) {
			p.give(d, others)
			return true
		}
	}
	p.at, d = start, Draft{Kind: adjudicator.Move}
	if !p.take(words.To) && !verb.Is(words.Attacks) || !p.place(&d.To) {
		return false
	}
	if p.take(words.From|words.With) && !p.unit(&d.Unit) || d.Unit == (Mention{}) && p.scene.Phase != adjudicator.Retreats {
		return false
	}
	p.byConvoy(&d)
	p.drafts = append(p.drafts, d)
	p.helpers()
	return true
}

// isGoal reports whether the province of "put the fleet in the Channel" is where the unit is to go.
func (p *Parser) isGoal(m *Mention) bool {
	return m.Name != nil && m.Label != nil && m.Label.Start < m.Name.Start && !p.scene.Commands(m.Name) && p.ended()
}

// keeping matches the rest of "hold Paris and Brest", "keep my army in Paris" and
// "leave Paris where it is". "We stay in London" and "leave Paris" are not orders.
func (p *Parser) keeping(verb *words.Token) bool {
	d := Draft{Kind: adjudicator.Hold}
	if verb.Is(words.Keeps) && p.scene.Phase == adjudicator.Adjustments {
		return false // it keeps a build, or spares a unit
	}
	if p.everyUnit(&d) {
		p.skip(words.InPlace, 0)
		p.drafts = append(p.drafts, d)
		return verb.Has(words.HoldVerb) || p.tokens[p.at-1].Is(words.InPlace)
	}
	if verb.Has(words.Lingers) && !verb.ThirdPerson() && p.sees(0, words.In) && p.opensSentence(p.at-1) && p.sees(1, words.Province) && p.scene.Commands(&p.tokens[p.at+1]) {
		d.Loose = true
		return p.subjects(d) && p.ended()
	}
	p.skip(words.InPlace, 0)
	if p.take(words.With); !p.subjects(d) {
		return false
	}
	if verb.Has(words.Literal) {
		p.skip(words.InPlace, 0)
	} else if p.says(0, words.Unchanged) || !p.take(words.InPlace|words.Holds) && p.drafts[0].Unit.UnitType() == adjudicator.NoType {
		return false
	}
	if len(p.drafts) == 1 {
		p.helpers()
	}
	return true
}

// opensSentence reports whether no word stands before the token at i, since the last mark.
func (p *Parser) opensSentence(i int) bool {
	return p.tokens[i].OpensLine || p.tokens[i-1].Is(words.Separator|words.Polite)
}

// everyUnitHolds matches "all units hold", "everything else holds" and "nobody
// moves". "The rest stands" speaks of the orders on file, and gives none.
func (p *Parser) everyUnitHolds() bool {
	d, start := Draft{Kind: adjudicator.Hold, WholeSet: true}, p.at
	if p.has(0, words.Nothing) && p.sees(1, words.Moves) {
		p.at += 2
		p.drafts = append(p.drafts, d)
		return p.scene.Phase == adjudicator.Movement
	}
	if !p.everyUnit(&d) {
		return false
	}
	others := slices.ContainsFunc(p.tokens[start:p.at], func(t words.Token) bool { return t.Has(words.Remaining) })
	if p.skip(words.Auxiliary|words.To|words.Colon|words.Dash, 0); p.keepsItsOrder() || !p.take(words.Holds) {
		return false
	}
	d.Lingers = p.tokens[p.at-1].Has(words.Lingers) && !p.sees(0, words.InPlace)
	p.skip(words.InPlace, 0)
	p.drafts = append(p.drafts, d)
	return p.scene.Phase == adjudicator.Movement && (!d.Lingers || !others)
}

// everyUnit matches "everything", "the other units" and "both my armies".
func (p *Parser) everyUnit(d *Draft) bool {
	start := p.at
	p.skip(words.Article, words.Every)
	other, pair := p.at > start && p.tokens[p.at-1].Has(words.Remaining), p.has(0, words.Pair)
	every := p.take(words.Every)
	p.skip(words.Of|words.Article|words.Every|words.Number, words.TypeWord)
	var kind Mention
	if p.has(0, words.Plural) && p.take(words.ArmyWord|words.FleetWord) {
		kind.Label = &p.tokens[p.at-1]
	} else {
		p.take(words.UnitWord)
	}
	if !every && !other && kind.Label == nil || p.sees(0, words.Province|words.TypeWord) || p.sees(0, words.In) && p.sees(1, words.Province) ||
		pair && (kind.Label == nil || len(p.scene.OfType(kind.UnitType())) != 2) {
		return p.back(start)
	}
	d.WholeSet, d.Unit = true, kind
	return true
}

// convoying matches the rest of "convoy London to Belgium", which moves the
// army, and of "convoy London to Belgium with the North Sea", which orders the fleet.
func (p *Parser) convoying(verb *words.Token) bool {
	start := p.at
	var d Draft
	if p.convoyed(&d) && p.take(words.With) && p.subjects(d) {
		return true
	}
	p.retry(start)
	d = Draft{Kind: adjudicator.Move, Via: true, ArmyOnly: true}
	// "C A Lon - Bel" and "convoys London to Belgium" have lost their fleet.
	if verb.Short() || verb.ThirdPerson() || !p.unit(&d.Unit) || !p.movement(&d) {
		return false
	}
	p.drafts = append(p.drafts, d)
	return true
}

// retreating matches the rest of "retreat Bulgaria to Greece", "retreat to
// Greece" and "retreat Bulgaria off the board".
func (p *Parser) retreating() bool {
	d := Draft{Kind: adjudicator.Retreat}
	if !p.unit(&d.Unit) {
		p.take(words.That)
	}
	at := p.at
	switch p.take(words.Dash | words.To); {
	case p.takeDisband():
		d.Kind = adjudicator.Disband
	case p.at == at && d.Unit.Name == nil || !p.place(&d.To):
		return false
	case d.Unit.Name == nil && p.take(words.From|words.With) && !p.named(&d.Unit):
		return false
	}
	p.drafts = append(p.drafts, d)
	return d.Unit.Name != nil || p.scene.Phase == adjudicator.Retreats
}

// disbanding matches the rest of "remove A Pic and F Mao", and in a retreat
// phase of a bare "disband".
func (p *Parser) disbanding() bool {
	d := Draft{Kind: adjudicator.Disband}
	// "I'm going to lose Berlin" is about the centre.
	ofCenters := p.tokens[p.at-1].Has(words.Losing)
	if p.take(words.Colon | words.Dash); p.sees(1, words.TypeWord) {
		p.take(words.Number)
	}
	if p.subjects(d) {
		p.take(words.OffBoard)
		return !ofCenters || p.drafts[0].Unit.Label != nil
	}
	plainly := p.tokens[p.at-1].Has(words.Literal) && p.tokens[p.at-1].Edits == 0 && p.scene.Phase == adjudicator.Retreats
	if p.scene.Phase == adjudicator.Retreats && p.take(words.Every) {
		p.skip(words.Of|words.Article|words.Every, words.TypeWord)
		p.take(words.UnitWord | words.That)
		d.WholeSet = true
	} else if !p.unit(&d.Unit) {
		p.take(words.That)
	}
	p.take(words.OffBoard)
	p.drafts = append(p.drafts, d)
	return plainly || p.scene.Phase != adjudicator.Movement && d.Unit.Label != nil
}

// building matches the rest of "build A Par, F Bre", "build two armies, in Paris
// and Marseilles" and "build in Brest a fleet".
func (p *Parser) building(verb *words.Token) bool {
	// "Place" and "add" mean too much else in the other phases.
	if p.scene.Phase != adjudicator.Adjustments && !verb.Has(words.Literal) || !verb.Is(words.Builds) && !p.sees(0, words.Article|words.TypeWord) {
		return false
	}
	d := Draft{Kind: adjudicator.Build}
	if p.take(words.Dash); p.has(0, words.Recipient) || p.sees(0, words.Number) && !p.sees(0, words.Article) {
		p.at++
	}
	var kinds *words.Token
	if p.has(0, words.Plural) && p.sees(1, words.Comma|words.Colon|words.Dash|words.Opening) && !p.sees(0, words.UnitWord) {
		kinds = &p.tokens[p.at]
		p.at += 2
	}
	if !p.named(&d.Unit) {
		return false
	}
	if kinds != nil && d.Unit.UnitType() == adjudicator.NoType {
		d.Unit.Label = kinds
	}
	if start := p.at; d.Unit.Label == nil {
		if p.take(words.Colon | words.Dash | words.Comma | words.With); !p.sees(0, words.Article|words.TypeWord) || !p.builtType(&d) {
			p.at = start
		}
	} else if d.Unit.coast == adjudicator.NoCoast {
		p.coast(&d.Unit)
	}
	p.drafts = append(p.drafts, d)
	for len(p.drafts) < longestList && p.another(&d.Unit) {
		p.drafts = append(p.drafts, d)
	}
	return true
}

// waiver matches "waive", "waive two builds", "waive the rest", "build waived"
// and "no builds".
func (p *Parser) waiver() bool {
	d := Draft{Kind: adjudicator.Waive}
	if p.has(0, words.None) && p.sees(1, words.Builds) || p.has(0, words.OneBuild) && p.has(1, words.Nothing) {
		p.at += 2
		d.WholeSet = true
		p.drafts = append(p.drafts, d)
		return p.scene.Phase == adjudicator.Adjustments
	}
	// "skip" and "decline" waive only if a build is spoken of.
	first := p.sees(0, words.Waives)
	sure := first && p.has(0, words.Literal)
	p.take(words.Waives)
	count, many, build := 0, false, false
	for n := 0; n < 8 && p.sees(0, words.Article|words.Number|words.Every|words.Of|words.Builds|words.Colon|words.That) && !p.sees(0, words.Polite); n++ {
		t := &p.tokens[p.at]
		if t.Is(words.Number) && (t.Word.Count == 0 || count > 0) {
			return false
		}
		count = max(count, t.Word.Count)
		many = many || t.Has(words.ManyBuilds) || t.Is(words.Every) && !p.has(1, words.OneBuild)
		build = build || t.Is(words.Builds) && !t.Is(words.Article)
		p.at++
	}
	if first && build {
		var site Mention
		if start := p.at; !p.take(words.In|words.Of) || !p.place(&site) {
			p.at = start
		}
	}
	if p.skip(words.Auxiliary, 0); first && !sure && !build || !first && (!build || !p.take(words.Waives)) {
		return false
	}
	d.WholeSet = many && count == 0
	for range max(count, 1) {
		p.drafts = append(p.drafts, d)
	}
	return true
}
