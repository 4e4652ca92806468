package duel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"pbem.example/judge/internal/movemaker"
)

// SamePosition leaves out the fighters' habits, which only computers read.
func (m maker) SamePosition(rules movemaker.Rules, a, b movemaker.State) (bool, error) {
	openA, errA := m.Open(rules, a)
	openB, errB := m.Open(rules, b)
	if err := cmp.Or(errA, errB); err != nil {
		return false, err
	}
	p, q := openA.(position), openB.(position)
	sameFighters := slices.EqualFunc(p.fight.Fighters[:], q.fight.Fighters[:], func(f, g fighter) bool {
		return f.Seat == g.Seat && f.Stunned == g.Stunned && f.Fallen == g.Fallen && f.Forfeit == g.Forfeit
	})
	return sameFighters && p.fight.stance == q.fight.stance && p.fight.Round == q.fight.Round && p.fight.Over == q.fight.Over, nil
}

func (maker) SameOutcomes(a, b movemaker.Record) (bool, error) {
	var x, y record
	if err := cmp.Or(json.Unmarshal(a.RawMessage, &x), json.Unmarshal(b.RawMessage, &y)); err != nil {
		return false, fmt.Errorf("record of the duel: %w", err)
	}
	return slices.EqualFunc(x.Deeds[:], y.Deeds[:], func(d, e fighterRecord) bool {
		return d.Seat == e.Seat && d.Action == e.Action && d.Effect == e.Effect && d.Forfeit == e.Forfeit
	}), nil
}
