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

func (p *playerLoop) beginBouncing(evidence []record.KeptMail) {
	var slowest time.Duration
	for _, k := range evidence {
		slowest = max(slowest, k.Failed.Sub(k.Sent))
	}
	last, pace := evidence[0], p.box.options.Pace
	p.blameAccount(last.Sent, fmt.Sprintf("the mail to %d players has bounced: %s", people(addressees(evidence)), last.Mail.Reason))
	p.stall.Bouncing = &record.Bouncing{Quiet: min(pace.MinQuiet+3*slowest, 3*pace.Quiet), LastTrial: p.box.options.Now()}
}

// nextWhileBouncing sends one mail at a time, at growing intervals, and ends the
// stall when one stays away.
func (p *playerLoop) nextWhileBouncing() ([]store.Outgoing, time.Duration, error) {
	b, now, pace := p.stall.Bouncing, p.box.options.Now(), p.box.options.Pace
	delivered, away, err := p.delivered(b.Trial, b.Quiet)
	switch {
	case err != nil:
		return nil, 0, err
	case delivered:
		return nil, pace.Defer, p.endBouncing()
	case away || now.Sub(b.LastTrial).Abs() < pace.deferral(b.Trials):
		return nil, pace.Defer, nil
	}
	trial, err := p.pickTrial()
	if err != nil {
		return nil, 0, err
	}
	if trial == nil {
		return nil, pace.Defer, p.endBouncing()
	}
	b.Trials, b.LastTrial, p.unsaved = b.Trials+1, now, true
	return []store.Outgoing{*trial}, 0, nil
}

// pickTrial prefers a player whose mail has not bounced, since those who did may
// all be at fault themselves. If no mail waits for one, the first trial repeats
// such a player's last mail, under its own Message-ID.
func (p *playerLoop) pickTrial() (trial *store.Outgoing, err error) {
	waiting, err := p.front()
	if err != nil {
		return nil, err
	}
	waiting = slice.Filter(waiting, attempt.toPlayer)
	err = p.box.db.Update(func(tx *store.Tx) error {
		bounced, err := record.BouncedMail.Oldest(tx, bouncesAtOnce)
		recent, err2 := record.SentMail.Newest(tx, recentMails)
		if err := errors.Join(err, err2); err != nil {
			return err
		}
		players := addressees(bounced)
		vouches := p.box.vouching(players, recent)
		tells := func(player record.Addressee) bool { return vouches(player) && !among(players, player) }
		if i := slices.IndexFunc(waiting, func(a attempt) bool { return a.mail.Attempts == 0 && tells(a.to) }); i >= 0 {
			trial = &waiting[i].mail
			return nil
		}
		if i := slices.IndexFunc(recent, func(k record.KeptMail) bool { return tells(k.To) }); i >= 0 && p.stall.Bouncing.Trials == 0 {
			recent[i].Mail.Tag = ""
			trial = new(afresh(recent[i].Mail))
			return errors.Join(record.SentMail.Remove(tx, recent[i]), tx.Requeue(*trial))
		}
		if len(bounced) > 0 {
			trial = new(afresh(bounced[0].Mail))
			return errors.Join(record.BouncedMail.Remove(tx, bounced[0]), tx.Requeue(*trial))
		}
		if len(waiting) > 0 {
			trial = &waiting[0].mail
		}
		return nil
	})
	return trial, err
}

// endBouncing sends all bounced mail again.
func (p *playerLoop) endBouncing() error {
	for more := true; more; {
		err := p.box.db.Update(func(tx *store.Tx) error {
			bounced, err := record.BouncedMail.Oldest(tx, bouncesAtOnce)
			for _, k := range bounced {
				err = errors.Join(err, requeueBounced(tx, k))
			}
			more = len(bounced) == bouncesAtOnce
			return err
		})
		if err != nil {
			return fmt.Errorf("sending bounced mail again: %w", err)
		}
	}
	p.stall.Bouncing, p.nextReview = nil, p.box.options.Now()
	p.getsThrough()
	return nil
}
