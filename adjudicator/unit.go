package adjudicator

import "strings"

// Province numbers a province of one [Board], from 1 to [Board.NumProvinces].
type Province uint16

// NoProvince is the absence of a province.
const NoProvince Province = 0

// Power numbers a power of one [Board], from 1 to [Board.NumPowers].
type Power uint8

// NoPower is the owner of a neutral centre, or a nationality left unwritten.
const NoPower Power = 0

// Coast tells apart the coasts of a province that has more than one.
type Coast uint8

// The coasts, in the order in which missing_coast=default tries them.
const (
	NoCoast Coast = iota
	NorthCoast
	SouthCoast
	EastCoast
	WestCoast
)

// String gives "NC", "SC", "EC" or "WC", and "" for NoCoast.
func (c Coast) String() string { return nameOf(c, "", "NC", "SC", "EC", "WC") }

// Name gives "north coast" and so on, and "" for NoCoast.
func (c Coast) Name() string {
	return nameOf(c, "", "north coast", "south coast", "east coast", "west coast")
}

func parseCoast(s string) (Coast, bool) {
	for c := NorthCoast; c <= WestCoast; c++ {
		if strings.EqualFold(s, c.String()) {
			return c, true
		}
	}
	return NoCoast, false
}

// Place is where a unit stands or goes. Only a fleet in a province with split
// coasts has a Coast.
type Place struct {
	Province Province
	Coast    Coast
}

// UnitType is army or fleet.
type UnitType uint8

// The types of unit. NoType is a type left unwritten.
const (
	NoType UnitType = iota
	Army
	Fleet
)

// String gives "A" or "F", and "" for NoType.
func (t UnitType) String() string { return nameOf(t, "", "A", "F") }

// Name gives "army" or "fleet", and "unit" for NoType.
func (t UnitType) Name() string { return nameOf(t, "unit", "army", "fleet") }

// Unit is an army or fleet on the board. Inside a written [Order] it is what the
// player called the unit, so Power, Type and Coast may be missing or wrong.
type Unit struct {
	Power Power
	Type  UnitType
	Place
}

// nameOf spells a value of a small enumeration.
func nameOf[T ~uint8](v T, names ...string) string {
	if int(v) >= len(names) {
		return "?"
	}
	return names[v]
}
