package ink

import (
	"math"
	"slices"
)

// rings returns the outlines of the area that the shape covers.
func (s *Shape) rings() []Line {
	lines := s.figure.lines
	if s.figure.text != nil {
		lines = s.figure.text.outlines()
	}
	if s.width == 0 {
		return lines
	}
	var rings []Line
	for _, line := range lines {
		if s.figure.closed {
			line = append(slices.Clip(line), line[0])
		}
		if s.gap == 0 {
			rings = append(rings, widen(line, s.width/2))
			continue
		}
		for from, length := 0.0, line.Length(); from < length; from += s.dash + s.gap {
			rings = append(rings, widen(line.Cut(from, from+s.dash), s.width/2))
		}
	}
	return rings
}

// widen returns the outline of a line drawn with a round pen, by walking out
// along one side and back along the other. The outline may cross itself but
// always winds the same way, so the non-zero rule fills it.
func widen(line Line, radius float64) Line {
	walk := slices.CompactFunc(slices.Clone(line), func(a, b Point) bool { return a.Dist(b) < 1e-6 })
	if len(walk) == 1 {
		walk = append(walk, walk[0].Add(Point{0.01, 0}))
	}
	for i := len(walk) - 2; i > 0; i-- {
		walk = append(walk, walk[i])
	}
	outline := make(Line, 0, len(walk)+16)
	before := walk[0].Sub(walk[len(walk)-1]).Unit()
	for i, p := range walk {
		after := walk[(i+1)%len(walk)].Sub(p).Unit()
		outline = corner(outline, p, before, after, radius)
		before = after
	}
	return outline
}

// corner adds the left edge of a stroke that turns at p from one direction to another.
func corner(outline Line, p, before, after Point, radius float64) Line {
	from, to := before.Right().Mul(-radius), after.Right().Mul(-radius)
	cos := before.Dot(after)
	switch {
	case cos > 0.97:
		return append(outline, p.Add(from.Add(to).Mul(1/(1+cos))))
	case before.Cross(after) < -1e-6:
		return append(outline, p.Add(from), p, p.Add(to))
	}
	start, turn := math.Atan2(from.Y, from.X), math.Acos(max(cos, -1))
	steps := math.Ceil(turn * math.Sqrt(radius))
	for i := 0.0; i <= steps; i++ {
		outline = append(outline, p.Add(Polar(radius, start+turn*i/steps)))
	}
	return outline
}
