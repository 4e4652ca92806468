package diplomacy

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

const (
	twoBuilds = `{"phase": "W1901A", "units": {"FRANCE": ["A SPA", "A POR"], "GERMANY": ["A RUH"], "ITALY": ["A PIE", "A TYR", "F ION"], "TURKEY": ["A BUL"]},
		"centers": {"FRANCE": ["PAR", "MAR", "BRE", "SPA"], "GERMANY": ["MUN"], "ITALY": ["ROM"]}}`
	retreats = `{"phase": "S1902R", "units": {"FRANCE": ["A PAR"], "GERMANY": ["A BUR", "A PIC"]},
		"retreats": {"FRANCE": {"A BUR": ["BEL", "GAS"], "A PIC": ["BEL", "BRE"]}}}`
	channel = `{"phase": "S1902M", "units": {"FRANCE": ["A BRE", "F ENG", "F MAO", "A PAR"], "ENGLAND": ["F NTH", "A PIC"]}}`
)

func TestLaterMailsOverOrdersOnFile(t *testing.T) {
	for _, c := range []struct {
		name, state, setting string
		mails                []string
		filed                string
		taken                int
		doubtful             bool
		note                 string
	}{
		{name: "unit by unit", mails: []string{"A Par - Bur, A Mar - Spa", "A Par - Pic"}, filed: "A PAR - PIC, A MAR - SPA", taken: 1},
		{name: "an illegal order replaces", mails: []string{"A Par - Bur", "A Par - Mos"}, filed: "A PAR - MOS", taken: 1},
		{name: "both of two orders go", mails: []string{"A Par - Bur\nA Par - Gas", "A Par H"}, filed: "A PAR H", taken: 1},
		{name: "a repetition counts once", mails: []string{"A Par - Bur\nParis to Burgundy"}, filed: "A PAR - BUR", taken: 1},
		{name: "nonsense", mails: []string{"A Par - Bur", "A Par - the moon"}, filed: "A PAR - BUR", doubtful: true, note: `"moon" is not on this board`},
		{name: "a choice", mails: []string{"A Par - Bur", "A Par - Gas or Pic"}, filed: "A PAR - BUR", doubtful: true, note: `Write "Army Paris moves to Gascony" or "Army Paris moves to Picardy".`},
		{name: "a condition", mails: []string{"A Par - Bur", "A Par - Gas if Italy agrees"}, filed: "A PAR - BUR", note: "has a condition"},
		{name: "a question", mails: []string{"A Par - Bur", "Should I move Paris to Gascony?"}, filed: "A PAR - BUR", note: "is a question"},
		{name: "a foreign unit", mails: []string{"A Mun - Bur"}, doubtful: true, note: "is German, and takes no orders from France"},
		{name: "no unit", mails: []string{"A Bur - Mun"}, doubtful: true, note: "no unit in Burgundy"},
		{name: "a build in Spring", mails: []string{"A Par - Bur", "Build A Par"}, filed: "A PAR - BUR", doubtful: true, note: "a movement phase takes only"},
		{name: "a typo", mails: []string{"A Par - Burgandy"}, filed: "A PAR - BUR", taken: 1, note: `"Burgandy" was read as "Burgundy"`},
		{name: "a later season below", mails: []string{"A Par - Bur\n\nFor the fall:\nA Par - Gas\nA Mar - Spa"},
			filed: "A PAR - BUR", taken: 1, note: `under "For the fall" were not taken`},
		{name: "a wrong season over all", mails: []string{"Fall 1901:\nA Par - Gas"},
			filed: "A PAR - GAS", taken: 1, doubtful: true, note: `headed "Fall 1901", but were taken for Spring 1901`},
		{name: "the right season", mails: []string{"Spring 1901:\nA Par - Gas"}, filed: "A PAR - GAS", taken: 1},

		{name: "retreats", state: retreats, mails: []string{"A Bur - Gas, A Pic - Bre", "disband Pic"}, filed: "A BUR R GAS, A PIC D", taken: 1},
		{name: "not dislodged", state: retreats, mails: []string{"A Par - Gas"}, doubtful: true, note: "was not dislodged"},

		{name: "builds add up", state: twoBuilds, mails: []string{"Build A Par", "Build F Bre"}, filed: "F BRE B, A PAR B", taken: 1},
		{name: "the same site", state: twoBuilds, mails: []string{"Build A Par, build F Bre", "Build A Bre"}, filed: "A BRE B, A PAR B", taken: 1},
		{name: "the oldest build gives way", state: twoBuilds, mails: []string{"Build A Par", "Build F Bre", "Build F Mar"},
			filed: "F MAR B, F BRE B", taken: 1, note: "no room for A PAR B"},
		{name: "also where the last stands", state: twoBuilds, setting: "SET RULES njudge", mails: []string{"Build A Par", "Build F Bre", "Build F Mar"},
			filed: "F BRE B, F MAR B", taken: 1, note: "no room for A PAR B"},
		{name: "a waiver", state: twoBuilds, mails: []string{"Build A Par, build F Bre", "waive"}, filed: "WAIVE, A PAR B", taken: 1, note: "F BRE B"},
		{name: "an illegal build ousts none", state: twoBuilds, mails: []string{"Build A Par, build F Bre", "Build F Par"},
			filed: "F PAR B, A PAR B, F BRE B", taken: 1},
		{name: "a foreign centre", state: twoBuilds, mails: []string{"Build A Mun"}, doubtful: true, note: "You can build in Brest, Marseilles or Paris."},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newGame(t, c.state, cmp.Or(c.setting, "SET RULES datc"))
			var last movemaker.Reading
			for _, mail := range c.mails {
				last = g.mail("France", mail)
			}
			wantEqual(t, g.filed("France"), c.filed)
			wantEqual(t, fmt.Sprint(last.Taken, last.Doubtful), fmt.Sprint(c.taken, c.doubtful))
			wantText(t, strings.Join(last.Notes, "\n"), c.note)
		})
	}
}

