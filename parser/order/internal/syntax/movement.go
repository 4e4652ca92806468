package syntax

import "pbem.example/judge/parser/order/internal/words"

// movement matches "- Bur", "moves to Burgundy", "attacks Burgundy", "moves from
// Paris to Burgundy" and "via North Sea to Belgium".
func (p *Parser) movement(d *Draft) bool {
	start := p.at
	worded := p.take(words.Moves | words.Attacks)
	if worded && p.sees(1, words.To) && (p.sees(0, words.Bearing) || p.tokens[p.at].Foreign() && !p.says(0, ^words.Cue(0)) && !p.text.Inflected(&p.tokens[p.at])) {
		p.at++ // "marches boldly into"
	}
	if worded && d.Unit.Name == nil && p.take(words.From) && !p.place(&d.Unit) {
		return p.back(start)
	}
	p.byConvoy(d)
	if worded && (p.has(0, words.Toward) || p.has(0, words.Inside)) && p.sees(1, words.Province|words.Article) {
		p.at++
	}
	if p.sees(0, words.Dash) && p.sees(1, words.To) {
		p.at++
	}
	if !p.take(words.Dash|words.To) && !worded && (!d.News || !p.has(-1, words.Bound)) {
		return p.adjoining(d) || p.back(start)
	}
	if !p.journey(d) && (!worded || !p.tokens[start].Is(words.Attacks) || !p.unitAttacked(d)) {
		return p.back(start)
	}
	if d.Unit.Name == nil && p.sees(0, words.From) {
		p.location(&d.Unit)
	}
	return true
}

// unitAttacked matches a destination given as the unit there: "the Austrian fleet in Trieste".
func (p *Parser) unitAttacked(d *Draft) bool {
	var m Mention
	ok := p.named(&m)
	d.To = Mention{Name: m.Name}
	return ok
}

// adjoining matches a destination with no word before it: "A Par Bur".
func (p *Parser) adjoining(d *Draft) bool {
	start := p.at
	marked := p.take(words.Colon)
	if d.News || d.Unit.Name == nil || !p.sees(0, words.Province) || p.tokens[p.at].OpensLine || p.tokens[p.at].Edits > 0 {
		return p.back(start)
	}
	notation := d.Unit.Label != nil && !d.Unit.Label.Has(words.Plural) || d.Unit.Name.Short() && p.tokens[p.at].Short()
	if !notation && !marked || !p.place(&d.To) || !p.ended() {
		return p.back(start)
	}
	d.Loose = true
	return true
}

// journey matches a destination with any route: "Bel", "Nth - Bel", "Bel via convoy".
func (p *Parser) journey(d *Draft) bool {
	// "Hols" is as near to "holds" as to "Hol".
	if p.sees(0, words.Holds) || !p.place(&d.To) {
		return false
	}
	for len(d.Route) < longestList && (p.sees(0, words.Dash|words.To) || p.letter(0, words.Moves)) {
		start := p.at
		p.at++
		var next Mention
		// In "A Par - Bur - Munich looks hungry" the second dash opens a comment.
		if !p.place(&next) || !p.scene.Sea(d.To.Name) && !p.ended() && !p.sees(0, words.Dash) {
			p.at = start
			break
		}
		d.Route, d.To = append(d.Route, d.To.Name), next
	}
	p.byConvoy(d)
	return true
}

// byConvoy matches "via convoy", "(by sea)", "via Nth" and "via convoy route
// North Sea then Skagerrak".
func (p *Parser) byConvoy(d *Draft) {
	if !p.sees(0, words.Via|words.BySea|words.Convoys|words.Opening|words.Comma|words.Dash) {
		return
	}
	start := p.at
	bracket := p.take(words.Opening)
	marked := !bracket && p.take(words.Comma|words.Dash)
	if marked && p.sees(0, words.Province) {
		p.at = start
		return
	}
	first := p.at
	bySea := p.take(words.BySea)
	if p.take(words.Via) && p.letter(0, words.ArmyWord) && p.sees(1, words.Convoys) {
		p.at++
	}
	// A bare "convoy" must close its clause, or it begins the next order.
	if p.sees(0, words.Convoys) && !p.sees(0, words.Province) && (p.at > first || !marked || p.at+1 == p.limit) {
		p.at++
		bySea = p.at > first+1 || p.ended() || p.sees(0, words.Via)
	}
	route := d.Route
	if p.at > first {
		route = p.seas(route)
	}
	if len(route) > len(d.Route) && p.has(0, words.ConvoyNoun) { // "via the North Sea convoy"
		if p.at++; !p.ended() {
			p.at--
		}
	}
	bare := p.at == first+1 && p.tokens[first].Has(words.BareVia) && (p.ended() || p.says(0, words.Doubts|words.Judges))
	if !bySea && !bare && len(route) == len(d.Route) || bracket && !p.take(words.Closing) {
		p.at = start
		return
	}
	d.Via, d.Route = true, route
}

// seas matches the seas of a route, and appends them.
func (p *Parser) seas(route []*words.Token) []*words.Token {
	start := p.at
	p.skip(words.Via|words.Colon|words.From|words.With, words.Province)
	if p.at == start && !p.tokens[start-1].Is(words.Via) && !p.sees(0, words.Province) {
		return route
	}
	var m Mention
	if !p.named(&m) {
		p.at = start
		return route
	}
	route = append(route, m.Name)
	for dashed := p.sees(0, words.Dash); len(route) < longestList; route = append(route, m.Name) {
		start = p.at
		if !dashed || !p.take(words.Dash) {
			p.skip(words.Comma|words.And|words.Slash, 0)
		}
		if !p.named(&m) || !p.scene.Sea(m.Name) || !p.ended() && (!dashed || !p.sees(0, words.Dash)) {
			p.at = start
			break
		}
	}
	return route
}
