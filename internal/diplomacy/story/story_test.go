package story

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/templates"
)

// A scenario is some phases, each written as "F: A PAR - BUR, A MAR H; G: A BUR H".
// The orders of the first set up the units.
type scenario struct {
	name, start string
	owners      string // "F: MUN KIE", over the home centres
	options     map[string]string
	phases      []string
	want        string // the kinds of event in the last phase, the headline first
}

func scenarios() []scenario {
	const burgundy = "F: A PAR - BUR, A MAR S A PAR - BUR; G: A BUR H"
	const twoBattles = burgundy + ", A BEL H; E: F NTH - BEL, F ENG S F NTH - BEL"
	const fourteen = "F: BEL HOL SPA POR LON EDI LVP BER KIE DEN NWY SWE TUN NAP"
	const fiveBattles = twoBattles + "; A: A VIE - GAL, A BUD S A VIE - GAL, A TYR - VEN, A TRI S A TYR - VEN; R: A GAL H, A ARM H; I: A VEN H" +
		"; T: A ANK - ARM, A SMY S A ANK - ARM"
	return []scenario{
		{name: "defence holds", phases: []string{burgundy + ", A MUN S A BUR"}, want: "headline-repulse repulse"},
		{name: "defence fails", phases: []string{burgundy + ", A MUN S A BUR; I: A GAS S A PAR - BUR"},
			want: "headline-battle battle-defended fate-must_retreat"},
		{name: "many battles", options: map[string]string{"dislodged": "disband"}, phases: []string{fiveBattles},
			want: "headline-battle battle fate-disbanded battle fate-disbanded battle fate-disbanded more-battles more-destroyed"},
		{name: "many retreats", phases: []string{fiveBattles, "G: A BUR R GAS, A BEL R RUH; R: A GAL R UKR, A ARM R SEV; I: A VEN R TUS"},
			want: "headline-retreat retreat more-retreats"},
		{name: "cut defence", phases: []string{burgundy + ", A MUN S A BUR; I: A TYR - MUN"},
			want: "headline-battle battle defence-cut fate-must_retreat"},
		{name: "help from the defender's power", phases: []string{"F: A PAR - BUR; G: A BUR H, A MUN S A PAR - BUR"},
			want: "headline-stillness repulse-own-help"},
		{name: "betrayal", phases: []string{"F: A PAR S A BUR, A MAR H; G: A BUR H", burgundy},
			want: "headline-betrayal battle fate-must_retreat betrayal"},
		{name: "older support is no betrayal", phases: []string{"F: A PAR S A BUR, A MAR H; G: A BUR H", "F: A PAR H; G: A BUR H", "", burgundy},
			want: "headline-battle battle fate-must_retreat"},
		{name: "void support is no betrayal", phases: []string{"F: A PAR S A BUR - PIC, A MAR H; G: A BUR H", burgundy},
			want: "headline-battle battle fate-must_retreat"},
		{name: "landing in force", phases: []string{"E: A LON - BEL, F NTH C A LON - BEL, F ENG S A LON - BEL; G: A BEL H"},
			want: "headline-battle battle-from-the-sea fate-must_retreat"},
		{name: "broken convoy", phases: []string{"E: A LON - BEL, F NTH C A LON - BEL; G: F HEL - NTH, F DEN S F HEL - NTH"},
			want: "headline-battle battle fate-must_retreat convoy-broken"},
		{name: "paradox", phases: []string{"E: F LON S F WAL - ENG, F WAL - ENG; F: A BRE - LON, F ENG C A BRE - LON"},
			want: "headline-battle battle fate-must_retreat convoy-paradox"},
		{name: "second standoff", phases: slices.Repeat([]string{"F: A PAR - BUR; G: A MUN - BUR"}, 2),
			want: "headline-standoff no-captures lead standoff-again"},
		{name: "retreats collide", phases: []string{twoBattles, "G: A BUR R RUH, A BEL R RUH"},
			want: "headline-retreat-collision retreat-collision"},
		{name: "retreats chosen by rule collide", options: map[string]string{"dislodged": "auto"},
			phases: []string{"A: A VIE - BOH, A GAL S A VIE - BOH, A SIL H, A MUN H, A TRI - VEN, A PIE S A TRI - VEN, A TUS H, A ROM H, A APU H; G: A BOH H, A VEN H"},
			want:   "headline-battle battle fate-collided battle fate-collided"},
		{name: "no retreat ordered", phases: []string{twoBattles, "G: A BUR D"}, want: "headline-disband disband disband-unordered"},
		{name: "many disband", phases: []string{fiveBattles, "G: A BUR D"},
			want: "headline-disband disbands"},
		{name: "victory", start: "F1910M", owners: fourteen, phases: []string{"F: A BUR - MUN"},
			want: "headline-victory victory elimination"},
		{name: "one short", start: "F1910M", owners: strings.TrimSuffix(fourteen, " NAP"), phases: []string{"F: A TUS - ROM"},
			want: "headline-near-victory conquest near-victory"},
		{name: "last units", start: "F1910M", owners: "F: BER KIE", phases: []string{"F: A BUR - MUN; G: A SIL H", "G: A SIL D"},
			want: "headline-exit exit builds-unused"},
		{name: "opening", start: "S1901M", phases: []string{"F: A PAR - BUR"}, want: "headline-opening quiet"},
		{name: "all hold", phases: []string{"F: A PAR H"}, want: "headline-stillness stillness"},
	}
}

