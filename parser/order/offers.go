package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/talk"
	"pbem.example/judge/parser/order/internal/words"
)

func problemOf(d talk.Doubt) Problem {
	return [...]Problem{
		talk.Prose: Prose, talk.Negation: Negation, talk.Condition: Condition, talk.Question: Question,
		talk.RunsOn: UnknownWords, talk.Choice: Choice,
	}[d]
}

// demote turns an entry into a remark that offers the order it gave.
func (g *reading) demote(i int, why Problem) {
	e := &g.entries[i]
	if e.Kind == Remark || e.Kind == Chat && e.Order.Kind == adjudicator.NoOrder {
		return
	}
	was := *e
	*e = Entry{Kind: Remark, Problem: why, Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine, Bare: e.Bare, Misfit: e.Misfit}
	g.origins[i].faint = false
	switch {
	case was.Kind == Understood:
		e.Candidates = []adjudicator.Order{was.Read}
		if g.isOwn(&was.Read) {
			e.unsettled().Offers = []adjudicator.Order{was.Read}
		}
	case was.Kind == Ambiguous:
		e.unsettled().Offers = was.unsettled().Offers
	case len(was.unsettled().Doubts) > 0:
		e.unsettled().Doubts, e.Candidates = was.unsettled().Doubts, was.Candidates
	}
	if why == Negation {
		e.unsettled().Rejects = e.unsettled().Offers
	}
}

// doubtOrders demotes the entries from first on, which the clause at an index gave.
func (g *reading) doubtOrders(first int, v *talk.Verdict, index int, cause *syntax.Clause) {
	why := problemOf(v.Doubt)
	if broken := why == Choice || why == UnknownWords; broken && v.Cause != index && v.Cause != index+1 {
		why = Prose
	}
	for i := first; i < len(g.entries); i++ {
		if g.demote(i, why); v.Instead != nil {
			g.redirect(&g.entries[i], v.Instead)
		}
		if v.Refused != nil {
			ruleOut(&g.entries[i], v.Refused)
		}
		switch e := &g.entries[i]; e.Problem {
		case Choice:
			e.Kind = Ambiguous
			g.addAlternative(e, g.text.Tokens[cause.Start:cause.End])
		case UnknownWords:
			e.refuse(Unreadable, UnknownWords, g.text.Span(cause.Start, cause.End))
		}
	}
}

// redirect offers a doubted order with the place, or the kind of unit, that its writer gave afterwards.
func (g *reading) redirect(e *Entry, to *words.Token) {
	offers := e.unsettled().Offers
	if len(offers) == 1 && offers[0].Kind == adjudicator.Build && !to.Is(words.Province) {
		offers[0].Unit.Type = (&syntax.Mention{Label: to}).UnitType()
		e.Problem, e.Candidates = Prose, slices.Clone(offers)
		e.Unsettled.Rejects = nil
	}
	if len(offers) != 1 || len(to.Word.Places) != 1 {
		return
	}
	o, place := offers[0], adjudicator.Place{Province: to.Word.Places[0]}
	switch own := g.scene.OwnUnits(to); {
	case o.Kind == adjudicator.Move:
		o = o.Unit.Move(place)
	case o.Kind == adjudicator.Retreat:
		o.To = place
	case o.Kind == adjudicator.Build:
		o.Unit.Place = place
	case o.Kind == adjudicator.Disband && len(own) == 1:
		o.Unit = own[0]
	default:
		return
	}
	if g.scene.Fit(o)&scene.Possible != 0 {
		e.Problem, e.Candidates = Prose, []adjudicator.Order{g.scene.AsRead(o)}
		e.unsettled().Offers = slices.Concat(offers, e.Candidates) // of which the last that is not on file is asked about
		if o.Unit.Province != offers[0].Unit.Province {
			e.unsettled().Offers = slices.Clone(e.Candidates)
		}
	}
}

// addFound gives an entry the orders that were found among the words of its
// clause. A move that cannot be made counts only in notation or in a correction,
// since "from London to Paris" is more often a journey.
func (g *reading) addFound(e *Entry, c *syntax.Clause, v *talk.Verdict) {
	for i := range c.Found {
		d := &c.Found[i]
		if d.WholeSet {
			continue
		}
		trial := Entry{FirstLine: int(g.text.Tokens[d.Start].Line)}
		if g.resolver.resolve(d, &trial); trial.Kind == Ambiguous && (trial.Problem != SeveralUnits || len(trial.Candidates) == 1 && v.Alone) {
			g.offerFirst(&trial)
		} else if trial.Kind == Understood {
			trial.unsettled().Offers = []adjudicator.Order{trial.Read}
		}
		// Help that one of the writer's units is to give is asked about, though whom it is for cannot be read.
		if helps := d.Kind != adjudicator.Move && d.Kind != adjudicator.Hold && g.scene.Phase == adjudicator.Movement; helps && len(trial.unsettled().Offers) == 0 && d.Unit.Name != nil && v.Doubt != talk.Question {
			for _, unit := range g.scene.OwnUnits(d.Unit.Name) {
				e.unsettled().Doubts = append(e.unsettled().Doubts, unit.Province)
			}
		}
		for _, o := range trial.unsettled().Offers {
			meant := g.scene.Fit(o)&scene.Possible != 0 || o.Kind == adjudicator.Waive ||
				d.Unit.Name != nil && (o.Kind != adjudicator.Move || d.InNotation() && d.Unit.Label != nil || v.Corrects)
			list := &e.unsettled().Offers
			if talk.Rejected(&g.text, c, d) {
				list = &e.unsettled().Rejects
			}
			if meant && g.isOwn(&o) && len(*list) < adjudicator.MaxProvinces && !slices.ContainsFunc(*list, func(other adjudicator.Order) bool { return same(&o, &other) }) {
				*list = append(*list, o)
			}
		}
	}
}

