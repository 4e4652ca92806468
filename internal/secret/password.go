package secret

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"strings"
	"sync"

	"pbem.example/judge/internal/record"
)

// Rounds is the cost of a new password hash.
const Rounds = 200_000

const hashLayout = "pbkdf2-sha256 %d %s %x"

// derive ignores letter case, as the classic judges do: phones capitalise.
func derive(password, salt string, rounds int) []byte {
	sum, err := pbkdf2.Key(sha256.New, strings.ToLower(password), []byte(salt), rounds, sha256.Size)
	if err != nil {
		panic(err) // only for a length that SHA-256 cannot give
	}
	return sum
}

// Passwords hashes and checks passwords, which is slow. It remembers those that
// it found right, in memory only. It is safe for concurrent use.
type Passwords struct {
	rounds int
	mu     sync.Mutex
	right  map[[sha256.Size]byte]struct{}
}

// maxRemembered is above the seats of 10,000 games.
const maxRemembered = 100_000

// NewPasswords makes hashes of the given cost.
func NewPasswords(rounds int) *Passwords {
	return &Passwords{rounds: rounds, right: map[[sha256.Size]byte]struct{}{}}
}

func fingerprint(hash record.Hash, password string) [sha256.Size]byte {
	return sha256.Sum256([]byte(string(hash) + "\x00" + strings.ToLower(password)))
}

// Hash salts and hashes a password.
func (p *Passwords) Hash(password string) record.Hash {
	salt := rand.Text()
	hash := record.Hash(fmt.Sprintf(hashLayout, p.rounds, salt, derive(password, salt, p.rounds)))
	p.remember(hash, password)
	return hash
}

// Check reports whether a password fits a hash.
func (p *Passwords) Check(hash record.Hash, password string) bool {
	var (
		rounds int
		salt   string
		sum    []byte
	)
	if _, err := fmt.Sscanf(string(hash), hashLayout, &rounds, &salt, &sum); err != nil {
		return false
	}
	if subtle.ConstantTimeCompare(sum, derive(password, salt, rounds)) != 1 {
		return false
	}
	p.remember(hash, password)
	return true
}

// Known reports at once whether a password has been found to fit a hash.
func (p *Passwords) Known(hash record.Hash, password string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, ok := p.right[fingerprint(hash, password)]
	return ok
}

func (p *Passwords) remember(hash record.Hash, password string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.right) >= maxRemembered {
		clear(p.right)
	}
	p.right[fingerprint(hash, password)] = struct{}{}
}
