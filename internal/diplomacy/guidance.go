package diplomacy

import (
	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/guide"
	"pbem.example/judge/internal/movemaker"
)

func (p *position) Guide(seat movemaker.SeatName, onFile movemaker.Orders, text string, lately []string) (movemaker.Guidance, error) {
	m, err := p.readMail(seat, onFile, nil)
	if err != nil {
		return movemaker.Guidance{}, err
	}
	g := guide.Guide{Words: p.maker.words, Reader: p.rulebook.prepared.reader(), Now: p.now, Power: m.power}
	if p.owes(m.power) {
		for _, u := range p.awaitingOrders(m.power) {
			g.Legal = append(g.Legal, adj.LegalOrders(p.now, p.rulebook.Options, u.Province)...)
		}
	}
	var units []adj.Province
	for _, name := range lately {
		if unit, ok := p.now.Board.FindProvince(name); ok {
			units = append(units, unit)
		}
	}
	facts, meant := g.Read(text, units)
	if meant.Kind == adj.NoOrder {
		return movemaker.Guidance{Facts: facts}, nil
	}
	offers, err := m.ask([]question{offerOf(meant)}, m.earlier)
	if len(offers) == 0 {
		facts = []string{p.maker.say("guide.filed", p.listed(meant))}
	}
	return movemaker.Guidance{Facts: facts, Offers: offers}, err
}
