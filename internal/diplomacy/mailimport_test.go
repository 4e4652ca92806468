package diplomacy

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/transcript"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/templates"
)

// playAtRandom gives most units an order that is legal under some rules.
func (g *game) playAtRandom(lot *rand.Rand) movemaker.Report {
	p, sets := g.position(), map[adj.Power]orderSet{}
	for _, in := range p.now.Board.Provinces() {
		if legal := adj.LegalOrders(p.now, adj.Rules{}, in); len(legal) > 0 && lot.IntN(8) > 0 {
			o := legal[lot.IntN(len(legal))]
			for try := lot.IntN(8); try > 0 && o.Kind != adj.Move; try-- {
				o = legal[lot.IntN(len(legal))]
			}
			sets[o.Power] = append(sets[o.Power], filed{Order: o})
		}
	}
	for power, set := range sets {
		g.onFile[p.rulebook.prepared.seat(power)] = must(p.toFile(set, nil))
	}
	return g.play()
}

// wantListingsReplay plays at random, and imports the results as they were listed.
func (g *game) wantListingsReplay(phases int, seed uint64) {
	book, lot := g.position().rulebook, rand.New(rand.NewPCG(seed, 1))
	var history bytes.Buffer
	fmt.Fprintf(&history, "The history of demo, in full.\n:: Judge: X  Game: demo  Variant: %s\nRules: %s\nBuilds: %s\n", book.stored.Board, book.stored.Options, book.prepared.buildSites())
	for p := g.position(); len(g.turns) < phases && !p.over(); p = g.position() {
		fmt.Fprintf(&history, "\nDate: now\nSubject: X:demo - %s Results\n\n%s\n", p.now.Phase, g.playAtRandom(lot).Listing)
	}
	saved, err := g.maker.Import("", append(history.Bytes(), "---- History terminated due to end of information."...))
	if err != nil || len(saved.Turns) != len(g.turns) {
		g.Fatalf("%s under %s: %d turns: %v", book.stored.Board, book.stored.Options, len(saved.Turns), err)
	}
	for n, turn := range g.turns {
		if !must(g.maker.SamePosition(g.rules, turn.After, saved.Turns[n].After)) {
			g.Fatalf("%s under %s: %s differs", book.stored.Board, book.stored.Options, turn.Phase.ID)
		}
	}
}

func TestListedResultsReplayUnderEveryPreset(t *testing.T) {
	t.Parallel()
	for i, preset := range adj.Presets() {
		newGame(t, "", "SET RULES "+preset.Name).wantListingsReplay(24, uint64(i))
	}
}

func TestListedResultsReplayOnNjudgesBoards(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ancient_med", "britain", "crowded", "milan", "modern", "youngstown"} {
		g := newGame(t, "")
		g.maker = must(New(templates.Builtin(), Options{Boards: []*adj.Board{must(boardfile.Load(sharedtest.Path(t, "njudge-maps/map."+name)))}}))
		g.rules = must(g.maker.Rules(name, movemaker.Rules{}))
		g.wantListingsReplay(9, 1)
	}
}

func TestAListedRemovalStandsWhereTheReplayWouldPickAnother(t *testing.T) {
	const history = `:: Judge: X  Game: demo  Variant: France_Austria
History information for game 'demo'
Date: now
Subject: X:demo - F1901B Starting position
Status of the Adjustment phase for Winter of 1901.
Austria: Army Vienna.
France: Army Paris.
France: Army Moscow.
Ownership of supply centers:
Austria: Vienna.
France: Paris.
France: 1 Supply center.
Date: now
Subject: X:demo - F1901B Results
Adjustment results for Winter of 1901.
France: Defaults, removing the army in Paris.
The next phase of 'demo' will be Movement for Spring of 1902.
---- History terminated due to end of information.`
	wantText(t, string(must(newGame(t, "").maker.Import("", []byte(history))).State.RawMessage), `"FRANCE":["A MOS"]`)
}

func TestNjudgesNamesAreRead(t *testing.T) {
	dir := sharedtest.Path(t, "njudge-maps")
	for _, name := range []string{"standard", "1898", "chaos", "fleet_rome", "pure"} {
		ours, _ := adj.FindBoard(name)
		theirs := must(boardfile.Load(dir + "/map." + name))
		for _, p := range theirs.Provinces() {
			if _, ok := ours.FindProvince(theirs.ProvinceName(p)); !ok {
				t.Errorf("%s lacks %s", name, theirs.ProvinceName(p))
			}
		}
		if p, err := transcript.Status(ours, strings.Split(string(must(os.ReadFile(dir+"/report."+name))), "\n")); p == nil || err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOnlyAnUnusedRetreatOptionMayDiffer(t *testing.T) {
	g := newGame(t, `{"phase":"S1901M","units":{"FRANCE":["A BUR"],"GERMANY":["A MUN","A RUH"]}}`)
	g.play("Germany: A Mun - Bur, A Ruh S A Mun - Bur")
	g.play("France: A Bur - Par")
	file := string(g.export(false))
	offered := strings.Replace(file, `"A BUR":["BEL",`, `"A BUR":["RUH","MUN",`, 1)
	if _, err := g.maker.Import("", []byte(offered)); err != nil || offered == file {
		t.Fatal(err)
	}
	if _, err := g.maker.Import("", []byte(strings.Replace(offered, "A BUR R PAR", "A BUR R MUN", 1))); err == nil {
		t.Error("a retreat that the replay bars was taken")
	}
}
