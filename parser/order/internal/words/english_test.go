package words

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
)

func mendedIntoKeyword(x *Lexicon, word string) bool {
	tokens := x.Tokenize(nil, []string{word}).Tokens
	return len(tokens) == 1 && tokens[0].Edits > 0 && tokens[0].Is(^Province)
}

func TestASlipIsMendedAndARealWordIsNot(t *testing.T) {
	x := NewLexicon(adjudicator.Standard())
	for word, want := range map[string]bool{"suports": true, "disbnad": true, "flete": true, "dibs": false, "sports": false, "guild": false, "feet": false} {
		if got := mendedIntoKeyword(x, word); got != want {
			t.Errorf("%q: mended is %v", word, got)
		}
	}
}

// A new keyword brings new neighbours. This test prints them, for english.txt.
func TestNoWordOfTheDictionaryIsMendedIntoAKeyword(t *testing.T) {
	list, err := os.ReadFile("/usr/share/dict/words")
	if err != nil {
		t.Skip("no dictionary; Debian has one in the package wamerican")
	}
	x := NewLexicon(adjudicator.Standard())
	mended := slices.DeleteFunc(strings.Fields(string(list)), func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) || !mendedIntoKeyword(x, word)
	})
	if len(mended) > 0 {
		t.Errorf("english.txt lacks: %s", strings.Join(mended, " "))
	}
}
