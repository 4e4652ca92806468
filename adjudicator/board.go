package adjudicator

import (
	"slices"
	"strings"
)

// The limits of a board.
const (
	MaxProvinces = 255
	MaxPowers    = 64
)

// Terrain says which units may stand in a province.
type Terrain uint8

// The terrains.
const (
	Inland  Terrain = iota // armies only
	Coastal                // armies and fleets
	Sea                    // fleets only
)

// String gives "inland", "coast" or "sea".
func (t Terrain) String() string { return nameOf(t, "inland", "coast", "sea") }

// Board is a map with its powers and opening position. It never changes, and is
// safe for concurrent use. The slices that its methods return are shared, and
// must not be written to. Methods that take a Province or Power expect one of
// this board, or the zero value.
type Board struct {
	spec      BoardSpec
	provinces []province  // by Province
	powers    []PowerSpec // by Power
	every     []Province
	centers   []Province
	everyone  []Power
	homes     [][]Province // by Power
	convoying provinceSet  // where a fleet may convoy
	byName    map[string]Province
	start     Position
}

type province struct {
	ProvinceSpec
	home       Power
	coasts     []Coast
	armyMoves  []Place
	fleetMoves [WestCoast + 1][]Place
	neighbors  []Province
	byLand     provinceSet
	byWater    [WestCoast + 1]provinceSet
	waters     provinceSet // the neighbours, by water, in which a fleet may convoy
}

// Name is the board's one-word name, such as "standard".
func (b *Board) Name() string { return b.spec.Name }

// Title is the board's name in prose, such as "Fleet Rome".
func (b *Board) Title() string { return b.spec.Title }

// Description says in a sentence what sets the board apart. It may be empty.
func (b *Board) Description() string { return b.spec.Description }

// Victory is the number of centres that wins.
func (b *Board) Victory() int { return b.spec.Victory }

// BuildAnywhere reports whether a power may build in every centre it owns, and
// not in its home centres only.
func (b *Board) BuildAnywhere() bool { return b.spec.BuildAnywhere }

// BuildsNeedHome reports whether a power must own one of its home centres to
// build at all. It matters only together with [Board.BuildAnywhere].
func (b *Board) BuildsNeedHome() bool { return b.spec.BuildsNeedHome }

// Start returns a fresh copy of the opening position.
func (b *Board) Start() *Position { return b.start.Clone() }

// NumPowers is the number of powers, and so the highest Power.
func (b *Board) NumPowers() int { return len(b.everyone) }

// Powers lists the powers.
func (b *Board) Powers() []Power { return b.everyone }

// PowerName gives a name such as "France", and "" for NoPower.
func (b *Board) PowerName(p Power) string { return b.powers[p].Name }

// Adjective gives a word such as "French".
func (b *Board) Adjective(p Power) string { return b.powers[p].Adjective }

// Letter gives the one capital letter or digit that stands for the power.
func (b *Board) Letter(p Power) string { return b.powers[p].Letter }

// Homes lists the power's home centres.
func (b *Board) Homes(p Power) []Province { return b.homes[p] }

// FindPower looks a power up by name, adjective or letter, in any letter case.
func (b *Board) FindPower(name string) (Power, bool) {
	name = strings.TrimSpace(name)
	for _, p := range b.everyone {
		if strings.EqualFold(name, b.PowerName(p)) || strings.EqualFold(name, b.Letter(p)) {
			return p, true
		}
	}
	for _, p := range b.everyone {
		if strings.EqualFold(name, b.Adjective(p)) {
			return p, true
		}
	}
	return NoPower, false
}

// NumProvinces is the number of provinces, and so the highest Province. A slice
// indexed by Province needs one element more.
func (b *Board) NumProvinces() int { return len(b.every) }

// Provinces lists the provinces.
func (b *Board) Provinces() []Province { return b.every }

// Centers lists the supply centres.
func (b *Board) Centers() []Province { return b.centers }

