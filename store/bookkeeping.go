package store

import (
	"bytes"
	"errors"
	"iter"
	"time"
)

// A Digest identifies a mail that was received.
type Digest [32]byte

const horizonKey = "horizon"

// Handled reports whether a mail has taken effect. A mail that arrived before
// the horizon of the last [Tx.Prune] counts as handled.
func (tx *Tx) Handled(mail Digest, arrived time.Time) bool {
	horizon := tx.bucket(metaBucket).Get([]byte(horizonKey))
	return horizon != nil && arrived.Before(readTime(horizon)) || tx.bucket(handledBucket).Get(mail[:]) != nil
}

// MarkHandled records that a mail has taken effect.
func (tx *Tx) MarkHandled(mail Digest, arrived time.Time) error {
	return tx.bucket(handledBucket).Put(mail[:], appendTime(nil, arrived))
}

// A Topic is a kind of note.
type Topic string

// Note returns a small record that belongs to no game, or nil.
func (tx *Tx) Note(topic Topic, key string) []byte {
	note := tx.bucket(notesBucket).Get(append(prefix(string(topic)), key...))
	if note == nil {
		return nil
	}
	return bytes.Clone(note[timeSize:])
}

// Notes yields the keys of a topic's notes, in order. It must be finished before
// the transaction writes.
func (tx *Tx) Notes(topic Topic) iter.Seq[string] {
	return tx.names(notesBucket, prefix(string(topic)))
}

// PutNote stores a note, or with a nil body deletes it. [Tx.Prune] deletes it
// once its horizon passes expires, unless that is the zero time.
func (tx *Tx) PutNote(topic Topic, key string, body []byte, expires time.Time) error {
	notes, k := tx.bucket(notesBucket), append(prefix(string(topic)), key...)
	if body == nil {
		return notes.Delete(k)
	}
	return notes.Put(k, append(appendTime(nil, expires), body...))
}

// Prune forgets the mail that arrived, and the notes that expired, before
// horizon. The mailbox must have been read past that time.
func (tx *Tx) Prune(horizon time.Time) error {
	var err error
	for _, name := range []bucket{handledBucket, notesBucket} {
		var old [][]byte
		for k, v := range tx.scan(name, nil) {
			if at := readTime(v); at.Unix() > 0 && at.Before(horizon) {
				old = append(old, bytes.Clone(k))
			}
		}
		for _, k := range old {
			err = errors.Join(err, tx.bucket(name).Delete(k))
		}
	}
	meta := tx.bucket(metaBucket)
	if last := meta.Get([]byte(horizonKey)); last != nil && readTime(last).After(horizon) {
		return err
	}
	return errors.Join(err, meta.Put([]byte(horizonKey), appendTime(nil, horizon)))
}
