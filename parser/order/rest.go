package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
)

// enterWholeSet enters "waive the rest", "everything else holds" and "disband
// both". The last two only mark their place until the other orders are known.
func (g *reading) enterWholeSet(d *syntax.Draft, start int) {
	power := cmp.Or(g.parser.Scene.Writer, g.heading, d.Unit.Power)
	switch {
	case g.heading != adjudicator.NoPower && !g.parser.Scene.SpeaksFor(g.heading):
		g.chat(start, g.parser.At)
	case d.Kind == adjudicator.Waive:
		g.waiveTheRest(d, start, power)
	case g.parser.Scene.Pos == nil || power == adjudicator.NoPower || d.Kind == adjudicator.Hold && g.parser.Scene.Phase != adjudicator.Movement:
		g.open(start, g.parser.At).refuse(Unreadable, NoUnit, "")
	default:
		g.open(start, g.parser.At).Order = adjudicator.Order{Power: power, Kind: d.Kind}
		g.restAt = append(g.restAt, len(g.entries)-1)
	}
}

// waiveTheRest waives the builds that the entries so far leave unused. One that
// failed counts as used, so that its writer can still mend it.
func (g *reading) waiveTheRest(d *syntax.Draft, start int, power adjudicator.Power) {
	left := 1
	if g.parser.Scene.Pos != nil && power != adjudicator.NoPower {
		left = g.parser.Scene.Pos.Owed(power)
		for i := range g.entries {
			if e := &g.entries[i]; e.Order.Power == power && e.Kind == Understood || e.Kind.Failed() {
				left--
			}
		}
	}
	if left <= 0 {
		g.open(start, g.parser.At)
	}
	for range left {
		g.resolve(d, g.open(start, g.parser.At))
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
	units := g.parser.Scene.Actors()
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
