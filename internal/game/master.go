package game

import (
	"cmp"
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Process plays the open phase now. A phase that is named must be the open one.
func (a *Actor) Process(phase movemaker.PhaseID) (Report, error) {
	g, r := a.Game, a.Game.Record
	switch err := a.May(Masters | WhileRunning); {
	case err != nil:
		return nil, err
	case g.rereading():
		g.outrunAt(g.tx.At)
		return nil, wording.Refuse(NotReplayed, struct{ Phase string }{r.Phase.Name})
	case phase != "" && phase != r.Phase.ID:
		return a.refuse(OtherPhase, wording.Facts{})
	case r.Playing != nil:
		return nil, wording.Refuse(BeingPlayed, struct{ Phase string }{r.Phase.Name})
	case a.lacksSecond() && slices.ContainsFunc(r.Seats, func(seat *record.Seat) bool { return seat != a.Seat() && g.hasTimeLeft(seat) }):
		return nil, NeedsSecond
	}
	report := a.report("processed", wording.Facts{})
	notices := slices.Concat(a.news, []string{g.Word("processed.notice", wording.Facts{})})
	if a.news = nil; !g.tx.At.Before(r.Timing.Grace) {
		notices = append(notices, g.settleMissed())
	}
	g.play(time.Time{}, notices)
	return report, nil
}

// hasTimeLeft reports whether the clock would still let a seat give or change orders.
func (g *Game) hasTimeLeft(seat *record.Seat) bool {
	r, now := g.Record, g.tx.At
	waits := seat.Desk.Wait || (seat.Desk.Asked || seat.Desk.Unsure) && r.Owes(seat)
	delayed := r.Paused || now.Before(timetable.Earlier(g.earlyRun(cmp.Or(r.Timing.Ready, now)), r.Timing.Grace))
	return slices.Contains(r.Missing(), seat) || waits && now.Before(r.Timing.Deadline) || delayed && seat.Player != 0 && r.Owes(seat)
}

// Predict shows what would happen if the phase were played now.
func (a *Actor) Predict() (Report, error) {
	g := a.Game
	if err := a.May(Overseers | WhileRunning); err != nil {
		return nil, err
	}
	g.tx.Charge(playCost)
	missing := append(g.Record.Missing(), slice.Filter(g.Record.Seats, g.awaitsComputer)...)
	g.ShowSecretsTo(a.Member)
	played := txn.Must(g.Position().Play(g.Label(), g.ordersOnFile()))
	return append(a.report("predicted", wording.Facts{Names: record.SeatNames(missing)}), wording.Verbatim(played.Report.Listing)), nil
}

// Pause stops the clock.
func (a *Actor) Pause() (Report, error) {
	switch err := a.May(Masters | WhileRunning); {
	case err != nil:
		return nil, err
	case a.Game.Record.Paused:
		return a.refuse(AlreadyPaused, wording.Facts{})
	}
	a.Game.Record.Paused = true
	return a.publish("paused", wording.Facts{}), nil
}

// Resume starts the clock of a game that was paused, or ended by people's choice.
func (a *Actor) Resume() (Report, error) {
	g, r := a.Game, a.Game.Record
	switch err := a.May(Masters | OnceStarted); {
	case err != nil:
		return nil, err
	case r.Stage == record.Over && (r.Standing.Over || r.Timing.Opened.IsZero()):
		return a.refuse(Decided, wording.Facts{})
	case r.Stage == record.Running && !r.Paused:
		return a.refuse(NotPaused, wording.Facts{})
	case r.Stage == record.Over && a.lacksSecond():
		return nil, NeedsSecond
	}
	r.Stage, r.Paused, r.Outcome = record.Running, false, nil
	if a.lacksSecond() {
		g.extendClock()
	} else {
		g.startClock(time.Time{})
	}
	return a.publish("resumed", wording.Facts{When: g.Time(r.Timing.Deadline)}), nil
}

// Become makes the actor's further operations those of a seat.
func (a *Actor) Become(seat *record.Seat) (Report, error) {
	switch err := a.May(Overseers | WhileRunning); {
	case err != nil:
		return nil, err
	case a.became != nil:
		return a.refuse(AlreadyBecame, wording.Facts{})
	}
	a.Game.ShowSecretsTo(a.Member)
	a.For, a.became = a.Game.Record.Member(seat.Player), seat
	return a.report("become", wording.Facts{Seat: seat.Name}), nil
}

// BecomeMaster is what a classic creator asks for. Here they are master already,
// but give up any place that they took before the start.
func (a *Actor) BecomeMaster() (Report, error) {
	switch err := a.May(Masters); {
	case err != nil:
		return nil, err
	case a.became != nil:
		return a.refuse(AlreadyBecame, wording.Facts{})
	case a.Member.Playing && a.Game.Record.Stage == record.Forming:
		a.Game.dismiss(a.Member, record.Resigned)
	}
	return a.report("become.master", wording.Facts{Yes: a.Member.Playing}), nil
}

// Promote makes the observer at an address a master.
func (a *Actor) Promote(address record.Address) (Report, error) {
	g, m := a.Game, a.Game.Record.ObserverAt(address)
	switch err := a.May(Masters); {
	case err != nil:
		return nil, err
	case a.Member.Has(address) && a.Member.Rival && !a.Member.Playing && a.Member.Since != "" && g.Record.BoardOf == "":
		return a.giveUpStake()
	case m == nil:
		return a.refuse(NotAnObserver, wording.Facts{Text: string(address)})
	case a.lacksSecond(): // they could otherwise see all secrets from a second address
		return nil, NeedsSecond
	case m != g.Record.MemberAt(address): // it plays too, which nobody may find out alone
		return a.refuse(NotAnObserver, wording.Facts{Text: string(address)})
	}
	m.Master, m.Monitor = true, false
	g.Tell(m, g.Word("topic.notice", wording.Facts{}), g.Word("promoted.you", wording.Facts{}))
	return a.publish("promoted", wording.Facts{}), nil
}

// giveUpStake makes a master who has left their seat an impartial one.
func (a *Actor) giveUpStake() (Report, error) {
	if a.lacksSecond() {
		return nil, NeedsSecond
	}
	a.Member.Rival = false
	return a.Publish(wording.Of("promoted.self", struct{}{})), nil
}

// SetAllPress says whether the actor gets a copy of all press.
func (a *Actor) SetAllPress(on bool) (Report, error) {
	if err := a.May(Overseers); err != nil {
		return nil, err
	}
	if a.Member.AllPress = on; on {
		a.Game.ShowSecretsTo(a.Member)
	}
	return a.publish("all_press", wording.Facts{Yes: on}), nil
}

// Start starts a forming game, full or not.
func (a *Actor) Start() (Report, error) {
	if err := a.May(Masters | WhileForming); err != nil {
		return nil, err
	}
	if r := a.Game.Record; r.Masked() && r.Places() > 0 { // the open seats tell which ones the entrants have
		if err := a.MayLearnPlayers(); err != nil {
			return nil, err
		}
		if a.Member.Impartial() && len(r.Players()) > 0 {
			a.Game.ShowSecretsTo(a.Member)
		}
	}
	report := a.report("begun", wording.Facts{N: a.Game.Record.Places()})
	a.Game.Start()
	return report, nil
}

// Unstart makes a game in which nothing was played a forming one again.
func (a *Actor) Unstart() (Report, error) {
	g, r := a.Game, a.Game.Record
	switch err := a.May(Masters | WhileRunning); {
	case err != nil:
		return nil, err
	case len(g.Line().Steps) > 0:
		return a.refuse(AlreadyPlayed, wording.Facts{})
	case a.lacksSecond():
		return nil, NeedsSecond
	}
	r.Stage, r.Paused, r.Settings.ManualStart = record.Forming, false, true
	r.State, r.Timing, r.Playing = movemaker.State{}, record.Timing{}, nil
	r.Revision++
	txn.Check(g.tx.Ledger.PutLine(r.Name, &record.Line{})) // what was rolled back may not fit the next start
	for _, seat := range r.Seats {
		seat.Desk, seat.Plans, seat.Abandoned, seat.Disorder, seat.Missed = record.Desk{}, nil, false, false, 0
	}
	report := a.publish("unstarted", wording.Facts{})
	if r.Masked() && r.Places() > 0 {
		report = append(report, a.unseatPlayers()...)
	}
	return report, nil
}
