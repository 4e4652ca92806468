package game

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// A Guest is someone to invite, with the seat to keep for them if it is a certain one.
type Guest struct {
	Address record.Address
	Seat    movemaker.SeatName
}

// invitationData is the data of the wordings about one invitation.
type invitationData struct {
	Game    string
	Address record.Address
	Seat    movemaker.SeatName
	Until   string
}

func keepsPlace(m *record.Member) bool { return !m.Invitation.Until.IsZero() }

// invitationsOf lists the invited members who are the person at an address.
func (g *Game) invitationsOf(address record.Address) []*record.Member {
	own := g.Games.Person(address).Addresses
	return slice.Filter(g.Record.Members, func(m *record.Member) bool { return m.Invited && !m.Left && slices.ContainsFunc(own, m.Has) })
}

// unkept returns the open seats and the number of places that are kept for nobody
// but some invited members.
func (g *Game) unkept(but []*record.Member) (seats []*record.Seat, places int) {
	others := slice.Filter(g.Record.Expected(), func(m *record.Member) bool { return !slices.Contains(but, m) })
	return slice.Filter(g.Record.OpenSeats(), func(s *record.Seat) bool {
		return !slices.ContainsFunc(others, func(m *record.Member) bool { return m.Invitation.Seat == s.Name })
	}), g.Record.Places() - len(others)
}

// closeInvitations ends those of someone who has taken a seat, and reports whether
// there were any.
func (g *Game) closeInvitations(address record.Address) (invited bool) {
	for _, m := range g.invitationsOf(address) {
		m.Left, invited = true, true
	}
	if m := g.MemberOf(address); m != nil && m.Invitation != (record.Invitation{}) {
		m.Invitation, invited = record.Invitation{}, true
	}
	return invited
}

// Invite mails invitations, and keeps a place for each guest while there are any.
// To a master who may not know the players, it reads and acts the same whether or
// not an address is already in the game.
func (a *Actor) Invite(guests []Guest) (report Report, err error) {
	g, r := a.Game, a.Game.Record
	if err := cmp.Or(a.May(Masters|UntilOver), a.checkGuests(guests)); err != nil {
		return nil, err
	}
	var sent, already, unplaced []string
	var seated []Guest
	for _, each := range guests {
		m := r.MemberAt(each.Address)
		if m != nil && m.Playing && (m == a.Member || g.ShowsPlayersTo(a.Member)) {
			already = append(already, string(each.Address))
			continue
		}
		if m = g.invitee(each.Address); m == nil || !g.Games.MayName(a.Member.Addresses[0]) {
			report = a.report("invite.capped", wording.Facts{Limit: g.service.Config.Limits.RequestsPerDay, Text: string(each.Address)})
			if m != nil && !m.Invitation.Sent {
				m.Left = true
			}
			break
		}
		if _, places := g.unkept([]*record.Member{m}); places > 0 {
			m.Invitation.Until, m.Invitation.Seat = g.RoundUp(g.tx.Now.Add(placeKeptFor)), each.Seat
			if each.Seat != "" {
				seated = append(seated, each)
			}
		} else {
			unplaced = append(unplaced, string(each.Address))
		}
		m.Invitation.By = a.Member.Addresses[0]
		a.sendInvitation(m)
		sent = append(sent, string(each.Address))
	}
	if len(seated) > 0 && r.Masked() {
		g.ShowSecretsTo(a.Member)
	}
	report = append(report, g.Message("invited", wording.Facts{Names: sent, Others: already}))
	if len(sent) > 0 {
		report = append(report, wording.Of("invited.places", struct {
			Game     string
			Kept     bool
			Unplaced []string
			Seated   []Guest
		}{r.Name, len(unplaced) < len(sent), unplaced, seated}))
	}
	return report, nil
}

