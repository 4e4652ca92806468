package game

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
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

// results tells how the game ended for each person who played in it. Someone who
// left and came back has the result of their last stay.
func (g *Game) results(outcome record.Outcome) (all []record.Result) {
	r := g.Record
	for _, m := range slice.Filter(r.Members, func(m *record.Member) bool { return m.Since != "" && r.Seat(m.Seat) != nil }) {
		result := record.Result{Member: m.ID, Address: m.Addresses[0], Seat: m.Seat, Fate: record.Survived, Replacement: m.Replacement}
		switch seat := r.Seat(m.Seat); {
		case !m.Playing:
			result.Fate = cmp.Or(m.Departure, record.Resigned)
		case !r.Alive(seat):
			result.Fate = record.Eliminated
		case seat.Abandoned:
			result.Fate = record.Abandoned
		case slices.Equal(outcome.Winners, []movemaker.SeatName{m.Seat}):
			result.Fate = record.Won
		case slices.Contains(outcome.Winners, m.Seat):
			result.Fate = record.Drew
		}
		result.Gone = !m.Playing || r.Computer(r.Seat(m.Seat))
		own := g.Games.Person(result.Address).Addresses
		if i := slices.IndexFunc(all, func(earlier record.Result) bool { return slices.Contains(own, earlier.Address) }); i >= 0 {
			result.Replacement = all[i].Replacement
			all = slices.Delete(all, i, i+1)
		}
		all = append(all, result)
	}
	return all
}
