package movemaker

// A Command is a row that a movemaker adds to the judge's command table. The
// judge finds the game, checks who may use the command, and lists it in HELP.
type Command struct {
	// Names are its spellings in capitals, the usual one first: "SET RULES".
	// Letter case and the spaces between keywords are free in a mail.
	Names []string
	Usage string // "WHY province [phase]"
	Help  string // a sentence or two
	Use   Use
	// Block commands take the following lines, up to END.
	Block bool
	// Run carries the command out. It returns a [Refusal] for bad input.
	Run func(Request) (Answer, error)
	// Check, which a [Setup] command may have, refuses arguments that name nothing in any
	// game. The master is told that even after the start, when the command comes too late.
	Check func(args string) error
}

// Use says who may give a command, and when.
type Use int

const (
	// Question is open to anyone who may see the game, and changes nothing. The
	// judge takes a game's name from the front of the arguments. With no game
	// at all it asks about the opening position of the default variant.
	Question Use = iota
	// Setup is the master's, before the game starts.
	Setup
	// Setting is the master's, at any time.
	Setting
)

// A Request is one use of a [Command]. It holds no seat's pending orders.
type Request struct {
	Name     string // the one of Names that was written
	Args     string // the rest of the line
	Body     []string
	Game     string   // empty if the question is about no game
	Seat     SeatName // the asker's, if any
	Rules    Rules
	Position Position
	History  History
}

// History gives the turns that led to the position, without those rolled back.
type History interface {
	Phases() []PhaseID // oldest first
	Turn(PhaseID) (Turn, error)
}

// An Answer is the result of a [Command].
type Answer struct {
	// Text goes to the sender, and to everyone if the rules change.
	Text string
	// Rules, unless empty, replace the game's. A Setting keeps the seats.
	Rules Rules
}
