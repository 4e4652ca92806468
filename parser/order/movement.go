package order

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
	if worded && g.has(0, toward) && g.sees(1, province|article) {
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
		// In "A Par - Bur - Munich looks hungry" the second dash opens a comment.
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
// North Sea then Skagerrak".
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
	if g.take(via) && g.letter(0, armyWord) && g.sees(1, convoys) {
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
	if len(route) > len(d.route) && g.has(0, convoyNoun) { // "via the North Sea convoy"
		if g.at++; !g.ended() {
			g.at--
		}
	}
	bare := g.at == first+1 && g.tokens[first].has(bareVia) && g.ended()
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
