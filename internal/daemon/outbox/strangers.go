package outbox

import (
	"context"
	"errors"
	"time"

	"pbem.example/judge/store"
)

// The names under which dropped mail is counted in the status. Monitoring relies on them.
const (
	droppedStale   = "stranger_mail_stale"
	droppedBacklog = "stranger_mail_over_backlog"
	droppedRefused = "stranger_mail_refused"
)

// giveWay is how soon the strangers' loop looks again while players' mail waits.
const giveWay = 100 * time.Millisecond

// The strangerLoop sends the lane [store.Strangers] while no player's mail
// waits. It never touches the clocks, and reports no trouble that an address can cause.
type strangerLoop struct {
	box    *Outbox
	mailer *mailer
	// unreachable is why the server could not be asked about the last mail.
	unreachable error
}

func (s *strangerLoop) step(ctx context.Context) (wait time.Duration, err error) {
	if err := s.mailer.commit(nil); err != nil {
		return 0, err
	}
	var mails []store.Outgoing
	now, pace := s.box.options.Now(), s.box.options.Pace
	err = s.box.db.View(func(tx *store.Tx) (err error) {
		if err = s.dropSurplus(tx, now); err != nil || len(s.mailer.attempts) > 0 {
			return err
		}
		if mails, wait, err = pace.ready(tx, store.Strangers, now); err != nil || len(mails) == 0 {
			return err
		}
		first, err := tx.Outbox(now, 1)
		if s.box.stalled.Load() {
			mails, wait = nil, pace.Defer
		} else if len(first) > 0 && first[0].Lane != store.Strangers {
			mails, wait = nil, giveWay
		}
		return err
	})
	if err == nil && len(mails) > 0 {
		wait = s.round(ctx, mails)
	} else {
		s.unreachable = nil
	}
	return s.mailer.rest(wait), errors.Join(err, s.unreachable, s.mailer.commit(nil))
}

// dropSurplus abandons what is stale, and the oldest of a backlog that is too
// long. Requests on behalf of a game go last, so that spam does not push them out.
func (s *strangerLoop) dropSurplus(tx *store.Tx, now time.Time) error {
	surplus := tx.Backlog(store.Strangers) - s.box.options.Limits.StrangerBacklog
	var requests []attempt
	for o, err := range tx.Waiting(store.Strangers) {
		if err != nil {
			return err
		}
		switch a := newAttempt(o, now); {
		case s.stale(o, now):
			s.drop(a, droppedStale)
			surplus--
		case surplus <= 0:
			return nil
		case a.to.Member != 0:
			requests = append(requests, a)
		default:
			s.drop(a, droppedBacklog)
			surplus--
		}
	}
	for _, a := range requests[:max(surplus, 0)] {
		s.drop(a, droppedBacklog)
	}
	return nil
}

func (s *strangerLoop) stale(o store.Outgoing, now time.Time) bool {
	return now.Sub(o.Queued) > s.box.options.Limits.StrangerWait
}

func (s *strangerLoop) drop(a attempt, cause string) {
	if a.reason = a.mail.Reason; a.reason == "" {
		a.reason = "it waited too long for its turn"
	}
	a.abandon(cause)
	s.mailer.attempts = append(s.mailer.attempts, a)
}

func (s *strangerLoop) round(ctx context.Context, mails []store.Outgoing) (wait time.Duration) {
	began := time.Now()
	for _, o := range mails {
		a := newAttempt(o, s.box.options.Now())
		if s.stale(o, a.at) {
			s.drop(a, droppedStale)
			continue
		}
		if wait := s.box.allowance.takeForStranger(a.at); wait > 0 {
			return wait
		}
		refusal, err := s.mailer.send(ctx, &a)
		if refusal != nil {
			err = s.mailer.refusedStranger(ctx, &a, refusal)
		}
		if s.unreachable = err; err != nil {
			break
		}
		if s.mailer.attempts = append(s.mailer.attempts, a); s.mailer.roundIsOver(began) {
			break
		}
	}
	return 0
}
