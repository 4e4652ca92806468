package picture

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// name is a province's name, with the ways and places in which it can be set.
type name struct {
	usual label
	// others lists the best places first. It is worked out when the usual one is first in the way.
	others func() []label
}

// label is a name in one form at one place. Its cost is in square pixels, of how poorly it shows its province.
type label struct {
	form *nameForm
	x, y int16
	cost float32
}

func (l label) at() ink.Point { return ink.Pt(float64(l.x), float64(l.y)) }

func (l label) box() ink.Box {
	return ink.Box{Min: l.form.box.Min.Add(l.at()), Max: l.form.box.Max.Add(l.at())}
}

// nameForm is a name's lines at one size, about the origin.
type nameForm struct {
	lines          []string
	size           float64
	box            ink.Box
	letters, halos []*ink.Shape
}

func newNameForm(lines []string, size float64, font *ink.Font) *nameForm {
	f := &nameForm{lines: lines, size: size}
	for i, line := range lines {
		down := (float64(i) - float64(len(lines)-1)/2) * size * europe.Leading
		text := font.Centred(line, size, ink.Pt(0, down))
		f.letters, f.halos, f.box = append(f.letters, text.Fill()), append(f.halos, text.Glow(4)), f.box.Union(text.Bounds())
	}
	f.box = f.box.Grown(1)
	return f
}

// setName gives a province its name, as it is usually set and by the lines that it may be broken into.
func (s *baseMap) setName(p adjudicator.Province, usual europe.Label, settings [][]string, font *ink.Font) {
	site := &s.sites[p]
	site.name.usual = label{form: newNameForm(usual.Lines, usual.Size, font), x: int16(usual.At.X), y: int16(usual.At.Y)}
	site.name.others = sync.OnceValue(func() []label {
		var forms []*nameForm
		least := s.targets.NameSize
		for _, lines := range settings {
			for _, size := range slices.Compact([]float64{usual.Size, math.Round((usual.Size + least) / 2), least}) {
				forms = append(forms, newNameForm(lines, size, font))
			}
		}
		return s.labelsNear(site, forms)
	})
}

// labelsNear lists the places round a name's usual one, the best first.
func (s *baseMap) labelsNear(site *site, forms []*nameForm) []label {
	const step, fine, reach = 3, 24, 96
	own, usual := ink.NewGrid(s.size), site.name.usual
	own.AddInside(site.rings)
	page := ink.Box{Max: s.size}.Grown(-4)
	var labels []label
	for _, form := range forms {
		cost := 25 * (usual.form.size - form.size)
		if europe.BreaksAWord(form.lines) {
			cost += 600
		}
		for down := int16(-reach); down <= reach; down += step {
			for right := int16(-reach); right <= reach; right += step {
				if max(down, -down, right, -right) > fine && (down%(2*step) != 0 || right%(2*step) != 0) {
					continue
				}
				l := label{form: form, x: usual.x + right, y: usual.y + down}
				if box := l.box(); page.Union(box) == page {
					l.cost = float32(cost + 2*l.at().Dist(usual.at()) + s.straying(site, own, l))
					labels = append(labels, l)
				}
			}
		}
	}
	slices.SortFunc(labels, func(a, b label) int { return cmp.Compare(a.cost, b.cost) })
	return slices.Clone(labels)
}

// straying is the cost of a label's lying outside its province.
func (s *baseMap) straying(site *site, own *ink.Grid, l label) float64 {
	box := l.box()
	inside := own.Overlap(box)
	outside := max(0, box.Overlap(box)-inside)
	// A land's name over the sea, or any name between cards, is not taken for another province's.
	cost := 2.2 * outside
	if !site.sea || s.schematic {
		cost = 0.7*outside + 1.5*max(0, s.ground.Overlap(box)-inside)
	}
	if own.Overlap(ink.BoxAround(l.at(), ink.Pt(2, 2))) == 0 {
		cost += 1200
	}
	if inside < outside/4 {
		cost += 6000 + 40*l.at().Dist(site.unit)
	}
	if inside < outside/12 {
		cost += 20000
	}
	return cost
}

// wrap lists the ways to set any name: on one line, and on two of about equal
// length. A line that is wider than room at the least size is cut short.
func wrap(name string, font *ink.Font, room, least float64) [][]string {
	words := strings.Fields(strings.ReplaceAll(name, "-", "- "))
	join := func(words []string) string { return strings.ReplaceAll(strings.Join(words, " "), "- ", "-") }
	var broken []string
	for i := 1; i < len(words); i++ {
		if lines := []string{join(words[:i]), join(words[i:])}; broken == nil || widest(lines, font) < widest(broken, font) {
			broken = lines
		}
	}
	settings := [][]string{{name}, broken}
	if broken == nil {
		settings = settings[:1]
	} else if font.Width(name, least) > room {
		settings = settings[1:]
	}
	for _, lines := range settings {
		for i := range lines {
			lines[i], _ = font.Fit(lines[i], room, least, least)
		}
	}
	return settings
}

// widest returns the width of the longest line, in ems.
func widest(lines []string, font *ink.Font) (width float64) {
	for _, line := range lines {
		width = max(width, font.Width(line, 1))
	}
	return width
}
