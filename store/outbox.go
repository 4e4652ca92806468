package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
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
	// Reason is why the last attempt failed.
	Reason string `json:"reason,omitempty"`
	// Bounces counts how often the mail was sent and came back.
	Bounces int `json:"bounces,omitempty"`
	// Tag, if set, lets [Tx.Unsent] find the mail.
	Tag Tag `json:"tag,omitempty"`
}

func (o Outgoing) key() []byte {
	return binary.BigEndian.AppendUint64(appendTime([]byte{byte(o.Lane)}, o.NotBefore), o.Serial)
}

// unsentBucket is the index of tagged mail that is not kept back. It is made on
// first use.
const unsentBucket bucket = "unsent"

func (o Outgoing) tagKey() []byte {
	return binary.BigEndian.AppendUint64(prefix(string(o.Tag)), o.Serial)
}

// Queue adds a mail to the outbox.
func (tx *Tx) Queue(o Outgoing) (err error) {
	outbox := tx.bucket(outboxBucket)
	outbox.FillPercent = 0.9 // mail is added in key order
	if o.Serial, err = outbox.NextSequence(); err != nil {
		return err
	}
	return tx.Requeue(o)
}

// Requeue puts a mail that was dequeued back as it is, under its own serial.
func (tx *Tx) Requeue(o Outgoing) error {
	if err := putJSON(tx.bucket(outboxBucket), o.key(), o); err != nil || o.Tag == "" || !o.NotBefore.IsZero() {
		return err
	}
	unsent, err := tx.bolt.CreateBucketIfNotExists([]byte(unsentBucket))
	if err != nil {
		return err
	}
	return unsent.Put(o.tagKey(), []byte{})
}

// Unsent reports whether a mail with a tag waits for its turn. One that
// [Tx.Retry] keeps back has had it.
func (tx *Tx) Unsent(tag Tag) bool {
	if tx.bucket(unsentBucket) != nil {
		for range tx.scan(unsentBucket, prefix(string(tag))) {
			return true
		}
	}
	return false
}

// Waiting yields the mail of a lane: first what is not kept back, by serial, and
// then the rest by NotBefore. It must be finished before the transaction writes.
func (tx *Tx) Waiting(lane Lane) iter.Seq2[Outgoing, error] {
	return func(yield func(Outgoing, error) bool) {
		for _, v := range tx.scan(outboxBucket, []byte{byte(lane)}) {
			var o Outgoing
			if err := json.Unmarshal(v, &o); err != nil {
				yield(o, fmt.Errorf("outbox: %w", err))
				return
			}
			if !yield(o, nil) {
				return
			}
		}
	}
}

// Backlog counts the mails of a lane.
func (tx *Tx) Backlog(lane Lane) (mails int) {
	for range tx.scan(outboxBucket, []byte{byte(lane)}) {
		mails++
	}
	return mails
}

// Outbox returns up to limit mails that may be sent now, in the order to send
// them.
func (tx *Tx) Outbox(now time.Time, limit int) ([]Outgoing, error) {
	var ready []Outgoing
	for _, lane := range []Lane{Answers, Reports, Strangers} {
		for o, err := range tx.Waiting(lane) {
			if err != nil {
				return nil, err
			}
			if len(ready) == limit || o.NotBefore.After(now) {
				break
			}
			ready = append(ready, o)
		}
	}
	return ready, nil
}

// Dequeue removes a mail that was sent or given up.
func (tx *Tx) Dequeue(o Outgoing) error {
	err := tx.bucket(outboxBucket).Delete(o.key())
	if unsent := tx.bucket(unsentBucket); unsent != nil && o.Tag != "" {
		err = errors.Join(err, unsent.Delete(o.tagKey()))
	}
	return err
}

// Retry counts a failed attempt, and keeps the mail back until a later time.
func (tx *Tx) Retry(o Outgoing, notBefore time.Time) error {
	err := tx.Dequeue(o)
	o.Attempts++
	o.NotBefore = notBefore
	return errors.Join(err, tx.Requeue(o))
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
