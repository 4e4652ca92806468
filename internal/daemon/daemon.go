// Package daemon keeps a judge running. Its loops carry mail from the mailbox
// to the judge and from the outbox to the SMTP server, play deadlines once the
// mailbox is known to be read, and let computer players think. It also answers
// on the control socket and at /healthz.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

// Judge is what the daemon needs of a [judge.Judge].
type Judge interface {
	outbox.Judge
	Handle(now time.Time, letters []judge.Incoming) error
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
	o := p.Outbox
	return Pace{
		Retry: cmp.Or(p.Retry, 250*time.Millisecond), MaxRetry: cmp.Or(p.MaxRetry, time.Minute),
		Throttled: cmp.Or(p.Throttled, time.Minute),
		Settle:    cmp.Or(p.Settle, time.Second), Unfetchable: cmp.Or(p.Unfetchable, time.Minute),
		Outbox: outbox.Pace{
			Defer: cmp.Or(o.Defer, 2*time.Second), MaxDefer: cmp.Or(o.MaxDefer, time.Hour),
			Stall:    cmp.Or(o.Stall, 5*time.Second),
			MinQuiet: cmp.Or(o.MinQuiet, 5*time.Second), Quiet: cmp.Or(o.Quiet, 5*time.Minute),
		},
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
		Now: options.Now, MailboxRead: d.health.readUpTo, WakeInbox: d.wakeInbox.send,
	})
	if err != nil {
		return err
	}
	defer d.outbox.Close()
	d.report(outboxPart, d.outbox.Trouble())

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

// A loop is a step that is taken over and over.
type loop struct {
	part part
	// step says how long to wait for the next. After a failure, no wait means
	// one that grows with each.
	step func(context.Context) (wait time.Duration, err error)
	// wake ends a wait that the step asked for, and retry any other.
	wake, retry wakeup
}

// errUndecided ends a step that has shown neither health nor a fault.
var errUndecided = errors.New("the next step will tell")

func (d *daemon) repeat(ctx context.Context, l loop) {
	pace := d.options.Pace
	for ctx.Err() == nil {
		var wait time.Duration
		err := txn.Guard(func() (err error) {
			wait, err = l.step(ctx)
			return err
		})
		if errors.Is(err, errUndecided) || ctx.Err() != nil {
			sleep(ctx, wait, nil)
			continue
		}
		switch failures := d.report(l.part, err); {
		case mail.Throttled(err):
			sleep(ctx, outbox.Backoff(pace.Throttled, 30*pace.Throttled, failures-1), l.retry)
		case err != nil && wait <= 0:
			sleep(ctx, outbox.Backoff(pace.Retry, pace.MaxRetry, failures-1), l.retry)
		case wait > 0:
			sleep(ctx, min(wait, longestSleep), l.wake)
		}
	}
}

// report records how a part is doing, and returns its failures in a row.
func (d *daemon) report(p part, err error) (failures int) {
	if err == nil {
		if failures := d.health.mend(p); failures > 0 {
			d.log.Info("recovered", "part", p, "failures", failures)
		}
		return 0
	}
	failures, news := d.health.fail(p, err)
	if news {
		d.log.Error(p.trouble(), "error", err, "failures", failures)
	}
	return failures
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
	d.wakeInbox.send()
	d.gamesChanged()
	return 0, nil
}

// gamesChanged wakes the loops that the judge may have given work.
func (d *daemon) gamesChanged() {
	d.wakeOutbox.send()
	d.wakeStrangers.send()
	d.wakeComputers.send()
}

// longestSleep bounds every wait for work. Timers do not follow the wall clock
// when it is set, and IDLE does not notice a dead server.
const longestSleep = time.Minute

// A wakeup ends one loop's wait. If the loop is busy, it ends the next.
type wakeup chan struct{}

func newWakeup() wakeup { return make(wakeup, 1) }

func (w wakeup) send() {
	select {
	case w <- struct{}{}:
	default:
	}
}

func sleep(ctx context.Context, d time.Duration, wake wakeup) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
}
