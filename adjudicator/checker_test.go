package adjudicator

import (
	"maps"
	"slices"
)

// checker is a second resolver, slow and plain, that shares no logic with the
// real one. It lists every chain, tries every combination of convoy outcomes,
// and iterates the equations of DATC 5.B until they hold.
type checker struct {
	board  *Board
	rules  map[string]string
	orders map[Province]Order
	routes map[Province][][]Province // of each move by sea; empty if it has none

	path, moves map[Province]bool
}

func newChecker(b *Board, rules Rules, rulings []Ruling) *checker {
	c := &checker{board: b, rules: rules.byName(), orders: map[Province]Order{}, routes: map[Province][][]Province{}}
	for _, r := range rulings {
		if r.Stands {
			c.orders[r.Played.Unit.Province] = r.Played
		}
	}
	for _, r := range rulings {
		if !r.BySea {
			continue
		}
		from, to := r.Played.Unit.Province, r.Played.To.Province
		var fleets []Province
		for p, o := range c.orders {
			if o.Kind == Convoy && o.Target.Province == from && o.To.Province == to {
				fleets = append(fleets, p)
			}
		}
		c.routes[from] = slices.DeleteFunc(everyChain(b, from, to, fleets), func(route []Province) bool {
			return len(r.Played.Route) > 0 && !slices.Equal(route, r.Played.Route)
		})
	}
	return c
}

func touch(b *Board, p, q Province) bool {
	return slices.ContainsFunc(append([]Coast{NoCoast}, b.Coasts(p)...), func(c Coast) bool {
		return b.Reaches(Fleet, Place{p, c}, q)
	})
}

func everyChain(b *Board, from, to Province, fleets []Province) (chains [][]Province) {
	var grow func(last Province, chain []Province)
	grow = func(last Province, chain []Province) {
		if len(chain) > 0 && touch(b, last, to) {
			chains = append(chains, slices.Clone(chain))
		}
		for _, f := range fleets {
			if f != to && !slices.Contains(chain, f) && touch(b, last, f) {
				grow(f, append(chain, f))
			}
		}
	}
	grow(from, nil)
	return chains
}

// minimalChains keeps the chains that hold no shorter one among their fleets.
func minimalChains(chains [][]Province) [][]Province {
	return slices.DeleteFunc(slices.Clone(chains), func(long []Province) bool {
		return slices.ContainsFunc(chains, func(short []Province) bool {
			return len(short) < len(long) && !slices.ContainsFunc(short, func(f Province) bool { return !slices.Contains(long, f) })
		})
	})
}

func (c *checker) convoyWorks(army Province, lost func(Province) bool) bool {
	broken := func(route []Province) bool { return slices.ContainsFunc(route, lost) }
	if c.rules["convoy_disruption"] == "all_routes" {
		return slices.ContainsFunc(c.routes[army], func(route []Province) bool { return !broken(route) })
	}
	return len(c.routes[army]) > 0 && !slices.ContainsFunc(minimalChains(c.routes[army]), broken)
}

func (c *checker) bySea(u Province) bool   { _, ok := c.routes[u]; return ok }
func (c *checker) hasPath(u Province) bool { return !c.bySea(u) || c.path[u] }

func (c *checker) into(p Province) (movers []Province) {
	for u, o := range c.orders {
		if o.Kind == Move && o.To.Province == p {
			movers = append(movers, u)
		}
	}
	return movers
}

func (c *checker) dislodged(u Province) bool {
	return !c.moves[u] && slices.ContainsFunc(c.into(u), func(a Province) bool { return c.moves[a] })
}

func (c *checker) protected(support Order, sea, army Province) bool {
	switch c.rules["paradox"] {
	case "needed_fleet":
		return support.Kind == SupportMove && !c.convoyWorks(army, func(f Province) bool { return f == sea })
	case "any_fleet":
		for _, routes := range c.routes {
			if slices.Contains(slices.Concat(routes...), sea) {
				return true
			}
		}
	}
	return false
}

func (c *checker) given(s Province) bool {
	o, towards := c.orders[s], c.orders[s].To.Province
	if o.Kind == SupportHold {
		towards = o.Target.Province
	}
	for _, a := range c.into(s) {
		if c.orders[a].Power == o.Power || !c.hasPath(a) || c.bySea(a) && c.protected(o, towards, a) {
			continue
		}
		if c.moves[a] || a != towards || c.bySea(a) && c.rules["convoy_support_cut"] == "cut" {
			return false
		}
	}
	return true
}

