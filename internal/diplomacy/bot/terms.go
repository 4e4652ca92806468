package bot

import (
	"errors"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Terms is what a power has agreed with others for one phase. The zero value
// binds nobody. Orders in it are as played: they name the true units, with their
// powers. One that is not legal in the position is passed over.
type Terms struct {
	KeepOut  []adj.Province // it neither enters these nor helps another in; a unit there may stay
	Peace    []adj.Power    // it neither moves nor helps a move against their units and centres
	Promised []adj.Order    // it gives these, even where they break the two above
	Expected []Expectation  // at most one for each other power
	Against  adj.Power      // it values this power's centres more; may be NoPower
}

// Expectation is what another power has agreed to.
type Expectation struct {
	Power   adj.Power
	Trust   float64        // the chance, from 0 to 1, that it keeps to all of this
	Peace   bool           // with the power that asks
	KeepOut []adj.Province // as in Terms
	Orders  []adj.Order
}

// Appraisal is the best plan found under some terms.
type Appraisal struct {
	Orders []adj.Order
	// Score is what the plan is expected to be worth, in centres. Only differences
	// mean anything, between appraisals of one request. Terms.Against steers the
	// plan, and adds nothing to the score.
	Score         float64
	Adjudications int
}

// JointPlan is a good plan for two powers that act as one.
type JointPlan struct {
	Own, Partner  []adj.Order // an order for each unit; supports may cross between the two
	Adjudications int
}

var errNotMovement = errors.New("the computer player weighs terms in movement phases only")

// Appraise finds the best plan under the terms, within the request's effort. To
// value a deal or a betrayal, appraise one request with it and without it.
func Appraise(r Request, t Terms) (Appraisal, error) {
	s, err := openSearch(r, t)
	if err != nil || s.own == nil {
		return Appraisal{}, err
	}
	p := s.run()
	t.Against = adj.NoPower
	plain, err := openSearch(r, t)
	if err != nil {
		return Appraisal{}, err
	}
	return Appraisal{Orders: p, Score: plain.expect(p), Adjudications: s.spent + plain.spent}, s.err
}

// PlanWith finds orders for the power and a partner at peace with it that do well
// for the two together, within the request's effort. A support of one for the
// other is worth proposing; [Appraise] tells what it brings each of them.
func PlanWith(r Request, t Terms, partner adj.Power) (JointPlan, error) {
	if _, err := openSearch(r, t); err != nil {
		return JointPlan{}, err
	}
	apart := r.Position
	r.Position = apart.Clone()
	for i, u := range apart.Units {
		if u.Power == partner {
			r.Position.Units[i].Power = r.Power
		}
	}
	for _, c := range apart.CentersOf(partner) {
		r.Position.Owners[c] = r.Power
	}
	r.Victory = len(apart.Board.Centers())
	s, err := openSearch(r, t)
	if err != nil || s.own == nil {
		return JointPlan{}, err
	}
	var joint JointPlan
	for _, o := range s.run() {
		o.Unit, _ = apart.UnitAt(o.Unit.Province)
		o.Target, _ = apart.UnitAt(o.Target.Province)
		if o.Power = o.Unit.Power; o.Power == partner {
			joint.Partner = append(joint.Partner, o)
		} else {
			joint.Own = append(joint.Own, o)
		}
	}
	joint.Adjudications = s.spent
	return joint, s.err
}

func openSearch(r Request, t Terms) (*search, error) {
	r, err := r.checked()
	if err != nil {
		return nil, err
	}
	if r.Position.Phase.Kind != adj.Movement {
		return nil, errNotMovement
	}
	dice := r.dice()
	m := r.Memory.observe(r, dice)
	return newSearch(r, t, m, r.outlook(m, t), dice), nil
}

// bounds is the terms that bind one force.
type bounds struct {
	barred   []bool // by Province
	promised []adj.Order
}

func newBounds(p *adj.Position, rules adj.Rules, power adj.Power, t Terms) bounds {
	b := bounds{barred: make([]bool, p.Board.NumProvinces()+1)}
	for _, at := range p.Board.Provinces() {
		u, _ := p.UnitAt(at)
		spared := func(other adj.Power) bool { return other != power && slices.Contains(t.Peace, other) }
		b.barred[at] = slices.Contains(t.KeepOut, at) || spared(u.Power) || spared(p.Owners[at])
	}
	for _, o := range t.Promised {
		o.Power = power
		if rulings, err := adj.Check(p, rules, power, []adj.Order{o}); err == nil && !rulings[0].Illegal() && rulings[0].Stands {
			b.promised = append(b.promised, rulings[0].Played)
		}
	}
	return b
}

// conform changes a plan as little as the bounds allow.
func (f *force) conform(p plan, b bounds) {
	if b.barred == nil {
		return
	}
	for i, o := range p {
		if b.barred[o.To.Province] {
			p[i] = f.units[i].Hold()
		}
	}
	keep := func() {
		for _, o := range b.promised {
			if i := f.unitIn[o.Unit.Province]; i != noUnit {
				p[i] = o
			}
		}
	}
	keep()
	f.mend(p)
	keep()
}
