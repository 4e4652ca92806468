package value

import (
	"math/bits"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// contender is a power's part in the contest for a centre.
type contender struct {
	power    adj.Power
	standing uint8
	chance   float32 // of owning it after the next Fall
	later    float32 // what its odds for the later years are multiplied by
}

// contest is how the forces around a centre stand. Most of the positions in a search
// differ in a few places only, so contests are remembered by a hash of those forces.
type contest struct {
	key        uint64
	first, end int32 // its contenders, among those remembered
}

const (
	contestBits    = 12
	mostRemembered = 1 << 15 // contenders
)

// contenders gives the powers that own a centre or can take it this year. NoPower is
// among them if it is neutral.
func (e *Estimator) contenders(number int, c field.Province) []contender {
	cell, owner := &e.cells[c], e.state.Owners[c]
	builds := count(e.m.Home[c] == owner) * min(max(e.sides[owner].due()+1, 0), 3)
	key := mix(uint64(cell.beside+cell.firm<<4), uint64(cell.effort)) ^ mix(uint64(cell.near)^0x5555<<40, uint64(cell.second)) ^
		mix(uint64(c)|uint64(owner)<<8|uint64(cell.occupant)<<16|uint64(builds)<<24|uint64(e.season)<<32|uint64(e.viewpoint)<<40, 0)
	known := &e.contests[key>>(64-contestBits)]
	if known.key == key && e.trace == nil { // a learner's tables change
		return e.remembered[known.first:known.end]
	}
	first := len(e.remembered)
	if owner == adj.NoPower {
		entry := &e.tables.Neutral[e.season][count(cell.occupant != adj.NoPower)]
		e.remembered = append(e.remembered, contender{chance: odds(entry[soon]), later: entry[later]})
		e.trace.note(entry)
	}
	for near := cell.near | field.Only(owner) | field.Only(cell.occupant); near != 0; near &= near - 1 {
		e.contend(number, c, lowest(near), builds)
	}
	found := e.remembered[first:]
	var total float32
	for _, k := range found {
		total += k.chance
	}
	for i := range found {
		k := &found[i]
		k.chance /= total
		k.later = odds(k.later + k.chance*e.tables.Sequel[e.season][k.standing])
	}
	*known = contest{key, int32(first), int32(len(e.remembered))}
	return found
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return high ^ low
}

func lowest(s field.Powers) adj.Power { return adj.Power(1 + bits.TrailingZeros64(uint64(s))) }

// effortGrade sorts twelfths of a unit into none, a little, a half, one, one and a half, and more.
func effortGrade(twelfths int) int {
	return int("0111122223333344444445"[min(twelfths, 21)] - '0')
}

// contend enters a power in the contest for a centre.
func (e *Estimator) contend(number int, c field.Province, p adj.Power, builds int) {
	t, cell, owner := e.tables, &e.cells[c], e.state.Owners[c]
	l := e.sides[p].lane
	others := ^l.mask()
	standing := count(cell.occupant != p)
	standing += standing & count(cell.occupant != adj.NoPower) * (1 + count(cell.occupant != owner))
	standing += occupants * (count(owner != p) + count(owner == adj.NoPower))
	own, most := cell.beside.in(l), (cell.beside & others).most()
	edge := 1 + count(own > most) - count(own < most)
	whose := count(e.m.Home[c] != adj.NoPower) * (count(e.m.Home[c] == p) + 2*count(e.m.Home[c] == owner && owner != p))
	siege := &t.Siege[e.season][standing][min(own, 4)][min(most, 4)][count((cell.beside&others).total() > most)]
	effort := &t.Effort[e.season][standing][effortGrade(cell.effort.in(l))][effortGrade((cell.effort & others).most())]
	firm := &t.Firm[e.season][standing][edge][min(cell.firm.in(l), 2)][min((cell.firm&others).total(), 2)]
	reserve := &t.Reserve[e.season][standing][edge][min(cell.second.in(l), 3)][min((cell.second&others).total(), 3)]
	home := &t.Home[e.season][standing][whose][builds]
	site := &e.nothing
	if e.m.Europe {
		site = &t.Site[number][standing]
	}
	e.remembered = append(e.remembered, contender{
		power: p, standing: uint8(standing),
		chance: odds(siege[soon] + effort[soon] + firm[soon] + reserve[soon] + home[soon] + site[soon]),
		later:  siege[later] + effort[later] + firm[later] + reserve[later] + home[later] + site[later],
	})
	if e.trace != nil {
		e.trace.note(siege, effort, firm, reserve, home, site)
	}
}
