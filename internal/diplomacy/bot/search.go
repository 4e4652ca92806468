package bot

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	horizon         = 3     // rivals' units further off than this are left out
	initiativeWorth = 0.06  // of each attack, for each point of the weight above 1
	daringWorth     = 0.4   // of the spread of a plan's scores, likewise
	repeatCost      = 0.008 // of each earlier use of a move: enough to part equal plans only
	repeatsCounted  = 5
	guessRate       = 0.39 // the number of guesses, over the root of the effort
	doubt           = 0.73 // a change is dropped when it trails by this many standard errors
)

// The weights that rivals are taken to have.
const (
	rivalLeader   = 7.3
	rivalGarrison = 0.72
	rivalNeutrals = 1.3
)

// search finds one power's orders for a movement phase.
type search struct {
	rules      adj.Rules
	dice       *rand.Rand
	near       *adj.Position // the units within the horizon, sorted by power
	own        *force
	rivals     []*mix
	stale      map[[2]adj.Province]float64 // the cost of repeating a move
	zeal       float64                     // the worth of an attack, whatever comes of it
	deadlocked bool

	workspace     adj.Workspace
	effort, spent int
	err           error
}

// A guess is an order for every unit in the search: what the rivals might do,
// with room for the power's own plan.
type guess []adj.Order

func newSearch(r Request, t Terms, m Memory, v *outlook, dice *rand.Rand) *search {
	s := &search{rules: r.Rules, dice: dice, effort: r.Effort, near: nearby(r.Position, r.Power)}
	units := s.near.Units
	for first, end := 0, 0; first < len(units); first = end {
		power := units[first].Power
		for end < len(units) && units[end].Power == power {
			end++
		}
		if power == r.Power {
			s.own = newForce(v, units[first:end], first, dice)
			s.own.bounds = newBounds(r.Position, r.Rules, power, t)
			s.own.solo = r.Without.Groups
			continue
		}
		// A rival is taken to gang up on the leader, as people do.
		w := evenWeights()
		w[wLeader], w[wGarrison], w[wNeutrals] = rivalLeader, rivalGarrison, rivalNeutrals
		theirs := newOutlook(v.index, r.Position, power, w, r.Victory)
		rival := &mix{force: newForce(theirs, units[first:end], first, dice)}
		for _, e := range t.Expected {
			if e.Power == power {
				agreed := Terms{KeepOut: e.KeepOut, Promised: e.Orders}
				if e.Peace {
					agreed.Peace = []adj.Power{r.Power}
				}
				rival.agreed, rival.trust = newBounds(r.Position, r.Rules, power, agreed), e.Trust
			}
		}
		s.rivals = append(s.rivals, rival)
	}
	if s.own == nil {
		return s
	}
	s.recall(m)
	s.zeal = initiativeWorth * (v.weights[wInitiative] - 1)
	s.unsettle(m.Stalled)
	return s
}

// nearby also puts the units in a fixed order, so that the order in which a
// position lists them changes no decision.
func nearby(p *adj.Position, power adj.Power) *adj.Position {
	var own []adj.Province
	for _, u := range p.UnitsOf(power) {
		own = append(own, u.Province)
	}
	steps := p.Board.Steps(own...)
	near := p.Clone()
	near.Units = slices.DeleteFunc(near.Units, func(u adj.Unit) bool { return !within(steps[u.Province], horizon) })
	slices.SortFunc(near.Units, byPower)
	return near
}

func byPower(a, b adj.Unit) int {
	return cmp.Or(cmp.Compare(a.Power, b.Power), cmp.Compare(a.Province, b.Province))
}

func (s *search) recall(m Memory) {
	s.stale = map[[2]adj.Province]float64{}
	note := func(from, to adj.Province) {
		if times := m.timesUsed(moveName(s.own.outlook.board, from, to)); times > 0 {
			s.stale[[2]adj.Province{from, to}] = repeatCost * float64(min(times, repeatsCounted))
		}
	}
	for _, u := range s.own.units {
		for _, to := range s.own.outlook.board.Neighbors(u.Province) {
			note(u.Province, to)
		}
	}
	for _, c := range s.own.convoys {
		note(s.own.units[c.army].Province, c.to)
	}
}

// run spends the effort in four parts. It drafts plans against the rivals'
// obvious ones, finds the rivals' replies to the drafts, weighs all their plans by
// regret matching, and improves the best draft against the lot.
func (s *search) run() plan {
	size := min(max(int(guessRate*math.Sqrt(float64(s.effort))), 3), 40)
	for _, rival := range s.rivals {
		for range size {
			rival.add(rival.force.sketch())
		}
		rival.obvious = size
	}
	own := &mix{force: s.own}
	const drafts = 3
	for i := range drafts {
		own.add(s.improve(s.own, s.own.sketch(), s.guesses(size/3+1, 0), s.effort*(i+1)/12))
	}
	s.findReplies(own, s.effort*35/100)
	s.matchRegrets(own, s.effort*47/100)
	guesses := s.guesses(size, min(1, waryPart*s.own.outlook.weights[wWariness]))
	return s.improve(s.own, s.best(own, guesses), guesses, s.effort)
}

// expect gives a plan's mean score against fresh guesses.
func (s *search) expect(p plan) float64 {
	const size = 100
	for _, rival := range s.rivals {
		for range size {
			rival.add(rival.force.sketch())
		}
		rival.obvious = size
	}
	var t trend
	for _, g := range s.guesses(size, 0) {
		t.add(s.try(s.own, p, g))
	}
	return t.mean()
}

