package addressee

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// UnclearName refuses a name that could send press to more than one place.
const UnclearName wording.Reason = "name.unclear"

func refuseName(written string, readings []movemaker.SeatName) error {
	return wording.Refuse(UnclearName, struct {
		Name     string
		Readings []string
	}{written, slice.Strings(readings)})
}

var nameWord = regexp.MustCompile(`\pL[\pL\pM'’.-]*`)

func isPressWord(word string) bool {
	return isPressOption(word) || phrase.Among("ALL EVERYONE EVERYBODY BUT EXCEPT AND THE BROADCAST", word)
}

// isAside reports whether a word may be a remark beside the readers of press, and none of them:
// the end of "Germany only", or of "Germany, please". Before it stands the rest of the line.
func isAside(before, word string) bool {
	earlier := strings.Fields(before)
	if len(earlier) == 0 || isPressOption(earlier[len(earlier)-1]) {
		return false
	}
	last := earlier[len(earlier)-1]
	last = strings.TrimSuffix(last, ",")
	follows := nameWord.FindString(last) == last && !isPressWord(last)
	return phrase.Among(phrase.Courtesies+" "+phrase.Greetings+" ONLY ALONE TOO ALSO AGAIN NOW PRIVATE PRIVATELY SECRET CONFIDENTIAL URGENT", word) ||
		follows && word == strings.ToLower(word) && last != strings.ToLower(last)
}

// isCollective reports whether a word may stand for several readers, whoever has taken it as a name.
func isCollective(word string) bool {
	return phrase.Among("BOTH EACH ALLY ALLIES FRIEND FRIENDS OTHERS REST TEAM GANG GUYS FOLKS CO NEIGHBOURS NEIGHBORS PARTNERS PLAYERS", word)
}

// mayBeCommonWord reports whether a word is in small letters, in a list whose seats have their
// capitals: "Germany and company".
func (p Parties) mayBeCommonWord(list, word string) bool {
	return word == strings.ToLower(word) && slices.ContainsFunc(nameWord.FindAllString(list, len(p)), func(other string) bool {
		_, isParty := p.Exact(other)
		return isParty && other != strings.ToLower(other) && !phrase.InCapitals(other)
	})
}

var gloss = regexp.MustCompile(`(\pL+)\s*(?:[(\[]|\s[-–—]+)\s*$`)

// glossesAnother reports whether a party's name is about to be given as that of another reader,
// as in "Russia (Ivan)". Before it stands the rest of the line.
func (p Parties) glossesAnother(before string, party movemaker.SeatName) bool {
	found := gloss.FindStringSubmatch(before)
	if found == nil {
		return false
	}
	glossed, ok := p.Find(found[1])
	return ok && glossed != party
}

// mistypes reports whether a word is one slip away from a name.
func mistypes(word string, name movemaker.SeatName) bool {
	typed, meant := []rune(movemaker.Fold(word)), []rune(movemaker.Fold(string(name)))
	slips := levenshtein.ComputeDistance(string(typed), string(meant))
	slices.Sort(typed)
	slices.Sort(meant)
	return slips == 1 || slips == 2 && slices.Equal(typed, meant)
}

// withParties puts their parties in the place of people's whole and first names. People
// choose their names, so one that can also be read in any other way is refused: it
// must not draw press that was meant for somebody else, or swallow an option.
func (p Parties) withParties(text string, people []press.Person) (string, error) {
	const mostWords = 200
	var out strings.Builder
	for range mostWords {
		at := nameWord.FindStringIndex(text)
		if at == nil || len(people) == 0 {
			break
		}
		out.WriteString(text[:at[0]])
		text = text[at[0]:]
		written, fits := leadingPerson(text, people)
		if len(fits) == 0 {
			out.WriteString(written)
		} else if readings := p.readings(written, fits, people); len(readings) > 1 || p.glossesAnother(out.String(), fits[0]) || isAside(out.String(), written) ||
			isCollective(written) || slices.ContainsFunc(strings.Fields(written), isPressWord) {
			return "", refuseName(written, readings)
		} else {
			out.WriteString(string(fits[0]))
		}
		text = text[len(written):]
	}
	return out.String() + text, nil
}

