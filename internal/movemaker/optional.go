package movemaker

// A Planner is a [Position] whose phases people can name, and for which they
// can send orders ahead.
type Planner interface {
	// Find reads a phase as people write it: "F1905M", "Fall 1905 Retreat". It
	// returns a [Refusal] for anything else.
	Find(words string) (Phase, error)
	// Compare is negative for a phase that has passed, 0 for the open one and
	// positive for one to come.
	Compare(PhaseID) int
	// Echo reads lines meant for a later phase as far as names alone allow. It
	// returns one line for each order, and notes on what it cannot read.
	Echo(seat SeatName, phase PhaseID, lines []string) (orders, notes []string)
	// Holds tests one term of a condition, such as "French Army Paris". It
	// returns a [Refusal] for a term that it cannot read.
	Holds(term string) (bool, error)
}

// Style is how a computer player plays, in the words a master would use. The
// empty style is the default.
type Style string

// A Computer is a [Position] that can play a seat.
type Computer interface {
	// Style lays a master's words over a style. It returns a [Refusal] that
	// lists the valid words.
	Style(current Style, words string) (Style, error)
	// Decide chooses a full legal set of orders from what any player sees. It
	// is slow, and gives the same advice for the same seed.
	Decide(seat SeatName, style Style, seed uint64) (Advice, error)
}

// Advice is a computer player's decision.
type Advice struct {
	// Orders may carry what the player wants to remember; Play moves that into
	// the state.
	Orders    Orders
	Reasoning string
}

// A Painter is a [Movemaker] that draws.
type Painter interface {
	PNG(Scene) ([]byte, error)
	SVG(Scene) ([]byte, error)
}

// A Scene is a position to draw, with the phase played from it unless Record
// is empty.
type Scene struct {
	Game   string
	Rules  Rules
	State  State
	Record Record
	// Focus names the places that a PNG is cut down to. With none it shows the whole board.
	Focus []string
}

// A Chronicler is a [Movemaker] that can tell a whole game in a few paragraphs.
type Chronicler interface {
	// Chronicle gets every turn in order. Winners are those of the game, which
	// may have ended by vote; a game stopped without a result has none.
	Chronicle(turns []Turn, winners []SeatName) ([]string, error)
}

// A Reporter is a [Movemaker] that can tell a played turn from one seat's side.
type Reporter interface {
	// News says what happened to the seat and who did it, in a sentence or two for
	// each thing, the gravest first. It uses nothing that is not public.
	News(Turn, SeatName) ([]string, error)
}

// An Exchanger is a [Movemaker] with a saved-game format of other programs.
type Exchanger interface {
	Export(Saved) ([]byte, error)
	// Import replays a file under the game's name, or the file's own if that is
	// empty. The error names the phase and the difference if they disagree.
	Import(game string, file []byte) (Saved, error)
}

// Saved is a game as it is exchanged.
type Saved struct {
	Game    string
	Variant string
	Rules   Rules
	Turns   []Turn // with serials from 1
	State   State  // after the last turn
	// Over is set if the game has ended, by its position or by agreement.
	Over    bool
	Winners []SeatName
}
