package ink

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// mask is a shape's pixels, as runs of equal coverage in reading order.
type mask []span

type span struct {
	x, y, length int16
	cover        uint8 // in parts of fullCover
}

// fullCover is the number of steps in a smoothed edge. More would not be seen,
// and would cost palette entries and bytes.
const fullCover = 4

func nearest(v float64) int { return int(math.Round(v)) }

// rasteriser keeps its buffers from one shape to the next.
type rasteriser struct {
	vector vector.Rasterizer
	alpha  []uint8
	spans  mask
}

func (r *rasteriser) maskOf(s *Shape) mask {
	s.once.Do(func() { s.mask = r.fill(s.rings(), s.faint) })
	return s.mask
}

func (r *rasteriser) fill(rings []Line, faint bool) mask {
	box := bounds(rings)
	if box.Empty() {
		return nil
	}
	w, h := box.Dx(), box.Dy()
	r.vector.Reset(w, h)
	r.vector.DrawOp = draw.Src
	for _, ring := range rings {
		for i, p := range ring {
			x, y := float32(p.X-float64(box.Min.X)), float32(p.Y-float64(box.Min.Y))
			if i == 0 {
				r.vector.MoveTo(x, y)
			} else {
				r.vector.LineTo(x, y)
			}
		}
		r.vector.ClosePath()
	}
	r.alpha = slices.Grow(r.alpha[:0], w*h)[:w*h]
	cover := &image.Alpha{Pix: r.alpha, Stride: w, Rect: image.Rect(0, 0, w, h)}
	r.vector.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	if faint {
		for i, alpha := range r.alpha {
			r.alpha[i] = alpha >> 7 * 0xff
		}
	}
	r.spans = r.spans[:0]
	for y := range h {
		r.addRow(r.alpha[y*w:(y+1)*w], box.Min.X, box.Min.Y+y)
	}
	return slices.Clone(r.spans)
}

func (r *rasteriser) addRow(row []uint8, left, y int) {
	level := func(x int) uint8 { return uint8((int(row[x])*fullCover + 128) >> 8) }
	for x := 0; x < len(row); {
		if x+8 <= len(row) && binary.LittleEndian.Uint64(row[x:])&0xe0e0e0e0e0e0e0e0 == 0 {
			x += 8 // most of the box around an arrow is empty
			continue
		}
		start, cover := x, level(x)
		for x++; cover > 0 && x < len(row) && level(x) == cover; {
			x++
		}
		if cover > 0 {
			r.spans = append(r.spans, span{int16(left + start), int16(y), int16(x - start), cover})
		}
	}
}

func bounds(rings []Line) image.Rectangle {
	var box image.Rectangle
	for _, ring := range rings {
		for _, p := range ring {
			x, y := nearest(p.X), nearest(p.Y)
			box = box.Union(image.Rect(x-1, y-1, x+1, y+1))
		}
	}
	return box
}

// bandRows is how many rows are painted at a time: few enough to stay in the processor's cache.
const bandRows = 32

// paint hands over the drawing's pixels as 0xRRGGBB, a band of rows at a time from the top.
func (d *Drawing) paint(take func(pixels []uint32)) {
	var r rasteriser
	unpainted := make([]mask, len(d.marks))
	for i, m := range d.marks {
		unpainted[i] = r.maskOf(m.shape)
	}
	band := make([]uint32, d.Width*bandRows)
	for top := 0; top < d.Height; top += bandRows {
		flood(band, uint32(d.Background>>8))
		for i, m := range d.marks {
			m.y -= d.Top + top
			unpainted[i] = m.paint(band, d.Width, unpainted[i])
		}
		take(band[:d.Width*min(bandRows, d.Height-top)])
	}
}

// paint lays the mark's colour over a band, and returns the spans that lie below it.
func (m mark) paint(band []uint32, width int, spans mask) mask {
	rgb, opacity := uint32(m.colour>>8), uint32(m.colour&0xff)+1
	for i, s := range spans {
		x, y := int(s.x)+m.x, int(s.y)+m.y
		if y >= bandRows {
			return spans[i:]
		}
		from, to := max(x, 0), min(x+int(s.length), width)
		if y < 0 || from >= to {
			continue
		}
		pixels, weight := band[y*width+from:y*width+to], opacity*uint32(s.cover)/fullCover
		if weight == 256 {
			flood(pixels, rgb)
			continue
		}
		redBlue, green, rest := rgb&0xff00ff*weight, rgb&0xff00*weight, 256-weight
		for j, p := range pixels {
			pixels[j] = ((p&0xff00ff*rest+redBlue)&0xff00ff00 | (p&0xff00*rest+green)&0xff0000) >> 8
		}
	}
	return nil
}

// flood sets every element to v, doubling by copy where the run is long.
func flood[T uint8 | uint32](run []T, v T) {
	done := min(len(run), 16)
	for i := range run[:done] {
		run[i] = v
	}
	for done < len(run) {
		done += copy(run[done:], run[:done])
	}
}
