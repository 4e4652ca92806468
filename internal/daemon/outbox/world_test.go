package outbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const own = "judge@example.org"

// A refusal is a way in which mail fails.
type refusal string

const (
	accept      refusal = ""
	atMail      refusal = "at MAIL"
	atRcpt      refusal = "at RCPT"
	laterAtRcpt refusal = "for now at RCPT"
	atData      refusal = "at DATA"
	laterAtData refusal = "for now at DATA"
	bounce      refusal = "by a bounce"
)

// A world is an outbox that is stepped by hand, on a clock of its own, before a
// real SMTP server. It stands in for the judge and for the inbox.
type world struct {
	t      *testing.T
	db     *store.DB
	server *mailtest.SMTP
	limits Limits
	box    *Outbox
	now    time.Time

	mu sync.Mutex
	// account is what happens to all mail, or with outsideOnly to that for other
	// domains. dead is what happens to single addresses.
	account     refusal
	outsideOnly bool
	dead        map[string]refusal
	bounces     []string
	delivered   []string // tokens, in order

	queued    map[string]string // the address of each token
	told      map[string]bool   // the addresses of which a master has heard
	stopped   bool
	stops     int
	trouble   error
	diskFault error
}

func newWorld(t *testing.T, limits Limits) *world {
	w := &world{
		t: t, server: mailtest.NewSMTP(t), limits: limits, now: time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC),
		dead: map[string]refusal{}, queued: map[string]string{}, told: map[string]bool{},
	}
	var err error
	w.db, err = store.Open(filepath.Join(t.TempDir(), "judge.db"))
	mailtest.Must(t, err)
	w.server.Follow(w.reply)
	w.restart()
	t.Cleanup(func() { w.box.Close(); w.db.Close() })
	return w
}

func (w *world) restart() {
	if w.box != nil {
		w.box.Close()
	}
	now := func() time.Time {
		w.now = w.now.Add(time.Microsecond)
		return w.now
	}
	var err error
	w.box, err = New(w, w.db, slog.New(slog.DiscardHandler), Options{
		Address: own, SMTP: mail.Server{Address: w.server.Address, Security: mail.Cleartext}, Limits: w.limits,
		Now: now, MailboxRead: now, WakeInbox: func() {},
	})
	mailtest.Must(w.t, err)
	w.trouble = w.box.Trouble()
}

func (w *world) set(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *world) refusalOf(to string) refusal {
	if w.account != accept && (!w.outsideOnly || domainOf(to) != domainOf(own)) {
		return w.account
	}
	return w.dead[to]
}

// reply uses the same words whoever is at fault.
func (w *world) reply(stage mailtest.Stage, to string) (err error) {
	w.set(func() {
		switch how := w.refusalOf(to); {
		case stage == mailtest.AtMail && w.account == atMail, stage == mailtest.AtRcpt && how == atRcpt, stage == mailtest.AtData && how == atData:
			err = mailtest.Reply(550, "5.7.0 Policy 4711 applies")
		case stage == mailtest.AtRcpt && how == laterAtRcpt, stage == mailtest.AtData && how == laterAtData:
			err = mailtest.Reply(451, "4.7.0 Policy 4711 applies")
		}
	})
	return err
}

// queue adds one mail for each addressee, as a game does at one moment.
func (w *world) queue(lane store.Lane, tag store.Tag, to ...record.Addressee) {
	w.now = w.now.Add(time.Millisecond)
	mailtest.Must(w.t, w.db.Update(func(tx *store.Tx) (err error) {
		for _, a := range to {
			token := fmt.Sprint("token", len(w.queued))
			w.queued[token] = a.Address
			body := fmt.Appendf(nil, `{"game":%q,"member":%d,"token":%q}`, a.Game, a.Member, token)
			err = errors.Join(err, tx.Queue(store.Outgoing{Lane: lane, To: a.Address, Queued: w.now, Body: body, Tag: tag}))
		}
		return err
	}))
}

func (w *world) results(to ...record.Addressee) { w.queue(store.Reports, "results", to...) }

