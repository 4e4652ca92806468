package tactics

import (
	"math"
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
)

// leaning is how far a force leans to the orders that people give.
type leaning struct {
	conformity float32 // the centres that it gives up for an order e times as likely
	helpChance float32 // of a support for another power, which is on no menu
}

func ownLeaning() leaning { return leaning{0.07, 0.27} }

// rivalLeaning is slight, since other guesses are people's orders already.
func rivalLeaning() leaning { return leaning{0.03, 0.27} }

func trainingLeaning() leaning { return leaning{0.06, 0.08} }

const (
	rareChance  = 0.02 // added to every chance, so that no order is out of the question
	usualChance = 0.07 // from here up, an order may be given on a whim
)

// A Plan has room for an order for every unit of the scene. The plan of a force
// fills in its own units' only; a guess fills in the others' too.
type Plan []field.Order

// Bounds is what a power has agreed to.
type Bounds struct {
	Barred   field.PerProvince[bool] // it neither enters these nor helps another in
	Promised map[field.UnitID]field.Order
}

// force is one power's units, and makes their plans.
type force struct {
	scene      *field.Scene
	dice       *rand.Rand
	power      adj.Power
	first, end field.UnitID // its units are those from first, up to end
	aims       *Aims
	menus      [][]habit.Choice // by UnitID
	threat     field.PerProvince[uint8]
	beside     field.PerProvince[[]field.UnitID] // its units that can enter
	bounds     *Bounds                           // nil if it is free
	solo       bool                              // its units give no support and no convoy
	likes      [][]float32                       // by UnitID, then as its menu; in units of conformity
	leaning    leaning

	thought []Plan // the plans that it was found to have reason for
}

func newForce(s *field.Scene, reader *habit.Reader, first, end field.UnitID, dice *rand.Rand) *force {
	f := &force{scene: s, dice: dice, power: s.Units[first].Power, first: first, end: end, menus: make([][]habit.Choice, end)}
	for i := first; i < end; i++ {
		f.menus[i] = reader.Menu(i)
	}
	for p := range field.Province(s.Map.Size - 1) {
		p++
		own, rivals := s.Count(f.power, p)
		if occupant := s.PowerIn(p); occupant != adj.NoPower && occupant != f.power {
			rivals++
		}
		f.threat[p] = uint8(rivals)
		if at := slices.IndexFunc(s.Beside[p], f.has); own > 0 {
			f.beside[p] = s.Beside[p][at : at+own]
		}
	}
	return f
}

func (f *force) has(i field.UnitID) bool { return i >= f.first && i < f.end }

func (f *force) size() int { return int(f.end - f.first) }

func (f *force) anyUnit() field.UnitID { return f.first + field.UnitID(f.dice.IntN(f.size())) }

// lay copies the force's orders from one plan to another.
func (f *force) lay(to, from Plan) { copy(to[f.first:f.end], from[f.first:f.end]) }

func (f *force) hash(p Plan) (hash uint64) {
	for _, o := range p[f.first:f.end] {
		hash = (hash<<7 | hash>>57 + uint64(o.Kind)<<32 + uint64(o.To)<<24 + uint64(o.Aim)<<16 + uint64(o.Spot)) * 0x9e3779b97f4a7c15
	}
	return hash
}

// touches reports whether the two forces can contest a province.
func (f *force) touches(other *force) bool {
	for p := range f.scene.Map.Size {
		here := f.scene.UnitIn[p]
		if (len(f.beside[p]) > 0 || f.has(here)) && (len(other.beside[p]) > 0 || other.has(here)) {
			return true
		}
	}
	return false
}

// prefer sets what the force thinks of each order on its menus: more the likelier
// people are to give it, and up to whim more, at random, if they often do.
func (f *force) prefer(l leaning, whim float32) {
	f.leaning, f.likes = l, make([][]float32, f.end)
	for i := f.first; i < f.end; i++ {
		for _, c := range f.menus[i] {
			like := liking(c.Chance)
			if whim > 0 && c.Chance >= usualChance {
				like += whim / l.conformity * f.dice.Float32()
			}
			f.likes[i] = append(f.likes[i], like)
		}
	}
}

func liking(chance float32) float32 {
	return float32(math.Log(float64(chance + rareChance)))
}

// taste is what the force thinks of a plan, whatever comes of it.
func (f *force) taste(p Plan) (total float32) {
	for i := f.first; i < f.end; i++ {
		o := p[i]
		switch k := slices.IndexFunc(f.menus[i], func(c habit.Choice) bool { return c.Order == o }); {
		case k >= 0:
			total += f.leaning.conformity * f.likes[i][k]
		case o.Supports() && !f.has(o.Aim):
			total += f.leaning.conformity * liking(f.leaning.helpChance)
		default:
			total += f.leaning.conformity * liking(0)
		}
		if f.aims.Taste != nil {
			total += f.aims.Taste(i, o)
		}
	}
	return total
}

// conform changes a plan as little as some bounds allow, and mends it.
func (f *force) conform(p Plan, b *Bounds) {
	if b != nil {
		for i := f.first; i < f.end; i++ {
			if promise, ok := b.Promised[i]; ok {
				p[i] = promise
			} else if b.forbids(p[i]) {
				p[i] = f.scene.Hold(i)
			}
		}
	}
	f.mend(p, b)
}

func (b *Bounds) forbids(o field.Order) bool {
	return b != nil && b.Barred[o.To] && o.Kind != field.Hold && o.Kind != field.SupportHold
}

func (b *Bounds) pins(i field.UnitID) bool {
	if b == nil {
		return false
	}
	_, ok := b.Promised[i]
	return ok
}

// mend leaves no order that serves nothing: a convoy that lost a fleet is called
// off, and a unit with nothing to do supports the neighbour in most need.
func (f *force) mend(p Plan, b *Bounds) {
	s := f.scene
	for i := f.first; i < f.end; i++ {
		if f.solo && p[i].Kind != field.Move && !b.pins(i) {
			p[i] = s.Hold(i)
		}
		if p[i].Kind == field.Sail && !b.pins(i) && slices.ContainsFunc(s.Fleets(i, p[i].To), func(j field.UnitID) bool { return !carries(p, j, i) }) {
			p[i] = s.Hold(i)
		}
	}
	for i := f.first; i < f.end && !f.solo; i++ {
		if o := p[i]; !o.Moves() && (o.Kind == field.Hold || f.has(o.Aim) && !o.Matches(p[o.Aim])) && !b.pins(i) {
			f.employ(p, i, b)
		}
	}
}

func carries(p Plan, fleet, army field.UnitID) bool {
	return p[fleet].Kind == field.Convoy && p[fleet].Aim == army && p[fleet].Matches(p[army])
}

// employ gives a unit the likeliest support that fits the plan, or else a hold.
func (f *force) employ(p Plan, i field.UnitID, b *Bounds) {
	p[i] = f.scene.Hold(i)
	var most float32
	for _, c := range f.menus[i] {
		o, need := c.Order, c.Chance
		if o.Kind == field.SupportMove {
			need++
		}
		if o.Supports() && need > most && o.Matches(p[o.Aim]) && !b.forbids(o) {
			p[i], most = o, need
		}
	}
}
