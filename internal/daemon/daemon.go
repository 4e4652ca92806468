// Package daemon keeps a judge running. Its loops carry mail from the mailbox
// to the judge and from the outbox to the SMTP server, play deadlines once the
// mailbox is known to be read, and let computer players think. It also answers
// on the control socket and at /healthz.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"pbem.example/judge/internal/judge"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

// Judge is what the daemon needs of a [judge.Judge].
type Judge interface {
	Handle(now time.Time, letters []judge.Letter) error
	NextDue() (time.Time, error)
	Advance(now, drained time.Time) (more bool, err error)
	Think(now time.Time) (did bool, err error)
	Outage(from, to time.Time) error
	StopClocks(at time.Time) error
	StartClocks(at time.Time) error
	Compose(store.Outgoing) ([]byte, error)
	Undeliverable(now time.Time, o store.Outgoing, reason string) error
	Games() ([]judge.GameStatus, error)
	Import(now time.Time, file []byte, name, master string) (game string, err error)
}

// Options say where a daemon's mail comes from and goes to.
type Options struct {
	Address    string // the judge's own
	IMAP, SMTP mail.Server
	Folders    []string
	Poll       time.Duration
	// SendPerMinute and SendPerDay limit outgoing mail; 0 is no limit.
	SendPerMinute, SendPerDay int

	Control net.Listener // from [Listen], or nil
	Web     net.Listener // serves Archive and /healthz, or nil
	Archive http.Handler

	Now  func() time.Time
	Pace Pace
}

// Pace holds the daemon's own waits. A field left 0 has its usual value.
type Pace struct {
	// Retry is the first wait after a server or the disk has failed. It
	// doubles up to MaxRetry.
	Retry, MaxRetry time.Duration
	// Defer is the first wait of one mail that was refused for now. It doubles
	// up to MaxDefer.
	Defer, MaxDefer time.Duration
	// Stall is how long no mail can leave before the games' clocks stop.
	Stall time.Duration
	// Settle is how long after a deadline the mailbox is read for it: a server
	// stamps a mail a moment before it shows it.
	Settle time.Duration
}

func (p Pace) orUsual() Pace {
	return Pace{
		Retry: cmp.Or(p.Retry, 250*time.Millisecond), MaxRetry: cmp.Or(p.MaxRetry, time.Minute),
		Defer: cmp.Or(p.Defer, 2*time.Second), MaxDefer: cmp.Or(p.MaxDefer, time.Hour),
		Stall:  cmp.Or(p.Stall, 10*time.Minute),
		Settle: cmp.Or(p.Settle, time.Second),
	}
}

// A daemon is what the loops share.
type daemon struct {
	Options
	judge  Judge
	db     *store.DB
	log    *slog.Logger
	health health

	wakeInbox, wakeOutbox, wakeComputers bell
}

// Run serves until ctx is done, and returns when all work in hand is stored.
// No failure ends it sooner: each is logged, shown at /healthz and retried.
func Run(ctx context.Context, j Judge, db *store.DB, log *slog.Logger, options Options) {
	options.Pace = options.Pace.orUsual()
	d := &daemon{
		Options: options, judge: j, db: db, log: log,
		wakeInbox: newBell(), wakeOutbox: newBell(), wakeComputers: newBell(),
	}
	var loops sync.WaitGroup
	loops.Go(func() { (&inbox{daemon: d}).run(ctx) })
	loops.Go(func() { newOutbox(d).run(ctx) })
	loops.Go(func() { d.repeat(ctx, computerPart, d.think) })
	loops.Go(func() { d.serve(ctx, d.Control, d.controlHandler(), 0) })
	loops.Go(func() { d.serve(ctx, d.Web, d.webHandler(), webTimeout) })
	loops.Wait()
}

// repeat runs a loop's step until ctx is done, backing off while it fails.
func (d *daemon) repeat(ctx context.Context, p part, step func(context.Context) error) {
	for ctx.Err() == nil {
		err := safely(func() error { return step(ctx) })
		if err == nil || ctx.Err() != nil {
			continue
		}
		failures, changed := d.health.fail(p, err)
		// A fault that lasts all night is logged when it changes, and now and then.
		if changed || failures%60 == 0 {
			d.log.Error(p.trouble(), "error", err, "failures", failures)
		}
		sleep(ctx, backoff(d.Pace.Retry, d.Pace.MaxRetry, failures-1), nil)
	}
}

// works records that a loop has done its job.
func (d *daemon) works(p part) {
	if failures := d.health.mend(p); failures > 0 {
		d.log.Info("recovered", "part", p, "failures", failures)
	}
}

// think lets the computer players make one decision, or waits until they may have one.
func (d *daemon) think(ctx context.Context) error {
	did, err := d.judge.Think(d.Now())
	if err != nil {
		return err
	}
	d.works(computerPart)
	if did {
		d.wakeInbox.ring()
		d.wakeOutbox.ring()
	} else {
		sleep(ctx, longestSleep, d.wakeComputers)
	}
	return nil
}

// longestSleep bounds every wait. Timers do not follow the wall clock when it
// is set, and IDLE does not notice a dead server.
const longestSleep = time.Minute

// A bell wakes one loop. A ring is kept until the loop next waits.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

func sleep(ctx context.Context, d time.Duration, wake bell) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(min(d, longestSleep)):
	}
}

func backoff(first, most time.Duration, doublings int) time.Duration {
	return min(first<<min(doublings, 20), most)
}

// safely turns a panic into an error. Only the runtime's own panics are
// quoted, since another value may hold the text of a mail.
func safely(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("%w: %w\n%s", errPanic, cause, debug.Stack())
		default:
			err = fmt.Errorf("%w with a %T\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return work()
}

var errPanic = errors.New("panic")
