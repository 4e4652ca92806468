// Package daemon keeps a judge running. Its loops carry mail from the mailbox
// to the judge and from the outbox to the SMTP server, play deadlines once the
// mailbox is known to be read, and let computer players think. It also answers
// on the control socket and at /healthz.
package daemon

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

// Judge is what the daemon needs of a [judge.Judge].
type Judge interface {
	outbox.Judge
	Handle(now time.Time, mails []judge.Incoming) error
	MayActInAGame(from, text string) (bool, error)
	NextDue() (time.Time, error)
	Advance(now, drained time.Time) (more bool, err error)
	Think(now time.Time) (did bool, err error)
	Outage(from, to time.Time) error
	Games() ([]judge.GameStatus, error)
	Import(now time.Time, file []byte, name, master string) (judge.Imported, error)
}

// Options say where a daemon's mail comes from and goes to.
type Options struct {
	Address    string // the judge's own
	IMAP, SMTP mail.Server
	Folders    []string
	Poll       time.Duration
	Limits     outbox.Limits

	// Folder is where the daemon keeps files while it runs: that of [Listen].
	Folder  string
	Control net.Listener // from [Listen], or nil
	Web     net.Listener // serves Pages and /healthz, or nil
	// Pages makes the handler of the web pages, which call changed after each commit.
	Pages func(changed func()) http.Handler

	Now  func() time.Time
	Pace Pace
}

// Pace holds the daemon's own waits. A field left 0 has its usual value.
type Pace struct {
	// Retry is the first wait after a server or the disk has failed. It
	// doubles up to MaxRetry.
	Retry, MaxRetry time.Duration
	// Throttled is the first wait after a server has put a login off. It
	// doubles up to thirty times as long.
	Throttled time.Duration
	// Settle is how long after a deadline the mailbox is read for it: a server
	// stamps a mail a moment before it shows it.
	Settle time.Duration
	// Unfetchable is how long deadlines wait for a mail that cannot be fetched.
	Unfetchable time.Duration
	Outbox      outbox.Pace
}

func (p Pace) orUsual() Pace {
	return Pace{
		Retry: cmp.Or(p.Retry, 250*time.Millisecond), MaxRetry: cmp.Or(p.MaxRetry, time.Minute),
		Throttled: cmp.Or(p.Throttled, time.Minute),
		Settle:    cmp.Or(p.Settle, time.Second), Unfetchable: cmp.Or(p.Unfetchable, time.Minute),
		Outbox: p.Outbox,
	}
}

// A daemon is what the loops share.
type daemon struct {
	options Options
	judge   Judge
	db      *store.DB
	log     *slog.Logger
	health  health
	outbox  *outbox.Outbox

	wakeInbox, wakeOutbox, wakeStrangers, wakeComputers wakeup
	// retryOutbox also ends the wait after a failure.
	retryOutbox wakeup
}

// Run serves until ctx is done, and returns when all work in hand is stored.
// Once it has started, no failure ends it sooner: each is logged, shown at
// /healthz and retried.
func Run(ctx context.Context, j Judge, db *store.DB, log *slog.Logger, options Options) error {
	options.Pace = options.Pace.orUsual()
	d := &daemon{
		options: options, judge: j, db: db, log: log, retryOutbox: newWakeup(),
		wakeInbox: newWakeup(), wakeOutbox: newWakeup(), wakeStrangers: newWakeup(), wakeComputers: newWakeup(),
	}
	watch, err := deaths.Open(filepath.Join(options.Folder, "handling"), log)
	if err != nil {
		return err
	}
	defer watch.Close()
	d.outbox, err = outbox.New(j, db, log, outbox.Options{
		Address: options.Address, SMTP: options.SMTP, Limits: options.Limits, Pace: options.Pace.Outbox,
		Now: options.Now, MailboxRead: d.health.mailboxRead, WakeInbox: d.wakeInbox.send,
	})
	if err != nil {
		return err
	}
	defer d.outbox.Close()
	d.noteHealth(outboxPart, d.outbox.Trouble())

	in := newInbox(d, watch)
	defer in.hangUp()
	var loops sync.WaitGroup
	for _, l := range []loop{
		{part: inboxPart, step: in.step},
		{part: outboxPart, step: d.outbox.SendToPlayers, wake: d.wakeOutbox, retry: d.retryOutbox},
		{part: strangersPart, step: d.outbox.SendToStrangers, wake: d.wakeStrangers},
		{part: computerPart, step: d.think, wake: d.wakeComputers},
	} {
		loops.Go(func() { d.repeat(ctx, l) })
	}
	loops.Go(func() { d.serve(ctx, options.Control, d.controlHandler(), 0) })
	loops.Go(func() { d.serve(ctx, options.Web, d.webHandler(), webTimeout) })
	loops.Wait()
	return nil
}

// think lets the computer players make one decision.
func (d *daemon) think(context.Context) (time.Duration, error) {
	did, err := d.judge.Think(d.options.Now())
	if err != nil {
		return 0, err
	}
	if !did {
		return longestSleep, nil
	}
	d.wakeAll()
	return 0, nil
}

// wakeAll follows a change that was made outside the inbox loop, whose next deadline may have moved.
func (d *daemon) wakeAll() {
	d.wakeInbox.send()
	d.gamesChanged()
}

// gamesChanged wakes the loops that the judge may have given work.
func (d *daemon) gamesChanged() {
	d.wakeOutbox.send()
	d.wakeStrangers.send()
	d.wakeComputers.send()
}
