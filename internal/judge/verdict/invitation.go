package verdict

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/phrase"
)

var (
	accepts = regexp.MustCompile(`(?i)\b(?:yes|yeah|yep|accept|confirm|join|set|sure|ok|okay|count me in|sign me up|deal me in|go on then|why not|can['’]?t wait|no (?:problem|worries)|` +
		`i['’]?m in\W*$|(?:love|happy|glad) to(?: play)?\W*$)`)
	refuses = regexp.MustCompile(`(?i)^\W*(?:no|nope|nah)(?: thanks?| thank you)?\W*$|\b(?:declines?|resign|unsubscribe|stop|cancel|count me out|too busy|i['’]?ll pass|no time|` +
		`(?:not|cannot|(?:ca|do|wo)n['’]?t)(?: (?:be able to|want to|have the|have|think i can|going to))? (?:play(?:ing)?|join(?:ing)?|accept|time|make it|interested|for me|this (?:one|time))\b|` +
		`(?:cannot|can['’]?t|rather not|afraid not)(?: this \w+)?\W*$)`)
	// wavers are the words that may be a no.
	wavers = negations + " NOPE SORRY UNFORTUNATELY"
)

// OnInvitation reads the reply to one. Any reply accepts, unless it has a word that may be
// a no: a seat taken by mistake holds up a whole game. Without a plain yes or a plain no
// beside that word, or with both, there is no verdict.
func OnInvitation(words []string) Verdict {
	var yes, no, unsure bool
	for _, clause := range phrase.ClauseEnd.Split(strings.Join(words, " "), -1) {
		switch rest := accepts.ReplaceAllString(clause, ""); {
		case refuses.MatchString(clause):
			no = true
		case phrase.Says(rest, wavers) && !phrase.Among("YES", phrase.FirstWord(clause)):
			unsure = true
		case rest != clause:
			yes = true
		}
	}
	switch {
	case no && !yes:
		return No
	case no, unsure && !yes:
		return ""
	}
	return Yes
}

// OnlyAsks reports whether words are a question, with no yes in them.
func OnlyAsks(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "?") }) &&
		!slices.ContainsFunc(words, func(word string) bool { return phrase.Among(yesWords+" JOIN", word) })
}
