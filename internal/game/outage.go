package game

import (
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// longOutage is the shortest outage that players are compensated for, and the
// least time that they then get.
const longOutage = time.Hour

// Outage makes up for a time in which the mailbox was not read, and is called
// before the mail of that time is handled. After an outage of over an hour, a
// deadline that fell in it is put off by as long, up to a whole phase.
func (s *Service) Outage(from, to time.Time) error {
	if to.Sub(from) <= longOutage {
		return nil
	}
	return s.eachDue(to, to, func(g *Game) {
		t := g.Record.Timing
		fell := func(at time.Time) bool { return at.After(from) && !at.After(to) }
		if !fell(t.Deadline) && !fell(t.Grace) {
			return
		}
		g.Record.Timing.MadeUp = to
		most := g.Record.Settings.Timetable(g.Record.Phase.Clock).Next.After(to)
		g.setDeadline(g.RoundUp(timetable.Later(timetable.Earlier(t.Deadline.Add(to.Sub(from)), most), to.Add(longOutage))))
		g.Announce(nil, g.Word("topic.extended", wording.Facts{}),
			g.Word("outage", wording.Facts{When: g.Time(from.Truncate(time.Minute)), Until: g.Time(to.Truncate(time.Minute))}))
	})
}

// eachDue changes the games that are due by a time, without taking their events.
func (s *Service) eachDue(now, until time.Time, change func(*Game)) error {
	var jobs []txn.Job
	err := s.Jobs.View(func(tx *txn.Tx) {
		for name, due := range tx.Store.Due() {
			if due.After(until) {
				break
			}
			job := s.job(name, now, change)
			job.Fail = func(tx *txn.Tx, fault error) { tx.Error("a deadline could not be moved", "game", name, "error", fault) }
			jobs = append(jobs, job)
		}
	})
	if err != nil {
		return err
	}
	return s.runInBatches(now, jobs)
}

const stoppedKey = "stopped"

// stoppedSince returns when all clocks were stopped, or the zero time.
func stoppedSince(tx *txn.Tx) time.Time {
	if since := txn.Optional(record.Note[time.Time](tx.Ledger, record.JudgeTopic, stoppedKey)); since != nil {
		return *since
	}
	return time.Time{}
}

// StopClocks stops every game's clock, because no mail can be sent.
func (s *Service) StopClocks(at time.Time) error {
	var since time.Time
	if err := s.Jobs.View(func(tx *txn.Tx) { since = stoppedSince(tx) }); err != nil || !since.IsZero() {
		return err
	}
	s.Jobs.Log.Warn("all clocks are stopped until mail can be sent again")
	return s.Jobs.Run(at, txn.Job{Do: func(tx *txn.Tx) { txn.Check(record.PutNote(tx.Ledger, record.JudgeTopic, stoppedKey, at, time.Time{})) }})
}

// StartClocks ends a stop, and gives every running game back the time it lost.
// If it is cut short it can be called again: no game is moved twice.
func (s *Service) StartClocks(at time.Time) error {
	var since time.Time
	if err := s.Jobs.View(func(tx *txn.Tx) { since = stoppedSince(tx) }); err != nil || since.IsZero() {
		return err
	}
	// A moment's stop is not worth a change to every game.
	horizon := at.AddDate(100, 0, 0)
	if at.Sub(since) < time.Minute {
		horizon = at.Add(time.Hour)
	}
	err := s.eachDue(at, horizon, func(g *Game) {
		t := &g.Record.Timing
		if t.Stall.Equal(since) || !t.Grace.After(since) {
			return
		}
		// With results unsent, the whole wait is made up for when they leave.
		if t.Stall, t.Ready = since, (time.Time{}); !g.resultsUnsent() {
			g.giveBack(since)
		}
	})
	if err != nil {
		return err
	}
	s.Jobs.Log.Info("the clocks run again", "stopped", at.Sub(since))
	return s.Jobs.Run(at, txn.Job{Do: func(tx *txn.Tx) { tx.Ledger.DeleteNote(record.JudgeTopic, stoppedKey) }})
}

// giveBack moves the deadline, or the end of grace if that had begun, by as much of
// the time since a moment as lies in the phase and has not been made up for.
func (g *Game) giveBack(since time.Time) {
	t := &g.Record.Timing
	since = timetable.Later(since, timetable.Later(t.Opened, t.MadeUp))
	lost := g.tx.Now.Sub(since).Round(time.Second)
	if lost <= 0 {
		return
	}
	if t.MadeUp = g.tx.Now; t.Deadline.After(since) {
		g.setDeadline(g.RoundUp(t.Deadline.Add(lost)))
	} else {
		t.Grace = g.RoundUp(t.Grace.Add(lost))
	}
	if lost > longOutage {
		g.Announce(nil, g.Word("topic.extended", wording.Facts{}), g.Word("stall", wording.Facts{Text: g.service.Words.Span(lost)}))
	}
}
