package game

import (
	"cmp"
	"time"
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
	// RequestsPerDay caps the invitations and other requests that one address has
	// sent to addresses that it names.
	RequestsPerDay int
	// UnclearPerHour caps the answers, to all strangers together, for mail in which
	// nothing was understood.
	UnclearPerHour int
}

// DefaultLimits returns the limits that hold unless the operator sets others.
func DefaultLimits() Limits {
	return Limits{AnswersPerHour: 60, WrongPasswordsPerHour: 10, GamesPerDay: 30, RequestsPerDay: 50, UnclearPerHour: 20}
}

func (l Limits) orDefault() Limits {
	d := DefaultLimits()
	return Limits{
		cmp.Or(l.AnswersPerHour, d.AnswersPerHour),
		cmp.Or(l.WrongPasswordsPerHour, d.WrongPasswordsPerHour),
		cmp.Or(l.GamesPerDay, d.GamesPerDay),
		cmp.Or(l.RequestsPerDay, d.RequestsPerDay),
		cmp.Or(l.UnclearPerHour, d.UnclearPerHour),
	}
}

// The fixed limits, all far above what people need. They keep a game's record
// small and one operation short.
const (
	MaxAddressLength = 254 // RFC 5321 §4.5.3.1.3
	MaxName          = 80  // characters of a person's name
	MaxPlanLine      = 300 // characters
	MaxPlanLines     = 400 // of one seat
	MaxGamesListed   = 200

	MaxSpan        = 366 * 24 * time.Hour // of a timetable, and to any date
	MinGameName    = 2
	MaxGameName    = 24
	maxObservers   = 250 // of one game at a time
	maxTakeovers   = 5   // by one address in one game in a day, without an invitation
	MaxAddresses   = 5   // of one member
	maxListed      = 200 // addresses on an ALLOW or DENY list
	maxHeld        = 10  // mails of one member
	maxPlanYears   = 5
	maxNesting     = 20 // of IF
	maxAbsences    = 3  // pending, of one player
	MaxAbsenceDays = 31
	maxDiary       = 500     // entries of one member
	maxPostal      = 10      // items of one seat in one phase
	maxDiarySize   = 200_000 // bytes of one member
	maxPostalSize  = 10_000  // bytes of one item
	placeKeptFor   = 7 * 24 * time.Hour
	maxOwnGames    = 50  // looked at for one address
	MaxComment     = 300 // characters
	heldFor        = 30 * 24 * time.Hour
)

// A Budget names a limit that turns mail away.
type Budget string

// The budgets, as the operator's status names them.
const (
	ForgedMail    Budget = "failed_dmarc"
	SpamMail      Budget = "marked_spam"
	StoppedMail   Budget = "stopped_address"
	UnclearMail   Budget = "unclear_per_hour"
	IdleMail      Budget = "answers_per_hour"
	RepeatedMail  Budget = "repeated_mail"
	CostlyMail    Budget = "cost_of_one_mail"
	ExcessGames   Budget = "games_per_day"
	ExcessRequest Budget = "requests_per_day"
)

// TurnAway counts one more against a budget.
func (gs *Games) TurnAway(budget Budget) { gs.Tx.Ledger.CountTurnedAway(string(budget)) }
