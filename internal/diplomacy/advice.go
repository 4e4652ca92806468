package diplomacy

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/internal/diplomacy/talk/envoy"
	"pbem.example/judge/internal/diplomacy/talk/writing"
	"pbem.example/judge/internal/movemaker"
)

// dealsWith gives a computer's power, and what it has agreed with the present player of
// another. That player knows all of it.
func (p *position) dealsWith(d movemaker.Delegate, other adj.Power) (adj.Power, deal.Terms, error) {
	self, err := p.rulebook.prepared.power(d.Seat)
	if err != nil {
		return self, nil, err
	}
	mind, err := p.mindOf(d, self)
	if err != nil || mind.With[other] == nil || mind.With[other].Holder != d.Partners[p.rulebook.prepared.seat(other)] {
		return self, nil, err
	}
	return self, mind.With[other].Terms, nil
}

func (p *position) Advise(seat movemaker.SeatName, style movemaker.Style, seed uint64, players []movemaker.Delegate) (movemaker.Advice, error) {
	request, err := p.request(seat, style, seed)
	if err != nil || p.over() {
		return movemaker.Advice{}, err
	}
	deals := map[adj.Power]deal.Terms{}
	for _, d := range players {
		partner, terms, err := p.dealsWith(d, request.Power)
		if err != nil {
			return movemaker.Advice{}, err
		}
		deals[partner] = terms
	}
	decision, err := envoy.Advise(request, deals)
	if err != nil {
		return movemaker.Advice{}, err
	}
	return p.advice(decision)
}

func (p *position) Warn(d movemaker.Delegate, seat movemaker.SeatName, orders movemaker.Orders) (string, error) {
	m, err := p.readMail(seat, orders, nil)
	if err != nil || p.now.Phase.Kind != adj.Movement {
		return "", err
	}
	partner, terms, err := p.dealsWith(d, m.power)
	if err != nil {
		return "", err
	}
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
	return p.recite("breaks_deal", partner, m.power, broken), nil
}

func (p *position) Deals(d movemaker.Delegate, seat movemaker.SeatName) (string, error) {
	power, err := p.rulebook.prepared.power(seat)
	if err != nil {
		return "", err
	}
	partner, terms, err := p.dealsWith(d, power)
	return p.recite("deal", partner, power, terms), err
}

// recite quotes some terms as a computer would write them. Of none it says nothing.
func (p *position) recite(name string, computer, reader adj.Power, terms deal.Terms) string {
	if len(terms) == 0 {
		return ""
	}
	pen := writing.Pen{Words: p.maker.words, Position: p.now, From: computer, To: reader}
	return p.maker.say(name, struct{ Partner, Terms string }{p.now.Board.PowerName(computer), pen.Recite(terms)})
}
