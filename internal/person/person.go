// Package person is in charge of people across their games: which addresses are
// theirs, and what they have said of themselves.
//
// An address that somebody else names gets one request, and nothing more until it
// answers. Whoever named it learns nothing about it.
package person

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Register keeps a name and a time zone for the games that a person will enter. A From
// line alone replaces neither: the address is asked, and done is false. That depends on
// no game, or WHOIS would tell a forger who plays.
func Register(gs *game.Games, address record.Address, name string, zone record.Zone, proven bool) (done bool) {
	p, name := gs.Person(address), wording.Excerpt(name, game.MaxName)
	if proven {
		p.Listed = ""
	} else if !p.Registered && p.Name != "" && p.Name != name {
		p.Listed = cmp.Or(name, string(address))
	}
	name, zone, p.Registered = cmp.Or(name, p.Name), cmp.Or(zone, p.Zone), true
	if done = proven || cmp.Or(p.Name, name) == name && cmp.Or(p.Zone, zone) == zone; done {
		p.Name, p.Zone = name, zone
	} else {
		p.Listed = cmp.Or(p.Listed, p.Name, name)
		askOnce(gs, record.Request{Kind: record.Reregister, Address: address, Name: name, Zone: zone}, address)
	}
	txn.Check(gs.Tx.Ledger.PutPerson(p))
	return done
}

// Registered returns the name of whoever has registered with an address.
func Registered(gs *game.Games, address record.Address) (name string, ok bool) {
	if p := gs.Person(address); p.Registered {
		return cmp.Or(p.Listed, p.Name), true
	}
	return "", false
}

// maxAddresses is the most that one person can have, in all their games.
const maxAddresses = 2 * game.MaxAddresses

// TwoPlaces is why two addresses do not become one person's.
const TwoPlaces wording.Reason = "person.two_places"

// checkJoin refuses to make one person of two who both have a part in a game.
func checkJoin(gs *game.Games, a, b record.Address) error {
	one, other := gs.Person(a), gs.Person(b)
	if slices.Contains(one.Addresses, b) {
		return nil
	}
	if len(one.Addresses)+len(other.Addresses) > maxAddresses {
		return wording.Refuse(game.TooManyAddresses, wording.Facts{Limit: maxAddresses})
	}
	for _, name := range gs.Of(a) {
		g := gs.Peek(name)
		if m, n := g.MemberOf(a), g.MemberOf(b); m != nil && n != nil && m != n && !m.Observer() && !n.Observer() {
			return wording.Refuse(TwoPlaces, struct{ Game string }{name})
		}
	}
	return nil
}

// join makes one person of those at two addresses. What the first has said of
// themselves counts.
func join(gs *game.Games, a, b record.Address) {
	one, other := gs.Person(a), gs.Person(b)
	if slices.Contains(one.Addresses, b) {
		return
	}
	one.Addresses, one.Registered = append(one.Addresses, other.Addresses...), one.Registered || other.Registered
	one.Name, one.Zone = cmp.Or(one.Name, other.Name), cmp.Or(one.Zone, other.Zone)
	one.Listed, one.Disowned = cmp.Or(one.Listed, other.Listed), append(one.Disowned, other.Disowned...)
	gs.Tx.Ledger.DeletePerson(other)
	txn.Check(gs.Tx.Ledger.OutdateRatings())
	txn.Check(gs.Tx.Ledger.PutPerson(one))
}

// change changes the person that an actor has proven to be, if they have.
func change(a *game.Actor, do func(*record.Person)) {
	if gs := a.Game.Games; a.Self() != "" {
		p := gs.Person(a.Proven)
		do(p)
		txn.Check(gs.Tx.Ledger.PutPerson(p))
	}
}

// AddSender has the actor's replies taken from a further address, in all their games.
// An address with games of its own may be a rival's, and is told.
func AddSender(a *game.Actor, address record.Address) game.Report {
	gs := a.Game.Games
	if a.Self() == "" || a.Game.WritesFrom(a.Member, address) || slices.ContainsFunc(gs.Person(address).Disowned, gs.Person(a.Proven).WritesFrom) {
		return nil
	}
	change(a, func(p *record.Person) {
		p.Senders = append(p.Senders[max(len(p.Senders)+1-game.MaxAddresses, 0):], address)
	})
	request := record.Request{Kind: record.Disown, Address: address, Other: a.Self()}
	// No cap on requests may keep this back, since the actor could use that up first.
	if len(gs.Of(address)) > 0 && Find(gs, keyOf(gs, request)) == nil && !gs.Stopped(address) {
		Ask(gs, request, address, record.Thread{})
	}
	return game.Report{wording.Of("sender.added", struct{ Address record.Address }{address})}
}

// OfferToDisown asks an address that a player has named as a sender whether that is
// false. Nobody asked it at the time, and it keeps the address out of the player's games.
func OfferToDisown(g *game.Game, address record.Address) (offered bool) {
	for _, m := range g.Record.Players() {
		for _, own := range m.Addresses {
			if p := g.Games.Person(own); slices.Contains(p.Senders, address) && !slices.Contains(p.Addresses, address) {
				askOnce(g.Games, record.Request{Kind: record.Disown, Address: address, Other: own}, address)
				return true
			}
		}
	}
	return false
}

// disown takes an address out of somebody else's senders, for good.
func disown(gs *game.Games, address, claimer record.Address) {
	other := gs.Person(claimer)
	other.Senders = slices.DeleteFunc(other.Senders, func(sender record.Address) bool { return sender == address })
	txn.Check(gs.Tx.Ledger.PutPerson(other))
	p := gs.Person(address)
	p.Disowned = append(p.Disowned[max(len(p.Disowned)+1-maxAddresses, 0):], claimer)
	txn.Check(gs.Tx.Ledger.PutPerson(p))
}
