package movemaker

import "slices"

// SeatName is a seat as people write it: "France", "North".
type SeatName string

// A Seat is a place at the game.
type Seat struct {
	Name    SeatName
	Letter  string   // its one capital or digit in SIGNON and PRESS; never M or O
	Aliases []string // other words for it: "French"
	// Titles are single words by which letters address it, and that choose it in no
	// command: "Kaiser".
	Titles []string
	// Homes are the places that may stand for it, as "Vienna" does for Austria.
	Homes  []string
	Colour string // "#rrggbb", as in its pictures
}

// PhaseID is a phase's short name, such as "S1901M". It is made of capitals
// and digits, and does not repeat in the course of a game.
type PhaseID string

// Clock says which of a game's three timetables a phase runs on.
type Clock string

// The clocks, named as in SET MOVE, SET RETREAT and SET ADJUST.
const (
	Move    Clock = "move"
	Retreat Clock = "retreat"
	Adjust  Clock = "adjust"
)

// A Phase is one round of orders.
type Phase struct {
	ID    PhaseID `json:"id"`
	Name  string  `json:"name"` // "Spring 1901", "Fall 1901 retreats", "move 7"
	Clock Clock   `json:"clock"`
	// Year groups phases in summaries. It is 0 in a game without years.
	Year int `json:"year,omitempty"`
	// Brisk phases are played as soon as nobody owes orders, without a delay.
	Brisk bool `json:"brisk,omitempty"`
}

// Standing is the state of play.
type Standing struct {
	Seats []SeatStanding `json:"seats"` // in the order of Position.Seats
	// Measure names what scores count, in the plural: "centres", "seeds".
	Measure string `json:"measure"`
	// Goal is the score that wins, or 0 where no score does.
	Goal int  `json:"goal,omitempty"`
	Over bool `json:"over,omitempty"`
	// Winners of a game that is over: one seat, or those who share a draw.
	Winners []SeatName `json:"winners,omitempty"`
}

// SeatStanding is one seat's part of a [Standing].
type SeatStanding struct {
	Seat  SeatName `json:"seat"`
	Score int      `json:"score"`
	Alive bool     `json:"alive"`
	// Owes is set if the seat has a choice to make in the open phase.
	Owes bool `json:"owes,omitempty"`
}

// Of returns one seat's standing.
func (s Standing) Of(seat SeatName) SeatStanding {
	for _, each := range s.Seats {
		if each.Seat == seat {
			return each
		}
	}
	return SeatStanding{Seat: seat}
}

// A Description is the public view of a position.
type Description struct {
	// Listing is the position in fixed-width text: the classic listing, or a
	// drawn board.
	Listing string
	// Rules are the options in force, for LIST and the archive.
	Rules []Option
	// Premise tells a newcomer what the game is and how it is won. It goes into
	// invitations, and so holds no link and no operator's or master's text.
	Premise string
	// AllClocks is set if the game has phases on the [Retreat] and [Adjust] clocks.
	AllClocks bool
	// Primer tells a newcomer in a sentence or two how to write a move.
	Primer string
}

// UnusualRules lists the rules that are not at their usual value.
func (d Description) UnusualRules() []Option {
	return slices.DeleteFunc(slices.Clone(d.Rules), func(o Option) bool { return o.Usual })
}

// An Option is a rule in force.
type Option struct {
	Name, Value, Meaning string
	// Usual is set if most games have this value; a brief list leaves it out.
	Usual bool
}
