package verdict

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/parser/command"
)

var (
	exception = regexp.MustCompile(`(?i)[,.;]?\s+(?:except(?: for| that)?|but|apart from|only)\s+`)
	takesRest = regexp.MustCompile(`^(?:(?:yes|ok|okay|and|just|please|only) )*(?:(?:use|take|go with|do|file) (?:your|the|those) (?:suggest\w+(?: orders)?|advice|ideas) )?` +
		`(?:for )?the (?:rest|others|other units)(?: please| thanks)?$`)
)

// CutException finds the "OK, do all that except" that opens a reply, and returns the
// reply from the exception on. It returns nil if there is none.
func CutException(statements []command.Statement) []command.Statement {
	i, head, tail := cutOpening(statements, exception)
	if a := assentOf(head); (a.Verdict != Yes || !a.Alone) && !slices.Contains([]string{"do all that", "all of that", "all of them"}, strings.ToLower(head)) {
		return nil
	}
	return slices.Concat([]command.Statement{{Line: tail}}, statements[i+1:])
}

// cutOpening cuts the first line below any greeting at a mark.
func cutOpening(statements []command.Statement, mark *regexp.Regexp) (i int, head, tail string) {
	i = slices.IndexFunc(statements, func(s command.Statement) bool { return intent.IsWritten(s) && !phrase.IsGreeting(s.Line) })
	if i < 0 || intent.IsCommand(statements[i]) {
		return i, "", ""
	}
	if parts := mark.Split(statements[i].Line, 2); len(parts) == 2 {
		return i, parts[0], parts[1]
	}
	return i, "", ""
}

// TakesRest reports whether a line asks for a suggestion's orders for the units that have
// none. "The rest" alone does so only in a reply to the suggestion.
func TakesRest(line string, inReply bool) bool {
	const longest = 100 // bytes
	return len(line) <= longest && takesRest.MatchString(strings.Join(phrase.Clauses(line), " ")) && (inReply || phrase.Says(line, "USE TAKE GO DO FILE"))
}

// Acknowledges reports whether lines may only say that a mail has been read.
func Acknowledges(lines []string) bool {
	line := strings.Join(lines, " ")
	return phrase.Says(line, nods+" FINE PERFECT CORRECT EXACTLY CONFIRMED THANKS THANK CHEERS PROBLEM WORRIES") && !phrase.Says(line, "GO ACTUALLY THEN") || len(phrase.Words(line)) == 0
}

var secondThoughts = regexp.MustCompile(`(?i)^(?:(?:h+m+|wait|actually|sorry|on second thoughts?|on reflection|(?:i(?:['’]ve| have)? )?changed my mind|make (?:that|it))\b[ ,.:!-]*)+`)

// WithoutSecondThoughts takes the likes of "Actually," off the yes or no that opens a reply.
func WithoutSecondThoughts(statements []command.Statement) []command.Statement {
	i := slices.IndexFunc(statements, intent.IsWritten)
	if i < 0 || intent.IsCommand(statements[i]) {
		return statements
	}
	if rest := secondThoughts.ReplaceAllString(statements[i].Line, ""); assentOf(rest).Verdict != "" && assentOf(rest).Alone {
		return slices.Replace(slices.Clone(statements), i, i+1, command.Statement{Line: rest})
	}
	return statements
}

var takesSuggestion = regexp.MustCompile(`(?i)\b(?:your|the|that) (?:suggestions?|advice)\b`)

// TakesSuggestion reports whether a reply opens with a yes that names a suggestion.
func TakesSuggestion(statements []command.Statement) bool {
	i, head, _ := cutOpening(statements, exception)
	if i >= 0 && head == "" {
		head = statements[i].Line
	}
	a := assentOf(head)
	return a.Verdict == Yes && a.Alone && takesSuggestion.MatchString(head) && phrase.Says(head, "USE TAKE FILE GO DO YES")
}
