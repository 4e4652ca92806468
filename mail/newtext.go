package mail

import (
	"regexp"
	"slices"
	"strings"
)

// A sifter goes down a text and keeps what its sender has just written.
type sifter struct {
	message *Message
	lines   []line
	closing int // the last unquoted line that is our ClosingLine, or -1

	kept       []string
	written    bool // one of the kept lines is not blank
	instructed bool // one of the kept lines has the shape of an instruction
	gap        bool // something was dropped since the last kept line
	signature  bool // the lines now passing are a signature
	quotes     bool // the text is known to hold a quotation
	adopted    bool // a quote mark other than ">" is in use
}

func newText(lines []line, m *Message) string {
	s := sifter{message: m, lines: untangle(lines)}
	s.closing = lastClosing(s.lines)
	if i := firstInitialled(s.lines); i >= 0 && m.Reply {
		s.adoptMark(i)
	}
	for i := 0; i < len(s.lines); {
		i = s.step(i)
	}
	return strings.Trim(strings.Join(s.kept, "\n"), "\n")
}

// step deals with line i and whatever it opens, and returns the next line to look at.
func (s *sifter) step(i int) int {
	l := s.lines[i]
	if l.blank() {
		if !s.gap && !s.signature {
			s.kept = append(s.kept, "")
		}
		return i + 1
	}
	if end := s.quotationEnd(i); end > i {
		// A signature may stand above a quotation, and answers below it.
		s.gap, s.quotes, s.signature = true, true, false
		return end
	}
	if end := armourEnd(s.lines, i); end > i {
		s.gap = true
		return end
	}
	if s.signature = s.signature || s.opensSignature(i); s.signature || isFooter(l.text) {
		s.gap = true
		return i + 1
	}
	if s.gap {
		s.closeParagraph()
	}
	s.kept, s.written = append(s.kept, l.text), true
	s.instructed = s.instructed || looksLikeInstruction(l.text)
	return i + 1
}

// closeParagraph leaves one blank line where something was dropped, so that
// the lines on either side are not taken for one wrapped line.
func (s *sifter) closeParagraph() {
	for len(s.kept) > 0 && s.kept[len(s.kept)-1] == "" {
		s.kept = s.kept[:len(s.kept)-1]
	}
	s.kept, s.gap = append(s.kept, ""), false
}

// quotationEnd returns the line after the quotation that starts at i, or i if none does.
func (s *sifter) quotationEnd(i int) int {
	switch l := s.lines[i]; {
	case l.quoted, l.text == ClosingLine:
		return i + 1
	case isOpening(l.text):
		return s.unmarkedEnd(i)
	}
	intro := introductionAt(s.lines, i)
	if intro.likely && !s.written && s.closing < i {
		return i
	}
	if intro.end == i {
		if s.isBareRule(i) {
			return len(s.lines)
		}
		return i
	}

	first := nextWritten(s.lines, intro.end)
	if first == len(s.lines) {
		if intro.sure {
			return first
		}
		return i
	}
	s.adoptMark(first)
	// A header above marked lines may equally be that of an earlier inline
	// reply, whose old orders stand unmarked between them.
	if s.lines[first].quoted && (!intro.header || !s.instructed || isOpening(s.lines[first].unmarked())) {
		return first
	}
	if !intro.sure {
		return i
	}
	next, introduced := nextQuotation(s.lines, first)
	switch {
	case next < len(s.lines) && s.lines[next].quoted && !intro.header:
		return first // the answer was typed between the attribution and its quotation
	case introduced && s.instructed:
		return len(s.lines) // what follows our mail here is part of the mail that quoted it
	}
	return s.unmarkedEnd(i)
}

// unmarkedEnd returns the end of a quotation that has no marks of its own.
func (s *sifter) unmarkedEnd(i int) int {
	if s.closing >= i {
		return s.closing + 1
	}
	return len(s.lines)
}

// nextQuotation finds the first line from i on that is or introduces quoted
// text, and reports whether it is an introduction.
func nextQuotation(lines []line, i int) (int, bool) {
	for ; i < len(lines); i++ {
		if lines[i].quoted || isOpening(lines[i].text) {
			return i, false
		}
		if introductionAt(lines, i).sure {
			return i, true
		}
	}
	return i, false
}

// isBareRule reports a row of underscores that opens a quotation with no
// header. People also rule off their own text, so it counts only in a reply
// that has given instructions above it and quotes nothing in any other way.
func (s *sifter) isBareRule(i int) bool {
	const shortest = 20
	text := strings.TrimSpace(s.lines[i].text)
	if len(text) < shortest || strings.Trim(text, "_") != "" || !s.message.Reply || !s.instructed || s.quotes {
		return false
	}
	next, _ := nextQuotation(s.lines, i+1)
	s.quotes = next < len(s.lines)
	return !s.quotes
}

var otherMark = regexp.MustCompile(`^\s*(?:\||\pL{1,12}>)`)

// adoptMark takes a "|" or "Name>" that opens line i for the mail's quote
// mark, as Emacs and The Bat! would have it.
func (s *sifter) adoptMark(i int) {
	mark := strings.TrimSpace(otherMark.FindString(s.lines[i].text))
	if mark == "" || s.adopted {
		return
	}
	s.adopted = true
	for ; i < len(s.lines); i++ {
		if strings.HasPrefix(strings.TrimSpace(s.lines[i].text), mark) {
			s.lines[i].quoted = true
		}
	}
	s.closing = lastClosing(s.lines)
}

// firstInitialled finds the first of two lines running that open with the same "AB> ".
func firstInitialled(lines []line) int {
	for i := 1; i < len(lines); i++ {
		mark, _, found := strings.Cut(lines[i].text[:min(len(lines[i].text), len("ABC>"))], ">")
		if found && mark != "" && strings.HasPrefix(lines[i-1].text, mark+"> ") && otherMark.MatchString(lines[i].text) {
			return i - 1
		}
	}
	return -1
}

func lastClosing(lines []line) int {
	for i, l := range slices.Backward(lines) {
		if !l.quoted && l.text == ClosingLine {
			return i
		}
	}
	return -1
}

// isOpening reports the first line of a mail of ours. An aside in press, such
// as ":: bows ::", is not one.
func isOpening(text string) bool {
	text = strings.TrimLeft(text, " \t*")
	rest, ok := strings.CutPrefix(text, OpeningMark)
	aside := strings.HasSuffix(rest, "::") && rest[0] >= 'a' && rest[0] <= 'z'
	return ok && !aside && text != ClosingLine
}
