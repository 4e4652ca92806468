package mancala

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"pbem.example/judge/internal/movemaker"
)

func (m maker) SamePosition(rules movemaker.Rules, a, b movemaker.State) (bool, error) {
	openA, errA := m.Open(rules, a)
	openB, errB := m.Open(rules, b)
	if err := cmp.Or(errA, errB); err != nil {
		return false, err
	}
	p, q := openA.(position), openB.(position)
	return p.board == q.board && p.number == q.number && p.forfeit == q.forfeit, nil
}

func (maker) SameOutcomes(a, b movemaker.Record) (bool, error) {
	var x, y record
	if err := cmp.Or(json.Unmarshal(a.RawMessage, &x), json.Unmarshal(b.RawMessage, &y)); err != nil {
		return false, fmt.Errorf("record of mancala: %w", err)
	}
	return x.Forfeit == y.Forfeit && slices.EqualFunc(x.Sowings, y.Sowings, func(s, t recordedSowing) bool {
		return s.Seat == t.Seat && s.Pit == t.Pit && s.Captured == t.Captured && s.Again == t.Again
	}), nil
}
