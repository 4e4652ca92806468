package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// introduction tells someone who is invited, or whose game begins, its pace and how to
// write to the others. It holds nobody's text.
func (g *Game) introduction(m *record.Member, description movemaker.Description) []string {
	if g.Record.Settings.Practice { // there is nobody to wait for
		return []string{g.howToBargain()}
	}
	text := []string{g.pace(description)}
	if m.Playing || m.Invited {
		text = append(text, g.howToWrite(m), g.masterLine(m), g.CopiedLine(), g.howToBargain(), g.courseHint())
	}
	if m.Invited {
		text = append(text, g.UnmaskedLine())
	}
	return text
}

// UnmaskedLine warns that a seat in a gunboat game under way is seen to fill. It is empty in any other game.
func (g *Game) UnmaskedLine() string {
	if !g.Record.Masked() || g.Record.Stage != record.Running {
		return ""
	}
	return g.text(wording.Of("introduction.unmasked", struct{}{}))
}

func (g *Game) pace(description movemaker.Description) string {
	s := &g.Record.Settings
	span := func(d record.Duration) string { return g.service.Words.Span(time.Duration(d)) }
	data := struct {
		Move, Retreat, Adjust string
		Early, Manual         bool
	}{Move: span(s.Move.Next), Early: s.Move.Min < s.Move.Next, Manual: s.ManualProcess}
	if description.AllClocks {
		data.Retreat, data.Adjust = span(s.Retreat.Next), span(s.Adjust.Next)
	}
	return g.text(wording.Of("introduction.pace", data))
}

// howToWrite takes for its example a seat that the member could write to.
func (g *Game) howToWrite(m *record.Member) string {
	r := g.Record
	i := slices.IndexFunc(r.Seats, func(s *record.Seat) bool {
		return s.Name != m.Seat && s.Name != m.Invitation.Seat && !s.Bot && !s.Dummy && r.Alive(s)
	})
	if i < 0 {
		return ""
	}
	return g.text(wording.Of("introduction.press", struct {
		Press            record.Press
		Example          movemaker.SeatName
		Gunboat, Invited bool
	}{r.Settings.Press, r.Seats[i].Name, r.Settings.Gunboat, m.Invited}))
}

func (g *Game) howToBargain() string {
	i := slices.IndexFunc(g.Record.Seats, g.Record.Talks)
	if i < 0 || !g.Record.Settings.Press.Confidential() {
		return ""
	}
	return g.text(wording.Of("computer.introduction", struct{ Example movemaker.SeatName }{g.Record.Seats[i].Name}))
}

// courseHint points to LEARN where that teaches this game and is open to anyone.
func (g *Game) courseHint() string {
	teacher, ok := g.service.Shelf.Teacher()
	if !ok || len(g.service.Config.Creators) > 0 {
		return ""
	}
	taught, _ := teacher.Sequel()
	if maker, _, ok := g.service.Shelf.Variant(taught); !ok || maker.Kind() != g.Record.Kind {
		return ""
	}
	return g.Word("introduction.course", wording.Facts{})
}

// CopiedLine says that a master gets a copy of all press, or is empty.
func (g *Game) CopiedLine() string {
	if !slices.ContainsFunc(g.Record.Masters(), func(m *record.Member) bool { return m.AllPress }) {
		return ""
	}
	return g.text(wording.Of("press.copied", struct{}{}))
}

// masterLine tells a member whether a master plays or sees their secrets, which may have changed since their
// invitation. It warns of one of each, since the judge cannot tell two people from one with two addresses.
func (g *Game) masterLine(m *record.Member) string {
	masters := g.Record.Masters()
	switch {
	case slices.ContainsFunc(masters, (*record.Member).Impartial) && slices.ContainsFunc(masters, func(m *record.Member) bool { return m.Playing }):
		return g.text(wording.Of("introduction.overseer", struct{}{}))
	case g.HasRivalMaster(m):
		return g.text(wording.Of("introduction.rival_master", struct{}{}))
	case !m.Master && slices.ContainsFunc(masters, (*record.Member).Impartial):
		return g.text(wording.Of("introduction.impartial_master", struct{}{}))
	}
	return ""
}
