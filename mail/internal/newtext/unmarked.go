package newtext

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/mail/internal/address"
)

// An author is whose mail an introduction announces.
type author int

const (
	someoneElse author = iota
	theWriter
	theJudge
)

func (s *sifter) authorOf(intro introduction) author {
	h, text := s.header, strings.ToLower(intro.author)
	addresses := address.AllIn(text)
	switch {
	case slices.Contains(addresses, h.From):
		return theWriter
	case slices.ContainsFunc(h.Recipients[:min(len(h.Recipients), maxTried)], func(to string) bool { return slices.Contains(addresses, to) }):
		return theJudge
	case len(addresses) == 0 && h.isNamedIn(text):
		return theWriter
	case strings.Contains(text, "judge"):
		return theJudge
	}
	return someoneElse
}

// bareIntroductionAt reads what may introduce a quotation and has no words that
// say so: a divider above instructions that repeat those kept, or a time and a
// name on one line or two.
func (s *sifter) bareIntroductionAt(i int) introduction {
	const longest = 120 // bytes
	text := strings.TrimSpace(s.lines[i].text)
	if len(s.topics) > 0 && len(text) <= longest && isDivider(text) && s.repeatsBelow(i+1) {
		return introduction{end: i + 1}
	}
	end := i + 1
	if end < len(s.lines) && !hasClock(text) && hasClock(s.lines[end].text) && !s.lines[end].quoted && s.header.StartsWithName(text) {
		text, end = text+" "+s.lines[end].text, end+1
	}
	intro := introduction{end: end, author: text}
	if len(text) > longest || !hasClock(text) || startsWithCapitals(text) || !stampStart.MatchString(text) && !s.header.StartsWithName(text) ||
		!yearOrDate.MatchString(text) && !address.AnyIn(text) && !hasWritingVerb(text) || s.authorOf(intro) == someoneElse {
		return introduction{end: i}
	}
	return intro
}

// isDivider reports a rule, a title, or a line with any one sign of an attribution or a header.
func isDivider(text string) bool {
	ruled := len(text)-len(strings.TrimLeft(text, "-=_*~")) >= len("---")
	return topic(text) == "" && !startsWithCapitals(text) && (ruled || isQuotationTitle(text) || senderLabels[label(text)] ||
		hasClock(text) || address.AnyIn(text) || yearOrDate.MatchString(text) || hasWritingVerb(text))
}

// repeatsBelow reports whether the text from line i on soon comes to a topic of the kept lines.
func (s *sifter) repeatsBelow(i int) bool {
	const soon = 4 // lines, for a greeting or the rest of a header
	if len(s.topics) == 0 || s.weighed > maxWeighed {
		return false
	}
	for range soon {
		i = nextWritten(s.lines, i)
		if i == len(s.lines) || s.lines[i].quoted || isOpening(s.lines[i].text) || sectionStart.MatchString(s.lines[i].text) || introductionAt(s.lines, i).sure {
			return false
		}
		if about := topic(s.lines[i].text); about != "" {
			return s.topics[about]
		}
		i++
	}
	return false
}

// stampStart is a line that comes to a number or an address within four words.
var stampStart = regexp.MustCompile(`^(?:\S+ +){0,3}\S*[\d@]`)

// opensEarlierMail weighs an introduction that is not sure, above text without marks.
func (s *sifter) opensEarlierMail(intro introduction, first int) bool {
	author := s.authorOf(intro)
	return s.repeatsBelow(first) || author != someoneElse && isOpening(s.lines[first].text) ||
		s.header.Reply && s.written && (author == theWriter && (hasWritingVerb(intro.author) || stampStart.MatchString(intro.author) || s.terse) ||
			author == theJudge && s.terse && hasClock(intro.author))
}

// isTypedBelow reports that the text below a sure introduction is the writer's:
// they typed above the quotation, or in its place.
func (s *sifter) isTypedBelow(intro introduction, first int) bool {
	author := s.authorOf(intro)
	next, introduced := nextQuotation(s.lines, first)
	typed := s.lines[first:min(next, first+maxWeighed)]
	if !intro.sure || author == theWriter || len(typed) == 0 {
		return false
	}
	if next < len(s.lines) && s.lines[next].quoted && !intro.header && typed[0].frame != boxed {
		return true
	}
	// Every mail of the judge's has its opening, so text without one is not from it.
	if author != theJudge || s.terse || looksListed(typed) || s.closing >= first && s.closing < next {
		return false
	}
	alone := next == len(s.lines) || introduced
	return !s.written && alone || slices.ContainsFunc(typed, func(l line) bool {
		// Under a header, with words above it, capitals may be what was forwarded.
		return looksTyped(strings.TrimSuffix(l.text, ".")) && (!s.written || !intro.header || l.text != strings.ToUpper(l.text))
	})
}