func eachPower(b *adj.Board, text string, visit func(adj.Power, string)) {
	for part := range strings.SplitSeq(text, ";") {
		if letter, rest, found := strings.Cut(part, ":"); found {
			p, _ := b.FindPower(letter)
			visit(p, rest)
		}
	}
}

func (c scenario) play(each func(Turn)) *adj.Position {
	b, phase := adj.Standard(), adj.Phase{Year: 1905}
	if c.start != "" {
		phase = must(adj.ParsePhase(c.start))
	}
	p, rules := adj.NewPosition(b, phase), must(adj.Rules{}.WithAll(c.options))
	eachPower(b, c.owners, func(owner adj.Power, centres string) {
		for centre := range strings.FieldsSeq(centres) {
			p.Owners[must(b.ParsePlace(centre)).Province] = owner
		}
	})
	for i, text := range c.phases {
		var orders []adj.Order
		eachPower(b, text, func(owner adj.Power, list string) {
			for order := range strings.SplitSeq(list, ",") {
				if orders = append(orders, readOrder(b, owner, order)); i == 0 {
					p.Units = append(p.Units, orders[len(orders)-1].Unit)
				}
			}
		})
		turn := Turn{Before: p, Result: must(adj.Adjudicate(p, rules, orders))}
		each(turn)
		p = turn.Result.Next
	}
	return p
}

// The built-in wording panics on data that does not fit, so every phrasing must be tried.
func TestEveryPhrasing(t *testing.T) {
	wording, fitted := templates.Builtin(), map[templates.Name]int{}
	for _, c := range scenarios() {
		t.Run(c.name, func(t *testing.T) {
			g := game{tb: t, wording: wording, fitted: fitted}
			var story Story
			var kinds []string
			g.end(c.play(func(turn Turn) { story, kinds = g.tell(turn, turn.Result.Next) }))
			if got := strings.Join(kinds, " "); got != c.want {
				t.Errorf("got %s, want %s\n%+v", got, c.want, story)
			}
		})
	}
	testRandomGames(t, wording, fitted)
	testReaders(t, wording, fitted)
	testCrowdedWinter(&game{tb: t, wording: wording, fitted: fitted})

	definition := regexp.MustCompile(`define "(.+?)"`)
	for _, file := range must(filepath.Glob(filepath.Join(sharedtest.Root(t), "templates", "story", "*"))) {
		for _, match := range definition.FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
			if fitted[templates.Name(match[1])] == 0 {
				t.Errorf("no test gives words to %s", match[1])
			}
		}
	}
}

// testCrowdedWinter has each of thirty-four powers remove one of its two units.
func testCrowdedWinter(g *game) {
	b, _ := adj.FindBoard("chaos")
	p := adj.NewPosition(b, adj.Phase{Year: 1905, Season: adj.Winter, Kind: adj.Adjustments})
	for i, in := range b.Provinces()[:2*b.NumPowers()] {
		u := adj.Unit{Power: b.Powers()[i/2], Type: adj.Army, Place: adj.Place{Province: in}}
		if b.Terrain(in) == adj.Sea {
			u.Type = adj.Fleet
		}
		p.Units = append(p.Units, u)
	}
	result := must(adj.Adjudicate(p, adj.Rules{}, nil))
	if story, kinds := g.tell(Turn{Before: p, Result: result}, result.Next); !slices.Equal(kinds[1:], []string{"more-removals"}) {
		g.tb.Errorf("got %q: %+v", kinds, story)
	}
}

