package main

import (
	"fmt"
	"iter"
	"math"

	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// The map is cut up on a grid finer than its pixels, which overhangs it by a margin.
const (
	fineness   = 2
	margin     = 16
	gridWidth  = (europe.Width + 2*margin) * fineness
	gridHeight = (europe.Height + 2*margin) * fineness
)

func toGrid(p ink.Point) ink.Point   { return p.Add(ink.Pt(margin, margin)).Mul(fineness) }
func fromGrid(p ink.Point) ink.Point { return p.Mul(1.0 / fineness).Sub(ink.Pt(margin, margin)) }
func cellAt(p ink.Point) int         { return int(toGrid(p).Y)*gridWidth + int(toGrid(p).X) }

// beside yields the cells that share a side with one.
func beside(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		x, y := cell%gridWidth, cell/gridWidth
		_ = (x == 0 || yield(cell-1)) && (x == gridWidth-1 || yield(cell+1)) &&
			(y == 0 || yield(cell-gridWidth)) && (y == gridHeight-1 || yield(cell+gridWidth))
	}
}

// spread returns the cells reached from start through those that claim accepts.
// Claim must accept a cell only once.
func spread(start int, claim func(cell int) bool) []int {
	if !claim(start) {
		return nil
	}
	patch := []int{start}
	for i := 0; i < len(patch); i++ {
		for cell := range beside(patch[i]) {
			if claim(cell) {
				patch = append(patch, cell)
			}
		}
	}
	return patch
}

// brush visits the cells within a radius of a line; a ragged brush has an edge like a coast's.
func brush(line ink.Line, radius float64, ragged bool, visit func(cell int)) {
	for i := 1; i < len(line); i++ {
		a, b, reach := toGrid(line[i-1]), toGrid(line[i]), (radius+4)*fineness
		for y := max(0, int(min(a.Y, b.Y)-reach)); y < min(gridHeight, int(max(a.Y, b.Y)+reach)); y++ {
			for x := max(0, int(min(a.X, b.X)-reach)); x < min(gridWidth, int(max(a.X, b.X)+reach)); x++ {
				p := ink.Pt(float64(x)+0.5, float64(y)+0.5)
				edge := radius
				if ragged {
					edge += min(radius/4, 2.5) * noise(fromGrid(p))
				}
				if p.DistToSegment(a, b) < edge*fineness {
					visit(y*gridWidth + x)
				}
			}
		}
	}
}

// noise is a smooth, irregular function of place, mostly between -1 and 1.
func noise(p ink.Point) float64 {
	var sum float64
	for i := 1.0; i <= 7; i++ {
		wavelength := 75 / math.Pow(1.33, i)
		sum += math.Sin(p.Dot(ink.Polar(2*math.Pi/wavelength, 2.4*i))+i*i) * math.Pow(0.84, i)
	}
	return sum / 1.5
}

// meander makes a drawn line wander as rivers and watersheds do, keeping its ends.
func meander(line ink.Line) ink.Line {
	smooth := line.Spline(12)
	length := smooth.Length()
	var wandering ink.Line
	for gone := 0.0; gone < length; gone++ {
		p, direction := smooth.At(gone)
		freedom := min(1, gone/8, (length-gone)/8)
		wandering = append(wandering, p.Add(direction.Right().Mul(2.1*freedom*noise(p))))
	}
	return append(wandering, line[len(line)-1])
}

// divide returns the region of every cell: each province spreads from its unit's
// place until it meets a border or the shore.
func divide(p *plan, land []bool) ([]string, error) {
	wall := make([]bool, len(land))
	for _, border := range p.borders {
		brush(meander(border), 0.6, false, func(cell int) { wall[cell] = wall[cell] || land[cell] })
	}
	for _, limit := range p.limits {
		brush(limit.Spline(16), 0.6, false, func(cell int) { wall[cell] = wall[cell] || !land[cell] })
	}
	regions := make([]string, len(land))
	settle := func(start int, region string) []int {
		return spread(start, func(cell int) bool {
			if wall[cell] || regions[cell] != "" || land[cell] != land[start] {
				return false
			}
			regions[cell] = region
			return true
		})
	}
	for _, province := range p.provinces {
		start := cellAt(province.Unit)
		if start < 0 || start >= len(land) || land[start] == province.Sea {
			return nil, fmt.Errorf("%s: its place is off the map or on the wrong side of the shore", province.Code)
		}
		if settle(start, province.Code) == nil {
			return nil, fmt.Errorf("%s: its place is on a border, or no border parts it from %q", province.Code, regions[start])
		}
	}
	for start := range regions {
		// Slivers that a border cuts off go to a neighbour, as the border's own cells do.
		if patch := settle(start, waste(land[start])); len(patch) < 100*fineness*fineness {
			for _, cell := range patch {
				wall[cell], regions[cell] = true, ""
			}
		}
	}
	closeGaps(regions, land)
	return regions, nil
}

func waste(land bool) string {
	if land {
		return europe.Impassable
	}
	return europe.Lake
}

// closeGaps gives each cell without a region to the nearest on its own side of the shore.
func closeGaps(regions []string, land []bool) {
	var queue []int
	for cell, region := range regions {
		if region != "" {
			queue = append(queue, cell)
		}
	}
	for i := 0; i < len(queue); i++ {
		for cell := range beside(queue[i]) {
			if regions[cell] == "" && land[cell] == land[queue[i]] {
				regions[cell] = regions[queue[i]]
				queue = append(queue, cell)
			}
		}
	}
}
