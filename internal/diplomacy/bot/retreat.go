package bot

import (
	"math"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// retreats takes the best retreat of any dislodged unit, then the best of those
// left, so that no two collide. A unit with nowhere left to go disbands.
func retreats(v *outlook, b bounds) []adj.Order {
	standing := slices.Clone(v.position.Units)
	waiting := slices.DeleteFunc(slices.Clone(v.position.Dislodged), func(d adj.DislodgedUnit) bool { return d.Power != v.power })
	slices.SortFunc(waiting, func(a, b adj.DislodgedUnit) int { return byPower(a.Unit, b.Unit) })
	var orders []adj.Order
	for len(waiting) > 0 {
		chosen, order, most := 0, waiting[0].Disband(), math.Inf(-1)
		for i, d := range waiting {
			for _, to := range d.Retreats {
				if slices.ContainsFunc(orders, func(o adj.Order) bool { return o.To.Province == to.Province }) {
					continue
				}
				score := v.scoreStanding(append(standing, movedTo(d.Unit, to)))
				if b.barred[to.Province] {
					score -= victoryWorth
				}
				if score > most {
					chosen, order, most = i, d.Retreat(to), score
				}
			}
		}
		if order.Kind == adj.Retreat {
			standing = append(standing, movedTo(order.Unit, order.To))
		}
		orders, waiting = append(orders, order), slices.Delete(waiting, chosen, chosen+1)
	}
	return orders
}

func movedTo(u adj.Unit, to adj.Place) adj.Unit {
	u.Place = to
	return u
}

// scoreStanding scores units where they stand.
func (v *outlook) scoreStanding(units []adj.Unit) float64 {
	units = slices.SortedFunc(slices.Values(units), byPower)
	ends := make([]adj.Ending, len(units))
	for i, u := range units {
		ends[i].Place = u.Place
	}
	return v.score(units, ends)
}
