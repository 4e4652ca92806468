package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// mostCandidates bounds the readings that an Ambiguous entry lists.
const mostCandidates = 8

// resolver settles the names of drafts against the position.
type resolver struct {
	scene   *scene.Scene
	text    *words.Text
	heading adjudicator.Power // of "France:"

	referent     adjudicator.Order // what "that" would mean
	referentLine int
}

// resolve settles the names of a draft, and fills in its entry.
func (r *resolver) resolve(d *syntax.Draft, e *Entry) {
	o := adjudicator.Order{
		Power: r.scene.Writer, Kind: d.Kind, Via: d.Via || len(d.Route) > 0,
		Unit: d.Unit.Written(), Target: d.Target.Written(), To: d.To.Written().Place,
	}
	o.Unit.Power = cmp.Or(o.Unit.Power, r.heading)
	if d.Refers && !r.refer(d, &o, e) || d.Unit.Name == nil && d.Kind != adjudicator.Waive && !r.onlyUnit(&o, e) {
		return
	}
	if !r.settleNames(d, &o, e) || !r.settleTarget(d, &o, e) || !r.settleRoute(d, &o, e) || !r.credible(d, &o, e) || !r.assign(&o, e) {
		return
	}
	read := r.scene.AsRead(o)
	if read.Kind == adjudicator.NoOrder {
		r.askType(o, e)
		return
	}
	e.Kind, e.Order, e.Read = Understood, o, read
}

func (e *Entry) refuse(k Kind, p Problem, word string) bool {
	e.Kind, e.Problem, e.Word = k, p, word
	return false
}

// oneOrTwo refuses two lines that may be one order, with both readings.
func (r *resolver) oneOrTwo(d *syntax.Draft, e *Entry) {
	var joined Entry
	r.resolve(d, &joined)
	e.refuse(Ambiguous, OneOrTwo, "")
	if o := joined.Read; joined.Kind == Understood {
		second := o.Target.Hold()
		if o.Kind != adjudicator.SupportHold {
			second = o.Target.Move(o.To)
		}
		e.Candidates, e.unsettled().Offers = []adjudicator.Order{o, second}, []adjudicator.Order{o}
	}
}

// settleNames picks the one reading of the short names that best fits the position.
func (r *resolver) settleNames(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	if !d.Unit.Vague() && !d.Target.Vague() && (!d.To.Vague() || d.Target.Name == nil && o.Kind != adjudicator.Move && o.Kind != adjudicator.Retreat) {
		return true
	}
	best, top := r.bestReadings(d, *o)
	if len(best) > 1 && top&scene.Possible == 0 {
		// Where nothing fits, an abbreviation means its own province: "A Nap - Tyr".
		exact := slices.DeleteFunc(slices.Clone(best), func(o adjudicator.Order) bool {
			return d.To.Strays(o.To.Province) || top&scene.TargetThere == 0 && d.Target.Strays(o.Target.Province) ||
				top&scene.UnitThere == 0 && d.Unit.Strays(o.Unit.Province)
		})
		if len(exact) == 1 {
			best = exact
		}
	}
	if len(best) == 1 {
		*o = best[0]
		return true
	}
	for _, o := range best[:min(len(best), mostCandidates)] {
		e.Candidates = append(e.Candidates, r.scene.Shown(o))
	}
	for i, m := range []*syntax.Mention{&d.Unit, &d.Target, &d.To} {
		e.Provinces = nil
		for _, o := range best {
			if p := [...]adjudicator.Province{o.Unit.Province, o.Target.Province, o.To.Province}[i]; !slices.Contains(e.Provinces, p) {
				e.Provinces = append(e.Provinces, p)
			}
		}
		if len(e.Provinces) > 1 {
			return e.refuse(Ambiguous, SeveralPlaces, r.text.Written(m.Name))
		}
	}
	return false
}

