// Package talk weighs what stands around orders, a sentence at a time. All that
// it can do to an order is to doubt it, so that the order is offered to its
// writer instead of filed.
package talk

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// Doubt is why a sentence gives no order.
type Doubt uint8

// The doubts. Of two, the later is the one that is told.
const (
	None      Doubt = iota
	Prose           // "England wants me to hold Brest"
	Negation        // "Paris to Picardy. Just kidding."
	Condition       // "A Par - Bur if Germany agrees"
	Question        // "Can Brest reach Wales?"
	RunsOn          // more of the order seems to follow: "A Mar S A Par, to Burgundy"
	Choice          // "A Par - Bur, or Pic"
)

// Verdict is what the words around a clause make of it.
type Verdict struct {
	Doubt    Doubt
	Sentence int  // the index of the first clause of its sentence
	Cause    int  // the index of the clause that raises RunsOn or Choice
	Unsure   bool // its sentence has a label or a setting in unknown words
	Corrects bool // its sentence, or the one before, announces a correction
	Bare     bool // its line is nothing but orders
	Chatty   bool // its sentence has talk in unknown words
	Alone    bool // no clause of the text is orders
	Harmless bool // it is talk that a sentence of orders accounts for
	// Retracts is set if it takes back an order and does not say which, and
	// RetractsAll if it takes back all of them.
	Retracts, RetractsAll bool
	// Instead is the destination, or the kind of unit, that an afterthought gives its order: "I mean Gascony".
	Instead *words.Token
	// Refused is the place of its order that an afterthought rules out: "not Gascony".
	Refused *words.Token
	// Heading is the heading above it, if that names a phase other than the open one.
	Heading string
}

// Reader weighs texts, and keeps its memory from one to the next.
type Reader struct {
	scene    *scene.Scene
	text     *words.Text
	clauses  []syntax.Clause
	verdicts []Verdict
	ordered  bool // the text has a clause of orders

	// The doubts that reach beyond a sentence.
	address Doubt // from "Dear Germany," on
	block   Doubt // under "If Germany attacks:"
	line    Doubt // after "Tell England:", and over a semicolon
	opening bool  // nothing stands under the block's heading yet
}

// A sentence is a run of clauses, by their indexes.
type sentence struct{ start, end int }

// Weigh gives a verdict for each clause. They last until the next call.
func (r *Reader) Weigh(at *scene.Scene, text *words.Text, clauses []syntax.Clause) []Verdict {
	*r = Reader{scene: at, text: text, clauses: clauses, verdicts: slices.Grow(r.verdicts[:0], len(clauses))[:len(clauses)]}
	clear(r.verdicts)
	if justOrders(clauses) && !words.HasEmptyBox(text.Source) {
		for i := range clauses {
			r.verdicts[i].Sentence, r.verdicts[i].Bare = i, true
		}
		return r.verdicts
	}
	r.ordered = r.hasOrders(sentence{0, len(clauses)})
	for s := r.sentenceAt(0); s.start < len(clauses); s = r.sentenceAt(s.end) {
		r.weigh(s)
	}
	r.retract()
	r.retractNamed()
	r.markBare()
	if at.Pos != nil {
		markSeasons(at.Pos.Phase, text, clauses, r.verdicts)
	}
	return r.verdicts
}

// justOrders reports whether there is nothing to weigh, as in most mails.
func justOrders(clauses []syntax.Clause) bool {
	for i := range clauses {
		if c := &clauses[i]; c.Kind != syntax.Orders || c.Begin != c.Start || c.Words != c.End || c.Marks&words.Query != 0 {
			return false
		}
	}
	return true
}

func (r *Reader) tokens(i int) []words.Token {
	return r.text.Tokens[r.clauses[i].Start:r.clauses[i].End]
}

