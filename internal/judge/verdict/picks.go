package verdict

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/command"
)

// Several offers are answered one by one: "2", "only the second", "yes to Paris, no to the
// fleet". Such a line counts only if each of its words is known and each clause fits one offer.
const (
	pickYes    = "YES YEAH YEP YUP OK OKAY SURE TAKE FILE USE ACCEPT WANT RIGHT CORRECT FINE GOOD"
	pickNo     = "NO NOT NOPE NAH DONT DROP SKIP"
	pickOnly   = "ONLY JUST"
	pickBut    = "BUT EXCEPT"
	pickFiller = phrase.Courtesies + " THE TO FOR IN OF ON ONE ONES NUMBER OPTION ORDER MOVE I ILL MEANT MEAN DO YOU IS ARE EM THEM"
	ordinals   = "FIRST SECOND THIRD FOURTH FIFTH SIXTH 1ST 2ND 3RD 4TH 5TH 6TH"
)

var (
	pickBreak     = regexp.MustCompile(`(?i)[,.;:!&+]|\band\b`)
	pickException = regexp.MustCompile(`(?i)\b(but|except)\b`)
	counting      = regexp.MustCompile(`(?i)\d of\b`) // "1 of them" names none
	numberFirst   = regexp.MustCompile(`(?i)(\d)[ .:)=-]*(yes|no)\b`)
	pickTail      = regexp.MustCompile(`(?i)[,.;:!]*\s+(?:but|and|except)\s+|[,.;!]+\s+`)
	pickEvery     = regexp.MustCompile(`^(?:(?:i (?:already )?said )?yes (?:to )?)?(?:both|all)(?: of (?:them|those))?(?: (two|three|four|five))?(?: please| thanks)*$|` +
		`^(?:i (?:already )?said )?yes to the (?:rest|others|other (two|three|four|five))(?: please| thanks)*$`)
)

// A pickClause is one clause of an answer to several offers.
type pickClause struct {
	verdict Verdict // empty if it has no yes or no of its own
	offers  []int
	// numbered is set if it names offers by number, and trails if its verdict follows them.
	numbered, trails  bool
	only, except, all bool
}

// Picks reads the lines at the top of a reply that answer some offers apart. It returns a
// verdict for each offer, empty where it stays open, and the rest of the mail. There are no
// verdicts if the reply does not open so.
func Picks(r intent.Reader, statements []command.Statement, offers []movemaker.Offer) ([]Verdict, []command.Statement) {
	const longest = 200 // bytes
	var clauses []pickClause
	end := 0
	for i, s := range statements[:min(len(statements), 2*len(offers)+4)] {
		line, known := []pickClause(nil), len(s.Line) <= longest
		if known {
			if end == 0 && takesEvery(s.Line, len(offers)) {
				return slices.Repeat([]Verdict{Yes}, len(offers)), statements[i+1:]
			}
			if line, known = pickClauses(s.Line, offers); !known {
				if head, order := cutPicks(r, s.Line, offers); head != nil {
					return pickVerdicts(append(clauses, head...), len(offers)), slices.Concat([]command.Statement{{Line: order}}, statements[i+1:])
				}
			}
		}
		if known && len(line) > 0 && !r.Context.IsOrder(s.Line) {
			clauses, end = append(clauses, line...), i+1
		} else if intent.IsWritten(s) && (end > 0 || !phrase.IsGreeting(s.Line)) {
			break
		}
	}
	// "1, 2 and 3. Actually, strike the middle one."
	if next := slices.IndexFunc(statements[end:], intent.IsWritten); next >= 0 && afterthoughts.MatchString(statements[end+next].Line) && !r.Context.IsOrder(statements[end+next].Line) {
		return nil, statements
	}
	return pickVerdicts(clauses, len(offers)), statements[end:]
}

var pickSentence = regexp.MustCompile(`(?i)(?:^|[.!] +)((?:yes|no) to (?:number |#)?\d(?: and \d)*)(?:[.!] *|$)`)

// LaterPicks is [Picks] for a "Yes to number 3." that stands as a sentence after others.
func LaterPicks(r intent.Reader, statements []command.Statement, offers []movemaker.Offer) ([]Verdict, []command.Statement) {
	var picks []command.Statement
	rest, opened := slices.Clone(statements), false
	for i, s := range rest[:min(len(rest), 2*len(offers)+4)] {
		if intent.IsCommand(s) && r.Lexicon.SurelyCommand(s) && opened {
			break
		}
		if at := pickSentence.FindStringSubmatchIndex(s.Line); at != nil && (opened || at[2] > 0) {
			picks = append(picks, command.Statement{Line: s.Line[at[2]:at[3]]})
			rest[i] = command.Statement{Line: strings.TrimSpace(s.Line[:at[2]] + s.Line[at[1]:])}
		}
		opened = opened || intent.IsWritten(s)
	}
	verdicts, _ := Picks(r, picks, offers)
	return verdicts, rest
}

// takesEvery reports whether a line says "both" or "yes to the other two", and counts right.
func takesEvery(line string, offers int) bool {
	text := strings.Join(phrase.Clauses(line), " ")
	match := pickEvery.FindStringSubmatch(text)
	if match == nil || offers < 2 || strings.Contains(line, "?") || phrase.Says(text, "BOTH") && offers != 2 {
		return false
	}
	count := slices.Index([]string{"", "one", "two", "three", "four", "five"}, match[1]+match[2])
	return count == 0 || count == offers
}

