package daemon

import (
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
)

func (r *rig) spam(mails int) {
	for n := range mails {
		r.mail(fmt.Sprintf("forged%d@spam.example", n), "", "HELP")
	}
}

// handled lists the local parts of the senders whose mail was handled, in order.
func (r *rig) handled() (names []string) {
	for _, match := range regexp.MustCompile(`"mail handled" from=(\w+)@`).FindAllStringSubmatch(r.logged.String(), -1) {
		names = append(names, match[1])
	}
	return names
}

func TestInAFloodMailThatCanActInAGameGoesFirstAndKeepsItsOrder(t *testing.T) {
	r := withGame(t, "")
	r.stop()
	before := len(r.handled())
	opening, _ := mail.Read([]byte(r.sentWith("Starting position", ann)[0].Raw))
	r.mail("watcher@four.example", "", "HELP")
	r.spam(30)
	r.mail(bob, "", "STATUS")
	r.mail("phone@four.example", opening.ID, "A Par - Bur")
	encoded := "From: work@four.example\r\nContent-Transfer-Encoding: base64\r\n\r\n" + base64.StdEncoding.EncodeToString([]byte("SIGNON FSeeds secret"))
	mailtest.Must(t, r.office.Deliver(address, []byte(encoded), r.now()))
	r.mail("watcher@four.example", "", "OBSERVE seeds")
	r.start()
	mailtest.Eventually(t, "all is handled", func() bool { return len(r.handled()) >= before+35 })
	r.awaitRead()
	if got := strings.Join(r.handled()[before:], " "); !strings.HasPrefix(got, "bob phone work watcher watcher forged0 forged1 ") || len(r.handled()) != before+35 {
		t.Errorf("handled %s", got)
	}
}

func TestMailThatWasPutOffOutlastsARestart(t *testing.T) {
	const mails = 5 * catchUpMails
	r := newRig(t)
	r.fake.slowness = catchUpTime
	for n := range mails {
		r.deliver("stranger", fmt.Sprint("spam ", n), r.now())
	}
	r.start()
	mailtest.Eventually(t, "some is handled", func() bool { return len(r.fake.log()) > catchUpMails })
	r.stop()
	r.fake.slowness = 0
	r.start()
	mailtest.Eventually(t, "all is handled once, and the bookmark is past it", func() bool {
		read, err := record.ReadingNote.Load(r.db)
		return err == nil && len(r.fake.log()) == mails && read.Bookmark.Folders["INBOX"].UID > mails
	})
}

// A fussyJudge lets only orders go first, and fails to store the first that it is handed.
type fussyJudge struct {
	*fakeJudge
	failed bool
}

func (*fussyJudge) MayActInAGame(_, text string) (bool, error) {
	return strings.Contains(text, "orders"), nil
}

func (j *fussyJudge) Handle(now time.Time, mails []judge.Incoming) error {
	if !j.failed {
		j.failed = true
		return errors.New("the disk is full")
	}
	return j.fakeJudge.Handle(now, mails)
}

func TestAFailedCommitInAFloodKeepsEachSendersOrder(t *testing.T) {
	r := newRig(t)
	watch, err := deaths.Open(filepath.Join(t.TempDir(), "handling"), r.logger())
	mailtest.Must(t, err)
	defer watch.Close()
	in := newInbox(&daemon{judge: &fussyJudge{fakeJudge: r.fake}}, watch)
	from := func(name, subject string) judge.Incoming {
		return judge.Incoming{Raw: fmt.Appendf(nil, "From: %s@example.org\r\nSubject: %s\r\n\r\n", name, subject), Arrived: r.now()}
	}
	first := append(slices.Repeat([]judge.Incoming{from("stranger", "spam")}, floodMails), from("ann", "help"))
	mailtest.Must(t, in.handlePlayersFirst(r.now(), first))

	second := []judge.Incoming{from("stranger", "more spam"), from("ann", "orders")}
	if in.handlePlayersFirst(r.now(), second) == nil {
		t.Fatal("the failure was not passed on")
	}
	mailtest.Must(t, in.handlePlayersFirst(r.now(), second)) // as it is fetched again
	if got := r.fake.log(); !slices.Equal(got, []string{"help", "orders"}) {
		t.Errorf("the judge saw %q", got)
	}
	if got, want := len(in.flood.mails), len(first)+1; got != want {
		t.Errorf("%d mails are put off, want %d", got, want)
	}
}
