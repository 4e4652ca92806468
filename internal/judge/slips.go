package judge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"pbem.example/judge/parser/command"
)

// A slip in PRESS, ENDPRESS or SIGNON changes who sees the lines below it: press
// would be filed as orders, or orders and passwords sent as press.

// resembles allows one wrong, missing or extra letter, or two that changed places.
func resembles(word, keyword string) bool {
	word = fold(word)
	for i := range len(keyword) - 1 {
		if word == keyword[:i]+keyword[i+1:i+2]+keyword[i:i+1]+keyword[i+2:] {
			return true
		}
	}
	return len(word) <= len(keyword)+1 && levenshtein.ComputeDistance(word, keyword) <= 1
}

// gluedPress is PRESS with no space before its recipients.
var gluedPress = regexp.MustCompile(`(?i)^press(to\b|[+:]\S|-\S+$)`)

// slip finds the command that a line which is none was meant for, if the lines
// below it depend on that.
func (v *visit) slip(line string) (command.Guess, *row) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return command.Guess{}, nil
	}
	first := words[0]
	guess, r := v.table.guard(line)
	switch {
	case r != nil && guess.Name == signOnName && !inCapitals(guess.Typed) && !slices.ContainsFunc(words[1:], v.namesSeatAndGame):
		return guess, nil // "Signor Rossi agrees"
	case r != nil:
		return guess, r
	case v.buriesSignOn(words):
		guess = command.Guess{Name: signOnName, Exact: true}
	case gluedPress.MatchString(line), resembles(first, "PRESS") && len(words) > 1 && (inCapitals(first) || v.addressesPress(words[1:])):
		guess = command.Guess{Name: "PRESS", Typed: excerpt(first, 40)}
	case resembles(first, "BROADCAST") && inCapitals(first):
		guess = command.Guess{Name: "BROADCAST", Typed: first}
	case resembles(first, "DIARY") && (inCapitals(first) || len(words) == 1 || strings.HasSuffix(first, ":")):
		guess = command.Guess{Name: "DIARY", Typed: first, Exact: fold(first) == "DIARY"}
	default:
		return guess, nil
	}
	return guess, v.table.byName[guess.Name]
}

// buriesSignOn finds a sign-on behind other words, as in "1. SIGNON Fvienna pw".
func (v *visit) buriesSignOn(words []string) bool {
	i := slices.IndexFunc(words, func(word string) bool { return fold(word) == signOnName })
	return i >= 0 && i+2 < len(words) && v.namesSeatAndGame(words[i+1])
}

func (v *visit) namesSeatAndGame(word string) bool {
	_, name := v.signOnTarget(word)
	return v.namesGame(name)
}

// addressesPress reports whether words could stand after PRESS.
func (v *visit) addressesPress(words []string) bool {
	if v.g == nil {
		return false
	}
	_, err := v.pressOptions(strings.Join(words, " "), false)
	_, isSeat := v.g.everyone().exact(strings.Join(words, " "))
	return err == nil || isSeat
}

// givesPassword reports whether a line is, or is a slip for, a command with a
// password in it.
func (v *visit) givesPassword(line string) bool {
	for _, s := range v.table.grammar.Split(line) {
		if r := v.table.row(s); r != nil {
			entry := r.passwords && strings.Contains(s.Args, " ") && v.namesSeatAndGame(firstWord(s.Args))
			return entry || r.secret && s.Args != "" && (shouted(s) || strings.HasPrefix(s.Name, "SET "))
		}
	}
	words := strings.Fields(line)
	if len(words) == 3 && resembles(words[0]+words[1], "SETPASSWORD") {
		return true
	}
	return v.missesSignOn(line)
}

func (v *visit) missesSignOn(line string) bool {
	guess, r := v.slip(line)
	return r != nil && guess.Name == signOnName
}

// withoutPasswords cuts each line that gives a password down to its first word.
func (v *visit) withoutPasswords(lines []string) []string {
	clean := slices.Clone(lines)
	for i, line := range clean {
		if v.givesPassword(line) {
			clean[i] = strings.Fields(line)[0] + " " + cutPassword
		}
	}
	return clean
}

const cutPassword = "[password removed]"

// spills reports whether a password may stand anywhere in a short text.
func (t *table) spills(text string) bool {
	const mostWords = 40
	words := strings.Fields(text)
	for i := range min(len(words), mostWords) {
		if t.maySpill(strings.Join(words[i:], " ")) {
			return true
		}
	}
	return false
}

// opensPress reports whether a line begins a piece of press, and is no mere English.
func (v *visit) opensPress(line string) bool {
	for _, s := range v.table.grammar.Split(line) {
		switch s.Name {
		case "PRESS":
			options, _ := cutPressLine(s.Args)
			_, err := v.pressOptions(options, false)
			return err == nil || shouted(s) && fold(firstWord(options)) == "TO"
		case "BROADCAST", "POSTAL PRESS", "DIARY", "DIARY RECORD":
			return s.Args == "" && shouted(s)
		}
	}
	return false
}

// missesEnd reports whether a line was meant to end press, and does not.
func missesEnd(line string) bool {
	return slices.ContainsFunc(pressEnds(), func(end string) bool {
		words := strings.Fields(line)
		within := strings.HasPrefix(end, "END") && slices.ContainsFunc(words, func(word string) bool { return fold(word) == end })
		return within || len(words) <= 2 && resembles(line, end)
	}) || strings.TrimSpace(line) == "END"
}

// checkEnded refuses a text that seems to run on past where it was meant to end.
func (v *visit) checkEnded(body []string) error {
	written := keepIf(body, func(line string) bool { return strings.TrimSpace(line) != "" })
	for i, line := range written {
		switch {
		case v.givesPassword(line), strings.HasSuffix(line, cutPassword):
			return v.refuse("press.holds_password", facts{})
		case v.opensPress(line):
			return v.refuse("press.unended", facts{Text: excerpt(line, 60)})
		case missesEnd(line) && (i < len(written)-1 || strings.HasPrefix(fold(line), "ENDPRESS")):
			return v.refuse("press.bad_end", facts{Text: excerpt(line, 60)})
		}
	}
	return nil
}

// mostLinesWeighed bounds the lines of press that are tried as orders.
const mostLinesWeighed = 200

// mentionUnfiled warns a player whose text holds orders that they do not count.
func (v *visit) mentionUnfiled(body []string) {
	if slices.ContainsFunc(body[:min(len(body), mostLinesWeighed)], v.readsAsOrder) {
		v.say("press.unfiled", facts{})
	}
}
