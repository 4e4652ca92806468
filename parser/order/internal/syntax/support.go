package syntax

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// supported matches what follows "supports".
func (p *Parser) supported(d *Draft) bool {
	start := p.at
	p.take(words.Colon | words.Dash | words.Of | words.Slash)
	bracket := p.sees(0, words.Opening) && !p.sees(2, words.Closing) && p.take(words.Opening)
	for _, shape := range [...]func(*Parser, Draft) (Draft, bool){
		(*Parser).unitSupported, (*Parser).holdSupported, (*Parser).moveSupported, (*Parser).powerSupported, (*Parser).thatSupported,
	} {
		at := p.at
		if found, ok := shape(p, *d); ok && (!bracket || p.take(words.Closing)) {
			*d = found
			return true
		}
		p.at = at
	}
	return p.back(start)
}

// unitSupported matches "A Par", "A Par H", "Paris to hold", "A Par - Bur" and
// "Paris's attack on Burgundy".
func (p *Parser) unitSupported(d Draft) (Draft, bool) {
	if p.has(0, words.Infinitive) {
		p.at++
		if d.Unit != (Mention{}) && p.sees(1, words.From) { // "A Mar S to Bur from Par"
			return d, false
		}
	}
	if !p.unit(&d.Target) {
		return d, false
	}
	start := p.at
	bracket := p.take(words.Opening)
	p.take(words.Possessive)
	if p.sees(0, words.In|words.With|words.Of) && p.sees(1, words.Article|words.Moves|words.Attacks|words.Holds) {
		p.at++
		p.take(words.Article)
	}
	if p.sees(0, words.Comma) && (p.sees(1, words.Auxiliary) || p.has(1, words.UnderWay)) {
		p.at++
	}
	if p.skip(words.Auxiliary, words.Province); p.sees(0, words.To|words.Dash) && p.sees(1, words.Moves|words.Attacks|words.Holds) && !p.sees(1, words.Province) {
		p.at++
	}
	move := Draft{Unit: d.Target}
	switch {
	case p.sees(0, words.Holds) && !p.opensHold() || p.sees(0, words.InPlace):
		p.at++
		p.holding(&d.Target)
		d.Kind = adjudicator.SupportHold
	case p.sees(0, words.Convoys) && p.sees(1, words.To) && p.take(words.Convoys) && p.movement(&move), p.movement(&move):
		if p.longDash(start) && !p.ended() && !p.opensOrder(0) { // "S A Ser -- Rumania looks hungry"
			p.at, d.Kind = start, adjudicator.SupportHold
			break
		}
		d.Kind, d.Target, d.To, d.Loose = adjudicator.SupportMove, move.Unit, move.To, move.Loose
		if !p.scene.AllSeas(move.Route) {
			return d, false
		}
		if p.has(0, words.MoveNoun) { // "the Paris to Burgundy move"
			if p.at++; !p.ended() {
				p.at--
			}
		}
	default:
		p.at, d.Kind = start, adjudicator.SupportHold
		return d, d.Target.Name != nil
	}
	if bracket && !p.take(words.Closing) {
		p.at, d.Kind, d.To = start, adjudicator.SupportHold, Mention{}
	}
	return d, d.Target.Name != nil
}

// opensHold reports whether the verb at the cursor begins the next order, as in
// "Mar S Par Hold Bre".
func (p *Parser) opensHold() bool {
	return p.has(0, words.HoldVerb) && p.sees(1, words.Province) && !p.sees(2, words.Dash|words.Verb|words.To)
}

// holdSupported matches "hold to Ankara" and "the hold in Ankara".
func (p *Parser) holdSupported(d Draft) (Draft, bool) {
	if p.take(words.Article); !p.take(words.Holds) {
		return d, false
	}
	p.take(words.To | words.Of | words.Dash | words.Colon)
	d.Kind = adjudicator.SupportHold
	return d, p.named(&d.Target)
}

// moveSupported matches "move to Trieste from Venice", "the attack on Trieste by
// Venice" and "the move from Venice to Trieste".
func (p *Parser) moveSupported(d Draft) (Draft, bool) {
	p.take(words.Article)
	p.nationality(&d.Target)
	d.Kind = adjudicator.SupportMove
	if !p.take(words.Moves|words.Attacks|words.Convoys) && !p.sees(0, words.To) {
		return d, false
	}
	start := p.at
	if p.take(words.To | words.In | words.Dash); p.place(&d.To) && p.take(words.From|words.Of|words.With) && p.named(&d.Target) {
		return d, true
	}
	p.at = start
	p.take(words.Of | words.Colon)
	var move Draft
	if !p.named(&move.Unit) || !p.sees(0, words.Dash|words.To|words.In) {
		return d, false
	}
	p.at++
	ok := p.journey(&move) && p.scene.AllSeas(move.Route)
	d.Target, d.To = move.Unit, move.To
	return d, ok
}

