package game

import (
	"fmt"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// A Duty is what a computer that bargains has to do next.
type Duty int

// The duties, the most pressing first. A computer orders once the talk has died down.
const (
	Answering Duty = iota
	Approaching
	Ordering
	NoDuty
)

// DutyOf is what the computer of a seat has to do next. In a pause it only answers.
func (g *Game) DutyOf(seat *record.Seat) Duty {
	switch r := g.Record; {
	case !r.Talks(seat):
	case len(seat.Unread) > 0:
		return Answering
	case r.Paused && r.Playing == nil:
	case !seat.Desk.Approached && r.Phase.Clock == movemaker.Move && r.Playing == nil:
		return Approaching
	case g.awaitsComputer(seat) || seat.Desk.Revise && r.Owes(seat):
		return Ordering
	}
	return NoDuty
}

// thinks reports whether the phase cannot be played before a seat's computer is done.
// Letters hold up only the playing, and never restart the delay before it.
func (g *Game) thinks(seat *record.Seat) bool {
	return g.awaitsComputer(seat) || g.DutyOf(seat) != NoDuty
}

func (g *Game) letterKey(n int) string { return fmt.Sprint(g.Record.Name, " ", n) }

// Hand gives a letter to a seat's computer.
func (g *Game) Hand(seat *record.Seat, letter record.Letter) {
	const keptFor = 30 * 24 * time.Hour
	g.Record.Letters++
	seat.Unread = append(seat.Unread, g.Record.Letters)
	txn.Check(record.PutNote(g.tx.Ledger, record.LetterTopic, g.letterKey(g.Record.Letters), letter, g.tx.Now.Add(keptFor)))
}

// FirstUnread is the oldest letter of a seat that has any, or nil if it has expired.
func (g *Game) FirstUnread(seat *record.Seat) *record.Letter {
	return txn.Optional(record.Note[record.Letter](g.tx.Ledger, record.LetterTopic, g.letterKey(seat.Unread[0])))
}

// Answered drops the oldest letter, and notes whether it changed the seat's deals.
func (g *Game) Answered(seat *record.Seat, revise bool) {
	g.tx.Ledger.DeleteNote(record.LetterTopic, g.letterKey(seat.Unread[0]))
	seat.Unread, seat.Desk.Revise = seat.Unread[1:], seat.Desk.Revise || revise
}

// Approached notes that a seat's computer has written unasked to others.
func (g *Game) Approached(seat *record.Seat, others []*record.Seat) {
	seat.Desk.Approached = true
	for _, other := range others {
		other.Desk.Unasked++
	}
}

// Ordered files the orders of a seat's computer. If it failed, any earlier ones stand.
func (g *Game) Ordered(seat *record.Seat, orders movemaker.Orders) {
	if !orders.Empty() {
		seat.Desk.Orders = orders
	}
	seat.Desk.Computed, seat.Desk.Complete, seat.Desk.Revise = true, true, false
}
