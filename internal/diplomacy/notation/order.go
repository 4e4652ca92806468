package notation

import (
	"fmt"
	"strings"

	adj "pbem.example/judge/adjudicator"
)

// FormatOrder writes an order with its labels exactly as they are, since the
// rules differ on wrong and missing ones. It is the adjudicator's short
// notation with three additions: "U" is a unit of no stated type, "I:A VEN" is
// one said to be of the power with that letter, and "?" is nonsense, as in
// "A PAR ?" and "A PAR - ?". The order's own Power is not written.
func FormatOrder(b *adj.Board, o adj.Order) string {
	if o.Kind == adj.NoOrder || o.Kind == adj.Waive {
		return b.FormatOrder(o)
	}
	unit := formatUnit(b, o.Unit)
	switch o.Kind {
	case adj.Hold:
		return unit + " H"
	case adj.Move:
		return unit + formatCourse(b, o)
	case adj.Retreat:
		return unit + " R" + strings.TrimPrefix(formatCourse(b, o), " -")
	case adj.SupportHold:
		return unit + " S " + formatUnit(b, o.Target)
	case adj.SupportMove:
		return unit + " S " + formatUnit(b, o.Target) + " - " + b.FormatPlace(o.To)
	case adj.Convoy:
		return unit + " C " + formatUnit(b, o.Target) + " - " + b.FormatPlace(o.To)
	case adj.Disband:
		return unit + " D"
	case adj.Build:
		return unit + " B"
	case adj.NonsenseMove:
		return unit + " - ?"
	}
	return unit + " ?"
}

func formatUnit(b *adj.Board, u adj.Unit) string {
	text := b.FormatUnit(u)
	if u.Type == adj.NoType {
		text = "U " + text
	}
	if u.Power != adj.NoPower {
		text = b.Letter(u.Power) + ":" + text
	}
	return text
}

func formatCourse(b *adj.Board, o adj.Order) (text string) {
	for _, sea := range o.Route {
		text += " - " + b.Abbr(sea)
	}
	text += " - " + b.FormatPlace(o.To)
	if o.Via {
		text += " VIA"
	}
	return text
}

// ParseOrder reads what [FormatOrder] wrote, as an order given by a power.
func ParseOrder(b *adj.Board, power adj.Power, text string) (adj.Order, error) {
	switch text {
	case "":
		return adj.Order{Power: power}, nil
	case "WAIVE":
		return adj.Order{Power: power, Kind: adj.Waive}, nil
	}
	s := scanner{board: b, rest: text}
	o := adj.Order{Power: power, Unit: s.unit()}
	s.action(&o)
	if s.failed || s.rest != "" {
		return adj.Order{}, fmt.Errorf("%q is no stored order on the board %s", text, b.Name())
	}
	return o, nil
}

// A scanner takes words by their position, so a province may be called "A" or "VIA".
type scanner struct {
	board  *adj.Board
	rest   string
	failed bool
}

func (s *scanner) word() (word string) {
	word, s.rest, _ = strings.Cut(s.rest, " ")
	return word
}

func (s *scanner) skip(word string) bool {
	next, rest, _ := strings.Cut(s.rest, " ")
	if next == word {
		s.rest = rest
	}
	return next == word
}

func (s *scanner) place() adj.Place {
	if s.skip("?") {
		return adj.Place{}
	}
	at, err := s.board.ParsePlace(s.word())
	s.failed = s.failed || err != nil
	return at
}

func (s *scanner) unit() (u adj.Unit) {
	label := s.word()
	if letter, rest, labelled := strings.Cut(label, ":"); labelled {
		power, ok := s.board.FindPower(letter)
		u.Power, label, s.failed = power, rest, s.failed || !ok
	}
	switch label {
	case "A":
		u.Type = adj.Army
	case "F":
		u.Type = adj.Fleet
	case "U":
	default:
		s.failed = true
	}
	u.Place = s.place()
	return u
}

func (s *scanner) action(o *adj.Order) {
	switch s.word() {
	case "H":
		o.Kind = adj.Hold
	case "D":
		o.Kind = adj.Disband
	case "B":
		o.Kind = adj.Build
	case "?":
		o.Kind = adj.Nonsense
	case "R":
		o.Kind = adj.Retreat
		s.course(o)
	case "-":
		if o.Kind = adj.NonsenseMove; !s.skip("?") {
			o.Kind = adj.Move
			s.course(o)
		}
	case "S":
		if o.Kind, o.Target = adj.SupportHold, s.unit(); s.skip("-") {
			o.Kind, o.To = adj.SupportMove, s.place()
		}
	case "C":
		o.Kind, o.Target = adj.Convoy, s.unit()
		s.skip("-")
		o.To = s.place()
	default:
		s.failed = true
	}
}

func (s *scanner) course(o *adj.Order) {
	for o.To = s.place(); s.skip("-"); o.To = s.place() {
		o.Route = append(o.Route, o.To.Province)
	}
	o.Via = s.skip("VIA")
}
