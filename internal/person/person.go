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

// Register keeps a name and a time zone for the games that a person will enter.
func Register(gs *game.Games, address record.Address, name string, zone record.Zone) {
	p := gs.Person(address)
	p.Name, p.Zone, p.Registered = wording.Excerpt(name, game.MaxName), zone, true
	txn.Check(gs.Tx.Ledger.PutPerson(p))
}

// Registered returns the name of whoever has registered with an address.
func Registered(gs *game.Games, address record.Address) (name string, ok bool) {
	if p := gs.Person(address); p.Registered {
		return p.Name, true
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
	gs.Tx.Ledger.DeletePerson(other)
	txn.Check(gs.Tx.Ledger.PutPerson(one))
}
