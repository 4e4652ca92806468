package intent

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/command"
)

// Likely guesses at a stray line, unless it looks like ordinary writing.
func (l *Lexicon) Likely(line string) (command.Guess, bool) {
	guess, ok := l.grammar.Nearest(line)
	if !ok || l.byName[guess.Name].Hidden || guess.Exact && l.byName[guess.Name].Meant != nil {
		return guess, false
	}
	if changesSubject(guess) {
		return guess, false
	}
	terse := !guess.Exact && len(guess.Name) > 5 && len(strings.Fields(line)) <= 3
	return guess, terse || inCapitals(guess.Typed) || strings.HasPrefix(strings.ToUpper(guess.Typed), "SET")
}

// WishedFor names the command that plain English seems to ask for. It is only
// ever pointed out, never carried out.
func WishedFor(lines []string) string {
	wishes := map[string]string{
		"RESIGN": "RESIGN", "QUIT": "RESIGN",
		"JOIN": "JOIN", "PLAY": "PRACTICE", "WATCH": "OBSERVE",
		"HOLIDAY": "SET ABSENCE", "VACATION": "SET ABSENCE",
		"TELL": "PRESS", "MESSAGE": "PRESS",
		"DRAW": "SET DRAW", "CONCEDE": "SET CONCEDE",
		"EXTENSION": "SET DEADLINE", "MAP": "MAP", "WHY": "WHY",
	}
	words := strings.Fields(strings.Join(lines, " "))
	if i := slices.IndexFunc(words, func(word string) bool { return wishes[movemaker.Fold(word)] != "" }); i >= 0 {
		return wishes[movemaker.Fold(words[i])]
	}
	return ""
}
