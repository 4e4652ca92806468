package game

import (
	"cmp"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// An Application is leave to come into a game.
type Application struct {
	Game *Game
	// Applicant's Password is empty if it turned out to be the game's word.
	Applicant Applicant
}

// Apply lets someone into a game that is open to them. A private game takes anyone
// who knows its name only as a player, and only while it is forming; to all others
// it does not exist.
func (gs *Games) Apply(name string, who Applicant, asPlayer bool) (*Application, error) {
	g, unknown := gs.Open(name), wording.Refuse(NoSuchGame, wording.Facts{Game: wording.Excerpt(name, MaxGameName)})
	if g == nil {
		return nil, unknown
	}
	r, rules := g.Record, g.Record.Settings
	welcome := r.MemberAt(who.Address) != nil || slices.Contains(rules.Allow, who.Address)
	if rules.Word != "" && !welcome {
		if who.Word == "" {
			who.Word, who.Password = who.Password, ""
		}
		tries := txn.Quota{Key: "word " + name, Limit: 5 * gs.Service.Config.Limits.WrongPasswordsPerHour, Period: time.Hour}
		if welcome = !gs.Tx.Exhausted(tries) && gs.Fits(rules.Word, who.Word); !welcome {
			gs.Tx.SpendAnyway(tries)
		}
	}
	closed := !welcome && (rules.Word != "" || asPlayer && len(rules.Allow) > 0)
	switch {
	case rules.Private && (closed || !welcome && (!asPlayer || r.Stage != record.Forming)):
		return nil, unknown
	case closed || slices.Contains(rules.Deny, who.Address):
		return nil, g.Refuse(Closed, wording.Facts{Yes: rules.Word != ""})
	case r.Stage == record.Over:
		return nil, g.Refuse(GameOver, wording.Facts{})
	case len(r.Members) >= maxMembers && r.MemberAt(who.Address) == nil:
		return nil, g.Refuse(Crowded, wording.Facts{Limit: maxMembers})
	}
	return &Application{g, who}, nil
}

// admit makes someone a member, as they have registered.
func (g *Game) admit(who Applicant) *record.Member {
	m := g.Record.MemberAt(who.Address)
	if m == nil {
		m = g.addMember(who.Address)
	}
	if m.Invited {
		m.Epoch++ // invitations are passed around
	}
	m.Invited, m.Name = false, cmp.Or(m.Name, wording.Excerpt(who.Name, MaxName))
	m.Password = g.Games.Hash(g.Record.Name+" "+string(who.Address), who.Password)
	return m
}

func (g *Game) addMember(address record.Address) *record.Member {
	m := &record.Member{ID: record.MemberID(len(g.Record.Members) + 1), Addresses: []record.Address{address}}
	if r := txn.Optional(record.Note[record.Registration](g.tx.Ledger, record.RegistrationTopic, string(address))); r != nil {
		m.Name, m.Zone, m.TextOnly = r.Name, r.Zone, r.TextOnly
	}
	g.Record.Members = append(g.Record.Members, m)
	return m
}

// Observe makes the applicant an observer. A monitor gets no press.
func (app *Application) Observe(monitor bool) (*Actor, Report, error) {
	g := app.Game
	if m := g.Record.MemberAt(app.Applicant.Address); m != nil && !m.Invited {
		return nil, nil, g.Refuse(AlreadyAMember, wording.Facts{})
	}
	a := g.As(g.admit(app.Applicant))
	a.Member.Monitor = monitor
	return a, a.report("observing", wording.Facts{Yes: monitor}), nil
}

// Joined is a player who has just come in.
type Joined struct {
	Actor  *Actor
	Report Report
	// Unproven is set for a master who gave no password of theirs. Their address
	// alone must not bring them a master's rights.
	Unproven bool
}

// Join takes a place in a forming game, or an open seat in a running one. With no
// seat named, it is left to the deal.
func (app *Application) Join(wish movemaker.SeatName) (Joined, error) {
	g, who := app.Game, app.Applicant
	seat, err := g.chooseSeat(who.Address, wish)
	if err != nil {
		return Joined{}, err
	}
	m, unproven := g.Record.MemberAt(who.Address), false
	switch {
	case m != nil && g.Games.Fits(m.Password, who.Password):
	case m != nil && m.Master:
		unproven = true
	case m != nil && m.Playing:
		g.dismiss(m, "")
		m = g.admit(who)
	case m != nil && !m.Invited:
		// Anyone can have made this address an observer, with a password and a
		// second address of their own. Neither may come along to the seat.
		m.Addresses, m.Former = []record.Address{who.Address}, slices.Concat(m.Former, m.Addresses)
		m.Epoch++
		g.dropHeldOf(m)
		fallthrough
	default:
		m = g.admit(who)
	}
	a := g.As(m)
	return Joined{a, a.takeSeat(who.Address, wish, seat), unproven}, nil
}

// chooseSeat finds the seat that someone may take. In a forming game it is nil if
// that is left to the deal.
func (g *Game) chooseSeat(address record.Address, wish movemaker.SeatName) (*record.Seat, error) {
	r := g.Record
	open, seat := r.OpenSeats(), r.Seat(wish)
	f := wording.Facts{Names: record.SeatNames(open)}
	if seat == nil && r.Stage == record.Running && len(open) == 1 {
		seat = open[0]
	}
	for _, m := range r.Members {
		switch f.Seat = m.Seat; {
		case !m.Had(address):
		case m.Sighted:
			return nil, g.Refuse(HasSeenSecrets, f)
		case m.Playing && (seat == nil || seat.Name != m.Seat || !seat.Abandoned):
			return nil, g.Refuse(AlreadyPlaying, f)
		case m.Since != "" && (seat == nil || seat.Name != m.Seat):
			return nil, g.Refuse(PlayedAnother, f)
		}
	}
	switch {
	case len(open) == 0 || r.Stage == record.Forming && r.Places() == 0:
		return nil, g.Refuse(Full, f)
	case seat != nil && !slices.Contains(open, seat):
		f.Seat = seat.Name
		return nil, g.Refuse(SeatTaken, f)
	case seat == nil && r.Stage == record.Running:
		return nil, g.Refuse(WhichSeat, f)
	case r.Stage == record.Forming && r.Settings.Assignment == record.ByLot:
		return nil, nil
	}
	return seat, nil
}

// takeSeat makes the actor a player.
func (a *Actor) takeSeat(address record.Address, wish movemaker.SeatName, seat *record.Seat) (report Report) {
	g, r, m := a.Game, a.Game.Record, a.Member
	if seat != nil {
		if former := r.Member(seat.Player); former != nil && former != m {
			g.dismiss(former, "seat.replaced")
		}
		*seat = record.Seat{Name: seat.Name, Player: m.ID, Desk: seat.Desk}
		m.Seat = seat.Name
	} else if wish != "" {
		report = a.report("join.by_lot", wording.Facts{})
	}
	m.Playing, m.Monitor, m.Invited, m.AllPress = true, false, false, false
	if r.Stage == record.Running {
		return a.takeOver(seat)
	}
	for _, master := range slice.Filter(r.Masters(), func(master *record.Member) bool { return master != m }) {
		f := wording.Facts{N: r.Places()}
		if !r.Masked() { // the master may yet take a seat
			f.Who, f.Seat = string(address), m.Seat
		}
		g.Tell(master, g.Word("topic.newcomer", wording.Facts{}), g.Word("joined.master", f))
	}
	return append(report, g.Message("joined", wording.Facts{Seat: m.Seat, N: r.Places(), Yes: r.Settings.ManualStart}))
}

// takeOver seats a newcomer in a running game. Once no seat is open, everyone gets
// a full phase to talk to them.
func (a *Actor) takeOver(seat *record.Seat) Report {
	g, r := a.Game, a.Game.Record
	a.Member.Since, a.Member.Until = cmp.Or(a.Member.Since, r.Phase.ID), ""
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	if !r.Settings.Quiet {
		a.publish("taken_over", wording.Facts{Seat: seat.Name})
	}
	if len(r.OpenSeats()) > 0 || r.Paused {
		return nil
	}
	g.startClock(r.Timing.Deadline)
	talk := !r.Phase.Brisk && r.Settings.Press.Colours != record.NoPress
	for _, s := range r.Seats {
		s.Desk.Wait = s.Desk.Wait || talk && s.Player != 0 && r.Owes(s)
	}
	return a.publish("taken_over.deadline", wording.Facts{Yes: talk})
}
