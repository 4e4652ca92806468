package verdict

import (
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

// OnlyAsks reports whether words are a question, with no yes in them.
func OnlyAsks(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "?") }) &&
		!slices.ContainsFunc(words, func(word string) bool { return phrase.Among(yesWords+" JOIN", word) })
}