// findReplies gives each neighbour two plans made to beat the power's drafts.
func (s *search) findReplies(own *mix, until int) {
	neighbors := s.neighbors()
	left := 2 * len(neighbors)
	for _, rival := range slices.Repeat(neighbors, 2) {
		guesses := s.guesses(len(own.plans), 0)
		for i, g := range guesses {
			copy(g[own.force.first:], own.plans[i])
		}
		rival.add(s.improve(rival.force, pick(s.dice, rival.plans), guesses, s.spent+(until-s.spent)/left))
		left--
	}
}

// guesses draws what the rivals might do: for the wary part of them by regret
// matching's weights, and for the rest one plan after another.
func (s *search) guesses(n int, wary float64) []guess {
	all := make([]guess, n)
	for i := range all {
		all[i] = make(guess, len(s.near.Units))
	}
	for _, rival := range s.rivals {
		for i, k := range s.dice.Perm(rival.obvious)[:n] {
			if s.dice.Float64() < wary {
				k = draw(s.dice, rival.played)
			}
			copy(all[i][rival.force.first:], rival.plans[k])
			if (float64(i)+0.5)/float64(n) < rival.trust {
				rival.force.conform(plan(all[i][rival.force.first:][:len(rival.force.units)]), rival.agreed)
			}
		}
	}
	return all
}

// try adjudicates a force's plan within a guess, and scores the outcome for it.
func (s *search) try(f *force, p plan, g guess) float64 {
	copy(g[f.first:], p)
	s.spent++
	ends, err := s.workspace.Try(s.near, s.rules, g)
	if err != nil {
		s.err = err
		return 0
	}
	return f.outlook.score(s.near.Units, ends)
}

// taste is what the player thinks of its own plan, whatever comes of it.
func (s *search) taste(f *force, p plan) (total float64) {
	if f != s.own {
		return 0
	}
	for i := range p {
		if o := &p[i]; o.Kind == adj.Move {
			total -= s.stale[[2]adj.Province{o.Unit.Province, o.To.Province}]
			if s.own.outlook.contested[o.To.Province] {
				total += s.zeal
			}
		}
	}
	return total
}

// rate fills in a plan's score against each guess, and gives their merit.
func (s *search) rate(f *force, p plan, guesses []guess, scores []float64) float64 {
	taste := s.taste(f, p)
	for i, g := range guesses {
		scores[i] = s.try(f, p, g) + taste
	}
	return s.merit(f, scores)
}

// merit is the mean score, plus some of the spread for a daring player and less
// some for a timid one.
func (s *search) merit(f *force, scores []float64) float64 {
	var t trend
	for _, score := range scores {
		t.add(score)
	}
	return t.mean() + daringWorth*(f.outlook.weights[wDaring]-1)*t.spread()
}

// best gives the plan of most merit among those that the effort left can rate.
func (s *search) best(own *mix, guesses []guess) plan {
	best, most := own.plans[0], math.Inf(-1)
	scores := make([]float64, len(guesses))
	for _, p := range own.plans {
		if s.spent+len(guesses) > s.effort {
			break
		}
		if merit := s.rate(s.own, p, guesses, scores); merit > most {
			best, most = p, merit
		}
	}
	return best
}

// improve regroups a plan again and again, keeping each change that does better
// against the guesses, until so many adjudications are spent.
func (s *search) improve(f *force, p plan, guesses []guess, until int) plan {
	n := len(guesses)
	if s.spent+n > until {
		return p
	}
	scores, trial := make([]float64, n), make([]float64, n)
	merit := s.rate(f, p, guesses, scores)
	p, next := slices.Clone(p), make(plan, len(p))
	// A small force runs out of changes long before the effort runs out.
	patience := 60 * len(p)
	for idle := 0; s.spent+n <= until && idle < patience; idle++ {
		copy(next, p)
		f.regroup(next)
		if slices.EqualFunc(next, p, adj.Order.Equal) || !s.race(f, next, guesses, scores, trial) {
			continue
		}
		if m := s.merit(f, trial); m > merit {
			p, next, scores, trial, merit, idle = next, p, trial, scores, m, 0
		}
	}
	return p
}

// race is rate for a challenger, and gives up as soon as it clearly trails.
func (s *search) race(f *force, p plan, guesses []guess, champion, scores []float64) bool {
	taste := s.taste(f, p)
	var lead trend
	start := s.dice.IntN(len(guesses))
	for k := range guesses {
		i := (start + k) % len(guesses)
		scores[i] = s.try(f, p, guesses[i]) + taste
		lead.add(scores[i] - champion[i])
		if k >= 1 && lead.mean()+doubt*lead.spread()/math.Sqrt(float64(k)) < 0 || k >= 5 && lead.squares == 0 {
			return false
		}
	}
	return true
}

// trend is a running mean and standard deviation.
type trend struct{ n, sum, squares float64 }

func (t *trend) add(x float64)   { t.n, t.sum, t.squares = t.n+1, t.sum+x, t.squares+x*x }
func (t *trend) mean() float64   { return t.sum / t.n }
func (t *trend) spread() float64 { return math.Sqrt(max(0, t.squares/t.n-t.mean()*t.mean())) }
