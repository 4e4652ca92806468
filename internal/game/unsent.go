package game

import (
	"fmt"
	"strings"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

// resultsTag marks the mail that tells of the open phase: the results before it,
// or the opening position.
func (g *Game) resultsTag() store.Tag {
	return store.Tag(fmt.Sprintf("%s %d", g.Record.Name, g.Record.Serial))
}

// mailResults queues such a mail. The clock waits for it, unless it is an observer's
// or a stranger's.
func (g *Game) mailResults(m *record.Member, q record.Queued) {
	envelope := store.Outgoing{Lane: g.lane(store.Reports, m)}
	if g.Record.Stage == record.Running && !m.Observer() && envelope.Lane == store.Reports {
		envelope.Tag, g.resultsQueued = g.resultsTag(), true
	}
	_, key := g.Question(g.Record.SeatOf(m))
	g.mail(envelope, m, key, q)
}

// resultsUnsent reports whether any still wait for their turn in the outbox. One
// that was refused for its recipient's sake has had its turn.
func (g *Game) resultsUnsent() bool { return g.resultsQueued || g.tx.Store.Unsent(g.resultsTag()) }

// awaitResults puts off all events until [Service.ResultsSent]. In case a crash
// comes between sending and that call, the game also looks again by itself.
func (g *Game) awaitResults() {
	now := timetable.Later(g.tx.Now, g.tx.At)
	g.Record.Timing.Postponed = now.Add(min(max(now.Sub(g.Record.Timing.Opened), 2*time.Second), 10*time.Minute))
}

// ResultsSent is told the tags of mails that have had their turn in the outbox.
// It gives each game back the time for which they waited, and lets it go on if
// none is left. It is called before they are dequeued, so that no time is lost
// in a crash, and again after.
func (s *Service) ResultsSent(now time.Time, tags []store.Tag) error {
	var jobs []txn.Job
	err := s.Jobs.View(func(tx *txn.Tx) {
		for _, tag := range tags {
			name, _, _ := strings.Cut(string(tag), " ")
			var g *Game
			// A damaged game must not hold up all mail. Its next event reports it.
			_ = txn.Guard(func() error { g = s.In(tx).Peek(name); return nil })
			if g == nil || !g.owedTime(tag, now) && !g.mayGoOn() {
				continue
			}
			jobs = append(jobs, s.job(name, now, func(g *Game) {
				if g.owedTime(tag, now) {
					g.giveBack(time.Time{})
				}
				if g.mayGoOn() {
					g.Record.Timing.Postponed = time.Time{}
				}
			}))
		}
	})
	if err != nil {
		return err
	}
	return s.Jobs.Run(now, jobs...)
}

func (g *Game) mayGoOn() bool { return !g.Record.Timing.Postponed.IsZero() && !g.resultsUnsent() }

// owedTime reports whether results with a tag have waited long enough to move the
// deadline: a minute, or a twentieth of a short phase.
func (g *Game) owedTime(tag store.Tag, now time.Time) bool {
	t := g.Record.Timing
	least := max(min(time.Minute, t.Deadline.Sub(t.Opened)/20), time.Second)
	return tag == g.resultsTag() && g.Record.Stage == record.Running && !g.Record.Paused &&
		now.Sub(timetable.Later(t.Opened, t.MadeUp)) >= least
}
