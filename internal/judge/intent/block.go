package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
)

// A block is a part of a text for other people that looks meant for the judge: the
// writer's own orders, or commands, on lines of their own. Sending one would give
// them away, so the writer is asked. Moves that are named in a sentence are no block,
// since bargaining names moves all the time.

// A lineKind is what one line of such a text is.
type lineKind int

const (
	blank lineKind = iota
	// brief is a greeting, a name or an interjection.
	brief
	prose
	// spoken is nothing but orders, told to someone: "I'll move Paris to Picardy".
	spoken
	// terse is nothing but orders, or is a command.
	terse
)

const (
	// Of a long text, so many lines at each end are tried as orders.
	linesTried = 150
	// longestBare is above any line of nothing but orders.
	longestBare = 400
	pronouns    = "I ILL IM ID IVE ME MY WE WELL OUR YOU YOUR YOULL"
)

func namesOrders(text string) bool { return says(text, "ORDER ORDERS JUDGE") }

func (r Reader) lineKinds(lines []string) []lineKind {
	kinds, tried := make([]lineKind, len(lines)), make([]string, len(lines))
	written := len(slice.Filter(lines, func(line string) bool { return strings.TrimSpace(line) != "" }))
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" || EndsPress(line) {
			continue
		}
		if kinds[i] = prose; len(strings.Fields(line)) <= 3 {
			kinds[i] = brief
		}
		if i >= linesTried && i < len(lines)-linesTried || len(line) > longestBare {
			continue
		}
		for _, s := range r.Lexicon.Split(line) {
			if r.Command(s) != nil && (shouted(s) || SaysSet(s) || written == 1 && s.Args == "") {
				kinds[i] = terse
			}
		}
		// Whatever stands before "my orders:", what follows is tried.
		if heading, rest, _ := strings.Cut(line, ":"); namesOrders(heading) && strings.TrimSpace(rest) != "" {
			line = rest
		}
		tried[i] = line
	}
	for _, i := range r.Context.Bare(tried) {
		if kinds[i] = terse; says(lines[i], pronouns) && !namesOrders(lines[i]) {
			kinds[i] = spoken
		}
	}
	return kinds
}

// Terse returns the lines of a text that are nothing but the writer's orders, or commands.
func (r Reader) Terse(lines []string) (found []string) {
	for i, kind := range r.lineKinds(lines) {
		if kind == terse {
			found = append(found, lines[i])
		}
	}
	return found
}

// Block returns the line at which the first block of a text begins, with its
// heading, or -1.
func (r Reader) Block(lines []string) int {
	kinds := r.lineKinds(lines)
	above := -1 // the last written line
	for i := 0; i < len(lines); i++ {
		if kinds[i] < spoken {
			if kinds[i] != blank {
				above = i
			}
			continue
		}
		end := i + slices.IndexFunc(append(slices.Clone(kinds[i:]), prose), func(k lineKind) bool { return k == brief || k == prose })
		run := slice.Filter(kinds[i:end], func(k lineKind) bool { return k != blank })
		var lead string
		if above >= 0 {
			lead = strings.TrimSpace(lines[above])
		}
		var isBlock bool
		switch {
		case namesOrders(lead) && len(strings.Fields(lead)) <= 6:
			return above
		case namesOrders(lead):
			isBlock = true
		case !slices.Contains(run, terse):
			isBlock = !slices.Contains(kinds, prose) && (len(run) > 1 || r.Context.Completes(lines[i:end]))
		default:
			// One order that a sentence leads up to, or that stands inside a paragraph, is part of the talk.
			inside := i > 0 && kinds[i-1] == prose && i+1 < len(lines) && kinds[i+1] == prose
			talk := inside || above >= 0 && kinds[above] == prose && strings.HasSuffix(lead, ":")
			isBlock = len(run) > 1 || !talk || r.Context.Completes(lines[i:end])
		}
		if isBlock {
			return i
		}
		i = end - 1
	}
	return -1
}

const greetings = "DEAR DEAREST HI HELLO HEY HIYA HAIL GREETINGS SALUTATIONS BONJOUR HALLO CIAO YO OI MORNING EVENING AFTERNOON"

// IsGreeting reports whether a line is only a greeting.
func IsGreeting(line string) bool { return len(words(line)) <= 3 && says(line, greetings) }

// Addressees reads a line that opens a letter to other seats, such as "Dear Germany,"
// or "Germany, shall we talk?". It returns them, and the rest of the line. People are
// further names for seats. On a text's first line it takes less to be one.
func (r Reader) Addressees(line string, first bool, people Parties) (seats []movemaker.SeatName, rest string) {
	const longest = 7 // words of a salutation
	salutation, mark := line, ""
	if at := salutationEnd.FindStringIndex(line); at != nil {
		salutation, mark, rest = line[:at[0]], strings.TrimSpace(line[at[0]:at[1]]), strings.TrimSpace(line[at[1]:])
	}
	all := words(salutation)
	if len(all) == 0 {
		return nil, ""
	}
	greeted := says(strings.Join(all[:min(len(all), 2)], " "), greetings) || among("TO ATTN", all[0]) || strings.HasPrefix(line, "@")
	parties, others := r.Context.Parties().Seats(), 0
	if greeted {
		parties = append(parties, people...)
		if len(all) > longest { // "Hi Germany just so you know ..."
			all, rest = all[:2], line
		}
	}
	for _, word := range all {
		if name, ok := parties.exact(word); ok && len(word) > 2 && !slices.Contains(seats, name) {
			seats = append(seats, name)
		} else if !among("AND", word) {
			others++
		}
	}
	_, listGoesOn := parties.exact(FirstWord(rest))
	switch {
	case slices.Contains(seats, r.Context.Writer().Seat), among("TO", all[0]) && others > 2, says(salutation, "FROM HERE JUDGE"):
		return nil, ""
	case greeted, others == 0 && rest == "" && (mark == "," || first && mark != ""):
		return seats, rest
	case others == 0 && (mark == "," || first) && !listGoesOn && says(rest, pronouns+" US LETS PLEASE"):
		return seats, rest
	}
	return nil, ""
}

var salutationEnd = regexp.MustCompile(`[,:;!.]| -+(?: |$)|--`)
