// Package addressee tells whom a text is for: the readers that a PRESS line lists, and those
// whom its wording speaks to or shuts out. It reads, and changes nothing.
package addressee

import (
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
)

// A Context is what must be known of a text's writer and their game.
type Context interface {
	// Seat is the writer's, if they have one.
	Seat() movemaker.SeatName
	// Parties lists who can be named in the writer's game, if they are in one.
	Parties() Parties
	// People lists those among them who go by a name.
	People() []press.Person
	// Names has the words by which a text may name any of them.
	Names() Names
	// IsOrder reports whether a line, read alone, is an order of the writer's.
	IsOrder(line string) bool
	// OpensOrder reports whether what stands before the rest of a line is the start of such an order.
	OpensOrder(line, rest string) bool
}

// A Reader reads texts in a context.
type Reader struct{ Context Context }
