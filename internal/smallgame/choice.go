package smallgame

import (
	"encoding/json"
	"fmt"
	"slices"

	"pbem.example/judge/internal/movemaker"
)

// A Move is a seat's whole order, spelled as the game prints it: "pit 3".
type Move string

type storedOrders struct {
	Move Move `json:"move"`
}

// Orders returns the move as it is kept on file.
func (m Move) Orders() movemaker.Orders {
	return movemaker.Orders{RawMessage: Document(storedOrders{m})}
}

// Filed returns the move on file, or the empty one if that is none of legal.
func Filed(onFile movemaker.Orders, legal []Move) (Move, error) {
	var stored storedOrders
	if onFile.Empty() {
		return "", nil
	}
	if err := json.Unmarshal(onFile.RawMessage, &stored); err != nil {
		return "", fmt.Errorf("move on file: %w", err)
	}
	if !slices.Contains(legal, stored.Move) {
		return "", nil
	}
	return stored.Move, nil
}

// A Choice is what one seat may do in the open phase. The game words it with
// its templates "objection", "move", "holdings" and "owed".
type Choice struct {
	Game Game
	Find MoveFinder
	// Legal is empty for a seat that owes no move.
	Legal []Move
	// Facts gives the data for a wording about a move, which may be empty.
	Facts func(Move) any
}

// Read implements [movemaker.Position]. A move is played at once and cannot be
// taken back, so nothing is filed from a mail that leaves any doubt.
func (c Choice) Read(onFile movemaker.Orders, lines []string) movemaker.Reading {
	found := findMoves(lines, c.Find)
	reading := c.file(onFile, found)
	if len(c.Legal) == 0 {
		return reading
	}
	reading.Bare, reading.Offers = found.bare, c.offer(reading.Orders, slices.Concat(found.moves, found.doubted))
	if filed, _ := Filed(reading.Orders, c.Legal); found.retracted && filed != "" && len(reading.Offers) == 0 {
		reading.Offers = []movemaker.Offer{{Question: c.Game.Words.Text("parlour.retraction", struct{ Filed Move }{filed})}}
	}
	return reading
}

// Consider implements [movemaker.Position].
func (c Choice) Consider(onFile movemaker.Orders, lines []string) []movemaker.Offer {
	found := findMoves(lines, c.Find)
	return c.offer(onFile, slices.Concat(found.moves, found.doubted))
}

// offer asks about the last of some moves that is legal and not on file. A file
// that cannot be read counts as empty here; Review reports it.
func (c Choice) offer(onFile movemaker.Orders, moves []Move) []movemaker.Offer {
	filed, _ := Filed(onFile, c.Legal)
	for _, move := range slices.Backward(moves) {
		if move != filed && slices.Contains(c.Legal, move) {
			return []movemaker.Offer{{Question: c.Game.Words.Text("parlour.offer", struct{ Move, Filed Move }{move, filed}), Line: string(move)}}
		}
	}
	return nil
}

func (c Choice) file(onFile movemaker.Orders, found findings) movemaker.Reading {
	reading := movemaker.Reading{Orders: onFile, Stray: found.stray}
	data := struct{ Moves, Legal []Move }{found.moves, c.Legal}
	var note string
	switch {
	case found.retracted && len(c.Legal) > 0:
		return reading
	case len(found.moves) == 0 && (len(found.mentions) == 0 || len(c.Legal) == 0):
		return reading
	case len(found.moves) == 0:
		reading.Stray = slices.DeleteFunc(found.stray, func(i int) bool { return slices.Contains(found.mentions, i) })
		note = c.Game.Words.Text("parlour.unclear", data)
	case len(found.moves) > 1 && len(c.Legal) > 0:
		note = c.Game.Words.Text("parlour.several", data)
	case !slices.Contains(c.Legal, found.moves[0]):
		note = c.Game.Say("objection", c.Facts(found.moves[0]))
	default:
		reading.Orders, reading.Taken = found.moves[0].Orders(), 1
		return reading
	}
	// A seat that owes nothing must not hold up the one that does.
	reading.Notes, reading.Doubtful = []string{note}, len(c.Legal) > 0
	return reading
}

// Review implements [movemaker.Position].
func (c Choice) Review(onFile movemaker.Orders) (movemaker.Sheet, error) {
	move, err := Filed(onFile, c.Legal)
	facts := c.Facts(move)
	sheet := movemaker.Sheet{Holdings: c.Game.Say("holdings", facts), Complete: move != "" || len(c.Legal) == 0}
	if move != "" {
		sheet.Orders = []string{fmt.Sprintf("%s (%s)", move, c.Game.Say("move", facts))}
	}
	if len(c.Legal) > 0 {
		sheet.Example = string(c.Legal[0])
	}
	if !sheet.Complete {
		sheet.Owed = c.Game.Say("owed", facts)
	}
	return sheet, err
}

// Menu implements [movemaker.Position].
func (c Choice) Menu(onFile movemaker.Orders) (movemaker.Menu, error) {
	filed, err := Filed(onFile, c.Legal)
	if err != nil || len(c.Legal) == 0 {
		return movemaker.Menu{}, err
	}
	var decision movemaker.Decision
	for _, move := range c.Legal {
		listed := movemaker.ListedOrder{Notation: string(move), Words: c.Game.Say("move", c.Facts(move))}
		if decision.Orders = append(decision.Orders, listed); move == filed {
			decision.Filed = listed
		}
	}
	return movemaker.Menu{Decisions: []movemaker.Decision{decision}, Due: 1}, nil
}

// SeatIndex finds a seat among a game's seats.
func SeatIndex(seats []movemaker.Seat, name movemaker.SeatName) (int, error) {
	i := slices.IndexFunc(seats, func(s movemaker.Seat) bool { return s.Name == name })
	if i < 0 {
		return 0, fmt.Errorf("the game has no seat %q", name)
	}
	return i, nil
}
