package intent

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A slip in PRESS, ENDPRESS or SIGNON changes who sees the lines below it: press
// would be filed as orders, or orders and passwords sent as press.

// Resembles allows one wrong, missing or extra letter, or two that changed places.
func Resembles(word, keyword string) bool {
	word = movemaker.Fold(word)
	for i := range len(keyword) - 1 {
		if word == keyword[:i]+keyword[i+1:i+2]+keyword[i:i+1]+keyword[i+2:] {
			return true
		}
	}
	return len(word) <= len(keyword)+1 && levenshtein.ComputeDistance(word, keyword) <= 1
}

// gluedPress is PRESS with no space before its recipients.
var gluedPress = regexp.MustCompile(`(?i)^press(to\b|[+:]\S|-\S+$)`)

// pressMidway finds the head of press after the end of a clause, or after "and".
var pressMidway = regexp.MustCompile(`(?:[.!?;,)]\s+(?i:(?:and|also|then|oh)\W+)*|\b(?i:and|also) )((?i:press to|group)\b[^:.!?]{0,60}:)`)

// Slip finds the command that a line which is none was meant for, if the lines
// below it depend on that.
func (r Reader) Slip(line string) (command.Guess, *Command) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return command.Guess{}, nil
	}
	first := words[0]
	guess, c := r.Lexicon.guard(line)
	switch {
	case c != nil && guess.Name == "SIGNON" && !phrase.InCapitals(guess.Typed) && !slices.ContainsFunc(words[1:], r.NamesSeatAndGame):
		return guess, nil // "Signor Rossi agrees"
	case c != nil:
		return guess, c
	case r.buriesSignOn(words):
		guess = command.Guess{Name: "SIGNON", Exact: true}
	case gluedPress.MatchString(line), Resembles(first, "PRESS") && len(words) > 1 && (phrase.InCapitals(first) || r.addressesPress(words[1:])):
		guess = command.Guess{Name: "PRESS", Typed: wording.Excerpt(first, 40)}
	case Resembles(first, addressee.GroupCommand) && r.Addressees().NamesMember(strings.Join(words[1:], " ")):
		guess = command.Guess{Name: addressee.GroupCommand, Typed: first}
	case Resembles(first, "BROADCAST") && phrase.InCapitals(first):
		guess = command.Guess{Name: "BROADCAST", Typed: first}
	case Resembles(first, "DIARY") && (phrase.InCapitals(first) || len(words) == 1 || strings.HasSuffix(first, ":")):
		guess = command.Guess{Name: "DIARY", Typed: first, Exact: movemaker.Fold(first) == "DIARY"}
	default:
		return guess, nil
	}
	return guess, r.Lexicon.byName[guess.Name]
}

// guard finds the PRESS, SIGNON or PHASE that a line is a slip for, if it is one.
func (l *Lexicon) guard(line string) (command.Guess, *Command) {
	guess, ok := l.guarded.Nearest(line)
	if !ok || guess.Exact {
		return guess, nil
	}
	after := len(strings.Fields(line)) - len(strings.Fields(guess.Typed))
	switch {
	case guess.Name == "PHASE":
		if after <= l.byName["PHASE"].Args && yearFigures.MatchString(line) {
			return guess, l.byName["PHASE"]
		}
	case guess.Name == "PRESS TO" && after > 0:
		return guess, l.byName["PRESS"]
	case guess.Name == "SIGNON" && (after == 2 || after == 3), guess.Name != "SIGNON" && guess.Name != "PRESS TO" && after <= 1:
		return guess, l.byName[guess.Name]
	}
	return guess, nil
}

// buriesSignOn finds a sign-on behind other words, as in "1. SIGNON Fvienna pw".
func (r Reader) buriesSignOn(words []string) bool {
	i := slices.IndexFunc(words, func(word string) bool { return movemaker.Fold(word) == "SIGNON" })
	return i >= 0 && i+2 < len(words) && r.NamesSeatAndGame(words[i+1])
}

// addressesPress reports whether words could stand after PRESS.
func (r Reader) addressesPress(words []string) bool {
	parties := r.Context.Parties()
	_, _, err := r.Addressees().PressLine(command.Statement{Args: strings.Join(words, " ")}, nil)
	_, isSeat := parties.Exact(strings.Join(words, " "))
	return parties != nil && (err == nil || isSeat)
}

