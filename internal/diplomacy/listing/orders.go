package listing

import (
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
)

// orderLines gives one line for each unit, build or waiver, as it was played.
func orderLines(before *adj.Position, result *adj.Result) string {
	b := before.Board
	lines := newBlock(b, before.Phase.Kind == adj.Movement)
	if lines.spaced {
		lines.width = 0
	} else if before.Phase.Kind == adj.Adjustments {
		lines.width++ // jDip needs two blanks before "Build waived."
	}
	for _, power := range b.Powers() {
		used := 0
		for i := range result.Rulings {
			r := &result.Rulings[i]
			if !r.Stands || r.Played.Power != power {
				continue
			}
			used++
			if before.Phase.Kind == adj.Adjustments {
				lines.add(power, adjustment(b, r))
			} else {
				lines.add(power, unitOrder(b, r)+"."+tags(r))
			}
		}
		for ; before.Phase.Kind == adj.Adjustments && used < before.Owed(power); used++ {
			lines.add(power, "Build waived.")
		}
	}
	return lines.String()
}

// retreatLines lists the retreats that the judge made at once, under dislodged=auto.
func retreatLines(b *adj.Board, dislodgements []adj.Dislodgement) string {
	lines := newBlock(b, false)
	for _, d := range dislodgements {
		r := &adj.Ruling{Played: d.Retreat(d.To), Outcome: adj.Succeeded, DislodgedBy: adj.None}
		if d.Fate == adj.Collided {
			r.Outcome = adj.Bounced
		}
		if d.To.Province != adj.NoProvince {
			lines.add(d.Power, unitOrder(b, r)+"."+tags(r))
		}
	}
	return lines.String()
}

func unitOrder(b *adj.Board, r *adj.Ruling) string {
	o := r.Played
	unit := Unit(b, o.Unit)
	switch {
	case o.Kind == adj.Disband:
		return unit + " DISBAND"
	case r.Supplied:
		return unit + ", No Order Processed"
	case o.Kind == adj.Move || o.Kind == adj.Retreat:
		route := r.Route
		if len(route) == 0 {
			route = o.Route
		}
		for _, sea := range route {
			unit += " -> " + b.ProvinceName(sea)
		}
		return unit + " -> " + b.PlaceName(o.To)
	case o.Kind == adj.SupportHold:
		return unit + " SUPPORT " + target(b, o)
	case o.Kind == adj.SupportMove:
		return unit + " SUPPORT " + target(b, o) + " -> " + b.PlaceName(o.To)
	case o.Kind == adj.Convoy:
		return unit + " CONVOY " + target(b, o) + " -> " + b.PlaceName(o.To)
	}
	return unit + " HOLD"
}

func target(b *adj.Board, o adj.Order) string {
	if o.Target.Power == o.Power {
		return Unit(b, o.Target)
	}
	return b.Adjective(o.Target.Power) + " " + Unit(b, o.Target)
}

// tags uses only the six words that jDip knows: any other aborts its import.
func tags(r *adj.Ruling) string {
	var tags []string
	switch {
	case r.Outcome == adj.Bounced && r.Played.Kind == adj.Retreat:
		tags = append(tags, "bounce", "destroyed")
	case r.Outcome == adj.Bounced:
		tags = append(tags, "bounce")
	case r.Outcome == adj.Cut || r.Outcome == adj.Void:
		tags = append(tags, r.Outcome.String())
	case r.Outcome == adj.NoConvoy:
		tags = append(tags, "no convoy")
	}
	if r.Dislodged() {
		tags = append(tags, "dislodged")
	}
	if len(tags) == 0 {
		return ""
	}
	return " (*" + strings.Join(tags, ", ") + "*)"
}

func adjustment(b *adj.Board, r *adj.Ruling) string {
	u := r.Played.Unit
	where := u.Type.Name() + " in " + explain.At(b, u.Place) + "."
	switch {
	case r.Played.Kind == adj.Waive:
		return "Build waived."
	case r.Played.Kind == adj.Build && u.Type == adj.Army:
		return "Builds an " + where
	case r.Played.Kind == adj.Build:
		return "Builds a " + where
	case r.Supplied:
		return "Defaults, removing the " + where
	}
	return "Removes the " + where
}
