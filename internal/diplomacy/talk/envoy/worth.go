package envoy

import (
	"fmt"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// terms are all its deals as the search takes them, with others in place of those
// with one partner, who may be NoPower.
func (e *Envoy) terms(partner adj.Power, instead deal.Terms) bot.Terms {
	return e.gather(partner, instead, adj.NoPower)
}

// freeOf are all its deals, less its own side of those with a victim, who may be NoPower.
func (e *Envoy) freeOf(victim adj.Power) bot.Terms { return e.gather(adj.NoPower, nil, victim) }

func (e *Envoy) gather(partner adj.Power, instead deal.Terms, victim adj.Power) (all bot.Terms) {
	for _, p := range e.partners() {
		r := e.mind.With[p]
		agreed := r.Terms
		if p == partner {
			agreed = instead
		}
		if theirs := e.sideOf(agreed, p); len(agreed) > 0 {
			all.Expected = append(all.Expected, bot.Expectation{Power: p, Trust: r.Trust, Peace: agreed.Has(deal.Term.Peaceful), KeepOut: theirs.KeepOut, Orders: theirs.Promised})
		} else if e.resents(p) && all.Against == adj.NoPower {
			all.Against = p
		}
		if p == victim {
			continue
		}
		own := e.sideOf(agreed, e.self)
		all.KeepOut, all.Promised = append(all.KeepOut, own.KeepOut...), append(all.Promised, own.Promised...)
		if agreed.Has(deal.Term.Peaceful) {
			all.Peace = append(all.Peace, p)
		}
		if own.Against != adj.NoPower {
			all.Against = own.Against
		}
	}
	return all
}

// sideOf is what some terms ask of one party, apart from peace.
func (e *Envoy) sideOf(terms deal.Terms, p adj.Power) (side bot.Terms) {
	for _, t := range terms {
		switch {
		case !t.Binds(p):
		case t.Kind == deal.KeepOut:
			side.KeepOut = append(side.KeepOut, t.Province)
		case t.Kind == deal.Order:
			side.Promised = slices.Concat(e.ferry(t.Order, terms), side.Promised, []adj.Order{t.Order})
		case t.Against != adj.NoPower:
			side.Against = t.Against
		}
	}
	return side
}

// ferry lists the convoys that a promised move by sea takes for granted: those of the
// shortest chain of the mover's own fleets, and of any that the terms have convoy it.
func (e *Envoy) ferry(move adj.Order, terms deal.Terms) []adj.Order {
	b, army, to := e.pos.Board, move.Unit, move.To.Province
	if move.Kind != adj.Move || b.Reaches(army.Type, army.Place, to) {
		return nil
	}
	chains := map[adj.Province][]adj.Order{army.Province: nil}
	for queue := []adj.Province{army.Province}; len(queue) > 0; queue = queue[1:] {
		for _, next := range b.Neighbors(queue[0]) {
			fleet, _ := e.pos.UnitAt(next)
			link := fleet.Convoy(army, to)
			if _, seen := chains[next]; seen || fleet.Type != adj.Fleet || !b.Convoys(next) {
				continue
			}
			if chains[next] = slices.Clone(chains[queue[0]]); fleet.Power == army.Power {
				chains[next] = append(chains[next], link)
			} else if !terms.Has(deal.Give(link).Same) {
				continue
			}
			if slices.Contains(b.Neighbors(next), to) {
				return chains[next]
			}
			queue = append(queue, next)
		}
	}
	return nil
}

func (e *Envoy) appraise(t bot.Terms) float64 {
	key := fmt.Sprint(t)
	if _, known := e.appraised[key]; !known {
		a, err := bot.Appraise(e.weighing, t)
		e.note(err)
		e.appraised[key] = a.Score
	}
	return e.appraised[key]
}

// Amounts in centres.
const (
	margin       = 0.02 // what a deal must gain
	emptyWorth   = 0.1  // of a province that both keep out of, beyond what one phase shows
	enemyWorth   = 0.15 // of an ally against a neighbour
	revengeWorth = 0.4  // more, if that one has betrayed it
)

// weigh says what a deal with a partner gains, or why it is out of the question.
func (e *Envoy) weigh(p adj.Power, terms deal.Terms) (gain float64, why deal.Reason) {
	if why = e.objection(p, terms); why != "" {
		return 0, why
	}
	r := e.mind.With[p]
	if !terms.Has(e.binds) {
		return margin, "" // a promise costs nothing to take
	}
	// A renewal is weighed against going without.
	without := r.Terms.Only(func(t deal.Term) bool {
		return !terms.Has(func(u deal.Term) bool { return u.Same(t) || u.Kind == deal.Peace && t.Kind == deal.Peace })
	})
	gain = e.appraise(e.terms(p, without.With(terms...))) - e.appraise(e.terms(p, without))
	if terms.Has(deal.Term.Peaceful) && !without.Has(deal.Term.Peaceful) {
		gain += e.character.calm * r.Trust
	}
	friend := r.atPeace() || terms.Has(deal.Term.Peaceful)
	if friend && r.Favours < 2 && terms.Has(func(t deal.Term) bool { return t.By == e.self }) {
		gain += e.character.goodwill
	}
	for _, t := range terms {
		if t.Kind == deal.KeepOut && t.By == adj.NoPower {
			gain += emptyWorth
		} else if t.Kind == deal.Alliance && (t.Against == adj.NoPower || e.touches(e.self, t.Against)) {
			gain += enemyWorth
		}
		if t.Kind == deal.Alliance && e.resents(t.Against) {
			gain += revengeWorth
		}
	}
	if gain < margin {
		return gain, deal.NoGain
	}
	return gain, ""
}

// objection is what speaks against a deal, whatever the search would say of it.
func (e *Envoy) objection(p adj.Power, terms deal.Terms) deal.Reason {
	r := e.mind.With[p]
	// Were it to agree to whichever move suits it, asking would find out its plan.
	unaided := func(t deal.Term) bool {
		return t.Kind == deal.Order && t.By == e.self && !t.Helps() && !terms.Has(func(u deal.Term) bool {
			bounces := u.Order.Kind == adj.Move && u.Order.To.Province == t.Order.To.Province
			return u.By == p && u.Kind == deal.Order && (u.Order.Target == t.Order.Unit || bounces)
		})
	}
	switch {
	case terms.Has(unaided):
		return deal.OwnMoves
	case r.Trust < leastTrust:
		return deal.Distrust
	case e.leads(p) && terms.Has(e.binds):
		return deal.Leader
	case e.cedes(p, terms), e.clashes(p, terms), terms.Has(deal.Term.Peaceful) && !r.atPeace() && e.boxedIn(p):
		return deal.NoGain
	}
	return ""
}

// cedes reports whether some terms let a partner into one of its centres.
func (e *Envoy) cedes(p adj.Power, terms deal.Terms) bool {
	return terms.Has(func(t deal.Term) bool {
		to := t.Order.To.Province
		u, _ := e.pos.UnitAt(to)
		return t.Kind == deal.KeepOut && t.By == e.self && e.pos.Owners[t.Province] == e.self ||
			t.By == p && t.Order.Kind == adj.Move && (e.pos.Owners[to] == e.self || u.Power == e.self)
	})
}

// clashes reports whether it could not keep some terms together with what it has
// agreed or offered. A deal may make an exception to another with the same partner.
func (e *Envoy) clashes(p adj.Power, terms deal.Terms) bool {
	for other, r := range e.mind.With {
		held := r.Terms
		if other != p && r.Offered == e.pos.Phase {
			held = held.With(r.Offer...)
		}
		for _, t := range terms {
			if held.Has(func(u deal.Term) bool {
				if other == p && (t.Kind != deal.Order || u.Kind != deal.Order) {
					return false
				}
				return deal.Clash(e.pos, e.self, t, u, other) || deal.Clash(e.pos, e.self, u, t, p)
			}) {
				return true
			}
		}
	}
	return false
}

// leads reports whether a power is nearer to winning than anyone should help it to be.
func (e *Envoy) leads(p adj.Power) bool {
	centres := len(e.pos.CentersOf(p))
	return 3*centres >= 2*e.request.Victory && centres > len(e.pos.CentersOf(e.self))
}

// reach is how far off a unit or centre still matters, in steps.
const reach = 2

func (e *Envoy) within(p adj.Power) func(adj.Province) bool {
	var manned []adj.Province
	for _, u := range e.pos.UnitsOf(p) {
		manned = append(manned, u.Province)
	}
	steps := e.pos.Board.Steps(manned...)
	return func(at adj.Province) bool { return steps[at] >= 0 && steps[at] <= reach }
}

// touches reports whether the units of either of two powers are near the other.
func (e *Envoy) touches(a, b adj.Power) bool {
	near := e.within(a)
	return slices.ContainsFunc(e.pos.UnitsOf(b), func(u adj.Unit) bool { return near(u.Province) }) ||
		slices.ContainsFunc(e.pos.CentersOf(b), near) || slices.ContainsFunc(e.pos.CentersOf(a), e.within(b))
}

// boxedIn reports whether peace with a power would leave it no room to grow.
func (e *Envoy) boxedIn(p adj.Power) bool {
	near, open, all := e.within(e.self), 0, 0
	for _, c := range e.pos.Board.Centers() {
		owner := e.pos.Owners[c]
		if owner == e.self || !near(c) {
			continue
		}
		if all++; owner != p && (e.mind.With[owner] == nil || !e.mind.With[owner].atPeace()) {
			open++
		}
	}
	return !e.character.besieged && open < all && 4*open < all
}

// dated gives each term its end: the one asked for, as far as it looks ahead.
func (e *Envoy) dated(terms deal.Terms) deal.Terms {
	const furthest = 3 // years
	coming := deal.Coming(e.pos.Phase)
	terms = slices.Clone(terms)
	for i, t := range terms {
		switch {
		case t.Kind == deal.Order:
			t.Until = coming
		case t.Until.Year > coming.Year+furthest:
			t.Until = deal.EndOf(coming.Year + furthest)
		case t.Until != adj.Phase{}:
		case t.Kind == deal.KeepOut && t.By != adj.NoPower:
			t.Until = deal.EndOf(coming.Year)
		default:
			t.Until = deal.EndOf(coming.Year + e.character.years)
		}
		terms[i] = t
	}
	return terms.Lean()
}
