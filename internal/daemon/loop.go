package daemon

import (
	"context"
	"errors"
	"time"

	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/mail"
)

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
		switch failures := d.noteHealth(l.part, err); {
		case mail.Throttled(err):
			sleep(ctx, outbox.Backoff(pace.Throttled, 30*pace.Throttled, failures-1), l.retry)
		case err != nil && wait <= 0:
			sleep(ctx, outbox.Backoff(pace.Retry, pace.MaxRetry, failures-1), l.retry)
		case wait > 0:
			sleep(ctx, min(wait, longestSleep), l.wake)
		}
	}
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
