package diplomacy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/templates"
)

// outline gives a file's positions and orders, whatever their order in it.
func outline(data []byte) string {
	var lines []string
	for _, phase := range must(savedgame.Read(data)).Phases {
		add := func(what string, byPower map[string][]string) {
			for power, items := range byPower {
				for _, item := range items {
					lines = append(lines, fmt.Sprintln(phase.Name, what, power, item))
				}
			}
		}
		add("unit", phase.State.Units)
		add("centre", phase.State.Centers)
		add("order", phase.Orders)
		for power, retreats := range phase.State.Retreats {
			add("retreat "+power, retreats)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func wantSameGame(t *testing.T, got, want []byte) {
	t.Helper()
	a, b := outline(got), outline(want)
	if a == b {
		return
	}
	t.Error("the export differs")
	for line := range strings.Lines(a + b) {
		if inGot := strings.Contains(a, line); inGot != strings.Contains(b, line) {
			t.Errorf("in the export: %v; in the original: %v: %s", inGot, !inGot, line)
		}
	}
}

func TestOutsideGamesComeBackTheSame(t *testing.T) {
	maker := newGame(t, "").maker
	for _, path := range must(filepath.Glob(filepath.Join(sharedtest.Path(t, "cases/saved-games"), "*.json"))) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file := must(os.ReadFile(path))
			saved, err := maker.Import("", file)
			if err != nil {
				t.Fatal(err)
			}
			wantEqual(t, saved.Over, bytes.Contains(file, []byte(savedgame.Completed)))
			wantSameGame(t, must(maker.Export(saved)), file)
		})
	}
}

func (g *game) export(over bool, winners ...movemaker.SeatName) []byte {
	return must(g.maker.Export(movemaker.Saved{Game: "demo", Rules: g.rules, Turns: g.turns, State: g.state, Over: over, Winners: winners}))
}

func TestOwnGameComesBackWithItsRules(t *testing.T) {
	for _, setting := range []string{"SET RULES datc", "SET RULES njudge", "SET RULE dislodged auto", "SET ONE CENTERS"} {
		g := newGame(t, "", setting)
		g.play("France: F Par - Bur\nA Mar - Spa\nA Mar - Pie\nF Bre - the moon", "Germany: A Mun - Bur")
		g.playComputers(7)
		file := g.export(false)
		saved, err := g.maker.Import("copy", file)
		if err != nil {
			t.Fatalf("%s: %v", setting, err)
		}
		wantEqual(t, saved.Game+" "+saved.Variant, "copy standard")
		wantEqual(t, string(saved.Rules.RawMessage), string(g.rules.RawMessage))
		wantEqual(t, len(saved.Turns), len(g.turns))
		wantSameGame(t, must(g.maker.Export(saved)), file)
	}
}

func TestAnImportKeepsTheEnding(t *testing.T) {
	g := newGame(t, "")
	g.play("France: A Par - Bur")
	for _, winners := range [][]movemaker.SeatName{nil, {"Italy"}, {"England", "France"}} {
		saved := must(g.maker.Import("", g.export(true, winners...)))
		if !saved.Over || !slices.Equal(saved.Winners, winners) {
			t.Errorf("got over %v, winners %v; want %v", saved.Over, saved.Winners, winners)
		}
	}
}

// foreignFile makes a file as another program would, from phases given as a
// name, France's units, Germany's units, and the orders in JSON.
func foreignFile(phases ...[4]string) []byte {
	var parts []string
	for _, p := range phases {
		parts = append(parts, fmt.Sprintf(`{"name": %q, "orders": {%s}, "messages": [{"message": "hello"}], "state": {"note": "Victory by: GER",
			"units": {"FRANCE": [%s], "GERMANY": [%s]}, "centers": {"FRANCE": ["PAR"], "GERMANY": ["MUN"]}}}`, p[0], p[3], p[1], p[2]))
	}
	return []byte(`{"id": "abroad", "map": "standard", "phases": [` + strings.Join(parts, ",") + `]}`)
}

