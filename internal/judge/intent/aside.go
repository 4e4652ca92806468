package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
)

// A text that was left open runs to the end of the mail, and so takes in whatever its
// writer went on to say to somebody else. These tests find the line where that begins.

// named lists the seats that words name, by power or by their player's first name,
// other than the writer's.
func (r Reader) named(words []string) (seats []movemaker.SeatName) {
	parties := r.Context.Parties().Seats()
	for _, p := range r.Context.People() {
		parties = append(parties, movemaker.Seat{Name: p.Party, Aliases: []string{FirstWord(p.Name)}})
	}
	for _, word := range words {
		if name := parties.Seats().addressedAs(word); name != "" && name != r.Context.Writer().Seat {
			seats = append(seats, name)
		}
	}
	return seats
}

// turnsFrom reports whether a line that opens a paragraph heads a text for none of some
// readers: "Ann,", "And for Fay:", "Now one for England".
func (r Reader) turnsFrom(line string, readers []movemaker.SeatName) bool {
	const longest = 6 // words
	heading, _, labelled := strings.Cut(line, ":")
	all := words(heading)
	n := len(all)
	if len(readers) == 0 || n == 0 || n > longest || strings.ContainsAny(heading, ".?!") {
		return false
	}
	called := n == 1 && strings.HasSuffix(line, ",")
	announced := n > 1 && among("FOR TO ATTN", all[n-2]) && !says(heading, "AS I IF") &&
		(labelled || says(heading, "PRESS MESSAGE NOTE LETTER ONE THIS NOW NEXT PS") || n == 2)
	if !called && !announced {
		return false
	}
	seats := r.named(all[n-1:])
	return len(seats) > 0 && !slices.Contains(readers, seats[0])
}

// callsOut reports whether a line speaks by name to none of some readers: "Raj, can you help?"
func (r Reader) callsOut(line string, readers []movemaker.SeatName) bool {
	name, rest, found := strings.Cut(line, ",")
	if !found || len(readers) == 0 || len(words(name)) != 1 {
		return false
	}
	opening := words(rest)
	opening = opening[:min(len(opening), 3)]
	seats := r.named(words(name))
	return len(seats) > 0 && !slices.Contains(readers, seats[0]) && len(r.named(opening)) == 0 &&
		says(strings.Join(opening, " "), "YOU YOUR WE LETS SORRY THANKS PLEASE")
}

var (
	// singlesOut finds "Ida only:" and "(not Raj)".
	singlesOut = regexp.MustCompile(`(?i)^\W*(?:for )?(\pL+) only\s*[-–—:,)]|\(not (?:for )?(\pL+)\)`)
	forOne     = regexp.MustCompile(`(?i)\bbetween (?:you and me|you and i|us two)\b`)
	// secrecy takes in the word before it, and the word after.
	secrecy = regexp.MustCompile(`(?i)(\pL*)[ ,]*\b(?:between (?:us|ourselves)|privately|in private|in confidence|for your eyes only|` +
		`(?:don['’]?t|do not|never) (?:tell|let)|not a word|(?:must|should|can)(?:n['’]?t|['’]t| ?not) (?:see|know|hear|read|find out))\b(?: to| for)? ?(\pL*)`)
)

// confides reports whether a line of a text for several readers is meant for one of them
// alone, or is to be kept from one.
func (r Reader) confides(line string, readers []movemaker.SeatName) bool {
	namesReader := func(match []string) bool {
		return slices.ContainsFunc(r.named(match[1:]), func(seat movemaker.SeatName) bool { return slices.Contains(readers, seat) })
	}
	return len(readers) > 1 && (forOne.MatchString(line) ||
		slices.ContainsFunc(slices.Concat(secrecy.FindAllStringSubmatch(line, -1), singlesOut.FindAllStringSubmatch(line, -1)), namesReader))
}

// TellsOfSelf reports whether a line says what its writer is doing, as a letter would.
func TellsOfSelf(line string) bool { return says(line, "I ILL IM IVE WE WELL") && !namesOrders(line) }
