package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenizer struct {
	lexicon *Lexicon
	text    string
	tokens  []Token
	line    int32
	fresh   bool // no token yet on this line
	blank   bool // the line above was blank
}

// Tokenize reads lines as one text, and reuses the memory of buffer.
func (x *Lexicon) Tokenize(buffer []Token, lines []string) Text {
	z := tokenizer{lexicon: x, text: strings.Join(lines, "\n"), tokens: buffer[:0]}
	at := 0
	for i, line := range lines {
		z.line = int32(i)
		for end := at + len(line); at <= end; {
			at = z.scanLine(at, end)
		}
	}
	tokens := z.joinPhrases()
	markLines(tokens)
	return Text{z.text, tokens}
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

func (z *tokenizer) emit(w *Word, r Role, start, end int) {
	z.tokens = append(z.tokens, Token{
		Word: w, Roles: r, Start: int32(start), End: int32(end), Line: z.line, Last: z.line,
		OpensLine: z.fresh, AfterBlank: z.fresh && z.blank,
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
	w := z.lexicon.find(key)
	switch written := z.text[start:at]; {
	case written == "à" || written == "è":
		// Outlook's arrows, once their Wingdings font is lost.
		z.emit(&z.lexicon.unknown, Dash, start, at)
	case w != nil && (w.roles != 0 || w.traits != 0 || w.next != nil):
		z.emit(w, w.roles, start, at)
	case z.splitWord(key, start, at):
	case len(written) == 4 && written >= "1950" && written < "2100" && !z.fresh && z.tokens[len(z.tokens)-1].Is(In|Article):
		z.emit(z.lexicon.root.next["ago"], Number, start, at) // "in 1998" is no year of a game
	case strings.ContainsAny(written, "0123456789"):
		z.emit(&z.lexicon.unknown, Number, start, at)
	default:
		z.emit(&z.lexicon.unknown, 0, start, at)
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
	w := z.lexicon.find(key)
	if len(key) < 2 || w == nil || w.roles&(CoastWord|Lead) == 0 && w.cues&Idea == 0 && w.Source <= Beginning {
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
		left, right := z.lexicon.find(key[:cut]), z.lexicon.find(key[cut:])
		if left == nil || right == nil {
			continue
		}
		if left.roles&(Supports|Convoys) != 0 && len(key) == 2 && right.roles&TypeWord != 0 ||
			left.roles&TypeWord != 0 && cut == 1 && right.Source == BoardName ||
			right.roles&CoastWord != 0 && len(left.Places) == 1 && len(z.lexicon.board.Coasts(left.Places[0])) > 0 {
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
	var kind Role
	switch {
	case r == '>' && z.fresh, r == '/' && strings.HasPrefix(rest, "/"), r == '#' && !startsWith(rest, unicode.IsDigit):
		if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
			end = at + n
		}
		kind, at = Comment, end
	case r == '/' && strings.HasPrefix(rest, "*"):
		kind = Opening
	case r == '*' && strings.HasPrefix(rest, "/"):
		kind, at = Closing, at+1
	case r == '←', r == '<' && strings.HasPrefix(rest, "-") && !strings.HasPrefix(strings.TrimLeft(rest, "-"), ">"):
		kind, at = Reason, end-len(strings.TrimLeft(rest, "-"))
	case r == '~' && strings.HasPrefix(rest, ">"):
		kind, at = Dash, at+1
	case r == '&', r == '~', r > utf8.RuneSelf && strings.ContainsRune("❌✗🚫≠↛", r): // the others strike out
		w := z.lexicon.root.next["not"]
		if r == '&' {
			w = z.lexicon.root.next["and"]
		}
		z.emit(w, w.roles, start, at)
		return at
	case isDash(r):
		kind, at = Dash, end-len(strings.TrimLeftFunc(rest, isDash))
		if tail := strings.TrimLeft(z.text[at:end], " \u00a0"); strings.HasPrefix(tail, ">") {
			at = end - len(tail) + 1 // "- >"
		}
	case (r == ':' || r == ';') && smiley(rest) > 0:
		return at + smiley(rest)
	case isApostrophe(r) && isPossessive(rest) && !z.fresh && int(z.tokens[len(z.tokens)-1].End) == start:
		kind, at = Possessive, at+1
	case r == '.' && strings.HasPrefix(rest, "."):
		kind, at = Comma, end-len(strings.TrimLeft(rest, "."))
	default:
		if kind = markRole(r); kind == 0 {
			return at
		}
	}
	z.emit(&z.lexicon.unknown, kind, start, at)
	return at
}

func markRole(r rune) Role {
	switch r {
	case ',', '|', '…', '，', '、':
		return Comma
	case ';', '；':
		return Semicolon
	case '.', '!', '。', '！':
		return Stop
	case '?', '？', '❓':
		return Query
	case ':', '：':
		return Colon
	case '(', '[', '{', '（':
		return Opening
	case ')', ']', '}', '）':
		return Closing
	case '/', '\\':
		return Slash
	case '+':
		return And | Lead
	case '<', '↔', '⇐', '⇔', '⟵', '⟷', '⬅', '%', '$':
		return Plain
	case '@':
		return In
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