func firstTurn(orders string) (turn Turn) {
	scenario{phases: []string{orders}}.play(func(played Turn) { turn = played })
	return turn
}

func TestLeastUsedPhrasingIsNext(t *testing.T) {
	wording, turn := templates.Builtin(), firstTurn("F: A PAR - BUR")
	n := len(wording.Phrasings("story.quiet"))
	told := map[string]int{}
	var memory Memory
	for i := range 3 * n {
		stored := must(json.Marshal(memory))
		story, next := Tell(wording, turn, memory)
		if told[story.Paragraphs[0]]++; told[story.Paragraphs[0]] != i/n+1 {
			t.Fatalf("telling %d repeats %q too soon", i, story.Paragraphs[0])
		}
		if string(must(json.Marshal(memory))) != string(stored) {
			t.Fatal("Tell changed the memory that it was given")
		}
		var loaded Memory
		if err := json.Unmarshal(stored, &loaded); err != nil {
			t.Fatal(err)
		}
		if again, _ := Tell(wording, turn, loaded); !reflect.DeepEqual(again, story) {
			t.Fatalf("from a stored memory %+v, not %+v", again, story)
		}
		memory = next
	}
}

func TestOperatorAddsAPhrasing(t *testing.T) {
	dir := t.TempDir()
	override := `{{define "story.headline-stillness.4"}}all quiet in {{.Year}}{{end}}`
	if err := os.Mkdir(filepath.Join(dir, "story"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "story", "headlines.tmpl"), []byte(override), 0o600); err != nil {
		t.Fatal(err)
	}
	memory := Memory{Used: map[string][]int{"headline-stillness": {1, 1, 1}}}
	if story, _ := Tell(must(templates.Load(dir, slog.Default())), firstTurn("F: A PAR H"), memory); story.Headline != "All quiet in 1905" {
		t.Errorf("got %q", story.Headline)
	}
}

func TestWar(t *testing.T) {
	wording := templates.Builtin()
	var memory Memory
	final := scenario{start: "S1901M", owners: "F: BER KIE", phases: []string{
		"F: A BUR S A MUN, A RUH H; G: A MUN H", "F: A BUR - MUN, A RUH S A BUR - MUN", "G: A MUN D", "",
	}}.play(func(turn Turn) { _, memory = Tell(wording, turn, memory) })
	france, _ := final.Board.FindPower("France")
	ending := Ending{Final: final, Winner: france, Conceded: true}

	text := strings.Join(War(wording, ending, memory).Paragraphs, " ")
	for _, fact := range []string{
		`one year\b.*conceded to France.* six centres`, `France (was the first to pull ahead,|took the lead) in 1901`,
		`Germany (was eliminated|fell to France) in 1901`, `[Oo]ne (unit was|battle)`, `France (against|turned on) Germany over Munich`, `Russia four`,
	} {
		if !regexp.MustCompile(fact).MatchString(text) {
			t.Errorf("%q is not in %q", fact, text)
		}
	}
	if text := strings.Join(War(wording, ending, Memory{}).Paragraphs, " "); strings.Contains(text, "dislodged") {
		t.Errorf("tallies of a game that was not told: %q", text)
	}
}

func TestGrammar(t *testing.T) {
	b := adj.Standard()
	at := func(abbr string) place { return place{board: b, id: must(b.ParsePlace(abbr)).Province} }
	of := func(name, text string) unit {
		p, _ := b.FindPower(name)
		return unit{board: b, unit: must(b.ParseUnit(p, text))}
	}
	for _, c := range [][2]string{
		{list[place]{at("NTH"), at("RUH"), at("SKA"), at("NAF")}.Or(), "the North Sea, the Ruhr, the Skagerrak or North Africa"},
		{of("Italy", "F TYS").A() + "; " + of("France", "A PAR").From(), "an Italian fleet; the French army from Paris"},
		{forces{of("F", "F BRE"), of("F", "A PAR"), of("F", "A MAR")}.String(), "armies in Paris and Marseilles, and a fleet in Brest"},
		{number(1).Of("centre") + ", " + number(34).Of("centre"), "one centre, thirty-four centres"},
		{number(3).Nth() + " " + number(12).Nth() + " " + number(22).Nth(), "third 12th 22nd"},
		{asSentences(" the Ruhr fell.  the end: near "), "The Ruhr fell. The end: near"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
