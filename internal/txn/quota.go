package txn

import (
	"slices"
	"time"

	"pbem.example/judge/internal/record"
)

// A Quota allows so many of a thing in a period, which begins with the first.
type Quota struct {
	Key    string
	Limit  int
	Period time.Duration
}

func (tx *Tx) tally(q Quota) record.Tally {
	if t := Optional(record.Note[record.Tally](tx.Ledger, record.QuotaTopic, q.Key)); t != nil && tx.At.Before(t.Until) {
		return *t
	}
	return record.Tally{Until: tx.At.Add(q.Period)}
}

// Exhausted reports whether a quota allows no more.
func (tx *Tx) Exhausted(q Quota) bool { return tx.tally(q).Count >= q.Limit }

// Spend counts one more, and returns by how many that is past the limit.
func (tx *Tx) Spend(q Quota) (excess int) {
	t := tx.tally(q)
	t.Count++
	Check(record.PutNote(tx.Ledger, record.QuotaTopic, q.Key, t, t.Until))
	return max(t.Count-q.Limit, 0)
}

// SpendAll counts one more in each quota if all allow that, and reports whether they do.
func (tx *Tx) SpendAll(quotas ...Quota) bool {
	if slices.ContainsFunc(quotas, tx.Exhausted) {
		return false
	}
	for _, q := range quotas {
		tx.Spend(q)
	}
	return true
}

// Reset makes a quota allow its whole limit again.
func (tx *Tx) Reset(q Quota) { tx.Ledger.DeleteNote(record.QuotaTopic, q.Key) }

// SpendAnyway counts one more at the end of the job, even after [Tx.Discard].
func (tx *Tx) SpendAnyway(q Quota) { tx.anyway = append(tx.anyway, q) }