// OpensPress reports whether a line begins a piece of press, and is no mere English.
func (r Reader) OpensPress(line string) bool {
	for _, s := range r.Lexicon.Split(line) {
		if r.Lexicon.Is(Press, s) {
			_, _, err := r.Addressees().PressLine(s, nil)
			return err == nil || errors.Is(err, addressee.UnclearName) || phrase.Among("TO", phrase.FirstWord(s.Args)) || s.Name == addressee.GroupCommand && r.Addressees().NamesMember(s.Args)
		}
		if r.Lexicon.Is(Text, s) {
			return s.Args == "" && shouted(s) || strings.HasSuffix(phrase.FirstWord(s.Line), ":")
		}
	}
	return false
}

// opensPressMidway reports whether a later sentence of a line begins a piece of press, with its text after a colon.
func (r Reader) opensPressMidway(line string) bool {
	return slices.ContainsFunc(pressMidway.FindAllStringSubmatch(line, -1), func(found []string) bool { return r.OpensPress(found[1]) })
}

// slipsIntoText reports whether a line is a slip for the head of a text, which would end the one above it.
func (r Reader) slipsIntoText(line string) bool {
	const longest = 8 // words, before any colon
	head, _, _ := strings.Cut(line, ":")
	if len(strings.Fields(head)) > longest {
		return false
	}
	guess, c := r.Slip(head)
	if c == nil || !slices.Contains([]string{"PRESS", "PRESS TO", addressee.GroupCommand, "BROADCAST", "DIARY"}, guess.Name) {
		return false
	}
	// "Dress to impress" names no reader.
	words := phrase.Words(head)
	return len(words) == 1 || slices.ContainsFunc(words[1:], func(word string) bool {
		party, _ := r.Addressees().Named(word)
		return party != "" || phrase.InCapitals(word) && word != "TO" && word != "I"
	})
}

// HeadsText reports whether a line is only the word BROADCAST or the like, in any case. With a full
// stop it may be an answer.
func (r Reader) HeadsText(line string) bool {
	return !strings.ContainsAny(line, ".?!") && slices.ContainsFunc(r.Lexicon.Split(line), func(s command.Statement) bool { return r.Lexicon.Is(Text, s) && s.Args == "" })
}

// PressEnds lists the lines that end a text for other people.
func PressEnds() []string { return []string{"ENDPRESS", "ENDBROADCAST", "ENDDIARY", "SIGNOFF"} }

// EndsPress reports whether a line is one of [PressEnds].
func EndsPress(line string) bool {
	return strings.TrimFunc(line, func(c rune) bool { return unicode.IsLetter(c) || strings.ContainsRune(" \t\r-[]_*.,:;!", c) }) == "" &&
		slices.Contains(PressEnds(), movemaker.Fold(line))
}

// missesEnd reports whether a line was meant to end press, and does not.
func missesEnd(line string) bool {
	return slices.ContainsFunc(PressEnds(), func(end string) bool {
		words := strings.Fields(line)
		within := strings.HasPrefix(end, "END") && slices.ContainsFunc(words, func(word string) bool { return movemaker.Fold(word) == end })
		return within || len(words) <= 2 && Resembles(line, end)
	}) || strings.TrimSpace(line) == "END"
}

// CheckEnded refuses a text that seems to run on past where it was meant to end.
func (r Reader) CheckEnded(body []string) error {
	written := slice.Filter(body, func(line string) bool { return strings.TrimSpace(line) != "" })
	for i, line := range written {
		switch {
		case r.GivesPassword(line), strings.HasSuffix(line, cutPassword):
			return wording.Refuse("press.holds_password", wording.Facts{})
		case r.OpensPress(line), r.HeadsText(line) && i > 0 && i < len(written)-1:
			return wording.Refuse("press.unended", wording.Facts{Text: wording.Excerpt(line, 60)})
		case missesEnd(line) && (i < len(written)-1 || strings.HasPrefix(movemaker.Fold(line), "ENDPRESS")):
			return wording.Refuse("press.bad_end", wording.Facts{Text: wording.Excerpt(line, 60)})
		}
	}
	return nil
}

// CheckInline refuses the text after the colon of a PRESS line if it opens or ends press. Its reader
// would get it as a line of its own, and might paste that into a letter.
func (r Reader) CheckInline(text string) error {
	if text = strings.TrimSpace(text); r.OpensPress(text) || r.opensPressMidway(text) || EndsPress(text) || r.Lexicon.grammar.Breaks(text) {
		return wording.Refuse("press.unended", wording.Facts{Text: wording.Excerpt(text, 60)})
	}
	return nil
}

// WithoutComments joins the lines of a text for other people, less those that begin
// with "//".
func WithoutComments(lines []string) string {
	return strings.TrimSpace(strings.Join(slice.Filter(lines, func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), "//") }), "\n"))
}
