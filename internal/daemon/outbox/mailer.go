package outbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const (
	// A round of sending ends in one commit. It is short, so that an answer
	// does not wait behind reports and a crash resends little.
	roundMails = record.RoundMails
	roundTime  = 25 * time.Millisecond
	// mostAttempts comes to a day at the usual pace, which leaves the master
	// time to act before a deadline.
	mostAttempts = 35
	// linger is how long an idle connection is kept.
	linger = 5 * time.Second
	// idle is the wait when nothing is to be done at any time.
	idle = time.Hour
	// largestKept bounds a sent mail that is kept in case it bounces. Only
	// answers that can be asked for again are larger.
	largestKept = 64 << 10
)

// A mailer makes attempts over one connection, and stores what came of them.
type mailer struct {
	box    *Outbox
	sender *mail.Sender
	used   time.Time // when the connection was, by the monotonic clock
	// attempts wait to be stored. While they do nothing more is sent, or a
	// full disk would send the same mails over and over.
	attempts []attempt
	// committing is how long the last commit took. A round may last as long,
	// or sending would crawl while a backlog of mail keeps the store busy.
	committing time.Duration
	// lastKept is the number in [record.SentMail] of the last mail put there.
	lastKept uint64
}

func newMailer(box *Outbox) *mailer {
	return &mailer{box: box, sender: mail.NewSender(box.options.SMTP, box.options.Address)}
}

func (m *mailer) roundIsOver(began time.Time) bool {
	return time.Since(began) > max(roundTime, m.committing)
}

// rest hangs up if the connection has long been idle, and shortens a wait so
// that it will be.
func (m *mailer) rest(wait time.Duration) time.Duration {
	if left := linger - time.Since(m.used); left > 0 {
		return min(wait, left)
	}
	m.sender.Close()
	return wait
}

// offer gives the server a mail, or with nil only asks about the recipient. An
// error concerns all mail.
func (m *mailer) offer(ctx context.Context, to string, raw []byte) (*mail.Refusal, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A mail under way when the daemon stops has a moment to finish, since
	// cutting it off could send it twice.
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, cancel) })()
	err := m.sender.Offer(sending, to, raw)
	m.used = time.Now()
	if refusal, refused := errors.AsType[*mail.Refusal](err); refused {
		return refusal, nil
	}
	return nil, err
}

// send tries a mail. Unless it returns a refusal or an error, the attempt has its outcome.
func (m *mailer) send(ctx context.Context, a *attempt) (*mail.Refusal, error) {
	raw, err := m.box.judge.Compose(a.mail)
	if err != nil {
		m.box.log.Error("a mail could not be composed", "mail", a.mail.Serial, "error", err)
		if a.outcome, a.reason = deferred, "the judge could not compose it"; a.mail.Attempts >= mostAttempts {
			a.outcome = givenUp
		}
		return nil, nil
	}
	refusal, err := m.offer(ctx, a.mail.To, raw)
	a.at = m.box.options.Now()
	switch {
	case refusal != nil:
		a.outcome, a.reason = deferred, refusal.Reason
	case err == nil:
		a.outcome = sent
		m.box.allowance.count(a.at, a.mail.Lane)
		m.box.log.Debug("sent", "mail", a.mail.Serial, "to", a.mail.To)
	}
	return refusal, err
}

// commit stores the attempts, along with what else a loop has to store.
func (m *mailer) commit(also func(*store.Tx) error) error {
	if len(m.attempts) == 0 && also == nil {
		return nil
	}
	began := time.Now()
	for _, a := range m.attempts {
		if a.outcome == givenUp || a.tellMaster {
			if err := m.box.judge.Undeliverable(m.box.options.Now(), a.mail, a.reason); err != nil {
				return fmt.Errorf("reporting an undeliverable mail: %w", err)
			}
		}
	}
	err := m.box.db.Update(func(tx *store.Tx) (err error) {
		for _, a := range m.attempts {
			err = errors.Join(err, m.store(tx, a))
		}
		if also != nil {
			err = errors.Join(err, also(tx))
		}
		return errors.Join(err, m.box.allowance.save(tx))
	})
	if err != nil {
		return fmt.Errorf("updating the outbox: %w", err)
	}
	m.attempts, m.committing = nil, time.Since(began)
	return nil
}

func (m *mailer) store(tx *store.Tx, a attempt) error {
	o, log := a.mail, m.box.log
	o.Reason = a.reason
	switch a.outcome {
	case unchanged:
		return tx.Requeue(o)
	case deferred:
		log.Info("deferred a mail", "mail", o.Serial, "to", o.To, "reason", a.reason)
		if a.uncounted {
			o.Attempts = 0
		}
		return tx.Retry(o, a.at.Add(m.box.options.Pace.deferral(o.Attempts)))
	case givenUp:
		m.box.logGivenUp(o)
		return errors.Join(tx.Dequeue(o), record.GivenUpMail.Put(tx, &record.KeptMail{Mail: o, To: a.to, Failed: a.at}))
	case dropped:
		log.Debug("dropped a mail", "mail", o.Serial, "to", o.To, "reason", a.reason)
		return errors.Join(tx.Dequeue(o), record.CountTurnedAway(tx, a.dropCause))
	}
	if err := tx.Dequeue(o); err != nil || !a.isKept() {
		return err
	}
	kept := record.KeptMail{Mail: o, To: a.to, ID: record.MailID(a.token), Sent: a.at}
	err := record.SentMail.Put(tx, &kept)
	m.lastKept = kept.Number
	return err
}
