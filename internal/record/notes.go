package record

import (
	"errors"
	"time"

	"pbem.example/judge/store"
)

// The topics of the notes, which belong to no game's record.
const (
	JudgeTopic   store.Topic = "judge"
	HeldTopic    store.Topic = "held"    // a HeldMail
	RequestTopic store.Topic = "request" // a Request
	StopTopic    store.Topic = "stop"    // when an address wrote STOP
	TextTopic    store.Topic = "text"    // a text that many queued mails share
	personTopic  store.Topic = "person"  // a Person
	addressTopic store.Topic = "address" // the number of a Person
	QuotaTopic   store.Topic = "quota"   // a Tally
)

// A Tally is how much of a quota is used, and until when.
type Tally struct {
	Until time.Time `json:"until"`
	Count int       `json:"count"`
}

// Next counts on in a series that begins with 1.
func (l *Ledger) Next(series string) (int, error) {
	last, err := Note[int](l, JudgeTopic, series)
	if errors.Is(err, ErrMissing) {
		last, err = new(0), nil
	}
	if err != nil {
		return 0, err
	}
	return *last + 1, PutNote(l, JudgeTopic, series, *last+1, time.Time{})
}
