package game

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// Person is the person who reads an address.
func (gs *Games) Person(address record.Address) *record.Person {
	return txn.Must(gs.Tx.Ledger.Person(address))
}

// Of names the unfinished games of the person who reads an address.
func (gs *Games) Of(address record.Address) (names []string) {
	for _, own := range gs.Person(address).Addresses {
		names = append(names, gs.Tagged(own.Tag(), maxOwnGames)...)
	}
	slices.Sort(names)
	// The index does not yet know whom this job has taken out of a game.
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return slices.ContainsFunc(gs.open, func(g *Game) bool {
			return g.Record.Name == name && !slices.Contains(g.Record.Present(), g.MemberOf(address))
		})
	})
	return names[:min(len(names), maxOwnGames)]
}

// PlaysOpenly reports whether the person at an address plays in an unfinished game that shows
// its players. Gunboat games do not count, so the result tells nothing of them.
func (gs *Games) PlaysOpenly(address record.Address) bool {
	return slices.ContainsFunc(gs.Of(address), func(name string) bool {
		g := gs.Peek(name)
		m := g.MemberOf(address)
		return !g.Record.Masked() && m != nil && m.Playing
	})
}

// PlayedBy names some of the games in which the person at an address has had a
// seat, and has none now.
func (gs *Games) PlayedBy(address record.Address) (names []string) {
	for _, own := range gs.Person(address).Addresses {
		names = append(names, gs.Tagged(own.PlayedTag(), maxOwnGames)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// MemberOf finds the member, present or else invited, who is the person at an address.
func (g *Game) MemberOf(address record.Address) *record.Member {
	found := g.Record.MemberAt(address)
	for _, own := range g.Games.Person(address).Addresses {
		if found == nil || found.Invited {
			found = cmp.Or(g.Record.MemberAt(own), found)
		}
	}
	return found
}

// WritesFrom reports whether an address is on file for a member, or has been
// confirmed as theirs.
func (g *Game) WritesFrom(m *record.Member, address record.Address) bool {
	return m.Has(address) || slices.ContainsFunc(m.Addresses, func(own record.Address) bool { return g.Games.Person(own).WritesFrom(address) })
}

// Stopped reports whether an address has asked for no mail.
func (gs *Games) Stopped(address record.Address) bool {
	return txn.Optional(record.Note[time.Time](gs.Tx.Ledger, record.StopTopic, string(address))) != nil
}

// MayName counts one more address that someone names, and reports whether that is
// within their budget.
func (gs *Games) MayName(namer record.Address) bool {
	within := gs.Tx.Spend(txn.Quota{Key: "requests " + string(namer), Limit: gs.Service.Config.Limits.RequestsPerDay, Period: 24 * time.Hour}) == 0
	if !within {
		gs.TurnAway(ExcessRequest)
	}
	return within
}

func askedBy(namer, named record.Address, limit int) txn.Quota {
	return txn.Quota{Key: "asked " + string(named) + " " + string(namer), Limit: limit, Period: 7 * 24 * time.Hour}
}

// mostAsked is how many requests from one namer an address that the judge knows may
// leave unanswered in a week.
const mostAsked = 3

// MayAsk reports whether a request may go to an address that someone has named, and
// counts it. One that the judge does not know gets one from each, and few in all. The
// namer must not learn the result, which tells of the address.
func (gs *Games) MayAsk(namer, named record.Address) bool {
	quotas := []txn.Quota{askedBy(namer, named, mostAsked), {Key: "asked " + string(named), Limit: 10, Period: 24 * time.Hour}}
	if gs.Person(named).ID == 0 && len(gs.Of(named)) == 0 {
		quotas = []txn.Quota{askedBy(namer, named, 1), {Key: "unanswered " + string(named), Limit: 3, Period: 7 * 24 * time.Hour}}
	}
	return !gs.Stopped(named) && gs.Tx.SpendAll(quotas...)
}

// Agreed notes that an address has said yes to someone's request. It may be asked again,
// and gets the invitations that were waiting for its answer.
func (gs *Games) Agreed(namer, named record.Address) {
	txn.Check(gs.Tx.Ledger.PutPerson(gs.Person(named)))
	gs.Tx.Reset(askedBy(namer, named, 0))
	for _, guest := range gs.Invitations(named) {
		g := guest.Game
		if master := g.Record.MemberAt(guest.Member.Invitation.By); master != nil && master.Master {
			g.As(master).sendInvitation(guest.Member)
		}
	}
}

// Refused notes that an address has said no to someone, who may not ask again that week.
func (gs *Games) Refused(namer, named record.Address) {
	for range mostAsked {
		gs.Tx.Spend(askedBy(namer, named, 0))
	}
}

// Invitations returns an actor for each invitation that an address has open.
func (gs *Games) Invitations(address record.Address) (guests []*Actor) {
	for _, name := range gs.Tagged(address.InvitedTag(), 10) {
		g := gs.Open(name)
		for _, m := range g.invitationsOf(address) {
			if m.Has(address) && m.Invitation.By != "" {
				guests = append(guests, g.As(m))
			}
		}
	}
	return guests
}

// addMember makes a member with what is known of the person. The number comes from
// the address and the occasion, so that after a restore the keys that are out name
// the same person or nobody.
func (g *Game) addMember(address record.Address) *record.Member {
	r, p := g.Record, g.Games.Person(address)
	if len(r.Members) > maxObservers {
		r.Members = slices.DeleteFunc(r.Members, func(m *record.Member) bool { return m.Left && m.Since == m.Until && !m.Sighted })
	}
	m := &record.Member{Addresses: []record.Address{address}, Name: p.Name, Named: p.Name != "", Zone: p.Zone, TextOnly: p.TextOnly, Unproven: true}
	occasion := strconv.FormatInt(g.tx.At.Unix(), 10)
	if r.BoardOf != "" && r.Stage == record.Forming { // a round is dealt in the background, at no certain time
		occasion = ""
	}
	m.ID = record.MemberID(g.service.Keys.Digest(r.Name, string(address), occasion))
	for r.Member(m.ID) != nil {
		m.ID = record.MemberID(g.service.Keys.Digest(strconv.Itoa(int(m.ID))))
	}
	r.Members = append(r.Members, m)
	return m
}
