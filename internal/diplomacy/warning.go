package diplomacy

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/internal/diplomacy/talk/writing"
	"pbem.example/judge/internal/movemaker"
)

func (p *position) Warn(d movemaker.Delegate, seat movemaker.SeatName, orders movemaker.Orders) (string, error) {
	m, err := p.readMail(seat, orders, nil)
	if err != nil || p.now.Phase.Kind != adj.Movement {
		return "", err
	}
	partner, err := p.rulebook.prepared.power(d.Seat)
	if err != nil {
		return "", err
	}
	mind, err := p.mindOf(d, partner)
	if err != nil || mind.With[m.power] == nil || mind.With[m.power].Holder != d.Partners[seat] {
		return "", err
	}
	terms := mind.With[m.power].Terms
	var played []adj.Order
	for _, o := range m.earlier.orders() {
		o.Power = m.power
		played = append(played, p.now.AsRead(o))
	}
	// The partner's orders are secret, so its units are taken to do as promised, or else to hold.
	for _, u := range p.now.UnitsOf(partner) {
		o := u.Hold()
		if i := slices.IndexFunc(terms, func(t deal.Term) bool { return t.Kind == deal.Order && t.Order.Unit.Province == u.Province }); i >= 0 {
			o = terms[i].Order
		}
		played = append(played, o)
	}
	var broken deal.Terms
	for _, breach := range terms.Breaches(p.now, played, m.power, partner) {
		broken = append(broken, breach.Term)
	}
	if len(broken) == 0 {
		return "", nil
	}
	pen := writing.Pen{Words: p.maker.words, Position: p.now, From: partner, To: m.power}
	return p.maker.say("breaks_deal", struct{ Partner, Terms string }{p.now.Board.PowerName(partner), pen.Recite(broken)}), nil
}
