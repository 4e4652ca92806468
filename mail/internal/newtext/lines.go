package newtext

import (
	"strings"
	"unicode"
)

// A line is one line of a text, as its reader would see it.
type line struct {
	text    string
	quoted  bool  // it bore a ">", or stood in an HTML quotation
	guessed bool  // it is taken for quoted, but may be the writer's
	divider bool  // it is blank, and stands for a rule or the like in HTML
	frame   frame // the HTML element around it
}

// Lines are a text as its reader would see it.
type Lines []line

// Blank reports whether the lines show nothing.
func (lines Lines) Blank() bool { return nextWritten(lines, 0) == len(lines) }

// Size counts the bytes of the lines, without their ends.
func (lines Lines) Size() (size int) {
	for _, l := range lines {
		size += len(l.text)
	}
	return size
}

func (lines Lines) String() string {
	var shown strings.Builder
	for _, l := range lines {
		shown.WriteString(l.text + "\n")
	}
	return shown.String()
}

// signatureMark is the line that opens a signature (RFC 3676 §4.3).
const signatureMark = "-- "

func newLine(text string) line {
	text = PlainCharacters(text)
	if text != signatureMark {
		text = strings.TrimRight(text, " \t")
	}
	start := strings.TrimLeft(text, " \t")
	return line{text: text, quoted: strings.HasPrefix(start, ">") || strings.HasPrefix(start, "＞")}
}

func (l line) blank() bool { return l.text == "" && !l.quoted }

func (l line) unmarked() string { return strings.TrimLeft(l.text, "> \t") }

// nextWritten returns the first line from i on that is not blank, or len(lines).
func nextWritten(lines []line, i int) int {
	for i < len(lines) && lines[i].blank() {
		i++
	}
	return i
}

// narrowestWrap is the least width at which a mail program wraps lines.
const narrowestWrap = 60

// overflows reports whether the first word of next would not fit after text in a line of that width.
func overflows(text, next string, width int) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(next), " ")
	return len(text)+1+len(word) > width
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\v", "\n", "\f", "\n")

// WithLineFeeds ends all lines with "\n".
func WithLineFeeds(text string) string { return lineEnds.Replace(text) }

// FromPlain splits a plain text, with the format=flowed and delsp of its part.
func FromPlain(text string, flowed, deleteSpace bool) (Lines, error) {
	text = WithLineFeeds(text)
	count := strings.Count(text, "\n")
	if count > MaxLines {
		return nil, ErrTooLong
	}
	if flowed {
		text = unflow(text, deleteSpace)
	}
	lines := make([]line, 0, count+1)
	for s := range strings.SplitSeq(text, "\n") {
		lines = append(lines, newLine(s))
	}
	return lines, nil
}

// unflow joins the lines that format=flowed broke (RFC 3676 §4.2).
func unflow(text string, deleteSpace bool) string {
	var joined strings.Builder
	open := -1 // the quote depth of the line that awaits its rest
	for s := range strings.SplitSeq(text, "\n") {
		content := strings.TrimLeft(s, ">")
		depth := len(s) - len(content)
		content = strings.TrimPrefix(content, " ") // space-stuffing, §4.4
		if open != depth || content == signatureMark {
			if open >= 0 {
				joined.WriteByte('\n')
			}
			joined.WriteString(s[:depth])
		}
		if content == signatureMark || !strings.HasSuffix(content, " ") {
			joined.WriteString(content + "\n")
			open = -1
			continue
		}
		if deleteSpace {
			content = content[:len(content)-1]
		}
		joined.WriteString(content)
		open = depth
	}
	return joined.String()
}

// PlainCharacters undoes typography: every dash and space becomes ASCII, and
// what cannot be seen is dropped. The joiners stay, for emoji and Persian.
func PlainCharacters(s string) string {
	const wingdingsArrow = "\uf0e0" // what Word makes of "-->", copied as plain text
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~', r == '\t', r == '\u200c', r == '\u200d':
			return r
		case r >= '\u2010' && r <= '\u2015', r == '\u2212', r == '\ufe58', r == '\ufe63', r == '\uff0d':
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r == '\ufffc', r <= '\uffff' && unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, strings.ReplaceAll(s, wingdingsArrow, "->"))
}
