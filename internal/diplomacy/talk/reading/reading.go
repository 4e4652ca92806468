// Package reading finds what a person's letter to a computer player proposes or asks.
//
// Words fall into classes, and a clause is understood when a pattern accounts for all
// of its words. A pattern that is found amid other words gives an unsure point, which
// is put back to the writer. Nothing is found beside a negation, a question or a
// report that the pattern does not account for.
package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/parser/order"
)

// The limits of one letter.
const (
	MaxText       = 2000 // bytes
	MaxProposals  = 4
	maxTerms      = 8  // of one proposal
	longestClause = 24 // tokens
)

// A Reader reads letters on one board.
type Reader struct {
	Orders *order.Reader
	// Titles are other words for the powers, in lower case: "kaiser".
	Titles map[string]adj.Power
}

// A Letter is a text from one power to another.
type Letter struct {
	From, To adj.Power
	Text     string
	// Overheard letters are read only from where they address To by name.
	Overheard bool
}

// letter is a reading under way.
type letter struct {
	Orders   *order.Reader
	Titles   map[string]adj.Power
	pos      *adj.Position
	rules    adj.Rules
	from, to adj.Power
	orders   []adj.Order    // the legal ones of both, once they are needed
	named    []adj.Province // so far, other than as where a unit stands
	third    adj.Power      // the last that was named
	points   []deal.Point
	// hedged is set by words that may take back a yes.
	hedged bool
}

// Read lists the points of a letter in the order written, and reports whether any of
// it is addressed to its reader.
func (r Reader) Read(pos *adj.Position, rules adj.Rules, in Letter) (points []deal.Point, addressed bool) {
	if len(in.Text) > MaxText {
		return []deal.Point{{Intent: deal.Unfit, Reason: deal.TooLong}}, !in.Overheard
	}
	l := &letter{Orders: r.Orders, Titles: r.Titles, pos: pos, rules: rules, from: in.From, to: in.To}
	listening := !in.Overheard
	for _, sentence := range sentences(in.Text) {
		tokens := l.tokens(sentence)
		if called, rest := l.cutAddress(tokens); called != nil {
			tokens, listening = rest, slices.Contains(called, in.To)
		}
		if addressed = addressed || listening; listening {
			l.sentence(sentence, tokens)
		}
	}
	return l.settled(), addressed || !in.Overheard
}

// cutAddress takes "Dear Germany," or "Italy and Austria:" off a sentence.
func (l *letter) cutAddress(tokens []token) (called []adj.Power, rest []token) {
	end := 0
	for ; at(tokens, end).is(hello, and) || at(tokens, end).power != adj.NoPower || at(tokens, end).class == me && at(tokens, end+1).class == hello; end++ {
		if p := tokens[end].power; p != adj.NoPower && p != l.from {
			called = append(called, p)
		}
	}
	greets := at(tokens, 0).class == hello
	switch {
	case called == nil:
		return nil, tokens
	case at(tokens, end).class != comma && (!greets || !slices.Contains(called, l.to)):
		return nil, tokens
	case greets:
		l.points = append(l.points, deal.Point{Intent: deal.Greeting})
	}
	return called, tokens[end:]
}

// elidesI fits a sentence that may have dropped its "I", and so be no request:
// "Staying out of Burgundy", "Happy to help".
var elidesI = regexp.MustCompile(`(?i)^((not )?\pL+ing|will|won'?t|can|happy|glad|willing)\b`)

// tentative fits a sentence whose writer only thinks aloud, and promises nothing yet.
var tentative = regexp.MustCompile(`(?i)\b((maybe|perhaps) i|i('ll| will)? (may|guess|maybe|perhaps))\b`)