// offerFirst offers the first reading of an ambiguous entry.
func (g *reading) offerFirst(e *Entry) {
	if len(e.Candidates) > 0 && g.isOwn(&e.Candidates[0]) {
		e.unsettled().Offers = slices.Clone(e.Candidates[:1])
	}
}

// addAlternative adds to the candidates the "or Pic" of "A Par - Bur or Pic".
func (g *reading) addAlternative(e *Entry, tokens []words.Token) {
	if len(e.Candidates) != 1 || len(tokens) > 4 {
		return
	}
	o := e.Candidates[0]
	switch t := &tokens[len(tokens)-1]; {
	case t.Is(words.Holds):
		o = o.Unit.Hold()
	case len(t.Word.Places) != 1:
		return
	case o.To.Province != adjudicator.NoProvince:
		o.To = adjudicator.Place{Province: t.Word.Places[0]}
	case o.Kind == adjudicator.SupportHold:
		o.Target = adjudicator.Unit{Place: adjudicator.Place{Province: t.Word.Places[0]}}
	default:
		o.Unit = adjudicator.Unit{Type: o.Unit.Type, Place: adjudicator.Place{Province: t.Word.Places[0]}}
	}
	e.Candidates = append(e.Candidates, g.scene.Shown(o))
}

func same(a, b *adjudicator.Order) bool {
	return a.Kind == b.Kind && a.Unit == b.Unit && a.Target == b.Target && a.To == b.To && a.Via == b.Via && slices.Equal(a.Route, b.Route)
}

// setAsideOtherPhases keeps the orders of another phase from displacing those of
// the open one. If one heading stands over all the orders, it is more likely a
// slip of the pen, and they are only unsure.
func (g *reading) setAsideOtherPhases() {
	heading, several := "", false
	for i, seen := 0, false; i < len(g.entries); i++ {
		if e := &g.entries[i]; e.Kind.Failed() || e.Order.Kind != adjudicator.NoOrder {
			heading, several, seen = e.Heading, several || seen && e.Heading != heading, true
		} else {
			e.Heading = ""
		}
	}
	for i := range g.entries {
		if e := &g.entries[i]; e.Heading != "" && several {
			heading = e.Heading
			g.demote(i, OtherPhase)
			e.Heading = heading
		} else if e.Heading != "" && e.Order.Kind != adjudicator.NoOrder && !e.Kind.Failed() {
			e.Unsure = true
		}
	}
}

// settleDoubles lets a correction replace the order that it corrects, and keeps
// any other sentence from doubling an order. Two bare orders for one unit both
// stand, for the rules to deal with.
func (g *reading) settleDoubles() {
	var last [adjudicator.MaxProvinces + 1]int16 // one more than the index of a unit's order
	for i := range g.entries {
		e := &g.entries[i]
		p := e.Read.Unit.Province
		if e.Kind == Remark && g.origins[i].corrects && e.Problem != Condition {
			g.withdrawCorrected(e, &last)
		}
		if e.Kind != Understood || p == adjudicator.NoProvince {
			continue
		}
		j := int(last[p]) - 1
		if last[p] = int16(i + 1); j < 0 && g.origins[i].corrects {
			g.withdrawRival(i)
		}
		if j < 0 || g.entries[j].Kind != Understood || g.entries[j].Read.Power != e.Read.Power || same(&g.entries[j].Read, &e.Read) {
			continue
		}
		switch earlier, later := &g.origins[j], &g.origins[i]; {
		case later.corrects && !e.Unsure && (earlier.sentence != later.sentence || !later.bare):
			g.demote(j, Negation)
			g.entries[j].unsettled().Offers, g.entries[j].unsettled().Rejects = nil, nil
		case earlier.bare && later.bare:
		case later.bare || g.entries[j].Unsure && !e.Unsure:
			g.demoteSentence(j)
		default:
			g.demoteSentence(i)
			last[p] = int16(j + 1)
		}
	}
}

