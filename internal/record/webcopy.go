package record

import (
	"crypto/sha256"
	"errors"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/store"
)

const webCopyTopic store.Topic = "web copy"

// webCopyWait is how long a copy waits for a mailbox that will not take it.
const webCopyWait = 24 * time.Hour

// A WebChange is what a player did to their desk on a page. One of its parts is set.
type WebChange struct {
	At      time.Time          `json:"at"`
	Game    string             `json:"game"`
	Era     int                `json:"era,omitempty"`
	Turn    int                `json:"turn"`
	Phase   movemaker.PhaseID  `json:"phase"`
	Seat    movemaker.SeatName `json:"seat"`
	Address Address            `json:"address"`

	Orders *WebOrders `json:"orders,omitempty"`
	Wait   *bool      `json:"wait,omitempty"`
	// Draw points to an empty list if the vote was withdrawn.
	Draw *[]movemaker.SeatName `json:"draw,omitempty"`
}

// WebOrders are all of a seat's orders, as a page left them.
type WebOrders struct {
	Filed movemaker.Orders `json:"filed,omitzero"`
	Draft bool             `json:"draft,omitempty"`
	// Asking is set if they left a question open.
	Asking bool `json:"asking,omitempty"`
	// Chosen are those that the page changed, and Waiting the [Held.Mail] of each mail
	// that was still held.
	Chosen  []string `json:"chosen,omitempty"`
	Waiting []uint32 `json:"waiting,omitempty"`
}

// A WebCopy is a sealed [WebChange]. It is left in the judge's mailbox, where a
// restored judge finds it among the mail of its time.
type WebCopy struct {
	At     time.Time `json:"at"`
	Sealed string    `json:"sealed"`
}

// Digest is the copy's among the handled mail.
func (c WebCopy) Digest() store.Digest { return sha256.Sum256([]byte(c.Sealed)) }

// key sorts copies by their time.
func (c WebCopy) key() string {
	return c.At.UTC().Format("20060102150405.000000000") + c.Sealed[:16]
}

// QueueWebCopy keeps the copy of a change that has taken effect, until it is in the mailbox.
func (l *Ledger) QueueWebCopy(c WebCopy) error {
	l.MarkHandled(c.Digest(), c.At)
	return PutNote(l, webCopyTopic, c.key(), c, c.At.Add(webCopyWait))
}

// QueuedWebCopies returns the oldest copies that are not yet in the mailbox, up to a number.
func QueuedWebCopies(db *store.DB, most int) (copies []WebCopy, err error) {
	err = db.View(func(tx *store.Tx) error {
		for key := range tx.Notes(webCopyTopic) {
			c, err := Note[WebCopy](NewLedger(tx), webCopyTopic, key)
			if err != nil {
				return err
			}
			if copies = append(copies, *c); len(copies) == most {
				break
			}
		}
		return nil
	})
	return copies, err
}

// DequeueWebCopies forgets copies that are in the mailbox.
func DequeueWebCopies(db *store.DB, copies []WebCopy) error {
	return db.Update(func(tx *store.Tx) (err error) {
		for _, c := range copies {
			err = errors.Join(err, tx.PutNote(webCopyTopic, c.key(), nil, time.Time{}))
		}
		return err
	})
}
