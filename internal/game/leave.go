package game

import (
	"cmp"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// dismiss takes a member out of their seat, or out of the game if they are no master,
// and tells them unless it is their own doing. The seat's secrets go with them.
func (g *Game) dismiss(m *record.Member, why record.Fate) {
	notice := map[record.Fate]wording.Name{record.Ejected: "ejected.you", record.Abandoned: "seat.replaced"}[why]
	if notice != "" && !m.Invited {
		q := g.Draft(m, g.Word("topic.notice", wording.Facts{}), g.Word(notice, wording.Facts{Seat: m.Seat}), g.reportText(g.abandonedMail(m)))
		for _, address := range m.Addresses {
			g.Games.Send(g.lane(store.Reports, m), address, q)
		}
	}
	if seat := g.Record.SeatOf(m); seat != nil {
		if m.Departure = why; seat.Abandoned {
			m.Departure = record.Abandoned
		}
		if why != record.Resigned {
			g.Games.signOut(m)
		}
		desk := record.Desk{Orders: seat.Desk.Orders, Complete: seat.Desk.Complete, Computed: seat.Desk.Computed, Late: seat.Desk.Late}
		*seat = record.Seat{Name: seat.Name, Desk: desk, Disorder: seat.Disorder, Missed: seat.Missed}
		seat.Abandoned = g.Record.Stage == record.Running && g.Record.Alive(seat)
		m.Until = g.Record.Phase.ID
		g.Record.Timing.Displaced = slice.Filter(g.Record.Timing.Displaced, func(name movemaker.SeatName) bool { return name != seat.Name && name != "" })
		// A master could otherwise look at the secrets, and have a friend take the seat.
		m.Rival = m.Rival || m.Master && seat.Abandoned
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
	r, m := a.Game.Record, a.For
	switch err := a.May(Members); {
	case err != nil:
		return nil, err
	case m.Master && !m.Playing && len(r.Masters()) == 1 && r.Stage != record.Over:
		return a.refuse(LastMaster, wording.Facts{})
	case r.Settings.Course:
		return a.leaveCourse(), nil
	case r.Settings.Practice:
		return a.terminate()
	}
	return a.leave(), nil
}

func (a *Actor) leave() Report {
	g, r, m, seat := a.Game, a.Game.Record, a.For, a.Seat()
	wasMaster, wasPlayer := m.Master && !m.Playing, m.Playing
	dropped := g.abandonedMail(m)
	g.dismiss(m, record.Resigned)
	switch {
	case r.League != nil && wasPlayer:
		return a.leaveLeague(m)
	case seat != nil && seat.Abandoned && !r.Settings.Quiet:
		a.publish("seat.vacated", wording.Facts{Seat: seat.Name})
	case seat != nil && seat.Abandoned:
		g.tellOverseers(g.Word("topic.abandoned", wording.Facts{}), g.Word("seat.vacated", wording.Facts{Seat: seat.Name}))
	case r.Stage == record.Forming && wasPlayer:
		g.TellMasters(m, g.Word("topic.notice", wording.Facts{}), g.Word("resigned.master", wording.Facts{N: r.Places()}))
	case wasMaster:
		a.publish("master.left", wording.Facts{})
	}
	report := append(a.report("resigned", wording.Facts{Yes: m.Master}), dropped...)
	if m.Master && m.Rival && seat != nil && r.BoardOf == "" {
		report = append(report, wording.Of("resigned.rival", struct{}{}))
	}
	return report
}

// Unsubscribe takes an address off file. If it is the member's last, they leave the
// game in every role.
func (a *Actor) Unsubscribe(address record.Address) {
	m := a.Member
	if len(m.Addresses) > 1 {
		m.Addresses, m.Former = slice.Filter(m.Addresses, func(own record.Address) bool { return own != address }), append(m.Former, address)
		return
	}
	a.Leave()
}

// Leave takes the actor out of the game in every role.
func (a *Actor) Leave() {
	for a.Member.Present() {
		a.leave()
	}
	if a.Game.Record.Settings.Practice {
		a.Game.close(record.Outcome{Ending: record.Terminated})
	}
}

// EjectSeat puts out a seat's player, or its computer.
func (a *Actor) EjectSeat(seat *record.Seat) (Report, error) {
	if seat.Bot {
		return a.Reopen(seat)
	}
	if err := cmp.Or(a.May(Masters), a.mayTrySeat(seat)); err != nil {
		return nil, err
	}
	return a.eject(a.Game.Record.Member(seat.Player), string(seat.Name))
}

// Eject puts out the member at an address, unless the actor may not know who
// that is.
func (a *Actor) Eject(address record.Address) (Report, error) {
	m := a.Game.Record.MemberAt(address)
	if m != nil && (m.Playing || m.Invited && a.Game.hidesGuests()) && !a.Game.ShowsPlayersTo(a.Member) {
		m = a.Game.Record.ObserverAt(address)
	}
	// An invitation is withdrawn first, so that this tells nothing of who is present.
	for _, other := range a.Game.Record.Members {
		if other.Invited && !other.Left && other.Has(address) && (!a.Game.hidesGuests() || a.Member.Impartial()) {
			m = other
		}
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
	a.Game.dismiss(m, record.Ejected)
	if m.Invited {
		return Report{wording.Of("invitation.withdrawn", invitationData{Game: a.Game.Record.Name, Address: m.Addresses[0]})}, nil
	}
	if seat != nil && seat.Abandoned {
		return a.publishUnlessQuiet("ejected.seat", wording.Facts{Seat: seat.Name}), nil
	}
	return a.report("ejected", wording.Facts{}), nil
}
