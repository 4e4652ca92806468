package record

import (
	"time"

	"pbem.example/judge/store"
)

// The topics of the notes, which belong to no game's record.
const (
	JudgeTopic        store.Topic = "judge"
	HeldTopic         store.Topic = "held"         // a HeldMail
	RegistrationTopic store.Topic = "registration" // a Registration
	QuotaTopic        store.Topic = "quota"        // a Tally
)

// A Tally is how much of a quota is used, and until when.
type Tally struct {
	Until time.Time `json:"until"`
	Count int       `json:"count"`
}
