package judge

import (
	"strings"
	"time"
	"unicode/utf8"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/templates"
)

// A wording names a template of the folder templates/mail, less "mail.".
type wording string

// facts are the data of every short wording. Each uses the few that it needs.
type facts struct {
	Game  string
	Phase string
	Seat  movemaker.SeatName
	// Who is a person as the reader may know them: "France", "the master".
	Who     string
	Command string
	Text    string
	Names   []string
	Others  []string
	N       int
	Limit   int
	When    string
	Until   string
	Yes     bool
}

func (j *Judge) word(name wording, f facts) string {
	return j.words.Text(templates.Name("mail."+name), f)
}

// word words something about this game, and its open phase unless f names another.
func (g *game) word(name wording, f facts) string {
	f.Game = g.Name
	if f.Phase == "" {
		f.Phase = g.Phase.Name
	}
	return g.w.word(name, f)
}

// role names a member without giving their identity away.
func (g *game) role(m *record.Member) string {
	switch {
	case m.Left:
		return g.word("role.left", facts{})
	case m.Invited:
		return g.word("role.invited", facts{})
	case m.Playing && m.Seat != "":
		return string(m.Seat)
	case m.Master:
		return g.word("role.master", facts{})
	case m.Playing:
		return g.word("role.player", facts{})
	}
	return g.word("role.observer", facts{})
}

// zoneOf is the time zone in which a member, who may be nil, reads and writes.
func (g *game) zoneOf(m *record.Member) *time.Location {
	if m != nil && m.Zone != "" {
		return m.Zone.Location()
	}
	return g.Zone()
}

// classicTime is how the classic listing spells a time.
const classicTime = "Mon Jan 02 2006 15:04:05 -0700"

func spellTime(t time.Time, zone *time.Location) string {
	if t.Second() != 0 {
		return t.In(zone).Format("Mon 2 Jan 2006, 15:04:05 MST")
	}
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04 MST")
}

func (g *game) spellTime(t time.Time) string { return spellTime(t, g.Zone()) }

// spellSpan gives a duration in the largest unit that tells it well enough.
func (j *Judge) spellSpan(d time.Duration) string {
	unit, name := time.Second, wording("span.seconds")
	switch {
	case d > 47*time.Hour:
		unit, name = 24*time.Hour, "span.days"
	case d > 100*time.Minute:
		unit, name = time.Hour, "span.hours"
	case d > 100*time.Second:
		unit, name = time.Minute, "span.minutes"
	}
	return j.word(name, facts{N: int(d.Round(unit) / unit)})
}

// spellSetting gives a duration exactly, as a master could write it.
func spellSetting(d record.Duration) string {
	text := time.Duration(d).String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// excerpt shortens a person's text to be quoted on one line.
func excerpt(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit]) + "..."
}

// paragraphs joins the texts that are not empty.
func paragraphs(all ...string) string {
	return strings.Join(keepIf(all, func(p string) bool { return p != "" }), "\n\n")
}
