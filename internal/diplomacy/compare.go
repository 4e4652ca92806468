package diplomacy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/movemaker"
)

// SamePosition compares the phase, units, retreats and centres, and any ending.
func (m *Movemaker) SamePosition(rules movemaker.Rules, a, b movemaker.State) (bool, error) {
	p, errA := m.open(rules, a)
	q, errB := m.open(rules, b)
	if err := cmp.Or(errA, errB); err != nil {
		return false, err
	}
	// Naming a position afresh puts its lists in one order.
	return reflect.DeepEqual(notation.FromPosition(p.now), notation.FromPosition(q.now)) && sameEnding(p.stored.Ended, q.stored.Ended), nil
}

func sameEnding(a, b *ending) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.After == b.After && slices.Equal(a.Winners, b.Winners)
}

// SameOutcomes compares each order as given and as played, its outcome and any
// dislodgement. Causes, strengths, routes and rewrites only explain those.
func (*Movemaker) SameOutcomes(a, b movemaker.Record) (bool, error) {
	var x, y storedRecord
	if err := cmp.Or(json.Unmarshal(a.RawMessage, &x), json.Unmarshal(b.RawMessage, &y)); err != nil {
		return false, fmt.Errorf("the record of a phase: %w", err)
	}
	return slices.EqualFunc(x.Rulings, y.Rulings, func(r, s notation.Ruling) bool {
		return r.Power == s.Power && r.Order == s.Order && *cmp.Or(r.Played, &r.Order) == *cmp.Or(s.Played, &s.Order) &&
			r.Outcome == s.Outcome && r.DislodgedBy == s.DislodgedBy
	}), nil
}
