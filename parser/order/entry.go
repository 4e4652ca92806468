package order

import "pbem.example/judge/adjudicator"

// Entry is one order, or one stretch of text that is none.
type Entry struct {
	Kind    Kind
	Problem Problem // why it is no order; NoProblem for Understood and Chat
	// Unsure marks an Understood entry whose sentence has unknown words, or whose
	// Heading is set. It should not replace an order that was given earlier.
	Unsure bool
	// Rest marks an order that a unit gets from words such as "everything else holds".
	Rest bool
	// Bare marks an order for the writer on a line that is nothing but orders,
	// whether it was taken or a heading put it in doubt.
	Bare bool
	// Misfit marks an order on such a line that is for a unit which the writer does not have.
	Misfit Misfit

	// Text is what was written. Of an Understood entry it is only the words of the
	// order, without bullet, lead-in or comment. Several entries have the same
	// Text if it gave several orders ("Paris and Brest hold").
	Text string
	// FirstLine and LastLine are indexes into the lines that were read.
	FirstLine, LastLine int

	// Order is for the adjudicator, with labels and coasts as they were written.
	// Only Understood and Nonsense entries have one.
	Order adjudicator.Order
	// Read is Order as [adjudicator.Position.AsRead] gives it, for showing back.
	// Only Understood entries have one.
	Read  adjudicator.Order
	Typos []Typo // what was corrected to arrive at Read

	// Heading is the heading above it, such as "Fall 1901", if that names a phase
	// other than the position's. Orders under one are Understood only if the text
	// has no others; otherwise their Problem is OtherPhase.
	Heading string

	// Word is the part of Text that Problem speaks of, if it is any one part.
	Word string
	// Provinces are those that Word could mean, under SeveralPlaces.
	Provinces []adjudicator.Province
	// Candidates are the readings of an Ambiguous entry. Any other entry that is
	// no order may have one: the nearest order that would work.
	Candidates []adjudicator.Order

	// Unsettled is what the writer should be asked about. It is nil for most entries.
	Unsettled *Unsettled
}

// Misfit says what stands where an order expects the writer's unit.
type Misfit uint8

// The misfits.
const (
	Fits Misfit = iota
	Vacant
	Foreign
)

// Unsettled is what the Text of an [Entry] may have meant, besides any order that it gives.
type Unsettled struct {
	// Offers are orders for the writer's units that can be read in Text and were
	// not taken. Rejects are those that Text may speak against. Both are as Read is.
	Offers, Rejects []adjudicator.Order
	// Doubts are the provinces of the writer's units whose orders Text may mean to
	// change, in words that cannot be read; a Candidate for such a unit is a guess
	// at the change. NoProvince stands for a retraction that names no unit.
	Doubts []adjudicator.Province
	// Hints are the weakest grounds, for a caller who has nothing else to ask.
	Hints []Hint
	// Unread are words on the entry's line that speak of a unit, and in which no order was found.
	Unread []string
}

// Hint is a sentence that gives no order, and has words of the game or of correction.
type Hint struct {
	Text string
	// Places is set if all that it has are the names of these provinces. It then asks for
	// nothing if the writer's orders name them too.
	Places []adjudicator.Province
	// Undoes is set if it may only ask to keep the earlier orders, in place of those above it.
	Undoes bool
}

func (u *Unsettled) empty() bool { return u == nil || len(u.Offers)+len(u.Rejects)+len(u.Doubts) == 0 }

// unsettled gives e.Unsettled, and makes it if need be.
func (e *Entry) unsettled() *Unsettled {
	if e.Unsettled == nil {
		e.Unsettled = new(Unsettled)
	}
	return e.Unsettled
}

// Typo is a misspelt word and what it was taken for.
type Typo struct {
	Written string // "Burgandy", "suports"
	Meant   string // "Burgundy", "supports"
}

// Kind says what an [Entry] is.
type Kind uint8

// The kinds of entry.
const (
	Chat       Kind = iota // a greeting, a signature, a list of units: nothing like an order
	Understood             // an order, legal or not
	Nonsense               // one of the writer's units, then words that are no order
	Ambiguous              // it could be any of Candidates
	Unreadable             // it looks like an order, and cannot be read
	Remark                 // a question, negation, condition or story about units
)

// String gives a lower-case name such as "understood".
func (k Kind) String() string {
	return nameOf(k, "chat", "understood", "nonsense", "ambiguous", "unreadable", "remark")
}

// Failed reports whether the writer seems to have meant an order and gave none:
// the kind is Nonsense, Ambiguous or Unreadable.
func (k Kind) Failed() bool { return k == Nonsense || k == Ambiguous || k == Unreadable }

// Problem is why an [Entry] is no order.
type Problem uint8

// The problems.
const (
	NoProblem Problem = iota

	// Of Ambiguous entries.
	SeveralPlaces // Word fits each of Provinces: "F Edi - Nor"
	SeveralUnits  // no province says which unit: "Send the army to Spain"
	Choice        // alternatives were offered: "A Par - Bur or Pic"
	MissingType   // a build could be an army or a fleet: "Build Brest"
	OneOrTwo      // two lines could be one wrapped order, or two

	// Of Nonsense and Unreadable entries. A Remark too has NoUnit if it tells of
	// another power's unit, and Incomplete if it names a unit while removals are owed.
	UnknownPlace // Word is no province: "A Rom - the moon"
	UnknownWords // Word makes no sense where it stands
	Incomplete   // it stops short: "A Ber -"
	NoUnit       // the writer has no unit in Word, or named none
	NoReferent   // "support that", with no move just before it

	// Of Remark entries.
	Question   // "Can Brest reach Wales?"
	Negation   // "Never send Kiel to Holland"
	Condition  // "A Par - Bur if Germany agrees"
	Prose      // "England wants me to hold Brest"
	OtherPhase // it stands under the Heading of another phase
)

// String gives a lower-case name such as "several_places".
func (p Problem) String() string {
	return nameOf(p, "", "several_places", "several_units", "choice", "missing_type", "one_or_two",
		"unknown_place", "unknown_words", "incomplete", "no_unit", "no_referent",
		"question", "negation", "condition", "prose", "other_phase")
}

func nameOf[T ~uint8](v T, names ...string) string {
	if int(v) >= len(names) {
		return "?"
	}
	return names[v]
}