func TestLaterRemovalsOutrankEarlierOnes(t *testing.T) {
	g := newGame(t, twoBuilds)
	g.mail("Italy", "remove Pie, remove Tyr")
	wantText(t, g.play("Italy: remove F Ion").Listing, "Removes the fleet in the Ionian Sea.", "Removes the army in Piedmont.")
}

func TestNonsenseIsAnIllegalOrderWhereThereIsNoOther(t *testing.T) {
	g := newGame(t, "", "SET RULES strict")
	report := g.play("France: Army in Paris to the planet Venus\nF Bre S A Par", "Italy: A Rom - the moon\nA Ven S A Rom")
	wantText(t, fmt.Sprint(report.Rulings), "The French army in Paris was ordered to a place that is not on the board.",
		"had only an illegal order and cannot be supported, so the Italian army in Venice held")
}

func TestOnlyAnOrdersOwnWordsBecomePublic(t *testing.T) {
	g := newGame(t, "")
	report := g.play("France: Dear judge, this is secret.\nParis to Burgundy (a secret stab)\nA Mar - Spa # secret\nF Bre - secret lair",
		"Italy: A Ven H -- secret deal\nA Rom - Apu, my secret plan\nF Nap - Ion // secret")
	wantText(t, fmt.Sprint(report.Rulings), "Paris to Burgundy")
	if public := fmt.Sprint(report, string(g.turns[0].Record.RawMessage)); strings.Contains(public, "secret") {
		t.Errorf("a comment became public: %v", report.Rulings)
	}
}

func TestStrayLines(t *testing.T) {
	reading := newGame(t, "").mail("France", "Hello,\n\nnice weather\nA Par - Bur\nF Bre - the moon\nBob")
	wantEqual(t, fmt.Sprint(reading.Stray), "[0 2 5]")
}

func TestLimitsOfAMail(t *testing.T) {
	g := newGame(t, "")
	_, err := g.position().Read("France", movemaker.Orders{}, strings.Split(strings.Repeat("A Par - Bur\n", maxOrders+1), "\n"))
	wantRefusal(t, err, "255 orders")
	var letter strings.Builder
	for i := range 100 {
		fmt.Fprintf(&letter, "A Par - qqq%dzzz\n", i)
	}
	notes := g.mail("France", letter.String()).Notes
	wantEqual(t, len(notes), maxNotes+1)
	wantText(t, notes[maxNotes], "80 more notes")
}

