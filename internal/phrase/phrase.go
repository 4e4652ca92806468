// Package phrase finds words in what people write, whatever their case and punctuation.
// A list of words is in capitals, with spaces between them.
package phrase

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pbem.example/judge/internal/movemaker"
)

// Courtesies say nothing about what is wanted.
const Courtesies = "PLEASE PLS PLZ KINDLY THANKS THANK THANKYOU THX TY TA CHEERS MERCI GRACIAS DANKE GRAZIE HI HEY HIYA HELLO DEAR JUDGE SORRY X XX LOL HAHA OH OHH AH UGH YIKES OOPS WHOOPS GOD OMG GOODNESS GRIEF GOSH FFS MATE JUST"

// Persons are the writer and their reader, and Pronouns take in what is the writer's.
const (
	Persons  = "I ILL IM ID IVE ME WE WELL OUR YOU YOUR YOULL"
	Pronouns = Persons + " MY"
)

// ClauseEnd finds the marks between clauses.
var ClauseEnd = regexp.MustCompile(`[.?!;,:]+(?:\s|$)|\s[-–—]+\s`)

// SentenceEnd finds the marks between sentences.
var SentenceEnd = regexp.MustCompile(`[.!?]\s+`)

// Among reports whether a word is one of some words in capitals.
func Among(list, word string) bool {
	folded := movemaker.Fold(word)
	for each := range strings.SplitSeq(list, " ") {
		if each == folded && each != "" {
			return true
		}
	}
	return false
}

// Words splits a text into its words, without their punctuation.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '\'' && c != '’' })
}

// Says reports whether a text has one of some words in capitals.
func Says(text, anyOf string) bool {
	return slices.ContainsFunc(Words(text), func(word string) bool { return Among(anyOf, word) })
}

// Clauses splits a text into sentences and clauses, in small letters and without
// punctuation.
func Clauses(text string) (clauses []string) {
	for _, clause := range ClauseEnd.Split(strings.ToLower(text), -1) {
		if clause = strings.NewReplacer("'", "", "’", "").Replace(strings.Join(Words(clause), " ")); clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}
