package daemon

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const (
	// A round of sending ends in one commit. It is short, so that an answer
	// does not wait behind reports and a crash resends little.
	roundMails = 50
	roundTime  = 25 * time.Millisecond
	// mostAttempts comes to a day at the usual pace, which leaves the master
	// time to act before a deadline.
	mostAttempts = 35
	// linger is how long an idle connection is kept.
	linger = 5 * time.Second
	// stallRecipients is how many addresses must be refused for now, and none
	// served, before the fault is taken to be the server's.
	stallRecipients = 3
)

// The outbox loop sends what is queued.
type outbox struct {
	*daemon
	sender    *mail.Sender
	allowance *allowance
	// verdicts wait to be stored. While they do nothing more is sent, or a
	// full disk would send the same mails over and over.
	verdicts []verdict
	// committing is how long the last commit took. A round may last as long,
	// or sending would crawl while a backlog of mail keeps the store busy.
	committing time.Duration
	// refused are the addresses newly refused since a mail last left.
	refused map[string]bool
	// stalled is since when no mail can leave, and cause why.
	stalled time.Time
	cause   error
	// flowing is set while the judge is known to have its clocks running.
	flowing bool
}

// A verdict is what became of one attempt.
type verdict struct {
	mail    store.Outgoing
	refusal *mail.Refusal // nil if it was sent
}

func newOutbox(d *daemon) *outbox {
	return &outbox{daemon: d, sender: mail.NewSender(d.SMTP, d.Address), refused: map[string]bool{}}
}

func (out *outbox) run(ctx context.Context) {
	defer out.sender.Close()
	out.repeat(ctx, outboxPart, out.step)
}

func (out *outbox) step(ctx context.Context) error {
	if out.allowance == nil {
		sent, err := loadNote[tally](out.db, tallyKey)
		if err != nil {
			return err
		}
		out.allowance = newAllowance(out.SendPerMinute, out.SendPerDay, sent)
	}
	if err := out.commit(); err != nil {
		return err
	}
	ready, wait, err := out.ready()
	if err != nil {
		return err
	}
	failure := out.round(ctx, ready)
	if err := out.commit(); err != nil || ctx.Err() != nil {
		return err
	}
	if failure != nil {
		out.stall(failure)
	}
	if err := errors.Join(failure, out.mindClocks()); err != nil {
		return err
	}
	if len(ready) == 0 {
		out.idle(ctx, wait)
	}
	return nil
}

// ready returns the mail to send now or, with none, how long until there is some.
func (out *outbox) ready() (ready []store.Outgoing, wait time.Duration, err error) {
	now := out.Now()
	var deferred []store.Outgoing
	err = out.db.View(func(tx *store.Tx) (err error) {
		if ready, err = tx.Outbox(now, roundMails); err == nil && len(ready) == 0 {
			deferred, err = tx.Outbox(never(), roundMails)
		}
		return err
	})
	if err == nil && len(ready)+len(deferred) == 0 {
		err = out.flows()
	}
	wait = longestSleep
	for _, o := range deferred {
		left := o.NotBefore.Sub(now)
		if left > out.Pace.MaxDefer { // the clock was set back
			ready = append(ready, o)
		}
		wait = min(wait, left)
	}
	return ready, wait, err
}

func (out *outbox) idle(ctx context.Context, wait time.Duration) {
	select {
	case <-ctx.Done():
	case <-out.wakeOutbox:
	case <-time.After(min(wait, linger)):
		if wait >= linger {
			out.sender.Close()
			sleep(ctx, wait-linger, out.wakeOutbox)
		}
	}
}

// round tries some mails. Its error is one that concerns all mail.
func (out *outbox) round(ctx context.Context, ready []store.Outgoing) error {
	began := time.Now()
	for _, o := range ready {
		if err := out.allowance.await(ctx, out.Now()); err != nil {
			return err
		}
		err := out.send(ctx, o)
		refusal, refused := errors.AsType[*mail.Refusal](err)
		if err != nil && !refused {
			return err
		}
		if !refused {
			out.allowance.count(out.Now())
			out.log.Debug("sent", "mail", o.Serial, "to", o.To)
		}
		out.verdicts = append(out.verdicts, verdict{o, refusal})
		if time.Since(began) > max(roundTime, out.committing) || out.allowance.mustWait() {
			break
		}
	}
	return nil
}

