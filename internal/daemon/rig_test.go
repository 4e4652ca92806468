package daemon

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const address = "judge@example.org"

// A rig is a daemon between a real IMAP and a real SMTP server, each behind a
// line that can fail, with a clock that can be set.
type rig struct {
	*testing.T
	office     *postoffice.Office
	smtp       *mailtest.SMTP
	in, out    *mailtest.Line
	path       string
	db         *store.DB
	fake       *fakeJudge
	judge      Judge // the fake, unless a test brings the real one
	options    Options
	offset     atomic.Int64
	logged     logBuffer
	stop       func()
	webAddress string
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	return setUpRig(t)
}

func setUpRig(t *testing.T) *rig {
	r := &rig{T: t, office: mailtest.Office(t, address), smtp: mailtest.NewSMTP(t), path: filepath.Join(t.TempDir(), "judge.db")}
	r.in, r.out = mailtest.NewLine(t, r.office.Addresses.IMAP), mailtest.NewLine(t, r.smtp.Address)
	var err error
	r.db, err = store.Open(r.path)
	mailtest.Must(t, err)
	t.Cleanup(func() { r.db.Close() })
	r.fake = &fakeJudge{db: r.db}
	r.judge = r.fake
	through := postoffice.Addresses{IMAP: r.in.Address, SMTP: r.out.Address}
	const tick = 10 * time.Millisecond
	r.options = Options{
		Address: address, IMAP: through.Mailbox(address), SMTP: through.Submission(), Poll: 10 * tick, Now: r.now,
		Pace: Pace{
			Retry: tick, MaxRetry: 5 * tick, Settle: tick, Unfetchable: 10 * time.Minute,
			Outbox: outbox.Pace{Defer: 5 * tick, MaxDefer: 20 * tick, Stall: 10 * tick, MinQuiet: time.Second, Quiet: 2 * time.Second},
		},
	}
	return r
}

func (r *rig) now() time.Time       { return time.Now().Add(time.Duration(r.offset.Load())) }
func (r *rig) jump(d time.Duration) { r.offset.Add(int64(d)) }

func (r *rig) start() {
	options := r.options
	var err error
	options.Control, err = Listen(r.path)
	mailtest.Must(r, err)
	options.Folder = Folder(r.path)
	options.Web = mailtest.Listen(r)
	r.webAddress = options.Web.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := Run(ctx, r.judge, r.db, r.logger(), options); err != nil {
			r.Error(err)
		}
	})
	r.stop = func() { cancel(); running.Wait(); options.Control.Close() }
	r.Cleanup(sync.OnceFunc(r.stop))
	r.Cleanup(func() {
		if r.Failed() {
			r.Logf("events: %q\n%s", r.fake.log(), r.logged.String())
		}
	})
}

