package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/talk"
	"pbem.example/judge/parser/order/internal/words"
)

// rest is an entry that speaks of every unit with no other order. It only marks
// its place until the other orders are known.
type rest struct {
	entry  int
	order  adjudicator.Order // with no more of a unit than its type
	except []words.Token     // the clause, which may name units that it leaves out
}

// enterWholeSet enters "waive the rest", "everything else holds" and "disband both".
func (g *reading) enterWholeSet(c *syntax.Clause, v *talk.Verdict, d *syntax.Draft) {
	power := cmp.Or(g.scene.Writer, c.Power, d.Unit.Power)
	switch {
	case c.Power != adjudicator.NoPower && !g.scene.SpeaksFor(c.Power):
		g.chat(c)
	case d.Kind == adjudicator.Waive:
		g.waiveTheRest(c, v, d, power)
	case g.scene.Pos == nil || power == adjudicator.NoPower || d.Kind == adjudicator.Hold && g.scene.Phase != adjudicator.Movement:
		g.open(c, v).refuse(Unreadable, NoUnit, "")
	default:
		e := g.open(c, v)
		e.Order, e.Unsure, e.Bare = adjudicator.Order{Power: power, Kind: d.Kind, Unit: adjudicator.Unit{Type: d.Unit.UnitType()}}, v.Unsure || d.Lingers, v.Bare
		e.Rest = slices.ContainsFunc(g.text.Tokens[c.Start:c.End], func(t words.Token) bool { return t.Has(words.Remaining) })
		g.rests = append(g.rests, rest{entry: len(g.entries) - 1, order: e.Order})
	}
}

// leaveRest has the last entry, a remark, offer an order to every unit that has no other.
func (g *reading) leaveRest(c *syntax.Clause, d *syntax.Draft) {
	last, o := len(g.entries)-1, adjudicator.Order{Power: g.scene.Writer, Kind: d.Kind, Unit: adjudicator.Unit{Type: d.Unit.UnitType()}}
	if d.Kind == adjudicator.Waive {
		g.entries[last].unsettled().Offers = append(g.entries[last].unsettled().Offers, o)
		return
	}
	g.rests = append(g.rests, rest{last, o, g.text.Tokens[c.Start:c.End]})
}

// waiveTheRest waives the builds that the entries so far leave unused. One that
// failed counts as used, so that its writer can still mend it.
func (g *reading) waiveTheRest(c *syntax.Clause, v *talk.Verdict, d *syntax.Draft, power adjudicator.Power) {
	left := 1
	if g.scene.Pos != nil && power != adjudicator.NoPower {
		left = g.scene.Pos.Owed(power)
		for i := range g.entries {
			if e := &g.entries[i]; e.Order.Power == power && e.Kind == Understood || e.Kind.Failed() {
				left--
			}
		}
	}
	if left <= 0 {
		g.open(c, v)
	}
	for range left {
		e := g.open(c, v)
		if g.resolver.resolve(d, e); e.Kind == Understood {
			e.Unsure, e.Bare = v.Unsure, v.Bare
		}
	}
}

// orderTheRest gives or offers its order to each unit that no other entry speaks
// of. A unit whose own order failed is left alone.
func (g *reading) orderTheRest() {
	if len(g.rests) == 0 {
		return
	}
	named := map[adjudicator.Province]bool{}
	for _, e := range g.entries {
		named[e.Order.Unit.Province] = true
		for _, o := range slices.Concat(e.Candidates, e.unsettled().Offers) {
			named[o.Unit.Province] = true
		}
		for _, p := range e.unsettled().Doubts {
			named[p] = true
		}
	}
	for _, r := range slices.Backward(g.rests) {
		e := &g.entries[r.entry]
		var given []Entry
		for _, u := range g.scene.OfType(r.order.Unit.Type) {
			excepted := slices.ContainsFunc(r.except, func(t words.Token) bool { return slices.Contains(t.Word.Places, u.Province) })
			if r.order.Unit = u; u.Power != r.order.Power || named[u.Province] || excepted {
				continue
			}
			if e.Kind != Chat {
				e.unsettled().Offers = append(e.unsettled().Offers, r.order)
				continue
			}
			named[u.Province] = true
			one := *e
			one.Kind, one.Order, one.Read = Understood, r.order, r.order
			given = append(given, one)
		}
		if e.Order = (adjudicator.Order{}); len(given) > 0 {
			g.entries = slices.Replace(g.entries, r.entry, r.entry+1, given...)
		}
	}
}
