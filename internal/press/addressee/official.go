package addressee

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
)

// In a text for other players, people turn to the judge under many a title.

// Officials are those titles.
const Officials = "JUDGE GM MODERATOR REF REFEREE UMPIRE ADJUDICATOR ORGANISER ORGANIZER ADMIN POSTMASTER ROBOT BOT COMPUTER MACHINE SERVER"

var (
	forJudge = regexp.MustCompile(`(?i)(?:^\W*|[.!?]\s+)(?:(?:p\.? ?s\b\.?|and|also|oh|dear|hi|hey|(?:for|to) the)[ ,:]+)*` + anOfficial + `\s*(?:[,:]|\s(?:what|when|where|how|why|can|could|please|pls|show|tell|send)\b)|` +
		`\b(?:this|that|ps|note|word|query|question|rest|bit|part|one|following)\b[^.!?]{0,12} (?:for|to) (?:the )?(?:` + anOfficial + `|whoever)\b`)
	anOfficial = `(?:` + strings.ReplaceAll(Officials, " ", "|") + `)`
	// callsJudge finds the word where it is neither a verb nor spoken of.
	callsJudge = regexp.MustCompile(`(?i)(?:,|\b(?:oh|and|ok|please|pls|sorry|dear|mr)) judge\b`)
)

var forMaster = regexp.MustCompile(`(?i)(?:^\W*|[.!?]\s+)(?:(?:p\.? ?s\b\.?|and|also|oh|note|dear|hi|hey|for|to|the)[ ,:]+)*(?:game ?)?master\s*[,:]`)

// turnsToMaster reports whether a line speaks to the master, who is none of its readers.
func turnsToMaster(line string, readers []movemaker.SeatName) bool {
	return !slices.Contains(readers, press.Master) && forMaster.MatchString(line)
}

// turnsToOfficial reports whether a line greets the judge, or marks words as meant for it.
func turnsToOfficial(line string) bool {
	said := phrase.Words(line)
	heads := len(said) <= 3 && (phrase.IsGreeting(line) && CallsOfficial(said) || phrase.Says(line, "FOR TO") && phrase.Says(line, Officials))
	clauses := phrase.ClauseEnd.Split(line, -1)
	return heads || forJudge.MatchString(line) || slices.ContainsFunc(clauses[:len(clauses)-1], onlyHails) || slices.ContainsFunc(append(clauses, line), begsJudge)
}

// onlyHails reports whether a clause does no more than call the judge: "Anyway judge".
func onlyHails(clause string) bool {
	said := phrase.Words(clause)
	return len(said) > 0 && len(said) <= 4 && phrase.Among("JUDGE GM", said[len(said)-1]) && CallsOfficial(said) &&
		!phrase.Says(clause, phrase.Pronouns+" TO DONT NOT CANT WONT THEY WILL CAN")
}

func begsJudge(text string) bool {
	return callsJudge.MatchString(text) && !phrase.Says(text, "JURY ME")
}

// CallsOfficial reports whether words speak to the judge, under any title. One that is only
// spoken of has an article.
func CallsOfficial(said []string) bool {
	for i, word := range said {
		if phrase.Among(Officials, word) && (i == 0 || !phrase.Among("THE A AN MY OUR YOUR THIS THAT", said[i-1])) {
			return true
		}
	}
	return false
}
