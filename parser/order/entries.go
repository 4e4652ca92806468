package order

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/talk"
	"pbem.example/judge/parser/order/internal/words"
)

// reading is one pass over a text. It makes entries of the clauses.
type reading struct {
	scene    scene.Scene
	text     words.Text
	splitter syntax.Splitter
	talk     talk.Reader
	resolver resolver
	nearest  suggester

	entries []Entry
	origins []origin // one for each entry
	rests   []rest
	taken   []int // the sentences that gave orders

	chatStart, chatEnd int32 // the text of the last entry, if that is chat
}

// origin is what must be known of an entry's sentence once the whole text is read.
type origin struct {
	sentence int
	corrects bool
	bare     bool
	// faint is set if its Offers and Doubts rest on so little that any order for
	// the same unit settles them.
	faint bool
	// faintRejects says the same of its Rejects.
	faintRejects bool
}

func (g *reading) readClauses() []syntax.Clause {
	clauses := g.splitter.Split(&g.scene, &g.text, MaxEntries)
	verdicts := g.talk.Weigh(&g.scene, &g.text, clauses)
	for i := 0; i < len(clauses) && len(g.entries) <= MaxEntries; i++ {
		c, v := &clauses[i], &verdicts[i]
		first := len(g.entries)
		g.resolver.heading = c.Power
		switch {
		case g.cancelsMove(c):
			g.enterTalk(c, v)
		case c.Kind == syntax.Orders:
			g.enterOrders(c, v)
			if v.Doubt != talk.None {
				g.doubtOrders(first, v, i, &clauses[v.Cause])
			}
		case c.Kind == syntax.Failed && v.Doubt == talk.None && !g.cancels(c):
			g.enterFailure(c, v)
		case c.Kind == syntax.Heading && i+1 < len(clauses) && !clauses[i+1].OpensLine:
		case c.Kind == syntax.Heading, c.Kind == syntax.Comment, asksOfWord(g.text.Tokens[c.Start:c.End], v),
			v.Harmless && talk.KeepsUnit(&g.scene, g.text.Tokens[c.Start:c.End]):
			g.chat(c)
		default:
			g.enterTalk(c, v)
		}
		if c.Kind != syntax.Orders && len(g.entries) > first && len(g.entries[first].Candidates) > 0 {
			ruleOutExcepted(&g.entries[first], g.text.Tokens[c.Start:c.End])
		}
		if c.Kind != syntax.Orders && c.Kind != syntax.Comment || v.Doubt != talk.None {
			g.resolver.referent.Kind = adjudicator.NoOrder
		}
	}
	return clauses
}

// cancels reports whether a try at an order is rather a withdrawal: "Scrap the Norway move".
func (g *reading) cancels(c *syntax.Clause) bool {
	tokens := g.text.Tokens[c.Start:c.End]
	return tokens[0].Says(words.Cancels) && words.CuesIn(tokens)&words.OrderNoun != 0
}

// cancelsMove reports whether a disband is rather a withdrawal, as "scrap Paris" is while units move.
func (g *reading) cancelsMove(c *syntax.Clause) bool {
	return c.Kind == syntax.Orders && g.scene.Pos != nil && g.scene.Phase == adjudicator.Movement && len(c.Drafts) == 1 &&
		c.Drafts[0].Kind == adjudicator.Disband && c.Drafts[0].Unit.Name != nil && g.text.Tokens[c.Begin].Says(words.Cancels)
}

// open adds an entry for a clause and the mark that ends its sentence.
func (g *reading) open(c *syntax.Clause, v *talk.Verdict) *Entry {
	end := g.withMark(c.End)
	g.chatEnd = 0
	g.origins = append(g.origins, origin{sentence: v.Sentence, corrects: v.Corrects, bare: v.Bare})
	g.entries = slices.Grow(g.entries, 1)[:len(g.entries)+1] // zero already, and too large to zero twice
	e := &g.entries[len(g.entries)-1]
	e.Text, e.FirstLine, e.LastLine = g.text.Span(c.Start, end), int(g.text.Tokens[c.Start].Line), int(g.text.Tokens[end-1].Last)
	if c.Kind == syntax.Orders || c.Kind == syntax.Failed {
		e.Heading = v.Heading
	}
	return e
}

