package daemon

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const (
	// oldMail is how far back a new database reads. The mailbox may hold years
	// of mail that was never meant for a judge.
	oldMail = 24 * time.Hour
	// remembered is how long a handled mail is known by its digest.
	remembered = 30 * 24 * time.Hour
	// shortestOutage is the shortest gap in reading that the judge is told of.
	shortestOutage = 10 * time.Minute
	// mostAhead bounds the correction for a server whose clock is fast.
	mostAhead = time.Hour
)

// The inbox loop reads the mailbox and then plays what is due. Being one loop,
// it cannot play a deadline while mail that came before it is unread.
type inbox struct {
	daemon  *daemon
	deaths  *deaths.Watch
	clock   clock
	mailbox *mail.Mailbox // nil while not connected
	// reading is how far the mailbox has been read, and stored how much of that is on disk.
	reading, stored record.Reading
	// restored is when a backup was last put in place, if ever.
	restored time.Time
	// explained is the end of the last outage that the judge was told of.
	explained time.Time
	flood     flood
	skipping  skipping
	presence  presence
	// copyRefused is when the server last refused a copy of web orders, if it has taken none since.
	copyRefused time.Time
}

func newInbox(d *daemon, watch *deaths.Watch) *inbox {
	return &inbox{daemon: d, deaths: watch, presence: newPresence()}
}

func (in *inbox) step(ctx context.Context) (time.Duration, error) {
	old := in.mailbox != nil
	err := in.readAndPlay(ctx)
	if err == nil {
		return 0, errUndecided // it has reported its health before it waited
	}
	in.hangUp()
	if old && ctx.Err() == nil {
		// Servers drop connections as a matter of course. It is a fault
		// only if a new one fails too.
		in.daemon.log.Info("reconnecting to the mailbox", "error", err)
		return in.daemon.options.Pace.Retry, errUndecided
	}
	return 0, err
}

func (in *inbox) hangUp() {
	if in.mailbox != nil {
		in.mailbox.Close()
		in.mailbox = nil
	}
}

func (in *inbox) readAndPlay(ctx context.Context) (err error) {
	d := in.daemon
	if in.reading.Account == "" {
		if err := in.load(); err != nil {
			return err
		}
	}
	if in.mailbox == nil {
		if in.mailbox, err = mail.OpenMailbox(ctx, d.options.IMAP, d.options.Folders...); err != nil {
			return err
		}
	}
	if err := in.drain(ctx); err != nil {
		return err
	}
	in.announcePresence(ctx)
	if err := in.leaveWebCopies(ctx); err != nil {
		return err
	}
	wait := d.options.Pace.Unfetchable / 4
	if in.reading.Skipped.IsZero() {
		if wait, err = in.advance(); err != nil {
			return err
		}
	}
	if len(in.flood.mails) > 0 {
		if wait, err = 0, in.catchUp(); err != nil {
			return err
		}
	}
	d.health.setMailboxRead(in.reading.Drained)
	d.noteHealth(inboxPart, nil)
	return in.mailbox.Wait(ctx, min(wait, d.options.Poll, longestSleep), d.wakeInbox)
}

func (in *inbox) load() (err error) {
	if in.stored, err = record.ReadingNote.Load(in.daemon.db); err != nil {
		return err
	}
	if in.restored, err = record.RestoredAt(in.daemon.db); err != nil {
		return err
	}
	r, server := in.stored, in.daemon.options.IMAP
	if account := server.Login.User + " at " + server.Address; r.Account != account {
		// Another account can have the same UIDVALIDITY, and old mail of its own.
		r.Account, r.Bookmark, r.Ahead = account, mail.Bookmark{}, 0
		if !r.Drained.IsZero() {
			r.Bookmark.Since = r.Drained.Add(-oldMail)
		}
	}
	in.reading = r
	return nil
}

// drain hands the judge all the mail that is in the mailbox now.
func (in *inbox) drain(ctx context.Context) error {
	began, from := in.wallClock(), &in.reading.Bookmark
	if since := began.Add(-oldMail); from.Since.IsZero() || since.Before(from.Since) {
		from.Since = since
	}
	if len(in.flood.mails) == 0 {
		in.flood = flood{safe: *from, next: *from}
	}
	bookmark, err := in.mailbox.Fetch(ctx, *from, in.handle)
	for in.skip(err) {
		bookmark, err = in.mailbox.Fetch(ctx, *from, in.handle)
	}
	if err != nil {
		return err
	}
	if err := in.explainOutage(in.wallClock()); err != nil {
		return err
	}
	next := in.reading
	if next.Bookmark = bookmark; !in.waitsForSkipped(&next) {
		next.Drained = began
	}
	if err := in.save(&next); err != nil {
		return err
	}
	in.reading = next
	if len(in.flood.mails) == 0 {
		in.deaths.Forget()
	}
	return nil
}

