package game

import (
	"slices"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// remind tells those who still owe orders that the deadline is near.
func (g *Game) remind() {
	g.Record.Timing.Reminded = true
	if g.tx.Now.Before(g.Record.Timing.Deadline) {
		g.nudge(g.toRemind(), "topic.reminder", "")
	}
}

// chase tells those who are late what will happen.
func (g *Game) chase() {
	g.Record.Timing.Chased = timetable.Later(g.tx.Now, g.tx.At)
	f := wording.Facts{Text: string(g.Record.Settings.Lateness), Yes: g.Record.Timing.Grace.After(g.Record.Timing.Chased)}
	warning := g.Word("late.you", f)
	if g.Record.Settings.ManualProcess {
		warning = g.Word("late.you_manual", f)
	}
	g.nudge(g.Record.Missing(), "topic.late", warning)
}

func (g *Game) owedLine(sheet movemaker.Sheet) string {
	return g.Word("owed", wording.Facts{Text: sheet.Owed, Command: sheet.Example})
}

// giveUp abandons the seats that are still late.
func (g *Game) giveUp() {
	g.Record.Timing.GivenUp = true
	if notice := g.abandon(g.Record.Missing()); notice != "" {
		g.Announce(nil, g.Word("topic.abandoned", wording.Facts{}), notice)
	}
}

// abandon opens seats to a takeover. It returns the notice for everyone, which is
// empty in a quiet game or if they were all abandoned already.
func (g *Game) abandon(seats []*record.Seat) string {
	seats = slice.Filter(seats, func(s *record.Seat) bool { return !s.Abandoned })
	if len(seats) == 0 {
		return ""
	}
	for _, seat := range seats {
		seat.Abandoned = true
	}
	if !g.Record.Settings.Quiet {
		return g.abandonment(seats...)
	}
	topic := g.Word("topic.abandoned", wording.Facts{})
	g.tellOverseers(topic, g.abandonment(seats...))
	for _, seat := range seats {
		if m := g.Record.Member(seat.Player); m != nil {
			g.Tell(m, topic, g.abandonment(seat))
		}
	}
	return ""
}

func (g *Game) abandonment(seats ...*record.Seat) string {
	f := wording.Facts{Seat: seats[0].Name, Names: record.SeatNames(seats), Yes: g.Record.Settings.StandIn}
	if len(seats) > 1 {
		return g.Word("late.abandoned", f)
	}
	return g.Word("seat.abandoned", f)
}

// missedWarning tells a player, with a turn's results, what their silence has
// cost or is about to.
func (g *Game) missedWarning(seat *record.Seat, turn *record.Turn) string {
	switch {
	case g.Record.Stage != record.Running || !g.Record.Alive(seat):
		return ""
	case seat.Abandoned:
		return g.Word("missed.abandoned", wording.Facts{Seat: seat.Name, Yes: g.Record.Settings.StandIn})
	case seat.Missed > 0 && turn.Phase.Clock == movemaker.Move:
		return g.Word("missed", wording.Facts{Phase: turn.Phase.Name})
	}
	return ""
}

// settleMissed deals with the seats whose orders are missing as a phase is
// played after its deadline, and returns the notice for the results.
func (g *Game) settleMissed() string {
	if g.Record.Settings.Practice { // nobody else could take the seat
		return ""
	}
	var lost []*record.Seat
	for _, seat := range g.Record.Missing() {
		silent := seat.Desk.Orders.Empty()
		if silent && g.Record.Phase.Clock == movemaker.Move {
			seat.Missed++
		}
		if g.Record.Settings.Lateness == record.NMR || seat.Missed >= 2 || seat.Abandoned {
			lost, seat.Disorder = append(lost, seat), true
		}
	}
	return g.abandon(lost)
}

// toRemind lists the seats that lack orders, or have a question about them open.
func (g *Game) toRemind() []*record.Seat {
	missing := g.Record.Missing()
	return slice.Filter(g.Record.Seats, func(s *record.Seat) bool { return slices.Contains(missing, s) || s.Desk.Asked && g.Record.Owes(s) })
}

func (g *Game) nudge(seats []*record.Seat, topic wording.Name, warning string) {
	for _, seat := range seats {
		m := g.Record.Member(seat.Player)
		if m == nil {
			continue
		}
		var owed, onFile string
		sheet := g.Sheet(seat)
		if !sheet.Complete {
			owed = g.owedLine(sheet)
		}
		if len(sheet.Orders) > 0 {
			_, onFile = g.Confirmation(seat, nil)
		}
		question, key := g.Question(seat)
		g.Mail(store.Reports, m, key, g.Draft(m, g.Word(topic, wording.Facts{}), question, g.HeldLine(m), owed, warning, onFile, g.DeadlineLine(m)))
	}
}
