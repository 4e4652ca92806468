// Package ink turns one list of drawing operations into both SVG and PNG.
//
// A Figure is geometry, a Shape is a figure filled or stroked, and a Drawing
// lists shapes with their colours. Figures and shapes never change, and keep
// their SVG text and their pixels once worked out, so whatever several drawings
// share is paid for once. They may be shared between goroutines.
package ink

import (
	"slices"
	"sync"
)

// Colour is red, green, blue and opacity, a byte each: 0xRRGGBBAA.
type Colour uint32

// Mix returns the colour the fraction t of the way from c to d.
func (c Colour) Mix(d Colour, t float64) Colour {
	var mixed Colour
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(d>>shift&0xff)
		mixed |= Colour(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// Faded returns the colour with the given opacity, from 0 to 1.
func (c Colour) Faded(opacity float64) Colour { return c&^0xff | Colour(opacity*255) }

// Brightness returns the colour's luma (ITU-R BT.601), from 0 to 1.
func (c Colour) Brightness() float64 {
	return (0.299*float64(c>>24) + 0.587*float64(c>>16&0xff) + 0.114*float64(c>>8&0xff)) / 255
}

// Figure is a set of lines, or a line of text.
type Figure struct {
	lines  []Line
	closed bool
	text   *text

	once    sync.Once
	element element
}

// Polygon returns the figure that the rings enclose. A hole runs against the ring around it.
func Polygon(rings ...Line) *Figure { return &Figure{lines: rings, closed: true} }

// Path returns a figure of open lines.
func Path(lines ...Line) *Figure { return &Figure{lines: lines} }

// Bounds returns the least box that holds the figure. It is empty for a figure of nothing.
func (f *Figure) Bounds() Box {
	points := slices.Concat(f.Fill().rings()...)
	if len(points) == 0 {
		return Box{}
	}
	return points.Bounds()
}

// Shape is the area that a figure covers when it is filled or stroked.
type Shape struct {
	figure    *Figure
	width     float64 // of the stroke; 0 fills
	dash, gap float64
	faint     bool

	once sync.Once
	mask mask
}

// Fill returns the figure's inside.
func (f *Figure) Fill() *Shape { return &Shape{figure: f} }

// Stroke returns the figure's lines drawn with a round pen.
func (f *Figure) Stroke(width float64) *Shape { return &Shape{figure: f, width: width} }

// Glow is Stroke for a colour so near its ground that the PNG need not smooth
// the edge, which makes the file smaller and quicker to write.
func (f *Figure) Glow(width float64) *Shape { return &Shape{figure: f, width: width, faint: true} }

// Dashed is Stroke with the pen lifted for a gap after each dash.
func (f *Figure) Dashed(width, dash, gap float64) *Shape {
	return &Shape{figure: f, width: width, dash: dash, gap: gap}
}

// Drawing is a list of coloured shapes, painted in order on a background.
type Drawing struct {
	Width, Height int
	// Top is the y of the first row: below zero where a heading stands above the origin.
	Top        int
	Background Colour
	// Title and Description stand in for the SVG where it cannot be seen.
	Title, Description string
	// Targets lie unseen over the SVG's shapes.
	Targets Targets

	marks []mark
}

// Targets are the parts of a map that a reader can tap. Later ones lie on top.
type Targets struct {
	List []Target
	// Size is the map's, from the origin. Nothing beyond it can be tapped.
	Size Point
	// NameSize is the type size of the smallest name, by which a page chooses its zoom.
	NameSize float64
}

// Target is a province or a coast, with the spot where a unit stands.
type Target struct {
	Area       *Figure
	Code, Name string
	Spot       Point
}

type mark struct {
	shape  *Shape
	colour Colour
	x, y   int
}

// Paint adds a shape to the drawing.
func (d *Drawing) Paint(s *Shape, c Colour) { d.Stamp(s, c, Point{}) }

// Stamp adds a shape with its origin moved to the whole pixel nearest a point.
func (d *Drawing) Stamp(s *Shape, c Colour, at Point) {
	d.marks = append(d.marks, mark{s, c, nearest(at.X), nearest(at.Y)})
}

// Overlay adds all the shapes of another drawing.
func (d *Drawing) Overlay(layer *Drawing) { d.marks = append(d.marks, layer.marks...) }
