package daemon

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// The people of the game in [withGame], each at a domain of their own.
const master, ann, bob = "gm@one.example", "ann@two.example", "bob@three.example"

// withGame starts the real judge before a slow SMTP server, and a game of three people.
func withGame(t *testing.T, settings string) *rig {
	r, words := newRig(t), templates.Builtin()
	maker, err := diplomacy.New(words, diplomacy.Options{})
	mailtest.Must(t, err)
	r.judge, err = judge.New(judge.Config{Address: address, Code: "JUDGE", Zone: time.UTC}, r.db, movemaker.Shelf{maker}, words, r.logger())
	mailtest.Must(t, err)
	r.follow(nil)
	r.start()
	r.mail(master, "", "CREATE seeds\nDUMMY Austria\nDUMMY England\nDUMMY Germany\nDUMMY Russia\nDUMMY Turkey\n"+settings)
	r.mail(ann, "", "JOIN seeds AS France")
	r.mail(bob, "", "JOIN seeds AS Italy")
	r.awaitSent("Starting position", master, ann, bob)
	r.awaitEmptyOutbox()
	return r
}

// follow sets the SMTP server's rule. The server takes longer over each mail than
// a round of sending lasts, so that no two share a commit.
func (r *rig) follow(rule mailtest.Rule) {
	r.smtp.Follow(func(stage mailtest.Stage, to string) error {
		if stage != mailtest.AtMail {
			time.Sleep(30 * time.Millisecond)
		}
		if rule == nil {
			return nil
		}
		return rule(stage, to)
	})
}

// refuse turns mail away at a stage, for the addresses that start with who.
func refuse(at mailtest.Stage, who string, code int, text string) mailtest.Rule {
	return func(stage mailtest.Stage, to string) error {
		if stage == at && strings.HasPrefix(to, who) {
			return mailtest.Reply(code, text)
		}
		return nil
	}
}

// mail delivers a mail to the judge, as a reply to a Message-ID unless that is empty.
func (r *rig) mail(from, inReplyTo, text string) {
	header := fmt.Sprintf("From: %s\r\nSubject: Hello\r\nMessage-ID: <%d@example.org>\r\n", from, time.Now().UnixNano())
	if inReplyTo != "" {
		header += "In-Reply-To: <" + inReplyTo + ">\r\n"
	}
	mailtest.Must(r, r.office.Deliver(address, []byte(header+"\r\n"+text+"\r\n"), r.now()))
}

// reply answers the mail with which the game began.
func (r *rig) reply(from, text string) {
	opening, _ := mail.Read([]byte(r.sentWith("Starting position", from)[0].Raw))
	r.mail(from, opening.ID, text)
}

func (r *rig) sentWith(words, to string) []mailtest.Sent {
	return slices.DeleteFunc(r.smtp.Sent(), func(s mailtest.Sent) bool {
		return s.To != to || !strings.Contains(strings.ReplaceAll(s.Raw, "=\r\n", ""), words)
	})
}

func (r *rig) awaitSent(words string, to ...string) {
	r.Helper()
	for _, address := range to {
		mailtest.Eventually(r, address+" is sent "+words, func() bool { return len(r.sentWith(words, address)) > 0 })
	}
}

func (r *rig) awaitEmptyOutbox() {
	r.Helper()
	mailtest.Eventually(r, "the outbox is empty", func() bool { return r.status().Outbox.Queued == 0 })
}

func (r *rig) awaitStoppedClocks() {
	r.Helper()
	r.awaitHealth(notSending)
	mailtest.Eventually(r, "the clocks stop", func() bool { return !r.status().ClocksStopped.IsZero() })
}

