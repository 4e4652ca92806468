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

// An Application is leave to come into a game.
type Application struct {
	Game *Game
	// Applicant's Password is empty if it turned out to be the game's word.
	Applicant Applicant
	// Unproven is set if they come in as somebody whom the game expects, and have shown
	// only that address. They set no password, and do no more than come in.
	Unproven bool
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
	listed := func(list []record.Address) bool { return slices.ContainsFunc(list, gs.Person(who.Address).WritesFrom) }
	welcome := g.MemberOf(who.Address) != nil || slices.Contains(rules.Allow, who.Address)
	if rules.Word != "" && !welcome {
		if who.Word == "" {
			who.Word, who.Password = who.Password, ""
		}
		welcome = g.tryWord(who)
	}
	closed := !welcome && (rules.Word != "" || asPlayer && len(rules.Allow) > 0)
	switch {
	case rules.Private && (closed || !welcome && (!asPlayer || r.Stage != record.Forming)):
		return nil, unknown
	case closed || listed(rules.Deny):
		return nil, g.Refuse(Closed, wording.Facts{Yes: rules.Word != ""})
	case r.Stage == record.Over:
		return nil, g.Refuse(GameOver, wording.Facts{})
	}
	return &Application{g, who, len(g.invitationsOf(who.Address)) > 0 && !who.Proven}, nil
}

// tryWord reports whether the game's word lets someone in. One address can use up only a
// fifth of the wrong guesses. Past a cap the right word proves nothing, and is answered
// as a wrong one is: but the masters hear of it, so that guessers lock nobody out.
func (g *Game) tryWord(who Applicant) bool {
	name, limit := g.Record.Name, g.service.Config.Limits.WrongPasswordsPerHour
	own := txn.Quota{Key: "word " + name + " " + string(who.Address), Limit: limit, Period: time.Hour}
	all := txn.Quota{Key: "word " + name, Limit: 5 * limit, Period: time.Hour}
	switch fits := g.Games.Fits(g.Record.Settings.Word, who.Word); {
	case fits && !g.tx.Exhausted(own) && !g.tx.Exhausted(all):
		return true
	case fits && g.tx.Spend(txn.Quota{Key: "told " + own.Key, Limit: 1, Period: 24 * time.Hour}) == 0:
		g.TellMasters(nil, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("word.doubted", invitationData{Game: name, Address: who.Address})))
	}
	if !g.tx.Exhausted(own) {
		g.tx.SpendAnyway(own)
		g.tx.SpendAnyway(all)
	}
	return false
}

// Joined is a player who has just come in. Beside a refusal it has only a Report.
type Joined struct {
	Actor  *Actor
	Report Report
	// Unproven is set for a master or a guest who gave no secret of theirs. Their
	// address alone must not bring them more than the seat.
	Unproven bool
}

// takeSeat makes the actor a player.
func (a *Actor) takeSeat(address record.Address, wish movemaker.SeatName, seat *record.Seat) (report Report) {
	g, r, m := a.Game, a.Game.Record, a.Member
	switch {
	case seat != nil:
		if former := r.Member(seat.Player); former != nil && former != m {
			g.dismiss(former, record.Abandoned)
		}
		// Only a player who comes back finds anything that was sent ahead.
		*seat = record.Seat{Name: seat.Name, Player: m.ID, Desk: seat.Desk, Plans: seat.Plans, Postal: seat.Postal}
		m.Seat = seat.Name
	case wish == "":
	case r.Settings.Assignment == record.ByLot:
		report = a.report("join.by_lot", wording.Facts{})
	case r.HidesSeats():
		m.Preference, m.Random = [][]movemaker.SeatName{{wish}}, false
		report = Report{wording.Of("join.wished", invitationData{Game: r.Name, Seat: wish})}
	}
	m.Playing, m.Monitor, m.Invited, m.AllPress = true, false, false, false
	invited := g.closeInvitations(address)
	if r.League != nil {
		return a.enterLeague(address, wish)
	}
	if r.Stage == record.Running {
		if invited {
			g.TellMasters(nil, g.Word("topic.newcomer", wording.Facts{}), g.text(wording.Of("invitation.taken", invitationData{Game: r.Name})))
		}
		return a.takeOver(seat, address)
	}
	f := wording.Facts{N: r.Places()}
	if !r.Masked() { // the master may yet take a seat
		f.Who, f.Seat = string(address), m.Seat
	}
	g.TellMasters(m, g.Word("topic.newcomer", wording.Facts{}), g.Word("joined.master", f))
	return append(report, g.Message("joined", wording.Facts{Seat: m.Seat, N: r.Places(), Yes: r.Settings.ManualStart}))
}