// wallClock is the time without its monotonic part, which would hide a jump of
// the clock and the time that a machine was suspended.
func (in *inbox) wallClock() time.Time { return in.daemon.options.Now().Round(0).UTC() }

func (in *inbox) handle(arrivals []mail.Arrival) error {
	now := in.wallClock()
	in.skipping.othersCame = true
	if arrivals = slices.DeleteFunc(arrivals, in.presence.take); len(arrivals) == 0 {
		return nil
	}
	if err := in.explainOutage(now); err != nil {
		return err
	}
	mails := make([]judge.Incoming, len(arrivals))
	var stamp time.Time // the server's last: a web copy bears the judge's own
	for i, arrival := range arrivals {
		mails[i] = judge.Incoming{Raw: arrival.Raw, Oversize: arrival.Oversize, WebCopy: webCopyIn(arrival.Raw)}
		if mails[i].WebCopy == "" {
			stamp = arrival.Time
		}
	}
	if !stamp.IsZero() {
		in.compareClocks(stamp, now)
	}
	for i, arrival := range arrivals {
		// Whatever its stamp says, a mail that is here has arrived.
		mails[i].Arrived = earlier(arrival.Time.Add(-in.reading.Ahead), now)
	}
	defer in.daemon.gamesChanged()
	if err := in.handlePlayersFirst(now, mails); err != nil {
		return fmt.Errorf("handling mail: %w", err)
	}
	in.daemon.log.Debug("fetched", "mails", len(mails))
	return nil
}

// compareClocks learns how fast the server's clock is from a new mail, which
// came after the last drain and before now. A slow clock is left uncorrected:
// it can only favour a player, and mail moved between folders looks the same.
func (in *inbox) compareClocks(stamp, now time.Time) {
	if !stamp.After(in.reading.Newest) && !in.reading.Newest.After(now.Add(mostAhead)) {
		return
	}
	in.reading.Newest = stamp
	least, most := stamp.Sub(now), stamp.Add(time.Second).Sub(in.reading.Drained)
	ahead := min(max(min(in.reading.Ahead, most), least, 0), mostAhead)
	if ahead > in.reading.Ahead+time.Minute {
		in.daemon.log.Warn("the IMAP server's clock is ahead of this machine's", "by", ahead.Round(time.Second))
	}
	in.reading.Ahead = ahead
}

// explainOutage tells the judge of a time in which the mailbox went unread,
// whether the daemon or the server was down or the clock jumped.
func (in *inbox) explainOutage(now time.Time) error {
	from := in.reading.Drained
	if from.IsZero() || now.Sub(from) < shortestOutage || now.Sub(in.explained).Abs() < shortestOutage {
		return nil
	}
	in.daemon.log.Warn("the mailbox went unread", "from", from, "to", now)
	if err := in.daemon.judge.Outage(from, now); err != nil {
		return fmt.Errorf("extending deadlines after an outage: %w", err)
	}
	in.explained = now
	in.daemon.gamesChanged()
	return nil
}

// save stores a reading if it says something new, and prunes once a day.
func (in *inbox) save(next *record.Reading) error {
	old, bookmark := in.stored, in.flood.storable(next.Bookmark)
	if maps.Equal(bookmark.Folders, old.Bookmark.Folders) && slices.Equal(bookmark.Skipped, old.Bookmark.Skipped) &&
		next.Skipped.Equal(old.Skipped) && next.Drained.Sub(old.Drained).Abs() < time.Minute {
		return nil
	}
	var stored record.Reading
	err := in.daemon.db.Update(func(tx *store.Tx) error {
		if !next.Newest.IsZero() && next.Drained.Sub(next.Pruned).Abs() >= 24*time.Hour {
			// The horizon never moves back, and mail before it is ignored. So
			// both clocks must agree that it is long past.
			if err := tx.Prune(earlier(next.Drained, next.Newest).Add(-remembered)); err != nil {
				return err
			}
			next.Pruned = next.Drained
		}
		stored = *next
		stored.Bookmark = bookmark
		return record.ReadingNote.Write(tx, stored)
	})
	if err != nil {
		return fmt.Errorf("storing the place in the mailbox: %w", err)
	}
	in.stored = stored
	return nil
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
