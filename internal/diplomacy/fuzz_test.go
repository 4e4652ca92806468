package diplomacy

import (
	"errors"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker"
)

// FuzzOrderMails follows two mails from the reading to the report, and then
// out through an export and back.
func FuzzOrderMails(f *testing.F) {
	states, presets := []string{channel, retreats, twoBuilds}, adj.Presets()
	for i := range uint8(len(states) * len(presets)) {
		f.Add(i, "A Bre-Eng-Lon\nF Eng C A Bre - Lon\nF Mao - Spa\nBuild F Bre\nA Bur R Bel\nA Par - Venus",
			"A Pic - Bel via convoy; waive; F Mao S English A Pic - Bre; disband Bur\nbuild Mar\nall hold")
	}
	maker := newGame(f, "").maker
	f.Fuzz(func(t *testing.T, setup uint8, first, second string) {
		g := newGame(t, states[int(setup)%len(states)], "SET RULES "+presets[int(setup)%len(presets)].Name)
		g.maker = maker
		for _, mail := range []string{first, second} {
			before := g.onFile["France"]
			reading, err := g.position().Read("France", before, strings.Split(mail, "\n"))
			if errors.As(err, new(movemaker.Refusal)) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			if reading.Taken == 0 {
				wantEqual(t, string(reading.Orders.RawMessage), string(before.RawMessage))
			}
			g.onFile["France"] = reading.Orders
			sheet := g.sheet("France")
			wantEqual(t, sheet.Complete, sheet.Owed == "")
		}
		g.play()
		if _, err := g.maker.Import("", g.export(false)); err != nil {
			t.Error(err)
		}
	})
}
