package adjudicator

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBuiltInBoards(t *testing.T) {
	var got []string
	for _, b := range Boards() {
		p := b.Start()
		if again, err := NewBoard(b.Spec()); p.Validate() != nil || err != nil || !slices.Equal(again.Start().Units, p.Units) {
			t.Errorf("%s: %v, %v", b.Name(), p.Validate(), err)
		}
		if found, _ := FindBoard(strings.ToUpper(b.Title())); found != b {
			t.Errorf("%s is not found by its title", b.Name())
		}
		got = append(got, fmt.Sprint(b.Name(), " ", p.Phase, b.NumPowers(), len(p.Units), len(p.CentersOf(NoPower)), b.Victory(), b.BuildAnywhere()))
	}
	want := []string{ // powers, units, neutral centres, victory, build anywhere
		"standard S1901M 7 22 12 18 false", "fleet_rome S1901M 7 22 12 18 false", "1898 S1899M 7 7 27 18 false",
		"france_austria S1901M 2 6 28 18 false", "germany_italy S1901M 2 6 28 18 false",
		"build_anywhere S1901M 7 22 12 18 true", "chaos W1900A 34 0 0 18 true", "pure S1901M 7 7 0 4 false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// ringBoard is a circle of provinces with an army in each.
func ringBoard(provinces, powers int) BoardSpec {
	spec := BoardSpec{Name: "ring"}
	abbr := func(i int) string { return fmt.Sprint("P", i%provinces) }
	for i := range powers {
		spec.Powers = append(spec.Powers, PowerSpec{Name: fmt.Sprint("Power", i), Letter: string(rune('一' + i))})
	}
	for i := range provinces {
		spec.Provinces = append(spec.Provinces, ProvinceSpec{Abbr: abbr(i), Name: abbr(i), Center: true})
		spec.Borders = append(spec.Borders, BorderSpec{Army, abbr(i), []string{abbr(i + 1), abbr(i + provinces - 1)}})
		spec.Units = append(spec.Units, UnitSpec{spec.Powers[i%powers].Name, Army, abbr(i)})
	}
	return spec
}

func TestLargestBoard(t *testing.T) {
	p := must(NewBoard(ringBoard(MaxProvinces, MaxPowers))).Start()
	p.Phase.Season = Fall
	var orders []Order
	for _, u := range p.Units {
		orders = append(orders, u.Move(p.Board.Moves(Army, u.Place)[0]))
	}
	result := must(Adjudicate(p, Rules{}, orders))
	if last := result.Rulings[MaxProvinces-1]; last.Cause != CircularMovement || len(result.Captures) != MaxProvinces {
		t.Errorf("the last move: %s; %d captures", last.Cause, len(result.Captures))
	}
	if _, err := NewBoard(ringBoard(MaxProvinces+1, 2)); err == nil || !strings.Contains(err.Error(), "2 to 255 provinces") {
		t.Errorf("one province more: %v", err)
	}
}

func TestImpossiblePositionsAreNamed(t *testing.T) {
	b := Standard()
	add := func(text string) func(*Position) {
		return func(p *Position) { p.Units = append(p.Units, must(b.ParseUnit(1, text))) }
	}
	dislodge := func(phase PhaseKind, to string) func(*Position) {
		return func(p *Position) {
			p.Phase.Kind = phase
			p.Dislodged = []DislodgedUnit{{must(b.ParseUnit(1, "A PAR")), []Place{must(b.ParsePlace(to))}}}
		}
	}
	for want, spoil := range map[string]func(*Position){
		"two units stand in Paris":               add("A PAR"),
		"F BUR is impossible: a fleet cannot":    add("F BUR"),
		"A NTH is impossible: an army cannot":    add("A NTH"),
		"Spain must name its coast":              add("F SPA"),
		"Portugal has no such coast":             add("F POR/NC"),
		"an army stands on no coast":             add("A SPA/NC"),
		"S1901M is no retreat phase":             dislodge(Movement, "BUR"),
		"retreat to MOS, which is out of its":    dislodge(Retreats, "MOS"),
		"retreat to BRE, which is occupied":      dislodge(Retreats, "BRE"),
		"has no such province":                   func(p *Position) { p.Units[0].Province = 999 },
		"neither an army nor a fleet":            func(p *Position) { p.Units[0].Type = NoType },
		"A BUD belongs to no power":              func(p *Position) { p.Units[0].Power = 8 },
		"ADR is owned, but is no supply centre":  func(p *Position) { p.Owners[1] = 1 },
		"ANK is owned by no power":               func(p *Position) { p.Owners[4] = 200 },
		"lists 0 owners, and the board needs 76": func(p *Position) { p.Owners = nil },
		"there is no phase W1901M":               func(p *Position) { p.Phase.Season = Winter },
		"the position has no board":              func(p *Position) { p.Board = nil },
	} {
		p := b.Start()
		spoil(p)
		if _, err := Adjudicate(p, Rules{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	p, winter := Standard().Start(), NewPosition(Standard(), Phase{1901, Winter, Adjustments})
	legal := must(MakeLegal(p, Rules{}, nil))
	_, noPower := Adjudicate(p, Rules{}, []Order{{Kind: Hold}})
	_, nobody := Check(p, Rules{}, NoPower, nil)
	_, notMoves := new(Workspace).Try(winter, Rules{}, nil)
	_, missing := Resolve(p, Rules{}, legal[1:])
	_, doubled := SettleConvoys(p, Rules{}, append(legal, legal[0]))
	_, elsewhere := Conclude(winter, Rules{}, legal)
	if i := slices.Index([]error{noPower, nobody, notMoves, missing, doubled, elsewhere}, nil); i >= 0 {
		t.Errorf("call %d gave no error", i+1)
	}
}

func TestWinterDues(t *testing.T) {
	b := Standard()
	p, france, russia := b.Start(), findPower(t, b, "French"), findPower(t, b, "r")
	p.Phase = Phase{1901, Winter, Adjustments}
	p.Owners[findProvince(b, "WAR")], p.Owners[findProvince(b, "SPA")] = france, france
	if p.Adjustment(france) != 2 || p.Owed(france) != 0 || p.CanAct(france) || p.Owed(russia) != -1 || !p.CanAct(russia) {
		t.Errorf("France owes %d and Russia %d", p.Owed(france), p.Owed(russia))
	}
	brest := findProvince(b, "BRE")
	p.Units[slices.IndexFunc(p.Units, func(u Unit) bool { return u.Province == brest })].Province = findProvince(b, "MAO")
	if sites := p.BuildSites(france); p.Owed(france) != 1 || !slices.Equal(sites, []Province{brest}) || len(LegalOrders(p, Rules{}, brest)) != 2 {
		t.Errorf("France owes %d, in %v", p.Owed(france), sites)
	}
}

func TestBuildsNeedHome(t *testing.T) {
	spec := Standard().Spec()
	spec.BuildAnywhere, spec.BuildsNeedHome = true, true
	b := must(NewBoard(spec))
	p, italy := NewPosition(b, Phase{1901, Winter, Adjustments}), findPower(t, b, "Italy")
	clear(p.Owners)
	if p.Owners[findProvince(b, "TUN")] = italy; p.Owed(italy) != 0 {
		t.Error("Italy builds without a home centre")
	}
	if p.Owners[findProvince(b, "ROM")] = italy; p.Owed(italy) != 2 {
		t.Error("Italy cannot build in both Rome and Tunis")
	}
}

func TestWinner(t *testing.T) {
	b := Standard()
	p, russia := b.Start(), findPower(t, b, "Russia")
	if p.Winner(5) != NoPower || p.Winner(4) != russia {
		t.Error("Russia leads with four centres")
	}
	if p.Owners[findProvince(b, "WAR")] = NoPower; p.Winner(3) != NoPower {
		t.Error("a tie has no winner")
	}
	clear(p.Owners)
	if p.Units = p.UnitsOf(russia); p.Winner(18) != russia {
		t.Error("the last power left wins")
	}
}

func TestPhases(t *testing.T) {
	p := must(ParsePhase(" s0001m"))
	for _, want := range []string{"S0001R", "F0001M", "F0001R", "W0001A", "S0002M"} {
		next := p.next()
		if text := string(must(next.MarshalText())); text != want || must(ParsePhase(want)) != next || p.Compare(next) >= 0 {
			t.Errorf("after %s comes %s, want %s", p, next, want)
		}
		p = next
	}
	for _, bad := range []string{"", "SM", "W1901M", "S1901A", "S-1M", "Spring 1901", "S99999999999M"} {
		if _, err := ParsePhase(bad); err == nil {
			t.Errorf("%q was read", bad)
		}
	}
}

func TestAsRead(t *testing.T) {
	b := Standard()
	for written, want := range map[string]string{
		"F PAR - SPA/NC":     "A PAR - SPA",
		"STP/NC - BOT":       "F STP/SC - BOT",
		"F BRE - SPA":        "F BRE - SPA",
		"MAR S F PAR - BUR":  "A MAR S A PAR - BUR",
		"LVP - IRI - BRE":    "A LVP - IRI - BRE",
		"F ANK C CON - SEV":  "F ANK C A CON - SEV",
		"A BUR - BEL VIA":    "A BUR - BEL VIA",
		"MOS B":              "A MOS B",
		"STP/NC B":           "F STP/NC B",
		"BRE B":              "",
		"A PAR - Atlantis":   "",
		"WAIVE":              "WAIVE",
		"BOT - STP":          "F BOT - STP/SC",
		"MOS S F BOT - STP":  "A MOS S F BOT - STP/SC",
		"MOS S BOT - STP/NC": "A MOS S F BOT - STP/NC",
	} {
		p := b.Start()
		p.Units = append(p.Units, must(b.ParseUnit(1, "F BOT")))
		if got := b.FormatOrder(p.AsRead(readOrder(b, 1, written))); got != want {
			t.Errorf("%s reads %q, want %q", written, got, want)
		}
	}
}

func TestWorkspaceReusesItsMemory(t *testing.T) {
	var w Workspace
	d := deal(Standard(), 7)
	if n := testing.AllocsPerRun(5, func() { must(w.Adjudicate(d.pos, Rules{}, d.orders)) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestWorkspacePlaysOnFromItsOwnResult(t *testing.T) {
	var w Workspace
	d := deal(Standard(), 3)
	for p := Standard().Start(); p.Phase.Year < 1906; {
		orders := d.ordersFor(p)
		want := listing(must(Adjudicate(p, Rules{}, orders)))
		result := must(w.Adjudicate(p, Rules{}, orders))
		if got := listing(result); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
		p = result.Next
	}
}