func (r *Reader) sentenceAt(start int) sentence {
	end, ordered, reported := start, false, false
	for end < len(r.clauses) {
		c := &r.clauses[end]
		ordered, reported = ordered || c.Kind == syntax.Orders, reported || c.Kind == syntax.Talk && len(c.Found) > 0
		if end++; end == len(r.clauses) || r.clauses[end].AfterBlank {
			break
		}
		stopped := c.Marks&(words.Stop|words.Query|words.Semicolon) != 0
		wrappedList := reported && c.Marks == words.Comma
		if (stopped || r.clauses[end].OpensLine && !wrappedList) && (!ordered || !r.qualifies(end, stopped)) {
			break
		}
	}
	return sentence{start, end}
}

// qualifies reports whether a clause leans on the orders before it, though a full
// stop or a line's end parts them: "Unless Germany objects", "or Picardy".
func (r *Reader) qualifies(i int, stopped bool) bool {
	c, tokens := &r.clauses[i], r.tokens(i)
	if c.Kind != syntax.Talk || c.Marks&words.Colon != 0 {
		return false
	}
	if tokens[0].Is(words.And) && len(tokens) > 1 {
		tokens = tokens[1:] // "But only if"
	}
	first := &tokens[0]
	return first.Is(words.Or) && !first.Says(words.Condition) && r.ofGame(tokens) || first.Says(words.Exception) && (!c.OpensLine || r.ofGame(tokens)) ||
		first.Says(words.Condition) && !stopped && r.text.LowerCase(first) && r.ofGame(tokens)
}

// weigh gives every clause of a sentence the same doubt.
func (r *Reader) weigh(s sentence) {
	if first := &r.clauses[s.start]; first.OpensLine {
		if r.line = None; r.text.Unticked(first.Start) {
			r.line = Negation
		}
		if first.AfterBlank && !r.opening {
			r.block = None
		}
	}
	r.readAddress(s)
	v := Verdict{Sentence: s.start, Alone: !r.ordered}
	var cues words.Cue
	lastOrders := -1
	for i := s.start; i < s.end; i++ {
		if c := &r.clauses[i]; c.Kind == syntax.Orders {
			lastOrders, cues = i, cues|words.CuesIn(r.text.Tokens[c.Start:c.Begin])|words.CuesIn(r.text.Tokens[c.Words:c.Aside])&words.Revises
		} else {
			cues |= words.CuesIn(r.tokens(i))
		}
	}
	v.Corrects = cues&words.Corrections != 0 || r.objectionIn(s) >= 0
	for i := s.start; i < s.end; i++ {
		doubt, known := r.doubtOf(i, s, lastOrders)
		if doubt > v.Doubt {
			v.Doubt, v.Cause = doubt, i
		}
		v.Unsure = v.Unsure || !known
		v.Chatty = v.Chatty || r.clauses[i].Kind == syntax.Talk && slices.ContainsFunc(r.tokens(i), isUnknown)
	}
	last := &r.clauses[s.end-1]
	if last.Marks&words.Query != 0 && !r.isRequest(s) {
		v.Doubt = max(v.Doubt, Question)
	}
	if last.Marks&words.Semicolon != 0 && (v.Doubt == Condition || v.Doubt == Prose && (lastOrders >= 0 || len(last.Found) > 0)) {
		r.line = v.Doubt
	}
	if lastOrders >= 0 && s.start > 0 {
		before := &r.verdicts[s.start-1]
		v.Corrects = v.Corrects || before.Corrects && !r.hasOrders(sentence{before.Sentence, s.start})
	}
	v.Doubt = cmp.Or(v.Doubt, r.line, r.block, r.address)
	for i := s.start; i < s.end; i++ {
		r.verdicts[i] = v
		r.verdicts[i].Harmless = lastOrders >= 0 && v.Doubt == None && r.clauses[i].Kind != syntax.Orders
	}
	if r.opening = false; lastOrders < 0 && (s.end == len(r.clauses) || r.clauses[s.end].OpensLine) {
		r.readHeading(s)
	}
}

