package picture

import (
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// checkNames paints a scene's marks alone, and fails if a pixel of them lies in the box of a
// name, if two names touch, or if a name is not at its province.
func checkNames(t *testing.T, atlas *Atlas, scene Scene) {
	t.Helper()
	p := atlas.painter(scene)
	marks, names := p.marks()
	marks.Width, marks.Height, marks.Background = int(p.base.size.X), int(p.base.size.Y), 0x00ff00ff
	img := marks.Image()
	blank := uint8(img.Palette.Index(img.At(0, 0)))
	for _, province := range p.board.Provinces() {
		box, name := names.labels[province].box(), p.board.ProvinceName(province)
		marked := 0
		for y := int(box.Min.Y + 1); y < int(box.Max.Y); y++ {
			for x := int(box.Min.X + 1); x < int(box.Max.X); x++ {
				if img.ColorIndexAt(x, y) != blank {
					marked++
				}
			}
		}
		if marked > 0 {
			t.Errorf("%s: marks cover %d pixels of %s", scene.Caption, marked, name)
		}
		// Marks can fill a small province, and its name then stands beside it.
		if rings := p.base.sites[province].rings; !ink.Inside(names.labels[province].at(), rings) && !touches(box.Grown(12), rings) {
			t.Errorf("%s: the name of %s is away from it", scene.Caption, name)
		}
		for other := range province {
			if names.boxes[other].Overlap(box) > 0 {
				t.Errorf("%s: %s touches %s", scene.Caption, name, p.board.ProvinceName(other))
			}
		}
	}
}

func touches(box ink.Box, rings []ink.Line) bool {
	return slices.ContainsFunc(slices.Concat(rings...), func(at ink.Point) bool { return box.Overlap(ink.BoxAround(at, ink.Pt(1, 1))) > 0 })
}

func TestMarksStayOffNamesInRealGames(t *testing.T) {
	var atlas Atlas
	for i, ph := range realPhases(t) {
		if i%7 == 0 {
			checkNames(t, &atlas, ph.play(adjudicator.Standard()))
		}
	}
}

func TestMarksStayOffNamesOnEveryBuiltInBoard(t *testing.T) {
	var atlas Atlas
	for _, board := range adjudicator.Boards() {
		checkNames(t, &atlas, melee(board))
		checkNames(t, &atlas, Scene{Position: board.Start(), Caption: board.Name()})
	}
}

func TestEveryProvinceOfEuropeIsNamedInWords(t *testing.T) {
	board := adjudicator.Standard()
	_, base := new(Atlas).open(board)
	for _, p := range board.Provinces() {
		// A sea may lose its last word, as in "Adriatic" and "Eastern Med.".
		letters := strings.NewReplacer(" ", "", "-", "", ".", "").Replace
		shown := letters(strings.Join(base.sites[p].name.usual.form.lines, ""))
		if name := letters(board.ProvinceName(p)); shown != name && (!base.sites[p].sea || len(shown) < 6 || !strings.HasPrefix(name, shown)) {
			t.Errorf("%s is shown as %s", name, shown)
		}
	}
}
