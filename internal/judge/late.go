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
	var notices []string
	for _, seat := range g.missing() {
		notices = append(notices, g.abandon(seat))
	}
	if text := paragraphs(notices...); text != "" {
		g.announce(nil, g.word("topic.abandoned", facts{}), text)
	}
}

// abandon opens a seat to a takeover. It returns the notice for everyone, which
// is empty in a quiet game or if the seat was abandoned already.
func (g *game) abandon(seat *record.Seat) string {
	if seat.Abandoned {
		return ""
	}
	seat.Abandoned = true
	notice := g.word("seat.abandoned", facts{Seat: seat.Name, Yes: g.Settings.StandIn})
	if !g.Settings.Quiet {
		return notice
	}
	topic := g.word("topic.abandoned", facts{})
	for _, m := range g.present() {
		if impartial(m) || m.ID == seat.Player {
			g.tell(m, topic, notice)
		}
	}
	return ""
}

// settleMissed deals with the seats whose orders are missing as a phase is
// played after its deadline, and returns the notices for the results.
func (g *game) settleMissed() (notices []string) {
	if g.Settings.Practice { // nobody else could take the seat
		return nil
	}
	for _, seat := range g.missing() {
		silent := seat.Desk.Orders.Empty()
		if silent && g.Phase.Clock == movemaker.Move {
			seat.Missed++
		}
		if g.Settings.Lateness == record.NMR || seat.Missed >= 2 || seat.Abandoned {
			notices = append(notices, g.abandon(seat))
			seat.Disorder = true
		}
	}
	return notices
}
