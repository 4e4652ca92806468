package diplomacy_test

import (
	"fmt"
	"strings"
	"testing"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/movemaker/conformance"
	"pbem.example/judge/templates"
)

func TestMenuOfRetreatsBuildsAndRemovals(t *testing.T) {
	maker, err := diplomacy.New(templates.Builtin(), diplomacy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	expect := func(p movemaker.Position, seat movemaker.SeatName, filed, want string) {
		t.Helper()
		reading, _ := p.Read(seat, movemaker.Orders{}, []string{filed})
		menu, err := p.Menu(seat, reading.Orders)
		parts := []string{fmt.Sprint(menu.Due)}
		for _, d := range menu.Decisions {
			var orders []string
			for _, o := range d.Orders {
				orders = append(orders, strings.TrimSpace(fmt.Sprint(o.Action, " ", o.To)))
			}
			parts = append(parts, fmt.Sprintf("%s [%s] %s", d.Name, d.Filed.Notation, strings.Join(orders, ", ")))
		}
		if got := strings.Join(parts, "; "); got != want || err != nil {
			t.Errorf("%s has the menu\n%s, %v; want\n%s", seat, got, err, want)
		}
	}
	// The seats are Austria, England, France, Germany, Italy, Russia and Turkey.
	p := conformance.Play(t, conformance.Start(t, maker), "", "", "", "", "A VEN - TYR; A ROM - VEN", "F STP - BOT").Next
	p = conformance.Play(t, p, "", "", "", "", "A TYR - TRI; A VEN S A TYR - TRI", "F BOT - SWE").Next
	expect(p, "Austria", "F TRI - ALB", "1; Fleet Trieste [F TRI R ALB] retreat ADR, retreat ALB, disband")
	expect(p, "France", "", "0")
	p = conformance.Play(t, p, "F TRI R ALB").Next
	expect(p, "Austria", "remove A BUD", "1; Fleet Albania [] disband; Army Budapest [A BUD D] disband; Army Vienna [] disband")
	expect(p, "Russia", "waive", "1; St Petersburg [] army STP, fleet STP/NC, fleet STP/SC;  [WAIVE] waive")
}
