package record

import (
	"errors"
	"time"

	"pbem.example/judge/store"
)

// Only a backup has the first of these notes, and only a restored one the second.
const (
	backupKey   = "backup"
	restoredKey = "restored"
)

// MarkBackup notes in a copy of a database when it was made.
func MarkBackup(copied *store.DB, at time.Time) error {
	return copied.Update(func(tx *store.Tx) error {
		l := NewLedger(tx)
		return errors.Join(PutNote(l, JudgeTopic, backupKey, at, time.Time{}), l.Post())
	})
}

// Backup returns when the database was copied, if it is a backup that has not been served.
func (l *Ledger) Backup() (*time.Time, error) { return Note[time.Time](l, JudgeTopic, backupKey) }

// Restore makes a backup the database, as from a time.
func (l *Ledger) Restore(at time.Time) error {
	l.DeleteNote(JudgeTopic, backupKey)
	return PutNote(l, JudgeTopic, restoredKey, at, time.Time{})
}

// Restored returns when a backup was last put in place, if ever.
func (l *Ledger) Restored() (*time.Time, error) { return Note[time.Time](l, JudgeTopic, restoredKey) }
