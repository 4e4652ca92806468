// Package store keeps the judge's state in one bbolt file: games and their
// turns, the mail already handled, the index of deadlines, and the outbox. It
// knows no rules; the bodies of its records are JSON that it does not read.
//
// Work happens in a function handed to [DB.Update] or [DB.View]. What a [Tx]
// returns is a copy, and stays valid after the transaction.
package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Format is the version of the stored format that this release writes.
const Format = 2

var (
	// ErrLocked means that another process has the database open.
	ErrLocked = errors.New("the database is in use by another process")
	// ErrNewerFormat means that a later release wrote the database.
	ErrNewerFormat = errors.New("the database has a newer format than this release reads")
)

type bucket string

const (
	metaBucket    bucket = "meta"
	gamesBucket   bucket = "games"
	headsBucket   bucket = "heads"
	dueBucket     bucket = "due"
	tagsBucket    bucket = "tags"
	turnsBucket   bucket = "turns"
	entriesBucket bucket = "entries"
	handledBucket bucket = "handled"
	outboxBucket  bucket = "outbox"
	notesBucket   bucket = "notes"
)

const (
	formatKey = "format"
	// lockWait bounds bbolt's wait for the file lock, which is endless otherwise.
	lockWait = 300 * time.Millisecond
	// mapSize reserves address space, since an open read transaction blocks a
	// write that has to grow the map.
	mapSize = 1 << 30
)

// A DB is an open database. It is safe for concurrent use.
type DB struct{ bolt *bolt.DB }

// Open opens a database, and creates it if the file is absent. A file that it
// refuses is left untouched, and one of an older format stays so until [DB.Upgrade].
func Open(path string) (*DB, error) {
	known, err := checkFormat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file, err := openFile(path, &bolt.Options{InitialMmapSize: initialMap(), FreelistType: bolt.FreelistMapType})
	if err == nil && !known {
		if err = file.Update(create); err != nil {
			err = errors.Join(err, file.Close())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &DB{file}, nil
}

// initialMap is 0 on Windows, where bbolt grows the file to the size of its map.
func initialMap() int {
	if os.PathSeparator == '\\' {
		return 0
	}
	return mapSize
}

func openFile(path string, options *bolt.Options) (*bolt.DB, error) {
	options.Timeout = lockWait
	file, err := bolt.Open(path, 0o600, options)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	}
	return file, err
}

// checkFormat looks at the file read-only, and reports whether it already
// holds a judge's buckets.
func checkFormat(path string) (known bool, err error) {
	if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return false, nil
	}
	file, err := openFile(path, &bolt.Options{ReadOnly: true})
	if err != nil {
		return false, err
	}
	defer file.Close()
	err = file.View(func(tx *bolt.Tx) error {
		if first, _ := tx.Cursor().First(); first == nil {
			return nil
		}
		var stored []byte
		if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
			stored = meta.Get([]byte(formatKey))
		}
		format, err := strconv.Atoi(string(stored))
		if err != nil {
			return errors.New("this is not a judge's database")
		}
		if format > Format {
			return fmt.Errorf("%w (%d, against %d)", ErrNewerFormat, format, Format)
		}
		known = true
		return nil
	})
	return known, err
}

func create(tx *bolt.Tx) error {
	for _, name := range []bucket{
		metaBucket, gamesBucket, headsBucket, dueBucket, tagsBucket,
		turnsBucket, entriesBucket, handledBucket, outboxBucket, notesBucket,
	} {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), []byte(strconv.Itoa(Format)))
}

// Close waits for open transactions and closes the file.
func (db *DB) Close() error { return db.bolt.Close() }

// Update runs work in a write transaction, and commits to disk unless it fails.
func (db *DB) Update(work func(*Tx) error) error {
	return db.bolt.Update(func(tx *bolt.Tx) error { return work(&Tx{tx}) })
}

// View runs work in a read transaction.
func (db *DB) View(work func(*Tx) error) error {
	return db.bolt.View(func(tx *bolt.Tx) error { return work(&Tx{tx}) })
}

// Backup writes a consistent copy of the database, while others go on using it.
func (db *DB) Backup(w io.Writer) error {
	return db.bolt.View(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}

// Check verifies the structure of the file's pages. It holds up writers, since
// bbolt's check reads the live list of free pages.
func (db *DB) Check() error {
	tx, err := db.bolt.Begin(true)
	if err != nil {
		return err
	}
	var faults []error
	for fault := range tx.Check() {
		faults = append(faults, fault)
	}
	return errors.Join(append(faults, tx.Rollback())...)
}

// A Tx is a transaction. It is valid only inside the function it was handed to.
type Tx struct{ bolt *bolt.Tx }

func (tx *Tx) bucket(name bucket) *bolt.Bucket { return tx.bolt.Bucket([]byte(name)) }

func putJSON[T any](b *bolt.Bucket, key []byte, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return b.Put(key, body)
}

// appendTime adds a time to a key so that keys sort by it. Times before 1970,
// the zero time among them, sort first.
func appendTime(key []byte, t time.Time) []byte {
	return binary.BigEndian.AppendUint64(key, uint64(max(t.UnixMicro(), 0)))
}

func readTime(key []byte) time.Time {
	return time.UnixMicro(int64(binary.BigEndian.Uint64(key))).UTC()
}

const timeSize = 8
