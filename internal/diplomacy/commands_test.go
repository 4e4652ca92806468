package diplomacy

import (
	"fmt"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker"
)

func TestSettings(t *testing.T) {
	for command, want := range map[string]string{
		"SET RULES 1982":                            "rules: 1982",
		"SET RULES House":                           "dislodged: auto",
		"SET RULE illegal_order hold_unsupported":   "rules: datc illegal_order=hold_unsupported",
		"SET RULE Illegal Order = Hold Unsupported": "illegal_order: hold_unsupported",
		"RULE paradox any-fleet":                    "paradox: any_fleet",
		"RULE BUILD_ANY":                            "builds: any",
		"SET CENTRES 12":                            "centers: 12",
		"SET ANY CENTRES":                           "builds: any",
		"SET ONE CENTER":                            "builds: one",
		"SET HOME CENTERS":                          "builds: home",
		"SET LAST YEAR 1908":                        "last_year: 1908",
	} {
		g := newGame(t, "")
		g.maker.options.RuleSets = map[string]adj.Rules{"house": must(adj.Rules{}.With("dislodged", "auto"))}
		must(g.command("", command))
		wantText(t, must(g.command("", "RULES")), want)
	}
}

func TestRefusalsNameWhatIsValid(t *testing.T) {
	for command, want := range map[string]string{
		"SET RULES 1999":         "datc, 1971, 1982, 2000, 2023, njudge, dptg or strict",
		"SET RULE colour blue":   "The options are illegal_order, convoy_legality",
		"SET RULE":               "The option is missing.",
		"SET RULE paradox never": "any_fleet: ",
		"SET RULE paradox":       "The value is missing.",
		"SET CENTERS 4":          "from 5 to 34",
		"SET CENTERS many":       "from 5 to 34",
		"SET ANY CENTERS 3":      "Write the command alone",
		"SET LAST YEAR 1900":     "from 1901 to",
		"RULES nowhere":          "is no game, rule set or option",
		"WHY Paris":              "No phase of demo has been played",
		"TRY":                    "found no orders",
	} {
		_, err := newGame(t, "").command("", command)
		wantRefusal(t, err, want)
	}
}

func TestRulesDescribesARuleSetOrAnOption(t *testing.T) {
	g := newGame(t, "")
	wantText(t, must(g.command("", "RULES 1982")), "departs from datc in 2 options", "paradox: any_fleet")
	wantText(t, must(g.command("", "RULES paradox")), "szykman (in force)", "needed_fleet: ")
}

func TestWhereAPowerMayBuild(t *testing.T) {
	const state = `{"phase": "W1902A", "units": {}, "centers": {"FRANCE": ["PAR", "BEL"], "GERMANY": ["HOL"]}}`
	for setting, want := range map[string]string{"HOME": ";", "ANY": "A BEL B;A HOL B", "ONE": "A BEL B;"} {
		g := newGame(t, state, "SET "+setting+" CENTERS")
		g.mail("France", "Build A Bel")
		g.mail("Germany", "Build A Hol")
		wantEqual(t, g.filed("France")+";"+g.filed("Germany"), want)
	}
}

func TestWhyGivesTheWholeChain(t *testing.T) {
	g := newGame(t, balkans)
	g.playBalkans()
	g.play("Austria: F Tri - Alb")
	answer := must(g.command("Austria", "WHY Trieste?"))
	wantText(t, answer, "What happened in Trieste in Fall 1901:\n\nAustria: F TRI H\n  Your fleet in Trieste was dislodged",
		"Italy: A TYR S A VEN - TRI", "The support of your army in Vienna was cut: the Russian army in Galicia attacked it.", "Russia: A GAL - VIE",
		"What happened in Trieste in Fall 1901 retreats:", "Your fleet in Trieste retreated to Albania.")
	wantEqual(t, strings.Contains(answer, "Greece"), false)

	g.play()
	g.play()
	wantText(t, must(g.command("", "WHY Greece in Fall 1901")), "The Austrian army in Serbia bounced in Greece, 1 against 1")
	wantText(t, must(g.command("", "WHY F St Petersburg F1901M")), "moved to the Gulf of Bothnia, unopposed")
	wantText(t, must(g.command("", "WHY Greece")), "No unit was ordered in or to Greece in Spring 1902.")
	for question, want := range map[string]string{"Paris S1950M": "run from F1901M to S1902M", "Atlantis": `"Atlantis" is no province`, "Liv": "Livonia or Liverpool"} {
		_, err := g.command("", "WHY "+question)
		wantRefusal(t, err, want)
	}
}

func TestTryUsesNoOrderOnFile(t *testing.T) {
	g := newGame(t, "")
	g.mail("Germany", "A Mun - Bur")
	wantText(t, must(g.command("France", "TRY\nA Par - Bur")), "Your army in Paris moved to Burgundy, unopposed.", "21 other units had no order")
	wantText(t, must(g.command("France", "TRY A Par - Bur\nGermany: A Mun - Bur\nF Edi - Nor")),
		"Your army in Paris bounced in Burgundy, 1 against 1", "North Sea or Norwegian Sea?")
}

func TestPlanning(t *testing.T) {
	p := newGame(t, retreats).position()
	for words, want := range map[string]string{
		"F1905M": "F1905M 1", "Fall 1905 Retreat": "F1905R 1", "spring 1902 retreats": "S1902R 0", "S1902": "S1902M -1",
		"Fall 1902 Build": "W1902A 1", "winter of 1901": "W1901A -1", "f1903b": "W1903A 1", "Autumn 1902": "F1902M 1",
	} {
		id := must(p.Find(words)).ID
		wantEqual(t, fmt.Sprint(id, " ", p.Compare(id)), want)
	}
	for _, words := range []string{"", "1905", "Fall", "Spring 1905 builds", "Winter 1905 retreats", "Fall 1905 1906", "next turn"} {
		_, err := p.Find(words)
		wantRefusal(t, err, "Write one like S1902M")
	}
	for term, want := range map[string]bool{
		"Paris": true, "French Army Paris": true, "Fleet Paris": false, "German Paris": false, "Gascony": false,
		"German Burgundy": true, "French Burgundy": true,
	} {
		wantEqual(t, fmt.Sprint(term, must(p.Holds(term))), fmt.Sprint(term, want))
	}
	_, err := p.Holds("the weather")
	wantRefusal(t, err, `"the weather" cannot be read`)
	orders, notes := p.Echo("France", "F1902M", []string{"A Gas - Spa", "A Bel - the moon"})
	wantEqual(t, fmt.Sprint(orders, len(notes)), "[A GAS - SPA (Army Gascony moves to Spain)] 1")
}

func TestComputerPlayers(t *testing.T) {
	g := newGame(t, "")
	p := g.position()
	style := must(p.Style(must(p.Style("", "audacious")), "aggressiveness 70"))
	wantEqual(t, style, movemaker.Style("audacious aggressiveness 70"))
	_, err := p.Style(style, "sleepy")
	wantRefusal(t, err, `"sleepy" is no temperament`, "cautious")

	advice := must(p.Decide("France", style, 1))
	wantEqual(t, string(must(p.Decide("France", style, 1)).Orders.RawMessage), string(advice.Orders.RawMessage))
	wantText(t, advice.Reasoning, "Neutral centres are still in reach", "The army in Marseilles")
	g.onFile["France"] = advice.Orders
	g.play()
	wantText(t, string(must(g.position().memories()).Computers["FRANCE"]), `"turn":"S1901M"`)
}
