package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

func TestFitRecoversTheEntries(t *testing.T) {
	var story []sample
	for range 100 * restraint {
		story = append(story, sample{entries: []uint16{0}, target: 2, hasLater: true}, sample{entries: []uint16{0, 1}, target: 1, hasLater: true})
	}
	vector := make([]float64, 3)
	if fit([][]sample{story}, vector); math.Abs(vector[0]-2) > 0.05 || math.Abs(vector[1]+1) > 0.05 || vector[2] != 0 {
		t.Errorf("got %v, want about 2, -1 and 0", vector)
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
		err := course{generations: 1, games: 1, seed: 1}.learnValues(habit.Learnt(), func(t *value.Tables) error { learnt = *t; return nil })
		if err != nil {
			t.Fatal(err)
		}
		return learnt
	}
	if first := learn(); first != learn() || first == (value.Tables{}) {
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
