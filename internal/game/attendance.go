package game

import (
	"slices"

	"pbem.example/judge/internal/record"
)

// attendance tells, as a phase is played, whether each person's orders were in time.
func (g *Game) attendance() (all []record.Attendance) {
	r := g.Record
	for _, seat := range r.Seats {
		m := r.Member(seat.Player)
		if m == nil || !r.Owes(seat) {
			continue
		}
		ordered := !seat.Desk.Orders.Empty() && !seat.Desk.Computed
		away := slices.ContainsFunc(m.Absences, func(s record.Span) bool { return s.Holds(r.Timing.Deadline) })
		// A seat in civil disorder is not waited for, through its own fault.
		cutShort := r.Paused || !seat.Desk.Late && !seat.Abandoned && !seat.Disorder
		timeliness := record.Missed
		switch {
		case ordered && !seat.Desk.Late:
			timeliness = record.InTime
		case away || cutShort || m.Replacement && m.Since == r.Phase.ID:
			timeliness = record.Excused
		case ordered:
			timeliness = record.Late
		}
		all = append(all, record.Attendance{Seat: seat.Name, Member: m.ID, Timeliness: timeliness})
	}
	return all
}

// noteAttendance puts into a turn's step what records need, so that they read no turn.
// The desks are still those of the turn.
func (g *Game) noteAttendance(step *record.Step, turn *record.Turn) {
	step.Played = turn.Played
	step.Computed = slices.ContainsFunc(g.Record.Seats, func(s *record.Seat) bool { return s.Desk.Computed })
	for _, each := range turn.Attendance {
		switch m := g.Record.Member(each.Member); each.Timeliness {
		case record.InTime:
			step.Punctual, m.Confirmed = append(step.Punctual, m.ID), m.Confirmed || !m.Unproven
		case record.Late:
			step.Tardy, m.Confirmed = append(step.Tardy, m.ID), m.Confirmed || !m.Unproven
		case record.Missed:
			step.Tardy = append(step.Tardy, m.ID)
		}
	}
}
