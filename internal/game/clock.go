package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// ready reports whether nobody stands in the way of an early run.
func (g *Game) ready() bool {
	if g.Record.Settings.Course {
		return g.LessonSolved()
	}
	attended, peopled := false, false
	for _, s := range g.Record.Seats {
		if s.Desk.Wait || (s.Desk.Unsure || s.Desk.Asked) && g.Record.Owes(s) || g.awaitsComputer(s) {
			return false
		}
		if g.Record.Alive(s) && !s.Bot && !s.Dummy {
			peopled, attended = true, attended || !s.Disorder && !g.Record.Computer(s)
		}
	}
	// With every person away, racing on would only run the game down.
	return len(g.Record.Missing()) == 0 && (attended || !peopled)
}

// noteReadiness starts or stops the delay before an early run. Once a phase is
// late, waits no longer count.
func (g *Game) noteReadiness() {
	if g.Record.Stage == record.Running && g.rereading() {
		if g.doubtOrders(); g.Record.Timing.Restored.IsZero() { // it was not running in the backup
			g.announceRestore(time.Time{})
		}
		if g.mayRunEarly() {
			g.outrunAt(g.Record.Timing.Delay.After(g.tx.At))
		}
	}
	switch t := &g.Record.Timing; {
	case g.Record.Stage != record.Running:
	case !g.ready() && (!g.Record.Late() || len(g.Record.Missing()) > 0):
		t.Ready = time.Time{}
	case t.Ready.IsZero():
		t.Ready = timetable.Later(g.tx.At, t.Opened)
	}
}

// nextEvent returns the first thing that the clock will do in the game, and
// when; the zero time if there is none.
func (g *Game) nextEvent() (due time.Time, event func()) {
	due, event = g.scheduledEvent()
	if lapse, free := g.nextLapse(); due.IsZero() || !lapse.IsZero() && lapse.Before(due) {
		due, event = lapse, free
	}
	if owed, send := g.nextReceipt(); due.IsZero() || !owed.IsZero() && owed.Before(due) {
		due, event = owed, send
	}
	if due.IsZero() {
		return due, event
	}
	return timetable.Later(due, g.Record.Timing.Postponed), event
}

func (g *Game) scheduledEvent() (due time.Time, event func()) {
	playing := g.Record.Playing
	if playing != nil && !slices.ContainsFunc(g.Record.Seats, g.thinks) {
		return playing.Since, func() { g.play(playing.Floor, playing.Notices) }
	}
	if g.Record.Stage != record.Running || g.Record.Paused || playing != nil {
		return time.Time{}, nil
	}
	if g.Record.Settings.Course {
		return g.courseEvent()
	}
	consider := func(at time.Time, do func()) {
		if at = timetable.Later(at, g.Record.Settings.Start); due.IsZero() || at.Before(due) {
			due, event = at, do
		}
	}
	t, manual, missing := g.Record.Timing, g.Record.Settings.ManualProcess, len(g.Record.Missing()) > 0
	if !t.Ready.IsZero() && !manual {
		consider(g.earlyRun(t.Ready), g.playOnTime)
	}
	if !g.Record.Late() {
		consider(t.Deadline, g.passDeadline)
		if at, ok := g.reminderTime(); ok && len(g.toRemind()) > 0 && !t.Reminded {
			consider(at, g.remind)
		}
		return due, event
	}
	if !t.GivenUp && g.Record.Settings.Lateness != record.PlayOn {
		consider(g.abandonmentTime(), g.giveUp)
	}
	if !manual && (!missing || g.Record.Settings.Lateness != record.NoNMR) {
		consider(t.Grace, g.playOnTime)
	}
	if again := t.Chased.Add(24 * time.Hour); missing && again.Before(t.Grace) {
		consider(again, g.chase)
	}
	return due, event
}

// earlyRun is when the phase runs if its orders have been complete since a time.
func (g *Game) earlyRun(ready time.Time) time.Time {
	t := g.Record.Timing
	return timetable.Later(timetable.Later(t.Delay.After(ready), t.Min.After(t.Opened)), g.Record.Settings.Start)
}

// reminderTime is WARN before the deadline. Where that is over half the phase it
// is a third instead, and no reminder is sent for under ten minutes.
func (g *Game) reminderTime() (time.Time, bool) {
	t := g.Record.Timing
	warn, length := time.Duration(g.Record.Settings.Timetable(g.Record.Phase.Clock).Warn), t.Deadline.Sub(t.Opened)
	if warn <= length/2 {
		return t.Deadline.Add(-warn), warn > 0
	}
	lead := length / 3
	return t.Deadline.Add(-lead), lead >= 10*time.Minute
}

func (g *Game) abandonmentTime() time.Time {
	if g.Record.Settings.Lateness == record.NMR {
		return timetable.Later(g.Record.Timing.Deadline, g.Record.Timing.Grace.Add(-24*time.Hour))
	}
	return g.Record.Timing.Grace
}

