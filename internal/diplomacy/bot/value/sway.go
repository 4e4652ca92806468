package value

import (
	"math"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// A source raises its power's odds of owning every centre in the later years: that is
// its sway. It is a unit, a centre held, or a stake, which is the chance of gaining or
// losing a centre this year. Its number tells its spot, its kind and the season.
type source int32

const (
	unitKinds     = workloads * dangers * 2
	firstStake    = unitKinds + holdings
	sourcesInSpot = seasons * (firstStake + 2)
	stakeParts    = 12 // a stake is counted in such parts of a centre
)

func unitSource(spot field.SpotID, season, workload, danger, ferry int) source {
	return source(int(spot)*sourcesInSpot + ((workload*dangers+danger)*2+ferry)*seasons + season)
}

func centerSource(spot field.SpotID, season, holding int) source {
	return source(int(spot)*sourcesInSpot + (unitKinds+holding)*seasons + season)
}

func stakeSource(spot field.SpotID, season, home int) source {
	return centerSource(spot, season, holdings+home)
}

func (s source) kind() int { return int(s) % sourcesInSpot / seasons }

// swayer is a source and the power that it works for.
type swayer struct {
	power adj.Power
	from  source
}

// Logarithms of odds are added as whole numbers of grains, four to a word.
const (
	grains    = 512
	perWord   = 4
	zeroGrain = 1 << 15
	zeroWord  = zeroGrain * 0x0001_0001_0001_0001
)

// sways adds up each power's sway over each centre.
type sways struct {
	tables *Tables
	m      *field.Map
	number *field.PerProvince[uint8]
	width  int      // the words for all centres
	rowAt  []int32  // by source: where its words end in rows, or 0 until it is first met
	rows   []uint64 // the sway of the sources met so far
	held   []swayer // by centre: as it counts in realms
	realms []uint64 // by Power: the sums of its centres' words, which seldom change
	sums   []uint64 // by Power: the sums of its other sources'
}

func words(m *field.Map) int { return (len(m.Centers) + perWord - 1) / perWord }

func newSways(t *Tables, m *field.Map, number *field.PerProvince[uint8]) sways {
	all := (m.Board.NumPowers() + 1) * words(m)
	return sways{
		tables: t, m: m, number: number, width: words(m), rowAt: make([]int32, len(m.Spots)*sourcesInSpot),
		held: make([]swayer, len(m.Centers)), realms: make([]uint64, all), sums: make([]uint64, all),
	}
}

func (s *sways) start() { clear(s.sums) }

// forget is for when the tables have changed.
func (s *sways) forget() {
	clear(s.rowAt)
	clear(s.held)
	clear(s.realms)
	s.rows = s.rows[:0]
}

func (s *sways) row(from source) []uint64 {
	if s.rowAt[from] == 0 {
		s.compile(from)
	}
	end := int(s.rowAt[from])
	return s.rows[end-s.width : end]
}

func (s *sways) compile(from source) {
	s.rows = append(s.rows, make([]uint64, s.width)...)
	row := s.rows[len(s.rows)-s.width:]
	scale := float32(grains)
	if from.kind() >= firstStake {
		scale /= stakeParts
	}
	s.entries(from, func(center uint8, entries []*float32) {
		var sway float32
		for _, entry := range entries {
			sway += *entry
		}
		row[center/perWord] += uint64(int64(math.Round(float64(sway*scale)))) << (16 * (center % perWord))
	})
	s.rowAt[from] = int32(len(s.rows))
}

// add counts a unit or a stake so many times.
func (s *sways) add(by swayer, times int) {
	row := s.row(by.from)
	sum := s.sums[int(by.power)*s.width:][:len(row)]
	for i, word := range row {
		sum[i] += word * uint64(times)
	}
}

// hand counts a centre in place of how it was last counted. Nobody reads NoPower's sums.
func (s *sways) hand(center int, to swayer) {
	was := s.held[center]
	for i, word := range s.row(was.from) {
		s.realms[int(was.power)*s.width+i] -= word
	}
	for i, word := range s.row(to.from) {
		s.realms[int(to.power)*s.width+i] += word
	}
	s.held[center] = to
}

// entries visits each centre that a source sways, with the entries that add up to its sway.
func (s *sways) entries(from source, visit func(center uint8, entries []*float32)) {
	id, season, kind := from/sourcesInSpot, from%seasons, from.kind()
	t, spot := s.tables, &s.m.Spots[id]
	fleet, workload, danger, ferry := count(spot.Type == adj.Fleet), kind/2/dangers, kind/2%dangers, kind%2
	entries := make([]*float32, 0, 4)
	for _, trip := range spot.Trips {
		center, moves := s.number[trip.Center], min(trip.Moves, distances-1)
		entries = entries[:0]
		switch {
		case kind >= firstStake:
			entries = append(entries, &t.Stake[season][kind-firstStake][moves])
		case kind >= unitKinds:
			entries = append(entries, &t.Realm[season][kind-unitKinds][moves])
		default:
			entries = append(entries, &t.March[season][fleet][count(trip.BySea)][moves], &t.Duty[season][fleet][workload][danger][moves])
			if trip.BySea {
				entries = append(entries, &t.Ferry[ferry][moves])
			}
		}
		switch {
		case !s.m.Europe:
		case kind >= unitKinds:
			home := count(kind != unitKinds && kind != firstStake)
			entries = append(entries, &t.Border[home][s.number[spot.Province]][center])
		default:
			entries = append(entries, &t.Post[count(danger >= crowds)][id][center])
		}
		visit(center, entries)
	}
}

// odds fills in a power's odds by centre, times a scale, and adds them to the totals.
func (s *sways) odds(p adj.Power, scale float32, byCenter, totals []float32) {
	realm := s.realms[int(p)*s.width:][:s.width]
	for i, word := range s.sums[int(p)*s.width:][:len(realm)] {
		word += realm[i] + zeroWord
		odds, total := (*[perWord]float32)(byCenter[i*perWord:]), (*[perWord]float32)(totals[i*perWord:])
		a, b, c, d := scale*power(uint16(word)), scale*power(uint16(word>>16)), scale*power(uint16(word>>32)), scale*power(uint16(word>>48))
		odds[0], odds[1], odds[2], odds[3] = a, b, c, d
		total[0], total[1], total[2], total[3] = total[0]+a, total[1]+b, total[2]+c, total[3]+d
	}
	clear(totals[len(s.held):])
}

// fractions holds the bits of the powers of 2 from 1 up to 2, less zeroGrain in the exponent.
var fractions = func() (f [grains]uint32) {
	for i := range f {
		f[i] = math.Float32bits(float32(math.Exp2(float64(i)/grains))) - (zeroGrain/grains)<<23
	}
	return f
}()

// power gives 2 to the power of so many grains above zeroGrain.
func power(n uint16) float32 { return math.Float32frombits(fractions[n%grains] + uint32(n/grains)<<23) }

// odds undoes a binary logarithm.
func odds(log float32) float32 { return power(uint16(int32(log*grains) + zeroGrain)) }