func TestOneDeadAddressHoldsUpNobody(t *testing.T) {
	for name, rule := range map[string]mailtest.Rule{
		"unknown":           refuse(mailtest.AtRcpt, bob, 550, "5.1.1 go away"),
		"in words of quota": refuse(mailtest.AtRcpt, bob, 550, "5.4.5 go away: daily sending limit exceeded"),
		"after the text":    refuse(mailtest.AtData, bob, 554, "5.7.1 go away"),
	} {
		t.Run(name, func(t *testing.T) {
			r := withGame(t, "")
			r.follow(rule)
			r.reply(master, "PROCESS")
			r.awaitSent("go away", master)
			r.awaitSent(" Results", master, ann)
			r.awaitEmptyOutbox()
			if s := r.status(); !s.Healthy || s.Outbox.GivenUp != 1 || strings.Contains(r.logged.String(), "clocks are stopped") {
				t.Errorf("got %+v", s)
			}
		})
	}
}

func TestClocksStopWhileNoMailCanLeave(t *testing.T) {
	for name, fault := range map[string]func(*rig){
		"killed":       func(r *rig) { r.out.Set(mailtest.Dead) },
		"silent":       func(r *rig) { r.stop(); r.out.Set(mailtest.Silent); r.options.SMTP.Timeout = time.Second; r.start() },
		"login":        func(r *rig) { r.follow(refuse(mailtest.AtMail, "", 530, "5.7.0 log in")) },
		"all unknown":  func(r *rig) { r.follow(refuse(mailtest.AtRcpt, "", 550, "5.1.1 no such user")) },
		"mailbox full": func(r *rig) { r.follow(refuse(mailtest.AtData, "", 554, "5.2.2 mailbox full")) },
		"all deferred": func(r *rig) { r.follow(refuse(mailtest.AtData, "", 454, "Throttling failure")) },
	} {
		t.Run(name, func(t *testing.T) {
			r := withGame(t, "")
			fault(r)
			r.reply(master, "PROCESS")
			r.awaitStoppedClocks()
			before := r.status().Games[0]
			r.stop()
			r.start()
			if s := r.status(); s.Healthy || s.ClocksStopped.IsZero() {
				t.Errorf("after a restart: %+v", s)
			}
			r.awaitRead()
			r.jump(50 * time.Minute)

			r.out.Set(mailtest.Sound)
			r.follow(nil)
			r.awaitSent(" Results", master, ann, bob)
			r.awaitEmptyOutbox()
			r.awaitHealth(healthy)
			s := r.status()
			if moved := s.Games[0].Deadline.Sub(before.Deadline); moved < 50*time.Minute || moved > 55*time.Minute || s.Outbox.GivenUp > 0 {
				t.Errorf("the deadline moved by %v: %+v", moved, s)
			}
			if len(r.sentWith("not arriving", master)) > 0 {
				t.Error("the master was told of a player's address")
			}
		})
	}
}

// returnMail has the mail that was sent since a moment come back, where its address
// starts with who, until the function that it returns is called.
func (r *rig) returnMail(who string) (stop func()) {
	var stopped atomic.Bool
	var returning sync.WaitGroup
	seen := len(r.smtp.Sent())
	returning.Go(func() {
		for ; !stopped.Load(); time.Sleep(10 * time.Millisecond) {
			for _, sent := range r.smtp.Sent()[seen:] {
				if seen++; !strings.HasPrefix(sent.To, who) {
					continue
				}
				header, _, _ := strings.Cut(sent.Raw, "\r\n\r\n")
				notice := fmt.Sprintf("From: mailer-daemon@example.org\r\nMessage-ID: <bounce%d@example.org>\r\nSubject: Undeliverable\r\n"+
					"X-Failed-Recipients: %s\r\n\r\n550 5.7.708 go away\r\n\r\n%s\r\n", seen, sent.To, header)
				if err := r.office.Deliver(address, []byte(notice), r.now()); err != nil {
					r.Error(err)
				}
			}
		}
	})
	stop = func() { stopped.Store(true); returning.Wait() }
	r.Cleanup(stop)
	return stop
}

func TestOnePlayersBounceReachesTheMaster(t *testing.T) {
	r := withGame(t, "")
	r.returnMail(bob)
	r.reply(master, "PROCESS")
	r.awaitSent("not arriving", master)
	mailtest.Eventually(t, "the mail is given up", func() bool { return r.status().Outbox == Queue{GivenUp: 1} })
	if strings.Contains(r.logged.String(), "clocks are stopped") {
		t.Error("the clocks stopped")
	}
}

