package judge

import (
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// summaryData is the data of the wording "mail.summary".
type summaryData struct {
	Game, Title, Phase, Outcome, Measure string
	Stage                                record.Stage
	Players                              []string
	// Tables give the scores by year, in blocks narrow enough for a phone.
	Tables []yearTable
	Scores []record.Score
}

type yearTable struct {
	Years []int
	Rows  []yearRow
}

type yearRow struct {
	Seat   movemaker.SeatName
	Scores []int
}

func summary(v *visit, s command.Statement) error {
	g, err := v.askedGame(s.Args)
	if err != nil {
		return err
	}
	var outcome string
	if g.Outcome != nil {
		outcome = g.outcomeLine()
	}
	v.said = append(v.said, g.summary(v.sightOf(g), outcome))
	return nil
}

// summary leaves the outcome to the caller, who may have told it already.
func (g *game) summary(see sight, outcome string) string {
	const yearsPerTable = 8
	data := summaryData{Game: g.Name, Title: g.Title, Outcome: outcome, Stage: g.Stage, Phase: g.Phase.Name, Measure: g.Standing.Measure, Scores: g.Scores(), Players: g.roster(see)}
	for _, m := range g.Members {
		if m.Since != "" && m.Until != "" && (!g.Settings.Quiet || g.Stage == record.Over) {
			data.Players = append(data.Players, g.word("roster.former", facts{Seat: m.Seat, Who: g.person(m, see), When: string(m.Since), Until: string(m.Until)}))
		}
	}
	for years := range slices.Chunk(g.line().Years(), yearsPerTable) {
		var table yearTable
		for _, seat := range g.Seats {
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
	return g.w.words.Text("mail.summary", data)
}
