package diplomacy

import (
	"encoding/json"
	"fmt"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/movemaker"
)

// storedOrders is the document [movemaker.Orders].
type storedOrders struct {
	Orders []storedOrder `json:"orders"`
	// Memory is a computer player's, as of these orders.
	Memory json.RawMessage `json:"memory,omitempty"`
}

type storedOrder struct {
	Order string `json:"order"`
	// Text is the player's own words, unless they are just the notation. It
	// becomes public when the phase is played.
	Text string `json:"text,omitempty"`
}

// A filed order is one on file, with its labels and coasts as they were written.
type filed struct {
	adj.Order
	text string
}

// An orderSet is one seat's orders on file. The adjudicator takes it as one set.
type orderSet []filed

func (s orderSet) orders() []adj.Order {
	orders := make([]adj.Order, len(s))
	for i := range s {
		orders[i] = s[i].Order
	}
	return orders
}

// has reports whether any order is for the unit or build in a province.
func (s orderSet) has(p adj.Province) bool {
	return p != adj.NoProvince && slices.ContainsFunc(s, func(f filed) bool { return f.Unit.Province == p })
}

func (p *position) fromFile(power adj.Power, doc movemaker.Orders) (orderSet, json.RawMessage, error) {
	if doc.Empty() {
		return nil, nil, nil
	}
	var stored storedOrders
	err := json.Unmarshal(doc.RawMessage, &stored)
	set := make(orderSet, len(stored.Orders))
	for i := 0; i < len(set) && err == nil; i++ {
		set[i].text = stored.Orders[i].Text
		set[i].Order, err = notation.ParseOrder(p.now.Board, power, stored.Orders[i].Order)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the orders of %s: %w", p.rulebook.prepared.seat(power), err)
	}
	return set, stored.Memory, nil
}

func (p *position) toFile(set orderSet, memory json.RawMessage) (movemaker.Orders, error) {
	stored := storedOrders{make([]storedOrder, len(set)), memory}
	for i, f := range set {
		stored.Orders[i].Order = notation.FormatOrder(p.now.Board, f.Order)
		if f.text != p.now.Board.FormatOrder(f.Order) {
			stored.Orders[i].Text = f.text
		}
	}
	doc, err := json.Marshal(stored)
	return movemaker.Orders{RawMessage: doc}, err
}

func (p *position) check(power adj.Power, set orderSet) ([]adj.Ruling, error) {
	return adj.Check(p.now, p.rulebook.stored.Options, power, set.orders())
}

// overlay lays a mail's orders over those on file, unit by unit. It also gives
// the earlier builds and removals that no longer fit.
func (p *position) overlay(power adj.Power, earlier, later orderSet) (set, ousted orderSet, err error) {
	if p.now.Phase.Kind == adj.Adjustments {
		return p.overlayAdjustments(power, earlier, later)
	}
	set = slices.DeleteFunc(slices.Clone(earlier), func(f filed) bool { return later.has(f.Unit.Province) })
	set = append(set, later...)
	// A replaced order keeps its place in the confirmation.
	place := func(f filed) int {
		if i := slices.IndexFunc(earlier, func(e filed) bool { return e.Unit.Province == f.Unit.Province }); i >= 0 {
			return i
		}
		return len(earlier)
	}
	slices.SortStableFunc(set, func(a, b filed) int { return place(a) - place(b) })
	return set, nil, nil
}

// overlayAdjustments keeps as many of the earlier builds or removals as the
// later ones leave room for, the most recent first. The set is in the order in
// which excess_adjustments ranks it.
func (p *position) overlayAdjustments(power adj.Power, earlier, later orderSet) (set, ousted orderSet, err error) {
	old, err := p.standingOf(power, earlier)
	if err != nil {
		return nil, nil, err
	}
	fresh, err := p.standingOf(power, later)
	if err != nil {
		return nil, nil, err
	}
	lastStands := p.rulebook.stored.Options.Value(adj.OptExcessAdjustments).Name == "last"
	if lastStands {
		slices.Reverse(old)
	}
	room := max(p.now.Adjustment(power), -p.now.Adjustment(power)) - len(fresh)
	for _, f := range old {
		switch {
		case fresh.has(f.Unit.Province):
		case len(set) < room:
			set = append(set, f)
		default:
			ousted = append(ousted, f)
		}
	}
	if lastStands {
		slices.Reverse(set)
		return append(set, later...), ousted, nil
	}
	return slices.Concat(later, set), ousted, nil
}

func (p *position) standingOf(power adj.Power, set orderSet) (standing orderSet, err error) {
	rulings, err := p.check(power, set)
	if err != nil {
		return nil, err
	}
	for i, f := range set {
		if rulings[i].Stands {
			standing = append(standing, f)
		}
	}
	return standing, nil
}
