package addressee

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
)

// A Place is where a line stands in a text. The earlier, the less it takes for the
// line to be a salutation.
type Place int

// The places.
const (
	InParagraph Place = iota
	OpensParagraph
	OpensText
)

// A Salutation opens a letter to others: "Dear Germany,", "Ann, …" or "And for Italy: …".
type Salutation struct {
	Seats []movemaker.SeatName
	// Rest is what follows it on its line.
	Rest string
	// Sure is unset where the line may only be about those seats.
	Sure bool
	// Only is set if it shuts others out.
	Only bool
}

// Excludes reports whether a salutation is surely to none of some seats.
func (s Salutation) Excludes(seats []movemaker.SeatName) bool {
	return s.Sure && len(s.Seats) > 0 && !slices.ContainsFunc(s.Seats, func(seat movemaker.SeatName) bool { return slices.Contains(seats, seat) })
}

// Salutation reads the salutation that a line opens with, which has no seats if there
// is none. People are further names for seats, which count after a greeting.
func (r Reader) Salutation(line string, place Place, people Parties) Salutation {
	s, call := r.greeting(line, place, people), r.call(line)
	if s.Only = call.Only; len(call.Seats) > 0 && (!s.Sure || len(s.Seats) == 0) {
		s = call
	}
	// People choose their names, and one who is called Paris must not draw "Paris - Burgundy".
	if len(s.Seats) > 0 && s.Rest != "" && r.Context.OpensOrder(line, s.Rest) {
		return Salutation{}
	}
	return s
}

var salutationEnd = regexp.MustCompile(`[,:;!.]| -+(?: |$)|--`)

// greeting reads a salutation that is made of seats' names, with or without "Dear".
func (r Reader) greeting(line string, place Place, people Parties) (s Salutation) {
	const longest = 8 // words
	head, mark := line, ""
	if at := salutationEnd.FindStringIndex(line); at != nil {
		head, mark, s.Rest = line[:at[0]], strings.TrimSpace(line[at[0]:at[1]]), strings.TrimSpace(line[at[1]:])
	}
	all := phrase.Words(head)
	if len(all) == 0 {
		return Salutation{}
	}
	greeted := phrase.Says(strings.Join(all[:min(len(all), 2)], " "), phrase.Greetings) || strings.HasPrefix(line, "@")
	punctuated := mark == "," || mark == ":"
	if !greeted && !punctuated && (mark == "" || mark == "." || len(all[0]) == 1) {
		return Salutation{} // as most orders are, which spares them the search for names
	}
	parties := r.Context.Parties().Seats()
	if greeted {
		parties = append(parties, people...)
		if len(all) > longest || mark == "" && len(all) > 4 { // "Hi Germany just so you know ..."
			all, s.Rest = all[:2], strings.Join(strings.Fields(line)[min(len(strings.Fields(line)), 2):], " ")
		}
	}
	others := 0
	for _, word := range all[:min(len(all), longest+1)] {
		if name := parties.addressedAs(word); name == "" && !phrase.Among("AND TO FOR ATTN PS", word) {
			others++
		} else if name != "" && !slices.Contains(s.Seats, name) {
			s.Seats = append(s.Seats, name)
		}
	}
	alone := s.Rest == "" && punctuated && len(all) <= longest
	// "To the German Ambassador:", "Message for Germany: ...", but not "As for Germany:".
	labelled := place > InParagraph && mark == ":" && len(all) <= longest && phrase.Says(head, "TO FOR TELL") && !phrase.Says(head, "AS I IF ME")
	switch {
	case slices.Contains(s.Seats, r.Context.Seat()), phrase.Says(head, "FROM HERE JUDGE ORDERS MOVES AGAINST WITH THANKS"):
		return Salutation{}
	case greeted, labelled, alone && (others == 0 && mark == "," || place > InParagraph && parties.addressedAs(all[len(all)-1]) != ""):
		s.Sure = true
	case others > 0 || parties.addressedAs(phrase.FirstWord(s.Rest)) != "":
		return Salutation{}
	case place != OpensText && !phrase.Says(s.Rest, phrase.Pronouns+" US LETS PLEASE"), place == InParagraph && mark != ",":
		return Salutation{}
	}
	return s
}

// addressedAs returns the seat that a word of a salutation stands for, or "".
func (p Parties) addressedAs(word string) movemaker.SeatName {
	folded := movemaker.Fold(word)
	if name, ok := p.Exact(word); ok && len(folded) > 2 {
		return name
	}
	for _, seat := range p {
		if slices.ContainsFunc(seat.Titles, func(title string) bool { return movemaker.Fold(title) == folded }) {
			return seat.Name
		}
	}
	return ""
}

var (
	beforeCall = regexp.MustCompile(`(?i)^\W*(?:p\.? ?s\b\W*|oh,? and +|(?:also|oh|and|finally|lastly), +)?`)
	afterCall  = regexp.MustCompile(`[,:]|\s[-–—]+\s|$`)
)

