package judge

import (
	"slices"
	"time"

	"pbem.example/judge/internal/judge/seating"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// startIfFull starts a forming game once every seat is spoken for.
func (g *game) startIfFull() {
	if g.Stage == record.Forming && !g.Settings.ManualStart && g.places() == 0 {
		g.start()
	}
}

// unseated lists the players of a forming game who have no seat yet.
func (g *game) unseated() []*record.Member {
	return keepIf(g.players(), func(m *record.Member) bool { return m.Seat == "" })
}

// places is how many more players a forming game takes.
func (g *game) places() int { return len(g.openSeats()) - len(g.unseated()) }

// dealSeats gives every unseated player a seat.
func (g *game) dealSeats() {
	players := g.unseated()
	wishes := make([]seating.Wish, len(players))
	for i, m := range players {
		rule := g.Settings.Assignment
		wishes[i] = seating.Wish{Ranks: m.Preference, Random: rule == record.ByLot || rule == record.ByEither && m.Random}
	}
	names := func(seats []*record.Seat) (names []movemaker.SeatName) {
		for _, seat := range seats {
			names = append(names, seat.Name)
		}
		return names
	}
	for i, name := range seating.Deal(wishes, names(g.Seats), names(g.openSeats()), g.lot("seats")) {
		players[i].Seat, g.Seat(name).Player = name, players[i].ID
	}
}

func (g *game) start() {
	g.dealSeats()
	g.Stage = record.Running
	g.moveTo(g.position())
	for _, seat := range g.Seats {
		seat.Abandoned = vacant(seat) && g.alive(seat)
	}
	for _, m := range g.players() {
		m.Since = g.Phase.ID
	}
	g.openPhase(time.Time{})
	g.enter(record.Entry{Kind: record.Notice, Text: g.word("started", facts{})})
	g.w.log.Info("game started", "game", g.Name, "variant", g.Variant)
	g.sendOpening()
}

// openPhase clears the desks and starts the clock.
func (g *game) openPhase(floor time.Time) {
	for _, seat := range g.Seats {
		seat.Desk = record.Desk{}
	}
	g.dropHeld(func(h record.Held) bool {
		return h.Turn != 0 && h.Turn != g.Serial || g.w.now.Sub(h.Arrived) > heldFor
	})
	g.startClock(floor)
}

func (g *game) ordersOnFile() map[movemaker.SeatName]movemaker.Orders {
	orders := map[movemaker.SeatName]movemaker.Orders{}
	for _, seat := range g.Seats {
		if !seat.Desk.Orders.Empty() {
			orders[seat.Name] = seat.Desk.Orders
		}
	}
	return orders
}

// play plays the open phase, opens the next with a deadline not before floor,
// and sends the results with the notices.
func (g *game) play(floor time.Time, notices []string) {
	g.awaitComputers()
	turn := &record.Turn{Played: g.w.now, Turn: movemaker.Turn{
		Serial: g.Serial, Phase: g.Phase, Rules: g.Rules, Before: g.State, Orders: g.ordersOnFile(),
	}}
	played := must(g.position().Play(g.label(), turn.Orders))
	for _, seat := range g.Seats {
		if !seat.Desk.Orders.Empty() && !seat.Desk.Computed {
			seat.Missed = 0
		}
	}
	postal := g.publishPostal()
	if notice := paragraphs(notices...); notice != "" {
		g.enter(record.Entry{Kind: record.Notice, Text: notice})
	}
	g.moveTo(played.Next)
	turn.Record, turn.Report, turn.After, turn.Standing = played.Record, played.Report, g.State, g.Standing
	g.recordTurn(turn)
	g.w.log.Info("phase played", "game", g.Name, "phase", turn.Phase.ID)

	if outcome := g.decided(); outcome != nil {
		g.close(*outcome)
		g.sendResults(turn, postal, nil, nil)
		g.sendFinal()
		return
	}
	notices = append(notices, g.pauseIfDeserted(turn.Phase))
	g.openPhase(floor)
	ahead := map[movemaker.SeatName][]string{}
	for _, seat := range g.Seats {
		ahead[seat.Name] = g.followPlans(seat)
	}
	g.sendResults(turn, postal, notices, ahead)
}

// recordTurn appends a played turn to the game's history, and opens the next serial.
func (g *game) recordTurn(turn *record.Turn) {
	check(g.w.ledger.AddTurn(g.Name, turn))
	step := record.Step{Serial: turn.Serial, Phase: turn.Phase, Headline: turn.Report.Headline}
	step.LastEntry = g.enter(record.Entry{Kind: record.Results, Phase: turn.Phase.ID, Turn: turn.Serial})
	for _, seat := range turn.Standing.Seats {
		step.Scores = append(step.Scores, seat.Score)
	}
	check(g.w.ledger.PutLine(g.Name, &record.Line{Steps: append(g.line().Steps, step)}))
	if turn.Phase.Clock == movemaker.Move {
		g.LastMove = turn.Serial
	}
	g.Serial = turn.Serial + 1
}

// decided returns the outcome if the position ends the game. A practice game
// also ends when its one person is out.
func (g *game) decided() *record.Outcome {
	switch winners := g.Standing.Winners; {
	case g.Standing.Over && len(winners) == 1:
		return &record.Outcome{Ending: record.Victory, Winners: winners}
	case g.Standing.Over:
		return &record.Outcome{Ending: record.Draw, Winners: winners}
	case g.Settings.Practice && !slices.ContainsFunc(g.Seats, func(s *record.Seat) bool { return !s.Bot && g.alive(s) }):
		return &record.Outcome{Ending: record.Terminated}
	}
	return nil
}

// pauseIfDeserted pauses a game after a whole year in which no person gave
// orders, and returns the notice.
func (g *game) pauseIfDeserted(played movemaker.Phase) string {
	if g.Phase.Year == played.Year {
		return ""
	}
	deserted := !g.Attended && g.LastMove > 1
	g.Attended = false
	if !deserted {
		return ""
	}
	g.Paused = true
	notice := g.word("paused.deserted", facts{N: played.Year})
	g.enter(record.Entry{Kind: record.Notice, Text: notice})
	return notice
}
