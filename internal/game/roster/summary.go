package roster

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/scoring"
	"pbem.example/judge/internal/wording"
)

// summaryData is the data of the wording "mail.summary".
type summaryData struct {
	Game, Title, Phase, Outcome, Measure string
	Stage                                record.Stage
	Players                              []string
	// Tables give the scores by year, in blocks narrow enough for a phone.
	Tables []yearTable
	Scores []scoring.Share
}

type yearTable struct {
	Years []int
	Rows  []yearRow
}

type yearRow struct {
	Seat   movemaker.SeatName
	Scores []int
}

// Summary leaves the outcome to the caller, who may have told it already.
func (r Roster) Summary(line *record.Line, outcome string) string {
	const yearsPerTable = 8
	data := summaryData{Game: r.Game.Name, Title: r.Game.Title, Outcome: outcome, Stage: r.Game.Stage, Phase: r.Game.Phase.Name, Measure: r.Game.Standing.Measure, Scores: scoring.Shares(r.Game), Players: r.Seats()}
	for _, m := range r.Game.Members {
		if m.Since != "" && m.Until != "" && (!r.Game.Settings.Quiet || r.Game.Stage == record.Over) {
			data.Players = append(data.Players, r.Words.Word("roster.former", wording.Facts{Seat: m.Seat, Who: r.Name(m), When: string(m.Since), Until: string(m.Until)}))
		}
	}
	for years := range slices.Chunk(line.Years(), yearsPerTable) {
		var table yearTable
		for _, seat := range r.Game.Seats {
			table.Rows = append(table.Rows, yearRow{Seat: seat.Name})
		}
		for _, step := range years {
			table.Years = append(table.Years, step.Phase.Year)
			for i, score := range step.Scores {
				table.Rows[i].Scores = append(table.Rows[i].Scores, score)
			}
		}
		data.Tables = append(data.Tables, table)
	}
	return r.Words.Set.Text("mail.summary", data)
}
