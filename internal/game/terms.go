package game

import (
	"errors"
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// NewOn makes a game on the terms of another, without members. Until it starts, the caller
// may seat those whom it enrols.
func (gs *Games) NewOn(name string, terms record.Terms) *Game {
	maker, variant, ok := gs.Service.Shelf.Variant(terms.Variant)
	if !ok {
		txn.Check(errors.New("the judge has no variant " + terms.Variant))
	}
	g := gs.New(name, maker, variant)
	g.Record.Settings = terms.Settings
	g.setUp(terms.Rules)
	return gs.keep(g)
}

// FreeName is the name that is wanted, or else a numbered one.
func (gs *Games) FreeName(wanted, stem string) string {
	if ValidName(wanted) && gs.Peek(wanted) == nil {
		return wanted
	}
	return gs.numberedName(stem)
}

// Enrol makes a member of someone who is one in another game, with all that they have
// proven and chosen there.
func (g *Game) Enrol(from *record.Member) *record.Member {
	m := g.addMember(from.Addresses[0])
	m.Addresses, m.Password, m.Unproven, m.Confirmed = slices.Clone(from.Addresses), from.Password, from.Unproven, from.Confirmed
	m.Doubted = from.Doubted
	m.Name, m.Named, m.Zone, m.TextOnly = from.Name, from.Named, from.Zone, from.TextOnly
	return m
}
