package bot

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot/field"
)

// scene sets up the standard board from lines such as "France: A PAR, F BRE, BEL",
// where a bare province is a centre owned. Powers own their home centres too.
func scene(tb testing.TB, phase string, lines ...string) *adj.Position {
	tb.Helper()
	b := adj.Standard()
	when, err := adj.ParsePhase(phase)
	if err != nil {
		tb.Fatal(err)
	}
	p := adj.NewPosition(b, when)
	for _, line := range lines {
		name, items, _ := strings.Cut(line, ": ")
		power, _ := b.FindPower(name)
		for item := range strings.SplitSeq(items, ", ") {
			if center, ok := b.FindProvince(item); ok {
				p.Owners[center] = power
				continue
			}
			u, err := b.ParseUnit(power, item)
			if err != nil {
				tb.Fatal(err)
			}
			p.Units = append(p.Units, u)
		}
	}
	return p
}

func request(p *adj.Position, power string) Request {
	who, _ := p.Board.FindPower(power)
	return Request{Position: p, Power: who, Effort: 800, Map: field.NewMap(p.Board)}
}

func decide(tb testing.TB, r Request) (Decision, []string) {
	tb.Helper()
	d, err := Decide(r)
	if err != nil {
		tb.Fatal(err)
	}
	var orders []string
	for _, o := range d.Orders {
		orders = append(orders, r.Position.Board.FormatOrder(o))
	}
	return d, orders
}

func TestAttacksWithSupport(t *testing.T) {
	r := request(scene(t, "F1903M", "France: A SPA, F MAO, SPA", "England: F POR, POR"), "France")
	d, orders := decide(t, r)
	g, b := d.Reasoning.Groups[0], r.Position.Board
	if g.Purpose != Capture || b.Abbr(g.Target) != "POR" || b.PowerName(g.Rival) != "England" || len(g.Supports) != 1 {
		t.Errorf("orders %v, with the first group %+v", orders, g)
	}
	r.Without.Groups = true
	if _, orders := decide(t, r); strings.Contains(strings.Join(orders, ","), " S ") {
		t.Errorf("without groups it orders %v", orders)
	}
}

func TestCoversAThreatenedCenter(t *testing.T) {
	p := scene(t, "F1903M", "Italy: A ROM", "Austria: A TYR")
	if d, orders := decide(t, request(p, "Italy")); orders[0] != "A ROM - VEN" || d.Reasoning.Groups[0].Purpose != Defend {
		t.Errorf("orders %v, because %+v", orders, d.Reasoning)
	}
}

func TestConvoysAlikeUnderEveryPreset(t *testing.T) {
	r := request(scene(t, "F1903M", "England: A YOR, F NTH"), "England")
	for _, preset := range adj.Presets() {
		r.Rules = preset.Rules
		d, orders := decide(t, r)
		result, err := adj.Adjudicate(r.Position, r.Rules, d.Orders)
		if err != nil {
			t.Fatal(err)
		}
		landed := slices.ContainsFunc(result.Rulings, func(r adj.Ruling) bool { return r.BySea && r.Outcome == adj.Succeeded })
		if !landed || len(d.Reasoning.Groups[0].Convoys) != 1 {
			t.Errorf("%s: no army landed by %v", preset.Name, orders)
		}
	}
}

func TestAdjustsToWhatItFaces(t *testing.T) {
	for _, c := range []struct {
		name, power, style string
		lines              []string
		want               string
	}{
		{"fleets offshore", "France", "", []string{"France: A PAR, A MAR", "England: F ENG, F MAO, F IRI"}, "F BRE B"},
		{"armies inland", "France", "", []string{"France: F MAO, F MAR", "Germany: A BUR, A PIC, A RUH"}, "A "},
		{"a master against fleets", "England", "weight fleets 0", []string{"England: A YOR, A WAL"}, "A "},
		{"an island without ships", "England", "", []string{"England: A YOR, A WAL"}, "F "},
		{"besieged, with one unit far away", "Austria", "", []string{"Austria: A VIE, A BUD, A TRI, F BAR", "Russia: A GAL, A BOH, A RUM"}, "F BAR D"},
	} {
		r := request(scene(t, "W1903A", c.lines...), c.power)
		r.Style = styled(t, c.style)
		if _, orders := decide(t, r); len(orders) != 1 || !strings.HasPrefix(orders[0], c.want) {
			t.Errorf("%s: %v, want %q", c.name, orders, c.want)
		}
	}
}

func TestRetreatsToACenterAndNeverCollides(t *testing.T) {
	p := scene(t, "F1903R", "France: A BUR, A RUH, A PIC")
	place := func(s string) adj.Place { at, _ := p.Board.ParsePlace(s); return at }
	p.Dislodged = []adj.DislodgedUnit{
		{Unit: p.Units[0], Retreats: []adj.Place{place("GAS"), place("BEL")}},
		{Unit: p.Units[1]},
		{Unit: p.Units[2], Retreats: []adj.Place{place("BRE"), place("BEL")}},
	}
	p.Units = nil
	_, orders := decide(t, request(p, "France"))
	if all := strings.Join(orders, ","); strings.Count(all, "R BEL") != 1 || strings.Count(all, " R ") != 2 || !slices.Contains(orders, "A RUH D") {
		t.Errorf("orders %v", orders)
	}
}

