package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
)

// reading is one pass over a text, clause by clause.
type reading struct {
	grammar
	lexicon *lexicon
	entries []Entry

	heading      adjudicator.Power     // of "France:"
	blockHeading adjudicator.Power     // of a heading that had a line to itself
	listed       adjudicator.OrderKind // what a heading such as "Remove:" does to the units below it

	sentence   int     // the first entry of this sentence
	doubt      Problem // what keeps the rest of this sentence from being orders
	blockDoubt Problem // the same, for the lines under "If Germany attacks:"
	ruled      bool    // the doubt is this sentence's own, and not that of the block
	runsOn     bool    // the sentence goes on in the next line

	sections []section
	dating   dating // of the last heading that named a phase
	block    string // that heading, if its phase is not the open one

	referent     adjudicator.Order // what "that" would mean
	referentLine int

	chatStart, chatEnd int32 // the text of the last entry, if that is chat
	restAt             []int // the entries that speak of every other unit
	legal              map[adjudicator.Province][]adjudicator.Order
	suggested          int
}

func (g *reading) readClauses() {
	for g.at < len(g.tokens) && len(g.entries) <= MaxEntries {
		t := &g.tokens[g.at]
		g.limit = int(t.lineEnd)
		if t.opensLine {
			g.openLine(t)
			if g.at += g.bullet(g.at); g.at == g.limit {
				continue
			}
		}
		start := g.at
		g.readSeason()
		switch t = &g.tokens[start]; {
		case t.is(comment):
			g.at++
			g.chat(start, g.at)
		case t.is(stop | query | semicolon):
			g.at++
			g.closeSentence(t)
		case t.is(comma | colon | closing | slash | dash):
			g.at++
		case g.sees(0, number) && g.sees(1, stop|closing):
			g.at += 2
		case g.readOrders(), g.readListed():
		default:
			g.readText()
		}
	}
}

func (g *reading) openLine(t *token) {
	if t.afterBlank {
		g.blockDoubt, g.listed = NoProblem, adjudicator.NoOrder
	}
	g.heading = g.blockHeading
	g.resumeSection()
	if !g.runsOn && !g.qualifiesLineAbove() {
		g.sentence, g.doubt, g.ruled = len(g.entries), g.blockDoubt, false
	}
	g.runsOn = false
}

func (g *reading) closeSentence(mark *token) {
	// "If they attack, Par H; Mar S Par" is all under the condition.
	if !mark.is(semicolon) || g.doubt == Negation {
		g.doubt, g.ruled = g.blockDoubt, false
	}
	g.sentence = len(g.entries)
}

// readOrders reads a clause that gives orders, if one stands at the cursor.
func (g *reading) readOrders() bool {
	start := g.at
	end, ok := g.wrappedClause()
	if !ok {
		return g.back(start)
	}
	if end.unsure {
		g.oneOrTwo(start)
		return true
	}
	doubt := g.doubt
	if own := g.bracketDoubt(end.words); own != NoProblem {
		doubt = own
	}
	if g.sees(0, query) {
		doubt = Question
		g.withdraw(g.sentence, Question)
	}
	// "From Rome to Venice, the people cheer"
	if g.tokens[start].is(from) && g.drafts[0].unit.label == nil && g.sees(0, comma) && g.at+3 < g.limit && !g.sees(1, from|polite) && !g.opensOrder(1) {
		doubt = max(doubt, Prose)
	}
	if g.amidTalk(start, end) {
		g.drafts[0].loose = true
	}
	first := len(g.entries)
	g.enter(start, end.words)
	defer g.trim(first, g.begins, end.words)
	if doubt != NoProblem {
		g.withdraw(first, doubt)
	}
	if end.aside {
		g.readAside()
	}
	return true
}

// amidTalk reports whether a move is just two full names among other words, as
// in "Offices: Paris - Berlin", so that it is an order only if it can be made.
func (g *reading) amidTalk(start int, end ending) bool {
	d := &g.drafts[0]
	if d.kind != adjudicator.Move || d.unit.label != nil || d.unit.name == nil || d.unit.name.short() || end.words-start != 3 {
		return false
	}
	if end.aside {
		return true
	}
	for i := start; !g.tokens[i].opensLine && start-i < longestList; i-- {
		if t := &g.tokens[i-1]; t.roles&^plain == 0 {
			return true
		} else if t.is(province | stop) {
			break
		}
	}
	return false
}

// trim cuts the text of the orders from an entry on down to tokens[start:end].
// Orders are published, and the remarks around them must not be.
func (g *reading) trim(first, start, end int) {
	for i := first; i < len(g.entries); i++ {
		if e := &g.entries[i]; e.Kind == Understood || e.Order.Power != adjudicator.NoPower {
			e.Text = g.span(start, end)
		}
	}
}

