// Package picture draws a Diplomacy position, and the orders that led to it, as
// SVG for the web and PNG for mail.
//
// A board with the standard provinces and borders is drawn on a map of Europe,
// whose coastline is from Natural Earth. Any other board gets a schematic map
// laid out from its borders.
package picture

import (
	"fmt"
	"strings"
	"sync"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// Scene is what a picture shows.
type Scene struct {
	// Position is a valid position, and names the board.
	Position *adjudicator.Position
	// Result, if not nil, is the ruling on the phase played from Position. The
	// picture then shows where the units ended, and the orders that took them there.
	Result *adjudicator.Result
	// Caption is one line of plain text. One too long for the heading is cut short there.
	Caption string
	// Words replaces words of the legend, which are its keys: army, fleet, centre, by land,
	// by sea, captured, move, support, convoy, failed, dislodged, retreat, built and disbanded.
	Words map[string]string
}

// Atlas draws pictures, and keeps the empty maps of the boards it has drawn, so
// keep one for the life of the program. The zero value is ready, costs nothing
// until it is used, and is safe for concurrent use.
type Atlas struct {
	mu       sync.Mutex
	symbols  *symbolSet
	baseMaps map[string]func() *baseMap // by fingerprint
}

// maxBaseMaps bounds an Atlas's memory, at a few megabytes a base map.
const maxBaseMaps = 32

// Picture is a scene, ready to be written in either format.
type Picture struct{ drawing ink.Drawing }

// Draw composes a scene. The costly part, making pixels, is left to Picture.PNG.
func (a *Atlas) Draw(scene Scene) *Picture {
	p := a.painter(scene)
	marks, names := p.marks()
	p.Drawing = ink.Drawing{Background: p.base.background, Title: scene.Caption, Targets: p.base.targets}
	p.territory()
	names.draw(&p.Drawing)
	p.Drawing.Overlay(&marks)
	p.frame()
	return &Picture{p.Drawing}
}

func (a *Atlas) painter(scene Scene) *painter {
	board := scene.Position.Board
	symbols, base := a.open(board)
	p := &painter{symbols: symbols, base: base, scene: scene, board: board, now: scene.Position, styles: styles(board, symbols)}
	if scene.Result != nil {
		p.now = scene.Result.Next
	}
	return p
}

// marks draws the units, centres and orders, and finds places for the names among them.
// Where a name has no room beside a line, the line gives way.
func (p *painter) marks() (ink.Drawing, *labelling) {
	p.plot()
	p.supportsAndConvoys()
	p.centres()
	p.journeys()
	p.units()
	p.verdicts()
	names := placeNames(p.base, &p.Drawing)
	p.Drawing.Interrupt(names.boxes)
	return p.Drawing, names
}

// PNG returns the picture as a paletted PNG file.
func (p *Picture) PNG() ([]byte, error) { return p.drawing.PNG() }

// SVG returns the picture as one svg element, without scripts or outside
// references, that serves as a file or inside an HTML page and fills its container's width.
func (p *Picture) SVG() []byte { return p.drawing.SVG() }

// Size returns the PNG's size in pixels, which is also the SVG's proportion.
func (p *Picture) Size() (width, height int) { return p.drawing.Width, p.drawing.Height }

// open returns the board's empty map. It is made outside the lock, so that
// laying out a new board delays no picture of another.
func (a *Atlas) open(board *adjudicator.Board) (*symbolSet, *baseMap) {
	key := fingerprint(board)
	a.mu.Lock()
	if a.symbols == nil {
		a.symbols = newSymbolSet()
	}
	symbols, made := a.symbols, a.baseMaps[key]
	if made == nil {
		if a.baseMaps == nil || len(a.baseMaps) == maxBaseMaps {
			a.baseMaps = map[string]func() *baseMap{}
		}
		made = sync.OnceValue(func() *baseMap { return newBaseMap(board, symbols) })
		a.baseMaps[key] = made
	}
	a.mu.Unlock()
	return symbols, made()
}

// fingerprint holds all that a base map depends on. Variants that differ only in
// powers and openings share one, as do copies of a board read again from a game's state.
func fingerprint(board *adjudicator.Board) string {
	var key strings.Builder
	for _, p := range board.Provinces() {
		fmt.Fprintf(&key, "\n%s %q %d %t", board.Abbr(p), board.ProvinceName(p), board.Terrain(p), board.IsCenter(p))
		for _, coast := range board.Coasts(p) {
			key.WriteString(coast.String())
		}
		for _, n := range board.Neighbors(p) {
			key.WriteString(" " + board.Abbr(n))
			if marches(board, p, n) {
				key.WriteByte('+')
			}
		}
	}
	return key.String()
}
