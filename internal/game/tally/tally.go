// Package tally counts the votes on file in a game. It changes nothing.
package tally

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// voters are the survivors whose word is needed: not computers, and not seats
// that nobody plays any longer.
func voters(r *record.Game) []*record.Seat {
	return slice.Filter(r.Survivors(), func(s *record.Seat) bool { return !r.Computer(s) && !s.Dummy && !s.Disorder })
}

// Winners are those of the draw or the concession to which all voters have agreed, or nil.
func Winners(r *record.Game) []movemaker.SeatName {
	if draw := agreedDraw(r); draw != nil {
		return draw
	}
	return agreedConcession(r)
}

// agreedDraw is the largest draw that every voter accepts. A list that names the
// voter accepts any part of it with them in it; one that does not accepts any
// part, with them or without. No vote is a list of the voter alone.
func agreedDraw(r *record.Game) []movemaker.SeatName {
	seats, draw := voters(r), r.SurvivorNames()
	if !slices.ContainsFunc(seats, func(s *record.Seat) bool { return s.Desk.Draw != nil }) {
		return nil
	}
	for _, s := range seats {
		draw = slice.Filter(draw, func(name movemaker.SeatName) bool { return name == s.Name || slices.Contains(s.Desk.Draw, name) })
	}
	for _, s := range seats {
		insists := s.Desk.Draw == nil || slices.Contains(s.Desk.Draw, s.Name)
		if insists && !slices.Contains(draw, s.Name) {
			return nil
		}
	}
	if len(draw) == 0 || !r.Settings.NoDIAS && len(draw) < len(r.Survivors()) || len(draw) == 1 && !mayBeHanded(r, r.Seat(draw[0])) {
		return nil
	}
	return draw
}

func agreedConcession(r *record.Game) []movemaker.SeatName {
	for _, to := range r.Survivors() {
		others := slice.Filter(voters(r), func(s *record.Seat) bool { return s != to })
		refuses := func(s *record.Seat) bool { return s.Desk.Concede != to.Name }
		if len(others) > 0 && !slices.ContainsFunc(others, refuses) && mayBeHanded(r, to) {
			return []movemaker.SeatName{to.Name}
		}
	}
	return nil
}

// mayBeHanded reports whether a vote can make a seat the sole winner. Computers
// agree to any draw, but do not give a person the game.
func mayBeHanded(r *record.Game, to *record.Seat) bool {
	return r.Computer(to) || !slices.ContainsFunc(r.Survivors(), r.Computer)
}

// Unanimous reports whether every surviving person who is there has agreed.
func Unanimous(r *record.Game, p *record.Proposal) bool {
	return len(p.Agreed) > 0 && !slices.ContainsFunc(voters(r), func(s *record.Seat) bool {
		return s.Player != 0 && !s.Abandoned && !slices.Contains(p.Agreed, s.Player)
	})
}
