package game

import (
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// TypedAddress reads an address as someone types or pastes it into a form.
func (s *Service) TypedAddress(typed string) (record.Address, bool) {
	parsed, err := netmail.ParseAddress(strings.TrimPrefix(strings.TrimSpace(typed), "mailto:"))
	if err != nil {
		return "", false
	}
	address := record.AddressOf(parsed.Address)
	return address, s.ValidAddress(string(address))
}

// Visitor returns the member who is the person at a proven address, or nil.
func (g *Game) Visitor(address record.Address) *Actor {
	if m := g.MemberOf(address); address != "" && m != nil && m.Present() {
		return g.As(m)
	}
	return nil
}

// OpenTo reports whether a game's pages open to someone, who without an address is a stranger.
func (g *Game) OpenTo(address record.Address) bool {
	return !g.Record.Settings.Private || g.Visitor(address) != nil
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

// SignOuts counts how often an address has been signed out on every device.
func (gs *Games) SignOuts(address record.Address) int {
	if n := txn.Optional(record.Note[int](gs.Tx.Ledger, record.SignOutTopic, string(address))); n != nil {
		return *n
	}
	return 0
}

// signOut ends every session and link by which someone could act as a member.
func (gs *Games) signOut(m *record.Member) {
	for _, onFile := range m.Addresses {
		for _, address := range gs.Person(onFile).Addresses {
			txn.Check(record.PutNote(gs.Tx.Ledger, record.SignOutTopic, string(address), gs.SignOuts(address)+1, time.Time{}))
		}
	}
}

// ordersURL is the page on which a member gives the orders that they owe, if there is one.
func (g *Game) ordersURL(m *record.Member) string {
	if seat := g.Record.SeatOf(m); g.service.Config.PlayURL == "" || g.Record.Stage != record.Running || seat == nil || !g.Record.Owes(seat) {
		return ""
	}
	return g.service.Config.PlayURL + "/games/" + g.Record.Name + "/orders"
}
