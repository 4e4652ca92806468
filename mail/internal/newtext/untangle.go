package newtext

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// closingPattern is ClosingLine after a mail program has been at it.
	closingPattern = regexp.MustCompile(`(?i)\*?::\s*End\s*of\s*the\s*judge.{0,6}?s\s*mail\s*::\*?`)
	// Away from the start of a line, OpeningMark alone may be a slip of the finger.
	sureOpening = regexp.MustCompile(`:: (?:Judge: |[^\s:]+(?: [^\s:]+)? in [^\s:]+[,:] )`)

	attributionStart = regexp.MustCompile(`(?:On|Le|Am|El|Il|Op|Em|Den|W dniu) (?:[\pL.,-]+ ){0,3}\d`)
	attributionEnd   = regexp.MustCompile(`(?:wrote|écrit|escribió|scritto|escreveu|@[^\s>]+>\)?(?: [\pL()]+){0,3}) ?:`)
)

const muttForwardEnd = "----- End forwarded message -----"

// untangle gives a line of its own to each sign of a quotation that a mail
// program has run together with other text, or wrapped.
func untangle(lines []line) []line {
	joinWrappedClosings(lines)
	apart := make([]line, 0, len(lines))
	closed := false
	for _, l := range lines {
		if isGroupWiseAttribution(l.text) {
			l = line{text: quotationTitle}
		} else if l.text == muttForwardEnd {
			l.text = ClosingLine
		}
		if l.quoted || l.text == "" {
			apart = append(apart, l)
			continue
		}
		before, after, found := cutClosing(l.text)
		if !found {
			apart = appendUntangled(apart, l.text, l.frame)
			continue
		}
		apart = appendUntangled(apart, before, l.frame)
		if !closed {
			apart, closed = exposeOpening(apart), true
		}
		apart = appendUntangled(append(apart, line{text: ClosingLine, frame: l.frame}), after, l.frame)
	}
	return apart
}

// isGroupWiseAttribution reports ">>> Ann <ann@example.org> 2/3/2027 6:40 PM >>>",
// which looks quoted and stands above a quotation that does not.
func isGroupWiseAttribution(text string) bool {
	return strings.HasPrefix(text, ">>> ") && strings.HasSuffix(text, " >>>") && hasClock(text)
}

// cutClosing cuts text around the last ClosingLine in it.
func cutClosing(text string) (before, after string, found bool) {
	if text == ClosingLine {
		return "", "", true
	}
	if !strings.Contains(text, "::") || !strings.Contains(strings.ToLower(text), "judge") {
		return "", "", false
	}
	all := closingPattern.FindAllStringIndex(text, -1)
	if all == nil {
		return "", "", false
	}
	last := all[len(all)-1]
	return text[:last[0]], strings.TrimSpace(text[last[1]:]), true
}

// joinWrappedClosings mends a ClosingLine that is spread over several lines.
func joinWrappedClosings(lines []line) {
	const mostLines = 7 // one for each of its words
	for i := range lines {
		at := strings.LastIndex(lines[i].text, "::")
		if at < 0 || len(lines[i].text)-at >= len(ClosingLine) || strings.HasSuffix(lines[i].text, ClosingLine) {
			continue
		}
		if rest := squeezed(lines[i].text[at+len("::"):]); rest != "" && rest[0] != 'e' {
			continue
		}
		joined := []byte(lines[i].text[at:])
		for j := i + 1; j < min(i+mostLines, len(lines)); j++ {
			next, start := lines[j].unmarked(), len(joined)+1
			joined = append(append(joined, ' '), next[:min(len(next), len(ClosingLine))]...)
			if !strings.Contains(next, "::") {
				continue
			}
			if match := closingPattern.FindIndex(joined); match != nil && match[0] == 0 {
				lines[i].text = lines[i].text[:at] + ClosingLine
				lines[j].text = strings.TrimSpace(next[max(0, match[1]-start):])
				clear(lines[i+1 : j])
				break
			}
		}
	}
}

// exposeOpening is given the lines above the first unquoted ClosingLine, and
// makes sure that the mail which it closes has an unquoted opening. If no trace
// of one is there, the lines were pasted, and count.
func exposeOpening(lines []line) []line {
	opening := line{text: OpeningMark + "Judge"}
	if slices.ContainsFunc(lines, func(l line) bool { return !l.quoted && isOpening(l.text) }) {
		return lines
	}
	lastQuoted, open := 0, false
	for i, l := range lines {
		at := strings.Index(l.text, OpeningMark)
		switch {
		case l.quoted:
			_, _, closes := cutClosing(l.text)
			lastQuoted, open = i, (open || isOpening(l.unmarked())) && !closes
		case at > 0:
			return append(appendUntangled(lines[:i], l.text[:at], l.frame), opening)
		}
	}
	if open { // the quote marks gave out part of the way down
		return append(lines[:lastQuoted+1], opening)
	}
	return lines
}

// appendUntangled appends text, cut where a quotation starts inside it.
func appendUntangled(lines []line, text string, within frame) []line {
	var pieces [4]string // the writer's text, a title or attribution, its sequel, our mail
	pieces[0] = text
	if strings.Contains(text, OpeningMark) && !isOpening(text) {
		if match := sureOpening.FindStringIndex(text); match != nil {
			pieces[0], pieces[3] = text[:match[0]], text[match[0]:]
		}
	}
	if start, end := introductionWithin(pieces[0]); end > 0 {
		pieces[0], pieces[1], pieces[2] = pieces[0][:start], pieces[0][start:end], pieces[0][end:]
	}
	for _, piece := range pieces {
		if strings.TrimSpace(piece) != "" {
			l := newLine(piece)
			l.frame = within
			lines = append(lines, l)
		}
	}
	return lines
}

// introductionWithin finds "--- Original Message ---" or an attribution in text.
func introductionWithin(text string) (start, end int) {
	const longest = 32 << 10 // bytes of the writer's that may be run together before it
	text = text[:min(len(text), longest)]
	if strings.Contains(text, "--") {
		for _, match := range dashedTitle.FindAllStringSubmatchIndex(text, maxTried) {
			if isQuotationTitle(text[match[2]:match[3]]) || isOneLineHeader(text[match[1]:]) {
				return match[0], match[1]
			}
		}
	}
	if !strings.Contains(text, ":") || !hasClock(text) {
		return 0, 0
	}
	last := attributionEnd.FindStringIndex(text)
	if last == nil {
		return 0, 0
	}
	from := max(0, last[0]-maxAttribution)
	first := attributionStart.FindStringIndex(text[from:last[0]])
	if first == nil || !hasClock(text[from+first[0]:last[1]]) {
		return 0, 0
	}
	start = from + first[0]
	if strings.Trim(text[:start], " -") == "" {
		start = 0
	}
	return start, last[1]
}
