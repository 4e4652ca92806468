package story

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	adj "pbem.example/judge/adjudicator"
)

// A power prints as its name.
type power struct {
	board *adj.Board
	id    adj.Power
}

func (p power) String() string {
	// A power named after its province has the name in one word: StPetersburg.
	name := p.board.PowerName(p.id)
	for _, home := range p.board.Homes(p.id) {
		if spaced := p.board.ProvinceName(home); strings.ReplaceAll(spaced, " ", "") == name {
			return spaced
		}
	}
	return name
}

func (p power) namedAfterHome() bool {
	name := p.String()
	return slices.ContainsFunc(p.board.Homes(p.id), func(home adj.Province) bool { return p.board.ProvinceName(home) == name })
}

// Adj gives "French".
func (p power) Adj() string { return p.board.Adjective(p.id) }

// A gives "a French" or "an Italian".
func (p power) A() string {
	word := p.Adj()
	starts := func(prefix string) bool { return strings.HasPrefix(word, prefix) }
	if strings.IndexAny(word, "AEIOU") == 0 && !slices.ContainsFunc([]string{"Eu", "Uk", "Uni", "Ur", "Ut", "US"}, starts) {
		return "an " + word
	}
	return "a " + word
}

// A place prints as its name, with the article if it takes one.
type place struct {
	board *adj.Board
	id    adj.Province
	// qualified is set where a power of the same name is spoken of too.
	qualified bool
}

// takesArticle holds the words that give a name its "the", on any board.
var takesArticle = strings.Fields(`Sea Ocean Gulf Bay Channel Bight Strait Straits Mediterranean Atlantic Pacific
	Skagerrak Kattegat Ruhr Rhineland Netherlands Crimea Caucasus Himalayas Philippines Baleares Sahara Deccan
	Plateau Desert Islands Isles Highlands Lowlands Midlands Alps Urals`)

func (p place) String() string {
	name := p.Bare()
	if p.qualified {
		return "the province of " + name
	}
	for word := range strings.FieldsSeq(name) {
		if slices.Contains(takesArticle, word) && !strings.HasPrefix(name, "The ") {
			return "the " + name
		}
	}
	return name
}

// Bare gives the name without an article.
func (p place) Bare() string { return p.board.ProvinceName(p.id) }

// Sea reports whether only fleets go there.
func (p place) Sea() bool { return p.board.Terrain(p.id) == adj.Sea }

// Centre reports whether it is a supply centre.
func (p place) Centre() bool { return p.board.IsCenter(p.id) }

// A unit prints as "the French army". Among the backers of another it prints as its
// province, or in full if it is foreign to that one.
type unit struct {
	board          *adj.Board
	unit           adj.Unit
	backs, foreign bool
}

func (u unit) String() string {
	switch {
	case u.foreign:
		return u.In()
	case u.backs:
		return u.Place().String()
	}
	return u.the()
}

func (u unit) the() string { return "the " + u.Power().Adj() + " " + u.Type() }

// Power is its owner.
func (u unit) Power() power { return power{u.board, u.unit.Power} }

// Type gives "army" or "fleet".
func (u unit) Type() string { return u.unit.Type.Name() }

// Fleet reports whether it is one.
func (u unit) Fleet() bool { return u.unit.Type == adj.Fleet }

// Place is where it began the phase.
func (u unit) Place() place { return place{board: u.board, id: u.unit.Province} }

// A gives "a French army".
func (u unit) A() string { return u.Power().A() + " " + u.Type() }

// In gives "the French army in Paris".
func (u unit) In() string { return u.located("in") }

// From gives "the French army from Paris".
func (u unit) From() string { return u.located("from") }

func (u unit) located(preposition string) string {
	if u.inNamesake() {
		return fmt.Sprintf("the %s %s %s", u.Type(), preposition, u.Place()) // not "the Serbian army in Serbia"
	}
	return fmt.Sprintf("%s %s %s", u.the(), preposition, u.Place())
}

// inNamesake reports that its power is named after the province where it stands.
func (u unit) inNamesake() bool { return u.Power().String() == u.Place().Bare() }

// A list prints as "a, b and c".
type list[T fmt.Stringer] []T

func (l list[T]) String() string { return l.join("and") }

