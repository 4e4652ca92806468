package store

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

var noon = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(path)
	ok(t, err)
	t.Cleanup(func() { ok(t, db.Close()) })
	return db
}

// update runs a test inside one transaction of a new database.
func update(t *testing.T, test func(*Tx)) {
	t.Helper()
	ok(t, open(t, filepath.Join(t.TempDir(), "db")).Update(func(tx *Tx) error {
		test(tx)
		return nil
	}))
}

func TestIndexesFollowTheHead(t *testing.T) {
	update(t, func(tx *Tx) {
		ok(t, tx.PutGame("a", Head{Due: noon, Tags: []Tag{"red", "blue"}}, []byte("1")))
		ok(t, tx.PutGame("b", Head{Due: noon.Add(time.Hour), Tags: []Tag{"reddish"}}, []byte(strconv.Itoa(Format+1))))
		ok(t, tx.PutGame("c", Head{Due: noon}, []byte("3")))
		ok(t, tx.PutGame("a", Head{Due: noon.Add(2 * time.Hour), Tags: []Tag{"red"}}, []byte("4")))
		ok(t, tx.PutGame("c", Head{}, []byte("5")))

		var order []string
		for name := range tx.Due() {
			order = append(order, name)
		}
		if due := maps.Collect(tx.Due()); !slices.Equal(order, []string{"b", "a"}) || !due["a"].Equal(noon.Add(2*time.Hour)) {
			t.Errorf("due: %v %v", order, due)
		}
		if red, blue := slices.Collect(tx.Tagged("red")), slices.Collect(tx.Tagged("blue")); !slices.Equal(red, []string{"a"}) || blue != nil {
			t.Errorf("red %v, blue %v", red, blue)
		}
		if names := slices.Collect(tx.Games()); len(names) != 3 || string(tx.Game("a")) != "4" || tx.Game("d") != nil {
			t.Errorf("games %v, a is %q", names, tx.Game("a"))
		}
	})
}

func TestTurnsAndEntriesAreWrittenOnce(t *testing.T) {
	update(t, func(tx *Tx) {
		ok(t, errors.Join(tx.AddTurn("a", 1, []byte("turn")), tx.AddEntry("a", 1, []byte("entry"))))
		if tx.AddTurn("a", 1, []byte("x")) == nil || tx.AddEntry("a", 1, []byte("x")) == nil {
			t.Error("a record was written twice")
		}
		if string(tx.Turn("a", 1)) != "turn" || string(tx.Entry("a", 1)) != "entry" || tx.Turn("a", 2) != nil {
			t.Error("the records changed")
		}
	})
}

func TestOutboxSendsAnswersFirstAndKeepsRetriesBack(t *testing.T) {
	update(t, func(tx *Tx) {
		ready := func(now time.Time, limit int) (to []string, first Outgoing) {
			mails, err := tx.Outbox(now, limit)
			ok(t, err)
			for _, o := range mails {
				to = append(to, o.To)
			}
			return to, mails[0]
		}
		for _, o := range []Outgoing{{Lane: Reports, To: "report"}, {To: "bad"}, {To: "good"}} {
			ok(t, tx.Queue(o))
		}
		to, bad := ready(noon, 2)
		if !slices.Equal(to, []string{"bad", "good"}) {
			t.Errorf("at first: %v", to)
		}
		ok(t, tx.Retry(bad, noon.Add(time.Minute)))
		to, good := ready(noon, 9)
		if all, retrying := tx.Queued(); !slices.Equal(to, []string{"good", "report"}) || all != 3 || retrying != 1 {
			t.Errorf("after a failure: %v, %d queued, %d retrying", to, all, retrying)
		}
		ok(t, tx.Dequeue(good))
		if to, again := ready(noon.Add(time.Minute), 9); !slices.Equal(to, []string{"bad", "report"}) || again.Attempts != 1 {
			t.Errorf("later: %v after %d attempts", to, again.Attempts)
		}
	})
}

func TestPrunedMailStillCountsAsHandled(t *testing.T) {
	update(t, func(tx *Tx) {
		old, recent, unseen := Digest{1}, Digest{2}, Digest{3}
		before, after := noon.Add(-time.Hour), noon.Add(time.Hour)
		ok(t, errors.Join(tx.MarkHandled(old, before), tx.MarkHandled(recent, after)))
		for key, expires := range map[string]time.Time{"gone": before, "later": after, "for good": {}} {
			ok(t, tx.PutNote("t", key, []byte(key), expires))
		}
		ok(t, errors.Join(tx.Prune(noon), tx.Prune(before)))
		if !tx.Handled(old, before) || !tx.Handled(recent, after) || tx.Handled(unseen, after) || tx.Handled(old, after) {
			t.Error("handled mail is not known as it should be")
		}
		if tx.Note("t", "gone") != nil || string(tx.Note("t", "later")) != "later" || tx.Note("t", "for good") == nil {
			t.Error("the wrong notes were pruned")
		}
	})
}

func TestFailedWorkLeavesNothing(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "db"))
	failure := errors.New("no")
	if err := db.Update(func(tx *Tx) error { return errors.Join(tx.PutGame("a", Head{}, []byte("1")), failure) }); !errors.Is(err, failure) {
		t.Fatal(err)
	}
	ok(t, db.View(func(tx *Tx) error {
		if tx.Game("a") != nil {
			t.Error("the game was stored")
		}
		return nil
	}))
}

func TestRefusedFilesAreUntouched(t *testing.T) {
	for name, bucket := range map[string]string{"newer": "meta", "foreign": "other"} {
		path := filepath.Join(t.TempDir(), name)
		file, err := bolt.Open(path, 0o600, nil)
		ok(t, err)
		ok(t, file.Update(func(tx *bolt.Tx) error {
			b, err := tx.CreateBucket([]byte(bucket))
			return errors.Join(err, b.Put([]byte(formatKey), []byte(strconv.Itoa(Format+1))))
		}))
		ok(t, file.Close())
		before, _ := os.ReadFile(path)
		_, err = Open(path)
		if after, _ := os.ReadFile(path); err == nil || errors.Is(err, ErrNewerFormat) != (name == "newer") || !bytes.Equal(before, after) {
			t.Errorf("%s: %v, untouched %t", name, err, bytes.Equal(before, after))
		}
	}
}

func TestBackupOpensWhileTheOriginalIsLocked(t *testing.T) {
	path, copied := filepath.Join(t.TempDir(), "db"), filepath.Join(t.TempDir(), "copy")
	db := open(t, path)
	ok(t, db.Update(func(tx *Tx) error { return tx.PutGame("a", Head{}, []byte("1")) }))
	if _, err := Open(path); !errors.Is(err, ErrLocked) {
		t.Errorf("a second Open: %v", err)
	}
	var backup bytes.Buffer
	ok(t, db.Backup(&backup))
	ok(t, os.WriteFile(copied, backup.Bytes(), 0o600))
	restored := open(t, copied)
	ok(t, restored.Check())
	ok(t, restored.View(func(tx *Tx) error {
		if string(tx.Game("a")) != "1" {
			t.Error("the backup lacks the game")
		}
		return nil
	}))
}
