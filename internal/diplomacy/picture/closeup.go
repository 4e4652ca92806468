package picture

import (
	"bytes"
	"image"
	"image/png"

	"pbem.example/judge/adjudicator"
)

// closeUpMargin is the room around the spot where a unit stands, in pixels: enough for
// the province's name.
const closeUpMargin = 95

// CloseUp draws the part of a scene that holds some provinces as a PNG file, without
// caption or legend.
func (a *Atlas) CloseUp(scene Scene, provinces []adjudicator.Province) ([]byte, error) {
	_, base := a.open(scene.Position.Board)
	var part image.Rectangle
	for _, p := range provinces {
		x, y := int(base.sites[p].unit.X), int(base.sites[p].unit.Y)
		part = part.Union(image.Rect(x, y, x, y).Inset(-closeUpMargin))
	}
	drawing := a.Draw(scene).drawing
	part = part.Intersect(image.Rect(0, 0, int(base.size.X), int(base.size.Y))).Sub(image.Pt(0, drawing.Top))
	var file bytes.Buffer
	err := png.Encode(&file, drawing.Image().SubImage(part))
	return file.Bytes(), err
}
