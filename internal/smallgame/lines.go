package smallgame

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxLine is the longest line that is searched for a move.
const maxLine = 500

// MoveFinder finds the moves named in a clause of lower-case words, and returns
// the words that are left. It reports a clause that only comes near to a move
// by returning the empty move.
type MoveFinder func(clause string) (moves []Move, rest string)

var (
	aside     = regexp.MustCompile(`\([^)]*\)`)
	heading   = regexp.MustCompile(`^(?:move|round|turn) \d+ ?[-:,] ?(\S)`)
	clauseEnd = regexp.MustCompile(`[,.;:!]+(?: |$)|[,;!]| - |\? `)
	// padding may stand around a move. The words of second thoughts are among
	// it, so that "actually, make that 4" counts as a second move.
	padding = regexp.MustCompile(`\b(?:i|ill|id|im|will|would|shall|like|want|think|to|lets|let|us|me|my|a|the|is|be|its|it|` +
		`play|playing|choose|choice|pick|take|try|do|use|go|going|with|for|from|move|action|order|this|next|round|turn|time|now|again|` +
		`please|pls|plz|thanks|thank you|thx|cheers|good luck|ok|okay|hi|hello|judge|so|` +
		`then|and|or|actually|no wait|wait|sorry|make that|change|meant?|rather|instead)\b`)
	courtesy = regexp.MustCompile(`^(?:hi|hello|hey|dear|good|nice|well|thanks|cheers|regards|best|yours?|over to|right|hm+|yes|gl|have fun|north|south)\b`)
	// correction marks a clause whose bare number or loose word may be a move.
	correction = regexp.MustCompile(`\b(?:actually|instead|rather|meant?|change|make (?:that|it)|prefer|second thoughts?)\b`)
	retraction = regexp.MustCompile(`^(?:(?:please|sorry|oops|actually|no|wait|i) )*(?:(?:cancel|ignore|disregard|scratch|undo|forget|take back) ` +
		`(?:that|this|it|my|the)(?: (?:last|previous|above))?(?: (?:move|order|mail|email|one))?|take (?:that|it) back|never ?mind|just kidding)(?: please)?$`)
)

type findings struct {
	moves     []Move // given plainly, without repeats
	doubted   []Move // named among other words
	retracted bool   // a clause takes a move back, and none follows
	stray     []int  // lines without a move
	mentions  []int  // those of them that speak of one
	bare      []int  // lines that are nothing but a move
}

func findMoves(lines []string, find MoveFinder) findings {
	var found findings
	signed := false
	for i, text := range lines {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		signed = signed || text == "--"
		var l line
		if !signed && len(text) <= maxLine && text[0] != '>' {
			l = readLine(text, find)
		}
		if l.mention {
			found.mentions = append(found.mentions, i)
		}
		if len(l.moves) == 0 {
			found.stray = append(found.stray, i)
		} else if !l.padded {
			found.bare = append(found.bare, i)
		}
		found.retracted = l.retracted || found.retracted && len(l.moves) == 0
		found.doubted = append(found.doubted, l.doubted...)
		for _, move := range l.moves {
			if !slices.Contains(found.moves, move) {
				found.moves = append(found.moves, move)
			}
		}
	}
	return found
}

// A line is what one line of a mail says of moves.
type line struct {
	moves, doubted []Move
	mention        bool
	padded         bool // it has other words than a move and "please"
	retracted      bool
}

// readLine takes a move from each clause that says nothing else.
func readLine(text string, find MoveFinder) (l line) {
	var figures []Move
	chat, corrects := false, false
	for _, clause := range clauses(text) {
		named, rest := find(clause)
		plain := strings.TrimSpace(padding.ReplaceAllString(rest, "")) == "" && !slices.Contains(named, "")
		l.mention, l.padded = l.mention || len(named) > 0, l.padded || rest != "" && rest != "please"
		l.retracted = retraction.MatchString(clause) || l.retracted && len(named) == 0
		corrects = corrects || correction.MatchString(clause)
		switch {
		case !plain:
			chat = chat || !courtesy.MatchString(clause)
			l.doubted = append(l.doubted, slices.DeleteFunc(named, func(m Move) bool { return !corrects && !strings.Contains(clause, string(m)) })...)
		case strings.ContainsFunc(clause, unicode.IsLetter):
			l.moves = append(l.moves, named...)
		default:
			figures = append(figures, named...)
		}
	}
	// A bare number among other words is an address, or an item of a list.
	if !chat || len(l.moves) > 0 {
		l.moves = append(l.moves, figures...)
	} else if corrects {
		l.doubted = append(l.doubted, figures...)
	}
	return l
}

func clauses(line string) []string {
	line = strings.Map(plainRune, norm.NFKC.String(line))
	if outside := aside.ReplaceAllString(line, " "); strings.TrimSpace(outside) != "" {
		line = outside
	}
	line = heading.ReplaceAllString(strings.Join(strings.Fields(line), " "), "$1")
	// A question mark stays with its clause, which makes it no move.
	parts := clauseEnd.Split(strings.ReplaceAll(line, "? ", "?? "), -1)
	for i, part := range parts {
		parts[i] = strings.Trim(part, " -()")
	}
	return parts
}

func plainRune(r rune) rune {
	switch {
	case strings.ContainsRune(`'’‘`, r), unicode.Is(unicode.Cf, r):
		return -1
	case strings.ContainsRune(`"“”*_#•`, r), unicode.In(r, unicode.So, unicode.Variation_Selector):
		return ' '
	case unicode.Is(unicode.Pd, r):
		return '-'
	}
	return unicode.ToLower(r)
}
