package cli

import (
	"context"
	"io"
	"strings"
	"testing"

	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/movemaker"
)

func TestDemo(t *testing.T) {
	t.Parallel()
	out := newOperator(t, "code = 'EU'").run("demo --years 1", "S1901M  ", "F1901M  ", "Subject: EU:vienna - F1901M Results", "Centres: Austria")
	if strings.Contains(out, "\nS1902M") {
		t.Errorf("the demo played on:\n%s", out)
	}
}

// TestSoloByMail has one power attack while the others hold.
func TestSoloByMail(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a whole game")
	}
	t.Parallel()
	const victor = "Germany"
	strategy := func(position movemaker.Position, seat movemaker.SeatName) (movemaker.Orders, error) {
		if seat == victor || position.Phase().Clock != movemaker.Move {
			return demo.Advised(uint64(position.Phase().Year))(position, seat)
		}
		reading, err := position.Read(seat, movemaker.Orders{}, []string{"ALL HOLD"})
		return reading.Orders, err
	}
	env := &environment{stdout: io.Discard, stderr: t.Output(), configFile: newOperator(t, "").config}
	mailtest.Must(t, env.atScratchTable(t.Context(), func(_ context.Context, table *demo.Table) error {
		for !table.Position.Standing().Over && table.Position.Phase().Year < 1940 {
			if _, err := table.Play(mailtest.Context(t), strategy); err != nil {
				return err
			}
		}
		end := table.Position.Standing()
		if len(end.Winners) != 1 || end.Winners[0] != victor || end.Of(victor).Score < 18 {
			t.Errorf("in %s the game stands at %+v", table.Position.Phase().Name, end)
		}
		for _, p := range table.Players {
			if !strings.Contains(p.Report.Text, "The game is over") {
				t.Errorf("%s was last sent:\n%s", p.Seat, p.Report.Text)
			}
		}
		t.Log("won in", table.Position.Phase().Name)
		return nil
	}))
}