// Abbr gives the province's abbreviation in capitals, such as "STP".
func (b *Board) Abbr(p Province) string { return b.provinces[p].Abbr }

// ProvinceName gives the province's full name, such as "St Petersburg".
func (b *Board) ProvinceName(p Province) string { return b.provinces[p].Name }

// Aliases lists the other names and abbreviations of the province.
func (b *Board) Aliases(p Province) []string { return b.provinces[p].Aliases }

// Terrain says whether the province is inland, coastal or sea.
func (b *Board) Terrain(p Province) Terrain { return b.provinces[p].Terrain }

// Coasts lists the coasts of a province with split coasts, and none of any other.
func (b *Board) Coasts(p Province) []Coast { return b.provinces[p].coasts }

// IsCenter reports whether the province is a supply centre.
func (b *Board) IsCenter(p Province) bool { return b.provinces[p].Center }

// Home gives the power whose home centre the province is, or NoPower.
func (b *Board) Home(p Province) Power { return b.provinces[p].home }

// Convoys reports whether a fleet in the province may convoy: in every sea, and
// on some boards in a coastal province too.
func (b *Board) Convoys(p Province) bool { return b.convoying.has(p) }

// FindProvince looks a province up by abbreviation, full name or alias, in any
// letter case.
func (b *Board) FindProvince(name string) (Province, bool) {
	p, ok := b.byName[nameKey(name)]
	return p, ok
}

func nameKey(name string) string { return strings.ToUpper(strings.TrimSpace(name)) }

// Neighbors lists the provinces that border p, by land or by water.
func (b *Board) Neighbors(p Province) []Province { return b.provinces[p].neighbors }

// Moves lists the places that a unit reaches in one step, without a convoy.
func (b *Board) Moves(t UnitType, from Place) []Place {
	if t == Army {
		return b.provinces[from.Province].armyMoves
	}
	return b.provinces[from.Province].fleetMoves[from.Coast]
}

// Reaches reports whether a unit can step into the province, on any coast. That
// is also where it can give support.
func (b *Board) Reaches(t UnitType, from Place, to Province) bool {
	if t == Army {
		return b.provinces[from.Province].byLand.has(to)
	}
	return b.provinces[from.Province].byWater[from.Coast].has(to)
}

// Steps gives, for each Province, the fewest steps over land and sea alike to
// one of the goals, or -1 where there is no way.
func (b *Board) Steps(goals ...Province) []int {
	steps := slices.Repeat([]int{-1}, len(b.provinces))
	queue := append(make([]Province, 0, len(steps)), goals...)
	for _, p := range goals {
		steps[p] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, p := range b.Neighbors(queue[i]) {
			if steps[p] < 0 {
				steps[p] = steps[queue[i]] + 1
				queue = append(queue, p)
			}
		}
	}
	return steps
}

func (b *Board) hasProvince(p Province) bool { return p != NoProvince && int(p) < len(b.provinces) }
func (b *Board) hasPower(p Power) bool       { return p != NoPower && int(p) < len(b.powers) }

func (b *Board) hasCoast(at Place) bool {
	return slices.Contains(b.provinces[at.Province].coasts, at.Coast)
}

// misfit says why a unit cannot stand at a place, or "" if it can.
func (b *Board) misfit(t UnitType, at Place) string {
	if !b.hasProvince(at.Province) {
		return "the board has no such province"
	}
	p := &b.provinces[at.Province]
	switch {
	case t != Army && t != Fleet:
		return "it is neither an army nor a fleet"
	case t == Army && p.Terrain == Sea:
		return "an army cannot stand at sea"
	case t == Army && at.Coast != NoCoast:
		return "an army stands on no coast"
	case t == Army:
		return ""
	case p.Terrain == Inland:
		return "a fleet cannot stand inland"
	case at.Coast == NoCoast && len(p.coasts) > 0:
		return "a fleet in " + p.Name + " must name its coast"
	case at.Coast != NoCoast && !b.hasCoast(at):
		return p.Name + " has no such coast"
	}
	return ""
}
