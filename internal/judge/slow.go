package judge

import (
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// slowResults keeps what was worked out between two attempts at a job. A job
// that finds no result here is abandoned with the slowWork that will supply it.
type slowResults struct {
	hashes    map[hashing]record.Hash
	checked   map[guess]bool
	decisions map[decision]movemaker.Advice
}

// A hashing names its owner, so that two people with one password get two salts.
type hashing struct {
	owner    string
	password string
}

type guess struct {
	hash     record.Hash
	password string
}

func newSlowResults() *slowResults {
	return &slowResults{map[hashing]record.Hash{}, map[guess]bool{}, map[decision]movemaker.Advice{}}
}

func slowly[K comparable, V any](results map[K]V, key K, compute func() V) V {
	result, ok := results[key]
	if !ok {
		panic(slowWork(func() { results[key] = compute() }))
	}
	return result
}

// hash hashes a password. The empty password has the empty hash.
func (w *work) hash(owner, password string) record.Hash {
	if password == "" {
		return ""
	}
	return slowly(w.slow.hashes, hashing{owner, password}, func() record.Hash { return w.passwords.Hash(password) })
}

// fits checks a password. Nothing fits the empty hash.
func (w *work) fits(hash record.Hash, password string) bool {
	if hash == "" || password == "" {
		return false
	}
	return w.passwords.Known(hash, password) ||
		slowly(w.slow.checked, guess{hash, password}, func() bool { return w.passwords.Check(hash, password) })
}
