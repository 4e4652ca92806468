package game

import (
	"slices"

	"pbem.example/judge/internal/game/conduct"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// BelowTheBar refuses someone whose record is not what a game asks for.
const BelowTheBar wording.Reason = "join.below_the_bar"

// The settings about records.
var (
	MinReliability = Setting[int]{"min_reliability", Setters | UntilOver, func(s *settings) *int { return &s.MinReliability }}
	MinStaying     = Setting[int]{"min_staying", Setters | UntilOver, func(s *settings) *int { return &s.MinStaying }}
	// Unrated is fixed at the start, or whoever was losing would set it.
	Unrated = Setting[bool]{"rated", Setters | WhileForming, func(s *settings) *bool { return &s.Unrated }}
)

// checkBars refuses a person who is below an entry bar. The master's own choices pass, and
// so does a player who comes back. The refusal is for the person alone.
func (g *Game) checkBars(p *record.Person, invited bool) error {
	r, s := g.Record, g.Record.Settings
	known := func(m *record.Member) bool {
		return (m.Master || m.Since != "") && slices.ContainsFunc(p.Addresses, m.Has)
	}
	if s.MinReliability+s.MinStaying == 0 || invited || slices.ContainsFunc(r.Members, known) ||
		slices.ContainsFunc(p.Addresses, func(a record.Address) bool { return slices.Contains(s.Allow, a) }) {
		return nil
	}
	own := conduct.Of(g.tx, p)
	if own.Reliability() >= s.MinReliability && own.Staying() >= s.MinStaying {
		return nil
	}
	return wording.Refuse(BelowTheBar, struct {
		Game              string
		Settings          record.Settings
		Record            conduct.Record
		Late, Unconfirmed bool
	}{r.Name, s, own, own.Reliability() < s.MinReliability, len(own.Unconfirmed()) > 0})
}
