package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"pbem.example/judge/store"
)

// ErrMissing means that there is no such record.
var ErrMissing = errors.New("no such record")

const lineTopic store.Topic = "line"

// A Ledger reads records from a transaction. It keeps what is written to itself
// until [Ledger.Post], so that a piece of work can be dropped whole while the
// transaction goes on.
type Ledger struct {
	tx          *store.Tx
	pending     map[place][]byte
	writes      []func() error
	toStrangers map[string][]*store.Outgoing
	// Traffic counts the bytes of the records read and written.
	Traffic int
}

// A place names a record that was written but not yet posted.
type place struct {
	topic  store.Topic
	key    string
	serial int
}

// The topics of places that are not notes.
const (
	gamePlace  store.Topic = "/game"
	turnPlace  store.Topic = "/turn"
	entryPlace store.Topic = "/entry"
)

// NewLedger starts a piece of work in a transaction.
func NewLedger(tx *store.Tx) *Ledger {
	return &Ledger{tx: tx, pending: map[place][]byte{}, toStrangers: map[string][]*store.Outgoing{}}
}

// Post carries out the writes, in order.
func (l *Ledger) Post() error {
	for _, write := range l.writes {
		if err := write(); err != nil {
			return err
		}
	}
	l.writes = nil
	clear(l.pending)
	return nil
}

func read[T any](l *Ledger, at place, stored []byte) (*T, error) {
	if body, ok := l.pending[at]; ok {
		stored = body
	}
	if stored == nil {
		return nil, ErrMissing
	}
	l.Traffic += len(stored)
	value := new(T)
	if err := json.Unmarshal(stored, value); err != nil {
		return nil, fmt.Errorf("stored record %s %s %d: %w", at.topic, at.key, at.serial, err)
	}
	return value, nil
}

func write[T any](l *Ledger, at place, value T, put func(body []byte) error) error {
	body, err := json.Marshal(value)
	if err == nil {
		l.pending[at], l.Traffic = body, l.Traffic+len(body)
		l.writes = append(l.writes, func() error { return put(body) })
	}
	return err
}

// Game reads a game.
func (l *Ledger) Game(name string) (*Game, error) {
	return read[Game](l, place{gamePlace, name, 0}, l.tx.Game(name))
}

// PutGame writes a game.
func (l *Ledger) PutGame(g *Game, head store.Head) error {
	return write(l, place{gamePlace, g.Name, 0}, g, func(body []byte) error { return l.tx.PutGame(g.Name, head, body) })
}

// Unfile takes a game whose record cannot be read out of the indexes.
func (l *Ledger) Unfile(name string) {
	l.writes = append(l.writes, func() error { return l.tx.PutGame(name, store.Head{}, l.tx.Game(name)) })
}

// Turn reads a played turn.
func (l *Ledger) Turn(game string, serial int) (*Turn, error) {
	return read[Turn](l, place{turnPlace, game, serial}, l.tx.Turn(game, serial))
}

// AddTurn writes a played turn.
func (l *Ledger) AddTurn(game string, t *Turn) error {
	return write(l, place{turnPlace, game, t.Serial}, t, func(body []byte) error { return l.tx.AddTurn(game, t.Serial, body) })
}

// Entry reads an entry of a game's log. Serials run from 1 to Game.Entries.
func (l *Ledger) Entry(game string, serial int) (*Entry, error) {
	return read[Entry](l, place{entryPlace, game, serial}, l.tx.Entry(game, serial))
}

// AddEntry adds to a game's log, and returns the entry's serial.
func (l *Ledger) AddEntry(g *Game, e Entry) (int, error) {
	g.Entries++
	serial := g.Entries
	return serial, write(l, place{entryPlace, g.Name, serial}, e, func(body []byte) error { return l.tx.AddEntry(g.Name, serial, body) })
}

// Line reads the outline of a game's turns, which is empty before the first.
func (l *Ledger) Line(game string) (*Line, error) {
	line, err := Note[Line](l, lineTopic, game)
	if errors.Is(err, ErrMissing) {
		return &Line{}, nil
	}
	return line, err
}

// PutLine writes the outline of a game's turns.
func (l *Ledger) PutLine(game string, line *Line) error {
	return PutNote(l, lineTopic, game, line, time.Time{})
}

// Queue adds a mail to the outbox. One that makes a stranger a member takes along what
// the same work has queued for them, so that it does not overtake that.
func (l *Ledger) Queue(o store.Outgoing) {
	l.Traffic += len(o.Body)
	if o.Lane == store.Strangers {
		l.toStrangers[o.To] = append(l.toStrangers[o.To], &o)
	} else {
		for _, earlier := range l.toStrangers[o.To] {
			earlier.Lane = store.Answers
		}
	}
	l.writes = append(l.writes, func() error { return l.tx.Queue(o) })
}

// Recall takes the mail with a tag out of the outbox. It reads all of that.
func (l *Ledger) Recall(tag store.Tag) {
	l.writes = append(l.writes, func() error {
		if !l.tx.Unsent(tag) {
			return nil
		}
		waiting, err := l.tx.Outbox(time.Time{}, math.MaxInt)
		for _, o := range waiting {
			if o.Tag == tag {
				err = errors.Join(err, l.tx.Dequeue(o))
			}
		}
		return err
	})
}

// MarkHandled records that a mail has taken effect.
func (l *Ledger) MarkHandled(mail store.Digest, arrived time.Time) {
	l.writes = append(l.writes, func() error { return l.tx.MarkHandled(mail, arrived) })
}

// Note reads a note.
func Note[T any](l *Ledger, topic store.Topic, key string) (*T, error) {
	return read[T](l, place{topic, key, 0}, l.tx.Note(topic, key))
}

// PutNote writes a note, which is kept for good if expires is the zero time.
func PutNote[T any](l *Ledger, topic store.Topic, key string, value T, expires time.Time) error {
	return write(l, place{topic, key, 0}, value, func(body []byte) error { return l.tx.PutNote(topic, key, body, expires) })
}

// DeleteNote deletes a note, if there is one.
func (l *Ledger) DeleteNote(topic store.Topic, key string) {
	l.pending[place{topic, key, 0}] = nil
	l.writes = append(l.writes, func() error { return l.tx.PutNote(topic, key, nil, time.Time{}) })
}
