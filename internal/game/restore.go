package game

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// AnnounceRestore tells the people of every running game which phase is open again,
// if the database is a backup that has just been put in place. It is called before
// any mail is handled. If it is cut short it can be called again.
func (s *Service) AnnounceRestore(now time.Time) error {
	var (
		copied *time.Time
		names  []string
	)
	err := s.Jobs.View(func(tx *txn.Tx) {
		if copied = txn.Optional(tx.Ledger.Backup()); copied != nil {
			names = slices.Collect(tx.Store.Games())
		}
	})
	if err != nil || copied == nil {
		return err
	}
	s.Jobs.Log.Warn("the database was restored from a backup", "made", *copied)
	var jobs []txn.Job
	for _, name := range names {
		jobs = append(jobs, s.job(name, now, func(g *Game) { g.resumeFromBackup(*copied) }))
	}
	jobs = append(jobs, txn.Job{Do: func(tx *txn.Tx) { txn.Check(tx.Ledger.Restore(now)) }})
	return s.runInBatches(now, jobs)
}

// resumeFromBackup gives the open phase back the time that it had in the backup, if that
// has run out, so that the players can check their orders.
func (g *Game) resumeFromBackup(copied time.Time) {
	r, t, now := g.Record, &g.Record.Timing, g.tx.Now
	if r.Stage != record.Running || t.Restored.After(copied) {
		return
	}
	if t.Outrun = (time.Time{}); !r.Paused {
		t.Outrun = t.Grace
	}
	if g.mayRunEarly() {
		t.Outrun = timetable.Earlier(t.Outrun, t.Delay.After(cmp.Or(t.Ready, copied)))
	}
	if !r.Paused && t.Deadline.After(copied) && !t.Deadline.After(now) {
		t.MadeUp = now
		g.setDeadline(g.RoundUp(now.Add(max(t.Deadline.Sub(copied), min(longOutage, t.Deadline.Sub(t.Opened))))))
	}
	g.doubtOrders()
	g.announceRestore(copied)
}

// mayRunEarly is [Game.ready] less the doubts that a restore adds.
func (g *Game) mayRunEarly() bool {
	r := g.Record
	return !r.Paused && !r.Settings.ManualProcess && len(r.Missing()) == 0 && !slices.ContainsFunc(r.Seats, func(s *record.Seat) bool { return s.Desk.Wait || s.Desk.Asked && r.Owes(s) })
}

// doubtOrders keeps the phase from running early until each person has written again.
func (g *Game) doubtOrders() {
	for _, seat := range g.Record.Seats {
		seat.Desk.Unsure = seat.Desk.Unsure || seat.Player != 0 && !g.Record.Computer(seat) && !seat.Desk.Orders.Empty()
	}
}

// NoteUndoneTurn is called for a mail whose key is of a turn that the game does not have. That
// shows a restore, even from a copy that was not marked as a backup, unless one has ended its era.
// It reports whether the mail is being read again, and no mail before it has shown a later turn.
func (g *Game) NoteUndoneTurn(key secret.Key) (wasCurrent bool) {
	if era := g.Record.Era(); g.Record.Stage == record.Running && g.Record.Timing.Restored.IsZero() && (era == 0 || era == key.Era) {
		g.announceRestore(time.Time{})
	}
	if g.outrunAt(g.tx.At); !g.rereading() || len(g.Record.Restores) == 0 {
		return false
	}
	last := &g.Record.Restores[len(g.Record.Restores)-1]
	last.Reached = max(last.Reached, key.Turn)
	return key.Turn == last.Reached
}

// Displaced is for someone who may have had a place in the time that a restore undid, and has none
// now. It tells the masters and the other players, once, and returns what to tell the person. The seat may not be known.
func (g *Game) Displaced(address record.Address, seat movemaker.SeatName) wording.Message {
	r := g.Record
	if g.tx.Spend(txn.Quota{Key: fmt.Sprint("displaced ", r.Name, " ", r.Era(), " ", address), Limit: 1, Period: MaxSpan}) == 0 {
		known := slices.Contains(r.Timing.Displaced, seat)
		r.Timing.Displaced = append(r.Timing.Displaced, seat)
		for _, m := range r.Masters() {
			data := invitationData{Game: r.Name, Seat: seat}
			if !r.Masked() {
				data.Address = address
			}
			g.Tell(m, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("restored.displaced_master", data)))
		}
		if !known && !r.Settings.Quiet {
			for _, m := range slice.Filter(r.Players(), func(m *record.Member) bool { return !m.Master && m.Seat != seat }) {
				g.Tell(m, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("restored.seat_back", invitationData{Seat: seat})))
			}
		}
	}
	return wording.Of("restored.displaced", invitationData{Game: r.Name, Seat: seat})
}

