package ink

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomediumitalic"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// em is the size at which glyphs are read, large enough that rounding is lost.
const em = 1024

// capHeight is the height of a capital letter as a fraction of the type size.
const capHeight = 0.72

// Font is a typeface. It is safe for concurrent use.
type Font struct {
	face *sfnt.Font
	svg  string // the attributes that ask a browser for its like
}

// Bold returns Go Bold.
func Bold() *Font { return parseFont(gobold.TTF, `font-weight="700"`) }

// Italic returns Go Medium Italic.
func Italic() *Font { return parseFont(gomediumitalic.TTF, `font-style="italic"`) }

func parseFont(ttf []byte, svg string) *Font {
	face, err := sfnt.Parse(ttf)
	if err != nil {
		panic(fmt.Sprintf("ink: a font built into the program is damaged: %v", err))
	}
	return &Font{face, svg}
}

type text struct {
	font  *Font
	words string
	size  float64
	start Point // the left end of the baseline
}

// Centred returns one line of words with the middle of its capitals at a point.
func (f *Font) Centred(words string, size float64, middle Point) *Figure {
	start := middle.Add(Point{-f.Width(words, size) / 2, size * capHeight / 2})
	return &Figure{closed: true, text: &text{f, printable(words), size, start}}
}

// Width returns how wide the words are when set at a size.
func (f *Font) Width(words string, size float64) float64 {
	var buf sfnt.Buffer
	var width float64
	for _, r := range printable(words) {
		_, advance := f.glyph(&buf, r)
		width += advance
	}
	return width * size
}

// Fit returns the words and the largest size, from most down to least, at which
// they fit a width. Words too long even then are cut short with an ellipsis.
func (f *Font) Fit(words string, width, most, least float64) (string, float64) {
	words = printable(words)
	if size := min(most, width/f.Width(words, 1)); size >= least {
		return words, size
	}
	var buf sfnt.Buffer
	room := width/least - f.Width("…", 1)
	for i, r := range words {
		_, advance := f.glyph(&buf, r)
		if room -= advance; room < 0 {
			return words[:i] + "…", least
		}
	}
	return words, least
}

// printable puts words on one line and drops what XML cannot carry.
func printable(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, strings.Join(strings.Fields(words), " "))
}

// glyph returns a letter's glyph and its advance in ems. A letter that the font
// lacks gets glyph 0, the empty box; the fonts are built in, so nothing else fails.
func (f *Font) glyph(buf *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	index, _ := f.face.GlyphIndex(buf, r)
	advance, _ := f.face.GlyphAdvance(buf, index, fixed.I(em), font.HintingNone)
	return index, float64(advance) / 64 / em
}

// outlines returns the rings that bound the letters.
func (t *text) outlines() []Line {
	var buf sfnt.Buffer
	var rings []Line
	pen := t.start
	place := func(p fixed.Point26_6) Point {
		return pen.Add(Point{float64(p.X), float64(p.Y)}.Mul(t.size / 64 / em))
	}
	for _, r := range t.words {
		index, advance := t.font.glyph(&buf, r)
		segments, _ := t.font.face.LoadGlyph(&buf, index, fixed.I(em), nil)
		for _, s := range segments {
			if s.Op == sfnt.SegmentOpMoveTo {
				rings = append(rings, make(Line, 0, 32))
			}
			ring := &rings[len(rings)-1]
			if s.Op == sfnt.SegmentOpQuadTo { // TrueType has no cubic curves
				*ring = append(*ring, Curve((*ring)[len(*ring)-1], place(s.Args[0]), place(s.Args[1]), 3)[1:]...)
			} else {
				*ring = append(*ring, place(s.Args[0]))
			}
		}
		pen.X += advance * t.size
	}
	return rings
}
