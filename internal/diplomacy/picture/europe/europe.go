// Package europe holds the geometry of the standard board's map.
//
// The coastline is from Natural Earth (naturalearthdata.com, public domain), as
// packed in Mike Bostock's world-atlas 2.0.2. The province borders are this
// project's own, in generate/borders.txt. To make europe.json again, run here:
//
//	npm pack world-atlas@2.0.2
//	tar xzf world-atlas-2.0.2.tgz --strip-components=1 package/land-50m.json
//	go run ./generate land-50m.json europe.json
package europe

import (
	_ "embed" // for europe.json
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// The map's size in pixels. Its regions overhang it a little on every side.
const (
	Width  = 1200
	Height = 1180
)

// The room, in pixels, that the map keeps clear for a unit and for a centre's mark.
const (
	UnitWidth  = 44
	UnitHeight = 38
	CentreSize = 20
)

// Regions that are no province.
const (
	Impassable = "impassable" // Switzerland, and islands that are not played on
	Lake       = "lake"
	Outside    = "outside" // beyond the edge
)

// Steps is how many units of an Arc make a pixel.
const Steps = 2

//go:embed europe.json
var file []byte

// Map is Europe, cut into regions.
type Map struct {
	Credit    string
	Provinces []Province
	Arcs      []Arc
	// Canals are the waterways that fleets follow through a province.
	Canals []ink.Line
}

// Province says where things go in one province.
type Province struct {
	Code string
	// Name may be broken at a slash, which stands for a space, or inside a word at a tilde.
	Name string
	Sea  bool `json:",omitempty"`
	// Follows names the centre whose colour a province without one borrows.
	Follows string `json:",omitempty"`
	Unit    ink.Point
	Coasts  map[string]ink.Point `json:",omitempty"` // where a fleet stands, by "NC", "SC" or "EC"
	Centre  ink.Point            `json:",omitzero"`
	Label   Label
}

// Label is a province's name as it is set on the map.
type Label struct {
	Lines []string
	Size  float64
	At    ink.Point
}

// LeastNameSize is the smallest type on the map.
const LeastNameSize = 19

// Settings lists the ways to set a [Province.Name]: on one line, then broken wherever it may be.
func Settings(name string) [][]string {
	ways := [][]string{{strings.NewReplacer("-/", "-", "/", " ", "~", "").Replace(name)}}
	if lines := strings.Split(strings.ReplaceAll(name, "~", "-/"), "/"); len(lines) > 1 {
		ways = append(ways, lines)
	}
	return ways
}

// BreaksAWord reports whether a line of a name ends in a hyphen.
func BreaksAWord(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.HasSuffix(line, "-") })
}

// Leading is the distance between a label's lines as a fraction of its type size.
const Leading = 1.05

// Box returns the room that the label takes in a font.
func (l Label) Box(font *ink.Font) ink.Box {
	size := ink.Pt(0, l.Size*(0.9+Leading*float64(len(l.Lines)-1)))
	for _, line := range l.Lines {
		size.X = max(size.X, font.Width(line, l.Size))
	}
	return ink.BoxAround(l.At, size)
}

// Arc is a stretch of boundary between two regions, stored once for both.
type Arc struct {
	Left, Right string
	// Moves holds x and y by turns, each pair relative to the one before.
	Moves []int
}

// Line returns the arc in pixels.
func (a Arc) Line() ink.Line {
	line := make(ink.Line, 0, len(a.Moves)/2)
	var at ink.Point
	for move := range slices.Chunk(a.Moves, 2) {
		at = at.Add(ink.Pt(float64(move[0])/Steps, float64(move[1])/Steps))
		line = append(line, at)
	}
	return line
}

// Load returns the map that is built into the program.
func Load() *Map {
	var m Map
	if err := json.Unmarshal(file, &m); err != nil {
		panic(fmt.Sprintf("europe: the map built into the program is damaged: %v", err))
	}
	return &m
}

// Outline returns the rings around the regions that within accepts, taken together.
func (m *Map) Outline(within func(region string) bool) []ink.Line {
	var loose, rings []ink.Line
	for _, arc := range m.Arcs {
		if within(arc.Left) == within(arc.Right) {
			continue
		}
		line := arc.Line()
		if within(arc.Left) {
			slices.Reverse(line)
		}
		loose = append(loose, line)
	}
	for len(loose) > 0 {
		ring := loose[0]
		loose = loose[1:]
		for end := ring[len(ring)-1]; end != ring[0]; end = ring[len(ring)-1] {
			next := slices.IndexFunc(loose, func(l ink.Line) bool { return l[0] == end })
			ring = append(ring, loose[next][1:]...)
			loose = slices.Delete(loose, next, next+1)
		}
		rings = append(rings, ring[1:])
	}
	return rings
}
