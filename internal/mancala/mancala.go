// Package mancala is the movemaker for Kalah: two seats take turns, and a move
// may earn another.
package mancala

import (
	"encoding/json"
	"errors"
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
	return maker{smallgame.Game{Name: "mancala", Words: words, Options: []smallgame.Option{
		{Name: "pits", Default: "6", Least: 1, Most: maxPits},
		{Name: "seeds", Default: "4", Least: 1, Most: maxSeeds},
		{Name: "capture", Default: captureNormal, Choices: []string{captureNormal, captureEmpty, captureNone}},
		{Name: "stores", Default: "own", Choices: []string{"own", "both"}},
	}}}
}

func (m maker) Kind() movemaker.Kind          { return m.game.Name }
func (m maker) Variants() []movemaker.Variant { return m.game.Variants() }
func (m maker) Commands() []movemaker.Command { return m.game.Commands() }

func (m maker) Rules(variant string, previous movemaker.Rules) (movemaker.Rules, error) {
	return m.game.Rules(variant, previous)
}

func seats() []movemaker.Seat {
	return []movemaker.Seat{{Name: "South", Letter: "S", Colour: "#c8742b"}, {Name: "North", Letter: "N", Colour: "#2f8578"}}
}

func (s side) name() movemaker.SeatName { return seats()[s].Name }

type position struct {
	game     smallgame.Game
	settings smallgame.Settings
	rules    rules
	board    board
	number   int  // of the open move, or of the last one
	forfeit  bool // by the mover
	told     smallgame.Told
}

type storedState struct {
	// Rows holds each seat's pits from the first, and then its store.
	Rows    map[movemaker.SeatName][]int `json:"rows"`
	Mover   movemaker.SeatName           `json:"mover"`
	Move    int                          `json:"move"`
	Forfeit bool                         `json:"forfeit,omitempty"`
	Told    smallgame.Told               `json:"told,omitempty"`
}

func (m maker) Open(stored movemaker.Rules, state movemaker.State) (movemaker.Position, error) {
	settings, err := m.game.Settings(stored)
	if err != nil {
		return nil, err
	}
	p := position{game: m.game, settings: settings, rules: rulesOf(settings), number: 1}
	p.board = p.rules.opening()
	if !state.Empty() {
		if err := p.load(state); err != nil {
			return nil, fmt.Errorf("position of mancala: %w", err)
		}
	}
	return p, nil
}

func (p *position) load(state movemaker.State) error {
	var stored storedState
	if err := json.Unmarshal(state.RawMessage, &stored); err != nil {
		return err
	}
	missing := 2 * p.rules.pits * p.rules.seeds
	for s := range side(2) {
		row := stored.Rows[s.name()]
		if len(row) != p.rules.pits+1 || slices.Min(row) < 0 {
			return fmt.Errorf("the row of %s does not fit the board", s.name())
		}
		for pit, seeds := range row {
			p.board.rows[s][pit] = uint8(seeds)
			missing -= seeds
		}
	}
	if missing != 0 {
		return errors.New("the seeds do not add up")
	}
	mover, err := smallgame.SeatIndex(seats(), stored.Mover)
	p.board.mover, p.number, p.forfeit, p.told = side(mover), stored.Move, stored.Forfeit, stored.Told
	return err
}

func (p position) row(s side) []int {
	row := make([]int, p.rules.pits+1)
	for pit := range row {
		row[pit] = int(p.board.rows[s][pit])
	}
	return row
}

func (p position) State() movemaker.State {
	rows := map[movemaker.SeatName][]int{side(0).name(): p.row(0), side(1).name(): p.row(1)}
	return movemaker.State{RawMessage: smallgame.Document(storedState{rows, p.board.mover.name(), p.number, p.forfeit, p.told})}
}

func (p position) Seats() []movemaker.Seat { return seats() }

func (p position) Phase() movemaker.Phase {
	id := movemaker.PhaseID("MOVE" + strconv.Itoa(p.number))
	return movemaker.Phase{ID: id, Name: p.game.Say("phase", p.number), Clock: movemaker.Move, Brisk: true}
}

func (p position) over() bool { return p.forfeit || p.rules.finished(&p.board) }

func (p position) Standing() movemaker.Standing {
	standing := movemaker.Standing{Measure: p.game.Say("measure", nil), Goal: p.rules.pits*p.rules.seeds + 1, Over: p.over(), Winners: p.winners()}
	for s := range side(2) {
		standing.Seats = append(standing.Seats, movemaker.SeatStanding{
			Seat: s.name(), Score: p.rules.store(&p.board, s), Alive: true, Owes: !p.over() && s == p.board.mover,
		})
	}
	return standing
}

func (p position) winners() []movemaker.SeatName {
	if p.forfeit {
		return []movemaker.SeatName{p.board.mover.other().name()}
	}
	var winners []movemaker.SeatName
	for s := range side(2) {
		if p.over() && p.rules.lead(&p.board, s) >= 0 {
			winners = append(winners, s.name())
		}
	}
	return winners
}

func (p position) Describe(movemaker.Label) movemaker.Description {
	return movemaker.Description{Listing: p.drawing(), Rules: p.game.Listed(p.settings), Premise: p.game.Say("premise", nil), Primer: p.game.Say("primer", p.settings)}
}

// legal lists the moves open to a side.
func (p position) legal(s side) []smallgame.Move {
	if p.over() || s != p.board.mover {
		return nil
	}
	var moves []smallgame.Move
	for _, pit := range p.rules.playable(&p.board) {
		moves = append(moves, moveOf(pit))
	}
	return moves
}

func (p position) choice(seat movemaker.SeatName) (smallgame.Choice, error) {
	s, err := smallgame.SeatIndex(seats(), seat)
	return smallgame.Choice{
		Game: p.game, Find: findMoves, Legal: p.legal(side(s)),
		Facts: func(move smallgame.Move) any { return p.facts(side(s), move) },
	}, err
}

func (p position) Read(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (movemaker.Reading, error) {
	choice, err := p.choice(seat)
	if err != nil {
		return movemaker.Reading{}, err
	}
	return choice.Read(onFile, lines), nil
}

func (p position) Consider(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) ([]movemaker.Offer, error) {
	choice, err := p.choice(seat)
	if err != nil {
		return nil, err
	}
	return choice.Consider(onFile, lines), nil
}

func (p position) Review(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Sheet, error) {
	choice, err := p.choice(seat)
	if err != nil {
		return movemaker.Sheet{}, err
	}
	return choice.Review(onFile)
}

func (p position) Menu(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Menu, error) {
	choice, err := p.choice(seat)
	if err != nil {
		return movemaker.Menu{}, err
	}
	return choice.Menu(onFile)
}
