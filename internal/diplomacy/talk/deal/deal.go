// Package deal says what two powers can agree on, what breaks an agreement, and what
// the points of a letter between them are.
package deal

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Kind is what a [Term] is about.
type Kind string

// The kinds of term. Stored minds hold these words.
const (
	Peace    Kind = "peace"    // neither attacks the other's units or centres
	Alliance Kind = "alliance" // peace, and a common enemy if one is named
	KeepOut  Kind = "keep_out" // By, or with NoPower both, neither enters Province nor helps another in
	Order    Kind = "order"    // By gives Order
)

// A Term is one promise of a deal between two powers. Only the orders of a movement
// phase can break it.
type Term struct {
	Kind Kind
	// By is who is bound, or NoPower for both.
	By       adj.Power
	Against  adj.Power
	Province adj.Province
	Order    adj.Order // as played: it names the true units
	// Until is the last movement phase in which it binds. A proposal may leave it zero.
	Until adj.Phase
}

// Give is the promise of an order.
func Give(o adj.Order) Term { return Term{Kind: Order, By: o.Power, Order: o} }

// Binds reports whether the term asks anything of one of its two parties.
func (t Term) Binds(p adj.Power) bool { return t.By == adj.NoPower || t.By == p }

// Peaceful reports whether the term forbids attacks.
func (t Term) Peaceful() bool { return t.Kind == Peace || t.Kind == Alliance }

// Helps reports whether the term promises a support or a convoy.
func (t Term) Helps() bool {
	return t.Kind == Order && t.Order.Kind != adj.Move && t.Order.Kind != adj.Hold
}

// Same reports whether two terms differ at most in how long they last.
func (t Term) Same(u Term) bool {
	return t.Kind == u.Kind && t.By == u.By && t.Against == u.Against && t.Province == u.Province && sameAim(t.Order, u.Order) &&
		t.Order.Unit.Province == u.Order.Unit.Province
}

// sameAim compares orders apart from their unit, coasts and route.
func sameAim(a, b adj.Order) bool {
	return a.Power == b.Power && a.Kind == b.Kind && a.Target.Province == b.Target.Province && a.To.Province == b.To.Province
}

// Terms are all that two powers have agreed, or that one proposes as a whole.
type Terms []Term

// Has reports whether any term is of some sort.
func (ts Terms) Has(is func(Term) bool) bool { return slices.ContainsFunc(ts, is) }

// Only returns the terms of some sort.
func (ts Terms) Only(is func(Term) bool) Terms {
	return slices.DeleteFunc(slices.Clone(ts), func(t Term) bool { return !is(t) })
}

// Cover reports whether the terms already promise all that others do, for as long.
func (ts Terms) Cover(others Terms) bool {
	return !others.Has(func(u Term) bool {
		return !ts.Has(func(t Term) bool {
			return t.implies(u) && t.Until.Compare(u.Until) >= 0
		})
	})
}

// implies reports whether a term promises all that another does, for as long as both last.
func (t Term) implies(u Term) bool {
	return t.Same(u) || t.Kind == Alliance && u.Peaceful() && u.Against == adj.NoPower ||
		t.Kind == KeepOut && u.Kind == KeepOut && t.Province == u.Province && t.By == adj.NoPower
}

// Lean leaves out each term that another covers, such as a peace beside an alliance.
func (ts Terms) Lean() Terms {
	return ts.Only(func(u Term) bool {
		return !ts.Has(func(t Term) bool { return !t.Same(u) && Terms{t}.Cover(Terms{u}) })
	})
}

// With adds terms. Of two that are the same, the longer stays.
func (ts Terms) With(more ...Term) Terms {
	all := slices.Clone(ts)
	for _, t := range more {
		if i := slices.IndexFunc(all, t.Same); i < 0 {
			all = append(all, t)
		} else if t.Until.Compare(all[i].Until) > 0 {
			all[i] = t
		}
	}
	return all
}

// Coming is the movement phase that is open, or else the next one.
func Coming(now adj.Phase) adj.Phase {
	switch {
	case now.Kind == adj.Movement:
		return now
	case now.Season == adj.Spring:
		return EndOf(now.Year)
	}
	return adj.Phase{Year: now.Year + 1, Season: adj.Spring}
}

// EndOf is the last movement phase of a year.
func EndOf(year int) adj.Phase { return adj.Phase{Year: year, Season: adj.Fall} }
