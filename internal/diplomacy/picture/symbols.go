package picture

import (
	"math"
	"sync"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// symbolSet holds the fonts and the symbols, each centred on the origin, that all pictures share.
type symbolSet struct {
	bold, italic *ink.Font
	mu           sync.Mutex
	lettered     map[lettering]*ink.Shape

	army, fleet, diamond symbol
	disc, star, burst    symbol
	cross, wideCross     pen
	plus, ring, waves    pen
	dot, badge           *ink.Shape
}

// symbol is a solid figure, with an edge and around that a halo to lift it off the map.
type symbol struct{ halo, body, edge *ink.Shape }

func newSymbol(outline ink.Line, halo float64) symbol {
	figure := ink.Polygon(outline)
	return symbol{figure.Stroke(halo), figure.Fill(), figure.Stroke(1.6)}
}

func (s symbol) stamp(d *ink.Drawing, at ink.Point, body, edge ink.Colour) {
	d.Stamp(s.halo, white, at)
	d.Stamp(s.body, body, at)
	d.Stamp(s.edge, edge, at)
}

// pen is a stroked figure with a halo.
type pen struct{ halo, line *ink.Shape }

func newPen(figure *ink.Figure, width float64) pen {
	return pen{figure.Stroke(width + 3.4), figure.Stroke(width)}
}

func (p pen) stamp(d *ink.Drawing, at ink.Point, colour ink.Colour) {
	d.Stamp(p.halo, white, at)
	d.Stamp(p.line, colour, at)
}

// guardRadius is that of the ring around a unit supported in holding.
const guardRadius = 26

func newSymbolSet() *symbolSet {
	var origin ink.Point
	saltire := func(reach float64) *ink.Figure {
		return ink.Path(ink.Line{{X: -reach, Y: -reach}, {X: reach, Y: reach}}, ink.Line{{X: reach, Y: -reach}, {X: -reach, Y: reach}})
	}
	return &symbolSet{
		bold: ink.Bold(), italic: ink.Italic(),
		army:      newSymbol(shield(), 5.5),
		fleet:     newSymbol(steamer(), 5.5),
		disc:      newSymbol(ink.Circle(origin, 9), 3),
		star:      newSymbol(ink.Star(origin, 5, 21, 11.5), 4),
		burst:     newSymbol(ink.Star(origin, 11, 28, 20), 4.5),
		cross:     newPen(saltire(7), 5),
		wideCross: newPen(saltire(14), 4.5),
		plus:      newPen(ink.Path(ink.Line{{X: -6}, {X: 6}}, ink.Line{{Y: -6}, {Y: 6}}), 4),
		ring:      newPen(ink.Polygon(ink.Circle(origin, guardRadius)), 3),
		waves:     newPen(ink.Path(ripple(ink.Line{{X: -24, Y: 22}, {X: 24, Y: 22}})), 3),
		dot:       ink.Polygon(ink.Circle(origin, 3.6)).Fill(),
		diamond:   newSymbol(ink.Star(origin, 2, 8, 8), 5.5),
		badge:     ink.Polygon(ink.Circle(origin, 11)).Fill(),
	}
}

// font returns the type for a province's name.
func (k *symbolSet) font(sea bool) *ink.Font {
	if sea {
		return k.italic
	}
	return k.bold
}

type lettering struct {
	words      string
	size, down float64
}

// letter returns bold words centred a little below the origin. The same few
// recur in every picture of a game, so their shapes are kept.
func (k *symbolSet) letter(words string, size, down float64) *ink.Shape {
	const most = 2000
	key := lettering{words, size, down}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.lettered[key] == nil {
		if k.lettered == nil || len(k.lettered) == most {
			k.lettered = map[lettering]*ink.Shape{}
		}
		k.lettered[key] = k.bold.Centred(words, size, ink.Pt(0, down)).Fill()
	}
	return k.lettered[key]
}

// shield is an army's outline.
func shield() ink.Line {
	outline := ink.Line{{X: -15.5, Y: -15}, {Y: -17.5}, {X: 15.5, Y: -15}}
	outline = append(outline, ink.Curve(ink.Pt(15.5, 0), ink.Pt(15, 12.5), ink.Pt(0, 18.5), 6)...)
	return append(outline, ink.Curve(ink.Pt(0, 18.5), ink.Pt(-15, 12.5), ink.Pt(-15.5, 0), 6)[1:]...)
}

// steamer is a fleet's outline: a hull, a deck and two funnels.
func steamer() ink.Line {
	return ink.Line{
		{X: -22.5, Y: -2}, {X: -14, Y: -2}, {X: -14, Y: -8}, {X: -9, Y: -8}, {X: -10.5, Y: -16.5}, {X: -4, Y: -16.5},
		{X: -2.5, Y: -8}, {X: 3, Y: -8}, {X: 1.5, Y: -16.5}, {X: 8, Y: -16.5}, {X: 9.5, Y: -8}, {X: 13, Y: -8}, {X: 13, Y: -2},
		{X: 23.5, Y: -4}, {X: 20, Y: 8}, {X: 14.5, Y: 16.5}, {X: -15, Y: 16.5}, {X: -20.5, Y: 9},
	}
}

// ripple returns a wavy line that follows a course.
func ripple(course ink.Line) ink.Line {
	const wavelength, height, steps = 17, 3.2, 8
	length := course.Length()
	count := steps * max(1, math.Round(length/wavelength))
	var wave ink.Line
	for i := 0.0; i <= count; i++ {
		p, direction := course.At(length * i / count)
		wave = append(wave, p.Add(direction.Right().Mul(height*math.Sin(2*math.Pi*i/steps))))
	}
	return wave
}
