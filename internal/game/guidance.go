package game

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
)

// Guide has the movemaker help with a text that gave no order. It is read against the
// units that the judge is asking about, or last asked about, or whose orders last changed.
func (g *Game) Guide(seat *record.Seat, text string, asking []movemaker.Offer) movemaker.Guidance {
	guide, ok := g.Position().(movemaker.Guide)
	if !ok {
		return movemaker.Guidance{}
	}
	g.tx.Charge(2 * txn.Millisecond)
	if len(asking) == 0 {
		asking = seat.Desk.Offers
	}
	var lately []string
	for _, offer := range asking {
		lately = append(lately, offer.Unit)
	}
	if len(lately) != 1 && seat.Desk.Changed {
		changed := g.OrderedUnits(seat, ownOrders(seat), seat.Desk.Earlier)
		if both := slice.Filter(changed, func(unit string) bool { return lately == nil || slices.Contains(lately, unit) }); len(both) > 0 {
			lately = both
		}
	}
	return txn.Must(guide.Guide(seat.Name, ownOrders(seat), text, lately, seat.Desk.Offers))
}

func (g *Game) decisions(seat *record.Seat, orders movemaker.Orders) []movemaker.Decision {
	g.tx.Charge(txn.Millisecond)
	return txn.Must(g.Position().Menu(seat.Name, orders)).Decisions
}

// DiffersLegally reports whether each order that one set has, and another has not, is a legal one.
func (g *Game) DiffersLegally(seat *record.Seat, orders, unlike movemaker.Orders) bool {
	return !slices.ContainsFunc(g.changedDecisions(seat, orders, unlike), func(d movemaker.Decision) bool {
		return !slices.ContainsFunc(d.Orders, func(o movemaker.ListedOrder) bool { return o.Notation == d.Filed.Notation })
	})
}

// OrderedUnits lists the units, each as in [movemaker.Offer.Unit], that have an order in
// one set which they do not have in another.
func (g *Game) OrderedUnits(seat *record.Seat, orders, unlike movemaker.Orders) (units []string) {
	for _, d := range g.changedDecisions(seat, orders, unlike) {
		units = append(units, d.Province())
	}
	return units
}

// CoversTurn reports whether a text, in which at least half of a seat's several units have an order,
// leaves none of the others out: it names their places, or further ones to which they can go.
func (g *Game) CoversTurn(seat *record.Seat, text string, ordered []string) bool {
	all := g.decisions(seat, movemaker.Orders{})
	hasOrder := func(d movemaker.Decision) bool { return slices.Contains(ordered, d.Province()) }
	told := slice.Filter(all, hasOrder)
	if len(all) < 2 || 2*len(told) < len(all) {
		return false
	}
	named := slices.DeleteFunc(g.Guide(seat, text, nil).Places, func(place string) bool { return slices.Contains(ordered, place) })
	// Each unit uses up one place, those with an order first.
	for _, d := range slices.Concat(told, slices.DeleteFunc(all, hasOrder)) {
		if i := slices.IndexFunc(named, func(place string) bool { return place == d.Province() || d.Reaches(place) }); i >= 0 {
			named = slices.Delete(named, i, i+1)
		} else if !hasOrder(d) {
			return false
		}
	}
	return true
}

func (g *Game) changedDecisions(seat *record.Seat, orders, unlike movemaker.Orders) (changed []movemaker.Decision) {
	other := g.decisions(seat, unlike)
	for i, d := range g.decisions(seat, orders) {
		if d.Place != "" && d.Filed.Notation != "" && d.Filed != other[i].Filed {
			changed = append(changed, d)
		}
	}
	return changed
}

// Example is a legal order for a seat, in words where those read as the order.
func (g *Game) Example(seat *record.Seat) string {
	example := g.Sheet(seat).Example
	for _, d := range g.decisions(seat, movemaker.Orders{}) {
		if i := slices.IndexFunc(d.Orders, func(o movemaker.ListedOrder) bool { return o.Notation == example && o.Action != "" }); i >= 0 {
			return d.Orders[i].Words
		}
	}
	return example
}

// displaced lists a seat's orders on file that some lines would replace.
func (g *Game) displaced(seat *record.Seat, lines []string) []string {
	after := g.review(seat, g.TryReading(seat, ownOrders(seat), lines).Orders).Orders
	return slice.Filter(g.OwnSheet(seat).Orders, func(order string) bool { return !slices.Contains(after, order) })
}
