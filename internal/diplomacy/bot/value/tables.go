// Package value says what a position is worth to a power: the centres that it can
// expect to own, averaged over the years to come. The worth is a sum of entries of
// tables, which were learnt from games of the player against itself.
package value

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// Discount is what a year counts for in the average, beside the year before.
const Discount = 0.75

const europeSpots = 120

const (
	seasons   = 2  // whether Fall's moves are next
	standings = 12 // of a centre: whose it is (own, a rival's, neutral) by who stands in it
	occupants = 4  // the power itself, nobody, the centre's owner, another rival
	grounds   = 2  // land or sea
	types     = 2  // army or fleet
)

// Tables holds what each feature of a position adds to the centres owned now. A
// count beyond the end of a table counts as its last.
type Tables struct {
	// For each centre that the power owns or is within two moves of.
	Edge    [seasons][standings][7]float32       // by its units beside it less the strongest rival's, from -3
	Siege   [seasons][standings][4][4][2]float32 // by both of those, and whether a second rival is there
	Effort  [seasons][standings][6][6]float32    // the same, with each unit shared among its tasks
	Reserve [seasons][standings][3][4][4]float32 // by who has the edge, and the units of each side two moves off
	Home    [seasons][standings][4]float32       // nobody's, its own, the owner's, the owner's with a build due
	Rival   [seasons][standings][5][3]float32    // by the size of the main rival for it, and whether that grows
	Cluster [seasons][standings][5]float32       // by the quarters of the nearest centres that it owns

	// For each other province that it stands in or can enter, by the units beside it.
	Front [seasons][grounds][occupants][4][4]float32

	// For each of its units.
	Tasks    [seasons][types][5][3]float32 // by the centres in play that it touches, and the rivals beside it
	Step     [types]float32                // for each move to the nearest centre to take
	Targets  [seasons][types][7][4]float32 // by that distance, and how much further the third lies
	Room     [types][9]float32             // by the places that it can move to
	Stranded [seasons][2]float32           // an army that needs a convoy, by whether a fleet lies off it

	// For the power as a whole.
	Growth     [seasons][9]float32 // by its builds or removals in view, from -4
	LostBuilds [seasons][4]float32 // for want of vacant home centres
	Fronts     [seasons][6]float32 // by the rivals that can enter its centres

	// For each of its units, on the map of Europe alone.
	Spot [europeSpots]float32
}

//go:embed tables.json
var learnt []byte

// Learnt gives the tables that the player uses. They must not be changed.
var Learnt = sync.OnceValue(func() *Tables {
	t := new(Tables)
	if err := json.Unmarshal(learnt, t); err != nil {
		panic("value: the built-in tables: " + err.Error())
	}
	return t
})
