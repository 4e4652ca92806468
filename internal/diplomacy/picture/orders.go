package picture

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// unitRadius is how far from a unit's spot a line stops so as not to run under it.
const unitRadius = 21

// crossRadius is the room that a cross, a joint or an arrow's head takes.
const crossRadius = 13

// lineStyle is the kind of line that a unit's journey is drawn with.
type lineStyle int

const (
	marching   lineStyle = iota // solid
	sailing                     // wavy: by convoy
	retreating                  // dashed
)

func (p *painter) rulings() []adjudicator.Ruling {
	if p.scene.Result == nil {
		return nil
	}
	return p.scene.Result.Rulings
}

func (p *painter) dislodgements() []adjudicator.Dislodgement {
	if p.scene.Result == nil {
		return nil
	}
	return p.scene.Result.Dislodgements
}

func failed(r *adjudicator.Ruling) bool { return r.Outcome != adjudicator.Succeeded }

func (p *painter) supportsAndConvoys() {
	for i := range p.rulings() {
		if r := &p.rulings()[i]; r.Stands {
			p.help(r)
		}
	}
}

// journeys draws the moves and retreats as they were played, and pins their supports to them.
func (p *painter) journeys() {
	for i, course := range p.courses {
		if course != nil {
			p.journey(&p.rulings()[i], course)
		}
	}
	for _, d := range p.dislodgements() {
		if d.Fate == adjudicator.Retreated {
			p.arrow(p.toCard(p.bow(p.base.spot(d.Place), p.base.spot(d.To))), retreating, d.Power)
		}
	}
	for _, j := range p.joints {
		p.join(j)
	}
}

// journey draws a move or retreat. One that failed stops short, at a cross.
func (p *painter) journey(r *adjudicator.Ruling, course ink.Line) {
	how := marching
	if r.Played.Kind == adjudicator.Retreat {
		how = retreating
	} else if r.BySea {
		how = sailing
	}
	if !failed(r) {
		p.arrow(p.toCard(course), how, r.Played.Unit.Power)
		return
	}
	course = course.Cut(0, p.stop(r, course))
	p.trail(course, how, 4.4, p.styles[r.Played.Unit.Power].pen())
	p.crosses = append(p.crosses, course[len(course)-1])
}

// stop returns how far along its course a journey that failed is drawn.
func (p *painter) stop(r *adjudicator.Ruling, course ink.Line) float64 {
	short := 13.0 // of an empty province's spot, so that a standoff's crosses stand side by side
	if _, occupied := p.now.UnitAt(r.Played.To.Province); occupied {
		short = unitRadius + 8
	}
	end := max(course.Length()*0.58, course.Length()-short)
	return p.base.offNames(course, end, course.Length()/2, end)
}

// toCard shortens a course on a schematic map if its arrow would end on a name. It then points at the card.
func (p *painter) toCard(course ink.Line) ink.Line {
	if !p.base.schematic {
		return course
	}
	head := course.Length() - unitRadius - 10
	return course.Cut(0, p.base.offNames(course, head, unitRadius, head)+unitRadius+10)
}

// arrow draws a journey that was made, pointing at the unit where it now stands.
func (p *painter) arrow(course ink.Line, how lineStyle, power adjudicator.Power) {
	const headLength, headWidth = 19, 11
	end := max(course.Length()-unitRadius, headLength)
	tip, _ := course.At(end)
	neck, _ := course.At(end - headLength)
	side := tip.Sub(neck).Unit().Right().Mul(headWidth)
	head := ink.Polygon(ink.Line{tip, neck.Add(side), neck.Lerp(tip, 0.15), neck.Sub(side)})
	colour := p.styles[power].pen()
	p.Drawing.Paint(head.Stroke(3.4), white)
	p.trail(course.Cut(0, end-headLength+4), how, 6, colour)
	p.Drawing.Paint(head.Fill(), colour)
}

func (p *painter) trail(course ink.Line, how lineStyle, width float64, colour ink.Colour) {
	switch how {
	case marching:
		p.shown |= moveSign
		newPen(ink.Path(course), width).stamp(&p.Drawing, ink.Point{}, colour)
	case sailing:
		p.shown |= convoySign
		newPen(ink.Path(ripple(course)), width*0.75).stamp(&p.Drawing, ink.Point{}, colour)
	case retreating:
		p.shown |= retreatSign
		line := ink.Path(course)
		pen{line.Stroke(8), line.Dashed(4.6, 7, 10)}.stamp(&p.Drawing, ink.Point{}, colour)
	}
}

// help draws a support or a convoy.
func (p *painter) help(r *adjudicator.Ruling) {
	kind := r.Played.Kind
	if kind != adjudicator.Convoy && kind != adjudicator.SupportHold && kind != adjudicator.SupportMove {
		return
	}
	from, colour := p.origin(r.Played.Unit), p.styles[r.Played.Unit.Power].pen()
	if kind == adjudicator.Convoy {
		p.shown |= convoySign
		p.symbols.waves.stamp(&p.Drawing, from, colour)
		if failed(r) {
			p.crosses = append(p.crosses, from.Add(ink.Pt(26, 22)))
		}
		return
	}
	to := p.supported(r)
	line := p.bow(from, to)
	if kind == adjudicator.SupportHold {
		line = line.Cut(0, line.Length()-guardRadius)
	}
	switch {
	case failed(r):
		p.dotted(line, colour)
		wanted := min(line.Length(), unitRadius+18)
		at, _ := line.At(p.base.offNames(line, wanted, wanted-6, max(wanted, line.Length()*0.6)))
		p.crosses = append(p.crosses, at)
	case kind == adjudicator.SupportHold:
		p.dotted(line, colour)
		p.symbols.ring.stamp(&p.Drawing, to, colour)
	default:
		p.dotted(line, colour)
		p.joints = append(p.joints, joint{to, colour})
	}
}

// supported returns the point that a support's line leads to: the unit that
// holds, or a point on the move, near its end.
func (p *painter) supported(r *adjudicator.Ruling) ink.Point {
	switch {
	case r.Played.Kind == adjudicator.SupportHold:
		return p.origin(r.Played.Target)
	case r.Serves == adjudicator.None || p.courses[r.Serves] == nil:
		return p.base.spot(r.Played.To) // the move was never ordered
	}
	course := p.courses[r.Serves]
	wanted := course.Length() - 62
	if move := &p.rulings()[r.Serves]; failed(move) {
		wanted = min(wanted, p.stop(move, course)-2*crossRadius)
	} else {
		wanted = p.toCard(course).Length() - 62
	}
	wanted = max(wanted, course.Length()*0.3)
	at, _ := course.At(p.base.offNames(course, wanted, course.Length()*0.3, wanted))
	return at
}

func (p *painter) dotted(line ink.Line, colour ink.Colour) {
	p.shown |= supportSign
	figure := ink.Path(line)
	p.Drawing.Paint(figure.Stroke(7.5), white.Faded(0.75))
	p.Drawing.Paint(figure.Dashed(5, 0.1, 8), colour)
}

// joint is where a support meets its move.
type joint struct {
	at     ink.Point
	colour ink.Colour
}

func (p *painter) join(j joint) { p.symbols.diamond.stamp(&p.Drawing, j.at, j.colour, j.colour) }
