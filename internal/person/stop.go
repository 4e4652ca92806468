package person

import (
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// Stop ends the mail to an address: invitations, requests, answers, and the games
// that it watches. Anyone can forge a STOP, so the seats that it holds and the games
// that it runs are given up only if it is proven. It returns an actor for each of
// those that are left.
func Stop(gs *game.Games, address record.Address, proven bool) (left []*game.Actor) {
	txn.Check(record.PutNote(gs.Tx.Ledger, record.StopTopic, string(address), gs.Tx.Now, time.Time{}))
	for _, name := range gs.Of(address) {
		g := gs.Open(name)
		switch m := g.Record.MemberAt(address); {
		case m == nil || !m.Present():
		case proven || m.Observer():
			a := g.As(m)
			a.Unsubscribe(address)
			a.Finish()
		default:
			left = append(left, g.As(m))
		}
	}
	return left
}

// Silenced reports whether an address gets no mail at all.
func Silenced(gs *game.Games, address record.Address) bool {
	return gs.Stopped(address) && len(gs.Of(address)) == 0
}

// OfferMail tells a stopped address, once a week at most, how to get mail again.
// It reports whether it did.
func OfferMail(gs *game.Games, address record.Address, thread record.Thread) bool {
	due := gs.Tx.Spend(txn.Quota{Key: "stopped " + string(address), Limit: 1, Period: 7 * 24 * time.Hour}) == 0
	if due {
		Ask(gs, record.Request{Kind: record.AllowMail, Address: address}, address, thread)
	}
	return due
}
