package daemon

import (
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/store"
)

// refuse turns mail away at a stage, for the addresses that start with who.
func refuse(at mailtest.Stage, who string, code int, text string) mailtest.Rule {
	return func(stage mailtest.Stage, to string) error {
		if stage == at && strings.HasPrefix(to, who) {
			return mailtest.Reply(code, text)
		}
		return nil
	}
}

func (r *rig) awaitEmptyOutbox() {
	mailtest.Eventually(r, "the outbox is empty", func() bool { return r.status().Outbox.Queued == 0 })
}

func TestAnswersLeaveBeforeReports(t *testing.T) {
	r := newRig(t)
	r.queue(store.Reports, "ann", "bob")
	r.queue(store.Answers, "cat")
	r.start()
	r.awaitRecipients("cat ann bob")
	r.awaitEmptyOutbox()
}

func TestOneBadAddressHoldsUpNobody(t *testing.T) {
	for reason, code := range map[string]int{"550 5.1.1 unknown": 550, "450 4.2.0 later": 450} {
		t.Run(reason, func(t *testing.T) {
			r := newRig(t)
			r.smtp.Follow(refuse(mailtest.AtRcpt, "bad", code, reason[4:]))
			r.queue(store.Reports, "ann", "bad", "bob", "bad", "bad")
			r.start()
			r.awaitRecipients("ann bob")
			told := "bad@example.org: " + reason
			r.awaitEvents(told, told, told)
			r.awaitEmptyOutbox()
			r.awaitHealth(healthy)
		})
	}
}

func TestADeferredMailIsRetriedEvenIfTheClockWasSetBack(t *testing.T) {
	r := newRig(t)
	r.options.Pace.Defer, r.options.Pace.MaxDefer = time.Hour, time.Hour
	r.smtp.Follow(refuse(mailtest.AtData, "ann", 451, "later"))
	r.queue(store.Answers, "ann")
	r.start()
	mailtest.Eventually(t, "the mail is deferred", func() bool { return r.status().Outbox == Queue{Queued: 1, Retrying: 1} })
	r.smtp.Follow(nil)
	r.deliver("bob", "orders", r.now())
	r.awaitRecipients("bob")
	r.stop()
	r.jump(-400 * day)
	r.start()
	r.awaitRecipients("bob ann")
}

func TestClocksStopWhileNoMailCanLeave(t *testing.T) {
	for name, fault := range map[string]func(*rig){
		"killed":       func(r *rig) { r.out.Set(mailtest.Dead) },
		"silent":       func(r *rig) { r.out.Set(mailtest.Silent); r.options.SMTP.Timeout = time.Second },
		"quota":        func(r *rig) { r.smtp.Follow(refuse(mailtest.AtData, "", 550, "5.4.5 daily limit")) },
		"login":        func(r *rig) { r.smtp.Follow(refuse(mailtest.AtMail, "", 530, "5.7.0 log in")) },
		"all deferred": func(r *rig) { r.smtp.Follow(refuse(mailtest.AtData, "", 451, "4.3.0 queue trouble")) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			fault(r)
			r.queue(store.Reports, "ann", "bob", "cat")
			r.start()
			r.awaitEvents("stop")
			r.awaitHealth(notSending)
			mailtest.Eventually(t, "the status shows it", func() bool { return !r.status().ClocksStopped.IsZero() })
			r.stop()
			r.start()
			r.awaitHealth(notSending)
			r.awaitEvents("stop")

			r.out.Set(mailtest.Sound)
			r.smtp.Follow(nil)
			r.awaitEmptyOutbox()
			r.awaitEvents("stop", "start")
			r.awaitHealth(healthy)
			if len(r.smtp.Sent()) != 3 {
				t.Errorf("mail went to %s", r.recipients())
			}
		})
	}
}

func TestDailyAllowanceOutlastsARestart(t *testing.T) {
	r := newRig(t)
	r.options.SendPerDay = 2
	r.queue(store.Reports, "ann", "bob", "cat")
	for range 2 {
		r.start()
		r.awaitHealth(notSending)
		r.awaitRecipients("ann bob")
		r.stop()
	}
	r.jump(25 * time.Hour)
	r.start()
	r.awaitRecipients("ann bob cat")
}

func TestSendingRate(t *testing.T) {
	r := newRig(t)
	r.options.SendPerMinute = 600
	r.queue(store.Reports, "a", "b", "c", "d", "e", "f")
	began := time.Now()
	r.start()
	if r.awaitRecipients("a b c d e f"); time.Since(began) < 500*time.Millisecond {
		t.Errorf("six mails at ten a second left within %v", time.Since(began))
	}
}

func TestNothingIsSentAgainWhileItsFateCannotBeStored(t *testing.T) {
	r := newRig(t)
	var tries atomic.Int32
	r.smtp.Follow(func(stage mailtest.Stage, to string) error {
		if stage == mailtest.AtRcpt {
			tries.Add(1)
		}
		return refuse(mailtest.AtRcpt, "bad", 550, "unknown")(stage, to)
	})
	r.clerk.failure = syscall.ENOSPC
	r.queue(store.Reports, "ann", "bad")
	r.start()
	r.awaitHealth(notSending)
	time.Sleep(3 * r.options.Pace.MaxRetry)
	r.clerk.set(func() { r.clerk.failure = nil })
	if r.awaitEmptyOutbox(); tries.Load() != 2 {
		t.Errorf("%d attempts for two mails", tries.Load())
	}
}

func TestAMailThatCannotBeComposedIsSetAside(t *testing.T) {
	r := newRig(t)
	r.deliver("ann", "poison", r.now().Add(-time.Minute))
	r.deliver("bob", "orders", r.now())
	r.start()
	r.awaitRecipients("bob")
	r.awaitEvents("poison", "orders", "ann@example.org: the judge could not compose it")
	if strings.Contains(r.logged.String(), "poison") {
		t.Error("the mail's text reached the log")
	}
}
