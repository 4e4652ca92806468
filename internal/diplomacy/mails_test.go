package diplomacy

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

// TestWholeMails reads testdata/mails.txt, whose head explains it.
func TestWholeMails(t *testing.T) {
	var g *game
	var seat movemaker.SeatName
	var before movemaker.Orders
	for line := range strings.Lines(string(must(os.ReadFile("testdata/mails.txt")))) {
		if setting, ok := strings.CutPrefix(line, "@ "); ok {
			parts := strings.Split(setting, " | ")
			g, seat = newGame(t, strings.TrimSpace(parts[2])), movemaker.SeatName(parts[0])
			before = g.mail(seat, parts[1]).Orders
		}
		text, label, ok := strings.Cut(strings.TrimSpace(line), " ==> ")
		if !ok {
			continue
		}
		kind, meant, _ := strings.Cut(label, " ")
		g.onFile[seat] = before
		old := strings.Split(g.filed(seat), ", ")
		g.mail(seat, meant)
		want := strings.Split(g.filed(seat), ", ")
		g.onFile[seat] = before
		reading := g.mail(seat, strings.ReplaceAll(text, "⏎", "\n"))
		got := strings.Split(g.filed(seat), ", ")
		slices.Sort(got)
		slices.Sort(want)
		asks := reading.Doubtful || len(reading.Offers) > 0 || reading.Hint.Question != ""
		switch {
		case slices.ContainsFunc(got, func(o string) bool { return !slices.Contains(old, o) && !slices.Contains(want, o) }):
			t.Errorf("misread: %q filed %q", text, got)
		case !asks && (kind == "ask" || !slices.Equal(got, want)):
			t.Errorf("lost in silence: %q left %q", text, got)
		case asks && kind == "plain":
			t.Errorf("second mail: %q: %q %q", text, append(reading.Offers, reading.Hint), reading.Notes)
		}
	}
}
