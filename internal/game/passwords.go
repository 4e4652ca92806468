package game

import (
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

const hashCost = 50 * txn.Millisecond

// Hash hashes a password. The empty password has the empty hash. It names its
// owner, so that two people with one password get two salts.
func (gs *Games) Hash(owner, password string) record.Hash {
	if password == "" {
		return ""
	}
	type hashing struct{ owner, password string }
	return txn.Slowly(gs.Tx, hashing{owner, password}, hashCost, func() record.Hash { return gs.Service.Passwords.Hash(password) })
}

// Fits checks a password. Nothing fits the empty hash.
func (gs *Games) Fits(hash record.Hash, password string) bool {
	if hash == "" || password == "" {
		return false
	}
	type guess struct {
		hash     record.Hash
		password string
	}
	passwords := gs.Service.Passwords
	return passwords.Known(hash, password) ||
		txn.Slowly(gs.Tx, guess{hash, password}, hashCost, func() bool { return passwords.Check(hash, password) })
}
