package adjudicator

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var deals = flag.Int("deals", 150, "random positions for each rule set in the property tests")

// forEachDeal runs a property on seeded deals in every preset, and under random house rules.
func forEachDeal(t *testing.T, property func(d *dealer, rules Rules) error) {
	t.Helper()
	presets, boards := Presets(), []*Board{Standard(), Standard(), harbors()}
	for seed := range *deals * (len(presets) + 2) {
		d := deal(boards[seed%len(boards)], uint64(seed))
		rules := d.houseRules()
		if i := seed % (len(presets) + 2); i < len(presets) {
			rules = presets[i].Rules
		}
		if err := property(d, rules); err != nil {
			t.Fatalf("seed %d, rules %s: %v\n\nAdjudicate gives\n%s", seed, rules, err, listing(must(Adjudicate(d.pos, rules, d.orders))))
		}
	}
}

// summary spells out all of a ruling but its references to other orders.
func summary(b *Board, r *Ruling) string {
	return fmt.Sprintf("%d: %s = %s, %s %s %s %d:%d %v %t", r.Written.Power, b.FormatOrder(r.Written), b.FormatOrder(r.Played),
		r.Fault, r.Outcome, r.Cause, r.Strength, r.Against, r.Route, r.Dislodged())
}

func listing(result *Result) string {
	var lines []string
	for i := range result.Rulings {
		lines = append(lines, summary(result.Next.Board, &result.Rulings[i]))
	}
	slices.Sort(lines)
	units, retreats, centers := describe(result.Next)
	return fmt.Sprint(strings.Join(lines, "\n"), "\n", result.Next.Phase, units, retreats, centers)
}

func TestResolverAgreesWithTheSlowChecker(t *testing.T) {
	seen := map[Cause]bool{}
	forEachDeal(t, func(d *dealer, rules Rules) error {
		rulings := must(Adjudicate(d.pos, rules, d.orders)).Rulings
		c := newChecker(d.pos.Board, rules, rulings)
		paradox := c.solve()
		for i := range rulings {
			r := &rulings[i]
			seen[r.Cause] = true
			if r.Stands && !c.agrees(r, paradox) {
				return fmt.Errorf("the checker disagrees with %s", summary(d.pos.Board, r))
			}
		}
		return nil
	})
	for cause := Unopposed; cause <= Paradox; cause++ {
		if !seen[cause] {
			t.Errorf("no deal led to the cause %s", cause)
		}
	}
}

func (c *checker) agrees(r *Ruling, paradox []Province) bool {
	u := r.Played.Unit.Province
	switch {
	case r.Dislodged() != c.dislodged(u):
		return false
	case r.Played.Kind == Move:
		return (r.Outcome == Succeeded) == c.moves[u] && (r.Outcome != NoConvoy) == c.hasPath(u) &&
			(r.Cause == Paradox) == slices.Contains(paradox, u)
	case r.Played.Kind == SupportHold || r.Played.Kind == SupportMove:
		matches := c.supports(u, r.Played.Target.Province)
		return (r.Outcome != Void) == matches && (r.Outcome == Succeeded) == (matches && c.given(u))
	}
	return true
}

func TestCausesBearOutTheOutcomes(t *testing.T) {
	forEachDeal(t, func(d *dealer, rules Rules) error {
		rulings := must(Adjudicate(d.pos, rules, d.orders)).Rulings
		for i := range rulings {
			if r := &rulings[i]; !causeHolds(r, rulings) {
				return fmt.Errorf("wrong cause: %s", summary(d.pos.Board, r))
			}
		}
		return nil
	})
}

func causeHolds(r *Ruling, rulings []Ruling) bool {
	if r.By == None {
		return slices.Contains([]Cause{Unopposed, NoRoute, Paradox}, r.Cause)
	}
	by := &rulings[r.By]
	there, rival := by.Played.Unit.Province == r.Played.To.Province, by.Played.To.Province == r.Played.To.Province
	switch r.Cause {
	case Prevailed:
		return r.Strength > r.Against && (there && by.Dislodged() || rival && by.Outcome == Bounced)
	case Followed, CircularMovement:
		return there && by.Outcome == Succeeded
	case Standoff:
		return rival && r.Strength == r.Against
	case Outmatched:
		return rival && r.Strength < r.Against
	case Repelled, HeadToHead, DefendersHelp:
		return there && r.Strength <= r.Against
	case OwnUnit:
		return there && by.Played.Power == r.Played.Power
	case Disrupted:
		return by.Played.Kind == Convoy && by.Dislodged()
	case Unmatched, OffRoute:
		return by.Played.Unit == r.Played.Target
	}
	return by.Played.Kind == Move && by.Played.To.Province == r.Played.Unit.Province
}

func TestNoUnitIsLostOrDoubled(t *testing.T) {
	forEachDeal(t, func(d *dealer, rules Rules) error {
		for p, orders := d.pos, d.orders; ; orders = d.ordersFor(p) {
			result := must(Adjudicate(p, rules, orders))
			if err := result.Next.Validate(); err != nil {
				return err
			}
			if got, want := census(result.Next), expectedCensus(p, result); got != want {
				return fmt.Errorf("after %s the powers have %v, want %v", p.Phase, got, want)
			}
			if p = result.Next; p.Phase.Kind == Movement {
				return nil
			}
		}
	})
}

func census(p *Position) (count [8][Fleet + 1]int) {
	for _, u := range p.Units {
		count[u.Power][u.Type]++
	}
	for _, d := range p.Dislodged {
		count[d.Power][d.Type]++
	}
	return count
}

