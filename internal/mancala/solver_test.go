package mancala

import (
	"fmt"
	"slices"
	"testing"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/movemaker/conformance"
	"pbem.example/judge/templates"
)

// A solver learns the rules only from the movemaker: it mails each pit's number
// and reads the standing. It looks inside a position just to recognise it.
type solver struct {
	t      *testing.T
	seeds  int
	target int
	known  map[board]bool
	after  map[board][]movemaker.Position
}

// reaches reports whether South can force a margin of the target or more.
func (s *solver) reaches(p movemaker.Position) bool {
	standing := p.Standing()
	south, north := standing.Seats[0], standing.Seats[1]
	switch {
	case 2*south.Score-s.seeds >= s.target:
		return true
	case s.seeds-2*north.Score < s.target:
		return false
	}
	key := p.(position).board
	if result, ok := s.known[key]; ok {
		return result
	}
	s.known[key] = !south.Owes
	if s.after[key] == nil {
		s.after[key] = s.successors(p, south.Owes)
	}
	for _, next := range s.after[key] {
		if s.reaches(next) == south.Owes {
			s.known[key] = south.Owes
			break
		}
	}
	return s.known[key]
}

// successors plays every legal move, and puts the most promising first.
func (s *solver) successors(p movemaker.Position, southMoves bool) []movemaker.Position {
	mover := 1
	if southMoves {
		mover = 0
	}
	seat := p.Seats()[mover].Name
	var all []movemaker.Position
	promise := map[board]int{}
	for pit := p.(position).rules.pits; pit > 0; pit-- {
		reading, err := p.Read(seat, movemaker.Orders{}, []string{fmt.Sprint(pit)})
		if err != nil || reading.Taken == 0 {
			continue
		}
		played, err := p.Play(movemaker.Label{}, map[movemaker.SeatName]movemaker.Orders{seat: reading.Orders})
		if err != nil {
			s.t.Fatal(err)
		}
		seats, key := played.Next.Standing().Seats, played.Next.(position).board
		if promise[key] = seats[mover].Score - seats[1-mover].Score; seats[mover].Owes {
			promise[key] += 3
		}
		all = append(all, played.Next)
	}
	slices.SortStableFunc(all, func(a, b movemaker.Position) int { return promise[b.(position).board] - promise[a.(position).board] })
	return all
}

func TestMarginsUnderPerfectPlay(t *testing.T) {
	margins := [][]int{{0, -2, 6, -2, 2, 0}, {2, -2, -2, -10, 6, 8}, {0, 4, 2, 2}, {2, 6}}
	maker := New(templates.Builtin())
	for _, capture := range []string{captureNormal, captureEmpty} {
		if capture == captureEmpty {
			margins[1][3] = -12
		}
		for row, bySeeds := range margins {
			for column, margin := range bySeeds {
				pits, seeds := row+1, column+1
				p := conformance.Start(t, maker, fmt.Sprint("SET PITS ", pits), fmt.Sprint("SET SEEDS ", seeds), "SET CAPTURE "+capture)
				after := map[board][]movemaker.Position{}
				reaches := func(target int) bool {
					return (&solver{t, 2 * pits * seeds, target, map[board]bool{}, after}).reaches(p)
				}
				if !reaches(margin) || reaches(margin+1) {
					t.Errorf("%d pits, %d seeds, %s capture: the margin is not %d", pits, seeds, capture, margin)
				}
			}
		}
	}
}
