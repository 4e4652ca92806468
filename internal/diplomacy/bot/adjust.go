package bot

import (
	"cmp"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

const (
	reachFade  = 0.6  // what is left of a unit's effect on a province one step further off
	crowding   = 2.0  // how much the own units near a task lessen the need for another
	resistance = 0.13 // how much the rivals' units near it add to the need
	guardNeed  = 0.8  // of an own centre, for each of the first two rivals' units beside it
	menaceNeed = 3.9  // of facing a rival's unit that is in reach of an own centre
	otherType  = 0.23 // how much a unit of the other type lessens it, beside one of the same
	fleetBias  = 1.2  // what a fleet's effect counts for, beside an army's
)

// adjustments builds the most effective units and removes the least. They are
// chosen one at a time, since each changes what the force still lacks.
func adjustments(v *outlook) []adj.Order {
	units := slices.SortedFunc(slices.Values(v.position.UnitsOf(v.power)), byPower)
	tasks := v.tasks()
	var candidates []adj.Unit
	for _, site := range v.position.BuildSites(v.power) {
		candidates = append(candidates, unitsThatFit(v.board, v.power, site)...)
	}
	var orders []adj.Order
	owed := v.position.Owed(v.power)
	for range owed {
		best := slices.MaxFunc(candidates, v.byEffect(tasks, units))
		candidates = slices.DeleteFunc(candidates, func(u adj.Unit) bool { return u.Province == best.Province })
		orders, units = append(orders, best.Build()), append(units, best)
	}
	for range -owed {
		worst := slices.MinFunc(units, v.byEffect(tasks, units))
		units = slices.DeleteFunc(units, func(u adj.Unit) bool { return u == worst })
		orders = append(orders, worst.Disband())
	}
	return orders
}

// task is a province where units are wanted.
type task struct {
	at   adj.Province
	need float64
}

// tasks lists the centres to take or keep, and the rivals' units that menace the
// power. Only a fleet can answer one at sea, and only an army one inland.
func (v *outlook) tasks() []task {
	var tasks []task
	for _, c := range v.board.Centers() {
		need := v.worth[c] * (1 + resistance*float64(v.threat[c]))
		if v.owns(c) {
			need = v.worth[c] * guardNeed * float64(min(v.threat[c], 2))
		}
		tasks = append(tasks, task{c, need})
	}
	own := v.position.CentersOf(v.power)
	for _, u := range slices.SortedFunc(slices.Values(v.position.Units), byPower) {
		from := v.index.spot(u.Type, u.Place)
		if u.Power != v.power && slices.ContainsFunc(own, func(c adj.Province) bool { return v.index.march(c)[from] <= 2 }) {
			tasks = append(tasks, task{u.Province, menaceNeed * v.weights[wGarrison]})
		}
	}
	return tasks
}

// byEffect compares units by what each adds to the rest of the force: its reach
// to every task, which counts for less where others already reach.
func (v *outlook) byEffect(tasks []task, force []adj.Unit) func(a, b adj.Unit) int {
	fade := fading(reachFade)
	reach := func(u adj.Unit, t task) float64 {
		return fade[v.index.march(t.at)[v.index.spot(u.Type, u.Place)]]
	}
	covered := make([][adj.Fleet + 1]float64, len(tasks))
	for i, t := range tasks {
		for _, u := range force {
			covered[i][u.Type] += reach(u, t)
		}
	}
	effect := func(u adj.Unit) (total float64) {
		counted := slices.Contains(force, u)
		for i, t := range tasks {
			others := covered[i][u.Type] + otherType*covered[i][adj.Army+adj.Fleet-u.Type]
			if counted {
				others -= reach(u, t)
			}
			total += t.need * reach(u, t) / (1 + crowding*others)
		}
		if u.Type == adj.Fleet {
			total *= fleetBias * v.weights[wFleets]
		}
		return total
	}
	return func(a, b adj.Unit) int { return cmp.Compare(effect(a), effect(b)) }
}
