// Package game is the state machine of one game: its people, orders on file,
// clock and end. It knows no game's rules, which are a movemaker's, and never sees
// a mail that came in.
//
// An operation takes typed arguments, and returns what happened or a refusal whose
// [wording.Reason] is a constant of this package. Those of a member are methods of
// [Actor]; a newcomer begins with [Games.Create] or [Games.Apply]. Each queues
// what others must be told, in the caller's job.
package game

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/templates"
)

// Config is what the operator chooses.
type Config struct {
	Address string // the judge's own
	// OtherAddresses are its own as well, in lower case. A provider may put one
	// in From, and replies then come to it.
	OtherAddresses []string
	Code           string // opens the subject of results
	// Zone is the time zone of new games; nil is UTC.
	Zone *time.Location
	// ArchiveURL, if set, is where people reach the archive.
	ArchiveURL string
	// PlayURL, if set, is where people reach the pages to play on, without a final slash.
	PlayURL string
	// AuthservID, if set, names the host whose Authentication-Results are trusted.
	AuthservID string
	// Creators are the addresses and @domains that may create games; with none,
	// anyone may.
	Creators []string
	Limits   Limits
}

// A Service holds what all games share. It is safe for concurrent use.
type Service struct {
	Config    Config
	Jobs      txn.Runner
	Shelf     movemaker.Shelf
	Words     wording.Words
	Keys      *secret.Ring
	Passwords *secret.Passwords
	// Seed makes the lots that are drawn.
	Seed secret.Seed
	// Bargainers, unless nil, gives the computers of a game that a seat may have deals with.
	Bargainers func(*Game, *record.Seat) []movemaker.Delegate

	thinking RoundRobin
}

// NewService makes a service. The database gets its secret on first use.
func NewService(config Config, jobs txn.Runner, shelf movemaker.Shelf, words *templates.Set) (*Service, error) {
	if len(shelf) == 0 {
		return nil, errors.New("a judge needs a movemaker")
	}
	config.Address = strings.ToLower(config.Address)
	config.Zone = cmp.Or(config.Zone, time.UTC)
	config.Limits = config.Limits.orDefault()
	s := &Service{Config: config, Jobs: jobs, Shelf: shelf, Words: wording.Words{Set: words}, Passwords: secret.NewPasswords(secret.Rounds)}
	err := jobs.Run(time.Time{}, txn.Job{Do: s.loadSeed})
	if err == nil {
		s.Keys, err = secret.NewRing(s.Seed)
	}
	if err != nil {
		return nil, fmt.Errorf("the judge's secret: %w", err)
	}
	return s, nil
}

func (s *Service) loadSeed(tx *txn.Tx) {
	const key = "seed"
	if stored := txn.Optional(record.Note[[]byte](tx.Ledger, record.JudgeTopic, key)); stored != nil {
		copy(s.Seed[:], *stored)
		return
	}
	rand.Read(s.Seed[:])
	txn.Check(record.PutNote(tx.Ledger, record.JudgeTopic, key, s.Seed[:], time.Time{}))
}

// DefaultVariant is what a game is unless its master chooses.
func (s *Service) DefaultVariant() (movemaker.Movemaker, movemaker.Variant) {
	return s.Shelf[0], s.Shelf[0].Variants()[0]
}

// IsOwn knows the judge's addresses, with or without a +tag (RFC 5233).
func (s *Service) IsOwn(address string) bool {
	local, domain, _ := strings.Cut(address, "@")
	local, _, _ = strings.Cut(local, "+")
	is := func(own string) bool { return address == own || local+"@"+domain == own }
	return is(s.Config.Address) || slices.ContainsFunc(s.Config.OtherAddresses, is)
}

// ValidAddress allows a bare address that is not the judge's own.
func (s *Service) ValidAddress(word string) bool {
	parsed, err := netmail.ParseAddress(word)
	return err == nil && parsed.Address == word && len(word) <= MaxAddressLength && !s.IsOwn(word) && !record.Address(word).IsAlias()
}

// TypedAddress reads an address as someone types or pastes it into a form.
func (s *Service) TypedAddress(typed string) (record.Address, bool) {
	parsed, err := netmail.ParseAddress(strings.TrimPrefix(strings.TrimSpace(typed), "mailto:"))
	if err != nil {
		return "", false
	}
	address := record.AddressOf(parsed.Address)
	return address, s.ValidAddress(string(address))
}

// View reads games, and changes nothing.
func (s *Service) View(do func(*Games)) error {
	return s.Jobs.View(func(tx *txn.Tx) { do(s.In(tx)) })
}

// ViewAt is [Service.View] for work that needs the time.
func (s *Service) ViewAt(now time.Time, do func(*Games)) error {
	return s.View(func(gs *Games) {
		gs.Tx.Now, gs.Tx.At = now, now
		do(gs)
	})
}

// Update runs a job for a web page or the background. It takes no due events, since
// mail that came before them may be unread.
func (s *Service) Update(now time.Time, do func(*Games)) error {
	return s.Jobs.Run(now, txn.Job{At: now, Do: func(tx *txn.Tx) {
		gs := s.In(tx)
		gs.takesNoEvents = true
		do(gs)
	}})
}

// Change runs a job that changes one game, and pauses the game if it fails.
func (s *Service) Change(name string, now time.Time, change func(*Game)) error {
	return s.Jobs.Run(now, s.job(name, now, change))
}
