package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
)

// enterWholeSet enters "waive the rest", "everything else holds" and "disband
// both". The last two only mark their place until the other orders are known.
func (g *reading) enterWholeSet(d *draft, start int) {
	power := cmp.Or(g.writer, g.heading, d.unit.power)
	switch {
	case g.heading != adjudicator.NoPower && !g.speaksFor(g.heading):
		g.chat(start, g.at)
	case d.kind == adjudicator.Waive:
		g.waiveTheRest(d, start, power)
	case g.pos == nil || power == adjudicator.NoPower || d.kind == adjudicator.Hold && g.phase != adjudicator.Movement:
		g.open(start, g.at).refuse(Unreadable, NoUnit, "")
	default:
		g.open(start, g.at).Order = adjudicator.Order{Power: power, Kind: d.kind}
		g.restAt = append(g.restAt, len(g.entries)-1)
	}
}

// waiveTheRest waives the builds that the entries so far leave unused. One that
// failed counts as used, so that its writer can still mend it.
func (g *reading) waiveTheRest(d *draft, start int, power adjudicator.Power) {
	left := 1
	if g.pos != nil && power != adjudicator.NoPower {
		left = g.pos.Owed(power)
		for i := range g.entries {
			if e := &g.entries[i]; e.Order.Power == power && e.Kind == Understood || e.Kind.Failed() {
				left--
			}
		}
	}
	if left <= 0 {
		g.open(start, g.at)
	}
	for range left {
		g.resolve(d, g.open(start, g.at))
	}
}

// orderTheRest gives its order to each unit that no other entry speaks of. A
// unit whose own order failed is left alone.
func (g *reading) orderTheRest() {
	if len(g.restAt) == 0 {
		return
	}
	named := map[adjudicator.Province]bool{}
	for _, e := range g.entries {
		named[e.Order.Unit.Province] = true
		for _, o := range e.Candidates {
			named[o.Unit.Province] = true
		}
	}
	units := g.actors()
	for _, i := range slices.Backward(g.restAt) {
		e := g.entries[i]
		if e.Kind != Chat {
			continue // it was taken back
		}
		var given []Entry
		for _, u := range units {
			if u.Power == e.Order.Power && !named[u.Province] {
				named[u.Province] = true
				e.Kind, e.Order.Unit = Understood, u
				e.Read = e.Order
				given = append(given, e)
			}
		}
		if g.entries[i].Order = (adjudicator.Order{}); len(given) > 0 {
			g.entries = slices.Replace(g.entries, i, i+1, given...)
		}
	}
}
