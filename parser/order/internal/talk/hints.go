package talk

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// No list knows every way to ask for a change, so the burden lies the other way round:
// talk that has any word of the game or of correction is a hint, unless it is known to
// ask for nothing.

// mostHints is more than a caller needs, who asks about one.
const mostHints = 20

// A Hint is a sentence that may ask for other orders, in words that cannot be read.
type Hint struct {
	Start, End int // tokens
	// Places is set if the hint is only that it names these, in reach of the writer's units.
	Places []adjudicator.Province
	Undoes bool // it only leaves the earlier orders as they are
}

// A sign is a kind of word that may belong to a request for other orders.
type sign uint8

const (
	ofUnit   sign = 1 << iota // "the fleet"
	ofAct                     // "support", "stay put"
	ofNoun                    // "my builds"
	ofLine                    // "the last one"
	ofChange                  // "instead", "no,", "should be"
	ofRecall                  // "kidding", "ignore"
)

// Hints lists the hints of the text that was last weighed. Taken are the sentences that gave
// orders in the end, as [Verdict.Sentence] numbers them, in ascending order.
func (r *Reader) Hints(taken []int) (hints []Hint) {
	if r.scene.Pos == nil || justOrders(r.clauses) {
		return nil
	}
	content := slices.ContainsFunc(r.text.Tokens, func(t words.Token) bool { return t.Says(words.Content) || t.Has(words.Hoping) })
	paused := false // since the last orders: "Hang on."
	for s := r.sentenceAt(0); s.start < len(r.clauses) && len(hints) < mostHints; s = r.sentenceAt(s.end) {
		if _, gave := slices.BinarySearch(taken, s.start); gave {
			paused = false
			continue
		}
		if opening := r.tokens(s.start); opening[0].Has(words.Pausing) && len(opening) <= 2 {
			paused = true
		}
		if r.asksOnly(s) {
			continue
		}
		hint := Hint{Start: r.clauses[s.start].Start, End: r.clauses[s.end-1].End}
		signs, places := r.signsIn(s)
		if signs == ofNoun && content {
			signs = 0
		}
		if len(taken) > 0 {
			signs, places = r.besideOrders(hint, signs, places, s.start > taken[0], paused)
		}
		hint.Undoes = signs == ofRecall && words.CuesIn(r.text.Tokens[hint.Start:hint.End])&(words.Unchanged|words.Content) != 0
		if signs == 0 {
			hint.Places = places
		}
		if signs != 0 || len(places) > 0 {
			hints = append(hints, hint)
		}
	}
	return hints
}

// besideOrders leaves the signs that count in a text that gives orders, where most talk
// introduces them, explains them or apologises for the change.
func (r *Reader) besideOrders(h Hint, signs sign, places []adjudicator.Province, below, paused bool) (sign, []adjudicator.Province) {
	tokens := r.text.Tokens[h.Start:h.End]
	if tokens[0].Is(words.Opening) && int(tokens[0].After) < h.End { // "[x] Bohemia"
		tokens = r.text.Tokens[tokens[0].After:h.End]
	}
	tokens = outsideBrackets(tokens)
	curt := len(tokens) <= 2 && !tokens[0].Is(words.Number) && !tokens[len(tokens)-1].Has(words.Lingers)
	if paused {
		signs |= ofChange
	}
	if !curt && (!below || signs&ofChange == 0 && len(places) < 2) { // two may be the wrong one and the right one
		places = nil
	}
	if !below || signs&ofRecall == 0 && (signs&ofChange == 0 && !curt || signs == ofChange) {
		signs = 0
	}
	return signs, places
}

// asksOnly reports whether a sentence is a question that requests nothing, or a condition
// that has nothing to do with the game: "If this mail is not for you, delete it".
func (r *Reader) asksOnly(s sentence) bool {
	tokens := r.text.Tokens[r.clauses[s.start].Start:r.clauses[s.end-1].End]
	if tokens[0].Says(words.Condition) && !r.ofGame(tokens) && !changesKind(tokens) {
		return true
	}
	requests := slices.ContainsFunc(tokens, func(t words.Token) bool {
		return t.Has(words.Asking|words.Request) || t.Says(words.Revises)
	})
	inquires := tokens[0].Has(words.Inquiring) && words.CuesIn(tokens)&words.Corrections == 0 &&
		(len(tokens) == 1 || !tokens[1].Is(words.That) && !tokens[1].Has(words.Self)) // but not "where it says" or "what I want"
	return !requests && (inquires || r.clauses[s.end-1].Marks&words.Query != 0)
}

