package explain

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/templates"
)

// clashFacts is what the wordings of templates/diplomacy/clashes.tmpl get.
type clashFacts struct {
	Order, Other, Kind string
	Unit, By           Unit
	To                 string
	Unordered          bool
}

// Clashes words the ways in which a power's legal orders work against each
// other. The account is of that power's checked orders, and of no others.
func (a Account) Clashes() (warnings []string) {
	for i := range a.Rulings {
		r := &a.Rulings[i]
		if !r.Stands || r.Illegal() {
			continue
		}
		if kind, other := a.clash(i); kind != "" {
			b := a.Voice.Position.Board
			f := clashFacts{Order: b.FormatOrder(r.Played), Kind: r.Played.Kind.String(), Unit: a.Voice.unit(r.Played.Unit), To: In(b, r.Played.To.Province)}
			if other != nil {
				f.Other, f.By, f.Unordered = b.FormatOrder(other.Played), a.Voice.unit(other.Played.Unit), other.Supplied || other.Illegal()
			}
			warnings = append(warnings, a.Voice.Words.Text(templates.Name("diplomacy.clash."+kind), f))
		}
	}
	return warnings
}

func (a Account) clash(i int) (kind string, other *adj.Ruling) {
	o := &a.Rulings[i].Played
	switch o.Kind {
	case adj.SupportHold:
		if other = a.orderOf(o.Target.Province); other != nil && other.Played.Kind == adj.Move {
			return "supports_mover", other
		}
	case adj.SupportMove, adj.Convoy:
		if other = a.orderOf(o.Target.Province); other != nil && !fits(o.To, &other.Played) {
			return "unmatched", other
		}
		if other = a.orderOf(o.To.Province); o.Kind == adj.SupportMove && o.Target.Power != o.Power && other != nil && other.Played.Kind != adj.Move {
			return "against_own", other
		}
	case adj.Move, adj.Retreat:
		return a.moveClash(i)
	}
	return "", nil
}

func fits(to adj.Place, move *adj.Order) bool {
	return move.Kind == adj.Move && move.To.Province == to.Province && (to.Coast == adj.NoCoast || to.Coast == move.To.Coast)
}

func (a Account) moveClash(i int) (kind string, other *adj.Ruling) {
	o := &a.Rulings[i].Played
	for j := range a.Rulings[:i] {
		if other = &a.Rulings[j]; other.Stands && other.Played.Kind == o.Kind && other.Played.To.Province == o.To.Province {
			return "same_place", other
		}
	}
	if o.Kind == adj.Retreat {
		return "", nil
	}
	walks := !o.Via && a.Voice.Position.Board.Reaches(o.Unit.Type, o.Unit.Place, o.To.Province)
	switch other = a.orderOf(o.To.Province); {
	case other != nil && other.Played.Kind != adj.Move:
		return "blocked", other
	case !walks && !a.carried(o):
		return "no_convoy", nil
	case other != nil && walks && other.Played.To.Province == o.Unit.Province && o.Unit.Province < o.To.Province &&
		!other.Played.Via && !a.carried(o) && !a.carried(&other.Played):
		return "swap", other
	}
	return "", nil
}

func (a Account) orderOf(p adj.Province) *adj.Ruling {
	for i := range a.Rulings {
		if r := &a.Rulings[i]; r.Stands && r.Played.Unit.Province == p {
			return r
		}
	}
	return nil
}

// carried reports whether the power's own fleets are ordered to take an army
// all the way, by its written route if it has one.
func (a Account) carried(move *adj.Order) bool {
	convoys := func(p adj.Province) bool {
		r := a.orderOf(p)
		return r != nil && r.Played.Kind == adj.Convoy && r.Played.Target == move.Unit && r.Played.To == move.To &&
			(len(move.Route) == 0 || slices.Contains(move.Route, p))
	}
	reached := []adj.Province{move.Unit.Province}
	for n := 0; n < len(reached); n++ {
		for _, next := range a.Voice.Position.Board.Neighbors(reached[n]) {
			if n > 0 && next == move.To.Province {
				return true
			}
			if !slices.Contains(reached, next) && convoys(next) {
				reached = append(reached, next)
			}
		}
	}
	return false
}
