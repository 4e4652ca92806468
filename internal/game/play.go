package game

import (
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game/conduct"
	"pbem.example/judge/internal/game/seating"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// playCost is that of ruling on a phase and telling it, on the largest boards.
const playCost = 10 * txn.Millisecond

// startIfFull starts a forming game once every seat is spoken for.
func (g *Game) startIfFull() {
	if g.Record.Stage == record.Forming && g.Record.League == nil && !g.Record.Settings.ManualStart && g.Record.Places() == 0 {
		g.Start()
	}
}

// dealSeats gives every unseated player a seat.
func (g *Game) dealSeats() {
	players := g.Record.Unseated()
	wishes := make([]seating.Wish, len(players))
	for i, m := range players {
		rule := g.Record.Settings.Assignment
		wishes[i] = seating.Wish{Ranks: m.Preference, Random: rule == record.ByLot || rule == record.ByEither && m.Random}
	}
	nameOf := func(s *record.Seat) movemaker.SeatName { return s.Name }
	free, _ := g.unkept(nil)
	if len(free) < len(players) { // the variant has changed since seats were kept
		free = g.Record.OpenSeats()
	}
	lot := g.Lot("seats" + strings.Repeat(" again", g.Record.Redeals))
	for i, name := range seating.Deal(wishes, slice.Map(g.Record.Seats, nameOf), slice.Map(free, nameOf), lot) {
		players[i].Seat, g.Record.Seat(name).Player = name, players[i].ID
	}
}

// Start starts the game, and mails its opening below any paragraphs that lead up to it.
func (g *Game) Start(before ...string) {
	g.openFirstPhase()
	g.sendOpening(before)
}

func (g *Game) openFirstPhase() {
	g.dealSeats()
	g.Record.Stage = record.Running
	g.moveTo(g.Position())
	if _, bargains := g.Position().(movemaker.Negotiator); bargains {
		g.Record.Talk = g.Record.Revision
	}
	for _, seat := range g.Record.Seats {
		seat.Abandoned = seat.Vacant() && g.Record.Alive(seat)
	}
	for _, m := range g.Record.Players() {
		m.Since = g.Record.Phase.ID
	}
	g.openPhase(time.Time{})
	g.Log(record.Entry{Kind: record.Notice, Text: g.Word("started", wording.Facts{})})
	g.tx.Info("game started", "game", g.Record.Name, "variant", g.Record.Variant)
}

// openPhase clears the desks and starts the clock.
func (g *Game) openPhase(floor time.Time) {
	for _, seat := range g.Record.Seats {
		seat.Desk = record.Desk{}
	}
	g.dropHeld(func(h record.Held) bool {
		return h.Turn != 0 && h.Turn != g.Record.Serial || g.tx.Now.Sub(h.Arrived) > heldFor
	})
	g.Record.Playing, g.Record.Proposals = nil, nil
	g.startClock(floor)
}

func (g *Game) ordersOnFile() map[movemaker.SeatName]movemaker.Orders {
	orders := map[movemaker.SeatName]movemaker.Orders{}
	for _, seat := range g.Record.Seats {
		if !seat.Desk.Orders.Empty() {
			orders[seat.Name] = seat.Desk.Orders
		}
	}
	return orders
}

// play plays the open phase, opens the next with a deadline not before floor,
// and sends the results with the notices. If computers have yet to think, which they
// do in no job, it only notes that this is to be done.
func (g *Game) play(floor time.Time, notices []string) {
	if slices.ContainsFunc(g.Record.Seats, g.thinks) {
		g.Record.Playing = &record.Playing{Since: g.tx.At, Floor: floor, Notices: notices}
		return
	}
	g.tx.Charge(playCost)
	turn := &record.Turn{Played: g.tx.Now, Attendance: conduct.Attendance(g.Record), Turn: movemaker.Turn{
		Serial: g.Record.Serial, Phase: g.Record.Phase, Rules: g.Record.Rules, Before: g.Record.State, Orders: g.ordersOnFile(),
	}}
	played := txn.Must(g.Position().Play(g.Label(), turn.Orders))
	for _, seat := range g.Record.Seats {
		if !seat.Desk.Orders.Empty() && !seat.Desk.Computed {
			seat.Missed = 0
		}
	}
	postal := g.publishPostal()
	if notice := wording.Paragraphs(notices...); notice != "" {
		g.Log(record.Entry{Kind: record.Notice, Text: notice})
	}
	g.moveTo(played.Next)
	turn.Record, turn.Report, turn.After, turn.Standing = played.Record, played.Report, g.Record.State, g.Record.Standing
	g.recordTurn(turn)
	g.tx.Info("phase played", "game", g.Record.Name, "phase", turn.Phase.ID)

	if g.Record.Settings.Course {
		g.passLesson(turn.Report)
		return
	}
	if outcome := g.decided(); outcome != nil {
		g.close(*outcome)
		g.sendResults(turn, postal, nil, nil)
		g.sendFinal()
		return
	}
	notices = append(notices, g.pauseIfDeserted(turn.Phase))
	own := map[record.MemberID][]string{}
	for _, m := range g.Record.Present() {
		own[m.ID] = g.lapsedLines(m, turn)
	}
	g.openPhase(floor)
	for _, seat := range g.Record.Seats {
		own[seat.Player] = append(own[seat.Player], g.followPlans(seat)...)
	}
	g.sendResults(turn, postal, notices, own)
}

// recordTurn appends a played turn to the game's history, and opens the next serial.
func (g *Game) recordTurn(turn *record.Turn) {
	txn.Check(g.tx.Ledger.AddTurn(g.Record.Name, turn))
	step := record.Step{Serial: turn.Serial, Phase: turn.Phase, Headline: turn.Report.Headline}
	g.noteAttendance(&step, turn)
	step.LastEntry = g.Log(record.Entry{Kind: record.Results, Phase: turn.Phase.ID, Turn: turn.Serial})
	for _, seat := range turn.Standing.Seats {
		step.Scores = append(step.Scores, seat.Score)
	}
	txn.Check(g.tx.Ledger.PutLine(g.Record.Name, &record.Line{Steps: append(g.Line().Steps, step)}))
	if turn.Phase.Clock == movemaker.Move {
		g.Record.LastMove = turn.Serial
	}
	g.Record.Serial = turn.Serial + 1
}

// noteAttendance puts into a turn's step what records need, so that they read no turn.
// The desks are still those of the turn.
func (g *Game) noteAttendance(step *record.Step, turn *record.Turn) {
	step.Played = turn.Played
	step.Computed = slices.ContainsFunc(g.Record.Seats, func(s *record.Seat) bool { return s.Desk.Computed })
	for _, each := range turn.Attendance {
		switch m := g.Record.Member(each.Member); each.Timeliness {
		case record.InTime:
			step.Punctual, m.Confirmed = append(step.Punctual, m.ID), m.Confirmed || !m.Unproven
		case record.Late:
			step.Tardy, m.Confirmed = append(step.Tardy, m.ID), m.Confirmed || !m.Unproven
		case record.Missed:
			step.Tardy = append(step.Tardy, m.ID)
		}
	}
}

// decided returns the outcome if the position ends the game. A practice game
// also ends when its one person is out.
func (g *Game) decided() *record.Outcome {
	switch winners := g.Record.Standing.Winners; {
	case g.Record.Standing.Over && len(winners) == 1:
		return &record.Outcome{Ending: record.Victory, Winners: winners}
	case g.Record.Standing.Over:
		return &record.Outcome{Ending: record.Draw, Winners: winners}
	case g.Record.Settings.Practice && !slices.ContainsFunc(g.Record.Seats, func(s *record.Seat) bool { return !s.Bot && g.Record.Alive(s) }):
		return &record.Outcome{Ending: record.Terminated}
	}
	return nil
}

// pauseIfDeserted pauses a game after a whole year in which no person gave
// orders, and returns the notice.
func (g *Game) pauseIfDeserted(played movemaker.Phase) string {
	if g.Record.Phase.Year == played.Year {
		return ""
	}
	deserted := !g.Record.Attended && g.Record.LastMove > 1
	g.Record.Attended = false
	if !deserted {
		return ""
	}
	g.Record.Paused = true
	notice := g.Word("paused.deserted", wording.Facts{N: played.Year})
	g.Log(record.Entry{Kind: record.Notice, Text: notice})
	return notice
}
