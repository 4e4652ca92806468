package bot

import (
	"math"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// What centres and places are worth, in centres, when every weight is 1.
const (
	rivalHomeWorth = 0.11   // on top of the centre
	ownHomeWorth   = 0.2    // on top of the centre, since builds need it
	leaderWorth    = 0.85   // on top of a centre whose owner is about to win
	coreWorth      = 0.15   // on top of a centre amid the power's own, and off one far from them
	coreFade       = 0.69   // what is left of an own centre's nearness one step further off
	coreHome       = 0.68   // the nearness of a home centre, beside another's
	coreDraw       = 0.53   // how much nearness adds to a centre's draw, as an exponent
	pullWorth      = 0.13   // of drawing e times as much from the targets
	pullFade       = 0.31   // what is left of a target's draw one step further off
	threatDraw     = 0.17   // of an own centre that a rival can enter
	guardedDraw    = 0.08   // how much each defender puts units off a target
	roomWorth      = 0.0054 // of each place that a unit can move to
	ferryWorth     = 0.07   // of a fleet lying off an army that needs a convoy
)

// outlook is a position as one power values it.
type outlook struct {
	board     *adj.Board
	index     *boardIndex
	position  *adj.Position
	power     adj.Power
	weights   weights
	victory   int
	holdings  []int     // centres, by Power
	worth     []float64 // by Province: of having the centre
	core      []float64 // by Province: how far a centre lies amid the power's own, from 0 to 1
	threat    []int     // by Province: the rivals' units that can enter it, or stand in it
	contested []bool    // by Province: a rival stands in it or owns it
	pull      []float64 // by spot: of having a unit there
	focus     []float64 // by spot: the part of a unit there that each target can count on

	// Scratch space of score, by Province.
	tally    []presence
	occupied []bool
}

func newOutlook(c *boardIndex, p *adj.Position, power adj.Power, w weights, victory int) *outlook {
	n := c.board.NumProvinces() + 1
	v := &outlook{
		board: c.board, index: c, position: p, power: power, weights: w, victory: victory, holdings: countCenters(p),
		worth: make([]float64, n), threat: make([]int, n), tally: make([]presence, n), occupied: make([]bool, n),
		contested: make([]bool, n),
	}
	for _, u := range p.Units {
		if u.Power == power {
			continue
		}
		v.threat[u.Province]++
		v.contested[u.Province] = true
		for _, to := range c.board.Neighbors(u.Province) {
			if c.board.Reaches(u.Type, u.Place, to) {
				v.threat[to]++
			}
		}
	}
	v.findCore()
	for _, center := range c.board.Centers() {
		v.worth[center] = v.centerWorth(center)
		if v.isTarget(center) && p.Owners[center] != adj.NoPower {
			v.contested[center] = true
		}
	}
	v.findPull()
	v.findFerries()
	return v
}

func (v *outlook) owns(p adj.Province) bool { return v.position.Owners[p] == v.power }

func (v *outlook) isTarget(p adj.Province) bool { return v.board.IsCenter(p) && !v.owns(p) }

// findCore favours a compact realm: outposts are soon lost, and tie units down.
func (v *outlook) findCore() {
	fade := fading(coreFade)
	v.core = make([]float64, v.board.NumProvinces()+1)
	highest := 0.0
	for _, c := range v.board.Centers() {
		v.core[c] = 0.01
		steps := v.index.steps(c)
		for _, own := range v.board.Centers() {
			switch {
			case steps[own] < 0 || steps[own] >= unreachable:
			case v.board.Home(own) == v.power && !v.board.BuildAnywhere():
				v.core[c] += coreHome * fade[steps[own]]
			case v.owns(own):
				v.core[c] += fade[steps[own]]
			}
		}
		highest = max(highest, v.core[c])
	}
	for _, c := range v.board.Centers() {
		v.core[c] /= highest
	}
}

func (v *outlook) centerWorth(c adj.Province) float64 {
	w, owner := &v.weights, v.position.Owners[c]
	worth := 1 + coreWorth*(2*v.core[c]-1)
	if v.board.Home(c) == v.power && !v.board.BuildAnywhere() {
		worth += ownHomeWorth
	}
	if owner == v.power {
		return worth * w[wGarrison]
	}
	if owner == adj.NoPower {
		return worth * w[wNeutrals]
	}
	if v.board.Home(c) == owner {
		worth += rivalHomeWorth * w[wHomes]
	}
	progress := min(1, float64(v.holdings[owner])/float64(v.victory))
	return (worth + leaderWorth*w[wLeader]*progress*progress) * w[wAttack]
}

// draw is how strongly a centre attracts units from afar.
func (v *outlook) draw(c adj.Province) float64 {
	worth := v.worth[c] * math.Pow(v.core[c], coreDraw)
	if v.owns(c) {
		return worth * threatDraw * float64(min(v.threat[c], 2))
	}
	return worth / (1 + guardedDraw*float64(v.threat[c]))
}

// findPull takes the logarithm of the targets' draw, so that a step towards the
// front is worth as much far behind it as close by.
func (v *outlook) findPull() {
	fade := fading(pullFade)
	v.pull, v.focus = make([]float64, len(v.index.spots)), make([]float64, len(v.index.spots))
	for _, c := range v.board.Centers() {
		if draw := v.draw(c); draw > 0 {
			for i, moves := range v.index.march(c) {
				v.pull[i] += draw * fade[max(moves, 1)]
			}
		}
	}
	for i := range v.index.spots {
		s := &v.index.spots[i]
		v.pull[i] = v.weights[wAdvance] * (pullWorth*math.Log(v.pull[i]+1e-6) + roomWorth*float64(len(s.next)))
		targets := 0
		for _, c := range s.centers {
			if !v.owns(c) {
				targets++
			}
		}
		v.focus[i] = 1 / math.Sqrt(float64(max(1, targets)))
	}
}

// findFerries draws fleets to the seas off armies that have no target to walk to.
func (v *outlook) findFerries() {
	served := map[adj.Province]bool{}
	for _, u := range v.position.Units {
		if u.Power != v.power || u.Type != adj.Army || !v.stranded(u) {
			continue
		}
		for _, sea := range v.board.Neighbors(u.Province) {
			if v.board.Terrain(sea) == adj.Sea && !served[sea] {
				served[sea] = true
				v.pull[v.index.spot(adj.Fleet, adj.Place{Province: sea})] += ferryWorth
			}
		}
	}
}

func (v *outlook) stranded(army adj.Unit) bool {
	const longWalk = 4
	moves := v.index.movesTo(army.Province)
	return !slices.ContainsFunc(v.board.Centers(), func(c adj.Province) bool {
		return !v.owns(c) && moves[v.index.spot(adj.Army, adj.Place{Province: c})] <= longWalk
	})
}
