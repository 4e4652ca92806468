package tactics

import (
	"math"
	"testing"
)

func TestSolveFindsTheMix(t *testing.T) {
	for name, c := range map[string]struct {
		payoffs [][]float32
		want    []float32
	}{
		"an even guess":     {[][]float32{{1, 0}, {0, 1}}, []float32{0.5, 0.5}},
		"an uneven one":     {[][]float32{{3, 0}, {0, 1}}, []float32{0.25, 0.75}},
		"a sure thing wins": {[][]float32{{1, 0}, {0, 1}, {0.6, 0.6}}, []float32{0, 0, 1}},
	} {
		for row, chance := range solve(c.payoffs) {
			if math.Abs(float64(chance-c.want[row])) > 0.02 {
				t.Errorf("%s: row %d has the chance %.2f, want %.2f", name, row, chance, c.want[row])
			}
		}
	}
}
