// Package value says what a position is worth to each power: the centres that it
// can expect to own, averaged over the years to come.
//
// Every centre is a contest among the powers, held twice: for who owns it after the
// next Fall, and for who owns it in the years after that. A power's odds in each
// are a product of entries of tables, which were learnt from games of the player
// against itself. What one power gains the others therefore lose.
package value

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// Discount is what a year counts for in the average, beside the year before.
const Discount = 0.8

const (
	europeSpots   = 120
	europeCenters = 34
)

const (
	seasons   = 2               // whether Fall's moves are next
	standings = 12              // of a centre: whose it is (own, a rival's, neutral) by who stands in it
	occupants = 4               // the power itself, nobody, the centre's owner, another rival
	types     = 2               // army or fleet
	workloads = 4               // of a unit: the centres in play that it touches
	crowds    = 3               // none, one or more units
	dangers   = crowds * crowds // of a unit: the rivals beside it, by its own power's units beside it
	holdings  = 3               // a centre that is not the power's home, one that is, one with a build due
	distances = 10              // in moves
)

// Entry is what a feature adds to the binary logarithm of a power's odds: of owning
// a centre after the next Fall, and in the years after that.
type Entry [2]float32

const soon, later = 0, 1

// Tables holds the entries. A count beyond the end of a table counts as its last.
type Tables struct {
	// For a centre, and each power that owns it or is near enough to take it this year.
	Siege   [seasons][standings][5][5][2]Entry // by its units beside it, the strongest rival's, and whether a second rival is there
	Effort  [seasons][standings][6][6]Entry    // the same, with each unit shared among its tasks
	Firm    [seasons][standings][3][3][3]Entry // by who has the edge, and the units of each side whose support cannot be cut
	Reserve [seasons][standings][3][4][4]Entry // by who has the edge, and the units of each side two moves off
	Home    [seasons][standings][3][4]Entry    // nobody's home, its own, the owner's; at the owner's home, by its builds in view, from -1
	Site    [europeCenters][standings]Entry    // on the map of Europe alone
	Neutral [seasons][2]Entry                  // that it stays neutral, by whether a unit stands in it
	Sequel  [seasons][standings]float32        // for the later years, times the chance of owning it after the next Fall

	// The rest is for the later years. For a centre and each unit, by the moves between them.
	March [seasons][types][2][distances]float32                  // by whether it needs a convoy
	Duty  [seasons][types][workloads][dangers][distances]float32 // by how it stands
	Ferry [2][distances]float32                                  // an army that needs a convoy, by whether a fleet lies off it
	Post  [2][europeSpots][europeCenters]float32                 // on the map of Europe alone, by whether a rival is beside it

	// For a centre and each that a power would own if they changed hands now.
	Realm  [seasons][holdings][distances]float32
	Stake  [seasons][2][distances]float32           // times its chance to own that after the next Fall, less 1 if it holds it now; by whether it is its home
	Border [2][europeCenters][europeCenters]float32 // on the map of Europe alone, by whether that is its home

	// For all centres alike, by the power as a whole.
	Size     [20]float32
	Growth   [seasons][9][4]float32 // by its builds or removals in view, from -4, and its vacant home centres
	Homes    [4]float32             // by the home centres that it holds
	Fronts   [seasons][6]float32    // by the rivals that can enter its centres
	Momentum [seasons][3]float32    // times the centres that it can expect to gain this year, by its size
}

// Untaught gives tables for learning to start from, by which a centre mostly stays
// with the power that would own it if the centres changed hands now.
func Untaught() *Tables {
	t := new(Tables)
	for season := range seasons {
		for holding := range holdings {
			t.Realm[season][holding][0] = 3
		}
	}
	return t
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
