package inbound

import (
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// maxAnswer bounds the text of all answers to one mail, as it is sent. With line
// breaks, headers and a map they stay under 2 MB.
const maxAnswer = 1_400_000

// SentSize is at least the size of a paragraph in quoted-printable, less soft line
// breaks (RFC 2045 §6.7).
func SentSize(text string) int {
	size := len(text) + 4
	for i := range len(text) {
		if c := text[i]; c == '\n' || c == '=' || c > '~' {
			size += 2
		}
	}
	return size
}

// Room is how much more the answer can hold, by [SentSize].
func (r *Request) Room() int { return maxAnswer - r.handling.answered - r.Answer.size }

// fit counts the paragraphs of an answer against the mail's room. Past that it
// leaves out the long ones, and says so.
func (h *handling) fit(text []string) []string {
	const short = 2000
	fitting := slice.Filter(text, func(paragraph string) bool {
		size := SentSize(paragraph)
		fits := h.answered+size <= maxAnswer || size <= short && h.answered <= maxAnswer+50*short
		if fits {
			h.answered += size
		}
		return fits
	})
	if len(fitting) < len(text) {
		fitting = append(fitting, h.games.Service.Words.Text(wording.Of("too_long", struct{}{})))
	}
	return fitting
}
