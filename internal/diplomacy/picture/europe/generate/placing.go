package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// piece is something that needs room in a province: a unit, a centre's mark or a label.
type piece struct {
	ground  *ground
	at      *ink.Point
	wanted  ink.Point
	pull    float64 // the cost of each pixel between at and wanted
	spill   float64 // the cost of each pixel of it outside the province
	unit    bool    // a province's units never stand there together, so they may overlap
	forms   []form
	form    int
	label   *europe.Label
	crowded []*piece // the pieces near enough to get in its way
}

// form is one way to draw a piece.
type form struct {
	size  ink.Point
	cost  float64
	label europe.Label
}

// ground tells how much of any box lies outside one province.
type ground struct {
	code    string
	regions []string
	foreign []int32 // a summed-area table, in tenths of a pixel
}

func survey(province *europe.Province, regions []string, land []bool) *ground {
	const stride = europe.Width + 1
	g := &ground{province.Code, regions, make([]int32, stride*(europe.Height+1))}
	for y := range europe.Height {
		var row int32
		for x := range europe.Width {
			switch cell := cellAt(ink.Pt(float64(x), float64(y))); {
			case regions[cell] == province.Code:
			case !province.Sea && (!land[cell] || regions[cell] == europe.Impassable):
				row += 3 // overhanging the sea misleads nobody
			default:
				row += 10
			}
			g.foreign[(y+1)*stride+x+1] = g.foreign[y*stride+x+1] + row
		}
	}
	return g
}

func (g *ground) outside(b ink.Box) float64 {
	sum := func(x, y float64) int32 { return g.foreign[int(y)*(europe.Width+1)+int(x)] }
	return float64(sum(b.Max.X, b.Max.Y)-sum(b.Min.X, b.Max.Y)-sum(b.Max.X, b.Min.Y)+sum(b.Min.X, b.Min.Y)) / 10
}

// holds reports whether a point is well inside the province.
func (g *ground) holds(p ink.Point) bool {
	for _, d := range [...]ink.Point{{}, {X: 4}, {X: -4}, {Y: 4}, {Y: -4}} {
		if g.regions[cellAt(p.Add(d))] != g.code {
			return false
		}
	}
	return true
}

func (p *piece) box() ink.Box { return ink.BoxAround(*p.at, p.forms[p.form].size) }

func (p *piece) cost() float64 {
	const inset = 8
	box := p.box()
	if box.Min.X < inset || box.Min.Y < inset || box.Max.X > europe.Width-inset || box.Max.Y > europe.Height-inset {
		return 1e9
	}
	cost := p.forms[p.form].cost + p.pull*p.at.Dist(p.wanted) + p.spill*p.ground.outside(box)
	if !p.ground.holds(*p.at) {
		cost += 1e5 + 100*p.at.Dist(p.wanted) // with a slope that leads home
	}
	for _, other := range p.crowded {
		if shared := box.Overlap(other.box()); shared > 0 {
			cost += 150 + 12*shared
		}
		if p.label != nil && other.label != nil { // two names side by side would read as one
			cost += 2 * ink.BoxAround(*p.at, p.forms[p.form].size.Add(ink.Pt(28, 0))).Overlap(other.box())
		}
		if p.unit && other.unit { // leave room for an arrow between them
			cost += 14 * max(0, 70-p.at.Dist(*other.at))
		}
	}
	return cost
}

// labelForms lists a name on one line and on several, at each size. Larger is better, and so is a word unbroken.
func labelForms(province *europe.Province, font *ink.Font) []form {
	var forms []form
	for _, lines := range europe.Settings(province.Name) {
		cost := 0.0
		if europe.BreaksAWord(lines) {
			cost = 700
		}
		for size := float64(europe.LeastNameSize); size <= 27; size++ {
			label := europe.Label{Lines: lines, Size: size}
			box := label.Box(font)
			margin := ink.Pt(6, 2+size/4) // with room for descenders
			forms = append(forms, form{box.Max.Sub(box.Min).Add(margin), cost + 2.6*(28-size)*(28-size), label})
		}
	}
	return forms
}