// unmarkedEnd passes over a quotation that has no marks of its own, and returns
// its end. Where the writer may have typed in it, that text is cut.
func (s *sifter) unmarkedEnd(intro introduction, first int) int {
	author := s.authorOf(intro)
	top := s.lines[first].text
	replaced := s.topics[topic(top)] && top == strings.ToUpper(top) // as the judge lists what is on file
	// An earlier mail needs no look if it is part of a thread, or new instructions stand above it.
	settled := intro.sure && (author != theJudge && s.written && s.belowOurs || replaced ||
		s.terse && !intro.likely && (author == theWriter || author == someoneElse && intro.header))
	// What follows a mail of ours is new, unless it is part of a mail that quoted ours.
	nested := author == theWriter
	older := false // the lines now passing are under a further introduction
	inBox := s.lines[first].frame == boxed

	next, _ := nextQuotation(s.lines, first)
	i := first
	if next > first && (s.closing >= first && s.closing < next || author != theWriter && looksListed(s.lines[first:next])) {
		i = s.ourMailEnd(first, true) // its opening was deleted
	}
	for ; i < len(s.lines); i++ {
		l := s.lines[i]
		switch {
		case s.closing >= first && i == s.closing+1 && (!nested || !s.written),
			inBox && l.frame == unframed && !l.blank() && i > s.closing:
			return i
		case s.closing >= first && i == s.closing+1:
			older = false
		}
		switch {
		case l.quoted, l.text == ClosingLine:
		case isOpening(l.text):
			i = s.ourMailEnd(i, !nested && !s.belowOurs) - 1
		case older:
		default:
			further := introduction{}
			if i < first+maxWeighed {
				further = introductionAt(s.lines, i)
			}
			if further.sure {
				older, nested = s.authorOf(further) != theJudge, true
				i = further.end - 1
			} else if !settled {
				s.cut = append(s.cut, l.text)
			}
		}
	}
	return i
}

// ourMailEnd returns the line after the mail of ours that starts at line i. If
// it is the one being answered, it is searched for what the writer typed in it.
func (s *sifter) ourMailEnd(i int, answered bool) int {
	end, inBox := i, s.lines[i].frame == boxed
	for end < len(s.lines) && s.lines[end].text != ClosingLine && (!inBox || s.lines[end].frame != unframed || s.lines[end].blank() || end < s.closing) {
		end++
	}
	s.belowOurs = true
	ours, closed := s.lines[i:end], end < len(s.lines) && s.lines[end].text == ClosingLine
	if answered && !relaysPress.MatchString(s.lines[i].text) {
		if found := s.insertions(ours, closed); closed || !isOpening(ours[0].text) && s.terse {
			s.inserted = append(s.inserted, found...)
		} else { // the writer has been at it
			s.cut = append(s.cut, found...)
		}
	}
	if closed {
		end++
	}
	return end
}

// relaysPress is the opening of a mail whose lines are a person's, and so may look typed.
var relaysPress = regexp.MustCompile(`\b(?:press|broadcast)\b`)

// insertions returns what in a mail of ours the judge would not have written: a
// terse line without punctuation, such a text after the end of a line, and what
// follows the "[Name]" with which Outlook marks a comment.
func (s *sifter) insertions(ours []line, whole bool) []string {
	width := 0
	if !whole {
		width = narrowestWrap // its longest line may be gone
	}
	for _, l := range ours {
		width = max(width, len(l.text))
	}
	wraps := func(i int) bool { // line i goes on in the next
		return width <= widestWrap && i >= 0 && i+1 < len(ours) && ours[i+1].text != "" && overflows(ours[i].text, ours[i+1].text, width)
	}
	var found []string
	examples := false // as HELP has them: a paragraph below one that ends in a colon
	for i, l := range ours[:min(len(ours), maxWeighed)] {
		if l.text == "" && i > 0 && ours[i-1].text != "" {
			examples = strings.HasSuffix(ours[i-1].text, ":")
		}
		if l.quoted || isOpening(l.text) || examples {
			continue
		}
		text := l.text
		if tag, comment, ok := strings.Cut(text, "] "); ok && strings.Contains(tag, "[") && s.header.StartsWithName(tag[strings.LastIndexByte(tag, '['):]) {
			s.cut = append(s.cut, comment)
			continue
		}
		if at := max(strings.LastIndex(text, ") "), strings.LastIndex(text, ". ")); at >= len("10.") {
			text = strings.TrimLeft(text[at+1:], " -=<>")
		} else if wraps(i-1) && !endsSentence(ours[i-1].text) {
			continue
		}
		command := startsWithCapitals(text) && !strings.Contains(text, "-") // as HELP lists them
		if !wraps(i) && !command && !strings.HasPrefix(text, "- ") && looksTyped(text) {
			found = append(found, strings.TrimSpace(text))
		}
	}
	return found
}

var pointingWords = regexp.MustCompile(`(?i)\b(?:below|in-?line|interleaved|in (?:red|blue|green|bold|caps|the text|your (?:e-?mail|mail|message|text))|` +
	`unten|dessous|abajo|abaixo|sotto|hieronder)\b|:$`)

// pointsBelow reports a short text such as "See my answers below".
func pointsBelow(text string) bool {
	const longest = 1000 // bytes
	return pointingWords.MatchString(text[:min(len(text), longest)])
}
