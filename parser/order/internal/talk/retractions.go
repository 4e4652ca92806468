package talk

import (
	"cmp"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// isRetraction reports whether a clause takes something back and says no more:
// "scratch that", "please cancel my last order", "just kidding".
func isRetraction(tokens []words.Token) bool {
	const small = words.Article | words.That | words.Polite | words.Every | words.Of | words.From | words.UnitWord
	at := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Says(words.Recants | words.Cancels) })
	if at < 0 || at > 0 && tokens[at-1].Says(words.Negation) && !tokens[at-1].Has(words.None) || words.CuesIn(tokens[:at])&words.Condition != 0 {
		return false
	}
	verb, object := &tokens[at], tokens[at+1:]
	if verb.Says(words.Recants) {
		return !slices.ContainsFunc(object, words.IsPlace)
	}
	for i := range object {
		switch t := &object[i]; {
		case t.Says(words.OrderNoun):
			return !slices.ContainsFunc(object, words.IsPlace)
		case t.Says(words.MailNoun|words.Report) && !verb.Is(words.Verb):
			return true
		case !t.Is(small) && !t.Says(words.Earlier|words.Whole|words.Filler) && !t.Has(words.Self):
			return false
		}
	}
	// "Strike" and "withdraw" alone are orders without a unit.
	return len(object) > 0 && (object[0].Is(words.That) || object[0].Says(words.Whole)) || len(tokens) <= 2 && !verb.Is(words.Verb)
}

// objectionIn finds a "no" that stands alone between orders, or else gives -1. What follows it
// takes the place of what stands before.
func (r *Reader) objectionIn(s sentence) int {
	for i := max(s.start, 1); i+1 < s.end; i++ {
		if tokens := r.tokens(i); len(tokens) == 1 && tokens[0].Has(words.None) && r.clauses[i-1].Kind == syntax.Orders && r.clauses[i+1].Kind == syntax.Orders {
			return i
		}
	}
	return -1
}

// longestSignature is how many tokens may part an order from the postscript that takes it back.
const longestSignature = 5

// retract applies each retraction to the orders above it. One that finds none
// there, and none to follow it, speaks of the orders on file.
func (r *Reader) retract() {
	var ordered [adjudicator.MaxProvinces + 1]bool
	var previous, lastOrders sentence
	chatted, doubted := false, 0 // all orders before doubted have been taken back
	for s := r.sentenceAt(0); s.start < len(r.clauses); previous, s = s, r.sentenceAt(s.end) {
		at, cues := r.retractionIn(s, previous)
		if no := r.objectionIn(s); no >= 0 && !r.reordersAny(no) {
			r.doubtAll(sentence{no - 1, no})
		}
		follows := r.ordersAfter(at, s)
		explicit := cues&(words.OrderNoun|words.MailNoun|words.Whole|words.Revises) != 0
		ofEarlierMail := cues&words.Earlier != 0 && cues&(words.MailNoun|words.Whole) != 0 || cues&words.Earlier != 0 && lastOrders != previous
		switch {
		case at < 0, r.replacesAny(follows, &ordered), follows.start < follows.end && cues&words.Revises != 0:
		case lastOrders.end > 0 && !ofEarlierMail && cues&words.Whole != 0:
			r.doubtAll(sentence{doubted, s.start})
			doubted = s.start
		case lastOrders.end > 0 && !ofEarlierMail && (explicit || lastOrders == previous || r.clauses[s.start].Start-r.clauses[lastOrders.end-1].End <= longestSignature):
			r.doubtAll(lastOrders)
			lastOrders.start = lastOrders.end
		case !r.ordered && (explicit || !chatted):
			r.verdicts[at].Retracts = true
		case cues&words.Cancels != 0 && words.AnyIs(r.tokens(at), words.Every):
			r.verdicts[at].RetractsAll = true
		}
		for i := s.start; i < s.end; i++ {
			c := &r.clauses[i]
			chatted = chatted || c.Kind == syntax.Talk && i != at && !r.tokens(i)[0].Says(words.Courtesy|words.Corrections) && c.End-c.Start > 2
			for _, d := range c.Drafts {
				lastOrders = s
				if p := r.unitOf(&d); p != adjudicator.NoProvince {
					ordered[p] = true
				}
			}
		}
	}
}

// retractionIn finds the clause that takes something back, before any orders of
// its sentence, or else gives -1. It also gives the cues of the sentence's talk.
func (r *Reader) retractionIn(s, previous sentence) (at int, cues words.Cue) {
	at = -1
	opener := &r.tokens(s.start)[0]
	objects := r.verdicts[s.start].Corrects || opener.Says(words.Negation)
	for i := s.start; i < s.end && r.clauses[i].Kind != syntax.Orders; i++ {
		c, tokens := &r.clauses[i], r.tokens(i)
		if tokens[0].Is(words.Opening) {
			tokens = words.InBrackets(tokens, 0)
		}
		if c.Kind == syntax.Comment || len(tokens) == 0 || at >= 0 && tokens[0].Is(words.Keeps) || len(c.Found) > 0 && c.Found[0].Unit.Name != nil {
			continue
		}
		if and := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Is(words.And) }); and > 1 && isRetraction(tokens[:and]) {
			tokens = tokens[:and] // "Ignore the above and keep my old orders"
		}
		own := words.CuesIn(tokens)
		if own&words.Condition != 0 && at < 0 {
			break // "If this mail is not for you, please ignore it"
		}
		no := len(tokens) == 1 && tokens[0].Says(words.Negation) && i == s.end-1 && i <= s.start+1
		refuses := !r.ordered && own&words.Rejects != 0 && !slices.ContainsFunc(tokens, r.isRival) && !tokens[0].Says(words.Courtesy)
		if cues |= own; own&words.Unchanged == 0 && (!r.ordered && c.Marks&words.Query == 0 && r.actsOnOrders(tokens) || (objects || refuses) && r.redirects(tokens, previous)) {
			cues, no = cues|words.Revises, true
		}
		if at < 0 && (no || isRetraction(tokens) && (r.ordered || own&words.Unchanged == 0)) {
			at = i
		}
	}
	return at, cues
}

