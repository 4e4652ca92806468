// Package scoring scores a finished board in the five systems of the hobby's tournaments.
package scoring

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// A system scores a board on which nobody has won alone. A solo leaves the others nothing.
type system struct {
	name  record.Scoring
	solo  float64
	score func(own record.Placing, board []record.Placing) float64
}

func systems() []system {
	return []system{
		{record.DrawSize, 100, drawSize},
		{record.SumOfSquares, 100, sumOfSquares},
		{record.CDiplo, 100, cDiplo},
		{record.Carnage, 28_034, carnage},
		{record.OpenTribute, 340, openTribute},
	}
}

// Systems names every system.
func Systems() (names []record.Scoring) {
	for _, s := range systems() {
		names = append(names, s.name)
	}
	return names
}

// Score scores each seat of a board. It is nil if the system is not one of [Systems].
func Score(name record.Scoring, board []record.Placing) []float64 {
	i := slices.Index(Systems(), name)
	if i < 0 {
		return nil
	}
	s, solo, scores := systems()[i], winners(board) == 1, make([]float64, len(board))
	for seat, own := range board {
		if !solo {
			scores[seat] = s.score(own, board)
		} else if own.Winner {
			scores[seat] = s.solo
		}
	}
	return scores
}

func winners(board []record.Placing) int {
	return len(slice.Filter(board, func(p record.Placing) bool { return p.Winner }))
}

func drawSize(own record.Placing, board []record.Placing) float64 {
	if !own.Winner {
		return 0
	}
	return 100 / float64(winners(board))
}

func sumOfSquares(own record.Placing, board []record.Placing) float64 {
	sum := 0
	for _, p := range board {
		sum += p.Centres * p.Centres
	}
	if sum == 0 {
		return drawSize(own, board)
	}
	return 100 * float64(own.Centres*own.Centres) / float64(sum)
}

func cDiplo(own record.Placing, board []record.Placing) float64 {
	prizes := append([]int{38, 14, 7}, make([]int, len(board))...)
	return 1 + float64(own.Centres) + prize(own, board, prizes, byCentres)
}

// carnage gives the last place 1,000 on a board of any size.
func carnage(own record.Placing, board []record.Placing) float64 {
	prizes := make([]int, len(board))
	for place := range prizes {
		prizes[place] = 1000 * (len(board) - place)
	}
	return float64(own.Centres) + prize(own, board, prizes, func(a, b record.Placing) int { return cmp.Or(byCentres(a, b), a.Lasted-b.Lasted) })
}

func openTribute(own record.Placing, board []record.Placing) float64 {
	if own.Centres == 0 {
		return 0
	}
	lead, paid, leaders := slices.MaxFunc(board, byCentres).Centres, 0, 0
	for _, p := range board {
		if paid += lead - p.Centres; p.Centres == lead {
			leaders++
		}
	}
	score := 34 + 3*own.Centres - (lead - own.Centres)
	if own.Centres == lead {
		score += paid / (leaders * leaders)
	}
	return float64(score)
}

func byCentres(a, b record.Placing) int { return a.Centres - b.Centres }

// prize is that of a seat's place. Ties share the prizes of the places that they cover.
func prize(own record.Placing, board []record.Placing, prizes []int, compare func(a, b record.Placing) int) float64 {
	above, level, sum := 0, 0, 0
	for _, p := range board {
		if order := compare(p, own); order > 0 {
			above++
		} else if order == 0 {
			level++
		}
	}
	for _, each := range prizes[above : above+level] {
		sum += each
	}
	return float64(sum) / float64(level)
}
