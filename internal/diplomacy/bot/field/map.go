// Package field is a position of Diplomacy packed for a search: small numbers for
// provinces and units, and a [Battle] that plays legal orders in a tenth of the
// adjudicator's time. Nothing that it rules is ever played in a game.
package field

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Province is an [adj.Province] in one byte, so that it indexes a [PerProvince]
// with no check of bounds.
type Province uint8

// PerProvince holds a value for each Province.
type PerProvince[T any] = [adj.MaxProvinces + 1]T

// SpotID numbers the spots of a Map.
type SpotID uint16

// Spot is a type of unit in a place: a node of the graph that units move on.
type Spot struct {
	Type     adj.UnitType
	Place    adj.Place
	Province Province
	Next     []SpotID   // one move away
	Reach    []Province // the provinces of Next, each once
	Centers  []Province // the centres among them
	Second   []Province // the centres two moves away
	Trips    []Trip     // to every centre that it can get to, the shortest first
	Edge     int        // the number of its first move, among those of all spots
}

// Trip is the way from a spot to a centre.
type Trip struct {
	Center Province
	Moves  uint8
	BySea  bool // an army needs a convoy to be so quick
}

// Map is a board arranged for a search. It never changes.
type Map struct {
	Board   *adj.Board
	Size    int // one more than the highest Province
	Spots   []Spot
	Centers []Province
	// Europe is true if the provinces and borders are those of the standard
	// board, and Standard if the powers and their homes are too.
	Europe, Standard bool

	IsCenter PerProvince[bool]
	IsSea    PerProvince[bool]
	Home     PerProvince[adj.Power]
	Seas     PerProvince[[]Province] // the neighbours in which a fleet may convoy

	spotAt    PerProvince[[armySlot + 1]SpotID] // by a fleet's Coast, or armySlot
	firstSpot PerProvince[SpotID]
}

const (
	armySlot    = adj.WestCoast + 1
	longestTrip = 40
	seaCrossing = 2 // the turns that an army is reckoned to wait for a convoy
)

// NewMap arranges a board. That costs as much as a quick decision, so keep the map.
func NewMap(b *adj.Board) *Map {
	m := &Map{Board: b, Size: b.NumProvinces() + 1}
	for _, p := range b.Provinces() {
		m.IsCenter[p], m.IsSea[p], m.Home[p] = b.IsCenter(p), b.Terrain(p) == adj.Sea, b.Home(p)
		if b.IsCenter(p) {
			m.Centers = append(m.Centers, Province(p))
		}
		for _, n := range b.Neighbors(p) {
			if b.Convoys(n) {
				m.Seas[p] = append(m.Seas[p], Province(n))
			}
		}
		m.firstSpot[p] = SpotID(len(m.Spots))
		for _, u := range UnitsThatFit(b, adj.NoPower, p) {
			m.spotAt[p][slot(u.Type, u.Place)] = SpotID(len(m.Spots))
			m.Spots = append(m.Spots, Spot{Type: u.Type, Place: u.Place, Province: Province(p)})
		}
	}
	m.link()
	m.chart()
	m.Europe, m.Standard = likeStandard(b)
	return m
}

func likeStandard(b *adj.Board) (provinces, powers bool) {
	std := adj.Standard()
	if b.NumProvinces() != std.NumProvinces() {
		return false, false
	}
	powers = b.NumPowers() == std.NumPowers()
	for _, p := range b.Provinces() {
		units := UnitsThatFit(b, adj.NoPower, p)
		if b.IsCenter(p) != std.IsCenter(p) || !slices.Equal(units, UnitsThatFit(std, adj.NoPower, p)) {
			return false, false
		}
		for _, u := range units {
			if !slices.Equal(b.Moves(u.Type, u.Place), std.Moves(u.Type, u.Place)) {
				return false, false
			}
		}
		powers = powers && b.Home(p) == std.Home(p)
	}
	return true, powers
}

