package outbox

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/store"
)

// bouncesAtOnce is how many bounced mails are looked at in one step. It is above
// recentMails, so that they can outnumber those.
const bouncesAtOnce = 2 * recentMails

// reviewBounces takes in new bounces, and decides what can be decided of all.
func (p *playerLoop) reviewBounces() error {
	now, pace := p.box.options.Now(), p.box.options.Pace
	news, err := p.takeInBounces()
	if err != nil || !news && now.Before(p.nextReview) && p.nextReview.Sub(now) <= pace.Defer {
		return err
	}
	var newest, oldest, recent []record.KeptMail
	err = p.box.db.View(func(tx *store.Tx) (err error) {
		if newest, err = record.BouncedMail.Newest(tx, bouncesAtOnce); err != nil || len(newest) == 0 {
			return err
		}
		if oldest, err = record.BouncedMail.Oldest(tx, bouncesAtOnce); err == nil {
			recent, err = record.SentMail.Newest(tx, recentMails)
		}
		return err
	})
	if p.nextReview = (time.Time{}); err != nil || len(newest) == 0 {
		return err
	}
	p.nextReview = now.Add(pace.Defer)
	if p.stall.Bouncing != nil {
		return nil
	}
	if evidence := accountsBounces(newest, recent); evidence != nil {
		p.beginBouncing(evidence)
		return p.commit()
	}
	return p.handleRecipientsBounces(oldest, recent)
}

// takeInBounces moves the mail that has come back from one list to the other.
func (p *playerLoop) takeInBounces() (news bool, err error) {
	var bounces []record.KeptMail
	err = p.box.db.View(func(tx *store.Tx) (err error) {
		bounces, err = record.NewBounces.Oldest(tx, -1)
		return err
	})
	if err != nil || len(bounces) == 0 {
		return false, err
	}
	return true, p.box.db.Update(func(tx *store.Tx) (err error) {
		for _, bounce := range bounces {
			k, failure := record.FindSent(tx, bounce.ID)
			if err = errors.Join(err, failure, record.NewBounces.Remove(tx, bounce)); k != nil {
				k.Failed, k.Mail.Reason = bounce.Failed, bounce.Mail.Reason
				err = errors.Join(err, record.SentMail.Move(tx, *k, record.BouncedMail))
			}
		}
		return err
	})
}

// accountsBounces returns the bounces that show a fault of the account, or nil:
// those of several players, who outnumber the players whose mail of the same time
// has not come back.
func accountsBounces(bounced, recent []record.KeptMail) []record.KeptMail {
	if len(recent) == recentMails { // of the time before these nothing is known
		bounced = slice.Filter(bounced, func(k record.KeptMail) bool { return !k.Sent.Before(recent[recentMails-1].Sent) })
	}
	others := toOthers(recent, addressees(bounced))
	served := slice.Filter(others, func(other record.KeptMail) bool {
		return slices.ContainsFunc(bounced, func(k record.KeptMail) bool {
			return !other.Sent.Before(k.Sent) || other.To.Game == k.To.Game && other.Mail.Queued.Equal(k.Mail.Queued)
		})
	})
	// A mail that bounces again, while others have got through, says nothing new.
	telling := slice.Filter(bounced, func(k record.KeptMail) bool {
		return k.Mail.Bounces == 0 || len(others) == 0 || others[0].Sent.Before(k.Mail.Queued)
	})
	if !hitsSeveral(addressees(telling), recent) || people(addressees(bounced)) <= people(addressees(served)) {
		return nil
	}
	return telling
}

// handleRecipientsBounces deals with those that are not the account's. The master is
// told, a moment later in case more follow. A mail is given up once a later one
// to another player has stayed away, and until then is sent again now and then.
func (p *playerLoop) handleRecipientsBounces(bounced, recent []record.KeptMail) error {
	now, pace := p.box.options.Now(), p.box.options.Pace
	players := addressees(bounced)
	vouches := p.box.vouching(players, recent)
	witnesses := slice.Filter(toOtherAddresses(recent, players), func(k record.KeptMail) bool { return vouches(k.To) })
	var changes []func(*store.Tx) error
	for _, k := range bounced {
		was := k
		if !k.Reported && now.Sub(k.Failed).Abs() >= pace.Defer {
			if err := p.box.judge.Undeliverable(now, k.Mail, k.Mail.Reason); err != nil {
				return fmt.Errorf("reporting a bounce: %w", err)
			}
			k.Reported = true
		}
		delivered, underWay, err := p.delivered(k.Later, pace.Quiet)
		if err != nil {
			return err
		}
		if !underWay || len(witnesses) == 0 {
			if k.Later = 0; len(witnesses) > 0 && witnesses[0].Sent.After(k.Sent) {
				k.Later = witnesses[0].Number
			}
		}
		switch {
		case k.Reported && delivered && k.Later != 0:
			p.box.logGivenUp(k.Mail)
			changes = append(changes, func(tx *store.Tx) error { return record.BouncedMail.Move(tx, k, record.GivenUpMail) })
		case k.Reported && k.Later == 0 && now.Sub(k.Failed) >= Backoff(pace.MaxDefer, 24*pace.MaxDefer, k.Mail.Bounces):
			k.Mail.Tag = "" // no game waits for one player's address
			changes = append(changes, func(tx *store.Tx) error { return requeueBounced(tx, k) })
		case k.Reported != was.Reported || k.Later != was.Later:
			changes = append(changes, func(tx *store.Tx) error { return record.BouncedMail.Put(tx, &k) })
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return p.box.db.Update(func(tx *store.Tx) (err error) {
		for _, change := range changes {
			err = errors.Join(err, change(tx))
		}
		return err
	})
}

// delivered reports whether a sent mail has stayed away for a time, and whether
// it is away at all. The mailbox must have been read for that time.
func (p *playerLoop) delivered(number uint64, quiet time.Duration) (delivered, away bool, err error) {
	read := p.box.options.MailboxRead() // first, so that the view shows all that was read
	err = p.box.db.View(func(tx *store.Tx) error {
		k, err := record.SentMail.Get(tx, number)
		if away = k != nil; !away {
			return err
		}
		delivered = read.Sub(k.Sent) >= quiet && record.NewBounces.Count(tx) == 0
		if !delivered && p.box.options.Now().Sub(k.Sent) >= quiet {
			p.box.options.WakeInbox()
		}
		return err
	})
	return delivered, away, err
}

func requeueBounced(tx *store.Tx, k record.KeptMail) error {
	k.Mail.Bounces++
	return errors.Join(record.BouncedMail.Remove(tx, k), tx.Requeue(afresh(k.Mail)))
}
