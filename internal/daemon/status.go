package daemon

import (
	"errors"
	"maps"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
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
	// Unfetchable names the mail that the IMAP server does not hand over.
	Unfetchable []mail.Unfetchable `json:"unfetchable,omitempty"`
	// TurnedAway counts what budgets and limits have refused or dropped, by cause.
	TurnedAway map[string]int `json:"turned_away"`
	Games      []Game         `json:"games"`
}

// A Problem is something that does not work, and why.
type Problem struct {
	What  string `json:"what"`
	Cause string `json:"cause"`
}

// A Queue counts the mail that waits to be sent.
type Queue struct {
	Queued    int `json:"queued"`
	Retrying  int `json:"retrying"`  // those of Queued that were refused for now
	Strangers int `json:"strangers"` // those of Queued that are for no game's members
	// These are kept beside the queue.
	Bounced int `json:"bounced"`
	GivenUp int `json:"given_up"`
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
	return Status{Problems: []Problem{{inboxPart.trouble(), "the daemon is not running"}}, TurnedAway: map[string]int{}, Games: []Game{}}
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
	err = db.View(func(tx *store.Tx) error {
		read, err1 := record.ReadingNote.Read(tx)
		stall, err2 := record.StallNote.Read(tx)
		dropped, err3 := record.TurnedAwayNote.Read(tx)
		s.MailboxRead, s.Unfetchable = read.Drained, read.Bookmark.Skipped
		if stall.ClocksStop {
			s.ClocksStopped = stall.Since
		}
		maps.Copy(s.TurnedAway, dropped)
		s.Outbox = Queue{Strangers: tx.Backlog(store.Strangers), Bounced: record.BouncedMail.Count(tx), GivenUp: record.GivenUpMail.Count(tx)}
		s.Outbox.Queued, s.Outbox.Retrying = tx.Queued()
		return errors.Join(err1, err2, err3)
	})
	return s, err
}
