package judge

import (
	"slices"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A resultsRef stands in a queued mail for the turn that it reports, which is
// stored once however many read it. It is part of the stored format.
type resultsRef struct {
	Serial int                `json:"serial"`
	Seat   movemaker.SeatName `json:"seat,omitempty"`
	// Header and Closing are the judge's lines above and below the listing.
	Header  string `json:"header"`
	Closing string `json:"closing,omitempty"`
	// Warning is for this reader alone, and stands above the story.
	Warning string `json:"warning,omitempty"`
	Postal  []int  `json:"postal,omitempty"`
	URL     string `json:"url,omitempty"`
}

// classicHeader is the "::" line that mapping tools look for.
func (g *game) classicHeader() string {
	return g.word("classic.judge", facts{Who: g.w.config.Code, Text: g.Title, Yes: g.Settings.Gunboat})
}

// classicLines go above and below a listing.
func (g *game) classicLines() (header, closing string) {
	if g.Stage != record.Running || g.Paused {
		return g.classicHeader(), ""
	}
	f := facts{Text: string(g.Phase.ID), When: g.Timing.Deadline.In(g.Zone()).Format(classicTime)}
	return g.classicHeader() + "\n" + g.word("classic.deadline", f), g.word("classic.closing", f)
}

// prospects tells a member what they have, what they owe, and by when.
func (g *game) prospects(m *record.Member) []string {
	seat := g.seatOf(m)
	switch {
	case g.Stage != record.Running:
		return nil
	case seat == nil:
		return []string{g.word("next", facts{}), g.deadlineLine(m)}
	case !g.alive(seat):
		return []string{g.word("eliminated", facts{Seat: seat.Name}), g.deadlineLine(m)}
	}
	sheet := g.sheet(seat)
	owed := g.word("owed.nothing", facts{Yes: g.owes(seat)})
	if g.owes(seat) && !sheet.Complete {
		owed = g.owedLine(sheet)
	}
	return []string{sheet.Holdings, owed, g.deadlineLine(m), g.heldLine(m)}
}

// sendResults reports a turn to every member, with the notices for all and what
// became of each seat's orders sent ahead.
func (g *game) sendResults(turn *record.Turn, postal []int, notices []string, ahead map[movemaker.SeatName][]string) {
	ref := resultsRef{Serial: turn.Serial, Postal: postal, URL: g.w.archiveURL(g, turn.Phase.ID)}
	ref.Header, ref.Closing = g.classicLines()
	subject := g.subject(g.word("topic.results", facts{Text: string(turn.Phase.ID)}))
	for _, m := range g.present() {
		own := ref
		if seat := g.seatOf(m); seat != nil {
			own.Seat, own.Warning = seat.Name, g.missedWarning(seat, turn)
		}
		if m.Monitor {
			own.Postal = nil
		}
		q := queued{
			Subject: subject, Results: &own, HTML: !m.TextOnly,
			Heading: g.word("heading", facts{Who: g.role(m), Phase: turn.Phase.Name, Text: g.word("topic.played", facts{}), Yes: true}),
			Text:    paragraphs(slices.Concat(notices, ahead[own.Seat], g.prospects(m))...),
		}
		if q.HTML {
			q.Picture = g.pictureOf(turn.Serial)
		}
		g.mail(store.Reports, m, secret.Key{}, q)
	}
}

// sendOpening mails everyone the opening position and the first deadline.
func (g *game) sendOpening() {
	description := g.position().Describe(g.label())
	header, closing := g.classicLines()
	roster := g.word("whogame", facts{Names: g.roster(g.membersSight())})
	for _, m := range g.present() {
		welcome := []string{g.word("opening", facts{Seat: m.Seat, Text: g.Title, Yes: g.Settings.Practice})}
		if m.Playing {
			welcome = append(welcome, description.Primer)
		}
		q := g.letter(m, g.word("topic.opening", facts{}), slices.Concat(welcome, g.prospects(m), []string{roster})...)
		q.Subject = g.subject(g.word("topic.opening_subject", facts{Text: string(g.Phase.ID)}))
		q.Listing, q.HTML = paragraphs(header, description.Listing, closing), !m.TextOnly
		if q.HTML {
			q.Picture = g.pictureNow()
		}
		g.mail(store.Reports, m, secret.Key{}, q)
	}
}
