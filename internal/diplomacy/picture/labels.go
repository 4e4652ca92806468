package picture

import (
	"math"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// labelling finds each name a place among one picture's marks.
type labelling struct {
	base           *baseMap
	lines, symbols *ink.Grid
	labels         []label   // by Province
	boxes          []ink.Box // of the labels
}

// placeNames moves each name that a mark would touch to the best place that is free of
// symbols and other names, and if it can be, of lines.
func placeNames(base *baseMap, marks *ink.Drawing) *labelling {
	l := &labelling{base: base, labels: make([]label, len(base.sites)), boxes: make([]ink.Box, len(base.sites))}
	l.lines, l.symbols = marks.Cover(base.size)
	for p := 1; p < len(base.sites); p++ {
		l.labels[p], l.boxes[p] = base.sites[p].name.usual, base.sites[p].name.usual.box()
	}
	// At first a name may push another away, which then looks for a place in its turn.
	for round, pushing := range [...]float64{300, 1000, 3000, 9000, 20000, 1e5, 1e5} {
		settled := true
		for p := 1; p < len(base.sites); p++ {
			box := l.boxes[p]
			if round == 0 && l.marked(box) > 0 || crowding(box, l.boxes[1:p], 1)+crowding(box, l.boxes[p+1:], 1) > 0 {
				l.move(p, pushing)
				settled = false
			}
		}
		if settled {
			break
		}
	}
	return l
}

// near lists the other names that a province's could touch.
func (l *labelling) near(p int) []ink.Box {
	around := l.base.sites[p].name.usual.box().Grown(200)
	boxes := make([]ink.Box, 0, 32)
	for other, box := range l.boxes {
		if other != p && around.Overlap(box) > 0 {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// crowding is the cost of the names that a box touches, or stands so close beside that the two would read as one.
func crowding(box ink.Box, names []ink.Box, each float64) (cost float64) {
	const gap = 7
	box.Min.X, box.Max.X = box.Min.X-gap, box.Max.X+gap
	for _, other := range names {
		if shared := box.Overlap(other); shared > 0 {
			cost += each * (1 + shared/400)
		}
	}
	return cost
}

// marked is the cost of the marks that a box touches.
func (l *labelling) marked(box ink.Box) float64 {
	if shared := l.symbols.Overlap(box); shared > 0 {
		return 1e6 + shared
	}
	if shared := l.lines.Overlap(box); shared > 0 {
		return 250 + 2.5*shared
	}
	return 0
}

func (l *labelling) move(p int, pushing float64) {
	least, near := math.Inf(1), l.near(p)
	for _, other := range l.base.sites[p].name.others() {
		cost, box := float64(other.cost), other.box()
		if cost >= least {
			break
		}
		if cost += l.marked(box); cost >= least {
			continue
		}
		if cost += crowding(box, near, pushing); cost < least {
			least, l.labels[p], l.boxes[p] = cost, other, box
		}
	}
}

func (l *labelling) draw(d *ink.Drawing) {
	for p := 1; p < len(l.labels); p++ {
		form, at := l.labels[p].form, l.labels[p].at()
		colour, halo := landName, paper.Faded(0.35)
		if l.base.sites[p].sea {
			colour, halo = seaName, water.Faded(0.7)
		}
		for i, letters := range form.letters {
			if !l.base.schematic {
				d.Stamp(form.halos[i], halo, at)
			}
			d.Stamp(letters, colour, at)
		}
	}
}

// offNames returns the distance along a line, between two limits and near the one
// wanted, at which a cross leaves every name where it usually is.
func (s *baseMap) offNames(line ink.Line, wanted, least, most float64) float64 {
	slack := 9.0 // a name on a map has room to move, and one on a card has little
	if s.schematic {
		slack = 57
	}
	for shift := 0.0; shift <= slack; shift += 3 {
		for _, distance := range [...]float64{wanted - shift, wanted + shift} {
			at, _ := line.At(distance)
			if distance >= least && distance <= most && s.names.Overlap(ink.BoxAround(at, ink.Pt(2*crossRadius, 2*crossRadius))) == 0 {
				return distance
			}
		}
	}
	return wanted
}
