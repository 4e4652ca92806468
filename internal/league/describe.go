package league

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/roster"
	"pbem.example/judge/internal/league/standings"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// description is the data of the wording "league.list".
type description struct {
	Table        standings.Table
	Facts        facts
	Comment, URL string
	// People is for a director.
	People   []entrant
	Settings []string
	Rules    []movemaker.Option
}

type entrant struct {
	Number int
	Who    string
}

// Describe tells a member, or with nil anyone, how the league stands and is played. Only a
// director is told who is in it, and one who plays not while that would tell of a gunboat game.
func Describe(lobby *game.Game, reader *record.Member) game.Report {
	d := description{Table: tableOf(lobby, seasonOf(lobby)), Facts: factsOf(lobby), Comment: lobby.Record.Settings.Comment, URL: pageOf(lobby)}
	if reader != nil && reader.Master && (!d.Table.Hidden || reader.Impartial() && reader.Since == "") {
		for _, m := range lobby.Record.Players() {
			d.People = append(d.People, entrant{m.Number, lobby.Roster(roster.SeeAddresses).Name(m)})
		}
	}
	told := lobby.Position().Describe(lobby.Label())
	for _, clock := range record.Clocks() {
		if clock == movemaker.Move || told.AllClocks {
			d.Settings = append(d.Settings, lobby.TimetableLine(clock))
		}
	}
	d.Settings, d.Rules = append(d.Settings, lobby.UnusualSettings()...), told.UnusualRules()
	return game.Report{wording.Of("league.list", d)}
}
