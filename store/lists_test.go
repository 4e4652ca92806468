package store

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestLists(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "judge.db"))
	want := func(newestFirst bool, want string) {
		t.Helper()
		var got strings.Builder
		ok(t, db.View(func(tx *Tx) error {
			for number, body := range tx.Items("letters", newestFirst) {
				fmt.Fprintf(&got, "%d%s%s ", number, body, tx.Item("letters", number))
			}
			got.Write(tx.Item("other", 1))
			return nil
		}))
		if got.String() != want {
			t.Errorf("got %q, want %q", &got, want)
		}
	}
	put := func(number uint64, body []byte) {
		ok(t, db.Update(func(tx *Tx) error {
			_, err := tx.PutItem("letters", number, body)
			return err
		}))
	}
	want(true, "")
	for _, letter := range "abc" {
		put(0, []byte{byte(letter)})
	}
	put(1, []byte("x"))
	put(3, nil)
	put(0, []byte("d"))
	want(false, "1xx 2bb 4dd ")
	want(true, "4dd 2bb 1xx ")
}

func TestTaggedMailIsUnsentUntilItHasHadItsTurn(t *testing.T) {
	ok(t, open(t, filepath.Join(t.TempDir(), "judge.db")).Update(func(tx *Tx) error {
		want := func(when string, unsent bool) {
			t.Helper()
			if tx.Unsent("vienna") != unsent || tx.Unsent("vien") {
				t.Errorf("%s: unsent is not %t", when, unsent)
			}
		}
		want("at first", false)
		for range 2 {
			ok(t, tx.Queue(Outgoing{Lane: Reports, Tag: "vienna"}))
		}
		mails, err := tx.Outbox(noon, 2)
		ok(t, tx.Dequeue(mails[0]))
		want("with one left", true)
		ok(t, tx.Retry(mails[1], noon.Add(time.Hour)))
		want("with one kept back", false)
		ok(t, tx.Requeue(mails[0]))
		want("with one put back", true)
		if tx.Backlog(Reports) != 2 || tx.Backlog(Answers) != 0 {
			t.Errorf("%d reports and %d answers wait", tx.Backlog(Reports), tx.Backlog(Answers))
		}
		return err
	}))
}
