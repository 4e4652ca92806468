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
	v.said = append(v.said, g.summary(v.sightOf(g)))
	return nil
}

func (g *game) summary(see sight) string {
	const yearsPerTable = 8
	data := summaryData{Game: g.Name, Title: g.Title, Phase: g.Phase.Name, Measure: g.Standing.Measure, Scores: g.Scores(), Players: g.roster(see)}
	if g.Outcome != nil {
		data.Outcome = g.outcomeLine()
	}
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
