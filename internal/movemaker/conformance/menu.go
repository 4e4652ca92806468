package conformance

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
)

// checkMenu checks that every listed order is filed as itself, and that as many as
// are due make a full legal set.
func (g *game) checkMenu(p movemaker.Position, seat movemaker.SeatStanding) {
	t, none := g.t, movemaker.Orders{}
	_, teaches := g.maker.(movemaker.Teacher) // and so wants the right orders, not just legal ones
	menu := must(p.Menu(seat.Seat, none))(t)
	if (menu.Due > 0) != seat.Owes || menu.Due > len(menu.Decisions) {
		t.Fatalf("%s: %+v has the menu %+v", p.Phase().ID, seat, menu)
	}
	var lines []string
	for i, decision := range menu.Decisions {
		for _, o := range decision.Orders {
			g.checkText(o.Notation, o.Words)
			reading := must(p.Read(seat.Seat, none, []string{o.Notation}))(t)
			if reading.Taken != 1 || reading.Doubtful || len(reading.Offers) > 0 {
				t.Errorf("%s: the listed order %q reads as %+v", p.Phase().ID, o.Notation, reading)
			}
			// Finding an order again costs a whole menu, so only each decision's last is tried.
			if o == decision.Orders[len(decision.Orders)-1] &&
				!slices.ContainsFunc(must(p.Menu(seat.Seat, reading.Orders))(t).Decisions, func(d movemaker.Decision) bool { return d.Filed == o }) {
				t.Errorf("%s: the menu does not show %q on file", p.Phase().ID, o.Notation)
			}
		}
		if i >= len(menu.Decisions)-menu.Due {
			lines = append(lines, decision.Orders[0].Notation)
		}
	}
	if sheet := must(p.Review(seat.Seat, must(p.Read(seat.Seat, none, lines))(t).Orders))(t); !sheet.Complete && !teaches {
		t.Errorf("%s: %q from the menu leave the sheet %+v", p.Phase().ID, lines, sheet)
	}
}
