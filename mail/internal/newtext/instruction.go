package newtext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This package knows no game, so it tells an instruction by its shape alone.

// instructionShape is the look of a terse line meant for a program: a lone
// letter and a word, two words with a dash, an arrow or a "to" between them.
var instructionShape = regexp.MustCompile(`(?i)^[\s\d.)*•-]*[a-z] [a-z]{3}|\pL\)? ?(?:-+>?|=+>|→) ?\pL|^(?:\S+ ){1,3}(?:to|[shc]|holds?)(?: |$)|^\s*set `)

// looksLikeInstruction is generous, for it only ever decides doubtful cases.
func looksLikeInstruction(text string) bool {
	const enough = 60 // bytes
	text = text[:min(len(text), enough)]
	if at := strings.IndexByte(text, '@'); at >= 0 {
		text = text[:strings.LastIndexByte(text[:at], ' ')+1]
	}
	return startsWithCapitals(text) || instructionShape.MatchString(text)
}

// startsWithCapitals reports a first word such as "SET".
func startsWithCapitals(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return len(word) >= 3 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
}

var terseShape = regexp.MustCompile(`(?i)^[\s\d.)*•-]*(?:(?:[\pL/()]+ ){0,4}[\pL/()]+ ?(?:-+>?|=*>|→) ?\pL|` +
	`(?:[af] |army |fleet )?(?:\S+ ){1,2}(?:to|[shc]|holds?|supports?|convoys?)(?:[ .]|$)|(?:set|press|build|remove|disband|waive)\b)`)

// isTerse is strict: it reports a short line that is an instruction and no more.
func isTerse(text string) bool {
	const longest = 60 // bytes
	return len(text) <= longest && !strings.HasPrefix(text, "I ") && !strings.HasPrefix(text, "I'") &&
		!strings.ContainsAny(text, "?@") && !strings.HasSuffix(text, ":") && (startsWithCapitals(text) || terseShape.MatchString(text))
}

// looksTyped reports a terse line without the punctuation that sentences and the judge's lists have.
func looksTyped(text string) bool {
	return !strings.HasSuffix(text, ".") && !strings.ContainsAny(text, `:;,"`) && !strings.Contains(text, " (") && isTerse(text)
}

// topic returns what a terse line is about: the "vie" of "A Vie-Gal" and of
// "VIE H". Of two lines with one topic, the lower may be from an older mail.
func topic(text string) string {
	if !isTerse(text) {
		return ""
	}
	return terseTopic(text)
}

func terseTopic(text string) string {
	const shortest = 3 // letters
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if word == "set" || word == "press" || word == "phase" {
			break
		}
		if len(word) >= shortest && !topicFillers[word] {
			return word
		}
	}
	return ""
}

var sectionStart = regexp.MustCompile(`(?i)^\s*(?:press|broadcast|diary|phase|try|signon|become)\b`)

var topicFillers = wordSet("army fleet build remove disband")

// listedShape is an instruction as the judge lists it: in capitals, and then in words.
var listedShape = regexp.MustCompile(`^\s*[A-Z][A-Z /-]{4,60} \(\p{Lu}\p{Ll}+ .*\)$`)

// looksListed reports lines from the middle of a mail of ours.
func looksListed(lines []line) bool {
	return slices.ContainsFunc(lines[:min(len(lines), maxWeighed)], func(l line) bool {
		return len(l.text) <= maxAttribution && (strings.Contains(l.text, "Orders on file") || listedShape.MatchString(l.text))
	})
}
