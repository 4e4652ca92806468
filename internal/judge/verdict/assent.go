package verdict

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/parser/command"
)

// A proposal or a suggestion is answered more freely than a question about a held mail:
// "Fine by me", "I'd rather not", "Yes, I am away too". The opening clause decides,
// and only if it has no word but these.
const (
	plainYes     = "YES YEAH YEP YUP AYE AGREE AGREED"
	looseYes     = yesWords + " ACCEPTED USE FINE GOOD GREAT PERFECT HAPPY ALRIGHT WORKS SUITS FAVOUR FAVOR ABSOLUTELY CERTAINLY DEFINITELY COURSE GLADLY SUPPORT"
	plainNo      = "NO NOPE NAH NAY NEVER NOT DONT DISAGREE AGAINST OBJECT REJECT DECLINE REFUSE OPPOSE OPPOSED CANT CANNOT WONT"
	assentFiller = fillerWords + " IM ID ILL AM A BY WITH FOR OF IN SOUNDS LOOKS LOOK IDEA VOTE SAY WOULD RATHER WAY LETS VERY YET FROM OH WELL THEN THINK SO SEND " +
		"THING PREFER AT CHANCE WHATEVER MUCH REALLY TOO " +
		"PROPOSAL EXTENSION DRAW PAUSE ORDERS YOUR ADVICE SUGGESTION SUGGESTIONS"
	// nods may only say that a mail has been read: "OK, let me think".
	nods         = "OK OKAY RIGHT SURE GOOD GREAT ALRIGHT"
	conditions   = "BUT IF UNLESS ONLY PROVIDED EXCEPT"
	reservations = conditions + " THOUGH ALTHOUGH HOWEVER LONG ACTUALLY KIDDING JOKING MAYBE " + plainNo
)

var (
	clauseEnd = regexp.MustCompile(`[,.;:!]+(?:\s+|$)|\s[-–—]+\s`)
	// yesInDisguise and noInDisguise mean what their words do not.
	yesInDisguise = regexp.MustCompile(`(?i)\b(?:(?:have )?no (?:problems?|objections?|worries|rush|hurry)|not a problem|(?:(?:don['’]?t|do not) see )?why not|` +
		`(?:don['’]?t|do not|can['’]?t) (?:mind|object|disagree|refuse)|(?:all |go )for it|count me in|i['’]?m in$|by all means|can live with|take your time|happy to wait|(?:play|file|submit|take|go for) (?:them|those|these|your (?:advice|suggestions?))|` +
		`go (?:ahead|on then|with)|let['’]?s do (?:it|that))\b|^(?:please )?do (?:it|that)\b|^please do[.!]*$|^\+1\b|👍`)
	// mockery may mean anything.
	mockery      = regexp.MustCompile(`(?i)\b(?:(?:yeah|yea|ya),? (?:right|sure)|oh,? sure|as if|nice try|dream on|you wish)\b|🙄`)
	noInDisguise = regexp.MustCompile(`(?i)\b(?:count me out|rather (?:keep|play)\b[^,.;!?]*)|^-1\b|👎`)
)

// An Assent is a yes or a no at the top of a reply.
type Assent struct {
	Verdict Verdict // empty if there is none
	// Plain is set for a word such as "yes", which "OK" above some orders is not.
	Plain bool
	// Nod is set if a yes rests on nothing but words such as "OK" and "great".
	Nod bool
	// Reserved is set for a yes with a "but" or a question after it, and for a nod with
	// anything after it.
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
			next := slices.IndexFunc(statements[i+1:], intent.IsWritten)
			if a.Verdict == Yes && next >= 0 && !intent.IsCommand(statements[i+1+next]) && phrase.Among(conditions, phrase.FirstWord(statements[i+1+next].Line)) {
				if a.Reserved = true; a.Alone {
					a.Rest = a.Rest[next:]
				}
			}
			return a
		}
		if intent.IsWritten(s) && !phrase.IsGreeting(s.Line) {
			break
		}
	}
	return Assent{Rest: statements}
}

func assentOf(line string) (a Assent) {
	if mockery.MatchString(line) {
		return a
	}
	clauses := clauseEnd.Split(noInDisguise.ReplaceAllString(yesInDisguise.ReplaceAllString(line, " fine "), " no "), -1)
	var yes, no bool
	known := slices.IndexFunc(append(clauses, "?"), func(clause string) bool {
		if strings.Contains(clause, "?") || slices.ContainsFunc(phrase.Words(clause), func(word string) bool {
			return movemaker.Fold(word) != "" && !phrase.Among(plainYes+" "+looseYes+" "+plainNo+" "+assentFiller, word)
		}) || phrase.Says(clause, "NOT CANT") && phrase.Says(clause, "SURE AGAINST OPPOSED NO") {
			return true
		}
		no, yes = no || phrase.Says(clause, plainNo), yes || !phrase.Says(clause, plainNo) && phrase.Says(clause, plainYes+" "+looseYes)
		return false
	})
	rest := strings.Join(clauses[known:], " ")
	a.Plain, a.Alone = phrase.Says(strings.Join(clauses[:known], " "), plainYes), rest == ""
	a.Nod = !slices.ContainsFunc(phrase.Words(strings.Join(clauses[:known], " ")), func(word string) bool {
		return phrase.Among(plainYes+" "+looseYes, word) && !phrase.Among(nods, word)
	})
	switch {
	case no && !yes:
		a.Verdict = No
	case yes && !no:
		a.Verdict, a.Reserved = Yes, phrase.Says(rest, reservations) || strings.Contains(rest, "?") || a.Nod && !a.Alone
	}
	return a
}

// SaysYes reports whether there is a yes anywhere in a text.
func SaysYes(text string) bool {
	return phrase.Says(text, "YES YEAH YEP YUP CONFIRM CONFIRMED CORRECT")
}
