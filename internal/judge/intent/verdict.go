package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/command"
)

// People answer a question in their own words. A line is a verdict only if it has
// no word but these, so that "Yes, but Paris holds" confirms nothing.
const (
	yesWords    = "YES Y YA YEA YEAH YEP YUP AYE OK OKAY SURE OBVIOUSLY RIGHT EXACTLY INDEED CONFIRM CONFIRMED CORRECT AGREE AGREED ACCEPT APPROVE APPROVED"
	fillerWords = "I IT ITS THAT THATS THIS THEY THEM HIM HER THOSE THESE IS WAS ARE WERE ME MY MINE AS DO GO AHEAD ON " +
		"PLEASE THANKS THANK YOU CHEERS HI HELLO JUDGE SORRY DID WHAT MEANT MEAN BOTH ALL THE TO TWO THREE FOUR FIVE OF MESSAGE LETTER X OH OOPS GOD OMG GOODNESS GRIEF A JUST"
	sendWords = "SEND PRESS PASS FORWARD DELIVER"
)

var (
	goAhead  = regexp.MustCompile(`(?i)\b(?:go ahead|go for it|fine by me|quite so|of course)\b`)
	notTo    = regexp.MustCompile(`(?i),? (?:and |but )?not (?:to |for )?(\pL+)(?: or \pL+)?`)
	dontSend = regexp.MustCompile(`(?i)\b(?:don['’]?t|do not) (?:send|forward|pass)(?: (?:it|that|this|them|on))*(?: to \pL+)?`)
)

// A Verdict is the answer to a question. Its value is the command that gives it.
type Verdict string

// The verdicts.
const (
	Yes    Verdict = "CONFIRM"
	No     Verdict = "NO"
	Send   Verdict = "SEND"
	Orders Verdict = "ORDERS"
)

// verdictOf returns the verdict that a line amounts to, if any. With which, the
// question was whether a mail was press or orders.
func verdictOf(line string, which bool) Verdict {
	if which {
		line = notTo.ReplaceAllString(dontSend.ReplaceAllString(line, "no"), ", no")
	}
	telling := slice.Filter(strings.Fields(goAhead.ReplaceAllString(line, "yes")), func(word string) bool { return movemaker.Fold(word) != "" && !among(fillerWords, word) })
	only := func(needed, allowed string) bool {
		return slices.ContainsFunc(telling, func(word string) bool { return among(needed, word) }) &&
			!slices.ContainsFunc(telling, func(word string) bool { return !among(needed+" "+allowed, word) })
	}
	switch {
	case strings.Contains(line, "?"):
		return ""
	case only(yesWords, "USE FILE FINE"):
		return Yes
	case only("NO N NOPE NAH CANCEL DROP FORGET IGNORE", "NOT WASNT DONT LEAVE KEEP"):
		return No
	case which && only(sendWords, yesWords+" EVERYTHING"):
		return Send
	case which && only("ORDERS ORDER BUILDS BUILD MOVES RETREAT", yesWords+" TAKE READ FILE NO GOOD"):
		return Orders
	case !which && only(yesWords, "SEND ORDERS"):
		return Yes
	}
	return ""
}

// Declines errs towards no, which a second reply mends: a seat taken by mistake
// holds up a whole game.
func Declines(words []string) bool {
	for _, word := range words {
		switch movemaker.Fold(word) {
		case "YES", "ACCEPT", "CONFIRM", "JOIN", "SET", "SURE", "OK":
			return false
		case "NO", "NOT", "NOPE", "DECLINE", "SORRY", "CANCEL", "UNFORTUNATELY", "CANT", "CANNOT", "DONT", "WONT", "RESIGN", "UNSUBSCRIBE", "STOP":
			return true
		}
	}
	return false
}

