package value

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// trace is what an estimate was made of.
type trace struct {
	entries [][6]*Entry // by contender
	swayers []swayer
	weights []float32 // by swayer
}

func (t *trace) note(entries ...*Entry) {
	if t != nil {
		t.entries = append(t.entries, [6]*Entry{})
		copy(t.entries[len(t.entries)-1][:], entries)
	}
}

func (t *trace) sway(s swayer, weight float32) {
	if t != nil && s.power != adj.NoPower {
		t.swayers, t.weights = append(t.swayers, s), append(t.weights, weight)
	}
}

// Learner finds which way the entries of some tables should move, to foresee
// better what happened in games.
type Learner struct {
	e         *Estimator
	lookAhead float32
	push      func(entry *float32, slope float32)
	slopes    [][]float32 // by source, then by centre
	sources   []source    // those that have any
}

// NewLearner gives a Learner that tells push how fast the likelihood of the games
// rises with each entry. It learns by temporal differences, and lookAhead is their
// lambda: how far a state's target rests on what followed rather than on the next estimate.
func NewLearner(t *Tables, m *field.Map, lookAhead float32, push func(entry *float32, slope float32)) *Learner {
	e := NewEstimator(t, m)
	e.trace = new(trace)
	return &Learner{e: e, lookAhead: lookAhead, push: push, slopes: make([][]float32, len(e.sways.rowAt))}
}

// Study goes through games, each a list of states. The tables may change between calls.
func (l *Learner) Study(games [][]*field.State) {
	l.e.sways.forget()
	for _, states := range games {
		l.study(states)
	}
	for _, from := range l.sources {
		slopes := l.slopes[from]
		l.e.sways.entries(from, func(center uint8, entries []*float32) {
			for _, entry := range entries {
				l.push(entry, slopes[center])
			}
		})
		l.slopes[from] = nil
	}
	l.sources = l.sources[:0]
}

// study goes through a game backwards, since each state's targets come from those after it.
func (l *Learner) study(states []*field.State) {
	e := l.e
	n := len(e.totals)
	target, misses := make([]float32, len(e.odds)), make([]float32, len(e.odds))
	var afterFall *field.State
	for i, s := range slices.Backward(states) {
		*e.trace = trace{e.trace.entries[:0], e.trace.swayers[:0], e.trace.weights[:0]}
		e.Worths(s, adj.NoPower, 0)
		clear(misses)
		for _, p := range append(e.alive, adj.NoPower) {
			for c, odds := range e.oddsOf(p) {
				misses[int(p)*n+c] = target[int(p)*n+c] - odds*e.totals[c]
			}
		}
		if afterFall != nil {
			l.correct(afterFall, misses)
		}
		// The target for the state before is this one's, moved so far towards its estimate.
		trust := 1 - l.lookAhead
		if afterFall == nil {
			trust = 1
		}
		for at, miss := range misses {
			target[at] -= trust * miss
		}
		if i > 0 && states[i-1].Fall {
			// A year ends. What was next for this state is later for the one before.
			for at := range target {
				target[at] *= Discount
			}
			for c, at := range e.m.Centers {
				for _, k := range e.contended[c] {
					target[int(k.power)*n+c] += (1 - Discount) * trust * k.chance
				}
				if afterFall != nil {
					target[int(afterFall.Owners[at])*n+c] += (1 - Discount) * (1 - trust)
				}
			}
			afterFall = s
		}
	}
}

// correct pushes each entry of the last estimate by how far that fell short.
func (l *Learner) correct(afterFall *field.State, misses []float32) {
	e := l.e
	n := len(e.totals)
	entries := e.trace.entries
	for c, contenders := range e.contended {
		owner := afterFall.Owners[e.m.Centers[c]]
		foreseen := float32(count(slices.ContainsFunc(contenders, func(k contender) bool { return k.power == owner })))
		for _, k := range contenders {
			miss := Entry{foreseen * (float32(count(k.power == owner)) - k.chance), misses[int(k.power)*n+c]}
			for _, entry := range entries[0] {
				if entry != nil && entry != &e.nothing {
					l.push(&entry[soon], miss[soon])
					l.push(&entry[later], miss[later])
				}
			}
			entries = entries[1:]
			l.push(&e.tables.Sequel[e.season][k.standing], k.chance*miss[later])
		}
	}
	for i, s := range e.trace.swayers {
		slopes := &l.slopes[s.from]
		if *slopes == nil {
			*slopes, l.sources = make([]float32, n), append(l.sources, s.from)
		}
		for c, miss := range misses[int(s.power)*n:][:n] {
			(*slopes)[c] += miss * e.trace.weights[i]
		}
	}
	for _, p := range e.alive {
		var miss float32
		for _, m := range misses[int(p)*n:][:n] {
			miss += m
		}
		whole, gain := e.wholeEntries(p)
		for i, entry := range whole {
			if i == len(whole)-1 {
				miss *= gain
			}
			l.push(entry, miss)
		}
	}
}
