// Package judge keeps the games and talks to their people: seats, commands,
// orders on file, deadlines, press and votes. It knows no game's rules, which
// are a movemaker's, and no network, which is the daemon's.
//
// A mail enters at [Judge.Handle] and a deadline at [Judge.Advance]. Each is one
// piece of work that is stored whole or not at all, with the mail it causes.
package judge

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// Config is what the operator chooses.
type Config struct {
	Address string // the judge's own
	Code    string // opens the subject of results
	// Zone is the time zone of new games; nil is UTC.
	Zone *time.Location
	// ArchiveURL, if set, is where people reach the archive.
	ArchiveURL string
	// AuthservID, if set, names the host whose Authentication-Results are trusted.
	AuthservID string
	// Creators are the addresses and @domains that may create games; with none,
	// anyone may.
	Creators []string
	Limits   Limits
}

// The topics of the judge's notes in the store.
const (
	judgeTopic        store.Topic = "judge"
	heldTopic         store.Topic = "held"
	registrationTopic store.Topic = "registration"
	quotaTopic        store.Topic = "quota"
)

// A Judge runs the games of one database. It is safe for concurrent use.
type Judge struct {
	config    Config
	db        *store.DB
	shelf     movemaker.Shelf
	words     *templates.Set
	log       *slog.Logger
	table     *table
	seed      secret.Seed
	ring      *secret.Ring
	passwords *secret.Passwords
	gallery   *gallery
	thinker   rota
}

// New makes a judge. The database gets its secret on first use.
func New(config Config, db *store.DB, shelf movemaker.Shelf, words *templates.Set, log *slog.Logger) (*Judge, error) {
	if len(shelf) == 0 {
		return nil, errors.New("a judge needs a movemaker")
	}
	config.Address = strings.ToLower(config.Address)
	config.Zone = cmp.Or(config.Zone, time.UTC)
	config.Limits = config.Limits.orDefault()
	j := &Judge{
		config: config, db: db, shelf: shelf, words: words, log: log,
		passwords: secret.NewPasswords(secret.Rounds), gallery: &gallery{},
	}
	j.table = j.newTable()
	err := db.Update(j.loadSeed)
	if err == nil {
		j.ring, err = secret.NewRing(j.seed)
	}
	if err != nil {
		return nil, fmt.Errorf("the judge's secret: %w", err)
	}
	return j, nil
}

func (j *Judge) loadSeed(tx *store.Tx) error {
	const key = "seed"
	ledger := record.NewLedger(tx)
	stored, err := record.Note[[]byte](ledger, judgeTopic, key)
	if err == nil {
		copy(j.seed[:], *stored)
		return nil
	}
	if !errors.Is(err, record.ErrMissing) {
		return err
	}
	rand.Read(j.seed[:])
	return errors.Join(record.PutNote(ledger, judgeTopic, key, j.seed[:], time.Time{}), ledger.Post())
}
