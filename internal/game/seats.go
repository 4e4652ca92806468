package game

import (
	"cmp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// SetBot gives a seat to a computer in a style.
func (a *Actor) SetBot(seat *record.Seat, style movemaker.Style) (Report, error) {
	_, none := a.Game.Computer()
	if err := cmp.Or(a.May(Masters|UntilOver), none); err != nil {
		return nil, err
	}
	if err := a.vacate(seat); err != nil {
		return nil, err
	}
	seat.Bot = true
	return a.SetStyle(seat, style)
}

// SetStyle changes how a computer plays a seat, as its holder or as a stand-in.
func (a *Actor) SetStyle(seat *record.Seat, style movemaker.Style) (Report, error) {
	if err := a.May(Masters | UntilOver); err != nil {
		return nil, err
	}
	if seat.Desk.Computed && style != seat.Style {
		seat.Desk = record.Desk{}
	}
	seat.Style = style
	return a.publish("bot.seated", wording.Facts{Names: []string{string(seat.Name)}, Text: string(style)}), nil
}

// mayTrySeat guards a command whose answer shows whether a seat of a forming gunboat game
// is taken. A master who knows who has joined would learn as whom.
func (a *Actor) mayTrySeat(seat *record.Seat) error {
	switch r := a.Game.Record; {
	case r.Stage != record.Forming || !r.Masked():
	case a.actsAlone():
		return NeedsSecond
	case seat.Player != 0 && a.Member.Impartial():
		a.Game.ShowSecretsTo(a.Member)
	}
	return nil
}

// vacate makes a seat ready for a computer or a dummy. No person who is still
// playing is put out this way.
func (a *Actor) vacate(seat *record.Seat) error {
	g := a.Game
	if err := a.mayTrySeat(seat); err != nil {
		return err
	}
	switch open, places := g.unkept(nil); {
	case seat.Player != 0 && !seat.Abandoned:
		return g.Refuse(SeatInUse, wording.Facts{Seat: seat.Name})
	case !seat.Vacant() || !g.Record.Alive(seat):
	case g.Record.Places() == 0:
		return g.Refuse(Full, wording.Facts{})
	case places <= 0 || !slices.Contains(open, seat):
		return wording.Refuse(PlaceKept, invitationData{Game: g.Record.Name})
	}
	if m := g.Record.Member(seat.Player); m != nil {
		g.dismiss(m, record.Abandoned)
	}
	// What a person has ordered for the open phase is played.
	orders := ownOrders(seat)
	*seat = record.Seat{Name: seat.Name, Style: seat.Style, Desk: record.Desk{Orders: orders, Complete: !orders.Empty()}}
	return nil
}

// SetBots gives every vacant seat to a computer.
func (a *Actor) SetBots(style movemaker.Style) (Report, error) {
	_, none := a.Game.Computer()
	if err := cmp.Or(a.May(Masters|UntilOver), none); err != nil {
		return nil, err
	}
	seats := a.Game.fillWithComputers(style)
	if len(seats) == 0 {
		return a.refuse(NoVacancy, wording.Facts{})
	}
	return a.publish("bot.seated", wording.Facts{Names: record.SeatNames(seats), Text: string(style)}), nil
}

// fillWithComputers seats the people who wait for a seat, and computers in the
// rest but for the places that are kept.
func (g *Game) fillWithComputers(style movemaker.Style) []*record.Seat {
	g.dealSeats()
	seats, places := g.unkept(nil)
	seats = slice.Filter(seats, (*record.Seat).Vacant)
	for lot := g.Lot("kept"); len(seats) > max(places, 0); {
		i := lot.IntN(len(seats))
		seats = slices.Delete(seats, i, i+1)
	}
	for _, seat := range seats {
		*seat = record.Seat{Name: seat.Name, Bot: true, Style: style}
	}
	return seats
}

// SetDummy has a seat played by nobody.
func (a *Actor) SetDummy(seat *record.Seat) (Report, error) {
	if err := a.May(Masters | UntilOver); err != nil {
		return nil, err
	}
	if seat.Bot && a.lacksSecond() { // it could be their neighbour
		return nil, NeedsSecond
	}
	if err := a.vacate(seat); err != nil {
		return nil, err
	}
	seat.Dummy = true
	return a.publish("seat.dummy", wording.Facts{Seat: seat.Name}), nil
}

// Revive gives a seat back to its last player, or opens it if it has had none.
func (a *Actor) Revive(seat *record.Seat) (Report, error) {
	r := a.Game.Record
	for _, m := range slices.Backward(r.Members) {
		if seat.Player != 0 || m.Seat != seat.Name || m.Since == "" {
			continue
		}
		if m.Sighted || m.Left && slices.ContainsFunc(m.Addresses, func(address record.Address) bool { return a.Game.MemberOf(address) != nil }) {
			break
		}
		return a.giveSeat(seat, m)
	}
	return a.Reopen(seat)
}

// Reopen takes a seat from a computer, a dummy or civil disorder.
func (a *Actor) Reopen(seat *record.Seat) (Report, error) {
	return a.giveSeat(seat, a.Game.Record.Member(seat.Player))
}

func (a *Actor) giveSeat(seat *record.Seat, m *record.Member) (Report, error) {
	r, f := a.Game.Record, wording.Facts{Seat: seat.Name}
	if err := a.May(Masters | UntilOver); err != nil {
		return nil, err
	}
	if err := a.mayTrySeat(seat); err != nil {
		return nil, err
	}
	if seat.Player != 0 && !seat.Abandoned {
		return a.refuse(SeatInUse, f)
	}
	// They could take it from another address, and be their own second.
	if (seat.Bot || seat.Dummy) && a.lacksSecond() {
		return nil, NeedsSecond
	}
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	seat.Bot, seat.Dummy, seat.Disorder, seat.Missed = false, false, false, 0
	seat.Abandoned = m == nil && r.Stage == record.Running && r.Alive(seat)
	if m == nil {
		return a.publish("seat.vacated", f), nil
	}
	seat.Player, m.Playing, m.Left, m.Until, m.Departure = m.ID, true, false, "", ""
	if g := a.Game; r.Stage == record.Running && r.Owes(seat) { // somebody else may have held the seat
		_, sheet := g.Confirmation(seat, nil)
		g.Tell(m, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("seat.yours_again", struct{}{})), g.DeadlineLine(m), sheet)
	}
	return a.publish("seat.returned", f), nil
}

// Return gives an abandoned seat back to its player, who has been heard from.
func (a *Actor) Return() Report {
	seat := a.Seat()
	if seat == nil || a.Game.Record.Stage != record.Running || !seat.Abandoned && !seat.Disorder {
		return nil
	}
	seat.Abandoned, seat.Disorder, seat.Missed = false, false, 0
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	return a.publishUnlessQuiet("seat.returned", wording.Facts{Seat: seat.Name})
}

// SetPreference ranks the seats for the deal, and gives up any chosen one. No
// ranks ask for a seat by lot.
func (a *Actor) SetPreference(ranks [][]movemaker.SeatName) (Report, error) {
	r, m := a.Game.Record, a.For
	if err := a.May(Entrants | WhileForming); err != nil {
		return nil, err
	}
	if seat := r.SeatOf(m); seat != nil {
		seat.Player, m.Seat = 0, ""
	}
	m.Preference, m.Random = ranks, ranks == nil
	var shown []string
	for _, tie := range ranks {
		shown = append(shown, strings.Join(slice.Strings(tie), " = "))
	}
	return a.report("preference", wording.Facts{Names: shown, Text: string(r.Settings.Assignment)}), nil
}
