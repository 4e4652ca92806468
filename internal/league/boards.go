package league

import (
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// openBoard starts a board of a league, under a name if that is free, and mails its
// opening below a notice. A seat whose entrant has left since the deal is open to a takeover.
func openBoard(lobby *game.Game, name string, terms record.Terms, chairs []record.Chair, notice string) *game.Game {
	board, enrolled := lobby.Games.NewOn(lobby.Games.FreeName(name, "board"), terms), map[*record.Member]*record.Member{}
	board.Record.BoardOf = lobby.Record.Name
	for _, director := range lobby.Record.Masters() {
		m := board.Enrol(director)
		m.Master, m.Rival, enrolled[director] = true, director.Playing || director.Since != "", m
	}
	entrants := lobby.Record.Players()
	for _, chair := range chairs {
		seat := board.Record.Seat(chair.Seat)
		if chair.Dealt == 0 {
			seat.Bot, seat.Style = true, lobby.Record.League.Style
		} else if i := slices.IndexFunc(entrants, func(m *record.Member) bool { return m.Number == chair.Dealt }); i >= 0 {
			m := enrolled[entrants[i]]
			if m == nil {
				m = board.Enrol(entrants[i])
			}
			m.Playing, m.Seat, m.Number, seat.Player = true, seat.Name, chair.Dealt, m.ID
		}
	}
	if !terms.Settings.ManualStart {
		board.Start(notice)
	} else {
		board.Announce(nil, board.Word("topic.notice", wording.Facts{}), notice, board.Word("league.board_waits", wording.Facts{}))
	}
	return board
}

// follow makes on a board the changes that were made to its league's settings, as far as
// its master could make them alone.
func follow(board *game.Game, before, after record.Settings) {
	masters := board.Record.Masters()
	if len(masters) == 0 {
		return
	}
	a, tables := board.As(masters[0]), map[movemaker.Clock]record.Timetable{}
	a.TakeChanges(before, after)
	for _, clock := range record.Clocks() {
		if *before.Timetable(clock) != *after.Timetable(clock) {
			tables[clock] = *after.Timetable(clock)
		}
	}
	// What is refused waits for the next round, as the director has been told.
	if len(tables) > 0 {
		_, _ = a.SetTimetables(tables)
	}
	if !before.Start.Equal(after.Start) {
		_, _ = a.SetStart(after.Start)
	}
	if before.Comment != after.Comment {
		_, _ = a.SetComment(after.Comment)
	}
	if before.Word != after.Word {
		board.Record.Settings.Word = after.Word
	}
	followList(a, game.Allowed, before.Allow, after.Allow)
	followList(a, game.Denied, before.Deny, after.Deny)
	a.Finish()
}

func followList(a *game.Actor, which game.EntryList, before, after []record.Address) {
	if added := slice.Filter(after, func(address record.Address) bool { return !slices.Contains(before, address) }); len(added) > 0 {
		_, _ = a.SetListed(which, added, true)
	}
	if dropped := slice.Filter(before, func(address record.Address) bool { return !slices.Contains(after, address) }); len(dropped) > 0 {
		_, _ = a.SetListed(which, dropped, false)
	}
}
