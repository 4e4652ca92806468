package picture

import (
	"cmp"
	"fmt"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// legendSet is a set of the things that a legend explains only when they are in the picture.
type legendSet uint16

const (
	moveSign legendSet = 1 << iota
	supportSign
	convoySign
	failedSign
	dislodgedSign
	retreatSign
	builtSign
	disbandedSign
	capturedSign
)

const (
	headingHeight = 68
	margin        = 20
	rowHeight     = 50
	legendSize    = 24
)

// legendItem is one item of the legend: a sample, drawn about a point, and its words.
type legendItem struct {
	words  string
	width  float64 // of the sample
	sample func(at ink.Point)
}

// frame puts the caption above the map and the legend below it.
func (p *painter) frame() {
	size := p.base.size
	standing, key := p.flow(p.standing()), p.flow(p.key())
	bottom := size.Y + float64(len(standing)+len(key))*rowHeight + margin
	p.Drawing.Width, p.Drawing.Top, p.Drawing.Height = int(size.X), -headingHeight, int(bottom)+headingHeight

	band := func(top, bottom float64, colour ink.Colour) {
		p.Drawing.Paint(ink.Polygon(ink.Box{Min: ink.Pt(0, top), Max: ink.Pt(size.X, bottom)}.Rounded(0)).Fill(), colour)
	}
	band(-headingHeight, 0, heading)
	band(size.Y, bottom, paper)
	band(size.Y, size.Y+3, heading)
	caption, points := p.symbols.bold.Fit(p.scene.Caption, size.X-2*margin, 38, 24)
	p.Drawing.Paint(p.symbols.bold.Centred(caption, points, ink.Pt(size.X/2, -headingHeight/2)).Fill(), paper)

	y := size.Y + margin/2 + rowHeight/2
	for _, row := range append(standing, key...) {
		p.row(row, y)
		y += rowHeight
	}
}

// standing lists the powers still in the game with their centres, and describes the picture in those words.
func (p *painter) standing() []legendItem {
	var entries []legendItem
	var described []string
	for _, power := range p.board.Powers() {
		if !p.now.Survives(power) {
			continue
		}
		name, _ := p.symbols.bold.Fit(p.board.PowerName(power), 260, legendSize, legendSize)
		words := fmt.Sprintf("%s %d", name, len(p.now.CentersOf(power)))
		described = append(described, words)
		entries = append(entries, legendItem{words, 32, func(at ink.Point) {
			p.unit(at, adjudicator.Unit{Power: power, Type: adjudicator.Army})
		}})
	}
	p.Drawing.Description = strings.Join(described, ", ")
	return entries
}

// key explains the signs in the picture, with samples drawn by the same code.
func (p *painter) key() []legendItem {
	army, grey := adjudicator.Unit{Type: adjudicator.Army}, p.styles[adjudicator.NoPower].pen()
	arrow := func(how lineStyle) func(ink.Point) {
		return func(at ink.Point) {
			p.arrow(ink.Line{at.Add(ink.Pt(-25, 0)), at.Add(ink.Pt(28+unitRadius, 0))}, how, adjudicator.NoPower)
		}
	}
	var entries []legendItem
	add := func(sign legendSet, word string, width float64, sample func(ink.Point)) {
		if p.shown&sign == sign {
			words, _ := p.symbols.bold.Fit(cmp.Or(p.scene.Words[word], word), 260, legendSize, legendSize)
			entries = append(entries, legendItem{words, width, sample})
		}
	}
	add(0, "army", 32, func(at ink.Point) { p.unit(at, army) })
	add(0, "fleet", 46, func(at ink.Point) { p.unit(at, adjudicator.Unit{Type: adjudicator.Fleet}) })
	add(0, "centre", 20, func(at ink.Point) { p.centre(at, adjudicator.NoPower) })
	if p.base.schematic {
		link := ink.Path(ink.Line{{X: -18}, {X: 18}})
		add(0, "by land", 42, func(at ink.Point) { p.Drawing.Stamp(link.Stroke(roadWidth), road, at) })
		add(0, "by sea", 38, func(at ink.Point) { p.Drawing.Stamp(link.Stroke(laneWidth), seaLimit, at) })
	}
	add(capturedSign, "captured", 38, func(at ink.Point) { p.captured(at); p.centre(at, adjudicator.NoPower) })
	add(moveSign, "move", 54, arrow(marching))
	add(supportSign, "support", 48, func(at ink.Point) {
		p.dotted(ink.Line{at.Add(ink.Pt(-22, 0)), at.Add(ink.Pt(16, 0))}, grey)
		p.join(joint{at.Add(ink.Pt(16, 0)), grey})
	})
	add(convoySign, "convoy", 54, arrow(sailing))
	add(failedSign, "failed", 20, p.cross)
	add(dislodgedSign, "dislodged", 56, func(at ink.Point) { p.dislodged(at); p.unit(at, army) })
	add(retreatSign, "retreat", 54, arrow(retreating))
	add(builtSign, "built", 56, func(at ink.Point) { p.unit(at, army); p.built(at) })
	add(disbandedSign, "disbanded", 34, func(at ink.Point) { p.disbanded(at, army) })
	return entries
}

// The room between a sample and its words, and the least and most between entries.
const wordGap, leastGap, mostGap = 7, 12, 40

func (p *painter) width(e legendItem) float64 {
	return e.width + wordGap + p.symbols.bold.Width(e.words, legendSize)
}

// flow breaks entries into as few rows as hold them, of about equal length.
func (p *painter) flow(entries []legendItem) [][]legendItem {
	widths := make([]float64, len(entries))
	for i, e := range entries {
		widths[i] = p.width(e) + leastGap
	}
	wrap := func(room float64) (rows [][]legendItem) {
		start, used := 0, 0.0
		for i, width := range widths {
			if used += width; used > room && i > start {
				rows, start, used = append(rows, entries[start:i]), i, width
			}
		}
		return append(rows, entries[start:])
	}
	room := p.base.size.X - margin
	for fewest := len(wrap(room)); room > p.base.size.X/2 && len(wrap(room-margin)) == fewest; {
		room -= margin
	}
	return wrap(room)
}

func (p *painter) row(entries []legendItem, y float64) {
	spare := p.base.size.X
	for _, e := range entries {
		spare -= p.width(e)
	}
	gap := min(mostGap, spare/float64(len(entries)+1))
	x := (spare - gap*float64(len(entries)-1)) / 2
	for _, e := range entries {
		e.sample(ink.Pt(x+e.width/2, y))
		width := p.width(e)
		p.Drawing.Stamp(p.symbols.letter(e.words, legendSize, 0), landName, ink.Pt(x+(e.width+wordGap+width)/2, y))
		x += width + gap
	}
}
