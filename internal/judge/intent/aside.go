package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
)

// People turn to somebody else in mid-mail without a PRESS line. These tests find the
// line where that begins.

// named returns the party that a word names, other than the writer, and whether it is by
// a person's first name.
func (r Reader) named(word string) (party movemaker.SeatName, personal bool) {
	party = r.Context.Parties().Seats().addressedAs(word)
	for _, p := range r.Context.People() {
		if party == "" && movemaker.Fold(word) != "" && movemaker.Fold(FirstWord(p.Name)) == movemaker.Fold(word) {
			party, personal = p.Party, true
		}
	}
	if party == r.Context.Writer().Seat {
		return "", false
	}
	return party, personal
}

// A Call is the opening of a line that speaks to someone: "Ann, …", "And for Italy: …".
type Call struct {
	To movemaker.SeatName
	// Personal is set if it uses a person's name, Titled if it calls what follows a
	// message, and Only if it shuts others out.
	Personal, Titled, Only bool
	// Rest is what follows it on its line.
	Rest string
}

var (
	beforeCall = regexp.MustCompile(`(?i)^\W*(?:p\.? ?s\b\W*)?`)
	afterCall  = regexp.MustCompile(`[,:]|\s[-–—]+\s|$`)
)

// Call reads the call that a line opens with, which is to nobody if there is none.
func (r Reader) Call(line string) (c Call) {
	const longest = 7 // words
	line = beforeCall.ReplaceAllString(line, "")
	end := afterCall.FindStringIndex(line)
	heading, mark := line[:end[0]], strings.TrimSpace(line[end[0]:end[1]])
	all, rest := words(heading), words(line[end[1]:])
	if c.Only = len(all) > 1 && among("ONLY", all[len(all)-1]); c.Only {
		all = all[:len(all)-1]
	}
	n := len(all)
	if n == 0 || n > longest || strings.ContainsAny(heading, ".?!") || len(rest) > 1 && among("AND", rest[1]) && mark == "," {
		return Call{}
	}
	c.Rest = strings.TrimSpace(line[end[1]:])
	if n > 1 && among("FOR TO ATTN TELL", all[n-2]) && !says(heading, "AS I IF THANKS ACCORDING") {
		labelled := mark != "" && mark != ","
		if c.To, c.Personal = r.named(all[n-1]); labelled || n == 2 || says(heading, "PRESS MESSAGE NOTE LETTER ONE THIS NOW NEXT") {
			c.Only, c.Titled = c.Only || says(heading, "PRIVATE JUST"), among("MESSAGE NOTE LETTER", all[0])
			return c
		}
		return Call{}
	}
	if n > 2 || mark == "" || movemaker.Fold(all[0]) == "A" {
		return Call{}
	}
	// A power's name opens many a sentence that is only about it.
	c.To, c.Personal = r.named(all[0])
	spokenTo := len(rest) == 0 || c.Only || says(strings.Join(rest[:min(len(rest), 3)], " "), "YOU YOUR WE LETS SORRY THANKS PLEASE")
	if !c.Personal && (n > 1 || !spokenTo || mark != "," && !c.Only) {
		return Call{}
	}
	return c
}

// ToAPlayer reports whether a call surely opens a letter to a player. People call the
// master by name above their orders.
func (c Call) ToAPlayer() bool { return (c.Personal || c.Titled) && c.To != "" && c.To != press.Master }

var (
	forOne = regexp.MustCompile(`(?i)\b(?:between (?:you and me|you and i|us two)|just (?:to|for) you|a quiet word)\b`)
	// secrecy takes in the word before it, and the word after.
	secrecy = regexp.MustCompile(`(?i)(\pL*)[ ,]*(?:\(not|\b(?:between (?:us|ourselves)|privately|in private|in confidence|for your eyes only|` +
		`(?:don['’]?t|do not|never) (?:tell|let)|not a word|(?:must|should|can)(?:n['’]?t|['’]t| ?not) (?:see|know|hear|read|find out)))\b(?: to| for)? ?(\pL*)`)
)

// notForAll reports whether a line of a text for some readers speaks to none of them, to
// one of them alone, or is to be kept from one. Without readers, anyone may be among them.
func (r Reader) notForAll(line string, readers []movemaker.SeatName) bool {
	if len(readers) == 0 {
		return false
	}
	call := r.Call(line)
	if call.To != "" && !slices.Contains(readers, call.To) {
		return true
	}
	keptFromAReader := func(match []string) bool {
		before, _ := r.named(match[1])
		after, _ := r.named(match[2])
		return slices.Contains(readers, before) || slices.Contains(readers, after) || call.To != "" && after == ""
	}
	return len(readers) > 1 && (call.To != "" && call.Only || forOne.MatchString(line) ||
		slices.ContainsFunc(secrecy.FindAllStringSubmatch(line, -1), keptFromAReader))
}

// TellsOfSelf reports whether a line says what its writer is doing, as a letter would.
func TellsOfSelf(line string) bool { return says(line, "I ILL IM IVE WE WELL") && !namesOrders(line) }

// IsSignature reports whether a line is only the writer's name: one of those that they
// are known by, or a word below a closing such as "Regards,". It may well spell a province.
func IsSignature(line, above string, names ...string) bool {
	written := words(line)
	if len(written) == 0 || len(written) > 3 {
		return false
	}
	own := func(name string) bool {
		return name != "" && slices.Contains([]string{movemaker.Fold(name), movemaker.Fold(FirstWord(name))}, movemaker.Fold(line))
	}
	closed := len(words(above)) <= 3 && says(above, "REGARDS CHEERS THANKS BEST YOURS LOVE WISHES SINCERELY") && strings.HasSuffix(above, ",")
	return slices.ContainsFunc(names, own) || closed && len(written) == 1
}
