package deal

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Intent is what a [Point] of a letter does.
type Intent string

// What a person's letter can do. Letters between computers hold these words and the next.
const (
	Propose   Intent = "propose" // any one of Options
	Yes       Intent = "yes"
	No        Intent = "no"
	Cancel    Intent = "cancel" // ends every deal between the two
	Renew     Intent = "renew"  // asks to go on with the deals that last
	Draw      Intent = "draw"
	AskDeals  Intent = "ask_deals"
	AskOffer  Intent = "ask_offer" // "What do you suggest?"
	Pry       Intent = "pry"       // asks for orders, or for what others wrote
	Threat    Intent = "threat"
	Complaint Intent = "complaint"
	Rumour    Intent = "rumour" // tells of a third power
	Apology   Intent = "apology"
	Thanks    Intent = "thanks"
	Ponder    Intent = "ponder" // "Let me think about it"
	Greeting  Intent = "greeting"
	Unfit     Intent = "unfit"  // a proposal that cannot be kept, for a Reason
	Unread    Intent = "unread" // Text names provinces or deals, in a way that cannot be read
)

// What only a computer's letter does. It also answers many of the above with a point
// of the same intent.
const (
	Accept   Intent = "accept"
	Decline  Intent = "decline"  // for a Reason
	Counter  Intent = "counter"  // proposes something else after declining
	Confirm  Intent = "confirm"  // proposes what it thinks was meant
	Remind   Intent = "remind"   // of an offer that is still open
	Stands   Intent = "stands"   // what was proposed is agreed already
	Reproach Intent = "reproach" // of the Breach
	Nothing  Intent = "nothing"  // a yes or no found no offer open
	Examples Intent = "examples" // after a letter in which nothing could be read
)

// Reason is why a proposal fails. None tells of orders, or of deals with others.
type Reason string

// The reasons.
const (
	NoGain   Reason = "no_gain"
	Distrust Reason = "distrust"
	Leader   Reason = "leader"    // the proposer is too near to winning
	OwnMoves Reason = "own_moves" // it asks for a move, and offers no help with it
	Lapsed   Reason = "lapsed"    // it was for a phase that has been played

	Impossible Reason = "impossible" // no units can give such orders, into Province
	Occupied   Reason = "occupied"   // a unit stands in the Province to be kept out of
	NotNow     Reason = "not_now"    // it names orders for another phase than an open movement
	Builds     Reason = "builds"
	Gone       Reason = "gone" // it names an enemy who is out of the game
	TooLong    Reason = "too_long"
	TooMany    Reason = "too_many"
)

// A Point is one thing that a letter says.
type Point struct {
	Intent Intent
	// Options are the ways to carry out a proposal, among which its reader may choose.
	// A computer names one.
	Options []Terms
	// Unsure is set if the words may mean something else. Nothing is agreed on them.
	Unsure bool
	// Renews is set if a proposal of peace or alliance follows one that still holds.
	Renews   bool
	Reason   Reason
	Province adj.Province
	Breach   Breach
	Text     string
}

// Says reports whether any of some points has one of the intents.
func Says(points []Point, intents ...Intent) bool {
	return slices.ContainsFunc(points, func(p Point) bool { return slices.Contains(intents, p.Intent) })
}

// About makes a point about one set of terms.
func About(intent Intent, terms Terms) Point { return Point{Intent: intent, Options: []Terms{terms}} }

// Terms are those of the first option, if there is any.
func (p Point) Terms() Terms {
	if len(p.Options) == 0 {
		return nil
	}
	return p.Options[0]
}