// leadingPerson finds the name at the start of a text, and the parties of those who go
// by it. Without one, it returns the first word.
func leadingPerson(text string, people []press.Person) (written string, fits []movemaker.SeatName) {
	const longest = 5 // words
	spans := nameWord.FindAllStringIndex(text, longest)
	for n := len(spans); n > 0 && fits == nil; n-- {
		written = text[:spans[n-1][1]]
		if isPressWord(text[:spans[0][1]]) || strings.ContainsAny(written, ",;&+/") {
			continue
		}
		for _, person := range people {
			if name := record.FoldName(written); name == record.FoldName(person.Name) || name == record.FoldName(phrase.FirstWord(person.Name)) {
				fits = append(fits, person.Party)
			}
		}
	}
	return written, fits
}

// readings lists all the parties that a person's name may stand for.
func (p Parties) readings(written string, fits []movemaker.SeatName, people []press.Person) []movemaker.SeatName {
	asParties, _ := p.List(written)
	// Nobody lists letters as "tom" to write to Turkey, the observers and the master.
	if len(asParties) > 2 && !phrase.InCapitals(written) && slices.Contains(asParties, press.Master) {
		asParties = nil
	}
	all := slices.Concat(fits, asParties)
	for _, seat := range p {
		if slices.ContainsFunc(seat.Homes, func(home string) bool { return movemaker.Fold(home) == movemaker.Fold(written) }) {
			all = append(all, seat.Name)
		}
	}
	for _, person := range people {
		if _, surname, _ := strings.Cut(person.Name, " "); record.FoldName(written) == record.FoldName(surname) || person.GoesShortAs(written) {
			all = append(all, person.Party)
		}
	}
	for i, word := range strings.Fields(written) {
		for _, stem := range []string{word, strings.TrimSuffix(word, "s")} {
			if party, ok := p.Find(stem); ok {
				all = append(all, party)
			}
		}
		for _, seat := range p.Seats() {
			if opensWithName(word, seat) {
				all = append(all, seat.Name)
			}
		}
		for _, seat := range p {
			if mistypes(word, seat.Name) || (Parties{seat}).addressedAs(word) != "" {
				all = append(all, seat.Name)
			}
		}
		for _, person := range people {
			// "Cat only" may be to one who is just Cat, but "Ann Lee" is not to Ann Bell.
			if record.FoldName(word) == record.FoldName(phrase.FirstWord(person.Name)) && (i > 0 || person.Name == phrase.FirstWord(person.Name)) {
				all = append(all, person.Party)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// opensWithName reports whether a word is made from a seat's name, as "Frenchman" is.
func opensWithName(word string, seat movemaker.Seat) bool {
	const shortest = 5 // letters
	return slices.ContainsFunc(append([]string{string(seat.Name)}, seat.Aliases...), func(name string) bool {
		return len(name) >= shortest && strings.HasPrefix(movemaker.Fold(word), movemaker.Fold(name))
	})
}

// MistakesPerson reports whether press is addressed by a person's name, and speaks of their seat
// as of another's. Its writer may have taken the name for somebody else's, or have meant no name at all.
func (r Reader) MistakesPerson(s command.Statement) bool {
	options, inline := cutPressLine(s.Args)
	var addressed []movemaker.SeatName
	for _, word := range nameWord.FindAllString(options, len(r.Context.Parties())) {
		if party, personal := r.Named(word); personal && party != press.Master {
			if r.Context.Parties().mayBeCommonWord(options, word) {
				return true
			}
			addressed = append(addressed, party)
		}
	}
	text := strings.Join(append([]string{inline}, s.Body...), "\n")
	return addressed != nil && slices.ContainsFunc(phrase.Words(text[:min(len(text), phrase.LongestLooked)]), func(word string) bool {
		party, personal := r.Named(word)
		return !personal && slices.Contains(addressed, party) && movemaker.Fold(word) == movemaker.Fold(string(party))
	})
}