// signsIn gathers the signs of a sentence, and the places that it names.
func (r *Reader) signsIn(s sentence) (signs sign, places []adjudicator.Province) {
	for i := s.start; i < s.end; i++ {
		c, tokens := &r.clauses[i], r.tokens(i)
		if c.Kind == syntax.Comment || c.Kind == syntax.Heading || listsOffices(tokens) {
			continue
		}
		var own sign
		var named []adjudicator.Province
		ofRival := false
		for k := range tokens {
			t := &tokens[k]
			own, ofRival = own|signAt(tokens, k), ofRival || r.isRival(*t)
			if !ofRival && !r.ordered && k > 0 && NamesUnit(r.scene, tokens, k) && (tokens[k-1].Is(words.With) || tokens[k-1].Is(words.Verb|words.Keeps|words.Lead)) {
				own |= ofUnit
			}
			if !ofRival && r.inReach(t) {
				named = append(named, t.Word.Places...)
			}
		}
		// "Ignore my earlier mail" and "forget Denmark" tell what the orders above replace.
		if own&ofRecall != 0 && r.ordered && (words.CuesIn(tokens)&words.Earlier != 0 || tokens[len(tokens)-1].Says(words.Amends) || slices.ContainsFunc(tokens, words.IsPlace)) {
			own = ofChange
		}
		if r.ordered && words.CuesIn(tokens)&words.Earlier != 0 && slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Replacing) }) && words.AnyIs(tokens[:1], words.That|words.Plain) {
			own = 0 // "These replace my earlier builds"
		}
		if len(tokens) == 1 && tokens[0].Has(words.None) && i+1 < s.end && wantsNothing(r.tokens(i+1)) { // "No, that's fine"
			own = 0
		}
		if r.ordered && r.mayUndo(tokens) {
			own |= ofRecall
		} else if !r.ordered && words.CuesIn(tokens)&(words.Unchanged|words.Cancels) == words.Unchanged { // "Leave it as it stands"
			own &^= ofRecall
		}
		// An order that was read is offered, and is no hint as well.
		if slices.ContainsFunc(slices.Concat(c.Drafts, c.Found), func(d syntax.Draft) bool { return d.Unit.Name != nil }) {
			own &^= ofUnit | ofAct
		}
		if own&(ofChange|ofRecall) != 0 || !wantsNothing(tokens) {
			signs, places = signs|own, append(places, named...)
		}
	}
	return signs, places
}

// mayUndo reports whether a clause below orders has the shape of "scrub that", "that is
// for another game", "no changes" or "keep my present orders".
func (r *Reader) mayUndo(tokens []words.Token) bool {
	first, cues := &tokens[0], words.CuesIn(tokens)
	if len(tokens) == 2 && tokens[1].Is(words.That) && first.Foreign() && !first.Says(^words.Cue(0)) && !r.text.Inflected(first) ||
		(first.Is(words.That) || first.Says(words.Whole)) && cues&words.Idea != 0 {
		return true
	}
	keeps := first.Has(words.Total) || cues&words.Earlier != 0 && cues&(words.Content|words.Unchanged) != 0
	return keeps && cues&(words.Condition|words.Cancels) == 0 && !r.ofGame(tokens) && !changesKind(tokens) &&
		!slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Remaining) })
}

// inReach reports whether a token names a province that the writer's orders could name.
func (r *Reader) inReach(t *words.Token) bool {
	return words.IsPlace(*t) && (r.scene.Sites(t) && r.scene.Phase == adjudicator.Adjustments || len(r.scene.Movers(t)) > 0)
}

// LeavesAlone reports whether tokens ask for no order: they are content, or tell of another power or time.
func LeavesAlone(at *scene.Scene, tokens []words.Token) bool {
	return wantsNothing(tokens) || words.CuesIn(tokens)&(words.Past|words.OtherTime) != 0 || tokens[0].Is(words.Opening) ||
		slices.ContainsFunc(tokens, func(t words.Token) bool {
			return t.Is(words.Nation|words.PowerName) && !t.Is(words.Province) && !at.SpeaksFor(t.Word.Power)
		})
}

