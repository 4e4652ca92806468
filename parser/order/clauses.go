package order

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// reading is one pass over a text, clause by clause.
type reading struct {
	parser  syntax.Parser
	lexicon *words.Lexicon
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
	for g.parser.At < len(g.parser.Tokens) && len(g.entries) <= MaxEntries {
		t := &g.parser.Tokens[g.parser.At]
		g.parser.Limit = int(t.LineEnd)
		if t.OpensLine {
			g.openLine(t)
			if g.parser.At += g.parser.Bullet(g.parser.At); g.parser.At == g.parser.Limit {
				continue
			}
		}
		start := g.parser.At
		g.readSeason()
		switch t = &g.parser.Tokens[start]; {
		case t.Is(words.Comment):
			g.parser.At++
			g.chat(start, g.parser.At)
		case t.Is(words.Stop | words.Query | words.Semicolon):
			g.parser.At++
			g.closeSentence(t)
		case t.Is(words.Comma | words.Colon | words.Closing | words.Slash | words.Dash):
			g.parser.At++
		case g.parser.Sees(0, words.Number) && g.parser.Sees(1, words.Stop|words.Closing):
			g.parser.At += 2
		case g.readOrders(), g.readListed():
		default:
			g.readText()
		}
	}
}

func (g *reading) openLine(t *words.Token) {
	if t.AfterBlank {
		g.blockDoubt, g.listed = NoProblem, adjudicator.NoOrder
	}
	g.heading = g.blockHeading
	g.resumeSection()
	if !g.runsOn && !g.qualifiesLineAbove() {
		g.sentence, g.doubt, g.ruled = len(g.entries), g.blockDoubt, false
	}
	g.runsOn = false
}

func (g *reading) closeSentence(mark *words.Token) {
	// "If they attack, Par H; Mar S Par" is all under the condition.
	if !mark.Is(words.Semicolon) || g.doubt == Negation {
		g.doubt, g.ruled = g.blockDoubt, false
	}
	g.sentence = len(g.entries)
}

// readOrders reads a clause that gives orders, if one stands at the cursor.
func (g *reading) readOrders() bool {
	start := g.parser.At
	end, ok := g.parser.WrappedClause()
	if !ok {
		return g.parser.Back(start)
	}
	if end.Unsure {
		g.oneOrTwo(start)
		return true
	}
	doubt := g.doubt
	if own := g.bracketDoubt(end.Words); own != NoProblem {
		doubt = own
	}
	if g.parser.Sees(0, words.Query) {
		doubt = Question
		g.withdraw(g.sentence, Question)
	}
	// "From Rome to Venice, the people cheer"
	if g.parser.Tokens[start].Is(words.From) && g.parser.Drafts[0].Unit.Label == nil && g.parser.Sees(0, words.Comma) && g.parser.At+3 < g.parser.Limit && !g.parser.Sees(1, words.From|words.Polite) && !g.parser.OpensOrder(1) {
		doubt = max(doubt, Prose)
	}
	if g.amidTalk(start, end) {
		g.parser.Drafts[0].Loose = true
	}
	first := len(g.entries)
	g.enter(start, end.Words)
	defer g.trim(first, g.parser.Begins, end.Words)
	if doubt != NoProblem {
		g.withdraw(first, doubt)
	}
	if end.Aside {
		g.readAside()
	}
	return true
}

// amidTalk reports whether a move is just two full names among other words, as
// in "Offices: Paris - Berlin", so that it is an order only if it can be made.
func (g *reading) amidTalk(start int, end syntax.Ending) bool {
	d := &g.parser.Drafts[0]
	if d.Kind != adjudicator.Move || d.Unit.Label != nil || d.Unit.Name == nil || d.Unit.Name.Short() || end.Words-start != 3 {
		return false
	}
	if end.Aside {
		return true
	}
	for i := start; !g.parser.Tokens[i].OpensLine && start-i < syntax.LongestList; i-- {
		if t := &g.parser.Tokens[i-1]; t.Roles&^words.Plain == 0 {
			return true
		} else if t.Is(words.Province | words.Stop) {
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
			e.Text = g.parser.Span(start, end)
		}
	}
}

// enter makes an entry of each draft. The clause runs from start to the cursor,
// and its comments from words on.
func (g *reading) enter(start, tokens int) {
	for i := range g.parser.Drafts {
		d := &g.parser.Drafts[i]
		if d.WholeSet {
			g.enterWholeSet(d, start)
			continue
		}
		if d.Aids && g.parser.Scene.Pos != nil && len(g.parser.Scene.OwnUnits(d.Unit.Name)) == 0 {
			continue // help that is hoped for from another power
		}
		if g.isSignature(d) {
			g.chat(start, g.parser.At)
			continue
		}
		e := g.open(start, g.parser.At)
		g.resolve(d, e)
		switch {
		case e.Kind == Understood:
			e.Typos = g.typos(d, e.Order, start, tokens)
		case e.Kind == Unreadable && d.Unit.Label == nil && len(d.Route) > 0 && !d.Via && !d.To.Name.Short():
			*e = Entry{Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine} // "London - Paris - Rome"
		case e.Kind == Unreadable:
			g.diagnoseUnit(e, &d.Unit, start, tokens)
		}
		if e.Order.Kind == adjudicator.Move || e.Order.Kind == adjudicator.Hold {
			g.referent, g.referentLine = e.Order, e.LastLine
		} else if !d.Refers && i == 0 && (e.Order.Target.Province != g.referent.Unit.Province || e.Order.To != g.referent.To) {
			g.referent.Kind = adjudicator.NoOrder
		}
	}
}

