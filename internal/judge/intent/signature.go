package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/command"
)

// A signature may spell a province or a command: "Ed", "Practice Manager".

func isClosing(line string) bool {
	return len(phrase.Words(line)) <= 3 && phrase.Says(line, "REGARDS CHEERS THANKS BEST YOURS LOVE WISHES SINCERELY") && strings.HasSuffix(line, ",")
}

// isName reports whether a line is only one of the names that its writer is known by.
func isName(line string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return name != "" && slices.Contains([]string{movemaker.Fold(name), movemaker.Fold(phrase.FirstWord(name))}, movemaker.Fold(line))
	})
}

// signsWith reports whether a line has a part of a name that its writer is known by, as the top of their card does.
func signsWith(line string, names []string) bool {
	return phrase.Says(line, strings.Join(slice.Map(phrase.Words(strings.Join(names, " ")), movemaker.Fold), " "))
}

// isTitle reports whether a line is written as a job's title is.
func isTitle(line string) bool {
	all := phrase.Words(line)
	return len(all) > 1 && !phrase.InCapitals(all[0]) && !slices.ContainsFunc(all, func(word string) bool {
		return !unicode.IsUpper([]rune(word)[0]) && !phrase.Among("OF AND THE", word)
	})
}

// isCardLine reports whether a line is written as those of a business card are: "Weiss & Partner GmbH, Munich".
func isCardLine(line string) bool {
	all := phrase.Words(line)
	return (len(all) > 1 || firm.MatchString(line)) && strings.ContainsFunc(line, unicode.IsLower) && !phrase.Postscript.MatchString(line) && !slices.ContainsFunc(all, func(word string) bool {
		return unicode.IsLower([]rune(word)[0]) && !phrase.Among("OF AND THE", word)
	})
}

// firm is what only a card has: a bar, a postcode or phone number, an address, a legal form.
var firm = regexp.MustCompile(`\||\d{5}|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\d{3} \d{3}|@|\b(?:` + legalForms + `|AG|BV|SA|Co\.)(?:\W|$)`)

// legalForms are those that can be nothing else.
const legalForms = `GmbH|Ltd|LLC|LLP|Inc|PLC|SARL`

var legalForm = regexp.MustCompile(`\b(?:` + legalForms + `)\b`)

// namesFirm reports whether a line is a card's wherever it stands: "Holland & Barker LLP | London".
func namesFirm(line string) bool { return legalForm.MatchString(line) && isCardLine(line) }

// Signs reports whether a line below another can only be of a signature: a closing, a word
// below that, the writer's name, or a line of a business card.
func (r Reader) Signs(above, line string) bool {
	named := isName(line, r.Context.OwnNames()) || isClosing(above) && len(phrase.Words(line)) == 1 && !strings.ContainsAny(line, ".!?")
	return named || isClosing(line) && !phrase.Says(line, "NO NOT BUT") || isCardLine(line) && firm.MatchString(line) && !r.Context.IsOrder(line)
}

// MayBeOnCard reports whether a line below the start of a signature may be more of it. A postscript, an
// order or a word from the writer is not.
func (r Reader) MayBeOnCard(line string) bool {
	return !phrase.Postscript.MatchString(line) && !phrase.Says(line, "I MY OOPS MEANT SORRY SHOULD WRONG INSTEAD LETTER") && !r.Context.IsOrder(line)
}

var kisses = regexp.MustCompile(`(?:^|[.!?,]\s+)(\pL+) x+\s*$`)

// withoutKisses takes "Bea xx" off the end of a line, which to njudge would be a hold.
func withoutKisses(line string, names []string) string {
	if at := kisses.FindStringSubmatchIndex(line); at != nil && isName(line[at[2]:at[3]], names) {
		return strings.TrimSpace(line[:at[2]])
	}
	return line
}

