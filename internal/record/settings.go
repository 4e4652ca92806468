package record

import (
	"sync"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/command"
)

// Settings are what a master chooses. But for the timetables, the zero value
// of each is the default.
type Settings struct {
	Private bool `json:"private,omitempty"`
	// Word must be given to enter the game.
	Word    Hash      `json:"word,omitempty"`
	Allow   []Address `json:"allow,omitempty"`
	Deny    []Address `json:"deny,omitempty"`
	Comment string    `json:"comment,omitempty"` // public, and people's own text
	Gunboat bool      `json:"gunboat,omitempty"`
	// NoReveal keeps a gunboat game's players hidden after its end.
	NoReveal    bool       `json:"no_reveal,omitempty"`
	Quiet       bool       `json:"quiet,omitempty"`
	Unmoderated bool       `json:"unmoderated,omitempty"`
	ManualStart bool       `json:"manual_start,omitempty"`
	Assignment  Assignment `json:"assignment,omitempty"`

	Move          Timetable `json:"move"`
	Retreat       Timetable `json:"retreat"`
	Adjust        Timetable `json:"adjust"`
	Zone          Zone      `json:"zone,omitempty"`
	Lateness      Lateness  `json:"lateness,omitempty"`
	StrictGrace   bool      `json:"strict_grace,omitempty"`
	StrictWait    bool      `json:"strict_wait,omitempty"`
	ManualProcess bool      `json:"manual_process,omitempty"`
	Start         time.Time `json:"start,omitzero"`
	MaxAbsence    int       `json:"max_absence"` // days

	Press Press `json:"press,omitzero"`

	NoDIAS        bool `json:"no_dias,omitempty"`
	NoConcessions bool `json:"no_concessions,omitempty"`

	Practice bool `json:"practice,omitempty"`
	// Course is set in the practice game that LEARN starts, whose movemaker is a teacher.
	Course  bool `json:"course,omitempty"`
	StandIn bool `json:"stand_in,omitempty"`
	Suggest bool `json:"suggest,omitempty"`

	// MinReliability is the percentage of phases on time that a newcomer needs, and
	// MinStaying that of games which they did not abandon.
	MinReliability int `json:"min_reliability,omitempty"`
	MinStaying     int `json:"min_staying,omitempty"`
	// An Unrated game is in nobody's rating or reliability.
	Unrated bool `json:"unrated,omitempty"`
}

// Clocks lists the clocks that have a timetable.
func Clocks() []movemaker.Clock {
	return []movemaker.Clock{movemaker.Move, movemaker.Retreat, movemaker.Adjust}
}

// Timetable returns the timetable of a clock.
func (s *Settings) Timetable(clock movemaker.Clock) *Timetable {
	switch clock {
	case movemaker.Retreat:
		return &s.Retreat
	case movemaker.Adjust:
		return &s.Adjust
	default:
		return &s.Move
	}
}

// A Timetable sets the deadlines of one kind of phase.
type Timetable struct {
	Next  Duration `json:"next"`
	Min   Duration `json:"min,omitempty"`
	Delay Duration `json:"delay,omitempty"`
	Grace Duration `json:"grace,omitempty"`
	Warn  Duration `json:"warn,omitempty"`
	// Clock is the minute of the day that deadlines are rounded up to, or -1.
	Clock int `json:"clock"`
	// Days has a letter for each day from Sunday: a dash bars the day, and lower
	// case its morning. Empty allows every day.
	Days string `json:"days,omitempty"`
}

// Assignment is how seats are dealt out.
type Assignment string

// The ways to deal out seats.
const (
	ByLists  Assignment = ""
	ByLot    Assignment = "lot"
	ByEither Assignment = "either"
)

// Lateness is what happens to a seat whose orders are missing when grace ends.
type Lateness string

// The ways to treat a late seat.
const (
	// PlayOn plays the phase, and abandons a seat that misses two moves running.
	PlayOn Lateness = ""
	// NMR plays the phase, with the seat in civil disorder.
	NMR Lateness = "nmr"
	// NoNMR abandons the seat, and waits.
	NoNMR Lateness = "nonmr"
)

// Press holds a game's limits on press.
type Press struct {
	Colours   Colours       `json:"colours,omitempty"`
	NoPartial bool          `json:"no_partial,omitempty"`
	Fakes     Fakes         `json:"fakes,omitempty"`
	Observers ObserverPress `json:"observers,omitempty"`
	NoLate    bool          `json:"no_late,omitempty"`
	NoMinor   bool          `json:"no_minor,omitempty"`
	MustOrder bool          `json:"must_order,omitempty"`
	Postal    bool          `json:"postal,omitempty"`
}

// Colours says whether press is signed (white) or anonymous (grey). Of two, the
// first is the default.
type Colours string

// The colours that a game may allow.
const (
	White     Colours = ""
	Grey      Colours = "grey"
	WhiteGrey Colours = "white/grey"
	GreyWhite Colours = "grey/white"
	NoPress   Colours = "none"
)

// Fakes says when private press shows a false list of recipients.
type Fakes string

// The rules on fakes.
const (
	NeverFake     Fakes = ""
	FakeOnRequest Fakes = "on_request"
	FakeByDefault Fakes = "by_default"
	AlwaysFake    Fakes = "always"
)

// ObserverPress says what observers may write.
type ObserverPress string

// The rules for observers.
const (
	ObserversAny   ObserverPress = ""
	ObserversWhite ObserverPress = "white"
	ObserversNone  ObserverPress = "none"
)

// A Duration is stored as text, such as "72h0m0s".
type Duration time.Duration

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// After returns the time that is d later than t.
func (d Duration) After(t time.Time) time.Time { return t.Add(time.Duration(d)) }

// A Zone is the name of a time zone. The empty one is UTC.
type Zone string

// locations remembers loaded zones, which never change: loading one reads a file.
var locations sync.Map

// Location loads the zone. A name that this machine does not know gives UTC,
// and every time that the judge prints names its zone.
func (z Zone) Location() *time.Location {
	if z == "" {
		return time.UTC
	}
	if known, ok := locations.Load(z); ok {
		return known.(*time.Location)
	}
	location, err := command.ParseZone(string(z))
	if err != nil {
		return time.UTC
	}
	locations.Store(z, location)
	return location
}
