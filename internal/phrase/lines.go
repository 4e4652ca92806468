package phrase

import (
	"regexp"
	"strings"
)

// Limits on what is searched, in a mail that may have 256 KB.
const (
	// LinesTried at each end of a long text are looked at.
	LinesTried = 150
	// LongestBare is above any line of nothing but orders.
	LongestBare = 400
	// LongestLooked is above a paragraph that a phone sends as one line.
	LongestLooked = 1500
)

// Greetings open a letter.
const Greetings = "DEAR DEAREST HI HELLO HEY HIYA HAIL GREETINGS SALUTATIONS BONJOUR HALLO CIAO YO OI MORNING EVENING AFTERNOON"

// IsGreeting reports whether a line is only a greeting.
func IsGreeting(line string) bool {
	return len(Words(line)) <= 3 && Says(line, Greetings)
}

// IsMessage reports whether a line is neither blank nor only a greeting.
func IsMessage(line string) bool { return strings.TrimSpace(line) != "" && !IsGreeting(line) }

// FirstWord returns what stands before the first space.
func FirstWord(args string) string {
	word, _, _ := strings.Cut(args, " ")
	return word
}

// InCapitals reports whether a text has no small letter.
func InCapitals(text string) bool { return text == strings.ToUpper(text) }

// Postscript opens a line that is added at the end of a mail.
var Postscript = regexp.MustCompile(`(?i)^\s*(?:p\.? ?s\b|oh,? and\b)[\s.:,-]*`)
