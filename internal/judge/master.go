package judge

import (
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// phaseNamed reads a phase of a game as people write it.
func (v *visit) phaseNamed(g *game, words string) (movemaker.PhaseID, error) {
	planner, ok := g.position().(movemaker.Planner)
	if !ok {
		return movemaker.PhaseID(fold(words)), nil
	}
	phase, err := planner.Find(words)
	return phase.ID, err
}

func process(v *visit, s command.Statement) error {
	g := v.g
	if words := strings.TrimSpace(strings.TrimPrefix(s.Args, "!")); words != "" && !strings.EqualFold(words, "now") {
		id, err := v.phaseNamed(g, words)
		if err != nil {
			return err
		}
		if id != g.Phase.ID {
			return v.refuse("process.other_phase", facts{})
		}
	}
	missing := g.missing()
	hurried := slices.ContainsFunc(g.Seats, func(seat *record.Seat) bool {
		return seat != v.seat && (slices.Contains(missing, seat) || seat.Desk.Wait && v.at.Before(g.Timing.Deadline))
	})
	if hurried && v.awaitsSecond(s) {
		return nil
	}
	v.say("processed", facts{})
	notices := append(v.news, v.word("processed.notice", facts{})) //nolint:gocritic // the news goes out with the results instead
	if !v.at.Before(g.Timing.Grace) {
		notices = append(notices, g.settleMissed())
	}
	v.news, v.showOrders, v.notes = nil, false, nil
	g.play(time.Time{}, notices)
	return nil
}

func predict(v *visit, _ command.Statement) error {
	g := v.g
	g.awaitComputers()
	v.noteSight()
	report := must(g.position().Play(g.label(), g.ordersOnFile())).Report
	v.say("predicted", facts{Names: seatNames(g.missing())})
	v.said = append(v.said, report.Listing)
	return nil
}

// noteSight bars a master who has seen secrets from ever taking a seat.
func (v *visit) noteSight() { v.member.Sighted = true }

func pause(v *visit, _ command.Statement) error {
	if v.g.Paused {
		return v.refuse("pause.already", facts{})
	}
	v.g.Paused = true
	v.publish("paused", facts{})
	return nil
}

// bareWait is DPjudge's PAUSE, but from a player it means SET WAIT.
func bareWait(v *visit, s command.Statement) error {
	switch {
	case v.member.Master && v.seat != nil:
		return v.refuse("wait.which", facts{})
	case v.seat != nil:
		return v.performAs("SET WAIT", s)
	}
	return v.performAs("PAUSE", s)
}

func resume(v *visit, _ command.Statement) error {
	g := v.g
	switch {
	case g.Stage == record.Over && (g.Standing.Over || g.Timing.Opened.IsZero()):
		return v.refuse("resume.decided", facts{})
	case g.Stage == record.Running && !g.Paused:
		return v.refuse("resume.running", facts{})
	}
	g.Stage, g.Paused, g.Outcome = record.Running, false, nil
	// Pausing and resuming must not shorten a deadline without a second's word.
	var floor time.Time
	if v.member.Playing && len(v.seconds()) > 0 {
		floor = g.Timing.Deadline
	}
	g.startClock(floor)
	v.publish("resumed", facts{When: g.spellTime(g.Timing.Deadline)})
	return nil
}

func become(v *visit, s command.Statement) error {
	seat, err := v.seatNamed(s.Args)
	if err != nil {
		return err
	}
	if v.actor != v.member {
		return v.refuse("become.once", facts{})
	}
	v.noteSight()
	v.actor, v.seat, v.becameAt = v.g.Member(seat.Player), seat, len(v.preview)
	v.became, v.showOrders = seat.Name, true
	v.say("become", facts{Seat: seat.Name})
	return nil
}

// becomeMaster is what a classic creator writes. Here they are master already,
// but may have joined as a player too.
func becomeMaster(v *visit, _ command.Statement) error {
	if v.actor != v.member {
		return v.refuse("become.once", facts{})
	}
	if v.member.Playing && v.g.Stage == record.Forming {
		v.g.dismiss(v.member, "")
		v.seat = nil
	}
	v.say("become.master", facts{Yes: v.member.Playing})
	return nil
}

func setAllPress(v *visit, s command.Statement) error {
	v.member.AllPress = s.Name == "SET ALL PRESS"
	if v.member.AllPress {
		v.noteSight()
	}
	v.publish("all_press", facts{Yes: v.member.AllPress})
	return nil
}

func forceBegin(v *visit, _ command.Statement) error {
	v.say("begun", facts{N: v.g.places()})
	v.g.start()
	v.seat = v.g.seatOf(v.actor)
	return nil
}

func unstart(v *visit, s command.Statement) error {
	g := v.g
	if len(g.line().Steps) > 0 {
		return v.refuse("unstart.played", facts{})
	}
	if v.awaitsSecond(s) {
		return nil
	}
	g.Stage, g.Paused, g.Settings.ManualStart = record.Forming, false, true
	g.State, g.Timing = movemaker.State{}, record.Timing{}
	g.Revision++
	check(v.ledger.PutLine(g.Name, &record.Line{})) // what was rolled back may not fit the next start
	for _, seat := range g.Seats {
		seat.Desk, seat.Plans, seat.Abandoned, seat.Disorder, seat.Missed = record.Desk{}, nil, false, false, 0
	}
	v.showOrders = false
	v.publish("unstarted", facts{})
	return nil
}
