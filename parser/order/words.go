package order

import (
	"strings"

	"pbem.example/judge/adjudicator"
)

// Words writes an order in plain English, such as "Army Paris moves to
// Burgundy". A [Reader] reads it back as the same order. NoOrder and nonsense
// give "".
func Words(b *adjudicator.Board, o adjudicator.Order) string {
	unit, target, to := unitWords(b, o.Unit), unitWords(b, o.Target), b.PlaceName(o.To)
	switch o.Kind {
	case adjudicator.Hold:
		return unit + " holds"
	case adjudicator.Move:
		return unit + " moves to " + to + routeWords(b, o)
	case adjudicator.SupportHold:
		return unit + " supports " + target + " to hold"
	case adjudicator.SupportMove:
		return unit + " supports " + target + " to " + to
	case adjudicator.Convoy:
		return unit + " convoys " + target + " to " + to
	case adjudicator.Retreat:
		return unit + " retreats to " + to
	case adjudicator.Disband:
		return unit + " disbands"
	case adjudicator.Build:
		built := [...]string{adjudicator.NoType: "a unit", adjudicator.Army: "an army", adjudicator.Fleet: "a fleet"}[o.Unit.Type]
		return "Build " + built + " in " + b.PlaceName(o.Unit.Place)
	case adjudicator.Waive:
		return "Waive one build"
	}
	return ""
}

func unitWords(b *adjudicator.Board, u adjudicator.Unit) string {
	switch u.Type {
	case adjudicator.Army:
		return "Army " + b.PlaceName(u.Place)
	case adjudicator.Fleet:
		return "Fleet " + b.PlaceName(u.Place)
	}
	return b.PlaceName(u.Place)
}

func routeWords(b *adjudicator.Board, o adjudicator.Order) string {
	if len(o.Route) == 0 {
		if o.Via {
			return " by convoy"
		}
		return ""
	}
	seas := make([]string, len(o.Route))
	for i, p := range o.Route {
		seas[i] = b.ProvinceName(p)
	}
	return " by convoy through " + strings.Join(seas, " then ")
}
