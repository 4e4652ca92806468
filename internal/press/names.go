package press

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// A Person is someone who can be written to by name.
type Person struct {
	Name  string
	Party movemaker.SeatName
}

// People lists who can be written to by name: nobody, in a gunboat game.
func People(g *game.Game) []Person {
	people, nameless := namedAndNameless(g)
	// The others know bob@example.org as Bob, so nobody else may draw press by that name.
	return append(people, slice.Filter(slices.Concat(nameless, formerly(g)), func(p Person) bool { return slices.ContainsFunc(people, p.sharesName) })...)
}

// formerly lists players under the names that they went by before they chose their own.
func formerly(g *game.Game) (people []Person) {
	for _, m := range slice.Filter(g.Record.Players(), func(m *record.Member) bool { return m.Named && m.Seat != "" }) {
		box, _, _ := strings.Cut(string(m.Addresses[0]), "@")
		for _, name := range append([]string{box}, m.FormerNames...) {
			first, _, _ := strings.Cut(name, " ")
			people = append(people, Person{name, m.Seat}, Person{first, m.Seat})
		}
	}
	return people
}

// Acquaintances are the [People], and the others under unannounced names or those of their mailboxes. No press
// is sent by such a name, but a text that uses one may be meant for its owner.
func Acquaintances(g *game.Game) []Person {
	if g.Record.Masked() {
		return nil
	}
	return slices.Concat(namedAndNameless(g))
}

func namedAndNameless(g *game.Game) (people, nameless []Person) {
	for _, m := range g.Record.Present() {
		party := partyOf(g, m, record.Signed)
		if m.Impartial() && len(g.Record.Masters()) == 1 {
			party = Master
		}
		switch {
		case party == "":
		case person.FitName(g, m) != "" && m.Unannounced:
			nameless = append(nameless, Person{m.Name, party})
		case person.FitName(g, m) != "":
			people = append(people, Person{m.Name, party})
		default:
			for _, address := range m.Addresses {
				box, _, _ := strings.Cut(string(address), "@")
				nameless = append(nameless, Person{box, party})
			}
		}
	}
	return people, nameless
}

func (p Person) sharesName(other Person) bool {
	first, _, _ := strings.Cut(other.Name, " ")
	return record.FoldName(p.Name) == record.FoldName(other.Name) || record.FoldName(p.Name) == record.FoldName(first) || p.GoesShortAs(first)
}

// GoesShortAs reports whether a name may be short for the person's, as "Rob" is for Robert.
func (p Person) GoesShortAs(name string) bool {
	const shortest = 3 // letters
	first, _, _ := strings.Cut(p.Name, " ")
	short, full := record.FoldName(name), record.FoldName(first)
	return len(short) >= shortest && len(full) > len(short)+1 && strings.HasPrefix(full, short)
}

// Byline names someone as they appear in press, without their own name.
func Byline(g *game.Game, m *record.Member, signing record.Signing) string {
	switch {
	case signing == record.Anonymous:
		return g.Word("role.anonymous", wording.Facts{})
	case signing == record.AsMaster:
		return g.Word("role.master", wording.Facts{})
	case computerSeat(g, m) != nil:
		return nameComputer(g, m.Seat)
	case m.Observer() && m.Seat != "":
		return g.Word("role.former", wording.Facts{Seat: m.Seat})
	}
	return g.Role(m)
}

// namedByline is the [Byline], with the name of one who signs as a seat beside it.
// It is for the text of a mail: no header holds a name.
func namedByline(g *game.Game, m *record.Member, signing record.Signing) string {
	byline := Byline(g, m, signing)
	if signing != record.Signed || g.Record.SeatOf(m) == nil || person.ShownName(g, m) == "" {
		return byline
	}
	return g.Words().Text(wording.Of("name.beside", struct{ Seat, Name string }{byline, m.Name}))
}

func nameParties(g *game.Game, parties []movemaker.SeatName, name naming) (names []string) {
	if broadcast(g, parties) {
		return []string{g.Word("role.everyone", wording.Facts{})}
	}
	for _, party := range parties {
		if seat := g.Record.Seat(party); seat != nil && seat.Player != 0 {
			names = append(names, name(g, g.Record.Member(seat.Player), record.Signed))
		} else if seat != nil && g.Record.Talks(seat) {
			names = append(names, nameComputer(g, party))
		} else {
			names = append(names, string(party))
		}
	}
	return names
}
