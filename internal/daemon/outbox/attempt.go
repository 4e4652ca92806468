package outbox

import (
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// An outcome is what becomes of a mail after an attempt.
type outcome int

const (
	sent      outcome = iota
	unchanged         // it keeps its place
	deferred
	givenUp // it is kept for the operator, and the master is told
	dropped // it is only counted
)

// An attempt is one try at a mail.
type attempt struct {
	mail    store.Outgoing
	to      record.Addressee
	token   string
	at      time.Time
	outcome outcome
	// reason says why it failed, and dropCause under which name it is counted.
	reason, dropCause string
	// tellMaster has the master told of a mail that is not given up.
	tellMaster bool
	// uncounted keeps a failure from lengthening the mail's next wait.
	uncounted bool
}

func newAttempt(o store.Outgoing, now time.Time) attempt {
	to, token := record.AddresseeOf(o)
	return attempt{mail: o, to: to, token: token, at: now}
}

// toPlayer reports whether what becomes of the mail says anything of the account.
func (a attempt) toPlayer() bool { return a.to.Member != 0 && a.mail.Lane != store.Strangers }

// isKept reports whether the mail goes into [record.SentMail].
func (a attempt) isKept() bool {
	return a.outcome == sent && a.toPlayer() && len(a.mail.Body) <= largestKept
}

// abandon gives a mail up, or drops it if no game would miss it.
func (a *attempt) abandon(cause string) {
	if a.outcome, a.dropCause = givenUp, cause; a.to.Member == 0 {
		a.outcome = dropped
	}
}

// afresh makes a mail ready, and forgets its attempts.
func afresh(o store.Outgoing) store.Outgoing {
	o.Attempts, o.NotBefore = 0, time.Time{}
	return o
}