func (app *Application) entering() Applicant {
	who := app.Applicant
	if app.Unproven {
		who.Password = ""
	}
	return who
}

// admit makes someone present as a member.
func (g *Game) admit(m *record.Member, who Applicant) *record.Member {
	m.Invited, m.Name = false, cmp.Or(m.Name, wording.Excerpt(who.Name, MaxName))
	m.Password = g.Games.Hash(g.Record.Name+" "+string(who.Address), who.Password)
	return m
}

// Observe makes the applicant an observer. A monitor gets no press.
func (app *Application) Observe(monitor bool) (*Actor, Report, error) {
	g, who := app.Game, app.entering()
	// In an open gunboat game a player's address may watch too, or whoever forged it would
	// learn from the refusal that it plays.
	settings, m := g.Record.Settings, g.MemberOf(who.Address)
	tells := g.Record.Masked() && !settings.Private && settings.Word == ""
	if g.Record.ObserverAt(who.Address) != nil || m != nil && m.Present() && !tells {
		return nil, nil, g.Refuse(AlreadyAMember, wording.Facts{})
	}
	if len(g.Record.Observers()) >= maxObservers {
		return nil, nil, g.Refuse(Crowded, wording.Facts{Limit: maxObservers})
	}
	a := g.As(g.admit(g.addMember(who.Address), who))
	a.Member.Monitor = monitor
	return a, a.report("observing", wording.Facts{Yes: monitor}), nil
}

// Join takes a place in a forming game, or an open seat in a running one. With no
// seat named, it is the one that is kept for them, or is left to the deal.
func (app *Application) Join(wish movemaker.SeatName) (Joined, error) {
	g, who := app.Game, app.entering()
	// Whoever invited them could forge their wish, and so know their seat.
	var dropped Report
	if app.Unproven && wish != "" && g.Record.HidesSeats() {
		wish, dropped = "", Report{wording.Of("join.wish_unproven", struct{}{})}
	}
	seat, err := g.chooseSeat(who.Address, wish, false)
	if (errors.Is(err, Full) || errors.Is(err, SeatTaken)) && g.Record.Stage == record.Running && (g.rereading() && g.outrun() || g.rereadingOlder()) {
		err = wording.Refusal{Why: g.Displaced(who.Address, wish)} // it may have been abandoned at a deadline that is undone
	}
	if errors.Is(err, PlaceKept) && g.hidesGuests() { // only a reply to that can take the place
		g.repeatInvitation(who.Address)
	}
	if errors.Is(err, AlreadyPlaying) || errors.Is(err, AlreadyEntered) {
		return Joined{Report: g.doubtEntry(who, wish)}, err
	}
	if err != nil {
		return Joined{}, err
	}
	m := g.MemberOf(who.Address)
	known := m != nil && g.Games.Fits(m.Password, who.Password)
	if !known && (m == nil || !m.Master) {
		m = g.admit(g.afresh(m, who.Address), who)
	}
	a := g.As(m)
	return Joined{a, append(a.takeSeat(who.Address, wish, seat), dropped...), (m.Master || app.Unproven) && !known}, nil
}

// afresh returns the member as whom an address takes a seat, given the one, if any,
// that it is. Anyone can have made it an observer, with a password and a second
// address of their own, and invitations are passed around: none of that comes along.
func (g *Game) afresh(m *record.Member, address record.Address) *record.Member {
	if m == nil {
		return g.addMember(address)
	}
	if m.Playing {
		g.dismiss(m, record.Resigned)
		return g.addMember(address)
	}
	m.Former = slice.Filter(slices.Concat(m.Former, m.Addresses), func(other record.Address) bool { return other != address })
	m.Unproven = m.Unproven || len(m.Former) > 0
	m.Addresses, m.Password = []record.Address{address}, ""
	m.Epoch++
	g.dropHeldOf(m)
	return m
}

