package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

func adjudicate(t *testing.T, input string, args ...string) (output string, status int) {
	var out, complaints strings.Builder
	status = Main(t.Context(), append([]string{"adjudicate"}, args...), strings.NewReader(input), &out, &complaints)
	return out.String() + complaints.String(), status
}

func wantAdjudication(t *testing.T, input string, args []string, status int, parts ...string) {
	t.Helper()
	output, got := adjudicate(t, input, args...)
	for _, part := range parts {
		if !strings.Contains(output, part) || got != status {
			t.Errorf("want status %d and %q; got status %d and:\n%.2000s", status, part, got, output)
		}
	}
}

// A verdict is an answer of adjudicate --json, or what a case expects of one.
type verdict struct {
	Error          string
	Units, Centers map[string][]string
	Retreats       map[string]map[string][]string
	Read, Played   map[string][]string
	Results        []struct{ Power, Written, Read, Played string }
}

// facts gives each part that the verdict has, in a form that can be compared.
func (v *verdict) facts() map[string]string {
	facts := map[string]string{}
	sets := func(byKey map[string][]string) (all []string) {
		for key, items := range byKey {
			for _, item := range items {
				all = append(all, key+" "+item)
			}
		}
		slices.Sort(all)
		return all
	}
	for part, byPower := range map[string]map[string][]string{"units": v.Units, "centers": v.Centers} {
		if byPower != nil {
			facts[part] = fmt.Sprint(sets(byPower))
		}
	}
	if v.Retreats != nil {
		byUnit := map[string][]string{}
		for _, units := range v.Retreats {
			maps.Copy(byUnit, units)
		}
		facts["retreats"] = fmt.Sprint(sets(byUnit))
	}
	for part, byPower := range map[string]map[string][]string{"read by ": v.Read, "played by ": v.Played} {
		for power, orders := range byPower {
			facts[part+power] = strings.Join(slices.DeleteFunc(orders, func(o string) bool { return o == "" }), ", ")
		}
	}
	return facts
}

