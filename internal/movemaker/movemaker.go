// Package movemaker is the interface between the judge and a game.
//
// The judge keeps the master position and talks to people, but never looks
// inside a position. A movemaker is trusted with the rules and talks to
// nobody: it sets a game up, reads a seat's lines into orders, plays a phase,
// and says what happened and who must move next.
//
// A movemaker is deterministic and safe for concurrent use. Every string it
// returns is plain text, already worded from the templates.
package movemaker

import "encoding/json"

// The judge stores these documents and hands them back unread. They are JSON
// with names rather than numbers, and are part of the stored format.
type (
	// Rules is a game's own copy of its board and options.
	Rules struct{ json.RawMessage }
	// State is a position, with what stories and computer players remember.
	State struct{ json.RawMessage }
	// Orders is what one seat has on file for the open phase.
	Orders struct{ json.RawMessage }
	// Record is a played phase in the movemaker's own terms: orders as
	// written, rewrites and outcomes. All of it is public.
	Record struct{ json.RawMessage }
)

// Empty reports whether the state stands for a game's opening position.
func (s State) Empty() bool { return empty(s.RawMessage) }

// Empty reports whether nothing is on file.
func (o Orders) Empty() bool { return empty(o.RawMessage) }

// Empty reports whether there is no record.
func (r Record) Empty() bool { return empty(r.RawMessage) }

// Empty reports whether there are no rules.
func (r Rules) Empty() bool { return empty(r.RawMessage) }

func empty(doc json.RawMessage) bool { return len(doc) == 0 || string(doc) == "null" }

// Kind names a movemaker in stored games, such as "diplomacy".
type Kind string

// A Movemaker holds the rules of one kind of game. It may also be a [Painter],
// a [Reporter], a [Chronicler] or an [Exchanger].
type Movemaker interface {
	Kind() Kind
	// Variants lists what can be played.
	Variants() []Variant
	// Rules sets up a variant, given its Name. The options of previous, which
	// may be empty, carry over where they apply.
	Rules(variant string, previous Rules) (Rules, error)
	// Open reads a position; the empty state is the opening one. It runs for
	// every mail, so it must be cheap.
	Open(Rules, State) (Position, error)
	// Commands are this game's own rows of the judge's command table.
	Commands() []Command
	Comparer
}

// A Variant is one thing that SET VARIANT can choose.
type Variant struct {
	Name  string // one word in lower case, unique among all movemakers
	Title string // as the classic listing spells it: "Standard"
	About string // one line for LIST VARIANTS
}

// A Position is a game between two phases. It is immutable, and may also be a
// [Planner] or a [Computer].
type Position interface {
	// State returns the position as it is stored.
	State() State
	// Seats lists every seat of the game, in a fixed order.
	Seats() []Seat
	// Phase is the phase now open, or the last one of a game that is over.
	Phase() Phase
	// Standing says who must move, who survives, and who has won.
	Standing() Standing
	// Describe tells what everyone may know of the position.
	Describe(Label) Description
	// Read lays a mail's lines over a seat's orders on file.
	Read(seat SeatName, onFile Orders, lines []string) (Reading, error)
	// Consider files nothing, and offers each order for the seat that the lines hold
	// and that differs from those on file. It is for text that may not be the
	// writer's own, such as a signature.
	Consider(seat SeatName, onFile Orders, lines []string) ([]Offer, error)
	// Review judges a seat's orders, which may be empty, by the position alone.
	Review(seat SeatName, onFile Orders) (Sheet, error)
	// Menu lists a seat's legal orders beside those on file, which may be empty.
	Menu(seat SeatName, onFile Orders) (Menu, error)
	// Play plays the phase, whatever is missing.
	Play(Label, map[SeatName]Orders) (Played, error)
}

// A Label is what a listing needs to know of the game that it belongs to.
type Label struct {
	Game   string
	Serial int // of the turn now open, from 1
}

// A Refusal is an error worded for the person whose mail caused it. Any other
// error from a movemaker is a fault, and goes to the operator's log.
type Refusal string

func (r Refusal) Error() string { return string(r) }
