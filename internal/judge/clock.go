package judge

import (
	"slices"
	"time"

	"pbem.example/judge/internal/judge/timetable"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// gamesPerCommit keeps a commit short, so that mail is answered in between.
const gamesPerCommit = 50

// NextDue returns when a game next needs attention, or the zero time.
func (j *Judge) NextDue() (due time.Time, err error) {
	err = j.view(func(w *work) {
		if !w.stoppedSince().IsZero() {
			return
		}
		for _, due = range w.tx.Due() {
			break
		}
	})
	return due, err
}

// Advance takes one batch of the deadlines, early runs and reminders that were
// due by drained, the time up to which the mailbox has been read. It reports
// whether more are due.
func (j *Judge) Advance(now, drained time.Time) (more bool, err error) {
	var jobs []job
	err = j.view(func(w *work) {
		if !w.stoppedSince().IsZero() {
			return
		}
		for name, due := range w.tx.Due() {
			if more = len(jobs) == gamesPerCommit && !due.After(drained); more || due.After(drained) {
				break
			}
			jobs = append(jobs, timekeeping(name, drained))
		}
	})
	if err != nil {
		return false, err
	}
	return more, j.transact(now, jobs...)
}

// timekeeping takes a game's events that were due by a time. A game in which one
// fails is paused, so that it holds up no other.
func timekeeping(name string, until time.Time) job {
	return job{
		at: until,
		do: func(w *work) {
			w.timekeeping = true
			g := w.game(name)
			for due, event := g.nextEvent(); !due.IsZero() && !due.After(until); due, event = g.nextEvent() {
				event()
				g.noteReadiness()
			}
		},
		fail: func(w *work, fault error) {
			w.log.Error("a game was paused after a fault", "game", name, "error", fault)
			stored, err := w.ledger.Game(name)
			if err != nil {
				w.unfile(name)
				return
			}
			g := w.keep(&game{Game: stored})
			g.Paused = true
			g.announce(nil, g.word("topic.paused", facts{}), g.word("paused.fault", facts{}))
		},
	}
}

// unfile takes a game whose record cannot be read out of the indexes.
func (w *work) unfile(name string) { stored(w.tx.PutGame(name, store.Head{}, w.tx.Game(name))) }

func durationOf(d record.Duration) time.Duration { return time.Duration(d) }

// missing lists the seats that the judge waits for and whose orders are not complete.
func (g *game) missing() []*record.Seat {
	return keepIf(g.Seats, func(s *record.Seat) bool {
		return g.owes(s) && !s.Desk.Complete && !s.Dummy && !s.Disorder && !g.Computer(s)
	})
}

// ready reports whether nobody stands in the way of an early run.
func (g *game) ready() bool {
	attended, peopled := false, false
	for _, s := range g.Seats {
		if s.Desk.Wait || s.Desk.Unsure && g.owes(s) || g.awaitsComputer(s) {
			return false
		}
		if g.alive(s) && !s.Bot && !s.Dummy {
			peopled, attended = true, attended || !s.Disorder && !g.Computer(s)
		}
	}
	// With every person away, racing on would only run the game down.
	return len(g.missing()) == 0 && (attended || !peopled)
}

// late reports whether the deadline has passed with orders missing.
func (g *game) late() bool { return !g.Timing.Chased.IsZero() }

// noteReadiness starts or stops the delay before an early run. Once a phase is
// late, waits no longer count.
func (g *game) noteReadiness() {
	switch t := &g.Timing; {
	case g.Stage != record.Running:
	case !g.ready() && (!g.late() || len(g.missing()) > 0):
		t.Ready = time.Time{}
	case t.Ready.IsZero():
		t.Ready = later(g.w.at, t.Opened)
	}
}

// nextEvent returns the first thing that the clock will do in the game, and
// when; the zero time if there is none.
func (g *game) nextEvent() (due time.Time, event func()) {
	if g.Stage != record.Running || g.Paused {
		return time.Time{}, nil
	}
	consider := func(at time.Time, do func()) {
		if at = later(at, g.Settings.Start); due.IsZero() || at.Before(due) {
			due, event = at, do
		}
	}
	t, manual, missing := g.Timing, g.Settings.ManualProcess, len(g.missing()) > 0
	if !t.Ready.IsZero() && !manual {
		consider(later(t.Delay.After(t.Ready), t.Min.After(t.Opened)), g.playOnTime)
	}
	if !g.late() {
		consider(t.Deadline, g.passDeadline)
		if at, ok := g.reminderTime(); ok && missing && !t.Reminded {
			consider(at, g.remind)
		}
		return due, event
	}
	if !t.GivenUp && g.Settings.Lateness != record.PlayOn {
		consider(g.abandonmentTime(), g.giveUp)
	}
	if !manual && (!missing || g.Settings.Lateness != record.NoNMR) {
		consider(t.Grace, g.playOnTime)
	}
	if again := t.Chased.Add(24 * time.Hour); missing && again.Before(t.Grace) {
		consider(again, g.chase)
	}
	return due, event
}

// reminderTime is WARN before the deadline. Where that is over half the phase it
// is a third instead, and no reminder is sent for under ten minutes.
func (g *game) reminderTime() (time.Time, bool) {
	t := g.Timing
	warn, length := durationOf(g.Settings.Timetable(g.Phase.Clock).Warn), t.Deadline.Sub(t.Opened)
	if warn <= length/2 {
		return t.Deadline.Add(-warn), warn > 0
	}
	lead := length / 3
	return t.Deadline.Add(-lead), lead >= 10*time.Minute
}

func (g *game) abandonmentTime() time.Time {
	if g.Settings.Lateness == record.NMR {
		return later(g.Timing.Deadline, g.Timing.Grace.Add(-24*time.Hour))
	}
	return g.Timing.Grace
}

// startClock gives the open phase a fresh deadline, not before a floor.
func (g *game) startClock(floor time.Time) {
	table, now := g.Settings.Timetable(g.Phase.Clock), g.w.now
	g.Timing = record.Timing{Opened: now, Min: table.Min, Delay: table.Delay, Stall: g.Timing.Stall}
	if g.Phase.Brisk {
		g.Timing.Min, g.Timing.Delay = 0, 0
	}
	var absences []record.Span
	for _, m := range g.present() {
		m.Absences = keepIf(m.Absences, func(away record.Span) bool { return away.To.After(now) })
		if seat := g.seatOf(m); m.Master || seat != nil && g.owes(seat) {
			absences = append(absences, m.Absences...)
		}
	}
	deadline := later(g.w.tidy(table.Next.After(later(now, g.Settings.Start))), floor)
	g.setDeadline(timetable.Fit(deadline, *table, g.Zone(), absences))
	g.Timing.Grace = g.graceAfter(g.Timing.Deadline)
}

// tidy rounds a time up to the minute, or to the second if it is within the hour.
func (w *work) tidy(t time.Time) time.Time {
	unit := time.Minute
	if t.Sub(w.now) < time.Hour {
		unit = time.Second
	}
	return t.Add(unit - 1).Truncate(unit).UTC()
}

func (g *game) graceAfter(deadline time.Time) time.Time {
	table := g.Settings.Timetable(g.Phase.Clock)
	end := table.Grace.After(deadline)
	if table.Grace == 0 || g.Settings.StrictGrace {
		return end
	}
	return timetable.Day(end.In(g.Zone()), table.Days).UTC()
}

// setDeadline moves the deadline. Grace goes along to a later one, and to an
// earlier one only if there was none.
func (g *game) setDeadline(deadline time.Time) {
	t := &g.Timing
	if grace := t.Grace.Sub(t.Deadline); deadline.After(t.Deadline) || grace == 0 {
		t.Grace = deadline.Add(grace).UTC()
	}
	t.Deadline, t.Reminded, t.Chased, t.GivenUp = deadline.UTC(), false, time.Time{}, false
}

// playOnTime plays a phase because its time has come, early or late.
func (g *game) playOnTime() {
	var notices []string
	if !g.w.at.Before(g.Timing.Deadline) {
		notices = append(notices, g.settleMissed())
	}
	floor := g.Timing.Deadline
	if g.Timing.Retimed || g.Phase.Brisk {
		floor = time.Time{}
	}
	g.play(floor, notices)
}

func (g *game) passDeadline() {
	missing := g.missing()
	waits := g.Timing.Grace.After(g.Timing.Deadline) || g.Settings.Lateness == record.NoNMR
	switch {
	case g.Settings.ManualProcess:
		g.tellMasters(g.word("topic.deadline_passed", facts{}), g.word("late.manual", facts{}))
	case len(missing) == 0 || !waits:
		g.playOnTime()
		return
	}
	g.Timing.Chased = g.w.now
	if len(missing) == 0 {
		return
	}
	notice := g.word("late", facts{Names: seatNames(missing), Yes: g.Settings.Quiet})
	g.enter(record.Entry{Kind: record.Notice, Text: notice})
	for _, m := range g.present() {
		if !slices.Contains(missing, g.seatOf(m)) {
			g.tell(m, g.word("topic.deadline_passed", facts{}), notice)
		}
	}
	g.chase()
}
