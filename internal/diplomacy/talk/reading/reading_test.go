package reading

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/parser/order"
)

var testReader = sync.OnceValue(func() Reader {
	germany, _ := adj.Standard().FindPower("Germany")
	return Reader{Orders: order.NewReader(adj.Standard()), Titles: map[string]adj.Power{"kaiser": germany}}
})

// read reads France's letter to Germany, in Fall 1901.
func read(t testing.TB, text string, overheard bool) ([]deal.Point, bool) {
	b := adj.Standard()
	pos := adj.NewPosition(b, adj.Phase{Year: 1901, Season: adj.Fall})
	for name, units := range map[string]string{"France": "A PIC,A MAR,F MAO", "Germany": "A RUH,A MUN,F NTH", "England": "F LON,A YOR"} {
		owner, _ := b.FindPower(name)
		for written := range strings.SplitSeq(units, ",") {
			u, err := b.ParseUnit(owner, written)
			if err != nil {
				t.Fatal(err)
			}
			pos.Units = append(pos.Units, u)
		}
	}
	france, _ := b.FindPower("France")
	germany, _ := b.FindPower("Germany")
	return testReader().Read(pos, adj.Rules{}, Letter{france, germany, text, overheard})
}

func describe(points []deal.Point) string {
	b := adj.Standard()
	var all []string
	for _, p := range points {
		words := []string{string(p.Intent), string(p.Reason)}
		if p.Intent == deal.Propose {
			var terms []string
			for _, t := range p.Terms() {
				text := fmt.Sprint(t.Kind, " ", b.PowerName(t.By), b.PowerName(t.Against), " ", b.Abbr(t.Province))
				if t.Kind == deal.Order {
					text = b.FormatOrder(t.Order)
				} else if t.Until != (adj.Phase{}) {
					text += " " + t.Until.String()
				}
				terms = append(terms, strings.Join(strings.Fields(text), " "))
			}
			words = []string{strings.Join(terms, ", ")}
		}
		if p.Unsure {
			words = append(words, "?")
		}
		if p.Intent != deal.Greeting || len(points) == 1 {
			all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	return strings.Join(all, "; ")
}

// eachLetter visits the letters of testdata/letters.txt, with what each must read as.
func eachLetter(t *testing.T, visit func(text, want string)) {
	source, err := os.ReadFile("testdata/letters.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := ""
	for line := range strings.Lines(string(source)) {
		if heading, ok := strings.CutPrefix(line, "="); ok {
			want = strings.TrimSpace(heading)
		} else if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			visit(strings.ReplaceAll(line, `\n`, "\n"), want)
		}
	}
}

func isSure(p deal.Point) bool {
	return !p.Unsure && (p.Intent == deal.Propose || p.Intent == deal.Yes || p.Intent == deal.Cancel)
}

func TestLetters(t *testing.T) {
	t.Parallel()
	eachLetter(t, func(text, want string) {
		points, _ := read(t, text, false)
		if got := describe(points); want == "nothing sure" && slices.ContainsFunc(points, isSure) || want != "nothing sure" && got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	})
}

func TestNoProposalSurvivesADenialOrAReport(t *testing.T) {
	t.Parallel()
	frames := []string{"I don't think %s", "I never said %s", "England says %s", "Italy wrote: %s", "Is it true that %s", "It would be madness if %s", "%s. Just kidding!", "Last year you said, %s"}
	dice, tried := rand.New(rand.NewPCG(1, 2)), 0
	eachLetter(t, func(text, _ string) {
		text = strings.TrimRight(text, ".!?")
		if points, _ := read(t, text, false); strings.ContainsAny(text, ".!?\n") || len(points) != 1 || !isSure(points[0]) {
			return
		}
		tried++
		for _, i := range dice.Perm(len(frames))[:3] {
			framed := fmt.Sprintf(frames[i], text)
			if points, _ := read(t, framed, false); slices.ContainsFunc(points, isSure) {
				t.Errorf("%q reads as %q", framed, describe(points))
			}
		}
	})
	if tried < 80 {
		t.Errorf("only %d letters were tried", tried)
	}
}

func TestOverheardLettersAreReadWhereTheyAddressTheReader(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Peace, everyone?": "",
		"Italy, let's keep Piedmont empty. Germany, peace? England: ally?": "peace",
	} {
		if points, addressed := read(t, text, true); describe(points) != want || addressed != (want != "") {
			t.Errorf("%q reads as %q, addressed %t", text, describe(points), addressed)
		}
	}
}

func TestPowersNamedAfterProvinces(t *testing.T) {
	t.Parallel()
	b, _ := adj.FindBoard("chaos")
	paris, _ := b.FindPower("Paris")
	brest, _ := b.FindPower("Brest")
	spain, _ := b.FindPower("Spain")
	belgium, _ := b.FindProvince("Belgium")
	points, _ := Reader{Orders: order.NewReader(b)}.Read(b.Start(), adj.Rules{}, Letter{paris, brest, "Brest, let's ally against Spain and keep Belgium empty.", true})
	want := deal.Terms{{Kind: deal.Alliance, Against: spain}, {Kind: deal.KeepOut, Province: belgium}}
	if len(points) != 1 || !points[0].Terms().Cover(want) {
		t.Errorf("it reads as %+v", points)
	}
}

func TestInWinterNextYearIsTheComingOne(t *testing.T) {
	t.Parallel()
	b := adj.Standard()
	pos := b.Start()
	pos.Phase = adj.Phase{Year: 1901, Season: adj.Winter, Kind: adj.Adjustments}
	france, _ := b.FindPower("France")
	germany, _ := b.FindPower("Germany")
	for text, want := range map[string]string{
		"Let's attack England next year.":      "alliance England F1902M",
		"Let's keep Burgundy empty next turn.": "keep_out BUR S1902M",
	} {
		if points, _ := testReader().Read(pos, adj.Rules{}, Letter{france, germany, text, false}); describe(points) != want {
			t.Errorf("%q reads as %q, want %q", text, describe(points), want)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		strings.Repeat("Peace? ", MaxText/7+1):    "unfit too_long",
		strings.Repeat("Peace? ", MaxProposals+1): "unfit too_many",
	} {
		if points, _ := read(t, text, false); describe(points) != want {
			t.Errorf("%d bytes read as %q, want %q", len(text), describe(points), want)
		}
	}
}

func TestAPhraseHasOneClass(t *testing.T) {
	t.Parallel()
	seen := map[string]class{}
	for c, phrases := range phrasesByClass() {
		for phrase := range strings.SplitSeq(phrases, ",") {
			words := strings.Fields(phrase)
			phrase = strings.Join(words, " ")
			if other, twice := seen[phrase]; twice || len(words) == 0 || len(words) > longestPhrase {
				t.Errorf("%q of %q is too long, empty, or also of %q", phrase, c, other)
			}
			seen[phrase] = c
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"If you support me into Belgium, I'll stay out of Bur - ok?", "Dear Kaiser,\n\n- , and 1905 it there", "\xff'-"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		points, _ := read(t, text, false)
		if slices.ContainsFunc(points, func(p deal.Point) bool { return p.Intent == deal.Propose && len(p.Terms()) == 0 }) {
			t.Errorf("%q proposes nothing", text)
		}
	})
}

func BenchmarkCostlyLetter(b *testing.B) {
	text := strings.Repeat("me you we with in for to have keep hold deal want me you we with in xyzzy bur, ", MaxText/80)
	for b.Loop() {
		read(b, text, false)
	}
}
