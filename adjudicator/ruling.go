package adjudicator

// Result is the ruling on one phase.
type Result struct {
	// Rulings[i] belongs to the i-th order given. After those come the orders
	// that the judge supplied: holds, disbandments and forced removals. Unused
	// builds get none.
	Rulings       []Ruling
	Dislodgements []Dislodgement
	Captures      []Capture // centres change hands as Fall ends
	Next          *Position // in the next phase in which anybody can act
}

// None stands in a [Ruling] where no other order is meant.
const None = -1

// Ruling is what became of one order. Its references to other orders are
// indexes into the same list of rulings, or [None].
type Ruling struct {
	Written  Order     // as given; for a supplied order, as supplied
	Rewrites []Rewrite // what the rules did to it, in order
	// Played is the order after the rewrites. A unit with only illegal orders
	// plays a hold, or in a retreat phase a disbandment. The kind is NoOrder if
	// the order names no unit of its power, or gives way to another.
	Played   Order
	Supplied bool   // nobody wrote it
	Fault    Reason // why the order is illegal, or NoReason
	Stands   bool   // it is the one ruling that speaks for its unit, build or waiver
	BySea    bool   // it is a move by convoy; set by step 2

	// Step 3 sets the rest.

	Outcome Outcome
	Cause   Cause
	By      int // the order that the Cause speaks of
	// Strength is the unit's own, with the supports that counted; Against is
	// that of the order it lost to, or of the strongest it beat or withstood.
	Strength, Against int
	Supports          []int      // the supports that match this order, cut or not
	Serves            int        // of a support or convoy: the order that it matches
	Route             []Province // of a move by sea: the seas it crossed, if it did
	DislodgedBy       int        // the move that dislodged the unit
}

// Illegal reports whether the order was ruled illegal. Fault says why.
func (r *Ruling) Illegal() bool { return r.Fault != NoReason }

// Dislodged reports whether the unit was dislodged.
func (r *Ruling) Dislodged() bool { return r.DislodgedBy != None }

// After gives the order as it stood after one of the four steps.
func (r *Ruling) After(step int) Order {
	for _, w := range r.Rewrites {
		if w.Step > step {
			return w.Before
		}
	}
	return r.Played
}

// Rewrite is one change to an order. Filling in labels that were left out and
// dropping needless coasts change no meaning, and are not recorded.
type Rewrite struct {
	Before, After Order
	Step          int    // 1 or 2; 3 for land_fallback=if_disrupted
	Option        Option // the option that did it, or NoOption for a rule common to all
	Reason        Reason
	By            int // the order that the Reason speaks of, or None
}

// Outcome is how a played order ended. A unit may be dislodged whatever the
// outcome of its order: see [Ruling.Dislodged].
type Outcome uint8

// The outcomes.
const (
	Unresolved Outcome = iota // step 3 has not run
	Succeeded
	Bounced   // a move or retreat did not get in
	Cut       // a support was cut
	Void      // a support or convoy did nothing
	NoConvoy  // a move by sea had no working convoy, or a convoy's army had none
	Dislodged // a holding or convoying unit was driven out
	Ignored   // the ruling does not stand
)

// String gives a lower-case name such as "no_convoy".
func (o Outcome) String() string {
	return nameOf(o, "unresolved", "succeeded", "bounced", "cut", "void", "no_convoy", "dislodged", "ignored")
}

// Cause is why an order had its [Outcome].
type Cause uint8

// The causes. "By" is the order in [Ruling.By].
const (
	Unopposed Cause = iota // nothing stood in its way

	// Of orders that succeeded.
	Prevailed        // a move beat By, the unit it dislodged or else its strongest rival
	Followed         // a move entered the province that By left
	CircularMovement // as Followed, in a ring of moves or a swap by convoy
	Withstood        // a holding or convoying unit was attacked, most strongly by By
	AttackFromTarget // a support stood, since By came from the province it was given into
	AttackByOwnPower // a support stood, since By is a unit of its own power
	AttackNotLanded  // a support stood, since By had no working convoy
	ParadoxRule      // a support stood, since the paradox option shields it from By

	// Of moves and retreats that bounced.
	Standoff      // By went for the same province with the same strength
	Outmatched    // By went for the same province with more
	Repelled      // the unit there, By, held or failed to leave, and was strong enough
	HeadToHead    // By came the opposite way, and was at least as strong
	OwnUnit       // the unit there, By, is of the same power, and stayed
	DefendersHelp // it needed support from the power of By, which counts for nothing against By

	// Of supports that were cut, and of units that were dislodged.
	Attacked  // By attacked the supporter
	DrivenOut // By dislodged the unit

	// Of supports and convoys that were void.
	Unmatched // the unit it names, whose order is By, did something else
	OffRoute  // the army, By, was on no route through this fleet

	// Of moves by sea that failed, and of their convoys.
	NoRoute   // no route was ordered
	Disrupted // the convoying fleet By was dislodged
	Paradox   // the convoy was part of a paradox, and failed by Szykman's rule
)

// String gives a lower-case name such as "head_to_head".
func (c Cause) String() string {
	return nameOf(c, "unopposed", "prevailed", "followed", "circular_movement", "withstood",
		"attack_from_target", "attack_by_own_power", "attack_not_landed", "paradox_rule",
		"standoff", "outmatched", "repelled", "head_to_head", "own_unit", "defenders_help",
		"attacked", "driven_out", "unmatched", "off_route", "no_route", "disrupted", "paradox")
}

// Dislodgement is a unit driven from its province, and what became of it.
type Dislodgement struct {
	DislodgedUnit       // Retreats is where it could go, whatever its Fate
	Order, By     int   // the rulings of the unit and of its attacker
	Fate          Fate  // what step 4 did with it
	To            Place // the retreat picked for it under dislodged=auto
}

// Fate is what step 4 does with a dislodged unit.
type Fate uint8

// The fates. The last three destroy the unit.
const (
	MustRetreat Fate = iota // a retreat phase follows
	Retreated               // dislodged=auto moved it to To
	Trapped                 // it had nowhere to go
	Disbanded               // by dislodged=disband
	Collided                // dislodged=auto picked the same province for another unit
)

// Destroyed reports whether the unit left the board at once.
func (f Fate) Destroyed() bool { return f >= Trapped }

// String gives a lower-case name such as "must_retreat".
func (f Fate) String() string {
	return nameOf(f, "must_retreat", "retreated", "trapped", "disbanded", "collided")
}

// Capture is a centre changing hands.
type Capture struct {
	Center   Province
	From, To Power // From is NoPower for a neutral centre
}
