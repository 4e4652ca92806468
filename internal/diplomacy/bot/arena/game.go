package arena

import (
	"context"
	"fmt"
	"math/rand/v2"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/bot/baseline"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// Kind is a way of playing.
type Kind string

// The kinds of player.
const (
	Computer Kind = "computer"
	Baseline Kind = "baseline"
	Random   Kind = "random"
)

// Entrant is a player. Only a Computer reads the fields after Kind.
type Entrant struct {
	Kind    Kind
	Style   bot.Style
	Effort  int
	Without bot.Parts
}

// Game is one game of a match, as its challenger fared.
type Game struct {
	Power  adj.Power
	Winner adj.Power // NoPower if time ran out
	End    *adj.Position

	// Orders counts the challenger's orders in movement phases, and Attacks those
	// that moved, or supported a move, against a rival's unit or centre.
	Orders, Attacks int
}

// runningGame is a game under way.
type runningGame struct {
	match     Match
	game      Game
	searchMap *field.Map
	seed      uint64
	dice      *rand.Rand
	dumbBot   *baseline.DumbBot
	memories  map[adj.Power]bot.Memory
}

// Play plays the match's nth game, counting from 0. The challenger takes each
// power in turn. An illegal order by any player is an error.
func (m Match) Play(ctx context.Context, n int) (Game, error) {
	dice := rand.New(rand.NewPCG(m.Seed, uint64(n)))
	t := runningGame{
		match: m, game: Game{Power: m.Board.Powers()[n%m.Board.NumPowers()], End: m.Board.Start()},
		seed: dice.Uint64(), dice: dice, dumbBot: baseline.NewDumbBot(m.Board), memories: map[adj.Power]bot.Memory{},
		searchMap: field.NewMap(m.Board),
	}
	lastYear := nextFall(t.game.End.Phase) + m.Years - 1
	for t.game.End.Phase.Year <= lastYear && t.game.Winner == adj.NoPower && t.game.End.Survives(t.game.Power) {
		if err := ctx.Err(); err != nil {
			return Game{}, err
		}
		if err := t.playPhase(); err != nil {
			return Game{}, fmt.Errorf("game %d, %s: %w", n+1, t.game.End.Phase, err)
		}
	}
	return t.game, nil
}

func (t *runningGame) playPhase() error {
	var orders []adj.Order
	for _, power := range t.match.Board.Powers() {
		if !t.game.End.CanAct(power) {
			continue
		}
		given, err := t.ask(power)
		if err != nil {
			return err
		}
		if power == t.game.Power && t.game.End.Phase.Kind == adj.Movement {
			t.count(given)
		}
		orders = append(orders, given...)
	}
	result, err := adj.Adjudicate(t.game.End, t.match.Rules, orders)
	if err != nil {
		return err
	}
	for _, r := range result.Rulings {
		if r.Illegal() || r.Supplied {
			return fmt.Errorf("%s gave no legal order: %s (%s)", t.match.Board.PowerName(r.Written.Power), t.match.Board.FormatOrder(r.Written), r.Fault)
		}
	}
	t.game.End, t.game.Winner = result.Next, result.Next.Winner(t.match.Board.Victory())
	return nil
}

func (t *runningGame) ask(power adj.Power) ([]adj.Order, error) {
	e := t.match.Rivals
	if power == t.game.Power {
		e = t.match.Challenger
	}
	switch e.Kind {
	case Baseline:
		return t.dumbBot.Orders(t.game.End, power, t.dice), nil
	case Random:
		return baseline.Random(t.game.End, t.match.Rules, power, t.dice), nil
	case Computer:
		d, err := bot.Decide(bot.Request{
			Rules: t.match.Rules, Position: t.game.End, Power: power, Style: e.Style, Memory: t.memories[power],
			Seed: t.seed, Effort: e.Effort, Without: e.Without, Map: t.searchMap,
		})
		t.memories[power] = d.Memory
		return d.Orders, err
	}
	return nil, fmt.Errorf("there is no player %q; the kinds are %s, %s and %s", e.Kind, Computer, Baseline, Random)
}

func (t *runningGame) count(orders []adj.Order) {
	foreign := func(p adj.Power) bool { return p != adj.NoPower && p != t.game.Power }
	t.game.Orders += len(orders)
	for _, o := range orders {
		if o.Kind != adj.Move && o.Kind != adj.SupportMove {
			continue
		}
		if occupant, _ := t.game.End.UnitAt(o.To.Province); foreign(occupant.Power) || foreign(t.game.End.Owners[o.To.Province]) {
			t.game.Attacks++
		}
	}
}
