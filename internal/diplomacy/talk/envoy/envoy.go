// Package envoy is the side of a computer player that bargains: it weighs proposals
// with the player's search, makes its own, keeps its deals or breaks them, and learns
// whom to trust. It deals in the points of letters, and never in their words.
//
// It is never shown any orders on file, its own included, and weighs deals with other
// dice than it orders with. So an answer cannot repeat them.
package envoy

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// appraisalEffort is the most adjudications for weighing one set of terms.
const appraisalEffort = 1000

// An Envoy bargains for one power in one position. Its methods change its mind.
type Envoy struct {
	Mood    bot.Temperament
	Posture bot.Posture

	request   bot.Request
	weighing  bot.Request
	mind      *Mind
	pos       *adj.Position
	self      adj.Power
	character character
	dice      *rand.Rand
	// appraised keeps the scores that this envoy has worked out, by their terms.
	appraised map[string]float64
	err       error
}

// New makes the envoy of a request's power. Holders has a number for each power that
// it can deal with, which changes with its player: a new player inherits neither
// deals nor blame.
func New(r bot.Request, mind *Mind, holders map[adj.Power]int) (*Envoy, error) {
	glance := r
	glance.Effort = 1
	d, err := bot.Decide(glance)
	if err != nil {
		return nil, err
	}
	if r.Victory <= 0 {
		r.Victory = r.Position.Board.Victory()
	}
	e := &Envoy{
		Mood: d.Reasoning.Mood, Posture: d.Reasoning.Posture, request: r, weighing: r, mind: mind, pos: r.Position, self: r.Power,
		character: characterOf(d.Reasoning.Mood, d.Reasoning.Posture), appraised: map[string]float64{},
		dice: rand.New(rand.NewPCG(r.Seed, uint64(r.Position.Phase.Year)<<16|uint64(r.Position.Phase.Season)<<8|uint64(r.Power))),
	}
	// The mood has been rolled, and other dice must not roll another.
	e.weighing.Seed, e.weighing.Memory = e.dice.Uint64(), d.Memory
	e.weighing.Memory.Moves = r.Memory.Moves
	if r.Effort <= 0 || r.Effort > appraisalEffort {
		e.weighing.Effort = appraisalEffort
	}
	// Of the movement to come, only the units that stand now are known.
	e.weighing.Position = r.Position.Clone()
	e.weighing.Position.Phase, e.weighing.Position.Dislodged = deal.Coming(r.Position.Phase), nil

	known := mind.With
	mind.With = map[adj.Power]*Relation{}
	for p, holder := range holders {
		if p == e.self || !e.pos.Survives(p) {
			continue
		}
		if mind.With[p] = known[p]; known[p] == nil || known[p].Holder != holder {
			mind.With[p] = &Relation{Holder: holder, Trust: e.character.firstTrust}
		}
	}
	return e, nil
}

// Err is the first fault of the search, after which nothing that the envoy said counts.
func (e *Envoy) Err() error { return e.err }

func (e *Envoy) note(err error) {
	if err != nil {
		e.err = errors.Join(e.err, err)
	}
}

func (e *Envoy) partners() []adj.Power { return slices.Sorted(maps.Keys(e.mind.With)) }

// Decide gives the power's orders. It keeps its deals, unless breaking those with one
// partner gains more than its honour is worth.
func (e *Envoy) Decide() (bot.Decision, error) {
	victim, most := adj.NoPower, e.character.honour
	for _, p := range e.partners() {
		if e.pos.Phase.Kind != adj.Movement || !e.mind.With[p].Terms.Has(e.binds) || !e.touches(e.self, p) {
			continue
		}
		if gain := e.appraise(e.freeOf(p)) - e.appraise(e.terms(adj.NoPower, nil)); gain > most {
			victim, most = p, gain
		}
	}
	d, err := bot.DecideUnder(e.request, e.freeOf(victim))
	return d, errors.Join(err, e.err)
}

// Advise gives orders for a person that keep their deals, by partner. It trusts each
// partner as a neutral player would at first.
func Advise(r bot.Request, deals map[adj.Power]deal.Terms) (bot.Decision, error) {
	e := Envoy{pos: r.Position, self: r.Power, mind: &Mind{With: map[adj.Power]*Relation{}}}
	for p, terms := range deals {
		e.mind.With[p] = &Relation{Terms: terms, Trust: neutralTrust}
	}
	return bot.DecideUnder(r, e.freeOf(adj.NoPower))
}

// Expected is what the others have promised it.
func (e *Envoy) Expected() []bot.Expectation { return e.freeOf(adj.NoPower).Expected }

func (e *Envoy) binds(t deal.Term) bool { return t.Binds(e.self) }
