package words

import (
	"strings"
	"unicode"
)

// Text is what was written, with its tokens.
type Text struct {
	Source string
	Tokens []Token
}

// Written gives a token as it was written, on one line.
func (x *Text) Written(t *Token) string { return unwrap(x.Source[t.Start:t.End]) }

// Span gives Tokens[start:end] as they were written, on one line.
func (x *Text) Span(start, end int) string {
	if start >= end {
		return ""
	}
	return unwrap(x.Source[x.Tokens[start].Start:x.Tokens[end-1].End])
}

func unwrap(s string) string {
	if strings.IndexByte(s, '\n') < 0 && strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// LowerCase reports whether a token begins with a small letter.
func (x *Text) LowerCase(t *Token) bool { return x.Source[t.Start] >= 'a' && x.Source[t.Start] <= 'z' }

// Inflected reports whether a word that the grammar does not know ends as "bets" and "opened" do.
func (x *Text) Inflected(t *Token) bool {
	word := x.Source[t.Start:t.End]
	return t.Foreign() && (len(word) > 3 && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") || x.EndsInEd(t))
}

// EndsInEd reports whether a word has the form of a regular past tense.
func (x *Text) EndsInEd(t *Token) bool {
	return t.End-t.Start > 4 && strings.EqualFold(x.Source[t.End-2:t.End], "ed")
}

// AfterEmoji reports whether an emoji parts Tokens[i] from the token before, as a comma would.
func (x *Text) AfterEmoji(i int) bool {
	gap := x.Source[x.Tokens[i-1].End:x.Tokens[i].Start]
	return len(gap) > 2 && strings.ContainsFunc(gap, func(r rune) bool { return r == ':' || unicode.Is(unicode.So, r) })
}

// OpensQuotation reports whether a quotation mark stands before Tokens[i], which is not the first.
func (x *Text) OpensQuotation(i int) bool {
	return strings.ContainsAny(x.Source[x.Tokens[i-1].End:x.Tokens[i].Start], `"“„«`)
}

// Unticked reports whether the line of Tokens[i] has an empty box.
func (x *Text) Unticked(i int) bool {
	start := strings.LastIndexByte(x.Source[:x.Tokens[i].Start], '\n') + 1
	line, _, _ := strings.Cut(x.Source[start:], "\n")
	return HasEmptyBox(line)
}

// HasEmptyBox reports whether a text has a box that is not ticked.
func HasEmptyBox(text string) bool {
	return strings.Contains(text, "[ ]") || strings.Contains(text, "☐")
}

// wrapWidth is less than any width at which mail programs wrap lines.
const wrapWidth = 50

// MayBeWrapped reports whether the line that ends with Tokens[i] is so long that
// a mail program may have broken it.
func (x *Text) MayBeWrapped(i int) bool {
	end := x.Tokens[i].End
	for !x.Tokens[i].OpensLine && end-x.Tokens[i].Start < wrapWidth {
		i--
	}
	return end-x.Tokens[i].Start >= wrapWidth
}

// Token is a word, a known phrase or a mark.
type Token struct {
	Word       *Word
	Roles      Role
	Start, End int32 // in the text
	Line, Last int32 // the lines of its first and last letter
	LineEnd    int32 // the index of the first token of the next line
	After      int32 // of an opening bracket: the index after its closing one
	Edits      uint8 // how many letters were mended
	OpensLine  bool
	AfterBlank bool // a blank line stands above it
}

// Is reports whether the token can play one of some roles.
func (t *Token) Is(r Role) bool { return t.Roles&r != 0 }

// Has reports whether the token has one of some traits.
func (t *Token) Has(r Trait) bool { return t.Word.traits&r != 0 }

// Says reports whether the token is one of some cues.
func (t *Token) Says(c Cue) bool { return t.Word.cues&c != 0 }

// Foreign reports whether the token has no part in the grammar of orders.
func (t *Token) Foreign() bool { return t.Roles&^Plain == 0 }

// Letter reports whether the token is a single letter in one of some roles: "B", "R".
func (t *Token) Letter(r Role) bool { return len(t.Word.Spelling) == 1 && t.Is(r) }

// ThirdPerson reports whether a verb has the form of "supports".
func (t *Token) ThirdPerson() bool {
	return len(t.Word.Spelling) > 1 && strings.HasSuffix(t.Word.Spelling, "s")
}

// Short reports whether the token is notation rather than English: "A", "S", "Bur", "-".
func (t *Token) Short() bool { return t.End-t.Start <= 3 }

// IsPlace reports whether a token names a province beyond doubt.
func IsPlace(t Token) bool {
	return t.Is(Province) && t.Edits == 0 && (t.Word.Source > Beginning || t.Short())
}

// IsVerb reports whether a token is the verb of an order beyond doubt.
func IsVerb(t Token) bool { return t.Is(Verb) && t.Edits == 0 && !t.Is(Article|Province) }

// AnyIs reports whether any token can play one of some roles.
func AnyIs(tokens []Token, r Role) bool {
	for i := range tokens {
		if tokens[i].Is(r) {
			return true
		}
	}
	return false
}

// CuesIn gathers the cues of some tokens.
func CuesIn(tokens []Token) (cues Cue) {
	for i := range tokens {
		cues |= tokens[i].Word.cues
	}
	return cues
}

// IsMark reports whether a token that has a role is a sign, such as "<--", and no word.
func (t *Token) IsMark() bool { return t.Word.Spelling == "" }
