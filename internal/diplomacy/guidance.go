package diplomacy

import (
	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
)

func (p *position) Guide(seat movemaker.SeatName, onFile movemaker.Orders, text string, lately []string, asked []movemaker.Offer) (movemaker.Guidance, error) {
	m, err := p.readMail(seat, onFile, nil)
	if err != nil {
		return movemaker.Guidance{}, err
	}
	g := m.guide()
	if p.owes(m.power) {
		for _, u := range p.awaitingOrders(m.power) {
			g.Legal = append(g.Legal, adj.LegalOrders(p.now, p.rulebook.stored.Options, u.Province)...)
		}
	}
	var units []adj.Province
	for _, name := range lately {
		if unit, ok := p.now.Board.FindProvince(name); ok {
			units = append(units, unit)
		}
	}
	facts, meant := g.Read(text, units)
	offered := m.offered(asked)
	was, amended := g.Amend(text, offered)
	if amended.Kind == adj.NoOrder && meant.Kind == adj.NoOrder {
		was, amended = g.Redirect(text, offered)
	}
	if amended.Kind == adj.NoOrder && p.now.Phase.Kind == adj.Adjustments {
		was, amended = g.Amend(text, m.earlier.orders())
	}
	var amends string
	if echoing := g.Echoing(text); len(echoing) == 1 && len(offered) > 0 {
		meant = g.Echo(echoing[0], offered[len(offered)-1])
	} else if amended.Kind != adj.NoOrder {
		meant, amends = amended, p.now.Board.Abbr(was.Unit.Province)
	}
	places := slice.Map(g.Places(text), p.now.Board.Abbr)
	if meant.Kind == adj.NoOrder {
		return movemaker.Guidance{Facts: facts, Places: places}, nil
	}
	offers, err := m.ask([]question{offerOf(meant)}, m.earlier)
	if facts = nil; len(offers) == 0 {
		facts = []string{p.maker.say("guide.filed", p.listed(meant))}
	}
	return movemaker.Guidance{Facts: facts, Offers: offers, Amends: amends, Places: places}, err
}

// offered gives the orders of those offers that have one.
func (m *orderMail) offered(offers []movemaker.Offer) (orders []adj.Order) {
	for _, offer := range offers {
		if o, err := notation.ParseOrder(m.at.now.Board, m.power, offer.Line); err == nil {
			orders = append(orders, o)
		}
	}
	return orders
}
