package judge

import (
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// remind tells those who still owe orders that the deadline is near.
func (g *game) remind() {
	g.Timing.Reminded = true
	if g.w.now.Before(g.Timing.Deadline) {
		g.nudge("topic.reminder", "")
	}
}

// chase tells those who are late what will happen.
func (g *game) chase() {
	g.Timing.Chased = later(g.w.now, g.w.at)
	f := facts{Text: string(g.Settings.Lateness), Yes: g.Timing.Grace.After(g.Timing.Chased)}
	warning := g.word("late.you", f)
	if g.Settings.ManualProcess {
		warning = g.word("late.you_manual", f)
	}
	g.nudge("topic.late", warning)
}

func (g *game) nudge(topic wording, warning string) {
	for _, seat := range g.missing() {
		if m := g.Member(seat.Player); m != nil {
			sheet := g.sheet(seat)
			_, onFile := g.confirm(seat, nil)
			if len(sheet.Orders) == 0 {
				onFile = ""
			}
			g.tell(m, g.word(topic, facts{}), g.owedLine(sheet), warning, onFile, g.heldLine(m))
		}
	}
}

func (g *game) owedLine(sheet movemaker.Sheet) string {
	return g.word("owed", facts{Text: sheet.Owed, Command: sheet.Example})
}

// giveUp abandons the seats that are still late.
func (g *game) giveUp() {
	g.Timing.GivenUp = true
	if notice := g.abandon(g.missing()); notice != "" {
		g.announce(nil, g.word("topic.abandoned", facts{}), notice)
	}
}

// abandon opens seats to a takeover. It returns the notice for everyone, which is
// empty in a quiet game or if they were all abandoned already.
func (g *game) abandon(seats []*record.Seat) string {
	seats = keepIf(seats, func(s *record.Seat) bool { return !s.Abandoned })
	if len(seats) == 0 {
		return ""
	}
	for _, seat := range seats {
		seat.Abandoned = true
	}
	if !g.Settings.Quiet {
		return g.abandonment(seats...)
	}
	topic := g.word("topic.abandoned", facts{})
	g.tellOverseers(topic, g.abandonment(seats...))
	for _, seat := range seats {
		if m := g.Member(seat.Player); m != nil {
			g.tell(m, topic, g.abandonment(seat))
		}
	}
	return ""
}

func (g *game) abandonment(seats ...*record.Seat) string {
	f := facts{Seat: seats[0].Name, Names: seatNames(seats), Yes: g.Settings.StandIn}
	if len(seats) > 1 {
		return g.word("late.abandoned", f)
	}
	return g.word("seat.abandoned", f)
}

// missedWarning tells a player, with a turn's results, what their silence has
// cost or is about to.
func (g *game) missedWarning(seat *record.Seat, turn *record.Turn) string {
	switch {
	case g.Stage != record.Running || !g.alive(seat):
		return ""
	case seat.Abandoned:
		return g.word("missed.abandoned", facts{Seat: seat.Name, Yes: g.Settings.StandIn})
	case seat.Missed > 0 && turn.Phase.Clock == movemaker.Move:
		return g.word("missed", facts{Phase: turn.Phase.Name})
	}
	return ""
}

// settleMissed deals with the seats whose orders are missing as a phase is
// played after its deadline, and returns the notice for the results.
func (g *game) settleMissed() string {
	if g.Settings.Practice { // nobody else could take the seat
		return ""
	}
	var lost []*record.Seat
	for _, seat := range g.missing() {
		silent := seat.Desk.Orders.Empty()
		if silent && g.Phase.Clock == movemaker.Move {
			seat.Missed++
		}
		if g.Settings.Lateness == record.NMR || seat.Missed >= 2 || seat.Abandoned {
			lost, seat.Disorder = append(lost, seat), true
		}
	}
	return g.abandon(lost)
}
