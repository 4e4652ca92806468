package reading

import (
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// remark tells by its telling words what a clause is that proposes nothing.
func (l *letter) remark(clause []token) (sense, bool) {
	has := func(classes ...class) bool { return has(clause, classes...) }
	var intent deal.Intent
	switch third := has(power, they); {
	case clause[0].is("thanks"):
		intent = deal.Thanks
	case has(ponder):
		intent = deal.Ponder
	case has("sorry") && !has(not, doubt, refuse):
		intent = deal.Apology
	case has("traitor") && !third && clause[0].class != me:
		intent = deal.Complaint
	case has("end", over) && has("peace", "ally", "deal", "empty", place) && !clause[0].is(power, they) && !has(ask), spell(clause) == "over ":
		return sense{point: deal.Point{Intent: deal.Cancel, Unsure: true}}, true
	case clause[0].class == me && at(clause, 1).is(not, refuse) && !third && at(clause, 2).is("support", "convoy", "out", "give", "ally", "peace", "yes"):
		intent = deal.No
	case has(ask) && (third || has("plans", "move", "attack", "support", "hold", "take", "build", past) || has(you) && has(place)), has("plans") && has(you), has("pry"):
		intent = deal.Pry
	case has("build") && !third:
		return unfit(deal.Builds, adj.NoProvince), true
	case clause[0].is(power, they) && len(clause) > 1, third && has(past, "traitor", "beware"):
		intent = deal.Rumour
	case has("or_else"):
		intent = deal.Threat
	case clause[0].is(hello) && !has(place, "peace", "ally", "draw"):
		intent = deal.Greeting
	default:
		return sense{}, false
	}
	return sense{point: deal.Point{Intent: intent}}, true
}

// Many words for a deal are fillers in a proposal, so these are looked for in the text.
var (
	dealNoun = regexp.MustCompile(`(?i)\b(arrangements|commitments?|promises|treat(y|ies)|pacts?|truces|alliances|dmzs?)\b`)
	dealVerb = regexp.MustCompile(`(?i)\b(agreed?|promised?|owe|allowed|allied|status|we stand)\b`)
	allDeals = regexp.MustCompile(`(?i)^((my|our) )?(deals|agreements|recap)( please)?\W*$`)
	renewal  = regexp.MustCompile(`(?i)\b(renew|extend|prolong)(ing)? (it|that|them|(our|the) (deal|agreement|arrangement|pact|treaty|dmz)s?)\b`)
	openly   = regexp.MustCompile(`(?i)\b(what|which|when|where|how|list|show|remind)\b`)
)

// asksDeals reports whether a sentence that proposes nothing asks what the two have
// agreed. Its clauses were read as some points.
func asksDeals(text string, tokens []token, points []deal.Point) bool {
	if allDeals.MatchString(text) {
		return true
	}
	settled := slices.ContainsFunc(points, func(p deal.Point) bool {
		return !p.Unsure && p.Intent != deal.Pry && p.Intent != deal.Complaint && p.Intent != deal.Greeting
	})
	blames := deal.Says(points, deal.Complaint) && !strings.HasPrefix(strings.ToLower(text), "what")
	if settled || blames || has(tokens, power, they, "plans", "pry") {
		return false
	}
	named := has(tokens, "peace", "ally", "deal") || dealNoun.MatchString(text)
	return has(tokens, ask, "recap") && (named || dealVerb.MatchString(text)) ||
		len(points) == 0 && strings.HasSuffix(text, "?") && named && !has(tokens, place, not, doubt)
}

// renews reports whether a sentence asks to go on with deals that it does not spell out.
func renews(text string, tokens []token) bool {
	return renewal.MatchString(text) && !turns(tokens) && !has(tokens, place, power, provided)
}

// threatens reports whether a sentence only says what will follow if the reader does
// something: "If you enter Burgundy, I will attack you", "Enter Burgundy and our deal is off".
func threatens(points []deal.Point, conditional, proposes, endsAfterTerms bool) bool {
	return deal.Says(points, deal.Threat) && (conditional || proposes) || deal.Says(points, deal.Cancel) && (conditional && proposes || endsAfterTerms)
}
