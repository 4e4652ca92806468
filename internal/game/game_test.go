package game_test

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/audit"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// A table is one game, played through its operations alone.
type table struct {
	t       *testing.T
	service *game.Service
	now     time.Time
}

func newTable(t *testing.T) *table {
	db, words := txn.Must(record.Open(filepath.Join(t.TempDir(), "judge.db"))), templates.Builtin()
	t.Cleanup(func() { txn.Check(db.Close()) })
	shelf := movemaker.Shelf{txn.Must(diplomacy.New(words, diplomacy.Options{}))}
	jobs := txn.Runner{DB: db, Log: slog.New(slog.DiscardHandler)}
	return &table{t, txn.Must(game.NewService(game.Config{Address: "judge@example.org"}, jobs, shelf, words)), time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)}
}

func address(who movemaker.SeatName) record.Address {
	return record.Address(strings.ToLower(string(who)) + "@example.org")
}

// try runs one job, and wants it refused for a reason, or with nil not at all.
func (tb *table) try(want error, do func(*game.Games) (*game.Actor, error)) {
	tb.t.Helper()
	var got error
	txn.Check(tb.service.Jobs.Run(tb.now, txn.Job{At: tb.now, Do: func(tx *txn.Tx) {
		var a *game.Actor
		if a, got = do(tb.service.In(tx)); got == nil {
			a.Finish()
		}
	}}))
	if !errors.Is(got, want) {
		tb.t.Fatalf("got %v, want %v", got, want)
	}
}

func (tb *table) join(who, seat movemaker.SeatName, want error) {
	tb.t.Helper()
	tb.try(want, func(gs *game.Games) (*game.Actor, error) {
		joined, err := txn.Must(gs.Apply("vienna", game.Applicant{Address: address(who)}, true)).Join(seat)
		return joined.Actor, err
	})
}

func (tb *table) as(who movemaker.SeatName, want error, do func(*game.Actor) (game.Report, error)) {
	tb.t.Helper()
	tb.try(want, func(gs *game.Games) (*game.Actor, error) {
		g := gs.Open("vienna")
		a := g.As(g.Record.MemberAt(address(who)))
		_, err := do(a)
		return a, err
	})
}

func (tb *table) record() (r *record.Game) {
	txn.Check(tb.service.View(func(gs *game.Games) { r = gs.Peek("vienna").Record }))
	return r
}

// emptyOutbox lets the clock run, which waits for unsent results.
func (tb *table) emptyOutbox() {
	txn.Check(tb.service.Jobs.DB.Update(func(tx *store.Tx) error {
		for _, o := range txn.Must(tx.Outbox(tb.now, 1000)) {
			txn.Check(tx.Dequeue(o))
		}
		return nil
	}))
}

func orders(lines ...string) func(*game.Actor) (game.Report, error) {
	return func(a *game.Actor) (game.Report, error) {
		_, err := a.FileOrders(lines, true)
		return nil, err
	}
}

func TestGameFromCreationToADraw(t *testing.T) {
	tb := newTable(t)
	tb.try(nil, func(gs *game.Games) (*game.Actor, error) {
		maker, variant := gs.Service.DefaultVariant()
		a, _, err := gs.Create("vienna", maker, variant, false, game.Applicant{Address: address("Austria")})
		return a, err
	})
	powers := tb.record().SurvivorNames()
	tb.join("France", "France", nil)
	tb.join("Italy", "France", game.SeatTaken)
	tb.as("France", game.NotStarted, orders("A Par - Bur"))
	for _, power := range slice.Filter(powers, func(name movemaker.SeatName) bool { return name != "France" }) {
		tb.join(power, power, nil)
	}

	tb.as("France", nil, orders("A Mar - Spa"))
	process := func(a *game.Actor) (game.Report, error) { return a.Process("S1901M") }
	tb.as("France", game.NotEntitled, process)
	tb.as("Austria", game.NeedsSecond, process)
	tb.as("Austria", nil, func(a *game.Actor) (game.Report, error) {
		a.Seconded = true
		return process(a)
	})
	tb.as("Austria", game.OtherPhase, process)
	tb.emptyOutbox()
	tb.now = tb.record().Timing.Deadline
	txn.Must(tb.service.Advance(tb.now, tb.now))
	if r := tb.record(); r.Phase.ID != "W1901A" || r.Standing.Of("France").Score != 4 {
		t.Fatalf("after the deadline it is %s, and the standing is %v", r.Phase.ID, r.Standing)
	}

	tb.as("France", game.DrawIncludesAll, func(a *game.Actor) (game.Report, error) { return a.VoteDraw(powers[:3]) })
	for _, power := range powers {
		if tb.record().Stage != record.Running {
			t.Fatalf("the game ended before %s voted", power)
		}
		tb.as(power, nil, func(a *game.Actor) (game.Report, error) { return a.VoteDraw(powers) })
	}
	if outcome := tb.record().Outcome; outcome == nil || outcome.Ending != record.Draw || !slices.Equal(outcome.Winners, powers) {
		t.Fatalf("the outcome is %+v", outcome)
	}
	tb.as("France", game.GameOver, orders("Build A Mar"))
	if _, turns, err := audit.Verify(tb.service); turns != 2 || err != nil {
		t.Errorf("%d turns: %v", turns, err)
	}
}

func TestUndoAfterAPageTookAnOrderBack(t *testing.T) {
	tb := newTable(t)
	tb.try(nil, func(gs *game.Games) (*game.Actor, error) {
		maker, variant := gs.Service.DefaultVariant()
		a, _, err := gs.Practice(maker, variant, "France", game.Applicant{Address: address("France")})
		return a, err
	})
	as := func(do func(*game.Actor) error) (onFile []string) {
		tb.try(nil, func(gs *game.Games) (*game.Actor, error) {
			g := gs.Open("practice1")
			a := g.As(g.Record.MemberAt(address("France")))
			err := do(a)
			onFile = g.Sheet(a.Seat()).Orders
			return a, err
		})
		return onFile
	}
	before := as(func(a *game.Actor) error {
		_, err := a.FileOrders([]string{"A Par - Bur", "A Mar - Spa", "F Bre - MAO"}, true)
		return err
	})
	left := as(func(a *game.Actor) error {
		_, err := a.Choose(game.Page{Choices: []game.Choice{{Shown: a.Game.Menu(a.Seat()).Decisions[0].Filed.Notation}, {}, {}}})
		return err
	})
	undone := as(func(a *game.Actor) error {
		_, err := a.Undo()
		return err
	})
	if len(before) != 3 || len(left) != 2 || !slices.Equal(undone, before) {
		t.Errorf("on file were %q, after the page %q, and after UNDO %q", before, left, undone)
	}
}