func TestAnAccountWhoseMailAllBounces(t *testing.T) {
	r := withGame(t, "")
	stop := r.returnMail("")
	r.reply(master, "PROCESS")
	r.awaitStoppedClocks()
	r.stop()
	r.start()
	if s := r.status(); s.Healthy || !strings.Contains(fmt.Sprint(s.Problems), "has bounced") {
		t.Errorf("after a restart: %+v", s)
	}
	stop()
	before := len(r.smtp.Sent())
	r.awaitHealth(healthy)
	mailtest.Eventually(t, "nothing is left", func() bool { return r.status().Outbox == Queue{} })
	if again := len(r.smtp.Sent()) - before; again < 3 || !r.status().ClocksStopped.IsZero() {
		t.Errorf("%d mails were sent after the block: %+v", again, r.status())
	}
}

func TestAPhaseWaitsForTheResultsBeforeIt(t *testing.T) {
	r := withGame(t, "SET MOVE NEXT 20m")
	var held atomic.Bool
	release := make(chan struct{})
	defer close(release)
	r.follow(func(_ mailtest.Stage, to string) error {
		if to == bob && !held.Swap(true) {
			<-release
		}
		return nil
	})
	r.reply(master, "PROCESS")
	mailtest.Eventually(t, "the last results are under way", held.Load)
	r.jump(50 * time.Minute)
	r.awaitRead()
	r.awaitRead()
	if g := r.status().Games[0]; g.Phase != "F1901M" {
		t.Fatalf("got %+v", g)
	}
	release <- struct{}{}
	r.awaitEmptyOutbox()
	if g := r.status().Games[0]; g.Phase != "F1901M" || g.Deadline.Sub(r.now()) < 19*time.Minute {
		t.Errorf("got %+v at %v", g, r.now())
	}
}

func TestAServerThatPondersAStrangerKeepsNoPlayerWaiting(t *testing.T) {
	r := withGame(t, "")
	var pondering atomic.Bool
	done := make(chan struct{})
	defer close(done)
	r.follow(func(_ mailtest.Stage, to string) error {
		if to == "forged@spam.example" {
			pondering.Store(true)
			<-done
		}
		return nil
	})
	mailtest.Must(t, r.db.Update(func(tx *store.Tx) error {
		body := []byte(`{"token":"x","subject":"Help","text":"Help"}`)
		return tx.Queue(store.Outgoing{Lane: store.Strangers, To: "forged@spam.example", Queued: r.now(), Body: body})
	}))
	r.reply(ann, "STATUS")
	mailtest.Eventually(t, "the stranger's mail is under way", pondering.Load)
	r.reply(master, "PROCESS")
	r.awaitSent(" Results", master, ann, bob)
	if s := r.status(); !s.Healthy || s.Outbox.Strangers != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestAServerThatIsDownShowsWithoutAnyPlayersMail(t *testing.T) {
	r := withGame(t, "")
	r.out.Set(mailtest.Dead)
	r.mail("stranger@four.example", "", "HELP")
	r.awaitHealth(notSending)
	if time.Sleep(2 * r.options.Pace.Outbox.Stall); !r.status().ClocksStopped.IsZero() {
		t.Error("a stranger's mail stopped the clocks")
	}
	r.out.Set(mailtest.Sound)
	r.awaitEmptyOutbox()
	r.awaitHealth(healthy)
}

func TestSendingRate(t *testing.T) {
	r := withGame(t, "")
	r.stop()
	r.options.Limits.PerMinute = 240
	r.reply(master, "PROCESS")
	began := time.Now()
	r.start()
	if r.awaitSent(" Results", master, ann, bob); time.Since(began) < 750*time.Millisecond {
		t.Errorf("four mails at four a second left within %v", time.Since(began))
	}
}
