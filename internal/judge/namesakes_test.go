package judge

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// A rival chooses their own name, so no name may change how another player's orders are read.
func TestNoNameChangesHowOrdersAreRead(t *testing.T) {
	t.Parallel()
	spellings := []string{
		"A Par - Bur\nA Mar S A Par - Bur\nF Bre - MAO",
		"Army Paris - Burgundy\nArmy Marseilles supports Paris - Burgundy\nFleet Brest - Mid-Atlantic",
		"Paris: to Burgundy\nMarseilles: support Paris to Burgundy\nBrest: to the Mid-Atlantic",
		"Move Paris to Burgundy, please.\nHave Marseilles support it.\nSend Brest to the Atlantic, thanks",
		"Spring 1901, France\nPar-Bur, Mar S Par-Bur, Bre-MAO\nGood luck, everyone",
		"Paris goes to Burgundy with support from Marseilles, and the fleet sails to the Mid-Atlantic.",
	}
	const want = "orders complete...A PAR - BUR...A MAR S A PAR - BUR...F BRE - MAO"
	names := map[string]bool{}
	for _, word := range strings.FieldsFunc(strings.Join(spellings, " "), func(c rune) bool { return strings.ContainsRune(" \n-:,.", c) }) {
		names[strings.ToUpper(word[:1])+strings.ToLower(word[1:])] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.startGame("vienna", "")
			r.send(r.reply("germany", "has begun", "SET MY NAME "+name))
			for _, orders := range spellings {
				r.send(r.reply("france", "has begun", openingHolds("france")))
				r.send(r.reply("france", "has begun", orders))
				if len(r.fresh.to("france").with(want)) == 0 {
					t.Errorf("%q gets\n%s", orders, r.fresh.to("france"))
				}
			}
		})
	}
}
