package baseline

import (
	"math/rand/v2"

	adj "pbem.example/judge/adjudicator"
)

// Random gives each of a power's units one of its legal orders, all equally
// likely, and in Winter makes the builds or removals owed in the same way.
func Random(p *adj.Position, rules adj.Rules, power adj.Power, dice *rand.Rand) (orders []adj.Order) {
	places := toOrder(p, power)
	if p.Phase.Kind == adj.Adjustments {
		dice.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
		places = places[:max(p.Owed(power), -p.Owed(power))]
	}
	for _, in := range places {
		if legal := adj.LegalOrders(p, rules, in); len(legal) > 0 {
			orders = append(orders, legal[dice.IntN(len(legal))])
		}
	}
	return orders
}

// toOrder lists the provinces for which a power can give an order.
func toOrder(p *adj.Position, power adj.Power) (places []adj.Province) {
	switch {
	case p.Phase.Kind == adj.Retreats:
		for _, d := range p.Dislodged {
			if d.Power == power {
				places = append(places, d.Province)
			}
		}
	case p.Phase.Kind == adj.Adjustments && p.Owed(power) > 0:
		places = p.BuildSites(power)
	default:
		for _, u := range p.UnitsOf(power) {
			places = append(places, u.Province)
		}
	}
	return places
}
