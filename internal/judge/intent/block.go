package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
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
	// astray speaks to the judge, to a seat that is no reader, or past some who are.
	astray
)

// lookBack is how many lines above one are looked at for a message and its signature.
const lookBack = 6

// changeOfMind ends a line that is no less an order for it.
var changeOfMind = regexp.MustCompile(`(?i),? (?:instead|after all)[.! ]*$`)

// lineKinds sorts the lines of a text. Those for which no time is left are at least unseen.
func (r Reader) lineKinds(lines []string, readers []movemaker.SeatName, unseen lineKind) []lineKind {
	kinds, tried := make([]lineKind, len(lines)), make([]string, len(lines))
	written := len(slice.Filter(lines, func(line string) bool { return strings.TrimSpace(line) != "" }))
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" || EndsPress(line) {
			continue
		}
		if kinds[i] = prose; len(strings.Fields(line)) <= 3 {
			kinds[i] = brief
		}
		if i >= phrase.LinesTried && i < len(lines)-phrase.LinesTried || len(line) > phrase.LongestLooked || namesFirm(line) {
			continue
		}
		for _, s := range r.Lexicon.Split(line) {
			if r.Command(s) != nil && (shouted(s) || SaysSet(s) || written == 1 && s.Args == "" || kinds[i] == brief && r.HeadsText(line)) {
				kinds[i] = terse
			}
		}
		place := addressee.InParagraph
		if i == 0 || kinds[i-1] == blank {
			place = addressee.OpensParagraph
		}
		if !r.Context.Affords(line) {
			kinds[i] = max(kinds[i], unseen)
		} else if r.isUntold(line, written) || r.isAfterthought(lines[max(i-lookBack, 0):i], line, written) || r.opensPressMidway(line) || r.slipsIntoText(line) || r.Addressees().NotForAll(line, place, readers) || r.hasRequest(line) {
			kinds[i] = astray
		}
		// Whatever stands before "my orders:", what follows is tried.
		if heading, rest, _ := strings.Cut(line, ":"); (namesOrders(heading) || phrase.Says(heading, "MOVES RESEND RESENDING RESENT")) && strings.TrimSpace(rest) != "" {
			line = rest
		}
		if len(line) <= phrase.LongestBare {
			tried[i] = changeOfMind.ReplaceAllString(phrase.Postscript.ReplaceAllString(line, ""), "")
		}
	}
	if i := r.Addressees().SpeaksOfUnnamed(lines, readers); i >= 0 {
		kinds[i] = astray
	}
	for _, i := range r.Context.Bare(tried) {
		// "My army goes to …" promises nothing, and of every unit it is how a newcomer orders.
		told := phrase.Says(tried[i], phrase.Persons) || phrase.Says(tried[i], "MY") && !r.Context.Completes([]string{tried[i]})
		if told && !namesOrders(lines[i]) {
			kinds[i] = max(kinds[i], spoken)
		} else {
			kinds[i] = max(kinds[i], terse)
		}
	}
	return kinds
}

// Terse returns the lines of a text that are nothing but the writer's orders, or commands.
func (r Reader) Terse(lines []string) (found []string) {
	for i, kind := range r.lineKinds(lines, nil, blank) {
		if kind >= terse {
			found = append(found, lines[i])
		}
	}
	return found
}

// Block returns the line at which the first block of a text begins, with its
// heading, or -1. A letter to seats other than its readers, if those are given, is one too.
func (r Reader) Block(lines []string, readers []movemaker.SeatName) int {
	kinds := r.lineKinds(lines, readers, astray)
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
		case namesOrders(lead) && len(strings.Fields(lead)) <= 6, headsMoves.MatchString(lead):
			return above
		case namesOrders(lead), slices.Contains(run, astray):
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
			return r.blockTop(lines, i)
		}
		i = end - 1
	}
	return r.wholeTurn(lines)
}

var (
	// recounting tells of moves that are proposed, reported or remembered.
	recounting = regexp.MustCompile(`(?i)\b(?:let['’]?s|us|plan|(?:stays?|keeps?|leaves?|remains?)\b[^.]{0,40}\bempty|dmz|wants|wanted|said|says|asked|told|suggests|opened|last (?:game|turn|time|year))\b`)
	// farewell has a "you" that strikes no bargain.
	farewell = regexp.MustCompile(`(?i)\b(?:thank|see|bless|love) (?:you|u)\b`)
)

// wholeTurn returns the line that opens a paragraph of a short text which, in whatever words, has all
// the orders that its writer has yet to give. It must ask nothing, and have no promise or word for
// the reader in it or below it. Otherwise it returns -1.
func (r Reader) wholeTurn(lines []string) int {
	const mostLines, mostBytes = 40, 4000 // of a text less its footer
	if len(lines) > mostLines {
		return -1
	}
	said := slice.Map(lines, func(line string) string {
		if IsFooter(line) {
			return ""
		}
		return line
	})
	if len(strings.Join(said, "")) > mostBytes {
		return -1
	}
	for start := 0; start < len(lines); start++ {
		end := start + slices.IndexFunc(append(slices.Clone(lines[start:]), ""), func(line string) bool { return strings.TrimSpace(line) == "" })
		text := strings.Join(lines[start:end], " ")
		talks := bargains(farewell.ReplaceAllString(strings.Join(said[start:], " "), "")) || strings.Contains(text, "?") || recounting.MatchString(text)
		if !talks && len(phrase.Words(text)) > 3 && len(text) <= phrase.LongestLooked && r.Context.TellsTurn(text) {
			return start
		}
		start = end
	}
	return -1
}

// blockTop moves the start of a block up over the orders just above it that are told to nobody,
// however loosely they are written.
func (r Reader) blockTop(lines []string, start int) int {
	top := start
	for top > max(start-lookBack, 0) && len(lines[top-1]) <= phrase.LongestBare && !phrase.Says(lines[top-1], phrase.Pronouns) && !strings.Contains(lines[top-1], "?") && r.Context.IsOrder(lines[top-1]) {
		top--
	}
	return top
}
