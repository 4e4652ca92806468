package intent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/parser/command"
)

const groupCommand = "GROUP"

var groupLead = regexp.MustCompile(`(?i)^(?:(?:press|chat)\b\s*)?(?:(?:with|to|of)\b:?\s*)?`)

// PressLine reads the line of a command that sends press: its options, and any text
// after a colon. The recipients are those given, unless they are nil or it names others.
func (r Reader) PressLine(s command.Statement, to *press.Recipients) (asked press.Options, text string, err error) {
	if s.Name == groupCommand {
		s.Args = "TO " + groupLead.ReplaceAllString(s.Args, "")
	}
	options, text := cutPressLine(s.Args)
	// "Broadcast: Sorry, all" has its text where the options would be.
	if head, rest, found := strings.Cut(s.Line, ":"); to != nil && found && movemaker.Fold(head) == s.Name && !isPressOption(FirstWord(s.Args)) {
		options, text = "", rest
	}
	parties := r.Context.Parties()
	if options, err = parties.withParties(options, r.Context.People()); err == nil {
		asked, err = parties.PressOptions(options, to)
		err = cmp.Or(err, r.checkLetters(options))
	}
	asked.Group = s.Name == groupCommand
	return asked, text, err
}

// checkLetters refuses a word in small letters that spells some seats, and is also what a player is called.
func (r Reader) checkLetters(options string) error {
	parties := r.Context.Parties()
	for _, word := range nameWord.FindAllString(options, len(parties)) {
		if _, isParty := parties.exact(word); isParty || inCapitals(word) || len(parties.Letters(word)) < 2 || isPressWord(word) {
			continue
		}
		if _, personal := r.Named(word); personal {
			return refuseName(word, nil)
		}
	}
	return nil
}

// MeantAsGroup tells GROUP from "Group hug!".
func MeantAsGroup(r Reader, s command.Statement) bool {
	return shouted(s) || s.Args == "" || r.namesMember(s.Args)
}

// namesMember reports whether what stands after GROUP begins with somebody in the game.
func (r Reader) namesMember(args string) bool {
	first := nameWord.FindString(groupLead.ReplaceAllString(args, ""))
	if first == "" {
		return false
	}
	_, isParty := r.Context.Parties().Find(first)
	_, people := leadingPerson(first, r.Context.People())
	return isParty && len(first) > 2 || len(people) > 0 || inCapitals(first) && r.Context.Parties().Letters(first) != nil
}

// notReplyAll is talk that opens with those words: "Reply all you like".
var notReplyAll = regexp.MustCompile(`^\s*[Rr]eply[ -]?(?:to[ -])?all\s+(?i:you|u|is|isn['’]?t|was|does|doesn['’]?t|did|didn['’]?t|would|will|next|again|button|strikes|not|or|of|my|the|these|those)\b`)

var replyAll = regexp.MustCompile(`^\s*(?:(?i:@(?:all|everyone|everybody))\b[,:]?|(?i:to (?:all|everyone|everybody)):|(?i:reply[ -]?(?:to[ -])?all(?:,? (?:please|pls))?)\s*(?::|[-–—]+\s|[.!]?\s*$)|(?i:reply[ -]?(?:to[ -])?all)\b[,.]?)\s*`)

// CutReplyAll takes REPLY ALL off the top of a reply, and reports whether it was there.
// A greeting may stand above it.
func CutReplyAll(lines []string) (rest []string, all bool) {
	i := slices.IndexFunc(lines, IsMessage)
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
