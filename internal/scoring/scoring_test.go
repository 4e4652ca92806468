package scoring

import (
	"fmt"
	"strings"
	"testing"

	"pbem.example/judge/internal/record"
)

// drawn is a draw of all survivors. The eliminated are given latest first.
func drawn(centres ...int) (board []record.Placing) {
	for i, n := range centres {
		p := record.Placing{Centres: n, Winner: n > 0}
		if n == 0 {
			p.Lasted = len(centres) - i
		}
		board = append(board, p)
	}
	return board
}

func shown(scores []float64) string { return strings.Trim(fmt.Sprintf("%.5g", scores), "[]") }

func TestScores(t *testing.T) {
	leader, tied := drawn(12, 9, 6, 4, 3, 0, 0), drawn(10, 10, 7, 4, 2, 1, 0)
	outTogether := drawn(17, 17, 0, 0, 0, 0, 0)
	outTogether[3].Lasted = outTogether[2].Lasted
	twoOfThree := drawn(14, 14, 6, 0, 0, 0, 0)
	twoOfThree[2].Winner = false
	for _, c := range []struct {
		system record.Scoring
		board  []record.Placing
		want   string
	}{
		// These six are the results of DipTV (UEWBot/dipvis).
		{record.CDiplo, leader, "51 24 14 5 4 1 1"},
		{record.CDiplo, tied, "37 37 15 5 3 2 1"},
		{record.Carnage, leader, "7012 6009 5006 4004 3003 2000 1000"},
		{record.Carnage, tied, "6510 6510 5007 4004 3002 2001 1000"},
		{record.OpenTribute, leader, "120 58 46 38 34 0 0"},
		{record.OpenTribute, tied, "73 73 52 40 32 28 0"},

		{record.DrawSize, leader, "20 20 20 20 20 0 0"},
		{record.DrawSize, twoOfThree, "50 50 0 0 0 0 0"},
		{record.SumOfSquares, leader, "50.35 28.322 12.587 5.5944 3.1469 0 0"},
		{record.SumOfSquares, []record.Placing{{Winner: true}, {Winner: true}}, "50 50"},
		{record.CDiplo, outTogether, "44 44 2.4 2.4 2.4 2.4 2.4"},
		{record.CDiplo, drawn(5, 4), "44 19"},
		{record.Carnage, outTogether, "6517 6517 4500 4500 3000 2000 1000"},
		{record.Carnage, drawn(5, 4), "2005 1004"},
	} {
		if got := shown(Score(c.system, c.board)); got != c.want {
			t.Errorf("%s scores %v as %s, want %s", c.system, c.board, got, c.want)
		}
	}
}

func TestASoloLeavesTheOthersNothing(t *testing.T) {
	board := []record.Placing{{Centres: 10}, {Centres: 18, Winner: true}, {Centres: 6}, {Lasted: 9}}
	for i, solo := range []string{"100", "100", "100", "28034", "340"} {
		if got := shown(Score(Systems()[i], board)); got != "0 "+solo+" 0 0" {
			t.Errorf("%s scores a solo as %s", Systems()[i], got)
		}
	}
}
