// Package newtext finds what the sender of a mail has just written, among quotations,
// signatures and banners. [FromPlain] and [FromHTML] lay a text out as its reader sees
// it, and [Lines.Sift] sorts those lines.
package newtext

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// The first line of every mail from the judge starts with OpeningMark, and its last is ClosingLine.
const (
	OpeningMark = ":: "
	ClosingLine = ":: End of the judge's mail ::"
)

// The limits that keep the work linear in the size of a text.
const (
	MaxText  = 256 << 10 // bytes of new text
	MaxLines = 100_000   // with quotations included

	maxElementDepth = 10_000
	maxWeighed      = 2000 // lines of any one stretch that are searched for doubtful signs
	maxTried        = 100  // blockquotes, recipients or titles that get a costly look
)

// Why a text is not laid out.
var (
	ErrTooLong = errors.New("too many lines")
	ErrTooDeep = errors.New("HTML nested too deep")
)

// A Header is what sifting needs to know of a mail besides its text.
type Header struct {
	// From and Recipients are as [address.Normal] spells them.
	From       string
	Recipients []string
	Name       string // the sender's
	Reply      bool
}

// StartsWithName reports text whose first word is one of the sender's names.
func (h Header) StartsWithName(text string) bool {
	first := words(text)
	return len(first) > 0 && len(first[0]) > 1 && slices.Contains(words(h.Name), first[0])
}

func (h Header) isNamedIn(text string) bool {
	name := words(h.Name)
	return slices.ContainsFunc(words(text), func(word string) bool { return len(word) > 2 && word != "the" && slices.Contains(name, word) })
}

// words returns those at the start of text, in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text[:min(len(text), maxAttribution)]), func(r rune) bool { return !unicode.IsLetter(r) })
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
