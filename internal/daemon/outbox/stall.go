package outbox

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

func (p *playerLoop) isStalled() bool { return !p.stall.Since.IsZero() }

func (p *playerLoop) trouble() error {
	if !p.isStalled() {
		return nil
	}
	return errors.New(p.stall.Cause)
}

// beginStall records that players' mail cannot leave. A stall that has begun keeps its time.
func (p *playerLoop) beginStall(since time.Time, cause string) {
	if !p.isStalled() {
		p.stall.Since = since
	}
	if p.stall.Bouncing == nil && p.stall.Cause != cause {
		p.stall.Cause, p.unsaved = cause, true
	}
	p.box.stalled.Store(true)
}

// blameAccount begins a stall that stops the clocks at once.
func (p *playerLoop) blameAccount(since time.Time, cause string) {
	p.beginStall(since, cause)
	p.restoring = p.restoring || !p.stall.ClocksStop
	p.stall.ClocksStop, p.unsaved = true, true
}

// getsThrough records that the server takes players' mail. That says nothing
// while what it takes comes back.
func (p *playerLoop) getsThrough() {
	p.unsaved = p.unsaved || p.isStalled() || len(p.stall.Refused) > 0
	if p.stall.Refused = nil; p.stall.Bouncing == nil {
		p.stall = record.Stall{}
		p.box.stalled.Store(false)
	}
}

// A clockState is what the judge was last told of the clocks.
type clockState int

const (
	untold clockState = iota
	running
	stopped
)

func (p *playerLoop) mindClocks() error {
	now := p.box.options.Now()
	if p.isStalled() && !p.stall.ClocksStop && now.Sub(p.stall.Since) >= p.box.options.Pace.Stall {
		p.stall.ClocksStop, p.unsaved = true, true
	}
	switch {
	case p.stall.ClocksStop && p.clocks != stopped:
		if err := p.box.judge.StopClocks(p.stall.Since); err != nil {
			return fmt.Errorf("stopping the clocks: %w", err)
		}
		p.box.log.Error("no mail can leave, so the games' clocks are stopped", "since", p.stall.Since, "error", p.stall.Cause)
		p.clocks = stopped
	case !p.isStalled() && p.clocks != running:
		if err := p.box.judge.StartClocks(now); err != nil {
			return fmt.Errorf("starting the clocks: %w", err)
		}
		p.clocks = running
		p.box.options.WakeInbox()
	}
	return nil
}

// saveStall runs in the commit of a round, after its attempts are stored.
func (p *playerLoop) saveStall(tx *store.Tx) error {
	if b := p.stall.Bouncing; b != nil && slices.ContainsFunc(p.mailer.attempts, attempt.isKept) {
		b.Trial = p.mailer.lastKept
	}
	if p.restoring {
		if err := restoreResults(tx); err != nil {
			return err
		}
	}
	return record.StallNote.Write(tx, p.stall)
}

// restoreResults puts deferred results back in their places, where their games wait for them.
func restoreResults(tx *store.Tx) (err error) {
	var results []store.Outgoing
	for o, err := range tx.Waiting(store.Reports) {
		if err != nil {
			return err
		}
		if o.Tag != "" && o.Attempts > 0 {
			results = append(results, o)
		}
	}
	for _, o := range results {
		err = errors.Join(err, tx.Dequeue(o), tx.Requeue(afresh(o)))
	}
	return err
}

// nextWhileRefused picks one mail: for a player who has not been refused, or
// else each in its turn.
func (p *playerLoop) nextWhileRefused() ([]store.Outgoing, error) {
	mails, err := p.front()
	if err != nil {
		return nil, err
	}
	if len(mails) == 0 {
		p.getsThrough()
		return nil, nil
	}
	i := slices.IndexFunc(mails, func(a attempt) bool { return !among(p.stall.Refused, a.to) })
	if p.trials++; i < 0 {
		i = p.trials % len(mails)
	}
	return []store.Outgoing{mails[i].mail}, nil
}
