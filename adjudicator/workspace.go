package adjudicator

import (
	"errors"
	"fmt"
	"slices"
)

var (
	errNoPower     = errors.New("orders must come from a power of the board")
	errNotMovement = errors.New("only a movement phase can be tried")
)

// Workspace adjudicates without allocating, once it has grown to fit. The zero
// value is ready. It is not for concurrent use, and what its methods return is
// good only until its next call: keep a position with [Position.Clone].
type Workspace struct {
	pos   *Position
	board *Board
	rules Rules
	only  Power // the power that Check judges alone
	step  int

	rulings   []Ruling
	posts     []post      // by Province
	fleets    provinceSet // the fleets that are in a place to convoy
	convoyers []int       // the standing rulings that were convoys after step 1
	battle    battle

	result  Result
	next    [2]Position // two, so that one can be played while the other is written
	endings []Ending
}

// post is the unit that takes orders in a province: in a retreat phase, the
// dislodged one.
type post struct {
	Unit
	orders   int32 // how many its power gave it
	standing int32 // its ruling, or None
}

func (w *Workspace) open(p *Position, rules Rules) error {
	if err := p.Validate(); err != nil {
		return err
	}
	w.pos, w.board, w.rules, w.only = p, p.Board, rules, NoPower
	w.rulings, w.convoyers, w.fleets = w.rulings[:0], w.convoyers[:0], provinceSet{}
	w.posts = resize(w.posts, len(p.Board.provinces))
	for i := range w.posts {
		w.posts[i] = post{standing: None}
	}
	for _, d := range p.Dislodged {
		w.posts[d.Province].Unit = d.Unit
	}
	if p.Phase.Kind == Retreats {
		return nil
	}
	for _, u := range p.Units {
		w.posts[u.Province].Unit = u
		if u.Type == Fleet && p.Board.Convoys(u.Province) {
			w.fleets.add(u.Province)
		}
	}
	return nil
}

// begin starts a phase from written orders.
func (w *Workspace) begin(p *Position, rules Rules, orders []Order) error {
	if err := w.open(p, rules); err != nil {
		return err
	}
	w.rulings = slices.Grow(w.rulings, max(len(orders), len(p.Units)))
	for i := range orders {
		if !w.board.hasPower(orders[i].Power) {
			return fmt.Errorf("order %d (%s): %w", i+1, w.board.FormatOrder(orders[i]), errNoPower)
		}
		w.addRuling(&orders[i])
	}
	return nil
}

// resume takes a phase up from the rulings of an earlier step.
func (w *Workspace) resume(p *Position, rules Rules, rulings []Ruling) error {
	if err := w.open(p, rules); err != nil {
		return err
	}
	w.rulings = slices.Clone(rulings)
	for i := range w.rulings {
		r := &w.rulings[i]
		r.Rewrites, r.Supports, r.Route = slices.Clone(r.Rewrites), slices.Clone(r.Supports), slices.Clone(r.Route)
		if !r.Stands {
			continue
		}
		if !w.fits(r) {
			return fmt.Errorf("ruling %d (%s) does not fit the position", i+1, w.board.FormatOrder(r.Played))
		}
		if r.Played.Kind != Build && r.Played.Kind != Waive {
			w.stand(i)
		}
	}
	for _, post := range w.posts {
		if post.Type != NoType && post.standing == None && p.Phase.Kind != Adjustments {
			return fmt.Errorf("%s has no ruling that stands", w.board.FormatUnit(post.Unit))
		}
	}
	return nil
}

