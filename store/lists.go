package store

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// A List holds records in the order in which they were added, each under a
// number. It is made on first use.
type List string

func (l List) bucket() bucket { return bucket("list:" + l) }

func itemKey(number uint64) []byte { return binary.BigEndian.AppendUint64(nil, number) }

// PutItem replaces a record of a list, or with a nil body deletes it. With the
// number 0 it adds one at the end. It returns the record's number.
func (tx *Tx) PutItem(list List, number uint64, body []byte) (uint64, error) {
	b, err := tx.bolt.CreateBucketIfNotExists([]byte(list.bucket()))
	if err != nil {
		return 0, err
	}
	b.FillPercent = 0.9 // records are added in key order
	if body == nil {
		return number, b.Delete(itemKey(number))
	}
	if number == 0 {
		if number, err = b.NextSequence(); err != nil {
			return 0, err
		}
	}
	return number, b.Put(itemKey(number), body)
}

// Item returns a record of a list, or nil.
func (tx *Tx) Item(list List, number uint64) []byte {
	if b := tx.bucket(list.bucket()); b != nil {
		return bytes.Clone(b.Get(itemKey(number)))
	}
	return nil
}

// Items yields the records of a list with their numbers, from either end. It
// must be finished before the transaction writes.
func (tx *Tx) Items(list List, newestFirst bool) iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		b := tx.bucket(list.bucket())
		if b == nil {
			return
		}
		c := b.Cursor()
		first, next := c.First, c.Next
		if newestFirst {
			first, next = c.Last, c.Prev
		}
		for k, v := first(); k != nil; k, v = next() {
			if !yield(binary.BigEndian.Uint64(k), bytes.Clone(v)) {
				return
			}
		}
	}
}
