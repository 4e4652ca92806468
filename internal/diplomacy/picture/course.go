package picture

import (
	"math"
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// plot settles where things go before anything is drawn: the units that have
// lost their province, and the line of every move and retreat.
func (p *painter) plot() {
	for _, unit := range p.now.Units {
		p.taken = append(p.taken, unitBox(p.base.spot(unit.Place)))
	}
	p.courses = make([]ink.Line, len(p.rulings()))
	plotCourses := func(ofFailures bool) {
		for i := range p.rulings() {
			r := &p.rulings()[i]
			if kind := r.Played.Kind; r.Stands && failed(r) == ofFailures && (kind == adjudicator.Move || kind == adjudicator.Retreat) {
				p.courses[i] = p.course(r)
			}
		}
	}
	plotCourses(false)
	p.asides = map[adjudicator.Unit]ink.Point{}
	ousted := p.lost()
	for _, d := range p.now.Dislodged {
		ousted = append(ousted, d.Unit)
	}
	for _, unit := range ousted {
		if _, occupied := p.now.UnitAt(unit.Province); occupied {
			p.setAside(unit)
		}
	}
	plotCourses(true)
}

// setAside finds room for a dislodged unit beside the one that took its place,
// and off the line by which that one came.
func (p *painter) setAside(unit adjudicator.Unit) {
	const distance, size = 41, 46
	avoid := slices.Clip(p.taken)
	for _, d := range p.dislodgements() {
		if d.Unit == unit {
			at, _ := p.courses[d.By].At(p.courses[d.By].Length() - distance)
			avoid = append(avoid, unitBox(at))
		}
	}
	p.asides[unit] = p.base.roomBeside(unit.Place, distance, ink.Pt(size, size), avoid)
	p.taken = append(p.taken, unitBox(p.asides[unit]))
}

// origin returns where the lines of a unit's order start: where it stood, unless it is shown aside.
func (p *painter) origin(unit adjudicator.Unit) ink.Point {
	if at, ok := p.asides[unit]; ok {
		return at
	}
	return p.base.spot(unit.Place)
}

// course returns the way of a move or retreat from spot to spot.
func (p *painter) course(r *adjudicator.Ruling) ink.Line {
	from, to := p.origin(r.Played.Unit), p.base.spot(r.Played.To)
	if holder, ok := p.now.UnitAt(r.Played.To.Province); ok && failed(r) {
		to = p.base.spot(holder.Place) // it may stand on another coast than the one attacked
	}
	if len(r.Route) == 0 {
		return p.bow(from, to)
	}
	course := ink.Line{from}
	for _, sea := range r.Route {
		course = append(course, p.base.spot(adjudicator.Place{Province: sea}))
	}
	return append(course, to).Spline(10)
}

// bow returns a curve between two points, bent the way that crosses least of
// the units, names and lines so far. Between near points it swings wide, or the
// units at its ends would hide it.
func (p *painter) bow(from, to ink.Point) ink.Line {
	const steps = 10
	length, side := from.Dist(to), to.Sub(from).Unit().Right()
	gentle := max(min(26, 8+length/10), 1.5*(84-length))
	swing := gentle + 14 + length/5
	obstacles := p.obstacles(from, to, length/2+swing/2)
	var best ink.Line
	least := math.Inf(1)
	for rank, bend := range [...]float64{-gentle, gentle, -(gentle + swing) / 2, (gentle + swing) / 2, -swing, swing} {
		curve := ink.Curve(from, from.Lerp(to, 0.5).Add(side.Mul(bend)), to, steps)
		cost := float64(rank) * 16
		for _, at := range curve[1:steps] {
			probe := ink.BoxAround(at, ink.Pt(10, 10))
			cost += 2 * (100 - probe.Overlap(ink.Box{Max: p.base.size}))
			for _, box := range obstacles {
				cost += probe.Overlap(box)
			}
		}
		if cost < least {
			best, least = curve, cost
		}
	}
	for _, at := range best[3 : steps-2] {
		p.taken = append(p.taken, ink.BoxAround(at, ink.Pt(12, 12)))
	}
	return best
}

// obstacles lists what a line should avoid within a reach of its middle, other than the units at its ends.
func (p *painter) obstacles(from, to ink.Point, reach float64) []ink.Box {
	around := ink.BoxAround(from.Lerp(to, 0.5), ink.Pt(2*reach, 2*reach))
	var near []ink.Box
	add := func(box ink.Box) {
		if around.Overlap(box) > 0 && box != unitBox(from) && box != unitBox(to) {
			near = append(near, box)
		}
	}
	for _, box := range p.taken {
		add(box)
		add(box) // counted twice: a name can be guessed from part of it, an order cannot
	}
	for _, province := range p.board.Provinces() {
		add(p.base.sites[province].name.usual.box())
		add(p.base.sites[province].centreBox())
	}
	return near
}
