// Package duel is the movemaker for a sword fight: two seats choose at the same
// time, and a stunned one skips a round.
package duel

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/smallgame"
	"pbem.example/judge/templates"
)

type maker struct{ game smallgame.Game }

// New returns the movemaker.
func New(words *templates.Set) movemaker.Movemaker {
	return maker{smallgame.Game{Name: "duel", Words: words, Options: []smallgame.Option{
		{Name: "rounds", Default: "12", Least: 1, Most: 100},
		{Name: "range", Default: "melee", Choices: []string{"melee", "apart"}},
		{Name: "clash", Default: "off", Choices: []string{"off", "on"}},
	}}}
}

func (m maker) Kind() movemaker.Kind          { return m.game.Name }
func (m maker) Variants() []movemaker.Variant { return m.game.Variants() }
func (m maker) Commands() []movemaker.Command { return m.game.Commands() }

func (m maker) Rules(variant string, previous movemaker.Rules) (movemaker.Rules, error) {
	return m.game.Rules(variant, previous)
}

func seats() []movemaker.Seat {
	return []movemaker.Seat{{Name: "Red", Letter: "R", Colour: "#c0453a"}, {Name: "Blue", Letter: "B", Colour: "#3b6fb6"}}
}

// A fight is the stored state.
type fight struct {
	stance
	Round    int            `json:"round"` // the open one, or the last
	Over     bool           `json:"over,omitempty"`
	Fighters [2]fighter     `json:"fighters"`
	Told     smallgame.Told `json:"told,omitempty"`
}

type fighter struct {
	Seat    movemaker.SeatName `json:"seat"`
	Stunned bool               `json:"stunned,omitempty"`
	Fallen  bool               `json:"fallen,omitempty"`
	Forfeit bool               `json:"forfeit,omitempty"`
	// Habits count the actions taken so far, which both sides have seen.
	Habits map[smallgame.Move]int `json:"habits,omitempty"`
}

func (f fighter) beaten() bool { return f.Fallen || f.Forfeit }

type position struct {
	game     smallgame.Game
	settings smallgame.Settings
	fight    fight
}

func (m maker) Open(rules movemaker.Rules, state movemaker.State) (movemaker.Position, error) {
	settings, err := m.game.Settings(rules)
	if err != nil {
		return nil, err
	}
	p := position{game: m.game, settings: settings}
	if state.Empty() {
		p.fight.Round, p.fight.BackedOff = 1, settings["range"] == "apart"
		p.fight.Fighters = [2]fighter{{Seat: seats()[0].Name}, {Seat: seats()[1].Name}}
	} else if err := json.Unmarshal(state.RawMessage, &p.fight); err != nil {
		return nil, fmt.Errorf("position of the duel: %w", err)
	}
	if p.fight.Round < 1 {
		return nil, fmt.Errorf("position of the duel: there is no round %d", p.fight.Round)
	}
	return p, nil
}

func (p position) State() movemaker.State {
	return movemaker.State{RawMessage: smallgame.Document(p.fight)}
}

func (p position) Seats() []movemaker.Seat { return seats() }

func (p position) Phase() movemaker.Phase {
	id := movemaker.PhaseID("ROUND" + strconv.Itoa(p.fight.Round))
	return movemaker.Phase{ID: id, Name: p.game.Say("phase", p.fight.Round), Clock: movemaker.Move, Brisk: true}
}

func (p position) Standing() movemaker.Standing {
	standing := movemaker.Standing{Measure: p.game.Say("measure", nil), Goal: 1, Over: p.fight.Over}
	for i, f := range p.fight.Fighters {
		rival := p.fight.Fighters[1-i]
		seat := movemaker.SeatStanding{Seat: f.Seat, Alive: !f.Fallen, Owes: len(p.legal(i)) > 0}
		if rival.Fallen {
			seat.Score = 1
		}
		standing.Seats = append(standing.Seats, seat)
		if p.fight.Over && (!f.beaten() || rival.beaten()) {
			standing.Winners = append(standing.Winners, f.Seat)
		}
	}
	return standing
}

func (p position) Describe(movemaker.Label) movemaker.Description {
	return movemaker.Description{Listing: p.drawing(), Rules: p.game.Listed(p.settings), Premise: p.game.Say("premise", nil), Primer: p.game.Say("primer", nil)}
}

func (p position) drawing() string {
	return p.game.Say("board", struct {
		facts
		Red, Blue fighter
	}{p.facts(0, ""), p.fight.Fighters[0], p.fight.Fighters[1]})
}

func (p position) legal(i int) []smallgame.Move {
	if p.fight.Over || p.fight.Fighters[i].Stunned {
		return nil
	}
	return actionsIn(p.fight.stance)
}

// facts are the data of the wordings, as one fighter sees the fight.
type facts struct {
	stance
	Seat, Rival           movemaker.SeatName
	Action, Answer        smallgame.Move
	Legal                 []smallgame.Move
	Round, Rounds         int
	Stunned, RivalStunned bool
	Over                  bool
}

func (p position) facts(i int, action smallgame.Move) facts {
	own, rival := p.fight.Fighters[i], p.fight.Fighters[1-i]
	return facts{
		stance: p.fight.stance, Seat: own.Seat, Rival: rival.Seat, Action: action, Legal: actionsIn(p.fight.stance),
		Round: p.fight.Round, Rounds: p.settings.Number("rounds"), Stunned: own.Stunned, RivalStunned: rival.Stunned, Over: p.fight.Over,
	}
}

func (p position) choice(i int) smallgame.Choice {
	return smallgame.Choice{Game: p.game, Find: findMoves, Legal: p.legal(i), Facts: func(a smallgame.Move) any { return p.facts(i, a) }}
}

func (p position) Read(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (movemaker.Reading, error) {
	i, err := smallgame.SeatIndex(seats(), seat)
	return p.choice(i).Read(onFile, lines), err
}

func (p position) Consider(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) ([]movemaker.Offer, error) {
	i, err := smallgame.SeatIndex(seats(), seat)
	if err != nil {
		return nil, err
	}
	return p.choice(i).Consider(onFile, lines), nil
}

func (p position) Review(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Sheet, error) {
	i, err := smallgame.SeatIndex(seats(), seat)
	if err != nil {
		return movemaker.Sheet{}, err
	}
	return p.choice(i).Review(onFile)
}

func (p position) Menu(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Menu, error) {
	i, err := smallgame.SeatIndex(seats(), seat)
	if err != nil {
		return movemaker.Menu{}, err
	}
	return p.choice(i).Menu(onFile)
}

func (p position) anyBeaten() bool { return slices.ContainsFunc(p.fight.Fighters[:], fighter.beaten) }
