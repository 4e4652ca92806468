package bot

import (
	"math"

	adj "pbem.example/judge/adjudicator"
)

// How appealing a place is at a glance, in centres.
const (
	springPrize  = 0.31 // of a centre to take
	fallPrize    = 1.1  // the same, when taking it counts
	guardPrize   = 0.56 // of an own centre under threat, as a part of one to take
	glancePull   = 3.8  // how much more the pull of a place counts than in a score
	glanceBlur   = 0.21 // how far a glance errs
	glanceStay   = 0.04 // of staying put
	convoyChance = 0.25 // that a sketch begins with a convoy, if one can reach a target
)

// sketch makes an obvious plan without adjudicating: each unit in turn goes for
// the place that looks best, or supports the friend who already does. Sketches
// are where the search starts, and its first guess at the rivals.
func (f *force) sketch() plan {
	p := make(plan, len(f.units))
	claimed := map[adj.Province]int{}
	if len(f.convoys) > 0 && !f.solo && f.dice.Float64() < convoyChance {
		c := pick(f.dice, f.convoys)
		if f.outlook.isTarget(c.to) && f.unitIn[c.to] == noUnit {
			f.embark(p, c)
			claimed[c.to] = c.army
		}
	}
	for _, i := range f.dice.Perm(len(p)) {
		f.glance(p, i, claimed)
	}
	f.mend(p)
	f.conform(p, f.bounds)
	return p
}

// glance gives a unit its order, after that of any friend standing where it
// would like to go.
func (f *force) glance(p plan, i int, claimed map[adj.Province]int) {
	if p[i].Kind != adj.NoOrder {
		return
	}
	u := f.units[i]
	p[i] = u.Hold()
	best, order := f.appeal(u.Type, u.Place)+glanceStay, u.Hold()
	for _, to := range f.outlook.board.Moves(u.Type, u.Place) {
		appeal := f.appeal(u.Type, to)
		if appeal <= best {
			continue
		}
		ahead := f.unitIn[to.Province]
		if ahead != noUnit {
			f.glance(p, ahead, claimed)
		}
		friend, taken := claimed[to.Province]
		switch {
		case taken && !f.solo && f.outlook.threat[to.Province] > 0:
			best, order = appeal, support(u, p[friend])
		case !taken && (ahead == noUnit || p[ahead].Kind == adj.Move):
			best, order = appeal, u.Move(to)
		}
	}
	p[i] = order
	claimed[goal(order)] = i
}

func (f *force) appeal(kind adj.UnitType, at adj.Place) float64 {
	prize := f.outlook.worth[at.Province] * fallPrize
	if f.outlook.position.Phase.Season == adj.Spring {
		prize = f.outlook.worth[at.Province] * springPrize
	}
	if f.outlook.owns(at.Province) {
		prize *= guardPrize * float64(min(1, f.outlook.threat[at.Province]))
	}
	// Gumbel noise makes the choice among places a softmax of their appeal.
	return prize + glancePull*f.outlook.pull[f.outlook.index.spot(kind, at)] - glanceBlur*math.Log(f.dice.ExpFloat64())
}
