package words

import (
	"slices"
	"strings"
)

// Trait is a set of the finer differences between words of one role.
type Trait uint64

// The traits. wordsByTrait shows each by its words.
const (
	Literal    Trait = 1 << iota // a verb that has only its meaning in the game
	HoldVerb                     // can open an order, and close one
	OneBuild                     // singular
	ManyBuilds                   // plural
	ConvoyNoun
	MoveNoun
	UnderWay // goes on with the unit before it: "Holland, moving to Belgium"
	MutualSupport
	Placing   // moves a unit, or builds one
	Carrying  // convoys, but only at sea
	Losing    // disbands a unit, but is also said of centres
	MovedWord // an order after a wishing word
	Wishing
	DisbandedWord // an order in notation
	Infinitive
	Purpose // explains an order by its aim
	Idiom   // opens like a purpose, and names no destination
	Toward  // stands between a verb and its destination
	Definite
	Belonging
	Behalf
	Pair
	Remaining
	None
	Nothing
	Recipient
	Particle
	BareVia
	Subject // a lead-in that "will" or "are" can follow
	OneWordComment
	CoastNoun
	SlipForTo
	SlipInName
	Plural
	Request
	Self
	Lingers // holds a unit, but is also said of a province or of an order
	Likens  // says what a thing is to be: "stays as a buffer"
	PhaseNoun
	Asking    // makes a request of a question
	Able      // may open such a question
	Directing // names the act of ordering
	Replacing // takes an old order, and then the new
	Formula   // pads a request
	Trouble   // makes a courtesy of a condition: "if it's no bother"
	Inside    // stands for "to" after a verb of motion
	LineNoun  // points at one of the orders above
	Supposing
	Excepting
	Bound   // holds the "to" of a destination: "is going to"
	Helping // needs no object: "Paris supporting"
	Acting  // names a kind of order, as a Literal verb does
	Mending // puts one thing for another
	Ought   // says what an order is to be
	Returning
	Total   // leaves every order as it is, and not just the others
	Pausing // opens a second thought
	Hoping  // opens a wish or thanks, which ask for nothing
	Inquiring
)

func wordsByTrait() map[Trait]string {
	return map[Trait]string{
		Literal: `h, hold, holds, holding, disband, disbands, disbanding, disbandment, disbandments,
			b, bld, build, builds, building, waive, waives, waiving, waived, waiver`,
		HoldVerb:      "hold",
		OneBuild:      "build",
		ManyBuilds:    "builds",
		ConvoyNoun:    "convoy",
		MoveNoun:      "move, attack",
		UnderWay:      "moving, going, attacking",
		MutualSupport: "ms",
		Placing:       "put, take",
		Carrying:      "takes, ships, brings",
		Losing:        "lose, give up, drop",
		MovedWord:     "moved",
		Wishing:       "want, i'd love, i'd prefer, i'd rather, i'd like, id like, we'd like, would like",
		DisbandedWord: "disbanded, removed, destroyed",
		Infinitive:    "to",
		Purpose:       "in order to, so that, so it, so that it, so as to",
		Idiom:         "to be",
		Toward:        "on, for, against",
		Definite:      "the",
		Belonging:     "of",
		Behalf:        "for",
		Pair:          "both",
		Remaining:     "other, others, the others, rest, the rest, remaining, everything else, everyone else, everybody else",
		None:          "no, nope, nah",
		Nothing:       "nothing, nobody",
		Recipient:     "me",
		Particle:      "up",
		BareVia:       "via",
		Subject: `new order, new orders, order, orders, ordering, my orders, my order, my moves, my move, this turn, this season, this phase,
			this time, this spring, this fall, this year, move, moves`,
		OneWordComment: "sorry, bounce",
		CoastNoun:      "coast",
		SlipForTo:      "too, ot, tp, ti, t0, 2",
		Request:        "please, plese, plase, pls, plz, kindly",
		Plural:         "armies, fleets, ships, units, pieces, ones, another, another one, one, builds",
		Self:           "i, i'm, im, i'll, i've, we, we're, we'll, i should like, let, lets, let us, let me, i think i'll, i think i will, i'd like, id like, we'd like, i'd love, i'd prefer, i would prefer",
		Lingers:        "stay, stays, staying, remain, remains, remaining, stand, stands, can stay, can remain",
		Likens:         "as",
		PhaseNoun:      "retreats, builds, adjustments, moves, my moves, movement",
		Asking:         askingWords,
		Able:           "can, could, may",
		Directing: `instruct, direct, command, request, arrange, set, submit, enter, file, record, register, lock, 
			put me down, new order, new orders, note, be advised, ensure, decision, choice, amendment, tweak, adjustment, revision, correction`,
		Replacing:  "change, changing, replace, replacing, swap, swapping, switch, switching, amend, update, alter, modify, revise, correct, adjust",
		Formula:    "hereby, only, ahead, formally, respectfully, following, so that, go, put",
		Trouble:    "bother, trouble, nuisance, hassle, pain, inconvenience, late, time, ok, okay, alright, all right, mind, kind",
		Inside:     "in",
		LineNoun:   "line, lines, first one, second one, third one, last one, the latter, the former",
		Excepting:  "except, except that, apart from, other than",
		Supposing:  "suppose, supposing, imagine, what if, hypothetically",
		Bound:      "going to, is going to, are going to, is ordered to",
		Helping:    "supporting, helps",
		SlipInName: "see, cost",
		Acting:     "support, supports, supporting, convoy, convoys, convoying, retreat, retreats, retreating, remove, removal, scuttle",
		Mending:    "sooner, where it says, wherever it says, other way, opposite, reverse, restore, reinstate, i pick, i choose",
		Ought:      "should, should have, should've, must, ought to, had better",
		Total:      "no change, no changes, nothing to change",
		Returning:  "back to",
		Pausing:    "wait, hang on, hold on, actually, no, hmm, er",
		Hoping: `hope, i hope, hoping, let's hope, hopefully, fingers, wish, luck, thanks, thank you, many thanks, let's see, lets see, we'll see,
			looking forward, roll on, here goes`,
		Inquiring: "what, what's, whats, why, where, when, how, which, who, whos, who's, does, is, are, did",
	}
}

// IsListLetter reports whether a word can number the items of a list.
func IsListLetter(s string) bool {
	return len(s) == 1 || slices.Contains([]string{"ii", "iii", "iv", "vi", "vii", "viii", "ix"}, strings.ToLower(s))
}

// IsLostBullet reports whether a word is what one of Outlook's bullets turns into once its font is lost.
func IsLostBullet(s string) bool { return slices.Contains([]string{"o", "Ø", "ü", "v", "l"}, s) }

// Season is a time of year as a heading names it.
type Season uint8

// The seasons.
const (
	NoSeason Season = iota
	Spring
	Summer
	Fall
	Winter
)

// SeasonOf gives the season that a word in lower case names or abbreviates.
func SeasonOf(word string) Season {
	switch word {
	case "spring", "s":
		return Spring
	case "summer":
		return Summer
	case "fall", "autumn", "f":
		return Fall
	case "winter", "w":
		return Winter
	}
	return NoSeason
}