func TestBetweenEqualPlansTakesTheLeastUsed(t *testing.T) {
	pure, _ := adj.FindBoard("pure")
	r := request(pure.Start(), "France")
	r.Position.Units = r.Position.UnitsOf(r.Power)
	seen := map[string]bool{}
	for range pure.NumPowers() - 1 {
		d, orders := decide(t, r)
		if seen[orders[0]] {
			t.Fatalf("%v again, after only %v", orders, seen)
		}
		seen[orders[0]], r.Memory = true, d.Memory
	}
}

func TestDecisionDependsOnTheRequestAlone(t *testing.T) {
	r := request(adj.Standard().Start(), "Russia")
	r.Style = styled(t, "shifting")
	earlier, _ := decide(t, r)
	r.Memory, r.Position.Phase.Season = earlier.Memory, adj.Fall
	stored, _ := json.Marshal(r.Memory)
	first, _ := decide(t, r)
	if after, _ := json.Marshal(r.Memory); string(after) != string(stored) || !slices.Equal(r.Position.Units, adj.Standard().Start().Units) {
		t.Error("deciding changed the request")
	}

	r.Memory = Memory{}
	if err := json.Unmarshal(stored, &r.Memory); err != nil {
		t.Fatal(err)
	}
	slices.Reverse(r.Position.Units)
	if second, _ := decide(t, r); !reflect.DeepEqual(first, second) {
		t.Errorf("first %+v\nthen  %+v", first, second)
	}
}

func TestRequestHasNoRoomForOrders(t *testing.T) {
	var inspect func(reflect.Type)
	seen := map[reflect.Type]bool{}
	inspect = func(of reflect.Type) {
		if seen[of] {
			return
		}
		seen[of] = true
		switch kind := of.Kind(); {
		case of == reflect.TypeFor[adj.Order](), kind == reflect.Interface, kind == reflect.Func, kind == reflect.Chan:
			t.Errorf("a request can carry a %s", of)
		case kind == reflect.Struct:
			for field := range of.Fields() {
				inspect(field.Type)
			}
		case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
			inspect(of.Elem())
		}
	}
	inspect(reflect.TypeFor[Request]())
}

func TestStaysWithinItsEffort(t *testing.T) {
	early := adj.Standard().Start()
	early.Phase.Season = adj.Fall
	for _, r := range []Request{request(early, "Russia"), request(atlanticLine(t), "England")} {
		for _, r.Effort = range []int{1, 2, 7, 50, 130, 400, 1000, 2600, 6000} {
			if d, orders := decide(t, r); d.Adjudications > r.Effort || len(orders) != 4 {
				t.Errorf("effort %d: %d adjudications for %v", r.Effort, d.Adjudications, orders)
			}
		}
	}
}

func TestRefusesWhatItCannotPlay(t *testing.T) {
	for _, r := range []Request{{Power: 1}, {Position: adj.Standard().Start()}, {Position: adj.Standard().Start(), Power: 8}} {
		if _, err := Decide(r); err == nil {
			t.Errorf("no error for %+v", r)
		}
	}
}

func TestOpeningsAreLegalAndVaried(t *testing.T) {
	start := adj.Standard().Start()
	for _, power := range start.Board.Powers() {
		r, seen := Request{Position: start, Power: power}, map[string]int{}
		for r.Seed = range 100 {
			d, orders := decide(t, r)
			seen[strings.Join(orders, ", ")]++
			rulings, err := adj.Check(start, r.Rules, power, d.Orders)
			if err != nil || slices.ContainsFunc(rulings, func(r adj.Ruling) bool { return r.Illegal() || r.Supplied }) {
				t.Fatalf("%v: %v", orders, err)
			}
		}
		listed := slices.DeleteFunc(openings(), func(o opening) bool { return o.power != start.Board.PowerName(power) })
		if len(seen) != len(listed) || len(seen) < 4 || slices.Max(slices.Collect(maps.Values(seen))) > 65 {
			t.Errorf("%d openings listed, and played: %v", len(listed), seen)
		}
	}
}

func TestMixesItsPlansWhereItMustGuess(t *testing.T) {
	// The army can cover either centre, and the rival can enter either. No build is due
	// that would be worth a vacant home.
	r := request(scene(t, "F1903M", "England: A YOR, A NAF, A APU", "Germany: F NTH, A BER, A KIE"), "England")
	r.Effort = 4000
	covers := map[string]int{}
	for r.Seed = range 20 {
		_, orders := decide(t, r)
		covers[orders[len(orders)-1]]++
	}
	if covers["A YOR - LON"] < 3 || covers["A YOR - EDI"] < 3 {
		t.Errorf("in 20 games: %v", covers)
	}
}

func TestGivesUpAMoveThatKeepsBouncing(t *testing.T) {
	r := request(scene(t, "F1903M", "Germany: A SIL", "Russia: A WAR"), "Germany")
	run := 0
	for r.Position.Phase.Year = 1903; r.Position.Phase.Year < 1915; r.Position.Phase.Year++ {
		d, orders := decide(t, r)
		if r.Memory, run = d.Memory, run+1; orders[0] != "A SIL - WAR" {
			run = 0
		}
		if run > 4 {
			t.Fatalf("%v for the fifth time running", orders)
		}
	}
}
