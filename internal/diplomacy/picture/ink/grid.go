package ink

import (
	"math"
	"math/bits"
	"slices"
)

// cell is the side, in pixels, of a Grid's squares.
const cell = 2

// Grid is a part of a page, kept as the small squares that it touches.
type Grid struct {
	columns, rows int
	words         int // to a row
	bits          []uint64
}

// NewGrid returns an empty grid for a page that reaches from the origin to size.
func NewGrid(size Point) *Grid {
	g := &Grid{columns: int(size.X)/cell + 1, rows: int(size.Y)/cell + 1}
	g.words = g.columns/64 + 1
	g.bits = make([]uint64, g.words*g.rows)
	return g
}

// cells returns the first and last columns and rows that a box touches on the page.
func (g *Grid) cells(b Box) (left, top, right, bottom int) {
	first := func(v float64) int { return max(0, int(v/cell)) }
	last := func(v float64, count int) int { return min(count, int(math.Ceil(v/cell))) - 1 }
	return first(b.Min.X), first(b.Min.Y), last(b.Max.X, g.columns), last(b.Max.Y, g.rows)
}

// between returns the bits of a row's word that lie from one column to another.
func between(word, left, right int) uint64 {
	return math.MaxUint64 << max(0, left-64*word) & (math.MaxUint64 >> max(0, 64*word+63-right))
}

// Add adds a box.
func (g *Grid) Add(b Box) { g.set(g.cells(b)) }

func (g *Grid) set(left, top, right, bottom int) {
	for word := left / 64; word <= right/64; word++ {
		set := between(word, left, right)
		for row := top; row <= bottom; row++ {
			g.bits[row*g.words+word] |= set
		}
	}
}

// Overlap returns the area of the grid's squares that a box touches.
func (g *Grid) Overlap(b Box) float64 {
	left, top, right, bottom := g.cells(b)
	count := 0
	for word := left / 64; word <= right/64; word++ {
		set := between(word, left, right)
		for row := top; row <= bottom; row++ {
			count += bits.OnesCount64(g.bits[row*g.words+word] & set)
		}
	}
	return float64(count * cell * cell)
}

// AddInside adds what the rings enclose.
func (g *Grid) AddInside(rings []Line) {
	crossings := make([][]float64, g.rows)
	for _, ring := range rings {
		a := ring[len(ring)-1]
		for _, b := range ring {
			for row := max(0, int(min(a.Y, b.Y)/cell)); row < g.rows && float64(row*cell) <= max(a.Y, b.Y); row++ {
				if y := (float64(row) + 0.5) * cell; (a.Y > y) != (b.Y > y) {
					crossings[row] = append(crossings[row], a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).X)
				}
			}
			a = b
		}
	}
	for row, xs := range crossings {
		slices.Sort(xs)
		for x := range slices.Chunk(xs, 2) {
			g.Add(Box{Pt(x[0], float64(row*cell)), Pt(x[1], float64(row*cell+1))})
		}
	}
}
