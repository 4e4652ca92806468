package adjudicator

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// conclude is step 4. It works from the rulings alone.
func (w *Workspace) conclude() *Result {
	next := &w.next[0]
	if w.pos == next {
		next = &w.next[1]
	}
	*next = Position{w.board, w.pos.Phase, next.Units[:0], next.Dislodged[:0], append(next.Owners[:0], w.pos.Owners...)}
	next.Units = slices.Grow(next.Units, len(w.pos.Units))
	w.result = Result{w.rulings, w.result.Dislodgements[:0], w.result.Captures[:0], next}
	if w.pos.Phase.Kind == Movement {
		w.moveUnits(next)
		w.handleDislodged(next)
	} else {
		w.placeUnits(next)
	}
	w.advance(next)
	return &w.result
}

// moveUnits carries out the moves, and lists the dislodged with their retreats.
func (w *Workspace) moveUnits(next *Position) {
	var closed provinceSet
	for _, u := range w.pos.Units {
		r := &w.rulings[w.standing(u.Province)]
		if r.Played.Kind == Move && r.Outcome == Succeeded {
			u.Place = r.Played.To
		} else if r.Played.Kind == Move && r.Outcome == Bounced && !w.lostHeadToHead(r) {
			closed.add(r.Played.To.Province)
		}
		if !r.Dislodged() {
			next.Units = append(next.Units, u)
			closed.add(u.Province)
		}
	}
	if len(next.Units) == len(w.pos.Units) {
		return
	}
	for _, u := range w.pos.Units {
		if i := w.standing(u.Province); w.rulings[i].Dislodged() {
			w.addDislodgement(u, i, &closed)
		}
	}
}

func (w *Workspace) lostHeadToHead(move *Ruling) bool {
	if !move.Dislodged() {
		return false
	}
	winner := &w.rulings[move.DislodgedBy]
	return winner.Played.Unit.Province == move.Played.To.Province && !winner.BySea && !move.BySea
}

func (w *Workspace) addDislodgement(u Unit, i int, closed *provinceSet) {
	n, by := len(w.result.Dislodgements), w.rulings[i].DislodgedBy
	w.result.Dislodgements = resize(w.result.Dislodgements, n+1)
	d, attack := &w.result.Dislodgements[n], &w.rulings[by]
	*d = Dislodgement{DislodgedUnit: DislodgedUnit{u, d.Retreats[:0]}, Order: i, By: by}
	originOpen := attack.BySea && !w.rules.has(convoyBarsRetreat) // DATC 4.A.5
	for _, to := range w.board.Moves(u.Type, u.Place) {
		if !closed.has(to.Province) && (to.Province != attack.Played.Unit.Province || originOpen) {
			d.Retreats = append(d.Retreats, to)
		}
	}
}

// handleDislodged applies the dislodged option.
func (w *Workspace) handleDislodged(next *Position) {
	all := w.result.Dislodgements
	for i := range all {
		switch d := &all[i]; {
		case w.rules.has(disbandAtOnce):
			d.Fate = Disbanded
		case len(d.Retreats) == 0:
			d.Fate = Trapped
		case w.rules.has(retreatAtOnce):
			d.Fate, d.To = Retreated, w.nearestRetreat(d.DislodgedUnit)
		default:
			// The retreats are copied, since this position may outlive the dislodgements.
			n := len(next.Dislodged)
			next.Dislodged = resize(next.Dislodged, n+1)
			next.Dislodged[n] = DislodgedUnit{d.Unit, append(next.Dislodged[n].Retreats[:0], d.Retreats...)}
		}
	}
	for i := range all {
		d := &all[i]
		if d.Fate != Retreated {
			continue
		}
		if slices.ContainsFunc(all, func(e Dislodgement) bool { return e.Order != d.Order && e.To.Province == d.To.Province }) {
			d.Fate = Collided
		} else {
			next.Units = append(next.Units, Unit{d.Power, d.Type, d.To})
		}
	}
}

func (w *Workspace) nearestRetreat(d DislodgedUnit) Place {
	b := w.board
	steps := b.Steps(w.pos.CentersOf(d.Power)...)
	return slices.MinFunc(d.Retreats, func(x, y Place) int {
		return cmp.Or(cmp.Compare(orEndless(steps[x.Province]), orEndless(steps[y.Province])),
			b.compareNames(x.Province, y.Province), strings.Compare(x.Coast.Name(), y.Coast.Name()))
	})
}

// orEndless makes "no way there" the greatest of distances.
func orEndless(steps int) int {
	if steps < 0 {
		return math.MaxInt
	}
	return steps
}

func (b *Board) compareNames(p, q Province) int {
	return strings.Compare(strings.ToLower(b.ProvinceName(p)), strings.ToLower(b.ProvinceName(q)))
}

// placeUnits carries out retreats, builds and removals.
func (w *Workspace) placeUnits(next *Position) {
	for _, u := range w.pos.Units {
		if removed := w.pos.Phase.Kind == Adjustments && w.standing(u.Province) != None; !removed {
			next.Units = append(next.Units, u)
		}
	}
	stayers := len(next.Units)
	for i := range w.rulings {
		switch r := &w.rulings[i]; {
		case r.Outcome != Succeeded:
		case r.Played.Kind == Retreat:
			next.Units = append(next.Units, Unit{r.Played.Power, r.Played.Unit.Type, r.Played.To})
		case r.Played.Kind == Build:
			next.Units = append(next.Units, r.Played.Unit)
		}
	}
	slices.SortFunc(next.Units[stayers:], func(a, b Unit) int { return cmp.Compare(a.Province, b.Province) })
}

// advance moves a position on to the next phase in which anybody can act.
func (w *Workspace) advance(next *Position) {
	next.Phase = next.Phase.next()
	if next.Phase.Kind == Retreats && len(next.Dislodged) == 0 {
		next.Phase = next.Phase.next()
	}
	if next.Phase.Kind != Adjustments {
		return
	}
	for _, u := range next.Units {
		if owner := next.Owners[u.Province]; owner != u.Power && w.board.IsCenter(u.Province) {
			w.result.Captures = append(w.result.Captures, Capture{u.Province, owner, u.Power})
			next.Owners[u.Province] = u.Power
		}
	}
	if !next.anyAdjustment() {
		next.Phase = next.Phase.next()
	}
}
