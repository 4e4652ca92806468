package order

import (
	"slices"

	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// resemblesOrder reports whether words hold a piece of an order. Text that does
// not is chat, and nobody is troubled with it.
func (g *reading) resemblesOrder(tokens []words.Token) bool {
	for i := range tokens {
		next := i + 1
		for next < len(tokens) && next < i+5 && tokens[next].Is(Bridging) && !tokens[next].Is(words.Province) {
			next++
		}
		if next == len(tokens) {
			continue
		}
		t, gap, rest := &tokens[i], tokens[i+1:next], tokens[next:]
		if namesUnit(t, gap, rest) || g.commands(t, gap, rest) || words.IsPlace(*t) && g.parser.Scene.Occupied(t) && g.acts(t, rest) {
			return true
		}
	}
	return false
}

// Bridging are the words that may stand between two pieces of an order.
const Bridging = words.Article | words.In | words.From | words.Auxiliary | words.Asks | words.Negation | words.Opening | words.Closing

func isVerb(t words.Token) bool { return t.Is(words.Verb) && t.Edits == 0 && !t.Is(words.Article) }

// namesUnit finds "fleet in Brest" and "a Par", but not "a Paris".
func namesUnit(t *words.Token, gap, rest []words.Token) bool {
	return t.Is(words.ArmyWord|words.FleetWord) && words.IsPlace(rest[0]) && (!t.Is(words.Article) || rest[0].Short() && len(gap) == 0)
}

// commands finds "move Paris", "build in Brest" and "remove a fleet", but not
// "stay in Paris" or "help London charities".
func (g *reading) commands(t *words.Token, gap, rest []words.Token) bool {
	if !isVerb(*t) && !t.Is(words.Keeps) || t.Short() {
		return false
	}
	if !words.IsPlace(rest[0]) {
		return t.Is(words.Builds|words.Disbands|words.Retreats) && rest[0].Is(words.ArmyWord|words.FleetWord)
	}
	if len(rest) > 1 && rest[1].Roles&^words.Plain == 0 {
		return false
	}
	if len(gap) > 0 && gap[len(gap)-1].Is(words.In|words.From) {
		return t.Word.Spelling == "build"
	}
	return g.parser.Scene.Occupied(&rest[0])
}

// acts reports whether what follows a unit's province is a verb or a destination.
func (g *reading) acts(t *words.Token, rest []words.Token) bool {
	first := &rest[0]
	if len(rest) == 1 {
		return isVerb(*first) && !first.Is(words.Supports|words.Builds)
	}
	goal := &rest[1]
	if len(rest) > 2 && goal.Is(words.Article) && !isVerb(*first) {
		goal = &rest[2]
	}
	near := words.IsPlace(*goal) && scene.Overlap(g.parser.Scene.Board.Neighbors(t.Word.Places[0]), goal.Word.Places)
	switch {
	case isVerb(*first):
		return goal.Is(words.To | words.Of | words.In | words.Province | words.TypeWord | words.Article | words.InPlace | words.And | words.Or | words.Guard)
	case first.Is(words.Dash) && !t.Short(): // not a firm's "London - Paris - New York"
		return isVerb(*goal) && (len(rest) == 2 || rest[2].Roles&^words.Plain != 0) || near && (len(rest) == 2 || !rest[2].Is(words.Dash))
	case first.Is(words.Dash | words.To):
		return isVerb(*goal) || words.IsPlace(*goal)
	}
	// Any unknown verb: "Rome bolsters Venice".
	return near && first.Roles&^words.Plain == 0
}

// inNotation reports whether words hold an order in notation after a few that
// are not known ("Revised A Par - Bur"), or with its unit unknown ("A Qwzx - Bur").
func inNotation(tokens []words.Token) bool {
	sign := func(t words.Token) bool { return t.Is(words.Dash|words.Verb) && t.Short() }
	for i := 0; i < 4 && i+2 < len(tokens); i++ {
		if tokens[i].Is(words.Province) && tokens[i].Short() && sign(tokens[i+1]) && !tokens[0].Is(words.Opening) {
			return tokens[i].Edits == 0 && (words.IsPlace(tokens[i+2]) || tokens[i+2].Is(words.TypeWord))
		}
	}
	return len(tokens) > 2 && len(tokens) <= 8 && tokens[0].Is(words.TypeWord) && tokens[0].Short() &&
		slices.ContainsFunc(tokens[1:3], sign) && words.IsPlace(tokens[len(tokens)-1])
}
