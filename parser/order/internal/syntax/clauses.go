package syntax

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// Kind says what the grammar makes of a [Clause].
type Kind uint8

// The kinds of clause.
const (
	Talk    Kind = iota // anything else, though orders may be found in it
	Orders              // orders, with any lead-in and comment
	Failed              // a try at an order
	Listing             // a unit that is only named
	Heading             // a power's name or a verb, over the orders that follow
	Comment             // the rest of a line after # or //, or a quoted line
)

// Clause is a stretch of tokens between two marks.
type Clause struct {
	Start, End int
	// Begin and Words bound the orders themselves, without lead-in and comments.
	// Aside is where an explanation opens: "because I trust Italy".
	Begin, Words, Aside int

	// Drafts are the orders of an Orders clause. Found are those that the grammar
	// can read among other words, or in the comments of an order.
	Drafts, Found []Draft
	Failure       *Failure // of a Failed clause or a Listing

	Marks      words.Role        // the marks that follow it on its line
	Power      adjudicator.Power // named by the heading over it, or by itself
	Kind       Kind
	OpensLine  bool
	AfterBlank bool
	OneOrTwo   bool // it runs over a line end that may as well part two orders
}

// Splitter cuts texts into clauses, and keeps its memory from one to the next.
type Splitter struct {
	parser  Parser
	clauses []Clause
	drafts  []Draft // those of every clause

	opensLine, afterBlank bool                  // of the next clause
	power                 adjudicator.Power     // of "France:"
	blockPower            adjudicator.Power     // of a heading that had a line to itself
	listed                adjudicator.OrderKind // what a heading such as "Remove:" does to the units below it
}

// Split cuts a text into clauses, which last until the next call. It stops once
// they hold more than most orders.
func (s *Splitter) Split(at *scene.Scene, text *words.Text, most int) []Clause {
	*s = Splitter{parser: Parser{scene: at, text: text, tokens: text.Tokens, drafts: s.parser.drafts}, clauses: s.clauses[:0], drafts: s.drafts[:0]}
	for p := &s.parser; p.at < len(p.tokens) && most >= 0; {
		t := &p.tokens[p.at]
		p.limit = int(t.LineEnd)
		if t.OpensLine {
			s.opensLine, s.afterBlank, s.power = true, s.afterBlank || t.AfterBlank, s.blockPower
			if t.AfterBlank {
				s.listed = adjudicator.NoOrder
			}
			if p.at += p.bullet(p.at); p.at == p.limit {
				continue
			}
		}
		start := p.at
		switch t = &p.tokens[start]; {
		case t.Is(words.Comment):
			p.at++
			s.add(Comment, start)
		case t.Is(words.Separator | words.Colon | words.Closing | words.Slash | words.Dash):
			if p.at++; !s.opensLine {
				s.clauses[len(s.clauses)-1].Marks |= t.Roles
			}
		case t.Is(words.Number) && p.sees(1, words.Stop|words.Closing):
			p.at += 2
		default:
			most -= len(s.next().Drafts)
		}
	}
	return s.clauses
}

// add makes a clause of the tokens from start to the cursor.
func (s *Splitter) add(kind Kind, start int) *Clause {
	s.clauses = append(s.clauses, Clause{Kind: kind, Start: start, End: s.parser.at, Power: s.power, OpensLine: s.opensLine, AfterBlank: s.afterBlank})
	s.opensLine, s.afterBlank = false, false
	return &s.clauses[len(s.clauses)-1]
}

func (s *Splitter) next() *Clause {
	p := &s.parser
	start, limit := p.at, p.limit
	end, ok := p.wrappedClause()
	if !ok || p.opensWithName() {
		p.at, p.limit = start, limit
		end, ok = p.listedUnits(s.listed)
	}
	if ok {
		return s.orders(start, end)
	}
	p.at, p.limit = start, limit
	p.talk()
	talkEnd, talkLimit := p.at, p.limit
	if end, ok = p.introduced(start, talkEnd); ok {
		return s.orders(start, end)
	}
	p.at, p.limit = talkEnd, talkLimit
	c := s.add(Talk, start)
	if !s.heading(c) {
		c.Kind, c.Failure = p.attempt(c.Start, c.End)
		c.Found = s.find(c.Start, c.End)
	}
	p.at = c.End
	return c
}

// opensWithName reports whether the orders just matched are those of "Sue - Paris
// to Picardy", where the first word is no unit and the rest no route.
func (p *Parser) opensWithName() bool {
	d := &p.drafts[0]
	return len(d.Route) > 0 && d.Unit.Label == nil && d.Unit.Name != nil && !p.scene.Commands(d.Unit.Name) && !p.scene.AllSeas(d.Route)
}

