package bot

import (
	"math/rand/v2"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// A plan is one order for each unit of a force, in the force's order.
type plan []adj.Order

// force is one power's units, and makes their plans.
type force struct {
	outlook *outlook
	dice    *rand.Rand
	units   []adj.Unit
	first   int     // where its units begin among all those of the search
	unitIn  []int   // by Province: the index of its unit there, or noUnit
	beside  [][]int // by Province: its units that can enter, and so support
	convoys []convoy
	bounds  bounds
	solo    bool // its units give no support and no convoy
}

const noUnit = -1

func newForce(v *outlook, units []adj.Unit, first int, dice *rand.Rand) *force {
	n := v.board.NumProvinces() + 1
	f := &force{outlook: v, dice: dice, units: units, first: first,
		unitIn: slices.Repeat([]int{noUnit}, n), beside: make([][]int, n)}
	for i, u := range units {
		f.unitIn[u.Province] = i
		for _, to := range v.board.Neighbors(u.Province) {
			if v.board.Reaches(u.Type, u.Place, to) {
				f.beside[to] = append(f.beside[to], i)
			}
		}
	}
	f.findConvoys()
	return f
}

// regroup changes a plan by forming one new group at random: an attack with its
// supports, a defence, or a convoy. The groups that lose units to it are mended.
func (f *force) regroup(p plan) {
	i := f.dice.IntN(len(f.units))
	u := f.units[i]
	switch roll := f.dice.IntN(100); {
	case f.solo:
		if p[i] = u.Hold(); roll < 80 {
			f.step(p, i)
		}
	case roll < 10 && len(f.convoys) > 0:
		c := pick(f.dice, f.convoys)
		f.embark(p, c)
		f.clearWay(p, c.army)
		f.recruit(p, c.army)
	case roll < 22:
		p[i] = u.Hold()
		f.recruit(p, i)
	case roll < 37:
		f.join(p, i)
	case f.step(p, i):
		f.clearWay(p, i)
		f.recruit(p, i)
		f.followUp(p, i)
	}
	f.mend(p)
	f.conform(p, f.bounds)
}

// step sends a unit to a neighbour at random, if it has any.
func (f *force) step(p plan, i int) bool {
	u := f.units[i]
	moves := f.outlook.board.Moves(u.Type, u.Place)
	if len(moves) > 0 {
		p[i] = u.Move(pick(f.dice, moves))
	}
	return len(moves) > 0
}

// clearWay moves on the own units that stand in a mover's way, and turns those
// that would bounce it into supports. Now and then it lets one bounce, which
// guards a province without entering it.
func (f *force) clearWay(p plan, i int) {
	const longestColumn = 3
	for range longestColumn {
		to := p[i].To.Province
		for _, j := range f.beside[to] {
			if j != i && movesTo(p[j], to) && (f.outlook.threat[to] == 0 || f.dice.IntN(8) > 0) {
				p[j] = f.units[j].Hold()
			}
		}
		ahead := f.unitIn[to]
		if ahead == noUnit || p[ahead].Kind == adj.Move && !movesTo(p[ahead], f.units[i].Province) || !f.step(p, ahead) {
			return
		}
		i = ahead
	}
}

// recruit has none, some or all of the units in reach support a unit's order.
func (f *force) recruit(p plan, i int) {
	at := goal(p[i])
	if f.outlook.threat[at] == 0 {
		return
	}
	keenness := f.dice.IntN(3)
	for _, j := range f.beside[at] {
		if j != i && !carries(p[j], p[i]) && f.dice.IntN(2) < keenness {
			p[j] = support(f.units[j], p[i])
		}
	}
}

// followUp may bring another unit into the province that a mover leaves.
func (f *force) followUp(p plan, i int) {
	left := f.units[i].Province
	if len(f.beside[left]) == 0 || f.dice.IntN(4) > 0 {
		return
	}
	j := pick(f.dice, f.beside[left])
	u := f.units[j]
	for _, to := range f.outlook.board.Moves(u.Type, u.Place) {
		if to.Province == left && u.Province != p[i].To.Province {
			p[j] = u.Move(to)
		}
	}
}

// join has a unit support one of the orders in its reach, or else hold.
func (f *force) join(p plan, i int) {
	u := f.units[i]
	p[i] = u.Hold()
	seen := 0
	for j := range p {
		if f.canBack(i, j, p) {
			if seen++; f.dice.IntN(seen) == 0 {
				p[i] = support(u, p[j])
			}
		}
	}
}

// canBack reports whether unit i can give the order of unit j a useful support.
func (f *force) canBack(i, j int, p plan) bool {
	at := goal(p[j])
	return i != j && f.outlook.threat[at] > 0 && slices.Contains(f.beside[at], i)
}

// mend leaves no order that serves nothing: a convoy that lost a fleet is called
// off, and a unit with nothing to do supports the neighbour in most need.
func (f *force) mend(p plan) {
	if f.solo {
		return
	}
	f.mendConvoys(p)
	for i := range p {
		switch o := &p[i]; o.Kind {
		case adj.SupportHold, adj.SupportMove:
			if f.unitIn[o.Target.Province] == noUnit {
				continue
			}
			backed := &p[f.unitIn[o.Target.Province]]
			if (backed.Kind == adj.Move) != (o.Kind == adj.SupportMove) || o.Kind == adj.SupportMove && backed.To != o.To {
				f.employ(p, i)
			}
		case adj.Hold:
			f.employ(p, i)
		}
	}
}

func (f *force) employ(p plan, i int) {
	u := f.units[i]
	p[i] = u.Hold()
	greatest := 0
	for j := range p {
		if !f.canBack(i, j, p) {
			continue
		}
		at := goal(p[j])
		need := 2 * f.outlook.threat[at]
		if f.outlook.board.IsCenter(at) {
			need++
		}
		if p[j].Kind == adj.Move {
			need += 3
		}
		if need > greatest {
			greatest, p[i] = need, support(u, p[j])
		}
	}
}

// goal is the province in which an order wants its unit to end.
func goal(o adj.Order) adj.Province {
	if o.Kind == adj.Move {
		return o.To.Province
	}
	return o.Unit.Province
}

func movesTo(o adj.Order, to adj.Province) bool { return o.Kind == adj.Move && o.To.Province == to }

// support names the coast of a move, as some rules demand and all allow.
func support(u adj.Unit, o adj.Order) adj.Order {
	if o.Kind == adj.Move {
		return u.SupportMove(o.Unit, o.To)
	}
	return u.SupportHold(o.Unit)
}
