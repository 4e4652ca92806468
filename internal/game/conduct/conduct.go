// Package conduct reads a person's record out of their games: where they have played,
// and how reliably. Nothing is stored for it, so a rollback corrects it.
//
// A game that hides its players is left out altogether. Otherwise a record that changed
// with a missed deadline, or an entry bar that began to refuse, would show who was late.
package conduct

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

const (
	// Window is how many of a person's last owed phases make their reliability.
	Window = 100
	// MaxGames bounds the games that are looked at, and maxLines the latest of those whose
	// phases are.
	MaxGames, maxLines = 400, 40
)

// A Record is what is known of a person's play.
type Record struct {
	// Stays are their games, the latest first.
	Stays []Stay
	// OnTime counts the phases with orders in time, among the last that they Owed.
	OnTime, Owed int
	// Abandoned counts the seats that they abandoned in some number of Games.
	Abandoned, Games int
}

// A Stay is a person's part in one game.
type Stay struct {
	Game, Title string
	Seat        movemaker.SeatName
	// Fate is empty while they play on.
	Fate        record.Fate
	Replacement bool
	// Unrated games are in no figure.
	Unrated bool
	// Confirmed is set if it was surely they who played.
	Confirmed bool

	members []record.MemberID
	latest  time.Time
}

// Reliability is the percentage of phases on time, rounded down. A newcomer's is 100.
func (r Record) Reliability() int { return percent(r.OnTime, r.Owed) }

// Staying is the percentage of games not abandoned, rounded down. A newcomer's is 100.
func (r Record) Staying() int { return percent(r.Games-r.Abandoned, r.Games) }

func percent(part, whole int) int {
	if whole == 0 {
		return 100
	}
	return 100 * part / whole
}

// Unconfirmed names the games that anyone could have played under the person's address.
func (r Record) Unconfirmed() (names []string) {
	for _, stay := range slice.Filter(r.Stays, func(s Stay) bool { return !s.Confirmed && !s.Unrated }) {
		names = append(names, stay.Game)
	}
	return names
}

// Of reads a person's record. Practice games are no part of it.
func Of(tx *txn.Tx, p *record.Person) (r Record) {
	for _, name := range GamesOf(tx, p, MaxGames) {
		g := txn.Must(tx.Ledger.Game(name))
		if stay, ok := stayIn(g, p); ok && g.League == nil && g.Stage != record.Forming && !g.Masked() && !g.Settings.Practice && !g.Settings.Course {
			r.Stays = append(r.Stays, stay)
		}
	}
	slices.SortStableFunc(r.Stays, func(a, b Stay) int { return b.latest.Compare(a.latest) })
	rated := slice.Filter(r.Stays, func(s Stay) bool { return !s.Unrated })
	r.Games, r.Abandoned = len(rated), len(slice.Filter(rated, func(s Stay) bool { return s.Fate == record.Abandoned }))
	r.OnTime, r.Owed = punctuality(tx, rated[:min(len(rated), maxLines)])
	return r
}

// GamesOf names games that a person is in, or has had a seat in, up to a number.
func GamesOf(tx *txn.Tx, p *record.Person, most int) (names []string) {
	for _, address := range p.Addresses {
		for _, tag := range []store.Tag{address.Tag(), address.PlayedTag()} {
			for name := range tx.Store.Tagged(tag) {
				if len(names) == most {
					break
				}
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// stayIn tells of the last stay of someone who left and came back.
func stayIn(g *record.Game, p *record.Person) (stay Stay, played bool) {
	stay = Stay{Game: g.Name, Title: g.Title, Unrated: g.Settings.Unrated, latest: g.Timing.Opened}
	for _, m := range g.Members {
		if m.Since == "" || !slices.ContainsFunc(p.Addresses, m.Has) {
			continue
		}
		stay.members, stay.Confirmed = append(stay.members, m.ID), stay.Confirmed || m.Confirmed
		stay.Seat, stay.Replacement, stay.Fate = m.Seat, stay.Replacement || m.Replacement, fate(g, m)
	}
	return stay, stay.members != nil
}

func fate(g *record.Game, m *record.Member) record.Fate {
	if g.Outcome != nil {
		if i := slices.IndexFunc(g.Outcome.Results, func(r record.Result) bool { return r.Member == m.ID }); i >= 0 {
			return g.Outcome.Results[i].Fate
		}
	}
	return g.FateOf(m, g.Outcome) // format 1 stored no results
}

func punctuality(tx *txn.Tx, stays []Stay) (onTime, owed int) {
	type phase struct {
		played time.Time
		onTime bool
	}
	var phases []phase
	for _, stay := range stays {
		theirs := func(id record.MemberID) bool { return slices.Contains(stay.members, id) }
		for _, step := range slices.Backward(txn.Must(tx.Ledger.Line(stay.Game)).Steps) {
			if punctual := slices.ContainsFunc(step.Punctual, theirs); punctual || slices.ContainsFunc(step.Tardy, theirs) {
				phases = append(phases, phase{step.Played, punctual})
			}
		}
	}
	slices.SortStableFunc(phases, func(a, b phase) int { return b.played.Compare(a.played) })
	phases = phases[:min(len(phases), Window)]
	return len(slice.Filter(phases, func(p phase) bool { return p.onTime })), len(phases)
}
