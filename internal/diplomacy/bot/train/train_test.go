package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

func TestFitLearnsWhoOwnsTheCentersLater(t *testing.T) {
	b := adj.Standard()
	m, values := field.NewMap(b), new(value.Tables)
	spring, fall := m.NewState(b.Start()), m.NewState(b.Start())
	fall.Fall = true
	game := slices.Repeat([]*field.State{fall, spring, spring}, 4)
	fit(values, m, slices.Repeat([][]*field.State{game}, 12*batchSize), rand.New(rand.NewPCG(1, 1)))
	worths := value.NewEstimator(values, m).Worths(spring, adj.NoPower, 0)
	for _, p := range b.Powers() {
		if held := spring.Holdings()[p]; math.Abs(float64(worths[p])-float64(held)) > 0.5 {
			t.Errorf("where nothing ever moves, %s's %d centres are worth %.2f", b.PowerName(p), held, worths[p])
		}
	}
}

func TestLearnsAHabitAndStoresIt(t *testing.T) {
	folder := t.TempDir()
	games := filepath.Join(folder, "games.jsonl")
	const line = `{"id": "1/S1905M", "phase": "S1905M", "units": {"FRANCE": ["A PAR"]}, "orders": {"FRANCE": ["A PAR - GAS"]}}` + "\n"
	if err := os.WriteFile(games, []byte(strings.Repeat(line, 40)), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(folder, "habit"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := run(games, folder, course{}); err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile(filepath.Join(folder, "habit", "tables.json"))
	learnt := new(habit.Tables)
	if err != nil || json.Unmarshal(stored, learnt) != nil {
		t.Fatalf("%v: %.100s", err, stored)
	}
	b := adj.Standard()
	p := adj.NewPosition(b, adj.Phase{Year: 1905, Kind: adj.Movement})
	france, _ := b.FindPower("France")
	army, _ := b.ParseUnit(france, "A PAR")
	p.Units = []adj.Unit{army}
	for _, c := range habit.NewReader(learnt, field.NewScene(field.NewMap(b).NewState(p)), false).Menu(0) {
		if to := b.Abbr(adj.Province(c.Order.To)); to == "GAS" != (c.Chance > 0.5) {
			t.Errorf("%s has the chance %.2f", to, c.Chance)
		}
	}
}

func TestSameCourseSameValues(t *testing.T) {
	learn := func() (learnt value.Tables) {
		err := course{generations: 1, games: 1, years: 2, seed: 1}.learnValues(habit.Learnt(), func(t *value.Tables) error { learnt = *t; return nil })
		if err != nil {
			t.Fatal(err)
		}
		return learnt
	}
	if first := learn(); first != learn() || first == *value.Untaught() {
		t.Error("two runs differ, or learnt nothing")
	}
}

// The built-in tables must have been learnt for the features as they are now.
func TestBuiltInTablesFitTheirTypes(t *testing.T) {
	check := func(name string, rewrite func(string) error) {
		path := filepath.Join(t.TempDir(), name)
		if err := rewrite(path); err != nil {
			t.Fatal(err)
		}
		want, _ := os.ReadFile(path)
		if got, err := os.ReadFile(filepath.Join("..", name, "tables.json")); err != nil || string(got) != string(want) {
			t.Errorf("%s/tables.json is not in the shape of its Tables; run the trainer (%v)", name, err)
		}
	}
	check("habit", func(path string) error { return write(path, habit.Learnt()) })
	check("value", func(path string) error { return write(path, value.Learnt()) })
}
