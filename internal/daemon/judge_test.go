package daemon

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/mancala"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/templates"
)

// A brittle movemaker panics when a game is set up, while it is told to.
type brittle struct {
	movemaker.Movemaker
	broken atomic.Bool
}

func (b *brittle) Rules(variant string, previous movemaker.Rules) (movemaker.Rules, error) {
	if b.broken.Load() {
		panic("broken")
	}
	return b.Movemaker.Rules(variant, previous)
}

// withRealJudge starts a rig whose mail goes back to its post office, with a game running.
func withRealJudge(t *testing.T) (*rig, *demo.Table, *brittle) {
	r, words := newRig(t), templates.Builtin()
	maker := &brittle{Movemaker: mancala.New(words)}
	var err error
	r.judge, err = judge.New(judge.Config{Address: address, Code: "JUDGE", Zone: time.UTC}, r.db, movemaker.Shelf{maker}, words, r.logger())
	mailtest.Must(t, err)
	r.out = mailtest.NewLine(t, r.office.Addresses.SMTP)
	r.options.SMTP.Address = r.out.Address
	r.start()
	table, err := demo.Gather(mailtest.Context(t), r.office.Addresses, address, "seeds", maker)
	mailtest.Must(t, err)
	t.Cleanup(table.Close)
	return r, table, maker
}

func (r *rig) awaitLetter(p *postoffice.Person, words string) {
	r.Helper()
	if _, err := p.Await(mailtest.Context(r), func(l postoffice.Letter) bool { return strings.Contains(l.Text, words) }); err != nil {
		r.Fatalf("%s was not told %q: %v", p.Address, words, err)
	}
}

func (r *rig) write(p *postoffice.Person, text string) {
	_, err := p.Write(r.Context(), "Hello", text)
	mailtest.Must(r, err)
}

// awaitOpeningSent waits for one round of sending after the opening's. The outbox is empty
// just before the judge hears of that, and a jump then would count as time spent sending.
func (r *rig) awaitOpeningSent(table *demo.Table) {
	r.Helper()
	r.awaitEmptyOutbox()
	r.write(table.Master, "WHOIS nobody@example.org")
	r.awaitLetter(table.Master, "nobody@example.org")
	r.awaitEmptyOutbox()
}

func TestAMailThatPanicsIsSetAside(t *testing.T) {
	r, table, maker := withRealJudge(t)
	maker.broken.Store(true)
	r.write(table.Master, "CREATE doomed")
	r.awaitLetter(table.Master, "set it aside")
	maker.broken.Store(false)
	r.write(table.Master, "CREATE sound")
	r.awaitLetter(table.Master, "sound")
	if s := r.status(); len(s.Games) != 2 || !s.Healthy {
		t.Errorf("got %+v", s)
	}
}

func TestADeadlineThatTheClockJumpedOverIsExtended(t *testing.T) {
	r, table, _ := withRealJudge(t)
	r.awaitOpeningSent(table)
	before := r.status().Games[0]
	r.jump(time.Until(before.Deadline) + time.Hour)
	for _, p := range table.Players {
		r.awaitLetter(p.Person, "is extended")
	}
	if after := r.status().Games[0]; after.Phase != before.Phase || !after.Deadline.After(r.now()) {
		t.Errorf("from %+v to %+v", before, after)
	}
}

func TestAStalledOutboxGivesTheTimeBack(t *testing.T) {
	r, table, _ := withRealJudge(t)
	r.awaitOpeningSent(table)
	before := r.status().Games[0]
	r.out.Set(mailtest.Dead)
	r.write(table.Master, "LIST")
	mailtest.Eventually(t, "the clocks stop", func() bool { return !r.status().ClocksStopped.IsZero() })
	r.jump(5 * time.Hour)
	r.out.Set(mailtest.Sound)
	r.awaitLetter(table.Players[0].Person, "could not send mail")
	if moved := r.status().Games[0].Deadline.Sub(before.Deadline); moved.Round(time.Hour) != 5*time.Hour {
		t.Errorf("the deadline moved by %v", moved)
	}
}
