package tactics

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

const (
	proofTries = 40   // the random attacks on each province that a plan must stand, after the all-out ones
	slipChance = 0.15 // of keeping a change that opens more than it closes
)

// line is the provinces that a power would keep the leader out of, and a search for
// orders that do so whatever the leader does: a stalemate line.
type line struct {
	search      *Search
	own, leader *force
	front       []field.Province // those of its provinces that the leader can reach
	plan        Plan             // in which every other power holds
	attack      Plan
	known       map[field.Province][]Plan // attacks that broke earlier plans
}

// needsLine reports whether the leader is so near victory that a draw would do.
func (s *Search) needsLine() bool {
	a, held := s.own.aims, s.scene.State.Holdings()
	lacks, lead := a.Victory-int(held[a.Leader]), int(held[a.Leader])-int(held[a.Power])
	return a.Leader != adj.NoPower && a.Alarm > 0 && !s.own.solo && (lacks <= 1 || lacks <= 3 && lead >= 3)
}

// findLine looks for orders that keep the leader out of the power's centres and
// the places of its units. It first tries to deny the gaps between them as well.
func (s *Search) findLine(until int) *line {
	at := slices.IndexFunc(s.forces, func(f *force) bool { return f.power == s.own.aims.Leader })
	if at < 0 {
		return nil
	}
	l := &line{search: s, own: s.own, leader: s.forces[at], attack: make(Plan, len(s.scene.Units)), known: map[field.Province][]Plan{}}
	var held, gaps []field.Province
	for n := 1; n < s.scene.Map.Size; n++ {
		p := field.Province(n)
		owned, occupant := s.scene.State.Owners[p] == s.own.power, s.scene.PowerIn(p)
		attackers, helpers := len(l.leader.beside[p]), len(s.own.beside[p])
		switch {
		case owned && occupant == l.leader.power:
			return nil
		case attackers == 0:
		case owned, occupant == s.own.power && (helpers > 0 || attackers == 1):
			held = append(held, p)
		case occupant == adj.NoPower && helpers > attackers && !s.own.bounds.forbids(field.Order{Kind: field.Move, To: p}):
			gaps = append(gaps, p)
		}
	}
	switch {
	case len(held) == 0:
	case len(gaps) > 0 && l.close(slices.Concat(held, gaps), s.Spent+(until-s.Spent)/3), l.close(held, until):
		return l
	}
	return nil
}

// close mends one open province after another, at the risk of opening others, until
// none is left. For the first half of its effort it cuts no supports, since a line
// that stands still is the surer.
func (l *line) close(front []field.Province, until int) bool {
	s := l.search
	l.front, l.plan = front, make(Plan, len(s.scene.Units))
	for i := range l.plan {
		l.plan[i] = s.scene.Hold(field.UnitID(i))
	}
	l.own.conform(l.plan, l.own.bounds)
	until -= l.proofCost()
	if s.Spent >= until {
		return false
	}
	open := slices.DeleteFunc(slices.Clone(front), func(p field.Province) bool { return !l.breaks(p, 0) })
	before := slices.Clone(l.plan)
	for half := (s.Spent + until) / 2; s.Spent < until; s.Spent++ {
		if len(open) == 0 {
			if open = l.prove(); len(open) == 0 {
				return true
			}
		}
		copy(before, l.plan)
		l.guard(pick(s.dice, open), s.Spent > half)
		still := slices.DeleteFunc(slices.Clone(front), func(p field.Province) bool {
			if l.affected(p, before) {
				return !l.breaks(p, 0)
			}
			return !slices.Contains(open, p)
		})
		if len(still) <= len(open) || s.dice.Float64() < slipChance {
			open = still
		} else {
			copy(l.plan, before)
		}
	}
	return false
}

// proofCost is the most adjudications that one step and one proof can take.
func (l *line) proofCost() (most int) {
	for _, p := range l.front {
		most += 2*len(l.leader.beside[p]) + proofTries + 2*mostKnown
	}
	return most
}

// prove gives the provinces that some attack enters.
func (l *line) prove() []field.Province {
	return slices.DeleteFunc(slices.Clone(l.front), func(p field.Province) bool { return !l.breaks(p, proofTries) })
}

// guard turns one more unit to the defence of a province.
func (l *line) guard(p field.Province, mayCut bool) {
	f, s := l.own, l.search.scene
	holder := s.UnitIn[p]
	if holder == field.NoUnit {
		if at := slices.IndexFunc(f.beside[p], func(j field.UnitID) bool { return l.plan[j].Moves() && l.plan[j].To == p }); at >= 0 {
			holder = f.beside[p][at]
		}
	}
	post := s.Units[pick(f.dice, l.leader.beside[p])].At
	switch {
	case f.has(holder) && s.Goal(holder, l.plan[holder]) != p:
		l.plan[holder] = s.Hold(holder)
	case mayCut && len(f.beside[post]) > 0 && f.dice.IntN(4) == 0:
		j := pick(f.dice, f.beside[post])
		l.plan[j] = s.Enter(j, post)
	case len(f.beside[p]) == 0:
	case holder == field.NoUnit || s.UnitIn[p] == field.NoUnit && f.dice.IntN(4) == 0:
		j := pick(f.dice, f.beside[p])
		l.plan[j] = s.Enter(j, p)
	default:
		if j := pick(f.dice, f.beside[p]); j != holder {
			l.plan[j] = s.Support(holder, l.plan[holder])
		}
	}
	f.conform(l.plan, f.bounds)
}

