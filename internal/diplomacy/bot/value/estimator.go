package value

import (
	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// Estimator values positions on one map. It is not for concurrent use.
type Estimator struct {
	tables *Tables
	m      *field.Map
	number field.PerProvince[uint8] // of each centre, in the map's list
	sways  sways

	state     *field.State
	power     adj.Power
	friends   field.Powers
	season    int
	viewpoint adj.Power // the power with a lane to itself, where there are too few for all

	cells     field.PerProvince[cell]
	sides     []side // by Power
	alive     []adj.Power
	contended [][]contender // by centre
	odds      []float32     // for the later years, by Power and then by centre
	totals    []float32     // of those, by centre
	worths    []float32

	contests   [1 << contestBits]contest
	remembered []contender
	nothing    Entry // stands in for the entries that another map lacks

	trace *trace // nil unless it is learning
}

// cell is who stands in and around a province.
type cell struct {
	beside   tally
	firm     tally // those beside it that no rival can reach from elsewhere
	effort   tally // in twelfths of a unit
	second   tally
	near     field.Powers // those that can take it this year
	occupant adj.Power
}

// side is a power as a whole.
type side struct {
	lane          lane
	units, claims int          // claims are its centres if they changed hands now
	homes, sites  int          // the homes among them, and those that are vacant
	foes          tally        // masks the lanes of the powers that it is not at peace with
	spared        field.Powers // itself, and those that it is at peace with
	relieved      field.Powers // the friends that it need not guard its centres against
	pressing      tally        // has a count in the lane of each power that can enter its centres
	expected      float32      // its centres after the next Fall
}

func (s *side) due() int { return s.claims - s.units }

// NewEstimator gets ready to value positions on a map.
func NewEstimator(t *Tables, m *field.Map) *Estimator {
	n, padded := m.Board.NumPowers()+1, words(m)*perWord
	e := &Estimator{
		tables: t, m: m, sides: make([]side, n), worths: make([]float32, n),
		odds: make([]float32, n*padded), totals: make([]float32, padded), contended: make([][]contender, len(m.Centers)),
	}
	for i, c := range m.Centers {
		e.number[c] = uint8(i)
	}
	e.sways = newSways(t, m, &e.number)
	return e
}

// Worths values a state, in centres, by Power. The result is good until the next
// call. One power and its friends are taken to leave each other's centres alone.
func (e *Estimator) Worths(s *field.State, power adj.Power, friends field.Powers) []float32 {
	e.state, e.power, e.friends, e.season = s, power, friends, count(s.Fall)
	if len(e.sides) > lanes {
		e.viewpoint = power
	}
	e.survey()
	e.weighUnits()
	e.weighCenters()
	e.foresee()
	return e.worths
}

// Expected gives the centres that a power can expect after the next Fall, in the last state valued.
func (e *Estimator) Expected(p adj.Power) float32 { return e.sides[p].expected }

// claimant gives the power that would own a centre if it changed hands now.
func (e *Estimator) claimant(c field.Province) adj.Power {
	if occupant := e.cells[c].occupant; occupant != adj.NoPower {
		return occupant
	}
	return e.state.Owners[c]
}

func (e *Estimator) isHome(c field.Province, p adj.Power) bool {
	return e.m.Home[c] == p || e.m.Board.BuildAnywhere()
}

// survey counts what each power has, and who is near each province.
func (e *Estimator) survey() {
	s, m := e.state, e.m
	clear(e.cells[:m.Size])
	for p := range e.sides {
		e.sides[p] = side{lane: lane(8 * (1 + p%(lanes-1)))}
	}
	e.sides[e.viewpoint].lane = 0
	e.takeSides()
	for _, u := range s.Units {
		side, spot := &e.sides[u.Power], &m.Spots[u.Spot]
		one, only := side.lane.one(), field.Only(u.Power)
		side.units++
		e.cells[u.At].occupant = u.Power
		for _, p := range spot.Reach {
			e.cells[p].beside += one
			e.cells[p].near |= only
		}
		if s.Fall {
			only = 0
		}
		for _, p := range spot.Second {
			e.cells[p].second += one
			e.cells[p].near |= only
		}
	}
	for _, c := range m.Centers {
		p := e.claimant(c)
		side, home := &e.sides[p], count(e.isHome(c, p))
		side.claims++
		side.homes += home
		side.sites += home & count(e.cells[c].occupant == adj.NoPower)
	}
}

// weighUnits adds up the sway of each power's units. It also divides each unit among
// the centres in play that it touches: those that are not its power's, or that
// another power can enter. One that stands in such a centre has little left for others.
func (e *Estimator) weighUnits() {
	s, m := e.state, e.m
	e.sways.start()
	for _, u := range s.Units {
		l, spot, here := e.sides[u.Power].lane, &m.Spots[u.Spot], &e.cells[u.At]
		others, spared := e.sides[u.Power].foes, e.sides[u.Power].spared
		tasks := 0
		for _, c := range spot.Centers {
			tasks += count(!spared.Has(s.Owners[c])) | count(e.cells[c].beside&others != 0)
		}
		if m.IsCenter[u.At] && (s.Owners[u.At] != u.Power || here.beside&others != 0) {
			tasks += 2
		}
		rivals := (here.beside & others).total()
		twelfths := [...]tally{12, 12, 7, 5, 4, 3}[min(tasks, 5)] * l.one()
		for _, c := range spot.Centers {
			cell := &e.cells[c]
			cell.effort += twelfths
			cell.firm += tally(count(rivals <= count(cell.occupant != adj.NoPower && cell.occupant != u.Power))) * l.one()
		}
		ferry := 0
		if spot.Type == adj.Army {
			for _, sea := range m.Seas[u.At] {
				ferry |= count(e.cells[sea].occupant == u.Power)
			}
		}
		danger := crowds*min(rivals, crowds-1) + min(here.beside.in(l), crowds-1)
		from := swayer{u.Power, unitSource(u.Spot, e.season, min(tasks, workloads-1), danger, ferry)}
		e.sways.add(from, 1)
		e.trace.sway(from, 1)
	}
}

// weighCenters adds up the sway of each power's centres, and those that it can
// expect after the next Fall.
func (e *Estimator) weighCenters() {
	if len(e.remembered) > mostRemembered {
		e.remembered = e.remembered[:0]
		clear(e.contests[:])
	}
	for i, c := range e.m.Centers {
		if e.friends != 0 {
			e.spare(c)
		}
		cell := &e.cells[c]
		p := e.claimant(c)
		side, home := &e.sides[p], count(e.isHome(c, p))
		side.pressing |= cell.beside
		holding := home + home&count(cell.occupant == adj.NoPower)&count(side.due() > 0)
		from := swayer{p, centerSource(e.m.SpotIn(c), e.season, holding)}
		if e.sways.held[i] != from {
			e.sways.hand(i, from)
		}
		e.trace.sway(from, 1)
		e.contended[i] = e.contenders(i, c)
		for _, k := range e.contended[i] {
			e.sides[k.power].expected += k.chance
			if stake := int(k.chance*stakeParts+0.5) - stakeParts*count(k.power == p); stake != 0 {
				from := swayer{k.power, stakeSource(e.m.SpotIn(c), e.season, count(e.isHome(c, k.power)))}
				e.sways.add(from, stake)
				e.trace.sway(from, float32(stake)/stakeParts)
			}
		}
	}
}
