package daemon

import (
	"crypto/sha256"
	"strings"
	"syscall"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/store"
)

const (
	healthy    = "200 ok"
	notReading = "503 mail is not being read"
	notSending = "503 mail is not being sent"
	day        = 24 * time.Hour
)

func TestMailIsAnsweredWithoutPolling(t *testing.T) {
	r := newRig(t)
	r.options.Poll = time.Hour
	r.start()
	r.awaitHealth(healthy)
	began := time.Now()
	r.deliver("ann", "orders", r.now())
	if r.awaitRecipients("ann"); time.Since(began) > longestSleep/2 {
		t.Error("the answer waited for a poll")
	}
}

func TestNoDeadlineIsPlayedWhileTheMailboxCannotBeRead(t *testing.T) {
	for name, fault := range map[string]mailtest.Condition{"killed": mailtest.Dead, "silent": mailtest.Silent} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.options.IMAP.Timeout = 500 * time.Millisecond
			deadline := r.now().Add(4 * time.Minute)
			r.fake.deadline = deadline
			r.start()
			r.awaitHealth(healthy)
			r.in.Set(fault)
			r.awaitHealth(notReading)
			r.deliver("bob", "late", deadline.Add(2*time.Second))
			r.deliver("ann", "in time", deadline.Add(-time.Second))
			r.jump(5 * time.Minute)
			time.Sleep(3 * r.options.Poll)
			r.awaitEvents()
			if problems := r.status().Problems; !strings.Contains(problems[0].Cause, r.in.Address) {
				t.Errorf("the status does not name the server: %v", problems)
			}
			r.in.Set(mailtest.Sound)
			r.awaitEvents("in time", "deadline", "late")
			r.awaitHealth(healthy)
		})
	}
}

func TestSlowServers(t *testing.T) {
	r := newRig(t)
	r.in.Set(mailtest.Slow)
	r.out.Set(mailtest.Slow)
	r.deliver("ann", "orders", r.now())
	r.start()
	r.awaitRecipients("ann")
}

func TestMailStampedBeforeADeadlineAndShownAfterItCounts(t *testing.T) {
	r := newRig(t)
	r.options.Pace.Settle = 5 * time.Minute
	deadline := r.now().Add(time.Minute)
	r.fake.deadline = deadline
	r.start()
	r.awaitHealth(healthy) // by then the clock has seen the deadline
	r.jump(2 * time.Minute)
	r.awaitRead()
	r.deliver("ann", "just in time", deadline.Add(-time.Second))
	r.awaitEvents("just in time")
	r.jump(5 * time.Minute)
	r.awaitEvents("just in time", "deadline")
}

func TestTheClockWakesForADeadline(t *testing.T) {
	r := newRig(t)
	r.options.Poll = time.Hour
	r.fake.deadline = r.now().Add(300 * time.Millisecond)
	began := time.Now()
	r.start()
	if r.awaitEvents("deadline"); time.Since(began) > longestSleep/2 {
		t.Error("the deadline waited for a poll")
	}
}

func TestEachMailTakesEffectOnce(t *testing.T) {
	r := newRig(t)
	r.deliver("ann", "from before the judge", r.now().Add(-2*day))
	r.deliver("ann", "one", r.now())
	r.deliver("ann", "one", r.now()) // delivered twice
	r.start()
	r.awaitRead()
	r.office.Renumber()
	r.deliver("bob", "two", r.now())
	r.awaitRecipients("ann bob")
	r.stop()
	r.deliver("cat", "three", r.now())
	r.start()
	r.awaitEvents("one", "two", "three")
	r.awaitRecipients("ann bob cat")
}

func TestAnOutageIsExplainedBeforeTheBacklog(t *testing.T) {
	for name, interrupt := range map[string]func(r *rig) (resume func()){
		"daemon down": func(r *rig) func() { r.stop(); return r.start },
		"server down": func(r *rig) func() {
			r.in.Set(mailtest.Dead)
			r.awaitHealth(notReading)
			return func() { r.in.Set(mailtest.Sound) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.fake.deadline = r.now().Add(2 * time.Hour)
			r.start()
			r.awaitRead()
			resume := interrupt(r)
			r.deliver("ann", "orders", r.now().Add(time.Hour))
			r.jump(3 * time.Hour)
			resume()
			r.awaitRead()
			r.awaitRead()
			r.awaitEvents("outage of 3h", "orders", "deadline")
		})
	}
}

func TestClockJumps(t *testing.T) {
	r := newRig(t)
	r.deliver("ann", "before", time.Now())
	r.start()
	r.awaitRead()
	r.jump(1000 * day)
	r.awaitEvents("before", "outage of 24000h")
	r.awaitRead()
	r.jump(-1000 * day)
	r.awaitRead()
	r.deliver("ann", "after", time.Now())
	r.awaitEvents("before", "outage of 24000h", "after")
}

func TestAFastServerClockMakesNobodyLate(t *testing.T) {
	const fast = 4 * time.Minute
	r := newRig(t)
	deadline := r.now().Add(3 * time.Minute)
	r.fake.deadline = deadline
	r.start()
	r.awaitRead()
	r.deliver("ann", "live", r.now().Add(fast))
	r.awaitRead()
	r.stop()
	r.deliver("bob", "backlog", deadline.Add(fast-time.Minute))
	r.jump(8 * time.Minute)
	r.start()
	r.awaitEvents("live", "backlog", "deadline")
}

func TestHandledMailIsForgottenButNotHandledAgain(t *testing.T) {
	r := newRig(t)
	r.deliver("ann", "old", r.now())
	r.start()
	r.awaitRead()
	r.stop()
	r.jump(40 * day)
	r.deliver("ann", "new", r.now())
	r.start()
	r.awaitRead()
	r.office.Renumber()
	r.awaitRead()
	r.awaitEvents("old", "outage of 960h", "new")
	mailtest.Must(t, r.db.View(func(tx *store.Tx) error {
		if tx.Handled(sha256.Sum256([]byte("From: ann@example.org\r\nSubject: old\r\n\r\n")), r.now()) {
			t.Error("the digest of the old mail is still stored")
		}
		return nil
	}))
}

func TestMailWaitsWhileItCannotBeStored(t *testing.T) {
	r := newRig(t)
	r.fake.failure, r.fake.deadline = syscall.ENOSPC, r.now()
	r.deliver("ann", "orders", r.now().Add(-time.Minute))
	r.start()
	mailtest.Eventually(t, "the fault is logged", func() bool { return strings.Contains(r.logged.String(), syscall.ENOSPC.Error()) })
	r.awaitHealth(notReading)
	r.fake.set(func() { r.fake.failure = nil })
	r.awaitEvents("orders", "deadline")
	r.awaitHealth(healthy)
}
