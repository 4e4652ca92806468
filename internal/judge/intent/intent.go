// Package intent tells what the lines of a mail are for: orders, press, a command,
// or nothing. It reads, and changes nothing; what it must know of the
// writer and their game comes through a [Context].
package intent

import (
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/parser/command"
)

// A Context is the situation in which a line is read.
type Context interface {
	addressee.Context
	Writer() Writer
	// OwnNames lists what the writer may sign with.
	OwnNames() []string
	IsGame(name string) bool
	// Bare returns the indexes of the lines that are nothing but the writer's orders, for this
	// turn or another.
	Bare(lines []string) []int
	// HasOrders reports whether lines have anything that the writer may mean as an order.
	HasOrders(lines []string) bool
	// NamesBoard reports whether a text names a unit, a place or an order.
	NamesBoard(text string) bool
	// Affords counts a close look at a line against the mail's share of time, and reports
	// whether any is left.
	Affords(line string) bool
	// Changes reports whether a line has or may mean an order that is not on file.
	Changes(line string) bool
	// Replaces reports whether a line has or may mean another order for a unit that has one on file.
	Replaces(line string) bool
	// Offers reports whether a line would be offered as an order that is not on file.
	Offers(line string) bool
	// Completes reports whether lines are a full set of the writer's orders.
	Completes(lines []string) bool
	// TellsTurn reports whether the writer has no order on file, and a text may mean one for each of their several units.
	TellsTurn(text string) bool
	// IsCondition reports whether a text can stand after IF.
	IsCondition(text string) bool
	// Below is the rest of the mail.
	Below() []command.Statement
	// Question is what the mail that is being answered asked.
	Question() Question
}

// A Writer is who is writing. The zero one is a stranger.
type Writer struct {
	Seat                      movemaker.SeatName
	Game                      string
	Master, Playing, MayOrder bool
}

// Question is what a mail from the judge asked.
type Question int

// The questions.
const (
	NoQuestion Question = iota
	YesOrNo
	PressOrOrders
)

// A Reader reads lines in a context.
type Reader struct {
	Lexicon *Lexicon
	Context Context
}

// Addressees reads whom a text is for.
func (r Reader) Addressees() addressee.Reader { return addressee.Reader{Context: r.Context} }

// Command returns the command that a statement is here, or nil. English such as
// "Create a fleet in Brest" is an order first.
func (r Reader) Command(s command.Statement) *Command {
	c := r.Lexicon.Command(s)
	if c == nil || c.English && s.Args != "" && r.Context.IsOrder(s.Line) || c.Meant != nil && !c.Meant(r, s) {
		return nil
	}
	return c
}

// Enters reports whether a statement is a command here that enters a game.
func (r Reader) Enters(s command.Statement) bool { return r.Command(s).Enters(s) }

// IsWritten reports whether a statement is more than a blank line.
func IsWritten(s command.Statement) bool { return s.Line != "" }

// IsCommand reports whether a statement is spelt like a command.
func IsCommand(s command.Statement) bool { return s.Name != "" }

// shouted reports whether a command's first word is in capitals, which ordinary
// writing is not.
func shouted(s command.Statement) bool {
	first, _, _ := strings.Cut(s.Line, " ")
	return phrase.InCapitals(first)
}

// SaysSet reports whether a command opens with SET, which chat does not.
func SaysSet(s command.Statement) bool { return phrase.FirstWord(s.Name) == "SET" }
