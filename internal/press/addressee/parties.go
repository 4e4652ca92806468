package addressee

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Parties lists who can be named.
type Parties []movemaker.Seat

func (p Parties) names() []movemaker.SeatName {
	names := make([]movemaker.SeatName, len(p))
	for i, seat := range p {
		names[i] = seat.Name
	}
	return names
}

// Exact finds a full name, an alias or a letter.
func (p Parties) Exact(words string) (movemaker.SeatName, bool) {
	want := movemaker.Fold(words)
	for _, seat := range p {
		if want == movemaker.Fold(string(seat.Name)) || want == seat.Letter ||
			slices.ContainsFunc(seat.Aliases, func(alias string) bool { return movemaker.Fold(alias) == want }) {
			return seat.Name, true
		}
	}
	return "", false
}

// Find also takes the first letters, at least three, of just one name.
func (p Parties) Find(words string) (movemaker.SeatName, bool) {
	if name, ok := p.Exact(words); ok {
		return name, true
	}
	want := movemaker.Fold(words)
	fits := slice.Filter(p, func(seat movemaker.Seat) bool { return strings.HasPrefix(movemaker.Fold(string(seat.Name)), want) })
	if len(want) < 3 || len(fits) != 1 {
		return "", false
	}
	return fits[0].Name, true
}

// Letters reads a word as one letter for each seat, none twice.
func (p Parties) Letters(word string) []movemaker.SeatName {
	var names []movemaker.SeatName
	for _, letter := range movemaker.Fold(word) {
		i := slices.IndexFunc(p, func(seat movemaker.Seat) bool { return seat.Letter == string(letter) })
		if i < 0 || slices.Contains(names, p[i].Name) {
			return nil
		}
		names = append(names, p[i].Name)
	}
	return names
}

// Leading finds the longest name, of up to three words, at the start of words.
func (p Parties) Leading(words []string) (name movemaker.SeatName, taken int) {
	for n := min(len(words), 3); n > 0; n-- {
		if name, ok := p.Exact(strings.Join(words[:n], " ")); ok {
			return name, n
		}
	}
	return "", 0
}

// List reads seats by name ("France and Germany") or by letter ("FG"). It
// refuses a word that fits both ways, and letters that trail after a name,
// which are more likely the start of a sentence.
func (p Parties) List(text string) ([]movemaker.SeatName, error) {
	var names []movemaker.SeatName
	for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(",;&+/", c) }) {
		afterName := false
		for words := strings.Fields(part); len(words) > 0; {
			name, taken := p.Leading(words)
			byStart, isStart := p.Find(words[0])
			byLetters := p.Letters(words[0])
			switch {
			case strings.HasPrefix(words[0], "-"):
				return nil, p.Unknown(words[0])
			case taken > 0 && len(movemaker.Fold(words[0])) > 1:
				names, afterName = append(names, name), true
			case strings.EqualFold(words[0], "and") || strings.EqualFold(words[0], "the"):
				afterName = false
			case isStart && len(byLetters) > 1:
				return nil, wording.Refuse("seat.ambiguous", wording.Facts{Text: words[0], Seat: byStart, Names: slice.Strings(byLetters)})
			case isStart && byLetters == nil:
				names, afterName = append(names, byStart), true
			case byLetters != nil && !afterName && p.spellsLetters(words[0], text):
				names, taken = append(names, byLetters...), 1
			default:
				return nil, p.Unknown(words[0])
			}
			words = words[max(taken, 1):]
		}
	}
	return slice.Filter(p.names(), func(name movemaker.SeatName) bool { return slices.Contains(names, name) }), nil
}

// spellsLetters tells a run of seats' letters from a word that happens to be made
// of them, such as "Tim", "rita", or the last of "F great".
func (p Parties) spellsLetters(word, list string) bool {
	if len(movemaker.Fold(word)) == 1 || phrase.InCapitals(word) {
		return true
	}
	names, all := p.Letters(word), p.names()
	inOrder := slices.IsSortedFunc(names, func(a, b movemaker.SeatName) int { return slices.Index(all, a) - slices.Index(all, b) })
	short := len(names) <= 2 || len(names) == 3 && !slices.Contains(names, press.Master) && !slices.Contains(names, press.Observers)
	return word == strings.ToLower(word) && movemaker.Fold(word) == movemaker.Fold(list) && (inOrder || short)
}

// Unknown refuses what was written for one of the parties.
func (p Parties) Unknown(written string) error {
	return wording.Refuse("seat.unknown", wording.Facts{Text: wording.Excerpt(written, 40), Names: slice.Strings(p.names())})
}

// One reads the name of one party.
func (p Parties) One(words string) (movemaker.SeatName, error) {
	if name, ok := p.Find(words); ok {
		return name, nil
	}
	return "", p.Unknown(words)
}

// WishIn finds the seat that words ask for: the only one that they name, other
// than in "anything but France" or "greetings from England".
func (p Parties) WishIn(words []string) movemaker.SeatName {
	var wish movemaker.SeatName
	for i := range words {
		name, taken := p.Leading(words[i:])
		alone := len(words) == 1
		if taken == 0 || !alone && movemaker.Fold(strings.Join(words[i:i+taken], "")) != movemaker.Fold(string(name)) || i > 0 && phrase.Among("BUT NOT EXCEPT FROM IN", words[i-1]) && !phrase.ClauseEnd.MatchString(words[i-1]) {
			continue
		}
		if wish != "" && wish != name {
			return ""
		}
		wish = name
	}
	return wish
}
