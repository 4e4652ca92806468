package outbox

import (
	"cmp"
	"time"

	"pbem.example/judge/store"
)

// Pace holds the outbox's waits. A field left 0 has its usual value.
type Pace struct {
	// Defer is the first wait of a mail that was refused. It doubles up to MaxDefer.
	Defer, MaxDefer time.Duration
	// Stall is how long the server may be out of reach before the clocks stop.
	Stall time.Duration
	// MinQuiet and Quiet are the least and the usual time that a mail must stay
	// away to count as delivered.
	MinQuiet, Quiet time.Duration
}

func (p Pace) orUsual() Pace {
	return Pace{
		Defer: cmp.Or(p.Defer, 2*time.Second), MaxDefer: cmp.Or(p.MaxDefer, time.Hour),
		Stall:    cmp.Or(p.Stall, 5*time.Second),
		MinQuiet: cmp.Or(p.MinQuiet, 5*time.Second), Quiet: cmp.Or(p.Quiet, 5*time.Minute),
	}
}

// Backoff doubles a wait, up to a limit.
func Backoff(first, most time.Duration, doublings int) time.Duration {
	return min(first<<min(doublings, 20), most)
}

// deferral is the wait after a failed attempt that had so many before it.
func (p Pace) deferral(earlier int) time.Duration { return Backoff(p.Defer, p.MaxDefer, earlier) }

// ready returns a round's mail of a lane, and how long until it has any if that is none.
func (p Pace) ready(tx *store.Tx, lane store.Lane, now time.Time) (mails []store.Outgoing, wait time.Duration, _ error) {
	for o, err := range tx.Waiting(lane) {
		if err != nil {
			return nil, 0, err
		}
		// A wait above the longest means that the clock was set back.
		if left := o.NotBefore.Sub(now); left > 0 && left <= p.MaxDefer {
			return mails, left, nil
		}
		if mails = append(mails, o); len(mails) == roundMails {
			break
		}
	}
	return mails, idle, nil
}
