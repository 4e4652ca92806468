package person

import (
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// SetZone sets the zone in which the member reads and writes times. With an
// address proven, it holds in all their games.
func SetZone(a *game.Actor, zone *time.Location) (game.Report, error) {
	if err := a.May(game.Members); err != nil {
		return nil, err
	}
	a.For.Zone = record.Zone(zone.String())
	change(a, func(p *record.Person) { p.Zone = a.For.Zone })
	for _, other := range elsewhere(a) {
		other.Member.Zone = a.For.Zone
	}
	return game.Report{a.Game.Message("zone.own", wording.Facts{Text: zone.String(), When: wording.Time(a.Game.Games.Tx.Now.Truncate(time.Minute), zone)})}, nil
}

// SetTextOnly says whether the member's results come without HTML and a map.
func SetTextOnly(a *game.Actor, textOnly bool) (game.Report, error) {
	if err := a.May(game.Members); err != nil {
		return nil, err
	}
	a.For.TextOnly = textOnly
	change(a, func(p *record.Person) { p.TextOnly = textOnly })
	return game.Report{a.Game.Message("format", wording.Facts{Yes: textOnly})}, nil
}

// elsewhere lists the members that the actor has proven to be in other games.
func elsewhere(a *game.Actor) (members []*game.Actor) {
	if a.Self() == "" {
		return nil
	}
	gs := a.Game.Games
	for _, name := range slice.Filter(gs.Of(a.Self()), func(name string) bool { return name != a.Game.Record.Name }) {
		g := gs.Open(name)
		if m := g.MemberOf(a.Self()); m != nil {
			members = append(members, g.As(m))
		}
	}
	return members
}
