package intent

import (
	"strings"

	"pbem.example/judge/parser/command"
)

// Likely guesses at a stray line, unless it looks like ordinary writing.
func (l *Lexicon) Likely(line string) (command.Guess, bool) {
	guess, ok := l.grammar.Nearest(line)
	if !ok || l.byName[guess.Name].Hidden || guess.Exact && l.byName[guess.Name].Meant != nil {
		return guess, false
	}
	if changesSubject(guess) || isClosing(line) {
		return guess, false
	}
	terse := !guess.Exact && len(guess.Name) > 5 && len(strings.Fields(line)) <= 3
	return guess, terse || inCapitals(guess.Typed) || strings.HasPrefix(strings.ToUpper(guess.Typed), "SET")
}
