package intent

import (
	"strings"
	"unicode/utf8"
)

// GameName reads a game's name as people write it.
func GameName(word string) string { return strings.ToLower(strings.Trim(word, `?"'“”‘’.,:;!`)) }

// SplitSeatAndGame reads DPjudge's "france@vienna", or a game's name alone.
func SplitSeatAndGame(word string) (seat, game string) {
	if seat, game, ok := strings.Cut(word, "@"); ok {
		return seat, GameName(game)
	}
	return "", GameName(word)
}

// AnySeat stands in the place of a seat's letter for one not yet dealt.
const AnySeat = "?"

// SignOnTarget reads "Fvienna", "?vienna" and "france@vienna". A game's name
// alone stands for the sender's own place in it.
func (r Reader) SignOnTarget(word string) (seat, name string) {
	if seat, name = SplitSeatAndGame(word); seat != "" {
		return seat, name
	}
	_, size := utf8.DecodeRuneInString(word)
	if rest := GameName(word[size:]); word[:size] == AnySeat || r.Context.IsGame(rest) || !r.Context.IsGame(name) {
		return word[:size], rest
	}
	return "", name
}

// NamesSeatAndGame reports whether a word could follow SIGNON.
func (r Reader) NamesSeatAndGame(word string) bool {
	_, name := r.SignOnTarget(word)
	return r.Context.IsGame(name)
}