// WishIn finds the seat that words ask for: the only one that they name, other
// than in "anything but France" or "greetings from England".
func (p Parties) WishIn(words []string) movemaker.SeatName {
	var wish movemaker.SeatName
	for i := range words {
		name, taken := p.Leading(words[i:])
		alone := len(words) == 1
		if taken == 0 || !alone && movemaker.Fold(strings.Join(words[i:i+taken], "")) != movemaker.Fold(string(name)) || i > 0 && among("BUT NOT EXCEPT FROM IN", words[i-1]) {
			continue
		}
		if wish != "" && wish != name {
			return ""
		}
		wish = name
	}
	return wish
}

// OnlyAsks reports whether words are a question, with no yes in them.
func OnlyAsks(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "?") }) &&
		!slices.ContainsFunc(words, func(word string) bool { return among(yesWords+" JOIN", word) })
}

// FindVerdict finds the verdict that opens a reply to a question, below any greeting,
// and the index of its statement. With which, the question was whether a mail was
// press or orders.
func FindVerdict(statements []command.Statement, which bool) (Verdict, int) {
	for i, s := range statements {
		if verdict := verdictOf(s.Line, which); verdict != "" {
			return verdict, i
		}
		if IsWritten(s) && !IsGreeting(s.Line) {
			break
		}
	}
	return "", -1
}

// CutReaders takes the names out of the verdict that opens a reply, as in "just send it to
// Ann" and "only Italy", and returns whom they stand for. The line is then a verdict to send.
func (r Reader) CutReaders(statements []command.Statement) (readers []movemaker.SeatName, rest []command.Statement) {
	i := slices.IndexFunc(statements, func(s command.Statement) bool { return IsWritten(s) && !IsGreeting(s.Line) })
	if i < 0 || r.Lexicon.Is(Press, statements[i]) || !says(statements[i].Line, "TO FOR ONLY JUST") || strings.Contains(statements[i].Line, "?") {
		return nil, statements
	}
	// "Not Ben" is left out. Any other "not", as in "not meant for Ben", stays and makes it no verdict.
	line := notTo.ReplaceAllStringFunc(statements[i].Line, func(denial string) string {
		if party, _ := r.named(notTo.FindStringSubmatch(denial)[1]); party == "" {
			return denial
		}
		return ""
	})
	left := []string{string(Send)}
	for _, word := range words(line) {
		switch party, _ := r.named(word); {
		case party != "" && !slices.Contains(readers, party):
			readers = append(readers, party)
		case among("ORDERS FILE", word):
			left = append(left, word)
		case !among(yesWords+" "+fillerWords+" "+sendWords+" FOR ONLY JUST AND NO INSTEAD", word):
			return nil, statements
		}
	}
	if readers == nil {
		return nil, statements
	}
	return readers, slices.Concat([]command.Statement{{Line: strings.Join(left, " ")}}, statements[i+1:])
}

// WantsBoth reports whether the top of a reply asks for a text to be sent and for its orders
// to be filed, and returns what follows that.
func WantsBoth(statements []command.Statement) (rest []command.Statement, both bool) {
	const known = yesWords + " " + fillerWords + " SEND PRESS ORDERS FILE AND THEN BUT ALSO ONLY JUST NOT KEEP TAKE"
	var top string
	end := slices.IndexFunc(append(slices.Clone(statements), command.Statement{Line: "?"}), func(s command.Statement) bool {
		line := dontSend.ReplaceAllString(s.Line, "")
		if strings.Contains(line, "?") || slices.ContainsFunc(words(line), func(word string) bool { return !among(known, word) }) {
			return true
		}
		top += " " + line
		return false
	})
	return statements[end:], says(top, "SEND") && says(top, "ORDERS") && !says(top, "ALL") || says(top, "BOTH") && !says(top, "TO")
}

// Statement is the command that gives a verdict.
func (v Verdict) Statement() command.Statement {
	return command.Statement{Name: string(v), Line: string(v)}
}

// SaysYes reports whether there is a yes anywhere in a text.
func SaysYes(text string) bool { return says(text, "YES YEAH YEP YUP CONFIRM CONFIRMED CORRECT") }
