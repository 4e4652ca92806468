package daemon

import (
	"fmt"
	"time"
)

// The clock holds a deadline back until it has settled. What is due as soon as
// it is known, such as a phase without a delay, has no mail to wait for.
type clock struct {
	// awaited is the last due time that was seen while still to come.
	awaited time.Time
}

// settling reports whether a time is in the moment after the awaited one.
func (c clock) settling(at time.Time, settle time.Duration) bool {
	return !at.Before(c.awaited) && at.Before(c.awaited.Add(settle))
}

// advance plays one batch of what is due, and says how long until there is more.
func (in *inbox) advance() (time.Duration, error) {
	upTo := in.reading.Drained
	held := in.clock.settling(upTo, in.daemon.options.Pace.Settle)
	if held {
		upTo = in.clock.awaited.Add(-time.Microsecond)
	}
	due, err := in.nextDue()
	if err != nil {
		return 0, err
	}
	if !due.After(upTo) {
		more, err := in.daemon.judge.Advance(in.wallClock(), upTo)
		in.daemon.gamesChanged()
		if err != nil {
			return 0, fmt.Errorf("playing deadlines: %w", err)
		}
		if more {
			return 0, nil
		}
		played := due
		if due, err = in.nextDue(); err != nil || due.Equal(played) {
			return time.Second, err // not at once, lest a game that cannot move keep the loop spinning
		}
	}
	now := in.wallClock()
	switch {
	case due.After(now):
		in.clock.awaited = due
	case !held:
		return 0, nil
	}
	return in.clock.awaited.Add(in.daemon.options.Pace.Settle).Sub(now), nil
}

// nextDue is the judge's, with a far time in place of none.
func (in *inbox) nextDue() (time.Time, error) {
	due, err := in.daemon.judge.NextDue()
	if err != nil {
		return due, fmt.Errorf("reading the deadlines: %w", err)
	}
	if due.IsZero() {
		due = never()
	}
	return due, nil
}

func never() time.Time { return time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC) }
