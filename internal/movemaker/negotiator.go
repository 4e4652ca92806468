package movemaker

import (
	"encoding/json"
	"slices"
	"strings"
)

// The judge stores these documents and hands them back unread.
type (
	// Mind is what a computer player knows from letters: its deals, and whom it trusts.
	// It is as secret as orders, and no part of a state or a turn.
	Mind struct{ json.RawMessage }
	// Meaning is what a computer's letter says, for another computer.
	Meaning struct{ json.RawMessage }
)

// Silence is the word of a [Style] that keeps a [Negotiator] from talking.
const Silence = "silent"

// Silent reports whether the style has the word [Silence].
func (s Style) Silent() bool { return slices.Contains(strings.Fields(string(s)), Silence) }

// A Negotiator is a [Computer] that bargains. Its methods are slow, see no orders on
// file, and give the same result for the same arguments.
type Negotiator interface {
	// Answer replies to a letter. One from a person that is not overheard always gets
	// a reply.
	Answer(Delegate, Letter) (Parley, error)
	// Approach writes unasked to some of the seats, at most once to each in a phase.
	Approach(d Delegate, open []SeatName) (Parley, error)
	// DecideFor is [Computer.Decide] for a player with deals.
	DecideFor(Delegate) (Advice, Mind, error)
	// Advise is [Computer.Decide] for a person, and keeps their deals with some computer
	// players. Of those players' minds it reads nothing but these deals.
	Advise(seat SeatName, style Style, seed uint64, players []Delegate) (Advice, error)
	// Deals says what a seat has agreed with the player, or nothing. It does no search.
	Deals(d Delegate, seat SeatName) (string, error)
	// Warn says which of a seat's deals with the player some orders of that seat would
	// break, or nothing. It does no search.
	Warn(d Delegate, seat SeatName, orders Orders) (string, error)
}

// A Delegate is one computer player, with all that it knows.
type Delegate struct {
	Seat  SeatName
	Style Style
	Seed  uint64
	// Mind is empty at first. Since are the turns played since it was made, oldest first,
	// of which only the public Rules, Before and Record are given.
	Mind  Mind
	Since []Turn
	// Partners are the seats that read letters, each with a number that changes with its player.
	Partners map[SeatName]int
}

// A Letter goes from one seat to another.
type Letter struct {
	From    SeatName `json:"from"`
	To      SeatName `json:"to"`
	Text    string   `json:"text"`
	Meaning Meaning  `json:"meaning,omitzero"` // of a computer's letter
	// Overheard is set for a broadcast or a reply to all, which is answered only if it
	// addresses To by name.
	Overheard bool `json:"overheard,omitempty"`
}

// A Parley is what comes of a computer's turn to speak.
type Parley struct {
	Mind    Mind
	Letters []Letter
	// Revise is set if its deals have changed, so that it should decide again.
	Revise bool
}
