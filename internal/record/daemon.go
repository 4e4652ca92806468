package record

import (
	"encoding/json"
	"fmt"
	"time"

	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const daemonTopic store.Topic = "daemon"

// A DaemonNote names something that the daemon remembers across a restart.
type DaemonNote[T any] string

// The daemon's notes.
const (
	ReadingNote         DaemonNote[Reading]     = "mailbox"
	StallNote           DaemonNote[Stall]       = "stall"
	SentNote            DaemonNote[HourlyCount] = "sent"
	SentToStrangersNote DaemonNote[HourlyCount] = "sent to strangers"
	// TurnedAwayNote counts what limits have refused or dropped, by cause.
	TurnedAwayNote DaemonNote[map[string]int] = "turned away"
)

// Read gives the zero value for a note that was never written.
func (n DaemonNote[T]) Read(tx *store.Tx) (note T, err error) {
	if body := tx.Note(daemonTopic, string(n)); body != nil {
		if err := json.Unmarshal(body, &note); err != nil {
			return note, fmt.Errorf("the daemon's note %q: %w", n, err)
		}
	}
	return note, nil
}

// Load reads a note in a transaction of its own.
func (n DaemonNote[T]) Load(db *store.DB) (note T, err error) {
	err = db.View(func(tx *store.Tx) (err error) {
		note, err = n.Read(tx)
		return err
	})
	return note, err
}

// Write replaces a note.
func (n DaemonNote[T]) Write(tx *store.Tx, note T) error {
	body, err := json.Marshal(note)
	if err != nil {
		return err
	}
	return tx.PutNote(daemonTopic, string(n), body, time.Time{})
}

// CountTurnedAway adds one to a count of the [TurnedAwayNote].
func CountTurnedAway(tx *store.Tx, cause string) error {
	counts, err := TurnedAwayNote.Read(tx)
	if err != nil {
		return err
	}
	if counts == nil {
		counts = map[string]int{}
	}
	counts[cause]++
	return TurnedAwayNote.Write(tx, counts)
}

// A Reading is how far the mailbox has been read.
type Reading struct {
	Account  string        `json:"account"`
	Bookmark mail.Bookmark `json:"bookmark"`
	// Drained is a time such that all mail that came before it is handled.
	Drained time.Time `json:"drained,omitzero"`
	// Newest is the latest INTERNALDATE seen.
	Newest time.Time `json:"newest,omitzero"`
	// Ahead is by how much the server's clock is known to be fast.
	Ahead  time.Duration `json:"ahead_ns,omitempty"`
	Pruned time.Time     `json:"pruned,omitzero"`
	// Skipped is when a mail was last added to the bookmark's Skipped, for as
	// long as deadlines wait for it.
	Skipped time.Time `json:"skipped,omitzero"`
}

// An HourlyCount counts mails by the hour, which is numbered from 1970.
type HourlyCount map[int64]int

// A Stall is a time in which players' mail cannot leave. The zero value is none.
type Stall struct {
	Since time.Time `json:"since,omitzero"`
	Cause string    `json:"cause,omitempty"`
	// ClocksStop is set once the stall has called for that.
	ClocksStop bool `json:"clocks_stop,omitempty"`
	// Refused are the players who were refused since mail last got through.
	Refused []Addressee `json:"refused,omitempty"`
	// Bouncing is set if the server takes mail, and it comes back.
	Bouncing *Bouncing `json:"bouncing,omitempty"`
}

// Bouncing is the search for the end of a [Stall] in which mail comes back:
// single mails are sent until one does not.
type Bouncing struct {
	// Quiet is how long a mail must stay away to count as delivered.
	Quiet     time.Duration `json:"quiet_ns"`
	Trials    int           `json:"trials,omitempty"`
	LastTrial time.Time     `json:"last_trial"`
	// Trial is the number in [SentMail] of the mail under way, or 0.
	Trial uint64 `json:"trial,omitempty"`
}

// Handling is the content of the file in which the daemon says what mail it is
// at work on, so that the next process knows what this one died of.
type Handling struct {
	Mails []string `json:"mails,omitempty"`
	// Overran is set once that work has taken far more than a mail may.
	Overran bool `json:"overran,omitempty"`
	// Deaths counts the deaths during each mail, and Fatal lists the mails that
	// are known to have caused one.
	Deaths map[string]int `json:"deaths,omitempty"`
	Fatal  []string       `json:"fatal,omitempty"`
}

// CountTurnedAway is the function of that name, as a part of the ledger's work.
func (l *Ledger) CountTurnedAway(cause string) {
	l.writes = append(l.writes, func() error { return CountTurnedAway(l.tx, cause) })
}
