package game

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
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

// Chore changes a game in the background, without taking its due events. If that fails,
// the game asks for no more of it.
func (s *Service) Chore(now time.Time, name string, change func(*Game)) error {
	return s.Jobs.Run(now, s.job(name, now, change))
}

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
	for _, director := range slice.Filter(r.Masters(), func(director *record.Member) bool { return director != m }) {
		g.Tell(director, g.Word("topic.newcomer", wording.Facts{}), g.text(wording.Of("league.newcomer", data)))
	}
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
	for _, director := range slice.Filter(r.Masters(), func(director *record.Member) bool { return director != m }) {
		g.Tell(director, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("league.leaver", data)))
	}
	return Report{wording.Of("league.left", data)}
}

// CloseLobby ends a league.
func (g *Game) CloseLobby() { g.close(record.Outcome{Ending: record.Terminated}) }

// newOn makes a game on the terms of another.
func (gs *Games) newOn(name string, terms record.Terms) *Game {
	g := gs.wrap(&record.Game{Name: name, Created: gs.Tx.Now, Stage: record.Forming, Serial: 1, Settings: terms.Settings})
	maker, variant, ok := gs.Service.Shelf.Variant(terms.Variant)
	if !ok {
		txn.Check(errors.New("the judge has no variant " + terms.Variant))
	}
	g.setVariant(maker, variant)
	g.Record.Rules = terms.Rules
	g.moveTo(txn.Must(maker.Open(terms.Rules, movemaker.State{})))
	g.Record.State = movemaker.State{}
	g.laySeats()
	return gs.keep(g)
}

// freeName is the name that is wanted, or else a numbered one.
func (gs *Games) freeName(wanted, stem string) string {
	if ValidName(wanted) && gs.Peek(wanted) == nil {
		return wanted
	}
	return gs.numberedName(stem)
}

// enrol makes a member of someone who is one in another game, with all that they have
// proven and chosen there.
func (g *Game) enrol(from *record.Member) *record.Member {
	m := g.addMember(from.Addresses[0])
	m.Addresses, m.Password, m.Unproven, m.Confirmed = slices.Clone(from.Addresses), from.Password, from.Unproven, from.Confirmed
	m.Name, m.Named, m.Zone, m.TextOnly = from.Name, from.Named, from.Zone, from.TextOnly
	return m
}

// OpenBoard starts a board of the league, under a name if that is free, and mails its
// opening below a notice. A seat whose entrant has left since the deal is open to a takeover.
func (g *Game) OpenBoard(name string, terms record.Terms, chairs []record.Chair, notice string) *Game {
	board, enrolled := g.Games.newOn(g.Games.freeName(name, "board"), terms), map[*record.Member]*record.Member{}
	board.Record.BoardOf = g.Record.Name
	for _, director := range g.Record.Masters() {
		m := board.enrol(director)
		m.Master, m.Rival, enrolled[director] = true, director.Playing || director.Since != "", m
	}
	entrants := g.Record.Players()
	for _, chair := range chairs {
		seat := board.Record.Seat(chair.Seat)
		if chair.Dealt == 0 {
			seat.Bot, seat.Style = true, g.Record.League.Style
		} else if i := slices.IndexFunc(entrants, func(m *record.Member) bool { return m.Number == chair.Dealt }); i >= 0 {
			m := enrolled[entrants[i]]
			if m == nil {
				m = board.enrol(entrants[i])
			}
			m.Playing, m.Seat, m.Number, seat.Player = true, seat.Name, chair.Dealt, m.ID
		}
	}
	if !terms.Settings.ManualStart {
		board.start(notice)
	} else {
		board.announce(nil, board.Word("topic.notice", wording.Facts{}), notice, board.Word("league.board_waits", wording.Facts{}))
	}
	return board
}

// Follow makes on a board the changes that were made to its league's settings, as far as
// its master could make them alone.
func (g *Game) Follow(before, after record.Settings) {
	masters := g.Record.Masters()
	if len(masters) == 0 {
		return
	}
	a, tables := g.As(masters[0]), map[movemaker.Clock]record.Timetable{}
	for _, setting := range allSettings() {
		if _, differs := setting.differs(&before, &after); differs {
			setting.take(a, &after)
		}
	}
	for _, clock := range record.Clocks() {
		if *before.Timetable(clock) != *after.Timetable(clock) {
			tables[clock] = *after.Timetable(clock)
		}
	}
	// What is refused waits for the next round, as the director has been told.
	if len(tables) > 0 {
		_, _ = a.SetTimetables(tables)
	}
	if !before.Start.Equal(after.Start) {
		_, _ = a.SetStart(after.Start)
	}
	if before.Comment != after.Comment {
		_, _ = a.SetComment(after.Comment)
	}
	if before.Word != after.Word {
		g.Record.Settings.Word = after.Word
	}
	a.followList(Allowed, before.Allow, after.Allow)
	a.followList(Denied, before.Deny, after.Deny)
	a.Finish()
}

func (a *Actor) followList(which EntryList, before, after []record.Address) {
	if added := slice.Filter(after, func(address record.Address) bool { return !slices.Contains(before, address) }); len(added) > 0 {
		_, _ = a.SetListed(which, added, true)
	}
	if dropped := slice.Filter(before, func(address record.Address) bool { return !slices.Contains(after, address) }); len(dropped) > 0 {
		_, _ = a.SetListed(which, dropped, false)
	}
}
