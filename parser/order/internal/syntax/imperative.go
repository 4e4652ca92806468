package syntax

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// verbFirst matches an order that opens with its verb.
func (p *Parser) verbFirst() bool {
	if p.At >= p.Limit {
		return false
	}
	start, t := p.At, &p.Tokens[p.At]
	if p.waiver() || p.retry(start) && p.takeDisband() && p.disbanding() {
		return true
	}
	p.retry(start + 1)
	p.Take(words.Colon)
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
		return p.supported(&d) && p.Take(words.With|words.From|words.Of) && p.subjects(d)
	case t.Is(words.Convoys):
		return p.convoying(t)
	}
	return false
}

// moving matches the rest of "move Paris to Burgundy", "move to Burgundy from
// Paris" and "attack Burgundy with Paris".
func (p *Parser) moving(verb *words.Token) bool {
	start := p.At
	d := Draft{Kind: adjudicator.Move}
	found, others := p.Unit(&d.Unit), p.otherSubjects()
	if found && verb.Has(words.Placing) && !verb.Is(words.Attacks) && p.Scene.Phase == adjudicator.Movement && d.Unit.Name != nil && p.Take(words.In) && p.journey(&d) {
		p.give(d, others)
		return true
	}
	if found && p.Sees(0, words.Dash|words.To|words.Via|words.BySea|words.Bearing|words.OffBoard) {
		if p.Scene.Phase != adjudicator.Movement && p.Take(words.OffBoard) {
			p.give(Draft{Kind: adjudicator.Disband, Unit: d.Unit}, others)
			return true
		}
		if p.Sees(1, words.To) {
			p.Take(words.Bearing)
		}
		if p.movement(&d) {
			p.give(d, others)
			return true
		}
	}
	p.At, d = start, Draft{Kind: adjudicator.Move}
	if !p.Take(words.To) && !verb.Is(words.Attacks) || !p.place(&d.To) {
		return false
	}
	if p.Take(words.From|words.With) && !p.Unit(&d.Unit) || d.Unit == (Mention{}) && p.Scene.Phase != adjudicator.Retreats {
		return false
	}
	p.byConvoy(&d)
	p.Drafts = append(p.Drafts, d)
	p.helpers()
	return true
}

// keeping matches the rest of "hold Paris and Brest", "keep my army in Paris" and
// "leave Paris where it is". "Stay in London" and "leave Paris" are not orders.
func (p *Parser) keeping(verb *words.Token) bool {
	d := Draft{Kind: adjudicator.Hold}
	if p.everyUnit() {
		p.Skip(words.InPlace, 0)
		d.WholeSet = true
		p.Drafts = append(p.Drafts, d)
		return verb.Has(words.HoldVerb) || p.Tokens[p.At-1].Is(words.InPlace)
	}
	p.Skip(words.InPlace, 0)
	if p.Take(words.With); !p.subjects(d) {
		return false
	}
	if verb.Has(words.Literal) {
		p.Skip(words.InPlace, 0)
	} else if !p.Take(words.InPlace|words.Holds) && p.Drafts[0].Unit.UnitType() == adjudicator.NoType {
		return false
	}
	if len(p.Drafts) == 1 {
		p.helpers()
	}
	return true
}

// everyUnitHolds matches "all units hold" and "everything else holds".
func (p *Parser) everyUnitHolds() bool {
	if !p.everyUnit() {
		return false
	}
	if p.Skip(words.Auxiliary|words.To|words.Colon|words.Dash, 0); !p.Take(words.Holds) {
		return false
	}
	p.Skip(words.InPlace, 0)
	p.Drafts = append(p.Drafts, Draft{Kind: adjudicator.Hold, WholeSet: true})
	return p.Scene.Phase == adjudicator.Movement
}

func (p *Parser) everyUnit() bool {
	start := p.At
	p.Skip(words.Article, words.Every)
	other := p.At > start && p.Tokens[p.At-1].Has(words.Remaining)
	if !p.Take(words.Every) && !other || p.Tokens[p.At-1].Has(words.Pair) {
		return p.Back(start)
	}
	p.Skip(words.Of|words.Article|words.Every, words.TypeWord)
	p.Take(words.UnitWord)
	return !p.Sees(0, words.Province|words.TypeWord) || p.Back(start)
}

// convoying matches the rest of "convoy London to Belgium", which moves the
// army, and of "convoy London to Belgium with the North Sea", which orders the fleet.
func (p *Parser) convoying(verb *words.Token) bool {
	start := p.At
	var d Draft
	if p.convoyed(&d) && p.Take(words.With) && p.subjects(d) {
		return true
	}
	p.retry(start)
	d = Draft{Kind: adjudicator.Move, Via: true, ArmyOnly: true}
	// "C A Lon - Bel" and "convoys London to Belgium" have lost their fleet.
	if verb.Short() || verb.ThirdPerson() || !p.Unit(&d.Unit) || !p.movement(&d) {
		return false
	}
	p.Drafts = append(p.Drafts, d)
	return true
}

