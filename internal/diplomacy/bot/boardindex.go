package bot

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// unitPlace is a type of unit in a place: the nodes of the graph that units move on.
type unitPlace struct {
	kind    adj.UnitType
	place   adj.Place
	next    []int          // the spots one move away
	centers []adj.Province // those that a unit here stands in or can enter
}

// boardIndex is a board arranged for the player's questions.
type boardIndex struct {
	board   *adj.Board
	spots   []unitPlace
	spotAt  [][armySlot + 1]int16 // by Province, then by a fleet's Coast or armySlot
	paces   [][]int               // by Province: its Steps; filled on demand
	marches [][]uint8             // by Province, then by spot; filled on demand
}

const (
	armySlot    = adj.WestCoast + 1
	unreachable = 63
	seaCrossing = 2 // the turns that an army is reckoned to wait for a convoy
)

func newBoardIndex(b *adj.Board) *boardIndex {
	n := b.NumProvinces() + 1
	c := &boardIndex{board: b, spotAt: make([][armySlot + 1]int16, n), paces: make([][]int, n), marches: make([][]uint8, n)}
	for _, p := range b.Provinces() {
		for _, u := range unitsThatFit(b, adj.NoPower, p) {
			c.spotAt[p][slot(u.Type, u.Place)] = int16(len(c.spots))
			c.spots = append(c.spots, unitPlace{kind: u.Type, place: u.Place})
		}
	}
	for i := range c.spots {
		s := &c.spots[i]
		if b.IsCenter(s.place.Province) {
			s.centers = append(s.centers, s.place.Province)
		}
		for _, to := range b.Moves(s.kind, s.place) {
			s.next = append(s.next, c.spot(s.kind, to))
			if b.IsCenter(to.Province) && !slices.Contains(s.centers, to.Province) {
				s.centers = append(s.centers, to.Province)
			}
		}
	}
	return c
}

// unitsThatFit lists the units that could stand in a province.
func unitsThatFit(b *adj.Board, power adj.Power, p adj.Province) []adj.Unit {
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

func (c *boardIndex) spot(kind adj.UnitType, at adj.Place) int {
	return int(c.spotAt[at.Province][slot(kind, at)])
}

// movesTo gives, by spot, the moves that a unit needs to enter the goal alone.
func (c *boardIndex) movesTo(goal adj.Province) []uint8 {
	moves := make([]uint8, len(c.spots))
	queue := make([]int, 0, len(c.spots))
	for i := range c.spots {
		moves[i] = unreachable
		if c.spots[i].place.Province == goal {
			moves[i], queue = 0, append(queue, i)
		}
	}
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		for _, to := range c.spots[from].next {
			if moves[from]+1 < moves[to] {
				moves[to], queue = moves[from]+1, append(queue, to)
			}
		}
	}
	return moves
}

func (c *boardIndex) steps(goal adj.Province) []int {
	if c.paces[goal] == nil {
		c.paces[goal] = c.board.Steps(goal)
	}
	return c.paces[goal]
}

// march is movesTo with convoys: an army may cross the sea, at a price.
func (c *boardIndex) march(goal adj.Province) []uint8 {
	if c.marches[goal] != nil {
		return c.marches[goal]
	}
	moves := c.movesTo(goal)
	if c.board.Terrain(goal) != adj.Sea {
		steps := c.steps(goal)
		for i := range c.spots {
			if s := &c.spots[i]; s.kind == adj.Army && steps[s.place.Province] >= 0 {
				moves[i] = uint8(min(int(moves[i]), steps[s.place.Province]+seaCrossing))
			}
		}
	}
	c.marches[goal] = moves
	return moves
}

// fading gives the powers of a rate, by distance, and 0 for unreachable.
func fading(rate float64) (by [unreachable + 1]float64) {
	by[0] = 1
	for d := 1; d < unreachable; d++ {
		by[d] = by[d-1] * rate
	}
	return by
}