// listsOffices reports whether tokens are a firm's "London - Paris - Munich".
func listsOffices(tokens []words.Token) bool {
	return len(tokens) >= 5 && !slices.ContainsFunc(tokens, func(t words.Token) bool {
		return !t.Is(words.Dash) && (t.Short() || !t.Is(words.Province) && !t.Foreign())
	}) &&
		tokens[1].Is(words.Dash) && tokens[3].Is(words.Dash)
}

// wantsNothing reports whether a clause is content with the orders, or only hopes or thanks.
func wantsNothing(tokens []words.Token) bool {
	cues := words.CuesIn(tokens)
	if cues&words.Negation != 0 && cues&words.Unchanged == 0 || slices.ContainsFunc(tokens[1:], func(t words.Token) bool { return t.Is(words.And) && t.Says(words.Concession) }) {
		return false
	}
	return cues&(words.Content|words.Unchanged) != 0 && !slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Is(words.InPlace) && t.End-t.Start > 6 }) ||
		slices.ContainsFunc(tokens[:min(len(tokens), 3)], func(t words.Token) bool { return t.Has(words.Hoping) })
}

// signAt says what sign a token is, where it stands.
func signAt(tokens []words.Token, k int) sign {
	t, before, after := &tokens[k], tokens[max(k-longestReach, 0):k], tokens[k+1:min(k+1+2*longestReach, len(tokens))]
	near, cues := before[max(len(before)-2, 0):], words.CuesIn(before)|words.CuesIn(after)
	var last words.Token
	if k > 0 {
		last = tokens[k-1]
	}
	// "no need to change", "a change from the zine", "all is correct"
	defused := slices.ContainsFunc(before[max(len(before)-3, 0):], func(t words.Token) bool { return t.Says(words.Negation) && !t.Has(words.None) || t.Has(words.Nothing) }) ||
		t.Says(words.Content) && (len(after) == 0 || !after[0].Is(words.Article|words.That|words.Province))
	switch {
	case t.Edits > 0, t.Says(words.Unchanged):
		return 0
	case t.Says(words.Recants), t.Says(words.Cancels) && !defused:
		return ofRecall
	case t.Says(words.Revises), t.Has(words.Excepting | words.Mending), t.Says(words.Amends) && !defused && !t.Is(words.Holds) && !t.Says(words.Courtesy),
		t.Says(words.OrderNoun) && t.Says(words.Claims) && cues&(words.Rejects|words.Amends) == words.Rejects,
		k == 0 && t.Says(words.Rejects) && len(tokens) <= 3 && words.AnyIs(after, words.That|words.InPlace|words.Province), // "Not there."
		t.Has(words.None) && (len(after) == 0 || after[0].Is(words.Province|words.TypeWord|words.Verb) && !after[0].Short()):
		return ofChange
	case t.Has(words.Ought) && (k == 0 || !last.Has(words.Self)) && words.CuesIn(after)&words.Content == 0 &&
		slices.ContainsFunc(after, func(t words.Token) bool {
			return t.Is(words.Province|words.Verb|words.FleetWord) && t.Edits == 0 || t.Is(words.ArmyWord) && (!t.Short() || t.End == after[len(after)-1].End)
		}),
		t.Has(words.Returning) && (words.AnyIs(after[:min(len(after), 1)], words.That) || words.CuesIn(after[:min(len(after), 2)])&(words.Asks|words.Earlier|words.Claims) != 0):
		return ofChange
	case k == 0 && t.Is(words.Moves) && !t.ThirdPerson() && !t.Has(words.UnderWay) && words.AnyIs(after, words.To) && slices.ContainsFunc(after, words.IsPlace):
		return ofChange | ofAct // "Send that one to Sevastopol"
	case t.Has(words.LineNoun), t.Is(words.UnitWord) && t.Is(words.Number) && last.Is(words.Article) && !words.AnyIs(near, words.Moves):
		return ofLine
	case t.Is(words.ArmyWord|words.FleetWord) && !t.Short():
		if words.AnyIs(near, words.In|words.Nation|words.Possessive) || words.CuesIn(near)&words.You != 0 {
			return 0
		}
		return ofUnit
	case words.AnyIs(near, words.Article|words.Number) && t.Has(words.Literal|words.Acting):
		return ofNoun
	case t.Has(words.Literal|words.Acting) && !t.Short(), t.Is(words.OffBoard) && !t.Short(),
		t.Is(words.InPlace) && words.AnyIs(before[max(len(before)-3, 0):], words.Holds|words.Keeps):
		return ofAct
	}
	return 0
}
