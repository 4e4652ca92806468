package syntax

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// Draft is an order whose names are not yet settled.
type Draft struct {
	Kind         adjudicator.OrderKind
	Unit, Target Mention
	To           Mention
	Route        []*words.Token
	Via          bool

	Refers   bool // its target is the order before: "support that"
	WholeSet bool // it is for every unit, or every build, that has no other order
	Loose    bool // the wording is so thin that only a legal order counts: "A Par Bur"
	ArmyOnly bool // "London convoys to Belgium" is a move only if an army stands there
	Aids     bool // it was named as the help for another order: "supported by Marseilles"
	News     bool // it could be news of a unit: "Munich is moving to Burgundy"
	Lingers  bool // it could mean that the orders on file stand: "everything stays"

	// Start and End are its tokens, if it was found among other words.
	Start, End int32
}

// Mention is a unit or a place as it was written.
type Mention struct {
	Name  *words.Token // nil if no province was named, as in "my fleet"
	Label *words.Token // the word for its type, if any
	coast adjudicator.Coast
	Power adjudicator.Power
}

// UnitType gives the type that was written, if any.
func (m *Mention) UnitType() adjudicator.UnitType {
	switch {
	case m.Label == nil:
	case m.Label.Is(words.ArmyWord):
		return adjudicator.Army
	case m.Label.Is(words.FleetWord):
		return adjudicator.Fleet
	}
	return adjudicator.NoType
}

// Written gives the unit with the first province that its name could mean.
func (m *Mention) Written() adjudicator.Unit {
	u := adjudicator.Unit{Power: m.Power, Type: m.UnitType(), Place: adjudicator.Place{Coast: m.coast}}
	if m.Name != nil {
		u.Province = m.Name.Word.Places[0]
	}
	return u
}

// Vague reports whether the name fits several provinces.
func (m *Mention) Vague() bool { return m.Name != nil && len(m.Name.Word.Places) > 1 }

// Doubtful reports whether a name is so short or so far off that it counts only
// where it fits the position.
func (m *Mention) Doubtful() bool {
	if m.Name == nil {
		return false
	}
	length := m.Name.End - m.Name.Start
	return m.Name.Edits > 1 || m.Name.Edits == 1 && length <= 4 || length <= 2 && m.Name.Word.Source < words.BoardAlias
}

// Strays reports whether the name is the abbreviation of a province other than p.
func (m *Mention) Strays(p adjudicator.Province) bool {
	return m.Name != nil && m.Name.Word.Owner != adjudicator.NoProvince && m.Name.Word.Owner != p
}

// Meanings lists the provinces that the name fits, or without a name the one settled.
func (m *Mention) Meanings(settled adjudicator.Province) []adjudicator.Province {
	if m.Name == nil {
		return []adjudicator.Province{settled}
	}
	return m.Name.Word.Places
}

// InNotation reports whether the unit is written as nobody writes in passing: "A Par", "Par".
func (d *Draft) InNotation() bool {
	u := &d.Unit
	return u.Name != nil && (u.Name.Short() || u.Label != nil && u.Label.Short() && (u.Label.Is(words.FleetWord) || d.Kind != adjudicator.Build))
}

// ofSeveral reports whether it is a hold for "the armies", and not for one unit.
func (d *Draft) ofSeveral() bool {
	return d.Unit.Name == nil && d.Kind == adjudicator.Hold && d.Unit.Label != nil && d.Unit.Label.Has(words.Plural) && d.Unit.UnitType() != adjudicator.NoType
}

// Names reports whether a token names the unit, the target or the destination.
func (d *Draft) Names(t *words.Token) bool {
	m := Mention{Name: t}
	return sameName(d.Unit, m) || sameName(d.Target, m) || sameName(d.To, m)
}
