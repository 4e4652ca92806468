package picture

import (
	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker/diplomacy/picture/ink"
)

// unitRadius is how far from a unit's spot a line stops so as not to run under it.
const unitRadius = 21

// gait is the kind of line that a unit's journey is drawn with.
type gait int

const (
	marching   gait = iota // solid
	sailing                // wavy: by convoy
	retreating             // dashed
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

// orders draws the orders as they were played: the help beneath the moves it served.
func (p *painter) orders() {
	for _, draw := range []func(*adjudicator.Ruling){p.help, p.journey} {
		for i := range p.rulings() {
			if r := &p.rulings()[i]; r.Stands {
				draw(r)
			}
		}
	}
	for _, d := range p.dislodgements() {
		if d.Fate == adjudicator.Retreated {
			p.arrow(bow(p.sheet.spot(d.Place), p.sheet.spot(d.To)), retreating, d.Power)
		}
	}
}

// bow returns a line that bends a little to one side, so that two units that
// go opposite ways do not share it.
func bow(from, to ink.Point) ink.Line {
	span := to.Sub(from)
	return ink.Curve(from, from.Lerp(to, 0.5).Add(span.Unit().Right().Mul(-min(26, 8+span.Len()/10))), to, 10)
}

// course returns the way of a move or retreat from spot to spot.
func (p *painter) course(r *adjudicator.Ruling) ink.Line {
	from, to := p.sheet.spot(r.Played.Unit.Place), p.sheet.spot(r.Played.To)
	if r.Played.Kind == adjudicator.Retreat && failed(r) {
		from = p.aside(r.Played.Unit)
	}
	if len(r.Route) == 0 {
		return bow(from, to)
	}
	course := ink.Line{from}
	for _, sea := range r.Route {
		course = append(course, p.sheet.spot(adjudicator.Place{Province: sea}))
	}
	return append(course, to).Spline(10)
}

// halt returns how far along its course a move is drawn.
func halt(r *adjudicator.Ruling, course ink.Line) float64 {
	length := course.Length()
	if failed(r) {
		return max(length*0.56, length-46)
	}
	return length - unitRadius
}

func (p *painter) journey(r *adjudicator.Ruling) {
	how := marching
	switch {
	case r.Played.Kind == adjudicator.Retreat:
		how = retreating
	case r.Played.Kind != adjudicator.Move:
		return
	case r.BySea:
		how = sailing
	}
	course, power := p.course(r), r.Played.Unit.Power
	if !failed(r) {
		p.arrow(course, how, power)
		return
	}
	course = course.Cut(0, halt(r, course))
	p.trail(course, how, 4, p.liveries[power].pen())
	p.crosses = append(p.crosses, course[len(course)-1])
}

// arrow draws a journey that was made, pointing at the unit where it now stands.
func (p *painter) arrow(course ink.Line, how gait, power adjudicator.Power) {
	const headLength, headWidth = 19, 11
	end := max(course.Length()-unitRadius, headLength)
	tip, _ := course.At(end)
	neck, _ := course.At(end - headLength)
	side := tip.Sub(neck).Unit().Right().Mul(headWidth)
	head := ink.Polygon(ink.Line{tip, neck.Add(side), neck.Lerp(tip, 0.15), neck.Sub(side)})
	colour := p.liveries[power].pen()
	p.Paint(head.Stroke(3.4), white)
	p.trail(course.Cut(0, end-headLength+4), how, 6, colour)
	p.Paint(head.Fill(), colour)
}

func (p *painter) trail(course ink.Line, how gait, width float64, colour ink.Colour) {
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
	from, colour := p.sheet.spot(r.Played.Unit.Place), p.liveries[r.Played.Unit.Power].pen()
	if kind == adjudicator.Convoy {
		p.shown |= convoySign
		p.kit.waves.stamp(&p.Drawing, from, colour)
		if failed(r) {
			p.crosses = append(p.crosses, from.Add(ink.Pt(26, 22)))
		}
		return
	}
	to := p.supported(r)
	line := bow(from, to)
	if kind == adjudicator.SupportHold {
		line = line.Cut(0, line.Length()-guardRadius)
	}
	switch {
	case failed(r):
		p.dotted(line, colour.Mix(white, 0.25))
		at, _ := line.At(min(line.Length(), unitRadius+14))
		p.crosses = append(p.crosses, at)
	case kind == adjudicator.SupportHold:
		p.dotted(line, colour)
		p.kit.ring.stamp(&p.Drawing, to, colour)
	default:
		p.dotted(line, colour)
		p.joint(to, colour)
	}
}

// supported returns the point that a support's line leads to: the unit that
// holds, or a point on the move, near its end.
func (p *painter) supported(r *adjudicator.Ruling) ink.Point {
	target := p.sheet.spot(r.Played.Target.Place)
	if r.Played.Kind == adjudicator.SupportHold {
		return target
	}
	course := bow(target, p.sheet.spot(r.Played.To))
	if r.Serves != adjudicator.None {
		course = p.course(&p.rulings()[r.Serves])
	}
	at, _ := course.At(max(course.Length()*0.38, course.Length()-66))
	return at
}

func (p *painter) dotted(line ink.Line, colour ink.Colour) {
	p.shown |= supportSign
	figure := ink.Path(line)
	p.Paint(figure.Stroke(7.5), white.Faded(0.75))
	p.Paint(figure.Dashed(5, 0.1, 8), colour)
}

// joint marks where a support meets its move.
func (p *painter) joint(at ink.Point, colour ink.Colour) {
	p.Stamp(p.kit.disc.body, white, at)
	p.Stamp(p.kit.socket, colour, at)
}
