package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/command"
)

// A proposal or a suggestion is answered more freely than a question about a held mail:
// "Fine by me", "I'd rather not", "Yes, I am away too". The opening clause decides,
// and only if it has no word but these.
const (
	plainYes     = "YES YEAH YEP YUP AYE AGREE AGREED"
	looseYes     = yesWords + " ACCEPTED USE FINE GOOD GREAT PERFECT HAPPY ALRIGHT WORKS SUITS FAVOUR FAVOR ABSOLUTELY CERTAINLY DEFINITELY COURSE GLADLY"
	plainNo      = "NO NOPE NAH NAY NEVER NOT DONT DISAGREE AGAINST OBJECT REJECT DECLINE REFUSE"
	assentFiller = fillerWords + " IM ID ILL AM A BY WITH FOR OF IN SOUNDS LOOKS LOOK IDEA VOTE SAY WOULD RATHER WAY LETS VERY YET FROM OH WELL THEN THINK SO SEND " +
		"PROPOSAL EXTENSION DRAW PAUSE ORDERS SUGGESTION SUGGESTIONS"
	reservations = "BUT IF UNLESS ONLY PROVIDED EXCEPT THOUGH ALTHOUGH HOWEVER LONG ACTUALLY KIDDING JOKING MAYBE " + plainNo
)

var (
	clauseEnd = regexp.MustCompile(`[,.;:!]+(?:\s+|$)|\s[-–—]+\s`)
	// yesInDisguise has the words of a no.
	yesInDisguise = regexp.MustCompile(`(?i)\b(?:no (?:problems?|objections?|worries)|not a problem|why not|(?:don['’]?t|do not) (?:mind|object))\b|go for it|^\+1\b`)
)

// An Assent is a yes or a no at the top of a reply.
type Assent struct {
	Verdict Verdict // empty if there is none
	// Plain is set for a word such as "yes", which "OK" above some orders is not.
	Plain bool
	// Reserved is set for a yes with a "but" or a question after it.
	Reserved bool
	// Alone is set if the verdict is all of its line.
	Alone bool
	// Rest is the mail without the verdict.
	Rest []command.Statement
}

// FindAssent reads the yes or no that opens a reply, below any greeting.
func FindAssent(statements []command.Statement) Assent {
	for i, s := range statements {
		if a := assentOf(s.Line); a.Verdict != "" {
			if a.Rest = statements[i+1:]; !a.Alone {
				a.Rest = statements[i:] // the line may go on to an order
			}
			return a
		}
		if IsWritten(s) && !IsGreeting(s.Line) {
			break
		}
	}
	return Assent{Rest: statements}
}

func assentOf(line string) (a Assent) {
	clauses := clauseEnd.Split(yesInDisguise.ReplaceAllString(line, "fine"), -1)
	var yes, no bool
	known := slices.IndexFunc(append(clauses, "?"), func(clause string) bool {
		if strings.Contains(clause, "?") || slices.ContainsFunc(words(clause), func(word string) bool {
			return movemaker.Fold(word) != "" && !among(plainYes+" "+looseYes+" "+plainNo+" "+assentFiller, word)
		}) || says(clause, "NOT") && says(clause, "SURE AGAINST") {
			return true
		}
		no, yes = no || says(clause, plainNo), yes || !says(clause, plainNo) && says(clause, plainYes+" "+looseYes)
		return false
	})
	rest := strings.Join(clauses[known:], " ")
	a.Plain, a.Alone = says(strings.Join(clauses[:known], " "), plainYes), rest == ""
	switch {
	case no && !yes:
		a.Verdict = No
	case yes && !no:
		a.Verdict, a.Reserved = Yes, says(rest, reservations) || strings.Contains(rest, "?")
	}
	return a
}
