package syntax

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// supported matches what follows "supports".
func (p *Parser) supported(d *Draft) bool {
	start := p.At
	p.Take(words.Colon | words.Dash | words.Of | words.Slash)
	bracket := p.Sees(0, words.Opening) && !p.Sees(2, words.Closing) && p.Take(words.Opening)
	for _, shape := range [...]func(*Parser, Draft) (Draft, bool){
		(*Parser).unitSupported, (*Parser).holdSupported, (*Parser).moveSupported, (*Parser).thatSupported,
	} {
		at := p.At
		if found, ok := shape(p, *d); ok && (!bracket || p.Take(words.Closing)) {
			*d = found
			return true
		}
		p.At = at
	}
	return p.Back(start)
}

// unitSupported matches "A Par", "A Par H", "Paris to hold", "A Par - Bur" and
// "Paris's attack on Burgundy".
func (p *Parser) unitSupported(d Draft) (Draft, bool) {
	if p.has(0, words.Infinitive) {
		p.At++
	}
	if !p.Unit(&d.Target) {
		return d, false
	}
	start := p.At
	bracket := p.Take(words.Opening)
	p.Take(words.Possessive)
	if p.Sees(0, words.In|words.With|words.Of) && p.Sees(1, words.Article|words.Moves|words.Attacks|words.Holds) {
		p.At++
		p.Take(words.Article)
	}
	if p.Sees(0, words.Comma) && (p.Sees(1, words.Auxiliary) || p.has(1, words.UnderWay)) {
		p.At++
	}
	if p.Skip(words.Auxiliary, words.Province); p.Sees(0, words.To|words.Dash) && p.Sees(1, words.Moves|words.Attacks|words.Holds) && !p.Sees(1, words.Province) {
		p.At++
	}
	move := Draft{Unit: d.Target}
	switch {
	case p.Sees(0, words.Holds) && !p.opensHold() || p.Sees(0, words.InPlace):
		p.At++
		p.holding(&d.Target)
		d.Kind = adjudicator.SupportHold
	case p.Sees(0, words.Convoys) && p.Sees(1, words.To) && p.Take(words.Convoys) && p.movement(&move), p.movement(&move):
		if p.longDash(start) && !p.Ended() && !p.OpensOrder(0) { // "S A Ser -- Rumania looks hungry"
			p.At, d.Kind = start, adjudicator.SupportHold
			break
		}
		d.Kind, d.Target, d.To, d.Loose = adjudicator.SupportMove, move.Unit, move.To, move.Loose
		if !p.Scene.AllSeas(move.Route) {
			return d, false
		}
		if p.has(0, words.MoveNoun) { // "the Paris to Burgundy move"
			if p.At++; !p.Ended() {
				p.At--
			}
		}
	default:
		p.At, d.Kind = start, adjudicator.SupportHold
		return d, d.Target.Name != nil
	}
	if bracket && !p.Take(words.Closing) {
		p.At, d.Kind, d.To = start, adjudicator.SupportHold, Mention{}
	}
	return d, d.Target.Name != nil
}

// opensHold reports whether the verb at the cursor begins the next order, as in
// "Mar S Par Hold Bre".
func (p *Parser) opensHold() bool {
	return p.has(0, words.HoldVerb) && p.Sees(1, words.Province) && !p.Sees(2, words.Dash|words.Verb|words.To)
}

// holdSupported matches "hold to Ankara" and "the hold in Ankara".
func (p *Parser) holdSupported(d Draft) (Draft, bool) {
	if p.Take(words.Article); !p.Take(words.Holds) {
		return d, false
	}
	p.Take(words.To | words.Of | words.Dash | words.Colon)
	d.Kind = adjudicator.SupportHold
	return d, p.Named(&d.Target)
}

// moveSupported matches "move to Trieste from Venice", "the attack on Trieste by
// Venice" and "the move from Venice to Trieste".
func (p *Parser) moveSupported(d Draft) (Draft, bool) {
	p.Take(words.Article)
	p.nationality(&d.Target)
	d.Kind = adjudicator.SupportMove
	if !p.Take(words.Moves|words.Attacks|words.Convoys) && !p.Sees(0, words.To) {
		return d, false
	}
	start := p.At
	if p.Take(words.To | words.In | words.Dash); p.place(&d.To) && p.Take(words.From|words.Of|words.With) && p.Named(&d.Target) {
		return d, true
	}
	p.At = start
	p.Take(words.Of | words.Colon)
	var move Draft
	if !p.Named(&move.Unit) || !p.Sees(0, words.Dash|words.To|words.In) {
		return d, false
	}
	p.At++
	ok := p.journey(&move) && p.Scene.AllSeas(move.Route)
	d.Target, d.To = move.Unit, move.To
	return d, ok
}