func (g *reading) withMark(end int) int {
	if tokens := g.text.Tokens; end < len(tokens) && tokens[end].Is(words.Stop|words.Query) && !tokens[end].OpensLine {
		return end + 1
	}
	return end
}

// chat enters a clause as chat, as part of the entry before if that is chat too.
func (g *reading) chat(c *syntax.Clause) {
	first, last := &g.text.Tokens[c.Start], &g.text.Tokens[g.withMark(c.End)-1]
	if g.chatEnd == 0 {
		g.chatStart = first.Start
		g.entries, g.origins = append(g.entries, Entry{FirstLine: int(first.Line)}), append(g.origins, origin{sentence: -1})
	}
	g.chatEnd = last.End
	e := &g.entries[len(g.entries)-1]
	e.Text, e.LastLine = g.text.Source[g.chatStart:g.chatEnd], int(last.Last)
}

// enterOrders makes an entry of each order of a clause.
func (g *reading) enterOrders(c *syntax.Clause, v *talk.Verdict) {
	if c.OneOrTwo {
		g.resolver.oneOrTwo(&c.Drafts[0], g.open(c, v))
		return
	}
	first := len(g.entries)
	for i := range c.Drafts {
		switch d := &c.Drafts[i]; {
		case d.WholeSet:
			g.enterWholeSet(c, v, d)
		case d.Aids && !g.scene.Commands(d.Unit.Name): // help that is hoped for from another power
		case g.isSignature(c, d):
			g.chat(c)
		default:
			g.enterOrder(c, v, i)
		}
	}
	for i := first; i < len(g.entries) && v.Doubt == talk.None; i++ {
		// Orders are published, and the remarks around them must not be.
		if e := &g.entries[i]; e.Order.Power != adjudicator.NoPower {
			e.Text = g.text.Span(c.Begin, c.Words)
		}
	}
	if last := len(g.entries) - 1; len(c.Found) > 0 && last >= first && g.entries[last].Kind == Understood {
		g.addFound(&g.entries[last], c, v)
		g.entries[last].unsettled().Rejects, g.origins[last].faint = nil, true
	}
}

func (g *reading) enterOrder(c *syntax.Clause, v *talk.Verdict, i int) {
	d, e := &c.Drafts[i], g.open(c, v)
	// Among unknown words, two names are an order only if it can be made: "Offices: Paris - Berlin".
	d.Loose = d.Loose || c.Marks&words.Query != 0 && v.Doubt == talk.None || (v.Unsure || v.Chatty || c.Aside < c.End && g.text.Tokens[c.Aside].Is(words.Dash)) && d.Unit.Label == nil && !d.InNotation() && d.Kind != adjudicator.Waive
	switch g.resolver.resolve(d, e); {
	case e.Kind == Understood:
		e.Typos, e.Unsure = g.resolver.typos(d, e.Order, g.text.Tokens[c.Start:c.Words], i == 0), v.Unsure
		if e.Bare = v.Bare && g.isOwn(&e.Read); v.Bare && !e.Bare {
			e.Misfit = g.misfit(d)
		}
	case e.Problem == Prose && d.Loose && d.Target.Name != nil && d.Unit.Name != nil && len(g.scene.OwnUnits(d.Unit.Name)) == 1:
		// A support that cannot be given is still about the writer's unit.
		e.unsettled().Doubts = []adjudicator.Province{g.scene.OwnUnits(d.Unit.Name)[0].Province}
	case e.Kind == Unreadable && d.Unit.Label == nil && len(d.Route) > 0 && !d.Via && !d.To.Name.Short(),
		e.Problem == Prose && d.Loose && e.Unsettled.empty():
		*e = Entry{Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine} // "London - Paris - Rome"
	case e.Kind == Unreadable, e.Problem == NoUnit && v.Bare && !g.scene.Occupied(d.Unit.Name) && g.joinsNeighbours(d):
		e.Kind = Unreadable
		if g.blameUnit(e, &d.Unit, g.text.Tokens[c.Start:c.Words]); v.Bare && e.Problem == NoUnit {
			e.Misfit = g.misfit(d)
		}
	case e.Kind == Ambiguous:
		g.offerFirst(e)
	}
	g.resolver.remember(e, d.Refers || i > 0)
}

