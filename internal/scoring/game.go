package scoring

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// A Share is a seat's part of the 100 points of a finished game, in the two usual systems.
type Share struct {
	Seat         movemaker.SeatName `json:"seat"`
	Final        int                `json:"final"` // in the game's own measure
	DrawSize     float64            `json:"draw_size"`
	SumOfSquares float64            `json:"sum_of_squares"`
}

// Shares scores a game that has winners, in the order of its seats.
func Shares(g *record.Game) []Share {
	if g.Outcome == nil || len(g.Outcome.Winners) == 0 {
		return nil
	}
	board := slice.Map(g.Standing.Seats, func(seat movemaker.SeatStanding) record.Placing {
		return record.Placing{Centres: seat.Score, Winner: slices.Contains(g.Outcome.Winners, seat.Seat)}
	})
	byDraw, bySquares := Score(record.DrawSize, board), Score(record.SumOfSquares, board)
	shares := make([]Share, len(board))
	for i, seat := range g.Standing.Seats {
		shares[i] = Share{seat.Seat, seat.Score, byDraw[i], bySquares[i]}
	}
	return shares
}
