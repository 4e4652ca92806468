package adjudicator

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Season is a part of the game year.
type Season uint8

// The seasons, in order of play.
const (
	Spring Season = iota
	Fall
	Winter
)

// String gives "Spring", "Fall" or "Winter".
func (s Season) String() string { return nameOf(s, "Spring", "Fall", "Winter") }

// PhaseKind says which orders a phase takes.
type PhaseKind uint8

// The kinds of phase. Spring and Fall have the first two, Winter the third.
const (
	Movement PhaseKind = iota
	Retreats
	Adjustments
)

// String gives "Movement", "Retreats" or "Adjustments".
func (k PhaseKind) String() string { return nameOf(k, "Movement", "Retreats", "Adjustments") }

// Phase is one turn of the game, such as the movement of Spring 1901.
type Phase struct {
	Year   int
	Season Season
	Kind   PhaseKind
}

// ParsePhase reads "S1901M", "F1901R" or "W1901A" in either letter case. It also
// takes the classic judges' "F1901B" for the Winter adjustments.
func ParsePhase(s string) (Phase, error) {
	bad := fmt.Errorf("%q is not a phase: write one like S1901M, F1901R or W1901A", s)
	id := strings.ToUpper(strings.TrimSpace(s))
	if len(id) < 3 {
		return Phase{}, bad
	}
	year, err := strconv.ParseUint(id[1:len(id)-1], 10, 24)
	if err != nil {
		return Phase{}, bad
	}
	switch id[:1] + id[len(id)-1:] {
	case "SM":
		return Phase{int(year), Spring, Movement}, nil
	case "SR":
		return Phase{int(year), Spring, Retreats}, nil
	case "FM":
		return Phase{int(year), Fall, Movement}, nil
	case "FR":
		return Phase{int(year), Fall, Retreats}, nil
	case "WA", "WB", "FB":
		return Phase{int(year), Winter, Adjustments}, nil
	}
	return Phase{}, bad
}

// String gives the form that [ParsePhase] reads, such as "S1901M".
func (p Phase) String() string {
	return fmt.Sprintf("%.1s%04d%.1s", p.Season, p.Year, p.Kind)
}

// MarshalText writes the phase as [Phase.String] does.
func (p Phase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads the phase as [ParsePhase] does.
func (p *Phase) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePhase(string(text))
	return err
}

// Compare is negative if p is played before q, zero if they are the same, and
// positive otherwise.
func (p Phase) Compare(q Phase) int {
	return cmp.Or(cmp.Compare(p.Year, q.Year), cmp.Compare(p.Season, q.Season), cmp.Compare(p.Kind, q.Kind))
}

// next is the following phase of the calendar, whether or not anybody can act in
// it. [Result.Next] skips those in which nobody can.
func (p Phase) next() Phase {
	switch {
	case p.Kind == Movement:
		return Phase{p.Year, p.Season, Retreats}
	case p.Season == Spring:
		return Phase{p.Year, Fall, Movement}
	case p.Season == Fall:
		return Phase{p.Year, Winter, Adjustments}
	}
	return Phase{p.Year + 1, Spring, Movement}
}

func (p Phase) valid() bool {
	return p.Year >= 0 && p.Season <= Winter && p.Kind <= Adjustments &&
		(p.Season == Winter) == (p.Kind == Adjustments)
}
