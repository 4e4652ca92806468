// Package club has the mail commands of leagues, records and rematches, and fits the other
// commands to a league. Like those, a handler reads its arguments, calls an operation, and
// words the answer.
package club

import (
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/parser/command"
)

type (
	request   = inbound.Request
	statement = command.Statement
	row       = inbound.Row
	reads     = intent.Command
)

// Topic is the page of HELP that has these commands.
const Topic inbound.Topic = "leagues"

func does(names string, run inbound.Handler) inbound.Forms { return inbound.Forms{}.Or(names, run) }

// Rows lists the commands. NEW LEAGUE reads its arguments as CREATE does, and so is handed in.
func Rows(newLeague inbound.Handler) []inbound.Row {
	const arranging = game.Setters | game.UntilOver
	setting, asking := reads{Args: 5}, func(args int) reads { return reads{Args: args, Meant: outsideChat} }
	rows := []row{
		{ID: "new_league", Forms: does("NEW LEAGUE", newLeague), Reads: reads{Kind: intent.Creation, Args: 6, Meant: meantAsNewLeague}, Stops: true},
		{ID: "start_round", Forms: does("START ROUND|START NEXT ROUND|START THE NEXT ROUND", startRound), Reads: asking(3)},
		{ID: "scoring", Forms: does("SET SCORING", setScoring), Reads: setting},
		{ID: "best", Forms: does("SET BEST", setBest).Or("SET NO BEST", directing(func(a *game.Actor) (game.Report, error) { return league.SetBest(a, 0) })), Reads: setting},
		{ID: "byes", Forms: does("SET BYES|SET NO BOTS", directing(league.SetByes))},
		{ID: "standings", Forms: does("STANDINGS", standings), Reads: asking(2)},
		{ID: "end_league", Forms: does("END LEAGUE", directing(league.End)), Reads: asking(0)},
		{ID: "record", Forms: does("RECORD|MY RECORD|GET DEDICATION|INFO PLAYER", ownRecord), Reads: reads{Args: 1, Meant: meantAsRecord}, OfAddress: true},
		{ID: "min_reliability", Forms: does("SET MIN RELIABILITY|SET MINIMUM RELIABILITY", setBar(game.MinReliability, percentage)).Or("SET ONTIMERAT", setBar(game.MinReliability, ratio)), Reads: setting, Right: arranging, Effect: inbound.Masters},
		{ID: "min_staying", Forms: does("SET MAX DROPOUTS", setBar(game.MinStaying, restOf(percentage))).Or("SET RESRAT", setBar(game.MinStaying, restOf(ratio))), Reads: setting, Right: arranging, Effect: inbound.Masters},
		{ID: "rated", Forms: does("SET RATED|SET RATE", setUnrated(false)).Or("SET UNRATED|SET NO RATE", setUnrated(true)), Right: game.Unrated.Right, Effect: inbound.Masters},
		{ID: "rematch", Forms: does("REMATCH", rematch), Reads: asking(1), Warning: "second.rematch"},
		{ID: "disown", Forms: does("DISOWN", disown), Reads: asking(1), OfAddress: true},
		{ID: "forget_me", Forms: does("FORGET ME", forgetMe), Reads: asking(0), OfAddress: true},
	}
	for i := range rows {
		rows[i].Topic = Topic
	}
	return append(rows, row{Forms: does("SET DEDICATION", setDedication), Reads: setting})
}

func inCapitals(s statement) bool {
	first := phrase.FirstWord(s.Line)
	return first == strings.ToUpper(first)
}

// outsideChat keeps a player's "Rematch tomorrow?" or "Standings schmandings" from being refused.
func outsideChat(r intent.Reader, s statement) bool {
	return inCapitals(s) || !r.Context.Writer().MayOrder || s.Args == "" || r.NamesGame(s.Args)
}

// meantAsNewLeague tells the command from "New league soon?".
func meantAsNewLeague(r intent.Reader, s statement) bool {
	return r.Context.Writer().Game == "" || inCapitals(s) && intent.MeantAsEntry(r, s)
}

// meantAsRecord tells the command from "Record time!".
func meantAsRecord(_ intent.Reader, s statement) bool {
	return s.Args == "" || inCapitals(s) || strings.Contains(s.Args, "@") || s.Name != "RECORD"
}
