package judge

import (
	"cmp"
	"time"

	"pbem.example/judge/internal/record"
)

// Limits cap what one sender can make the judge do. A zero is the default.
type Limits struct {
	// AnswersPerHour caps the answers to one address for mail that carries no
	// secret, or that achieves nothing.
	AnswersPerHour int
	// WrongPasswordsPerHour caps the guesses at one password.
	WrongPasswordsPerHour int
	// GamesPerDay caps the games that one address creates.
	GamesPerDay int
}

// DefaultLimits returns the limits that hold unless the operator sets others.
func DefaultLimits() Limits {
	return Limits{AnswersPerHour: 60, WrongPasswordsPerHour: 10, GamesPerDay: 30}
}

func (l Limits) orDefault() Limits {
	d := DefaultLimits()
	return Limits{
		cmp.Or(l.AnswersPerHour, d.AnswersPerHour),
		cmp.Or(l.WrongPasswordsPerHour, d.WrongPasswordsPerHour),
		cmp.Or(l.GamesPerDay, d.GamesPerDay),
	}
}

// The fixed limits, all far above what people need. They keep a game's record
// small and one mail's work short.
const (
	maxCommands      = 60  // in one mail
	maxMembers       = 300 // of one game, past ones included
	maxAddresses     = 5   // of one member
	maxAddressLength = 254 // RFC 5321 §4.5.3.1.3
	maxListed        = 200 // addresses on an ALLOW or DENY list
	maxHeld          = 10  // mails of one member
	maxPlanLines     = 400 // of one seat
	maxPlanLine      = 300 // characters
	maxPlanYears     = 5
	maxNesting       = 20 // of IF
	maxAbsences      = 3  // pending, of one player
	maxAbsenceDays   = 31
	maxDiary         = 500 // entries of one member
	maxPostal        = 10  // items of one seat in one phase
	maxPressPerHour  = 120 // of one member
	maxInvitesPerDay = 100 // of one address
	maxOwnGames      = 50  // looked at for a mail without a secret
	maxGamesListed   = 200
	maxHistoryLines  = 20_000
	maxComment       = 300 // characters
	maxName          = 80  // characters
	maxTimetableSpan = 366 * 24 * time.Hour
	heldFor          = 30 * 24 * time.Hour
)

// A quota allows so many of a thing in a period, which begins with the first.
type quota struct {
	key    string
	limit  int
	period time.Duration
}

type tally struct {
	Until time.Time `json:"until"`
	Count int       `json:"count"`
}

func (w *work) tally(q quota) tally {
	if t := optional(record.Note[tally](w.ledger, quotaTopic, q.key)); t != nil && w.at.Before(t.Until) {
		return *t
	}
	return tally{Until: w.at.Add(q.period)}
}

func (w *work) exhausted(q quota) bool { return w.tally(q).Count >= q.limit }

// spend counts one more, and returns by how many that is past the limit.
func (w *work) spend(q quota) (excess int) {
	t := w.tally(q)
	t.Count++
	check(record.PutNote(w.ledger, quotaTopic, q.key, t, t.Until))
	return max(t.Count-q.limit, 0)
}
