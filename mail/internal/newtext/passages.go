package newtext

import (
	"slices"
	"strings"

	"pbem.example/judge/mail/internal/address"
)

// People quote on purpose too: they paste another's words into a letter, or type their
// answers into the mail that they reply to.

// maxPassages is how many bytes of such quotations one text keeps.
const maxPassages = 16 << 10

// A passage is a run of quoted lines between lines of the writer's.
type passage struct {
	at    int // the kept line that follows it
	lines []string
}

// passages gathers those of a text. They end at the first sign of the mail that is
// being answered, which may hold the writer's secrets.
type passages struct {
	all  []passage
	open []string // the quoted lines since the last kept one
	size int
	// ended is set from that sign on. passed is set if any quotation stood below kept
	// text, and dropped if kept text went on below one that is no passage.
	ended, passed, dropped bool
}

// pass notes the line that opens a quotation, and whether the writer has written anything above it.
func (p *passages) pass(l line, written, reply bool) {
	p.passed, p.size = p.passed || written, p.size+len(l.text)
	switch {
	case p.ended, !written, !l.quoted, l.guessed, p.size > maxPassages, mayBeAnswered(l.unmarked(), reply):
		p.ended = true
	case strings.HasPrefix(l.text, ">"):
		p.open = append(p.open, l.text)
	default:
		p.open = append(p.open, "> "+l.text)
	}
}

// resume notes that the writer goes on, at an index of the kept lines.
func (p *passages) resume(at int) {
	if p.dropped = p.dropped || p.ended && p.passed; !p.ended && p.open != nil {
		p.all = append(p.all, passage{at, p.open})
	}
	p.open = nil
}

// among returns kept lines with the passages in their places, or "" if there are none.
func (p *passages) among(kept []string) string {
	if p.all == nil {
		return ""
	}
	kept = slices.Clone(kept)
	for _, each := range slices.Backward(p.all) {
		kept = slices.Insert(kept, each.at, append(each.lines, "")...)
	}
	return joined(kept)
}

func joined(lines []string) string { return strings.Trim(strings.Join(lines, "\n"), "\n") }

// mayBeAnswered reports whether a quoted line may be from a mail of ours, or in a reply from the writer's orders.
func mayBeAnswered(text string, reply bool) bool {
	return isOpening(text) || text == ClosingLine || looksListed([]line{{text: text}}) || reply && (isTerse(text) || text != strings.ToLower(text) && text == strings.ToUpper(text) || address.AnyIn(text))
}
