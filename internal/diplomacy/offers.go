package diplomacy

import (
	"cmp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/guide"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// A question is something that a mail may have meant and did not file.
type question struct {
	unit  adj.Province // NoProvince for a waiver, and for a retraction that names no unit
	order adj.Order    // as read; NoOrder if the mail only puts the unit's order in doubt
	text  string       // the writer's words
}

func offerOf(o adj.Order) question { return question{unit: o.Unit.Province, order: o} }

func unsettled(e *order.Entry) order.Unsettled {
	if e.Unsettled == nil {
		return order.Unsettled{}
	}
	return *e.Unsettled
}

func (p *position) Consider(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) ([]movemaker.Offer, error) {
	m, err := p.readMail(seat, onFile, lines)
	if err != nil {
		return nil, err
	}
	var questions []question
	for i := range m.entries {
		e := &m.entries[i]
		for _, o := range unsettled(e).Offers {
			questions = append(questions, offerOf(o))
		}
		if e.Kind == order.Understood {
			questions = append(questions, offerOf(e.Read))
		}
	}
	return m.ask(questions, m.earlier)
}

// holdBackUnsure turns the unsure orders into offers, if any of them would
// displace an order on file. They go together, so that no sentence is half filed.
// "The rest" are the units with no order on file. Where there is none, it is asked about too.
func (m *orderMail) holdBackUnsure() {
	idle := func(e order.Entry) bool {
		return e.Rest && e.Kind == order.Understood && !m.earlier.has(e.Read.Unit.Province)
	}
	if m.at.now.Phase.Kind != adj.Adjustments && slices.ContainsFunc(m.entries, idle) {
		m.entries = slices.DeleteFunc(m.entries, func(e order.Entry) bool { return e.Rest && e.Kind == order.Understood && !idle(e) })
	}
	displaces := func(e *order.Entry) bool {
		replaces := m.earlier.has(e.Read.Unit.Province) || m.at.now.Phase.Kind == adj.Adjustments && len(m.earlier) > 0
		return e.Kind == order.Understood && replaces && !m.among(m.earlier, e.Read)
	}
	unsure := slices.ContainsFunc(m.entries, func(e order.Entry) bool { return e.Unsure && displaces(&e) })
	for i := range m.entries {
		if e := &m.entries[i]; e.Kind == order.Understood && e.Unsure && unsure || e.Rest && displaces(e) {
			e.Kind, e.Problem, e.Candidates = order.Remark, order.Prose, []adj.Order{e.Read}
			e.Unsettled = &order.Unsettled{Offers: append(unsettled(e).Offers, e.Read)}
			if e.Heading != "" {
				e.Problem = order.OtherPhase
			}
		}
	}
}

// among reports whether a set has an order that reads as o.
func (m *orderMail) among(set orderSet, o adj.Order) bool {
	b, now := m.at.now.Board, m.at.now
	return slices.ContainsFunc(set, func(f filed) bool {
		return f.Unit.Province == o.Unit.Province && b.FormatOrder(now.AsRead(f.Order)) == b.FormatOrder(o)
	})
}

// questions lists, in the order written, what the mail leaves open about the set now on file.
func (m *orderMail) questions(set orderSet) (all []question) {
	for i := range m.entries {
		e := &m.entries[i]
		if e.Kind == order.Understood && len(all) > 0 {
			// "I sent Paris to Burgundy. Make it Paris to Picardy" tells what is being replaced.
			all = slices.DeleteFunc(all, func(q question) bool { return q.unit == e.Read.Unit.Province && m.among(m.earlier, q.order) })
		}
		for _, o := range unsettled(e).Rejects {
			if m.among(set, o) {
				all = append(all, question{unit: o.Unit.Province, text: e.Text})
			}
		}
		for _, unit := range m.doubted(e, set) {
			q := question{unit: unit, text: e.Text}
			if guess := slices.IndexFunc(e.Candidates, func(o adj.Order) bool { return o.Unit.Province == unit }); guess >= 0 {
				q.order = e.Candidates[guess]
			}
			all = append(all, q)
		}
		for _, o := range unsettled(e).Offers {
			all = append(all, offerOf(o))
		}
		if m.offersNearest(e) {
			all = append(all, offerOf(e.Candidates[0]))
		}
	}
	return all
}

// hint asks about the first hint that the orders do not account for, those replaced included.
func (m *orderMail) hint(set orderSet) movemaker.Offer {
	if len(m.hints) == 0 || len(set) == 0 || m.doubtful || m.at.over() {
		return movemaker.Offer{}
	}
	known := slices.Concat(set, m.earlier)
	isNew := func(p adj.Province) bool {
		return !slices.ContainsFunc(known, func(f filed) bool { return f.Unit.Province == p || f.Target.Province == p || f.To.Province == p })
	}
	changes := len(m.taken) == 0 || slices.ContainsFunc(m.taken, func(f filed) bool { return !m.among(m.earlier, m.at.now.AsRead(f.Order)) })
	for _, hint := range m.hints {
		if hint.Undoes && !changes {
			continue
		}
		if len(hint.Places) == 0 || slices.ContainsFunc(hint.Places, isNew) {
			return m.word(&question{text: hint.Text}, set)
		}
	}
	return movemaker.Offer{}
}

// doubted narrows an entry's doubts: "Cancel the Picardy move" is about the unit that has
// that move, and not about all that could go there.
func (m *orderMail) doubted(e *order.Entry, set orderSet) []adj.Province {
	doubts := unsettled(e).Doubts
	if len(doubts) < 2 {
		return doubts
	}
	b, text := m.at.now.Board, strings.ToLower(e.Text)
	named := func(p adj.Province) bool {
		return p != adj.NoProvince && strings.Contains(text, strings.ToLower(b.ProvinceName(p)))
	}
	i := slices.IndexFunc(set, func(f filed) bool { return named(f.To.Province) && slices.Contains(doubts, f.Unit.Province) })
	if i < 0 {
		return doubts
	}
	goal := set[i].To.Province
	return slices.DeleteFunc(slices.Clone(doubts), func(unit adj.Province) bool {
		return unit != adj.NoProvince && !named(unit) && slices.Contains(b.Neighbors(goal), unit) &&
			!slices.ContainsFunc(set, func(f filed) bool { return f.Unit.Province == unit && named(f.To.Province) })
	})
}

// offersNearest reports whether an unreadable entry has one nearest order, for a unit that
// the mail gives no other. A guess at an unknown place is too weak to set against one on file.
func (m *orderMail) offersNearest(e *order.Entry) bool {
	if !e.Kind.Failed() || len(e.Candidates) != 1 || len(unsettled(e).Offers) > 0 {
		return false
	}
	return (e.Problem != order.UnknownPlace || !m.earlier.has(e.Candidates[0].Unit.Province)) && !slices.ContainsFunc(m.entries, func(other order.Entry) bool {
		return other.Kind == order.Understood && other.Read.Unit.Province == e.Candidates[0].Unit.Province
	})
}

// ask words one question for each unit: the last order that differs from the set
// on file, or else a doubt.
func (m *orderMail) ask(questions []question, set orderSet) ([]movemaker.Offer, error) {
	if len(questions) == 0 || m.at.over() || !m.at.owes(m.power) {
		return nil, nil
	}
	var kept []question
	building := m.at.now.Phase.Kind == adj.Adjustments && m.at.now.Owed(m.power) > 0
	for _, q := range questions {
		// A unit on the board takes no order while builds are owed, so the doubt is about those.
		if _, stands := m.at.now.UnitAt(q.unit); building && stands && q.order.Kind == adj.NoOrder {
			q.unit = adj.NoProvince
		}
		open, err := m.isOpen(&q, set)
		if err != nil {
			return nil, err
		}
		switch i := slices.IndexFunc(kept, func(k question) bool { return k.unit == q.unit }); {
		case !open:
		case i < 0:
			kept = append(kept, q)
		case q.order.Kind != adj.NoOrder:
			kept[i] = q
		}
	}
	var offers []movemaker.Offer
	for i, q := range kept {
		// A question that names no unit adds nothing to one that does.
		if len(kept) == 1 || q.unit != adj.NoProvince || q.order.Kind != adj.NoOrder {
			offers = append(offers, m.word(&kept[i], set))
		}
		// A yes takes them all, so each build has only the room that those above it leave.
		if m.at.now.Phase.Kind == adj.Adjustments && q.order.Kind != adj.NoOrder {
			if more, ousted, err := m.at.overlay(m.power, set, orderSet{{Order: q.order}}); err == nil && len(ousted) == 0 {
				set = more
			}
		}
	}
	return offers, nil
}

// isOpen reports whether an answer to a question could change the set on file.
func (m *orderMail) isOpen(q *question, set orderSet) (bool, error) {
	if q.order.Kind == adj.NoOrder {
		if m.at.now.Phase.Kind == adj.Movement && q.unit != adj.NoProvince {
			return true, nil
		}
		_, dislodged := m.at.now.DislodgedAt(q.unit)
		return dislodged || len(set) > 0 && (q.unit == adj.NoProvince || m.at.now.Phase.Kind == adj.Adjustments), nil
	}
	if m.among(set, q.order) {
		return false, nil
	}
	q.order.Power = m.power
	rulings, err := m.at.check(m.power, orderSet{{Order: q.order}})
	return err == nil && theirsToGive(&rulings[0]), err
}

func (m *orderMail) word(q *question, set orderSet) movemaker.Offer {
	p, onFile := m.at, ""
	if i := slices.IndexFunc(set, func(f filed) bool { return f.Unit.Province == q.unit }); i >= 0 {
		onFile = order.Words(p.now.Board, p.now.AsRead(set[i].Order))
	}
	var unit, displaces string
	// Where all builds or removals are given, another takes the place of one.
	if q.order.Kind != adj.NoOrder && onFile == "" && p.now.Phase.Kind == adj.Adjustments {
		if _, ousted, err := p.overlay(m.power, set, orderSet{{Order: q.order}}); err == nil && len(ousted) == 1 {
			onFile = order.Words(p.now.Board, p.now.AsRead(ousted[0].Order))
			if ousted[0].Kind != adj.Waive {
				displaces = p.now.Board.Abbr(ousted[0].Unit.Province)
			}
		}
	}
	if q.unit != adj.NoProvince {
		unit = p.now.Board.Abbr(q.unit)
	}
	b, o := p.now.Board, q.order
	standing, _ := p.now.UnitAt(q.unit)
	called := guide.Terms(b, q.unit, cmp.Or(o.Unit.Type, standing.Type))
	switch {
	case q.order.Kind != adj.NoOrder:
		about := strings.Fields(guide.Terms(b, o.Target.Province, adj.NoType) + " " + guide.Terms(b, o.To.Province, adj.NoType) + " " + strings.TrimSuffix(strings.TrimSuffix(o.Kind.String(), "_hold"), "_move"))
		data := struct{ Order, Filed string }{order.Words(p.now.Board, q.order), onFile}
		return movemaker.Offer{Question: p.maker.say("offer", data), Line: p.now.Board.FormatOrder(q.order), Unit: unit, Displaces: displaces, Called: called, About: strings.Join(about, " ")}
	case q.unit == adj.NoProvince:
		return movemaker.Offer{Question: p.maker.say("retraction", struct {
			Text    string
			Changed bool
		}{explain.Excerpt(q.text), len(m.taken) > 0})}
	}
	data := struct{ Text, Unit, Filed string }{explain.Excerpt(q.text), p.now.Board.ProvinceName(q.unit), onFile}
	return movemaker.Offer{Question: p.maker.say("doubt", data), Unit: unit, Called: called}
}