// cutPicks parts "1 and 2 are right" from the order that follows in its line. A number
// without a verdict is left alone there, since it may only number that order.
func cutPicks(r intent.Reader, line string, offers []movemaker.Offer) (head []pickClause, order string) {
	for _, at := range slices.Backward(pickTail.FindAllStringIndex(line, -1)) {
		head, _ := pickClauses(line[:at[0]], offers)
		naming := slice.Filter(head, func(c pickClause) bool { return len(c.offers) > 0 })
		if (len(naming) > 1 || len(naming) == 1 && (naming[0].verdict != "" || phrase.Says(line[:at[0]], "PLEASE PLS"))) &&
			!r.Context.IsOrder(line[:at[0]]) && r.Context.IsOrder(strings.Split(line[at[1]:], ". ")[0]) {
			return head, line[at[1]:]
		}
	}
	return nil, ""
}

func pickClauses(line string, offers []movemaker.Offer) (clauses []pickClause, known bool) {
	if strings.Contains(line, "?") {
		return nil, false
	}
	if at := numberFirst.FindStringIndex(line); at != nil && at[0] == 0 && len(numberFirst.FindAllString(line, 2)) > 1 || at != nil && at[1] == len(line) && at[0] == 0 {
		line = numberFirst.ReplaceAllString(line, "$2 $1,")
	}
	for _, text := range pickBreak.Split(pickException.ReplaceAllString(line, ",$1"), -1) {
		if len(phrase.Words(text)) == 0 {
			continue
		}
		c, ok := pickClauseOf(text, offers)
		if !ok {
			return nil, false
		}
		clauses = append(clauses, c)
	}
	return clauses, true
}

func pickClauseOf(text string, offers []movemaker.Offer) (c pickClause, known bool) {
	if counting.MatchString(text) {
		return c, false
	}
	var terms []string
	for _, word := range phrase.Words(strings.ToLower(text)) {
		word = unstretched(word)
		switch n := numberOf(word, len(offers)); {
		case n > 0:
			c.offers, c.numbered = append(c.offers, n-1), true
		case phrase.Among(pickNo, word), phrase.Among(pickYes, word):
			if c.trails = c.numbered || len(terms) > 0; c.trails && c.verdict != "" {
				return c, false
			}
			if phrase.Among(pickNo, word) {
				c.verdict = No
			} else if c.verdict == "" {
				c.verdict = Yes
			}
		case !phrase.Among(pickOnly+" "+pickBut+" ALL BOTH "+pickFiller, word):
			terms = append(terms, word)
		}
	}
	c.only, c.except, c.all = phrase.Says(text, pickOnly), phrase.Says(text, pickBut), phrase.Says(text, "ALL BOTH")
	if len(terms) == 0 {
		return c, !c.only || c.verdict != No
	}
	// A name alone may be where some other unit is to go.
	if c.numbered || c.all || c.only && c.verdict == No || c.verdict == "" && !c.only && !c.except && !phrase.Says(text, "THE ONE") {
		return c, false
	}
	c.offers = offersNamed(offers, terms)
	return c, len(c.offers) == 1
}

// numberOf reads a word as the number of one of some offers, or returns 0.
func numberOf(word string, offers int) int {
	n, _ := strconv.Atoi(word)
	if i := slices.Index(strings.Fields(ordinals), movemaker.Fold(word)); i >= 0 {
		n = i%6 + 1
	} else if phrase.Among("LAST", word) {
		n = offers
	}
	if n > offers {
		return 0
	}
	return n
}

// offersNamed prefers an offer's own unit to the other things that it speaks of.
func offersNamed(offers []movemaker.Offer, terms []string) (named []int) {
	for _, wide := range []bool{false, true} {
		for i, o := range offers {
			known := strings.Fields(o.Called)
			if wide {
				known = append(known, strings.Fields(o.About)...)
			}
			if !slices.ContainsFunc(terms, func(term string) bool { return !slices.Contains(known, term) }) {
				named = append(named, i)
			}
		}
		if len(named) > 0 {
			break
		}
	}
	return named
}

func pickVerdicts(clauses []pickClause, offers int) []Verdict {
	naming := slice.Filter(clauses, func(c pickClause) bool { return len(c.offers) > 0 })
	some := func(is func(pickClause) bool) bool { return slices.ContainsFunc(naming, is) }
	// In "1 and 2 no", nothing says how far back the no reaches.
	refuses := slices.ContainsFunc(clauses, func(c pickClause) bool { return c.verdict == No || c.except })
	if len(naming) == 0 || refuses && some(func(c pickClause) bool { return c.trails }) && some(func(c pickClause) bool { return c.verdict == "" }) {
		return nil
	}
	verdicts, last := make([]Verdict, offers), Yes
	var others, blanket Verdict
	for _, c := range clauses {
		switch {
		case len(c.offers) == 0 && c.except:
			return nil
		case len(c.offers) == 0:
			if blanket = c.verdict; c.all && blanket == "" {
				blanket = Yes
			}
			continue
		case c.only:
			last, others = Yes, No
		case c.verdict != "":
			last = c.verdict
		case c.except && blanket == Yes:
			last = No
		case c.except, blanket == No: // "No, the fleet" may mean anything
			return nil
		}
		if blanket == Yes && c.except && last == No {
			others = Yes
		}
		for _, i := range c.offers {
			if verdicts[i] != "" && verdicts[i] != last {
				return nil
			}
			verdicts[i] = last
		}
	}
	if others == "" && !some(func(c pickClause) bool { return c.verdict != "" || !c.numbered }) {
		others = No // the question asks for the numbers of those that are wanted
	}
	for i := range verdicts {
		if verdicts[i] == "" {
			verdicts[i] = others
		}
	}
	return verdicts
}
