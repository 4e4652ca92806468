package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// A Lane is a queue of the outbox.
type Lane uint8

// The lanes. Their values are part of the stored format.
const (
	Answers Lane = iota // to the members of games, for their mail
	Reports             // to the members of games, unasked
	// Strangers holds the mail to everyone else, and requests to addresses that
	// somebody else named. It leaves last, and may be dropped.
	Strangers
)

// Outgoing is one mail to one recipient, waiting to be sent.
type Outgoing struct {
	Serial   uint64    `json:"serial"` // given by Queue; safe to log
	Lane     Lane      `json:"lane"`
	To       string    `json:"to"`
	Queued   time.Time `json:"queued"`
	Attempts int       `json:"attempts,omitempty"`
	// NotBefore is set by Retry.
	NotBefore time.Time       `json:"not_before,omitzero"`
	Body      json.RawMessage `json:"body"`
}

func (o Outgoing) key() []byte {
	return binary.BigEndian.AppendUint64(appendTime([]byte{byte(o.Lane)}, o.NotBefore), o.Serial)
}

// Queue adds a mail to the outbox.
func (tx *Tx) Queue(o Outgoing) (err error) {
	outbox := tx.bucket(outboxBucket)
	outbox.FillPercent = 0.9 // mail is added in key order
	if o.Serial, err = outbox.NextSequence(); err != nil {
		return err
	}
	return putJSON(outbox, o.key(), o)
}

// Outbox returns up to limit mails that may be sent now, in the order to send
// them.
func (tx *Tx) Outbox(now time.Time, limit int) ([]Outgoing, error) {
	var ready []Outgoing
	for _, lane := range []Lane{Answers, Reports, Strangers} {
		for k, v := range tx.scan(outboxBucket, []byte{byte(lane)}) {
			if len(ready) == limit || readTime(k).After(now) {
				break
			}
			var o Outgoing
			if err := json.Unmarshal(v, &o); err != nil {
				return nil, fmt.Errorf("outbox: %w", err)
			}
			ready = append(ready, o)
		}
	}
	return ready, nil
}

// Dequeue removes a mail that was sent or given up.
func (tx *Tx) Dequeue(o Outgoing) error { return tx.bucket(outboxBucket).Delete(o.key()) }

// Retry counts a failed attempt, and keeps the mail back until a later time.
func (tx *Tx) Retry(o Outgoing, notBefore time.Time) error {
	err := tx.Dequeue(o)
	o.Attempts++
	o.NotBefore = notBefore
	return errors.Join(err, putJSON(tx.bucket(outboxBucket), o.key(), o))
}

// Queued counts the mails in the outbox: all, and those that failed before.
func (tx *Tx) Queued() (all, retrying int) {
	for k := range tx.scan(outboxBucket, nil) {
		all++
		if readTime(k[1:]).Unix() > 0 {
			retrying++
		}
	}
	return all, retrying
}
