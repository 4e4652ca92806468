package diplomacy

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

const balkans = `{"phase": "F1901M", "units": {
	"AUSTRIA": ["A SER", "A VIE", "F TRI"], "ENGLAND": ["A YOR", "F NTH"], "FRANCE": ["A PAR", "A MAR"],
	"ITALY": ["A VEN", "A TYR"], "RUSSIA": ["A GAL", "F STP/SC"], "TURKEY": ["A BUL"]},
	"centers": {"AUSTRIA": ["BUD", "TRI", "VIE"], "ENGLAND": ["EDI", "LON"], "FRANCE": ["PAR"], "ITALY": ["VEN", "ROM"], "RUSSIA": ["STP", "MOS", "WAR"], "TURKEY": ["CON"]}}`

func (g *game) playBalkans() movemaker.Report {
	return g.play("Austria: A Ser - Gre, A Vie S F Tri, F Tri H", "England: A Yor - Nwy, F Nth C A Yor - Nwy", "France: A Mar S A Ven - Pie",
		"Italy: A Ven - Tri, A Tyr S A Ven - Tri", "Russia: A Gal - Vie, F Stp - Bot", "Turkey: A Bul - Gre")
}

func TestTheClassicListing(t *testing.T) {
	g := newGame(t, balkans)
	wantEqual(t, g.playBalkans().Listing, `Movement results for Fall of 1901. (demo.001)

Austria: Army Serbia -> Greece. (*bounce*)
Austria: Army Vienna SUPPORT Fleet Trieste. (*cut*)
Austria: Fleet Trieste HOLD. (*dislodged*)

England: Army Yorkshire -> North Sea -> Norway.
England: Fleet North Sea CONVOY Army Yorkshire -> Norway.

France: Army Marseilles SUPPORT Italian Army Venice -> Piedmont. (*void*)
France: Army Paris, No Order Processed.

Italy: Army Venice -> Trieste.
Italy: Army Tyrolia SUPPORT Army Venice -> Trieste.

Russia: Army Galicia -> Vienna. (*bounce*)
Russia: Fleet St Petersburg (south coast) -> Gulf of Bothnia.

Turkey: Army Bulgaria -> Greece. (*bounce*)

The following units were dislodged:

The Austrian Fleet in Trieste can retreat to Adriatic Sea or Albania.

The next phase of 'demo' will be Retreats for Fall of 1901.`)
	wantText(t, g.position().Describe(movemaker.Label{Game: "demo", Serial: 2}).Listing,
		"Status of the Retreat phase for Fall of 1901.  (demo.002)\n\nAustria: Army  Serbia.\n", "Austria: Fleet Trieste can retreat to Adriatic Sea or Albania.")
	wantText(t, g.play("Austria: F Tri - Alb").Listing,
		"Retreat results for Fall of 1901.  (demo.002)\n\nAustria: Fleet Trieste -> Albania.\n\nOwnership of supply centers:\n\nAustria:   Budapest, Serbia, Vienna.\n",
		"\nUnowned:   Ankara, Belgium, ", "Tunis.\n\nAustria:   3 Supply centers,  3 Units:  Builds   0 units.\n",
		"Turkey:    2 Supply centers,  1 Unit:   Builds   1 unit.\n\nThe next phase of 'demo' will be Adjustments for Winter of 1901.")
	wantEqual(t, g.play("Russia: Build F Stp/nc", "England: waive", "Turkey: build A Con").Listing, `Adjustment results for Winter of 1901.  (demo.003)

England:  Build waived.
Italy:    Build waived.
Russia:   Builds a fleet in St Petersburg (north coast).
Turkey:   Builds an army in Constantinople.

The next phase of 'demo' will be Movement for Spring of 1902.`)
}

func TestListingOfUnitsThatLeaveTheBoard(t *testing.T) {
	wantText(t, newGame(t, retreats).play("France: A Bur - Bel, A Pic - Bel").Listing, "France:  Army Picardy -> Belgium. (*bounce, destroyed*)")
	wantText(t, newGame(t, retreats).play().Listing, "France:  Army Burgundy DISBAND.")
	wantText(t, newGame(t, twoBuilds).play().Listing, "Italy:    Defaults, removing the fleet in the Ionian Sea.")
	wantText(t, newGame(t, balkans, "SET RULE dislodged disband").playBalkans().Listing, "The Austrian Fleet in Trieste with no valid retreats was destroyed.")
	wantText(t, newGame(t, balkans, "SET RULE dislodged auto").playBalkans().Listing, "Retreat results for Fall of 1901.", "Austria: Fleet Trieste -> A")
}

func TestRulingsSayWhy(t *testing.T) {
	rulings := newGame(t, balkans).playBalkans().Rulings
	wantEqual(t, rulings[2], movemaker.Ruling{
		Seat: "Austria", Written: "F Tri H", Order: "F TRI H", Words: "Fleet Trieste holds", Failed: true,
		Why: "The Austrian fleet in Trieste was dislodged by the Italian army in Venice, supported from Tyrolia, 2 against 1. " +
			"Vienna's support was cut from Galicia. The dislodged fleet may retreat to the Adriatic Sea or Albania.",
	})
	wantEqual(t, rulings[6], movemaker.Ruling{
		Seat: "France", Order: "A PAR H", Words: "Army Paris holds", Why: "The French army in Paris had no order, and held.",
	})
}

const nearlyWon = `{"phase": "S1905M", "units": {"FRANCE": ["A BUR"], "GERMANY": ["A BER"], "ITALY": ["A TYR"]},
	"centers": {"FRANCE": ["PAR", "MAR", "BRE", "SPA", "POR"], "GERMANY": ["BER"]}}`

