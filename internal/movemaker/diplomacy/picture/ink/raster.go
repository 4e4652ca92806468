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
const fullCover = 8

func nearest(v float64) int { return int(math.Round(v)) }

// rasteriser keeps its buffers from one shape to the next.
type rasteriser struct {
	vector vector.Rasterizer
	alpha  []uint8
	spans  mask
}

func (r *rasteriser) maskOf(s *Shape) mask {
	s.once.Do(func() { s.mask = r.fill(s.rings()) })
	return s.mask
}

func (r *rasteriser) fill(rings []Line) mask {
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
	r.spans = r.spans[:0]
	for y := range h {
		r.addRow(r.alpha[y*w:(y+1)*w], box.Min.X, box.Min.Y+y)
	}
	return slices.Clone(r.spans)
}

func (r *rasteriser) addRow(row []uint8, left, y int) {
	level := func(x int) uint8 { return uint8((int(row[x])*fullCover + 128) >> 8) }
	for x := 0; x < len(row); {
		if x+8 <= len(row) && binary.LittleEndian.Uint64(row[x:])&0xf0f0f0f0f0f0f0f0 == 0 {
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

// paint returns the drawing's pixels as 0xRRGGBB, row by row.
func (d *Drawing) paint() []uint32 {
	pixels := make([]uint32, d.Width*d.Height)
	flood(pixels, uint32(d.Background>>8))
	var r rasteriser
	for _, m := range d.marks {
		rgb, opacity := uint32(m.colour>>8), uint32(m.colour&0xff)+1
		for _, s := range r.maskOf(m.shape) {
			x, y := int(s.x)+m.x, int(s.y)+m.y-d.Top
			from, to := max(x, 0), min(x+int(s.length), d.Width)
			if y < 0 || y >= d.Height || from >= to {
				continue
			}
			blend(pixels[y*d.Width+from:y*d.Width+to], rgb, opacity*uint32(s.cover)/fullCover)
		}
	}
	return pixels
}

// blend lays a colour over pixels, with a weight out of 256.
func blend(pixels []uint32, rgb, weight uint32) {
	if weight == 256 {
		flood(pixels, rgb)
		return
	}
	redBlue, green, rest := rgb&0xff00ff*weight, rgb&0xff00*weight, 256-weight
	for i, p := range pixels {
		pixels[i] = ((p&0xff00ff*rest+redBlue)&0xff00ff00 | (p&0xff00*rest+green)&0xff0000) >> 8
	}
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
