package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"pbem.example/judge/store"
)

// A mail's mark, its effect and its answer are stored together or not at all.
func Example() {
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	db, err := store.Open(filepath.Join(dir, "judge.db"))
	if err != nil {
		panic(err)
	}
	defer db.Close()

	mail, arrived := store.Digest{1}, time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	for range 2 {
		fmt.Println(db.Update(func(tx *store.Tx) error {
			if tx.Handled(mail, arrived) {
				return errors.New("handled already")
			}
			return errors.Join(
				tx.MarkHandled(mail, arrived),
				tx.PutGame("vienna", store.Head{Due: arrived.Add(72 * time.Hour)}, []byte(`{}`)),
				tx.Queue(store.Outgoing{To: "ann@example.org", Body: []byte(`"created"`)}),
			)
		}))
	}
	// Output:
	// <nil>
	// handled already
}
