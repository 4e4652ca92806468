package words

// joinPhrases makes one token of each known phrase, mends typos, and drops the
// dots of abbreviations. It works in place.
func (z *tokenizer) joinPhrases() []Token {
	n := 0
	for i := 0; i < len(z.tokens); n++ {
		t := &z.tokens[i]
		if !z.mendByNeighbours(t, n, i) && t.Roles == 0 {
			z.mend(t, i)
		}
		// "To keep" explains an order, except in "I want to keep".
		if i++; t.Word.next != nil && (!t.Is(To) || n == 0 || !z.tokens[n-1].Is(Lead) || !t.Has(Infinitive)) {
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
func (z *tokenizer) mendByNeighbours(t *Token, n, i int) bool {
	if i+1 == len(z.tokens) || n == 0 || t.OpensLine || t.End-t.Start > 9 {
		return false
	}
	meant := ""
	switch next := &z.tokens[i+1]; {
	case next.Has(CoastNoun) && !t.Is(Bearing) && t.End-t.Start >= 3:
		for _, names := range bearings() {
			if edits, ok := misspells(z.key(t), names[1]); ok && edits == 1 {
				meant = names[1]
			}
		}
	case t.Short() && next.Is(Province) && !next.OpensLine && !t.Is(Dash|To|Verb|TypeWord) && z.tokens[n-1].Is(Province|Moves):
		if t.Has(SlipForTo) {
			meant = "to"
		}
	}
	if meant == "" {
		return false
	}
	t.Word, t.Edits = z.lexicon.root.next[meant], 1
	t.Roles = t.Word.roles
	return true
}

// mend takes the unknown word at i for the known ones that it is nearest to.
func (z *tokenizer) mend(t *Token, i int) {
	if t.Word.next != nil {
		if trial := *t; z.extend(&trial, i+1) > i+1 {
			return
		}
	}
	if w, edits := z.lexicon.nearest(z.key(t)); w != nil {
		t.Word, t.Roles, t.Edits = w, w.roles, uint8(edits)
	}
}

func (z *tokenizer) key(t *Token) string {
	var buf [32]byte
	return string(fold(buf[:0], z.text[t.Start:t.End]))
}

// extend grows t into the longest phrase that goes on at i, and returns the
// index after it.
func (z *tokenizer) extend(t *Token, i int) int {
	w, edits, done := t.Word, t.Edits, i
	for w.next != nil && i < len(z.tokens) {
		// Only a name runs over a hyphen, a dot or the end of a line.
		nameOnly := z.insideName(i)
		if nameOnly {
			i++
		}
		part := &z.tokens[i]
		if nameOnly = nameOnly || part.OpensLine; part.AfterBlank || part.Roles&^(Number|Possessive) != 0 && part.Word == &z.lexicon.unknown {
			break
		}
		if nameOnly && w.Owner != 0 && part.Is(Province) && part.Word.Source > OurAlias {
			break
		}
		next := w.next[part.Word.Spelling]
		if part.Word == &z.lexicon.unknown {
			next = w.next[z.key(part)]
		}
		opensName := w.roles == 0 || w.roles&(Province|Bearing) != 0
		if next == nil && opensName && (part.Roles == 0 || part.Has(SlipInName)) {
			next, edits = nearestAfter(w, z.key(part)), max(edits, 1)
		}
		if next == nil || nameOnly && next.roles != 0 && next.roles&(Province|CoastWord|PowerName|Nation|SupportedBy|ConvoyedBy) == 0 {
			break
		}
		if w, i = next, i+1; w.roles != 0 {
			t.Word, t.Roles, t.End, t.Last, t.Edits, done = w, w.roles, part.End, part.Last, edits, i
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
	if mark.Start != before.End {
		return false
	}
	if mark.Is(Stop) {
		return before.End-before.Start <= 4 && !after.OpensLine
	}
	return mark.Is(Dash) && mark.End-mark.Start != 2 && (mark.End == after.Start || after.OpensLine)
}

// abbreviationDot reports whether the token at i is a dot that shortens t and
// ends no sentence, as in "F Mar ret. Spa" and "A. Par. - Bur.".
func (z *tokenizer) abbreviationDot(t *Token, i int) bool {
	if i+1 >= len(z.tokens) || !z.tokens[i].Is(Stop) || z.text[z.tokens[i].Start] != '.' || z.tokens[i+1].OpensLine {
		return false
	}
	next, length := &z.tokens[i+1], t.End-t.Start
	switch {
	case t.OpensLine && length == 1 && (next.Is(TypeWord) || !t.Is(TypeWord)):
		return false // "b. A Par" is an item of a list
	case t.Is(TypeWord):
		return length == 1
	case t.Is(Supports | Convoys | Retreats):
		return length <= 4 && !t.Is(Province)
	case t.Is(PowerName) && !t.Is(Province):
		return length <= 4 && next.Is(TypeWord) && i > 1 && z.tokens[i-2].Is(Supports|Convoys)
	case t.Is(Province):
		capital := z.text[next.Start] >= 'A' && z.text[next.Start] <= 'Z'
		return (length <= 5 && t.Word.Source != BoardName || t.Word.Owner != 0 || t.Word.Source == Beginning) &&
			(next.Is(Dash|Opening|Slash|Comma) || next.Is(Verb|To) && (!capital || next.End-next.Start == 1))
	}
	return false
}

// markLines tells each token where its line ends, and each bracket where it closes.
func markLines(tokens []Token) {
	end := int32(len(tokens))
	for i := end - 1; i >= 0; i-- {
		tokens[i].LineEnd = end
		if tokens[i].OpensLine {
			end = i
		}
	}
	for i := range tokens {
		if tokens[i].Is(Opening) {
			tokens[i].After = bracketEnd(tokens, int32(i))
		}
	}
}

// longestBracket is how many tokens ahead a closing bracket is looked for.
const longestBracket = 100

// bracketEnd finds the index after the bracket that closes the one at i. Mail
// programs wrap lines, so that may be the last mark of one of the next two; but
// a bracket left open must not swallow the orders below, and ends with its line.
func bracketEnd(tokens []Token, i int32) int32 {
	depth, wraps := 0, 0
	for j := i; j < min(i+longestBracket, int32(len(tokens))); j++ {
		t := &tokens[j]
		if j > i && t.OpensLine {
			notation := t.Is(TypeWord|Number) && t.Short() && !t.Is(Article) || t.Is(ArmyWord) && t.Short() || t.Is(Dash)
			if wraps++; wraps > 2 || t.AfterBlank || notation {
				break
			}
		}
		if t.Is(Opening) {
			depth++
		} else if t.Is(Closing) {
			if depth--; depth == 0 && (wraps == 0 || j+2 >= t.LineEnd) {
				return j + 1
			}
		}
	}
	return tokens[i].LineEnd
}

// InBrackets gives the tokens inside the bracket that opens at i. It is cut
// short where tokens end, if they are only those of a clause.
func InBrackets(tokens []Token, i int) []Token {
	inside := tokens[i+1 : max(i+1, min(int(tokens[i].After), len(tokens)))]
	if n := len(inside); n > 0 && inside[n-1].Is(Closing) {
		return inside[:n-1]
	}
	return inside
}