// isRequest reports whether a question asks for orders and for nothing else: "Could
// you move Paris to Picardy?" With more after them, it may ask whether they would work.
func (r *Reader) isRequest(s sentence) bool {
	asked := false
	for i := s.start; i < s.end; i++ {
		c, tokens := &r.clauses[i], r.tokens(i)
		if c.Kind != syntax.Orders {
			if asked && !tokens[0].Says(words.Courtesy) && !r.isCourteousIf(tokens) && !leavesRest(tokens) {
				return false
			}
			continue
		}
		if c.Aside < c.End && !r.text.Tokens[c.Aside].Says(words.Rejects) {
			return false
		}
		for k := range tokens {
			// "Would you play" asks for an opinion.
			t, leads := &tokens[k], c.Start+k < c.Begin
			sounds := t.Says(words.Hedge) && c.Start+k+1 < c.Begin && !tokens[k+1].Has(words.Request|words.Replacing)
			asked = asked || t.Has(words.Asking) && !sounds || leads && t.Has(words.Able)
		}
	}
	return asked
}

func (r *Reader) hasOrders(s sentence) bool {
	for i := s.start; i < s.end; i++ {
		if r.clauses[i].Kind == syntax.Orders {
			return true
		}
	}
	return false
}

// ofGame reports whether tokens name a province or another power.
func (r *Reader) ofGame(tokens []words.Token) bool {
	return slices.ContainsFunc(tokens, func(t words.Token) bool { return words.IsPlace(t) || r.isRival(t) })
}

// isRival reports whether a token names a power other than the writer.
func (r *Reader) isRival(t words.Token) bool {
	return t.Is(words.PowerName|words.Nation) && t.Edits == 0 && !t.Short() && !r.scene.SpeaksFor(t.Word.Power)
}

// markBare finds the lines that are nothing but orders, after any label.
func (r *Reader) markBare() {
	for start, end := 0, 0; start < len(r.clauses); start = end {
		bare := true
		for end = start; end == start || end < len(r.clauses) && !r.clauses[end].OpensLine; end++ {
			bare = bare && r.isBare(end)
		}
		for i := start; i < end; i++ {
			r.verdicts[i].Bare = bare
		}
	}
}

func (r *Reader) isBare(i int) bool {
	c, tokens := &r.clauses[i], r.tokens(i)
	switch c.Kind {
	case syntax.Talk:
		return tokens[0].Is(words.Opening) && !c.OpensLine || c.Marks&(words.Colon|words.Dash) != 0 && r.isLabel(tokens) &&
			words.CuesIn(tokens)&(words.Claims|words.OrderNoun|words.Decided) != 0 || c.Marks&words.Colon != 0 && words.AnyIs(tokens, words.Number)
	case syntax.Heading:
		return c.Power == adjudicator.NoPower || r.scene.SpeaksFor(c.Power)
	case syntax.Failed:
		return c.Failure.Fault != syntax.LeftOver && c.Failure.Fault != syntax.Choice
	case syntax.Orders:
		if c.Marks&words.Query != 0 || r.commentDoubt(c) != None {
			return false
		}
		// "I will" and "it is" belong to a conversation; "please" and "and" do not.
		chatty := func(t words.Token) bool {
			return !t.Is(words.And|words.Number|words.PowerName|words.Comma) && !t.Has(words.Request) && !t.Says(words.Claims)
		}
		comments := r.text.Tokens[c.Words:c.End]
		return c.Drafts[0].InNotation() && !slices.ContainsFunc(tokens[:c.Begin-c.Start], func(t words.Token) bool { return t.Has(words.Self) }) ||
			!slices.ContainsFunc(tokens[:c.Begin-c.Start], chatty) &&
				(!slices.ContainsFunc(comments, chatty) || comments[0].Is(words.Opening|words.Comment))
	}
	return true
}
