package game

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

const hashCost = 50 * txn.Millisecond

// Hash hashes a password. The empty password has the empty hash. It names its
// owner, so that two people with one password get two salts.
func (gs *Games) Hash(owner, password string) record.Hash {
	if password == "" {
		return ""
	}
	type hashing struct{ owner, password string }
	return txn.Slowly(gs.Tx, hashing{owner, password}, hashCost, func() record.Hash { return gs.Service.Passwords.Hash(password) })
}

// Fits checks a password. Nothing fits the empty hash.
func (gs *Games) Fits(hash record.Hash, password string) bool {
	if hash == "" || password == "" {
		return false
	}
	type guess struct {
		hash     record.Hash
		password string
	}
	passwords := gs.Service.Passwords
	return passwords.Known(hash, password) ||
		txn.Slowly(gs.Tx, guess{hash, password}, hashCost, func() bool { return passwords.Check(hash, password) })
}

// doubtEntry takes a second JOIN from an address in a forming game. Unless it has the same password,
// either may be forged. For one who has never returned a key, the password is then in doubt, and added
// addresses and another wish for a hidden seat are dropped. One that only asks for another seat may well know of the first.
func (g *Game) doubtEntry(who Applicant, wish movemaker.SeatName) Report {
	m := g.Record.MemberAt(who.Address)
	if m == nil || !m.Playing || m.Master || g.Record.Stage != record.Forming || g.Games.Fits(m.Password, who.Password) {
		return nil
	}
	changesSeat := who.Password == "" && wish != "" && m.Seat != "" && wish != m.Seat
	data := struct {
		Doubted, Password, Dropped, Parted bool
		Others                             []string
	}{
		Doubted: m.Unproven && !changesSeat, Password: m.Password != "",
		Dropped: m.Unproven && g.Record.Masked() && len(m.Preference) > 0 && !slices.Contains(m.Preference[0], wish),
		Others:  slice.Strings(slice.Filter(m.Addresses, func(address record.Address) bool { return address != who.Address })),
	}
	data.Parted = data.Doubted && len(data.Others) > 0 && who.Address == m.Addresses[0]
	if data.Doubted && data.Password {
		m.Password, m.Doubted = "", m.Password
	}
	if data.Parted {
		m.Addresses, m.Former = m.Addresses[:1], append(m.Former, m.Addresses[1:]...)
		g.VoidKeys(m)
	}
	if data.Dropped {
		m.Preference = nil
	}
	return Report{wording.Of("join.twice", data)}
}

// SettlePassword ends the doubt about the actor's password. It works again if it is their own,
// unless they have set another.
func (a *Actor) SettlePassword(own bool) {
	if own {
		a.Member.Password = cmp.Or(a.Member.Password, a.Member.Doubted)
	}
	a.Member.Doubted = ""
}
