package intent

import (
	"regexp"
	"slices"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/parser/command"
)

// notReplyAll is talk that opens with those words: "Reply all you like".
var notReplyAll = regexp.MustCompile(`^\s*[Rr]eply[ -]?(?:to[ -])?all\s+(?i:you|u|is|isn['’]?t|was|does|doesn['’]?t|did|didn['’]?t|would|will|next|again|button|strikes|not|or|of|my|the|these|those)\b`)

var replyAll = regexp.MustCompile(`^\s*(?:(?i:@(?:all|everyone|everybody))\b[,:]?|(?i:to (?:all|everyone|everybody)):|(?i:reply[ -]?(?:to[ -])?all(?:,? (?:please|pls))?)\s*(?::|[-–—]+\s|[.!]?\s*$)|(?i:reply[ -]?(?:to[ -])?all)\b[,.]?)\s*`)

// CutReplyAll takes REPLY ALL off the top of a reply, and reports whether it was there.
// A greeting may stand above it.
func CutReplyAll(lines []string) (rest []string, all bool) {
	i := slices.IndexFunc(lines, phrase.IsMessage)
	if i < 0 || !opensReplyAll(lines[i]) {
		return lines, false
	}
	rest = slices.Clone(lines)
	if rest[i] = replyAll.ReplaceAllString(rest[i], ""); rest[i] == "" {
		rest = slices.Delete(rest, i, i+1)
	}
	return rest, true
}

// MeantAsReplyAll tells REPLY ALL from talk.
func MeantAsReplyAll(_ Reader, s command.Statement) bool { return opensReplyAll(s.Line) }

func opensReplyAll(line string) bool {
	return replyAll.MatchString(line) && !notReplyAll.MatchString(line)
}
