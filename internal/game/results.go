package game

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// ClassicHeader is the "::" line that mapping tools look for. They take one word for the variant.
func (g *Game) ClassicHeader() string {
	return g.Word("classic.judge", wording.Facts{Who: g.service.Config.Code, Text: strings.Join(strings.Fields(g.Record.Title), "_"), Yes: g.Record.Settings.Gunboat})
}

// ClassicLines go above and below a listing.
func (g *Game) ClassicLines() (header, closing string) {
	if g.Record.Stage != record.Running || g.Record.Paused {
		return g.ClassicHeader(), ""
	}
	f := wording.Facts{Text: string(g.Record.Phase.ID), When: g.Record.Timing.Deadline.In(g.Record.Zone()).Format(wording.ClassicTime)}
	return g.ClassicHeader() + "\n" + g.Word("classic.deadline", f), g.Word("classic.closing", f)
}

// prospects tells a member what they owe, by when, and what they have.
func (g *Game) prospects(m *record.Member) []string {
	seat := g.Record.SeatOf(m)
	switch {
	case g.Record.Stage != record.Running:
		return nil
	case seat == nil:
		return []string{g.Word("next", wording.Facts{}), g.DeadlineLine(m)}
	case !g.Record.Alive(seat):
		return []string{g.Word("eliminated", wording.Facts{Seat: seat.Name}), g.DeadlineLine(m)}
	}
	sheet := g.Sheet(seat)
	owed := g.Word("owed.nothing", wording.Facts{Yes: g.Record.Owes(seat)})
	if g.Record.Owes(seat) && !sheet.Complete {
		owed = g.owedLine(sheet)
	} else if seat.Desk.Asked {
		owed = ""
	}
	return []string{owed, g.DeadlineLine(m), g.HeldLine(m), sheet.Holdings}
}

// sendResults reports a turn to every member, with the notices for all and what
// became of each member's held mail and orders sent ahead.
func (g *Game) sendResults(turn *record.Turn, postal []int, notices []string, told map[record.MemberID][]string) {
	ref := record.ResultsRef{Serial: turn.Serial, Postal: postal, URL: g.archiveURL(turn.Phase.ID)}
	ref.Header, ref.Closing = g.ClassicLines()
	subject := g.Subject(g.Word("topic.results", wording.Facts{Text: string(turn.Phase.ID)}))
	for _, m := range g.Record.Present() {
		own := ref
		if seat := g.Record.SeatOf(m); seat != nil {
			own.Seat, own.Warning = seat.Name, g.missedWarning(seat, turn)
		}
		if m.Monitor {
			own.Postal = nil
		}
		q := record.Queued{
			Subject: subject, Results: &own, HTML: !m.TextOnly,
			Heading: g.Word("heading", wording.Facts{Who: g.Role(m), Phase: turn.Phase.Name, Text: g.Word("topic.played", wording.Facts{}), Yes: true}),
			Text:    wording.Paragraphs(slices.Concat(notices, told[m.ID], g.prospects(m))...),
		}
		if q.HTML {
			q.Picture = g.PictureOf(turn.Serial)
		}
		g.mailResults(m, q)
	}
}

// sendOpening mails everyone the opening position and the first deadline.
func (g *Game) sendOpening(before []string) {
	description := g.Position().Describe(g.Label())
	header, closing := g.ClassicLines()
	roster := g.Word("whogame", wording.Facts{Names: g.membersRoster().Seats()})
	for _, m := range g.Record.Present() {
		welcome := []string{g.Word("opening", wording.Facts{Seat: m.Seat, Text: g.Record.Title, Yes: g.Record.Settings.Practice}), description.Premise}
		details := wording.Paragraphs(append(g.introduction(m, description), roster)...)
		if m.Playing {
			details = wording.Paragraphs(description.Primer, details)
		}
		q := g.Draft(m, g.Word("topic.opening", wording.Facts{}), slices.Concat(before, []string{g.TwinLine(m), g.passwordLine(m)}, welcome, g.prospects(m), []string{details})...)
		q.BelowPicture = strings.Count(details, "\n\n") + 1
		q.Subject = g.Subject(g.Word("topic.opening_subject", wording.Facts{Text: string(g.Record.Phase.ID)}))
		q.Listing, q.HTML = wording.Paragraphs(header, description.Listing, closing), !m.TextOnly
		if q.HTML {
			q.Picture = g.PictureNow()
		}
		g.mailResults(m, q)
	}
}

// PictureOf names the picture of a played turn, or is nil in a game without any.
func (g *Game) PictureOf(serial int) *record.PictureRef {
	if _, ok := g.Maker().(movemaker.Painter); !ok {
		return nil
	}
	return &record.PictureRef{Game: g.Record.Name, Serial: serial, Played: true}
}

// PictureNow is [Game.PictureOf] for the position now.
func (g *Game) PictureNow() *record.PictureRef {
	picture := g.PictureOf(g.Record.Serial)
	if picture != nil {
		picture.Played = false
	}
	return picture
}

// EntryTitle says what a broadcast or a diary entry is.
func (g *Game) EntryTitle(e *record.Entry) string {
	return g.Word(wording.Name("entry."+e.Kind), wording.Facts{Who: e.From, Phase: string(e.Phase)})
}

// EntryText gives a broadcast or a diary entry under its title.
func (g *Game) EntryText(e *record.Entry) string {
	return g.EntryTitle(e) + ":\n" + wording.Indent(e.Text)
}

// ordersURL is the page on which a member gives the orders that they owe, if there is one.
func (g *Game) ordersURL(m *record.Member) string {
	if seat := g.Record.SeatOf(m); g.service.Config.PlayURL == "" || g.Record.Stage != record.Running || seat == nil || !g.Record.Owes(seat) {
		return ""
	}
	return g.service.Config.PlayURL + "/games/" + g.Record.Name + "/orders"
}

// ArchiveLine points to a public game's page, or that of one of its turns.
func (g *Game) ArchiveLine(phase movemaker.PhaseID) string {
	if url := g.archiveURL(phase); url != "" {
		return g.Word("archive", wording.Facts{Text: url})
	}
	return ""
}

func (g *Game) archiveURL(phase movemaker.PhaseID) string {
	if g.service.Config.ArchiveURL == "" || g.Record.Settings.Private {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(g.service.Config.ArchiveURL, "/")+"/games/"+g.Record.Name+"/"+string(phase), "/")
}
