package adjudicator

import "slices"

// Adjudicate plays one phase of any kind. The orders of each power are one set,
// in the order written; powers may be mixed. A bad order is ruled illegal. Only
// an impossible position, or an order by no power of the board, is an error.
func Adjudicate(p *Position, rules Rules, orders []Order) (*Result, error) {
	return new(Workspace).Adjudicate(p, rules, orders)
}

// MakeLegal is step 1. It fills in labels and coasts, rules orders illegal,
// chooses among several for one unit, and supplies those that are missing. Every
// unit that must act then has one ruling that Stands.
func MakeLegal(p *Position, rules Rules, orders []Order) ([]Ruling, error) {
	w := new(Workspace)
	if err := w.begin(p, rules, orders); err != nil {
		return nil, err
	}
	w.makeLegal()
	return w.rulings, nil
}

// SettleConvoys is step 2. It takes the rulings of [MakeLegal], and returns a
// copy that says which moves go by sea, and by which route if only one counts.
// Outside a movement phase it changes nothing.
func SettleConvoys(p *Position, rules Rules, legal []Ruling) ([]Ruling, error) {
	w := new(Workspace)
	if err := w.resume(p, rules, legal); err != nil {
		return nil, err
	}
	w.settleConvoys()
	return w.rulings, nil
}

// Resolve is step 3. It takes the rulings of [SettleConvoys], and returns a copy
// with the outcomes and their causes.
func Resolve(p *Position, rules Rules, settled []Ruling) ([]Ruling, error) {
	w := new(Workspace)
	if err := w.resume(p, rules, settled); err != nil {
		return nil, err
	}
	w.resolve()
	return w.rulings, nil
}

// Conclude is step 4. It takes the rulings of [Resolve], deals with dislodged
// units, hands over centres if Fall has ended, and opens the next phase.
func Conclude(p *Position, rules Rules, resolved []Ruling) (*Result, error) {
	w := new(Workspace)
	if err := w.resume(p, rules, resolved); err != nil {
		return nil, err
	}
	return w.conclude(), nil
}

// Check judges one power's orders by the board alone, for a confirmation that
// gives away nothing about other powers' orders. It is step 1 without
// convoy_legality=orders_match, but with missing_route=illegal wherever that is
// sure to strike. It gives a ruling for each order, then one for each order that
// the judge would supply for this power.
func Check(p *Position, rules Rules, power Power, orders []Order) ([]Ruling, error) {
	orders = slices.Clone(orders)
	for i := range orders {
		orders[i].Power = power
	}
	w := new(Workspace)
	if err := w.begin(p, rules, orders); err != nil {
		return nil, err
	}
	if !p.Board.hasPower(power) {
		return nil, errNoPower
	}
	w.only = power
	w.makeLegal()
	w.foreseeMissingRoutes()
	return w.rulings, nil
}

// Adjudicate is the function [Adjudicate]. The position may be the Next of this
// workspace's previous result.
func (w *Workspace) Adjudicate(p *Position, rules Rules, orders []Order) (*Result, error) {
	if err := w.begin(p, rules, orders); err != nil {
		return nil, err
	}
	w.makeLegal()
	w.settleConvoys()
	w.resolve()
	return w.conclude(), nil
}

// Ending is where one unit is after a movement phase.
type Ending struct {
	Place     // where it moved to, or else where it stood
	Dislodged bool
}

// Try plays a movement phase for a search. It rules exactly as
// [Workspace.Adjudicate] does, but only says where each of p.Units ends.
func (w *Workspace) Try(p *Position, rules Rules, orders []Order) ([]Ending, error) {
	if err := w.begin(p, rules, orders); err != nil {
		return nil, err
	}
	if p.Phase.Kind != Movement {
		return nil, errNotMovement
	}
	w.makeLegal()
	w.settleConvoys()
	w.fight()
	w.endings = w.endings[:0]
	for _, u := range p.Units {
		if w.battle.leaves(u.Province) {
			w.endings = append(w.endings, Ending{Place: w.played(u.Province).To})
		} else {
			w.endings = append(w.endings, Ending{u.Place, w.battle.entrant(u.Province) != NoProvince})
		}
	}
	return w.endings, nil
}
