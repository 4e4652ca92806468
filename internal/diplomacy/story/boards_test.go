package story

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/templates"
)

// attackers lists the powers that an event must name.
func attackers(e event) (powers []power) {
	switch kind, _, _ := strings.Cut(e.Kind, "-"); {
	case e.Kind == "defence-cut" || e.Kind == "attack-cut":
		return []power{e.Other.Power()}
	case e.Kind == "convoy-broken":
		return []power{e.Rival}
	case kind == "standoff" || kind == "elimination":
		return e.Powers
	case slices.Contains([]string{"battle", "repulse", "clash", "contest", "inroad", "conquest", "betrayal", ""}, kind):
		return []power{e.Power}
	case slices.Contains([]string{"more-battles", "more-repulses", "more-standoffs", "more-conquests", "inroads", "eliminations"}, e.Kind):
		for _, part := range e.Parts {
			powers = append(powers, attackers(part)...)
		}
	}
	return powers
}

func names(text string, p power) bool {
	return strings.Contains(text, p.String()) || strings.Contains(text, p.Adj())
}

var (
	onePlural = regexp.MustCompile(`(^|\s)[Oo]ne (centres|turns|units|builds|years)`)
	clauseEnd = regexp.MustCompile(`[,;:(]| and `)
)

func TestStoriesHoldOnEveryBoard(t *testing.T) {
	wording := templates.Builtin()
	for _, b := range adj.Boards() {
		var memory Memory
		tried := map[string]int{}
		check := func(p plot) {
			n := narrator{wording, &memory, map[templates.Name]bool{}}
			for _, e := range append([]event{p.headline}, slices.Concat(p.paragraphs...)...) {
				checkNamesakes(t, e, n.say(e))
				if tried[e.Kind]++; tried[e.Kind] <= 20 {
					checkPhrasings(t, wording, e)
				}
			}
		}
		final := playAtRandom(t, b, adj.Rules{}, 15, func(turn Turn) {
			memory = memory.clone()
			check(plotTurn(turn, &memory))
		})
		check(plotWar(Ending{Final: final, Winner: ranking(final)[0].Power.id}, &memory))
	}
}

// checkPhrasings wants every attacker named, and nouns that agree with any count.
func checkPhrasings(t *testing.T, wording *templates.Set, e event) {
	t.Helper()
	single := e
	single.Count, single.Total = 1, 1
	for _, name := range wording.Phrasings(templates.Name("story." + e.Kind)) {
		text := wording.Text(name, e)
		if text != "" && !all(attackers(e), func(p power) bool { return names(text, p) }) || slip.MatchString(text) {
			t.Errorf("%s gives %q, of an attack by %v", name, text, attackers(e))
		}
		if text := wording.Text(name, single); onePlural.MatchString(text) {
			t.Errorf("%s gives %q", name, text)
		}
	}
}

// checkNamesakes wants no name for both a power and a province, unless it says which.
func checkNamesakes(t *testing.T, e event, text string) {
	t.Helper()
	plain := strings.NewReplacer("province of ", "province of\x00").Replace(text)
	plain = regexp.MustCompile("\x00.").ReplaceAllString(plain, "")
	repeats := repeatsName(plain, e.namesakes())
	for _, part := range e.Parts {
		repeats = repeats || slices.ContainsFunc(clauseEnd.Split(plain, -1), func(clause string) bool { return repeatsName(clause, part.namesakes()) })
	}
	if repeats || text == "" {
		t.Errorf("the %s reads %q", e.Kind, text)
	}
}

func TestRepeatsName(t *testing.T) {
	for text, want := range map[string]bool{
		"London fell to Edinburgh, and with it fell London.": true,
		"London fell. London is out.":                        false,
		"The Londoner army left London.":                     false,
	} {
		if got := repeatsName(text, []string{"London"}); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

// testReaders tells every power each turn of a game on every board, and of each
// scenario. Whoever moved against its units or centres, or helped, must be named.
func testReaders(t *testing.T, wording *templates.Set, fitted map[templates.Name]int) {
	check := func(turn Turn) {
		b := turn.Before.Board
		for _, reader := range b.Powers() {
			why := explain.Voice{Words: wording, Position: turn.Before, Reader: reader}.Played(turn.Result).Why
			for _, e := range plotForReader(turn, reader, why) {
				fitted[templates.Name("story."+e.Kind)]++
			}
			news := ForReader(wording, turn, reader, why)
			text := strings.Join(news, "\n")
			printStory(b.Name()+" readers", turn.Before.Phase.String(), Story{b.PowerName(reader), news})
			if slip.MatchString(text) || slices.Contains(news, "") || (text != "") != turn.Before.Survives(reader) {
				t.Errorf("%s, %s: %s is told %q", b.Name(), turn.Before.Phase, b.PowerName(reader), news)
			}
			for _, foe := range foes(turn, reader) {
				if !names(text, power{b, foe}) {
					t.Errorf("%s, %s: %s is not told of %s:\n%s", b.Name(), turn.Before.Phase, b.PowerName(reader), b.PowerName(foe), text)
				}
			}
		}
	}
	for _, b := range adj.Boards() {
		playAtRandom(t, b, adj.Rules{}, 6, check)
	}
	for _, c := range scenarios() {
		c.play(check)
	}
}

// foes goes by the orders and positions alone.
func foes(turn Turn, reader adj.Power) (powers []adj.Power) {
	before := turn.Before
	stayed := func(in adj.Province) bool {
		return slices.ContainsFunc(turn.Result.Rulings, func(r adj.Ruling) bool {
			return r.Stands && r.Played.Power == reader && r.Played.Unit.Province == in && (r.Played.Kind != adj.Move || r.Outcome != adj.Succeeded)
		})
	}
	for _, r := range turn.Result.Rulings {
		o := r.Played
		hostile := o.Kind == adj.Move || o.Kind == adj.SupportMove && r.Outcome == adj.Succeeded && turn.Result.Rulings[r.Serves].Played.Power != reader
		if r.Stands && hostile && o.Power != reader && (stayed(o.To.Province) || before.Owners[o.To.Province] == reader) {
			powers = append(powers, o.Power)
		}
	}
	for _, centre := range before.CentersOf(reader) {
		if owner := turn.Result.Next.Owners[centre]; owner != reader {
			powers = append(powers, owner)
		}
	}
	return powers
}
