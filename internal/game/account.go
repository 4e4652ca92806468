package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// SetPassword sets the member's password.
func (a *Actor) SetPassword(password record.Hash) (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	a.For.Password, a.For.Doubted = password, ""
	return a.report("password.changed", wording.Facts{}), nil
}

// ResetKey voids the member's keys, drops their held mail, signs them out on the web,
// and parts from them every address that is not on file here: one of those may be how the key got out.
func (a *Actor) ResetKey() (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	dropped := a.Game.abandonedMail(a.For)
	a.For.Doubted = ""
	a.Game.VoidKeys(a.For)
	a.Game.dropHeldOf(a.For)
	a.Game.Games.signOut(a.For)
	report := a.report("key.reset", wording.Facts{})
	if parted := a.partAddresses(); len(parted) > 0 {
		report = append(report, wording.Of("key.parted", addressList{slice.Strings(parted)}))
	}
	if a.For.Password != "" {
		report = append(report, wording.Of("key.password_stands", struct{}{}))
	}
	if len(a.For.Addresses) > 1 && a.For == a.Member {
		report = append(report, wording.Of("key.shared", addressList{slice.Strings(a.For.Addresses)}))
	}
	return append(report, dropped...), nil
}

// addressList is the data of the wordings about some addresses.
type addressList struct{ Addresses []string }

// partAddresses leaves the actor's person with the addresses on file. It returns the others, which are told, and
// become a person of their own. Either may be the true one, so both keep the name and settings.
func (a *Actor) partAddresses() (parted []record.Address) {
	g := a.Game
	a.ChangePerson(func(p *record.Person) {
		other := *p
		parted = slice.Filter(p.Addresses, func(address record.Address) bool { return !a.Member.Has(address) })
		p.Addresses, p.Senders = slice.Filter(p.Addresses, a.Member.Has), nil
		if other.ID, other.Addresses, other.Senders = 0, parted, nil; len(parted) > 0 {
			txn.Check(g.tx.Ledger.PutPerson(&other))
			txn.Check(g.tx.Ledger.OutdateRatings())
		}
	})
	for _, address := range parted {
		notice := g.text(wording.Of("key.parted_from", addressList{slice.Strings(g.Games.Person(a.Proven).Addresses)}))
		g.Games.Send(store.Strangers, address, g.Games.Draft(g.service.Words.Word("topic.notice", wording.Facts{}), notice))
	}
	return parted
}

// AddressReport tells a member where their mail goes, and which of their former addresses can still act for them.
func (g *Game) AddressReport(m *record.Member) Report {
	report := Report{g.Message("address.changed", wording.Facts{Names: slice.Strings(m.Addresses)})}
	if others := slice.Filter(g.Games.Person(m.Addresses[0]).Addresses, func(address record.Address) bool { return slices.Contains(m.Former, address) }); len(others) > 0 {
		report = append(report, wording.Of("address.still_yours", addressList{slice.Strings(others)}))
	}
	return report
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

// ChangePerson changes the person that the actor has proven to be, if they have.
func (a *Actor) ChangePerson(change func(*record.Person)) {
	if a.Self() != "" {
		p := a.Game.Games.Person(a.Proven)
		change(p)
		txn.Check(a.Game.tx.Ledger.PutPerson(p))
	}
}

// AddSender has the actor's replies taken from a further address, in all their games.
func (a *Actor) AddSender(address record.Address) Report {
	if a.Self() == "" || a.Game.WritesFrom(a.Member, address) {
		return nil
	}
	if gs := a.Game.Games; slices.ContainsFunc(gs.Person(address).Disowned, gs.Person(a.Proven).WritesFrom) {
		return nil
	}
	a.ChangePerson(func(p *record.Person) { p.Senders = append(p.Senders[max(len(p.Senders)+1-MaxAddresses, 0):], address) })
	return Report{wording.Of("sender.added", struct{ Address record.Address }{address})}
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