func (s *Splitter) orders(start int, end ending) *Clause {
	p := &s.parser
	aside := p.at
	for end.aside && p.at < p.limit && !p.sees(0, words.Separator) {
		p.at++
	}
	c := s.add(Orders, start)
	c.Begin, c.Words, c.Aside, c.OneOrTwo = p.begins, end.words, aside, end.unsure
	s.drafts = append(s.drafts, p.drafts...)
	c.Drafts = s.drafts[len(s.drafts)-len(p.drafts):]
	if c.Words < c.End {
		c.Found = s.find(c.Words, c.End)
		p.at = c.End
	}
	return c
}

// find looks in tokens[start:end] for orders to the writer's units, whatever
// words stand around them.
func (s *Splitter) find(start, end int) []Draft {
	p, first := &s.parser, len(s.drafts)
	if !words.AnyIs(p.tokens[start:end], words.Verb|words.Keeps|words.Dash|words.To|words.TypeWord) {
		return nil
	}
	p.limit = end
	for at := start; at < end; at++ {
		if !p.orderAt(at) {
			continue
		}
		for _, d := range p.drafts {
			d.Start, d.End = int32(at), int32(p.at)
			s.drafts = append(s.drafts, d)
		}
		at = p.at - 1
	}
	return s.drafts[first:]
}

// orderAt matches an order of this phase that begins at a token, however it goes on.
func (p *Parser) orderAt(at int) bool {
	t := &p.tokens[at]
	if !t.Is(words.Verb|words.Keeps|words.TypeWord|words.Every) && !t.Has(words.Nothing) && (!t.Is(words.Province) || !p.scene.Sites(t)) {
		return false
	}
	if p.retry(at); !p.order() && (!p.retry(at) || !p.buildListed()) {
		return false
	}
	d := &p.drafts[0]
	// "Everyone stay safe" is no order.
	if d.WholeSet && !p.ended() && !p.says(0, words.Doubts) {
		return false
	}
	// Nor is a firm's "Berlin - Munich - Hamburg".
	if d.Unit.Name != nil && !d.Unit.Name.Short() && p.tokens[at+1].Is(words.Dash) && (p.sees(0, words.Dash) || len(d.Route) > 0 || p.followsPlaceAndDash(at)) {
		return false
	}
	switch d.Kind {
	case adjudicator.Build, adjudicator.Waive:
		return p.scene.Phase == adjudicator.Adjustments
	case adjudicator.Disband:
		return p.scene.Phase != adjudicator.Movement
	case adjudicator.Move, adjudicator.Retreat:
		return p.scene.Phase != adjudicator.Adjustments
	}
	return p.scene.Phase == adjudicator.Movement
}

// followsPlaceAndDash reports whether a province's full name and a dash stand before the token at i, on its line.
func (p *Parser) followsPlaceAndDash(i int) bool {
	return i > 1 && !p.tokens[i].OpensLine && !p.tokens[i-1].OpensLine && p.tokens[i-1].Is(words.Dash) && words.IsPlace(p.tokens[i-2]) && !p.tokens[i-2].Short()
}

// listedUnits matches units that have no verb: builds in Winter ("F Smy"), or
// those under a heading such as "Remove:".
func (p *Parser) listedUnits(kind adjudicator.OrderKind) (ending, bool) {
	if kind == adjudicator.NoOrder && p.scene.Phase != adjudicator.Adjustments {
		return ending{}, false
	}
	p.skip(words.Lead, words.Article|words.TypeWord|words.Province)
	p.begins, p.drafts = p.at, p.drafts[:0]
	if kind == adjudicator.NoOrder && !p.buildListed() || kind != adjudicator.NoOrder && !p.subjects(Draft{Kind: kind}) ||
		!p.ended() || p.sees(0, words.Reason) && !p.says(0, words.Rejects) {
		return ending{}, false
	}
	return p.ending()
}

// buildListed matches "F Smy" and "armies in Vienna and Budapest" as builds. A
// unit that is on the board already comes from a pasted position.
func (p *Parser) buildListed() bool {
	d, at := Draft{Kind: adjudicator.Build}, p.scene
	if at.Phase != adjudicator.Adjustments {
		return false
	}
	var kinds *words.Token
	if p.sees(0, words.Number) && p.has(1, words.Plural) {
		p.at++
		// "Two fleets please, Brest and Marseilles"
		if start := p.at; p.take(words.ArmyWord | words.FleetWord) {
			if p.skip(words.Polite, 0); p.take(words.Comma | words.Colon | words.Dash) {
				kinds = &p.tokens[start]
			} else {
				p.at = start
			}
		}
	}
	if !p.named(&d.Unit) {
		return false
	}
	if kinds != nil && d.Unit.UnitType() == adjudicator.NoType {
		d.Unit.Label = kinds
	}
	if start := p.at; d.Unit.Label == nil && p.sees(0, words.Article) && !p.builtType(&d) { // "Make Brest an army"
		p.at = start
	}
	noBuilds := at.Pos != nil && at.Writer != adjudicator.NoPower && at.Pos.Adjustment(at.Writer) <= 0
	for more := true; more && len(p.drafts) < longestList; more = (d.Unit.Label.Has(words.Plural) || p.has(1, words.Plural) || p.sees(0, words.TypeWord)) && p.another(&d.Unit) {
		taken := at.Pos != nil && !d.Unit.Vague() && at.Occupied(d.Unit.Name)
		if d.Unit.UnitType() == adjudicator.NoType || taken || noBuilds && !scene.Overlap(d.Unit.Name.Word.Places, at.Board.Homes(at.Writer)) {
			return false
		}
		p.drafts = append(p.drafts, d)
	}
	return kinds == nil || len(p.drafts) > 1
}

