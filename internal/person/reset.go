package person

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// ResetKey revokes all that could act as the member, and parts from them every address that
// is not on file here: one of those may be how the key got out.
func ResetKey(a *game.Actor) (game.Report, error) {
	dropped, err := a.Revoke()
	if err != nil {
		return nil, err
	}
	report := game.Report{a.Game.Message("key.reset", wording.Facts{})}
	if parted := partAddresses(a); len(parted) > 0 {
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
func partAddresses(a *game.Actor) (parted []record.Address) {
	g, gs := a.Game, a.Game.Games
	change(a, func(p *record.Person) {
		other := *p
		parted = slice.Filter(p.Addresses, func(address record.Address) bool { return !a.Member.Has(address) })
		p.Addresses, p.Senders = slice.Filter(p.Addresses, a.Member.Has), nil
		if other.ID, other.Addresses, other.Senders = 0, parted, nil; len(parted) > 0 {
			txn.Check(gs.Tx.Ledger.PutPerson(&other))
			txn.Check(gs.Tx.Ledger.OutdateRatings())
		}
	})
	for _, address := range parted {
		notice := g.Words().Text(wording.Of("key.parted_from", addressList{slice.Strings(gs.Person(a.Proven).Addresses)}))
		gs.Send(store.Strangers, address, gs.Draft(gs.Service.Words.Word("topic.notice", wording.Facts{}), notice))
	}
	return parted
}
