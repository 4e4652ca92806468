package newtext

import (
	"slices"
	"strings"
)

// weighBlockquotes marks as quoted each blockquote that is not the writer's own
// way of setting text off. One that calls itself a citation is marked already.
func weighBlockquotes(lines []line, reply bool) {
	if !slices.ContainsFunc(lines, inBlockquote) {
		return
	}
	topics := map[string]bool{} // of the text outside
	lastSign := -1              // the last line that shows a real quotation
	above := true               // any quotation without marks
	for i, l := range lines {
		if l.frame == unframed && (l.text == quotationTitle || isOpening(l.text)) {
			above = false
		}
		if l.quoted || isOurs(l) {
			lastSign = i
		} else if l.frame == unframed && above && i < maxWeighed {
			topics[topic(l.text)] = true
		}
	}
	delete(topics, "")
	repeats := func(l line) bool { return topics[topic(l.text)] }

	var (
		quoting frame // that of an earlier blockquote that was a quotation
		inOurs  bool  // a mail of ours has opened, and not closed
	)
	for i, count := 0, 0; i < len(lines); i++ {
		if !inBlockquote(lines[i]) {
			continue
		}
		kind, end := lines[i].frame, i+1
		for end < len(lines) && (lines[end].frame == kind || lines[end].blank()) {
			end++
		}
		block := lines[i:end]
		ours := inOurs || slices.ContainsFunc(block, isOurs) || looksListed(block)
		for _, l := range block {
			inOurs = (inOurs || isOpening(l.text)) && !strings.Contains(l.text, "mail ::")
		}
		count++
		switch {
		case ours, quoting == barred && kind == barred:
			markQuoted(block, false)
			quoting = kind
		case count <= maxTried && isIntroduced(lines, i):
			markQuoted(block, kind == indented && len(topics) == 0 && lastSign < i)
			quoting = kind
		case count > maxTried, quoting == kind && lastSign < 0, kind == barred && reply && lastSign < i && !isAnnounced(lines, i),
			slices.ContainsFunc(block, repeats):
			markQuoted(block, true)
		}
		i = end - 1
	}
}

func inBlockquote(l line) bool { return l.frame == indented || l.frame == barred }

// isOurs reports the first or the last line of a mail of ours.
func isOurs(l line) bool {
	_, _, closes := cutClosing(l.text)
	return closes || isOpening(l.text)
}

// isAnnounced reports a colon at the end of the text above line i.
func isAnnounced(lines []line, i int) bool {
	for _, l := range slices.Backward(lines[:i]) {
		if !l.blank() {
			return strings.HasSuffix(l.text, ":")
		}
	}
	return false
}

// isIntroduced reports an introduction that starts at line i, or ends just above it.
func isIntroduced(lines []line, i int) bool {
	for start := i; start >= max(0, i-maxHeaderLines); start-- {
		if end := introductionAt(lines, start).end; end > start && nextWritten(lines, end) >= i {
			return true
		}
	}
	return false
}