// actsOnOrders reports whether an unknown verb is to be done to all the orders: "wipe my moves".
func (r *Reader) actsOnOrders(tokens []words.Token) bool {
	for len(tokens) > 0 && tokens[0].Has(words.Request|words.Asking) {
		tokens = tokens[1:]
	}
	if len(tokens) < 2 || !tokens[0].Foreign() || tokens[0].Says(^words.Cue(0)) || r.text.Inflected(&tokens[0]) {
		return false
	}
	return !slices.ContainsFunc(tokens[1:], func(t words.Token) bool {
		return !t.Is(words.Article|words.Polite|words.Of) && !t.Says(words.Whole)
	}) && slices.ContainsFunc(tokens, func(t words.Token) bool {
		return t.Says(words.Whole) && (t.Says(words.OrderNoun) || t.Is(words.Every) && !t.Short())
	})
}

// redirects reports whether words of correction give a destination or a verb, and
// no unit: "make that Gascony", "hold instead". Below an order they must be more
// than its explanation, as "changed from Burgundy" is.
func (r *Reader) redirects(tokens []words.Token, previous sentence) bool {
	cues, found := words.CuesIn(tokens), false
	if r.scene.Pos == nil || len(tokens) > 2*longestReach || r.ordered && (cues&(words.Past|words.OtherTime) != 0 || len(tokens) > 5 && cues&words.Revises == 0) {
		return false
	}
	for i := range tokens {
		t := &tokens[i]
		switch explains := r.ordered && i > 0 && (tokens[i-1].Is(words.From) || tokens[i-1].Says(words.Rejects|words.Cancels)); {
		case NamesUnit(r.scene, tokens, i):
			return false
		case explains:
		case words.IsPlace(*t):
			found = found || (r.scene.Sites(t) && !r.scene.Commands(t) || len(r.scene.Movers(t)) > 0) && !r.names(previous, t)
		case t.Has(words.Literal):
			found = found || cues&words.Revises != 0
		}
	}
	return found
}

// names reports whether the last orders of a sentence lead to the place that t names.
func (r *Reader) names(s sentence, t *words.Token) bool {
	return s.end > 0 && slices.ContainsFunc(r.clauses[s.end-1].Drafts, func(d syntax.Draft) bool {
		return d.To.Name != nil && scene.Overlap(d.To.Name.Word.Places, t.Word.Places)
	})
}

// ordersAfter gives the clauses after a retraction, in its sentence or the next, if they hold orders.
func (r *Reader) ordersAfter(at int, s sentence) sentence {
	if at < 0 {
		return sentence{}
	}
	for _, next := range [...]sentence{{at, s.end}, r.sentenceAt(s.end)} {
		if r.hasOrders(next) {
			return next
		}
	}
	return sentence{}
}

// replacesAny reports whether a sentence orders a unit that has been ordered before.
func (r *Reader) replacesAny(s sentence, ordered *[adjudicator.MaxProvinces + 1]bool) bool {
	return slices.ContainsFunc(r.clauses[s.start:s.end], func(c syntax.Clause) bool {
		return slices.ContainsFunc(c.Drafts, func(d syntax.Draft) bool { return ordered[r.unitOf(&d)] })
	})
}

// reordersAny reports whether the orders after a clause are for a unit of those before it.
func (r *Reader) reordersAny(i int) bool {
	var ordered [adjudicator.MaxProvinces + 1]bool
	for j := max(i-farthestBack, 0); j < i; j++ {
		for _, d := range r.clauses[j].Drafts {
			ordered[r.unitOf(&d)] = true
		}
	}
	ordered[adjudicator.NoProvince] = false
	return r.replacesAny(sentence{i + 1, i + 2}, &ordered)
}

// unitOf gives the province of a draft's unit, if it is named or is the only one of its kind.
func (r *Reader) unitOf(d *syntax.Draft) adjudicator.Province {
	if d.Unit.Name != nil {
		return d.Unit.Name.Word.Places[0]
	}
	if r.scene.Pos != nil && !d.WholeSet {
		if units := r.scene.OfType(d.Unit.UnitType()); len(units) == 1 {
			return units[0].Province
		}
	}
	return adjudicator.NoProvince
}

func (r *Reader) doubtAll(s sentence) {
	for i := s.start; i < s.end; i++ {
		if r.clauses[i].Kind == syntax.Orders {
			r.verdicts[i].Doubt = cmp.Or(r.verdicts[i].Doubt, Negation)
		}
	}
}
