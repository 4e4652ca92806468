package intent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/parser/command"
)

// maxParts bounds the settings or rules on one line.
const maxParts = 20

// parts gives the commands of a line that holds several, or else the line itself.
func (l *Lexicon) parts(s command.Statement) []command.Statement {
	if rules := l.rules(s); rules != nil {
		return rules
	}
	if s.Body == nil && strings.EqualFold(phrase.FirstWord(s.Line), "SET") && strings.Count(s.Line, ",") < maxParts {
		if settings := l.settings(s.Line); settings != nil {
			return settings
		}
	}
	return []command.Statement{s}
}

// settings reads njudge's "SET GREY, NMR". It gives nil unless every part is a
// setting, so that "Set wait, I need time" stays chat. A command that takes a whole
// line keeps its commas.
func (l *Lexicon) settings(line string) []command.Statement {
	head, rest, several := strings.Cut(line, ",")
	first := l.grammar.Split(head)[0]
	switch c := l.Command(first); {
	case c == nil || c.Ends != nil:
		return nil
	case !several || strings.TrimSpace(rest) == "":
		return []command.Statement{first}
	case c.Args == command.AnyArgs || c.TakesPassword() && first.Args != "":
		return l.grammar.Split(line)
	}
	if rest = strings.TrimSpace(rest); !strings.EqualFold(phrase.FirstWord(rest), "SET") {
		rest = "SET " + rest
	}
	others := l.settings(rest)
	if others == nil || !IsCommand(others[0]) {
		return nil
	}
	return append([]command.Statement{first}, others...)
}

// rules reads DPjudge's "RULE NO_PRESS NO_DIAS" as one RULE for each word, so that
// those which the judge knows count and the others are refused by name.
func (l *Lexicon) rules(s command.Statement) (each []command.Statement) {
	if s.Name != "RULE" && s.Name != "SET RULE" {
		return nil
	}
	names := strings.Fields(strings.ReplaceAll(s.Args, ",", " "))
	english := slices.ContainsFunc(names, func(name string) bool { return !phrase.InCapitals(name) && !strings.Contains(name, "_") })
	if english || len(names) > maxParts {
		return nil
	}
	known := false
	for _, name := range names {
		rule := l.grammar.Split("RULE " + name)[0]
		each, known = append(each, rule), known || rule.Name != "RULE" || strings.EqualFold(name, "BUILD_ANY")
	}
	if !known {
		return nil
	}
	return each
}

var semicolonBreaks = regexp.MustCompile(`^\s*\\{1,2};[ \t]*(?:\n|$)`)

// WrittenText is what a mail says: its new text with the passages that it quotes, if it has
// any. DPjudge's first line \\; makes each semicolon a line break, and then those are left out.
func WrittenText(text, quoting string) string {
	if mark := semicolonBreaks.FindString(text); mark != "" {
		return strings.ReplaceAll(text[len(mark):], ";", "\n")
	}
	return cmp.Or(quoting, text)
}

// MeantAsWho tells WHO from "Who knows?".
func MeantAsWho(r Reader, s command.Statement) bool {
	return s.Args == "" && s.Line == s.Name || r.NamesGame(s.Args) && !strings.HasSuffix(s.Line, "?") || strings.Contains(s.Args, "@")
}

// MeantAsObserver tells OBSERVER and a game from "Observer here!".
func MeantAsObserver(r Reader, s command.Statement) bool {
	return r.NamesGame(s.Args) && MeantAsEntry(r, s)
}

// MeantAsSendMe tells SEND ME from a player's "Send me help".
func MeantAsSendMe(r Reader, s command.Statement) bool {
	return s.Args != "" && (shouted(s) || r.Context.Writer().Seat == "")
}

// changesSubject reports whether a guess is another setting than the one typed, and
// no slip for it: a negation comes or goes, or so does much of a short word.
func changesSubject(guess command.Guess) bool {
	subject := func(line string) (word string, negated bool) {
		word = strings.TrimPrefix(strings.ToUpper(strings.Join(phrase.Words(line), "")), "SET")
		return strings.CutPrefix(word, "NO")
	}
	typed, negated := subject(guess.Typed)
	name, negative := subject(guess.Name)
	if negated != negative {
		return !Resembles(strings.TrimPrefix(strings.ToUpper(strings.Join(phrase.Words(guess.Typed), "")), "SET"), "NO"+name) || negated
	}
	const long = 8 // letters, from which a word survives two slips
	return strings.HasPrefix(guess.Name, "SET ") && phrase.Among("SET", phrase.FirstWord(guess.Typed)) && len(name) < long && !Resembles(typed, name)
}
