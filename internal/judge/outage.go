package judge

import (
	"encoding/json"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// longOutage is the shortest outage that players are compensated for, and the
// least time that they then get.
const longOutage = time.Hour

// Outage makes up for a time in which the mailbox was not read, and is called
// before the mail of that time is handled. After an outage of over an hour, a
// deadline that fell in it is put off by as long, up to a whole phase.
func (j *Judge) Outage(from, to time.Time) error {
	if to.Sub(from) <= longOutage {
		return nil
	}
	return j.eachDue(to, to, func(g *game) {
		t := g.Timing
		fell := func(at time.Time) bool { return at.After(from) && !at.After(to) }
		if !fell(t.Deadline) && !fell(t.Grace) {
			return
		}
		most := g.Settings.Timetable(g.Phase.Clock).Next.After(to)
		g.setDeadline(g.w.tidy(later(earlier(t.Deadline.Add(to.Sub(from)), most), to.Add(longOutage))))
		g.announce(nil, g.word("topic.extended", facts{}),
			g.word("outage", facts{When: g.spellTime(from.Truncate(time.Minute)), Until: g.spellTime(to.Truncate(time.Minute))}))
	})
}

// eachDue changes the games that are due by a time, without taking their events.
func (j *Judge) eachDue(now, until time.Time, change func(*game)) error {
	var jobs []job
	err := j.view(func(w *work) {
		for name, due := range w.tx.Due() {
			if due.After(until) {
				break
			}
			jobs = append(jobs, job{
				at: now,
				do: func(w *work) {
					w.timekeeping = true
					change(w.game(name))
				},
				fail: func(_ *work, fault error) { j.log.Error("a deadline could not be moved", "game", name, "error", fault) },
			})
		}
	})
	for batch := range slices.Chunk(jobs, gamesPerCommit) {
		if err == nil {
			err = j.transact(now, batch...)
		}
	}
	return err
}

const stoppedKey = "stopped"

// stoppedSince returns when all clocks were stopped, or the zero time.
func (w *work) stoppedSince() time.Time {
	if since := optional(record.Note[time.Time](w.ledger, judgeTopic, stoppedKey)); since != nil {
		return *since
	}
	return time.Time{}
}

// StopClocks stops every game's clock, because no mail can be sent.
func (j *Judge) StopClocks(at time.Time) error {
	var since time.Time
	if err := j.view(func(w *work) { since = w.stoppedSince() }); err != nil || !since.IsZero() {
		return err
	}
	j.log.Warn("all clocks are stopped until mail can be sent again")
	return j.transact(at, job{do: func(w *work) { check(record.PutNote(w.ledger, judgeTopic, stoppedKey, at, time.Time{})) }})
}

// StartClocks ends a stop, and gives every running game back the time it lost.
// If it is cut short it can be called again: no game is moved twice.
func (j *Judge) StartClocks(at time.Time) error {
	var since time.Time
	if err := j.view(func(w *work) { since = w.stoppedSince() }); err != nil || since.IsZero() {
		return err
	}
	err := j.eachDue(at, at.AddDate(100, 0, 0), func(g *game) {
		t := &g.Timing
		lost := at.Sub(later(since, t.Opened)).Round(time.Second)
		if t.Stall.Equal(since) || lost <= 0 || !t.Grace.After(since) {
			return
		}
		t.Stall, t.Ready = since, time.Time{}
		if t.Deadline.After(since) {
			g.setDeadline(g.w.tidy(t.Deadline.Add(lost)))
		} else {
			t.Grace = g.w.tidy(t.Grace.Add(lost))
		}
		if lost > longOutage {
			g.announce(nil, g.word("topic.extended", facts{}), g.word("stall", facts{Text: j.spellSpan(lost)}))
		}
	})
	if err != nil {
		return err
	}
	j.log.Info("the clocks run again", "stopped", at.Sub(since))
	return j.transact(at, job{do: func(w *work) { w.ledger.DeleteNote(judgeTopic, stoppedKey) }})
}

// Undeliverable tells a game's master that a mail to a member was given up.
func (j *Judge) Undeliverable(now time.Time, o store.Outgoing, reason string) error {
	var q queued
	if err := json.Unmarshal(o.Body, &q); err != nil || q.Member == 0 {
		return nil //nolint:nilerr // a mail that names no member has no master to tell
	}
	return j.transact(now, job{
		do: func(w *work) { w.reportBounce(q.Game, q.Member, reason) },
		fail: func(_ *work, fault error) {
			j.log.Error("a bounce could not be reported", "game", q.Game, "error", fault)
		},
	})
}

// reportBounce tells the masters, once a day at most, that mail does not reach a
// member. The server's reason often holds the address, so a master who must not
// know it gets neither.
func (w *work) reportBounce(name string, id record.MemberID, reason string) {
	g := w.game(name)
	w.log.Warn("mail to a member bounced", "game", name, "member", id)
	if g == nil || g.Member(id) == nil {
		return // the database was restored from a backup
	}
	m := g.Member(id)
	if m.Left || w.now.Sub(m.Bounced) < 24*time.Hour {
		return
	}
	m.Bounced = w.now
	for _, master := range g.masters() {
		f := facts{Who: g.role(m)}
		if m.Invited || g.showsPlayersTo(master) {
			f.Names, f.Text = texts(m.Addresses), excerpt(w.withoutKeys(reason), 300)
		}
		if master != m {
			g.tell(master, g.word("topic.bounce", facts{}), g.word("bounce", f))
		}
	}
}
