package tactics

import (
	"math"
	"slices"
)

const (
	gambleMargin = 0.3 // the centres that a gamble must expect beyond a sure thing, to be played instead
	shortCost    = 100 // of each centre short of those to be made sure of, so that one guess in many outweighs any position
	proofs       = 4   // the searches for a refutation that must fail
	mostRepairs  = 8
)

// makeSure looks, in Fall, for a plan that is sure of as many centres as the draft
// can expect, and of more than the draft is sure of. Failing that it gives the draft.
func (s *Search) makeSure(draft Plan, guesses, refutations []guess, until int) Plan {
	known := slices.Concat(guesses, refutations)
	if s.Spent+2*len(known) > until {
		return draft
	}
	var expected trend
	least := math.MaxInt
	for i := range known {
		centers := s.centersAfter(draft, &known[i])
		if least = min(least, centers); i < len(guesses) {
			expected.add(float32(centers))
		}
	}
	aims := s.own.aims
	const sample = 8
	known = slices.Concat(guesses[:min(len(guesses), sample)], refutations)
	defer s.aimAt(aims)
	for floor := max(least, int(math.Ceil(expected.mean()-gambleMargin))); ; floor++ {
		raised := *aims
		raised.floor = floor
		s.aimAt(&raised)
		sure, ok := s.secure(draft, &known, until)
		if !ok {
			return draft
		}
		draft = sure
	}
}

// secure repairs a plan against one refutation after another, until none is found
// that leaves the power short of its floor. It adds those it finds to the known.
func (s *Search) secure(p Plan, known *[]guess, until int) (Plan, bool) {
	f := s.own
	short := func(g guess) bool { return s.centersAfter(p, &g) < f.aims.floor }
	for range mostRepairs {
		share := (until - s.Spent) / 3
		if share < 4*len(*known) {
			break
		}
		if slices.ContainsFunc(*known, short) {
			if p = s.improve(f, p, *known, s.Spent+share); slices.ContainsFunc(*known, short) {
				p = f.sketch() // no small change helps, so it starts afresh
				continue
			}
		}
		before := len(*known)
		for i := 0; i < proofs && len(*known) == before; i++ {
			if g := s.refute(p, pick(s.dice, *known), s.Spent+share/proofs-1); short(g) {
				*known = append(*known, g)
			}
		}
		if len(*known) == before {
			return p, true
		}
	}
	return p, false
}

func (s *Search) centersAfter(p Plan, g *guess) int {
	s.resolve(s.own, p, g)
	after, _ := s.battle.After()
	return int(after.Holdings()[s.own.power])
}

// aimAt gives the searching power new aims.
func (s *Search) aimAt(aims *Aims) {
	s.own.aims = aims
	clear(s.memo[:])
}