// fits reports whether a standing ruling from outside is safe to work with.
func (w *Workspace) fits(r *Ruling) bool {
	o, b := &r.Played, w.board
	if !w.phaseTakes(o.Kind) || r.DislodgedBy < None || r.DislodgedBy >= len(w.rulings) {
		return false
	}
	switch o.Kind {
	case Waive:
		return true
	case Build:
		return b.misfit(o.Unit.Type, o.Unit.Place) == ""
	}
	needsTarget := o.Kind == SupportHold || o.Kind == SupportMove || o.Kind == Convoy
	needsDestination := o.Kind == Move || o.Kind == Retreat || o.Kind == SupportMove || o.Kind == Convoy
	return o.Unit.Type != NoType && w.unitIn(o.Unit.Province) == o.Unit && w.posts[o.Unit.Province].standing == None &&
		(!needsTarget || w.unitIn(o.Target.Province).Type != NoType) &&
		(!needsDestination || b.hasProvince(o.To.Province)) &&
		!slices.ContainsFunc(o.Route, func(p Province) bool { return !b.hasProvince(p) })
}

// addRuling opens a ruling, reusing the memory of the one that was in its place.
func (w *Workspace) addRuling(o *Order) int {
	i := len(w.rulings)
	w.rulings = resize(w.rulings, i+1)
	r := &w.rulings[i]
	r.Written, r.Played = *o, *o
	r.Rewrites = r.Rewrites[:0]
	r.Supplied, r.Fault, r.Stands, r.BySea = false, NoReason, false, false
	r.clearOutcome()
	return i
}

func (r *Ruling) clearOutcome() {
	r.Outcome, r.Cause, r.Strength, r.Against = Unresolved, Unopposed, 0, 0
	r.By, r.Serves, r.DislodgedBy = None, None, None
	r.Supports, r.Route = r.Supports[:0], r.Route[:0]
}

// resize gives s the length n, and keeps whatever its array already holds.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}

// unitIn gives the unit that takes orders in a province, or the zero Unit.
func (w *Workspace) unitIn(p Province) Unit {
	if int(p) >= len(w.posts) {
		return Unit{}
	}
	return w.posts[p].Unit
}

// standing gives the ruling that speaks for the unit in a province, or None.
func (w *Workspace) standing(p Province) int { return int(w.posts[p].standing) }

// played gives the order that stands for the unit in a province.
func (w *Workspace) played(p Province) *Order { return &w.rulings[w.posts[p].standing].Played }

// stand makes a ruling the one that speaks for its unit.
func (w *Workspace) stand(i int) {
	r := &w.rulings[i]
	r.Stands = true
	w.posts[r.Played.Unit.Province].standing = int32(i)
	if r.Played.Kind == Convoy {
		w.convoyers = append(w.convoyers, i)
	}
}

// ground is the basis of a rewrite: a reason, and the option that chose it.
type ground uint16

// legal is the verdict that finds no ground against an order.
const legal ground = 0

// because is a ground that every rule set shares.
func because(r Reason) ground { return ground(r) }

// under is a ground that an option supplies.
func under(o Option, r Reason) ground { return ground(o)<<8 | ground(r) }

func (g ground) reason() Reason { return Reason(g) }
func (g ground) option() Option { return Option(g >> 8) }

func (w *Workspace) rewrite(i int, after Order, g ground, by int) {
	r := &w.rulings[i]
	r.Rewrites = append(r.Rewrites, Rewrite{r.Played, after, w.step, g.option(), g.reason(), by})
	r.Played = after
}

// drop takes an order out of play.
func (w *Workspace) drop(i int, g ground, by int) {
	w.rewrite(i, Order{Power: w.rulings[i].Written.Power}, g, by)
}

// reject rules an order illegal.
func (w *Workspace) reject(i int, g ground, by int) {
	w.rulings[i].Fault = g.reason()
	w.drop(i, g, by)
}

// holdInstead turns an order into a plain hold.
func (w *Workspace) holdInstead(i int, g ground, by int) {
	w.rewrite(i, w.rulings[i].Played.Unit.Hold(), g, by)
}

// supply adds an order that nobody gave.
func (w *Workspace) supply(o Order, g ground) {
	i := w.addRuling(&o)
	r := &w.rulings[i]
	r.Supplied = true
	r.Rewrites = append(r.Rewrites, Rewrite{Order{Power: o.Power}, o, w.step, g.option(), g.reason(), None})
	w.stand(i)
}
