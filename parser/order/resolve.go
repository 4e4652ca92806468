package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
)

// mostCandidates bounds the readings that an Ambiguous entry lists.
const mostCandidates = 8

// resolve settles the names of a draft, and fills in its entry.
func (g *reading) resolve(d *draft, e *Entry) {
	o := adjudicator.Order{
		Power: g.writer, Kind: d.kind, Via: d.via || len(d.route) > 0,
		Unit: d.unit.written(), Target: d.target.written(), To: d.to.written().Place,
	}
	o.Unit.Power = cmp.Or(o.Unit.Power, g.heading)
	if d.refers && !g.refer(&o, e) || d.unit.name == nil && d.kind != adjudicator.Waive && !g.onlyUnit(&o, e) {
		return
	}
	if !g.settleNames(d, &o, e) || !g.settleRoute(d, &o, e) || !g.credible(d, &o, e) || !g.assign(&o, e) {
		return
	}
	read := g.asRead(o)
	if read.Kind == adjudicator.NoOrder {
		g.askType(o, e)
		return
	}
	e.Kind, e.Order, e.Read = Understood, o, read
}

func (e *Entry) refuse(k Kind, p Problem, word string) bool {
	e.Kind, e.Problem, e.Word = k, p, word
	return false
}

// refer points "support that" at the move or hold just before it on the line.
func (g *reading) refer(o *adjudicator.Order, e *Entry) bool {
	before := g.referent
	fits := before.Kind == adjudicator.Move || before.Kind == adjudicator.Hold && o.Kind != adjudicator.Convoy
	if !fits || g.referentLine != e.FirstLine {
		return e.refuse(Unreadable, NoReferent, "")
	}
	o.Target, o.To = before.Unit, before.To
	if before.Kind == adjudicator.Hold {
		o.Kind = adjudicator.SupportHold
	}
	return true
}

// onlyUnit finds the unit meant by "my fleet", which must be the only one.
func (g *reading) onlyUnit(o *adjudicator.Order, e *Entry) bool {
	written := o.Unit
	units := slices.DeleteFunc(g.actors(), func(u adjudicator.Unit) bool {
		written.Place = u.Place
		return !g.mayBe(written, u)
	})
	if len(units) == 0 || o.Kind == adjudicator.Build {
		return e.refuse(Unreadable, NoUnit, "")
	}
	if len(units) == 1 {
		o.Unit.Province = units[0].Province
		return true
	}
	for _, want := range []fit{possible, unitThere} {
		for _, o.Unit = range units {
			if g.fit(*o)&want != 0 && len(e.Candidates) < mostCandidates {
				e.Candidates = append(e.Candidates, g.asRead(*o))
			}
		}
		if len(e.Candidates) > 0 {
			break
		}
	}
	return e.refuse(Ambiguous, SeveralUnits, "")
}

// settleNames picks the one reading of the short names that best fits the position.
func (g *reading) settleNames(d *draft, o *adjudicator.Order, e *Entry) bool {
	if !d.unit.vague() && !d.target.vague() && !d.to.vague() {
		return true
	}
	best, top := g.bestReadings(d, *o)
	if len(best) > 1 && top&possible == 0 {
		// Where nothing fits, an abbreviation means its own province: "A Nap - Tyr".
		exact := slices.DeleteFunc(slices.Clone(best), func(r adjudicator.Order) bool {
			return d.to.strays(r.To.Province) || top&targetThere == 0 && d.target.strays(r.Target.Province) ||
				top&unitThere == 0 && d.unit.strays(r.Unit.Province)
		})
		if len(exact) == 1 {
			best = exact
		}
	}
	if len(best) == 1 {
		*o = best[0]
		return true
	}
	for _, r := range best[:min(len(best), mostCandidates)] {
		e.Candidates = append(e.Candidates, g.shown(r))
	}
	for i, m := range []*mention{&d.unit, &d.target, &d.to} {
		e.Provinces = nil
		for _, r := range best {
			if p := [...]adjudicator.Province{r.Unit.Province, r.Target.Province, r.To.Province}[i]; !slices.Contains(e.Provinces, p) {
				e.Provinces = append(e.Provinces, p)
			}
		}
		if len(e.Provinces) > 1 {
			return e.refuse(Ambiguous, SeveralPlaces, g.written(m.name))
		}
	}
	return false
}