// startClock gives the open phase a fresh deadline, not before a floor.
func (g *Game) startClock(floor time.Time) {
	table, now := g.Record.Settings.Timetable(g.Record.Phase.Clock), g.tx.Now
	earliest := timetable.Earliest(timetable.Later(now, g.Record.Settings.Start), *table, g.Record.Zone(), g.Record.Timing.Deadline, g.Record.Timing.Grace)
	before, rereading := g.Record.Timing, g.rereading()
	g.Record.Timing = record.Timing{Opened: now, Min: table.Min, Delay: table.Delay, Stall: before.Stall}
	if rereading {
		g.Record.Timing.Restored, g.Record.Timing.Outrun, g.Record.Timing.Displaced = before.Restored, before.Outrun, before.Displaced
	}
	if g.Record.Phase.Brisk {
		g.Record.Timing.Min, g.Record.Timing.Delay = 0, 0
	}
	var absences []record.Span
	for _, m := range g.Record.Present() {
		m.Absences = slice.Filter(m.Absences, func(away record.Span) bool { return away.To.After(now) })
		if seat := g.Record.SeatOf(m); m.Master || seat != nil && g.Record.Owes(seat) {
			absences = append(absences, m.Absences...)
		}
	}
	deadline := timetable.Later(g.RoundUp(earliest), floor)
	g.setDeadline(timetable.Fit(deadline, *table, g.Record.Zone(), absences))
	g.Record.Timing.Grace = g.graceAfter(g.Record.Timing.Deadline)
	g.outrunBy(g.Record.Timing.Grace)
}

// extendClock is [Game.startClock] that takes no time away from anyone.
func (g *Game) extendClock() {
	before, t := g.Record.Timing, &g.Record.Timing
	g.startClock(before.Deadline)
	t.Grace, t.Delay = timetable.Later(t.Grace, before.Grace), max(t.Delay, before.Delay)
}

// RoundUp rounds a time up to the minute, or to the second if it is within the hour.
func (g *Game) RoundUp(t time.Time) time.Time {
	unit := time.Minute
	if t.Sub(g.tx.Now) < time.Hour {
		unit = time.Second
	}
	return t.Add(unit - 1).Truncate(unit).UTC()
}

func (g *Game) graceAfter(deadline time.Time) time.Time {
	table := g.Record.Settings.Timetable(g.Record.Phase.Clock)
	end := table.Grace.After(deadline)
	if table.Grace == 0 || g.Record.Settings.StrictGrace {
		return end
	}
	return timetable.Day(end.In(g.Record.Zone()), table.Days).UTC()
}

// setDeadline moves the deadline. Grace goes along to a later one, and to an
// earlier one only if there was none.
func (g *Game) setDeadline(deadline time.Time) {
	t := &g.Record.Timing
	if grace := t.Grace.Sub(t.Deadline); deadline.After(t.Deadline) || grace == 0 {
		t.Grace = deadline.Add(grace).UTC()
	}
	for _, seat := range g.Record.Seats {
		seat.Desk.Late = false
	}
	t.Deadline, t.Reminded, t.Chased, t.GivenUp = deadline.UTC(), false, time.Time{}, false
}

// playOnTime plays a phase because its time has come, early or late.
func (g *Game) playOnTime() {
	var notices []string
	if !g.tx.At.Before(g.Record.Timing.Deadline) {
		notices = append(notices, g.settleMissed())
	}
	floor := g.Record.Timing.Deadline
	if g.Record.Timing.Retimed || g.Record.Phase.Brisk {
		floor = time.Time{}
	}
	g.play(floor, notices)
}

func (g *Game) passDeadline() {
	missing := g.Record.Missing()
	for _, seat := range missing {
		seat.Desk.Late = seat.Desk.Orders.Empty()
	}
	waits := g.Record.Timing.Grace.After(g.Record.Timing.Deadline) || g.Record.Settings.Lateness == record.NoNMR
	switch {
	case g.Record.Settings.ManualProcess:
		g.TellMasters(nil, g.Word("topic.deadline_passed", wording.Facts{}), g.Word("late.manual", wording.Facts{}))
	case len(missing) == 0 || !waits:
		g.playOnTime()
		return
	}
	g.Record.Timing.Chased = g.tx.Now
	if len(missing) == 0 {
		return
	}
	notice := g.Word("late", wording.Facts{Names: record.SeatNames(missing), Yes: g.Record.Settings.Quiet})
	g.Log(record.Entry{Kind: record.Notice, Text: notice})
	for _, m := range g.Record.Present() {
		if !slices.Contains(missing, g.Record.SeatOf(m)) {
			g.Tell(m, g.Word("topic.deadline_passed", wording.Facts{}), notice)
		}
	}
	g.chase()
}
