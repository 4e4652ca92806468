package judge

import (
	netmail "net/mail"
	"slices"
	"strings"
	"unicode"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// The lengths of a game's name.
const (
	minGameName = 2
	maxGameName = 24
)

// gameName reads a game's name as people write it.
func gameName(word string) string { return strings.ToLower(strings.Trim(word, `?"'“”‘’.,:;!`)) }

// validGameName allows what is safe in a subject, a URL and a file name, and is
// not a word of LIST.
func validGameName(name string) bool {
	allowed := func(r rune) bool { return r >= 'a' && r <= 'z' || r >= '0' && r <= '9' }
	return len(name) >= minGameName && len(name) <= maxGameName && allowed(rune(name[0])) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !allowed(r) && r != '-' && r != '_' }) &&
		name != "full" && name != "variants"
}

// splitSeatAndGame reads DPjudge's "france@vienna", or a game's name alone.
func splitSeatAndGame(word string) (seat, game string) {
	if seat, game, ok := strings.Cut(word, "@"); ok {
		return seat, gameName(game)
	}
	return "", gameName(word)
}

func fold(words string) string { return movemaker.Fold(words) }

// The parties to a game that are not seats.
const (
	theMaster    movemaker.SeatName = "Master"
	theObservers movemaker.SeatName = "Observers"
)

// A roll lists who can be named.
type roll []movemaker.Seat

func (g *game) roll() roll { return g.position().Seats() }

// everyone adds the master and the observers to the seats.
func (g *game) everyone() roll {
	return append(slices.Clone(g.roll()),
		movemaker.Seat{Name: theMaster, Letter: "M", Aliases: []string{"GM", "Masters"}},
		movemaker.Seat{Name: theObservers, Letter: "O", Aliases: []string{"Observer"}})
}

func (r roll) names() []movemaker.SeatName {
	names := make([]movemaker.SeatName, len(r))
	for i, seat := range r {
		names[i] = seat.Name
	}
	return names
}

// exact finds a full name, an alias or a letter.
func (r roll) exact(words string) (movemaker.SeatName, bool) {
	want := fold(words)
	for _, seat := range r {
		if want == fold(string(seat.Name)) || want == seat.Letter ||
			slices.ContainsFunc(seat.Aliases, func(alias string) bool { return fold(alias) == want }) {
			return seat.Name, true
		}
	}
	return "", false
}

// find also takes the first letters, at least three, of just one name.
func (r roll) find(words string) (movemaker.SeatName, bool) {
	if name, ok := r.exact(words); ok {
		return name, true
	}
	want := fold(words)
	fits := keepIf(r, func(seat movemaker.Seat) bool { return strings.HasPrefix(fold(string(seat.Name)), want) })
	if len(want) < 3 || len(fits) != 1 {
		return "", false
	}
	return fits[0].Name, true
}

// letters reads a word as one letter for each seat, none twice.
func (r roll) letters(word string) []movemaker.SeatName {
	var names []movemaker.SeatName
	for _, letter := range fold(word) {
		i := slices.IndexFunc(r, func(seat movemaker.Seat) bool { return seat.Letter == string(letter) })
		if i < 0 || slices.Contains(names, r[i].Name) {
			return nil
		}
		names = append(names, r[i].Name)
	}
	return names
}

// leading finds the longest name, of up to three words, at the start of words.
func (r roll) leading(words []string) (name movemaker.SeatName, taken int) {
	for n := min(len(words), 3); n > 0; n-- {
		if name, ok := r.exact(strings.Join(words[:n], " ")); ok {
			return name, n
		}
	}
	return "", 0
}

// seatList reads seats by name ("France and Germany") or by letter ("FG"). It
// refuses a word that fits both ways, and letters that trail after a name,
// which are more likely the start of a sentence.
func (v *visit) seatList(r roll, text string) ([]movemaker.SeatName, error) {
	var names []movemaker.SeatName
	for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(",;&+/", c) }) {
		afterName := false
		for words := strings.Fields(part); len(words) > 0; {
			name, taken := r.leading(words)
			byStart, isStart := r.find(words[0])
			byLetters := r.letters(words[0])
			switch {
			case strings.HasPrefix(words[0], "-"):
				return nil, v.unknownSeat(r, words[0])
			case taken > 0 && len(fold(words[0])) > 1:
				names, afterName = append(names, name), true
			case strings.EqualFold(words[0], "and") || strings.EqualFold(words[0], "the"):
				afterName = false
			case isStart && len(byLetters) > 1:
				return nil, v.refuse("seat.ambiguous", facts{Text: words[0], Seat: byStart, Names: texts(byLetters)})
			case isStart && byLetters == nil:
				names, afterName = append(names, byStart), true
			case byLetters != nil && !afterName && spellsLetters(words[0], text):
				names, taken = append(names, byLetters...), 1
			default:
				return nil, v.unknownSeat(r, words[0])
			}
			words = words[max(taken, 1):]
		}
	}
	return keepIf(r.names(), func(name movemaker.SeatName) bool { return slices.Contains(names, name) }), nil
}

// spellsLetters tells a run of seats' letters from a word that happens to be made
// of them, such as "Tim", or the last of "F great".
func spellsLetters(word, list string) bool {
	return len(fold(word)) == 1 || inCapitals(word) || word == strings.ToLower(word) && fold(word) == fold(list)
}

func (v *visit) unknownSeat(r roll, written string) error {
	return v.refuse("seat.unknown", facts{Text: excerpt(written, 40), Names: texts(r.names())})
}

func (v *visit) seatIn(g *game, words string) (*record.Seat, error) {
	name, ok := g.roll().find(words)
	if !ok {
		return nil, v.unknownSeat(g.roll(), words)
	}
	return g.Seat(name), nil
}

func (v *visit) seatNamed(words string) (*record.Seat, error) { return v.seatIn(v.g, words) }

// leadingSeat reads a seat, and returns the words after it.
func (v *visit) leadingSeat(args string) (*record.Seat, string, error) {
	words := strings.Fields(args)
	if name, taken := v.g.roll().leading(words); taken > 0 {
		return v.g.Seat(name), strings.Join(words[taken:], " "), nil
	}
	first, rest, _ := strings.Cut(args, " ")
	seat, err := v.seatNamed(first)
	return seat, rest, err
}

// validAddress allows a bare address that is not the judge's own.
func (j *Judge) validAddress(word string) bool {
	parsed, err := netmail.ParseAddress(word)
	return err == nil && parsed.Address == word && len(word) <= maxAddressLength && !j.isOwn(word)
}

// addresses reads a list of mail addresses. It passes over people's names, and
// the "mailto:" that some mail programs add.
func (v *visit) addresses(text string) ([]record.Address, error) {
	var found []record.Address
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;<>()[]", c) }) {
		if !strings.Contains(word, "@") {
			continue
		}
		word = strings.TrimPrefix(strings.ToLower(strings.TrimRight(word, ".")), "mailto:")
		if !v.validAddress(word) {
			return nil, v.refuse("address.bad", facts{Text: excerpt(word, 80)})
		}
		if !slices.Contains(found, record.Address(word)) {
			found = append(found, record.Address(word))
		}
	}
	if len(found) == 0 {
		return nil, v.refuse("address.bad", facts{Text: excerpt(text, 80)})
	}
	return found, nil
}
