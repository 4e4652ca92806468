package game

import (
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Sight is how much of the people in a game a reader may see.
type Sight int

// What a reader may see, from the least.
const (
	SeeNobody Sight = iota
	SeeNames
	SeeAddresses
)

// membersSight is what every member of a game may see.
func (g *Game) membersSight() Sight {
	if g.Record.Masked() {
		return SeeNobody
	}
	return SeeAddresses
}

// ShowsPlayersTo reports whether a member may be shown who plays what. A master
// who is shown that in a gunboat game can no longer take a seat.
func (g *Game) ShowsPlayersTo(m *record.Member) bool {
	// Once the game is over, it costs a player nothing to give up their seat.
	entitled := m.Impartial() && (m.Since == "" || g.Record.Stage != record.Over)
	if g.Record.Masked() && entitled && slices.ContainsFunc(g.Record.Seats, func(s *record.Seat) bool { return s.Player != 0 }) {
		g.ShowSecretsTo(m)
	}
	return !g.Record.Masked() || entitled
}

// ShowSecretsTo bars a member from ever taking a seat. Where a master plays or has played,
// the one who looks may be that player at another address, so all are told, once a phase.
func (g *Game) ShowSecretsTo(m *record.Member) {
	m.Sighted = true
	partial := slices.ContainsFunc(g.Record.Masters(), func(m *record.Member) bool { return !m.Rival && (m.Playing || m.Since != "") })
	told := txn.Quota{Key: fmt.Sprint("secrets seen ", g.Record.Name, " ", g.Record.Serial), Limit: 1, Period: MaxSpan}
	if partial && g.Record.Stage != record.Over && g.tx.Spend(told) == 0 {
		g.announce(m, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("secrets_seen", struct{}{})))
	}
}

// Role names a member without giving their identity away.
func (g *Game) Role(m *record.Member) string {
	switch {
	case m.Left:
		return g.Word("role.left", wording.Facts{})
	case m.Invited:
		return g.Word("role.invited", wording.Facts{})
	case m.Playing && m.Seat != "":
		return string(m.Seat)
	case m.Master && g.Record.League != nil:
		return g.Word("role.director", wording.Facts{})
	case m.Master:
		return g.Word("role.master", wording.Facts{})
	case m.Playing:
		return g.Word("role.player", wording.Facts{})
	}
	return g.Word("role.observer", wording.Facts{})
}

// Person names a member as far as the reader may see them.
func (g *Game) Person(m *record.Member, see Sight) string {
	var f wording.Facts
	// Some mail programs give the address as the name.
	if see >= SeeNames && !strings.Contains(m.Name, "@") {
		f.Who = m.Name
	}
	if see == SeeAddresses && !m.Addresses[0].IsAlias() {
		f.Names = slice.Strings(m.Addresses)
	}
	return g.Word("person", f)
}

// Holder says who has a seat. With quiet, it does not say whether that is abandoned.
func (g *Game) Holder(seat *record.Seat, see Sight, quiet bool) string {
	var f wording.Facts
	if m := g.Record.Member(seat.Player); m != nil {
		f.Who = g.Person(m, see)
	}
	switch {
	case seat.Bot:
		return g.Word("holder.computer", wording.Facts{Text: string(seat.Style)})
	case seat.Dummy:
		return g.Word("holder.dummy", f)
	case g.Record.Computer(seat):
		return g.Word("holder.standin", f)
	case quiet && g.Record.Stage == record.Running && f.Who == "":
		return g.Word("person", f)
	case seat.Vacant() || seat.Abandoned && !quiet:
		f.Yes = seat.Disorder
		return g.Word("holder.open", f)
	}
	return f.Who
}

// Roster says who holds each seat.
func (g *Game) Roster(see Sight) (lines []string) {
	for _, seat := range g.Record.Seats {
		lines = append(lines, g.Word("roster", wording.Facts{Seat: seat.Name, Who: g.Holder(seat, see, g.Record.Settings.Quiet)}))
	}
	return lines
}

// Bystanders names the people without a seat. A master who plays is hidden
// wherever players are.
func (g *Game) Bystanders(see Sight, observers bool) (lines []string) {
	for _, m := range g.Record.Present() {
		switch {
		case see == SeeNobody && m.Impartial() && m.Since == "":
			lines = append(lines, g.Word("bystander.master", wording.Facts{Who: g.Person(m, SeeNames)}))
		case m.Master:
			lines = append(lines, g.Word("bystander.master", wording.Facts{Who: g.Person(m, see), Yes: m.Playing && (see != SeeNobody || !m.Rival)}))
		}
		switch {
		case m.Playing && m.Seat == "" && g.Record.League == nil:
			lines = append(lines, g.Word("bystander.waiting", wording.Facts{Who: g.Person(m, see)}))
		case observers && m.Observer():
			lines = append(lines, g.Word("bystander.observer", wording.Facts{Who: g.Person(m, see)}))
		}
	}
	return lines
}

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

// Summary leaves the outcome to the caller, who may have told it already.
func (g *Game) Summary(see Sight, outcome string) string {
	const yearsPerTable = 8
	data := summaryData{Game: g.Record.Name, Title: g.Record.Title, Outcome: outcome, Stage: g.Record.Stage, Phase: g.Record.Phase.Name, Measure: g.Record.Standing.Measure, Scores: g.Record.Scores(), Players: g.Roster(see)}
	for _, m := range g.Record.Members {
		if m.Since != "" && m.Until != "" && (!g.Record.Settings.Quiet || g.Record.Stage == record.Over) {
			data.Players = append(data.Players, g.Word("roster.former", wording.Facts{Seat: m.Seat, Who: g.Person(m, see), When: string(m.Since), Until: string(m.Until)}))
		}
	}
	for years := range slices.Chunk(g.Line().Years(), yearsPerTable) {
		var table yearTable
		for _, seat := range g.Record.Seats {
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
	return g.service.Words.Set.Text("mail.summary", data)
}
