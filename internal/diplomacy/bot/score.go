package bot

import adj "pbem.example/judge/adjudicator"

// What the outcome of a phase is worth, in centres, when every weight is 1.
const (
	nextYear      = 0.4  // of a chance that falls due only next Fall
	dislodgeWorth = 0.15 // of dislodging a rival's unit
	dislodgedCost = 0.23 // of having one dislodged
	lostBuildCost = 0.43 // of a build with no vacant centre to make it in
	loneCost      = 0.02 // of a unit at the front with no friend beside it
	victoryWorth  = 3.0
)

// The chances of owning a centre after the next Fall, where the forces around it
// are equal, and what each unit more or less does to them.
const (
	keepHeld     = 0.9  // an own unit stands in it
	keepVacant   = 0.69 // it is the power's own, and vacant
	keepOpen     = 0.35 // as keepVacant, with no own unit beside it
	keepEdge     = 0.18
	takeFree     = 0.58 // it is vacant, with no rival near
	takeVacant   = 0.34
	takeHeld     = 0.13 // a rival's unit stands in it
	takeEdge     = 0.24
	takeSlim     = 0.048 // the least, when outnumbered
	retakeBonus  = 0.071 // a rival stands in it, but does not own it yet
	otherRivals  = 0.35  // what a unit counts for if it is not the strongest rival's
	claimedFocus = 0.85  // what is left of a unit's focus while it must stay to claim a centre
)

// presence is who stands in or beside a centre.
type presence struct {
	occupant      adj.Power
	counting      adj.Power // the rival whose units run counts
	run, most     uint8     // most is the strongest single rival's units
	friends, foes uint8
	focus         float32
}

func (t *presence) addRival(power adj.Power) {
	if t.counting != power {
		t.counting, t.run = power, 0
	}
	t.run++
	t.foes++
	t.most = max(t.most, t.run)
}

// score values the end of a phase. The units are sorted by power.
func (v *outlook) score(units []adj.Unit, ends []adj.Ending) float64 {
	clear(v.tally)
	clear(v.occupied)
	spring := v.position.Phase.Season == adj.Spring
	total, mine := 0.0, 0
	for i, end := range ends {
		u := &units[i]
		at := v.index.spot(u.Type, end.Place)
		if !end.Dislodged {
			v.tally[end.Province].occupant = u.Power
		}
		if u.Power != v.power {
			for _, c := range v.index.spots[at].centers {
				v.tally[c].addRival(u.Power)
			}
			continue
		}
		mine++
		total += v.pull[at]
		if end.Dislodged {
			total -= dislodgedCost
			continue
		}
		v.occupied[end.Province] = true
		focus := v.focus[at]
		if spring && v.isTarget(end.Province) {
			focus *= claimedFocus
		}
		for _, c := range v.index.spots[at].centers {
			v.tally[c].friends++
			v.tally[c].focus += float32(focus)
		}
	}
	return total + v.scoreFront(units, ends) + v.scoreCenters(spring, mine)
}

// scoreFront counts the rivals that were dislodged and the own units left alone.
func (v *outlook) scoreFront(units []adj.Unit, ends []adj.Ending) (total float64) {
	for i, end := range ends {
		switch own := units[i].Power == v.power; {
		case !own && end.Dislodged && v.occupied[end.Province]:
			total += dislodgeWorth * v.weights[wDislodge]
		case own && v.threat[end.Province] > 0 && v.alone(end.Province):
			total -= loneCost * v.weights[wCohesion]
		}
	}
	return total
}

func (v *outlook) alone(p adj.Province) bool {
	for _, n := range v.board.Neighbors(p) {
		if v.occupied[n] {
			return false
		}
	}
	return true
}

func (v *outlook) scoreCenters(spring bool, units int) (total float64) {
	centers, sites := 0, 0
	for _, c := range v.board.Centers() {
		t := &v.tally[c]
		owned := v.owns(c)
		if !owned && t.friends == 0 {
			continue
		}
		if spring {
			total += v.worth[c] * t.chance(v.power, owned)
			continue
		}
		owned = t.occupant == v.power || owned && t.occupant == adj.NoPower
		total += v.worth[c] * nextYear * t.chance(v.power, owned)
		if owned {
			total += v.worth[c] * (1 - nextYear)
			centers++
			if t.occupant == adj.NoPower && (v.board.Home(c) == v.power || v.board.BuildAnywhere()) {
				sites++
			}
		}
	}
	if spring {
		return total
	}
	if centers >= v.victory {
		total += victoryWorth
	}
	return total - lostBuildCost*float64(max(0, centers-units-sites))
}

// chance is the likelihood that the power owns the centre after the next Fall.
func (t *presence) chance(power adj.Power, owned bool) float64 {
	edge := float64(t.friends) - float64(t.most) - otherRivals*float64(t.foes-t.most)
	held, vacant := t.occupant == power, t.occupant == adj.NoPower
	switch {
	case t.foes == 0 && (held || owned):
		return 1
	case held:
		return min(0.97, max(0.3, keepHeld+keepEdge*edge))
	case owned && vacant && t.friends == 0:
		return keepOpen
	case owned && vacant:
		return min(0.9, max(keepOpen, keepVacant+keepEdge*edge))
	case t.friends == 0:
		return 0
	}
	chance := takeFree
	switch {
	case t.foes == 0:
	case vacant:
		chance = takeVacant + takeEdge*edge
	case owned:
		chance = takeHeld + retakeBonus + takeEdge*edge
	default:
		chance = takeHeld + takeEdge*edge
	}
	return min(takeFree, max(takeSlim, chance)) * min(1, float64(t.focus))
}
