package judge

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/txn"
)

// arriving is a mail that reaches the mailbox after a time in which the judge is down.
func (r *rig) arriving(after time.Duration, m outgoing) Incoming {
	r.now = r.now.Add(after)
	return r.letter(m)
}

func TestMailAndDeadlinesAreTakenInTimeOrder(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("italy replies\n\tSET PASSWORD pasta\nitaly replies\n\tCONFIRM")
	backlog := []Incoming{
		r.arriving(72*time.Hour-time.Second, r.orders("france", "A Par - Bur")),
		r.arriving(2*time.Second, r.orders("germany", "A Mun - Bur")),
		r.arriving(time.Second, r.orders("france", "A Mar - Pie")),
		r.arriving(time.Second, outgoing{from: "italy", body: "SIGNON Ivienna pasta\nA Ven - Tyr"}),
	}
	r.now = r.now.Add(10 * 24 * time.Hour)
	r.fetch(backlog...)
	r.play(`gm gets S1901M Results...Army Paris -> Burgundy.
gm gets Army Munich, No Order
gm gets Army Marseilles, No Order
gm gets Deadline: Wed 20 Jan 2027
gm lacks F1901M Results
germany gets These orders are filed for Fall 1901
italy gets These orders are filed for Fall 1901`)
}

func TestNoPhaseIsPlayedPastWhatTheMailboxHasGiven(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	drained := r.now.Add(time.Hour)
	onTime := r.arriving(71*time.Hour, r.orders("france", "A Par - Bur"))
	r.now = r.now.Add(2 * time.Hour)
	txn.Must(r.judge.Advance(r.now, drained))
	r.fetch(onTime)
	r.play("gm gets S1901M Results...Army Paris -> Burgundy.")
}

func TestLongOutageExtendsTheDeadline(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.wait(70 * time.Hour)
	from := r.now
	waiting := r.arriving(3*time.Hour, r.orders("france", "A Par - Bur"))
	r.now = r.now.Add(2 * time.Hour)
	for range 2 { // the daemon may be killed, and report it again
		txn.Check(r.judge.Outage(from, r.now))
	}
	r.fetch(waiting)
	r.play(`everyone gets could not read its mail...Deadline: Thu 7 Jan 2027, 17:00
france gets Spring 1901...A PAR - BUR
gm lacks Results
wait 2h
gm gets S1901M Results...Army Paris -> Burgundy.`)
}

func TestOtherOutagesExtendNothing(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	from := r.now
	r.now = r.now.Add(48 * time.Hour)
	txn.Check(r.judge.Outage(from, r.now))
	r.wait(23*time.Hour + 30*time.Minute)
	from, r.now = r.now, r.now.Add(time.Hour)
	txn.Check(r.judge.Outage(from, r.now))
	r.fetch()
	r.play("gm gets S1901M Results")
	if got := r.all.with("could not read"); len(got) > 0 {
		t.Error(got)
	}
}

func TestClocksStopWhileNoMailCanBeSent(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.wait(70 * time.Hour)
	txn.Check(r.judge.StopClocks(r.now))
	r.wait(5 * time.Hour)
	txn.Check(r.judge.StopClocks(r.now))
	r.play("france replies\n\tA Par - Bur\nfrance gets Spring 1901...A PAR - BUR\ngm gets nothing\nwait 5h\ngm gets nothing")
	for range 2 {
		txn.Check(r.judge.StartClocks(r.now))
	}
	r.fetch()
	r.play(`everyone gets could not send mail for 10 hours...Deadline: Thu 7 Jan 2027, 22:00
wait 1h59m
gm gets nothing
wait 1m
gm gets S1901M Results...Army Paris -> Burgundy.`)
}

func TestNoPhaseIsPlayedBeforeTheResultsBeforeItHaveLeft(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	phase := func() string { return txn.Must(r.judge.Games())[0].Phase }
	// The outbox is not sent while this time passes.
	pass := func(d time.Duration) {
		r.now = r.now.Add(d)
		txn.Must(r.judge.Advance(r.now, r.now))
	}
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(r.reply("gm", "has begun", "PROCESS"))}))
	pass(50 * time.Hour)
	txn.Check(r.judge.StopClocks(r.now))
	pass(10 * time.Hour)
	txn.Check(r.judge.StartClocks(r.now))
	if pass(140 * time.Hour); phase() != "F1901M" {
		t.Fatalf("the phase is %s", phase())
	}
	left := txn.Must(r.judge.Games())[0].Deadline.Sub(r.now.Add(-200 * time.Hour))
	r.fetch()
	r.fetch()
	r.play("everyone gets could not send mail for 8 days")
	if r.wait(left - time.Minute); phase() != "F1901M" {
		t.Fatalf("the phase is %s before the players have had their %v", phase(), left)
	}
	if r.wait(time.Minute); phase() == "F1901M" {
		t.Error("the wait was given back twice")
	}
}

