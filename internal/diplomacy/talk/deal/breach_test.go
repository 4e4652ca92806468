package deal

import (
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestBreaches(t *testing.T) {
	t.Parallel()
	b := adj.Standard()
	france, germany := must(notation.FindPower(b, "France")), must(notation.FindPower(b, "Germany"))
	pos := adj.NewPosition(b, adj.Phase{Year: 1902})
	for owner, units := range map[adj.Power]string{france: "A BUR,A PIC,F ENG", germany: "A RUH,A BEL,A PAR"} {
		for written := range strings.SplitSeq(units, ",") {
			pos.Units = append(pos.Units, must(b.ParseUnit(owner, written)))
		}
	}
	order := func(text string) adj.Order {
		o := must(notation.ParseOrder(b, adj.NoPower, text))
		o.Unit, _ = pos.UnitAt(o.Unit.Province)
		o.Target, _ = pos.UnitAt(o.Target.Province)
		o.Power = o.Unit.Power
		return o
	}
	out := func(by adj.Power, at string) Term {
		return Term{Kind: KeepOut, By: by, Province: must(b.ParsePlace(at)).Province}
	}
	peace := Term{Kind: Peace}
	const kept, slip, betrayal = "kept", "slip", "betrayal"
	for name, c := range map[string]struct {
		terms        Terms
		played, want string
	}{
		"a move into a centre":         {Terms{peace}, "A BUR - MUN", betrayal},
		"a move on a unit":             {Terms{peace}, "A BUR - RUH,A RUH H", betrayal},
		"a support against a unit":     {Terms{peace}, "F ENG S A PIC - BEL,A BEL H", betrayal},
		"following a unit":             {Terms{peace}, "A BUR - RUH,A RUH - HOL", kept},
		"meeting a unit head on":       {Terms{peace}, "A BUR - RUH,A RUH - BUR", betrayal},
		"retaking its own centre":      {Terms{peace}, "A PIC - PAR,A PAR H", kept},
		"helping the partner home":     {Terms{peace}, "A BUR S A RUH - MUN", kept},
		"an agreed move":               {Terms{peace, Give(order("A BUR - MUN"))}, "A BUR - MUN", kept},
		"a ceded centre":               {Terms{peace, out(germany, "MUN")}, "A BUR - MUN", kept},
		"entering a province":          {Terms{out(adj.NoPower, "GAS")}, "A BUR - GAS", betrayal},
		"the partner's promise":        {Terms{out(germany, "GAS")}, "A BUR - GAS", kept},
		"a support withheld":           {Terms{Give(order("A PIC S A BEL"))}, "A PIC H", betrayal},
		"a support by another unit":    {Terms{Give(order("A PIC S A BEL"))}, "A PIC H,F ENG S A BEL", kept},
		"another move than was said":   {Terms{Give(order("A BUR - GAS"))}, "A BUR - MAR", slip},
		"a support in place of a hold": {Terms{Give(order("A BUR H"))}, "A BUR S A PIC", kept},
	} {
		var played []adj.Order
		for text := range strings.SplitSeq(c.played, ",") {
			played = append(played, order(text))
		}
		got := kept
		for _, breach := range c.terms.Breaches(pos, played, france, germany) {
			got = map[bool]string{false: slip, true: betrayal}[breach.Grave()]
		}
		if got != c.want {
			t.Errorf("%s is %s, want %s", name, got, c.want)
		}
	}
}
