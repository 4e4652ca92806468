package diplomacy

import (
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/guide"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/order"
)

// The order reader guesses from a sentence alone. Here its guesses are fitted to the orders on
// file and to the rules. Where none is well founded, the writer is asked what the unit should do.

// mostRefitted bounds the entries of one mail that get this second look.
const mostRefitted = 40

func (m *orderMail) refit(lines []string) error {
	if m.at.over() || !m.at.owes(m.power) {
		return nil
	}
	g := m.guide()
	var open []*order.Entry
	for i := range m.entries {
		e, u := &m.entries[i], unsettled(&m.entries[i])
		if len(open) < mostRefitted && (e.Kind.Failed() || len(u.Offers)+len(u.Doubts) > 0) {
			open = append(open, e)
		}
	}
	var refusals []refusal
	for _, e := range open {
		m.dropUnfounded(g, e)
		dropped, err := m.dropIllegal(g, e)
		if err != nil {
			return err
		}
		refusals = append(refusals, dropped...)
	}
	if m.at.now.Phase.Kind == adj.Movement {
		m.fitHelpers(g, open)
		m.followMoves(g)
		m.addEchoes(g, lines)
	}
	for _, r := range refusals {
		if !slices.ContainsFunc(guesses(r.entry), func(o adj.Order) bool { return o.Unit.Province == r.unit }) {
			m.note(r.why)
		}
	}
	return nil
}

// A refusal says why an entry's order for a unit is not offered. A better guess makes it needless.
type refusal struct {
	entry *order.Entry
	unit  adj.Province
	why   string
}

func (m *orderMail) guide() guide.Guide {
	p := m.at
	return guide.Guide{Words: p.maker.words, Reader: p.rulebook.prepared.reader(), Now: p.now, Rules: p.rulebook.stored.Options, Power: m.power}
}

// guesses lists the orders that an entry would have the writer asked about.
func guesses(e *order.Entry) []adj.Order {
	u := unsettled(e)
	return append(slices.Clone(u.Offers), slice.Filter(e.Candidates, func(o adj.Order) bool {
		return len(u.Offers) == 0 && len(e.Candidates) == 1 && e.Kind.Failed() || slices.Contains(u.Doubts, o.Unit.Province) && !slices.ContainsFunc(u.Offers, o.Equal)
	})...)
}

// guess makes o an entry's only guess for a unit. With NoOrder, the entry only asks about the unit.
func guess(e *order.Entry, unit adj.Province, o adj.Order) {
	u, others := unsettled(e), func(o adj.Order) bool { return o.Unit.Province != unit }
	u.Offers, e.Candidates = slice.Filter(u.Offers, others), slice.Filter(e.Candidates, others)
	if u.Doubts = slice.Filter(u.Doubts, func(p adj.Province) bool { return p != unit }); o.Kind == adj.NoOrder {
		u.Doubts = append(u.Doubts, unit)
	} else {
		u.Offers, e.Candidates = append(u.Offers, o), append(e.Candidates, o)
	}
	e.Unsettled = &u
}

// dropUnfounded takes away a nearest order whose places nobody named.
func (m *orderMail) dropUnfounded(g guide.Guide, e *order.Entry) {
	u := unsettled(e)
	switch {
	case e.Kind == order.Ambiguous || !e.Kind.Failed() || len(u.Offers) > 0 || len(e.Candidates) != 1 || g.Founded(e.Text, e.Candidates[0]):
	case m.offersNearest(e) || slices.Contains(u.Doubts, e.Candidates[0].Unit.Province):
		guess(e, e.Candidates[0].Unit.Province, adj.Order{})
	default:
		e.Candidates = nil
	}
}

// dropIllegal asks about a unit, where an order that it cannot give would have been offered.
func (m *orderMail) dropIllegal(g guide.Guide, e *order.Entry) (refusals []refusal, _ error) {
	for _, read := range guesses(e) {
		if read.Kind == adj.Waive || m.among(m.earlier, read) {
			continue
		}
		o := g.WithCoast(e.Text, read)
		o.Power = m.power
		rulings, err := m.at.check(m.power, orderSet{{Order: o}})
		switch {
		case err != nil:
			return nil, err
		case rulings[0].Illegal() && theirsToGive(&rulings[0]):
			refusals = append(refusals, refusal{e, o.Unit.Province, m.at.voice(m.power).Ahead(rulings).Refusal(0)})
			guess(e, o.Unit.Province, adj.Order{})
		case o.To != read.To || o.Unit != read.Unit:
			guess(e, o.Unit.Province, o)
		}
	}
	return refusals, nil
}

