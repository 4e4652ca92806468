package conduct

import (
	"slices"

	"pbem.example/judge/internal/record"
)

// Attendance tells, as a phase is played, whether each person's orders were in time.
func Attendance(r *record.Game) (all []record.Attendance) {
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