func (c *checker) supports(s, u Province) bool {
	help, o := c.orders[s], c.orders[u]
	if o.Kind != Move {
		return help.Kind == SupportHold && help.Target.Province == u
	}
	return help.Kind == SupportMove && help.Target.Province == u && (help.To == o.To || help.To == Place{Province: o.To.Province})
}

func (c *checker) force(u Province, without Power) int {
	n := 1
	for s, o := range c.orders {
		if o.Target.Province == u && c.supports(s, u) && o.Power != without && c.given(s) {
			n++
		}
	}
	return n
}

func (c *checker) headToHead(u Province) bool {
	to := c.orders[u].To.Province
	return c.orders[to].Kind == Move && c.orders[to].To.Province == u && !c.bySea(u) && !c.bySea(to)
}

func (c *checker) holdStrength(p Province) int {
	switch o, occupied := c.orders[p]; {
	case !occupied || c.moves[p]:
		return 0
	case o.Kind == Move:
		return 1
	}
	return c.force(p, NoPower)
}

func (c *checker) attackStrength(u Province) int {
	to := c.orders[u].To.Province
	switch there, occupied := c.orders[to]; {
	case !c.hasPath(u):
		return 0
	case !occupied || !c.headToHead(u) && c.moves[to]:
		return c.force(u, NoPower)
	case there.Power == c.orders[u].Power:
		return 0
	default:
		return c.force(u, there.Power)
	}
}

func (c *checker) preventStrength(u Province) int {
	if !c.hasPath(u) || c.headToHead(u) && c.moves[c.orders[u].To.Province] {
		return 0
	}
	return c.force(u, NoPower)
}

func (c *checker) moveSucceeds(u Province) bool {
	to := c.orders[u].To.Province
	needed := c.holdStrength(to)
	if c.headToHead(u) {
		needed = c.force(to, NoPower)
	}
	for _, rival := range c.into(to) {
		if rival != u {
			needed = max(needed, c.preventStrength(rival))
		}
	}
	return c.attackStrength(u) > needed
}

// playMoves solves the moves for given convoy outcomes. It starts from "all
// succeed", which a ring of moves keeps unless something stops it.
func (c *checker) playMoves(armies []Province, landing int) {
	c.path, c.moves = map[Province]bool{}, map[Province]bool{}
	for i, army := range armies {
		c.path[army] = landing>>i&1 == 1
	}
	for u, o := range c.orders {
		c.moves[u] = o.Kind == Move
	}
	for range 4 * (len(c.orders) + 1) {
		next := map[Province]bool{}
		for u, o := range c.orders {
			next[u] = o.Kind == Move && c.moveSucceeds(u)
		}
		if maps.Equal(next, c.moves) {
			return
		}
		c.moves = next
	}
	panic("the equations did not settle")
}

// solve decides the convoys, plays the moves, and gives the armies caught in a
// paradox. Sets of convoys are the bits of an int.
func (c *checker) solve() (paradox []Province) {
	armies := slices.DeleteFunc(slices.Sorted(maps.Keys(c.routes)), func(a Province) bool { return len(c.routes[a]) == 0 })
	follows := make([]int, 1<<len(armies)) // the convoys that work, for each guess at them
	for guess := range follows {
		c.playMoves(armies, guess)
		for i, army := range armies {
			if c.convoyWorks(army, c.dislodged) {
				follows[guess] |= 1 << i
			}
		}
	}
	decided, landing := 0, 0
	for decided != len(follows)-1 {
		group := independentGroup(follows, decided, landing)
		var outcomes []int
		for guess := range follows {
			if guess&^group == landing && follows[guess]&group == guess&group {
				outcomes = append(outcomes, guess)
			}
		}
		for i, army := range armies {
			if len(outcomes) != 1 && group>>i&1 == 1 {
				paradox = append(paradox, army)
			}
		}
		if decided |= group; len(outcomes) == 1 {
			landing = outcomes[0]
		}
	}
	c.playMoves(armies, landing)
	return paradox
}

// independentGroup finds undecided convoys whose outcomes depend on no other
// undecided one. The first such set in counting order holds no smaller one.
func independentGroup(follows []int, decided, landing int) int {
	for group := 1; ; group++ {
		independent := group&decided == 0
		for guess := range follows {
			if guess&decided == landing && follows[guess]&group != follows[guess&(group|decided)]&group {
				independent = false
			}
		}
		if independent {
			return group
		}
	}
}
