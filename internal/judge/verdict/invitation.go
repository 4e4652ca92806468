package verdict

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/phrase"
	"pbem.example/judge/internal/movemaker"
)

// Declines errs towards no, which a second reply mends: a seat taken by mistake
// holds up a whole game.
func Declines(words []string) bool {
	for _, word := range words {
		switch movemaker.Fold(word) {
		case "YES", "ACCEPT", "CONFIRM", "JOIN", "SET", "SURE", "OK":
			return false
		case "NO", "NOT", "NOPE", "DECLINE", "SORRY", "CANCEL", "UNFORTUNATELY", "CANT", "CANNOT", "DONT", "WONT", "RESIGN", "UNSUBSCRIBE", "STOP":
			return true
		}
	}
	return false
}

var comesRound = regexp.MustCompile(`(?i)\b(?:count me in|sign me up|deal me in|i['’]?m in\s*$|go on then|(?:love|happy|glad) to(?: play| join)?\s*$)`)

// Relents reports whether words that [Declines] go on to say yes.
func Relents(words []string) bool {
	clauses := slices.DeleteFunc(phrase.ClauseEnd.Split(strings.Join(words, " "), -1), func(clause string) bool { return strings.TrimSpace(clause) == "" })
	for _, clause := range slices.Backward(clauses) {
		if phrase.Says(clause, negations) || phrase.Says(clause, "NEXT ANOTHER") {
			return false
		}
		if phrase.Says(clause, "YES YEAH YEP ACCEPT") || comesRound.MatchString(clause) {
			return true
		}
	}
	return false
}

// OnlyAsks reports whether words are a question, with no yes in them.
func OnlyAsks(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "?") }) &&
		!slices.ContainsFunc(words, func(word string) bool { return phrase.Among(yesWords+" JOIN", word) })
}
