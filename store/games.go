package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"
)

// A Tag files a game under a word, so that it is found without reading others.
type Tag string

// A Head is what the store knows of a game.
type Head struct {
	// Due is when the game next needs attention; the zero time is never.
	Due  time.Time `json:"due,omitzero"`
	Tags []Tag     `json:"tags,omitempty"`
}

// Game returns a game's record, or nil.
func (tx *Tx) Game(name string) []byte {
	return bytes.Clone(tx.bucket(gamesBucket).Get([]byte(name)))
}

// Head returns what a game is filed under.
func (tx *Tx) Head(name string) (head Head, err error) {
	if stored := tx.bucket(headsBucket).Get([]byte(name)); stored != nil {
		if err := json.Unmarshal(stored, &head); err != nil {
			return head, fmt.Errorf("index of game %s: %w", name, err)
		}
	}
	return head, nil
}

// PutGame stores a game's record and brings the indexes up to date.
func (tx *Tx) PutGame(name string, head Head, body []byte) error {
	old, err := tx.Head(name)
	if err != nil {
		return err
	}
	heads := tx.bucket(headsBucket)
	stored := heads.Get([]byte(name))
	err = tx.bucket(gamesBucket).Put([]byte(name), body)
	if stored != nil && old.Due.Equal(head.Due) && slices.Equal(old.Tags, head.Tags) {
		return err
	}
	return errors.Join(err, putJSON(heads, []byte(name), head),
		tx.moveDue(name, old.Due, head.Due), tx.moveTags(name, old.Tags, head.Tags))
}

func (tx *Tx) moveDue(name string, from, to time.Time) error {
	due := tx.bucket(dueBucket)
	if err := due.Delete(append(appendTime(nil, from), name...)); err != nil || to.IsZero() {
		return err
	}
	return due.Put(append(appendTime(nil, to), name...), []byte{})
}

func (tx *Tx) moveTags(name string, from, to []Tag) (err error) {
	tags := tx.bucket(tagsBucket)
	for _, tag := range from {
		if !slices.Contains(to, tag) {
			err = errors.Join(err, tags.Delete(append(prefix(string(tag)), name...)))
		}
	}
	for _, tag := range to {
		if !slices.Contains(from, tag) {
			err = errors.Join(err, tags.Put(append(prefix(string(tag)), name...), []byte{}))
		}
	}
	return err
}

func prefix(name string) []byte { return append([]byte(name), 0) }

// scan yields the records whose keys begin with start, less that beginning.
func (tx *Tx) scan(name bucket, start []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		c := tx.bucket(name).Cursor()
		for k, v := c.Seek(start); k != nil && bytes.HasPrefix(k, start); k, v = c.Next() {
			if !yield(k[len(start):], v) {
				return
			}
		}
	}
}

func (tx *Tx) names(name bucket, start []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for k := range tx.scan(name, start) {
			if !yield(string(k)) {
				return
			}
		}
	}
}

// Games yields the name of every game, in order. Like the other iterators, it
// must be finished before the transaction writes.
func (tx *Tx) Games() iter.Seq[string] { return tx.names(headsBucket, nil) }

// Tagged yields the names of the games with a tag, in order.
func (tx *Tx) Tagged(tag Tag) iter.Seq[string] { return tx.names(tagsBucket, prefix(string(tag))) }

// Due yields the games that will need attention, earliest first.
func (tx *Tx) Due() iter.Seq2[string, time.Time] {
	return func(yield func(string, time.Time) bool) {
		for k := range tx.scan(dueBucket, nil) {
			if !yield(string(k[timeSize:]), readTime(k)) {
				return
			}
		}
	}
}

func serialKey(game string, serial int) []byte {
	return binary.BigEndian.AppendUint32(prefix(game), uint32(serial))
}

func (tx *Tx) add(name bucket, game string, serial int, body []byte) error {
	b, key := tx.bucket(name), serialKey(game, serial)
	if b.Get(key) != nil {
		return fmt.Errorf("number %d among the %s of game %s is already written", serial, name, game)
	}
	return b.Put(key, body)
}

// Turn returns a played turn, or nil.
func (tx *Tx) Turn(game string, serial int) []byte {
	return bytes.Clone(tx.bucket(turnsBucket).Get(serialKey(game, serial)))
}

// AddTurn stores a played turn. A turn is never written twice.
func (tx *Tx) AddTurn(game string, serial int, body []byte) error {
	return tx.add(turnsBucket, game, serial, body)
}

// Entry returns an entry of a game's log, or nil.
func (tx *Tx) Entry(game string, serial int) []byte {
	return bytes.Clone(tx.bucket(entriesBucket).Get(serialKey(game, serial)))
}

// AddEntry adds to a game's log. An entry is never written twice.
func (tx *Tx) AddEntry(game string, serial int, body []byte) error {
	return tx.add(entriesBucket, game, serial, body)
}
