package intent

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

const cutPassword = "[password removed]"

// GivesPassword reports whether a line is, or is a slip for, a command with a
// password in it.
func (r Reader) GivesPassword(line string) bool {
	for _, s := range r.Lexicon.Split(line) {
		if r.Lexicon.Is(Secret, s) {
			return s.Args != "" && (shouted(s) || SaysSet(s))
		}
		if c := r.Lexicon.Command(s); c != nil {
			return c.TakesPassword() && strings.Contains(s.Args, " ") && r.NamesSeatAndGame(phrase.FirstWord(s.Args))
		}
	}
	words := strings.Fields(line)
	return len(words) == 3 && Resembles(words[0]+words[1], "SETPASSWORD") || r.missesSignOn(line)
}

func (r Reader) missesSignOn(line string) bool {
	_, c := r.Slip(line)
	return c != nil && c.Kind == SignOn
}

// WithoutPasswords cuts each line that gives a password down to its first word.
func (r Reader) WithoutPasswords(lines []string) []string {
	clean := slices.Clone(lines)
	for i, line := range clean {
		if r.GivesPassword(line) {
			clean[i] = strings.Fields(line)[0] + " " + cutPassword
		}
	}
	return clean
}

// MayShowPassword reports whether a password may stand anywhere in a short text.
func (l *Lexicon) MayShowPassword(text string) bool {
	const mostWords = 40
	words := strings.Fields(text)
	for i := range min(len(words), mostWords) {
		if l.mayGivePassword(strings.Join(words[i:], " ")) {
			return true
		}
	}
	return false
}

// mayGivePassword reports whether a line may hold a password, and must not be repeated.
func (l *Lexicon) mayGivePassword(line string) bool {
	if strings.Contains(strings.ToLower(line), "passw") {
		return true
	}
	guess, ok := l.withPassword.Nearest(line)
	if !ok {
		return false
	}
	after := len(strings.Fields(line)) - len(strings.Fields(guess.Typed))
	return after > 1 || after == 1 && (l.byName[guess.Name].Kind == Secret || l.byName[guess.Name].Kind == SignOn)
}

// Scrub takes the passwords out of statements that are to be stored. A [Secret]
// command gets the hash for its body, which no mail can give it.
func (r Reader) Scrub(statements []command.Statement, hash func(password string) record.Hash) []command.Statement {
	clean, hashes := slices.Clone(statements), 2 // a password and a game's word
	for i, s := range clean {
		c := r.Command(s)
		secret := c != nil && c.Kind == Secret
		switch {
		case c.Enters(s) && c.TakesPassword(), secret && s.Args != "" && (hashes == 0 || strings.Contains(s.Args, " ")):
			clean[i] = command.Statement{Line: s.Name + " " + cutPassword}
		case secret && s.Args != "":
			clean[i], hashes = command.Statement{Name: s.Name, Line: s.Name, Body: []string{string(hash(s.Args))}}, hashes-1
		case c == nil && r.missesSignOn(s.Line):
			return clean[:i] // nothing below a slip in SIGNON is read
		case c == nil && r.Lexicon.mayGivePassword(s.Line) && !r.Context.IsOrder(s.Line):
			guess, _ := r.Lexicon.grammar.Nearest(s.Line)
			clean[i] = command.Statement{Line: guess.Typed}
		default:
			clean[i].Body = r.WithoutPasswords(s.Body)
		}
	}
	return clean
}

// smallWords hold a sentence together, and are nobody's password.
const smallWords = "A AN THE MY OUR YOUR THIS THAT IT ME US I WE YOU IF AND OR BUT SO FOR TO OF IN ON AT BY WITH FROM IS ARE BE " +
	"PLEASE THANKS THANK NOW TODAY TOMORROW TONIGHT AGAIN TOO ALSO INSTEAD GAME CALLED NAMED"

// IsSentence reports whether a command's line is English, so that no word of it is
// a password. Extra are the words after the game's name that could be one.
func IsSentence(s command.Statement, extra []string) bool {
	opening := phrase.Words(s.Line)
	return slices.ContainsFunc(extra, func(word string) bool { return phrase.Among(smallWords, word) && (!shouted(s) || len(extra) > 1) }) ||
		len(opening) > 1 && (phrase.Among("PLEASE", opening[0]) || phrase.Among("A THE MY OUR NEW GAME", opening[1]) && len(opening) > 3) ||
		!shouted(s) && (strings.HasSuffix(s.Line, ".") || strings.Contains(s.Args, ", "))
}
