package intent

import (
	"regexp"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/parser/command"
)

// These tests tell a letter, or a word about one, from orders.

// TellsOfSelf reports whether a line says what its writer is doing, as a letter would.
func TellsOfSelf(line string) bool {
	return phrase.Says(line, "I ILL IM IVE WE WELL") && !namesOrders(line)
}

var pledge = regexp.MustCompile(`(?i)\b(?:i|we)(?: will| shall|['’]ll)\b.*\b(?:(?:as|like) (?:(?:you|u|we)(?:['’]ve| have)? )?` +
	`(?:ask|agree|promise|discuss|arrange|request|sa[iy]|suggest|want|wish|plan|propose)\pL*|i promise|my word)\b`)

// Pledges reports whether a line promises somebody what they asked for, as only a letter would.
func Pledges(line string) bool { return len(line) <= phrase.LongestBare && pledge.MatchString(line) }

// Recalls reports whether the statements below a closed text say not to send it.
func Recalls(below []command.Statement) bool {
	first := true
	for _, s := range below[:min(len(below), phrase.LinesTried)] {
		if IsWritten(s) && !IsCommand(s) && addressee.TakesBack(s.Line, first) {
			return true
		}
		first = first && !IsWritten(s)
	}
	return false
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

// Misaddressed reports whether a text greets none of its readers, says that it is not for them,
// or has a mistyped command for other press in it.
func (r Reader) Misaddressed(lines []string, readers []movemaker.SeatName) bool {
	slips := func(line string) bool { return len(line) <= phrase.LongestBare && r.slipsIntoText(line) }
	return r.Addressees().Misaddressed(lines, readers) || len(readers) > 0 && slices.ContainsFunc(lines[:min(len(lines), phrase.LinesTried)], slips)
}
