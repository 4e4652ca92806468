package adjudicator

import (
	"cmp"
	"slices"
)

// balances gives [Position.Adjustment] for every power in one pass.
func (p *Position) balances() (balance [MaxPowers + 1]int) {
	for _, c := range p.Board.centers {
		balance[p.Owners[c]]++
	}
	for _, u := range p.Units {
		balance[u.Power]--
	}
	balance[NoPower] = 0
	return balance
}

// anyAdjustment reports whether any power must remove or can build.
func (p *Position) anyAdjustment() bool {
	balance := p.balances()
	for _, power := range p.Board.everyone {
		if balance[power] < 0 || balance[power] > 0 && p.Owed(power) > 0 {
			return true
		}
	}
	return false
}

// makeAdjustmentsLegal is step 1 in Winter. Legal orders use up their power's
// builds or removals from the first on, or from the last (DATC 4.D.4-6).
func (w *Workspace) makeAdjustmentsLegal() {
	owed := w.pos.balances()
	left := owed
	for n := range w.rulings {
		i := n
		if w.rules.has(lastAdjustmentsStand) {
			i = len(w.rulings) - 1 - n
		}
		power := w.rulings[i].Written.Power
		if g := w.judgeAdjustment(i, owed[power]); g != legal {
			w.reject(i, g, None)
		} else {
			w.spend(i, &left[power])
		}
	}
	for _, power := range w.board.everyone {
		if left[power] < 0 && w.judges(power) {
			for _, u := range w.farthestFirst(power)[:-left[power]] {
				w.supply(u.Disband(), under(OptDisbandDistance, Farthest))
			}
		}
	}
}

func (w *Workspace) judgeAdjustment(i, owed int) ground {
	o := &w.rulings[i].Played
	switch {
	case o.Kind != Build && o.Kind != Waive:
		if g := w.judge(i); g != legal || owed < 0 {
			return g
		}
		return because(NoRemovalsOwed)
	case owed <= 0:
		return because(NoBuildsOwed)
	case o.Kind == Waive:
		*o = Order{Power: o.Power, Kind: Waive}
		return legal
	case !w.board.hasProvince(o.Unit.Province):
		return because(Unreadable)
	}
	u := w.board.toBuild(o.Unit)
	switch site := w.pos.siteFault(o.Power, u.Province); {
	case site != NoReason:
		return because(site)
	case u.Type != Army && u.Type != Fleet:
		return because(MissingType)
	case u.Type == Army && w.board.Terrain(u.Province) == Sea:
		return because(ArmyAtSea)
	case u.Type == Fleet && w.board.Terrain(u.Province) == Inland:
		return because(FleetInland) // DATC 4.C.4
	case w.board.misfit(u.Type, u.Place) != "":
		return because(MissingCoast) // DATC 4.B.7
	}
	build := Unit{o.Power, u.Type, u.Place}.Build()
	switch {
	case u.Power == NoPower || u.Power == o.Power:
		*o = build
	case w.rules.has(labelIllegal):
		return under(OptWrongLabel, WrongNationality)
	default:
		w.rewrite(i, build, under(OptWrongLabel, LabelCorrected), None)
	}
	return legal
}

// spend lets a legal adjustment stand, if its province is free and its power has one left.
func (w *Workspace) spend(i int, left *int) {
	r := &w.rulings[i]
	earlier := w.standing(r.Played.Unit.Province)
	switch {
	case earlier != None && r.Played.Equal(w.rulings[earlier].Played):
		w.drop(i, because(Repeated), earlier)
	case earlier != None:
		w.reject(i, under(OptExcessAdjustments, SiteTaken), earlier)
	case *left == 0:
		w.reject(i, under(OptExcessAdjustments, TooMany), None)
	case r.Played.Kind == Waive:
		r.Stands = true
		*left--
	case r.Played.Kind == Build:
		w.stand(i)
		*left--
	default:
		w.stand(i)
		*left++
	}
}

// farthestFirst lists the units that a power has not ordered removed, in the
// order in which the judge takes them (DATC 4.D.8).
func (w *Workspace) farthestFirst(power Power) []Unit {
	b, goals := w.board, w.pos.CentersOf(power)
	if w.rules.has(fromHomeCenters) {
		goals = b.Homes(power)
	}
	units := slices.DeleteFunc(w.pos.UnitsOf(power), func(u Unit) bool { return w.standing(u.Province) != None })
	steps := b.Steps(goals...)
	for _, u := range units {
		if u.Type == Fleet && w.rules.has(fromHomeCenters) {
			steps[u.Province] = b.fleetSteps(u.Place, goals)
		}
	}
	slices.SortFunc(units, func(x, y Unit) int {
		return cmp.Or(cmp.Compare(orEndless(steps[y.Province]), orEndless(steps[x.Province])),
			cmp.Compare(y.Type, x.Type), b.compareNames(x.Province, y.Province))
	})
	return units
}

// fleetSteps counts a fleet's moves to any coast of the nearest goal, or gives -1.
func (b *Board) fleetSteps(from Place, goals []Province) int {
	steps := map[Place]int{from: 0}
	for queue := []Place{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if slices.Contains(goals, at.Province) {
			return steps[at]
		}
		for _, next := range b.Moves(Fleet, at) {
			if _, seen := steps[next]; !seen {
				steps[next] = steps[at] + 1
				queue = append(queue, next)
			}
		}
	}
	return -1
}
