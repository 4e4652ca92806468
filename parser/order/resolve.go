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

// resolve settles the names of a draft, and fills in its entry.
func (g *reading) resolve(d *syntax.Draft, e *Entry) {
	o := adjudicator.Order{
		Power: g.parser.Scene.Writer, Kind: d.Kind, Via: d.Via || len(d.Route) > 0,
		Unit: d.Unit.Written(), Target: d.Target.Written(), To: d.To.Written().Place,
	}
	o.Unit.Power = cmp.Or(o.Unit.Power, g.heading)
	if d.Refers && !g.refer(&o, e) || d.Unit.Name == nil && d.Kind != adjudicator.Waive && !g.onlyUnit(&o, e) {
		return
	}
	if !g.settleNames(d, &o, e) || !g.settleRoute(d, &o, e) || !g.credible(d, &o, e) || !g.assign(&o, e) {
		return
	}
	read := g.parser.Scene.AsRead(o)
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
	units := slices.DeleteFunc(g.parser.Scene.Actors(), func(u adjudicator.Unit) bool {
		written.Place = u.Place
		return !g.parser.Scene.MayBe(written, u)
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
			if g.parser.Scene.Fit(*o)&want != 0 && len(e.Candidates) < mostCandidates {
				e.Candidates = append(e.Candidates, g.parser.Scene.AsRead(*o))
			}
		}
		if len(e.Candidates) > 0 {
			break
		}
	}
	return e.refuse(Ambiguous, SeveralUnits, "")
}

