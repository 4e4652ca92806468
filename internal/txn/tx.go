package txn

import (
	"log/slog"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A Tx is a job in progress.
type Tx struct {
	// Store is for reading the indexes. Writes go through Ledger.
	Store  *store.Tx
	Ledger *record.Ledger
	// Now is the time, and At when the job took place.
	Now, At time.Time

	commit *commit
	last   []func()
	log    []logLine
	// anyway are the quotas to count even if all else is discarded.
	anyway []Quota
	// worked is the cost of this attempt, and repeated that of the earlier ones.
	worked, repeated Cost
}

type logLine func(*slog.Logger)

func (c *commit) begin(at time.Time) *Tx {
	return &Tx{Store: c.store, Ledger: record.NewLedger(c.store), Now: c.now, At: at, commit: c}
}

// AtEnd has work done when the job is otherwise complete.
func (tx *Tx) AtEnd(work func()) { tx.last = append(tx.last, work) }

func (tx *Tx) post() {
	for _, work := range tx.last {
		work()
	}
	for _, q := range tx.anyway {
		tx.Spend(q)
	}
	CheckStore(tx.Ledger.Post())
	tx.commit.log = append(tx.commit.log, tx.log...)
}

// Discard forgets all that the job has done so far.
func (tx *Tx) Discard() {
	tx.worked = tx.work()
	tx.Ledger, tx.last, tx.log = record.NewLedger(tx.Store), nil, nil
}

// First runs another job to its end. That one stands whatever becomes of this one.
func (tx *Tx) First(job Job) {
	need, err := tx.commit.attempt(job)
	CheckStore(err)
	if need != nil {
		panic(need)
	}
}

// Info writes a line to the operator's log once the job is stored.
func (tx *Tx) Info(message string, args ...any) {
	tx.log = append(tx.log, func(log *slog.Logger) { log.Info(message, args...) })
}

// Warn is [Tx.Info] for a warning.
func (tx *Tx) Warn(message string, args ...any) {
	tx.log = append(tx.log, func(log *slog.Logger) { log.Warn(message, args...) })
}

// Error is [Tx.Info] for a fault.
func (tx *Tx) Error(message string, args ...any) {
	tx.log = append(tx.log, func(log *slog.Logger) { log.Error(message, args...) })
}

// slowResults keeps what was worked out between two attempts at a job, under
// keys of the callers' own types.
type slowResults map[any]any

// Slowly returns the result of work that is too slow for a transaction. The
// first time, it abandons the job, which starts again when the result is there.
func Slowly[K comparable, V any](tx *Tx, key K, cost Cost, compute func() V) V {
	tx.repeated += tx.work() + cost
	results := tx.commit.slow
	result, ok := results[key]
	if !ok {
		panic(slowWork(func() { results[key] = compute() }))
	}
	return result.(V)
}
