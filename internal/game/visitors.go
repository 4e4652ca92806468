package game

import (
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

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
