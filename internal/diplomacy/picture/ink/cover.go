package ink

import "slices"

// isLine tells an open line that is painted where it lies from a symbol.
func (m mark) isLine() bool { return !m.shape.figure.closed && m.x == 0 && m.y == 0 }

// Cover returns the parts of a page that the drawing's lines cover, and those that its other shapes do.
func (d *Drawing) Cover(page Point) (lines, symbols *Grid) {
	lines, symbols = NewGrid(page), NewGrid(page)
	var r rasteriser
	for _, m := range d.marks {
		if !m.isLine() {
			symbols.addMask(r.maskOf(m.shape), m.x, m.y)
			continue
		}
		for _, line := range m.shape.figure.lines {
			for _, at := range line.steps(4) {
				lines.Add(BoxAround(at, Pt(m.shape.width, m.shape.width)))
			}
		}
	}
	return lines, symbols
}

// addMask adds each row of a mask from its first pixel to its last, so a ring counts as a disc.
func (g *Grid) addMask(spans mask, x, y int) {
	for first, last := 0, 0; first < len(spans); first = last + 1 {
		for last = first; last+1 < len(spans) && spans[last+1].y == spans[first].y; {
			last++
		}
		if top := y + int(spans[first].y); top >= 0 && top/cell < g.rows {
			left, right := x+int(spans[first].x), x+int(spans[last].x+spans[last].length)-1
			g.set(max(0, left/cell), top/cell, min(g.columns-1, right/cell), top/cell)
		}
	}
}

// steps returns the same line through points at most a stride apart.
func (l Line) steps(stride float64) Line {
	fine := Line{l[0]}
	for i, b := range l[1:] {
		count := 1 + int(l[i].Dist(b)/stride)
		for step := range count {
			fine = append(fine, l[i].Lerp(b, float64(step+1)/float64(count)))
		}
	}
	return fine
}

// Interrupt leaves a gap in each of the drawing's lines wherever it would touch a box.
func (d *Drawing) Interrupt(boxes []Box) {
	for i, m := range d.marks {
		if !m.isLine() {
			continue
		}
		var parts []Line
		for _, line := range m.shape.figure.lines {
			parts = append(parts, line.outside(boxes, m.shape.width/2)...)
		}
		if s := m.shape; !slices.EqualFunc(parts, s.figure.lines, slices.Equal) {
			d.marks[i].shape = Path(parts...).Dashed(s.width, s.dash, s.gap)
		}
	}
}

// outside returns the parts of a line that keep a distance from the boxes.
func (l Line) outside(boxes []Box, distance float64) []Line {
	const shortest = 4 // a part any shorter would pass for a dot
	around := l.Bounds().Grown(distance)
	var near []Box
	for _, box := range boxes {
		if around.Overlap(box) > 0 {
			near = append(near, box)
		}
	}
	if near == nil {
		return []Line{l}
	}
	var parts []Line
	var start, gone float64
	fine := l.steps(1)
	for i, at := range fine[1:] {
		next := gone + at.Dist(fine[i])
		step := fine[i : i+2].Bounds().Grown(distance)
		if slices.ContainsFunc(near, func(box Box) bool { return box.Overlap(step) > 0 }) {
			if gone-start >= shortest {
				parts = append(parts, l.Cut(start, gone))
			}
			start = next
		}
		gone = next
	}
	switch {
	case start == 0:
		return []Line{l}
	case gone-start >= shortest:
		return append(parts, l.Cut(start, gone))
	}
	return parts
}
