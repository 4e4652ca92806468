package value

import (
	"math/bits"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// Estimator values positions without allocating. It is not for concurrent use.
type Estimator struct {
	Tables *Tables
	// Trace, for a trainer, makes Worth list the entries that it adds up in Used.
	Trace bool
	Used  []*float32

	state   *field.State
	power   adj.Power
	friends field.Powers
	season  int
	total   float32

	cells    field.PerProvince[cell]
	centers  field.Holdings
	units    field.Holdings
	claims   field.Holdings // the centres of each if they changed hands now
	inLane   [lanes]adj.Power
	pressing tally
}

// cell is who stands in and around a province.
type cell struct {
	beside   tally
	effort   tally // in twelfths of a unit
	second   tally
	occupant adj.Power
}

// A tally counts in eight lanes of a byte each: the power's own in the lowest,
// then its rivals'. On a board of many powers some rivals share a lane.
type tally uint64

const (
	lanes     = 8
	wholeUnit = 12
)

func (t tally) own() int    { return int(t & 0xff) }
func (t tally) rivals() int { return int((t >> 8) * 0x0101010101010101 >> 56) }

// strongest gives the highest count of a rival, and its lane.
func (t tally) strongest() (most, lane int) {
	for t &^= 0xff; t != 0; {
		shift := bits.TrailingZeros64(uint64(t)) & 56
		if n := int(t >> shift & 0xff); n > most {
			most, lane = n, shift/8
		}
		t &^= 0xff << shift
	}
	return most, lane
}

func (e *Estimator) lane(p adj.Power) uint {
	if p == e.power {
		return 0
	}
	return 1 + uint(p)%(lanes-1)
}

func (e *Estimator) add(entry *float32) {
	e.total += *entry
	if e.Trace {
		e.Used = append(e.Used, entry)
	}
}

// Worth values a state for a power, in centres. The units of its friends are no
// threat, and their centres no prize.
func (e *Estimator) Worth(s *field.State, power adj.Power, friends field.Powers) float32 {
	e.state, e.power, e.friends, e.season = s, power, friends, count(s.Fall)
	e.Used, e.pressing = e.Used[:0], 0
	e.survey()
	e.total = float32(e.centers[power])
	e.shareEffort()
	sites := 0
	for p := 1; p < s.Map.Size; p++ {
		at := field.Province(p)
		c := &e.cells[at]
		owned := s.Owners[at] == power
		switch {
		case !owned && c.occupant != power && (c.beside|c.second).own() == 0:
		case !s.Map.IsCenter[at]:
			most, _ := c.beside.strongest()
			e.add(&e.Tables.Front[e.season][count(s.Map.IsSea[at])][e.occupancy(at)][min(c.beside.own(), 3)][min(most, 3)])
		case !friends.Has(s.Owners[at]) || c.occupant == power:
			e.addCenter(at)
			if owned && c.occupant == adj.NoPower && (s.Map.Home[at] == power || s.Map.Board.BuildAnywhere()) {
				sites++
			}
		}
	}
	e.addWhole(sites)
	return e.total
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (e *Estimator) survey() {
	s := e.state
	clear(e.cells[:s.Map.Size])
	e.centers, e.units = s.Holdings(), field.Holdings{}
	e.claims = e.centers
	for _, u := range s.Units {
		e.units[u.Power]++
		if s.Map.IsCenter[u.At] {
			e.claims[s.Owners[u.At]]--
			e.claims[u.Power]++
		}
		if e.friends.Has(u.Power) && s.Owners[u.At] != e.power {
			continue
		}
		lane := e.lane(u.Power) % lanes
		one, spot := tally(1)<<(8*lane), &s.Map.Spots[u.Spot]
		e.inLane[lane], e.cells[u.At].occupant = u.Power, u.Power
		for _, p := range spot.Reach {
			e.cells[p].beside += one
		}
		for _, p := range spot.Second {
			e.cells[p].second += one
		}
	}
}

// shareEffort divides each unit among the centres in play that it touches: those
// that are not its power's, or that another power can enter. A unit that stands in
// such a centre has little left for the others.
func (e *Estimator) shareEffort() {
	s := e.state
	for _, u := range s.Units {
		if e.cells[u.At].occupant == adj.NoPower {
			continue
		}
		shift := 8 * (e.lane(u.Power) % lanes)
		others, spot := ^(tally(0xff) << shift), &s.Map.Spots[u.Spot]
		tasks := 0
		for _, p := range spot.Centers {
			tasks += count(s.Owners[p] != u.Power) | count(e.cells[p].beside&others != 0)
		}
		if s.Map.IsCenter[u.At] && (s.Owners[u.At] != u.Power || e.cells[u.At].beside&others != 0) {
			tasks += 2
		}
		part := [...]tally{wholeUnit, wholeUnit, 7, 5, 4, 3}[min(tasks, 5)] << shift
		for _, p := range spot.Centers {
			e.cells[p].effort += part
		}
		if u.Power == e.power {
			e.addUnit(u, tasks)
		}
	}
}

func (e *Estimator) occupancy(p field.Province) int {
	switch e.cells[p].occupant {
	case e.power:
		return 0
	case adj.NoPower:
		return 1
	case e.state.Owners[p]:
		return 2
	default:
		return 3
	}
}

// effortGrade sorts twelfths of a unit into none, a little, a half, one, one and a half, and more.
func effortGrade(twelfths int) int {
	return int("0111122223333344444445"[min(twelfths, 21)] - '0')
}

func (e *Estimator) addCenter(p field.Province) {
	t, m, c, owner := e.Tables, e.state.Map, &e.cells[p], e.state.Owners[p]
	standing, season := e.occupancy(p), e.season
	own := min(c.beside.own(), 3)
	most, _ := c.beside.strongest()
	effort, lane := c.effort.strongest()
	rival := owner
	switch owner {
	case e.power:
		e.pressing |= c.beside
		if rival = adj.NoPower; effort > 0 {
			rival = e.inLane[lane]
		}
	case adj.NoPower:
		standing += 2 * occupants
	default:
		standing += occupants
	}
	edge := min(max(c.beside.own()-most, -3), 3)
	e.add(&t.Edge[season][standing][edge+3])
	e.add(&t.Siege[season][standing][own][min(most, 3)][count(c.beside.rivals() > most)])
	e.add(&t.Effort[season][standing][effortGrade(c.effort.own())][effortGrade(effort)])
	e.add(&t.Reserve[season][standing][min(max(edge, -1), 1)+1][min(c.second.own(), 3)][min(c.second.rivals(), 3)])

	growth := min(max(int(e.claims[rival])-int(e.units[rival]), -1), 1)
	if rival != adj.NoPower {
		size := int("0001122233334"[min(e.claims[rival], 12)] - '0')
		e.add(&t.Rival[season][standing][size][growth+1])
	}
	home := 0
	switch {
	case m.Home[p] == e.power:
		home = 1
	case m.Home[p] == owner && owner != adj.NoPower:
		home = 2 + count(growth > 0)
	}
	e.add(&t.Home[season][standing][home])
	near := 0
	for _, other := range m.Cluster[p] {
		near += count(e.state.Owners[other] == e.power)
	}
	e.add(&t.Cluster[season][standing][(4*near+len(m.Cluster[p])/2)/max(len(m.Cluster[p]), 1)])
}

func (e *Estimator) addUnit(u field.Unit, tasks int) {
	t, m := e.Tables, e.state.Map
	spot := &m.Spots[u.Spot]
	kind := count(spot.Type == adj.Fleet)
	e.add(&t.Tasks[e.season][kind][min(tasks, 4)][min(e.cells[u.At].beside.rivals(), 2)])
	e.add(&t.Room[kind][min(len(spot.Reach), 8)])

	const far = 9
	first, third, found := field.Trip{Moves: far}, uint8(far+3), 0
	for _, trip := range spot.Trips {
		if owner := e.state.Owners[trip.Center]; owner == e.power || e.friends.Has(owner) {
			continue
		}
		if found++; found == 1 {
			first = trip
		} else if found == 3 {
			third = trip.Moves
			break
		}
	}
	for range min(first.Moves, far) {
		e.add(&t.Step[kind])
	}
	e.add(&t.Targets[e.season][kind][min(first.Moves, 6)][min(third-first.Moves, 3)])
	if first.BySea {
		ferry := 0
		for _, sea := range m.Seas[u.At] {
			ferry |= count(e.cells[sea].occupant == e.power)
		}
		e.add(&t.Stranded[e.season][ferry])
	}
	if m.Europe {
		e.add(&t.Spot[u.Spot])
	}
}

func (e *Estimator) addWhole(sites int) {
	t := e.Tables
	due := int(e.claims[e.power]) - int(e.units[e.power])
	e.add(&t.LostBuilds[e.season][min(max(due-sites, 0), 3)])
	if !e.state.Fall {
		due = min(due, sites)
	}
	e.add(&t.Growth[e.season][min(max(due, -4), 4)+4])
	fronts := 0
	for rivals := e.pressing >> 8; rivals != 0; rivals >>= 8 {
		fronts += count(rivals.own() > 0)
	}
	e.add(&t.Fronts[e.season][min(fronts, 5)])
}
