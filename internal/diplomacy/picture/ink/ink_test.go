package ink

import (
	"math"
	"strings"
	"testing"
)

const paper, red Colour = 0xffffffff, 0xff0000ff

// inked returns the area that a shape covers, counting smoothed edges in part.
func inked(s *Shape, at Point) float64 {
	d := Drawing{Width: 100, Height: 110, Top: -10, Background: paper}
	d.Stamp(s, red, at)
	img := d.Image()
	var area float64
	for _, index := range img.Pix {
		_, green, _, _ := img.Palette[index].RGBA()
		area += 1 - float64(green)/0xffff
	}
	return area
}

func TestShapesCoverTheirArea(t *testing.T) {
	square := Polygon(Box{Pt(10, 10), Pt(70, 70)}.Rounded(0))
	hole := Line{{30, 30}, {30, 50}, {50, 50}, {50, 30}}
	bar := Path(Line{{10, 50}, {90, 50}})
	for name, c := range map[string]struct {
		shape *Shape
		at    Point
		want  float64
	}{
		"square":          {square.Fill(), Point{}, 3600},
		"with a hole":     {Polygon(square.lines[0], hole).Fill(), Point{}, 3200},
		"off the corner":  {square.Fill(), Pt(-40, -40), 30 * 40},
		"off the page":    {square.Fill(), Pt(200, 200), 0},
		"outline":         {square.Stroke(4), Point{}, 240*4 - (16 - 4*math.Pi)},
		"disc":            {Polygon(Circle(Pt(50, 50), 30)).Fill(), Point{}, 900 * math.Pi},
		"round ends":      {bar.Stroke(10), Point{}, 800 + 25*math.Pi},
		"glow":            {bar.Glow(10), Point{}, 800 + 25*math.Pi},
		"doubled back":    {Path(Line{{10, 50}, {90, 50}, {40, 50}}).Stroke(10), Point{}, 800 + 25*math.Pi},
		"four dashes":     {bar.Dashed(6, 10, 10), Point{}, 4 * (60 + 9*math.Pi)},
		"one point":       {Path(Line{{50, 50}, {50, 50}}).Stroke(40), Point{}, 400 * math.Pi},
		"no words at all": {Bold().Centred("", 20, Pt(50, 50)).Fill(), Point{}, 0},
	} {
		if got := inked(c.shape, c.at); math.Abs(got-c.want) > c.want*0.03 {
			t.Errorf("%s covers %.0f pixels, want %.0f", name, got, c.want)
		}
	}
}

func TestLargeAreasKeepTheirColourAmongMany(t *testing.T) {
	d := Drawing{Width: 100, Height: 100, Background: 0x123456ff}
	speck := Polygon(Box{Max: Pt(1, 1)}.Rounded(0)).Fill()
	for i := range 2000 {
		d.Stamp(speck, Colour(uint32(i)*2654435761)|0xff, Pt(float64(i%100), float64(i/100)))
	}
	img := d.Image()
	if r, g, b, _ := img.At(50, 90).RGBA(); r>>8 != 0x12 || g>>8 != 0x34 || b>>8 != 0x56 || len(img.Palette) != 256 {
		t.Errorf("the background is %v, among %d colours", img.At(50, 90), len(img.Palette))
	}
}

func TestSVGWritesASharedFigureOnce(t *testing.T) {
	d := Drawing{Width: 10, Height: 10}
	triangle := Polygon(Line{{0.5, 0}, {4, -1.25}, {2, 3}})
	d.Paint(triangle.Fill(), red)
	d.Stamp(triangle.Dashed(2, 3, 4), red.Faded(0.5), Pt(5, 6))
	svg := string(d.SVG())
	for part, want := range map[string]int{
		`d="M.5 0l3.5-1.3-2 4.3z"`: 1, "<use": 2, `fill="#ff0000"`: 1,
		`x="5" y="6" stroke="#ff0000" stroke-opacity="0.50" stroke-width="2" stroke-dasharray="3 4"`: 1,
	} {
		if strings.Count(svg, part) != want {
			t.Errorf("want %s %d times in\n%s", part, want, svg)
		}
	}
}

func TestFitShrinksAndThenCuts(t *testing.T) {
	font := Bold()
	for width, want := range map[float64]string{400: "Constantinople", 130: "Constantinople", 65: "Const…"} {
		words, size := font.Fit("Constantinople", width, 30, 15)
		if words != want || size > 30 || size < 15 || font.Width(words, size) > width+0.001 {
			t.Errorf("in %v pixels: %q at %v, want %q", width, words, size, want)
		}
	}
}
