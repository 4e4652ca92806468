package movemaker

// A Comparer is the part of a [Movemaker] that says whether two documents mean the
// same. Their bytes cannot: a later program may write fields that an earlier did not.
type Comparer interface {
	// SamePosition leaves out what stories and computer players remember.
	SamePosition(rules Rules, a, b State) (bool, error)
	// SameOutcomes compares what was ordered and what came of it, and leaves out
	// what only explains that.
	SameOutcomes(a, b Record) (bool, error)
}
