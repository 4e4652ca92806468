package diplomacy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/picture"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/order"
)

// storedRules is the document [movemaker.Rules].
type storedRules struct {
	boardChoice
	Options  adj.Rules `json:"options"`
	Victory  int       `json:"victory,omitempty"` // 0 for the board's number
	LastYear int       `json:"last_year,omitempty"`
}

type boardChoice struct {
	Board string `json:"board"`
	// File is the game's own copy of an operator's board.
	File   string     `json:"board_file,omitempty"`
	Builds buildSites `json:"builds,omitempty"` // empty for the board's rule
}

// buildSites says in which of its centres a power may build.
type buildSites string

const (
	homeCenters buildSites = "home"
	anyCenters  buildSites = "any"
	// oneCenter is any centre, so long as the power owns one of its home centres.
	oneCenter buildSites = "one"
)

// preparedBoard is a board made ready for play.
type preparedBoard struct {
	board  *adj.Board
	reader func() *order.Reader
	seats  []movemaker.Seat
}

// A rulebook is a game's rules, opened.
type rulebook struct {
	stored   storedRules
	prepared *preparedBoard
}

func (r *rulebook) victory() int { return cmp.Or(r.stored.Victory, r.prepared.board.Victory()) }

// Rules sets a board up. The rule options of previous carry over, and so does
// its last year if the board starts by then. The victory count and the build
// sites belong to a board, and stay only if that does.
func (m *Movemaker) Rules(variant string, previous movemaker.Rules) (movemaker.Rules, error) {
	choice, err := m.choose(cmp.Or(variant, "standard"))
	if err != nil {
		return movemaker.Rules{}, err
	}
	t, err := m.prepare(choice)
	if err != nil {
		return movemaker.Rules{}, err
	}
	rules := storedRules{boardChoice: choice, Options: m.options.Rules}
	// The previous rules may be those of another kind of game.
	var old storedRules
	if json.Unmarshal(previous.RawMessage, &old) == nil && old.Board != "" {
		rules.Options = old.Options
		if old.LastYear >= t.board.Start().Phase.Year {
			rules.LastYear = old.LastYear
		}
		if old.Board == choice.Board && old.File == choice.File {
			rules.Victory, rules.Builds = old.Victory, old.Builds
		}
	}
	return rules.document()
}

func (r storedRules) document() (movemaker.Rules, error) {
	doc, err := json.Marshal(r)
	return movemaker.Rules{RawMessage: doc}, err
}

func (m *Movemaker) rulebook(doc movemaker.Rules) (*rulebook, error) {
	return m.rulebooks.get(string(doc.RawMessage), func() (*rulebook, error) {
		book := new(rulebook)
		err := json.Unmarshal(doc.RawMessage, &book.stored)
		if err == nil {
			book.prepared, err = m.prepare(book.stored.boardChoice)
		}
		if err != nil {
			return nil, fmt.Errorf("the game's rules: %w", err)
		}
		return book, nil
	})
}

func (m *Movemaker) prepare(choice boardChoice) (*preparedBoard, error) {
	return m.prepared.get(choice, func() (*preparedBoard, error) {
		b, err := buildBoard(choice)
		if err != nil {
			return nil, err
		}
		return &preparedBoard{b, sync.OnceValue(func() *order.Reader { return order.NewReader(b) }), seatsOf(b)}, nil
	})
}

func buildBoard(c boardChoice) (b *adj.Board, err error) {
	b, builtIn := adj.FindBoard(c.Board)
	if c.File != "" {
		b, err = boardfile.Parse(c.Board+boardfile.Extension, c.File)
	} else if !builtIn {
		err = fmt.Errorf("no board is called %q", c.Board)
	}
	if err != nil || c.Builds == "" {
		return b, err
	}
	spec := b.Spec()
	spec.BuildAnywhere, spec.BuildsNeedHome = c.Builds != homeCenters, c.Builds == oneCenter
	return adj.NewBoard(spec)
}

func seatsOf(b *adj.Board) (seats []movemaker.Seat) {
	colours := picture.Colours(b)
	for _, p := range b.Powers() {
		seat := movemaker.Seat{Name: movemaker.SeatName(b.PowerName(p)), Letter: b.Letter(p), Titles: titlesOf(b.PowerName(p)), Colour: colours[p]}
		seat.Homes = slice.Map(b.Homes(p), b.ProvinceName)
		if !strings.EqualFold(b.Adjective(p), b.PowerName(p)) {
			seat.Aliases = []string{b.Adjective(p)}
		}
		seats = append(seats, seat)
	}
	return seats
}

func (t *preparedBoard) seat(p adj.Power) movemaker.SeatName { return t.seats[p-1].Name }

func (t *preparedBoard) power(seat movemaker.SeatName) (adj.Power, error) {
	for i := range t.seats {
		if t.seats[i].Name == seat {
			return adj.Power(i + 1), nil
		}
	}
	return adj.NoPower, fmt.Errorf("the board %s has no seat %q", t.board.Name(), seat)
}

func (t *preparedBoard) buildSites() buildSites {
	switch {
	case t.board.BuildsNeedHome():
		return oneCenter
	case t.board.BuildAnywhere():
		return anyCenters
	}
	return homeCenters
}
