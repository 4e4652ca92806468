package field

import (
	"cmp"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Unit is a unit on a Map.
type Unit struct {
	Power adj.Power
	At    Province
	Spot  SpotID
}

// Powers is a set of powers.
type Powers uint64

// Only gives the set of one power, and the empty set for NoPower.
func Only(p adj.Power) Powers { return 1 << (p - 1) }

// Has reports whether the power is in the set.
func (s Powers) Has(p adj.Power) bool { return s&Only(p) != 0 }

// State is where the units stand and who owns the centres.
type State struct {
	Map    *Map
	Units  []Unit // sorted by power
	Owners PerProvince[adj.Power]
	Fall   bool // the centres have yet to change hands, after the next moves or these retreats
}

// NewState packs a position, without its dislodged units. The order in which the
// position lists its units makes no difference.
func (m *Map) NewState(p *adj.Position) *State {
	s := &State{Map: m, Fall: p.Phase.Season == adj.Fall}
	copy(s.Owners[:], p.Owners)
	for _, u := range p.Units {
		s.Units = append(s.Units, m.Pack(u))
	}
	s.sort()
	return s
}

func (s *State) sort() {
	slices.SortFunc(s.Units, func(a, b Unit) int { return cmp.Or(cmp.Compare(a.Power, b.Power), cmp.Compare(a.At, b.At)) })
}

// Pack gives a unit of the board as a unit of the map.
func (m *Map) Pack(u adj.Unit) Unit {
	return Unit{u.Power, Province(u.Province), m.Spot(u.Type, u.Place)}
}

// Unpack undoes [Map.Pack].
func (m *Map) Unpack(u Unit) adj.Unit {
	return adj.Unit{Power: u.Power, Type: m.Spots[u.Spot].Type, Place: m.Spots[u.Spot].Place}
}

// With gives a copy of the state with more units.
func (s *State) With(units ...Unit) *State {
	next := *s
	next.Units = slices.Concat(s.Units, units)
	next.sort()
	return &next
}

// Without gives a copy of the state with fewer units.
func (s *State) Without(gone func(Unit) bool) *State {
	next := *s
	next.Units = slices.DeleteFunc(slices.Clone(s.Units), gone)
	return &next
}

// EndSeason turns Spring into Fall, or ends Fall and hands the centres over.
func (s *State) EndSeason(fall bool) {
	s.Fall = !fall
	if !fall {
		return
	}
	for _, u := range s.Units {
		if s.Map.IsCenter[u.At] {
			s.Owners[u.At] = u.Power
		}
	}
}

// Holdings counts centres, by Power.
type Holdings [adj.MaxPowers + 1]uint8

// Holdings counts every power's centres.
func (s *State) Holdings() (h Holdings) {
	for _, c := range s.Map.Centers {
		h[s.Owners[c]]++
	}
	return h
}

// Distance gives the moves from a spot to the nearest centre that the power does
// not own, up to a limit.
func (s *State) Distance(power adj.Power, from SpotID, limit int) int {
	for _, trip := range s.Map.Spots[from].Trips {
		if s.Owners[trip.Center] != power {
			return min(int(trip.Moves), limit)
		}
	}
	return limit
}