// WithoutSignature blanks the writer's name at the end of a mail, and below their name the
// lines of a card, even one that is spelt like a command. Names are those that the writer is known by.
// Unsure are the blanked lines in which an order may stand among other words.
func (r Reader) WithoutSignature(statements []command.Statement, names ...string) (_ []command.Statement, unsure []string) {
	statements = slices.Clone(statements)
	const longestCard = 8 // lines
	last, above, cardEnd := -1, "", 0
	for i := 0; i < len(statements); i++ {
		s := statements[i]
		signed := i > 0 && (isName(statements[i-1].Line, names) || i > 1 && isClosing(statements[i-2].Line) && IsWritten(statements[i-1]))
		if !IsWritten(s) || IsCommand(s) {
			cardEnd = min(cardEnd, i)
		} else if (signed || last >= 0 && isName(statements[last].Line, names) && signsWith(s.Line, names)) && last > 0 && cardEnd == 0 {
			cardEnd = i + longestCard
		}
		switch {
		case signed && IsCommand(s) && isTitle(s.Line) && !SaysSet(s) && !r.OpensPress(s.Line) && !r.NamesGame(s.Args):
			statements = slices.Concat(statements[:i], []command.Statement{{}}, r.Lexicon.Split(strings.Join(s.Body, "\n")), statements[i+1:])
		case !IsCommand(s) && namesFirm(s.Line) && !r.Context.IsOrder(s.Line):
			statements[i] = command.Statement{}
		case i < cardEnd && isCardLine(s.Line) && len(r.Context.Bare([]string{s.Line})) == 0:
			if !firm.MatchString(s.Line) {
				unsure = append(unsure, s.Line)
			}
			statements[i] = command.Statement{}
		case IsWritten(s):
			if last >= 0 {
				above = statements[last].Line
			}
			last = i
		}
	}
	if last >= 0 && !IsCommand(statements[last]) {
		statements[last].Line = withoutKisses(statements[last].Line, names)
	}
	if above != "" && !IsCommand(statements[last]) {
		if line := statements[last].Line; isName(line, names) || isClosing(above) && len(phrase.Words(line)) == 1 {
			statements[last] = command.Statement{}
		}
	}
	r.blankSignedName(statements, names)
	return statements, unsure
}

// blankSignedName blanks a name that a card or footer follows, where it could be read: "Ed" for Edinburgh.
func (r Reader) blankSignedName(statements []command.Statement, names []string) {
	for i := slices.IndexFunc(statements, IsWritten) + 1; i > 0 && i < len(statements); i++ {
		line, closed := statements[i].Line, isClosing(statements[i-1].Line)
		if !IsCommand(statements[i]) && (isName(line, names) && (closed || r.Context.NamesBoard(line)) || closed && isNickname(line, names)) {
			statements[i] = command.Statement{}
		}
	}
}

// isNickname reports whether a line is the start of one of the names that its writer is known by.
func isNickname(line string, names []string) bool {
	short := movemaker.Fold(line)
	return short != "" && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(movemaker.Fold(name), short) })
}

// IsFooter reports whether a line has the words of a firm's footer, which tells its reader to delete the mail.
func IsFooter(line string) bool {
	return phrase.Says(line, "CONFIDENTIAL PRIVILEGED RECIPIENT ADDRESSEE DISCLAIMER ATTACHMENTS")
}

// LessSignature drops, from lines that gave no order, a closing or the writer's name and the card and
// footer below it. To list those would bury the lines that were meant for something.
func (l *Lexicon) LessSignature(lines []string, names ...string) (kept []string) {
	signed := false
	for _, line := range lines {
		if isClosing(line) || isName(line, names) {
			signed = true
		} else if !signed || !l.belowSignature(line) {
			kept = append(kept, line)
		}
	}
	return kept
}

// belowSignature reports whether a line may be of a card or a firm's footer, and is no slip for a command.
func (l *Lexicon) belowSignature(line string) bool {
	_, mistyped := l.Likely(line)
	return !mistyped && (isCardLine(line) || firm.MatchString(line) && !phrase.Says(line, phrase.Pronouns+" PLEASE") || IsFooter(line))
}

var surnameFirst = regexp.MustCompile(`^(\pL[\pL'’ -]*), (\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}*\.?)?)$`)

// GivenNameFirst turns a directory's "Hargreaves, Gordon" round.
func GivenNameFirst(name string) string { return surnameFirst.ReplaceAllString(name, "$2 $1") }
