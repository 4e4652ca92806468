// Package parley gives the floor to the computer players that bargain: it has each
// answer its letters, make its proposals and give its orders, and sends what it writes
// as press.
//
// A step reads what it needs, thinks outside any transaction, and commits its letters
// together with the mind that wrote them, if the game is still as it was. What is left
// to do is in the store, and so survives a restart.
package parley

import (
	"maps"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// maxUnasked caps the letters that one person gets unasked in a phase, from all computers together.
const maxUnasked = 2

// A Chair takes the games' computers in turn. One goroutine calls it.
type Chair struct {
	Service *game.Service
	games   game.RoundRobin
}

// A step is one duty of one computer, with all that it may know.
type step struct {
	duty       game.Duty
	revision   int
	negotiator movemaker.Negotiator
	delegate   movemaker.Delegate
	// unread numbers the letter to be answered. That is nil if it can no longer be.
	unread int
	letter *record.Letter
	// open are the seats that may be approached.
	open []movemaker.SeatName

	parley movemaker.Parley
	orders movemaker.Orders
}

// Step does one thing that a computer owes, and reports whether there was one.
func (c *Chair) Step(now time.Time) (did bool, err error) {
	var (
		name string
		s    step
	)
	fault := c.Service.View(func(gs *game.Games) {
		if name = c.games.Next(gs.Tx.Store, record.Talking); name != "" {
			s = nextStep(gs.Peek(name))
		}
	})
	if name == "" {
		return false, fault
	}
	if fault == nil {
		if err := txn.Guard(s.think); err != nil {
			c.Service.Jobs.Log.Error("a computer player failed, and says nothing", "game", name, "seat", s.delegate.Seat, "error", err)
			s.parley, s.orders = movemaker.Parley{}, movemaker.Orders{}
		}
	}
	return true, c.Service.Change(name, now, func(g *game.Game) {
		if txn.Check(fault); s.holds(g) {
			s.commit(g)
		}
	})
}

// nextStep takes the most pressing duty. Among equals the lot decides, so that no seat
// always has the first word with people.
func nextStep(g *game.Game) step {
	seats := slices.Clone(g.Record.Seats)
	g.Lot("floor").Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	seat := slices.MinFunc(seats, func(a, b *record.Seat) int { return int(g.DutyOf(a) - g.DutyOf(b)) })
	s := step{duty: g.DutyOf(seat), revision: g.Record.Revision, negotiator: g.Position().(movemaker.Negotiator), open: approachable(g)}
	s.delegate = movemaker.Delegate{Seat: seat.Name, Style: seat.Style, Seed: g.Lot(string(seat.Name)).Uint64(), Partners: partners(g)}
	s.delegate.Mind, s.delegate.Since = recall(g, seat.Name)
	if s.duty == game.Answering {
		// A player who has left gets no answer, and nor does the next in that seat.
		if s.unread, s.letter = seat.Unread[0], g.FirstUnread(seat); s.letter != nil && s.delegate.Partners[s.letter.Letter.From] != int(s.letter.Writer) {
			s.letter = nil
		}
	}
	return s
}

func partners(g *game.Game) map[movemaker.SeatName]int {
	holders := map[movemaker.SeatName]int{}
	for _, seat := range g.Record.Seats {
		if holder := press.Holder(g, seat); holder != 0 {
			holders[seat.Name] = int(holder)
		}
	}
	return holders
}

func approachable(g *game.Game) (open []movemaker.SeatName) {
	for _, seat := range g.Record.Seats {
		if g.Record.Settings.Press.Confidential() && (g.Record.Talks(seat) || press.Holder(g, seat) != 0 && !seat.Abandoned && seat.Desk.Unasked < maxUnasked) {
			open = append(open, seat.Name)
		}
	}
	return open
}

func (s *step) think() (err error) {
	switch {
	case s.duty == game.Approaching:
		s.parley, err = s.negotiator.Approach(s.delegate, s.open)
	case s.duty == game.Ordering:
		var advice movemaker.Advice
		advice, s.parley.Mind, err = s.negotiator.DecideFor(s.delegate)
		s.orders = advice.Orders
	case s.letter != nil:
		s.parley, err = s.negotiator.Answer(s.delegate, s.letter.Letter)
	}
	return err
}

// holds reports whether the game is still as the step found it. A letter that has come
// since waits for its turn, so a flood cannot void the work for ever.
func (s *step) holds(g *game.Game) bool {
	seat := g.Record.Seat(s.delegate.Seat)
	switch {
	case g.Record.Revision != s.revision || !g.Record.Talks(seat) || seat.Style != s.delegate.Style || !maps.Equal(partners(g), s.delegate.Partners):
		return false
	case s.duty == game.Answering:
		return len(seat.Unread) > 0 && seat.Unread[0] == s.unread
	}
	return s.duty == game.Ordering || slices.Equal(approachable(g), s.open)
}

func (s *step) commit(g *game.Game) {
	seat := g.Record.Seat(s.delegate.Seat)
	var reached []*record.Seat
	for _, out := range s.parley.Letters {
		if press.SendFor(g, out, s.letter) == nil {
			reached = append(reached, g.Record.Seat(out.To))
		}
	}
	// Nothing is agreed in an answer that the game's settings have come to forbid.
	if s.duty == game.Answering && len(reached) < len(s.parley.Letters) {
		s.parley = movemaker.Parley{}
	}
	remember(g, seat.Name, s.parley.Mind)
	switch s.duty {
	case game.Answering:
		g.Answered(seat, s.parley.Revise)
	case game.Approaching:
		g.Approached(seat, reached)
	default:
		g.Ordered(seat, s.orders)
	}
}