func (g *reading) misfit(d *syntax.Draft) Misfit {
	if d.Unit.Name != nil && g.scene.Occupied(d.Unit.Name) {
		return Foreign
	}
	return Vacant
}

// joinsNeighbours reports whether a move is one step on the map, which a journey seldom is.
func (g *reading) joinsNeighbours(d *syntax.Draft) bool {
	return d.To.Name != nil && scene.Overlap(g.scene.Board.Neighbors(d.Unit.Name.Word.Places[0]), d.To.Name.Word.Places)
}

// isOwn reports whether an order is for one of the writer's units or centres.
func (g *reading) isOwn(o *adjudicator.Order) bool {
	switch {
	case g.scene.Pos == nil, o.Kind == adjudicator.Waive:
		return true
	case o.Kind == adjudicator.Build:
		return g.scene.SpeaksFor(g.scene.Pos.Owners[o.Unit.Province])
	}
	return o.Unit.Power == o.Power && g.scene.Owns(o.Unit.Province)
}

// isSignature reports whether an order may as well be a name with an initial:
// "Ben H" is not Berlin holding, nor "Min-jun" a move from Munich.
func (g *reading) isSignature(c *syntax.Clause, d *syntax.Draft) bool {
	if d.Unit.Name != nil && d.Unit.Label == nil && d.To.Name != nil && d.Unit.Name.Edits > 0 && d.To.Name.Edits > 0 && !g.scene.Commands(d.Unit.Name) {
		return true
	}
	if d.Unit.Name == nil || d.Unit.Label != nil || d.To.Name != nil || d.Target.Name != nil {
		return false
	}
	return (d.Unit.Name.Edits > 0 || d.Unit.Doubtful()) && g.text.Tokens[c.End-1].Letter(words.Verb)
}

// enterFailure enters a try at an order, with what is wrong and what would work.
func (g *reading) enterFailure(c *syntax.Clause, v *talk.Verdict) {
	f, e := c.Failure, g.open(c, v)
	g.addFound(e, c, v)
	if f.Fault == syntax.Choice {
		e.refuse(Ambiguous, Choice, "")
		e.Candidates = slices.Clone(e.unsettled().Offers[:min(len(e.unsettled().Offers), 1)])
		g.addAlternative(e, g.text.Tokens[f.Start:f.End])
		return
	}
	// What the grammar read of a broken order is only its first half.
	if f.Fault != syntax.LeftOver && f.Unit.Name != nil {
		e.unsettled().Offers = nil
	}
	problem := [...]Problem{
		syntax.Incomplete: Incomplete, syntax.UnknownPlace: UnknownPlace, syntax.NoUnit: NoUnit,
		syntax.UnknownWords: UnknownWords, syntax.LeftOver: UnknownWords,
	}[f.Fault]
	e.refuse(Unreadable, problem, g.text.Span(f.Start, f.End))
	g.blameUnit(e, &f.Unit, g.text.Tokens[f.First:c.End])
}