func TestAttention(t *testing.T) {
	for _, c := range []struct{ state, setting, mail, want string }{
		{"", "", "A Par - Mos", "A PAR - MOS is illegal: Paris does not border Moscow. The army will hold. It can move to Brest, Burgundy, Gascony or Picardy."},
		{"", "", "A Par H", "No order yet for Army Marseilles and Fleet Brest. They will hold."},
		{"", "", "A Par - Gas, A Mar S A Par - Bur", "A MAR S A PAR - BUR will do nothing: your army in Paris is ordered A PAR - GAS."},
		{"", "", "A Par S F Bre, F Bre - Eng", "a moving unit cannot be supported to hold"},
		{"", "", "A Par - Bur, A Mar - Bur", "send two of your units to Burgundy"},
		{"", "", "A Par - Bre", "your fleet in Brest is not ordered away"},
		{"", "", "F Par - Bur", "so the order is taken as A PAR - BUR"},
		{"", "SET RULES njudge", "F Par - Bur", "F PAR - BUR is illegal: the unit in Paris is an army, not a fleet (rule wrong_label: illegal)."},
		{channel, "", "A Par - Bre, A Bre - Par", "change places only by convoy"},
		{channel, "", "A Bre - Lon", "A BRE - LON needs a convoy"},
		{channel, "", "A Bre - Lon, F Eng C A Bre - Wal", "F ENG C A BRE - WAL will do nothing"},
		{channel, "", "A Bre S A Pic - Par", "backs an attack on your army in Paris"},
		{channel, "", "F Mao - Spa", "it must name the coast, Spain (north coast) or Spain (south coast). The fleet"},
		{channel, "SET RULES njudge", "F Mao - Spa", "taken as F MAO - SPA/NC"},
		{channel, "SET RULES njudge", "A Bre - Lon, F Eng C A Bre - Lon", "must name each sea"},
		{retreats, "", "A Bur - Bel, A Pic - Bel", "Both will be destroyed."},
		{retreats, "", "A Bur - Par", "Paris is occupied. The army will be disbanded. It can retreat to Belgium or Gascony."},
		{twoBuilds, "", "Build A Par", "One build is unused"},
		{twoBuilds, "", "Build A Par, build A Bre, build A Mar", `"Build an army in Marseilles" is illegal: France has only two builds`},
	} {
		g := newGame(t, c.state, cmp.Or(c.setting, "SET RULES datc"))
		g.mail("France", c.mail)
		wantText(t, strings.Join(g.sheet("France").Attention, "\n"), c.want)
	}
}

func TestAFullSetNeedsNoAttention(t *testing.T) {
	g := newGame(t, channel)
	g.mail("France", "A Bre - Lon\nF Eng C A Bre - Lon\nF Mao - Spa(sc)\nA Par - Bre")
	sheet := g.sheet("France")
	wantEqual(t, fmt.Sprint(sheet.Complete, sheet.Attention, sheet.Owed), "true []")
	wantEqual(t, sheet.Orders[3], "A PAR - BRE (Army Paris moves to Brest)")
}

func TestWhatASeatOwes(t *testing.T) {
	for _, c := range []struct {
		state                   string
		seat                    movemaker.SeatName
		owed, example, holdings string
	}{
		{"", "France", "orders for Army Marseilles, Army Paris and Fleet Brest", "A MAR - BUR", "You own 3 centres: Brest, Marseilles and Paris."},
		{retreats, "France", "retreats for Army Burgundy and Army Picardy", "A BUR R BEL", "Army Burgundy was dislodged, and may retreat to Belgium or Gascony, or disband."},
		{retreats, "Germany", "", "", "You have Army Burgundy and Army Picardy."},
		{twoBuilds, "France", "2 builds", "A BRE B", "You may build 2 units, in Brest, Marseilles or Paris."},
		{twoBuilds, "Italy", "2 removals", "F ION D", "You must remove 2 units."},
		{twoBuilds, "Germany", "", "", "You own 1 centre: Munich."},
		{twoBuilds, "Turkey", "", "", "You own no centres."},
		{twoBuilds, "Russia", "", "", "You have no units. You own no centres."},
	} {
		g := newGame(t, c.state)
		sheet := g.sheet(c.seat)
		wantEqual(t, sheet.Owed+"; "+sheet.Example, c.owed+"; "+c.example)
		wantText(t, sheet.Holdings, c.holdings)
		wantEqual(t, sheet.Complete, c.owed == "")
		wantEqual(t, g.position().Standing().Of(c.seat).Owes, c.owed != "")
	}
}

func TestAConfirmationPastedBackGivesTheSameOrders(t *testing.T) {
	g := newGame(t, "")
	for range 12 {
		p := g.position()
		for _, seat := range p.Seats() {
			g.onFile[seat.Name] = must(p.Decide(seat.Name, "", 3)).Orders
			lines := g.sheet(seat.Name).Orders
			pasted := must(p.Read(seat.Name, movemaker.Orders{}, lines))
			wantEqual(t, fmt.Sprint(must(p.Review(seat.Name, pasted.Orders)).Orders, pasted.Notes), fmt.Sprint(lines, []string{}))
		}
		g.play()
	}
}

func TestNoOrderIsAdvisedToAPowerThatOwesNone(t *testing.T) {
	reading := newGame(t, retreats).mail("Germany", "If not, my next move is Burgundy to Paris")
	if notes := strings.Join(reading.Notes, "\n"); strings.Contains(notes, "retreats to") {
		t.Errorf("the notes advise a retreat:\n%s", notes)
	}
}
