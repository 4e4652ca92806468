// Package bot is the computer player of Diplomacy. It sees the public position
// and its own memory, and nothing else.
//
// A decision goes in three stages. The power's standing picks a [Posture],
// which is a set of weights, and its [Temperament] nudges them. The weights tilt
// what package value has learnt that positions are worth. Last, package tactics
// tries plans against those that the rivals might have, within any [Terms].
package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// DefaultEffort is the number of adjudications that a decision may use.
const DefaultEffort = 40000

// Request is all that a decision depends on: equal requests get equal decisions.
type Request struct {
	Rules    adj.Rules
	Position *adj.Position
	Power    adj.Power
	Style    Style
	Memory   Memory // from this power's last decision; zero at first
	Seed     uint64 // may stay the same all game, since the phase and power are mixed in
	Effort   int    // the most adjudications to use; DefaultEffort if 0
	Victory  int    // the centres that win; the board's if 0
	Without  Parts
	// Map is the position's board, arranged. It only saves time, and may be nil.
	Map *field.Map
}

// Parts names parts of the player that can be turned off, to measure them.
type Parts struct {
	Postures bool // every weight stays at 1 all game
	Groups   bool // each unit acts alone, with no support or convoy
}

// Decision is a power's orders for one phase.
type Decision struct {
	Orders        []adj.Order // one for every unit, retreat, build or removal owed
	Memory        Memory      // for this power's next request
	Reasoning     Reasoning
	Adjudications int
}

// Decide gives a power's orders in a phase of any kind, and none if it has
// nothing to order. It changes nothing that the request points to.
func Decide(r Request) (Decision, error) { return DecideUnder(r, Terms{}) }

// DecideUnder is [Decide] for a power that keeps to terms. A retreat keeps to them
// unless the unit would be lost.
func DecideUnder(r Request, t Terms) (Decision, error) {
	r, err := r.checked()
	if err != nil {
		return Decision{}, err
	}
	dice := r.dice()
	d := Decision{Memory: r.Memory.observe(r, dice)}
	d.Reasoning.Posture = r.Style.pinned(d.Memory.Posture)
	d.Reasoning.Mood = d.Memory.Mood
	if !r.Position.CanAct(r.Power) {
		return d, nil
	}

	view := newOutlook(r, t, d.Memory)
	switch r.Position.Phase.Kind {
	case adj.Retreats:
		d.Orders = view.retreats()
	case adj.Adjustments:
		d.Orders = view.adjustments()
	default:
		if d.Orders = view.opening(dice); d.Orders == nil {
			found := view.searchMoves(dice, 0)
			d.Orders, d.Adjudications = found.meddle(found.orders()), found.search.Spent
		}
		d.Memory.Moves = d.Memory.withMoves(r.Position.Board, d.Orders)
	}
	d.Reasoning.Groups = explain(view, d.Orders)
	return d, nil
}

func (r Request) dice() *rand.Rand {
	phase := r.Position.Phase
	stream := uint64(phase.Year)<<16 | uint64(phase.Season)<<12 | uint64(phase.Kind)<<8 | uint64(r.Power)
	return rand.New(rand.NewPCG(r.Seed, stream))
}

func pick[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }

// checked fills in the request's defaults.
func (r Request) checked() (Request, error) {
	if err := r.Position.Validate(); err != nil {
		return r, fmt.Errorf("the computer player cannot play this position: %w", err)
	}
	if r.Power == adj.NoPower || int(r.Power) > r.Position.Board.NumPowers() {
		return r, errors.New("the computer player was asked to play a power that is not on the board")
	}
	if r.Effort <= 0 {
		r.Effort = DefaultEffort
	}
	if r.Victory <= 0 {
		r.Victory = r.Position.Board.Victory()
	}
	return r, nil
}
