// Package txn runs jobs: pieces of work that are stored whole or not at all. It
// is the only package that recovers from a panic.
//
// A job may be run several times and dropped at any point, so it has no effect
// but through its [Tx]: what it writes and what it logs both wait for the commit.
// Code in a job does not pass up errors that no input can cause, such as a
// damaged record. It calls [Check], which abandons the job.
package txn

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A Job is one thing that takes effect whole or not at all: a mail, a game's
// due events, a computer's move.
type Job struct {
	At time.Time // when it took place, which decides whether it was in time
	Do func(*Tx)
	// Fail, if set, runs in its place if Do comes to a fault.
	Fail func(tx *Tx, fault error)
}

// A Runner runs jobs on one database. It is safe for concurrent use.
type Runner struct {
	DB  *store.DB
	Log *slog.Logger
}

// The ways in which a job is abandoned, besides a fault.
type (
	// slowWork must be done outside the transaction; the job then starts again.
	slowWork func()
	// storeFailure abandons the whole transaction.
	storeFailure struct{ cause error }
)

func (f storeFailure) Error() string { return f.cause.Error() }
func (f storeFailure) Unwrap() error { return f.cause }

// A commit is one write transaction, with what its jobs want logged after it.
type commit struct {
	store *store.Tx
	now   time.Time
	slow  slowResults
	log   []logLine
}

// Run runs jobs in order, as many in one commit as need no slow work. An error
// is the store's, or the fault of a job without Fail; earlier commits stay done.
func (r Runner) Run(now time.Time, jobs ...Job) error {
	slow := slowResults{}
	for len(jobs) > 0 {
		var need slowWork
		c := &commit{now: now, slow: slow}
		err := r.DB.Update(func(tx *store.Tx) (err error) {
			for c.store = tx; len(jobs) > 0; jobs = jobs[1:] {
				if need, err = c.attempt(jobs[0]); need != nil || err != nil {
					break
				}
			}
			return err
		})
		if err != nil {
			return err
		}
		for _, line := range c.log {
			line(r.Log)
		}
		if need != nil {
			need()
		}
	}
	return nil
}

// View runs work that changes nothing and needs nothing slow.
func (r Runner) View(do func(*Tx)) error {
	return r.DB.View(func(tx *store.Tx) error {
		return Guard(func() error {
			do((&commit{store: tx}).begin(time.Time{}))
			return nil
		})
	})
}

func (c *commit) attempt(job Job) (slowWork, error) {
	need, fault := c.try(job.At, job.Do)
	if _, fatal := errors.AsType[storeFailure](fault); fault == nil || fatal || job.Fail == nil {
		return need, fault
	}
	need, err := c.try(job.At, func(tx *Tx) { job.Fail(tx, fault) })
	if _, fatal := errors.AsType[storeFailure](err); err != nil && !fatal {
		c.log = append(c.log, func(log *slog.Logger) { log.Error("a fault could not be reported", "fault", fault, "error", err) })
		return nil, nil
	}
	return need, err
}

func (c *commit) try(at time.Time, do func(*Tx)) (need slowWork, err error) {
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
	tx := c.begin(at)
	do(tx)
	tx.post()
	return nil, nil
}

// ErrPanic is wrapped by the error that is made of a panic.
var ErrPanic = errors.New("panic")

func faultOf(cause any) error { return fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack()) }

// Guard runs work outside any job, and turns a panic into an error.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = faultOf(cause)
		}
	}()
	return work()
}

// Check abandons the job with a fault if there is an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is [Check] for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Optional is like [Must], but gives nil for a record that does not exist.
func Optional[T any](value *T, err error) *T {
	if errors.Is(err, record.ErrMissing) {
		return nil
	}
	return Must(value, err)
}

// CheckStore abandons the whole transaction if the store has failed.
func CheckStore(err error) {
	if err != nil {
		panic(storeFailure{err})
	}
}
