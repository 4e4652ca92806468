package deal

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// A Breach is a promise that was not kept.
type Breach struct {
	Term Term
	// At is where the power went or helped another to go, unless the term is an order.
	At adj.Province
	In adj.Phase
}

// Grave reports whether the breach was a betrayal. A unit that did not move or hold
// as was said has harmed nobody by that alone.
func (b Breach) Grave() bool { return b.Term.Kind != Order || b.Term.Helps() }

// Breaches lists the terms, agreed with a partner, that a power broke with the orders
// of a movement phase. The orders are everyone's, as played.
func (ts Terms) Breaches(pos *adj.Position, played []adj.Order, by, partner adj.Power) (found []Breach) {
	for _, t := range ts {
		switch {
		case !t.Binds(by):
		case t.Kind == Order:
			if !slices.ContainsFunc(played, t.metBy) {
				found = append(found, Breach{Term: t, In: pos.Phase})
			}
		default:
			i := slices.IndexFunc(played, func(o adj.Order) bool { return o.Power == by && ts.trespass(t, pos, played, o, partner) })
			if i >= 0 {
				found = append(found, Breach{t, played[i].To.Province, pos.Phase})
			}
		}
	}
	return found
}

// metBy takes the promised support or convoy from any unit.
func (t Term) metBy(o adj.Order) bool {
	if t.Order.Kind == adj.Hold {
		return o.Unit.Province == t.Order.Unit.Province && o.Kind != adj.Move
	}
	return sameAim(t.Order, o) && (t.Helps() || o.Unit.Province == t.Order.Unit.Province)
}

// trespass reports whether an order goes where a term forbids it to.
func (ts Terms) trespass(t Term, pos *adj.Position, played []adj.Order, o adj.Order, partner adj.Power) bool {
	to := o.To.Province
	agreed := ts.Has(func(other Term) bool { return other.Kind == Order && other.By == o.Power && other.metBy(o) })
	if to == adj.NoProvince || agreed || o.Target.Power == partner {
		return false
	}
	if t.Kind == KeepOut {
		return to == t.Province
	}
	ceded := ts.Has(func(other Term) bool { return other.Kind == KeepOut && other.By == partner && other.Province == to })
	if pos.Owners[to] == o.Power || ceded {
		return false
	}
	// Following a unit that leaves is no attack on it, unless it comes the other way.
	stays := slices.ContainsFunc(played, func(other adj.Order) bool {
		return other.Power == partner && other.Unit.Province == to && (other.Kind != adj.Move || other.To.Province == o.Unit.Province)
	})
	return pos.Owners[to] == partner || stays
}

// Attacks reports whether any of a power's orders would have broken a peace with another.
func Attacks(pos *adj.Position, played []adj.Order, by, on adj.Power) bool {
	return Terms{{Kind: Peace}}.Breaches(pos, played, by, on) != nil
}

// Clash reports whether a power could not keep both of two terms, the second of which
// it has with a partner.
func Clash(pos *adj.Position, power adj.Power, t, with Term, partner adj.Power) bool {
	switch {
	case !t.Binds(power) || !with.Binds(power):
		return false
	case t.Kind == Alliance:
		return t.Against == partner && with.Peaceful()
	case t.Kind != Order:
		return false
	case with.Kind == Order:
		return t.Order.Unit.Province == with.Order.Unit.Province && !t.Same(with)
	}
	played := []adj.Order{t.Order}
	for _, u := range pos.UnitsOf(partner) {
		played = append(played, u.Hold())
	}
	return Terms{with}.Breaches(pos, played, power, partner) != nil
}
