package txn

// Cost measures work, in units of about 10 ns: what it takes to decode a byte of a
// record. It is counted and not timed, so a job that is run again does the same.
type Cost int

// Millisecond is about a millisecond's work.
const Millisecond Cost = 100_000

// Budget is what one job should cost. Whoever runs an open-ended list of steps asks
// [Tx.Spent] between them, and keeps each step well below it.
const Budget = 300 * Millisecond

// Charge counts work other than reading and writing records, which counts by itself.
func (tx *Tx) Charge(c Cost) { tx.worked += c }

// Spent reports whether the job has used its [Budget]. Discarded work counts, and so
// does every attempt that [Slowly] abandons.
func (tx *Tx) Spent() bool { return tx.work()+tx.repeated >= Budget }

func (tx *Tx) work() Cost { return tx.worked + Cost(tx.Ledger.Traffic) }
