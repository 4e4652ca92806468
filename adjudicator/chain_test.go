package adjudicator

import (
	"cmp"
	"slices"
	"testing"
)

func coastsOf(b *Board) []Province {
	return slices.DeleteFunc(slices.Clone(b.Provinces()), func(p Province) bool { return b.Terrain(p) != Coastal })
}

func TestChainsAgreeWithListingThemAll(t *testing.T) {
	b, d := harbors(), deal(Standard(), 1)
	byAbbr := func(p, q Province) int { return cmp.Compare(b.Abbr(p), b.Abbr(q)) }
	for range 1500 {
		from, to := pick(d, coastsOf(b)), pick(d, coastsOf(b))
		if from == to {
			continue
		}
		var fleets provinceSet
		for sea := range b.convoying.without(from).all {
			if d.IntN(6) > 0 {
				fleets.add(sea)
			}
		}
		c, chains := b.crossing(from, to, fleets), everyChain(b, from, to, slices.Collect(fleets.all))
		var shortest []Province
		if len(chains) > 0 {
			shortest = slices.MinFunc(chains, func(x, y []Province) int { return cmp.Or(len(x)-len(y), slices.CompareFunc(x, y, byAbbr)) })
		}
		if c.open() != (len(chains) > 0) || !slices.Equal(c.appendShortest(nil), shortest) || c.open() && !c.isChain(pick(d, chains)) {
			t.Fatalf("%s to %s: the shortest is %v, want %v", b.Abbr(from), b.Abbr(to), c.appendShortest(nil), shortest)
		}
		onAny, onMinimal := slices.Concat(chains...), slices.Concat(minimalChains(chains)...)
		for f := range fleets.all {
			if c.onChain(f) != slices.Contains(onAny, f) || c.onMinimalChain(f) != slices.Contains(onMinimal, f) {
				t.Fatalf("%s to %s: wrong about %s", b.Abbr(from), b.Abbr(to), b.Abbr(f))
			}
		}
	}
}

// longestSearch puts a fleet in every sea, and tries each between every two coasts.
func longestSearch(b *Board) (steps int) {
	for _, from := range coastsOf(b) {
		for _, to := range coastsOf(b) {
			for fleet := range b.convoying.without(from).without(to).all {
				s := chainSearch{crossing: b.crossing(from, to, b.convoying), fleet: fleet}
				s.run()
				steps = max(steps, s.steps)
			}
		}
	}
	return steps
}

func TestSearchForMinimalChainsIsShort(t *testing.T) {
	if steps := longestSearch(Standard()); steps > 50 {
		t.Errorf("a search took %d steps", steps)
	}
}

// fleetInEverySea has an army on every coast, one of which all the fleets convoy
// across the board while the others ask for convoys or support it.
func fleetInEverySea() phaseToPlay {
	b := Standard()
	p, to := NewPosition(b, Phase{Year: 1901}), findProvince(b, "SYR")
	army := Unit{1, Army, Place{Province: findProvince(b, "NWY")}}
	var orders []Order
	for i, in := range b.Provinces() {
		u := Unit{Power(1 + i%7), Army, Place{Province: in}}
		switch {
		case b.Terrain(in) == Sea:
			u.Type = Fleet
			orders = append(orders, u.Convoy(army, to))
		case in == army.Province:
			u = army
			orders = append(orders, u.Move(Place{Province: to}))
		case b.Terrain(in) == Inland:
			continue
		case i%2 == 0 && len(b.Coasts(in)) == 0:
			u.Type = Fleet
			orders = append(orders, u.Move(b.Moves(Fleet, u.Place)[0]))
		default:
			orders = append(orders, u.Move(Place{Province: to}))
		}
		p.Units = append(p.Units, u)
	}
	return phaseToPlay{p, orders}
}

// BenchmarkFleetInEverySea must stay under a millisecond in every preset.
func BenchmarkFleetInEverySea(b *testing.B) {
	phase := fleetInEverySea()
	for _, preset := range Presets() {
		b.Run(preset.Name, func(b *testing.B) {
			for b.Loop() {
				must(Adjudicate(phase.position, preset.Rules, phase.orders))
			}
		})
	}
}
