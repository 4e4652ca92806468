package movemaker

import (
	"fmt"
	"strings"
	"unicode"
)

// A Shelf holds the games that a judge offers. The first variant of the first
// movemaker is the default.
type Shelf []Movemaker

// Maker returns the movemaker of a stored game.
func (s Shelf) Maker(kind Kind) (Movemaker, error) {
	for _, maker := range s {
		if maker.Kind() == kind {
			return maker, nil
		}
	}
	return nil, fmt.Errorf("this judge has no movemaker %q", kind)
}

// Variant finds a variant by its name or title, whatever the letter case and
// the separators.
func (s Shelf) Variant(words string) (Movemaker, Variant, bool) {
	want := Fold(words)
	for _, maker := range s {
		for _, v := range offered(maker) {
			if Fold(v.Name) == want || Fold(v.Title) == want {
				return maker, v, true
			}
		}
	}
	return nil, Variant{}, false
}

// Variants lists the variants of which a game can be made.
func (s Shelf) Variants() []Variant {
	var all []Variant
	for _, maker := range s {
		all = append(all, offered(maker)...)
	}
	return all
}

// Fold keeps the letters and digits of a name, in capitals, so that names match
// whatever their letter case and separators.
func Fold(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, words)
}
