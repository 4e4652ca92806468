package order_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/parser/order"
)

const (
	spring  = "S1902M France: A PAR, A MAR, F BRE, F MAO, F SPA/SC; Germany: A MUN; England: F ENG, A LVP; Russia: A LVN"
	retreat = "S1902R France: A BUR > GAS PIC; Germany: A BUR"
	winter  = "W1902A France: A BUR"
)

func read(setting, text string) (*adjudicator.Board, []order.Entry) {
	pos, writer := setUp(setting)
	return pos.Board, must(standardReader().Read(pos, writer, strings.Split(text, "\n")))
}

var standardReader = sync.OnceValue(func() *order.Reader { return order.NewReader(adjudicator.Standard()) })

func TestRefusalsSayWhyAndWhatWouldWork(t *testing.T) {
	for _, c := range []struct{ setting, text, want string }{
		{spring, "F Mao - Nor", `ambiguous several_places "Nor" [NAF NAO] [F MAO - NAF|F MAO - NAO]`},
		{spring, "A Par - Bur or Pic", `ambiguous choice "" [] [A PAR - BUR|A PAR - PIC]`},
		{spring, "Send the army to Burgundy", `ambiguous several_units "" [] [A PAR - BUR|A MAR - BUR]`},
		{spring, "F Bre S\nA Par - Pic", `ambiguous one_or_two "" [] [F BRE S A PAR - PIC|A PAR - PIC]`},
		{winter, "Build Brest", `ambiguous missing_type "" [] [A BRE B|F BRE B]`},
		{spring, "A Par - Pcrdyyy", `nonsense unknown_place "Pcrdyyy" [] [A PAR - PIC]`},
		{spring, "A Par - Gscn", `nonsense unknown_place "Gscn" [] [A PAR - GAS]`},
		{spring, "A Par - Kei", `nonsense unknown_place "Kei" [] [A PAR - BRE]`},
		{spring, "A Mar boosts A Par - Bur", `nonsense unknown_words "boosts A Par - Bur" [] [A MAR S A PAR - BUR]`},
		{spring, "A Par - Bur sharpish", `nonsense unknown_words "sharpish" [] [A PAR - BUR]`},
		{spring, "A Mar S Bur from Par", `nonsense unknown_words "from Par" [] [A MAR S A PAR - BUR]`},
		{spring, "F Bre S", `nonsense incomplete "" [] [F BRE S F ENG]`},
		{spring, "Have Marseilles support that", `nonsense no_referent "" [] [A MAR S F SPA/SC]`},
		{spring, "A Prsz - Bur", `unreadable unknown_place "Prsz" [] [A PAR - BUR]`},
		{spring, "Gas - Bur", `unreadable no_unit "Gas" [] [A PAR - BUR]`},
		{spring, "Support Paris to Burgundy", `unreadable no_unit "" [] [A MAR S A PAR - BUR]`},
		{spring, "A Par - Bur?", `remark question "" [] [A PAR - BUR]`},
		{retreat, "A Bur R Pcdy", `nonsense unknown_place "Pcdy" [] [A BUR R PIC]`},
		{winter, "Build a fleet in Brsssst", `unreadable unknown_place "Brsssst" [] [F BRE B]`},
	} {
		b, entries := read(c.setting, c.text)
		if len(entries) != 1 {
			t.Errorf("%q gave %d entries", c.text, len(entries))
			continue
		}
		e := entries[0]
		var provinces, candidates []string
		for _, p := range e.Provinces {
			provinces = append(provinces, b.Abbr(p))
		}
		for _, o := range e.Candidates {
			candidates = append(candidates, b.FormatOrder(o))
		}
		if got := fmt.Sprintf("%v %v %q %v [%s]", e.Kind, e.Problem, e.Word, provinces, strings.Join(candidates, "|")); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestASuggestionNeverReversesTheMeaning(t *testing.T) {
	const balkans = "S1902M Austria: A SER, A BUD; Russia: A RUM, A UKR; Turkey: A BUL, F BLA; Italy: A VEN"
	for text, want := range map[string]string{
		"Ser supports Turkey into Rumania":   "A SER S A BUL - RUM|A SER S F BLA - RUM",
		"Ser supports Italy into Rumania":    "",
		"A Ser S Turkey against Rum":         "A SER S A BUL - RUM",
		"A Ser supports an assault upon Rum": "A SER S A BUL - RUM",
		"A Ser guards Bud":                   "",
		"A Ser S Qwzx - Rum":                 "A SER S A BUL - RUM",
	} {
		b, entries := read(balkans, text)
		suggested := entries[0].Candidates
		if u := entries[0].Unsettled; u != nil {
			suggested = append(suggested, u.Offers...)
		}
		for _, o := range suggested {
			got := b.FormatOrder(o)
			if reversed := o.Kind != adjudicator.SupportMove || b.Abbr(o.To.Province) != "RUM"; reversed || want == "" {
				t.Errorf("%q suggests %s", text, got)
			}
		}
		if entries[0].Kind == order.Understood || want != "" && len(entries[0].Candidates) == 0 {
			t.Errorf("%q: got %+v, want a suggestion such as %s", text, entries[0], want)
		}
	}
}

func TestLabelsAndCoastsReachTheAdjudicatorAsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"F Par - Bur":        "F PAR - BUR / A PAR - BUR",
		"Spa(nc) - Lyo":      "SPA/NC - LYO / F SPA/SC - LYO",
		"A Mar - Spa/nc":     "A MAR - SPA/NC / A MAR - SPA",
		"Mar S F Mun to Bur": "MAR S F MUN - BUR / A MAR S A MUN - BUR",
	} {
		b, entries := read(spring, text)
		if got := b.FormatOrder(entries[0].Order) + " / " + b.FormatOrder(entries[0].Read); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	b, entries := read(spring, "A Mar S Italian A Mun - Bur")
	if e := entries[0]; e.Order.Target.Power != power(b, "Italy") || e.Read.Target.Power != power(b, "Germany") {
		t.Errorf("the nationality is %v as written and %v as read", e.Order.Target.Power, e.Read.Target.Power)
	}
}

func TestNonsenseIsAnOrderForItsUnit(t *testing.T) {
	for text, want := range map[string]adjudicator.OrderKind{
		"Army in Paris to the Emerald City": adjudicator.NonsenseMove,
		"A Par dances":                      adjudicator.Nonsense,
		"A Par S Qwzx":                      adjudicator.Nonsense,
	} {
		b, entries := read(spring, text)
		if e := entries[0]; e.Order.Kind != want || b.Abbr(e.Order.Unit.Province) != "PAR" || e.Read.Kind != adjudicator.NoOrder || !e.Kind.Failed() {
			t.Errorf("%q: got %+v", text, e)
		}
	}
}

func TestTyposArePointedOut(t *testing.T) {
	_, entries := read(spring, "Amry Marsailles suports A Par - Burgandy\nF Bre - Englsh Chanel\nF Mao - Irish")
	want := [][]order.Typo{
		{{"Amry", "army"}, {"Marsailles", "Marseilles"}, {"suports", "supports"}, {"Burgandy", "Burgundy"}},
		{{"Englsh Chanel", "English Channel"}},
		nil,
	}
	for i, e := range entries {
		if !slices.Equal(e.Typos, want[i]) {
			t.Errorf("%q: got %v, want %v", e.Text, e.Typos, want[i])
		}
	}
}

func TestEntriesKeepTheirTextAndLines(t *testing.T) {
	_, entries := read(spring, "\ufeffHi all,\r\nhow are you?\r\n\r\n1) Please move Paris to\r\nBurgundy (I lied to Germany), F Bre H # secret\r\n"+
		"A Mar - Spa because Italy is asleep\r\nF Mao - Por (if England agrees)\r\nBye")
	var got []string
	for _, e := range entries {
		got = append(got, fmt.Sprintf("%d-%d %v %s", e.FirstLine, e.LastLine, e.Kind, e.Text))
	}
	want := []string{
		"0-1 chat Hi all,\r\nhow are you?", "3-4 understood move Paris to Burgundy", "4-4 understood F Bre H",
		"5-5 understood A Mar - Spa", "6-6 remark F Mao - Por (if England agrees)", "7-7 chat Bye",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func owned(b *adjudicator.Board, entries []order.Entry) (list []string) {
	for _, e := range entries {
		if e.Kind == order.Understood {
			list = append(list, b.PowerName(e.Order.Power)+" "+b.FormatOrder(e.Read))
		} else if e.Kind != order.Chat {
			list = append(list, e.Problem.String())
		}
	}
	return list
}

func TestOrdersForEveryPower(t *testing.T) {
	for _, c := range []struct{ setting, text, want string }{
		{spring, "A Par - Bur, Munich to Burgundy", "France A PAR - BUR; Germany A MUN - BUR"},
		{spring, "Germany: A Par H\nF Eng H", "Germany A PAR H; England F ENG H"},
		{spring, "England:\nA Liv H\n\nRUSSIA\nA Liv H", "England A LVP H; Russia A LVN H"},
		{spring, "A Liv H", "several_places"},
		{spring, "Germany moves Munich to Ruhr", "Germany A MUN - RUH"},
		{spring, "England: all hold", "England F ENG H; England A LVP H"},
		{spring, "A Vie H", "no_unit"},
		{winter, "Build A Mun\nItaly: waive\nRussia waives\nwaive", "Germany A MUN B; Italy WAIVE; Russia WAIVE; no_unit"},
	} {
		pos, _ := setUp(c.setting)
		entries := must(standardReader().Read(pos, adjudicator.NoPower, strings.Split(c.text, "\n")))
		if got := strings.Join(owned(pos.Board, entries), "; "); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestOrdersForAPhaseToCome(t *testing.T) {
	b := adjudicator.Standard()
	for _, c := range []struct {
		phase      adjudicator.PhaseKind
		text, want string
	}{
		{adjudicator.Movement, "Burgundy to Munich, F Spa S A Gas - Mar", "France BUR - MUN; France F SPA S A GAS - MAR"},
		{adjudicator.Movement, "F Lon - Nor; F Nap - Tyr; A Liv - Wal", "France F LON - NTH; France F NAP - TYS; France A LVP - WAL"},
		{adjudicator.Movement, "A Liv H; move my army to Rome", "several_places; no_unit"},
		{adjudicator.Movement, "Thanks from Paris, France\nA Par - Qwzx", "unknown_place"},
		{adjudicator.Retreats, "A Bur - Gas", "France A BUR R GAS"},
		{adjudicator.Adjustments, "F Bre\nBuild Paris\nRemove A Pic\nwaive", "France F BRE B; France A PAR B; France A PIC D; France WAIVE"},
	} {
		entries := must(standardReader().ReadAhead(c.phase, power(b, "France"), strings.Split(c.text, "\n")))
		if got := strings.Join(owned(b, entries), "; "); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestOneProvince(t *testing.T) {
	pos, _ := setUp(spring)
	for text, want := range map[string]string{
		"Paris": "PAR", " a par? ": "PAR", "the English fleet in the Channel": "ENG", "Marsailles": "MAR", "Spa/sc": "SPA",
		"Atlantic": "MAO", "Tyr": "TYR", "F Tyr": "TYS", "Liv": "LVN LVP?", "Narnia": "?", "": "?", "Paris Brest": "?",
	} {
		p, err := standardReader().Province(pos, text)
		got := pos.Board.Abbr(p)
		if fault, ok := errors.AsType[*order.NameError](err); ok {
			var names []string
			for _, p := range fault.Candidates {
				names = append(names, pos.Board.Abbr(p))
			}
			slices.Sort(names)
			got = strings.Join(names, " ") + "?"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestOneUnit(t *testing.T) {
	b := adjudicator.Standard()
	for text, want := range map[string]string{
		"French Army Paris": "France A PAR", "france a par": "France A PAR", "F Nth": " F NTH", "Munich": " MUN",
		"G A Mun": "Germany A MUN", "R War": "Russia WAR", "English English Channel": "England ENG", "English Channel": " ENG",
		"Eng F Eng": "England F ENG", "Russian fleet in StP/nc": "Russia F STP/NC", "A Nor": "", "French army": "",
	} {
		got := ""
		if u, err := standardReader().Unit(text); err == nil {
			got = b.PowerName(u.Power) + " " + b.FormatUnit(u)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	pos, writer := setUp(spring)
	for _, c := range []struct {
		text string
		want error
	}{
		{strings.Repeat("x", order.MaxText), nil},
		{strings.Repeat("x", order.MaxText+1), order.ErrTooLong},
		{strings.Repeat("Par H\n", order.MaxEntries), nil},
		{strings.Repeat("Par H\n", order.MaxEntries+1), order.ErrTooLong},
		{strings.Repeat("hello\n", 2*order.MaxEntries), nil},
	} {
		if _, err := standardReader().Read(pos, writer, strings.Split(c.text, "\n")); !errors.Is(err, c.want) {
			t.Errorf("%d bytes of %.6q: got %v, want %v", len(c.text), c.text, err, c.want)
		}
	}
}

func TestOneReaderServesManyAtOnce(t *testing.T) {
	var group sync.WaitGroup
	for _, goal := range []string{"BUR", "PIC", "GAS", "BRE"} {
		group.Go(func() {
			for range 100 {
				if b, entries := read(spring, "par to "+goal); !slices.Equal(taken(b, entries), []string{"A PAR - " + goal}) {
					t.Errorf("got %v for %s", entries, goal)
				}
			}
		})
	}
	group.Wait()
}

// TestTheManualsExamples reads each table row of docs/orders.md that opens with
// code. Its last cell has the orders that come of it, as code, if any do.
func TestTheManualsExamples(t *testing.T) {
	page := must(os.ReadFile(filepath.Join(sharedtest.Root(t), "docs", "orders.md")))
	setting, examples := "", 0
	for line := range strings.Lines(string(page)) {
		if rest, ok := strings.CutPrefix(line, "<!-- "); ok {
			setting = strings.TrimSuffix(strings.TrimSpace(rest), " -->")
		}
		if !strings.HasPrefix(line, "| `") {
			continue
		}
		cells := strings.Split(line, "|")
		for _, text := range code(cells[1]) {
			examples++
			if b, entries := read(setting, text); !slices.Equal(taken(b, entries), code(cells[2])) {
				t.Errorf("%q is read as %q, and the manual says %q", text, taken(b, entries), code(cells[2]))
			}
		}
	}
	if examples < 40 {
		t.Errorf("found only %d examples", examples)
	}
}

func code(cell string) (spans []string) {
	for i, part := range strings.Split(cell, "`") {
		if i%2 == 1 {
			spans = append(spans, part)
		}
	}
	return spans
}
