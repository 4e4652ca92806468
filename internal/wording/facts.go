package wording

import "pbem.example/judge/internal/movemaker"

// Facts are the data of the short wordings that operators' templates were
// promised. Each uses the few that it needs, and the line above it says what they
// mean there. A new wording takes a small struct of its own.
type Facts struct {
	Game  string
	Phase string
	Seat  movemaker.SeatName
	// Who is a person as the reader may know them: "France", "the master".
	Who     string
	Command string
	Text    string
	Names   []string
	Others  []string
	N       int
	Limit   int
	When    string
	Until   string
	Yes     bool
}
