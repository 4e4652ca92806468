// Package judge joins the parts that keep the games and talk to their people, and
// is what the daemon calls. A mail enters at [Judge.Handle] and a deadline at
// [Judge.Advance]; each is stored whole or not at all, with the mail it causes.
package judge

import (
	"errors"
	"log/slog"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/audit"
	"pbem.example/judge/internal/game/bounce"
	"pbem.example/judge/internal/game/exchange"
	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/judge/command"
	"pbem.example/judge/internal/judge/compose"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/parley"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/rating"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

type (
	// Config is what the operator chooses.
	Config = game.Config
	// Limits cap what one sender can make the judge do.
	Limits = game.Limits
	// GameStatus is one line of an operator's list of games.
	GameStatus = audit.Status
)

// A Judge runs the games of one database. It is safe for concurrent use.
type Judge struct {
	service  *game.Service
	inbox    inbound.Inbox
	composer *compose.Composer
	parleys  *parley.Chair
}

// New makes a judge. The database gets its secret on first use.
func New(config Config, db *store.DB, shelf movemaker.Shelf, words *templates.Set, log *slog.Logger) (*Judge, error) {
	service, err := game.NewService(config, txn.Runner{DB: db, Log: log}, shelf, words)
	if err != nil {
		return nil, err
	}
	service.Bargainers = parley.Bargainers
	return &Judge{service, inbound.Inbox{Service: service, Table: command.NewTable(shelf, words)}, &compose.Composer{Service: service}, &parley.Chair{Service: service}}, nil
}

// PlayAt has game mail link to the pages at a URL, and returns the operations for those
// pages. It is called before the judge is in use.
func (j *Judge) PlayAt(url string) *game.Service {
	j.service.Config.PlayURL = url
	return j.service
}

// An Incoming is a mail as it came from the mailbox.
type Incoming struct {
	Raw     []byte
	Arrived time.Time // at the mailbox: the INTERNALDATE
	// Oversize is set if Raw is only the header of a mail too large to fetch.
	Oversize bool
	// Fatal is set if Raw is only the header of a mail that has killed the process.
	Fatal bool
	// WebCopy is the sealed text, if the mail is the copy of a change made on the web.
	WebCopy string
}

// Handle takes mails in the order they arrived. Each takes effect exactly once,
// however often it is given. An error is the store's: give them again later.
func (j *Judge) Handle(now time.Time, mails []Incoming) error {
	jobs := make([]txn.Job, len(mails))
	for i, m := range mails {
		if m.WebCopy != "" {
			jobs[i] = j.service.WebCopyJob(m.WebCopy)
			continue
		}
		var withheld error
		if m.Fatal {
			withheld = inbound.ErrFatal
		} else if m.Oversize {
			withheld = inbound.ErrOversize
		}
		jobs[i] = j.inbox.Job(m.Raw, withheld, timetable.Earlier(m.Arrived, now))
	}
	restored, err := record.RestoredAt(j.service.Jobs.DB)
	for ; err == nil && len(jobs) > 0 && jobs[0].At.Before(restored); jobs = jobs[1:] {
		err = j.reread(now, jobs[0])
	}
	if err != nil {
		return err
	}
	return j.service.Jobs.Run(now, jobs...)
}

// reread runs a job from before a restore. A round that it starts is dealt before the next
// mail is read, as it was the first time.
func (j *Judge) reread(now time.Time, job txn.Job) error {
	err := j.service.Jobs.Run(now, job)
	for more := true; more && err == nil; {
		more, err = league.Work(j.service, now)
	}
	return err
}

// Compose turns a queued mail into the bytes to send.
func (j *Judge) Compose(o store.Outgoing) (raw []byte, err error) {
	err = txn.Guard(func() (err error) {
		raw, err = j.composer.Compose(o)
		return err
	})
	return raw, err
}

// NextDue is [game.Service.NextDue].
func (j *Judge) NextDue() (time.Time, error) { return j.service.NextDue() }

// Advance is [game.Service.Advance].
func (j *Judge) Advance(now, drained time.Time) (more bool, err error) {
	return j.service.Advance(now, drained)
}

// MayActInAGame is [inbound.Inbox.MayActInAGame].
func (j *Judge) MayActInAGame(from, text string) (bool, error) {
	return j.inbox.MayActInAGame(from, text)
}

// Think takes a step of the work that is too slow for the inbox loop, and reports whether
// there was any: a silent computer's decision, a step of one that bargains, and one chore
// of leagues, ratings or forgetting.
func (j *Judge) Think(now time.Time) (did bool, err error) {
	thought, fault := j.service.Think(now)
	talked, slip := j.parleys.Step(now)
	for _, chore := range []func(*game.Service, time.Time) (bool, error){league.Work, rating.Refresh, person.ForgetNext} {
		if did, err = chore(j.service, now); did || err != nil {
			break
		}
	}
	return thought || talked || did, errors.Join(fault, slip, err)
}

// Outage is [game.Service.Outage].
func (j *Judge) Outage(from, to time.Time) error { return j.service.Outage(from, to) }

// StopClocks is [game.Service.StopClocks].
func (j *Judge) StopClocks(at time.Time) error { return j.service.StopClocks(at) }

// StartClocks is [game.Service.StartClocks].
func (j *Judge) StartClocks(at time.Time) error { return j.service.StartClocks(at) }

// ResultsSent is [game.Service.ResultsSent].
func (j *Judge) ResultsSent(now time.Time, tags []store.Tag) error {
	return j.service.ResultsSent(now, tags)
}

// Undeliverable is [bounce.Undeliverable].
func (j *Judge) Undeliverable(now time.Time, o store.Outgoing, reason string) error {
	return bounce.Undeliverable(j.service, now, o, reason)
}

// AnnounceRestore is [game.Service.AnnounceRestore].
func (j *Judge) AnnounceRestore(now time.Time) error { return j.service.AnnounceRestore(now) }

// Games is [audit.List].
func (j *Judge) Games() ([]GameStatus, error) { return audit.List(j.service) }

// Verify is [audit.Verify].
func (j *Judge) Verify() (games, turns int, err error) { return audit.Verify(j.service) }

// VerifyRatings is [rating.Verify].
func (j *Judge) VerifyRatings() (compared int, err error) { return rating.Verify(j.service) }

// Export is [exchange.Export], for a name as people write it.
func (j *Judge) Export(name string) ([]byte, error) {
	return exchange.Export(j.service, intent.GameName(name))
}

// Imported is [exchange.Imported].
type Imported = exchange.Imported

// Import is [exchange.Import], for a name as people write it.
func (j *Judge) Import(now time.Time, file []byte, name, master string) (Imported, error) {
	return exchange.Import(j.service, now, file, intent.GameName(name), master)
}
