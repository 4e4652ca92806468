// Package outbox sends the queued mail, and decides whose fault it is when that
// fails. It goes by who is being refused, never by the words of a refusal: mail
// is given up once other players are known to get theirs, and a refusal of
// several unrelated players is the account's, which stops the games' clocks.
package outbox

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

// Judge is what the outbox needs of the judge.
type Judge interface {
	Compose(store.Outgoing) ([]byte, error)
	Undeliverable(now time.Time, o store.Outgoing, reason string) error
	ResultsSent(now time.Time, tags []store.Tag) error
	StopClocks(at time.Time) error
	StartClocks(at time.Time) error
}

// Limits cap what is sent.
type Limits struct {
	// PerMinute and PerDay cap all mail; 0 is no limit.
	PerMinute, PerDay int
	// StrangerBacklog is how many mails to strangers may wait, and StrangerWait
	// for how long; 0 is the default.
	StrangerBacklog int
	StrangerWait    time.Duration
}

func (l Limits) orUsual() Limits {
	l.StrangerBacklog, l.StrangerWait = cmp.Or(l.StrangerBacklog, 1000), cmp.Or(l.StrangerWait, 24*time.Hour)
	return l
}

// Options are what an outbox works with.
type Options struct {
	Address string // the judge's own
	SMTP    mail.Server
	Limits  Limits
	Pace    Pace
	Now     func() time.Time
	// MailboxRead gives the time up to which all bounces have been seen.
	MailboxRead func() time.Time
	// WakeInbox asks for the mailbox to be read and the deadlines looked at.
	WakeInbox func()
}

// An Outbox has two loops, each with a connection of its own, so that a server
// which ponders a stranger's address keeps no player waiting.
type Outbox struct {
	options   Options
	judge     Judge
	db        *store.DB
	log       *slog.Logger
	allowance *allowance

	// stepping is shared by the loops' steps, which hold copies of queued mail.
	stepping sync.RWMutex
	// stalled tells the strangers' loop what the players' loop knows.
	stalled   atomic.Bool
	players   *playerLoop
	strangers *strangerLoop
}

// New takes up the work where the last process left it.
func New(j Judge, db *store.DB, log *slog.Logger, options Options) (*Outbox, error) {
	options.Limits, options.Pace = options.Limits.orUsual(), options.Pace.orUsual()
	o := &Outbox{options: options, judge: j, db: db, log: log, allowance: newAllowance(options.Limits.PerMinute, options.Limits.PerDay)}
	o.players = &playerLoop{box: o, mailer: newMailer(o)}
	o.strangers = &strangerLoop{box: o, mailer: newMailer(o)}
	if err := db.View(o.allowance.load); err != nil {
		return nil, err
	}
	return o, o.players.load()
}

// SendToPlayers takes one step of the players' loop. It returns how long to wait
// unless new mail is queued, and why players' mail cannot leave. With an error,
// a wait of 0 leaves the wait to the caller.
func (o *Outbox) SendToPlayers(ctx context.Context) (wait time.Duration, err error) {
	o.stepping.RLock()
	defer o.stepping.RUnlock()
	return o.players.step(ctx)
}

// SendToStrangers is the like for the strangers' loop.
func (o *Outbox) SendToStrangers(ctx context.Context) (wait time.Duration, err error) {
	o.stepping.RLock()
	defer o.stepping.RUnlock()
	return o.strangers.step(ctx)
}

// Trouble says why players' mail could not leave when the last process ended.
// It must be called before the loops start.
func (o *Outbox) Trouble() error { return o.players.trouble() }

// Apply carries out an operator's request between two steps.
func (o *Outbox) Apply(r Request) (mails int, err error) {
	o.stepping.Lock()
	defer o.stepping.Unlock()
	if err := o.players.commit(); err != nil {
		return 0, err
	}
	if err := o.strangers.mailer.commit(nil); err != nil {
		return 0, err
	}
	if mails, err = Apply(o.db, o.options.Now(), r); err != nil {
		return 0, err
	}
	return mails, o.players.load()
}

// Close hangs up, once the loops have ended.
func (o *Outbox) Close() {
	o.players.mailer.sender.Close()
	o.strangers.mailer.sender.Close()
}

func (o *Outbox) logGivenUp(m store.Outgoing) {
	o.log.Warn("gave up on a mail", "mail", m.Serial, "to", m.To, "reason", m.Reason)
}
