package diplomacy

import (
	"regexp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

// A support or a convoy takes two orders. A mail that changes one of them, so that it
// cannot work with the other as it stands on file, is asked about the other. So is one that
// convoys its writer's army, which is left without an order.

// fleetsPart is how a convoy is written by one who knows that it is only the fleet's order.
var fleetsPart = regexp.MustCompile(`(?i) (?:c|convoys) `)

func (m *orderMail) strandedPartners(set orderSet) (questions []question) {
	now := m.at.now
	if now.Phase.Kind != adj.Movement {
		return nil
	}
	for _, f := range set {
		if f.Kind != adj.SupportMove && f.Kind != adj.Convoy {
			continue
		}
		help := now.AsRead(f.Order)
		i := slices.IndexFunc(set, func(other filed) bool { return other.Unit.Province == help.Target.Province })
		if i < 0 && help.Kind == adj.Convoy && (len(set) > 1 || !fleetsPart.MatchString(f.text)) && help.Target.Power == m.power && m.taken.has(help.Unit.Province) {
			questions = m.appendIfLegal(questions, help.Target.Move(help.To))
		}
		if i < 0 || set[i].Kind == adj.Move && set[i].To.Province == help.To.Province {
			continue
		}
		helped := now.AsRead(set[i].Order)
		switch newHelp, newMove := m.taken.has(help.Unit.Province), m.taken.has(helped.Unit.Province); {
		case newHelp && !newMove:
			questions = m.appendIfLegal(questions, helped.Unit.Move(help.To))
		case newMove && !newHelp && help.Kind == adj.Convoy && helped.Kind == adj.Move && !slices.Contains(now.Board.Moves(adj.Army, helped.Unit.Place), helped.To):
			help.To = helped.To
			questions = m.appendIfLegal(questions, help)
		}
	}
	return questions
}

// sendConvoyedArmies reads "Convoy London to Belgium with the North Sea" as the army's order
// too, if that is the writer's and the mail says nothing else of it.
func (m *orderMail) sendConvoyedArmies() {
	for _, e := range m.entries {
		army := e.Read.Target
		if e.Kind != order.Understood || e.Read.Kind != adj.Convoy || army.Power != m.power || !strings.HasPrefix(strings.ToLower(e.Text), "convoy ") ||
			slices.ContainsFunc(m.entries, func(other order.Entry) bool { return speaksOf(&other, army.Province) }) {
			continue
		}
		move := army.Move(e.Read.To)
		move.Power = m.power
		e.Order, e.Read, e.Typos, e.Unsettled = move, m.at.now.AsRead(move), nil, nil
		m.entries = append(slices.DeleteFunc(slices.Clone(m.entries), func(rest order.Entry) bool { return rest.Rest && rest.Read.Unit.Province == army.Province }), e)
	}
}

func speaksOf(e *order.Entry, unit adj.Province) bool {
	return e.Order.Unit.Province == unit && !e.Rest || slices.ContainsFunc(guesses(e), func(o adj.Order) bool { return o.Unit.Province == unit })
}

func (m *orderMail) appendIfLegal(questions []question, o adj.Order) []question {
	o.Power = m.power
	if rulings, err := m.at.check(m.power, orderSet{{Order: o}}); err != nil || rulings[0].Illegal() {
		return questions
	}
	return append(questions, offerOf(o))
}
