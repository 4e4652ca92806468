package main

import (
	"image"
	"math"

	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// tracer follows the lines between regions from one corner of a cell to the next.
type tracer struct {
	regions []string
	walked  map[[2]image.Point]bool
}

// trace returns every boundary between regions, split where three or more meet.
func trace(regions []string) []europe.Arc {
	t := tracer{regions, map[[2]image.Point]bool{}}
	var arcs []europe.Arc
	// Junctions first; what is then left are islands and lakes, which have none.
	for _, least := range []int{3, 2} {
		for y := range gridHeight + 1 {
			for x := range gridWidth + 1 {
				corner := image.Pt(x, y)
				exits := t.exits(corner)
				for _, next := range exits {
					if len(exits) >= least && !t.walked[[2]image.Point{corner, next}] {
						left, right := t.sides(corner, next)
						arcs = append(arcs, europe.Arc{Left: left, Right: right, Moves: moves(simplify(smooth(t.walk(corner, next))))})
					}
				}
			}
		}
	}
	return arcs
}

// sides returns the regions to the left and right of a step between corners.
func (t *tracer) sides(from, to image.Point) (left, right string) {
	region := func(doubled image.Point) string {
		if !doubled.In(image.Rect(0, 0, 2*gridWidth, 2*gridHeight)) {
			return europe.Outside
		}
		return t.regions[doubled.Y/2*gridWidth+doubled.X/2]
	}
	rightwards := image.Pt(from.Y-to.Y, to.X-from.X)
	return region(from.Add(to).Sub(rightwards)), region(from.Add(to).Add(rightwards))
}

// exits returns the corners one step along each boundary that leaves a corner.
func (t *tracer) exits(corner image.Point) []image.Point {
	var exits []image.Point
	for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		if left, right := t.sides(corner, corner.Add(step)); left != right {
			exits = append(exits, corner.Add(step))
		}
	}
	return exits
}

func (t *tracer) walk(start, next image.Point) ink.Line {
	place := func(p image.Point) ink.Point { return fromGrid(ink.Pt(float64(p.X), float64(p.Y))) }
	line := ink.Line{place(start)}
	for at := start; ; {
		t.walked[[2]image.Point{at, next}], t.walked[[2]image.Point{next, at}] = true, true
		line = append(line, place(next))
		exits := t.exits(next)
		if next == start || len(exits) > 2 {
			return line
		}
		at, next = next, exits[0].Add(exits[1]).Sub(at)
	}
}

// smooth takes the grid's staircase out of a line, keeping its ends.
func smooth(line ink.Line) ink.Line {
	for range 8 {
		before := line[0]
		for i := 1; i < len(line)-1; i++ {
			before, line[i] = line[i], line[i].Lerp(before.Lerp(line[i+1], 0.5), 0.5)
		}
	}
	return line
}

// simplify drops the points that a reader would not miss (Douglas and Peucker).
func simplify(line ink.Line) ink.Line {
	first, last := line[0], line[len(line)-1]
	furthest, distance := 0, 0.4
	for i, p := range line {
		if d := p.DistToSegment(first, last); d > distance {
			furthest, distance = i, d
		}
	}
	if furthest == 0 {
		return ink.Line{first, last}
	}
	return append(simplify(line[:furthest+1]), simplify(line[furthest:])[1:]...)
}

func moves(line ink.Line) []int {
	var moves []int
	var at image.Point
	for _, p := range line {
		next := image.Pt(int(math.Round(p.X*europe.Steps)), int(math.Round(p.Y*europe.Steps)))
		moves = append(moves, next.X-at.X, next.Y-at.Y)
		at = next
	}
	return moves
}
