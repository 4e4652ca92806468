package tactics

import (
	"math"
	"slices"

	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

// Option is one way to fill a place in a retreat or adjustment phase.
type Option struct {
	Unit  field.Unit // the zero Unit stands for none
	Taste float32    // its worth whatever the position
}

// Placement is a choice of units to add to a state: retreats, builds, or the
// units that are not removed.
type Placement struct {
	Estimator *value.Estimator
	State     *field.State
	Aims      *Aims
	Friends   field.Powers
	// Retreats is true if the season ends once the units are placed.
	Retreats bool
}

// Choose picks an option from each list, no two in one province, and gives their
// indexes. It changes one at a time for as long as that scores better. Each list
// must have an option that is left whatever is picked from the others.
func (p Placement) Choose(lists [][]Option) []int {
	chosen, units := make([]int, len(lists)), make([]Option, len(lists))
	const passes = 3
	for pass, changed := 0, true; pass < passes && changed; pass++ {
		changed = false
		for i, list := range lists {
			before, most := units[i], float32(math.Inf(-1))
			for k, option := range list {
				units[i] = Option{}
				if option.Unit.At != 0 && slices.ContainsFunc(units, func(o Option) bool { return o.Unit.At == option.Unit.At }) {
					continue
				}
				units[i] = option
				if score := p.score(units); score > most {
					chosen[i], most = k, score
				}
			}
			units[i] = list[chosen[i]]
			changed = changed || units[i] != before
		}
	}
	return chosen
}

func (p Placement) score(options []Option) (total float32) {
	var units []field.Unit
	for _, o := range options {
		if total += o.Taste; o.Unit.At != 0 {
			units = append(units, o.Unit)
		}
	}
	after := p.State.With(units...)
	if p.Retreats {
		after.EndSeason(after.Fall)
	}
	return total + p.Aims.Score(p.Estimator, after, p.Friends)
}

// Builds picks so many units among the candidates.
func (p Placement) Builds(candidates []Option, n int) (built []field.Unit) {
	for _, k := range p.Choose(slices.Repeat([][]Option{candidates}, n)) {
		built = append(built, candidates[k].Unit)
	}
	return built
}

// Removals picks so many of the power's units, each the one least missed once those
// before it are gone. Taste gives what a unit is worth whatever the position.
func (p Placement) Removals(n int, taste func(field.Unit) float32) (removed []field.Unit) {
	for range n {
		var spare field.Unit
		var rest *field.State
		most := float32(math.Inf(-1))
		for _, u := range p.State.Units {
			if u.Power != p.Aims.Power {
				continue
			}
			without := p.State.Without(func(v field.Unit) bool { return v == u })
			if score := p.Aims.Score(p.Estimator, without, p.Friends) - taste(u); score > most {
				spare, rest, most = u, without, score
			}
		}
		removed, p.State = append(removed, spare), rest
	}
	return removed
}