func TestAdjudicateOutsideCases(t *testing.T) {
	for _, name := range []string{"datc", "rulesets", "games", "reports", "orders"} {
		t.Run(name, func(t *testing.T) {
			cases, err := os.ReadFile(sharedtest.Path(t, "cases/"+name+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			output, _ := adjudicate(t, string(cases), "--json")
			answers := json.NewDecoder(strings.NewReader(output))
			for line := range strings.Lines(string(cases)) {
				var c struct {
					ID     string
					Expect verdict
				}
				answer := verdict{Read: map[string][]string{}, Played: map[string][]string{}}
				if err := errors.Join(json.Unmarshal([]byte(line), &c), answers.Decode(&answer)); err != nil {
					t.Fatal(err)
				}
				for _, r := range answer.Results {
					if r.Written != "" {
						answer.Read[r.Power], answer.Played[r.Power] = append(answer.Read[r.Power], r.Read), append(answer.Played[r.Power], r.Played)
					}
				}
				got := answer.facts()
				for part, want := range c.Expect.facts() {
					if got[part] != want || answer.Error != "" {
						t.Errorf("%s, %s: got %s, want %s %s", c.ID, part, got[part], want, answer.Error)
					}
				}
			}
		})
	}
}

const attackOnBurgundy = `{"id": 7, "phase": "S1901M", "units": {"FRANCE": ["A PAR", "A MAR"], "GERMANY": ["A BUR"]}, "centers": {"FRANCE": ["PAR"]}, ` +
	`"orders": {"FRANCE": ["Hello!", "Army Paris to Burgundy", "A MAR S A PAR - BUR"]}}`

func TestAdjudicateJSON(t *testing.T) {
	wantAdjudication(t, "\ufeff"+attackOnBurgundy+"\r\n\r\n", []string{"--json"}, 0,
		`{"id":7,"phase":"S1901R","units":{"FRANCE":["A BUR","A MAR"]},"retreats":{"GERMANY":{"A BUR":["BEL","GAS","MUN","PIC","RUH"]}},"centers":{"FRANCE":["PAR"]},`,
		`{"power":"FRANCE","written":"Hello!","read":"","played":"","outcome":"unread",`,
		`"written":"Army Paris to Burgundy","read":"A PAR - BUR","played":"A PAR - BUR","outcome":"succeeded","why":"The French army in Paris entered`,
		`{"power":"GERMANY","written":"","read":"","played":"A BUR H","outcome":"dislodged","dislodged":true,`)
	wantAdjudication(t, attackOnBurgundy, []string{"--json", "--explain", "--compare", "--suggest"}, 0,
		`"steps":["A BUR H","A BUR H","A BUR H: dislodged","A BUR H: dislodged, must_retreat `, `"compare":[]`, `"suggested":{"GERMANY":["A BUR `)
}

func TestAdjudicateJSONSuggestsBySeed(t *testing.T) {
	// The army must guess which centre the fleet enters, so no plan is the best.
	suggest := func(seed string) string {
		output, _ := adjudicate(t, `{"phase": "F1903M", "units": {"ENGLAND": ["A YOR"], "GERMANY": ["F NTH"]}`+seed+`}`, "--json", "--suggest")
		return output
	}
	if suggest("") != suggest(`, "seed": 0`) {
		t.Error("a line without a seed is not one with the seed 0")
	}
	if !slices.ContainsFunc(strings.Split("123456789", ""), func(seed string) bool { return suggest(`, "seed": `+seed) != suggest("") }) {
		t.Errorf("every seed suggests %s", suggest(""))
	}
	if output := suggest(`, "seed": -1`); !strings.Contains(output, "seed: found a JSON number -1 where a whole number from 0 up belongs") {
		t.Errorf("a bad seed gets %s", output)
	}
}

// An army that walks because its convoy failed does so during resolution.
func TestAdjudicateJSONShowsOrdersAsTheConvoyStepLeftThem(t *testing.T) {
	wantAdjudication(t, `{"phase": "S1901M", "options": {"land_fallback": "if_disrupted"},`+
		`"units": {"ITALY": ["A ROM", "F TYS"], "FRANCE": ["F LYO", "F WES"]},`+
		`"orders": {"ITALY": ["Rom - Nap", "Tys C Rom - Nap"], "FRANCE": ["Lyo - Tys", "Wes S Lyo - Tys"]}}`, []string{"--json"}, 0,
		`"played":"A ROM - NAP VIA","outcome":"succeeded"`, `"played":"F TYS C A ROM - NAP"`)
}

func TestAdjudicateJSONNamesEachBadLineAndGoesOn(t *testing.T) {
	for line, want := range map[string]string{
		`{"id": "x", "phase"`:                 `{"id":null,"error":"the line is not one whole JSON object`,
		`[1]`:                                 "is not a JSON object",
		`{"id": "x"}`:                         `{"id":"x","error":"phase: it is missing`,
		`{"phase": "S1901M"}`:                 "units: they are missing",
		`{"phase": "S1901M", "units": ["A"]}`: "units: found a JSON array where an object belongs",
		`{"phase": "S1901M", "units": {}, "orders": {"FRANCE": "A PAR H"}}`: "orders: found a JSON string where a list belongs",
		`{"phase": "S1901M", "units": {}, "orders": {"GAUL": []}}`:          "orders: unknown power",
		`{"phase": "S1901M", "units": {"FRANCE": ["F PAR"]}}`:               "a fleet cannot stand inland",
		`{"phase": "S1901M", "units": {}, "map": "moon"}`:                   "the maps are standard, fleet_rome",
		`{"phase": "S1901M", "units": {}, "rules": 1999}`:                   "the rule sets are datc, 1971",
		`{"phase": "S1901M", "units": {}, "options": {"paradox": "no"}}`:    "needed_fleet",
		strings.Repeat(" ", 3<<20) + "{}":                                   "the line is longer than",
	} {
		wantAdjudication(t, line+"\n"+attackOnBurgundy, []string{"--json"}, exitFailure, want, `"phase":"S1901R"`, "1 of the lines")
	}
}

func TestAdjudicateText(t *testing.T) {
	const position = "# an attack\r\nPhase: Fall 1901\r\nUNITS:\r\n France: A Par, Army Marseilles\r\n germany: a bur\r\norders:\r\n" +
		"France: Paris to Burgundy; A Mar S Par - Bur\r\n"
	output, _ := adjudicate(t, position)
	wantAdjudication(t, position, nil, 0, "Fall 1901, under the rules datc.\n\nFrance\n  A PAR - BUR: succeeded\n    The French army", "Germany: A BUR -> BEL, GAS, MUN, PIC, RUH")
	_, next, _ := strings.Cut(output, "The position that follows:")
	wantAdjudication(t, next+"orders:\nA Bur - Bel", nil, 0, "A BUR R BEL: succeeded", "Germany takes Belgium.", "phase: W1901A")

	wantAdjudication(t, position, []string{"--explain", "--compare"}, 0, "After step 3, which resolves the orders:\n  France: A PAR - BUR: succeeded", "Every preset rules the same.")
	wantAdjudication(t, "units: France: F Mao\norders: F Mao - Spa", []string{"--compare"}, 0, "Under njudge (missing_coast default):\n  F MAO - SPA/NC: succeeded")
	wantAdjudication(t, "phase: W1901A\nunits:\norders: France: Build A Par, build A Mar, build A Bre, build F Bre", []string{"--compare"}, 0, "A BRE B: illegal")
	wantAdjudication(t, "A Par - Bur, A Par - Pic", []string{"--rules", "njudge"}, 0, "under the rules njudge", "A PAR - PIC: succeeded")
	wantAdjudication(t, "map: pure\noption: dislodged = auto\nA Par - Ber", nil, 0, "bounced in Berlin", "map: pure\noption: dislodged auto\nphase: F1901M")
	for input, want := range map[string]string{
		"":                               "no position and no orders",
		attackOnBurgundy:                 "add --json",
		"phase: soon":                    `line 1: "soon" is not a phase`,
		"units:\nA Par":                  `line 2: "A Par" names no power`,
		"units:\nFrance: A Par - Bur":    `orders go under "orders:"`,
		"retreats:\nFrance: A Par":       "line 2: write a dislodged unit",
		"option: paradox":                "line 1: write an option and its value",
		"units:\nFrance: A Par, A Paris": "two units",
	} {
		wantAdjudication(t, input, nil, exitFailure, want)
	}
}

func TestAdjudicateWithAnOperatorsRulesAndBoards(t *testing.T) {
	dir := t.TempDir()
	var pure strings.Builder
	Main(t.Context(), []string{"board", "show", "pure"}, nil, &pure, &pure)
	for name, text := range map[string]string{
		"judge.toml":   "boards = '.'\n[rulesets.house]\nbase = '2000'\nmultiple_orders = 'first'\n",
		"mine.board":   strings.NewReplacer("name: pure", "name: mine", "title: Pure", "title: Mine").Replace(pure.String()),
		"broken.board": "name: broken\n???",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantAdjudication(t, "map: mine\nrules: house\nA Par - Ber\nA Par - Rom", []string{"--config", filepath.Join(dir, "judge.toml")}, 0,
		"under the rules 2000 multiple_orders=first", "A PAR - BER: bounced", "a board is broken")
}
