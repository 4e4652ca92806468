// Package savedgame is the saved-game JSON of the Python diplomacy package,
// in which webDiplomacy's published games also come.
package savedgame

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
)

// Completed is the name of the last phase of a game that is over.
const Completed = "COMPLETED"

// The limits of a file that is read. A century of play is 500 phases, and a
// game with all its press a few megabytes.
const (
	MaxSize   = 64 << 20
	MaxPhases = 2000
)

// A Game is a whole file.
type Game struct {
	ID     string   `json:"id"`
	Map    string   `json:"map"`
	Rules  []string `json:"rules"`
	Phases []Phase  `json:"phases"`
	// Judge is this judge's addition, which other programs pass over.
	Judge *Extra `json:"judge,omitempty"`
}

// Extra is what the format has no place for.
type Extra struct {
	Rules   json.RawMessage `json:"rules"`
	Winners []string        `json:"winners,omitempty"`
}

// A Phase is a position and the orders played from it. The last has no orders.
type Phase struct {
	Name     string              `json:"name"`
	State    State               `json:"state"`
	Orders   map[string][]string `json:"orders"`
	Results  map[string][]string `json:"results"`
	Messages none                `json:"messages"`
}

// none is written as an empty list and never read: press is private, and is
// neither exported nor imported.
type none struct{}

func (none) MarshalJSON() ([]byte, error) { return []byte("[]"), nil }
func (*none) UnmarshalJSON([]byte) error  { return nil }

// A State is a position. Units marks the dislodged with a "*".
type State struct {
	Name          string                         `json:"name"`
	Note          string                         `json:"note"`
	Units         map[string][]string            `json:"units"`
	Retreats      map[string]map[string][]string `json:"retreats"`
	Centers       map[string][]string            `json:"centers"`
	Homes         map[string][]string            `json:"homes"`
	Influence     map[string][]string            `json:"influence"`
	CivilDisorder map[string]int                 `json:"civil_disorder"`
	Builds        map[string]Builds              `json:"builds"`
	GameID        string                         `json:"game_id"`
	Map           string                         `json:"map"`
	Rules         []string                       `json:"rules"`
}

// Builds is what a power may build in Winter, or if negative must remove.
type Builds struct {
	Count int      `json:"count"`
	Homes []string `json:"homes"`
}

// Read decodes a file. The error says what keeps it from being a saved game.
func Read(file []byte) (*Game, error) {
	if len(file) > MaxSize {
		return nil, fmt.Errorf("the file is larger than %d MB", MaxSize>>20)
	}
	var g Game
	var mistyped *json.UnmarshalTypeError
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(file, &g); {
	case errors.As(err, &mistyped):
		return nil, errors.New("this is no saved game: " + notation.Mistyped(mistyped))
	case errors.As(err, &syntax):
		line := 1 + bytes.Count(file[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("the file is not one whole JSON object: line %d: %w", line, err)
	case err != nil:
		return nil, err
	case len(g.Phases) == 0:
		return nil, errors.New(`this is no saved game: it has no "phases"`)
	case len(g.Phases) > MaxPhases:
		return nil, fmt.Errorf("the game has more than %d phases", MaxPhases)
	}
	return &g, nil
}

// The Python package puts this before the names of its two-power boards.
const standardPrefix = "standard_"

// MapName gives the format's name for a board.
func MapName(b *adj.Board) string {
	switch b.Name() {
	case "france_austria", "germany_italy", "fleet_rome":
		return standardPrefix + b.Name()
	case "build_anywhere":
		return "standard"
	}
	return b.Name()
}

// Board gives the name of the game's board.
func (g *Game) Board() string { return strings.TrimPrefix(strings.ToLower(g.Map), standardPrefix) }

const buildAny = "BUILD_ANY"

// BuildsAnywhere reports whether powers may build outside their home centres.
func (g *Game) BuildsAnywhere() bool { return slices.Contains(g.Rules, buildAny) }

// Position sets a state up on a board. A dislodged unit with nowhere to go is
// left out, since the adjudicator destroys it at once.
func (s *State) Position(b *adj.Board, phase adj.Phase) (*adj.Position, error) {
	if s.Units == nil || s.Centers == nil {
		return nil, errors.New(`its "state" lacks "units" or "centers"`)
	}
	named := notation.Position{
		Phase: phase.String(), Units: map[string][]string{}, Retreats: map[string]map[string][]string{}, Centers: s.Centers,
	}
	for power, units := range s.Units {
		named.Units[power] = slices.DeleteFunc(slices.Clone(units), func(u string) bool { return strings.HasPrefix(u, "*") })
	}
	for power, units := range s.Retreats {
		named.Retreats[power] = maps.Clone(units)
		maps.DeleteFunc(named.Retreats[power], func(_ string, to []string) bool { return len(to) == 0 })
	}
	return notation.ToPosition(b, named)
}

// Differences lists how the position in a file differs from a replay's.
func Differences(file, replay *adj.Position) (found []string) {
	inFile, inReplay := facts(file), facts(replay)
	for _, fact := range inFile {
		if !slices.Contains(inReplay, fact) {
			found = append(found, "only the file has "+fact)
		}
	}
	for _, fact := range inReplay {
		if !slices.Contains(inFile, fact) {
			found = append(found, "only the replay has "+fact)
		}
	}
	return found
}

func facts(p *adj.Position) (all []string) {
	b, named := p.Board, notation.FromPosition(p)
	for _, power := range b.Powers() {
		key, name := notation.PowerKey(b, power), b.PowerName(power)
		for _, unit := range named.Units[key] {
			all = append(all, name+"'s "+unit)
		}
		for _, unit := range slices.Sorted(maps.Keys(named.Retreats[key])) {
			all = append(all, name+"'s "+unit+" retreating to "+strings.Join(named.Retreats[key][unit], " or "))
		}
		for _, center := range named.Centers[key] {
			all = append(all, name+" owning "+center)
		}
	}
	return all
}

const victoryNote = "Victory by: "

// Victors reads the winners of a completed game from its note, which has the
// first three letters of each.
func (s *State) Victors(b *adj.Board) (powers []adj.Power) {
	listed, _ := strings.CutPrefix(s.Note, victoryNote)
	for _, power := range b.Powers() {
		if slices.Contains(strings.Split(listed, ", "), shortName(b, power)) {
			powers = append(powers, power)
		}
	}
	return powers
}

func shortName(b *adj.Board, power adj.Power) string {
	return fmt.Sprintf("%.3s", notation.PowerKey(b, power))
}
