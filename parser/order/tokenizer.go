package order

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a known phrase or a mark.
type token struct {
	*word
	roles      role
	start, end int32 // in the text
	line, last int32 // the lines of its first and last letter
	lineEnd    int32 // the index of the first token of the next line
	after      int32 // of an opening bracket: the index after its closing one
	edits      uint8 // how many letters were mended
	opensLine  bool
	afterBlank bool // a blank line stands above it
}

func (t *token) is(r role) bool { return t.roles&r != 0 }

func anyIs(words []token, r role) bool {
	return slices.ContainsFunc(words, func(t token) bool { return t.is(r) })
}

// has reports whether the token has one of some traits.
func (t *token) has(r trait) bool { return t.traits&r != 0 }

// letter reports whether the token is a single letter in one of some roles: "B", "R".
func (t *token) letter(r role) bool { return len(t.spelling) == 1 && t.is(r) }

// thirdPerson reports whether a verb has the form of "supports".
func (t *token) thirdPerson() bool { return len(t.spelling) > 1 && strings.HasSuffix(t.spelling, "s") }

// spelt reports whether the token is one of some words, where a role would say too little.
func (t *token) spelt(words ...string) bool { return slices.Contains(words, t.spelling) }

// short reports whether the token is notation rather than English: "A", "S", "Bur", "-".
func (t *token) short() bool { return t.end-t.start <= 3 }

type tokenizer struct {
	*lexicon
	text   string
	tokens []token
	line   int32
	fresh  bool // no token yet on this line
	blank  bool // the line above was blank
}

// tokenize appends the tokens of text, which is lines joined by line feeds.
func (x *lexicon) tokenize(tokens []token, text string, lines []string) []token {
	z := tokenizer{lexicon: x, text: text, tokens: tokens}
	at := 0
	for i, line := range lines {
		z.line = int32(i)
		for end := at + len(line); at <= end; {
			at = z.scanLine(at, end)
		}
	}
	tokens = z.joinPhrases()
	markLines(tokens)
	return tokens
}

