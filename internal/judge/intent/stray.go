package intent

import (
	"regexp"
	"strings"

	"pbem.example/judge/internal/phrase"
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
	return guess, terse || phrase.InCapitals(guess.Typed) || strings.HasPrefix(strings.ToUpper(guess.Typed), "SET")
}

var orderShape = regexp.MustCompile(`(?i)\pL ?(?:-+>?|>) ?\pL{3}|^\S+ (?:\S+ )?(?:to|[shc]|holds?|supports?)(?: |$)`)

// IsShapedLikeOrder is for a line that no board can be asked about yet.
func IsShapedLikeOrder(line string) bool {
	return orderShape.MatchString(line) && !phrase.Says(line, phrase.Pronouns+" LOVE HAPPY GLAD FORWARD KEEN")
}

var laterTurn = regexp.MustCompile(`(?i)\bnext (?:turn|go|season|phase)\b`)

// IsForLaterTurn reports whether a line says what is to happen on the board after this turn.
func (r Reader) IsForLaterTurn(line string) bool {
	return len(line) <= phrase.LongestBare && phrase.Says(line, "NEXT") && laterTurn.MatchString(line) && r.Context.NamesBoard(line)
}
