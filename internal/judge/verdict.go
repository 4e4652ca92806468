package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/parser/command"
)

// People answer a question in their own words. A line is a verdict only if it has
// no word but these, so that "Yes, but Paris holds" confirms nothing.
const (
	yesWords    = "YES YEAH YEP OK OKAY SURE CONFIRM CONFIRMED CORRECT AGREE AGREED ACCEPT APPROVE APPROVED"
	fillerWords = "I IT ITS THAT THATS THIS THEY THEM THOSE THESE IS WAS ARE WERE ME MY MINE AS DO GO AHEAD ON " +
		"PLEASE THANKS THANK YOU HI HELLO JUDGE SORRY"
)

func among(words, word string) bool { return slices.Contains(strings.Fields(words), fold(word)) }

// verdictOf returns the command that a line amounts to, if any. With which, the
// question was whether a mail was press or orders.
func verdictOf(line string, which bool) string {
	telling := keepIf(strings.Fields(line), func(word string) bool { return fold(word) != "" && !among(fillerWords, word) })
	only := func(needed, allowed string) bool {
		return slices.ContainsFunc(telling, func(word string) bool { return among(needed, word) }) &&
			!slices.ContainsFunc(telling, func(word string) bool { return !among(needed+" "+allowed, word) })
	}
	switch {
	case strings.Contains(line, "?"):
		return ""
	case only(yesWords, ""):
		return "CONFIRM"
	case only("NO CANCEL DROP", "NOT WASNT"):
		return "NO"
	case which && only("SEND PRESS", yesWords):
		return sendAsPress
	case which && only(takeAsOrders, yesWords+" TAKE READ"):
		return takeAsOrders
	case !which && only(yesWords, "SEND ORDERS"):
		return "CONFIRM"
	}
	return ""
}

// withVerdict spells out the verdict that opens a reply to a question, below any greeting.
func (v *visit) withVerdict(statements []command.Statement) []command.Statement {
	const greeting = 3 // words
	for i, s := range statements {
		if name := verdictOf(s.Line, askedWhich(v, s)); name != "" {
			return slices.Concat(statements[:i], []command.Statement{{Name: name, Line: name}}, statements[i+1:])
		}
		if words := strings.Fields(s.Line); len(words) > greeting || len(words) > 0 && !among("HI HELLO DEAR HEY", words[0]) {
			break
		}
	}
	return statements
}

// askAgain keeps a question open whose reply said nothing that the judge knows.
func (v *visit) askAgain() {
	if v.key.Kind != secret.Question || v.understood {
		return
	}
	if _, text, err := v.findHeld(); err == nil {
		v.understood, v.topic, v.replyKey = true, "topic.held", v.key
		v.say("held.no_verdict", facts{})
		v.say(text.question(), facts{})
	}
}