// scanLine scans up to a line break or to end, and returns the offset after that.
func (z *tokenizer) scanLine(at, end int) int {
	z.fresh = true
	for at < end {
		r, size := rune(z.text[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(z.text[at:end])
		}
		switch {
		case r == ' ':
			at++
		case isLetter(r):
			at = z.scanWord(at, end)
		case r == '\n' || r == '\u2028' || r == '\r' && at+1 < end && z.text[at+1] != '\n':
			z.blank = z.fresh
			return at + size
		default:
			at = z.scanMark(r, at, at+size, end)
		}
	}
	z.blank = z.fresh
	return end + 1
}

func (z *tokenizer) emit(w *word, r role, start, end int) {
	z.tokens = append(z.tokens, token{
		word: w, roles: r, start: int32(start), end: int32(end), line: z.line, last: z.line,
		opensLine: z.fresh, afterBlank: z.fresh && z.blank,
	})
	z.fresh = false
}

func (z *tokenizer) scanWord(start, end int) int {
	at := z.wordEnd(start, end)
	var buf [32]byte
	key := fold(buf[:0], z.text[start:at])
	if at-start == 1 && at < end && z.text[at] == '.' {
		if after := z.scanInitials(start, end); after > start {
			return after
		}
	}
	w := z.find(key)
	switch written := z.text[start:at]; {
	case written == "à" || written == "è":
		// Outlook's arrows, once their Wingdings font is lost.
		z.emit(&z.unknown, dash, start, at)
	case w != nil && (w.roles != 0 || w.traits != 0 || w.next != nil):
		z.emit(w, w.roles, start, at)
	case z.splitWord(key, start, at):
	case strings.ContainsAny(written, "0123456789"):
		z.emit(&z.unknown, number, start, at)
	default:
		z.emit(&z.unknown, 0, start, at)
	}
	return at
}

// scanInitials scans "e.c.", "M.A.O." and "e.g.", or returns start.
func (z *tokenizer) scanInitials(start, end int) int {
	var key []byte
	at := start
	for len(key) < 4 && at < end && isLetter(rune(z.text[at])) && z.wordEnd(at, end) == at+1 {
		key = fold(key, z.text[at:at+1])
		if at++; at < end && z.text[at] == '.' {
			at++
		}
	}
	w := z.find(key)
	if len(key) < 2 || w == nil || w.roles&(coastWord|hedge|lead) == 0 && w.source <= beginning {
		return start
	}
	z.emit(w, w.roles, start, at)
	return at
}

// wordEnd finds the end of a word. An apostrophe stays inside "don't", and ends "Spain's".
func (z *tokenizer) wordEnd(at, end int) int {
	for at < end {
		if c := z.text[at]; c|0x20 >= 'a' && c|0x20 <= 'z' {
			at++
			continue
		}
		if z.text[at] == ' ' {
			break
		}
		r, size := utf8.DecodeRuneInString(z.text[at:end])
		inner := r == '\u00ad' || isApostrophe(r) && !isPossessive(z.text[at+size:end])
		if !isLetter(r) && (!inner || !startsWith(z.text[at+size:end], isLetter)) {
			break
		}
		at += size
	}
	return at
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

func isPossessive(rest string) bool {
	return rest != "" && rest[0]|0x20 == 's' && !startsWith(rest[1:], isLetter)
}

func startsWith(s string, is func(rune) bool) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size > 0 && is(r)
}

// splitWord parts what zines and thumbs run together: "SA", "APar", "StPsc".
func (z *tokenizer) splitWord(key []byte, start, end int) bool {
	if len(key) != end-start || len(key) < 2 {
		return false
	}
	for _, cut := range []int{1, len(key) - 2} {
		left, right := z.find(key[:cut]), z.find(key[cut:])
		if left == nil || right == nil {
			continue
		}
		if left.roles&(supports|convoys) != 0 && len(key) == 2 && right.roles&typeWord != 0 ||
			left.roles&typeWord != 0 && cut == 1 && right.source == boardName ||
			right.roles&coastWord != 0 && len(left.places) == 1 && len(z.board.Coasts(left.places[0])) > 0 {
			z.emit(left, left.roles, start, start+cut)
			z.emit(right, right.roles, start+cut, end)
			return true
		}
	}
	return false
}

// scanMark scans what is neither a letter nor a space. Whatever has no meaning
// here (bullets, quotation marks, stars, emoji) counts as a space.
func (z *tokenizer) scanMark(r rune, start, at, end int) int {
	rest := z.text[at:end]
	var kind role
	switch {
	case r == '>' && z.fresh, r == '/' && strings.HasPrefix(rest, "/"), r == '#' && !startsWith(rest, unicode.IsDigit):
		if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
			end = at + n
		}
		kind, at = comment, end
	case r == '/' && strings.HasPrefix(rest, "*"):
		kind = opening
	case r == '*' && strings.HasPrefix(rest, "/"):
		kind, at = closing, at+1
	case r == '←', r == '<' && strings.HasPrefix(rest, "-") && !strings.HasPrefix(strings.TrimLeft(rest, "-"), ">"):
		kind, at = reason, end-len(strings.TrimLeft(rest, "-"))
	case r == '~' && strings.HasPrefix(rest, ">"):
		kind, at = dash, at+1
	case r == '&':
		w := z.root.next["and"]
		z.emit(w, w.roles, start, at)
		return at
	case isDash(r):
		kind, at = dash, end-len(strings.TrimLeftFunc(rest, isDash))
		if tail := strings.TrimLeft(z.text[at:end], " \u00a0"); strings.HasPrefix(tail, ">") {
			at = end - len(tail) + 1 // "- >"
		}
	case (r == ':' || r == ';') && smiley(rest) > 0:
		return at + smiley(rest)
	case isApostrophe(r) && isPossessive(rest) && !z.fresh && int(z.tokens[len(z.tokens)-1].end) == start:
		kind, at = possessive, at+1
	case r == '.' && strings.HasPrefix(rest, "."):
		kind, at = comma, end-len(strings.TrimLeft(rest, "."))
	default:
		if kind = markRole(r); kind == 0 {
			return at
		}
	}
	z.emit(&z.unknown, kind, start, at)
	return at
}

func markRole(r rune) role {
	switch r {
	case ',', '|', '…', '，', '、':
		return comma
	case ';', '；':
		return semicolon
	case '.', '!', '。', '！':
		return stop
	case '?', '？', '❓':
		return query
	case ':', '：':
		return colon
	case '(', '[', '{', '（':
		return opening
	case ')', ']', '}', '）':
		return closing
	case '/', '\\':
		return slash
	case '+':
		return and | lead
	case '~', '❌', '✗', '🚫', '≠', '↛': // struck out
		return negation
	case '<', '↔', '⇐', '⇔', '⟵', '⟷', '⬅', '%', '$':
		return plain
	case '@':
		return in
	}
	return 0
}

func isDash(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '-' || r == '>' || r == '='
	}
	const wingdings = "\uf0e0\uf0e8"
	return unicode.Is(unicode.Pd, r) || r >= '➔' && r <= '➾' || strings.ContainsRune("−→⇒⇨⇾⟶⟹↦⮕⭢▶►»›＞"+wingdings, r)
}

// smiley gives the length of the rest of a face such as ":-)", or 0.
func smiley(rest string) int {
	for _, face := range []string{")", "-)", "-(", "(", "D", "P"} {
		tail, ok := strings.CutPrefix(rest, face)
		if ok && (tail == "" || tail == "\r" || startsWith(tail, unicode.IsSpace) && !startsWith(face, isLetter)) {
			return len(face)
		}
	}
	return 0
}

func isPlace(t token) bool {
	return t.is(province) && t.edits == 0 && (t.source > beginning || t.short())
}
