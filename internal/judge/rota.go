package judge

import (
	"sync"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A rota takes the games that wait for a computer in turn, so that a busy one
// starves no other.
type rota struct {
	mu   sync.Mutex
	last string
}

func (r *rota) next(tx *store.Tx) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := ""
	for name := range tx.Tagged(record.Thinking) {
		if next == "" || name > r.last {
			next = name
		}
		if name > r.last {
			break
		}
	}
	r.last = next
	return next
}
