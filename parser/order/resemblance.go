package order

import "slices"

// resemblesOrder reports whether words hold a piece of an order. Text that does
// not is chat, and nobody is troubled with it.
func (g *reading) resemblesOrder(words []token) bool {
	for i := range words {
		next := i + 1
		for next < len(words) && next < i+5 && words[next].is(bridging) && !words[next].is(province) {
			next++
		}
		if next == len(words) {
			continue
		}
		t, gap, rest := &words[i], words[i+1:next], words[next:]
		if namesUnit(t, gap, rest) || g.commands(t, gap, rest) || isPlace(*t) && g.occupied(t) && g.acts(t, rest) {
			return true
		}
	}
	return false
}

// bridging are the words that may stand between two pieces of an order.
const bridging = article | in | from | auxiliary | asks | negation | opening | closing

func isVerb(t token) bool { return t.is(verb) && t.edits == 0 && !t.is(article) }

// namesUnit finds "fleet in Brest" and "a Par", but not "a Paris".
func namesUnit(t *token, gap, rest []token) bool {
	return t.is(armyWord|fleetWord) && isPlace(rest[0]) && (!t.is(article) || rest[0].short() && len(gap) == 0)
}

// commands finds "move Paris", "build in Brest" and "remove a fleet", but not
// "stay in Paris" or "help London charities".
func (g *reading) commands(t *token, gap, rest []token) bool {
	if !isVerb(*t) && !t.is(keeps) || t.short() {
		return false
	}
	if !isPlace(rest[0]) {
		return t.is(builds|disbands|retreats) && rest[0].is(armyWord|fleetWord)
	}
	if len(rest) > 1 && rest[1].roles&^plain == 0 {
		return false
	}
	if len(gap) > 0 && gap[len(gap)-1].is(in|from) {
		return t.spelling == "build"
	}
	return g.occupied(&rest[0])
}

// acts reports whether what follows a unit's province is a verb or a destination.
func (g *reading) acts(t *token, rest []token) bool {
	first := &rest[0]
	if len(rest) == 1 {
		return isVerb(*first) && !first.is(supports|builds)
	}
	goal := &rest[1]
	if len(rest) > 2 && goal.is(article) && !isVerb(*first) {
		goal = &rest[2]
	}
	near := isPlace(*goal) && overlap(g.board.Neighbors(t.places[0]), goal.places)
	switch {
	case isVerb(*first):
		return goal.is(to | of | in | province | typeWord | article | inPlace | and | or | guard)
	case first.is(dash) && !t.short(): // not a firm's "London - Paris - New York"
		return isVerb(*goal) && (len(rest) == 2 || rest[2].roles&^plain != 0) || near && (len(rest) == 2 || !rest[2].is(dash))
	case first.is(dash | to):
		return isVerb(*goal) || isPlace(*goal)
	}
	// Any unknown verb: "Rome bolsters Venice".
	return near && first.roles&^plain == 0
}

// inNotation reports whether words hold an order in notation after a few that
// are not known ("Revised A Par - Bur"), or with its unit unknown ("A Qwzx - Bur").
func inNotation(words []token) bool {
	sign := func(t token) bool { return t.is(dash|verb) && t.short() }
	for i := 0; i < 4 && i+2 < len(words); i++ {
		if words[i].is(province) && words[i].short() && sign(words[i+1]) && !words[0].is(opening) {
			return words[i].edits == 0 && (isPlace(words[i+2]) || words[i+2].is(typeWord))
		}
	}
	return len(words) > 2 && len(words) <= 8 && words[0].is(typeWord) && words[0].short() &&
		slices.ContainsFunc(words[1:3], sign) && isPlace(words[len(words)-1])
}
