package adjudicator

// crossing is the question of how an army can get from one coast to another
// through a set of fleets. A chain is a row of those fleets, none twice, that
// joins the two; it is minimal if no fleet can be dropped from it. There may be
// exponentially many chains, so nothing here lists them.
type crossing struct {
	board    *Board
	from, to Province
	fleets   provinceSet
}

func (b *Board) crossing(from, to Province, fleets provinceSet) crossing {
	fleets.remove(from)
	fleets.remove(to)
	return crossing{b, from, to, fleets}
}

// waters gives the provinces next to p in which a fleet could convoy.
func (b *Board) waters(p Province) *provinceSet { return &b.provinces[p].waters }

// spread gives the fleets that lie next to any of a set.
func (b *Board) spread(from, fleets provinceSet) provinceSet {
	var next provinceSet
	for p := range from.all {
		next = next.or(*b.waters(p))
	}
	return next.and(fleets)
}

// joins reports whether a row of one or more of the fleets joins two provinces.
func (b *Board) joins(from, to Province, fleets provinceSet) bool {
	for front := b.waters(from).and(fleets); !front.empty(); front = b.spread(front, fleets) {
		if front.meets(b.waters(to)) {
			return true
		}
		fleets = fleets.minus(front)
	}
	return false
}

// leads reports whether a fleet is next to a coast, or joined to it by the others.
func (b *Board) leads(fleet, coast Province, others provinceSet) bool {
	return b.waters(coast).has(fleet) || b.joins(fleet, coast, others)
}

// open reports whether there is a chain.
func (c crossing) open() bool { return c.board.joins(c.from, c.to, c.fleets) }

// openWithout reports whether there is a chain that avoids some fleets.
func (c crossing) openWithout(lost provinceSet) bool {
	return c.board.joins(c.from, c.to, c.fleets.minus(lost))
}

// isChain reports whether a written route is a chain.
func (c crossing) isChain(route []Province) bool {
	last, unused := c.from, c.fleets
	for _, p := range route {
		if !unused.has(p) || !c.board.waters(last).has(p) {
			return false
		}
		unused.remove(p)
		last = p
	}
	return c.board.waters(c.to).has(last)
}

// appendShortest appends the shortest chain, if there is one. Ties go by
// abbreviation, from the army's end.
func (c crossing) appendShortest(route []Province) []Province {
	return c.appendLeg(route, c.board.waters(c.to).and(c.fleets), c.fleets)
}

// appendLeg appends the shortest row that runs from the army into the layer,
// which is the set of fleets at one distance from the destination.
func (c crossing) appendLeg(route []Province, layer, farther provinceSet) []Province {
	b, last := c.board, c.from
	if layer.empty() {
		return route
	}
	if !layer.meets(b.waters(c.from)) {
		farther = farther.minus(layer)
		before := len(route)
		if route = c.appendLeg(route, b.spread(layer, farther), farther); len(route) == before {
			return route
		}
		last = route[len(route)-1]
	}
	best := NoProvince
	for p := range layer.and(*b.waters(last)).all {
		if best == NoProvince || b.Abbr(p) < b.Abbr(best) {
			best = p
		}
	}
	return append(route, best)
}

// onChain reports whether some chain includes the fleet. By Menger's theorem it
// does if the fleet leads to both coasts, and no other one fleet cuts it off
// from both.
func (c crossing) onChain(fleet Province) bool {
	b, others := c.board, c.fleets.without(fleet)
	if !c.fleets.has(fleet) || !b.leads(fleet, c.from, others) || !b.leads(fleet, c.to, others) {
		return false
	}
	if b.waters(c.from).has(fleet) || b.waters(c.to).has(fleet) {
		return true
	}
	for p := range others.all {
		if rest := others.without(p); !b.joins(fleet, c.from, rest) && !b.joins(fleet, c.to, rest) {
			return false
		}
	}
	return true
}

// maxChainSearch bounds the search for a minimal chain through one fleet, a
// question that is NP-complete on arbitrary graphs (Bienstock, 1991). Past it a
// fleet on any chain gets the benefit of the doubt.
const maxChainSearch = 20_000

// onMinimalChain reports whether some minimal chain includes the fleet. A chain
// is minimal just when each member touches none but the one before and the one
// after, counting the two coasts as members.
func (c crossing) onMinimalChain(fleet Province) bool {
	if !c.fleets.has(fleet) {
		return false
	}
	s := chainSearch{crossing: c, fleet: fleet}
	return s.run() && (s.steps <= maxChainSearch || c.onChain(fleet))
}

// chainSearch grows a chain from a fleet back to the army. The other half needs
// no search: if any way on is left, the shortest is minimal.
type chainSearch struct {
	crossing
	fleet Province
	steps int
}

func (s *chainSearch) run() bool {
	others := s.fleets.without(s.fleet)
	return s.extend(s.fleet, others.minus(*s.board.waters(s.to)), others.minus(*s.board.waters(s.from)))
}

// extend goes on from the head, where back holds the fleets still free for this
// half of the chain, and onward those free for the other.
func (s *chainSearch) extend(head Province, back, onward provinceSet) bool {
	b := s.board
	if s.steps++; s.steps > maxChainSearch {
		return true
	}
	if !b.leads(s.fleet, s.to, onward) || !b.leads(head, s.from, back) {
		return false
	}
	if b.waters(s.from).has(head) {
		return true
	}
	for next := range back.and(*b.waters(head)).all {
		if s.extend(next, back.minus(*b.waters(head)), onward.without(next).minus(*b.waters(next))) {
			return true
		}
	}
	return false
}
