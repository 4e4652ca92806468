package record

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
)

// Present lists the members who are in the game now.
func (g *Game) Present() []*Member { return slice.Filter(g.Members, (*Member).Present) }

// Masters lists the masters.
func (g *Game) Masters() []*Member {
	return slice.Filter(g.Present(), func(m *Member) bool { return m.Master })
}

// Players lists the people who play, or wait to be dealt a seat.
func (g *Game) Players() []*Member {
	return slice.Filter(g.Present(), func(m *Member) bool { return m.Playing })
}

// Unseated lists the players of a forming game who have no seat yet.
func (g *Game) Unseated() []*Member {
	return slice.Filter(g.Players(), func(m *Member) bool { return m.Seat == "" })
}

// Observers lists the observers.
func (g *Game) Observers() []*Member { return slice.Filter(g.Present(), (*Member).Observer) }

// MemberAt finds the member with an address on file: one who plays or is a master,
// or else an observer, or else one who is invited.
func (g *Game) MemberAt(address Address) (found *Member) {
	for _, m := range g.Members {
		if !m.Left && m.Has(address) && (found == nil || found.Invited || found.Observer() && !m.Observer()) {
			found = m
		}
	}
	return found
}

// ObserverAt finds the observer at an address. In a gunboat game it may be a player's too.
func (g *Game) ObserverAt(address Address) *Member {
	for _, m := range g.Observers() {
		if m.Has(address) {
			return m
		}
	}
	return nil
}

// Expected lists the invited members for whom a place is kept.
func (g *Game) Expected() []*Member {
	return slice.Filter(g.Members, func(m *Member) bool { return m.Invited && !m.Left && !m.Invitation.Until.IsZero() })
}

// SeatOf returns the seat that a member, who may be nil, holds now, or nil.
func (g *Game) SeatOf(m *Member) *Seat {
	if m == nil || !m.Playing {
		return nil
	}
	return g.Seat(m.Seat)
}

// ZoneOf is the time zone in which a member, who may be nil, reads and writes.
func (g *Game) ZoneOf(m *Member) *time.Location {
	if m != nil && m.Zone != "" {
		return m.Zone.Location()
	}
	return g.Zone()
}

// Owes reports whether a seat has anything to order in the open phase.
func (g *Game) Owes(seat *Seat) bool { return g.Stage == Running && g.Standing.Of(seat.Name).Owes }

// Alive reports whether a seat is still in the game.
func (g *Game) Alive(seat *Seat) bool { return g.Standing.Of(seat.Name).Alive }

// Survivors lists the seats that are still in the game.
func (g *Game) Survivors() []*Seat { return slice.Filter(g.Seats, g.Alive) }

// SurvivorNames names the survivors.
func (g *Game) SurvivorNames() (names []movemaker.SeatName) {
	for _, seat := range g.Survivors() {
		names = append(names, seat.Name)
	}
	return names
}

// OpenSeats lists the seats that have no player, or an absent one.
func (g *Game) OpenSeats() []*Seat {
	return slice.Filter(g.Survivors(), func(s *Seat) bool { return s.Vacant() || s.Abandoned })
}

// Places is how many more players a forming game takes.
func (g *Game) Places() int {
	if g.League != nil {
		return MaxEntrants - len(g.Players())
	}
	return len(g.OpenSeats()) - len(g.Unseated())
}

// Missing lists the seats that the judge waits for and whose orders are not complete.
func (g *Game) Missing() []*Seat {
	return slice.Filter(g.Seats, func(s *Seat) bool {
		return g.Owes(s) && !s.Desk.Complete && !s.Dummy && !s.Disorder && !g.Computer(s)
	})
}

// Late reports whether the deadline has passed with orders missing.
func (g *Game) Late() bool { return !g.Timing.Chased.IsZero() }

// Masked reports whether the game hides who plays what.
func (g *Game) Masked() bool { return g.Settings.Gunboat && (g.Stage != Over || g.Settings.NoReveal) }

// HidesSeats reports whether it is secret which seats are taken: in a gunboat game that is
// filling, whoever knows when a friend joined would see as whom.
func (g *Game) HidesSeats() bool {
	return g.Masked() && g.Stage == Forming && g.League == nil && len(g.OpenSeats()) > 0
}

// Claimants lists the player of a seat and, while seats are hidden, those whose first wish it is.
func (g *Game) Claimants(seat movemaker.SeatName) []*Member {
	return slice.Filter(g.Players(), func(m *Member) bool {
		return m.Seat == seat || m.Seat == "" && g.HidesSeats() && len(m.Preference) > 0 && slices.Contains(m.Preference[0], seat)
	})
}
