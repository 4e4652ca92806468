package game

import (
	"cmp"
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// checkDate refuses a time that has passed or is over a year away.
func (a *Actor) checkDate(at time.Time) error {
	g := a.Game
	f := wording.Facts{When: wording.Time(at.Truncate(time.Second), g.Record.ZoneOf(a.Member))}
	switch {
	case !at.After(g.tx.Now):
		return g.Refuse(DatePassed, f)
	case at.Sub(g.tx.Now) > MaxSpan:
		return g.Refuse(DateTooFar, f)
	}
	return nil
}

// SetDeadline moves the open phase's deadline.
func (a *Actor) SetDeadline(at time.Time) (Report, error) {
	g, t := a.Game, &a.Game.Record.Timing
	if err := a.May(Setters | WhileRunning); err != nil {
		return nil, err
	}
	g.outrunBy(at) // even if it is refused: it had not passed the first time round
	if err := a.checkDate(at); err != nil {
		return nil, err
	}
	at = g.RoundUp(at)
	f := wording.Facts{When: g.Time(at)}
	if sooner := t.Deadline.Sub(at); sooner > 0 {
		if g.rereading() {
			return nil, wording.Refuse("deadline.not_replayed", struct{}{})
		}
		if a.lacksSecond() {
			return nil, NeedsSecond
		}
		f.Text = g.service.Words.Span(sooner)
	}
	g.setDeadline(at)
	f.Until, f.Yes = g.Time(t.Grace), t.Grace.After(at)
	return a.publish("deadline.set", f), nil
}

// SetGrace moves the end of the open phase's grace.
func (a *Actor) SetGrace(at time.Time) (Report, error) {
	g, t := a.Game, &a.Game.Record.Timing
	err := cmp.Or(a.May(Setters|WhileRunning), a.checkDate(at))
	switch at = g.RoundUp(at); {
	case err != nil:
		return nil, err
	case at.Before(t.Deadline):
		return a.refuse(GraceBeforeDeadline, wording.Facts{When: g.Time(t.Deadline)})
	case at.Before(t.Grace) && a.lacksSecond():
		return nil, NeedsSecond
	}
	t.Grace, t.GivenUp = at, false
	return a.publish("grace.set", wording.Facts{When: g.Time(at)}), nil
}

// SetStart sets the time before which no phase is played.
func (a *Actor) SetStart(at time.Time) (Report, error) {
	g, r := a.Game, a.Game.Record
	if err := cmp.Or(a.May(Setters|UntilOver), a.checkDate(at)); err != nil {
		return nil, err
	}
	at, after := g.RoundUp(at), r.Settings
	after.Start = at
	if err := a.changeSettings(after); err != nil {
		return nil, err
	}
	if r.Stage == record.Running && r.Timing.Deadline.Before(at) {
		g.setDeadline(at)
	}
	return a.publish("start.set", wording.Facts{When: g.Time(at)}), nil
}

// SetTimetables replaces the timetables of some clocks, all or none.
func (a *Actor) SetTimetables(tables map[movemaker.Clock]record.Timetable) (report Report, err error) {
	r := a.Game.Record
	if err := a.May(Setters | UntilOver); err != nil {
		return nil, err
	}
	after, running := r.Settings, r.Stage == record.Running
	for clock, table := range tables {
		if !timetable.Valid(table) {
			return a.refuse(NoDeadlineFits, wording.Facts{})
		}
		*after.Timetable(clock) = table
	}
	if err := a.changeSettings(after); err != nil {
		return nil, err
	}
	r.Timing.Retimed = r.Timing.Retimed || running && !a.lacksSecond() // it can bring the next deadline forward
	for _, clock := range record.Clocks() {
		if _, ok := tables[clock]; ok {
			report = append(report, a.publish("timetable.set", wording.Facts{Text: a.Game.TimetableLine(clock), Yes: running})...)
		}
	}
	return report, nil
}

// TimetableLine gives a timetable as a master would set it.
func (g *Game) TimetableLine(clock movemaker.Clock) string {
	t := g.Record.Settings.Timetable(clock)
	parts := []string{"NEXT " + wording.Duration(t.Next), "DELAY " + wording.Duration(t.Delay)}
	if t.Min > 0 {
		parts = append(parts, "MIN "+wording.Duration(t.Min))
	}
	if t.Grace > 0 {
		parts = append(parts, "GRACE "+wording.Duration(t.Grace))
	}
	if t.Warn != defaultSettings(time.UTC).Move.Warn {
		parts = append(parts, "WARN "+wording.Duration(t.Warn))
	}
	if t.Clock >= 0 {
		parts = append(parts, "CLOCK "+time.Time{}.Add(time.Duration(t.Clock)*time.Minute).Format("15:04"))
	}
	if t.Days != "" {
		parts = append(parts, "DAYS "+t.Days)
	}
	return g.Word("timetable", wording.Facts{Text: string(clock), Names: parts})
}

// SetAbsence keeps future deadlines out of a span.
func (a *Actor) SetAbsence(away record.Span) (Report, error) {
	g, r, m, now := a.Game, a.Game.Record, a.For, a.Game.tx.Now
	if err := a.May(Members | UntilOver); err != nil {
		return nil, err
	}
	m.Absences = slice.Filter(m.Absences, func(other record.Span) bool { return other.To.After(now) })
	// A day on which the clocks change may be an hour longer.
	longest, most := time.Duration(r.Settings.MaxAbsence)*24*time.Hour+time.Hour, maxAbsences
	if a.Member.Impartial() {
		longest, most = MaxSpan, 10*maxAbsences
	}
	zone := r.ZoneOf(a.Member)
	switch {
	case m.Observer():
		return a.refuse(NotEntitled, wording.Facts{Command: "SET ABSENCE", Text: Entrants.Role()})
	case !away.To.After(now):
		return a.refuse(DatePassed, wording.Facts{When: wording.Time(away.To, zone)})
	case away.From.Sub(now) > MaxSpan:
		return a.refuse(DateTooFar, wording.Facts{When: wording.Time(away.From, zone)})
	case away.To.Sub(away.From) > longest:
		return a.refuse(AbsenceTooLong, wording.Facts{Limit: int(longest / (24 * time.Hour))})
	case len(m.Absences) >= most:
		return a.refuse(TooManyAbsences, wording.Facts{Limit: most})
	}
	m.Absences = append(m.Absences, record.Span{From: away.From.UTC(), To: away.To.UTC()})
	f := wording.Facts{Who: g.Role(m), When: wording.Time(away.From, zone), Until: wording.Time(away.To.Truncate(time.Minute), zone)}
	f.Yes = r.Stage == record.Running && away.Holds(r.Timing.Deadline)
	if !a.Member.Impartial() {
		g.tellOverseers(g.Word("topic.notice", wording.Facts{}), g.Word("absence.master", f))
	}
	return a.report("absence.set", f), nil
}

// CancelAbsences drops the absences that overlap a span.
func (a *Actor) CancelAbsences(within record.Span) (Report, error) {
	if err := a.May(Members | UntilOver); err != nil {
		return nil, err
	}
	m, before := a.For, len(a.For.Absences)
	m.Absences = slices.DeleteFunc(m.Absences, func(away record.Span) bool { return !away.From.After(within.To) && !away.To.Before(within.From) })
	if len(m.Absences) == before {
		return a.refuse(NoSuchAbsence, wording.Facts{})
	}
	return a.report("absence.cancelled", wording.Facts{N: before - len(m.Absences)}), nil
}
