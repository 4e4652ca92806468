package mancala

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/movemaker/conformance"
	"pbem.example/judge/templates"
)

func start(t testing.TB, setup ...string) position {
	t.Helper()
	return conformance.Start(t, New(templates.Builtin()), setup...).(position)
}

func TestConformance(t *testing.T) { conformance.Run(t, New(templates.Builtin())) }

func TestSowing(t *testing.T) {
	for name, c := range map[string]struct {
		setup        string
		south, north []uint8 // three pits and the store
		pit, want    string
	}{
		"into the store, and again":  {"SET STORES own", []uint8{3, 1, 1, 0}, []uint8{1, 1, 1, 0}, "1", "[0 2 2 1] [1 1 1 0] South"},
		"past the rival's store":     {"SET STORES own", []uint8{1, 1, 5, 0}, []uint8{1, 1, 1, 0}, "3", "[2 1 0 1] [2 2 2 0] North"},
		"into the rival's store":     {"SET STORES both", []uint8{1, 1, 5, 0}, []uint8{1, 1, 1, 0}, "3", "[1 1 0 1] [2 2 2 1] North"},
		"a capture":                  {"SET CAPTURE normal", []uint8{1, 0, 1, 0}, []uint8{1, 4, 1, 0}, "1", "[0 0 1 5] [1 0 1 0] North"},
		"nothing opposite":           {"SET CAPTURE normal", []uint8{1, 0, 1, 0}, []uint8{1, 0, 1, 0}, "1", "[0 1 1 0] [1 0 1 0] North"},
		"an empty capture":           {"SET CAPTURE empty", []uint8{1, 0, 1, 0}, []uint8{1, 0, 1, 0}, "1", "[0 0 1 1] [1 0 1 0] North"},
		"no captures":                {"SET CAPTURE none", []uint8{1, 0, 1, 0}, []uint8{1, 4, 1, 0}, "1", "[0 1 1 0] [1 4 1 0] North"},
		"a lap back to the same pit": {"SET CAPTURE normal", []uint8{7, 0, 0, 0}, []uint8{1, 1, 1, 0}, "1", "[0 1 1 4] [2 2 0 0] North"},
		"the rest are swept":         {"SET CAPTURE normal", []uint8{0, 0, 1, 0}, []uint8{1, 4, 1, 0}, "3", "[0 0 0 1] [0 0 0 6] North"},
		"a forced reply is played":   {"SET CAPTURE none", []uint8{1, 1, 1, 0}, []uint8{2, 0, 0, 0}, "1", "[0 2 1 0] [0 1 1 0] South"},
	} {
		p := start(t, "SET PITS 3", c.setup)
		copy(p.board.rows[0][:], c.south)
		copy(p.board.rows[1][:], c.north)
		next := conformance.Play(t, p, c.pit).Next.(position)
		if got := fmt.Sprint(next.row(0), next.row(1), " ", next.board.mover.name()); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	p := start(t)
	for want, mails := range map[string][]string{
		"pit 3 (sows 4 seeds)": {
			"3", " 3. ", "Pit 3 please", "PIT3", "#3", "three", "the third pit", "I’ll play 3!", "My move: 3", "Move 1: 3", "*3*", "３", "\ufeff3\r", "(3)",
			"Hi Ann, 3", "3 - good luck", "3 🙂", "That was close. I'll sow pit 3, and we shall see.", "3\npit 3", "pit 3 (sows 4 seeds)", "no. 3",
			"Hello,\n\n3\n\nYour pit 5 looks dangerous\nBob\n5, Acacia Avenue\n555 1234\n06 12 34 56 78", "3\n-- \n4", "> 4\n3", "3\nGood one",
		},
		"":                           {"Nice one", "+1 555 0100", "42", "See you at 6:00", "25.12.2026", "First, hello"},
		"more than one move":         {"3\n4", "3 or 4", "3, 4", "3\nActually, make that 4", "3 then 5"},
		"no line gives one plainly":  {"pit 3?", "not pit 3", "pit c", "( 4)( 4)( 4)", "Should I play 3? Hmm"},
		"There is no pit 7":          {"7"},
		"may play pit 1, 2, 3, 4, 5": {"0", "pit 42"},
	} {
		for _, mail := range mails {
			reading, _ := p.Read("South", movemaker.Orders{}, strings.Split(mail, "\n"))
			sheet, _ := p.Review("South", reading.Orders)
			got := strings.Join(append(sheet.Orders, reading.Notes...), "\n")
			if !strings.Contains(got, want) || want == "" && got != "" || reading.Doubtful != (len(reading.Notes) > 0) {
				t.Errorf("%q gave %q (doubtful: %v), want %q", mail, got, reading.Doubtful, want)
			}
		}
	}
}

func TestARefusedMoveGetsTheLegalOnes(t *testing.T) {
	p := conformance.Play(t, start(t), "3").Next
	for seat, want := range map[movemaker.SeatName]string{"South": "pit 3 is empty", "North": "not your turn"} {
		reading, _ := p.Read(seat, movemaker.Orders{}, []string{"3"})
		note := strings.Join(reading.Notes, "")
		if reading.Taken != 0 || !strings.Contains(note, want) || !strings.Contains(note, "pit 1, 2, 4, 5 or 6") || reading.Doubtful != (seat == "South") {
			t.Errorf("%s got %+v", seat, reading)
		}
	}
}

func TestAMissedMoveForfeits(t *testing.T) {
	standing := conformance.Play(t, start(t)).Next.Standing()
	if !standing.Over || !slices.Equal(standing.Winners, []movemaker.SeatName{"North"}) {
		t.Errorf("got %+v", standing)
	}
}

func TestOptions(t *testing.T) {
	maker := New(templates.Builtin())
	rules, _ := maker.Rules("mancala", movemaker.Rules{})
	for line, want := range map[string]string{"SET PITS 11": "from 1 to 10", "SET SEEDS": "from 1 to 12", "SET CAPTURE all": "normal, empty or none"} {
		if _, err := conformance.Command(t, maker, rules, line); !errors.As(err, new(movemaker.Refusal)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", line, err)
		}
	}
	changed, _ := conformance.Command(t, maker, rules, "SET CAPTURE = None")
	kept, _ := maker.Rules("mancala", changed.Rules)
	if answer, err := conformance.Command(t, maker, kept, "RULES"); !strings.Contains(answer.Text, "Nothing is ever captured") {
		t.Errorf("RULES gave %q, %v", answer.Text, err)
	}
}

func TestBoard(t *testing.T) {
	const want = `North 6   5   4   3   2   1
    ( 4)( 4)( 4)( 4)( 5)( 5)
[ 0]                        [ 1]
    ( 4)( 4)( 4)( 4)( 0)( 5)
      1   2   3   4   5   6 South

Stores: North 0, South 1.
North to move.`
	if got := conformance.Play(t, start(t), "5").Report.Listing; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheTenthPitsNumberStandsApart(t *testing.T) {
	const want = "North\n     10   9   8   7   6   5   4   3   2   1\n    ( 4)"
	if got := start(t, "SET PITS 10").Describe(movemaker.Label{}).Listing; !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

// contest plays two styles against each other, and returns South's margin.
func contest(t testing.TB, p position, styles [2]movemaker.Style, seed uint64) (margin int, stories []string) {
	for !p.over() {
		mover := p.board.mover
		advice, err := p.Decide(mover.name(), styles[mover], seed)
		if err != nil {
			t.Fatal(err)
		}
		played, err := p.Play(movemaker.Label{}, map[movemaker.SeatName]movemaker.Orders{mover.name(): advice.Orders})
		if err != nil || played.Next.(position).forfeit {
			t.Fatalf("the computer's move was not played: %v", err)
		}
		p, stories = played.Next.(position), append(stories, played.Report.Story...)
	}
	return p.rules.lead(&p.board, 0), stories
}

func TestDeeperSearchWins(t *testing.T) {
	p, wins := start(t), 0
	for seed := range uint64(20) {
		margin, stories := contest(t, p, [2]movemaker.Style{easy, normal}, seed)
		if margin < 0 {
			wins++
		}
		if len(slices.Compact(slices.Clone(stories))) != len(stories) {
			t.Errorf("a story was told twice running: %q", stories)
		}
	}
	if wins < 17 {
		t.Errorf("normal, moving second, beat easy in %d of 20 games", wins)
	}
}

func TestHardPlaysSmallBoardsPerfectly(t *testing.T) {
	if margin, _ := contest(t, start(t, "SET PITS 2", "SET SEEDS 6"), [2]movemaker.Style{hard, hard}, 1); margin != 8 {
		t.Errorf("the margin is %d, want 8", margin)
	}
}

func BenchmarkHardMove(b *testing.B) {
	p := start(b)
	for b.Loop() {
		if _, err := p.Decide("South", hard, 1); err != nil {
			b.Fatal(err)
		}
	}
}
