package picture

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
)

// phase is a position and its orders in short notation, each listed by power.
type phase struct {
	ID, Phase              string
	Units, Centers, Orders map[string][]string
	Retreats               map[string]map[string][]string
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (ph phase) play(board *adjudicator.Board) Scene {
	position := adjudicator.NewPosition(board, must(adjudicator.ParsePhase(ph.Phase)))
	if ph.Centers != nil {
		clear(position.Owners)
	}
	var orders []adjudicator.Order
	for _, power := range board.Powers() {
		name := strings.ToUpper(board.PowerName(power))
		for _, unit := range ph.Units[name] {
			position.Units = append(position.Units, must(board.ParseUnit(power, unit)))
		}
		for _, centre := range ph.Centers[name] {
			position.Owners[must(board.ParsePlace(centre)).Province] = power
		}
		for unit, places := range ph.Retreats[name] {
			dislodged := adjudicator.DislodgedUnit{Unit: must(board.ParseUnit(power, unit))}
			for _, place := range places {
				dislodged.Retreats = append(dislodged.Retreats, must(board.ParsePlace(place)))
			}
			position.Dislodged = append(position.Dislodged, dislodged)
		}
		for _, line := range ph.Orders[name] {
			orders = append(orders, readOrder(board, power, line))
		}
	}
	return Scene{Position: position, Result: must(adjudicator.Adjudicate(position, adjudicator.Rules{}, orders)), Caption: ph.ID}
}

func readOrder(board *adjudicator.Board, power adjudicator.Power, line string) adjudicator.Order {
	words := strings.Fields(strings.TrimSuffix(line, " VIA"))
	if len(words) < 3 {
		return adjudicator.Order{Power: power, Kind: adjudicator.Waive}
	}
	unit := must(board.ParseUnit(power, words[0]+" "+words[1]))
	to, _ := board.ParsePlace(words[len(words)-1])
	switch words[2] {
	case "-", "R":
		move := unit.Move(to)
		move.Via = strings.HasSuffix(line, " VIA")
		return move
	case "B":
		return unit.Build()
	case "D":
		return unit.Disband()
	case "H":
		return unit.Hold()
	}
	target := must(board.ParseUnit(adjudicator.NoPower, words[3]+" "+words[4]))
	switch {
	case words[2] == "C":
		return unit.Convoy(target, to.Province)
	case len(words) == 5:
		return unit.SupportHold(target)
	}
	return unit.SupportMove(target, to)
}

func realPhases(t *testing.T) []phase {
	var phases []phase
	for line := range bytes.Lines(must(os.ReadFile(sharedtest.Path(t, "cases/games.jsonl")))) {
		var ph phase
		if err := json.Unmarshal(line, &ph); err != nil {
			t.Fatal(err)
		}
		phases = append(phases, ph)
	}
	return phases
}
