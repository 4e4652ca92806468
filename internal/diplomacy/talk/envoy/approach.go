package envoy

import (
	"cmp"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// A Letter is what an envoy writes unasked.
type Letter struct {
	To     adj.Power
	Points []deal.Point
}

const (
	maxCourted = 3 // powers for which it seeks a proposal in one phase
	quietTurns = 6 // after each so many without a capture, it speaks of a draw
	shameYears = 2 // after its own betrayal, for which it asks nothing of the victim
)

// Approach gives its own letters to some powers, once in each movement phase.
func (e *Envoy) Approach(open []adj.Power) (letters []Letter) {
	if e.pos.Phase.Kind != adj.Movement || e.mind.Approached == e.pos.Phase {
		return nil
	}
	e.mind.Approached = e.pos.Phase
	open, courted := slices.Clone(open), 0
	e.dice.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	for _, p := range open {
		var points []deal.Point
		switch r := e.mind.With[p]; {
		case r == nil:
		case r.Betrayals > 0 && !r.Told:
			r.Told, points = true, []deal.Point{{Intent: deal.Reproach, Breach: r.Wrong}}
		case e.mind.Quiet > 0 && e.mind.Quiet%quietTurns == 0:
			points = []deal.Point{{Intent: deal.Draw, Unsure: true}}
		case courted < maxCourted && e.courts(p):
			courted++
			if terms := e.firstGood(p, e.proposals(p)); terms != nil {
				r.Rebuffs++
				points = []deal.Point{e.offer(p, deal.Propose, terms)}
			}
		}
		if points != nil {
			letters = append(letters, Letter{p, points})
		}
	}
	return letters
}

// courts reports whether a power is worth a proposal. Each that came to nothing makes
// it wait longer.
func (e *Envoy) courts(p adj.Power) bool {
	r, now := e.mind.With[p], e.pos.Phase
	waited := 2*(now.Year-r.Offered.Year) + int(now.Season) - int(r.Offered.Season)
	ashamed := r.Guilt.In != adj.Phase{} && now.Year < r.Guilt.In.Year+shameYears
	return waited > 0 && waited >= min(2*r.Rebuffs-1, 8) && !ashamed && r.Trust >= leastTrust && !e.leads(p) &&
		(e.touches(e.self, p) || e.leader() != adj.NoPower)
}

func (e *Envoy) proposals(p adj.Power) []deal.Terms {
	if !e.mind.With[p].atPeace() {
		return e.standing(p)
	}
	asked, given := e.supports(p)
	return slices.Concat(asked, given, e.standing(p)[:1])
}

// standing lists the lasting deals that it might have with a power, the best first.
func (e *Envoy) standing(p adj.Power) []deal.Terms {
	first := deal.Term{Kind: deal.Peace}
	if enemy := cmp.Or(e.leader(), e.commonNeighbour(p, e.resents)); enemy != adj.NoPower && enemy != p {
		first = deal.Term{Kind: deal.Alliance, Against: enemy}
	} else if e.character.warlike && !e.mind.With[p].atPeace() {
		if enemy := e.commonNeighbour(p, func(q adj.Power) bool { return e.mind.With[q] == nil || !e.mind.With[q].atPeace() }); enemy != adj.NoPower {
			first = deal.Term{Kind: deal.Alliance, Against: enemy}
		}
	}
	return []deal.Terms{{first}, e.buffer(p)}
}

func (e *Envoy) resents(p adj.Power) bool {
	return e.mind.With[p] != nil && e.mind.With[p].Trust < leastTrust
}

func (e *Envoy) leader() adj.Power {
	powers := e.pos.Board.Powers()
	if p := slices.MaxFunc(powers, func(a, b adj.Power) int { return len(e.pos.CentersOf(a)) - len(e.pos.CentersOf(b)) }); e.leads(p) {
		return p
	}
	return adj.NoPower
}

// commonNeighbour is the third power, of some sort, with the most centres in reach of both.
func (e *Envoy) commonNeighbour(p adj.Power, is func(adj.Power) bool) (found adj.Power) {
	count := func(q adj.Power, near func(adj.Province) bool) int {
		return len(slices.DeleteFunc(e.pos.CentersOf(q), func(c adj.Province) bool { return !near(c) }))
	}
	own, theirs, most := e.within(e.self), e.within(p), 0
	for _, q := range e.pos.Board.Powers() {
		if n := count(q, own) * count(q, theirs); q != p && q != e.self && n > most && is(q) {
			found, most = q, n
		}
	}
	return found
}

// buffer proposes to keep empty the vacant province, no centre, that most units of the
// two can enter. It is nil if there is none.
func (e *Envoy) buffer(p adj.Power) (terms deal.Terms) {
	b, most := e.pos.Board, 0
	entering := func(q adj.Power, at adj.Province) int {
		return len(slices.DeleteFunc(e.pos.UnitsOf(q), func(u adj.Unit) bool { return !b.Reaches(u.Type, u.Place, at) }))
	}
	for _, at := range b.Provinces() {
		if _, held := e.pos.UnitAt(at); held || b.IsCenter(at) {
			continue
		}
		if n := entering(e.self, at) * entering(p, at); n > most {
			terms, most = deal.Terms{{Kind: deal.KeepOut, Province: at}}, n
		}
	}
	return terms
}

// supports finds, in a plan for it and a friend together, a move of its own that the
// friend would help and one of the friend's that it would. Either list may be empty.
func (e *Envoy) supports(p adj.Power) (asked, given []deal.Terms) {
	if e.pos.Phase.Kind != adj.Movement {
		return nil, nil
	}
	joint, err := bot.PlanWith(e.weighing, e.terms(adj.NoPower, nil), p)
	e.note(err)
	across := func(helpers, movers []adj.Order) (found []deal.Terms) {
		for _, move := range movers {
			var terms deal.Terms
			for _, o := range helpers {
				if move.Kind == adj.Move && o.Target == move.Unit && o.To.Province == move.To.Province {
					terms = append(terms, deal.Give(o))
				}
			}
			if held, _ := e.pos.UnitAt(move.To.Province); terms != nil && e.foreign(p, held.Power) && e.foreign(p, e.pos.Owners[move.To.Province]) {
				if found == nil || e.pos.Board.IsCenter(move.To.Province) {
					found = []deal.Terms{append(terms, deal.Give(move))}
				}
			}
		}
		return found
	}
	return across(joint.Partner, joint.Own), across(joint.Own, joint.Partner)
}

func (e *Envoy) foreign(friend, p adj.Power) bool { return p != e.self && p != friend }
