package game

import (
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// Erase takes a person's name and addresses out of the game, and leaves an alias where
// they played. They leave it first, if it is not over. A master's list of who may not come
// in stays as it is.
func (g *Game) Erase(addresses []record.Address, alias record.Address) {
	r, theirs := g.Record, func(a record.Address) bool { return slices.Contains(addresses, a) }
	others := func(a record.Address) bool { return !theirs(a) }
	for _, m := range r.Members {
		if theirs(m.Invitation.By) {
			m.Invitation.By = alias
		}
		if slices.ContainsFunc(m.Addresses, theirs) {
			g.eraseMember(m, alias)
		}
		m.Former = slice.Filter(m.Former, others)
	}
	if len(r.Settings.Allow) > 0 { // an empty list would let everyone in
		r.Settings.Allow = append(slice.Filter(r.Settings.Allow, others), slices.Repeat([]record.Address{alias}, len(slice.Filter(r.Settings.Allow, theirs)))...)
	}
	if r.League != nil {
		r.League.Applied.Allow = r.Settings.Allow
	}
	r.Booked.Outdated = true
	g.dropHeld(func(h record.Held) bool { return theirs(h.From) })
	if r.Outcome != nil {
		for i, result := range r.Outcome.Results {
			if m := r.Member(result.Member); theirs(result.Address) || m != nil && m.Has(alias) {
				r.Outcome.Results[i].Address = alias
			}
		}
	}
}

func (g *Game) eraseMember(m *record.Member, alias record.Address) {
	if a := g.As(m); g.Record.Stage != record.Over {
		a.Leave()
		a.Finish()
	}
	g.dropHeldOf(m)
	*m = record.Member{
		ID: m.ID, Addresses: []record.Address{alias}, Epoch: m.Epoch + 1, Left: true, Playing: m.Playing, Number: m.Number,
		Seat: m.Seat, Since: m.Since, Until: m.Until, Replacement: m.Replacement, Departure: m.Departure, Diary: m.Diary,
	}
}
