package order

// joinPhrases makes one token of each known phrase, mends typos, and drops the
// dots of abbreviations. It works in place.
func (z *tokenizer) joinPhrases() []token {
	n := 0
	for i := 0; i < len(z.tokens); n++ {
		t := &z.tokens[i]
		if !z.mendByNeighbours(t, n, i) && t.roles == 0 {
			z.mend(t, i)
		}
		// "To keep" explains an order, except in "I want to keep".
		if i++; t.next != nil && (!t.is(to) || n == 0 || !z.tokens[n-1].is(lead) || !t.has(infinitive)) {
			i = z.extend(t, i)
		}
		if z.abbreviationDot(t, i) {
			i++
		}
		if t != &z.tokens[n] {
			z.tokens[n] = *t
		}
	}
	return z.tokens[:n]
}

// mendByNeighbours mends slips that are words in their own right: "Paris too
// Burgundy", "nort coast". The token is at i, and n are finished before it.
func (z *tokenizer) mendByNeighbours(t *token, n, i int) bool {
	if i+1 == len(z.tokens) || n == 0 || t.opensLine || t.end-t.start > 9 {
		return false
	}
	meant := ""
	switch next := &z.tokens[i+1]; {
	case next.has(coastNoun) && !t.is(bearing) && t.end-t.start >= 3:
		for _, names := range bearings() {
			if edits, ok := misspells(z.key(t), names[1]); ok && edits == 1 {
				meant = names[1]
			}
		}
	case t.short() && next.is(province) && !next.opensLine && !t.is(dash|to|verb|typeWord) && z.tokens[n-1].is(province|moves):
		if t.has(slipForTo) {
			meant = "to"
		}
	}
	if meant == "" {
		return false
	}
	t.word, t.edits = z.root.next[meant], 1
	t.roles = t.word.roles
	return true
}

// mend takes the unknown word at i for the known ones that it is nearest to.
func (z *tokenizer) mend(t *token, i int) {
	if t.next != nil {
		if trial := *t; z.extend(&trial, i+1) > i+1 {
			return
		}
	}
	if w, edits := z.nearest(z.key(t)); w != nil {
		t.word, t.roles, t.edits = w, w.roles, uint8(edits)
	}
}

func (z *tokenizer) key(t *token) string {
	var buf [32]byte
	return string(fold(buf[:0], z.text[t.start:t.end]))
}

// extend grows t into the longest phrase that goes on at i, and returns the
// index after it.
func (z *tokenizer) extend(t *token, i int) int {
	w, edits, done := t.word, t.edits, i
	for w.next != nil && i < len(z.tokens) {
		// Only a name runs over a hyphen, a dot or the end of a line.
		nameOnly := z.insideName(i)
		if nameOnly {
			i++
		}
		part := &z.tokens[i]
		if nameOnly = nameOnly || part.opensLine; part.afterBlank || part.roles&^(number|possessive) != 0 && part.word == &z.unknown {
			break
		}
		if nameOnly && w.owner != 0 && part.is(province) && part.source > ourAlias {
			break
		}
		next := w.next[part.spelling]
		if part.word == &z.unknown {
			next = w.next[z.key(part)]
		}
		opensName := w.roles == 0 || w.roles&(province|bearing) != 0
		if next == nil && opensName && (part.roles == 0 || part.has(slipInName)) {
			next, edits = nearestAfter(w, z.key(part)), max(edits, 1)
		}
		if next == nil || nameOnly && next.roles != 0 && next.roles&(province|coastWord|powerName|nation|supportedBy|convoyedBy) == 0 {
			break
		}
		if w, i = next, i+1; w.roles != 0 {
			t.word, t.roles, t.end, t.last, t.edits, done = w, w.roles, part.end, part.last, edits, i
		}
	}
	return done
}

// insideName reports whether the token at i is a mark such as those of
// "Mid-Atlantic" and "St. Petersburg".
func (z *tokenizer) insideName(i int) bool {
	if i+1 == len(z.tokens) {
		return false
	}
	before, mark, after := &z.tokens[i-1], &z.tokens[i], &z.tokens[i+1]
	if mark.start != before.end {
		return false
	}
	if mark.is(stop) {
		return before.end-before.start <= 4 && !after.opensLine
	}
	return mark.is(dash) && mark.end-mark.start != 2 && (mark.end == after.start || after.opensLine)
}

// abbreviationDot reports whether the token at i is a dot that shortens t and
// ends no sentence, as in "F Mar ret. Spa" and "A. Par. - Bur.".
func (z *tokenizer) abbreviationDot(t *token, i int) bool {
	if i+1 >= len(z.tokens) || !z.tokens[i].is(stop) || z.text[z.tokens[i].start] != '.' || z.tokens[i+1].opensLine {
		return false
	}
	next, length := &z.tokens[i+1], t.end-t.start
	switch {
	case t.opensLine && length == 1 && (next.is(typeWord) || !t.is(typeWord)):
		return false // "b. A Par" is an item of a list
	case t.is(typeWord):
		return length == 1
	case t.is(supports | convoys | retreats):
		return length <= 4 && !t.is(province)
	case t.is(powerName) && !t.is(province):
		return length <= 4 && next.is(typeWord) && i > 1 && z.tokens[i-2].is(supports|convoys)
	case t.is(province):
		capital := z.text[next.start] >= 'A' && z.text[next.start] <= 'Z'
		return (length <= 5 && t.source != boardName || t.owner != 0 || t.source == beginning) &&
			(next.is(dash|opening|slash|comma) || next.is(verb|to) && (!capital || next.end-next.start == 1))
	}
	return false
}

// markLines tells each token where its line ends, and each bracket where it closes.
func markLines(tokens []token) {
	end := int32(len(tokens))
	for i := end - 1; i >= 0; i-- {
		tokens[i].lineEnd = end
		if tokens[i].opensLine {
			end = i
		}
	}
	for i := range tokens {
		if tokens[i].is(opening) {
			tokens[i].after = bracketEnd(tokens, int32(i))
		}
	}
}

// longestBracket is how many tokens ahead a closing bracket is looked for.
const longestBracket = 100

// bracketEnd finds the index after the bracket that closes the one at i. Mail
// programs wrap lines, so that may be the last mark of one of the next two; but
// a bracket left open must not swallow the orders below, and ends with its line.
func bracketEnd(tokens []token, i int32) int32 {
	depth, wraps := 0, 0
	for j := i; j < min(i+longestBracket, int32(len(tokens))); j++ {
		t := &tokens[j]
		if j > i && t.opensLine {
			notation := t.is(typeWord|number) && t.short() && !t.is(article) || t.is(armyWord) && t.short() || t.is(dash)
			if wraps++; wraps > 2 || t.afterBlank || notation {
				break
			}
		}
		if t.is(opening) {
			depth++
		} else if t.is(closing) {
			if depth--; depth == 0 && (wraps == 0 || j+2 >= t.lineEnd) {
				return j + 1
			}
		}
	}
	return tokens[i].lineEnd
}

// inBrackets gives the tokens inside the bracket that opens at i.
func inBrackets(tokens []token, i int) []token {
	inside := tokens[i+1 : max(i+1, int(tokens[i].after))]
	if n := len(inside); n > 0 && inside[n-1].is(closing) {
		return inside[:n-1]
	}
	return inside
}
