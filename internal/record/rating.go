package record

import (
	"fmt"
	"strings"
	"time"

	"pbem.example/judge/store"
)

// The topics of the notes that ratings and forgetting keep.
const (
	RatedTopic  store.Topic = "rated"  // a RatedGame, under the game's name
	RatingTopic store.Topic = "rating" // a Rating, under a person's first address
	ForgetTopic store.Topic = "forget" // a Forgetting, under the address that asked
)

// A RatedGame is all that ratings need to know of a finished game.
type RatedGame struct {
	Game    string        `json:"game"`
	At      time.Time     `json:"at"`
	Players []RatedPlayer `json:"players"`
}

// A RatedPlayer is someone who played in a [RatedGame].
type RatedPlayer struct {
	Address Address `json:"address"`
	// Share is their part of the game's score, from 0 to 1.
	Share float64 `json:"share,omitempty"`
	// Last is set for one player of each seat.
	Last        bool `json:"last,omitempty"`
	Replacement bool `json:"replacement,omitempty"`
}

// A Rating is a person's Ghost Rating, and the number of games that made it.
type Rating struct {
	Points float64 `json:"points"`
	Games  int     `json:"games"`
}

// StaleRatingsKey names a note of [JudgeTopic] that is there while the stored ratings
// are not those of the rated games. It counts the changes.
const StaleRatingsKey = "stale ratings"

// OutdateRatings has the ratings worked out again.
func (l *Ledger) OutdateRatings() error {
	_, err := l.Next(StaleRatingsKey)
	return err
}

// A Forgetting is a person who has asked to be forgotten, and is not yet.
type Forgetting struct {
	// Waits names a game of theirs that was not over when they were last looked at.
	Waits string `json:"waits,omitempty"`
	// Alias is set once the forgetting has begun.
	Alias Address `json:"alias,omitempty"`
}

// aliasDomain can get no mail (RFC 2606 §2).
const aliasDomain = "@forgotten.invalid"

// NewAlias makes an address that stands for someone who is forgotten, so that the others'
// ratings can still be worked out.
func (l *Ledger) NewAlias() (Address, error) {
	n, err := l.Next("alias")
	return Address(fmt.Sprint(n, aliasDomain)), err
}

// IsAlias reports whether the address stands for someone who is forgotten.
func (a Address) IsAlias() bool { return strings.HasSuffix(string(a), aliasDomain) }