func TestVictoryComesWhenFallEnds(t *testing.T) {
	g := newGame(t, nearlyWon, "SET CENTERS 6")
	g.play("France: A Bur - Bel")
	wantEqual(t, g.position().Standing().Over, false)
	wantText(t, g.play().Listing, "Ownership of supply centers:", "The game is over. France has won.")
	p := g.position()
	standing := p.Standing()
	wantEqual(t, fmt.Sprint(standing.Over, standing.Winners, standing.Goal, standing.Of("France"), p.Phase().ID), "true [France] 6 {France 6 true false}F1905M")
	wantEqual(t, g.mail("France", "Build A Par").Taken, 0)
	if _, err := p.Play(movemaker.Label{}, nil); err == nil {
		t.Error("a finished game was played on")
	}
	wantText(t, strings.Join(must(g.maker.Chronicle(g.turns, standing.Winners)), " "), "France")
}

func TestTheLastYearEndsInADrawOfTheSurvivors(t *testing.T) {
	g := newGame(t, nearlyWon, "SET LAST YEAR 1905")
	g.play()
	wantText(t, g.play().Listing, "The game is over. It is drawn between France and Germany.")

	g = newGame(t, nearlyWon, "SET LAST YEAR 1905", "SET NO LAST YEAR")
	g.play()
	g.play()
	wantEqual(t, g.position().Standing().Over, false)
}

func TestAPhaseWithoutChoicesIsBrisk(t *testing.T) {
	g := newGame(t, `{"phase": "W1905A", "units": {"FRANCE": ["A PAR"], "ITALY": ["A TYR"]}, "centers": {"FRANCE": ["PAR"]}}`)
	wantEqual(t, g.position().Phase().Brisk, true)
	wantEqual(t, newGame(t, twoBuilds).position().Phase().Brisk, false)
}

func TestALongGame(t *testing.T) {
	g := newGame(t, "", "SET CENTERS 34")
	g.playComputers(30)
	early := len(g.state.RawMessage)
	g.playComputers(60)
	if late := len(g.state.RawMessage); late > early*3/2 {
		t.Errorf("the state grew from %d to %d bytes", early, late)
	}
	for _, turn := range g.turns {
		before := must(g.maker.open(turn.Rules, turn.Before))
		again := must(before.Play(movemaker.Label{Game: "demo", Serial: turn.Serial}, turn.Orders))
		wantEqual(t, string(again.Record.RawMessage), string(turn.Record.RawMessage))
		wantEqual(t, string(again.Next.State().RawMessage), string(turn.After.RawMessage))
		// The record alone tells the phase as it was told.
		recalled := must(before.recall(turn.Record))
		all, _, _ := before.gather(turn.Orders, nil)
		wantEqual(t, fmt.Sprint(before.rulings(all, recalled)), fmt.Sprint(turn.Report.Rulings))
	}
}

func TestAGameKeepsItsOwnBoardAndRules(t *testing.T) {
	spec := adj.Standard().Spec()
	spec.Name, spec.Title, spec.Victory = "homebrew", "Home Brew", 12
	board := must(adj.NewBoard(spec))
	first := must(New(templates.Builtin(), Options{Boards: []*adj.Board{board}, Rules: must(adj.FindRules("1971"))}))
	g := newGame(t, "")
	g.rules = must(first.Rules("homebrew", movemaker.Rules{}))
	wantText(t, g.play("France: A Par - Bur").Listing, "France: Army Paris -> Burgundy.")
	wantText(t, must(g.command("", "RULES")), "on the board Home Brew", "rules: 1971", "centers: 12")

	for _, twin := range []*adj.Board{board, adj.Standard()} {
		_, err := New(templates.Builtin(), Options{Boards: []*adj.Board{board, twin}})
		wantText(t, fmt.Sprint(err), "two boards are called")
	}
}

func TestOptionsCarryOverToAnotherBoard(t *testing.T) {
	g := newGame(t, "", "SET RULES 1982", "SET CENTERS 20", "SET LAST YEAR 1910")
	g.rules = must(g.maker.Rules("pure", g.rules))
	wantText(t, must(g.command("", "RULES")), "rules: 1982", "centers: 4", "last_year: 1910")
	g.rules = must(g.maker.Rules("standard", movemaker.Rules{RawMessage: []byte(`{"pits": 6}`)}))
	wantText(t, must(g.command("", "RULES")), "rules: datc")
}

func TestPicturesOfAPlayedPhase(t *testing.T) {
	g := newGame(t, balkans)
	g.playBalkans()
	scene := movemaker.Scene{Game: "demo", Rules: g.rules, State: g.turns[0].Before, Record: g.turns[0].Record}
	wantText(t, string(must(g.maker.SVG(scene))), "demo · Fall 1901, results")
	if _, err := png.DecodeConfig(bytes.NewReader(must(g.maker.PNG(scene)))); err != nil {
		t.Error(err)
	}
}

func TestDamagedDocumentsAreErrors(t *testing.T) {
	g := newGame(t, "")
	for _, state := range []string{`[`, `{"phase": "S1901M", "units": {"FRANCE": ["F PAR"]}}`} {
		_, err := g.maker.Open(g.rules, movemaker.State{RawMessage: []byte(state)})
		wantText(t, fmt.Sprint(err), "the game's position")
	}
	_, err := g.position().Review("France", movemaker.Orders{RawMessage: []byte(`{"orders": [{"order": "A PAR X"}]}`)})
	wantText(t, fmt.Sprint(err), "the orders of France")
	_, err = g.maker.SVG(movemaker.Scene{Rules: g.rules, Record: movemaker.Record{
		RawMessage: []byte(`{"rulings": [{"power": "FRANCE", "order": "A PAR H", "outcome": "succeeded", "by": 9}]}`),
	}})
	wantText(t, fmt.Sprint(err), "there is no ruling 9")
}
