package diplomacy

import "testing"

func TestShortestAdjustments(t *testing.T) {
	const winter = `{"phase":"W1901A","units":{"FRANCE":["A PAR"],"GERMANY":["A BER","A KIE","A MUN","A RUH"]}}`
	for _, c := range []struct{ france, germany, wantFrance, wantGermany string }{
		{"B F Bre\nw", "A Ruh", "F BRE B, WAIVE", "A RUH D"},
		{"B F Bre\nB A Mar\n\nW", "A Ber\nA Kie\nA Mun", "F BRE B, A MAR B", ""},
		{"Two armies please.", "", "A BRE B, A MAR B", ""},
		{"One army", "", "", ""},
		{"", "Keep:\nA Ber", "", ""},
	} {
		g := newGame(t, winter)
		g.mail("France", c.france)
		g.mail("Germany", c.germany)
		wantEqual(t, g.filed("France"), c.wantFrance)
		wantEqual(t, g.filed("Germany"), c.wantGermany)
	}
}
