package picture

import (
	"fmt"
	"math"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

const (
	white     ink.Colour = 0xffffffff
	black     ink.Colour = 0x22262eff
	paper     ink.Colour = 0xfaf5e6ff
	neutral   ink.Colour = 0xf1e8cfff
	wasteland ink.Colour = 0xd9d5c5ff
	water     ink.Colour = 0xb0d0d8ff
	shallows  ink.Colour = 0xcde4e6ff
	seaLimit  ink.Colour = 0x5a8ea2ff
	shoreline ink.Colour = 0x46626cff
	border    ink.Colour = 0x6e6255ff
	road      ink.Colour = 0xcdbd9cff
	landName  ink.Colour = 0x3a322cff
	seaName   ink.Colour = 0x275d75ff
	heading   ink.Colour = 0x22343fff
	alarm     ink.Colour = 0xe0190fff
	gold      ink.Colour = 0xffcb2eff
	growth    ink.Colour = 0x0f8a3cff
)

// powerStyle is how a power is told from the others: by colour, and by letter for
// those who cannot see the colour and for boards with too many.
type powerStyle struct {
	colour, tint ink.Colour // of its units, and of its centres' provinces
	// The letter, at the size for a shield, a hull and a centre.
	onArmy, onFleet, onCentre *ink.Shape
}

// lettering returns the colour that reads best on the power's units.
func (l *powerStyle) lettering() ink.Colour {
	if l.colour.Brightness() > 0.6 {
		return black
	}
	return white
}

// pen returns the power's colour, darkened if need be to show as a line.
func (l *powerStyle) pen() ink.Colour {
	return l.colour.Mix(black, 1.4*max(0, l.colour.Brightness()-0.42))
}

// styles returns the powers' styles, indexed by Power. NoPower's is for the legend.
func styles(board *adjudicator.Board, symbols *symbolSet) []powerStyle {
	all := unlettered(board)
	for _, power := range board.Powers() {
		l, letter := &all[power], board.Letter(power)
		l.onArmy, l.onFleet, l.onCentre = symbols.letter(letter, 24, -1.5), symbols.letter(letter, 20, 7), symbols.letter(letter, 14, 0)
	}
	return all
}

// Colours returns the colour of each power's units as "#rrggbb", indexed by Power.
func Colours(board *adjudicator.Board) (colours []string) {
	for _, l := range unlettered(board) {
		colours = append(colours, fmt.Sprintf("#%06x", uint32(l.colour>>8)))
	}
	return colours
}

func unlettered(board *adjudicator.Board) []powerStyle {
	all := make([]powerStyle, board.NumPowers()+1)
	all[adjudicator.NoPower] = powerStyle{colour: 0x6b7480ff, tint: neutral}
	for _, power := range board.Powers() {
		l := &all[power]
		l.colour, l.tint = traditional(board.PowerName(power))
	}
	for _, power := range board.Powers() {
		if l := &all[power]; l.colour == 0 {
			l.colour = contrasting(board, power, all)
			l.tint = tintOf(l.colour)
		}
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
	return colour.Mix(paper, 0.72-0.5*colour.Brightness())
}

// dyes returns the colours for other powers, enough for the board. None has a tint like the sea's.
func dyes(powers int) []ink.Colour {
	all := []ink.Colour{
		0xc43a27ff, 0x1f62c4ff, 0xf0b411ff, 0x23843fff, 0x66429fff, 0xe8741aff, 0xb02a78ff, 0x403a36ff, 0x8fb82aff,
		0x0c9c7cff, 0x85491fff, 0xf07fa8ff, 0x1b2a78ff, 0x7a1230ff, 0x6b6e14ff, 0xb07ae0ff, 0xf08a6aff, 0x0e4d2eff,
		0xc89650ff, 0x7d8cf0ff, 0xe6354fff, 0x5cc46aff, 0x9a1fb0ff, 0xe3dc3cff, 0x8c8780ff, 0x45164fff, 0xe055c8ff,
		0xb08400ff, 0x4a3fd6ff, 0x9c6478ff, 0x6f9460ff, 0x2d9ae8ff, 0xf7b070ff, 0x565f88ff, 0xb5c878ff, 0xb86a50ff,
	}
	for i := 0; len(all) < powers; i++ {
		all = append(all, all[i].Mix(black, 0.35))
	}
	return all
}

// contrasting returns the unused colour least like those given out so far,
// above all to the powers whose homes are near this one's.
func contrasting(board *adjudicator.Board, power adjudicator.Power, given []powerStyle) ink.Colour {
	steps := board.Steps(board.Homes(power)...)
	allowance := make([]float64, len(given))
	for _, other := range board.Powers() {
		if homes := board.Homes(other); len(homes) > 0 {
			allowance[other] = 22 * float64(min(max(steps[homes[0]], 0), 4))
		}
	}
	var best ink.Colour
	most := -1.0
	for _, colour := range dyes(board.NumPowers()) {
		room, tint := math.Inf(1), tintOf(colour)
		for other, l := range given {
			if l.colour == colour {
				room = 0
			} else if l.colour != 0 {
				room = min(room, difference(tint, l.tint)+allowance[other])
			}
		}
		if room > most {
			best, most = colour, room
		}
	}
	return best
}

// difference is a distance between colours, weighted roughly as the eye weighs it.
func difference(a, b ink.Colour) float64 {
	channel := func(shift int) float64 { return float64(a>>shift&0xff) - float64(b>>shift&0xff) }
	red, green, blue := channel(24), channel(16), channel(8)
	return math.Sqrt(3*red*red + 4*green*green + 2*blue*blue)
}
