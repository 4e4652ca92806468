package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"golang.org/x/image/vector"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// topology is the part of TopoJSON (github.com/topojson/topojson-specification) that world-atlas uses.
type topology struct {
	Transform struct{ Scale, Translate [2]float64 }
	Arcs      [][][2]float64
	Objects   struct {
		Land struct{ Geometries []struct{ Arcs [][][]int } }
	}
}

// readCoast returns the projected outlines of the land in and around Europe.
func readCoast(file []byte) ([]ink.Line, error) {
	var t topology
	if err := json.Unmarshal(file, &t); err != nil {
		return nil, fmt.Errorf("reading the coastline: %w", err)
	}
	var rings []ink.Line
	for _, geometry := range t.Objects.Land.Geometries {
		for _, arcs := range slices.Concat(geometry.Arcs...) {
			if ring := t.ring(arcs); ring != nil {
				rings = append(rings, ring)
			}
		}
	}
	if len(rings) == 0 {
		return nil, errors.New("the coastline has no land: give world-atlas's land-50m.json")
	}
	return rings, nil
}

// ring returns one outline, projected, or nil if it is nowhere near Europe.
func (t *topology) ring(arcs []int) ink.Line {
	var ring ink.Line
	for _, index := range arcs {
		start := len(ring)
		var x, y float64
		for _, step := range t.Arcs[max(index, ^index)] {
			x, y = x+step[0], y+step[1]
			ring = append(ring, ink.Pt(x*t.Transform.Scale[0]+t.Transform.Translate[0], y*t.Transform.Scale[1]+t.Transform.Translate[1]))
		}
		if index < 0 {
			slices.Reverse(ring[start:])
		}
	}
	if !slices.ContainsFunc(ring, func(p ink.Point) bool { return p.X > -20 && p.X < 60 && p.Y > 25 && p.Y < 70 }) {
		return nil
	}
	// The rest of Asia and Africa is pressed against a box that lies off the map.
	// Siberia crosses the date line, where it is held on the side it came from.
	projected := make(ink.Line, len(ring))
	for i, p := range ring {
		if p.X < -160 {
			p.X += 360
		}
		projected[i] = project(min(max(p.X, -60), 100), min(max(p.Y, 15), 85))
	}
	return projected
}

// landCells marks the cells that are land, with the coast made bold enough for a phone.
func landCells(rings []ink.Line, earthworks []coastEdit) []bool {
	r := vector.NewRasterizer(gridWidth, gridHeight)
	for _, ring := range rings {
		first := toGrid(ring[0])
		r.MoveTo(float32(first.X), float32(first.Y))
		for _, p := range ring[1:] {
			r.LineTo(float32(toGrid(p).X), float32(toGrid(p).Y))
		}
		r.ClosePath()
	}
	cover := image.NewAlpha(r.Bounds())
	r.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	for _, work := range earthworks {
		var height uint8
		if work.land {
			height = 0xff
		}
		brush(work.line.Spline(8), work.width/2, true, func(cell int) { cover.Pix[cell] = height })
	}
	for range 3 {
		cover.Pix = blur(blur(cover.Pix, 1), gridWidth)
	}
	land := make([]bool, len(cover.Pix))
	for cell, height := range cover.Pix {
		land[cell] = height > 112
	}
	dropSpecks(land, true, 110)
	dropSpecks(land, false, 200)
	return land
}

// blur averages each cell with those beside it, stride apart.
func blur(cells []uint8, stride int) []uint8 {
	const reach = 2
	blurred := make([]uint8, len(cells))
	for cell := range cells {
		sum := 0
		for i := -reach; i <= reach; i++ {
			sum += int(cells[min(max(cell+i*stride, 0), len(cells)-1)])
		}
		blurred[cell] = uint8(sum / (2*reach + 1))
	}
	return blurred
}

// dropSpecks removes the islands (or the lakes) smaller than an area in pixels.
func dropSpecks(land []bool, islands bool, area int) {
	seen := make([]bool, len(land))
	for start := range land {
		patch := spread(start, func(cell int) bool {
			if seen[cell] || land[cell] != islands {
				return false
			}
			seen[cell] = true
			return true
		})
		if len(patch) < area*fineness*fineness {
			for _, cell := range patch {
				land[cell] = !islands
			}
		}
	}
}

// dig returns the part of a canal's line that runs from shore to shore.
func dig(canal ink.Line, land []bool) ink.Line {
	from, to := canal.Length(), 0.0
	for gone := 0.0; gone < canal.Length(); gone++ {
		if at, _ := canal.At(gone); land[cellAt(at)] {
			from, to = min(from, gone), gone
		}
	}
	dug := canal.Cut(from+1, to-1)
	for i, p := range dug {
		dug[i] = whole(p)
	}
	return dug
}
