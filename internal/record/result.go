package record

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/movemaker"
)

// Attendance is whether a person who owed orders in a phase gave them in time.
type Attendance struct {
	Seat       movemaker.SeatName `json:"seat"`
	Member     MemberID           `json:"member"`
	Timeliness Timeliness         `json:"timeliness"`
}

// Timeliness is when a seat's first orders came.
type Timeliness string

// The degrees of timeliness.
const (
	InTime Timeliness = "in_time"
	Late   Timeliness = "late" // after the deadline
	Missed Timeliness = "missed"
	// Excused orders did not come in time, but the phase was cut short or the
	// deadline fell in an absence.
	Excused Timeliness = "excused"
)

// A Result is how a game ended for one person who played in it.
type Result struct {
	Member  MemberID           `json:"member"`
	Address Address            `json:"address"`
	Seat    movemaker.SeatName `json:"seat"`
	Fate    Fate               `json:"fate"`
	// Replacement is set if they took the seat over after the start.
	Replacement bool `json:"replacement,omitempty"`
	// Gone is set if they had left the seat, or a computer played it for them. They have
	// no part in its score.
	Gone bool `json:"gone,omitempty"`
}

// Fate is what became of a player.
type Fate string

// The fates. The last three are those of players who did not stay to the end.
const (
	Won        Fate = "won"
	Drew       Fate = "drew"
	Survived   Fate = "survived"
	Eliminated Fate = "eliminated"
	Resigned   Fate = "resigned"
	Ejected    Fate = "ejected"
	Abandoned  Fate = "abandoned"
)

// FateOf is what has become of someone who has had a seat, given the game's outcome. With
// nil it is empty for one who plays on.
func (g *Game) FateOf(m *Member, outcome *Outcome) Fate {
	switch seat := g.SeatOf(m); {
	case seat == nil:
		return cmp.Or(m.Departure, Resigned)
	case !g.Alive(seat):
		return Eliminated
	case seat.Abandoned:
		return Abandoned
	case outcome == nil:
		return ""
	case slices.Equal(outcome.Winners, []movemaker.SeatName{seat.Name}):
		return Won
	case slices.Contains(outcome.Winners, seat.Name):
		return Drew
	}
	return Survived
}
