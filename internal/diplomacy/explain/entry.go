package explain

import (
	"slices"
	"strings"
	"unicode"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

// entryFacts is what the wordings of templates/diplomacy/reading.tmpl get.
type entryFacts struct {
	Heading    string
	Text, Word string
	Provinces  []string
	Candidates []string
	Typos      []order.Typo
	Read       string
}

// Entry words what a writer should know about a stretch of their text: why it
// is no order, or which typos were corrected. It gives "" for chat and for an
// order that was read as it stood.
func (v Voice) Entry(e *order.Entry) string {
	if e.Problem == order.NoProblem && len(e.Typos) == 0 {
		return ""
	}
	b := v.Position.Board
	f := entryFacts{
		Text: Excerpt(e.Text), Word: Excerpt(e.Word), Heading: Excerpt(e.Heading), Typos: e.Typos, Read: b.FormatOrder(e.Read),
		Provinces: Each(b, e.Provinces, (*adj.Board).ProvinceName), Candidates: Each(b, e.Candidates, quotedWords),
	}
	f.Candidates = slices.DeleteFunc(f.Candidates, func(c string) bool { return c == "" })
	if e.Problem == order.NoProblem {
		return v.Words.Text("diplomacy.typos", f)
	}
	name := templates.Name("diplomacy.problem." + e.Problem.String())
	if !v.Words.Has(name) {
		name = "diplomacy.problem"
	}
	return v.Words.Text(name, f)
}

// quotedWords gives an order as a newcomer can read it, or "" if it has no words.
func quotedWords(b *adj.Board, o adj.Order) string {
	if words := order.Words(b, o); words != "" {
		return `"` + words + `"`
	}
	return ""
}

const longestExcerpt = 100

// Excerpt makes a person's text fit to be quoted: one short line, without
// control characters.
func Excerpt(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
	if len(text) > longestExcerpt {
		return strings.ToValidUTF8(text[:longestExcerpt], "") + "..."
	}
	return text
}