// step takes one step of each loop, and returns how long both would then wait.
func (w *world) step() time.Duration {
	before := len(w.server.Sent())
	var wait time.Duration
	wait, w.trouble = w.box.SendToPlayers(w.t.Context())
	strangersWait, _ := w.box.SendToStrangers(w.t.Context())
	for _, sent := range w.server.Sent()[before:] {
		token := strings.TrimSpace(strings.TrimPrefix(sent.Raw, "Subject: "))
		switch {
		case sent.To == own:
		case w.refusalOf(sent.To) == bounce:
			w.bounces = append(w.bounces, token)
		default:
			w.delivered = append(w.delivered, token)
		}
	}
	if w.trouble != nil && wait == 0 {
		return time.Second
	}
	return min(wait, strangersWait)
}

// pass lets time go by, in which bounces come back one by one. Its steps grow
// with it, so that days take few.
func (w *world) pass(d time.Duration) {
	for began := w.now; w.now.Sub(began) < d; {
		wait := w.step()
		if wait > 0 && len(w.bounces) > 0 {
			mailtest.Must(w.t, w.db.Update(func(tx *store.Tx) error {
				ledger := record.NewLedger(tx)
				ledger.AddBounce(w.bounces[0], "550 5.7.0 Policy 4711 applies", w.now)
				return ledger.Post()
			}))
			w.bounces, wait = w.bounces[1:], 0
		}
		if wait > 0 {
			w.now = w.now.Add(time.Second + w.now.Sub(began)/4)
		}
		w.now = w.now.Add(100 * time.Millisecond)
	}
}

func (w *world) Compose(o store.Outgoing) ([]byte, error) {
	var body struct{ Token string }
	err := json.Unmarshal(o.Body, &body)
	return fmt.Appendf(nil, "Subject: %s\r\n\r\n", body.Token), err
}

func (w *world) Undeliverable(_ time.Time, o store.Outgoing, _ string) error {
	w.told[o.To] = true
	return w.diskFault
}

func (w *world) ResultsSent(time.Time, []store.Tag) error { return nil }

func (w *world) StopClocks(time.Time) error {
	w.stopped = true
	w.stops++
	return nil
}

func (w *world) StartClocks(time.Time) error {
	w.stopped = false
	return nil
}

// givenUp lists the addresses of the mail that was given up.
func (w *world) givenUp() (addresses []string) {
	entries, err := List(w.db)
	mailtest.Must(w.t, err)
	for _, e := range entries {
		if e.State == GivenUp {
			addresses = append(addresses, e.To)
		}
	}
	return addresses
}

func (w *world) wantHealthy(when string) {
	w.t.Helper()
	if w.trouble != nil || w.stopped {
		w.t.Fatalf("%s: the clocks are stopped: %t, the trouble: %v", when, w.stopped, w.trouble)
	}
}

func (w *world) wantStalled(when string) {
	w.t.Helper()
	if w.trouble == nil || !w.stopped {
		w.t.Fatalf("%s: the clocks are stopped: %t, the trouble: %v", when, w.stopped, w.trouble)
	}
}

// wantDelivered checks that all mail to addresses that work has arrived.
func (w *world) wantDelivered() {
	w.t.Helper()
	for token, to := range w.queued {
		if w.dead[to] == accept && !slices.Contains(w.delivered, token) {
			entries, _ := List(w.db)
			w.t.Fatalf("%s never got %s; the outbox: %+v", to, token, entries)
		}
	}
}

// table seats players in a game. Addresses joined by "+" are one player's.
func table(game string, addresses ...string) (players []record.Addressee) {
	for i, all := range addresses {
		for address := range strings.SplitSeq(all, "+") {
			players = append(players, record.Addressee{Address: address, Game: game, Member: record.MemberID(i + 1)})
		}
	}
	return players
}

func strangers(n int) (all []record.Addressee) {
	for i := range n {
		all = append(all, record.Addressee{Address: fmt.Sprintf("forged%d@spam%[1]d.example", i)})
	}
	return all
}
