package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// gamesPerCommit keeps a commit short, so that mail is answered in between.
const gamesPerCommit = 50

// runInBatches commits some jobs [gamesPerCommit] at a time, up to the first error.
func (s *Service) runInBatches(now time.Time, jobs []txn.Job) error {
	for batch := range slices.Chunk(jobs, gamesPerCommit) {
		if err := s.Jobs.Run(now, batch...); err != nil {
			return err
		}
	}
	return nil
}

// NextDue returns when a game next needs attention, or the zero time.
func (s *Service) NextDue() (due time.Time, err error) {
	err = s.Jobs.View(func(tx *txn.Tx) {
		if !stoppedSince(tx).IsZero() {
			return
		}
		for _, due = range tx.Store.Due() {
			break
		}
	})
	return due, err
}

// Advance takes one batch of the deadlines, early runs and reminders that were
// due by drained, the time up to which the mailbox has been read. It reports
// whether more are due.
func (s *Service) Advance(now, drained time.Time) (more bool, err error) {
	var jobs []txn.Job
	err = s.Jobs.View(func(tx *txn.Tx) {
		if !stoppedSince(tx).IsZero() {
			return
		}
		for name, due := range tx.Store.Due() {
			if more = len(jobs) == gamesPerCommit && !due.After(drained); more || due.After(drained) {
				break
			}
			jobs = append(jobs, s.timekeeping(name, drained))
		}
	})
	if err != nil {
		return false, err
	}
	return more, s.Jobs.Run(now, jobs...)
}

// timekeeping takes a game's events that were due by a time.
func (s *Service) timekeeping(name string, until time.Time) txn.Job {
	return s.job(name, until, func(g *Game) {
		for due, event := g.nextEvent(); !due.IsZero() && !due.After(until); due, event = g.nextEvent() {
			if g.resultsUnsent() {
				g.awaitResults()
				return
			}
			event()
			g.noteReadiness()
		}
	})
}

// job changes a game without taking its due events first. A game in which that
// fails is paused, so that it holds up no other.
func (s *Service) job(name string, at time.Time, change func(*Game)) txn.Job {
	return txn.Job{
		At: at,
		Do: func(tx *txn.Tx) {
			gs := s.In(tx)
			gs.takesNoEvents = true
			change(gs.Open(name))
		},
		Fail: func(tx *txn.Tx, fault error) {
			tx.Error("a game was paused after a fault", "game", name, "error", fault)
			stored, err := tx.Ledger.Game(name)
			if err != nil {
				tx.Ledger.Unfile(name)
				return
			}
			gs := s.In(tx)
			gs.keep(gs.wrap(stored)).pauseAfterFault()
		},
	}
}

// pauseAfterFault leaves nothing in the game that would run again by itself.
func (g *Game) pauseAfterFault() {
	g.Record.Paused, g.Record.Playing = true, nil
	g.dropChores()
	for _, seat := range g.Record.Seats {
		seat.Unread, seat.Desk.Suggest = nil, nil
	}
	for _, m := range g.Record.Expected() {
		m.Invitation.Until = timetable.Later(m.Invitation.Until, g.tx.Now.Add(24*time.Hour))
	}
	g.Announce(nil, g.Word("topic.paused", wording.Facts{}), g.Word("paused.fault", wording.Facts{}))
}
