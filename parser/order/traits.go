package order

import (
	"slices"
	"strings"
)

// trait is a set of the finer differences between words of one role.
type trait uint64

// The traits. wordsByTrait shows each by its words.
const (
	literal    trait = 1 << iota // a verb that has only its meaning in the game
	holdVerb                     // can open an order, and close one
	oneBuild                     // singular
	manyBuilds                   // plural
	convoyNoun
	moveNoun
	underWay // goes on with the unit before it: "Holland, moving to Belgium"
	mutualSupport
	placing   // moves a unit, or builds one
	carrying  // convoys, but only at sea
	losing    // disbands a unit, but is also said of centres
	movedWord // an order after a wishing word
	wishing
	disbandedWord // an order in notation
	infinitive
	purpose // explains an order by its aim
	idiom   // opens like a purpose, and names no destination
	toward  // stands between a verb and its destination
	definite
	belonging
	behalf
	pair
	remaining
	none
	nothing
	recipient
	particle
	bareVia
	subject // a lead-in that "will" or "are" can follow
	oneWordComment
	coastNoun
	slipForTo
	slipInName
)

func wordsByTrait() map[trait]string {
	return map[trait]string{
		literal: `h, hold, holds, holding, disband, disbands, disbanding, disbandment, disbandments,
			b, bld, build, builds, building, waive, waives, waiving, waived, waiver`,
		holdVerb:      "hold",
		oneBuild:      "build",
		manyBuilds:    "builds",
		convoyNoun:    "convoy",
		moveNoun:      "move, attack",
		underWay:      "moving, going, attacking",
		mutualSupport: "ms",
		placing:       "put, take",
		carrying:      "takes, ships, brings",
		losing:        "lose, give up, drop",
		movedWord:     "moved",
		wishing:       "want, i'd like, id like, we'd like, would like",
		disbandedWord: "disbanded, removed, destroyed",
		infinitive:    "to",
		purpose:       "in order to",
		idiom:         "to be",
		toward:        "on, for, against",
		definite:      "the",
		belonging:     "of",
		behalf:        "for",
		pair:          "both",
		remaining:     "other",
		none:          "no",
		nothing:       "nothing",
		recipient:     "me",
		particle:      "up",
		bareVia:       "via",
		subject: `order, orders, ordering, my orders, my order, my moves, my move, this turn, this season, this phase,
			this time, this spring, this fall, this year, move, moves`,
		oneWordComment: "sorry, bounce",
		coastNoun:      "coast",
		slipForTo:      "too, ot, tp, ti, t0, 2",
		slipInName:     "see, cost",
	}
}

// isListLetter reports whether a word can number the items of a list.
func isListLetter(s string) bool {
	return len(s) == 1 || slices.Contains([]string{"ii", "iii", "iv", "vi", "vii", "viii", "ix"}, strings.ToLower(s))
}

// isLostBullet reports whether a word is what one of Outlook's bullets turns into once its font is lost.
func isLostBullet(s string) bool { return slices.Contains([]string{"o", "Ø", "ü", "v", "l"}, s) }
