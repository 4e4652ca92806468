package league

import (
	"fmt"
	"slices"
	"strconv"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/league/pairing"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// boardsPerCommit keeps a commit short, so that mail is answered in between.
const boardsPerCommit = 6

func numbers(lobby *record.Game) (all []int) {
	for _, m := range lobby.Players() {
		all = append(all, m.Number)
	}
	return all
}

// dealRound deals the next round, outside any write transaction, and returns what stores it.
// That does nothing if the deal no longer fits the league, which is then dealt again.
func dealRound(seen *game.Game, season *record.Season) func(*game.Game) {
	people, was := numbers(seen.Record), seen.Record
	round := &record.Round{}
	dealt := pairing.Deal(historyOf(was, season), fills(seen), seen.Lot(fmt.Sprint("round ", was.League.Dealing)))
	for _, seated := range dealt.Boards {
		board := &record.Board{Masked: was.Masked()}
		for seat, person := range seated {
			if board.Chairs = append(board.Chairs, record.Chair{Seat: was.Seats[seat].Name}); person != pairing.Computer {
				board.Chairs[seat].Dealt = people[person]
			}
		}
		round.Boards = append(round.Boards, board)
	}
	for _, person := range dealt.Byes {
		round.Byes = append(round.Byes, people[person])
	}
	return func(lobby *game.Game) {
		r := lobby.Record
		present := numbers(r)
		if r.Revision != was.Revision || r.Masked() != was.Masked() || slices.ContainsFunc(people, func(n int) bool { return !slices.Contains(present, n) }) {
			return
		}
		if len(round.Boards) == 0 { // people have left since it was asked for
			r.League.Dealing = 0
			tellDirectors(lobby, wording.Of("league.not_dealt", factsOf(lobby)))
			return
		}
		for _, m := range slice.Filter(r.Players(), func(m *record.Member) bool { return m.Since == "" && slices.Contains(people, m.Number) }) {
			m.Since = movemaker.PhaseID(strconv.Itoa(r.League.Dealing))
		}
		season := seasonOf(lobby)
		round.Terms, r.League.Applied, season.Rounds = new(r.Terms()), r.Settings, append(season.Rounds, round)
		txn.Check(lobby.Games.Tx.Ledger.PutSeason(r.Name, season))
	}
}

// historyOf tells what the entrants have had, as far as the deal may go by it. Anyone who
// knows the earlier rounds can tell from a deal without repeats which seats are left for a
// player. So a gunboat round looks back only so far that over half of them are, and not at
// opponents; and a round that will be revealed ignores those that are not.
func historyOf(lobby *record.Game, season *record.Season) *pairing.History {
	people, seats := numbers(lobby), record.SeatNames(lobby.Seats)
	h, index := pairing.NewHistory(len(people), len(seats)), map[int]int{}
	for i, number := range people {
		index[number] = i
	}
	for i, round := range season.Rounds {
		secret := round.Masked() && (!lobby.Masked() || !lobby.Settings.NoReveal)
		recent := !lobby.Masked() || len(season.Rounds)-i <= (len(seats)-1)/2
		for _, number := range round.Byes {
			if person, present := index[number]; present {
				h.Attended(person, true)
			}
		}
		for _, board := range round.Boards {
			var company []int
			for _, chair := range board.Chairs {
				person, present := index[chair.Dealt]
				if !present {
					continue
				}
				h.Attended(person, false)
				if seat := slices.Index(seats, string(chair.Seat)); seat >= 0 && recent && !secret {
					h.Played(person, seat)
				}
				company = append(company, person)
			}
			if !lobby.Masked() && !secret {
				h.Met(company)
			}
		}
	}
	return h
}

// openBoards starts the next few boards of the round that has been dealt. After the last, it
// tells the directors and those who have a bye.
func openBoards(lobby *game.Game) {
	r, season, f := lobby.Record, seasonOf(lobby), factsOf(lobby)
	round, opened := season.Rounds[r.League.Dealing-1], 0
	f.Round = r.League.Dealing
	notice := lobby.Words().Text(wording.Of("league.board", f))
	var names []string
	for i, board := range round.Boards {
		if board.Game == "" && opened < boardsPerCommit {
			g := openBoard(lobby, fmt.Sprintf("%s-%d-%d", r.Name, f.Round, i+1), *round.Terms, board.Chairs, notice)
			g.Record.Booked = g.Record.Booking()
			board.Game, board.Private, opened = g.Record.Name, g.Record.Settings.Private, opened+1
		}
		names = append(names, board.Game)
	}
	if !slices.Contains(names, "") {
		tellDirectors(lobby, wording.Of("league.dealt", struct {
			Facts        facts
			Byes         int
			NeverCounted bool
		}{f.naming(names), len(round.Byes), round.Terms.Settings.Gunboat && round.Terms.Settings.NoReveal}))
		for _, m := range slice.Filter(r.Players(), func(m *record.Member) bool { return slices.Contains(round.Byes, m.Number) }) {
			lobby.Tell(m, lobby.Word("topic.bye", wording.Facts{}), lobby.Words().Text(wording.Of("league.bye", f)))
		}
		round.Terms, r.League.Dealing = nil, 0
		lobby.Games.Tx.Info("round started", "league", r.Name, "round", f.Round, "boards", len(names))
	}
	txn.Check(lobby.Games.Tx.Ledger.PutSeason(r.Name, season))
}

func tellDirectors(lobby *game.Game, news wording.Message) {
	lobby.TellMasters(nil, lobby.Word("topic.round", wording.Facts{}), lobby.Words().Text(news))
}
