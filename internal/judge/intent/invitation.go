package intent

import (
	"slices"
	"strings"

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

// WishIn finds the seat that words ask for: the only one that they name, other
// than in "anything but France" or "greetings from England".
func (p Parties) WishIn(words []string) movemaker.SeatName {
	var wish movemaker.SeatName
	for i := range words {
		name, taken := p.Leading(words[i:])
		alone := len(words) == 1
		if taken == 0 || !alone && movemaker.Fold(strings.Join(words[i:i+taken], "")) != movemaker.Fold(string(name)) || i > 0 && among("BUT NOT EXCEPT FROM IN", words[i-1]) && !sentenceEnd.MatchString(words[i-1]) {
			continue
		}
		if wish != "" && wish != name {
			return ""
		}
		wish = name
	}
	return wish
}

// OnlyAsks reports whether words are a question, with no yes in them.
func OnlyAsks(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "?") }) &&
		!slices.ContainsFunc(words, func(word string) bool { return among(yesWords+" JOIN", word) })
}