// sentence reads clause after clause. Its proposals are one, which stands or falls as a whole.
func (l *letter) sentence(text string, tokens []token) {
	var (
		offer                         *sense
		subject                       class
		doubtful, asked               bool
		unread, stray, endsAfterTerms bool
	)
	conditional := has(tokens, provided, exchange)
	if !at(tokens, 0).is(me, you, we, place) && elidesI.MatchString(text) {
		subject, doubtful = me, true
	}
	before, opener := len(l.points), -1
	for i := 0; i < len(tokens); {
		if tokens[i].parts() {
			if !tokens[i].is(and, comma) {
				subject = filler
			}
			l.hedged = l.hedged || tokens[i].is(but, provided)
			i++
			continue
		}
		s, n := l.clause(text, tokens[i:], subject)
		clause := tokens[i : i+n]
		i, subject = i+n, s.subject
		// What follows a question or a report may be a part of it.
		s.point.Unsure = s.point.Unsure || asked
		asked = asked || s.point.Intent != deal.Propose && s.point.Intent != deal.No && turns(clause)
		if offer != nil && offer.point.Intent == deal.Propose && echoes(tokens[:i-n], clause) && !offer.point.Terms().Has(isOrder) {
			s = mirrored(*offer)
		}
		if s.point.Intent == deal.Pry && conditional && !turns(clause) && has(clause, place) { // "If you hit Venice, ..." asks nothing
			s.point.Intent = deal.Unread
		}
		switch s.point.Intent {
		case deal.Propose, deal.Unfit:
			if offer != nil {
				s = both(*offer, s)
			}
			offer = &s
		case "", deal.Unread:
			unread = unread || s.point.Intent == deal.Unread
			doubtful = doubtful || conditional || len(clause) > 1 || !clause[0].is(me, you)
			stray = stray || len(clause) > 1 || !clause[0].is(me, you, we)
			l.hedged = l.hedged || has(clause, not, "no", doubt, refuse, over)
		default:
			if s.point.Intent == deal.Cancel && at(tokens, i-n-1).class == and {
				endsAfterTerms, s.point.Unsure = offer != nil || unread, s.point.Unsure || stray
			} else if s.point.Intent == deal.Cancel && !conditional && offer != nil && offer.point.Unsure {
				offer = nil // "As for the alliance, it is over"
			}
			doubtful = doubtful || conditional && s.point.Intent != deal.Yes || s.point.Intent == deal.Rumour
			s.point.Unsure = s.point.Unsure || s.point.Intent == deal.Yes && strings.HasSuffix(text, "?") || s.point.Intent == deal.Cancel && (conditional || strings.HasSuffix(text, "?"))
			l.points = append(l.points, s.point)
			if rest := tokens[i:]; s.point.Intent == deal.Yes && !has(rest[:min(2, len(rest))], and) {
				opener = len(l.points) - 1
			}
		}
	}
	if offer != nil && opener >= 0 { // "OK, another idea: ..." accepts nothing
		l.points = slices.Delete(l.points, opener, opener+1)
	}
	for i, p := range l.points[before:] { // "Fine, be that way"
		l.points[before+i].Unsure = p.Unsure || p.Intent == deal.Yes && stray
	}
	switch {
	case threatens(l.points[before:], conditional, offer != nil, endsAfterTerms):
		l.points = append(l.points[:before], deal.Point{Intent: deal.Threat})
	case offer == nil && renews(text, tokens):
		l.points = append(l.points[:before], deal.Point{Intent: deal.Renew})
	case offer == nil && asksDeals(text, tokens, l.points[before:]):
		l.points = l.points[:before]
		// After a proposal, "Do we have a deal?" only asks for a yes.
		if openly.MatchString(text) || !deal.Says(l.points, deal.Propose, deal.Unfit) {
			l.points = append(l.points, deal.Point{Intent: deal.AskDeals})
		}
	case offer != nil && offer.point.Reason == deal.Impossible && offer.point.Unsure,
		offer == nil && unread && !deal.Says(l.points[before:], deal.Rumour, deal.Pry, deal.Complaint):
		l.points = append(l.points, deal.Point{Intent: deal.Unread, Text: text})
	case offer == nil:
	default:
		offer.point.Unsure = offer.point.Unsure || doubtful || tentative.MatchString(text) ||
			conditional && offer.point.Terms().Has(l.asksMove) && !offer.point.Terms().Has(deal.Term.Helps)
		l.propose(*offer, tokens)
	}
}

// echoes reports whether a clause asks the reader to do as was just said: "if you do the
// same", "if you will", or after a negation "if you don't".
func echoes(before, clause []token) bool {
	switch spell(clause) {
	case "you same ":
		return true
	case "you ":
		return before[len(before)-1].class == provided
	}
	return spell(clause) == "you not " && has(before, not)
}

func (l *letter) asksMove(t deal.Term) bool { return t.By == l.to && t.Order.Kind == adj.Move }

// propose joins a sentence to the proposal before it if it says "in return", or if either
// is a mere promise, which is the price of the other.
func (l *letter) propose(s sense, tokens []token) {
	last := len(l.points) - 1
	pays := has(tokens, exchange) || at(tokens, 0).is(and, but, provided)
	promises := func(p deal.Point) bool {
		return p.Intent == deal.Propose && !p.Terms().Has(func(t deal.Term) bool { return t.Binds(l.to) })
	}
	switch {
	case last < 0 || !pays && !promises(s.point) && !promises(l.points[last]):
	case l.points[last].Intent == deal.Propose || l.points[last].Intent == deal.Unfit:
		s, l.points = both(sense{point: l.points[last]}, s), l.points[:last]
	case l.points[last].Intent == deal.Unread && pays:
		s.point.Unsure = true
	}
	l.points = append(l.points, s.point)
}

// turns reports whether a clause has a word that can turn the meaning of its neighbours.
func turns(clause []token) bool {
	return has(clause, not, "no", doubt, refuse, over, ponder, ask, "pry", past, "traitor", they)
}

func has(tokens []token, classes ...class) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.is(classes...) })
}

