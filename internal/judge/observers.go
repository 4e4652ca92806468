package judge

import "pbem.example/judge/parser/command"

func observe(v *visit, s command.Statement) error {
	e := v.readEntry(s.Args)
	if e.game == "" {
		return v.misused(s)
	}
	return v.observe(e, s.Name == "MONITOR")
}

func (v *visit) observe(e entry, monitor bool) error {
	g, err := v.door(&e, false)
	if err != nil {
		return err
	}
	return v.watch(g, e.password, monitor)
}

func (v *visit) watch(g *game, password string, monitor bool) error {
	if m := g.memberAt(v.in.from); m != nil && !m.Invited {
		return v.refuse("observe.already", facts{Game: g.Name})
	}
	m := v.admit(g, password)
	m.Monitor = monitor
	v.enter(g, m, byPassword)
	v.topic = "topic.observing"
	v.say("observing", facts{Yes: monitor})
	v.mentionPassword(password)
	return nil
}

// askToMaster is DPjudge's TAKEOVER master@game. The sender becomes an observer,
// and the master is asked to hand over.
func (v *visit) askToMaster(e entry) error {
	g, err := v.door(&e, false)
	if err != nil {
		return err
	}
	if m := g.memberAt(v.in.from); m != nil && m.Present() && isObserver(m) {
		v.enter(g, m, byAddress)
	} else if err := v.watch(g, e.password, false); err != nil {
		return err
	}
	for _, master := range g.masters() {
		theirs := v.hearingFor(master).newVisit()
		theirs.enter(g, master, byAddress)
		handOver := "PROMOTE " + v.in.From
		if !master.Playing {
			handOver += "\nRESIGN"
		}
		theirs.hold("doubt.handover", heldMail{Statements: v.table.grammar.Split(handOver)}, []string{handOver})
	}
	v.say("handover.asked", facts{N: len(g.masters())})
	return nil
}
