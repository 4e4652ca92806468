package judge

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A job is one thing that takes effect whole or not at all: a mail, a game's
// due events, a computer's move.
type job struct {
	at time.Time // when it took place, which decides whether it was in time
	do func(*work)
	// fail runs in its place if do comes to a fault.
	fail func(w *work, fault error)
}

// work is a job in progress. Nothing of it reaches the transaction before post.
//
// Code that works on it does not pass up errors that no mail can cause, such as
// a damaged record. It calls check, which abandons the job as a panic would.
type work struct {
	*Judge
	tx      *store.Tx
	ledger  *record.Ledger
	now, at time.Time
	slow    *slowResults
	games   []*game
	// timekeeping is set in the job that takes a game's due events.
	timekeeping bool
}

// The ways in which a job is abandoned, besides a fault.
type (
	// slowWork must be done outside the transaction; the job then starts again.
	slowWork func()
	// storeFailure abandons the whole transaction.
	storeFailure struct{ error }
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// optional is like must, but gives nil for a record that does not exist.
func optional[T any](value *T, err error) *T {
	if errors.Is(err, record.ErrMissing) {
		return nil
	}
	return must(value, err)
}

// transact runs jobs in order, as many in one commit as need no slow work. An
// error is the store's; the jobs of earlier commits stay done.
func (j *Judge) transact(now time.Time, jobs ...job) error {
	slow := newSlowResults()
	for len(jobs) > 0 {
		var need slowWork
		err := j.db.Update(func(tx *store.Tx) (err error) {
			for len(jobs) > 0 {
				if need, err = j.attempt(tx, now, slow, jobs[0]); need != nil || err != nil {
					break
				}
				jobs = jobs[1:]
			}
			return err
		})
		if err != nil {
			return err
		}
		if need != nil {
			need()
		}
	}
	return nil
}

func (j *Judge) attempt(tx *store.Tx, now time.Time, slow *slowResults, todo job) (slowWork, error) {
	w := &work{Judge: j, tx: tx, ledger: record.NewLedger(tx), now: now, at: todo.at, slow: slow}
	need, err := w.try(todo.do)
	if _, fatal := errors.AsType[storeFailure](err); err == nil || fatal || todo.fail == nil {
		return need, err
	}
	fault := err
	w.reset()
	need, err = w.try(func(w *work) { todo.fail(w, fault) })
	if _, fatal := errors.AsType[storeFailure](err); err != nil && !fatal {
		j.log.Error("a fault could not be reported", "error", err)
		return nil, nil
	}
	return need, err
}

func (w *work) try(do func(*work)) (need slowWork, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case slowWork:
			need = cause
		case storeFailure:
			err = cause
		default:
			err = faultOf(cause)
		}
	}()
	do(w)
	w.post()
	return nil, nil
}

func faultOf(panicked any) error { return fmt.Errorf("%v\n%s", panicked, debug.Stack()) }

// post writes the work to the transaction.
func (w *work) post() {
	for _, g := range w.games {
		g.noteReadiness()
		check(w.ledger.PutGame(g.Game, g.head()))
	}
	stored(w.ledger.Post())
}

func stored(err error) {
	if err != nil {
		panic(storeFailure{err})
	}
}

// reset forgets all that the work has done.
func (w *work) reset() {
	w.ledger, w.games = record.NewLedger(w.tx), nil
}

// view runs work that changes nothing and needs nothing slow.
func (j *Judge) view(do func(*work)) error {
	return j.db.View(func(tx *store.Tx) error {
		_, err := (&work{Judge: j, tx: tx, ledger: record.NewLedger(tx)}).try(do)
		return err
	})
}

// peek reads a game as it is stored, or nil. Changes to it are not kept.
func (w *work) peek(name string) *game {
	for _, g := range w.games {
		if g.Name == name {
			return g
		}
	}
	if stored := optional(w.ledger.Game(name)); stored != nil {
		return &game{Game: stored, w: w}
	}
	return nil
}

// game reads a game in order to change it, or nil. Whatever was due in it before
// this work took place is done first, as a job of its own: that keeps a game's
// mail and deadlines in time order.
func (w *work) game(name string) *game {
	g := w.peek(name)
	if g == nil || g.kept {
		return g
	}
	if due, _ := g.nextEvent(); !w.timekeeping && !due.IsZero() && !due.After(w.at) && w.stoppedSince().IsZero() {
		need, err := w.attempt(w.tx, w.now, w.slow, timekeeping(name, w.at))
		stored(err)
		if need != nil {
			panic(need)
		}
		g = w.peek(name)
	}
	return w.keep(g)
}

// keep makes the changes to a game part of the work.
func (w *work) keep(g *game) *game {
	g.w, g.kept = w, true
	w.games = append(w.games, g)
	return g
}
