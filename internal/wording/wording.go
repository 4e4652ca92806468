// Package wording joins the wordings of templates/mail to their data, and spells
// the dates and spans in them.
package wording

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/templates"
)

// A Name names a template of the folder templates/mail, less "mail.".
type Name string

// A Message is a wording with its data, not yet put into words.
type Message struct {
	Name Name
	text func(Words) string
}

// Of makes a message of a wording and its data.
func Of[Data any](name Name, data Data) Message {
	return Message{name, func(w Words) string {
		filled := data
		if f, ok := any(&filled).(*Facts); ok && f.Game == "" {
			f.Game, f.Phase = w.Game, cmp.Or(f.Phase, w.Phase)
		}
		return w.Set.Text(templates.Name("mail."+name), filled)
	}}
}

// Setting tells the value in force of one setting.
func Setting(name Name, settings record.Settings) Message {
	return Message{name, func(w Words) string { return w.Set.Text(templates.Name("setting."+name), settings) }}
}

// Verbatim makes a message of text that is worded already.
func Verbatim(text string) Message {
	return Message{text: func(Words) string { return text }}
}

// Words puts messages into words.
type Words struct {
	Set *templates.Set
	// Game and Phase go into the [Facts] that name no game.
	Game, Phase string
}

// Text words a message.
func (w Words) Text(m Message) string { return m.text(w) }

// Word words one of the wordings that take [Facts].
func (w Words) Word(name Name, f Facts) string { return w.Text(Of(name, f)) }

// A Reason is why an operation is refused, and names the wording that says so.
// Callers tell refusals apart with [errors.Is].
type Reason Name

func (r Reason) Error() string { return "refused: " + string(r) }

// A Refusal is a [Reason] with the data of its wording.
type Refusal struct{ Why Message }

// Refuse makes a [Refusal].
func Refuse[Data any](reason Reason, data Data) error { return Refusal{Of(Name(reason), data)} }

func (r Refusal) Error() string { return Reason(r.Why.Name).Error() }

// Unwrap returns the [Reason].
func (r Refusal) Unwrap() error { return Reason(r.Why.Name) }

// Why words a refusal, the judge's or a movemaker's. Any other error is a fault,
// for which it returns false.
func (w Words) Why(err error) (string, bool) {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return w.Text(refusal.Why), true
	}
	refusal, ok := errors.AsType[movemaker.Refusal](err)
	return string(refusal), ok
}

// Excerpt shortens a person's text to be quoted on one line.
func Excerpt(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit]) + "..."
}

// Paragraphs joins the texts that are not empty.
func Paragraphs(all ...string) string {
	return strings.Join(slice.Filter(all, func(p string) bool { return p != "" }), "\n\n")
}

// Indent keeps people's text from passing for a line of the judge's.
func Indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }
