package bot

import (
	"errors"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/tactics"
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
	v, dice, err := beforeMoves(r, t)
	if err != nil || !r.Position.CanAct(r.Power) {
		return Appraisal{}, err
	}
	const mostGuesses = 300
	guesses := min(v.request.Effort/8+1, mostGuesses)
	found := v.searchMoves(dice, guesses)
	score := found.search.Expect(found.plan, v.aims(adj.NoPower))
	return Appraisal{Orders: found.orders(), Score: score, Adjudications: found.search.Spent}, nil
}

// PlanWith finds orders for the power and a partner at peace with it that do well
// for the two together, within the request's effort. A support of one for the
// other is worth proposing; [Appraise] tells what it brings each of them.
func PlanWith(r Request, t Terms, partner adj.Power) (JointPlan, error) {
	if _, _, err := beforeMoves(r, t); err != nil {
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
	t.Promised = slices.Clone(t.Promised)
	for i := range t.Promised {
		t.Promised[i].Target.Power = adj.NoPower
	}
	t.Expected = slices.DeleteFunc(slices.Clone(t.Expected), func(e Expectation) bool { return e.Power == partner })
	v, dice, err := beforeMoves(r, t)
	if err != nil || !r.Position.CanAct(r.Power) {
		return JointPlan{}, err
	}
	found := v.searchMoves(dice, 0)
	joint := JointPlan{Adjudications: found.search.Spent}
	for _, o := range found.orders() {
		o.Unit, _ = apart.UnitAt(o.Unit.Province)
		o.Target, _ = apart.UnitAt(o.Target.Province)
		if o.Power = o.Unit.Power; o.Power == partner {
			joint.Partner = append(joint.Partner, o)
		} else {
			joint.Own = append(joint.Own, o)
		}
	}
	return joint, nil
}

func beforeMoves(r Request, t Terms) (*outlook, *rand.Rand, error) {
	r, err := r.checked()
	if err != nil {
		return nil, nil, err
	}
	if r.Position.Phase.Kind != adj.Movement {
		return nil, nil, errNotMovement
	}
	dice := r.dice()
	return newOutlook(r, t, r.Memory.observe(r, dice)), dice, nil
}

// barred gives the provinces that a power's terms keep it out of.
func (v *outlook) barred(power adj.Power, t Terms) (barred field.PerProvince[bool]) {
	spared := func(other adj.Power) bool {
		return other != power && other != adj.NoPower && slices.Contains(t.Peace, other)
	}
	for _, at := range v.board.Provinces() {
		barred[at] = slices.Contains(t.KeepOut, at) || spared(v.position.Owners[at])
	}
	for _, u := range v.position.Units {
		barred[u.Province] = barred[u.Province] || spared(u.Power)
	}
	return barred
}

// promises gives the legal orders among those that a power has promised, as played.
func (v *outlook) promises(power adj.Power, t Terms) (legal []adj.Order) {
	for _, o := range t.Promised {
		o.Power = power
		if rulings, err := adj.Check(v.position, v.request.Rules, power, []adj.Order{o}); err == nil && !rulings[0].Illegal() && rulings[0].Stands {
			legal = append(legal, rulings[0].Played)
		}
	}
	return legal
}

func (t *turn) bounds(power adj.Power, terms Terms) *tactics.Bounds {
	if len(terms.KeepOut)+len(terms.Peace)+len(terms.Promised) == 0 {
		return nil
	}
	b := &tactics.Bounds{Barred: t.outlook.barred(power, terms), Promised: map[field.UnitID]field.Order{}}
	for _, o := range t.outlook.promises(power, terms) {
		if i, packed, ok := t.scene.Pack(o); ok {
			b.Promised[i] = packed
		}
	}
	return b
}

func (t *turn) pacts() (pacts []tactics.Pact) {
	v := t.outlook
	for _, e := range v.terms.Expected {
		agreed := Terms{KeepOut: e.KeepOut, Promised: e.Orders}
		if e.Peace {
			agreed.Peace = []adj.Power{v.power}
		}
		if v.isRival(e.Power) {
			pacts = append(pacts, tactics.Pact{Power: e.Power, Bounds: t.bounds(e.Power, agreed), Trust: e.Trust, Friend: v.isFriend(e)})
		}
	}
	return pacts
}

// isFriend reports whether a peace binds both sides. As far as it is trusted, the
// player then values the position as if that peace will last.
func (v *outlook) isFriend(e Expectation) bool {
	return e.Peace && v.isRival(e.Power) && slices.Contains(v.terms.Peace, e.Power)
}
