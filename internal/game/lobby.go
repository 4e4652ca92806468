package game

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// A league's people and settings are those of its lobby: a game that never starts. So they
// have a game's keys, passwords, invitations and STOP. Package league does the rest.

// Why a lobby refuses.
const (
	OnlyOnABoard   wording.Reason = "league.only_on_a_board"
	AlreadyEntered wording.Reason = "league.already"
	LeagueFull     wording.Reason = "league.full"
)

// dropChores leaves the background nothing to do for the game.
func (g *Game) dropChores() {
	r := g.Record
	if r.Booked = r.Booking(); r.League != nil {
		r.League.Dealing, r.League.Applied = 0, r.Settings
	}
}

// checkEntrant refuses someone who may not enter the league.
func (g *Game) checkEntrant(p *record.Person, invitations []*record.Member) error {
	data := struct {
		League string
		Limit  int
	}{g.Record.Name, record.MaxEntrants}
	switch _, places := g.unkept(invitations); {
	case slices.ContainsFunc(g.Record.Players(), func(m *record.Member) bool { return slices.ContainsFunc(p.Addresses, m.Has) }):
		return wording.Refuse(AlreadyEntered, data)
	case places <= 0:
		return wording.Refuse(LeagueFull, data)
	}
	return g.checkBars(p, len(invitations) > 0)
}

// enterLeague numbers a new entrant, and tells the directors. Someone who comes back has
// their number again, and with it their scores.
func (a *Actor) enterLeague(address record.Address, wish movemaker.SeatName) Report {
	g, r, m := a.Game, a.Game.Record, a.Member
	own := g.Games.Person(address).Addresses
	for _, earlier := range r.Members {
		if earlier.Number != 0 && slices.ContainsFunc(own, earlier.Has) {
			m.Number, m.Since = earlier.Number, cmp.Or(m.Since, earlier.Since)
		}
	}
	if m.Number == 0 {
		r.League.Entered++
		m.Number = r.League.Entered
	}
	data := struct {
		League, Name string
		Address      record.Address
		Number, All  int
	}{League: r.Name, Number: m.Number, All: len(r.Players())}
	if m.Named {
		data.Name = m.Name
	}
	report := Report{wording.Of("league.joined", data)}
	if wish != "" {
		report = append(report, wording.Of("league.no_wish", struct{}{}))
	}
	if !r.Masked() { // a director may yet play
		data.Address = address
	}
	g.TellMasters(m, g.Word("topic.newcomer", wording.Facts{}), g.text(wording.Of("league.newcomer", data)))
	return report
}

// leaveLeague tells of an entrant who has left.
func (a *Actor) leaveLeague(m *record.Member) Report {
	g, r := a.Game, a.Game.Record
	data := struct {
		League   string
		Address  record.Address
		All      int
		Director bool
	}{League: r.Name, All: len(r.Players()), Director: m.Master}
	if !r.Masked() {
		data.Address = m.Addresses[0]
	}
	g.TellMasters(m, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("league.leaver", data)))
	return Report{wording.Of("league.left", data)}
}

// CloseLobby ends a league.
func (g *Game) CloseLobby() { g.close(record.Outcome{Ending: record.Terminated}) }
