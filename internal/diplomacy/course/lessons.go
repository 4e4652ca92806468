package course

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/diplomacy/notation"
)

// A lesson is a small position with one thing to do. Its name is stored, and names
// its wordings in templates/course.
type lesson struct {
	name   string
	start  notation.Position
	rival  []string // the orders of the rival
	answer []string
	solved func(after notation.Position) bool
}

// The powers of the learner and the rival, as a [notation.Position] has them.
const (
	french = "FRANCE"
	german = "GERMANY"
)

func lessons() []lesson {
	beaten := position("F1901R", nil, []string{"A BUR", "A RUH"})
	beaten.Retreats = map[string]map[string][]string{french: {"A BUR": {"BEL", "GAS", "MAR", "PAR", "PIC"}}}
	winter := position("W1901A", []string{"A BEL", "A PAR", "A GAS"}, nil)
	winter.Centers[french] = append(winter.Centers[french], "BEL")
	return []lesson{{
		name:   "move",
		start:  position("S1901M", []string{"A PAR"}, nil),
		answer: []string{"Paris to Burgundy"},
		solved: has("A BUR"),
	}, {
		name:   "bounce",
		start:  position("S1901M", []string{"A MAR"}, []string{"A MUN"}),
		rival:  []string{"A MUN - BUR"},
		answer: []string{"Marseilles to Burgundy"},
		solved: func(after notation.Position) bool { return !slices.Contains(after.Units[german], "A BUR") },
	}, {
		name:   "support",
		start:  position("S1901M", []string{"A MAR", "A PAR"}, []string{"A BUR"}),
		rival:  []string{"A BUR H"},
		answer: []string{"Paris to Burgundy", "Marseilles supports Paris to Burgundy"},
		solved: has("A BUR"),
	}, {
		name:   "cut",
		start:  position("S1901M", []string{"A MAR", "A PAR", "F ENG"}, []string{"A BEL", "A BUR"}),
		rival:  []string{"A BUR H", "A BEL S A BUR"},
		answer: []string{"Paris to Burgundy", "Marseilles supports Paris to Burgundy", "English Channel to Belgium"},
		solved: has("A BUR"),
	}, {
		name:   "convoy",
		start:  position("S1901M", []string{"A BRE", "F ENG"}, nil),
		answer: []string{"Brest to London", "English Channel convoys Brest to London"},
		solved: has("A LON"),
	}, {
		name:   "retreat",
		start:  beaten,
		answer: []string{"Burgundy retreats to Belgium"},
		solved: has("A BEL"),
	}, {
		name:   "build",
		start:  winter,
		answer: []string{"Build a fleet in Brest"},
		solved: has("F "),
	}}
}

func position(phase string, own, rival []string) notation.Position {
	return notation.Position{
		Phase:   phase,
		Units:   map[string][]string{french: own, german: rival},
		Centers: map[string][]string{french: {"BRE", "MAR", "PAR"}, german: {"BER", "KIE", "MUN"}},
	}
}

// has wants a unit of the learner's whose notation begins so.
func has(unit string) func(notation.Position) bool {
	return func(after notation.Position) bool {
		return slices.ContainsFunc(after.Units[french], func(own string) bool { return strings.HasPrefix(own, unit) })
	}
}
