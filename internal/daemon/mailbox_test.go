package daemon

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
)

// serveIMAP puts another server before the rig's mailbox. It will not hand over
// the mail that matches unreadable, and gives every login the reply of check.
func (r *rig) serveIMAP(unreadable *imap.SearchCriteria, check func() error) {
	port := mailtest.Listen(r)
	r.options.IMAP.Address = port.Addr().String()
	r.office.ServeIMAP(port, postoffice.IMAPRules{
		Mechanisms: []string{sasl.Plain}, Unreadable: unreadable,
		Authenticate: func(_ string, admit func(string)) (sasl.Server, error) {
			return sasl.NewPlainServer(func(_, user, _ string) error { admit(user); return check() }), nil
		},
	})
}

func admitAll() error { return nil }

const notFetching = "503 a mail cannot be fetched"

func TestOneUnfetchableMailIsNamedAndStopsNothingForLong(t *testing.T) {
	r := newRig(t)
	r.options.Pace.Unfetchable = 2 * time.Minute
	r.serveIMAP(&imap.SearchCriteria{
		Header:  []imap.SearchCriteriaHeaderField{{Key: "Subject", Value: "broken"}},
		NotFlag: []imap.Flag{imap.FlagFlagged}, // by which the test mends it
	}, admitAll)
	r.deliver("ann", "before", r.now().Add(-time.Minute))
	r.deliver("bob", "broken", r.now().Add(-time.Minute))
	r.deliver("cat", "after", r.now().Add(-time.Minute))
	r.fake.deadline = r.now()
	r.start()
	r.awaitRecipients("ann cat")
	r.awaitHealth(notFetching)
	r.awaitEvents("before", "after")
	if s := r.status(); !strings.Contains(s.Problems[0].Cause, `UID 2 in folder "INBOX"`) {
		t.Errorf("got %+v", s)
	}
	r.jump(3 * time.Minute)
	r.awaitEvents("before", "after", "deadline")
	r.awaitHealth(healthy)
	if s := r.status(); len(s.Unfetchable) != 1 || s.Unfetchable[0].UID != 2 {
		t.Errorf("got %+v", s)
	}

	// It is asked for until it comes, also by the next process.
	r.stop()
	client, err := imapclient.DialInsecure(r.office.Addresses.IMAP, nil)
	mailtest.Must(t, err)
	defer client.Close()
	mailtest.Must(t, client.Login(address, "any").Wait())
	_, err = client.Select("INBOX", nil).Wait()
	mailtest.Must(t, err)
	mailtest.Must(t, client.Store(imap.UIDSetNum(2), &imap.StoreFlags{Flags: []imap.Flag{imap.FlagFlagged}}, nil).Close())
	r.start()
	r.awaitEvents("before", "after", "deadline", "broken")
	mailtest.Eventually(t, "it is off the list", func() bool { return len(r.status().Unfetchable) == 0 })
}

func TestNoDeadlineIsPlayedWhileNoMailCanBeFetched(t *testing.T) {
	r := newRig(t)
	r.options.Pace.Unfetchable = time.Minute
	r.serveIMAP(&imap.SearchCriteria{}, admitAll)
	r.deliver("ann", "orders", r.now().Add(-time.Minute))
	r.fake.deadline = r.now()
	r.start()
	r.awaitHealth(notFetching)
	r.jump(5 * time.Minute)
	time.Sleep(5 * r.options.Poll)
	r.awaitEvents()
	r.awaitHealth(notFetching)
}

func TestAThrottledLoginGetsALongWait(t *testing.T) {
	for code, throttled := range map[imap.ResponseCode]bool{imap.ResponseCodeLimit: true, imap.ResponseCodeAuthenticationFailed: false} {
		t.Run(string(code), func(t *testing.T) {
			r := newRig(t)
			var logins atomic.Int32
			r.serveIMAP(nil, func() error {
				logins.Add(1)
				return &imap.Error{Type: imap.StatusResponseTypeNo, Code: code, Text: "Not now, and here is why"}
			})
			r.start()
			mailtest.Eventually(t, "the status has the server's words", func() bool {
				return strings.Contains(r.status().Problems[0].Cause, "here is why")
			})
			if !throttled {
				mailtest.Eventually(t, "the login is tried again", func() bool { return logins.Load() > 2 })
			} else if time.Sleep(10 * r.options.Pace.MaxRetry); logins.Load() != 1 {
				t.Errorf("%d logins", logins.Load())
			}
		})
	}
}

func TestASecondJudgeOnTheMailboxIsReported(t *testing.T) {
	first := newRig(t)
	for range 2 { // its own restart is none
		first.start()
		first.awaitRead()
		first.awaitRead()
		first.awaitHealth(healthy)
		first.stop()
	}
	first.start()
	mailtest.Must(t, first.office.Deliver(address, []byte("X-Judge-Presence: FORGED GUESS\r\n\r\n"), time.Now()))
	first.awaitRead()
	first.awaitHealth(healthy)

	second := setUpRig(t)
	second.options.IMAP = first.options.IMAP
	second.start()
	for _, r := range []*rig{first, second} {
		r.awaitHealth("503 another judge is reading this mailbox")
		r.awaitEvents()
	}
}