// settleNames picks the one reading of the short names that best fits the position.
func (g *reading) settleNames(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	if !d.Unit.Vague() && !d.Target.Vague() && !d.To.Vague() {
		return true
	}
	best, top := g.bestReadings(d, *o)
	if len(best) > 1 && top&scene.Possible == 0 {
		// Where nothing fits, an abbreviation means its own province: "A Nap - Tyr".
		exact := slices.DeleteFunc(slices.Clone(best), func(r adjudicator.Order) bool {
			return d.To.Strays(r.To.Province) || top&scene.TargetThere == 0 && d.Target.Strays(r.Target.Province) ||
				top&scene.UnitThere == 0 && d.Unit.Strays(r.Unit.Province)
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
		e.Candidates = append(e.Candidates, g.parser.Scene.Shown(r))
	}
	for i, m := range []*syntax.Mention{&d.Unit, &d.Target, &d.To} {
		e.Provinces = nil
		for _, r := range best {
			if p := [...]adjudicator.Province{r.Unit.Province, r.Target.Province, r.To.Province}[i]; !slices.Contains(e.Provinces, p) {
				e.Provinces = append(e.Provinces, p)
			}
		}
		if len(e.Provinces) > 1 {
			return e.refuse(Ambiguous, SeveralPlaces, g.parser.Written(m.Name))
		}
	}
	return false
}

func (g *reading) bestReadings(d *syntax.Draft, o adjudicator.Order) (best []adjudicator.Order, top scene.Fit) {
	units, targets := g.withUnits(&d.Unit, o.Unit.Province, o.Kind), g.withUnits(&d.Target, o.Target.Province, o.Kind)
	goals := d.To.Meanings(o.To.Province)
	for _, o.Unit.Province = range units {
		for _, o.Target.Province = range targets {
			for _, o.To.Province = range goals {
				f := g.parser.Scene.Fit(o)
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
func (g *reading) withUnits(m *syntax.Mention, settled adjudicator.Province, kind adjudicator.OrderKind) []adjudicator.Province {
	if !m.Vague() || kind == adjudicator.Build || g.parser.Scene.Pos == nil || !g.parser.Scene.Occupied(m.Name) {
		return m.Meanings(settled)
	}
	return slices.DeleteFunc(slices.Clone(m.Name.Word.Places), func(p adjudicator.Province) bool {
		_, ok := g.parser.Scene.Actor(p)
		return !ok
	})
}

// settleRoute takes each name of a route for a sea: the one next to the last,
// and with a fleet in it, if the name fits several.
func (g *reading) settleRoute(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	last := o.Unit.Province
	for _, t := range d.Route {
		if !g.parser.Scene.Sea(t) {
			return e.refuse(Unreadable, UnknownWords, g.parser.Written(t))
		}
		seas := narrow(t.Word.Places, g.parser.Scene.Board.Convoys)
		seas = narrow(seas, func(p adjudicator.Province) bool { return slices.Contains(g.parser.Scene.Board.Neighbors(last), p) })
		seas = narrow(seas, func(p adjudicator.Province) bool { _, ok := g.parser.Scene.Actor(p); return ok })
		if len(seas) > 1 {
			e.Provinces = slices.Clone(seas)
			return e.refuse(Ambiguous, SeveralPlaces, g.parser.Written(t))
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
func (g *reading) credible(d *syntax.Draft, o *adjudicator.Order, e *Entry) bool {
	unit, there := g.parser.Scene.Actor(o.Unit.Province)
	if d.ArmyOnly && unit.Type == adjudicator.Fleet {
		return e.refuse(Unreadable, Incomplete, "")
	}
	// "The Norwegian army" is not the fleet in the Norwegian Sea.
	name := d.Unit.Name
	if name != nil && name.Word.Source < words.BoardName && !name.Short() && o.Unit.Type == adjudicator.Army && !g.parser.Scene.Suits(o.Unit) {
		return e.refuse(Unreadable, NoUnit, g.parser.Written(name))
	}
	if g.parser.Scene.Pos != nil && name != nil && o.Kind != adjudicator.Build && (!there || !g.parser.Scene.SpeaksFor(unit.Power)) {
		labelled := d.Unit.UnitType() != adjudicator.NoType
		switch {
		case d.News && there, !labelled && !name.Short() && o.Kind != adjudicator.Disband:
			return e.refuse(Remark, NoUnit, g.parser.Written(name))
		case !there && (!labelled || name.Edits > 0), d.Unit.Doubtful():
			return e.refuse(Unreadable, NoUnit, g.parser.Written(name))
		}
	}
	unsure := d.Target.Doubtful() || d.To.Doubtful() || o.Kind == adjudicator.Build && d.Unit.Doubtful()
	if !d.Loose && !d.Refers && !unsure || g.parser.Scene.Fit(*o)&scene.Possible != 0 || d.Refers && o.Kind != adjudicator.SupportHold {
		return true
	}
	for _, m := range []*syntax.Mention{&d.To, &d.Target, &d.Unit} {
		if m.Doubtful() {
			return e.refuse(Unreadable, UnknownPlace, g.parser.Written(m.Name))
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
func (g *reading) assign(o *adjudicator.Order, e *Entry) bool {
	named := o.Unit.Power
	if o.Kind == adjudicator.Waive {
		o.Unit = adjudicator.Unit{}
	}
	if g.parser.Scene.Writer != adjudicator.NoPower {
		// Another power's build, pasted from the results, must not become the writer's.
		foreign := named != adjudicator.NoPower && named != g.parser.Scene.Writer && (o.Kind == adjudicator.Waive || o.Kind == adjudicator.Build)
		// Nor are words addressed to another power orders: "Germany: Paris holds".
		if unit, _ := g.parser.Scene.Actor(o.Unit.Province); g.heading != adjudicator.NoPower && g.heading != g.parser.Scene.Writer && unit.Power == g.parser.Scene.Writer {
			foreign = true
		}
		return !foreign || e.refuse(Remark, Prose, "")
	}
	unit, _ := g.parser.Scene.Actor(o.Unit.Province)
	if o.Kind == adjudicator.Build && g.parser.Scene.Pos != nil {
		unit.Power = g.parser.Scene.Pos.Owners[o.Unit.Province]
	}
	o.Power = cmp.Or(g.heading, unit.Power, named)
	return o.Power != adjudicator.NoPower || e.refuse(Unreadable, NoUnit, "")
}

// askType refuses a build on a coast that names no type (DATC 4.C.3).
func (g *reading) askType(o adjudicator.Order, e *Entry) {
	e.refuse(Ambiguous, MissingType, "")
	if o.Unit.Type = adjudicator.Army; g.parser.Scene.Suits(o.Unit) {
		e.Candidates = append(e.Candidates, o)
	}
	o.Unit.Type = adjudicator.Fleet
	coasts := g.parser.Scene.Board.Coasts(o.Unit.Province)
	if len(coasts) == 0 {
		coasts = []adjudicator.Coast{adjudicator.NoCoast}
	}
	for _, o.Unit.Coast = range coasts {
		e.Candidates = append(e.Candidates, o)
	}
}

// typos lists the mended words among tokens[start:end] that went into an order.
func (g *reading) typos(d *syntax.Draft, o adjudicator.Order, start, end int) []Typo {
	var found []Typo
	for i := start; i < end; i++ {
		t := &g.parser.Tokens[i]
		if t.Edits == 0 {
			continue
		}
		meant := t.Word.Spelling
		switch sea := slices.Index(d.Route, t); {
		case t == d.Unit.Name:
			meant = g.parser.Scene.Board.ProvinceName(o.Unit.Province)
		case t == d.Target.Name:
			meant = g.parser.Scene.Board.ProvinceName(o.Target.Province)
		case t == d.To.Name:
			meant = g.parser.Scene.Board.ProvinceName(o.To.Province)
		case sea >= 0:
			meant = g.parser.Scene.Board.ProvinceName(o.Route[sea])
		case t.Is(words.Province) && !t.Is(words.Verb|words.TypeWord), d != &g.parser.Drafts[0]:
			continue // another entry of the clause reports it
		}
		found = append(found, Typo{g.parser.Written(t), meant})
	}
	return found
}