func (r *rig) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(&r.logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

// deliver has a mail from name@example.org arrive at a time.
func (r *rig) deliver(name, subject string, at time.Time) {
	mailtest.Must(r, r.office.Deliver(address, fmt.Appendf(nil, "From: %s@example.org\r\nSubject: %s\r\n\r\n", name, subject), at))
}

// recipients lists who has been sent mail, in order.
func (r *rig) recipients() string {
	var names []string
	for _, sent := range r.smtp.Sent() {
		names = append(names, strings.TrimSuffix(sent.To, "@example.org"))
	}
	return strings.Join(names, " ")
}

func (r *rig) awaitRecipients(want string) {
	r.Helper()
	mailtest.Eventually(r, "mail went to "+want, func() bool { return len(r.recipients()) >= len(want) })
	if got := r.recipients(); got != want {
		r.Fatalf("mail went to %q, want %q", got, want)
	}
}

func (r *rig) awaitEvents(want ...string) {
	r.Helper()
	mailtest.Eventually(r, fmt.Sprint(want), func() bool { return len(r.fake.log()) >= len(want) })
	if got := r.fake.log(); !slices.Equal(got, want) {
		r.Fatalf("the judge saw %q, want %q", got, want)
	}
}

func (r *rig) status() Status {
	status, err := Remote{r.path}.Status(r.Context())
	mailtest.Must(r, err)
	return status
}

// awaitRead returns once the mailbox has been read from start to end.
func (r *rig) awaitRead() {
	r.Helper()
	from := r.now()
	mailtest.Eventually(r, "the mailbox is read", func() bool {
		read := r.status().MailboxRead
		return read.After(from) && read.Before(r.now())
	})
}

func (r *rig) awaitHealth(want string) {
	r.Helper()
	mailtest.Eventually(r, "/healthz says "+want, func() bool {
		response, err := http.Get("http://" + r.webAddress + "/healthz")
		mailtest.Must(r, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return err == nil && fmt.Sprintf("%d %s", response.StatusCode, body) == want+"\n"
	})
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// A fakeJudge stands in for the judge. It answers every mail once, has one
// deadline, and records what it is told in order.
type fakeJudge struct {
	Judge
	db *store.DB

	mu       sync.Mutex
	events   []string
	deadline time.Time
	slowness time.Duration // of each commit of mail
	failure  error         // of everything that writes
}

func (c *fakeJudge) set(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

func (c *fakeJudge) log() (events []string) {
	c.set(func() { events = slices.Clone(c.events) })
	return events
}

func (c *fakeJudge) Handle(_ time.Time, mails []judge.Incoming) error {
	time.Sleep(c.slowness)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.failure != nil {
		return c.failure
	}
	return c.db.Update(func(tx *store.Tx) (err error) {
		for _, incoming := range mails {
			digest := sha256.Sum256(incoming.Raw)
			if tx.Handled(digest, incoming.Arrived) {
				continue
			}
			c.play(incoming.Arrived)
			m, _ := mail.Read(incoming.Raw)
			c.events = append(c.events, cmp.Or(incoming.WebCopy, m.Subject))
			answer := store.Outgoing{To: m.From, Body: fmt.Appendf(nil, "%q", m.Subject)}
			err = errors.Join(err, tx.MarkHandled(digest, incoming.Arrived), tx.Queue(answer))
		}
		return err
	})
}

func (c *fakeJudge) play(upTo time.Time) {
	if !c.deadline.IsZero() && !c.deadline.After(upTo) {
		c.deadline, c.events = time.Time{}, append(c.events, "deadline")
	}
}

func (c *fakeJudge) MayActInAGame(from, _ string) (bool, error) {
	return !strings.HasPrefix(from, "stranger"), nil
}

func (c *fakeJudge) NextDue() (due time.Time, _ error) {
	c.set(func() { due = c.deadline })
	return due, nil
}

func (c *fakeJudge) Advance(_, drained time.Time) (bool, error) {
	c.set(func() { c.play(drained) })
	return false, nil
}

func (c *fakeJudge) Outage(from, to time.Time) error {
	c.set(func() { c.events = append(c.events, fmt.Sprintf("outage of %.0fh", to.Sub(from).Hours())) })
	return nil
}

func (c *fakeJudge) StopClocks(time.Time) error  { return nil }
func (c *fakeJudge) StartClocks(time.Time) error { return nil }

func (c *fakeJudge) Compose(o store.Outgoing) ([]byte, error) {
	return fmt.Appendf(nil, "Subject: %s\r\n\r\n", o.Body), nil
}

func (c *fakeJudge) Think(time.Time) (bool, error) { return false, nil }

func (c *fakeJudge) Games() ([]judge.GameStatus, error) {
	return []judge.GameStatus{{Name: "vienna"}}, nil
}

func (c *fakeJudge) Import(_ time.Time, file []byte, name, master string) (judge.Imported, error) {
	if len(file) == 0 {
		return judge.Imported{}, errors.New("the file is empty")
	}
	return judge.Imported{Game: name + " of " + master}, nil
}
