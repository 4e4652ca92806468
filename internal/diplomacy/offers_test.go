package diplomacy

import (
	"strings"
	"testing"
)

func TestOffersKeepTheMeaning(t *testing.T) {
	const (
		moving   = `{"phase": "S1902M", "units": {"FRANCE": ["A GAS", "F BRE", "F MAO", "A BUL"]}}`
		fleeing  = `{"phase": "S1902R", "units": {"GERMANY": ["A BUR"]}, "retreats": {"FRANCE": {"A BUR": ["PIC", "PAR"]}}}`
		building = `{"phase": "W1901A", "units": {"FRANCE": ["A SPA", "A PAR"]}, "centers": {"FRANCE": ["PAR", "MAR", "BRE", "SPA"]}}`
		removing = `{"phase": "W1901A", "units": {"FRANCE": ["A SPA", "A PAR"]}, "centers": {"FRANCE": ["PAR"]}}`
	)
	// An offer is given by its order, or else by its unit and a question mark.
	for _, c := range []struct{ state, onFile, mail, filed, offers string }{
		{fleeing, "", "not again. retreat to picardy. hmm no, paris", "", "A BUR R PAR"},
		{moving, "", "gascony goes to marseilles, no wait, to paris", "", "A GAS - PAR"},
		{moving, "", "gascony goes to marseilles. nah, to paris", "", "A GAS - PAR"},
		{moving, "", "gascony goes to marseilles. no, not paris", "A GAS - MAR", ""},
		{moving, "", "Bul-Rum\nwait no, not Rumania, Greece", "", "A BUL - GRE"},
		{moving, "", "Bul-Rum\nwait no, not Rumania, Albania", "", "BUL?"},
		{building, "", "build an army in brest. hmm no, marseilles", "", "A MAR B"},
		{removing, "", "remove paris. hmm no, spain", "", "A SPA D"},
		{moving, "Gas - Por", "mao convoys it obv", "A GAS - POR", "MAO?"},
		{building, "", "An army in Brest, please. Apologies - make that a fleet.", "", "F BRE B"},
		{`{"phase": "W1901A", "units": {"FRANCE": ["A SPA"]}, "centers": {"FRANCE": ["PAR", "BRE", "SPA"]}}`, "", "Can I have a new boat in Brest and a soldier in Paris please?", "F BRE B, A PAR B", ""},
		{moving, "Gas - Par", "gas to mar actually.", "A GAS - MAR", ""},
		{`{"phase": "F1901M", "units": {"FRANCE": ["A UKR", "A WAR"]}}`, "", "Ukraine to Rumania. Warsaw should try Galicia again.", "A UKR - RUM", "A WAR - GAL"},
		{moving, "", "brest goes anywhere but the channel", "", "BRE?"},
		{moving, "", "leave the atlantic one alone", "", "MAO?"},
		{fleeing, "", "is my army dead? what does disband mean", "", ""},
		{building, "Build F Bre", "and an army in the other one", "F BRE B", "?"},
		{moving, "Gas - Par, Bre - Eng, Mao - Por", "all others hold", "A GAS - PAR, F BRE - ENG, F MAO - POR, A BUL H", ""},
	} {
		t.Run(c.mail, func(t *testing.T) {
			g := newGame(t, c.state)
			g.mail("France", c.onFile)
			var offers []string
			for _, o := range g.mail("France", c.mail).Offers {
				if o.Line == "" {
					o.Line = strings.ToUpper(o.Unit) + "?"
				}
				offers = append(offers, o.Line)
			}
			wantEqual(t, g.filed("France"), c.filed)
			wantEqual(t, strings.Join(offers, ", "), c.offers)
		})
	}
}
