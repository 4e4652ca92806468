package adjudicator

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

type caseState struct {
	Units    map[string][]string
	Retreats map[string]map[string][]string
	Centers  map[string][]string
	Played   map[string][]string
}

// outsideCase is a line of the outside case files.
type outsideCase struct {
	caseState
	ID, Rules string
	Options   map[string]string
	Phase     Phase
	Orders    map[string][]string
	Expect    caseState
}

func readCases(tb testing.TB, file string) (cases []outsideCase) {
	tb.Helper()
	for line := range bytes.Lines(must(os.ReadFile(sharedtest.Path(tb, "cases/"+file)))) {
		var c outsideCase
		if err := json.Unmarshal(line, &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func (s caseState) position(tb testing.TB, phase Phase) *Position {
	b := Standard()
	p := NewPosition(b, phase)
	for _, name := range slices.Sorted(maps.Keys(s.Units)) {
		for _, u := range s.Units[name] {
			p.Units = append(p.Units, must(b.ParseUnit(findPower(tb, b, name), u)))
		}
	}
	for name, units := range s.Retreats {
		for u, places := range units {
			d := DislodgedUnit{Unit: must(b.ParseUnit(findPower(tb, b, name), u))}
			for _, to := range places {
				d.Retreats = append(d.Retreats, must(b.ParsePlace(to)))
			}
			p.Dislodged = append(p.Dislodged, d)
		}
	}
	if s.Centers != nil {
		clear(p.Owners)
	}
	for name, centers := range s.Centers {
		for _, c := range centers {
			p.Owners[findProvince(b, c)] = findPower(tb, b, name)
		}
	}
	return p
}

func (c outsideCase) orders(tb testing.TB) (orders []Order) {
	for _, name := range slices.Sorted(maps.Keys(c.Orders)) {
		for _, text := range c.Orders[name] {
			orders = append(orders, readOrder(Standard(), findPower(tb, Standard(), name), text))
		}
	}
	return orders
}

func (c outsideCase) check(t *testing.T) {
	b := Standard()
	rules := must(must(FindRules(cmp.Or(c.Rules, "datc"))).WithAll(c.Options))
	result, err := Adjudicate(c.position(t, c.Phase), rules, c.orders(t))
	if err != nil {
		t.Errorf("%s: %v", c.ID, err)
		return
	}
	compare := func(what string, given bool, got, want []string) {
		if given && !slices.Equal(got, want) {
			t.Errorf("%s: %s\n got %v\nwant %v\n%v", c.ID, what, got, want, c.Orders)
		}
	}
	units, retreats, centers := describe(result.Next)
	wantUnits, wantRetreats, wantCenters := describe(c.Expect.position(t, c.Phase))
	compare("units", c.Expect.Units != nil, units, wantUnits)
	compare("retreats", c.Expect.Retreats != nil, retreats, wantRetreats)
	compare("centres", c.Expect.Centers != nil, centers, wantCenters)
	for name, want := range c.Expect.Played {
		var got []string
		for _, r := range result.Rulings {
			if !r.Supplied && r.Written.Power == findPower(t, b, name) {
				got = append(got, b.FormatOrder(r.Played))
			}
		}
		compare("played", true, got, want)
	}
}

func TestOutsideCases(t *testing.T) {
	for _, file := range []string{"datc.jsonl", "rulesets.jsonl", "games.jsonl", "reports.jsonl"} {
		t.Run(file, func(t *testing.T) {
			for _, c := range readCases(t, file) {
				c.check(t)
			}
		})
	}
}

func TestStandardBoardAgreesWithOutsideFacts(t *testing.T) {
	var facts struct {
		caseState
		Provinces map[string]struct {
			Name, Kind, Home string
			Center           bool
			Army             []string
			Fleet            map[string][]string
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(sharedtest.Path(t, "cases/standard-board.json"))), &facts); err != nil {
		t.Fatal(err)
	}
	b := Standard()
	units, _, _ := describe(b.Start())
	if want, _, _ := describe(facts.position(t, Phase{})); !slices.Equal(units, want) || b.NumProvinces() != len(facts.Provinces) {
		t.Errorf("%d provinces, and units %v", b.NumProvinces(), units)
	}
	sameMoves := func(unit UnitType, from string, want []string) {
		var got []string
		for _, to := range b.Moves(unit, must(b.ParsePlace(from))) {
			got = append(got, b.FormatPlace(to))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s %s moves to %v, want %v", unit, from, got, want)
		}
	}
	for abbr, f := range facts.Provinces {
		p := findProvince(b, abbr)
		if b.ProvinceName(p) != f.Name || b.IsCenter(p) != f.Center || !strings.EqualFold(b.PowerName(b.Home(p)), f.Home) ||
			(b.Terrain(p) == Sea) != (f.Kind == "sea") || (b.Terrain(p) == Coastal) != (f.Kind == "coast") {
			t.Errorf("%s differs from %+v", abbr, f)
		}
		sameMoves(Army, abbr, f.Army)
		for from, want := range f.Fleet {
			sameMoves(Fleet, from, want)
		}
	}
}
