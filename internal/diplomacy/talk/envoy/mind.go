package envoy

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// A Mind is what one computer player knows from letters. It is as secret as orders.
type Mind struct {
	With map[adj.Power]*Relation
	// Approached is the last phase in which it thought of proposals of its own.
	Approached adj.Phase
	// Quiet counts the movement phases since a centre changed hands.
	Quiet int
}

// A Relation is how it stands with one other power.
type Relation struct {
	// Holder tells one player of the power from the next.
	Holder int
	// Trust is the chance that it gives the other of keeping a promise.
	Trust float64
	Terms deal.Terms
	// Offer is its own last proposal, which is firm during the phase Offered.
	Offer   deal.Terms
	Offered adj.Phase
	// Refused is what the other has said no to in this year, and is not offered again in it.
	Refused deal.Terms
	// Rebuffs counts its proposals since the last that was accepted.
	Rebuffs int
	// Favours are the supports and convoys that it has given, less those that it got.
	Favours int
	// Betrayals counts the other's. Wrong is the last of them, and Told is set once it has said so.
	Betrayals int
	Wrong     deal.Breach
	Told      bool
	// Guilt is the last promise to the other that it broke.
	Guilt deal.Breach
	// Letters counts those that it has written to the other, and varies their phrasing.
	Letters int
}

// How orders move trust.
const (
	keptGain     = 0.2  // of what is missing from mostTrust, for a phase in which promises were kept
	slipLeaves   = 0.85 // after a unit did not move as was said
	attackLeaves = 0.93 // after an attack that broke no promise
	betrayLeaves = 0.3
	healing      = 0.02 // for a phase without an attack, after one betrayal and no more
	leastTrust   = 0.4  // below it, no deal is made
	mostTrust    = 0.95
)

// Observe learns from a phase that was played. Nothing else moves trust.
func (m *Mind) Observe(self adj.Power, before *adj.Position, result *adj.Result) {
	if len(result.Captures) > 0 {
		m.Quiet = 0
	}
	if before.Phase.Kind != adj.Movement {
		return
	}
	m.Quiet++
	played := Played(result)
	for other, r := range m.With {
		r.judge(before, played, self, other)
		r.Terms = r.Terms.Only(func(t deal.Term) bool { return t.Until.Compare(before.Phase) > 0 })
		if before.Phase.Season == adj.Fall {
			r.Refused = nil
		}
	}
}

// Played lists the order that each unit played.
func Played(result *adj.Result) (orders []adj.Order) {
	for _, r := range result.Rulings {
		if r.Stands {
			orders = append(orders, r.Played)
		}
	}
	return orders
}

func (r *Relation) judge(pos *adj.Position, played []adj.Order, self, other adj.Power) {
	theirs, own := r.Terms.Breaches(pos, played, other, self), r.Terms.Breaches(pos, played, self, other)
	for _, t := range r.Terms.Only(deal.Term.Helps) {
		r.Favours += map[adj.Power]int{self: 1, other: -1}[t.By]
	}
	switch grave := slices.IndexFunc(theirs, deal.Breach.Grave); {
	case grave >= 0:
		r.Trust *= betrayLeaves
		r.Betrayals++
		r.Terms, r.Offer, r.Wrong, r.Told = nil, nil, theirs[grave], false
	case len(theirs) > 0:
		r.Trust *= slipLeaves
	case r.Terms.Has(func(t deal.Term) bool { return t.Binds(other) }):
		r.Trust += keptGain * (mostTrust - r.Trust)
	case deal.Attacks(pos, played, other, self):
		// Open war is no lie, and never by itself ends all dealing.
		r.Trust = max(r.Trust*attackLeaves, min(r.Trust, leastTrust))
	case r.Betrayals < 2 && r.Trust < leastTrust:
		r.Trust += healing
	}
	if grave := slices.IndexFunc(own, deal.Breach.Grave); grave >= 0 {
		r.Terms, r.Offer, r.Guilt = nil, nil, own[grave]
	} else if len(own) > 0 {
		r.Guilt = own[0]
	}
}

func (r *Relation) atPeace() bool { return r.Terms.Has(deal.Term.Peaceful) }

// refuse notes a no to some lasting terms. One to several at once is no answer to each,
// and orders are worth asking for again in a new position.
func (r *Relation) refuse(terms deal.Terms) {
	if len(terms) == 1 && terms[0].Kind != deal.Order {
		r.Refused = r.Refused.With(terms...)
	}
}
