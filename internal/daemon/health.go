package daemon

import (
	"strings"
	"sync"
	"time"
)

// A part is one of the daemon's loops.
type part string

const (
	inboxPart    part = "inbox"
	outboxPart   part = "outbox"
	computerPart part = "computers"
)

// trouble says what it means that a part fails, in words that anyone may see.
func (p part) trouble() string {
	return map[part]string{
		inboxPart:    "mail is not being read",
		outboxPart:   "mail is not being sent",
		computerPart: "computer players are not moving",
	}[p]
}

// stale is how long the inbox loop may be busy before it counts as stuck.
const stale = 15 * time.Minute

// health is what the loops last said of themselves.
type health struct {
	mu       sync.Mutex
	faults   map[part]fault
	read     time.Time // the mailbox is handled up to this time
	reported time.Time // when that was said, by the monotonic clock
	stopped  time.Time
}

type fault struct {
	cause    string
	failures int
}

// fail records a failure. It counts those in a row, and says if the cause is new.
func (h *health) fail(p part, err error) (failures int, changed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.faults == nil {
		h.faults = map[part]fault{}
	}
	last := h.faults[p]
	cause, _, _ := strings.Cut(err.Error(), "\n")
	h.faults[p] = fault{cause, last.failures + 1}
	return last.failures + 1, cause != last.cause
}

// mend records a success, and returns the number of failures before it.
func (h *health) mend(p part) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer delete(h.faults, p)
	return h.faults[p].failures
}

func (h *health) drained(upTo time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.read, h.reported = upTo, time.Now()
}

// clocks records since when the clocks are stopped, and says if that is news.
func (h *health) clocks(stopped time.Time) (changed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	changed, h.stopped = !stopped.Equal(h.stopped), stopped
	return changed
}

// describe fills in the part of a status that only a running daemon knows.
func (h *health) describe(s *Status) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s.Running, s.ClocksStopped, s.Problems = true, h.stopped, []Problem{}
	if !h.read.IsZero() {
		s.MailboxRead = h.read
	}
	for _, p := range []part{inboxPart, outboxPart, computerPart} {
		f, failing := h.faults[p]
		switch {
		case failing:
			s.Problems = append(s.Problems, Problem{p.trouble(), f.cause})
		case p == inboxPart && h.reported.IsZero():
			s.Problems = append(s.Problems, Problem{p.trouble(), "the daemon has only just started"})
		case p == inboxPart && time.Since(h.reported) > stale:
			s.Problems = append(s.Problems, Problem{p.trouble(), "reading the mailbox has taken more than " + stale.String()})
		}
	}
	s.Healthy = len(s.Problems) == 0
}