// affected reports whether the orders that changed bear on a province.
func (l *line) affected(p field.Province, before Plan) bool {
	for i := l.own.first; i < l.own.end; i++ {
		was, now := before[i], l.plan[i]
		if was != now && (was.To == p || now.To == p || was.Moves() || now.Moves()) {
			return true
		}
	}
	return false
}

// mostKnown is how many attacks on a province are kept.
const mostKnown = 4

// breaks reports whether the leader can enter a province: by an attack that has
// done so before, an all-out one with any of its units, or one of so many at random.
func (l *line) breaks(p field.Province, tries int) bool {
	enters := func(attack Plan) bool {
		l.own.lay(attack, l.plan)
		l.search.Spent++
		l.search.battle.Resolve(attack)
		return l.leader.has(l.search.battle.Entrant(p))
	}
	if slices.ContainsFunc(l.known[p], enters) {
		return true
	}
	movers := l.leader.beside[p]
	for n := range len(movers) + tries {
		l.assault(p, movers[n%len(movers)], n >= len(movers))
		if !enters(l.attack) {
			continue
		}
		if n >= len(movers) {
			l.known[p] = append(l.known[p][max(0, len(l.known[p])-mostKnown+1):], slices.Clone(l.attack))
		}
		return true
	}
	return false
}

// assault has one of the leader's units enter a province, all in reach support it,
// and the rest cut as many of the defence's supports as they can. A wild assault
// turns some units to other uses.
func (l *line) assault(p field.Province, mover field.UnitID, wild bool) {
	s, f := l.search.scene, l.leader
	copy(l.attack, l.plan)
	l.attack[mover] = s.Enter(mover, p)
	for _, j := range f.beside[p] {
		if j != mover {
			l.attack[j] = s.Support(mover, l.attack[mover])
		}
	}
	// Cutters are matched to supporters by augmenting paths.
	var cut func(post field.Province, seen *[256]bool) bool
	cut = func(post field.Province, seen *[256]bool) bool {
		for _, j := range f.beside[post] {
			if o := l.attack[j]; !seen[j] && o.To != p {
				if seen[j] = true; o.Kind == field.Hold || cut(o.To, seen) {
					l.attack[j] = s.Enter(j, post)
					return true
				}
			}
		}
		return false
	}
	for _, i := range l.own.beside[p] {
		if l.plan[i].Supports() && l.plan[i].To == p {
			cut(s.Units[i].At, new([256]bool))
		}
	}
	for j := f.first; wild && j < f.end; j++ {
		if j != mover && len(s.Spot(j).Next) > 0 && f.dice.IntN(3) == 0 {
			l.attack[j] = s.Move(pick(f.dice, s.Spot(j).Next))
		}
	}
}

// spare gives the line's plan, with a draft's order for every unit that the line
// can do without.
func (l *line) spare(draft Plan, until int) Plan {
	f, before := l.own, slices.Clone(l.plan)
	for pass := range 2 {
		for i := f.first; i < f.end && l.search.Spent+l.proofCost() <= until; i++ {
			// Moves go first, so that their supports fit. No unit leaves the front.
			if draft[i] == l.plan[i] || draft[i].Moves() != (pass == 0) || draft[i].Moves() && slices.Contains(l.front, l.search.scene.Units[i].At) {
				continue
			}
			copy(before, l.plan)
			l.plan[i] = draft[i]
			f.conform(l.plan, f.bounds)
			opens := func(tries int) bool {
				return slices.ContainsFunc(l.front, func(p field.Province) bool { return l.affected(p, before) && l.breaks(p, tries) })
			}
			if opens(0) || opens(proofTries/4) {
				copy(l.plan, before)
			}
		}
	}
	return l.plan
}

// outdoes reports whether a draft is to be played rather than the line's plan: it
// is sure to win, or the leader wins elsewhere less often against it.
func (l *line) outdoes(draft Plan, guesses []guess) bool {
	s := l.search
	verdicts := func(p Plan) (total int) {
		for i := range guesses {
			s.resolve(l.own, p, &guesses[i])
			after, _ := s.battle.After()
			total += l.own.aims.verdict(after)
		}
		return total
	}
	held, drafted := verdicts(l.plan), verdicts(draft)
	return drafted == len(guesses) || held < 0 && drafted > held
}