// talk passes over a clause that gives no order. It also ends at an "and" or a
// dash before one that does.
func (p *Parser) talk() {
	start := p.at
	if t := &p.tokens[start]; t.Is(words.Opening) {
		p.at = int(t.After)
		return
	}
	orderly := p.tokens[start].Is(words.TypeWord | words.Province | words.Verb)
	var seen words.Role
	for p.at++; p.at < p.limit || p.runsOn(start); p.at++ {
		t, before := &p.tokens[p.at], &p.tokens[p.at-1]
		if p.limit = int(t.LineEnd); before.Edits == 0 {
			seen |= before.Roles
		}
		switch {
		case t.Is(words.Query) && before.Is(words.Dash): // "A Rom - ???" has a gap, and asks nothing
			p.skip(words.Query, 0)
			return
		case t.Is(words.Comma) && before.Is(words.Province) && p.sees(1, words.Auxiliary) && p.says(1, words.Asks) && p.sees(2, words.Verb):
			// "except Paris, which goes to Picardy"
		case t.Is(words.Separator):
			return
		case t.Is(words.Opening):
			p.at = min(int(t.After), p.limit) - 1
		case t.Is(words.Colon):
			helped := p.at > start+1 && before.Is(words.Supports|words.Convoys) && !before.Is(words.Province)
			if !helped && (!orderly || !p.sees(1, words.Verb|words.Dash) || p.opensOrder(1)) {
				return
			}
		case p.at-start > longestList:
		case p.text.AfterEmoji(p.at) && seen&(words.Province|words.TypeWord&^words.ArmyWord) == 0:
			return
		case t.Is(words.Dash) && seen&words.Province == 0:
			if p.at == start+1 && before.Is(words.PowerName) || p.ordersFollow() { // "Spring 1901 - A Par - Bur"
				return
			}
		case t.Is(words.And) || t.Says(words.Consequence):
			inList := before.Is(words.Province) && seen&(words.Verb|words.Dash|words.To) == 0
			if !inList && seen&words.Or == 0 && p.ordersFollow() {
				return
			}
		}
	}
}

// ordersFollow reports whether a whole clause of orders starts after the token at the cursor.
func (p *Parser) ordersFollow() bool {
	ahead := *p
	ahead.at, ahead.drafts = p.at+1, p.drafts[:0]
	_, ok := ahead.wholeClause()
	return ok && !ahead.drafts[0].Loose
}

// heading reads "France:" and "Remove:".
func (s *Splitter) heading(c *Clause) bool {
	p := &s.parser
	alone, marked := c.End+1 >= p.limit, p.sees(0, words.Colon|words.Dash)
	if !marked && (!alone || !c.OpensLine) {
		return false
	}
	t, phase := &p.tokens[c.Start], p.scene.Phase
	short := c.End-c.Start <= 5 && !slices.ContainsFunc(p.tokens[c.Start+1:c.End], func(t words.Token) bool {
		return !t.Is(words.Lead|words.Possessive|words.Number|words.Moves|words.Opening|words.Closing|words.Comma|words.Dash) && !t.Has(words.PhaseNoun)
	})
	if marked && alone {
		s.listed = adjudicator.NoOrder
	}
	switch {
	case t.Is(words.PowerName|words.Nation) && short && t.Edits == 0:
		// Alone on a line of a player's mail, it may be a signature or an address.
		if p.scene.Writer == adjudicator.NoPower && alone {
			s.blockPower = t.Word.Power
		}
		s.power, c.Power = t.Word.Power, t.Word.Power
	case c.End > c.Start+1 || !marked || !alone:
		return false
	case t.Is(words.Disbands) && phase != adjudicator.Movement:
		s.listed = adjudicator.Disband
	case t.Is(words.Builds) && phase == adjudicator.Adjustments:
		s.listed = adjudicator.Build
	case t.Is(words.Holds) && phase == adjudicator.Movement:
		s.listed = adjudicator.Hold
	default:
		return false
	}
	c.Kind = Heading
	return true
}