// moves lists the writer's moves as the mail would leave them if all its offers were taken:
// first those of the mail, and then all. It leaves out some units.
func (m *orderMail) moves(except []adj.Province) (own, all []adj.Order) {
	put := func(orders []adj.Order, o adj.Order) []adj.Order {
		orders = slices.DeleteFunc(orders, func(other adj.Order) bool { return other.Unit.Province == o.Unit.Province })
		if o.Kind == adj.Move && o.Unit.Power == m.power && !slices.Contains(except, o.Unit.Province) {
			orders = append(orders, o)
		}
		return orders
	}
	for _, f := range m.earlier {
		all = put(all, m.at.now.AsRead(f.Order))
	}
	for i := range m.entries {
		for _, o := range meant(&m.entries[i]) {
			own, all = put(own, o), put(all, o)
		}
	}
	return own, all
}

// meant lists the orders that an entry gives or offers.
func meant(e *order.Entry) []adj.Order {
	switch {
	case e.Kind == order.Understood:
		return []adj.Order{e.Read}
	case e.Problem == order.Negation:
		return nil
	}
	return guesses(e)
}

// fitHelpers has "with Gascony helping" and "the fleet carries it" help a move that is ordered.
func (m *orderMail) fitHelpers(g guide.Guide, open []*order.Entry) {
	for _, e := range open {
		if e.Kind == order.Understood || e.Problem == order.Negation {
			continue
		}
		helpers := g.Helpers(e.Text)
		for _, unit := range slices.Backward(helpers) {
			if slices.ContainsFunc(guesses(e), func(o adj.Order) bool { return o.Unit.Province == unit && o.Target.Province != adj.NoProvince }) || m.gives(unit) {
				continue
			}
			own, all := m.moves(helpers)
			help := g.Help(e.Text, unit, own)
			if help.Kind == adj.NoOrder {
				help = g.Help(e.Text, unit, all)
			}
			if guess(e, unit, help); help.Kind != adj.NoOrder {
				e.Kind, e.Problem = order.Remark, order.Prose
			}
		}
	}
}

func (m *orderMail) gives(unit adj.Province) bool {
	return slices.ContainsFunc(m.entries, func(e order.Entry) bool { return e.Kind == order.Understood && e.Read.Unit.Province == unit })
}

// followMoves offers the support of a move, where words ask for support of a unit that is moving.
// A line that is nothing but that order is filed as well.
func (m *orderMail) followMoves(g guide.Guide) {
	var moves []adj.Order
	for i, left := 0, mostRefitted; i < len(m.entries) && left > 0; i++ {
		e := &m.entries[i]
		for _, o := range meant(e) {
			if o.Kind != adj.SupportHold || o.Unit.Power != m.power || o.Target.Power != m.power {
				continue
			}
			if left--; moves == nil {
				_, moves = m.moves(nil)
			}
			j := slices.IndexFunc(moves, func(move adj.Order) bool { return move.Unit.Province == o.Target.Province })
			if j < 0 {
				continue
			}
			if support := g.Follow(e.Text, o, moves[j]); support.Kind != adj.NoOrder {
				if e.Kind == order.Understood && (m.earlier.has(o.Unit.Province) || !e.Bare) {
					e.Kind, e.Problem = order.Remark, order.Prose
				}
				guess(e, o.Unit.Province, support)
			}
		}
	}
}

var (
	echoWord   = regexp.MustCompile(`(?i)\b(?:too|also|well|same|likewise|ditto)\b`)
	echoClause = regexp.MustCompile(`[^,.;:!]+`)
)

// addEchoes offers "Picardy too" the order that stands before it.
func (m *orderMail) addEchoes(g guide.Guide, lines []string) {
	const longest = 300 // bytes
	for i, left := 0, mostRefitted; i < len(lines) && left > 0; i++ {
		if len(lines[i]) > longest || !strings.Contains(lines[i], " ") || !echoWord.MatchString(lines[i]) {
			continue
		}
		left--
		for _, at := range echoClause.FindAllStringIndex(lines[i], -1) {
			clause := strings.TrimSpace(lines[i][at[0]:at[1]])
			model := m.orderBefore(i, lines[i], at[0])
			if model.Kind == adj.NoOrder || !echoWord.MatchString(clause) {
				continue
			}
			for _, unit := range slice.Filter(g.Echoing(clause), func(unit adj.Province) bool { return !m.gives(unit) }) {
				e := order.Entry{Kind: order.Remark, Problem: order.Prose, Text: clause, FirstLine: i, LastLine: i}
				guess(&e, unit, g.Echo(unit, model))
				m.entries = append(m.entries, e)
			}
		}
	}
}

// orderBefore gives the last order on the i-th line before an offset, or else on the line above.
func (m *orderMail) orderBefore(i int, line string, offset int) (last adj.Order) {
	for j := range m.entries {
		e := &m.entries[j]
		if orders := meant(e); len(orders) > 0 && (e.LastLine == i-1 || e.FirstLine == i && strings.Index(line, e.Text) < offset) {
			last = orders[len(orders)-1]
		}
	}
	return last
}
