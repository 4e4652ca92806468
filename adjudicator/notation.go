package adjudicator

import (
	"fmt"
	"strings"
)

// ParsePlace reads a province's abbreviation, name or alias, with a coast after
// a slash if there is one: "PAR", "stp/nc". The coast need not exist.
func (b *Board) ParsePlace(s string) (Place, error) {
	name, coast, split := strings.Cut(s, "/")
	p, ok := b.FindProvince(name)
	if !ok {
		return Place{}, fmt.Errorf("unknown province %q", strings.TrimSpace(name))
	}
	c, ok := parseCoast(strings.TrimSpace(coast))
	if split && !ok {
		return Place{}, fmt.Errorf("unknown coast in %q: write NC, SC, EC or WC", s)
	}
	return Place{p, c}, nil
}

// ParseUnit reads a unit as [Board.FormatUnit] writes it. Whether the unit can
// stand there is for [Position.Validate] to say.
func (b *Board) ParseUnit(owner Power, s string) (Unit, error) {
	letter, place, _ := strings.Cut(strings.TrimSpace(s), " ")
	for _, t := range []UnitType{Army, Fleet} {
		if strings.EqualFold(letter, t.String()) || strings.EqualFold(letter, t.Name()) {
			at, err := b.ParsePlace(place)
			return Unit{owner, t, at}, err
		}
	}
	return Unit{}, fmt.Errorf("%q is not a unit: write one like A PAR or F STP/SC", s)
}

// FormatPlace gives "PAR" or "STP/NC".
func (b *Board) FormatPlace(at Place) string {
	var buf [16]byte
	return string(b.appendPlace(buf[:0], at))
}

// PlaceName gives "Paris" or "St Petersburg (north coast)".
func (b *Board) PlaceName(at Place) string {
	if at.Coast == NoCoast {
		return b.ProvinceName(at.Province)
	}
	return b.ProvinceName(at.Province) + " (" + at.Coast.Name() + ")"
}

// FormatUnit gives "A PAR" or "F STP/SC", or the place alone if the unit has no type.
func (b *Board) FormatUnit(u Unit) string {
	var buf [16]byte
	return string(b.appendUnit(buf[:0], u))
}

// FormatOrder writes an order in short notation: "A PAR H", "A PAR - BUR",
// "A LON - BEL VIA", "A LON - NTH - BEL", "A MAR S A PAR", "A MAR S A PAR - BUR",
// "F NTH C A LON - BEL", "A BUR R GAS", "A BUR D", "F STP/NC B" or "WAIVE".
// NoOrder and nonsense give "".
func (b *Board) FormatOrder(o Order) string {
	var buf [48]byte
	s := b.appendUnit(buf[:0], o.Unit)
	switch o.Kind {
	case Hold:
		s = append(s, " H"...)
	case Move:
		for _, sea := range o.Route {
			s = b.appendPlace(append(s, " - "...), Place{Province: sea})
		}
		s = b.appendPlace(append(s, " - "...), o.To)
		if o.Via && len(o.Route) == 0 {
			s = append(s, " VIA"...)
		}
	case SupportHold:
		s = b.appendUnit(append(s, " S "...), o.Target)
	case SupportMove:
		s = b.appendUnit(append(s, " S "...), o.Target)
		s = b.appendPlace(append(s, " - "...), o.To)
	case Convoy:
		s = b.appendUnit(append(s, " C "...), o.Target)
		s = b.appendPlace(append(s, " - "...), o.To)
	case Retreat:
		s = b.appendPlace(append(s, " R "...), o.To)
	case Disband:
		s = append(s, " D"...)
	case Build:
		s = append(s, " B"...)
	case Waive:
		return "WAIVE"
	default:
		return ""
	}
	return string(s)
}

func (b *Board) appendUnit(s []byte, u Unit) []byte {
	if u.Type != NoType {
		s = append(append(s, u.Type.String()...), ' ')
	}
	return b.appendPlace(s, u.Place)
}

func (b *Board) appendPlace(s []byte, at Place) []byte {
	if !b.hasProvince(at.Province) {
		return append(s, '?')
	}
	s = append(s, b.Abbr(at.Province)...)
	if at.Coast != NoCoast {
		s = append(append(s, '/'), at.Coast.String()...)
	}
	return s
}