// checkGuests refuses seats that cannot be kept.
func (a *Actor) checkGuests(guests []Guest) error {
	g, r := a.Game, a.Game.Record
	for i, each := range guests {
		if each.Seat == "" {
			continue
		}
		open, _ := g.unkept(slice.Filter(r.Expected(), func(m *record.Member) bool { return m.Has(each.Address) }))
		open = slice.Filter(open, func(s *record.Seat) bool {
			return !slices.ContainsFunc(guests[:i], func(other Guest) bool { return other.Seat == s.Name })
		})
		switch {
		case r.League != nil:
			return wording.Refuse("league.deals_seats", struct{}{})
		case !g.ShowsPlayersTo(a.Member):
			return wording.Refuse(HiddenSeats, invitationData{Game: r.Name})
		case len(open) == 0:
			return g.Refuse(Full, wording.Facts{})
		case !slices.Contains(open, r.Seat(each.Seat)):
			return g.Refuse(SeatTaken, wording.Facts{Seat: each.Seat, Names: record.SeatNames(open)})
		}
	}
	return nil
}

// invitee finds or makes the invited member at an address. It is never one who is
// present, whose other addresses would get the invitation too. With three
// invitations out for each seat, the oldest that keeps no place gives way.
func (g *Game) invitee(address record.Address) *record.Member {
	out := slice.Filter(g.Record.Members, func(m *record.Member) bool { return m.Invited && !m.Left })
	if i := slices.IndexFunc(out, func(m *record.Member) bool { return m.Has(address) }); i >= 0 {
		return out[i]
	}
	if len(out) >= max(3*len(g.Record.Seats), g.Record.Places()) {
		i := slices.IndexFunc(out, func(m *record.Member) bool { return !keepsPlace(m) && !m.Invitation.Sent })
		if i < 0 {
			return nil
		}
		out[i].Left = true
	}
	m := g.addMember(address)
	m.Invited = true
	return m
}

// plainComment has letters, figures and punctuation that make no link or address.
var plainComment = regexp.MustCompile(`^(?:[\p{L}\p{M}\p{N} ,;'’"()!?&-]|[.:](?: |$)|\d[.:]\d\d\b){0,140}$`)

func (a *Actor) sendInvitation(m *record.Member) {
	if !m.Invitation.Sent && a.Game.Games.MayAsk(a.Member.Addresses[0], m.Addresses[0]) {
		a.mailInvitation(m)
	}
}

// repeatInvitation mails an address its invitation at its own wish, if it has one.
func (g *Game) repeatInvitation(address record.Address) {
	repeats := txn.Quota{Key: "invited again " + g.Record.Name + " " + string(address), Limit: 2, Period: 24 * time.Hour}
	for _, m := range g.invitationsOf(address) {
		if master := g.Record.MemberAt(m.Invitation.By); master != nil && master.Master && g.tx.Spend(repeats) == 0 {
			g.As(master).mailInvitation(m)
		}
	}
}

func (a *Actor) mailInvitation(m *record.Member) {
	g, r := a.Game, a.Game.Record
	f := wording.Facts{Text: r.Title, Yes: r.Stage == record.Running}
	if !a.Member.Unproven && plainComment.MatchString(r.Settings.Comment) {
		f.Command = r.Settings.Comment
	}
	if !r.Masked() || a.Member.Impartial() {
		f.Who = string(a.Member.Addresses[0])
	}
	terms := invitationData{Game: r.Name, Seat: m.Invitation.Seat}
	if keepsPlace(m) {
		terms.Until = wording.Time(m.Invitation.Until, r.Zone())
	}
	description := g.Position().Describe(g.Label())
	text := append([]string{g.Word("invitation", f), description.Premise}, g.introduction(m, description)...)
	if r.League != nil {
		text = []string{g.Word("league.invitation", f), description.Premise, g.pace(description)}
	} else if r.RematchOf != "" {
		text = slices.Insert(text, 0, g.text(wording.Of("rematch.invitation", invitationData{Game: r.RematchOf})))
	}
	q := g.Games.Draft(g.Word("topic.invitation", wording.Facts{}), append(text, g.text(wording.Of("invitation.terms", terms)))...)
	q.Footer, m.Invitation.Sent = g.Word("footer.invited", wording.Facts{}), true
	g.Mail(store.Strangers, m, secret.Key{Kind: secret.Invitation}, q)
}