// isSignature reports whether an order may as well be a name with an initial:
// "Ben H" is not Berlin holding.
func (g *reading) isSignature(d *syntax.Draft) bool {
	if d.Unit.Name == nil || d.Unit.Label != nil || d.To.Name != nil || d.Target.Name != nil {
		return false
	}
	last := &g.parser.Tokens[g.parser.At-1]
	return (d.Unit.Name.Edits > 0 || d.Unit.Doubtful()) && last.End-last.Start == 1 && last.Is(words.Verb)
}

// open adds an entry for tokens[start:end] and the mark that ends their sentence.
func (g *reading) open(start, end int) *Entry {
	first, last := &g.parser.Tokens[start], &g.parser.Tokens[g.withMark(end)-1]
	g.chatEnd = 0
	g.entries = append(g.entries, Entry{Text: syntax.Unwrap(g.parser.Text[first.Start:last.End]), FirstLine: int(first.Line), LastLine: int(last.Last)})
	return &g.entries[len(g.entries)-1]
}

func (g *reading) withMark(end int) int {
	if end < len(g.parser.Tokens) && g.parser.Tokens[end].Is(words.Stop|words.Query) && !g.parser.Tokens[end].OpensLine {
		return end + 1
	}
	return end
}

// chat enters tokens[start:end] as chat, as part of the entry before if that is chat too.
func (g *reading) chat(start, end int) {
	first, last := &g.parser.Tokens[start], &g.parser.Tokens[g.withMark(end)-1]
	if g.chatEnd == 0 {
		g.chatStart = first.Start
		g.entries = append(g.entries, Entry{FirstLine: int(first.Line)})
	}
	g.chatEnd = last.End
	e := &g.entries[len(g.entries)-1]
	e.Text, e.LastLine = g.parser.Text[g.chatStart:g.chatEnd], int(last.Last)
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
	start := g.parser.At
	d := syntax.Draft{Kind: g.listed}
	if g.listed == adjudicator.NoOrder && g.parser.Scene.Phase != adjudicator.Adjustments {
		return false
	}
	if g.parser.Skip(words.Lead, words.Article|words.TypeWord|words.Province); !g.parser.Named(&d.Unit) || !g.parser.Ended() || g.parser.Sees(0, words.Reason) {
		return g.parser.Back(start)
	}
	if d.Kind == adjudicator.NoOrder {
		// A unit that is on the board already comes from a pasted position.
		taken := g.parser.Scene.Pos != nil && !d.Unit.Vague() && g.parser.Scene.Occupied(d.Unit.Name)
		noBuilds := g.parser.Scene.Pos != nil && g.parser.Scene.Writer != adjudicator.NoPower && g.parser.Scene.Pos.Adjustment(g.parser.Scene.Writer) <= 0
		if d.Unit.UnitType() == adjudicator.NoType || taken || noBuilds && !scene.Overlap(d.Unit.Name.Word.Places, g.parser.Scene.Board.Homes(g.parser.Scene.Writer)) {
			return g.parser.Back(start)
		}
		d.Kind = adjudicator.Build
	}
	g.parser.Drafts = append(g.parser.Drafts[:0], d)
	end, ok := g.parser.Ending()
	if !ok {
		return g.parser.Back(start)
	}
	first := len(g.entries)
	g.enter(start, end.Words)
	defer g.trim(first, start, end.Words)
	own := g.bracketDoubt(end.Words)
	if g.parser.Sees(0, words.Query) {
		own = Question
	}
	if doubt := max(own, g.doubt); doubt != NoProblem {
		g.withdraw(first, doubt)
	}
	return true
}

// oneOrTwo refuses two lines that may be one order, with both readings.
func (g *reading) oneOrTwo(start int) {
	e := g.open(start, g.parser.At)
	var joined Entry
	g.resolve(&g.parser.Drafts[0], &joined)
	e.refuse(Ambiguous, OneOrTwo, "")
	if o := joined.Read; joined.Kind == Understood {
		second := o.Target.Hold()
		if o.Kind != adjudicator.SupportHold {
			second = o.Target.Move(o.To)
		}
		e.Candidates = []adjudicator.Order{o, second}
	}
}