func (r *resolver) bestReadings(d *syntax.Draft, o adjudicator.Order) (best []adjudicator.Order, top scene.Fit) {
	units, targets := r.withUnits(&d.Unit, o.Unit.Province, o.Kind), r.withUnits(&d.Target, o.Target.Province, o.Kind)
	goals := d.To.Meanings(o.To.Province)
	for _, o.Unit.Province = range units {
		for _, o.Target.Province = range targets {
			for _, o.To.Province = range goals {
				f := r.scene.Fit(o)
				if f > top {
					best, top = best[:0], f
				}
				if f == top {
					best = append(best, o)
				}
			}
		}
	}
	return best, top
}

// withUnits narrows the meanings of a unit's name to those with a unit, if any has.
func (r *resolver) withUnits(m *syntax.Mention, settled adjudicator.Province, kind adjudicator.OrderKind) []adjudicator.Province {
	if !m.Vague() || kind == adjudicator.Build || r.scene.Pos == nil || !r.scene.Occupied(m.Name) {
		return m.Meanings(settled)
	}
	return slices.DeleteFunc(slices.Clone(m.Name.Word.Places), func(p adjudicator.Province) bool {
		_, ok := r.scene.Actor(p)
		return !ok
	})
}

// settleRoute takes each name of a route for a sea: the one next to the last,
// and with a fleet in it, if the name fits several.
func (r *resolver) settleRoute(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	last := o.Unit.Province
	for _, t := range d.Route {
		if !r.scene.Sea(t) {
			return e.refuse(Unreadable, UnknownWords, r.text.Written(t))
		}
		seas := narrow(t.Word.Places, r.scene.Board.Convoys)
		seas = narrow(seas, func(p adjudicator.Province) bool { return slices.Contains(r.scene.Board.Neighbors(last), p) })
		seas = narrow(seas, func(p adjudicator.Province) bool { _, ok := r.scene.Actor(p); return ok })
		if len(seas) > 1 {
			e.Provinces = slices.Clone(seas)
			return e.refuse(Ambiguous, SeveralPlaces, r.text.Written(t))
		}
		last = seas[0]
		o.Route = append(o.Route, last)
	}
	return true
}

// narrow keeps the provinces that pass a test, unless none does.
func narrow(places []adjudicator.Province, keep func(adjudicator.Province) bool) []adjudicator.Province {
	if len(places) < 2 || !slices.ContainsFunc(places, keep) {
		return places
	}
	return slices.DeleteFunc(slices.Clone(places), func(p adjudicator.Province) bool { return !keep(p) })
}

// credible refuses what has the shape of an order and too little else. An order
// that is plainly written is read even if it is illegal.
func (r *resolver) credible(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	unit, there := r.scene.Actor(o.Unit.Province)
	if d.ArmyOnly && unit.Type == adjudicator.Fleet {
		return e.refuse(Unreadable, Incomplete, "")
	}
	// "The Norwegian army" is not the fleet in the Norwegian Sea.
	name := d.Unit.Name
	if name != nil && name.Word.Source < words.BoardName && !name.Short() && o.Unit.Type == adjudicator.Army && !r.scene.Suits(o.Unit) {
		return e.refuse(Unreadable, NoUnit, r.text.Written(name))
	}
	if r.scene.Pos != nil && name != nil && o.Kind != adjudicator.Build && (!there || !r.scene.SpeaksFor(unit.Power)) {
		labelled := d.Unit.UnitType() != adjudicator.NoType
		switch {
		case d.News && there, !labelled && !name.Short() && o.Kind != adjudicator.Disband:
			return e.refuse(Remark, NoUnit, r.text.Written(name))
		case !there && (!labelled || name.Edits > 0), d.Unit.Doubtful():
			return e.refuse(Unreadable, NoUnit, r.text.Written(name))
		}
	}
	if d.Unit.Name == nil && o.Kind == adjudicator.Move && o.To.Province == o.Unit.Province {
		return e.refuse(Remark, Prose, "") // "the fleet move to the Channel" is where it came from
	}
	unsure := d.Target.Doubtful() || d.To.Doubtful() || o.Kind == adjudicator.Build && d.Unit.Doubtful()
	if !d.Loose && !d.Refers && !unsure || r.scene.Fit(*o)&scene.Possible != 0 || d.Refers && o.Kind != adjudicator.SupportHold && r.referentLine == e.FirstLine {
		return true
	}
	for _, m := range []*syntax.Mention{&d.To, &d.Target, &d.Unit} {
		if m.Doubtful() {
			return e.refuse(Unreadable, UnknownPlace, r.text.Written(m.Name))
		}
	}
	if d.Refers {
		return e.refuse(Unreadable, NoReferent, "")
	}
	if d.Unit.Label == nil && (d.Unit.Name == nil || !d.Unit.Name.Short()) {
		return e.refuse(Remark, Prose, "")
	}
	return e.refuse(Unreadable, Incomplete, "")
}

