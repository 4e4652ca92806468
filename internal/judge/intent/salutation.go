package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
)

const greetings = "DEAR DEAREST HI HELLO HEY HIYA HAIL GREETINGS SALUTATIONS BONJOUR HALLO CIAO YO OI MORNING EVENING AFTERNOON"

// IsGreeting reports whether a line is only a greeting.
func IsGreeting(line string) bool { return len(words(line)) <= 3 && says(line, greetings) }

// A Place is where a line stands in a text. The earlier, the less it takes for the
// line to be a salutation.
type Place int

// The places.
const (
	InParagraph Place = iota
	OpensParagraph
	OpensText
)

// A Salutation opens a letter to other seats: "Dear Germany," or "Germany, shall we talk?".
type Salutation struct {
	Seats []movemaker.SeatName
	// Rest is what follows it on its line.
	Rest string
	// Sure is unset where the line may only be about those seats.
	Sure bool
}

var salutationEnd = regexp.MustCompile(`[,:;!.]| -+(?: |$)|--`)

// Salutation reads the salutation that a line opens with, which has no seats if there
// is none. People are further names for seats, which count after a greeting.
func (r Reader) Salutation(line string, place Place, people Parties) (s Salutation) {
	const longest = 8 // words
	opening, mark := line, ""
	if at := salutationEnd.FindStringIndex(line); at != nil {
		opening, mark, s.Rest = line[:at[0]], strings.TrimSpace(line[at[0]:at[1]]), strings.TrimSpace(line[at[1]:])
	}
	all := words(opening)
	if len(all) == 0 {
		return Salutation{}
	}
	greeted := says(strings.Join(all[:min(len(all), 2)], " "), greetings) || strings.HasPrefix(line, "@")
	punctuated := mark == "," || mark == ":"
	if !greeted && !punctuated && (mark == "" || mark == "." || len(all[0]) == 1) {
		return Salutation{} // as most orders are, which spares them the search for names
	}
	parties := r.Context.Parties().Seats()
	if greeted {
		parties = append(parties, people...)
		if len(all) > longest { // "Hi Germany just so you know ..."
			all, s.Rest = all[:2], strings.Join(strings.Fields(line)[min(len(strings.Fields(line)), 2):], " ")
		}
	}
	others := 0
	for _, word := range all[:min(len(all), longest+1)] {
		if name := parties.addressedAs(word); name == "" && !among("AND TO FOR ATTN PS", word) {
			others++
		} else if name != "" && !slices.Contains(s.Seats, name) {
			s.Seats = append(s.Seats, name)
		}
	}
	alone := s.Rest == "" && punctuated && len(all) <= longest
	// "To the German Ambassador:", "Message for Germany: ...", but not "As for Germany:".
	labelled := place > InParagraph && mark == ":" && len(all) <= longest && says(opening, "TO FOR TELL") && !says(opening, "AS I IF")
	switch {
	case slices.Contains(s.Seats, r.Context.Writer().Seat), says(opening, "FROM HERE JUDGE ORDERS MOVES AGAINST WITH THANKS"):
		return Salutation{}
	case greeted, labelled, alone && (others == 0 && mark == "," || place > InParagraph && parties.addressedAs(all[len(all)-1]) != ""):
		s.Sure = true
	case others > 0 || parties.addressedAs(FirstWord(s.Rest)) != "":
		return Salutation{}
	case place != OpensText && !says(s.Rest, pronouns+" US LETS PLEASE"), place == InParagraph && mark != ",":
		return Salutation{}
	}
	return s
}

// addressedAs returns the seat that a word of a salutation stands for, or "".
func (p Parties) addressedAs(word string) movemaker.SeatName {
	folded := movemaker.Fold(word)
	if name, ok := p.exact(word); ok && len(folded) > 2 {
		return name
	}
	for _, seat := range p {
		if slices.ContainsFunc(seat.Titles, func(title string) bool { return movemaker.Fold(title) == folded }) {
			return seat.Name
		}
	}
	return ""
}

// AddressesOthers reports whether a line that opens a paragraph is surely the salutation
// of a letter to none of some readers. Without readers, anyone may be among them.
func (r Reader) AddressesOthers(line string, readers []movemaker.SeatName) bool {
	if len(readers) == 0 {
		return false
	}
	s := r.Salutation(line, OpensParagraph, nil)
	return s.Sure && len(s.Seats) > 0 && !slices.ContainsFunc(s.Seats, func(seat movemaker.SeatName) bool { return slices.Contains(readers, seat) })
}