func (m *Map) link() {
	edges := 0
	for i := range m.Spots {
		s := &m.Spots[i]
		moves := m.Board.Moves(s.Type, s.Place)
		s.Edge, edges = edges, edges+len(moves)
		s.Next, s.Reach = make([]SpotID, len(moves)), make([]Province, 0, len(moves))
		for k, to := range moves {
			s.Next[k] = m.Spot(s.Type, to)
			if p := Province(to.Province); !slices.Contains(s.Reach, p) {
				s.Reach = append(s.Reach, p)
				if m.IsCenter[p] {
					s.Centers = append(s.Centers, p)
				}
			}
		}
	}
}

// chart finds the trips from every spot.
func (m *Map) chart() {
	for i := range m.Spots {
		m.Spots[i].Trips = make([]Trip, 0, len(m.Centers))
	}
	for _, c := range m.Centers {
		steps := m.Board.Steps(adj.Province(c))
		for i, moves := range m.movesTo(c) {
			s, trip := &m.Spots[i], Trip{Center: c, Moves: moves}
			if moves == 2 {
				s.Second = append(s.Second, c)
			}
			if sail := steps[s.Province] + seaCrossing; s.Type == adj.Army && sail >= seaCrossing && sail < int(moves) {
				trip.Moves, trip.BySea = uint8(sail), true
			}
			if trip.Moves < longestTrip {
				s.Trips = append(s.Trips, trip)
			}
		}
	}
	// A counting sort, since this is most of what a quick decision costs.
	unsorted := make([]Trip, len(m.Centers))
	for i := range m.Spots {
		trips := m.Spots[i].Trips
		var next [longestTrip + 1]uint8
		for _, trip := range trips {
			next[trip.Moves+1]++
		}
		for moves := range longestTrip {
			next[moves+1] += next[moves]
		}
		for _, trip := range unsorted[:copy(unsorted, trips)] {
			trips[next[trip.Moves]] = trip
			next[trip.Moves]++
		}
	}
}

// movesTo gives, by spot, the moves that a unit needs to enter the goal alone.
func (m *Map) movesTo(goal Province) []uint8 {
	moves := make([]uint8, len(m.Spots))
	queue := make([]SpotID, 0, len(m.Spots))
	for i := range m.Spots {
		moves[i] = longestTrip
		if m.Spots[i].Province == goal {
			moves[i], queue = 0, append(queue, SpotID(i))
		}
	}
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		for _, to := range m.Spots[from].Next {
			if moves[from]+1 < moves[to] {
				moves[to], queue = moves[from]+1, append(queue, to)
			}
		}
	}
	return moves
}

// UnitsThatFit lists the units that could stand in a province.
func UnitsThatFit(b *adj.Board, power adj.Power, p adj.Province) []adj.Unit {
	var units []adj.Unit
	add := func(kind adj.UnitType, coast adj.Coast) {
		units = append(units, adj.Unit{Power: power, Type: kind, Place: adj.Place{Province: p, Coast: coast}})
	}
	if b.Terrain(p) != adj.Sea {
		add(adj.Army, adj.NoCoast)
	}
	for _, coast := range b.Coasts(p) {
		add(adj.Fleet, coast)
	}
	if b.Terrain(p) != adj.Inland && len(b.Coasts(p)) == 0 {
		add(adj.Fleet, adj.NoCoast)
	}
	return units
}

func slot(kind adj.UnitType, at adj.Place) adj.Coast {
	if kind == adj.Army {
		return armySlot
	}
	return at.Coast
}

// Spot gives the spot of a unit that fits the place.
func (m *Map) Spot(kind adj.UnitType, at adj.Place) SpotID {
	return m.spotAt[at.Province][slot(kind, at)]
}

// SpotIn gives a spot in a province: the army's, if one fits.
func (m *Map) SpotIn(p Province) SpotID { return m.firstSpot[p] }