func expectedCensus(before *Position, result *Result) [8][Fleet + 1]int {
	count := census(before)
	for _, d := range result.Dislodgements {
		if d.Fate.Destroyed() {
			count[d.Power][d.Type]--
		}
	}
	for _, r := range result.Rulings {
		switch u := r.Played.Unit; {
		case !r.Stands:
		case r.Played.Kind == Build:
			count[u.Power][u.Type]++
		case r.Played.Kind == Disband || r.Played.Kind == Retreat && r.Outcome == Bounced:
			count[u.Power][u.Type]--
		}
	}
	return count
}

func TestShufflingDifferentUnitsChangesNothing(t *testing.T) {
	forEachDeal(t, func(d *dealer, rules Rules) error {
		rank, shuffled, p := d.Perm(1<<8), slices.Clone(d.orders), d.pos.Clone()
		slices.SortStableFunc(shuffled, func(a, b Order) int { return rank[a.Unit.Province] - rank[b.Unit.Province] })
		want := must(Adjudicate(d.pos, rules, d.orders))
		if got := listing(must(Adjudicate(p, rules, shuffled))); got != listing(want) {
			return fmt.Errorf("shuffled orders give\n%s", got)
		}
		d.Shuffle(len(p.Units), func(i, j int) { p.Units[i], p.Units[j] = p.Units[j], p.Units[i] })
		if got := must(Adjudicate(p, rules, shuffled)); fmt.Sprint(describe(got.Next)) != fmt.Sprint(describe(want.Next)) {
			return fmt.Errorf("shuffled units give\n%s", listing(got))
		}
		return nil
	})
}

func TestMakingLegalOrdersLegalChangesNothing(t *testing.T) {
	forEachDeal(t, func(d *dealer, rules Rules) error {
		var played []Order
		for _, r := range must(MakeLegal(d.pos, rules, d.orders)) {
			if r.Stands {
				played = append(played, r.Played)
			}
		}
		for _, r := range must(MakeLegal(d.pos, rules, played)) {
			if len(r.Rewrites) > 0 || !r.Stands || !r.Played.Equal(r.Written) {
				return fmt.Errorf("made legal again: %s", summary(d.pos.Board, &r))
			}
		}
		return nil
	})
}

func TestEveryWayOfAdjudicatingAgrees(t *testing.T) {
	var w Workspace
	forEachDeal(t, func(d *dealer, rules Rules) error {
		p := d.pos
		want := must(Adjudicate(p, rules, d.orders))
		legal := must(MakeLegal(p, rules, d.orders))
		settled := must(SettleConvoys(p, rules, legal))
		if got := listing(must(Conclude(p, rules, must(Resolve(p, rules, settled))))); got != listing(want) {
			return fmt.Errorf("step by step:\n%s", got)
		}
		if got := listing(must(w.Adjudicate(p, rules, d.orders))); got != listing(want) {
			return fmt.Errorf("in a used workspace:\n%s", got)
		}
		endings := must(w.Try(p, rules, d.orders))
		for i := range want.Rulings {
			r := &want.Rulings[i]
			if !r.After(1).Equal(legal[i].Played) || !r.After(2).Equal(settled[i].Played) {
				return fmt.Errorf("After is wrong for %s", summary(p.Board, r))
			}
			ending := Ending{r.Played.Unit.Place, r.Dislodged()}
			if r.Played.Kind == Move && r.Outcome == Succeeded {
				ending.Place = r.Played.To
			}
			if r.Stands && endings[slices.Index(p.Units, r.Played.Unit)] != ending {
				return fmt.Errorf("Try is wrong for %s", summary(p.Board, r))
			}
		}
		return nil
	})
}

// What a confirmation calls illegal is illegal whatever the others order.
func TestCheckForetellsTheRuling(t *testing.T) {
	forEachDeal(t, func(d *dealer, rules Rules) error {
		others := func(o Order) bool { return o.Power != 1 }
		own := slices.DeleteFunc(slices.Clone(d.orders), others)
		final := slices.DeleteFunc(must(Adjudicate(d.pos, rules, d.orders)).Rulings, func(r Ruling) bool { return others(r.Written) })
		checked := must(Check(d.pos, rules, 1, own))
		if len(checked) != len(final) {
			return fmt.Errorf("%d rulings were confirmed, and %d made", len(checked), len(final))
		}
		for i, r := range checked {
			// A conflict may vanish when orders_match strikes one side out.
			if r.Illegal() && r.Fault != Conflicting && !final[i].Illegal() {
				return fmt.Errorf("confirmed as %s", summary(d.pos.Board, &r))
			}
		}
		return nil
	})
}

func TestLegalOrdersAreThoseThatPassCheck(t *testing.T) {
	forEachDeal(t, func(d *dealer, rules Rules) error {
		o := pick(d, d.orders)
		u, ok := d.pos.UnitAt(o.Unit.Province)
		if !ok {
			return nil
		}
		listed := LegalOrders(d.pos, rules, u.Province)
		if r := must(Check(d.pos, rules, u.Power, []Order{pick(d, listed)}))[0]; len(r.Rewrites) > 0 {
			return fmt.Errorf("listed, but %s", summary(d.pos.Board, &r))
		}
		r := must(Check(d.pos, rules, u.Power, []Order{o}))[0]
		if !slices.ContainsFunc(listed, func(l Order) bool {
			return l.Kind == r.Played.Kind && l.Target == r.Played.Target && l.To.Province == r.Played.To.Province
		}) && r.Stands {
			return fmt.Errorf("not listed, but %s", summary(d.pos.Board, &r))
		}
		return nil
	})
}
