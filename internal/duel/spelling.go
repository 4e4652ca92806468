package duel

import (
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"

	"pbem.example/judge/internal/smallgame"
)

// actionName has a group for each action, in the order of actionsIn, and a
// last one for a slash of no stated height.
var actionName = regexp.MustCompile(`\b(?:` +
	`(high[- ]?slash|slash high|hi slash|^high$)|(low[- ]?slash|slash low|^low$)|(big[- ]?swipe|swipe big|swipe)|(parry|block)|` +
	`(side[- ]?step|step aside)|(dash[- ]?back|dash away|dash|back off|(?:step|jump|move) back)|(move[- ]?in|close in|step in|advance)|` +
	`(slash))\b`)

// findMoves finds the actions named in a clause.
func findMoves(clause string) (moves []smallgame.Move, rest string) {
	actions := append(actionsIn(stance{}), "slash")
	for _, groups := range actionName.FindAllStringSubmatch(clause, -1) {
		for i, text := range groups[1:] {
			if text != "" {
				moves = append(moves, actions[i])
			}
		}
	}
	// A typo is asked about, never corrected: Harry signs his name.
	for _, action := range actions {
		if moves == nil && clause != "" && clause[0] == action[0] && levenshtein.ComputeDistance(clause, string(action)) <= len(action)/4 {
			return []smallgame.Move{""}, clause
		}
	}
	return moves, strings.TrimSpace(actionName.ReplaceAllString(clause, ""))
}