// blameUnit makes an unreadable entry a nonsense order if it names one of the
// writer's units, and suggests the nearest order that would work.
func (g *reading) blameUnit(e *Entry, m *syntax.Mention, tokens []words.Token) {
	var own []adjudicator.Unit
	if m.Name != nil && !m.Doubtful() {
		own = g.scene.OwnUnits(m.Name)
	}
	var sites []adjudicator.Province
	if len(own) == 1 && g.scene.Phase != adjudicator.Adjustments {
		sites = append(sites, own[0].Province)
		e.Kind = Nonsense
		e.Order = adjudicator.Order{Power: own[0].Power, Kind: adjudicator.Nonsense, Unit: m.Written()}
		e.Order.Unit.Province = own[0].Province
		if verbs, _ := verbsIn(tokens); verbs&(words.Supports|words.Convoys|words.Holds) == 0 && verbs&words.Moves != 0 && e.Problem == UnknownPlace {
			e.Order.Kind = adjudicator.NonsenseMove
		}
	}
	o, likely := g.nearest.suggest(tokens, sites)
	if o.Kind != adjudicator.NoOrder {
		e.Candidates = []adjudicator.Order{o}
	}
	// "Ser S Tur into Rum" must not be offered as the "Ser S ..." that the grammar read of it.
	e.unsettled().Offers = slices.DeleteFunc(e.unsettled().Offers, func(found adjudicator.Order) bool {
		return found.Kind == adjudicator.SupportHold && found.Unit.Province == e.Order.Unit.Province && o.Kind != found.Kind
	})
	if likely {
		e.unsettled().Doubts = []adjudicator.Province{o.Unit.Province}
	}
}

// enterTalk enters a clause that gives no order: as a remark if it speaks of
// one, and otherwise as chat.
func (g *reading) enterTalk(c *syntax.Clause, v *talk.Verdict) {
	var open Unsettled
	found := Entry{Unsettled: &open}
	g.addFound(&found, c, v)
	found.Candidates = slices.Clone(open.Offers)
	problem, faint := cmp.Or(problemOf(v.Doubt), Prose), len(open.Offers) == 0
	if problem == Choice || problem == UnknownWords {
		problem = Prose
	}
	for _, m := range talk.Mentions(&g.scene, &g.text, c, v) {
		open.Doubts, faint = append(open.Doubts, m.Unit.Province), faint && !m.Corrects
		if m.Guess.Kind != adjudicator.NoOrder {
			found.Candidates = append(found.Candidates, m.Guess)
		}
		if m.Guess.Kind != adjudicator.NoOrder && m.Corrects {
			open.Rejects = append(open.Rejects, m.Guess)
		}
	}
	// An order that is named beside words of correction may be the one that is wrong.
	if v.Corrects || v.Doubt == talk.Negation {
		open.Rejects = append(open.Rejects, open.Offers...)
	}
	// So may one that is named beside unknown words: "nix Par - Bur".
	guessed := len(open.Rejects) == 0 && talk.MayWithdraw(&g.text, c, v)
	if guessed {
		open.Rejects = slices.Clone(open.Offers)
	}
	if v.Retracts {
		open.Doubts, problem = append(open.Doubts, adjudicator.NoProvince), Negation
	}
	if v.RetractsAll {
		for _, u := range g.scene.Actors() {
			open.Doubts, problem = append(open.Doubts, u.Province), Negation
		}
	}
	if u, ok := g.owedRemoval(c); ok {
		found.Candidates, problem = append(found.Candidates, u.Disband()), Incomplete
	}
	wholeSet := slices.IndexFunc(c.Found, func(d syntax.Draft) bool { return d.WholeSet && !talk.Rejected(&g.text, c, &d) })
	if c.Kind != syntax.Failed && wholeSet < 0 && len(found.Candidates) == 0 && open.empty() {
		g.chat(c)
		return
	}
	e := g.open(c, v)
	e.refuse(Remark, problem, "")
	*e.unsettled(), e.Candidates, e.Heading = open, found.Candidates, ""
	g.origins[len(g.origins)-1].faint = faint && wholeSet < 0
	g.origins[len(g.origins)-1].faintRejects = guessed
	if wholeSet >= 0 {
		g.leaveRest(c, &c.Found[wholeSet])
	}
}

// owedRemoval finds a unit that is only named while removals are owed.
func (g *reading) owedRemoval(c *syntax.Clause) (adjudicator.Unit, bool) {
	if c.Kind == syntax.Listing && g.scene.Phase == adjudicator.Adjustments && c.Power == adjudicator.NoPower {
		if m := &c.Failure.Unit; m.Name != nil && m.Label != nil {
			if own := g.scene.OwnUnits(m.Name); len(own) == 1 && g.scene.Pos.Owed(own[0].Power) < 0 {
				return own[0], true
			}
		}
	}
	return adjudicator.Unit{}, false
}