// Or gives "a, b or c".
func (l list[T]) Or() string { return l.join("or") }

// Many reports whether a verb must be plural.
func (l list[T]) Many() bool { return len(l) > 1 }

// Count is the length, in words.
func (l list[T]) Count() number { return number(len(l)) }

func (l list[T]) join(conjunction string) string {
	var text strings.Builder
	for i, item := range l {
		text.WriteString(separator(i, len(l), false, conjunction) + item.String())
	}
	return text.String()
}

// separator is what precedes item i of n. Nested items hold an "and" of their own.
func separator(i, n int, nested bool, conjunction string) string {
	switch {
	case i == 0:
		return ""
	case nested && n == 2:
		return ", " + conjunction + " "
	case nested && i == n-1:
		return "; " + conjunction + " "
	case nested:
		return "; "
	case i == n-1:
		return " " + conjunction + " "
	}
	return ", "
}

// forces print as "armies in Paris and Marseilles and a fleet in Brest".
type forces []unit

func (f forces) String() string { return f.describe("an army", "a fleet", "armies", "fleets") }

// Its gives "its army in Paris and its fleet in Brest".
func (f forces) Its() string { return f.describe("its army", "its fleet", "its armies", "its fleets") }

// Your gives "your army in Paris and your fleet in Brest".
func (f forces) Your() string {
	return f.describe("your army", "your fleet", "your armies", "your fleets")
}

// Many reports whether a verb must be plural.
func (f forces) Many() bool { return len(f) > 1 }

// Count is the number of units, in words.
func (f forces) Count() number { return number(len(f)) }

// Kind gives "army", "armies", "fleet" or "fleets", and "units" for a mixture.
func (f forces) Kind() string {
	fleets := 0
	for _, u := range f {
		fleets += count(u.Fleet())
	}
	switch {
	case len(f) == 1:
		return f[0].Type()
	case fleets == 0:
		return "armies"
	case fleets == len(f):
		return "fleets"
	}
	return "units"
}

func (f forces) describe(army, fleet, armies, fleets string) string {
	var groups []string
	for kind, names := range [][2]string{{army, armies}, {fleet, fleets}} {
		var places list[place]
		var where []string
		units := 0
		for _, u := range f {
			if count(u.Fleet()) != kind {
				continue
			}
			if units++; u.inNamesake() {
				where = append(where, "at home")
			} else {
				places = append(places, u.Place())
			}
		}
		if len(places) > 0 {
			where = append(where, "in "+places.String())
		}
		if units > 0 {
			groups = append(groups, names[count(units > 1)]+" "+strings.Join(where, " and "))
		}
	}
	if len(f) > 2 {
		return strings.Join(groups, ", and ")
	}
	return strings.Join(groups, " and ")
}

// A number prints in words below a hundred.
type number int

var (
	cardinals = strings.Fields(`no one two three four five six seven eight nine ten eleven twelve
		thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)
	tens     = strings.Fields(`- - twenty thirty forty fifty sixty seventy eighty ninety`)
	ordinals = strings.Fields(`zeroth first second third fourth fifth sixth seventh eighth ninth tenth`)
)

func (n number) String() string {
	switch {
	case n < 0 || n >= 100:
		return strconv.Itoa(int(n))
	case n < 20:
		return cardinals[n]
	case n%10 == 0:
		return tens[n/10]
	}
	return tens[n/10] + "-" + cardinals[n%10]
}

// Nth gives "third" or "21st".
func (n number) Nth() string {
	suffix := "th"
	switch {
	case n >= 0 && int(n) < len(ordinals):
		return ordinals[n]
	case n%100/10 != 1 && n%10 >= 1 && n%10 <= 3:
		suffix = []string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(int(n)) + suffix
}

// Of gives "one centre" or "two centres".
func (n number) Of(noun string) string {
	if n == 1 {
		return "one " + noun
	}
	return n.String() + " " + noun + "s"
}

// asSentences tidies the spaces of a phrasing and gives its sentences their
// capitals, so that a template may open one with any name.
func asSentences(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if i == 0 || strings.HasSuffix(words[i-1], ".") {
			letters := []rune(word)
			letters[0] = unicode.ToUpper(letters[0])
			words[i] = string(letters)
		}
	}
	return strings.Join(words, " ")
}