// MayBeDisplaced reports whether a restore may have given one of some seats, or with none any
// seat, back to its earlier player.
func (g *Game) MayBeDisplaced(seats []movemaker.SeatName) bool {
	return g.rereadingOlder() || slices.ContainsFunc(g.Record.Timing.Displaced, func(seat movemaker.SeatName) bool { return seat == "" || seats == nil || slices.Contains(seats, seat) })
}

// announceRestore tells everyone that the open phase is open again. The time of the
// backup is zero where it is not known.
func (g *Game) announceRestore(copied time.Time) {
	r := g.Record
	r.Timing.Restored = timetable.Later(g.tx.Now, copied.Add(time.Second))
	for _, seat := range r.Seats {
		for i := range seat.Plans {
			seat.Plans[i].Restored = true
		}
	}
	// The era goes by the clock, since one backup may be restored twice.
	r.Restores = append(r.Restores, record.Restore{Era: 1 + int(g.tx.Now.Unix()%(secret.Eras-1)), Turn: r.Serial})
	data := struct{ Phase, Copied string }{Phase: r.Phase.Name}
	if !copied.IsZero() {
		data.Copied = g.Time(copied.Truncate(time.Minute))
	}
	g.Announce(nil, g.text(wording.Of("topic.restored", data)), g.text(wording.Of("restored", data)))
}

// rereading reports whether the job is for a time that a restore undid.
func (g *Game) rereading() bool {
	return g.tx.At.Before(g.tx.Now) && g.tx.At.Before(g.Record.Timing.Restored) || g.Games.Rereading()
}

// Rereading reports whether the job is for a time before a marked backup was restored.
func (gs *Games) Rereading() bool {
	if !gs.Tx.At.Before(gs.Tx.Now) {
		return false
	}
	restored := txn.Optional(gs.Tx.Ledger.Restored())
	return restored != nil && gs.Tx.At.Before(*restored)
}

// rereadingOlder reports whether the job is for a time that the restore of an older release's backup undid.
// That release may have held what this one would send, and the answers to its questions fit none of this one's.
func (g *Game) rereadingOlder() bool {
	if !g.Games.Rereading() {
		return false
	}
	older := txn.Optional(g.tx.Ledger.OlderBackup())
	return older != nil && *older
}

// outrunAt notes, while rereading, a time at which the open phase may have been played.
func (g *Game) outrunAt(at time.Time) {
	if t := &g.Record.Timing; g.rereading() && (t.Outrun.IsZero() || at.Before(t.Outrun)) {
		t.Outrun = at
	}
}

// outrunBy notes a deadline that was set while rereading. Unless it has passed, it may have
// been counted from now, and the first time round from the job's own time.
func (g *Game) outrunBy(deadline time.Time) {
	if deadline.After(g.tx.Now) {
		deadline = deadline.Add(g.tx.At.Sub(g.tx.Now))
	}
	g.outrunAt(deadline)
}

// MayBeForLaterPhase reports whether a seat's mail is being read again after a restore,
// and arrived when the open phase may already have been played: its time had come, or this
// mail's or an earlier one's do not fit the board.
func (g *Game) MayBeForLaterPhase(seat *record.Seat, lines func() []string) bool {
	if !g.rereading() {
		return false
	}
	if g.TryReading(seat, movemaker.Orders{}, lines()).Doubtful {
		g.outrunAt(g.tx.At)
	}
	// A deadline that was put off, or set while rereading, is not the one that the mail met.
	t := g.Record.Timing
	early := t.MadeUp.IsZero() && t.Opened.Before(t.Restored) && g.tx.At.Before(t.Deadline)
	return g.Record.Stage == record.Running && (g.outrun() || !early && len(g.Record.Missing()) == 0)
}

// outrun reports whether the job's time is past one at which the open phase may have been played.
func (g *Game) outrun() bool {
	at := g.Record.Timing.Outrun
	return !at.IsZero() && !g.tx.At.Before(at)
}
