// Package tactics searches for a power's orders in a movement phase.
//
// It first works out what each neighbour has reason to do. It then drafts plans
// against those guesses, finds what would refute each draft, drafts again, and
// draws one draft from the mix that is hardest to exploit.
package tactics

import (
	"math"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

// How the effort is spent. The numbers of rounds and of guesses grow with its root.
const (
	leastToThink = 2500 // with less, obvious plans are the better guesses
	thinkPart    = 0.5  // goes to the rivals' plans
	roundRate    = 0.08
	mostRounds   = 40
	guessRate    = 0.35
	mostGuesses  = 100
)

const (
	thinkGuesses    = 8    // a rival's plan is made against so many
	thinkObvious    = 0.6  // the part of them that are obvious plans in the second round; it then falls
	obviousPart     = 0.2  // the same, of the player's own guesses
	waryPart        = 0.25 // how often the rivals are taken to find a refutation, at a wariness of 1
	trainingGuesses = 6    // as thinkGuesses, in [Search.PlayAll]
	memoBits        = 12
)

// What a rival is taken to see in a centre beside its learnt value, since most
// players want centres now.
const (
	rivalKeeps = 0.3
	rivalTakes = 0.7
)

// Setting is what a search starts from.
type Setting struct {
	Scene      *field.Scene
	Estimator  *value.Estimator
	Habits     *habit.Tables
	Dice       *rand.Rand
	Victory    int
	Watch      Watch // the rivals'
	FirstYear  bool
	NoRetreats bool // dislodged units are destroyed
}

// Player is the power that a search is for.
type Player struct {
	Aims     *Aims
	Bounds   *Bounds // nil if it is free
	Pacts    []Pact
	Wariness float32 // 1 is ordinary
	Whim     float32 // the most, in centres, that it gives up on an order for variety's sake
	Trials   int     // the guesses to set aside for [Search.Expect]
	Solo     bool    // its units give no support and no convoy
}

// Pact is what another power has agreed to.
type Pact struct {
	Power  adj.Power
	Bounds *Bounds
	Trust  float64 // the chance that it keeps to the bounds
	Friend bool    // the peace binds both
}

// Search finds orders in one scene. It is good for one question.
type Search struct {
	// Spent counts the adjudications so far.
	Spent int

	scene     *field.Scene
	dice      *rand.Rand
	battle    *field.Battle
	estimator *value.Estimator
	forces    []*force

	own    *force // that of the Player
	pacts  []Pact
	trials []guess

	trial Plan
	memo  [1 << memoBits]remembered
	tried map[uint64]bool
}

// NewSearch gets ready to search. Every power is taken to want only to do well.
func NewSearch(in Setting) *Search {
	units := in.Scene.Units
	s := &Search{
		scene: in.Scene, dice: in.Dice, battle: field.NewBattle(in.Scene), estimator: in.Estimator,
		trial: make(Plan, len(units)), tried: map[uint64]bool{},
	}
	s.battle.NoRetreats = in.NoRetreats
	worths := in.Estimator.Worths(in.Scene.State, adj.NoPower, 0)
	reader := habit.NewReader(in.Habits, in.Scene, in.FirstYear)
	for first, end := 0, 0; first < len(units); first = end {
		for end < len(units) && units[end].Power == units[first].Power {
			end++
		}
		f := newForce(in.Scene, reader, field.UnitID(first), field.UnitID(end), in.Dice)
		f.aims = NewAims(in.Scene.State, worths, f.power, in.Victory, in.Watch)
		s.forces = append(s.forces, f)
	}
	return s
}

// PlayAll gives a plan for every power at once: each improves its own against what
// the others have made so far. It is far cheaper than a search for each, and serves
// for training.
func (s *Search) PlayAll(rounds, effort int) Plan {
	all := make(Plan, len(s.scene.Units))
	for _, f := range s.forces {
		f.prefer(trainingLeaning(), 0)
		f.lay(all, f.sketch())
	}
	for round := range rounds {
		guesses := s.guesses(trainingGuesses, 1/float32(round+1))
		for _, f := range s.forces {
			plan := s.improve(f, all, guesses, s.Spent+effort*f.size()/len(all)/rounds)
			f.thought = append(f.thought, slices.Clone(plan))
			f.lay(all, plan)
		}
	}
	return all
}

// Play finds a plan for a power that has units in the scene.
func (s *Search) Play(p Player, effort int) Plan {
	s.own = s.forces[slices.IndexFunc(s.forces, func(f *force) bool { return f.power == p.Aims.Power })]
	thinkers := slices.DeleteFunc(slices.Clone(s.forces), func(f *force) bool { return !f.touches(s.own) })
	root := float32(math.Sqrt(float64(effort)))
	if len(thinkers) > 1 && effort >= leastToThink {
		s.think(thinkers, min(int(roundRate*root), mostRounds), int(thinkPart*float32(effort)))
	}
	// Up to here, and in these guesses, the dice fall alike under any terms.
	s.pacts = p.Pacts
	s.trials = s.guesses(p.Trials, obviousPart)
	guesses := s.guesses(min(max(int(guessRate*root), 2), mostGuesses), obviousPart)
	s.own.bounds, s.own.solo = p.Bounds, p.Solo
	s.own.prefer(ownLeaning(), p.Whim)
	s.aimAt(p.Aims)
	wary := min(waryPart*p.Wariness, 0.9)
	var held *line
	if s.needsLine() {
		held = s.findLine(s.Spent + (effort-s.Spent)/2)
	}
	if held == nil && s.scene.State.Fall && !p.Aims.alarmed() {
		draft, refutations := s.mix(guesses, wary, s.Spent+(effort-s.Spent)*3/4)
		return s.makeSure(draft, guesses, refutations, effort)
	}
	if held == nil {
		plan, _ := s.mix(guesses, wary, effort)
		return plan
	}
	draft, refutations := s.mix(guesses, wary, s.Spent+(effort-s.Spent)*2/3)
	guesses = append(guesses, refutations...)
	if plan := held.spare(draft, effort-2*len(guesses)); !held.outdoes(draft, guesses) {
		return plan
	}
	return draft
}

// think has each force make a plan, round after round. One round answers the
// others' obvious plans, as most players do, and the next what the others have
// made so far, as in fictitious play. Nobody knows how far ahead a rival looks, so
// that is drawn anew for each plan.
func (s *Search) think(forces []*force, rounds, until int) {
	left := 0
	for _, f := range forces {
		left += rounds * f.size()
		f.prefer(rivalLeaning(), 0)
		for _, c := range s.scene.Map.Centers {
			if s.scene.State.Owners[c] == f.power {
				f.aims.Prize[c] += rivalKeeps
			} else {
				f.aims.Prize[c] += rivalTakes
			}
		}
	}
	for round := range rounds {
		obvious := float32(1)
		if round%2 == 1 {
			obvious = 2 * thinkObvious / float32(round+1)
		}
		guesses := s.guesses(thinkGuesses, obvious)
		for _, f := range forces {
			f.aims.Haste = s.dice.Float32()
			f.thought = append(f.thought, s.improve(f, f.sketch(), guesses, s.Spent+(until-s.Spent)*f.size()/left))
			left -= f.size()
		}
	}
}

// guesses draws what every power might do: a part of the time an obvious plan,
// and otherwise one that it has thought out.
func (s *Search) guesses(n int, obvious float32) []guess {
	all := make([]guess, n)
	for i := range all {
		all[i].orders = make(Plan, len(s.scene.Units))
	}
	for _, f := range s.forces {
		// Dealing the plans out in turn errs less than drawing each afresh.
		for k, i := range s.dice.Perm(n) {
			switch {
			case len(f.thought) == 0 || (float32(k)+s.dice.Float32())/float32(n) > 1-obvious:
				f.lay(all[i].orders, f.sketch())
			case n > len(f.thought):
				f.lay(all[i].orders, f.thought[len(f.thought)-1-k%len(f.thought)])
			default:
				f.lay(all[i].orders, pick(s.dice, f.thought))
			}
		}
		loyalty := s.dice.Perm(n)
		for _, pact := range s.pacts {
			if pact.Power == f.power {
				for _, i := range loyalty[:int(min(max(pact.Trust, 0), 1)*float64(n)+0.5)] {
					all[i].bind(f, pact)
				}
			}
		}
	}
	return all
}

// bind makes a force keep to its pact.
func (g *guess) bind(f *force, pact Pact) {
	f.conform(g.orders, pact.Bounds)
	g.loyal |= field.Only(f.power)
	if pact.Friend {
		g.friends |= field.Only(f.power)
	}
}

// Expect gives the mean score, by some aims, of the plan that Play found, against
// the guesses that it set aside.
func (s *Search) Expect(p Plan, aims *Aims) float64 {
	s.aimAt(aims)
	var t trend
	for i := range s.trials {
		t.add(s.try(s.own, p, &s.trials[i]))
	}
	return t.mean()
}