func (g *reading) bestReadings(d *draft, o adjudicator.Order) (best []adjudicator.Order, top fit) {
	units, targets := g.manned(&d.unit, o.Unit.Province, o.Kind), g.manned(&d.target, o.Target.Province, o.Kind)
	goals := d.to.meanings(o.To.Province)
	for _, o.Unit.Province = range units {
		for _, o.Target.Province = range targets {
			for _, o.To.Province = range goals {
				f := g.fit(o)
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

// manned narrows the meanings of a unit's name to those with a unit, if any has.
func (g *reading) manned(m *mention, settled adjudicator.Province, kind adjudicator.OrderKind) []adjudicator.Province {
	if !m.vague() || kind == adjudicator.Build || g.pos == nil || !g.occupied(m.name) {
		return m.meanings(settled)
	}
	return slices.DeleteFunc(slices.Clone(m.name.places), func(p adjudicator.Province) bool {
		_, ok := g.actor(p)
		return !ok
	})
}

// settleRoute takes each name of a route for a sea: the one next to the last,
// and with a fleet in it, if the name fits several.
func (g *reading) settleRoute(d *draft, o *adjudicator.Order, e *Entry) bool {
	last := o.Unit.Province
	for _, t := range d.route {
		if !g.sea(t) {
			return e.refuse(Unreadable, UnknownWords, g.written(t))
		}
		seas := narrow(t.places, g.board.Convoys)
		seas = narrow(seas, func(p adjudicator.Province) bool { return slices.Contains(g.board.Neighbors(last), p) })
		seas = narrow(seas, func(p adjudicator.Province) bool { _, ok := g.actor(p); return ok })
		if len(seas) > 1 {
			e.Provinces = slices.Clone(seas)
			return e.refuse(Ambiguous, SeveralPlaces, g.written(t))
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
func (g *reading) credible(d *draft, o *adjudicator.Order, e *Entry) bool {
	unit, there := g.actor(o.Unit.Province)
	if d.armyOnly && unit.Type == adjudicator.Fleet {
		return e.refuse(Unreadable, Incomplete, "")
	}
	// "The Norwegian army" is not the fleet in the Norwegian Sea.
	name := d.unit.name
	if name != nil && name.source < boardName && !name.short() && o.Unit.Type == adjudicator.Army && !g.suits(o.Unit) {
		return e.refuse(Unreadable, NoUnit, g.written(name))
	}
	if g.pos != nil && name != nil && o.Kind != adjudicator.Build && (!there || !g.speaksFor(unit.Power)) {
		labelled := d.unit.unitType() != adjudicator.NoType
		switch {
		case d.told && there, !labelled && !name.short() && o.Kind != adjudicator.Disband:
			return e.refuse(Remark, NoUnit, g.written(name))
		case !there && (!labelled || name.edits > 0), d.unit.doubtful():
			return e.refuse(Unreadable, NoUnit, g.written(name))
		}
	}
	unsure := d.target.doubtful() || d.to.doubtful() || o.Kind == adjudicator.Build && d.unit.doubtful()
	if !d.loose && !d.refers && !unsure || g.fit(*o)&possible != 0 || d.refers && o.Kind != adjudicator.SupportHold {
		return true
	}
	for _, m := range []*mention{&d.to, &d.target, &d.unit} {
		if m.doubtful() {
			return e.refuse(Unreadable, UnknownPlace, g.written(m.name))
		}
	}
	if d.refers {
		return e.refuse(Unreadable, NoReferent, "")
	}
	if d.unit.label == nil && (d.unit.name == nil || !d.unit.name.short()) {
		return e.refuse(Remark, Prose, "")
	}
	return e.refuse(Unreadable, Incomplete, "")
}

// assign says whose order it is.
func (g *reading) assign(o *adjudicator.Order, e *Entry) bool {
	named := o.Unit.Power
	if o.Kind == adjudicator.Waive {
		o.Unit = adjudicator.Unit{}
	}
	if g.writer != adjudicator.NoPower {
		// Another power's build, pasted from the results, must not become the writer's.
		foreign := named != adjudicator.NoPower && named != g.writer && (o.Kind == adjudicator.Waive || o.Kind == adjudicator.Build)
		// Nor are words addressed to another power orders: "Germany: Paris holds".
		if unit, _ := g.actor(o.Unit.Province); g.heading != adjudicator.NoPower && g.heading != g.writer && unit.Power == g.writer {
			foreign = true
		}
		return !foreign || e.refuse(Remark, Prose, "")
	}
	unit, _ := g.actor(o.Unit.Province)
	if o.Kind == adjudicator.Build && g.pos != nil {
		unit.Power = g.pos.Owners[o.Unit.Province]
	}
	o.Power = cmp.Or(g.heading, unit.Power, named)
	return o.Power != adjudicator.NoPower || e.refuse(Unreadable, NoUnit, "")
}

// askType refuses a build on a coast that names no type (DATC 4.C.3).
func (g *reading) askType(o adjudicator.Order, e *Entry) {
	e.refuse(Ambiguous, MissingType, "")
	if o.Unit.Type = adjudicator.Army; g.suits(o.Unit) {
		e.Candidates = append(e.Candidates, o)
	}
	o.Unit.Type = adjudicator.Fleet
	coasts := g.board.Coasts(o.Unit.Province)
	if len(coasts) == 0 {
		coasts = []adjudicator.Coast{adjudicator.NoCoast}
	}
	for _, o.Unit.Coast = range coasts {
		e.Candidates = append(e.Candidates, o)
	}
}

// typos lists the mended words among tokens[start:end] that went into an order.
func (g *reading) typos(d *draft, o adjudicator.Order, start, end int) []Typo {
	var found []Typo
	for i := start; i < end; i++ {
		t := &g.tokens[i]
		if t.edits == 0 {
			continue
		}
		meant := t.spelling
		switch sea := slices.Index(d.route, t); {
		case t == d.unit.name:
			meant = g.board.ProvinceName(o.Unit.Province)
		case t == d.target.name:
			meant = g.board.ProvinceName(o.Target.Province)
		case t == d.to.name:
			meant = g.board.ProvinceName(o.To.Province)
		case sea >= 0:
			meant = g.board.ProvinceName(o.Route[sea])
		case t.is(province) && !t.is(verb|typeWord), d != &g.drafts[0]:
			continue // another entry of the clause reports it
		}
		found = append(found, Typo{g.written(t), meant})
	}
	return found
}
