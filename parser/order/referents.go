package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// refer points "support that" at the move or hold just before it.
func (r *resolver) refer(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	before := r.referent
	fits := before.Kind == adjudicator.Move || before.Kind == adjudicator.Hold && o.Kind != adjudicator.Convoy
	if !fits || d.To.Name != nil && !slices.Contains(d.To.Name.Word.Places, before.To.Province) {
		if e.Candidates = r.ownMovesTo(d.To.Name, *o); len(e.Candidates) > 0 {
			return e.refuse(Ambiguous, SeveralUnits, "")
		}
		return e.refuse(Unreadable, NoReferent, "")
	}
	d.To = syntax.Mention{}
	o.Target, o.To = before.Unit, before.To
	if before.Kind == adjudicator.Hold {
		o.Kind = adjudicator.SupportHold
	}
	return true
}

// ownMovesTo lists what "supports the attack on Burgundy" may mean, where the attack is
// the writer's own and was ordered in another mail.
func (r *resolver) ownMovesTo(to *words.Token, o adjudicator.Order) (supports []adjudicator.Order) {
	if to == nil || r.scene.Pos == nil || len(to.Word.Places) != 1 {
		return nil
	}
	o.To = adjudicator.Place{Province: to.Word.Places[0]}
	for _, o.Target = range r.scene.Movers(to) {
		if o.Target.Province != o.Unit.Province && r.scene.Fit(o)&scene.Possible != 0 && len(supports) < mostCandidates {
			supports = append(supports, r.scene.AsRead(o))
		}
	}
	return supports
}

// remember notes what "that" would mean after an entry. Help for the same order
// leaves it as it was, and so does any later order of the same clause.
func (r *resolver) remember(e *Entry, belongs bool) {
	switch o := &e.Order; {
	case o.Kind == adjudicator.Move, o.Kind == adjudicator.Hold:
		r.referent, r.referentLine = *o, e.LastLine
	case !belongs && (o.Target.Province != r.referent.Unit.Province || o.To != r.referent.To):
		r.referent.Kind = adjudicator.NoOrder
	}
}

// settleTarget finds the unit meant by "supports Russia into Sweden", which must
// be the only one that can go there. "Supports Russia in Sweden" may mean the
// same, and is refused unless Russia is there already.
func (r *resolver) settleTarget(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	named, pos := o.Target, r.scene.Pos
	if d.Target.Name != nil && named.Power != adjudicator.NoPower && d.Target.Label == nil && o.Kind == adjudicator.SupportHold && pos != nil {
		there, _ := pos.UnitAt(named.Province)
		into := func(u adjudicator.Unit) bool {
			return u.Power == named.Power && r.scene.Board.Reaches(u.Type, u.Place, named.Province)
		}
		return there.Power == named.Power || !slices.ContainsFunc(pos.Units, into) || e.refuse(Unreadable, Incomplete, "")
	}
	if d.Target.Name != nil || d.Refers || o.Kind != adjudicator.SupportMove && o.Kind != adjudicator.Convoy {
		return true
	}
	if pos == nil {
		return e.refuse(Unreadable, Incomplete, "")
	}
	var found []adjudicator.Order
	for _, o.To.Province = range d.To.Name.Word.Places {
		for _, o.Target = range pos.Units {
			if named.Place = o.Target.Place; r.scene.MayBe(named, o.Target) && r.scene.Fit(*o)&scene.Possible != 0 && len(found) < mostCandidates {
				found = append(found, *o)
			}
		}
	}
	switch len(found) {
	case 0:
		return e.refuse(Unreadable, Incomplete, "")
	case 1:
		*o = found[0]
		return true
	}
	for _, one := range found {
		e.Candidates = append(e.Candidates, r.scene.Shown(one))
	}
	return e.refuse(Ambiguous, SeveralUnits, "")
}

// onlyUnit finds the unit meant by "my fleet", which must be the only one.
func (r *resolver) onlyUnit(o *adjudicator.Order, e *Entry) bool {
	written := o.Unit
	units := slices.DeleteFunc(r.scene.Actors(), func(u adjudicator.Unit) bool {
		written.Place = u.Place
		return !r.scene.MayBe(written, u)
	})
	if len(units) == 0 || o.Kind == adjudicator.Build {
		return e.refuse(Unreadable, NoUnit, "")
	}
	if len(units) == 1 {
		o.Unit.Province = units[0].Province
		return true
	}
	for _, want := range []scene.Fit{scene.Possible, scene.UnitThere} {
		for _, o.Unit = range units {
			if r.scene.Fit(*o)&want != 0 && len(e.Candidates) < mostCandidates {
				e.Candidates = append(e.Candidates, r.scene.AsRead(*o))
			}
		}
		if len(e.Candidates) > 0 {
			break
		}
	}
	return e.refuse(Ambiguous, SeveralUnits, "")
}
