// Package notation writes the adjudicator's positions, orders and rulings by
// name, and reads them back exactly. Stored games are in these forms, so they
// may be added to but never changed.
package notation

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/slice"
)

// A Position is in the terms of the Python diplomacy package: powers in
// capitals, and units such as "F STP/SC".
type Position struct {
	Phase    string                         `json:"phase"`
	Units    map[string][]string            `json:"units"`
	Retreats map[string]map[string][]string `json:"retreats"`
	// Centers, if nil, gives each power its home centres.
	Centers map[string][]string `json:"centers"`
}

// PowerKey gives a power's name as a [Position] has it: "FRANCE".
func PowerKey(b *adj.Board, p adj.Power) string { return strings.ToUpper(b.PowerName(p)) }

// FindPower looks a power up. The error lists the board's powers.
func FindPower(b *adj.Board, name string) (adj.Power, error) {
	if p, ok := b.FindPower(strings.TrimSpace(name)); ok {
		return p, nil
	}
	var names []string
	for _, p := range b.Powers() {
		names = append(names, b.PowerName(p))
	}
	return adj.NoPower, fmt.Errorf("unknown power %.40q: the powers are %s", name, strings.Join(names, ", "))
}

// EachPower visits the values of a map by power's name, in a fixed order.
func EachPower[V any](b *adj.Board, byName map[string]V, visit func(adj.Power, V) error) error {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		power, err := FindPower(b, name)
		if err != nil {
			return err
		}
		if err := visit(power, byName[name]); err != nil {
			return fmt.Errorf("%s: %w", b.PowerName(power), err)
		}
	}
	return nil
}

// FromPosition names a position. Its lists are sorted, and powers with nothing
// are left out.
func FromPosition(p *adj.Position) Position {
	b := p.Board
	named := Position{p.Phase.String(), map[string][]string{}, map[string]map[string][]string{}, map[string][]string{}}
	for _, power := range b.Powers() {
		key := PowerKey(b, power)
		if units := p.UnitsOf(power); len(units) > 0 {
			named.Units[key] = sortedNames(units, b.FormatUnit)
		}
		if centers := p.CentersOf(power); len(centers) > 0 {
			named.Centers[key] = sortedNames(centers, b.Abbr)
		}
	}
	for _, d := range p.Dislodged {
		key := PowerKey(b, d.Power)
		if named.Retreats[key] == nil {
			named.Retreats[key] = map[string][]string{}
		}
		named.Retreats[key][b.FormatUnit(d.Unit)] = sortedNames(d.Retreats, b.FormatPlace)
	}
	return named
}

func sortedNames[T any](items []T, name func(T) string) []string {
	names := slice.Map(items, name)
	slices.Sort(names)
	return names
}

// ToPosition sets a position up on a board. The error names what is unknown or
// impossible.
func ToPosition(b *adj.Board, n Position) (*adj.Position, error) {
	phase, err := adj.ParsePhase(n.Phase)
	if err != nil {
		return nil, fmt.Errorf("phase: %w", err)
	}
	p := adj.NewPosition(b, phase)
	if err := placeUnits(p, n); err != nil {
		return nil, fmt.Errorf("units: %w", err)
	}
	if err := placeDislodged(p, n); err != nil {
		return nil, fmt.Errorf("retreats: %w", err)
	}
	if err := giveCenters(p, n); err != nil {
		return nil, fmt.Errorf("centers: %w", err)
	}
	return p, p.Validate()
}

func placeUnits(p *adj.Position, n Position) error {
	return EachPower(p.Board, n.Units, func(power adj.Power, units []string) error {
		for _, text := range units {
			u, err := p.Board.ParseUnit(power, text)
			if err != nil {
				return err
			}
			p.Units = append(p.Units, u)
		}
		return nil
	})
}

func placeDislodged(p *adj.Position, n Position) error {
	return EachPower(p.Board, n.Retreats, func(power adj.Power, units map[string][]string) (err error) {
		for _, text := range slices.Sorted(maps.Keys(units)) {
			d := adj.DislodgedUnit{Retreats: make([]adj.Place, len(units[text]))}
			if d.Unit, err = p.Board.ParseUnit(power, text); err != nil {
				return err
			}
			for i, place := range units[text] {
				if d.Retreats[i], err = p.Board.ParsePlace(place); err != nil {
					return err
				}
			}
			p.Dislodged = append(p.Dislodged, d)
		}
		return nil
	})
}

func giveCenters(p *adj.Position, n Position) error {
	if n.Centers == nil {
		return nil
	}
	clear(p.Owners)
	return EachPower(p.Board, n.Centers, func(power adj.Power, centers []string) error {
		for _, text := range centers {
			at, err := p.Board.ParsePlace(text)
			if err != nil {
				return err
			}
			if other := p.Owners[at.Province]; other != adj.NoPower && other != power {
				return fmt.Errorf("%s is also given to %s", p.Board.ProvinceName(at.Province), p.Board.PowerName(other))
			}
			p.Owners[at.Province] = power
		}
		return nil
	})
}

// Mistyped says, without the names of Go's types, which field of a JSON
// document holds the wrong kind of value.
func Mistyped(err *json.UnmarshalTypeError) string {
	wanted := "text in quotes"
	switch err.Type.Kind() {
	case reflect.Slice:
		wanted = "a list"
	case reflect.Map, reflect.Struct:
		wanted = "an object"
	case reflect.Uint64:
		wanted = "a whole number from 0 up"
	}
	field := err.Field[strings.LastIndexByte(err.Field, '.')+1:]
	return fmt.Sprintf("%s: found a JSON %s where %s belongs", cmp.Or(field, "the file"), err.Value, wanted)
}
