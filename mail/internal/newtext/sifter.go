package newtext

import (
	"regexp"
	"slices"
	"strings"
)

// A sifter goes down a text and keeps what its sender has just written.
type sifter struct {
	header  Header
	lines   []line
	closing int // the last unquoted line that is our ClosingLine, or -1

	kept     []string
	cut      []string // what was left out on a guess
	inserted []string // lines in a mail of ours that the writer may have typed there
	passages passages

	weighed    int             // lines that were no quotation
	size       int             // of the kept lines that are not blank
	topics     map[string]bool // of the kept lines
	written    bool            // one of the kept lines is not blank
	instructed bool            // one of them looks like an instruction
	terse      bool            // one of them is an instruction and no more
	gap        bool            // something was left out since the last kept line
	signature  string          // the mark above the signature now passing, if one is
	inSection  bool            // a kept line has opened press or the like
	belowOurs  bool            // a mail of ours has been passed
	pasted     bool            // an unmarked quotation that is no mail of ours stood right below the new text
	adopted    bool            // a quote mark other than ">" is in use
}

// Sifted is a text with its lines sorted.
type Sifted struct {
	// Text is new, and Cut is what was left out of it on a guess.
	Text, Cut string
	// Quoting is Text with the quotations that its writer set between their own lines, if there are any.
	Quoting string
	// Abridged is set if the writer seems to want a quotation read that is in neither.
	Abridged bool
}

// Sift sorts the lines. It stops soon after [MaxText], and uses them up.
func (lines Lines) Sift(h Header) Sifted {
	weighBlockquotes(lines, h.Reply)
	s := sifter{header: h, lines: untangle(lines), topics: map[string]bool{}}
	markWrappedRests(s.lines)
	s.closing = lastClosing(s.lines)
	if i := firstInitialled(s.lines); i >= 0 && h.Reply {
		s.adoptMark(i)
	}
	for i := 0; i < len(s.lines) && s.size <= MaxText; {
		i = s.step(i)
	}
	text := joined(s.kept)
	if len(s.inserted) > 0 && !s.terse && (!s.written || pointsBelow(text)) {
		s.cut = append(s.cut, s.inserted...)
	}
	p := &s.passages
	leftOut := p.ended && p.passed || p.open != nil
	return Sifted{text, joined(s.cut), p.among(s.kept), p.dropped || leftOut && (!h.Reply || s.pasted || pointsBelow(text))}
}

// step deals with line i and whatever it opens, and returns the next line to look at.
func (s *sifter) step(i int) int {
	l := s.lines[i]
	if l.divider && s.repeatsBelow(i+1) {
		s.gap, s.signature = true, ""
		return s.unmarkedEnd(introduction{end: i + 1}, nextWritten(s.lines, i+1))
	}
	if l.divider {
		return i + 1
	}
	if l.blank() {
		if !s.gap && s.signature == "" {
			s.kept = append(s.kept, "")
		}
		return i + 1
	}
	if end := s.quotationEnd(i); end > i {
		s.passages.pass(l, s.written, s.header.Reply)
		// A signature may stand above a quotation, and answers below it.
		s.gap, s.signature = true, ""
		return end
	}
	if end := armourEnd(s.lines, i); end > i {
		s.gap = true
		return end
	}
	if s.weighed++; s.weighed <= maxWeighed {
		if end := bannerEnd(s.lines, i, !s.written); end > i {
			s.gap = true
			s.cutLines(s.lines[i:end])
			return end
		}
		if s.signature == "" && s.opensSignature(i) {
			s.signature = l.text
		}
	}
	switch {
	case s.signature != "":
		s.gap = true
		s.passSignature(i)
	case isFooter(l.text):
		s.gap = true
	case s.written:
		s.keep(l.text)
	default:
		s.keep(bannerTag.ReplaceAllString(l.text, ""))
	}
	return i + 1
}

func (s *sifter) keep(text string) {
	if s.gap {
		s.closeParagraph()
		s.passages.resume(len(s.kept))
	}
	s.kept, s.written = append(s.kept, text), true
	if s.size += len(text); s.weighed > maxWeighed {
		return
	}
	s.instructed = s.instructed || looksLikeInstruction(text)
	terse := isTerse(text)
	s.terse = s.terse || terse
	// Press, and orders for another phase, name the same units again.
	if s.inSection = s.inSection || sectionStart.MatchString(text); s.inSection {
		clear(s.topics)
	} else if about := terseTopic(text); terse && about != "" {
		s.topics[about] = true
	}
}

func (s *sifter) cutLines(lines []line) {
	for _, l := range lines {
		s.cut = append(s.cut, l.text)
	}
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
		if l.guessed {
			s.cut = append(s.cut, l.text)
		}
		s.belowOurs = s.belowOurs || strings.HasSuffix(l.text, ClosingLine)
		return i + 1
	case isOpening(l.text) && s.closing < i && !sureOpening.MatchString(l.text):
		s.cutLines(s.lines[i:])
		return len(s.lines)
	case isOpening(l.text):
		return s.unmarkedEnd(introduction{end: i}, i)
	}
	intro := introductionAt(s.lines, i)
	if intro.likely && !s.written && s.closing < i {
		return i
	}
	if intro.end == i && s.weighed <= maxWeighed {
		intro = s.bareIntroductionAt(i)
	}
	if intro.end == i {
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
	author := s.authorOf(intro)
	// A header above marked lines may equally be that of an earlier inline
	// reply, whose old orders stand unmarked between them.
	earlierInline := intro.header && (author == theWriter && s.written ||
		author != theJudge && s.instructed && !isOpening(s.lines[first].unmarked()))
	switch {
	case s.lines[first].quoted && !earlierInline:
		return first
	case !intro.sure && !s.opensEarlierMail(intro, first):
		return i
	case s.isTypedBelow(intro, first):
		return first
	case !intro.sure && intro.author == "" && !isRule(s.lines[i].text): // a divider, which may be a sentence
		s.cutLines(s.lines[i:intro.end])
	}
	if !s.passages.passed && s.written && author != theWriter {
		top := nextWritten(s.lines, bannerEnd(s.lines, first, true))
		s.pasted = top == len(s.lines) || !isOpening(s.lines[top].unmarked())
	}
	return s.unmarkedEnd(intro, first)
}

// nextQuotation finds the first line from i on that is or introduces quoted
// text, and reports whether it is an introduction.
func nextQuotation(lines []line, i int) (int, bool) {
	for last := i + maxWeighed; i < len(lines); i++ {
		if lines[i].quoted || isOpening(lines[i].text) {
			return i, false
		}
		if i < last && introductionAt(lines, i).sure {
			return i, true
		}
	}
	return i, false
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
