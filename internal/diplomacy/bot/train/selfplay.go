package main

import (
	"math/rand/v2"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/tactics"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

const (
	rounds        = 3    // of thought in each phase
	effortPerUnit = 200  // adjudications in each phase
	buildWhim     = 0.12 // the spread of a random taste for each build, so that all get tried
	// Nobody wins a training game, so that the worth of a large power is not cut short.
	lastCenters = 22
)

// watch is slack, so that the worths tell what a power can come to if nobody stops it.
func watch() tactics.Watch { return tactics.Watch{Rivalry: 0.25, Focus: 2} }

// selfPlay plays one game, and gives its states: after Spring, after Fall and after
// the builds of each year.
func selfPlay(m *field.Map, habits *habit.Tables, e *value.Estimator, years int, dice *rand.Rand) (states []*field.State) {
	s := m.NewState(m.Board.Start())
	for year := range years {
		for range 2 {
			scene := field.NewScene(s)
			search := tactics.NewSearch(tactics.Setting{
				Scene: scene, Estimator: e, Habits: habits, Dice: dice, Victory: len(m.Centers), FirstYear: year == 0, Watch: watch(),
			})
			battle := field.NewBattle(scene)
			battle.Resolve(search.PlayAll(rounds, effortPerUnit*len(s.Units)))
			after, _ := battle.After()
			s = after.With()
			states = append(states, s)
		}
		s = adjust(s, e, dice)
		states = append(states, s)
		for _, n := range s.Holdings() {
			if n >= lastCenters {
				return states
			}
		}
	}
	return states
}

// adjust plays a Winter. Each power chooses without seeing the others' choices.
func adjust(s *field.State, e *value.Estimator, dice *rand.Rand) *field.State {
	m, next := s.Map, s
	p := adj.NewPosition(m.Board, adj.Phase{Season: adj.Winter, Kind: adj.Adjustments})
	copy(p.Owners, s.Owners[:])
	for _, u := range s.Units {
		p.Units = append(p.Units, m.Unpack(u))
	}
	whim := func(field.Unit) float32 { return buildWhim * float32(dice.NormFloat64()) }
	for _, power := range m.Board.Powers() {
		place := tactics.Placement{Estimator: e, State: s, Aims: tactics.NewAims(s, e.Worths(s, power, 0), power, len(m.Centers), watch())}
		var candidates []tactics.Option
		for _, site := range p.BuildSites(power) {
			for _, u := range field.UnitsThatFit(m.Board, power, site) {
				candidates = append(candidates, tactics.Option{Unit: m.Pack(u), Taste: whim(m.Pack(u))})
			}
		}
		next = next.With(place.Builds(candidates, max(p.Owed(power), 0))...)
		for _, gone := range place.Removals(-p.Owed(power), whim) {
			next = next.Without(func(u field.Unit) bool { return u == gone })
		}
	}
	return next
}
