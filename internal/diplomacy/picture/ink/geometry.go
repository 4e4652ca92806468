package ink

import "math"

// Point is a place or a direction, in pixels, with y growing downwards.
type Point struct{ X, Y float64 }

// Pt is shorthand for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the cross product of p and q: positive if q points to p's right.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Len returns the distance of p from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Dist returns the distance between p and q.
func (p Point) Dist(q Point) float64 { return p.Sub(q).Len() }

// Unit returns p's direction at length 1. The origin points east.
func (p Point) Unit() Point {
	if n := p.Len(); n > 0 {
		return p.Mul(1 / n)
	}
	return Point{1, 0}
}

// Right returns p turned a quarter clockwise.
func (p Point) Right() Point { return Point{-p.Y, p.X} }

// Lerp returns the point the fraction t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// DistToSegment returns the distance from p to the nearest point between a and b.
func (p Point) DistToSegment(a, b Point) float64 {
	d := b.Sub(a)
	if d == (Point{}) {
		return p.Dist(a)
	}
	return p.Dist(a.Lerp(b, min(1, max(0, p.Sub(a).Dot(d)/d.Dot(d)))))
}

// Polar returns the point at a distance from the origin, an angle clockwise from east.
func Polar(radius, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{radius * cos, radius * sin}
}

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// BoxAround returns the box of a size centred on p.
func BoxAround(p, size Point) Box { return Box{p.Sub(size.Mul(0.5)), p.Add(size.Mul(0.5))} }

// Overlap returns the area that two boxes share.
func (b Box) Overlap(c Box) float64 {
	if b.Max.X <= c.Min.X || c.Max.X <= b.Min.X || b.Max.Y <= c.Min.Y || c.Max.Y <= b.Min.Y {
		return 0
	}
	return (min(b.Max.X, c.Max.X) - max(b.Min.X, c.Min.X)) * (min(b.Max.Y, c.Max.Y) - max(b.Min.Y, c.Min.Y))
}

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.Sub(Point{margin, margin}), b.Max.Add(Point{margin, margin})}
}

// Bounds returns the least box that holds the line.
func (l Line) Bounds() Box {
	box := Box{l[0], l[0]}
	for _, p := range l {
		box = box.Union(Box{p, p})
	}
	return box
}

// Rounded returns the outline of the box with corners of the given radius.
func (b Box) Rounded(radius float64) Line {
	lo, hi := b.Min.Add(Point{radius, radius}), b.Max.Sub(Point{radius, radius})
	corners := Line{hi, {lo.X, hi.Y}, lo, {hi.X, lo.Y}}
	if radius == 0 {
		return corners
	}
	const steps = 6
	var outline Line
	for quarter, corner := range corners {
		for i := range steps + 1 {
			outline = append(outline, corner.Add(Polar(radius, (float64(quarter)+float64(i)/steps)*math.Pi/2)))
		}
	}
	return outline
}

// Line is a run of points joined by straight segments.
type Line []Point

// Circle returns the outline of a circle.
func Circle(centre Point, radius float64) Line {
	return Star(centre, 10+int(radius/3), radius, radius)
}

// Star returns the outline of a star with one of its points upwards.
func Star(centre Point, points int, outer, inner float64) Line {
	outline := make(Line, 0, 2*points)
	step := math.Pi / float64(points)
	for i := range points {
		angle := 2*float64(i)*step - math.Pi/2
		outline = append(outline, centre.Add(Polar(outer, angle)), centre.Add(Polar(inner, angle+step)))
	}
	return outline
}

// Curve returns the quadratic Bézier curve from a to b, drawn towards control.
func Curve(a, control, b Point, steps int) Line {
	curve := make(Line, steps+1)
	for i := range curve {
		t := float64(i) / float64(steps)
		curve[i] = a.Lerp(control, t).Lerp(control.Lerp(b, t), t)
	}
	return curve
}

// Spline returns a smooth (Catmull-Rom) curve through the line's points.
func (l Line) Spline(steps int) Line {
	curve := Line{l[0]}
	for i := range len(l) - 1 {
		a, b := l[i], l[i+1]
		// Handles are scaled to the segment so that a short one between long ones makes no loop.
		reach := a.Dist(b) / 3
		out := a.Add(b.Sub(l[max(i-1, 0)]).Unit().Mul(reach))
		in := b.Sub(l[min(i+2, len(l)-1)].Sub(a).Unit().Mul(reach))
		for s := 1; s <= steps; s++ {
			t := float64(s) / float64(steps)
			mid := out.Lerp(in, t)
			curve = append(curve, a.Lerp(out, t).Lerp(mid, t).Lerp(mid.Lerp(in.Lerp(b, t), t), t))
		}
	}
	return curve
}

// Length returns the distance along the line.
func (l Line) Length() float64 {
	var length float64
	for i := 1; i < len(l); i++ {
		length += l[i].Dist(l[i-1])
	}
	return length
}

// At returns the point a distance along the line, and the line's direction there.
func (l Line) At(distance float64) (at, direction Point) {
	at, direction = l[0], Point{1, 0}
	for i := 1; i < len(l); i++ {
		step := l[i].Sub(l[i-1])
		at, direction = l[i], step.Unit()
		if distance <= step.Len() {
			return l[i-1].Add(direction.Mul(max(distance, 0))), direction
		}
		distance -= step.Len()
	}
	return at, direction
}

// Cut returns the part of the line between two distances along it.
func (l Line) Cut(from, to float64) Line {
	first, _ := l.At(from)
	part := Line{first}
	var gone float64
	for i := 1; i < len(l) && gone < to; i++ {
		if gone += l[i].Dist(l[i-1]); gone > from && gone < to {
			part = append(part, l[i])
		}
	}
	last, _ := l.At(max(from, to))
	return append(part, last)
}

// Inside reports whether p is enclosed by an odd number of the rings.
func Inside(p Point, rings []Line) bool {
	inside := false
	for _, ring := range rings {
		a := ring[len(ring)-1]
		for _, b := range ring {
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
			a = b
		}
	}
	return inside
}