// assign says whose order it is.
func (r *resolver) assign(o *adjudicator.Order, e *Entry) bool {
	named := o.Unit.Power
	if o.Kind == adjudicator.Waive {
		o.Unit = adjudicator.Unit{}
	}
	if r.scene.Writer != adjudicator.NoPower {
		// Another power's build, pasted from the results, must not become the writer's.
		foreign := named != adjudicator.NoPower && named != r.scene.Writer && (o.Kind == adjudicator.Waive || o.Kind == adjudicator.Build)
		// Nor are words addressed to another power orders: "Germany: Paris holds".
		if unit, _ := r.scene.Actor(o.Unit.Province); r.heading != adjudicator.NoPower && r.heading != r.scene.Writer && unit.Power == r.scene.Writer {
			foreign = true
		}
		if foreign && o.Kind != adjudicator.Waive && o.Kind != adjudicator.Build {
			e.unsettled().Offers = []adjudicator.Order{r.scene.AsRead(*o)}
		}
		return !foreign || e.refuse(Remark, Prose, "")
	}
	unit, _ := r.scene.Actor(o.Unit.Province)
	if o.Kind == adjudicator.Build && r.scene.Pos != nil {
		unit.Power = r.scene.Pos.Owners[o.Unit.Province]
	}
	o.Power = cmp.Or(r.heading, unit.Power, named)
	return o.Power != adjudicator.NoPower || e.refuse(Unreadable, NoUnit, "")
}

// askType refuses a build on a coast that names no type (DATC 4.C.3).
func (r *resolver) askType(o adjudicator.Order, e *Entry) {
	e.refuse(Ambiguous, MissingType, "")
	if o.Unit.Type = adjudicator.Army; r.scene.Suits(o.Unit) {
		e.Candidates = append(e.Candidates, o)
	}
	o.Unit.Type = adjudicator.Fleet
	coasts := r.scene.Board.Coasts(o.Unit.Province)
	if len(coasts) == 0 {
		coasts = []adjudicator.Coast{adjudicator.NoCoast}
	}
	for _, o.Unit.Coast = range coasts {
		e.Candidates = append(e.Candidates, o)
	}
}

// typos lists the mended tokens that went into an order. The first order of a
// clause also reports those that all share.
func (r *resolver) typos(d *syntax.Draft, o adjudicator.Order, tokens []words.Token, first bool) []Typo {
	var found []Typo
	for i := range tokens {
		t := &tokens[i]
		if t.Edits == 0 {
			continue
		}
		meant := t.Word.Spelling
		switch sea := slices.Index(d.Route, t); {
		case t == d.Unit.Name:
			meant = r.scene.Board.ProvinceName(o.Unit.Province)
		case t == d.Target.Name:
			meant = r.scene.Board.ProvinceName(o.Target.Province)
		case t == d.To.Name:
			meant = r.scene.Board.ProvinceName(o.To.Province)
		case sea >= 0:
			meant = r.scene.Board.ProvinceName(o.Route[sea])
		case t.Is(words.Province) && !t.Is(words.Verb|words.TypeWord), !first:
			continue // another entry of the clause reports it
		}
		found = append(found, Typo{r.text.Written(t), meant})
	}
	return found
}
