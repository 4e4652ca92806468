package daemon

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

// A part is something that can go wrong by itself.
type part string

const (
	inboxPart    part = "inbox"
	outboxPart   part = "outbox"
	computerPart part = "computers"
	fetchPart    part = "fetching"
	mailboxPart  part = "mailbox"
	// strangersPart fails only with the server or the login, never with an address.
	strangersPart part = "strangers"
)

// trouble says what it means that a part fails, in words that anyone may see.
func (p part) trouble() string {
	return map[part]string{
		inboxPart:     "mail is not being read",
		outboxPart:    "mail is not being sent",
		computerPart:  "computer players are not moving",
		fetchPart:     "a mail cannot be fetched",
		mailboxPart:   "another judge is reading this mailbox",
		strangersPart: "mail is not being sent",
	}[p]
}

// stuckAfter is how long the inbox loop may be busy before it counts as stuck.
const stuckAfter = 15 * time.Minute

// health is what the loops last said of themselves.
type health struct {
	mu     sync.Mutex
	faults map[part]fault
	read   time.Time // the mailbox is handled up to this time
	readAt time.Time // when that was said, by the monotonic clock
}

type fault struct {
	cause    string
	failures int
	logged   time.Time
}

// fail records a failure. It counts those in a row, and says whether to log
// it: a fault that lasts all night is logged when it changes, and once an hour.
func (h *health) fail(p part, err error) (failures int, news bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.faults == nil {
		h.faults = map[part]fault{}
	}
	f := h.faults[p]
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if news = cause != f.cause || time.Since(f.logged) > time.Hour; news {
		f.logged = time.Now()
	}
	f.cause, f.failures = cause, f.failures+1
	h.faults[p] = f
	return f.failures, news
}

// succeed records a success, and returns the number of failures before it.
func (h *health) succeed(p part) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer delete(h.faults, p)
	return h.faults[p].failures
}

func (h *health) setMailboxRead(upTo time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.read, h.readAt = upTo, time.Now()
}

func (h *health) mailboxRead() time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.read
}

// describe fills in the part of a status that only a running daemon knows.
func (h *health) describe(s *Status) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s.Running, s.Problems = true, []Problem{}
	if !h.read.IsZero() {
		s.MailboxRead = h.read
	}
	for _, p := range []part{inboxPart, outboxPart, strangersPart, computerPart, fetchPart, mailboxPart} {
		f, failing := h.faults[p]
		switch {
		case p == strangersPart && h.faults[outboxPart].failures > 0:
		case failing:
			s.Problems = append(s.Problems, Problem{p.trouble(), f.cause})
		case p == inboxPart && h.readAt.IsZero():
			s.Problems = append(s.Problems, Problem{p.trouble(), "the daemon has only just started"})
		case p == inboxPart && time.Since(h.readAt) > stuckAfter:
			s.Problems = append(s.Problems, Problem{p.trouble(), "reading the mailbox has taken more than " + stuckAfter.String()})
		}
	}
	s.Healthy = len(s.Problems) == 0
}

// noteHealth records how a part is doing, and returns its failures in a row.
func (d *daemon) noteHealth(p part, err error) (failures int) {
	if err == nil {
		if failures := d.health.succeed(p); failures > 0 {
			d.log.Info("recovered", "part", p, "failures", failures)
		}
		return 0
	}
	failures, news := d.health.fail(p, err)
	if news {
		d.log.Error(p.trouble(), "error", err, "failures", failures)
	}
	return failures
}

// healthz is public, so it leaves the causes to "judge status".
func (d *daemon) healthz(w http.ResponseWriter, _ *http.Request) {
	var s Status
	d.health.describe(&s)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if s.Healthy {
		fmt.Fprintln(w, "ok")
		return
	}
	w.WriteHeader(http.StatusServiceUnavailable)
	for _, problem := range s.Problems {
		fmt.Fprintln(w, problem.What)
	}
}
