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
	// astray speaks to the judge, to a seat that is no reader, or past some who are.
	astray
)

const (
	// Of a long text, so many lines at each end are tried as orders.
	linesTried = 150
	// shortText is the most lines of a text in which any may be a run-on set of orders.
	shortText = 6
	// longestBare is above any line of nothing but orders.
	longestBare = 400
	changes     = "CHANGE UPDATE AMEND CANCEL REPLACE SCRAP SCRATCH"
	pronouns    = "I ILL IM ID IVE ME MY WE WELL OUR YOU YOUR YOULL"
)

// afterthought opens a line that is added at the end of a mail.
var afterthought = regexp.MustCompile(`(?i)^\s*(?:p\.? ?s\b|oh,? and\b)[\s.:,-]*`)

var amendsOrders = regexp.MustCompile(`(?i)^\W*(?:(?:please|pls|kindly|and|so|also) )*(?:change|update|amend|correct|cancel|replace|fix) my (?:\w+ )?orders?\b`)

// filing are words of the judge's office, which a letter has no use for.
var filing = regexp.MustCompile(`(?i)\b(?:on file|(?:new|revised|amended|updated|retreat|build|an|my) orders?\b(?: sheet|:| is now| for| not)|(?:new|revised|amended|updated|retreat) orders?|(?:alter|edit|amend|record|register) (?:my|for)|cross (?:that|it) out|read me back|(?:doing|address for) (?:the )?orders)\b`)

func namesOrders(text string) bool { return says(text, "ORDER ORDERS JUDGE") }

// toTheJudge reports whether a sentence is a request about the writer's orders, and so
// for the judge: it speaks to the judge or the master, or asks for a change to be made.
// A promise or a report of one ("I'll change my order") is for the reader.
func (r Reader) toTheJudge(line string) bool {
	all := words(afterthought.ReplaceAllString(line, ""))
	addressed := says(strings.Join(all[:min(len(all), 5)], " "), "JUDGE MASTER GM MODERATOR REFEREE") || callsOfficial(all)
	requested := says(line, "ORDER ORDERS MOVES") && says(line, changes+" UNCHANGED SUBMIT FILE ENTER ACTUALLY REALLY") ||
		says(line, "ORDER ORDERS MOVE MOVES") && says(line, "ACTUAL REAL SECRET") ||
		says(strings.Join(all[:min(len(all), 2)], " "), changes) ||
		(says(line, "INSTEAD") && says(line, "PLEASE") || strings.Contains(strings.ToLower(line), "make that ")) && !says(line, "SUPPORT CONVOY HELP LET WE")
	requested = requested && !says(line, "ILL IVE WILL HAVE ID WOULD IF YOU YOUR")
	// Nobody begs a reader for their own unit's move.
	begs := says(line, "PLEASE PLS PLZ") && !says(line, "YOU U YOUR LET SUPPORT CONVOY HELP DONT NOT OUT IF WE") && !strings.Contains(line, "?") && (r.Context.IsOrder(line) || r.Context.Offers(line))
	if (says(line, officials+" ORDERS AMENDMENT CORRECTION SWAP") || strings.Contains(line, "in place of")) && !says(line, "ILL WILL WOULD IF YOUR") && r.Context.Changes(line) {
		return true
	}
	added := afterthought.MatchString(line) && !says(line, pronouns) && !strings.Contains(line, "?")
	return begs || amendsOrders.MatchString(line) || filing.MatchString(line) && !says(line, "YOUR IF") && r.Context.NamesBoard(line) || (addressed || requested || added) && r.Context.HasOrders([]string{line})
}

func (r Reader) lineKinds(lines []string, readers []movemaker.SeatName) []lineKind {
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
		place := InParagraph
		if i == 0 || kinds[i-1] == blank {
			place = OpensParagraph
		}
		// In a retreat, the name of a province is an order.
		curt := written == 1 && kinds[i] == brief && !says(line, pronouns) && !strings.Contains(line, "?") && r.Context.Offers(line)
		// A full set of orders that is told to nobody is no bargaining.
		untold := !says(line, pronouns+" IT") && !strings.Contains(line, "?") && written <= shortText && len(words(line)) > 5 && r.Context.Completes([]string{line})
		if curt || untold || r.notForAll(line, place, readers) || slices.ContainsFunc(sentenceEnd.Split(line, -1), r.toTheJudge) || r.toTheJudge(line) {
			kinds[i] = astray
		}
		// Whatever stands before "my orders:", what follows is tried.
		if heading, rest, _ := strings.Cut(line, ":"); (namesOrders(heading) || says(heading, "MOVES RESEND RESENDING RESENT")) && strings.TrimSpace(rest) != "" {
			line = rest
		}
		tried[i] = afterthought.ReplaceAllString(line, "")
	}
	if i := r.speaksOfUnnamed(lines, readers); i >= 0 {
		kinds[i] = astray
	}
	for _, i := range r.Context.Bare(tried) {
		if says(tried[i], pronouns) && !namesOrders(lines[i]) {
			kinds[i] = max(kinds[i], spoken)
		} else {
			kinds[i] = max(kinds[i], terse)
		}
	}
	return kinds
}

// Terse returns the lines of a text that are nothing but the writer's orders, or commands.
func (r Reader) Terse(lines []string) (found []string) {
	for i, kind := range r.lineKinds(lines, nil) {
		if kind >= terse {
			found = append(found, lines[i])
		}
	}
	return found
}

// Block returns the line at which the first block of a text begins, with its
// heading, or -1. A letter to seats other than its readers, if those are given, is one too.
func (r Reader) Block(lines []string, readers []movemaker.SeatName) int {
	kinds := r.lineKinds(lines, readers)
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
			return i
		}
		i = end - 1
	}
	return -1
}
