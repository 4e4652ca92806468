package daemon

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

func TestACopyOfWebOrdersTakesItsPlaceAmongTheMail(t *testing.T) {
	r := newRig(t)
	start, sealed := r.now().Add(-time.Hour), strings.Repeat("SEALED234", 40)
	r.deliver("ann", "before", start)
	r.deliver("bob", "after", start.Add(2*time.Minute))
	mailtest.Must(t, r.db.Update(func(tx *store.Tx) error {
		l := record.NewLedger(tx)
		mailtest.Must(t, l.QueueWebCopy(record.WebCopy{At: start.Add(time.Minute), Sealed: sealed}))
		return l.Post()
	}))
	r.start()
	r.awaitEvents("before", "after", sealed)
	r.stop()
	if queued, err := record.QueuedWebCopies(r.db, 1); len(queued) > 0 || err != nil {
		t.Errorf("still queued: %v, %v", queued, err)
	}

	// A judge that has seen none of it reads it in order, also in a flood.
	r.spam(floodMails)
	later := setUpRig(t)
	later.options.IMAP = r.options.IMAP
	later.start()
	mailtest.Eventually(t, "the copy is read", func() bool { return strings.Contains(strings.Join(later.fake.log(), " "), sealed) })
	if got := later.fake.log(); got[0] != "before" || got[1] != sealed {
		t.Errorf("got %q", got)
	}
}

func TestNoMailIsPutOffThatARestoredJudgeReadsAgain(t *testing.T) {
	r := newRig(t)
	for range floodMails {
		r.deliver("stranger", "early "+rand.Text(), r.now().Add(-time.Hour))
	}
	r.deliver("ann", "last", r.now().Add(-time.Minute))
	mailtest.Must(t, r.db.Update(func(tx *store.Tx) error {
		l := record.NewLedger(tx)
		return errors.Join(l.Restore(r.now()), l.Post())
	}))
	r.start()
	mailtest.Eventually(t, "all is read", func() bool { return len(r.fake.log()) > floodMails })
	if got := r.fake.log(); got[floodMails] != "last" {
		t.Errorf("got %q", got)
	}
}
