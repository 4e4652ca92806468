package explain

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

// rewriteFacts is what the wordings of templates/diplomacy/reasons.tmpl get.
type rewriteFacts struct {
	Ahead                bool
	Phase, Kind          string
	Order, After, Other  string
	Words                string
	Unit, Target, By     Unit
	Called, Power        string
	To, Into, AfterTo    string
	Choices, Coasts      []string
	CoastNames           []string
	Unusual              bool
	Occupied, NeedsHome  bool
	Count, Centers       int
	Option, Value, Cause string
	Becomes              string
}

// rewrite words one change to the i-th order.
func (a Account) rewrite(i int, w adj.Rewrite) string {
	r := &a.Rulings[i]
	f := a.rewriteFacts(r, w)
	f.Cause = a.Voice.Words.Text(templates.Name("diplomacy.reason."+w.Reason.String()), f)
	if w.Reason != r.Fault {
		return a.Voice.Words.Text("diplomacy.rewritten", f)
	}
	if r.Stands {
		f.Becomes = r.Played.Kind.String()
	}
	return a.Voice.Words.Text("diplomacy.illegal", f)
}

func (a Account) rewriteFacts(r *adj.Ruling, w adj.Rewrite) *rewriteFacts {
	pos, b, o := a.Voice.Position, a.Voice.Position.Board, r.Written
	unit, target := a.Voice.orderedUnit(o), a.Voice.standing(o.Target)
	_, occupied := pos.UnitAt(o.To.Province)
	f := &rewriteFacts{
		Ahead: a.Result == nil, Phase: pos.Phase.Kind.String(), Kind: o.Kind.String(),
		Order: a.asWritten(r), After: b.FormatOrder(w.After), Power: b.PowerName(o.Power),
		Unit: a.Voice.unit(unit), Target: a.Voice.unit(target), Called: o.Unit.Type.Name(),
		To: In(b, o.To.Province), Into: In(b, o.To.Province), AfterTo: At(b, w.After.To), Occupied: occupied,
		Count: max(pos.Adjustment(o.Power), -pos.Adjustment(o.Power)), NeedsHome: b.BuildAnywhere(),
		Centers: len(pos.CentersOf(o.Power)),
	}
	if o.Kind == adj.Build {
		f.Words = order.Words(b, o)
	}
	if o.Kind == adj.SupportHold {
		f.Into = f.Target.In
	}
	if w.By != adj.None {
		f.Other, f.By = a.asWritten(&a.Rulings[w.By]), a.Voice.unit(a.Voice.orderedUnit(a.Rulings[w.By].Written))
	}
	if w.Option != adj.NoOption {
		f.Option, f.Value = w.Option.String(), a.Voice.Rules.Value(w.Option).Name
		f.Unusual = f.Value != adj.Rules{}.Value(w.Option).Name
	}
	switch w.Reason {
	case adj.WrongType, adj.WrongNationality, adj.LabelCorrected:
		if !mislabelled(o.Unit, unit) {
			f.Unit = f.Target
		}
	case adj.NotDislodged: // though the unit that it drove out was
		if own, ok := pos.UnitAt(o.Unit.Province); ok {
			f.Unit = a.Voice.unit(own)
		}
	case adj.MissingCoast, adj.WrongCoast:
		coasts := a.Voice.coastsInReach(o, unit, target)
		f.Coasts, f.CoastNames = Each(b, coasts, (*adj.Board).FormatPlace), Each(b, coasts, (*adj.Board).PlaceName)
	case adj.OwnProvince, adj.ArmyAtSea, adj.FleetInland, adj.NotAdjacent, adj.NoChain, adj.RetreatBarred,
		adj.NotACenter, adj.NotAHomeCenter, adj.CenterNotOwned, adj.CenterOccupied:
		f.Choices = a.Voice.choices(o, unit)
	}
	return f
}

func mislabelled(called, u adj.Unit) bool {
	return called.Type != adj.NoType && called.Type != u.Type || called.Power != adj.NoPower && called.Power != u.Power
}

// asWritten gives an order in notation, keeping the label or coast that is at fault.
func (a Account) asWritten(r *adj.Ruling) string {
	switch r.Fault {
	case adj.WrongType, adj.MissingCoast, adj.MissingType:
		return a.Voice.Position.Board.FormatOrder(r.Written)
	}
	return a.Voice.Position.Board.FormatOrder(a.Voice.Position.AsRead(r.Written))
}

// choices lists where a unit could go by itself, or where its power could build.
func (v Voice) choices(o adj.Order, u adj.Unit) []string {
	b := v.Position.Board
	if o.Kind == adj.Build {
		return Each(b, v.Position.BuildSites(o.Power), In)
	}
	if d, ok := v.Position.DislodgedAt(u.Province); ok {
		return Each(b, d.Retreats, At)
	}
	return Each(b, b.Moves(u.Type, u.Place), At)
}

func (v Voice) coastsInReach(o adj.Order, unit, target adj.Unit) (places []adj.Place) {
	b := v.Position.Board
	to := o.To.Province
	switch o.Kind {
	case adj.Build:
		to = unit.Province
	case adj.SupportMove:
		unit = target
	}
	for _, coast := range b.Coasts(to) {
		at := adj.Place{Province: to, Coast: coast}
		if o.Kind == adj.Build || slices.Contains(b.Moves(adj.Fleet, unit.Place), at) {
			places = append(places, at)
		}
	}
	return places
}

// Refusal words the fault of an illegal order that is not even put on file.
func (a Account) Refusal(i int) string {
	r := &a.Rulings[i]
	w := r.Rewrites[len(r.Rewrites)-1]
	f := a.rewriteFacts(r, w)
	f.Cause = a.Voice.Words.Text(templates.Name("diplomacy.reason."+w.Reason.String()), f)
	return a.Voice.Words.Text("diplomacy.refused", f)
}
