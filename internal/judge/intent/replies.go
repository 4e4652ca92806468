package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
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
	i = slices.IndexFunc(statements, func(s command.Statement) bool { return IsWritten(s) && !IsGreeting(s.Line) })
	if i < 0 || IsCommand(statements[i]) {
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
	return len(line) <= longest && takesRest.MatchString(strings.Join(plainClauses(line), " ")) && (inReply || says(line, "USE TAKE GO DO FILE"))
}

// Acknowledges reports whether lines may only say that a mail has been read.
func Acknowledges(lines []string) bool {
	line := strings.Join(lines, " ")
	return says(line, nods+" FINE PERFECT CORRECT EXACTLY CONFIRMED THANKS THANK CHEERS PROBLEM WORRIES") && !says(line, "GO ACTUALLY THEN") || len(words(line)) == 0
}

var inquiry = regexp.MustCompile(`^(?:which|where|wheres|who|how many|(?:do|did|have) (?:i|all|my)|are (?:all|my)|what (?:are|do|have))\b`)

// Inquires reports whether lines only ask how things stand, and so take back no order.
func Inquires(lines []string) bool {
	if !IsBrief(lines) {
		return false
	}
	sentences := plainSentences(strings.Join(lines, ". "))
	return len(sentences) == 1 && inquiry.MatchString(sentences[0]) && !says(sentences[0], "CANCEL CHANGE WRONG UNDO")
}

var secondThoughts = regexp.MustCompile(`(?i)^(?:(?:h+m+|wait|actually|sorry|on second thoughts?|on reflection|(?:i(?:['’]ve| have)? )?changed my mind|make (?:that|it))\b[ ,.:!-]*)+`)

// WithoutSecondThoughts takes the likes of "Actually," off the yes or no that opens a reply.
func WithoutSecondThoughts(statements []command.Statement) []command.Statement {
	i := slices.IndexFunc(statements, IsWritten)
	if i < 0 || IsCommand(statements[i]) {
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
	return a.Verdict == Yes && a.Alone && takesSuggestion.MatchString(head) && says(head, "USE TAKE FILE GO DO YES")
}

var droppedLetter = regexp.MustCompile(`(?i)^(?:(?:oh|ok|okay|and|actually|please|just)[ ,]+)*(?:forget(?: about)?|drop|cancel|scrap|delete|never ?mind|(?:don['’]?t|do not) send) ` +
	`(?:that|the|my) (?:held )?(?:letter|message|press|note)(?: (?:to|for) (\pL+))?(?: please)?(?:[.,;!]+\s*|$)`)

// CutDroppedLetter finds the "forget that letter to Italy" that opens a line. It returns the
// reader, if one is named, and the rest of the line.
func CutDroppedLetter(line string) (reader, rest string, found bool) {
	match := droppedLetter.FindStringSubmatch(line)
	if match == nil {
		return "", line, false
	}
	return match[1], line[len(match[0]):], true
}

// HasWord reports whether a text has a word.
func HasWord(text, word string) bool { return says(text, movemaker.Fold(word)) }