// withdrawCorrected keeps an order from being filed for whose unit a correction offers
// another. Last has one more than the index of each unit's order so far.
func (g *reading) withdrawCorrected(correction *Entry, last *[adjudicator.MaxProvinces + 1]int16) {
	for _, o := range correction.unsettled().Offers {
		if j := int(last[o.Unit.Province]) - 1; j >= 0 && g.entries[j].Kind == Understood && !g.origins[j].corrects && !same(&g.entries[j].Read, &o) {
			g.demote(j, Negation)
		}
	}
}

// withdrawRival keeps the last order from being filed that cannot stand beside the correction at
// an index: a move to the same place, or an adjustment for which there is then no room.
func (g *reading) withdrawRival(i int) {
	o, rival, given := &g.entries[i].Read, -1, 1
	for j := range g.entries[:i] {
		e := &g.entries[j]
		if e.Kind != Understood || e.Read.Power != o.Power {
			continue
		}
		if given++; !g.origins[j].corrects && g.entries[i].FirstLine-e.LastLine <= 1 && (g.scene.Phase == adjudicator.Adjustments || e.Read.Kind == o.Kind && o.Kind == adjudicator.Move && e.Read.To.Province == o.To.Province) {
			rival = j
		}
	}
	if rival >= 0 && g.scene.Pos != nil && (g.scene.Phase != adjudicator.Adjustments || given > max(g.scene.Pos.Adjustment(o.Power), -g.scene.Pos.Adjustment(o.Power))) {
		g.demote(rival, Negation)
	}
}

func (g *reading) demoteSentence(i int) {
	sentence := g.origins[i].sentence
	for _, step := range [...]int{-1, 1} {
		for j := i; j >= 0 && j < len(g.entries) && (g.origins[j].sentence == sentence || g.origins[j].sentence < 0); j += step {
			g.demote(j, Prose)
		}
	}
}

// dropSettled drops each doubt that an order further on settles, and each faint
// offer or doubt about a unit that has an order anywhere in the text.
func (g *reading) dropSettled() {
	var last [adjudicator.MaxProvinces + 1]int16 // one more than the index of a unit's last order
	for i := range g.entries {
		if e := &g.entries[i]; e.Kind == Understood && e.Read.Unit.Province != adjudicator.NoProvince {
			last[e.Read.Unit.Province] = int16(i + 1)
		}
	}
	for i := range g.entries {
		e, faint := &g.entries[i], g.origins[i].faint
		u := e.Unsettled
		if u.empty() {
			continue
		}
		settled := func(p adjudicator.Province) bool { return int(last[p]) > i || faint && last[p] > 0 }
		u.Doubts = slices.DeleteFunc(u.Doubts, settled)
		u.Rejects = slices.DeleteFunc(slices.Clone(u.Rejects), func(o adjudicator.Order) bool {
			return int(last[o.Unit.Province]) > i || g.origins[i].faintRejects && last[o.Unit.Province] > 0
		})
		u.Offers = slices.DeleteFunc(u.Offers, func(o adjudicator.Order) bool { return faint && settled(o.Unit.Province) })
		if e.Kind == Remark && u.empty() {
			*e = Entry{Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine}
		}
	}
}

// noteTaken lists the sentences that gave orders.
func (g *reading) noteTaken() {
	g.taken = g.taken[:0]
	for i := range g.entries {
		if e := &g.entries[i]; e.Kind != Remark && e.Order.Kind != adjudicator.NoOrder && g.origins[i].sentence >= 0 {
			g.taken = append(g.taken, g.origins[i].sentence)
		}
	}
}

// addHints gives each hint to the first entry on its line or below.
func (g *reading) addHints() {
	i := 0
	for _, hint := range g.talk.Hints(g.taken) {
		for i < len(g.entries)-1 && g.entries[i].LastLine < int(g.text.Tokens[hint.Start].Line) {
			i++
		}
		if i < len(g.entries) {
			u := g.entries[i].unsettled()
			u.Hints = append(u.Hints, Hint{g.text.Span(hint.Start, g.withMark(hint.End)), hint.Places, hint.Undoes})
		}
	}
}

// preferIdleUnits has "the other fleet" offered for a unit that the text gives no order.
func (g *reading) preferIdleUnits() {
	var ordered [adjudicator.MaxProvinces + 1]bool
	for i := range g.entries {
		if e := &g.entries[i]; e.Kind == Understood {
			ordered[e.Read.Unit.Province] = true
		}
	}
	for i := range g.entries {
		e := &g.entries[i]
		if e.Problem != SeveralUnits || e.Unsettled.empty() {
			continue
		}
		if idle := slices.IndexFunc(e.Candidates, func(o adjudicator.Order) bool { return !ordered[o.Unit.Province] }); idle > 0 && g.isOwn(&e.Candidates[idle]) {
			e.Unsettled.Offers = slices.Clone(e.Candidates[idle : idle+1])
		}
	}
}