// call reads a salutation that turns to one reader in mid-text, by a label or by name.
func (r Reader) call(line string) (s Salutation) {
	const longest = 7 // words
	line = beforeCall.ReplaceAllString(line, "")
	if s = r.plainCall(line); s.Sure {
		return s
	}
	end := afterCall.FindStringIndex(line)
	heading, mark := line[:end[0]], strings.TrimSpace(line[end[0]:end[1]])
	all, rest := phrase.Words(heading), phrase.Words(line[end[1]:])
	if s.Only = len(all) > 1 && phrase.Among("ONLY", all[len(all)-1]); s.Only {
		all = all[:len(all)-1]
	}
	greeted := len(all) == 2 && phrase.Among(phrase.Greetings, all[0])
	if greeted {
		all = all[1:]
	}
	n := len(all)
	// On a phone the comma is left out: "maya they're coming for you".
	if n > 2 && phrase.Among("YOU YOURE U UR THEY THEYRE HE HES SHE SHES I IM ILL WE LETS PLEASE PLS", all[1]) || n > 2 && phrase.Among("CAN COULD WILL WOULD ARE DO", all[1]) && phrase.Among("YOU U", all[2]) {
		to, personal := r.Named(all[0])
		if to == "" && phrase.Among("HES SHES THEYRE", all[1]) {
			to = r.shortenedTo(all[0])
			personal = to != "" && to != r.Context.Seat()
		}
		if personal {
			return Salutation{Seats: []movemaker.SeatName{to}, Rest: strings.TrimSpace(line[len(all[0]):]), Sure: true}
		}
	}
	if first := phrase.FirstWord(line); n > 2 && mark == "" && len(first) > 1 {
		if to, personal := r.Named(first); personal && r.mentionsIn(line).openToOne() && !r.Context.IsOrder(line) {
			return Salutation{Seats: []movemaker.SeatName{to}, Rest: strings.TrimSpace(line[len(first):]), Sure: true}
		}
	}
	if n == 0 || n > longest || strings.ContainsAny(heading, ".?!") || len(rest) > 1 && phrase.Among("AND", rest[1]) && mark == "," {
		return Salutation{}
	}
	var to movemaker.SeatName
	switch personal := false; {
	case n > 1 && phrase.Among("FOR TO ATTN TELL", all[n-2]) && !phrase.Says(heading, "AS I IF THANKS ACCORDING JUDGE ORDERS MOVES"):
		const labels = "PRESS MESSAGE NOTE LETTER ONE THIS NOW NEXT SAME AND A ALSO IS JUST PRIVATE QUICK ANOTHER SECOND FWD FW FORWARD"
		if mark != "" && mark != "," || !slices.ContainsFunc(all[:n-2], func(word string) bool { return !phrase.Among(labels, word) }) {
			to, _ = r.Named(all[n-1])
			s.Only = s.Only || phrase.Says(heading, "PRIVATE JUST")
		}
	case n <= 2 && (mark != "" || greeted) && (n == 1 || r.mayFollowName(all[1])):
		// A power's name opens many a sentence that is only about it.
		spokenTo := len(rest) == 0 || s.Only || phrase.Says(strings.Join(rest[:min(len(rest), 3)], " "), "YOU YOUR WE LETS LET SORRY THANKS PLEASE")
		if to, personal = r.Named(all[0]); !personal && (n > 1 || !spokenTo || mark != "," && !s.Only) {
			to = ""
		}
	}
	if to == "" {
		return Salutation{}
	}
	return Salutation{Seats: []movemaker.SeatName{to}, Rest: strings.TrimSpace(line[end[1]:]), Sure: true, Only: s.Only}
}

// mayFollowName reports whether a word can end a call: "Ann Lee,", "Ann mate,", but not "Good luck,".
func (r Reader) mayFollowName(word string) bool {
	return phrase.Among(phrase.Courtesies+" LOVE DARLING BUDDY PAL AGAIN", word) || word != strings.ToLower(word) ||
		slices.ContainsFunc(r.Context.People(), func(p press.Person) bool { return phrase.Says(p.Name, movemaker.Fold(word)) })
}

var (
	hailed     = regexp.MustCompile(`^(?i:hi|hey|hello|hiya|oi|yo|dear) (\pL+) (\S.*)`)
	listedCall = regexp.MustCompile(`^(?i:to|for) (\pL+(?:(?:,| and| &|, and) \pL+)+): *(.*)`)
)

// plainCall reads "hey Ann shall we …", which has no comma, and "To Ann and Bob: …".
func (r Reader) plainCall(line string) Salutation {
	if found := hailed.FindStringSubmatch(line); found != nil {
		after := phrase.Words(found[2])
		if to, personal := r.Named(found[1]); personal && to != r.Context.Seat() && len(after) > 1 && !phrase.Among("AND", after[0]) &&
			(!(usage{word: found[1], after: after}).acts() || possessive.MatchString(after[0])) {
			return Salutation{Seats: []movemaker.SeatName{to}, Rest: found[2], Sure: true}
		}
	}
	found := listedCall.FindStringSubmatch(line)
	if found == nil {
		return Salutation{}
	}
	s := Salutation{Rest: found[2], Sure: true}
	for _, word := range phrase.Words(found[1]) {
		if to, _ := r.Named(word); to != "" && to != r.Context.Seat() {
			s.Seats = append(s.Seats, to)
		} else if !phrase.Among("AND", word) {
			return Salutation{}
		}
	}
	return s
}

// ToPlayers reports whether a salutation may open a letter to players. People call the
// master by name above their orders.
func (s Salutation) ToPlayers() bool { return len(s.Seats) > 0 && s.Seats[0] != press.Master }