// enter makes an entry of each draft. The clause runs from start to the cursor,
// and its comments from words on.
func (g *reading) enter(start, words int) {
	for i := range g.drafts {
		d := &g.drafts[i]
		if d.wholeSet {
			g.enterWholeSet(d, start)
			continue
		}
		if d.aids && g.pos != nil && len(g.ownUnits(d.unit.name)) == 0 {
			continue // help that is hoped for from another power
		}
		if g.isSignature(d) {
			g.chat(start, g.at)
			continue
		}
		e := g.open(start, g.at)
		g.resolve(d, e)
		switch {
		case e.Kind == Understood:
			e.Typos = g.typos(d, e.Order, start, words)
		case e.Kind == Unreadable && d.unit.label == nil && len(d.route) > 0 && !d.via && !d.to.name.short():
			*e = Entry{Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine} // "London - Paris - Rome"
		case e.Kind == Unreadable:
			g.diagnoseUnit(e, &d.unit, start, words)
		}
		if e.Order.Kind == adjudicator.Move || e.Order.Kind == adjudicator.Hold {
			g.referent, g.referentLine = e.Order, e.LastLine
		} else if !d.refers && i == 0 && (e.Order.Target.Province != g.referent.Unit.Province || e.Order.To != g.referent.To) {
			g.referent.Kind = adjudicator.NoOrder
		}
	}
}

// isSignature reports whether an order may as well be a name with an initial:
// "Ben H" is not Berlin holding.
func (g *reading) isSignature(d *draft) bool {
	if d.unit.name == nil || d.unit.label != nil || d.to.name != nil || d.target.name != nil {
		return false
	}
	last := &g.tokens[g.at-1]
	return (d.unit.name.edits > 0 || d.unit.doubtful()) && last.end-last.start == 1 && last.is(verb)
}

// open adds an entry for tokens[start:end] and the mark that ends their sentence.
func (g *reading) open(start, end int) *Entry {
	first, last := &g.tokens[start], &g.tokens[g.withMark(end)-1]
	g.chatEnd = 0
	g.entries = append(g.entries, Entry{Text: unwrap(g.text[first.start:last.end]), FirstLine: int(first.line), LastLine: int(last.last)})
	return &g.entries[len(g.entries)-1]
}

func (g *reading) withMark(end int) int {
	if end < len(g.tokens) && g.tokens[end].is(stop|query) && !g.tokens[end].opensLine {
		return end + 1
	}
	return end
}

// chat enters tokens[start:end] as chat, as part of the entry before if that is chat too.
func (g *reading) chat(start, end int) {
	first, last := &g.tokens[start], &g.tokens[g.withMark(end)-1]
	if g.chatEnd == 0 {
		g.chatStart = first.start
		g.entries = append(g.entries, Entry{FirstLine: int(first.line)})
	}
	g.chatEnd = last.end
	e := &g.entries[len(g.entries)-1]
	e.Text, e.LastLine = g.text[g.chatStart:g.chatEnd], int(last.last)
}

// withdraw turns the orders from an entry on into remarks.
func (g *reading) withdraw(first int, why Problem) {
	for i := first; i < len(g.entries); i++ {
		e := &g.entries[i]
		if e.Kind == Chat && !slices.Contains(g.restAt, i) || e.Kind == Remark {
			continue
		}
		*e = Entry{Kind: Remark, Problem: why, Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine, Candidates: readOf(e)}
		switch why {
		case Choice:
			e.Kind = Ambiguous
		case UnknownWords:
			e.Kind = Unreadable
		}
	}
	g.referent.Kind = adjudicator.NoOrder
	if first == g.sentence {
		g.sentence = len(g.entries) // so that no entry is visited twice
	}
}

func readOf(e *Entry) []adjudicator.Order {
	if e.Kind != Understood {
		return nil
	}
	return []adjudicator.Order{e.Read}
}

// readListed reads a unit that has no verb: a build in Winter ("F Smy"), or one
// of the units under a heading such as "Remove:".
func (g *reading) readListed() bool {
	start := g.at
	d := draft{kind: g.listed}
	if g.listed == adjudicator.NoOrder && g.phase != adjudicator.Adjustments {
		return false
	}
	if g.skip(lead, article|typeWord|province); !g.named(&d.unit) || !g.ended() || g.sees(0, reason) {
		return g.back(start)
	}
	if d.kind == adjudicator.NoOrder {
		// A unit that is on the board already comes from a pasted position.
		taken := g.pos != nil && !d.unit.vague() && g.occupied(d.unit.name)
		noBuilds := g.pos != nil && g.writer != adjudicator.NoPower && g.pos.Adjustment(g.writer) <= 0
		if d.unit.unitType() == adjudicator.NoType || taken || noBuilds && !overlap(d.unit.name.places, g.board.Homes(g.writer)) {
			return g.back(start)
		}
		d.kind = adjudicator.Build
	}
	g.drafts = append(g.drafts[:0], d)
	end, ok := g.ending()
	if !ok {
		return g.back(start)
	}
	first := len(g.entries)
	g.enter(start, end.words)
	defer g.trim(first, start, end.words)
	own := g.bracketDoubt(end.words)
	if g.sees(0, query) {
		own = Question
	}
	if doubt := max(own, g.doubt); doubt != NoProblem {
		g.withdraw(first, doubt)
	}
	return true
}

// oneOrTwo refuses two lines that may be one order, with both readings.
func (g *reading) oneOrTwo(start int) {
	e := g.open(start, g.at)
	var joined Entry
	g.resolve(&g.drafts[0], &joined)
	e.refuse(Ambiguous, OneOrTwo, "")
	if o := joined.Read; joined.Kind == Understood {
		second := o.Target.Hold()
		if o.Kind != adjudicator.SupportHold {
			second = o.Target.Move(o.To)
		}
		e.Candidates = []adjudicator.Order{o, second}
	}
}