// powerSupported matches "Russia into Sweden", "the Russian fleet to Sweden" and
// "Russia's attack on Sweden", which leave the unit to be found. With no power or
// unit, "the attack on Sweden" is that of the order before.
func (p *Parser) powerSupported(d Draft) (Draft, bool) {
	start := p.at
	if !p.unit(&d.Target) {
		p.at, d.Target = start, Mention{}
		p.take(words.Article)
		p.nationality(&d.Target)
	}
	d.Kind, d.Refers = adjudicator.SupportMove, d.Target == Mention{}
	if p.sees(0, words.To) && p.sees(1, words.Moves|words.Attacks) {
		p.at++
	}
	verb := p.take(words.Moves | words.Attacks)
	if !p.take(words.To|words.Dash) && (!verb || p.sees(0, words.In) && !p.take(words.In)) || d.Refers && !verb {
		return d, false
	}
	return d, d.Target.Name == nil && p.place(&d.To)
}

// thatSupported matches "that", "it", "the above" and "the move".
func (p *Parser) thatSupported(d Draft) (Draft, bool) {
	d.Kind, d.Refers = adjudicator.SupportMove, true
	if p.sees(0, words.That|words.Article) && p.sees(1, words.Moves|words.Attacks|words.Convoys|words.Holds) {
		p.at += 2
		p.take(words.That)
		return d, true
	}
	// A bare "supports" may be broken off, unless its line began with another order.
	closes := d.Unit.Name != nil && !p.tokens[p.at-1].Short() && !d.Unit.Name.OpensLine && (d.Unit.Label == nil || !d.Unit.Label.OpensLine)
	ok := p.take(words.That) || p.ended() && d.Unit.Name != nil && (closes || p.has(-1, words.Helping))
	if ok && p.says(0, words.OrderNoun) {
		p.at++
	}
	if p.has(0, words.Particle) { // "backs it up"
		p.at++
	}
	return d, ok
}

// convoyed matches what follows "convoys": "A Lon - Bel", "the army from London
// to Belgium", "to Belgium from London" and "it".
func (p *Parser) convoyed(d *Draft) bool {
	start := p.at
	p.take(words.Colon | words.Dash | words.Of)
	found, ok := p.unitSupported(*d)
	if !ok || found.Kind != adjudicator.SupportMove {
		p.at = start
		found, ok = p.moveSupported(*d)
		ok = ok && !p.scene.AtSea(found.Target.Name) // "is convoyed to Greece by the Aegean"
	}
	if !ok {
		p.at = start
		found, ok = p.powerSupported(*d)
	}
	if !ok {
		p.at = start
		found, ok = p.thatSupported(*d)
	}
	if !ok {
		return p.back(start)
	}
	*d = found
	d.Kind = adjudicator.Convoy
	return true
}

// carries matches a convoy in words that mean one only at sea: "North Sea takes London to Belgium".
func (p *Parser) carries(d *Draft) bool {
	if !p.has(0, words.Carrying) || d.Unit.Name == nil || !p.scene.AtSea(d.Unit.Name) {
		return false
	}
	start := p.at
	p.at++
	found, ok := p.unitSupported(*d)
	if !ok || found.Kind != adjudicator.SupportMove || found.Loose || !p.ended() {
		return p.back(start)
	}
	*d = found
	d.Kind = adjudicator.Convoy
	return true
}

// helpers matches "supported by Marseilles and Gascony", "convoyed by the North
// Sea" and "with Marseilles supporting" after a move or a hold.
func (p *Parser) helpers() {
	for n := 0; n < 4 && p.sees(0, words.SupportedBy|words.ConvoyedBy|words.With|words.Comma|words.And); n++ {
		start, helped := p.at, p.drafts[0]
		p.skip(words.Comma|words.And, 0)
		d := Draft{Kind: adjudicator.SupportMove, Target: helped.Unit, To: helped.To, Aids: true}
		count := len(p.drafts)
		if helped.Kind == adjudicator.Hold {
			d.Kind = adjudicator.SupportHold
		}
		if helped.Kind != adjudicator.Hold && helped.Kind != adjudicator.Move || !p.helping(&d) {
			p.at, p.drafts = start, p.drafts[:count]
			return
		}
	}
}

func (p *Parser) helping(d *Draft) bool {
	if p.sees(0, words.ConvoyedBy) && d.Kind == adjudicator.SupportMove {
		d.Kind = adjudicator.Convoy
	}
	if p.take(words.SupportedBy | words.ConvoyedBy) {
		return p.subjects(*d)
	}
	if !p.take(words.With) || !p.named(&d.Unit) {
		return false
	}
	units := append([]Mention{d.Unit}, p.otherSubjects()...)
	if p.take(words.In | words.Possessive); p.sees(0, words.Convoys) && d.Kind == adjudicator.SupportMove {
		d.Kind = adjudicator.Convoy
	}
	if !p.take(words.Supports | words.Convoys) {
		return false
	}
	p.take(words.That)
	for _, d.Unit = range units {
		p.drafts = append(p.drafts, *d)
	}
	return p.ended()
}

// subjects matches a list of units, and gives each of them the order d.
func (p *Parser) subjects(d Draft) bool {
	start := p.at
	if p.take(words.Every); !p.named(&d.Unit) {
		return p.back(start)
	}
	p.drafts = append(p.drafts, d)
	for len(p.drafts) < longestList && p.another(&d.Unit) {
		p.drafts = append(p.drafts, d)
	}
	return true
}
