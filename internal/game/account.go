package game

import (
	"cmp"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// SetPassword sets the member's password. From a proven address, it also replaces that person's copies
// of the old one, which a league or a rematch made.
func (a *Actor) SetPassword(password record.Hash) (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	if old := cmp.Or(a.For.Password, a.For.Doubted); old != "" && a.Self() != "" {
		a.Game.Games.replacePassword(a.Self(), old, password)
	}
	a.For.Password, a.For.Doubted = password, ""
	return a.report("password.changed", wording.Facts{}), nil
}

// replacePassword changes a password in all of a person's games that have it. Each hash has a salt
// of its own, so only copies are equal.
func (gs *Games) replacePassword(address record.Address, old, password record.Hash) {
	for _, name := range gs.Of(address) {
		if m := gs.Peek(name).MemberOf(address); m != nil && cmp.Or(m.Password, m.Doubted) == old {
			if m = gs.Open(name).MemberOf(address); m != nil {
				m.Password, m.Doubted = password, ""
			}
		}
	}
}

// Revoke voids the member's keys and any password in doubt, drops their held mail, and signs them
// out on the web. Dropped tells of that mail.
func (a *Actor) Revoke() (dropped Report, err error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	dropped = a.Game.abandonedMail(a.For)
	a.For.Doubted = ""
	a.Game.VoidKeys(a.For)
	a.Game.dropHeldOf(a.For)
	a.Game.Games.signOut(a.For)
	return dropped, nil
}

// VoidKeys voids the keys in all the mail that a member has had.
func (*Game) VoidKeys(m *record.Member) { m.Epoch++ }

// Self is the address by which the actor has shown who they are in all games, or "".
// A password, or a master's word, holds in one game only.
func (a *Actor) Self() record.Address {
	if a.For != a.Member {
		return ""
	}
	return a.Proven
}

// FileAddresses puts addresses on file for a member and takes others off. The caller
// has proof that the member reads the new ones. A refusal tells of other people, and
// is for whoever reads those addresses alone.
func (g *Game) FileAddresses(m *record.Member, add, drop []record.Address) error {
	all := slices.Concat(slice.Filter(m.Addresses, func(a record.Address) bool { return slices.Contains(add, a) || !slices.Contains(drop, a) }),
		slice.Filter(add, func(a record.Address) bool { return !m.Has(a) }))
	former := slice.Filter(slices.Concat(m.Former, m.Addresses), func(a record.Address) bool { return !slices.Contains(all, a) })
	if len(all) > MaxAddresses || len(former) > 10*MaxAddresses {
		return g.Refuse(TooManyAddresses, wording.Facts{Limit: MaxAddresses})
	}
	// One address never has two places in a game. The refusal names no seat.
	for _, other := range g.Record.Members {
		there := other.Present() && slices.ContainsFunc(add, other.Has)
		was := (other.Sighted || other.Since != "" && other.Seat != m.Seat) && slices.ContainsFunc(add, other.Had)
		if other != m && (there || was) {
			return g.Refuse(AddressInUse, wording.Facts{})
		}
	}
	m.Addresses, m.Former, m.Bounced = all, former, time.Time{}
	return nil
}