func TestImportOfOtherProgramsFiles(t *testing.T) {
	maker := newGame(t, "").maker
	spring := [4]string{"S1905M", `"A PAR"`, `"A MUN"`, `"FRANCE": ["A PAR - BUR"], "GERMANY": null`}
	idle := [4]string{"S1905R", `"A BUR"`, `"A MUN"`}
	unplayed := [4]string{"F1905M", `"A BUR"`, `"A MUN"`, `"FRANCE": ["A BUR - BEL"]`}
	saved := must(maker.Import("", foreignFile(spring, idle, unplayed, [4]string{"COMPLETED", `"A BUR"`, `"A MUN"`})))
	wantEqual(t, fmt.Sprint(saved.Game, " ", len(saved.Turns), saved.Over, saved.Winners), "abroad 1 true [Germany]")

	stalemate := [4]string{"F1905M", `"A BUR"`, `"A MUN"`, `"FRANCE": ["A BUR - MUN"]`}
	wantEqual(t, len(must(maker.Import("", foreignFile(spring, stalemate, [4]string{"COMPLETED", `"A BUR"`, `"A MUN"`}))).Turns), 2)

	for want, file := range map[string][]byte{
		"F1905M: the position differs from the replay of S1905M: only the file has France's A PIC; only the replay has France's A BUR": foreignFile(
			spring, [4]string{"F1905M", `"A PIC"`, `"A MUN"`}),
		"S1906M: the replay has reached F1905M instead":    foreignFile(spring, [4]string{"S1906M", `"A BUR"`, `"A MUN"`}),
		`S1905M: France: "A PAR - VENUS" is not one order`: foreignFile([4]string{"S1905M", `"A PAR"`, "", `"FRANCE": ["A PAR - VENUS"]`}, unplayed),
		`S1905M: units: France: unknown province "XYZ"`:    foreignFile([4]string{"S1905M", `"A XYZ"`}),
		`unknown map "moon"`:                               []byte(`{"map": "moon", "phases": [{}]}`),
		`it has no "phases"`:                               []byte(`{}`),
		"phases: found a JSON number where a list belongs": []byte(`{"phases": 3}`),
		"line 2":           []byte("{\n,"),
		`lacks "units"`:    []byte(`{"phases": [{"name": "S1901M"}]}`),
		"the game's rules": []byte(`{"judge": {"rules": {"board": "moon"}}, "phases": [{}]}`),
	} {
		_, err := maker.Import("", file)
		wantText(t, fmt.Sprint(err), want)
	}
}

func TestTrappedUnitsComeBackAsTheFileHadThem(t *testing.T) {
	const before, after = `"centers": {"FRANCE": ["PAR"], "ITALY": ["POR", "TUN"]}`, `"centers": {"FRANCE": ["PAR", "POR"], "ITALY": ["TUN"]}`
	file := []byte(`{"phases": [
		{"name": "F1905M", "state": {"units": {"FRANCE": ["A SPA", "F MAO"], "ITALY": ["A POR"]}, ` + before + `},
		 "orders": {"FRANCE": ["A SPA - POR", "F MAO S A SPA - POR"]}},
		{"name": "F1905R", "state": {"units": {"FRANCE": ["A POR", "F MAO"], "ITALY": ["*A POR"]}, "retreats": {"ITALY": {"A POR": []}}, ` + before + `},
		 "orders": {"ITALY": ["A POR D"]}},
		{"name": "W1905A", "state": {"units": {"FRANCE": ["A POR", "F MAO"]}, ` + after + `}},
		{"name": "S1906M", "state": {"units": {"FRANCE": ["A POR", "F MAO"]}, ` + after + `}}]}`)
	maker := newGame(t, "").maker
	saved := must(maker.Import("siege", file))
	wantEqual(t, len(saved.Turns), 1)
	wantSameGame(t, must(maker.Export(saved)), file)
}

func TestAnExportHoldsNoSecrets(t *testing.T) {
	g := newGame(t, "")
	g.playComputers(1)
	g.mail("France", "all hold")
	file := g.export(false)
	var read savedgame.Game
	if err := json.Unmarshal(file, &read); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, len(read.Phases[1].Orders["FRANCE"]), 0)
	wantEqual(t, bytes.Contains(file, []byte("posture")), false)
}

// The judge that imports has none of these boards: each game carries its own.
func TestGamesOnOutsideBoardsComeBack(t *testing.T) {
	boards, _ := boardfile.LoadFolder(sharedtest.Path(t, "njudge-maps"))
	for _, board := range boards {
		if _, builtIn := adj.FindBoard(board.Name()); builtIn {
			continue
		}
		t.Run(board.Name(), func(t *testing.T) {
			g := newGame(t, "")
			g.rules = must(must(New(templates.Builtin(), Options{Boards: []*adj.Board{board}})).Rules(board.Name(), movemaker.Rules{}))
			g.playComputers(4)
			file := g.export(false)
			saved, err := g.maker.Import("", file)
			if err != nil {
				t.Fatal(err)
			}
			wantSameGame(t, must(g.maker.Export(saved)), file)
		})
	}
}
