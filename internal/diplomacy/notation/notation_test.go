package notation

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
)

// These are in stored games, so each must read back for good.
func TestStoredOrdersReadBack(t *testing.T) {
	b := adj.Standard()
	for text, kind := range map[string]adj.OrderKind{
		"": adj.NoOrder, "WAIVE": adj.Waive, "A PAR H": adj.Hold, "U PAR - BUR": adj.Move, "F MAO - SPA/NC": adj.Move,
		"A LON - BEL VIA": adj.Move, "A LON - ENG - MAO - POR": adj.Move, "A BUR R GAS": adj.Retreat, "A BUR R ENG - LON VIA": adj.Retreat,
		"F:A MAR S I:U VEN": adj.SupportHold, "A MAR S A PAR - BUR": adj.SupportMove, "F NTH C A LON - BEL": adj.Convoy,
		"A BUR D": adj.Disband, "F STP/NC B": adj.Build, "U PAR ?": adj.Nonsense, "A PAR - ?": adj.NonsenseMove,
	} {
		o, err := ParseOrder(b, 1, text)
		if back := FormatOrder(b, o); err != nil || o.Kind != kind || back != text {
			t.Errorf("%q read as a %s, %q: %v", text, o.Kind, back, err)
		}
	}
	for _, text := range []string{"PAR H", "A PAR", "A XYZ H", "A PAR H H", "Z:A PAR H", "F NTH C A LON"} {
		if _, err := ParseOrder(b, 1, text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func TestOpeningPositionsReadBack(t *testing.T) {
	for _, b := range adj.Boards() {
		named := FromPosition(b.Start())
		p, err := ToPosition(b, named)
		if err != nil || fmt.Sprint(FromPosition(p)) != fmt.Sprint(named) || len(p.Units) != len(b.Start().Units) {
			t.Errorf("%s: %v", b.Name(), err)
		}
	}
}

func TestImpossiblePositionsAreNamed(t *testing.T) {
	for fields, want := range map[string]string{
		`"phase": "S1901A"`:                                     "phase: ",
		`"units": {"PRUSSIA": ["A BER"]}`:                       `units: unknown power "PRUSSIA": the powers are Austria`,
		`"units": {"FRANCE": ["PAR"]}`:                          `units: France: "PAR" is not a unit`,
		`"units": {"FRANCE": ["F PAR"]}`:                        "F PAR is impossible",
		`"units": {"FRANCE": ["A BUR"], "ITALY": ["A BUR"]}`:    "Burgundy",
		`"centers": {"FRANCE": ["PAR"], "ITALY": ["PAR"]}`:      "centers: Italy: Paris is also given to France",
		`"centers": {"FRANCE": ["BUR"]}`:                        "BUR is owned",
		`"retreats": {"FRANCE": {"A BUR": ["GAS", "NOWHERE"]}}`: `retreats: France: unknown province "NOWHERE"`,
	} {
		named := Position{Phase: "S1901M"}
		if err := json.Unmarshal([]byte("{"+fields+"}"), &named); err != nil {
			t.Fatal(err)
		}
		if _, err := ToPosition(adj.Standard(), named); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}
