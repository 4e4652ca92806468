package record

import (
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
)

// A Seat is a place at the game, with what its holder has on file.
type Seat struct {
	Name   movemaker.SeatName `json:"name"`
	Player MemberID           `json:"player,omitempty"`
	// Bot seats are played by a computer in that Style, and Dummy seats by nobody.
	Bot   bool            `json:"bot,omitempty"`
	Style movemaker.Style `json:"style,omitempty"`
	Dummy bool            `json:"dummy,omitempty"`
	// An Abandoned seat is open to a takeover. One in Disorder is not waited for.
	Abandoned bool `json:"abandoned,omitempty"`
	Disorder  bool `json:"disorder,omitempty"`
	// Missed counts the movement phases running for which it gave no orders.
	Missed int    `json:"missed,omitempty"`
	Plans  []Plan `json:"plans,omitempty"`
	// Postal holds the entries that go out with the next results.
	Postal []int `json:"postal,omitempty"`
	// Unread numbers each [Letter] that its computer has yet to answer.
	Unread []int `json:"unread,omitempty"`
	Desk   Desk  `json:"desk,omitzero"`
}

// Vacant reports whether the seat has no person, and is not meant to go without one.
func (s *Seat) Vacant() bool { return s.Player == 0 && !s.Bot && !s.Dummy }

// SeatNames lists the names of seats.
func SeatNames(seats []*Seat) []string {
	return slice.Map(seats, func(s *Seat) string { return string(s.Name) })
}

// A Desk is the part of a seat that is cleared when a phase opens.
type Desk struct {
	Orders   movemaker.Orders `json:"orders,omitzero"`
	Complete bool             `json:"complete,omitempty"`
	// Computed orders are a computer player's.
	Computed bool `json:"computed,omitempty"`
	// Approached is set once a computer that bargains has made its own proposals, and
	// Revise while its deals are newer than its orders.
	Approached bool `json:"approached,omitempty"`
	Revise     bool `json:"revise,omitempty"`
	// Unasked counts the letters that computers have sent a person of their own accord.
	Unasked int `json:"unasked,omitempty"`
	// Unsure orders do not let the phase run early: a line of the last mail was
	// not understood, or the mail may have been meant for an earlier phase.
	Unsure bool `json:"unsure,omitempty"`
	// Asked is set while a question about the seat's orders is open, which keeps the
	// phase from running early: one of Offers, or a held mail.
	Asked  bool              `json:"asked,omitempty"`
	Offers []movemaker.Offer `json:"offers,omitempty"`
	// Chosen is when orders were last given on the web, and Receipt when the mail
	// about that is due, if it was put off.
	Chosen  time.Time `json:"chosen,omitzero"`
	Receipt time.Time `json:"receipt,omitzero"`
	// Late is set if the deadline found no orders on file.
	Late bool `json:"late,omitempty"`
	Wait bool `json:"wait,omitempty"`
	// Draw lists the seats of the largest draw that this one accepts.
	Draw    []movemaker.SeatName `json:"draw,omitempty"`
	Concede movemaker.SeatName   `json:"concede,omitempty"`
	// Suggest is the mail that asked for a suggestion, until it is answered.
	Suggest *Thread `json:"suggest,omitempty"`
	// Suggested has a line for each order of the last suggestion.
	Suggested []string `json:"suggested,omitempty"`
	// Earlier are the orders as they were before their last change, if they have Changed.
	Earlier movemaker.Orders `json:"earlier,omitzero"`
	Changed bool             `json:"changed,omitempty"`
	// ActedSince is set if the player has done anything else since that change.
	ActedSince bool `json:"acted_since,omitempty"`
}

// A Thread is a mail that can be answered.
type Thread struct {
	Subject string `json:"subject,omitempty"`
	ID      string `json:"id,omitempty"`
}

// A Plan is one mail's orders for a later phase.
type Plan struct {
	Phase movemaker.Phase `json:"phase"`
	Lines []PlanLine      `json:"lines"`
	// Restored is set if it was sent before a restore, and so may have been replaced since.
	Restored bool `json:"restored,omitempty"`
}

// A PlanLine is an order, or a keyword with its condition.
type PlanLine struct {
	Keyword Keyword `json:"keyword,omitempty"`
	Text    string  `json:"text,omitempty"`
}

// Keyword is a word that shapes a [Plan].
type Keyword string

// The keywords, as players write them.
const (
	If     Keyword = "IF"
	ElseIf Keyword = "ELSE IF"
	Else   Keyword = "ELSE"
	EndIf  Keyword = "ENDIF"
	Wait   Keyword = "SET WAIT"
	NoWait Keyword = "SET NOWAIT"
)

// Nesting is by how much the keyword changes the depth of the lines below it.
func (k Keyword) Nesting() int {
	switch k {
	case If:
		return 1
	case EndIf:
		return -1
	}
	return 0
}

// A Span is a stretch of time.
type Span struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Holds reports whether a time lies in the span.
func (s Span) Holds(t time.Time) bool { return !t.Before(s.From) && !t.After(s.To) }
