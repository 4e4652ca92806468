package game

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/game/tally"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

func (a *Actor) mayVote() error {
	if err := a.May(Players | WhileRunning); err != nil || a.Game.Record.Alive(a.Seat()) {
		return err
	}
	return a.Game.Refuse(Eliminated, wording.Facts{})
}

// checkDraw refuses a draw that the game does not allow.
func (g *Game) checkDraw(draw []movemaker.SeatName) error {
	switch all := g.Record.SurvivorNames(); {
	case slices.ContainsFunc(draw, func(name movemaker.SeatName) bool { return !slices.Contains(all, name) }):
		return g.Refuse(NotSurvivors, wording.Facts{Names: slice.Strings(all)})
	case !g.Record.Settings.NoDIAS && !slices.Equal(draw, all):
		return g.Refuse(DrawIncludesAll, wording.Facts{})
	}
	return nil
}

// VoteDraw votes for a draw among some survivors, in the order of their seats.
func (a *Actor) VoteDraw(draw []movemaker.SeatName) (Report, error) {
	r := a.Game.Record
	if err := cmp.Or(a.mayVote(), a.Game.checkDraw(draw)); err != nil {
		return nil, err
	}
	a.Seat().Desk.Draw = draw
	return a.report("vote.draw", wording.Facts{Names: slice.Strings(draw), Yes: !r.Settings.NoDIAS}), nil
}

// WithdrawDraw takes back a vote for a draw.
func (a *Actor) WithdrawDraw() (Report, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return nil, err
	}
	a.Seat().Desk.Draw = nil
	return a.report("vote.no_draw", wording.Facts{}), nil
}

// Concede votes to hand the game to a leader.
func (a *Actor) Concede(to *record.Seat) (Report, error) {
	r := a.Game.Record
	best := slices.MaxFunc(r.Standing.Seats, func(a, b movemaker.SeatStanding) int { return cmp.Compare(a.Score, b.Score) }).Score
	leaders := slice.Filter(r.Survivors(), func(s *record.Seat) bool { return r.Standing.Of(s.Name).Score == best })
	switch err := a.mayVote(); {
	case err != nil:
		return nil, err
	case r.Settings.NoConcessions || r.Settings.NoDIAS:
		return a.refuse(NoConcessions, wording.Facts{Yes: !r.Settings.NoConcessions})
	case !slices.Contains(leaders, to) || to == a.Seat():
		return a.refuse(NotTheLeader, wording.Facts{Names: record.SeatNames(leaders)})
	}
	a.Seat().Desk.Concede = to.Name
	return a.report("vote.concede", wording.Facts{Seat: to.Name}), nil
}

// WithdrawConcession takes back a vote to concede.
func (a *Actor) WithdrawConcession() (Report, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return nil, err
	}
	a.Seat().Desk.Concede = ""
	return a.report("vote.no_concede", wording.Facts{}), nil
}

// countVotes ends the game the moment that all agree.
func (g *Game) countVotes() {
	if g.Record.Stage != record.Running {
		return
	}
	if winners := tally.Winners(g.Record); winners != nil {
		g.close(record.Outcome{Ending: agreedEnding(winners), Winners: winners})
		g.sendFinal()
	}
}