// Accept takes up the actor's invitation, and makes the actor the new player.
func (a *Actor) Accept(name string, wish movemaker.SeatName) (Report, error) {
	g, address := a.Game, cmp.Or(a.Proven, a.Member.Addresses[0])
	if g.Record.Stage == record.Over {
		return a.refuse(GameOver, wording.Facts{})
	}
	seat, err := g.chooseSeat(address, wish, true)
	// The master is told no more than of a refusal, and in a gunboat game the same whatever the cause.
	barred := errors.Is(err, AlreadyPlaying) || errors.Is(err, AlreadyEntered) || errors.Is(err, HasSeenSecrets)
	if barred || g.Record.Masked() && (errors.Is(err, Full) || errors.Is(err, PlaceKept)) {
		a.giveUpPlace()
	}
	if err != nil {
		return nil, err
	}
	m, by := g.MemberOf(address), a.Member.Invitation.By
	if !m.Master {
		m = g.afresh(m, address)
	}
	m.Name = cmp.Or(m.Name, wording.Excerpt(name, MaxName))
	a.Member, a.For, m.Confirmed = m, m, true
	a.Prove(address)
	report := a.takeSeat(address, wish, seat)
	g.Games.Agreed(by, address)
	return report, nil
}

// Decline gives up the place that is kept for the actor, and tells the masters.
// The invitation can still be accepted while there is room.
func (a *Actor) Decline() Report {
	if m := a.Member; m.Invitation != (record.Invitation{}) {
		a.Game.Games.Refused(m.Invitation.By, m.Addresses[0])
	}
	a.giveUpPlace()
	return a.report("invitation.declined", wording.Facts{})
}

func (a *Actor) giveUpPlace() {
	if a.Member.Invitation != (record.Invitation{}) {
		a.Game.releasePlace(a.Member, "invitation.turned_down")
	}
}

func (g *Game) releasePlace(m *record.Member, why wording.Name) {
	if g.hidesGuests() {
		why = "rematch.place_free"
	}
	g.TellMasters(nil, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of(why, invitationData{Game: g.Record.Name, Address: m.Addresses[0], Seat: m.Invitation.Seat})))
	m.Invitation = record.Invitation{}
}

// nextLapse returns when the next kept place is freed; the zero time if there is none.
func (g *Game) nextLapse() (time.Time, func()) {
	expected := g.Record.Expected()
	if len(expected) == 0 || g.Record.Stage == record.Over {
		return time.Time{}, nil
	}
	m := slices.MinFunc(expected, func(a, b *record.Member) int { return a.Invitation.Until.Compare(b.Invitation.Until) })
	return m.Invitation.Until, func() { g.releasePlace(m, "invitation.lapsed") }
}

// hidesGuests reports whether the game's invitations would tell who plays in a gunboat game.
func (g *Game) hidesGuests() bool { return g.Record.RematchOf != "" && g.Record.Masked() }

// InviteAgain invites a player of the game before to its rematch, and keeps a place for
// them. A seat that was kept would be seen to fill as its guest accepts, so in a gunboat
// game it is only their wish for the deal.
func (a *Actor) InviteAgain(guest Guest) {
	g := a.Game
	m := g.invitee(guest.Address)
	m.Invitation = record.Invitation{By: a.Member.Addresses[0], Until: g.RoundUp(g.tx.Now.Add(placeKeptFor))}
	if g.Record.Masked() {
		m.Preference = [][]movemaker.SeatName{{guest.Seat}}
	} else {
		m.Invitation.Seat = guest.Seat
	}
	a.sendInvitation(m)
}
