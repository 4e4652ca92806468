package diplomacy

import (
	"cmp"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/listing"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

func (p *position) Menu(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Menu, error) {
	power, err := p.rulebook.prepared.power(seat)
	if err != nil || !p.owes(power) {
		return movemaker.Menu{}, err
	}
	set, _, err := p.fromFile(power, onFile)
	if err != nil {
		return movemaker.Menu{}, err
	}
	rulings, err := p.check(power, set)
	if err != nil {
		return movemaker.Menu{}, err
	}
	// Of a unit's several orders the last that stands is shown, or else the last.
	filed, waived := map[adj.Province]movemaker.ListedOrder{}, 0
	for _, standing := range []bool{false, true} {
		for i, f := range set {
			switch {
			case rulings[i].Stands != standing:
			case f.Kind == adj.Waive:
				waived++
			default:
				filed[f.Unit.Province] = p.listed(p.now.AsRead(f.Order))
			}
		}
	}
	var menu movemaker.Menu
	for _, u := range p.awaitingOrders(power) {
		decision := movemaker.Decision{Name: p.now.Board.ProvinceName(u.Province), Place: p.now.Board.FormatPlace(u.Place), Filed: filed[u.Province]}
		if u.Type != adj.NoType {
			decision.Name = listing.Unit(p.now.Board, u)
		}
		for _, o := range adj.LegalOrders(p.now, p.rulebook.stored.Options, u.Province) {
			decision.Orders = append(decision.Orders, p.listed(o))
			// A support is listed without the coast that reading it fills in.
			if read := p.now.AsRead(o); read.To != o.To && p.listed(read) == decision.Filed {
				decision.Filed = p.listed(o)
			}
		}
		menu.Decisions = append(menu.Decisions, decision)
	}
	slices.SortFunc(menu.Decisions, func(a, b movemaker.Decision) int { return cmp.Compare(a.Place, b.Place) })
	if menu.Due = len(menu.Decisions); p.now.Phase.Kind == adj.Adjustments {
		owed := p.now.Owed(power)
		menu.Due, menu.Decisions = max(owed, -owed), append(menu.Decisions, p.waivers(owed, waived)...)
	}
	return menu, nil
}

// awaitingOrders lists the units that a power may order. A centre to build in is a
// unit without a type.
func (p *position) awaitingOrders(power adj.Power) (units []adj.Unit) {
	switch {
	case p.now.Phase.Kind == adj.Retreats:
		for _, d := range p.now.Dislodged {
			if d.Power == power {
				units = append(units, d.Unit)
			}
		}
	case p.now.Phase.Kind == adj.Adjustments && p.now.Owed(power) > 0:
		for _, site := range p.now.BuildSites(power) {
			units = append(units, adj.Unit{Power: power, Place: adj.Place{Province: site}})
		}
	default:
		units = p.now.UnitsOf(power)
	}
	return units
}

func (p *position) waivers(builds, waived int) (decisions []movemaker.Decision) {
	waive := p.listed(adj.Order{Kind: adj.Waive})
	for i := range builds {
		decisions = append(decisions, movemaker.Decision{Orders: []movemaker.ListedOrder{waive}})
		if i < waived {
			decisions[i].Filed = waive
		}
	}
	return decisions
}

func (p *position) listed(o adj.Order) movemaker.ListedOrder {
	b := p.now.Board
	listed := movemaker.ListedOrder{Notation: b.FormatOrder(o), Words: order.Words(b, o), Action: map[adj.OrderKind]movemaker.Action{
		adj.Hold: movemaker.Holds, adj.Move: movemaker.Moves, adj.SupportHold: movemaker.Supports, adj.SupportMove: movemaker.Supports,
		adj.Convoy: movemaker.Convoys, adj.Retreat: movemaker.Retreats, adj.Disband: movemaker.Disbands,
		adj.Build: movemaker.BuildsArmy, adj.Waive: movemaker.Waives,
	}[o.Kind]}
	if o.Kind == adj.Build {
		if o.To = o.Unit.Place; o.Unit.Type == adj.Fleet {
			listed.Action = movemaker.BuildsFleet
		}
	}
	if o.Target.Province != adj.NoProvince {
		listed.Target = b.FormatPlace(o.Target.Place)
	}
	if o.To.Province != adj.NoProvince {
		listed.To = b.FormatPlace(o.To)
	}
	return listed
}
