package ink

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
)

// largePicture is the number of pixels above which a smaller file is worth a slower one.
const largePicture = 2_600_000

// PNG returns the drawing as a paletted PNG file.
func (d *Drawing) PNG() ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if d.Width*d.Height > largePicture {
		encoder.CompressionLevel = png.DefaultCompression
	}
	if err := encoder.Encode(&file, d.Image()); err != nil {
		return nil, fmt.Errorf("encoding the picture: %w", err)
	}
	return file.Bytes(), nil
}

// Image returns the drawing in at most 256 colours.
func (d *Drawing) Image() *image.Paletted {
	c := histogram{runs: make([]run, 0, d.Width*d.Height/7), shades: new([shadeCount]shade)}
	d.paint(c.count)
	palette, entry := choosePalette(c.commonest())
	img := image.NewPaletted(image.Rect(0, 0, d.Width, d.Height), palette)
	rest := img.Pix
	for _, r := range c.runs {
		// Most runs are short. One store covers them, and the next run writes over the excess.
		if r.length <= 8 && len(rest) >= 8 {
			binary.LittleEndian.PutUint64(rest, uint64(entry[r.shade])*0x0101010101010101)
		} else {
			flood(rest[:r.length], entry[r.shade])
		}
		rest = rest[r.length:]
	}
	return img
}

// A shade gathers the colours that agree in the top five bits of each channel.
type shade struct {
	id      uint16
	pixels  int32
	longest uint16 // the longest run, whose colour stands for the shade
	r, g, b uint8
}

const shadeCount = 1 << 15

type run struct{ shade, length uint16 }

// histogram holds a drawing as runs of one colour, and how much there is of each shade.
type histogram struct {
	runs   []run
	shades *[shadeCount]shade
}

func (c *histogram) count(pixels []uint32) {
	for len(pixels) > 0 {
		p, n := pixels[0], 1
		ahead := pixels[:min(len(pixels), 1<<16-1)]
		for n+4 <= len(ahead) && (ahead[n]^p)|(ahead[n+1]^p)|(ahead[n+2]^p)|(ahead[n+3]^p) == 0 {
			n += 4
		}
		for n < len(ahead) && ahead[n] == p {
			n++
		}
		pixels = pixels[n:]
		id := uint16(p>>9&0x7c00 | p>>6&0x3e0 | p>>3&0x1f)
		s := &c.shades[id]
		s.pixels += int32(n)
		if uint16(n) > s.longest {
			*s = shade{id, s.pixels, uint16(n), uint8(p >> 16), uint8(p >> 8), uint8(p)}
		}
		c.runs = append(c.runs, run{id, uint16(n)})
	}
}

// commonest returns the shades in use, in order of area.
func (c *histogram) commonest() []shade {
	shades := slices.DeleteFunc(c.shades[:], func(s shade) bool { return s.pixels == 0 })
	slices.SortFunc(shades, func(a, b shade) int { return cmp.Or(cmp.Compare(b.pixels, a.pixels), cmp.Compare(a.id, b.id)) })
	return shades
}

// choosePalette keeps adding the shade that is worst served so far, weighing its
// error by its area, and returns the palette with each shade's nearest entry.
func choosePalette(shades []shade) (color.Palette, []uint8) {
	var palette color.Palette
	entry := make([]uint8, shadeCount)
	errs := make([]int32, len(shades))
	for next := 0; next >= 0 && len(palette) < 256; {
		chosen, index := shades[next], uint8(len(palette))
		palette = append(palette, color.RGBA{chosen.r, chosen.g, chosen.b, 0xff})
		var worst int64
		next = -1
		for i := range shades {
			s := &shades[i]
			r, g, b := int32(s.r)-int32(chosen.r), int32(s.g)-int32(chosen.g), int32(s.b)-int32(chosen.b)
			if e := r*r + g*g + b*b; index == 0 || e < errs[i] {
				errs[i], entry[s.id] = e, index
			}
			if harm := int64(errs[i]) * int64(s.pixels); harm > worst {
				worst, next = harm, i
			}
		}
	}
	return palette, entry
}
