package daemon

import (
	"context"
	"fmt"
	"maps"
	"time"

	"pbem.example/judge/internal/judge"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const (
	// oldMail is how far back a new database reads. The mailbox may hold years
	// of mail that was never meant for a judge.
	oldMail = 24 * time.Hour
	// remembered is how long a handled mail is known by its digest.
	remembered = 30 * 24 * time.Hour
	// outage is the shortest gap in reading that the judge is told of.
	outage = 10 * time.Minute
	// mostAhead bounds the correction for a server whose clock is fast.
	mostAhead = time.Hour
)

// A reading is how far the mailbox has been read.
type reading struct {
	Account  string        `json:"account"`
	Bookmark mail.Bookmark `json:"bookmark"`
	// Drained is a time such that all mail that came before it is handled.
	Drained time.Time `json:"drained,omitzero"`
	// Newest is the latest INTERNALDATE seen.
	Newest time.Time `json:"newest,omitzero"`
	// Ahead is by how much the server's clock is known to be fast.
	Ahead  time.Duration `json:"ahead_ns,omitempty"`
	Pruned time.Time     `json:"pruned,omitzero"`
}

// The inbox loop reads the mailbox and then plays what is due. Being one loop,
// it cannot play a deadline while mail that came before it is unread.
type inbox struct {
	*daemon
	clock   clock
	mailbox *mail.Mailbox // nil while not connected
	reading
	stored reading
	// explained is the end of the last outage that the judge was told of.
	explained time.Time
}

func (in *inbox) run(ctx context.Context) {
	defer in.hangUp()
	in.repeat(ctx, inboxPart, func(ctx context.Context) error {
		old := in.mailbox != nil
		err := in.step(ctx)
		if err == nil {
			return nil
		}
		in.hangUp()
		if old && ctx.Err() == nil {
			// Servers drop connections as a matter of course. It is a fault
			// only if a new one fails too.
			in.log.Info("reconnecting to the mailbox", "error", err)
			sleep(ctx, in.Pace.Retry, nil)
			return nil
		}
		return err
	})
}

func (in *inbox) hangUp() {
	if in.mailbox != nil {
		in.mailbox.Close()
		in.mailbox = nil
	}
}

func (in *inbox) step(ctx context.Context) (err error) {
	if in.Account == "" {
		if err := in.load(); err != nil {
			return err
		}
	}
	if in.mailbox == nil {
		if in.mailbox, err = mail.OpenMailbox(ctx, in.IMAP, in.Folders...); err != nil {
			return err
		}
	}
	if err := in.drain(ctx); err != nil {
		return err
	}
	wait, err := in.advance()
	if err != nil {
		return err
	}
	in.health.drained(in.Drained)
	in.works(inboxPart)
	return in.mailbox.Wait(ctx, min(wait, in.Poll, longestSleep), in.wakeInbox)
}

func (in *inbox) load() (err error) {
	if in.reading, err = loadNote[reading](in.db, readingKey); err != nil {
		return err
	}
	in.stored = in.reading
	if account := in.IMAP.Login.User + " at " + in.IMAP.Address; in.Account != account {
		// Another account can have the same UIDVALIDITY, and old mail of its own.
		in.Account, in.Bookmark, in.Ahead = account, mail.Bookmark{}, 0
		if !in.Drained.IsZero() {
			in.Bookmark.Since = in.Drained.Add(-oldMail)
		}
	}
	return nil
}

// drain hands the judge all the mail that is in the mailbox now.
func (in *inbox) drain(ctx context.Context) error {
	began := in.wallClock()
	if since := began.Add(-oldMail); in.Bookmark.Since.IsZero() || since.Before(in.Bookmark.Since) {
		in.Bookmark.Since = since
	}
	bookmark, err := in.mailbox.Fetch(ctx, in.Bookmark, in.handle)
	if err != nil {
		return err
	}
	if err := in.explainGap(in.wallClock()); err != nil {
		return err
	}
	next := in.reading
	next.Bookmark, next.Drained = bookmark, began
	if err := in.save(&next); err != nil {
		return err
	}
	in.reading = next
	return nil
}

// wallClock is the time without its monotonic part, which would hide a jump of
// the clock and the time that a machine was suspended.
func (in *inbox) wallClock() time.Time { return in.Now().Round(0).UTC() }

func (in *inbox) handle(arrivals []mail.Arrival) error {
	if len(arrivals) == 0 {
		return nil
	}
	now := in.wallClock()
	if err := in.explainGap(now); err != nil {
		return err
	}
	in.compareClocks(arrivals[len(arrivals)-1].Time, now)
	letters := make([]judge.Letter, len(arrivals))
	for i, arrival := range arrivals {
		// Whatever its stamp says, a mail that is here has arrived.
		arrived := earlier(arrival.Time.Add(-in.Ahead), now)
		letters[i] = judge.Letter{Raw: arrival.Raw, Arrived: arrived, Oversize: arrival.Oversize}
	}
	defer in.wakeOutbox.ring()
	defer in.wakeComputers.ring()
	if err := in.judge.Handle(now, letters); err != nil {
		return fmt.Errorf("handling mail: %w", err)
	}
	in.log.Debug("fetched", "mails", len(letters))
	return nil
}

// compareClocks learns how fast the server's clock is from a new mail, which
// came after the last drain and before now. A slow clock is left uncorrected:
// it can only favour a player, and mail moved between folders looks the same.
func (in *inbox) compareClocks(stamp, now time.Time) {
	if !stamp.After(in.Newest) && !in.Newest.After(now.Add(mostAhead)) {
		return
	}
	in.Newest = stamp
	least, most := stamp.Sub(now), stamp.Add(time.Second).Sub(in.Drained)
	ahead := min(max(min(in.Ahead, most), least, 0), mostAhead)
	if ahead > in.Ahead+time.Minute {
		in.log.Warn("the IMAP server's clock is ahead of this machine's", "by", ahead.Round(time.Second))
	}
	in.Ahead = ahead
}

// explainGap tells the judge of a time in which the mailbox went unread,
// whether the daemon or the server was down or the clock jumped.
func (in *inbox) explainGap(now time.Time) error {
	from := in.Drained
	if from.IsZero() || now.Sub(from) < outage || now.Sub(in.explained).Abs() < outage {
		return nil
	}
	in.log.Warn("the mailbox went unread", "from", from, "to", now)
	if err := in.judge.Outage(from, now); err != nil {
		return fmt.Errorf("extending deadlines after an outage: %w", err)
	}
	in.explained = now
	in.wakeOutbox.ring()
	return nil
}

// save stores a reading if it says something new, and prunes once a day.
func (in *inbox) save(next *reading) error {
	if maps.Equal(next.Bookmark.Folders, in.stored.Bookmark.Folders) && next.Drained.Sub(in.stored.Drained).Abs() < time.Minute {
		return nil
	}
	err := in.db.Update(func(tx *store.Tx) error {
		if !next.Newest.IsZero() && next.Drained.Sub(next.Pruned).Abs() >= 24*time.Hour {
			// The horizon never moves back, and mail before it is ignored. So
			// both clocks must agree that it is long past.
			if err := tx.Prune(earlier(next.Drained, next.Newest).Add(-remembered)); err != nil {
				return err
			}
			next.Pruned = next.Drained
		}
		return putNote(tx, readingKey, next)
	})
	if err != nil {
		return fmt.Errorf("storing the place in the mailbox: %w", err)
	}
	in.stored = *next
	return nil
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