// chooseSeat finds the seat that someone may take. In a forming game it is nil if
// that is left to the deal. Unless the address is proven, it counts as the person
// whose replies come from it.
func (g *Game) chooseSeat(address record.Address, wish movemaker.SeatName, proven bool) (*record.Seat, error) {
	r, p := g.Record, g.Games.Person(address)
	invitations := g.invitationsOf(address)
	if g.hidesGuests() && !proven { // or a forged JOIN would find out who is invited
		invitations = nil
	}
	if r.League != nil {
		return nil, g.checkEntrant(p, invitations)
	}
	var kept movemaker.SeatName
	for _, m := range invitations {
		kept = cmp.Or(kept, m.Invitation.Seat)
	}
	open, places := g.unkept(invitations)
	seat := r.Seat(cmp.Or(wish, kept))
	if seat == nil && r.Stage == record.Running && len(open) == 1 {
		seat = open[0]
	}
	f := wording.Facts{Names: record.SeatNames(open)}
	for _, m := range r.Members {
		// Anyone can claim a sender, so a refusal for one's own would tell whether it plays.
		sender := g.WritesFrom(m, address) || !r.Masked() && slices.ContainsFunc(p.Senders, m.Has)
		same := slices.ContainsFunc(p.Addresses, m.Had) || m.Playing && !proven && sender
		switch f.Seat = m.Seat; {
		case m.Sighted && (same || slices.ContainsFunc(m.Addresses, address.SharesMailbox)):
			return nil, g.Refuse(HasSeenSecrets, f)
		case !same:
		case m.Playing && (seat == nil || seat.Name != m.Seat || !seat.Abandoned):
			return nil, g.Refuse(AlreadyPlaying, f)
		case m.Playing:
			return seat, nil
		case m.Since != "" && (seat == nil || seat.Name != m.Seat):
			return nil, g.Refuse(PlayedAnother, f)
		}
	}
	if err := g.checkBars(p, len(invitations) > 0); err != nil {
		return nil, err
	}
	takeovers := txn.Quota{Key: "takeovers " + r.Name + " " + string(address), Limit: maxTakeovers, Period: 24 * time.Hour}
	switch {
	case r.Places() <= 0:
		return nil, g.Refuse(Full, f)
	case places <= 0 && !slices.ContainsFunc(invitations, keepsPlace):
		return nil, wording.Refuse(PlaceKept, invitationData{Game: r.Name})
	case r.HidesSeats() && (kept == "" || cmp.Or(wish, kept) != kept && r.Settings.Assignment != record.ByLot):
		return nil, nil // a seat that is not kept for them is only a wish, taken or not
	case r.HidesSeats() && slices.Contains(open, r.Seat(kept)):
		return r.Seat(kept), nil
	case seat != nil && !slices.Contains(open, seat):
		f.Seat = seat.Name
		return nil, g.Refuse(SeatTaken, f)
	case r.Stage == record.Forming && r.Settings.Assignment == record.ByLot:
		return r.Seat(kept), nil
	case r.Stage == record.Forming:
	case seat == nil:
		return nil, g.Refuse(WhichSeat, f)
	case len(invitations) == 0 && g.tx.Spend(takeovers) > 0:
		return nil, wording.Refuse(TooManyTakeovers, invitationData{Game: r.Name})
	}
	return seat, nil
}

// takeOver seats a newcomer in a running game. Once no seat is open, everyone gets a
// full phase to talk to them: but not for a player who comes back, and not twice for
// one seat, or leaving and joining would put the deadline off for ever.
func (a *Actor) takeOver(seat *record.Seat, address record.Address) Report {
	g, r, m := a.Game, a.Game.Record, a.Member
	own := g.Games.Person(address).Addresses
	returns := slices.ContainsFunc(r.Members, func(other *record.Member) bool { return other.Since != "" && slices.ContainsFunc(own, other.Had) })
	m.Replacement, m.Unannounced = m.Replacement || !returns, true
	m.Since, m.Until, m.Departure = cmp.Or(m.Since, r.Phase.ID), "", ""
	if seat.Desk.Computed {
		seat.Desk = record.Desk{}
	}
	if !r.Settings.Quiet {
		a.publish("taken_over", wording.Facts{Seat: seat.Name})
	}
	renewed := r.Timing.Renewed
	if len(r.OpenSeats()) > 0 || r.Paused || returns || slices.Contains(renewed, seat.Name) {
		return nil
	}
	g.extendClock()
	r.Timing.Renewed = slices.Concat(renewed, []movemaker.SeatName{seat.Name})
	talk := !r.Phase.Brisk && r.Settings.Press.Colours != record.NoPress
	for _, s := range r.Seats {
		s.Desk.Wait = s.Desk.Wait || talk && s.Player != 0 && r.Owes(s)
	}
	return a.publish("taken_over.deadline", wording.Facts{Yes: talk})
}
