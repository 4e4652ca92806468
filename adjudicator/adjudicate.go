package adjudicator

import "errors"

var errSoon = errors.New("adjudicator: not written yet")

// Adjudicate plays one phase of any kind. The orders of each power are one set,
// in the order written; powers may be mixed. A bad order is ruled illegal. Only
// an impossible position, or an order by no power of the board, is an error.
func Adjudicate(p *Position, rules Rules, orders []Order) (*Result, error) { return nil, errSoon }

// MakeLegal is step 1.
func MakeLegal(p *Position, rules Rules, orders []Order) ([]Ruling, error) { return nil, errSoon }

// SettleConvoys is step 2.
func SettleConvoys(p *Position, rules Rules, legal []Ruling) ([]Ruling, error) { return nil, errSoon }

// Resolve is step 3.
func Resolve(p *Position, rules Rules, settled []Ruling) ([]Ruling, error) { return nil, errSoon }

// Conclude is step 4.
func Conclude(p *Position, rules Rules, resolved []Ruling) (*Result, error) { return nil, errSoon }

// Check judges one power's orders by the board alone, for a confirmation. It
// gives a ruling for each order, then one for each order that the judge would
// supply for this power.
func Check(p *Position, rules Rules, power Power, orders []Order) ([]Ruling, error) {
	return nil, errSoon
}

// LegalOrders lists the legal orders, in this phase, of the unit in a province:
// the dislodged one in a retreat phase; in Winter its removal or the builds there.
func LegalOrders(p *Position, rules Rules, in Province) []Order { return nil }

// Workspace adjudicates without allocating. The zero value is ready; it is not
// for concurrent use. What its methods return is good until its next call.
type Workspace struct{}

// Adjudicate is the function [Adjudicate].
func (w *Workspace) Adjudicate(p *Position, rules Rules, orders []Order) (*Result, error) {
	return nil, errSoon
}

// Ending is where one unit is after a movement phase.
type Ending struct {
	Place     // where it moved to, or else where it stood
	Dislodged bool
}

// Try plays a movement phase for a search, and only says where each of p.Units ends.
func (w *Workspace) Try(p *Position, rules Rules, orders []Order) ([]Ending, error) {
	return nil, errSoon
}
