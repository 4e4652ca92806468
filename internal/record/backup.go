package record

import (
	"errors"
	"time"

	"pbem.example/judge/store"
)

// Only a backup has the first of these notes, and only a restored one the second. The third
// is there if that backup was made in an older format.
const (
	backupKey   = "backup"
	restoredKey = "restored"
	olderKey    = "older backup"
)

// MarkBackup notes in a copy of a database when it was made.
func MarkBackup(copied *store.DB, at time.Time) error {
	return copied.Update(func(tx *store.Tx) error { return markBackup(tx, at, false) })
}

func markBackup(tx *store.Tx, at time.Time, older bool) error {
	l := NewLedger(tx)
	return errors.Join(PutNote(l, JudgeTopic, backupKey, at, time.Time{}), PutNote(l, JudgeTopic, olderKey, older, time.Time{}), l.Post())
}

// OlderBackup returns whether the last backup that was put in place was of an older format.
func (l *Ledger) OlderBackup() (*bool, error) { return Note[bool](l, JudgeTopic, olderKey) }

// Backup returns when the database was copied, if it is a backup that has not been served.
func (l *Ledger) Backup() (*time.Time, error) { return Note[time.Time](l, JudgeTopic, backupKey) }

// Restore makes a backup the database, as from a time. It signs everybody out, since a pass
// may have been used or ended after the backup.
func (l *Ledger) Restore(at time.Time) error {
	for _, topic := range []store.Topic{LinkTopic, SessionTopic} {
		for key := range l.tx.Notes(topic) {
			l.DeleteNote(topic, key)
		}
	}
	l.DeleteNote(JudgeTopic, backupKey)
	return PutNote(l, JudgeTopic, restoredKey, at, time.Time{})
}

// Restored returns when a backup was last put in place, if ever.
func (l *Ledger) Restored() (*time.Time, error) { return Note[time.Time](l, JudgeTopic, restoredKey) }

// A Restore begins a new era of a game, in which the serials after Turn are used anew.
type Restore struct {
	Era  int `json:"era"`
	Turn int `json:"turn"`
	// Reached is the latest undone turn that the mail read again has shown.
	Reached int `json:"reached,omitempty"`
}

// Era is that of the last restore, and 0 if there has been none.
func (g *Game) Era() int {
	if len(g.Restores) == 0 {
		return 0
	}
	return g.Restores[len(g.Restores)-1].Era
}

// HasTurn reports whether a turn of an era is one of the game's, and not one that a restore undid.
func (g *Game) HasTurn(era, serial int) bool {
	earlier := 0
	for _, r := range g.Restores {
		if era == earlier && serial <= r.Turn {
			return true
		}
		earlier = r.Era
	}
	return era == earlier && serial <= g.Serial
}

// RestoredAt returns when a backup was last put in place; the zero time if never. Mail that
// arrived before then may be on its second reading.
func RestoredAt(db *store.DB) (at time.Time, err error) {
	err = db.View(func(tx *store.Tx) error {
		restored, err := NewLedger(tx).Restored()
		if err == nil {
			at = *restored
		} else if errors.Is(err, ErrMissing) {
			return nil
		}
		return err
	})
	return at, err
}