// thatSupported matches "that", "it" and "the move".
func (p *Parser) thatSupported(d Draft) (Draft, bool) {
	d.Kind, d.Refers = adjudicator.SupportMove, true
	if p.Sees(0, words.That|words.Article) && p.Sees(1, words.Moves|words.Attacks|words.Convoys|words.Holds) {
		p.At += 2
		return d, true
	}
	ok := p.Take(words.That)
	if p.has(0, words.Particle) { // "backs it up"
		p.At++
	}
	return d, ok
}

// convoyed matches what follows "convoys": "A Lon - Bel", "the army from London
// to Belgium", "to Belgium from London" and "it".
func (p *Parser) convoyed(d *Draft) bool {
	start := p.At
	p.Take(words.Colon | words.Dash | words.Of)
	found, ok := p.unitSupported(*d)
	if !ok || found.Kind != adjudicator.SupportMove {
		p.At = start
		found, ok = p.moveSupported(*d)
		ok = ok && !p.Scene.AtSea(found.Target.Name) // "is convoyed to Greece by the Aegean"
	}
	if !ok {
		p.At = start
		found, ok = p.thatSupported(*d)
	}
	if !ok {
		return p.Back(start)
	}
	*d = found
	d.Kind = adjudicator.Convoy
	return true
}

// carries matches a convoy in words that mean one only at sea: "North Sea takes London to Belgium".
func (p *Parser) carries(d *Draft) bool {
	if !p.has(0, words.Carrying) || d.Unit.Name == nil || !p.Scene.AtSea(d.Unit.Name) {
		return false
	}
	start := p.At
	p.At++
	found, ok := p.unitSupported(*d)
	if !ok || found.Kind != adjudicator.SupportMove || found.Loose || !p.Ended() {
		return p.Back(start)
	}
	*d = found
	d.Kind = adjudicator.Convoy
	return true
}

// helpers matches "supported by Marseilles and Gascony", "convoyed by the North
// Sea" and "with Marseilles supporting" after a move or a hold.
func (p *Parser) helpers() {
	for n := 0; n < 4 && p.Sees(0, words.SupportedBy|words.ConvoyedBy|words.With|words.Comma|words.And); n++ {
		start, helped := p.At, p.Drafts[0]
		p.Skip(words.Comma|words.And, 0)
		d := Draft{Kind: adjudicator.SupportMove, Target: helped.Unit, To: helped.To, Aids: true}
		count := len(p.Drafts)
		if helped.Kind == adjudicator.Hold {
			d.Kind = adjudicator.SupportHold
		}
		if helped.Kind != adjudicator.Hold && helped.Kind != adjudicator.Move || !p.helping(&d) {
			p.At, p.Drafts = start, p.Drafts[:count]
			return
		}
	}
}

func (p *Parser) helping(d *Draft) bool {
	if p.Sees(0, words.ConvoyedBy) && d.Kind == adjudicator.SupportMove {
		d.Kind = adjudicator.Convoy
	}
	if p.Take(words.SupportedBy | words.ConvoyedBy) {
		return p.subjects(*d)
	}
	if !p.Take(words.With) || !p.Named(&d.Unit) {
		return false
	}
	units := append([]Mention{d.Unit}, p.otherSubjects()...)
	if p.Take(words.In | words.Possessive); p.Sees(0, words.Convoys) && d.Kind == adjudicator.SupportMove {
		d.Kind = adjudicator.Convoy
	}
	if !p.Take(words.Supports | words.Convoys) {
		return false
	}
	p.Take(words.That)
	for _, d.Unit = range units {
		p.Drafts = append(p.Drafts, *d)
	}
	return p.Ended()
}

// subjects matches a list of units, and gives each of them the order d.
func (p *Parser) subjects(d Draft) bool {
	start := p.At
	if p.Take(words.Every); !p.Named(&d.Unit) {
		return p.Back(start)
	}
	p.Drafts = append(p.Drafts, d)
	for len(p.Drafts) < LongestList && p.another(&d.Unit) {
		p.Drafts = append(p.Drafts, d)
	}
	return true
}
