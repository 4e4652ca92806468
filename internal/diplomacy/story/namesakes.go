package story

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	adj "pbem.example/judge/adjudicator"
)

// namesakes lists the event's powers that bear the name of a province, as on a
// board where every centre is a power.
func (e event) namesakes() (names []string) {
	for _, p := range append(list[power]{e.Power, e.Rival}, e.Powers...) {
		if p.id != adj.NoPower && p.namedAfterHome() {
			names = append(names, p.String())
		}
	}
	return names
}

// repeatsName reports whether a sentence of the text has one of the names twice, as in
// "London fell, and with it fell London".
func repeatsName(text string, names []string) bool {
	for sentence := range strings.SplitSeq(text, ". ") {
		for _, name := range names {
			times := 0
			for _, after := range strings.Split(sentence, name)[1:] {
				next, _ := utf8.DecodeRuneInString(after)
				times += count(!unicode.IsLetter(next)) // "Londoner" is another word
			}
			if times > 1 {
				return true
			}
		}
	}
	return false
}

// qualified has each place that shares its name with a power of the event print as
// "the province of London".
func (e event) qualified() event {
	if names := e.namesakes(); len(names) > 0 {
		qualify := func(p place) place {
			p.qualified = p.id != adj.NoProvince && slices.Contains(names, p.Bare())
			return p
		}
		e.Place, e.Places = qualify(e.Place), slices.Clone(e.Places)
		for i, p := range e.Places {
			e.Places[i] = qualify(p)
		}
	}
	return e.withQualifiedParts()
}

// withQualifiedParts is for clauses, which have no other phrasing to turn to.
func (e event) withQualifiedParts() event {
	e.Parts = slices.Clone(e.Parts)
	for i, part := range e.Parts {
		e.Parts[i] = part.qualified()
	}
	return e
}
