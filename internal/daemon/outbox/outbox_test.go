package outbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

const day = 24 * time.Hour

func eight() []record.Addressee {
	return table("vienna", "gm@a.example", "p1@b.example", "p2@c.example", "p3@d.example", "p4@e.example", "p5@dead.example", "p6@dead.example", "p7@dead.example")
}

// recipients lists the local parts of who has had mail, in order.
func (w *world) recipients() string {
	var names []string
	for _, token := range w.delivered {
		names = append(names, strings.Split(w.queued[token], "@")[0])
	}
	return strings.Join(names, " ")
}

func (w *world) wantDropped(want map[string]int) {
	w.t.Helper()
	if got, err := record.TurnedAwayNote.Load(w.db); err != nil || !maps.Equal(got, want) {
		w.t.Errorf("dropped %v, %v; want %v", got, err, want)
	}
}

func TestAnswersAndReportsTakeTurnsAndStrangersGoLast(t *testing.T) {
	t.Parallel()
	w, players := newWorld(t, Limits{}), eight()
	w.queue(store.Strangers, "", strangers(1)...)
	w.results(players[:3]...)
	w.queue(store.Answers, "", players[3:]...)
	if w.pass(time.Minute); w.recipients() != "p3 gm p4 p1 p5 p2 p6 p7 forged0" {
		t.Errorf("mail went to %s", w.recipients())
	}
}

func TestADeadDomainIsItsPlayersFault(t *testing.T) {
	t.Parallel()
	for _, how := range []refusal{atRcpt, bounce} {
		// Whether or not other players have mail at the same time.
		for _, first := range []int{0, 5} {
			t.Run(fmt.Sprint(how, first), func(t *testing.T) {
				t.Parallel()
				w, players := newWorld(t, Limits{}), eight()
				w.results(players...)
				w.pass(time.Hour)
				for _, p := range players[5:] {
					w.set(func() { w.dead[p.Address] = how })
				}
				w.results(players[first:]...)
				w.pass(time.Minute)
				w.wantHealthy("after a minute")
				w.queue(store.Reports, "", players[0]) // the master's notice
				w.pass(time.Hour)
				w.wantHealthy("after an hour")
				if len(w.givenUp()) != 3 || len(w.told) != 3 {
					t.Errorf("gave up on %v, and told of %v", w.givenUp(), w.told)
				}
				// Bounces with nothing to compare them to are taken for the account's at first.
				if want := map[bool]int{true: 1}[how == bounce && first == 5]; w.stops != want {
					t.Errorf("the clocks stopped %d times", w.stops)
				}
			})
		}
	}
}

func TestABounceThatIsQuickerThanTheCommitIsLeftToTheOutbox(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.results(eight()...)
	mailtest.Must(t, w.db.View(func(tx *store.Tx) error {
		for token, kept := range map[string]bool{"token7": true, "token8": false} {
			if record.NewLedger(tx).AddBounce(token, "550", w.now) != kept {
				t.Errorf("%s: kept is not %t", token, kept)
			}
		}
		return nil
	}))
}

func TestOnePlayerIsNotSeveral(t *testing.T) {
	t.Parallel()
	for _, how := range []refusal{atRcpt, atData, bounce} {
		w := newWorld(t, Limits{})
		one := append(table("practice", "a@a.example+b@b.example+c@c.example"), table("other", "a@a.example")...)
		for _, p := range one {
			w.set(func() { w.dead[p.Address] = how })
		}
		w.results(one...)
		if w.pass(3 * day); w.stops > 0 || len(w.givenUp()) > 0 {
			t.Errorf("refused %s: %d stops, and gave up on %v", how, w.stops, w.givenUp())
		}
		w.set(func() { clear(w.dead) })
		w.pass(2 * day)
		w.wantDelivered()
	}
}

func TestOneOfAPlayersTwoAddressesIsGivenUp(t *testing.T) {
	t.Parallel()
	for _, how := range []refusal{atRcpt, atData, bounce} {
		w, one := newWorld(t, Limits{}), table("practice", "old@a.example+new@b.example")
		w.set(func() { w.dead["old@a.example"] = how })
		for range 2 {
			w.results(one...)
			w.pass(3 * time.Hour)
		}
		if w.wantDelivered(); w.stops > 0 || len(w.givenUp()) == 0 {
			t.Errorf("refused %s: %d stops, and gave up on %v", how, w.stops, w.givenUp())
		}
	}
}

func TestNothingIsSentAgainWhileItsOutcomeCannotBeStored(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.set(func() { w.dead["p1@b.example"], w.diskFault = atRcpt, syscall.ENOSPC })
	w.results(eight()...)
	if w.pass(time.Minute); !errors.Is(w.trouble, syscall.ENOSPC) {
		t.Errorf("the trouble is %v", w.trouble)
	}
	w.diskFault = nil
	if w.pass(time.Minute); w.recipients() != "gm p2 p3 p4 p5 p6 p7" {
		t.Errorf("mail went to %s", w.recipients())
	}
}

func TestAMasterInTheJudgesOwnDomainDoesNotAnswerForOutsiders(t *testing.T) {
	t.Parallel()
	for _, how := range []refusal{atRcpt, bounce} {
		w, players := newWorld(t, Limits{}), eight()
		players[0].Address = "gm@example.org"
		w.results(players...)
		w.pass(time.Hour)
		w.set(func() { w.account, w.outsideOnly = how, true })
		w.results(players...)
		w.pass(day)
		w.wantStalled(string(how))
		w.set(func() { w.account = accept })
		w.pass(day)
		w.wantHealthy(string(how))
		w.wantDelivered()
	}
}

func TestATextThatIsRefusedStopsTheClocksOnceUnlessItIsResults(t *testing.T) {
	t.Parallel()
	for tag, stalled := range map[store.Tag]bool{"": false, "results": true} {
		w, players := newWorld(t, Limits{}), eight()
		for _, p := range players[1:4] {
			w.set(func() { w.dead[p.Address] = atData })
		}
		w.queue(store.Reports, tag, players[1:4]...)
		for range 3 {
			w.pass(time.Minute)
			w.queue(store.Answers, "", players[0])
		}
		if w.pass(time.Minute); w.stopped != stalled || len(w.givenUp()) > 0 == stalled {
			t.Errorf("tagged %q: stopped is %t, and gave up on %v", tag, w.stopped, w.givenUp())
		}
	}
}

func TestStrangersUseAFifthOfTheDayAndGoStale(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{PerDay: 50, StrangerWait: 12 * time.Hour})
	w.queue(store.Strangers, "", strangers(30)...)
	w.pass(time.Hour)
	w.restart()
	w.results(eight()...)
	if w.pass(13 * time.Hour); len(w.delivered) != 10+8 || w.stops > 0 {
		t.Errorf("%d stops; mail went to %s", w.stops, w.recipients())
	}
	w.wantDropped(map[string]int{droppedStale: 20})
}

func TestStrangersUseAFifthOfTheMinute(t *testing.T) {
	t.Parallel()
	a := newAllowance(5, 0)
	if first, second := a.takeForStranger(time.Now()), a.takeForStranger(time.Now()); first != 0 || second.Round(10*time.Second) != time.Minute {
		t.Errorf("at five a minute, strangers wait %v and %v", first, second)
	}
	if wait := delay(a.minute); wait <= 0 || wait > 12*time.Second {
		t.Errorf("a player then waits %v", wait)
	}
}

func TestSpamDoesNotPushAnInvitationOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{StrangerBacklog: 3})
	w.queue(store.Strangers, "", table("vienna", "invited@a.example")...)
	w.queue(store.Strangers, "", strangers(10)...)
	if w.pass(time.Minute); w.recipients() != "invited forged8 forged9" {
		t.Errorf("mail went to %s", w.recipients())
	}
	w.wantDropped(map[string]int{droppedBacklog: 8})
}

func TestARefusedInvitation(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.set(func() { w.account, w.dead["typo@a.example"] = atRcpt, atRcpt })
	w.queue(store.Strangers, "", table("vienna", "invited@a.example", "typo@a.example")...)
	w.pass(time.Hour)
	w.wantHealthy("while only strangers are refused")
	w.set(func() { w.account = accept })
	if w.pass(2 * time.Hour); w.recipients() != "invited" || !w.told["typo@a.example"] || len(w.told) != 1 {
		t.Errorf("mail went to %s, and the master heard of %v", w.recipients(), w.told)
	}
}