// clause reads the longest run of clauses that is one thing, and counts its tokens.
func (l *letter) clause(text string, tokens []token, subject class) (sense, int) {
	for n := min(len(tokens), longestClause); n > 0; n-- {
		// In "Stay out of Paris and Munich supports me", the list ends at Paris.
		if at(tokens, n).parts() && !tokens[n-1].parts() {
			if s, ok := l.fit(tokens[:n], subject, true); ok {
				return s, n
			}
		}
	}
	n := slices.IndexFunc(tokens, token.parts)
	if n < 0 {
		n = len(tokens)
	}
	clause := tokens[:n]
	if s, ok := l.remark(clause); ok {
		return s, n
	}
	if s, ok := l.asOrders(text[clause[0].from:clause[n-1].to], clause); ok {
		return l.timed(s, clause), n
	}
	if s, ok := l.amid(clause, subject); ok {
		return s, n
	}
	business := has(clause, "peace", "ally", "empty", "draw") ||
		has(clause, place) && has(clause, "support", "convoy", "out", "move", "take", "attack", "hold", "keep", "bounce", "give", "grant", to, not, refuse, want)
	if business && !has(clause, past) {
		return sense{point: deal.Point{Intent: deal.Unread}}, n
	}
	return sense{}, n
}

// fit finds the pattern that accounts for all of some tokens.
func (l *letter) fit(clause []token, subject class, whole bool) (sense, bool) {
	classes := spell(clause)
	for _, p := range patterns() {
		if p.strict && !whole {
			continue
		}
		if groups, ok := p.fit(clause, classes); ok {
			m := match{letter: l, groups: groups}
			m.subject = cmp.Or(m.one("who").class, subject)
			s := p.means(m)
			s.subject = m.subject
			return l.timed(s, clause), true
		}
	}
	return sense{}, false
}

// timed gives a proposal the time that its clause names.
func (l *letter) timed(s sense, clause []token) sense {
	if s.point.Intent != deal.Propose && s.point.Intent != deal.Unfit {
		return s
	}
	for _, t := range clause {
		if s.point.Unsure = s.point.Unsure || t.guessed; t.span.later {
			return unfit(deal.NotNow, adj.NoProvince)
		}
		for _, terms := range s.point.Options {
			for i := range terms {
				terms[i].Until = cmp.Or(t.span.until, terms[i].Until)
			}
		}
	}
	return s
}

// amid looks for the longest pattern among a clause's other words.
func (l *letter) amid(clause []token, subject class) (sense, bool) {
	known := slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.class == unknown && t.span == span{} })
	for n := min(len(known), longestClause); n > 0 && len(known) <= longestClause; n-- {
		for i := 0; i+n <= len(known); i++ {
			around := slices.Concat(known[:i], known[i+n:])
			if turns(around) || slices.ContainsFunc(around, func(t token) bool {
				return t.is(power, place, against, "end", "stop", "support", "convoy", "attack")
			}) {
				continue
			}
			if s, ok := l.fit(known[i:i+n], subject, false); ok && (n > 1 || s.point.Intent != deal.Threat) {
				s.point.Unsure = true
				return l.timed(s, clause), true
			}
		}
	}
	return sense{}, false
}

// asOrders leaves to the order grammar what the patterns lack, such as routes and rarer verbs.
func (l *letter) asOrders(text string, clause []token) (sense, bool) {
	if turns(clause) || l.pos.Phase.Kind != adj.Movement {
		return sense{}, false
	}
	entries, err := l.Orders.Read(l.pos, adj.NoPower, []string{text})
	if err != nil || len(entries) != 1 || entries[0].Kind != order.Understood {
		return sense{}, false
	}
	read := entries[0].Read
	s := l.promise(l.legal(func(o adj.Order) bool {
		return o.Kind == read.Kind && o.Unit.Province == read.Unit.Province && o.Target.Province == read.Target.Province &&
			o.To.Province == read.To.Province
	}), read.To.Province)
	s.point.Unsure = s.point.Unsure || entries[0].Unsure
	return s, true
}

// settled weighs the points against each other, and applies the limits.
func (l *letter) settled() (points []deal.Point) {
	proposals := 0
	for i, p := range l.points {
		switch p.Intent {
		case deal.Propose:
			p.Options = p.Options[:min(len(p.Options), maxOptions)]
			p.Unsure = p.Unsure || deal.Says(l.points[i:], deal.No, deal.Cancel)
			if proposals++; proposals > MaxProposals || len(p.Terms()) > maxTerms {
				return []deal.Point{{Intent: deal.Unfit, Reason: deal.TooMany}}
			}
		case deal.Yes:
			// "Peace. Deal?" asks for a yes, and gives none.
			if p.Unsure && deal.Says(l.points, deal.Propose, deal.Unfit) || deal.Says(l.points[:i], deal.Propose, deal.Yes) || deal.Says(l.points, deal.Ponder) {
				continue
			}
			p.Unsure = p.Unsure || l.hedged || deal.Says(l.points, deal.No, deal.Cancel, deal.Unread)
		case deal.Cancel:
			p.Unsure = p.Unsure || deal.Says(l.points[i:], deal.No)
		case deal.Unfit:
		default:
			if deal.Says(points, p.Intent) {
				continue
			}
		}
		points = append(points, p)
	}
	return points
}
