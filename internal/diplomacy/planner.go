package diplomacy

import (
	"errors"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// quoted is a person's own words, for a wording that refuses them.
type quoted struct{ Text string }

func quote(text string) quoted { return quoted{explain.Excerpt(text)} }

func (p *position) Find(words string) (movemaker.Phase, error) {
	phase, ok := notation.FindPhase(words)
	if !ok {
		return movemaker.Phase{}, p.maker.refuse("no_phase", quote(words))
	}
	return p.maker.phase(phase), nil
}

// Compare counts a name that is no phase as passed, so nothing waits for it.
func (p *position) Compare(id movemaker.PhaseID) int {
	phase, err := adj.ParsePhase(string(id))
	switch {
	case err != nil:
		return -1
	case p.over():
		return phase.Compare(p.stored.Ended.After)
	}
	return phase.Compare(p.now.Phase)
}

func (p *position) Echo(seat movemaker.SeatName, id movemaker.PhaseID, lines []string) (orders, notes []string) {
	power, err := p.rulebook.prepared.power(seat)
	if err != nil {
		return nil, []string{err.Error()}
	}
	phase, err := adj.ParsePhase(string(id))
	if err != nil {
		return nil, []string{p.maker.say("no_phase", quote(string(id)))}
	}
	entries, err := p.rulebook.prepared.reader().ReadAhead(phase.Kind, power, lines)
	if err != nil || len(ordersOf(entries)) > maxOrders {
		return nil, []string{p.maker.tooLong().Error()}
	}
	for i := range entries {
		e := &entries[i]
		if e.Kind == order.Understood {
			orders = append(orders, p.line(e.Read))
		}
		if note := p.voice(power).Entry(e); note != "" {
			notes = append(notes, note)
		}
	}
	return orders, p.maker.shorten(notes)
}

// Holds counts a dislodged unit as still being in its province, as well as the
// unit that drove it out.
func (p *position) Holds(term string) (bool, error) {
	want, err := p.rulebook.prepared.reader().Unit(term)
	if err != nil {
		return false, p.refuseName("no_term", term, err)
	}
	fits := func(u adj.Unit, there bool) bool {
		return there && (want.Power == adj.NoPower || want.Power == u.Power) && (want.Type == adj.NoType || want.Type == u.Type) &&
			(want.Coast == adj.NoCoast || want.Coast == u.Coast)
	}
	d, dislodged := p.now.DislodgedAt(want.Province)
	return fits(p.now.UnitAt(want.Province)) || fits(d.Unit, dislodged), nil
}

// refuseName words the reader's failure to find a province.
func (p *position) refuseName(wording, text string, err error) error {
	var unknown *order.NameError
	if !errors.As(err, &unknown) {
		return err
	}
	return p.maker.refuse(wording, struct {
		quoted
		Provinces []string
	}{quote(text), explain.Each(p.now.Board, unknown.Candidates, (*adj.Board).ProvinceName)})
}
