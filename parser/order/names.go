package order

import (
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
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
	g := r.begin(scene{board: r.board, pos: pos}, []string{text})
	defer r.idle.Put(g)
	g.limit = len(g.tokens)
	m, ok := g.loneUnit()
	if !ok {
		return adjudicator.Unit{}, fault
	}
	u := m.written()
	suits := func(p adjudicator.Province) bool {
		return g.suits(adjudicator.Unit{Type: u.Type, Place: adjudicator.Place{Province: p}})
	}
	places := narrow(m.name.places, suits)
	manned := narrow(places, func(p adjudicator.Province) bool { _, ok := g.actor(p); return ok })
	if len(manned) > 1 && slices.Contains(manned, m.name.owner) && (pos == nil || !g.occupied(m.name)) {
		manned = []adjudicator.Province{m.name.owner}
	}
	if len(manned) > 1 {
		fault.Candidates = slices.Clone(manned)
		return adjudicator.Unit{}, fault
	}
	u.Province = manned[0]
	return u, nil
}