// brittle is Diplomacy that panics on the line "boom", and in playing or thinking
// while it is broken.
type brittle struct {
	movemaker.Movemaker
	broken, suggesting *atomic.Bool
}

type brittlePosition struct {
	movemaker.Position
	movemaker.Computer
	broken, suggesting *atomic.Bool
}

func (b brittle) Open(rules movemaker.Rules, state movemaker.State) (movemaker.Position, error) {
	p, err := b.Movemaker.Open(rules, state)
	computer, _ := p.(movemaker.Computer)
	return brittlePosition{p, computer, b.broken, b.suggesting}, err
}

func (p brittlePosition) Read(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (movemaker.Reading, error) {
	if slices.Contains(lines, "boom") {
		panic("cannot read")
	}
	return p.Position.Read(seat, onFile, lines)
}

func (p brittlePosition) Review(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Sheet, error) {
	if p.broken.Load() && p.suggesting.Load() {
		panic("cannot review")
	}
	return p.Position.Review(seat, onFile)
}

func (p brittlePosition) Play(label movemaker.Label, orders map[movemaker.SeatName]movemaker.Orders) (movemaker.Played, error) {
	if p.broken.Load() && label.Game == "vienna" {
		panic("cannot play")
	}
	return p.Position.Play(label, orders)
}

func (p brittlePosition) Decide(seat movemaker.SeatName, style movemaker.Style, seed uint64) (movemaker.Advice, error) {
	if p.broken.Load() {
		panic("cannot think")
	}
	return p.Computer.Decide(seat, style, seed)
}

func brittleRig(t *testing.T) (*rig, *atomic.Bool) {
	broken := new(atomic.Bool)
	r := seatedRig(t, func(_ *Config, shelf *movemaker.Shelf) { (*shelf)[0] = brittle{(*shelf)[0], broken, new(atomic.Bool)} })
	r.faults = true
	return r, broken
}

func (r *rig) wantLogged(text string) {
	if !strings.Contains(r.log.String(), text) {
		r.t.Errorf("the log lacks %q", text)
	}
}

func TestMailThatPanicsIsSetAsideWhole(t *testing.T) {
	t.Parallel()
	r, _ := brittleRig(t)
	bad := r.letter(r.orders("france", "PRESS TO G\nHello\nENDPRESS\nA Par - Bur\nboom"))
	r.fetch(r.letter(r.orders("italy", "A Ven H")), bad, r.letter(r.orders("turkey", "A Con - Bul")))
	r.play("france gets has set it aside...Nothing was changed\ngermany gets nothing\nitaly gets A VEN H\nturkey gets A CON - BUL")
	r.wantLogged("cannot read")
	r.fetch(bad)
	r.play("france gets nothing")
	r.wantNoFrenchOrders()
}

func TestPhaseThatPanicsPausesOnlyItsGame(t *testing.T) {
	t.Parallel()
	r, broken := brittleRig(t)
	r.send(r.orders("france", "A Par - Bur"))
	r.startGame("other", "")
	broken.Store(true)
	r.play("wait 72h\neveryone gets in vienna...has paused it. No orders are lost\neveryone gets TEST:other - S1901M Results")
	r.wantLogged("cannot play")
	broken.Store(false)
	r.play("gm replies to has paused it\n\tRESUME\n\tPROCESS\nfrance gets TEST:vienna - S1901M Results...Army Paris -> Burgundy.")
}

func TestFaultWithASuggestionPendingPausesTheGameOnce(t *testing.T) {
	t.Parallel()
	r, broken := brittleRig(t)
	r.play("gm replies\n\tSET SUGGEST")
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(r.orders("france", "SUGGEST"))}))
	broken.Store(true)
	r.judge.service.Shelf[0].(brittle).suggesting.Store(true)
	for range 3 {
		txn.Must(r.judge.Think(r.now))
	}
	r.collect()
	if got := r.all.to("germany").with("has paused it"); len(got) != 1 {
		t.Errorf("Germany is told %d times", len(got))
	}
}

func TestComputerThatFailsHoldsUpNobody(t *testing.T) {
	t.Parallel()
	r, broken := brittleRig(t)
	broken.Store(true)
	r.play(`ann writes PRACTICE France
ann replies
	A Par - Bur
	A Mar - Spa
	F Bre - MAO
ann gets S1901M Results...Army Paris -> Burgundy.`)
	r.wantLogged("a computer player failed")
}
