package ink

import (
	"fmt"
	"hash/fnv"
	"html"
	"strconv"
)

// fontFamily lists faces close to Go's in width; textLength takes up the rest.
const fontFamily = "Go,'Segoe UI','Helvetica Neue',Roboto,Arial,sans-serif"

// element is a figure in SVG: "<" + tag + the paint + rest.
type element struct {
	tag, rest string
	// id is a hash of the figure, so drawings that share a page never disagree about one.
	id string
}

// SVG returns the drawing as one svg element that refers to nothing outside
// itself. It serves as a file or inside an HTML page, and scales to its container.
func (d *Drawing) SVG() []byte {
	out := make([]byte, 0, 192<<10)
	out = fmt.Appendf(out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" role="img" font-family="%s" `+
		`stroke-linecap="round" stroke-linejoin="round" fill="none"><title>%s</title><desc>%s</desc>`,
		d.Width, d.Height, fontFamily, html.EscapeString(printable(d.Title)), html.EscapeString(printable(d.Description)))
	out, defined := d.appendDefinitions(out)
	// The inner svg clips what overhangs, whatever the shape of the container.
	out = fmt.Appendf(out, `<svg viewBox="0 %d %d %d"><rect y="%[1]d" width="100%%" height="100%%"`, d.Top, d.Width, d.Height)
	out = append(appendColour(out, "fill", d.Background), "/>\n"...)
	for _, m := range d.marks {
		e := m.shape.figure.svg()
		if !defined[e.id] {
			out = append(append(out, '<'), e.tag...)
			out = append(m.appendPaint(out), e.rest...)
			continue
		}
		out = append(append(append(out, `<use href="#`...), e.id...), '"')
		if m.x != 0 || m.y != 0 {
			out = appendAttribute(appendAttribute(out, "x", float64(m.x)), "y", float64(m.y))
		}
		out = append(m.appendPaint(out), "/>\n"...)
	}
	return append(d.Targets.appendSVG(out), "</svg></svg>\n"...)
}

func (t Targets) appendSVG(out []byte) []byte {
	if len(t.List) == 0 {
		return out
	}
	out = fmt.Appendf(out, `<svg class="provinces" width="%.0f" height="%.0f" pointer-events="fill" data-name-size="%.0f">`, t.Size.X, t.Size.Y, t.NameSize)
	for _, target := range t.List {
		out = fmt.Appendf(out, `<use href="#%s" data-province="%s" data-name="%s" data-x="%d" data-y="%d"><title>%[3]s</title></use>`+"\n",
			target.Area.svg().id, html.EscapeString(printable(target.Code)), html.EscapeString(printable(target.Name)),
			nearest(target.Spot.X), nearest(target.Spot.Y))
	}
	return append(out, "</svg>"...)
}

// appendDefinitions defines each figure that is moved, drawn more than once, or a target.
func (d *Drawing) appendDefinitions(out []byte) ([]byte, map[string]bool) {
	defined := make(map[string]bool, len(d.marks))
	out = append(out, "<defs>"...)
	meet := func(f *Figure, referred bool) {
		e := f.svg()
		done, seen := defined[e.id]
		defined[e.id] = seen || referred
		if defined[e.id] && !done {
			out = fmt.Appendf(out, `<%s id="%s"%s`, e.tag, e.id, e.rest)
		}
	}
	for _, m := range d.marks {
		meet(m.shape.figure, m.x != 0 || m.y != 0)
	}
	for _, target := range d.Targets.List {
		meet(target.Area, true)
	}
	return append(out, "</defs>"...), defined
}

func (m mark) appendPaint(out []byte) []byte {
	s := m.shape
	if s.width == 0 {
		return appendColour(out, "fill", m.colour)
	}
	out = appendAttribute(appendColour(out, "stroke", m.colour), "stroke-width", s.width)
	if s.gap > 0 {
		out = fmt.Appendf(out, ` stroke-dasharray="%.3g %.3g"`, s.dash, s.gap)
	}
	return out
}

func appendColour(out []byte, name string, c Colour) []byte {
	out = fmt.Appendf(out, ` %s="#%06x"`, name, uint32(c>>8))
	if c&0xff != 0xff {
		out = fmt.Appendf(out, ` %s-opacity="%.2f"`, name, float64(c&0xff)/255)
	}
	return out
}

func appendAttribute(out []byte, name string, v float64) []byte {
	out = append(append(append(out, ' '), name...), `="`...)
	return append(appendTenths(out, nearest(v*10)), '"')
}

func appendTenths(out []byte, tenths int) []byte {
	if tenths < 0 {
		out, tenths = append(out, '-'), -tenths
	}
	if tenths == 0 || tenths >= 10 {
		out = strconv.AppendInt(out, int64(tenths/10), 10)
	}
	if tenths%10 != 0 {
		out = append(out, '.', byte('0'+tenths%10))
	}
	return out
}

func (f *Figure) svg() *element {
	f.once.Do(func() {
		if f.text != nil {
			f.element = element{tag: "text", rest: f.text.svg()}
		} else {
			f.element = element{tag: "path", rest: ` d="` + f.pathData() + "\"/>\n"}
		}
		hash := fnv.New64a()
		hash.Write([]byte(f.element.rest))
		f.element.id = "f" + strconv.FormatUint(hash.Sum64()>>23, 36)
	})
	return &f.element
}

func (t *text) svg() string {
	out := appendAttribute(appendAttribute(nil, "x", t.start.X), "y", t.start.Y)
	out = appendAttribute(appendAttribute(out, "font-size", t.size), "textLength", t.font.Width(t.words, t.size))
	return fmt.Sprintf("%s lengthAdjust=\"spacingAndGlyphs\" %s>%s</text>\n", out, t.font.svg, html.EscapeString(t.words))
}

// pathData writes relative steps between rounded points, so errors never add up.
func (f *Figure) pathData() string {
	var out []byte
	for _, line := range f.lines {
		var x, y int
		for i, p := range line {
			if i < 2 {
				out = append(out, "Ml"[i])
			}
			dx, dy := nearest(p.X*10)-x, nearest(p.Y*10)-y
			x, y = x+dx, y+dy
			if i >= 2 && dx >= 0 {
				out = append(out, ' ')
			}
			if out = appendTenths(out, dx); dy >= 0 {
				out = append(out, ' ')
			}
			out = appendTenths(out, dy)
		}
		if f.closed {
			out = append(out, 'z')
		}
	}
	return string(out)
}
