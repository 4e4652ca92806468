package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/notation"
)

// One game in so many is kept out of the learning, to measure with.
const heldOutEvery = 4

// choice is an order that a person gave, among those of the unit's menu.
type choice struct {
	menu    [][]uint16 // the entries of each order
	given   int
	heldOut bool
}

// playedPhase is a line of the file of people's games.
type playedPhase struct {
	ID string `json:"id"` // the game, a slash and the phase
	notation.Position
	Orders map[string][]string `json:"orders"`
}

func readChoices(path string) ([]choice, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var choices []choice
	var games []string
	m := field.NewMap(adj.Standard())
	blank := new(habit.Tables)
	numbered := listEntries(blank)
	for lines := json.NewDecoder(file); lines.More(); {
		var phase playedPhase
		if err := lines.Decode(&phase); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if game, _, _ := strings.Cut(phase.ID, "/"); !slices.Contains(games, game) {
			games = append(games, game)
		}
		found, err := phase.choices(m, blank, numbered)
		if err != nil {
			return nil, fmt.Errorf("%s, %s: %w", path, phase.ID, err)
		}
		for _, c := range found {
			c.heldOut = len(games)%heldOutEvery == 0
			choices = append(choices, c)
		}
	}
	return choices, nil
}

// choices passes over the orders that are illegal, or on no menu.
func (phase playedPhase) choices(m *field.Map, blank *habit.Tables, numbered *entries) (found []choice, _ error) {
	p, err := notation.ToPosition(m.Board, phase.Position)
	if err != nil || p.Phase.Kind != adj.Movement {
		return nil, err
	}
	var written []adj.Order
	err = notation.EachPower(m.Board, phase.Orders, func(power adj.Power, lines []string) error {
		for _, line := range lines {
			o, err := notation.ParseOrder(m.Board, power, line)
			if err != nil {
				return err
			}
			written = append(written, o)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	rulings, err := adj.MakeLegal(p, adj.Rules{}, written)
	scene := field.NewScene(m.NewState(p))
	reader := habit.NewReader(blank, scene, p.Phase.Year == m.Board.Start().Phase.Year)
	for _, r := range rulings {
		i, given, ok := scene.Pack(r.Played)
		if !ok || r.Supplied || r.Illegal() {
			continue
		}
		orders := reader.Orders(i)
		c := choice{given: slices.Index(orders, given)}
		for _, o := range orders {
			c.menu = append(c.menu, numbered.numbers(reader.Features(nil, i, o)))
		}
		if c.given >= 0 {
			found = append(found, c)
		}
	}
	return found, err
}

// chances gives the softmax of the menu under a vector.
func (c choice) chances(vector []float64) []float64 {
	chances, total := make([]float64, len(c.menu)), 0.0
	for k, numbers := range c.menu {
		chances[k] = math.Exp(sum(vector, numbers))
		total += chances[k]
	}
	for k := range chances {
		chances[k] /= total
	}
	return chances
}

// learnHabits makes the orders given as likely as it can, by gradient descent with
// momentum and a step for each entry, while holding the entries near 0.
func learnHabits(choices []choice) *habit.Tables {
	const steps, rate, momentum, restraint = 120, 0.06, 0.8, 4.0
	t := new(habit.Tables)
	numbered := listEntries(t)
	n := len(numbered.all)
	vector, speed := make([]float64, n), make([]float64, n)
	for range steps {
		slope, curve := make([]float64, n), make([]float64, n)
		for _, c := range choices {
			if c.heldOut {
				continue
			}
			for k, chance := range c.chances(vector) {
				miss := -chance
				if k == c.given {
					miss++
				}
				for _, entry := range c.menu[k] {
					slope[entry] += miss
					curve[entry] += chance * (1 - chance)
				}
			}
		}
		for i := range vector {
			speed[i] = momentum*speed[i] + rate*(slope[i]-restraint*vector[i])/(curve[i]+restraint)
			vector[i] += speed[i]
		}
	}
	numbered.set(vector)
	for _, heldOut := range []bool{false, true} {
		var count, right, loss float64
		for _, c := range choices {
			if chances := c.chances(vector); c.heldOut == heldOut {
				count, loss = count+1, loss-math.Log(chances[c.given])
				if chances[c.given] == slices.Max(chances) {
					right++
				}
			}
		}
		log.Printf("habits, held out %t: %.0f orders, %.1f%% the likeliest, log loss %.3f", heldOut, count, 100*right/count, loss/count)
	}
	return t
}