// retreating matches the rest of "retreat Bulgaria to Greece", "retreat to
// Greece" and "retreat Bulgaria off the board".
func (p *Parser) retreating() bool {
	d := Draft{Kind: adjudicator.Retreat}
	if !p.Unit(&d.Unit) {
		p.Take(words.That)
	}
	at := p.At
	switch p.Take(words.Dash | words.To); {
	case p.takeDisband():
		d.Kind = adjudicator.Disband
	case p.At == at && d.Unit.Name == nil || !p.place(&d.To):
		return false
	case d.Unit.Name == nil && p.Take(words.From|words.With) && !p.Named(&d.Unit):
		return false
	}
	p.Drafts = append(p.Drafts, d)
	return d.Unit.Name != nil || p.Scene.Phase == adjudicator.Retreats
}

// disbanding matches the rest of "remove A Pic and F Mao", and in a retreat
// phase of a bare "disband".
func (p *Parser) disbanding() bool {
	d := Draft{Kind: adjudicator.Disband}
	// "I'm going to lose Berlin" is about the centre.
	ofCenters := p.Tokens[p.At-1].Has(words.Losing)
	if p.Take(words.Colon | words.Dash); p.Sees(1, words.TypeWord) {
		p.Take(words.Number)
	}
	if p.subjects(d) {
		p.Take(words.OffBoard)
		return !ofCenters || p.Drafts[0].Unit.Label != nil
	}
	plainly := p.Tokens[p.At-1].Has(words.Literal) && p.Tokens[p.At-1].Edits == 0 && p.Scene.Phase == adjudicator.Retreats
	if p.Scene.Phase == adjudicator.Retreats && p.Take(words.Every) {
		p.Skip(words.Of|words.Article|words.Every, words.TypeWord)
		p.Take(words.UnitWord | words.That)
		d.WholeSet = true
	} else if !p.Unit(&d.Unit) {
		p.Take(words.That)
	}
	p.Take(words.OffBoard)
	p.Drafts = append(p.Drafts, d)
	return plainly || p.Scene.Phase != adjudicator.Movement && d.Unit.Label != nil
}

// building matches the rest of "build A Par, F Bre", "build two armies, in Paris
// and Marseilles" and "build in Brest a fleet".
func (p *Parser) building(verb *words.Token) bool {
	// "Place" and "add" mean too much else in the other phases.
	if p.Scene.Phase != adjudicator.Adjustments && !verb.Has(words.Literal) || !verb.Is(words.Builds) && !p.Sees(0, words.Article|words.TypeWord) {
		return false
	}
	d := Draft{Kind: adjudicator.Build}
	if p.Take(words.Dash); p.has(0, words.Recipient) || p.Sees(0, words.Number) && !p.Sees(0, words.Article) {
		p.At++
	}
	var kinds *words.Token
	if p.Sees(0, words.Plural) && p.Sees(1, words.Comma|words.Colon|words.Dash|words.Opening) && !p.Sees(0, words.UnitWord) {
		kinds = &p.Tokens[p.At]
		p.At += 2
	}
	if !p.Named(&d.Unit) {
		return false
	}
	if kinds != nil && d.Unit.UnitType() == adjudicator.NoType {
		d.Unit.Label = kinds
	}
	if start := p.At; d.Unit.Label == nil {
		if p.Take(words.Colon | words.Dash | words.Comma | words.With); !p.Sees(0, words.Article|words.TypeWord) || !p.builtType(&d) {
			p.At = start
		}
	} else if d.Unit.coast == adjudicator.NoCoast {
		p.coast(&d.Unit)
	}
	p.Drafts = append(p.Drafts, d)
	for len(p.Drafts) < LongestList && p.another(&d.Unit) {
		p.Drafts = append(p.Drafts, d)
	}
	return true
}

// waiver matches "waive", "waive two builds", "waive the rest", "build waived"
// and "no builds".
func (p *Parser) waiver() bool {
	d := Draft{Kind: adjudicator.Waive}
	if p.has(0, words.None) && p.Sees(1, words.Builds) || p.has(0, words.OneBuild) && p.has(1, words.Nothing) {
		p.At += 2
		d.WholeSet = true
		p.Drafts = append(p.Drafts, d)
		return p.Scene.Phase == adjudicator.Adjustments
	}
	// "Skip" and "decline" waive only if a build is spoken of.
	first := p.Sees(0, words.Waives)
	sure := first && p.has(0, words.Literal)
	p.Take(words.Waives)
	count, many, build := 0, false, false
	for n := 0; n < 8 && p.Sees(0, words.Article|words.Number|words.Every|words.Of|words.Builds|words.Colon|words.That) && !p.Sees(0, words.Polite); n++ {
		t := &p.Tokens[p.At]
		if t.Is(words.Number) && (t.Word.Count == 0 || count > 0) {
			return false
		}
		count = max(count, t.Word.Count)
		many = many || t.Has(words.ManyBuilds) || t.Is(words.Every) && !p.has(1, words.OneBuild)
		build = build || t.Is(words.Builds) && !t.Is(words.Article)
		p.At++
	}
	if first && build {
		var site Mention
		if start := p.At; !p.Take(words.In|words.Of) || !p.place(&site) {
			p.At = start
		}
	}
	if p.Skip(words.Auxiliary, 0); first && !sure && !build || !first && (!build || !p.Take(words.Waives)) {
		return false
	}
	d.WholeSet = many && count == 0
	for range max(count, 1) {
		p.Drafts = append(p.Drafts, d)
	}
	return true
}
