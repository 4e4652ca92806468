package game

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// close ends the game.
func (g *Game) close(outcome record.Outcome) {
	outcome.At, outcome.Results, outcome.DiariesFrom = g.tx.Now, g.fates(outcome), g.Record.Entries+1
	if chronicler, ok := g.Maker().(movemaker.Chronicler); ok {
		if turns := g.Turns(); len(turns) > 0 {
			g.tx.Charge(txn.Cost(len(turns)) * txn.Millisecond)
			outcome.Chronicle = txn.Must(chronicler.Chronicle(turns, outcome.Winners))
		}
	}
	g.Record.Stage, g.Record.Paused, g.Record.Outcome, g.Record.Playing = record.Over, false, &outcome, nil
	for _, seat := range g.Record.Seats {
		seat.Desk.Draw, seat.Desk.Concede = nil, ""
	}
	g.dropHeld(func(h record.Held) bool { return h.Turn != 0 })
	g.tx.Info("game over", "game", g.Record.Name, "ending", outcome.Ending)
}

// agreedEnding names an end that the position does not force.
func agreedEnding(winners []movemaker.SeatName) record.Ending {
	switch len(winners) {
	case 0:
		return record.Terminated
	case 1:
		return record.Concession
	}
	return record.Draw
}

// endIfDecided ends a running game whose position or rules have changed so that it is over.
func (g *Game) endIfDecided() {
	if outcome := g.decided(); outcome != nil && g.Record.Stage == record.Running {
		g.close(*outcome)
		g.sendFinal()
	}
}

// OutcomeLine says how the game ended, and is empty until it has.
func (g *Game) OutcomeLine() string {
	outcome := g.Record.Outcome
	if outcome == nil {
		return ""
	}
	return g.Word(wording.Name("outcome."+outcome.Ending), wording.Facts{Names: slice.Strings(outcome.Winners)})
}

// sendFinal tells everyone how the game ended, with its summary and diaries.
func (g *Game) sendFinal() {
	outcome := g.OutcomeLine()
	g.Log(record.Entry{Kind: record.Notice, Text: outcome})
	text := slices.Concat([]string{outcome}, g.Record.Outcome.Chronicle, []string{g.membersRoster().Summary(g.Line(), "")})
	const diaryRoom = 500_000 // bytes; HISTORY has the rest
	size := 0
	for _, serial := range g.publishDiaries() {
		entry := g.EntryText(g.Entry(serial))
		if size += len(entry); size <= diaryRoom {
			text = append(text, entry)
		}
	}
	whole := wording.Paragraphs(append(text, g.Word("outcome.classic", wording.Facts{}), g.ArchiveLine(""))...)
	for _, m := range g.Record.Present() {
		g.Tell(m, g.Word("topic.over", wording.Facts{}), whole)
	}
}

// Terminate ends the game without a result.
func (a *Actor) Terminate() (Report, error) {
	if err := a.May(Masters | UntilOver); err != nil {
		return nil, err
	}
	return a.terminate()
}

func (a *Actor) terminate() (Report, error) {
	if a.lacksSecond() { // the end publishes diaries and names, and RESUME would then carry on
		return nil, NeedsSecond
	}
	a.Game.close(record.Outcome{Ending: record.Terminated})
	a.Game.sendFinal()
	return a.report("terminated", wording.Facts{}), nil
}

// fates tells how the game ended for each person who played in it. Someone who
// left and came back has the result of their last stay.
func (g *Game) fates(outcome record.Outcome) (all []record.Result) {
	r := g.Record
	for _, m := range slice.Filter(r.Members, func(m *record.Member) bool { return m.Since != "" && r.Seat(m.Seat) != nil }) {
		result := record.Result{Member: m.ID, Address: m.Addresses[0], Seat: m.Seat, Fate: r.FateOf(m, &outcome), Replacement: m.Replacement}
		result.Gone = !m.Playing || r.Computer(r.Seat(m.Seat))
		own := g.Games.Person(result.Address).Addresses
		if i := slices.IndexFunc(all, func(earlier record.Result) bool { return slices.Contains(own, earlier.Address) }); i >= 0 {
			result.Replacement = all[i].Replacement
			all = slices.Delete(all, i, i+1)
		}
		all = append(all, result)
	}
	return all
}
