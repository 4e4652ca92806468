package daemon

import (
	"encoding/json"
	"fmt"
	"time"

	"pbem.example/judge/store"
)

// What the daemon remembers across a restart is kept as notes in the store.
const topic store.Topic = "daemon"

const (
	readingKey = "mailbox"
	tallyKey   = "sent"
)

// loadNote gives the zero value for a note that was never written.
func loadNote[T any](db *store.DB, key string) (note T, err error) {
	err = db.View(func(tx *store.Tx) error {
		if body := tx.Note(topic, key); body != nil {
			return json.Unmarshal(body, &note)
		}
		return nil
	})
	if err != nil {
		err = fmt.Errorf("the daemon's note %q: %w", key, err)
	}
	return note, err
}

func putNote[T any](tx *store.Tx, key string, note T) error {
	body, err := json.Marshal(note)
	if err != nil {
		return err
	}
	return tx.PutNote(topic, key, body, time.Time{})
}
