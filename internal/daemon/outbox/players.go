package outbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// The playerLoop sends answers and reports, and keeps the clocks in step with
// whether they can leave.
type playerLoop struct {
	box    *Outbox
	mailer *mailer

	stall record.Stall
	// unsaved is set while the stall differs from the stored one.
	unsaved bool
	// restoring is set until the results that a stall's first refusals deferred
	// are back in their places.
	restoring bool
	clocks    clockState
	// reportsNext is set if the last mail tried was an answer.
	reportsNext bool
	// trials counts the single mails tried during stalls.
	trials int
	// When the server last took a test mail, and when bounces and old mail are
	// next looked at.
	tested, nextReview, nextPruning time.Time
}

func (p *playerLoop) load() (err error) {
	p.stall, err = record.StallNote.Load(p.box.db)
	p.box.stalled.Store(p.isStalled())
	return err
}

func (p *playerLoop) step(ctx context.Context) (time.Duration, error) {
	for _, do := range []func() error{p.commit, p.reviewBounces, p.prune} {
		if err := do(); err != nil {
			return 0, err
		}
	}
	mails, wait, err := p.next()
	if err != nil {
		return 0, err
	}
	failure := p.round(ctx, mails)
	if failure != nil && ctx.Err() == nil {
		p.beginStall(p.box.options.Now(), failure.Error())
	}
	if err := errors.Join(p.commit(), failure); err != nil {
		return 0, err
	}
	if len(mails) > 0 {
		return 0, p.trouble()
	}
	if !p.nextReview.IsZero() {
		wait = min(wait, p.nextReview.Sub(p.box.options.Now()))
	}
	return p.mailer.rest(wait), p.trouble()
}

// next returns the mail to try now or, with none, how long until there is some.
func (p *playerLoop) next() (mails []store.Outgoing, wait time.Duration, err error) {
	switch {
	case p.stall.Bouncing != nil:
		return p.nextWhileBouncing()
	case p.isStalled():
		mails, err = p.nextWhileRefused()
		return mails, 0, err
	}
	now, pace := p.box.options.Now(), p.box.options.Pace
	err = p.box.db.View(func(tx *store.Tx) error {
		answers, answersWait, err := pace.ready(tx, store.Answers, now)
		reports, reportsWait, err2 := pace.ready(tx, store.Reports, now)
		if p.reportsNext {
			mails = alternate(reports, answers)
		} else {
			mails = alternate(answers, reports)
		}
		wait = min(answersWait, reportsWait)
		return errors.Join(err, err2)
	})
	if len(mails) == 0 {
		p.reportsNext = false
	}
	return mails, wait, err
}

// alternate takes from two lanes in turn, so that neither starves the other.
func alternate(first, second []store.Outgoing) (mails []store.Outgoing) {
	both := min(len(first), len(second))
	for i := range both {
		mails = append(mails, first[i], second[i])
	}
	return slices.Concat(mails, first[both:], second[both:])
}

// front returns the first mails of both lanes, whether or not they are ready.
// Mail to players stands in place of other mail where there is any.
func (p *playerLoop) front() (mails []attempt, err error) {
	var others []attempt
	err = p.box.db.View(func(tx *store.Tx) error {
		for _, lane := range []store.Lane{store.Answers, store.Reports} {
			most := len(mails) + roundMails
			for o, err := range tx.Waiting(lane) {
				if err != nil {
					return err
				}
				if a := newAttempt(o, time.Time{}); a.toPlayer() {
					mails = append(mails, a)
				} else if others == nil {
					others = append(others, a)
				}
				if len(mails) == most {
					break
				}
			}
		}
		return nil
	})
	if len(mails) == 0 {
		return others, err
	}
	return mails, err
}

// round tries some mails. Its error is one that concerns all mail.
func (p *playerLoop) round(ctx context.Context, mails []store.Outgoing) error {
	began := time.Now()
	for _, o := range mails {
		if err := p.box.allowance.await(ctx, p.box.options.Now()); err != nil {
			return err
		}
		a := newAttempt(o, p.box.options.Now())
		refusal, err := p.mailer.send(ctx, &a)
		switch {
		case err != nil:
		case !a.toPlayer():
			if refusal != nil {
				err = p.mailer.refusedStranger(ctx, &a, refusal)
			}
			if p.isStalled() { // then no player's mail is waiting
				p.getsThrough()
			}
		case refusal != nil:
			err = p.refused(ctx, &a, refusal)
		case a.outcome == sent || len(p.stall.Refused) == 0:
			p.getsThrough()
		}
		if err != nil {
			return err
		}
		p.mailer.attempts, p.reportsNext = append(p.mailer.attempts, a), o.Lane == store.Answers
		if p.isStalled() || p.mailer.roundIsOver(began) || p.box.allowance.mustWait() {
			break
		}
	}
	return nil
}

// commit stores what the last round has brought.
func (p *playerLoop) commit() error {
	if err := p.mindClocks(); err != nil {
		return err
	}
	var save func(*store.Tx) error
	if p.unsaved {
		save = p.saveStall
	}
	var tags []store.Tag
	for _, a := range p.mailer.attempts {
		if o := a.mail; o.Tag != "" && o.Attempts == 0 && a.outcome != unchanged && !slices.Contains(tags, o.Tag) {
			tags = append(tags, o.Tag)
		}
	}
	if err := p.resultsSent(tags); err != nil {
		return err
	}
	if err := p.mailer.commit(save); err != nil {
		return err
	}
	p.unsaved, p.restoring = false, false
	if len(tags) > 0 {
		defer p.box.options.WakeInbox()
	}
	return p.resultsSent(tags)
}

func (p *playerLoop) resultsSent(tags []store.Tag) error {
	if len(tags) == 0 {
		return nil
	}
	if err := p.box.judge.ResultsSent(p.box.options.Now(), tags); err != nil {
		return fmt.Errorf("letting games go on after their results: %w", err)
	}
	return nil
}
