package order

import (
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/syntax"
)

// NameError says that a text names no province, or could name several.
type NameError struct {
	Text       string
	Candidates []adjudicator.Province // empty if the name is unknown
}

// Error says which of the two it is.
func (e *NameError) Error() string {
	if len(e.Candidates) == 0 {
		return fmt.Sprintf("%q names no province", e.Text)
	}
	return fmt.Sprintf("%q could mean any of %d provinces", e.Text, len(e.Candidates))
}

// longestName bounds the text of a single name or unit.
const longestName = 200

// Province reads one province, or a unit in one: "Paris", "A Par", "my fleet in
// the Channel". A name that fits several means the one with a unit in it, unless
// pos is nil. The error is a [*NameError].
func (r *Reader) Province(pos *adjudicator.Position, text string) (adjudicator.Province, error) {
	u, err := r.unit(pos, text)
	return u.Province, err
}

// Unit reads "[power] [unit type] province", such as "French army Paris", "F Nth"
// or "Munich". What was left out is zero. The error is a [*NameError].
func (r *Reader) Unit(text string) (adjudicator.Unit, error) { return r.unit(nil, text) }

func (r *Reader) unit(pos *adjudicator.Position, text string) (adjudicator.Unit, error) {
	fault := &NameError{Text: strings.TrimSpace(text)}
	if len(text) > longestName {
		return adjudicator.Unit{}, fault
	}
	g := r.begin(scene.Scene{Board: r.board, Pos: pos}, []string{text})
	defer r.idle.Put(g)
	m, ok := syntax.LoneUnit(&g.scene, &g.text)
	if !ok {
		return adjudicator.Unit{}, fault
	}
	u := m.Written()
	suits := func(p adjudicator.Province) bool {
		return g.scene.Suits(adjudicator.Unit{Type: u.Type, Place: adjudicator.Place{Province: p}})
	}
	places := narrow(m.Name.Word.Places, suits)
	manned := narrow(places, func(p adjudicator.Province) bool { _, ok := g.scene.Actor(p); return ok })
	if len(manned) > 1 && slices.Contains(manned, m.Name.Word.Owner) && (pos == nil || !g.scene.Occupied(m.Name)) {
		manned = []adjudicator.Province{m.Name.Word.Owner}
	}
	if len(manned) > 1 {
		fault.Candidates = slices.Clone(manned)
		return adjudicator.Unit{}, fault
	}
	u.Province = manned[0]
	return u, nil
}
