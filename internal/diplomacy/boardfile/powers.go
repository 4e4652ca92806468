package boardfile

import (
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// powerLetters are the characters that stand for powers in njudge's files, in order.
const powerLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// namePowers finds names for the powers' letters, if the side file gave none: in
// the opening report if there is one, then on the standard board, and failing
// that after a home centre.
func (n *njudge) namePowers(report []line) {
	if len(n.draft.Powers) > 0 {
		return
	}
	reported := n.reportedNames(report)
	for letter := range strings.SplitSeq(powerLetters, "") {
		if !slices.ContainsFunc(n.areas, func(a area) bool { return a.Home == letter || a.Owner == letter }) {
			continue
		}
		name := reported[letter]
		if name == "" {
			name = n.nameAfterHomes(letter)
		}
		n.draft.addPower(line{}, adjudicator.PowerSpec{Name: name, Adjective: adjectiveOf(name), Letter: letter})
	}
}

// reportedNames matches lines such as "India: Army Delhi." with the seed's units.
func (n *njudge) reportedNames(report []line) map[string]string {
	names := map[string]string{}
	for _, l := range report {
		name, unit, _ := strings.Cut(strings.TrimSuffix(l.text, "."), ":")
		_, place := firstWord(unit)
		place, _, _ = strings.Cut(place, "(")
		for _, u := range n.draft.Units {
			if a := n.find(place); a != nil && a == n.find(u.Place) {
				names[u.Power] = strings.ReplaceAll(name, " ", "")
			}
		}
	}
	return names
}

// nameAfterHomes gives the standard power that has this letter and shares two
// home centres with it, or else the name of its first home centre.
func (n *njudge) nameAfterHomes(letter string) string {
	standard := adjudicator.Standard()
	name, shared := "Power"+letter, 0
	for _, a := range slices.Backward(n.areas) {
		if a.Home != letter {
			continue
		}
		p, _ := standard.FindProvince(a.Name)
		if standard.Letter(standard.Home(p)) == letter {
			if shared++; shared == 2 {
				return standard.PowerName(standard.Home(p))
			}
		}
		name = strings.NewReplacer(" ", "", ".", "", "'", "").Replace(a.Name)
	}
	return name
}

// adjectiveOf knows the powers of the built-in boards and of the commonest variants.
func adjectiveOf(name string) string {
	for _, b := range adjudicator.Boards() {
		if p, ok := b.FindPower(name); ok && b.PowerName(p) == name {
			return b.Adjective(p)
		}
	}
	return map[string]string{
		"Britain": "British", "Carthage": "Carthaginian", "China": "Chinese", "Egypt": "Egyptian", "India": "Indian",
		"Japan": "Japanese", "Persia": "Persian", "Poland": "Polish", "Ukraine": "Ukrainian",
	}[name]
}
