package order

import (
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// mostSuggested is how many entries of one text may get a suggestion, since
// each is a search through the legal orders.
const mostSuggested = 100

// nearestOrder finds, among the legal orders for some provinces, the one most
// like words. It gives a list of one, or none.
func (g *reading) nearestOrder(tokens []words.Token, sites []adjudicator.Province) []adjudicator.Order {
	if g.suggested++; g.parser.Scene.Pos == nil || g.suggested > mostSuggested {
		return nil
	}
	tokens = tokens[:min(len(tokens), 16)]
	hints := g.hintsIn(tokens)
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
	verbs    words.Role
	fleet    bool
	unitless bool // they open with "support" or "convoy", so name the unit helped
}

func (g *reading) hintsIn(tokens []words.Token) hints {
	return hints{
		mentions: g.mentions(tokens),
		verbs:    verbsIn(tokens),
		fleet:    words.AnyIs(tokens, words.FleetWord),
		unitless: len(tokens) > 0 && tokens[0].Is(words.Supports|words.Convoys) && !tokens[0].Is(words.Province),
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
	case shared == words.Moves: // a support has a dash too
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
		orders = adjudicator.LegalOrders(g.parser.Scene.Pos, adjudicator.Rules{}, site)
		g.legal[site] = orders
	}
	return orders
}

// mentions gives, for each province, how surely words name it: from 0 to 1.
func (g *reading) mentions(tokens []words.Token) []float64 {
	sureness := make([]float64, g.parser.Scene.Board.NumProvinces()+1)
	for i := range tokens {
		t := &tokens[i]
		for _, p := range t.Word.Places {
			sureness[p] = 1
		}
		if t.Roles&^words.Plain != 0 && t.Edits == 0 {
			continue
		}
		written := string(words.Fold(nil, g.parser.Written(t)))
		for _, p := range g.parser.Scene.Board.Provinces() {
			sureness[p] = max(sureness[p], 0.9*likeness(written, g.parser.Scene.Board.ProvinceName(p)))
		}
	}
	return sureness
}

// likeness compares a folded word with a name, or with as much of it: from 0 to 1.
func likeness(written, name string) float64 {
	written = written[:min(len(written), words.LongestTypo)]
	name = strings.ToLower(name)
	name = name[:min(len(name), len(written)+1, words.LongestTypo)]
	return 1 - float64(words.Distance(written, name))/float64(max(len(written), len(name), 1))
}

// verbsIn gives the kinds of order that words speak of. A dash or "to" is a move
// unless there is another verb.
func verbsIn(tokens []words.Token) (verbs words.Role) {
	arrow := false
	for i := range tokens {
		if t := &tokens[i]; !t.Is(words.Province) {
			verbs |= t.Roles & words.Verb
			arrow = arrow || t.Is(words.Dash|words.To|words.Attacks)
		}
	}
	if arrow && verbs&^words.Attacks == 0 {
		verbs |= words.Moves
	}
	return verbs
}

func verbFor(k adjudicator.OrderKind) words.Role {
	switch k {
	case adjudicator.Hold:
		return words.Holds
	case adjudicator.Move:
		return words.Moves
	case adjudicator.SupportHold, adjudicator.SupportMove:
		return words.Supports
	case adjudicator.Convoy:
		return words.Convoys
	case adjudicator.Retreat:
		return words.Retreats | words.Moves
	case adjudicator.Disband:
		return words.Disbands
	case adjudicator.Build:
		return words.Builds
	}
	return 0
}