func (out *outbox) send(ctx context.Context, o store.Outgoing) error {
	var raw []byte
	err := safely(func() (err error) {
		raw, err = out.judge.Compose(o)
		return err
	})
	if err != nil {
		out.log.Error("a mail could not be composed", "mail", o.Serial, "error", err)
		return &mail.Refusal{Reason: "the judge could not compose it"}
	}
	// A mail under way when the daemon stops has a moment to finish, since
	// cutting it off could send it twice.
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, cancel) })()
	return out.sender.Send(sending, o.To, raw)
}

// commit takes what was sent or given up out of the outbox, and puts the rest
// back for later.
func (out *outbox) commit() error {
	if len(out.verdicts) == 0 {
		return nil
	}
	now, began := out.Now(), time.Now()
	if err := out.weigh(); err != nil {
		return err
	}
	for i, v := range out.verdicts {
		if v.refusal == nil || !out.givesUp(v) {
			continue
		}
		if err := out.judge.Undeliverable(now, v.mail, v.refusal.Reason); err != nil {
			return fmt.Errorf("reporting an undeliverable mail: %w", err)
		}
		out.log.Warn("gave up on a mail", "mail", v.mail.Serial, "to", v.mail.To, "reason", v.refusal.Reason)
		out.verdicts[i].refusal = nil
	}
	err := out.db.Update(func(tx *store.Tx) (err error) {
		for _, v := range out.verdicts {
			if v.refusal == nil {
				err = errors.Join(err, tx.Dequeue(v.mail))
			} else {
				out.log.Info("deferred a mail", "mail", v.mail.Serial, "to", v.mail.To, "reason", v.refusal.Reason)
				err = errors.Join(err, tx.Retry(v.mail, now.Add(backoff(out.Pace.Defer, out.Pace.MaxDefer, v.mail.Attempts))))
			}
		}
		if out.SendPerDay == 0 {
			return err
		}
		return errors.Join(err, putNote(tx, tallyKey, out.allowance.sent))
	})
	if err != nil {
		return fmt.Errorf("updating the outbox: %w", err)
	}
	out.verdicts, out.committing = nil, time.Since(began)
	if out.stalled.IsZero() {
		out.works(outboxPart)
	}
	return nil
}

// givesUp never lets a stall of the whole outbox cost a mail.
func (out *outbox) givesUp(v verdict) bool {
	return v.refusal.Permanent || v.mail.Attempts >= mostAttempts && len(out.refused) < stallRecipients
}

// weigh tells one bad address from a server that turns everyone away.
func (out *outbox) weigh() error {
	if slices.ContainsFunc(out.verdicts, func(v verdict) bool { return v.refusal == nil }) {
		return out.flows()
	}
	for _, v := range out.verdicts {
		// A mail that was refused while others left says nothing new.
		if !v.refusal.Permanent && (v.mail.Attempts == 0 || !out.flowing) {
			out.refused[v.mail.To] = true
		}
	}
	if len(out.refused) >= stallRecipients {
		last := out.verdicts[len(out.verdicts)-1].refusal
		out.stall(fmt.Errorf("SMTP server %s defers all mail: %s", out.SMTP.Address, last.Reason))
	} else if !out.stalled.IsZero() {
		// The server is back, and only has something against these addresses.
		return out.flows()
	}
	return nil
}

func (out *outbox) stall(cause error) {
	if out.stalled.IsZero() {
		out.stalled = out.Now()
	}
	out.cause = cause
}

// flows records that mail leaves, or that none is waiting.
func (out *outbox) flows() error {
	clear(out.refused)
	out.stalled, out.cause = time.Time{}, nil
	if !out.flowing {
		if err := out.judge.StartClocks(out.Now()); err != nil {
			return fmt.Errorf("starting the clocks: %w", err)
		}
		out.flowing = true
		out.health.clocks(time.Time{})
		out.wakeInbox.ring()
		out.wakeOutbox.ring()
	}
	out.works(outboxPart)
	return nil
}

// mindClocks stops the games' clocks once players have gone without mail for long.
func (out *outbox) mindClocks() error {
	if len(out.refused) >= stallRecipients {
		out.health.fail(outboxPart, out.cause)
	}
	if out.stalled.IsZero() || out.Now().Sub(out.stalled) < out.Pace.Stall {
		return nil
	}
	out.flowing = false
	if err := out.judge.StopClocks(out.stalled); err != nil {
		return fmt.Errorf("stopping the clocks: %w", err)
	}
	if out.health.clocks(out.stalled) {
		out.log.Error("no mail can leave, so the games' clocks are stopped", "since", out.stalled, "error", out.cause)
	}
	return nil
}
