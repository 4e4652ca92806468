package person

import (
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
)

// Stop ends all mail to an address, and takes it out of its games. Anyone can forge a
// STOP, so one that is not proven does nothing to an address that plays in a game or
// runs one: it returns an actor to ask instead.
func Stop(gs *game.Games, address record.Address, proven bool) (ask *game.Actor) {
	var places []*game.Actor
	for _, name := range gs.Of(address) {
		g := gs.Open(name)
		for _, m := range slice.Filter(g.Record.Present(), func(m *record.Member) bool { return m.Has(address) }) {
			if !proven && !m.Observer() {
				return g.As(m)
			}
			places = append(places, g.As(m))
		}
	}
	txn.Check(record.PutNote(gs.Tx.Ledger, record.StopTopic, string(address), gs.Tx.Now, time.Time{}))
	for _, a := range places {
		a.Unsubscribe(address)
		a.Finish()
	}
	for _, guest := range gs.Invitations(address) {
		guest.Decline()
	}
	return nil
}

func offered(address record.Address) txn.Quota {
	return txn.Quota{Key: "stopped " + string(address), Limit: 1, Period: 7 * 24 * time.Hour}
}

// Silenced reports whether an address gets no mail at all.
func Silenced(gs *game.Games, address record.Address) bool {
	return gs.Stopped(address) && len(gs.Of(address)) == 0
}

// OfferMail tells a stopped address, once a week at most, how to get mail again.
// It reports whether it did.
func OfferMail(gs *game.Games, address record.Address, thread record.Thread) bool {
	due := gs.Tx.Spend(offered(address)) == 0
	if due {
		Ask(gs, record.Request{Kind: record.AllowMail, Address: address}, address, thread)
	}
	return due
}
