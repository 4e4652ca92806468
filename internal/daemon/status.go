package daemon

import (
	"time"

	"pbem.example/judge/store"
)

// Status is what "judge status --json" prints. Monitoring relies on its names.
type Status struct {
	Running bool `json:"running"`
	// Healthy is set if the daemon runs and has no Problems.
	Healthy  bool      `json:"healthy"`
	Problems []Problem `json:"problems"`
	// MailboxRead is the time up to which all mail is handled.
	MailboxRead   time.Time `json:"mailbox_read,omitzero"`
	ClocksStopped time.Time `json:"clocks_stopped,omitzero"`
	NextDue       time.Time `json:"next_due,omitzero"`
	Outbox        Queue     `json:"outbox"`
	Games         []Game    `json:"games"`
}

// A Problem is something that does not work, and why.
type Problem struct {
	What  string `json:"what"`
	Cause string `json:"cause"`
}

// A Queue counts the mail that waits to be sent.
type Queue struct {
	Queued   int `json:"queued"`
	Retrying int `json:"retrying"` // those of Queued that were refused for now
}

// A Game is one line of a [Status].
type Game struct {
	Name     string    `json:"name"`
	Variant  string    `json:"variant"`
	Stage    string    `json:"stage"`
	Phase    string    `json:"phase"`
	Deadline time.Time `json:"deadline,omitzero"`
}

// Stopped is the status of a judge that has no daemon and holds nothing.
func Stopped() Status {
	return Status{Problems: []Problem{{inboxPart.trouble(), "the daemon is not running"}}, Games: []Game{}}
}

// Inspect gives the status as far as the database shows it.
func Inspect(j Judge, db *store.DB) (Status, error) {
	s := Stopped()
	games, err := j.Games()
	if err != nil {
		return s, err
	}
	for _, g := range games {
		s.Games = append(s.Games, Game{g.Name, g.Variant, g.Stage, g.Phase, g.Deadline})
	}
	if s.NextDue, err = j.NextDue(); err != nil {
		return s, err
	}
	read, err := loadNote[reading](db, readingKey)
	if err != nil {
		return s, err
	}
	s.MailboxRead = read.Drained
	err = db.View(func(tx *store.Tx) error {
		s.Outbox.Queued, s.Outbox.Retrying = tx.Queued()
		return nil
	})
	return s, err
}
