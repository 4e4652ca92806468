package duel

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/movemaker/conformance"
	"pbem.example/judge/internal/smallgame"
	"pbem.example/judge/templates"
)

func start(t testing.TB, setup ...string) position {
	t.Helper()
	return conformance.Start(t, New(templates.Builtin()), setup...).(position)
}

// outcome words a position as the table in the manual does.
func outcome(p position) string {
	var facts []string
	for _, f := range p.fight.Fighters {
		for word, holds := range map[string]bool{"falls": f.Fallen, "stunned": f.Stunned, "forfeits": f.Forfeit} {
			if holds {
				facts = append(facts, fmt.Sprint(f.Seat, " ", word))
			}
		}
	}
	if p.fight.BackedOff {
		facts = append(facts, "backed off")
	}
	if p.fight.SideOn {
		facts = append(facts, "side on")
	}
	if len(facts) == 0 {
		return "no change"
	}
	return strings.Replace(strings.Join(facts, ", "), "Red falls, Blue falls", "both fall", 1)
}

func TestConformance(t *testing.T) { conformance.Run(t, New(templates.Builtin())) }

func TestAllPairsAsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/games.md")
	if err != nil {
		t.Fatal(err)
	}
	p := start(t)
	for _, red := range actionsIn(p.fight.stance) {
		cells := []string{"**" + string(red) + "**"}
		for _, blue := range actionsIn(p.fight.stance) {
			played := conformance.Play(t, p, string(red), string(blue))
			cells = append(cells, outcome(played.Next.(position)))
		}
		if row := "| " + strings.Join(cells, " | ") + " |"; !strings.Contains(string(manual), row) {
			t.Errorf("the manual has no row\n%s", row)
		}
	}
}

func TestFights(t *testing.T) {
	for _, c := range []struct{ setup, rounds, want, winners string }{
		{"SET RANGE melee", "big swipe/parry; low slash/dash back", "Blue falls", "[Red]"},
		{"SET RANGE melee", "big swipe/parry; parry/; parry/low slash", "no change", "[]"},
		{"SET RANGE melee", "big swipe/parry; /", "Red forfeits, Blue stunned", "[Blue]"},
		{"SET RANGE melee", "sidestep/dash back; move in/parry", "no change", "[]"},
		{"SET RANGE melee", "sidestep/parry; dash back/parry", "backed off, side on", "[]"},
		{"SET RANGE melee", "low slash/high slash", "both fall", "[Red Blue]"},
		{"SET RANGE melee", "high slash/", "Blue forfeits", "[Red]"},
		{"SET RANGE melee", "/", "Red forfeits, Blue forfeits", "[Red Blue]"},
		{"SET RANGE apart", "move in/dash back", "backed off", "[]"},
		{"SET RANGE apart", "move in/sidestep", "side on", "[]"},
		{"SET RANGE apart", "move in/big swipe", "Red falls, backed off", "[Blue]"},
		{"SET ROUNDS 2", "parry/parry; parry/parry", "no change", "[Red Blue]"},
		{"SET CLASH on", "low slash/low slash", "no change", "[]"},
		{"SET CLASH on", "low slash/high slash", "both fall", "[Red Blue]"},
	} {
		p := start(t, c.setup)
		for round := range strings.SplitSeq(c.rounds, "; ") {
			played := conformance.Play(t, p, strings.Split(round, "/")...)
			p = played.Next.(position)
			for i, seat := range p.Standing().Seats {
				if seat.Owes != (!p.fight.Over && !p.fight.Fighters[i].Stunned) {
					t.Errorf("%s: %+v", c.rounds, seat)
				}
			}
		}
		if got, winners := outcome(p), fmt.Sprint(p.Standing().Winners); got != c.want || winners != c.winners {
			t.Errorf("%s, %s: got %s, won by %s", c.setup, c.rounds, got, winners)
		}
	}
}

func TestActionsAsPeopleWriteThem(t *testing.T) {
	melee := start(t)
	apart, stunned := start(t, "SET RANGE apart"), conformance.Play(t, melee, "parry", "swipe").Next
	for _, c := range []struct {
		p     movemaker.Position
		want  string
		mails []string
	}{
		{melee, "high slash (", []string{"High Slash!", "I'll slash high", "high-slash please", "high", "En garde! High slash.\n\nHarry", "high slash\nNice parry last time"}},
		{melee, "move in (", []string{"I move in", "MOVE IN", "advance"}},
		{melee, "dash back (", []string{"dash back", "Round 1: back off"}},
		{melee, "sidestep (", []string{"side step", "I will sidestep this time"}},
		{melee, "", []string{"Barry", "High time we started", "555 1234"}},
		{melee, "more than one move", []string{"parry\nno wait, sidestep", "parry or swipe"}},
		{melee, "either high or low", []string{"slash"}},
		{melee, "no line gives one plainly", []string{"pary", "hihg slash", "I won't parry", "big slash"}},
		{apart, "Choose big swipe, parry, sidestep, dash back or move in.", []string{"low slash"}},
		{stunned, "You are stunned", []string{"parry"}},
	} {
		for _, mail := range c.mails {
			reading, _ := c.p.Read("Red", movemaker.Orders{}, strings.Split(mail, "\n"))
			sheet, _ := c.p.Review("Red", reading.Orders)
			if got := strings.Join(append(sheet.Orders, reading.Notes...), "\n"); !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("%q gave %q, want %q", mail, got, c.want)
			}
		}
	}
}

func decide(t *testing.T, p position, style movemaker.Style, seed uint64) smallgame.Move {
	t.Helper()
	advice, err := p.Decide("Red", style, seed)
	action, _ := smallgame.Filed(advice.Orders, p.legal(0))
	if err != nil || action == "" {
		t.Fatalf("no legal action: %+v, %v", advice, err)
	}
	return action
}

func TestTheComputerFinishesAStunnedOpponent(t *testing.T) {
	p := conformance.Play(t, start(t), "big swipe", "parry").Next.(position)
	for seed := range uint64(100) {
		if action := decide(t, p, cautious, seed); strike(action, reeling, false) != hit {
			t.Fatalf("it chose %s", action)
		}
	}
}

func TestTheComputerAnswersAHabit(t *testing.T) {
	p := start(t)
	for habit, answers := range map[smallgame.Move]string{parry: "big swipe", sidestep: "big swipe", bigSwipe: "high slash, low slash"} {
		p.fight.Fighters[1].Habits = map[smallgame.Move]int{habit: 8}
		for seed := range uint64(50) {
			if action := decide(t, p, normal, seed); !strings.Contains(answers, string(action)) {
				t.Errorf("against %s it chose %s", habit, action)
			}
		}
	}
}

func TestTheComputerVariesItsActions(t *testing.T) {
	p := start(t)
	p.fight.Fighters[0].Habits = map[smallgame.Move]int{highSlash: 3}
	chosen := map[smallgame.Move]int{}
	for seed := range uint64(400) {
		chosen[decide(t, p, normal, seed)]++
	}
	if len(chosen) < 5 || chosen[lowSlash] <= chosen[highSlash] {
		t.Errorf("it chose %v", chosen)
	}
}
