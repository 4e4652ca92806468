package game

import (
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// dismiss takes a member out of their seat, or out of the game if they are no
// master, and tells them why unless that is empty. The seat's secrets go with them.
func (g *Game) dismiss(m *record.Member, why wording.Name) {
	if why != "" {
		topic := g.Word("topic.notice", wording.Facts{})
		for _, address := range m.Addresses {
			q := g.Draft(m, topic, g.Word(why, wording.Facts{Seat: m.Seat}))
			g.Games.Send(store.Reports, address, q)
		}
	}
	if seat := g.Record.SeatOf(m); seat != nil {
		desk := record.Desk{Orders: seat.Desk.Orders, Complete: seat.Desk.Complete, Computed: seat.Desk.Computed}
		*seat = record.Seat{Name: seat.Name, Desk: desk, Disorder: seat.Disorder, Missed: seat.Missed}
		seat.Abandoned = g.Record.Stage == record.Running && g.Record.Alive(seat)
		m.Until = g.Record.Phase.ID
	}
	if m.Since == "" {
		m.Seat, m.Until = "", ""
	}
	if !m.Master || !m.Playing {
		m.Left, m.Master, m.Password = true, false, ""
		m.Epoch++
	}
	m.Playing, m.Absences = false, nil
	g.dropHeldOf(m)
}

// Resign gives up a seat, or else leaves the game. It ends a practice game.
func (a *Actor) Resign() (Report, error) {
	g, r, m, seat := a.Game, a.Game.Record, a.For, a.Seat()
	switch err := a.May(Members); {
	case err != nil:
		return nil, err
	case m.Impartial() && len(r.Masters()) == 1 && r.Stage != record.Over:
		return a.refuse(LastMaster, wording.Facts{})
	case r.Settings.Practice:
		return a.terminate()
	}
	wasMaster, wasPlayer := m.Impartial(), m.Playing
	g.dismiss(m, "")
	switch {
	case seat != nil && seat.Abandoned && !r.Settings.Quiet:
		a.publish("seat.vacated", wording.Facts{Seat: seat.Name})
	case seat != nil && seat.Abandoned:
		g.tellOverseers(g.Word("topic.abandoned", wording.Facts{}), g.Word("seat.vacated", wording.Facts{Seat: seat.Name}))
	case r.Stage == record.Forming && wasPlayer:
		for _, master := range slice.Filter(r.Masters(), func(master *record.Member) bool { return master != m }) {
			g.Tell(master, g.Word("topic.notice", wording.Facts{}), g.Word("resigned.master", wording.Facts{N: r.Places()}))
		}
	case wasMaster:
		a.publish("master.left", wording.Facts{})
	}
	return a.report("resigned", wording.Facts{Yes: m.Master}), nil
}

// EjectSeat puts out a seat's player, or its computer.
func (a *Actor) EjectSeat(seat *record.Seat) (Report, error) {
	if seat.Bot {
		return a.Reopen(seat)
	}
	return a.eject(a.Game.Record.Member(seat.Player), string(seat.Name))
}

// Eject puts out the member at an address, unless the actor may not know who
// that is.
func (a *Actor) Eject(address record.Address) (Report, error) {
	m := a.Game.Record.MemberAt(address)
	if m != nil && m.Playing && !a.Game.ShowsPlayersTo(a.Member) {
		m = nil
	}
	return a.eject(m, string(address))
}

func (a *Actor) eject(m *record.Member, named string) (Report, error) {
	switch err := a.May(Masters); {
	case err != nil:
		return nil, err
	case m == nil:
		return a.refuse(NobodyToEject, wording.Facts{Text: named})
	case m == a.Member:
		return a.refuse(EjectingSelf, wording.Facts{})
	case !m.Observer() && a.lacksSecond():
		return nil, NeedsSecond
	}
	seat := a.Game.Record.SeatOf(m)
	a.Game.dismiss(m, "ejected.you")
	if seat != nil && seat.Abandoned {
		return a.publishUnlessQuiet("ejected.seat", wording.Facts{Seat: seat.Name}), nil
	}
	return a.report("ejected", wording.Facts{}), nil
}
