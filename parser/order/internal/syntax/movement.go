package syntax

import "pbem.example/judge/parser/order/internal/words"

// movement matches "- Bur", "moves to Burgundy", "attacks Burgundy", "moves from
// Paris to Burgundy" and "via North Sea to Belgium".
func (p *Parser) movement(d *Draft) bool {
	start := p.At
	worded := p.Take(words.Moves | words.Attacks)
	if worded && p.Sees(0, words.Bearing) && p.Sees(1, words.To) {
		p.At++
	}
	if worded && d.Unit.Name == nil && p.Take(words.From) && !p.place(&d.Unit) {
		return p.Back(start)
	}
	p.byConvoy(d)
	if worded && p.has(0, words.Toward) && p.Sees(1, words.Province|words.Article) {
		p.At++
	}
	if p.Sees(0, words.Dash) && p.Sees(1, words.To) {
		p.At++
	}
	if !p.Take(words.Dash|words.To) && !worded {
		return p.adjoining(d) || p.Back(start)
	}
	if !p.journey(d) && (!worded || !p.Tokens[start].Is(words.Attacks) || !p.unitAttacked(d)) {
		return p.Back(start)
	}
	if d.Unit.Name == nil && p.Sees(0, words.From) {
		p.location(&d.Unit)
	}
	return true
}

// unitAttacked matches a destination given as the unit there: "the Austrian fleet in Trieste".
func (p *Parser) unitAttacked(d *Draft) bool {
	var m Mention
	ok := p.Named(&m)
	d.To = Mention{Name: m.Name}
	return ok
}

// adjoining matches a destination with no word before it: "A Par Bur".
func (p *Parser) adjoining(d *Draft) bool {
	start := p.At
	marked := p.Take(words.Colon)
	if d.News || d.Unit.Name == nil || !p.Sees(0, words.Province) || p.Tokens[p.At].OpensLine || p.Tokens[p.At].Edits > 0 {
		return p.Back(start)
	}
	notation := d.Unit.Label != nil && !d.Unit.Label.Is(words.Plural) || d.Unit.Name.Short() && p.Tokens[p.At].Short()
	if !notation && !marked || !p.place(&d.To) || !p.Ended() {
		return p.Back(start)
	}
	d.Loose = true
	return true
}

// journey matches a destination with any route: "Bel", "Nth - Bel", "Bel via convoy".
func (p *Parser) journey(d *Draft) bool {
	// "Hols" is as near to "holds" as to "Hol".
	if p.Sees(0, words.Holds) || !p.place(&d.To) {
		return false
	}
	for len(d.Route) < LongestList && p.Sees(0, words.Dash|words.To) {
		start := p.At
		p.At++
		var next Mention
		// In "A Par - Bur - Munich looks hungry" the second dash opens a comment.
		if !p.place(&next) || !p.Scene.Sea(d.To.Name) && !p.Ended() && !p.Sees(0, words.Dash) {
			p.At = start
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
	if !p.Sees(0, words.Via|words.BySea|words.Convoys|words.Opening|words.Comma|words.Dash) {
		return
	}
	start := p.At
	bracket := p.Take(words.Opening)
	marked := !bracket && p.Take(words.Comma|words.Dash)
	if marked && p.Sees(0, words.Province) {
		p.At = start
		return
	}
	first := p.At
	bySea := p.Take(words.BySea)
	if p.Take(words.Via) && p.letter(0, words.ArmyWord) && p.Sees(1, words.Convoys) {
		p.At++
	}
	// A bare "convoy" must close its clause, or it begins the next order.
	if p.Sees(0, words.Convoys) && !p.Sees(0, words.Province) && (p.At > first || !marked || p.At+1 == p.Limit) {
		p.At++
		bySea = p.At > first+1 || p.Ended() || p.Sees(0, words.Via)
	}
	route := d.Route
	if p.At > first {
		route = p.seas(route)
	}
	if len(route) > len(d.Route) && p.has(0, words.ConvoyNoun) { // "via the North Sea convoy"
		if p.At++; !p.Ended() {
			p.At--
		}
	}
	bare := p.At == first+1 && p.Tokens[first].Has(words.BareVia) && p.Ended()
	if !bySea && !bare && len(route) == len(d.Route) || bracket && !p.Take(words.Closing) {
		p.At = start
		return
	}
	d.Via, d.Route = true, route
}

// seas matches the seas of a route, and appends them.
func (p *Parser) seas(route []*words.Token) []*words.Token {
	start := p.At
	p.Skip(words.Via|words.Colon|words.From|words.With, words.Province)
	if p.At == start && !p.Tokens[start-1].Is(words.Via) && !p.Sees(0, words.Province) {
		return route
	}
	var m Mention
	if !p.Named(&m) {
		p.At = start
		return route
	}
	route = append(route, m.Name)
	for dashed := p.Sees(0, words.Dash); len(route) < LongestList; route = append(route, m.Name) {
		start = p.At
		if !dashed || !p.Take(words.Dash) {
			p.Skip(words.Comma|words.And|words.Slash, 0)
		}
		if !p.Named(&m) || !p.Scene.Sea(m.Name) || !p.Ended() && (!dashed || !p.Sees(0, words.Dash)) {
			p.At = start
			break
		}
	}
	return route
}
