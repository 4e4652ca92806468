package picture

import (
	"math"
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker/diplomacy/picture/ink"
)

const (
	white     ink.Colour = 0xffffffff
	black     ink.Colour = 0x22262eff
	paper     ink.Colour = 0xfaf5e6ff
	neutral   ink.Colour = 0xf1e8cfff
	wasteland ink.Colour = 0xd9d5c5ff
	water     ink.Colour = 0xb0d0d8ff
	shallows  ink.Colour = 0xcde4e6ff
	seaLimit  ink.Colour = 0x6699abff
	shoreline ink.Colour = 0x46626cff
	border    ink.Colour = 0x6e6255ff
	landName  ink.Colour = 0x3a322cff
	seaName   ink.Colour = 0x275d75ff
	heading   ink.Colour = 0x22343fff
	alarm     ink.Colour = 0xe0190fff
	gold      ink.Colour = 0xffcb2eff
	growth    ink.Colour = 0x0f8a3cff
)

// livery is how a power is told from the others: by colour, and by letter for
// those who cannot see the colour and for boards with too many.
type livery struct {
	colour, tint ink.Colour // of its units, and of its centres' provinces
	// The letter, at the size for a shield, a hull and a centre.
	onArmy, onFleet, onCentre *ink.Shape
}

// lettering returns the colour that reads best on the power's units.
func (l *livery) lettering() ink.Colour {
	if l.colour.Brightness() > 0.6 {
		return black
	}
	return white
}

// pen returns the power's colour, darkened if need be to show as a line.
func (l *livery) pen() ink.Colour {
	return l.colour.Mix(black, max(0, l.colour.Brightness()-0.42))
}

// liveries returns the powers' liveries, indexed by Power. NoPower's is for the legend.
func liveries(board *adjudicator.Board, kit *kit) []livery {
	all := make([]livery, board.NumPowers()+1)
	all[adjudicator.NoPower] = livery{colour: 0x6b7480ff, tint: neutral}
	used := []ink.Colour{neutral, water}
	for _, power := range board.Powers() {
		l := &all[power]
		if l.colour, l.tint = traditional(board.PowerName(power)); l.colour != 0 {
			used = append(used, l.tint)
		}
		letter := func(size, down float64) *ink.Shape {
			return kit.bold.Centred(board.Letter(power), size, ink.Pt(0, down)).Fill()
		}
		l.onArmy, l.onFleet, l.onCentre = letter(24, -1.5), letter(20, 7), letter(13, 0)
	}
	var spare []ink.Colour
	for i := range all {
		if all[i].colour != 0 {
			continue
		}
		if spare == nil {
			spare = contrasting(used, board.NumPowers())
		}
		all[i].colour, all[i].tint, spare = spare[0], tintOf(spare[0]), spare[1:]
	}
	return all
}

// traditional returns the colours of one of the seven great powers, or zeros.
func traditional(power string) (colour, tint ink.Colour) {
	switch strings.ToLower(power) {
	case "austria", "austria-hungary":
		return 0xc43a27ff, 0xeea088ff
	case "england", "britain":
		return 0xb02a78ff, 0xefaac8ff
	case "france":
		return 0x1f62c4ff, 0x93b6ecff
	case "germany":
		return 0x403a36ff, 0xb5aa9cff
	case "italy":
		return 0x23843fff, 0xa3cf8cff
	case "russia":
		return 0x66429fff, 0xc3addfff
	case "turkey":
		return 0xf0b411ff, 0xf5d671ff
	}
	return 0, 0
}

func tintOf(colour ink.Colour) ink.Colour {
	return colour.Mix(paper, 0.78-0.55*colour.Brightness())
}

// contrasting returns n colours, each with a tint as far as can be from all before it.
func contrasting(used []ink.Colour, n int) []ink.Colour {
	levels := [...]ink.Colour{0x1c, 0x52, 0x88, 0xbc, 0xec}
	var colours, tints []ink.Colour
	var room []float64
	for i := range len(levels) * len(levels) * len(levels) {
		colour := levels[i/25]<<24 | levels[i/5%5]<<16 | levels[i%5]<<8 | 0xff
		if colour.Brightness() < 0.8 {
			colours, tints, room = append(colours, colour), append(tints, tintOf(colour)), append(room, math.Inf(1))
		}
	}
	take := func(tint ink.Colour) {
		for i := range room {
			room[i] = min(room[i], difference(tints[i], tint))
		}
	}
	for _, tint := range used {
		take(tint)
	}
	chosen := make([]ink.Colour, n)
	for i := range chosen {
		best := slices.Index(room, slices.Max(room))
		chosen[i] = colours[best]
		take(tints[best])
	}
	return chosen
}

// difference is a distance between colours, weighted roughly as the eye weighs it.
func difference(a, b ink.Colour) float64 {
	channel := func(shift int) float64 { return float64(a>>shift&0xff) - float64(b>>shift&0xff) }
	red, green, blue := channel(24), channel(16), channel(8)
	return math.Sqrt(3*red*red + 4*green*green + 2*blue*blue)
}
