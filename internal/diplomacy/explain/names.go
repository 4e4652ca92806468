package explain

import (
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/templates"
)

// A Voice words things about one position, for one reader.
type Voice struct {
	Words    *templates.Set
	Position *adj.Position
	Rules    adj.Rules
	// Reader is the power whose units are "yours", or NoPower for the public.
	Reader adj.Power
}

// A Unit prints in a template as "the French army in Paris".
type Unit struct {
	Yours     bool
	Adjective string
	Type      string
	In        string
	words     *templates.Set
}

func (u Unit) String() string { return u.words.Text("diplomacy.unit", u) }

func (v Voice) unit(u adj.Unit) Unit {
	b := v.Position.Board
	named := Unit{Yours: u.Power == v.Reader && u.Power != adj.NoPower, Type: u.Type.Name(), In: In(b, u.Province), words: v.Words}
	if u.Power != adj.NoPower {
		named.Adjective = b.Adjective(u.Power)
	}
	return named
}

// orderedUnit gives the unit that an order names, whatever it was called.
func (v Voice) orderedUnit(o adj.Order) adj.Unit {
	if o.Kind == adj.Build {
		o.Unit.Power = o.Power
		return o.Unit
	}
	if d, ok := v.Position.DislodgedAt(o.Unit.Province); ok {
		return d.Unit
	}
	return v.standing(o.Unit)
}

func (v Voice) standing(called adj.Unit) adj.Unit {
	if u, ok := v.Position.UnitAt(called.Province); ok {
		return u
	}
	return called
}

// In names a province inside a sentence: "Paris", "the North Sea".
func In(b *adj.Board, p adj.Province) string { return At(b, adj.Place{Province: p}) }

// At is [In] with a coast: "Spain (north coast)".
func At(b *adj.Board, at adj.Place) string {
	if at.Province == adj.NoProvince {
		return ""
	}
	name := b.PlaceName(at)
	if b.Terrain(at.Province) == adj.Sea && !strings.HasPrefix(strings.ToLower(name), "the ") {
		return "the " + name
	}
	return name
}

// Each names every item of a list on a board, with [In] or [At].
func Each[T any](b *adj.Board, items []T, name func(*adj.Board, T) string) []string {
	return slice.Map(items, func(item T) string { return name(b, item) })
}

// PhaseName gives a name such as "Spring 1901" or "Fall 1901 retreats".
func PhaseName(words *templates.Set, p adj.Phase) string {
	return words.Text("diplomacy.phase", struct {
		Season, Kind string
		Year         int
	}{p.Season.String(), p.Kind.String(), p.Year})
}