func piecesOf(province *europe.Province, g *ground, font *ink.Font) []*piece {
	unit := []form{{size: ink.Pt(europe.UnitWidth+1, europe.UnitHeight+1)}}
	pieces := []*piece{
		{at: &province.Unit, pull: 6, spill: 1.6, unit: true, forms: unit},
		{at: new(province.Unit), pull: 1.2, spill: 2.2, forms: labelForms(province, font), label: &province.Label},
	}
	if province.Centre != (ink.Point{}) {
		pieces = append(pieces, &piece{at: &province.Centre, pull: 1.2, spill: 4, forms: []form{{size: ink.Pt(europe.CentreSize+4, europe.CentreSize+4)}}})
	}
	for _, coast := range slices.Sorted(maps.Keys(province.Coasts)) {
		pieces = append(pieces, &piece{at: new(province.Coasts[coast]), pull: 25, spill: 0.3, unit: true, forms: unit})
	}
	for _, p := range pieces {
		p.ground, p.wanted = g, *p.at
		*p.at = whole(*p.at)
	}
	return pieces
}

func whole(p ink.Point) ink.Point { return ink.Pt(math.Round(p.X), math.Round(p.Y)) }

// place moves each province's unit, mark and label from where they are wanted to where they fit.
func place(provinces []europe.Province, regions []string, land []bool) {
	fonts := map[bool]*ink.Font{false: ink.Bold(), true: ink.Italic()}
	groups := make([][]*piece, len(provinces))
	for i := range provinces {
		province := &provinces[i]
		groups[i] = piecesOf(province, survey(province, regions, land), fonts[province.Sea])
	}
	pieces := slices.Concat(groups...)
	for _, p := range pieces {
		for _, other := range pieces {
			home := other.ground == p.ground
			if other != p && (!home || !p.unit || !other.unit) && (home || p.wanted.Dist(other.wanted) < 200) {
				p.crowded = append(p.crowded, other)
			}
		}
	}
	random := rand.New(rand.NewPCG(1901, 1))
	anneal(pieces, 20000, random)
	for range 12 {
		for _, group := range groups {
			rearrange(group, random)
		}
	}
	for i, group := range groups {
		label := group[1]
		*label.label = label.forms[label.form].label
		label.label.At = *label.at
		coasts := slices.Sorted(maps.Keys(provinces[i].Coasts))
		for j, coast := range coasts {
			provinces[i].Coasts[coast] = *group[len(group)-len(coasts)+j].at
		}
	}
}

// anneal tries random changes, taking bad ones less and less often.
func anneal(pieces []*piece, rounds int, random *rand.Rand) {
	for round := range rounds {
		heat := 1500 * math.Pow(0.001, float64(round)/float64(rounds))
		for _, p := range pieces {
			at, form, before := *p.at, p.form, p.cost()
			*p.at = whole(at.Add(ink.Polar(math.Pow(90, random.Float64()), 2*math.Pi*random.Float64())))
			if random.IntN(3) == 0 {
				p.form = random.IntN(len(p.forms))
			}
			if p.cost() > before+heat*random.ExpFloat64() {
				*p.at, p.form = at, form
			}
		}
	}
}

// rearrange places one province's pieces afresh, and keeps the better arrangement.
func rearrange(group []*piece, random *rand.Rand) {
	var places []ink.Point
	var forms []int
	var gain float64
	for _, p := range group {
		places, forms, gain = append(places, *p.at), append(forms, p.form), gain+p.cost()
	}
	anneal(group, 4000, random)
	for _, p := range group {
		gain -= p.cost()
	}
	if gain < 0 {
		for i, p := range group {
			*p.at, p.form = places[i], forms[i]
		}
	}
}
