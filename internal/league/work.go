package league

import (
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/rating"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Work takes one short step of what games and leagues have left for the background, and
// reports whether there was one. What is left is in the store, and so survives a restart.
func Work(s *game.Service, now time.Time) (did bool, err error) {
	var (
		name string
		step func(*game.Game)
	)
	fault := s.View(func(gs *game.Games) {
		if name, step = first(gs, record.Unbooked), book; name != "" {
			return
		}
		if name = first(gs, record.Unsettled); name != "" {
			step = nextStep(gs.Peek(name))
		}
	})
	if name == "" {
		return false, fault
	}
	return true, s.Change(name, now, func(g *game.Game) {
		txn.Check(fault)
		step(g)
	})
}

func first(gs *game.Games, tag store.Tag) string {
	for name := range gs.Tx.Store.Tagged(tag) {
		return name
	}
	return ""
}

// nextStep does the slow part of a lobby's next step, and returns the rest.
func nextStep(lobby *game.Game) func(*game.Game) {
	switch season, dealing := seasonOf(lobby), lobby.Record.League.Dealing; {
	case dealing == 0:
		return passSettingsOn
	case dealing > len(season.Rounds):
		return dealRound(lobby, season)
	}
	return openBoards
}

// passSettingsOn changes the boards under way as the league's settings have changed.
func passSettingsOn(lobby *game.Game) {
	r := lobby.Record
	for _, round := range seasonOf(lobby).Rounds {
		for _, board := range round.Open() {
			if board.Game != "" {
				follow(lobby.Games.Open(board.Game), r.League.Applied, r.Settings)
			}
		}
	}
	r.League.Applied = r.Settings
}

// book brings the ratings, and a board's league, up to date with a game.
func book(g *game.Game) {
	r := g.Record
	r.Booked = r.Booking()
	if rating.Book(g); r.BoardOf == "" {
		return
	}
	lobby := g.Games.Peek(r.BoardOf)
	season, f := seasonOf(lobby), factsOf(lobby)
	for i, round := range season.Rounds {
		at := slices.IndexFunc(round.Boards, func(b *record.Board) bool { return b.Game == r.Name })
		if at < 0 {
			continue
		}
		board, before := round.Boards[at], *round.Boards[at]
		noteResult(board, g, lobby)
		if len(round.Open()) == 0 && (!before.Over || !slices.Equal(before.Finish, board.Finish)) {
			round.Ends++
			f.Round, f.More = i+1, round.Ends-1
			mailStandings(lobby, season, "topic.standings", wording.Of("league.round_over", f))
		}
	}
	txn.Check(g.Games.Tx.Ledger.PutSeason(r.BoardOf, season))
}

func noteResult(board *record.Board, g, lobby *game.Game) {
	r := g.Record
	board.Masked, board.Private, board.Over, board.Finish = r.Masked(), r.Settings.Private, r.Stage == record.Over, nil
	if !board.Over || len(r.Outcome.Winners) == 0 {
		return
	}
	steps := g.Line().Steps
	// The chairs follow the seats, in case the board was set to another variant before its start.
	dealt := board.Chairs
	board.Chairs = nil
	for i, seat := range r.Standing.Seats {
		chair, placing := record.Chair{Seat: seat.Seat}, record.Placing{Centres: seat.Score, Winner: slices.Contains(r.Outcome.Winners, seat.Seat)}
		if j := slices.IndexFunc(dealt, func(c record.Chair) bool { return c.Seat == seat.Seat }); j >= 0 {
			chair.Dealt = dealt[j].Dealt
		}
		for turn, step := range steps {
			if seat.Score == 0 && step.Scores[i] > 0 {
				placing.Lasted = turn + 1
			}
		}
		for _, result := range r.Outcome.Results {
			if result.Seat == seat.Seat && !result.Gone {
				chair.Holder = numberOf(lobby, r.Member(result.Member))
			}
		}
		board.Chairs, board.Finish = append(board.Chairs, chair), append(board.Finish, placing)
	}
}

// numberOf finds the entrant who is a member of a board, or returns 0.
func numberOf(lobby *game.Game, m *record.Member) int {
	if m.Number != 0 {
		return m.Number
	}
	own := lobby.Games.Person(m.Addresses[0]).Addresses
	for _, entrant := range lobby.Record.Members {
		if entrant.Number != 0 && slices.ContainsFunc(own, entrant.Has) {
			return entrant.Number
		}
	}
	return 0
}
