package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// mostSuggested is how many entries of one text may get a suggestion, since
// each is a search through the legal orders.
const mostSuggested = 100

// suggester finds the legal order that words are most like.
type suggester struct {
	scene     *scene.Scene
	text      *words.Text
	legal     map[adjudicator.Province][]adjudicator.Order
	suggested int
}

// suggest looks among the orders for some provinces, or else for all of the
// writer's. The order is likely if the words speak of every part of it.
func (s *suggester) suggest(tokens []words.Token, sites []adjudicator.Province) (best adjudicator.Order, likely bool) {
	if s.suggested++; s.scene.Pos == nil || s.suggested > mostSuggested {
		return best, false
	}
	h := s.hintsIn(tokens[:min(len(tokens), 16)])
	top := 0.0
	if sites == nil {
		// With no unit to go by, a faint likeness is none, and the first name may be the slip.
		sites, top = s.scene.OrderSites(), 1
		if !h.unitless && len(h.named) > 1 {
			h.named = h.named[1:]
		}
	}
	for _, site := range sites {
		for _, o := range s.legalOrders(site) {
			if score := h.score(&o); score > top && h.agree(&o) {
				best, top = o, score
			}
		}
	}
	spoken := func(p adjudicator.Province) bool { return p == adjudicator.NoProvince || h.mentions[p] > 0.4 }
	return best, best.Kind != adjudicator.NoOrder && (h.verbs != 0 || best.To.Province != adjudicator.NoProvince) &&
		spoken(best.Unit.Province) && spoken(best.Target.Province) && spoken(best.To.Province)
}

func (s *suggester) legalOrders(site adjudicator.Province) []adjudicator.Order {
	orders, ok := s.legal[site]
	if !ok {
		if s.legal == nil {
			s.legal = map[adjudicator.Province][]adjudicator.Order{}
		}
		orders = adjudicator.LegalOrders(s.scene.Pos, adjudicator.Rules{}, site)
		s.legal[site] = orders
	}
	return orders
}

// hints are what can be made out of words that are no order.
type hints struct {
	mentions []float64                // how surely each province is named: from 0 to 1
	named    [][]adjudicator.Province // the meanings of each plain name
	goal     []adjudicator.Province   // those of the last that follows "to" or "attack"
	verbs    words.Role
	arrow    bool              // the only verb is a dash or "to", which a support has too
	onward   bool              // they speak of a move after their first verb
	helped   adjudicator.Power // named after "supports" or "convoys"
	fleet    bool
	unitless bool // they open with "support" or "convoy", so name the unit helped
}

func (s *suggester) hintsIn(tokens []words.Token) hints {
	b := s.scene.Board
	h := hints{
		mentions: make([]float64, b.NumProvinces()+1),
		fleet:    words.AnyIs(tokens, words.FleetWord),
		unitless: len(tokens) > 0 && tokens[0].Is(words.Supports|words.Convoys) && !tokens[0].Is(words.Province),
	}
	h.verbs, h.arrow = verbsIn(tokens)
	helps, towards := false, false
	for i := range tokens {
		t := &tokens[i]
		for _, p := range t.Word.Places {
			h.mentions[p] = 1
		}
		switch {
		case words.IsPlace(*t):
			if h.named = append(h.named, t.Word.Places); towards {
				h.goal, towards = t.Word.Places, false
			}
		case t.Is(words.Supports | words.Convoys):
			helps = true
		case t.Is(words.To|words.Dash|words.Attacks) || helps && t.Has(words.Toward):
			h.onward, towards = h.onward || helps, true
		case t.Is(words.From | words.Holds):
			h.onward, towards = t.Is(words.From) && helps, false
		case helps && t.Is(words.PowerName|words.Nation):
			h.helped = t.Word.Power
		}
		if t.Foreign() && !t.Says(^words.Cue(0)) || t.Edits > 0 {
			for _, p := range b.Provinces() {
				h.mentions[p] = max(h.mentions[p], 0.9*words.Likeness(s.text.Written(t), b.ProvinceName(p)))
			}
		}
	}
	return h
}

// agree reports whether an order says nothing that the words contradict. The
// nearest order to "Ser supports Turkey into Rumania" must not support Rumania.
func (h *hints) agree(o *adjudicator.Order) bool {
	helping := o.Kind == adjudicator.SupportMove || o.Kind == adjudicator.Convoy
	switch {
	case h.verbs != 0 && h.verbs&verbFor(o.Kind) == 0 && (!h.arrow || !helping || h.mentions[o.Target.Province] < 1),
		h.verbs&(words.Supports|words.Convoys) != 0 && o.Target.Province == adjudicator.NoProvince && !o.Via,
		h.verbs == 0 && len(h.named) > 1, // "A Gas guards Par" could be a move or a support
		h.onward && o.Kind == adjudicator.SupportHold,
		h.goal != nil && !slices.Contains(h.goal, o.To.Province) && o.Kind != adjudicator.Build,
		h.helped != adjudicator.NoPower && o.Target.Power != h.helped:
		return false
	}
	used := append([]adjudicator.Province{o.Unit.Province, o.Target.Province, o.To.Province}, o.Route...)
	return !slices.ContainsFunc(h.named, func(meanings []adjudicator.Province) bool { return !scene.Overlap(meanings, used) })
}

// score says how like the hints an order is. Each province named counts about
// one, and each that the order needs and nobody named counts against it.
func (h *hints) score(o *adjudicator.Order) float64 {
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

// verbsIn gives the kinds of order that tokens speak of. A dash or "to" is a move
// unless there is another verb, and then arrow is set.
func verbsIn(tokens []words.Token) (verbs words.Role, arrow bool) {
	for i := range tokens {
		if t := &tokens[i]; !t.Is(words.Province) {
			verbs |= t.Roles & words.Verb
			arrow = arrow || t.Is(words.Dash|words.To|words.Attacks)
		}
	}
	if arrow && verbs&^words.Attacks == 0 {
		return verbs | words.Moves, true
	}
	return verbs, false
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
