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

// A Spotter finds the moves named in a clause of lower-case words, and returns
// the words that are left. It reports a clause that only comes near to a move
// by returning the empty move.
type Spotter func(clause string) (moves []Move, rest string)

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
)

type findings struct {
	moves    []Move // without repeats
	stray    []int  // lines without a move
	mentions []int  // those of them that speak of one
}

func findMoves(lines []string, spot Spotter) findings {
	var found findings
	signed := false
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		signed = signed || line == "--"
		var moves []Move
		if !signed && len(line) <= maxLine && line[0] != '>' {
			var mention bool
			if moves, mention = readLine(line, spot); mention {
				found.mentions = append(found.mentions, i)
			}
		}
		if len(moves) == 0 {
			found.stray = append(found.stray, i)
		}
		for _, move := range moves {
			if !slices.Contains(found.moves, move) {
				found.moves = append(found.moves, move)
			}
		}
	}
	return found
}

// readLine takes a move from each clause that says nothing else.
func readLine(line string, spot Spotter) (moves []Move, mention bool) {
	var figures []Move
	chat := false
	for _, clause := range clauses(line) {
		named, rest := spot(clause)
		plain := strings.TrimSpace(padding.ReplaceAllString(rest, "")) == "" && !slices.Contains(named, "")
		mention = mention || len(named) > 0
		switch {
		case !plain:
			chat = chat || !courtesy.MatchString(clause)
		case strings.ContainsFunc(clause, unicode.IsLetter):
			moves = append(moves, named...)
		default:
			figures = append(figures, named...)
		}
	}
	// A bare number among other words is an address, or an item of a list.
	if !chat || len(moves) > 0 {
		moves = append(moves, figures...)
	}
	return moves, mention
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
