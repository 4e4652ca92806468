package order

import (
	"strings"

	"pbem.example/judge/adjudicator"
)

// mostSuggested is how many entries of one text may get a suggestion, since
// each is a search through the legal orders.
const mostSuggested = 100

// nearestOrder finds, among the legal orders for some provinces, the one most
// like words. It gives a list of one, or none.
func (g *reading) nearestOrder(words []token, sites []adjudicator.Province) []adjudicator.Order {
	if g.suggested++; g.pos == nil || g.suggested > mostSuggested {
		return nil
	}
	words = words[:min(len(words), 16)]
	hints := g.hintsIn(words)
	var best []adjudicator.Order
	top := 0.0
	if len(sites) > 1 {
		top = 1 // with no unit to go by, a faint likeness is none
	}
	for _, site := range sites {
		for _, o := range g.legalOrders(site) {
			if score := hints.score(o); score > top {
				best, top = append(best[:0], o), score
			}
		}
	}
	return best
}

// hints are what can be made out of words that are no order.
type hints struct {
	mentions []float64 // by Province
	verbs    role
	fleet    bool
	unitless bool // they open with "support" or "convoy", so name the unit helped
}

func (g *reading) hintsIn(words []token) hints {
	return hints{
		mentions: g.mentions(words),
		verbs:    verbsIn(words),
		fleet:    anyIs(words, fleetWord),
		unitless: len(words) > 0 && words[0].is(supports|convoys) && !words[0].is(province),
	}
}

// score says how like the hints an order is. Each province named counts about
// one, and each that the order needs and nobody named counts against it.
func (h *hints) score(o adjudicator.Order) float64 {
	score := 0.01
	if !h.unitless {
		score += 2 * h.mentions[o.Unit.Province]
	}
	for _, p := range []adjudicator.Province{o.Target.Province, o.To.Province} {
		if p != adjudicator.NoProvince && p != o.Unit.Province {
			score += h.mentions[p] - 0.2
		}
	}
	switch shared := h.verbs & verbFor(o.Kind); {
	case shared == moves: // a support has a dash too
		score += 0.7
	case shared != 0:
		score += 1.5
	}
	if o.Kind == adjudicator.Build && h.fleet == (o.Unit.Type == adjudicator.Fleet) {
		score += 0.5
	}
	return score
}

func (g *reading) legalOrders(site adjudicator.Province) []adjudicator.Order {
	orders, ok := g.legal[site]
	if !ok {
		if g.legal == nil {
			g.legal = map[adjudicator.Province][]adjudicator.Order{}
		}
		orders = adjudicator.LegalOrders(g.pos, adjudicator.Rules{}, site)
		g.legal[site] = orders
	}
	return orders
}

// mentions gives, for each province, how surely words name it: from 0 to 1.
func (g *reading) mentions(words []token) []float64 {
	sureness := make([]float64, g.board.NumProvinces()+1)
	for i := range words {
		t := &words[i]
		for _, p := range t.places {
			sureness[p] = 1
		}
		if t.roles&^plain != 0 && t.edits == 0 {
			continue
		}
		written := string(fold(nil, g.written(t)))
		for _, p := range g.board.Provinces() {
			sureness[p] = max(sureness[p], 0.9*likeness(written, g.board.ProvinceName(p)))
		}
	}
	return sureness
}

// likeness compares a folded word with a name, or with as much of it: from 0 to 1.
func likeness(written, name string) float64 {
	written = written[:min(len(written), longestTypo)]
	name = strings.ToLower(name)
	name = name[:min(len(name), len(written)+1, longestTypo)]
	return 1 - float64(distance(written, name))/float64(max(len(written), len(name), 1))
}

// verbsIn gives the kinds of order that words speak of. A dash or "to" is a move
// unless there is another verb.
func verbsIn(words []token) (verbs role) {
	arrow := false
	for i := range words {
		if t := &words[i]; !t.is(province) {
			verbs |= t.roles & verb
			arrow = arrow || t.is(dash|to|attacks)
		}
	}
	if arrow && verbs&^attacks == 0 {
		verbs |= moves
	}
	return verbs
}

func verbFor(k adjudicator.OrderKind) role {
	switch k {
	case adjudicator.Hold:
		return holds
	case adjudicator.Move:
		return moves
	case adjudicator.SupportHold, adjudicator.SupportMove:
		return supports
	case adjudicator.Convoy:
		return convoys
	case adjudicator.Retreat:
		return retreats | moves
	case adjudicator.Disband:
		return disbands
	case adjudicator.Build:
		return builds
	}
	return 0
}