// The first format queued strangers' mail among the answers.
func TestAnAnswerToNoMemberIsNoEvidence(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.set(func() { w.account, w.outsideOnly = laterAtRcpt, true })
	w.queue(store.Answers, "", strangers(4)...)
	if w.pass(30 * day); w.stops > 0 {
		t.Error("the clocks stopped")
	}
}

func TestTheDailyLimitOutlastsARestart(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{PerDay: 5})
	w.results(eight()...)
	for range 2 {
		w.pass(time.Hour)
		if w.wantStalled("at the limit"); len(w.delivered) != 5 {
			t.Errorf("mail went to %s", w.recipients())
		}
		w.restart()
		w.wantStalled("after a restart")
	}
	w.pass(2 * day)
	w.wantHealthy("the next day")
	w.wantDelivered()
}

func TestADeferredMailIsRetriedEvenIfTheClockWasSetBack(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.set(func() { w.dead["gm@a.example"] = laterAtData })
	w.results(eight()...)
	w.pass(time.Hour)
	w.set(func() { clear(w.dead) })
	w.now = w.now.Add(-400 * day)
	w.pass(time.Second)
	w.wantDelivered()
}

func TestGivenUpMailIsKeptForAWeekAndCanBeSentAgain(t *testing.T) {
	t.Parallel()
	w, players := newWorld(t, Limits{}), eight()
	w.set(func() { w.dead["p1@b.example"], w.dead["p2@c.example"] = atRcpt, atRcpt })
	w.results(players...)
	w.pass(time.Minute)
	w.now = w.now.Add(6 * day)
	w.pass(time.Minute)
	w.set(func() { delete(w.dead, "p1@b.example") })
	if _, err := w.box.Apply(Request{Serials: []uint64{2, 99}}); err == nil || len(w.givenUp()) != 2 {
		t.Fatalf("with a wrong serial: %v, and %v are given up", err, w.givenUp())
	}
	if mails, err := w.box.Apply(Request{Serials: []uint64{2}}); mails != 1 || err != nil {
		t.Fatalf("%d mails, %v", mails, err)
	}
	w.pass(time.Minute)
	w.wantDelivered()
	w.now = w.now.Add(2 * day)
	if w.pass(time.Minute); len(w.givenUp()) > 0 {
		t.Errorf("still kept: %v", w.givenUp())
	}
}

func TestTheOperatorCanEndAStall(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.set(func() { w.account = bounce })
	w.results(eight()...)
	w.pass(day)
	w.set(func() { w.account = accept })
	_, err := w.box.Apply(Request{})
	mailtest.Must(t, err)
	w.pass(5 * time.Second)
	w.wantHealthy("after all was sent again")
	w.wantDelivered()

	w.set(func() { w.account = atData })
	w.results(eight()[0])
	w.pass(time.Minute)
	w.wantStalled("while the text is refused")
	_, err = w.box.Apply(Request{Serials: []uint64{9}, GiveUp: true})
	mailtest.Must(t, err)
	w.pass(time.Minute)
	w.wantHealthy("after the mail was given up")
}

func TestOnlyTheLastSentMailIsKeptForLong(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	w.results(slices.Repeat(eight(), 15)...)
	w.pass(4 * day)
	mailtest.Must(t, w.db.View(func(tx *store.Tx) error {
		first, err := record.FindSent(tx, record.MailID("token0"))
		if kept := record.SentMail.Count(tx); kept != recentMails || first != nil {
			t.Errorf("%d mails are kept, the first as %v", kept, first)
		}
		return err
	}))
}

func TestAMailThatCannotBeComposedIsGivenUpAndStopsNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, Limits{})
	mailtest.Must(t, w.db.Update(func(tx *store.Tx) error {
		return tx.Queue(store.Outgoing{To: "ann@a.example", Body: []byte(`"damaged"`)})
	}))
	w.results(eight()...)
	for range mostAttempts {
		w.pass(time.Second)
		w.now = w.now.Add(time.Hour)
	}
	w.pass(time.Second)
	if w.wantDelivered(); len(w.givenUp()) != 1 || w.stops > 0 {
		t.Errorf("%d stops, and gave up on %v", w.stops, w.givenUp())
	}
}
