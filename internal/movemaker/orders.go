package movemaker

// A Reading is what became of one mail's lines.
type Reading struct {
	// Orders is everything now on file. A line that cannot be read displaces
	// nothing.
	Orders Orders
	// Taken counts the orders of this mail that are this seat's to give, legal
	// or not. With 0 the judge leaves the orders on file as they were.
	Taken int
	// Doubtful is set if a line looks like an order and could not be read, or is
	// not this seat's to give.
	Doubtful bool
	// Notes tell the writer about single lines: a typo corrected, the
	// candidates for an ambiguous name, why a move is refused.
	Notes []string
	// Stray holds the indexes of the lines, not blank, that have nothing to do
	// with orders. The judge reports them.
	Stray []int
	// Offers are what the lines may have meant and did not file. Each differs
	// from Orders, and no two are for one unit.
	Offers []Offer
	// Hint asks about a sentence that may want the orders changed, though nothing can be
	// read in it. It is for a mail that raises no other question, and may be zero.
	Hint Offer
	// Bare holds the indexes of the lines that are nothing but orders for this
	// seat, legal or not, in this phase or one to come.
	Bare []int
	// Vacant holds those of the like for units that are not there, and Foreign for other seats' units.
	Vacant, Foreign []int
}

// An Offer is an order that a sentence may have meant.
type Offer struct {
	// Question asks the writer: "Did you mean Paris to Gascony, in place of Paris
	// to Burgundy?"
	Question string `json:"question"`
	// Line files the order when it is read alone. It is empty where a sentence
	// puts an order in doubt and gives no other.
	Line string `json:"line,omitempty"`
	// Unit is the province of the unit or build that is asked about, if any: "STP".
	Unit string `json:"unit,omitempty"`
	// Displaces is the like for another build or removal that it takes the place of.
	Displaces string `json:"displaces,omitempty"`
	// Called has the words, in small letters, by which a reply can name that unit, and About
	// those for the other things in the order.
	Called string `json:"called,omitempty"`
	About  string `json:"about,omitempty"`
}

// A Sheet is one seat's orders for the open phase, judged by the board alone.
type Sheet struct {
	// Orders has one line for each order on file. Pasted back into a mail, a
	// line reads as that order: "A PAR - BUR (Army Paris moves to Burgundy)".
	Orders []string
	// Attention lists what the player should look at: an illegal order and
	// what it will become, a unit without an order.
	Attention []string
	// Complete is set for a full legal set, and for a seat that owes nothing.
	Complete bool
	// Holdings says in a sentence or two what the seat has on the board.
	Holdings string
	// Owed completes "You owe …" with what is still missing, and is empty if
	// nothing is: "orders for Army Paris and Fleet Brest", "2 builds".
	Owed string
	// Example is a legal order that the seat could write, if it owes any.
	Example string
}

// Played is the result of a phase.
type Played struct {
	Next   Position
	Record Record
	Report Report
}

// A Report tells a played phase. It is public, and is kept as it was told.
type Report struct {
	Headline string   `json:"headline"`
	Story    []string `json:"story"` // paragraphs
	// Listing is fixed-width text. For Diplomacy it is the classic listing from
	// "Movement results for" to "The next phase of" or "The game is over"; the
	// judge adds the "::" lines above and the deadline below.
	Listing string   `json:"listing"`
	Rulings []Ruling `json:"rulings"`
}

// A Ruling is what became of one order.
type Ruling struct {
	Seat    SeatName `json:"seat"`
	Written string   `json:"written,omitempty"` // empty if the judge supplied the order
	Order   string   `json:"order"`             // as played, in notation
	Words   string   `json:"words"`             // as played, in words
	Failed  bool     `json:"failed,omitempty"`  // also if illegal, or the unit was dislodged
	Why     string   `json:"why,omitempty"`     // whole sentences that anyone may read
}

// A Turn is a played phase as the judge keeps it. Playing Orders on Before
// gives Record and After again.
type Turn struct {
	Serial   int                 `json:"serial"`
	Phase    Phase               `json:"phase"`
	Rules    Rules               `json:"rules"`
	Before   State               `json:"before"`
	Orders   map[SeatName]Orders `json:"orders"`
	Record   Record              `json:"record"`
	Report   Report              `json:"report"`
	After    State               `json:"after"`
	Standing Standing            `json:"standing"` // after the turn
}
