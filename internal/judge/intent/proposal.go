package intent

import (
	"regexp"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

var proposalWords = regexp.MustCompile(`(?i)^(?:(?:an?|to|we)\s+)?(?:(?P<extension>extension|extend)|(?P<pause>pause)|(?P<resume>resume|resumption)|(?P<draw>draw))\b` +
	`(?:\s+the\s+(?:game|deadline)\b)?[\s:,.!]*(?:please\b[.!]*)?`)

// CutProposal parts what stands after PROPOSE into its kind, if it has one, and its terms.
func CutProposal(args string) (kind record.ProposalKind, terms string) {
	for i, match := range proposalWords.FindStringSubmatch(args) {
		if i > 0 && match != "" {
			kind = record.ProposalKind(proposalWords.SubexpNames()[i])
		}
	}
	return kind, strings.TrimSpace(proposalWords.ReplaceAllString(args, ""))
}

// MeantAsProposal tells PROPOSE from "Propose a toast".
func MeantAsProposal(_ Reader, s command.Statement) bool {
	kind, _ := CutProposal(s.Args)
	return kind != "" || shouted(s) || s.Args == ""
}
