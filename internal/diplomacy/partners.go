package diplomacy

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
)

// A support or a convoy takes two orders. A mail that changes one of them, so that it
// cannot work with the other as it stands on file, is asked about the other.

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
		if i < 0 && help.Kind == adj.Convoy && help.Target.Power == m.power && m.asksToConvoy(help) {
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

// asksToConvoy reports whether the mail gives a convoy verb first, which sounds like the army's order too.
func (m *orderMail) asksToConvoy(o adj.Order) bool {
	return slices.ContainsFunc(m.taken, func(f filed) bool {
		return f.Unit.Province == o.Unit.Province && strings.HasPrefix(strings.ToLower(f.text), "convoy ")
	})
}

func (m *orderMail) appendIfLegal(questions []question, o adj.Order) []question {
	o.Power = m.power
	if rulings, err := m.at.check(m.power, orderSet{{Order: o}}); err != nil || rulings[0].Illegal() {
		return questions
	}
	return append(questions, offerOf(o))
}
