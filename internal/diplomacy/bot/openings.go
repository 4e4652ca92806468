package bot

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
)

// opening is a well-known first Spring on the standard board.
type opening struct {
	power   string
	share   float64 // of its power's games, in percent
	against string  // the power that it plainly threatens, if any
	orders  string
}

func openings() []opening {
	return []opening{
		{"Austria", 48, "", "A VIE - GAL, A BUD - SER, F TRI - ALB"},
		{"Austria", 20, "", "A VIE - TRI, A BUD - SER, F TRI - ALB"},
		{"Austria", 20, "Italy", "A VIE - GAL, A BUD - SER, F TRI - VEN"},
		{"Austria", 12, "", "A VIE - BUD, A BUD - SER, F TRI - ALB"},
		{"England", 35, "", "F EDI - NWG, F LON - NTH, A LVP - YOR"},
		{"England", 25, "", "F EDI - NWG, F LON - NTH, A LVP - EDI"},
		{"England", 25, "France", "F EDI - NTH, F LON - ENG, A LVP - YOR"},
		{"England", 15, "France", "F EDI - NTH, F LON - ENG, A LVP - WAL"},
		{"France", 30, "", "F BRE - MAO, A PAR - BUR, A MAR - SPA"},
		{"France", 28, "", "F BRE - MAO, A PAR - BUR, A MAR S A PAR - BUR"},
		{"France", 17, "", "F BRE - MAO, A PAR - PIC, A MAR - BUR"},
		{"France", 10, "", "F BRE - MAO, A PAR - PIC, A MAR - SPA"},
		{"France", 15, "England", "F BRE - ENG, A PAR - BUR, A MAR - SPA"},
		{"Germany", 45, "", "F KIE - DEN, A BER - KIE, A MUN - RUH"},
		{"Germany", 25, "France", "F KIE - DEN, A BER - KIE, A MUN - BUR"},
		{"Germany", 18, "", "F KIE - HOL, A BER - KIE, A MUN - RUH"},
		{"Germany", 12, "France", "F KIE - HOL, A BER - KIE, A MUN - BUR"},
		{"Italy", 35, "", "F NAP - ION, A ROM - APU, A VEN H"},
		{"Italy", 30, "Austria", "F NAP - ION, A ROM - VEN, A VEN - TYR"},
		{"Italy", 15, "Austria", "F NAP - ION, A ROM - APU, A VEN - TRI"},
		{"Italy", 10, "France", "F NAP - ION, A ROM - VEN, A VEN - PIE"},
		{"Italy", 10, "", "F NAP - ION, A ROM - APU, A VEN - TYR"},
		{"Russia", 50, "", "F STP/SC - BOT, A MOS - UKR, A WAR - GAL, F SEV - BLA"},
		{"Russia", 15, "England", "F STP/SC - BOT, A MOS - STP, A WAR - UKR, F SEV - BLA"},
		{"Russia", 15, "England", "F STP/SC - BOT, A MOS - STP, A WAR - GAL, F SEV - BLA"},
		{"Russia", 12, "Turkey", "F STP/SC - BOT, A MOS - SEV, A WAR - UKR, F SEV - BLA"},
		{"Russia", 8, "Austria", "F STP/SC - BOT, A MOS - UKR, A WAR - GAL, F SEV - RUM"},
		{"Turkey", 42, "", "A CON - BUL, F ANK - BLA, A SMY - CON"},
		{"Turkey", 30, "Russia", "A CON - BUL, F ANK - BLA, A SMY - ARM"},
		{"Turkey", 15, "", "A CON - BUL, F ANK - CON, A SMY - ANK"},
		{"Turkey", 13, "", "A CON - BUL, F ANK - CON, A SMY H"},
	}
}

// opening draws one of the openings that keep to the terms, a threatening one the
// more often the higher the initiative. It gives none in any other position, or
// when a partner has promised orders, which only a search can make use of.
func (v *outlook) opening(dice *rand.Rand) (chosen []adj.Order) {
	start := v.board.Start()
	if v.board != adj.Standard() || v.position.Phase != start.Phase || v.request.Without.Groups ||
		!slices.Equal(v.state.Units, v.state.Map.NewState(start).Units) ||
		slices.ContainsFunc(v.terms.Expected, func(e Expectation) bool { return len(e.Orders) > 0 }) {
		return nil
	}
	total := 0.0
	for _, o := range openings() {
		victim, hostile := v.board.FindPower(o.against)
		if o.power != v.board.PowerName(v.power) || hostile && slices.Contains(v.terms.Peace, victim) {
			continue
		}
		orders, fits := v.readOpening(o)
		if !fits {
			continue
		}
		if hostile {
			o.share *= math.Exp(float64(v.excess(wInitiative)))
		}
		if hostile && victim == v.terms.Against {
			o.share *= 5
		}
		if total += o.share; dice.Float64()*total <= o.share {
			chosen = orders
		}
	}
	return chosen
}

// readOpening gives an opening's orders as played, and whether they keep to the terms.
func (v *outlook) readOpening(o opening) (orders []adj.Order, fits bool) {
	barred, promised := v.barred(v.power, v.terms), v.promises(v.power, v.terms)
	for text := range strings.SplitSeq(o.orders, ", ") {
		order, err := notation.ParseOrder(v.board, v.power, text)
		if order = v.position.AsRead(order); err != nil || barred[order.To.Province] && !slices.ContainsFunc(promised, order.Equal) {
			return nil, false
		}
		orders = append(orders, order)
	}
	return orders, !slices.ContainsFunc(promised, func(promise adj.Order) bool { return !slices.ContainsFunc(orders, promise.Equal) })
}
