package order

import "pbem.example/judge/adjudicator"

// supported matches what follows "supports".
func (g *grammar) supported(d *draft) bool {
	start := g.at
	g.take(colon | dash | of | slash)
	bracket := g.sees(0, opening) && !g.sees(2, closing) && g.take(opening)
	for _, shape := range [...]func(*grammar, draft) (draft, bool){
		(*grammar).unitSupported, (*grammar).holdSupported, (*grammar).moveSupported, (*grammar).thatSupported,
	} {
		at := g.at
		if found, ok := shape(g, *d); ok && (!bracket || g.take(closing)) {
			*d = found
			return true
		}
		g.at = at
	}
	return g.back(start)
}

// unitSupported matches "A Par", "A Par H", "Paris to hold", "A Par - Bur" and
// "Paris's attack on Burgundy".
func (g *grammar) unitSupported(d draft) (draft, bool) {
	if g.has(0, infinitive) {
		g.at++
	}
	if !g.unit(&d.target) {
		return d, false
	}
	start := g.at
	bracket := g.take(opening)
	g.take(possessive)
	if g.sees(0, in|with|of) && g.sees(1, article|moves|attacks|holds) {
		g.at++
		g.take(article)
	}
	if g.sees(0, comma) && (g.sees(1, auxiliary) || g.has(1, underWay)) {
		g.at++
	}
	if g.skip(auxiliary, province); g.sees(0, to|dash) && g.sees(1, moves|attacks|holds) && !g.sees(1, province) {
		g.at++
	}
	move := draft{unit: d.target}
	switch {
	case g.sees(0, holds) && !g.opensHold() || g.sees(0, inPlace):
		g.at++
		g.holding(&d.target)
		d.kind = adjudicator.SupportHold
	case g.sees(0, convoys) && g.sees(1, to) && g.take(convoys) && g.movement(&move), g.movement(&move):
		if g.longDash(start) && !g.ended() && !g.opensOrder(0) { // "S A Ser -- Rumania looks hungry"
			g.at, d.kind = start, adjudicator.SupportHold
			break
		}
		d.kind, d.target, d.to, d.loose = adjudicator.SupportMove, move.unit, move.to, move.loose
		if !g.allSeas(move.route) {
			return d, false
		}
		if g.has(0, moveNoun) { // "the Paris to Burgundy move"
			if g.at++; !g.ended() {
				g.at--
			}
		}
	default:
		g.at, d.kind = start, adjudicator.SupportHold
		return d, d.target.name != nil
	}
	if bracket && !g.take(closing) {
		g.at, d.kind, d.to = start, adjudicator.SupportHold, mention{}
	}
	return d, d.target.name != nil
}

// opensHold reports whether the verb at the cursor begins the next order, as in
// "Mar S Par Hold Bre".
func (g *grammar) opensHold() bool {
	return g.has(0, holdVerb) && g.sees(1, province) && !g.sees(2, dash|verb|to)
}

// holdSupported matches "hold to Ankara" and "the hold in Ankara".
func (g *grammar) holdSupported(d draft) (draft, bool) {
	if g.take(article); !g.take(holds) {
		return d, false
	}
	g.take(to | of | dash | colon)
	d.kind = adjudicator.SupportHold
	return d, g.named(&d.target)
}

// moveSupported matches "move to Trieste from Venice", "the attack on Trieste by
// Venice" and "the move from Venice to Trieste".
func (g *grammar) moveSupported(d draft) (draft, bool) {
	g.take(article)
	g.nationality(&d.target)
	d.kind = adjudicator.SupportMove
	if !g.take(moves|attacks|convoys) && !g.sees(0, to) {
		return d, false
	}
	start := g.at
	if g.take(to | in | dash); g.place(&d.to) && g.take(from|of|with) && g.named(&d.target) {
		return d, true
	}
	g.at = start
	g.take(of | colon)
	var move draft
	if !g.named(&move.unit) || !g.sees(0, dash|to|in) {
		return d, false
	}
	g.at++
	ok := g.journey(&move) && g.allSeas(move.route)
	d.target, d.to = move.unit, move.to
	return d, ok
}

// thatSupported matches "that", "it" and "the move".
func (g *grammar) thatSupported(d draft) (draft, bool) {
	d.kind, d.refers = adjudicator.SupportMove, true
	if g.sees(0, that|article) && g.sees(1, moves|attacks|convoys|holds) {
		g.at += 2
		return d, true
	}
	ok := g.take(that)
	if g.has(0, particle) { // "backs it up"
		g.at++
	}
	return d, ok
}

// convoyed matches what follows "convoys": "A Lon - Bel", "the army from London
// to Belgium", "to Belgium from London" and "it".
func (g *grammar) convoyed(d *draft) bool {
	start := g.at
	g.take(colon | dash | of)
	found, ok := g.unitSupported(*d)
	if !ok || found.kind != adjudicator.SupportMove {
		g.at = start
		found, ok = g.moveSupported(*d)
		ok = ok && !g.atSea(found.target.name) // "is convoyed to Greece by the Aegean"
	}
	if !ok {
		g.at = start
		found, ok = g.thatSupported(*d)
	}
	if !ok {
		return g.back(start)
	}
	*d = found
	d.kind = adjudicator.Convoy
	return true
}

// carries matches a convoy in words that mean one only at sea: "North Sea takes London to Belgium".
func (g *grammar) carries(d *draft) bool {
	if !g.has(0, carrying) || d.unit.name == nil || !g.atSea(d.unit.name) {
		return false
	}
	start := g.at
	g.at++
	found, ok := g.unitSupported(*d)
	if !ok || found.kind != adjudicator.SupportMove || found.loose || !g.ended() {
		return g.back(start)
	}
	*d = found
	d.kind = adjudicator.Convoy
	return true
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
