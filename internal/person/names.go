package person

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// Why a name is not taken.
const (
	UnfitName    wording.Reason = "name.unfit"
	NameOfARole  wording.Reason = "name.role"
	NameOfAnyone wording.Reason = "name.taken"
	TooManyNames wording.Reason = "name.too_often"
)

const (
	maxShownName = 40 // characters
	namesPerDay  = 10
)

// A name has none of the marks that could end it, or start another, in a line of the judge's.
var nameShape = regexp.MustCompile(`^\pL[\pL\pM '’.-]*$`)

// mixesAlphabets finds Latin letters beside others that can be drawn just like them.
func mixesAlphabets(name string) bool {
	has := func(scripts ...*unicode.RangeTable) bool {
		return strings.ContainsFunc(name, func(c rune) bool { return unicode.In(c, scripts...) })
	}
	return has(unicode.Latin) && has(unicode.Cyrillic, unicode.Greek, unicode.Armenian, unicode.Cherokee)
}

// nameFault says why a name is not fit to be shown, whoever else is in the game, or
// returns "".
func nameFault(g *game.Game, name string) wording.Reason {
	if !nameShape.MatchString(name) || len([]rune(name)) > maxShownName || len(record.FoldName(name)) < 2 || mixesAlphabets(name) {
		return UnfitName
	}
	roles := strings.Fields("MASTER MASTERS GAMEMASTER GM JUDGE MODERATOR REFEREE UMPIRE ADMIN DIRECTOR OBSERVER OBSERVERS EVERYONE EVERYBODY ALL ANONYMOUS UNNAMED")
	var aliases []string
	for _, seat := range g.Position().Seats() {
		roles = append(roles, record.FoldName(string(seat.Name)))
		for _, alias := range seat.Aliases {
			aliases = append(aliases, record.FoldName(alias))
		}
	}
	words := append(strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune(" '’.-", c) }), name)
	if slices.Contains(aliases, record.FoldName(name)) || slices.ContainsFunc(words, func(word string) bool { return slices.Contains(roles, record.FoldName(word)) }) {
		return NameOfARole
	}
	return ""
}

// knownAs reports whether a player or master other than m goes by a name, or has an
// address that begins with it.
func knownAs(g *game.Game, name string, m *record.Member) bool {
	name = record.FoldName(name)
	return slices.ContainsFunc(g.Record.Present(), func(other *record.Member) bool {
		return other != m && !other.Observer() && (record.FoldName(other.Name) == name || other.Name == "" && slices.ContainsFunc(other.Addresses, func(a record.Address) bool {
			box, _, _ := strings.Cut(string(a), "@")
			return record.FoldName(box) == name
		}))
	})
}

// FitName is a member's name, or "" if the game hides it or it could pass for a role.
// Names also come from From lines and from other games, so each use checks anew.
func FitName(g *game.Game, m *record.Member) string {
	if g.Record.Masked() || m.Name == "" || nameFault(g, m.Name) != "" {
		return ""
	}
	return m.Name
}

// ShownName is the [FitName] of a member who shares it with nobody.
func ShownName(g *game.Game, m *record.Member) string {
	if name := FitName(g, m); name != "" && !knownAs(g, name, m) {
		return name
	}
	return ""
}

// SetName sets the member's name. With an address proven it holds in all their games, unless
// it is set in a gunboat game, where it may tell the seat.
func SetName(a *game.Actor, name string) (game.Report, error) {
	g := a.Game
	if err := a.May(game.Members); err != nil {
		return nil, err
	}
	fault := nameFault(g, name)
	// In a gunboat game this refusal would tell who plays.
	if fault == "" && !g.Record.Masked() && knownAs(g, name, a.For) {
		fault = NameOfAnyone
	}
	data := struct {
		Name                string
		Limit               int
		Hidden, Unannounced bool
	}{Name: wording.Excerpt(name, maxShownName), Limit: maxShownName, Hidden: g.Record.Masked()}
	if fault != "" {
		return nil, wording.Refuse(fault, data)
	}
	// Each is told to everyone in the person's games.
	if g.Games.Tx.Spend(txn.Quota{Key: "names " + string(a.For.Addresses[0]) + " " + g.Record.Name, Limit: namesPerDay, Period: 24 * time.Hour}) > 0 {
		return nil, wording.Refuse(TooManyNames, struct{ Limit int }{namesPerDay})
	}
	rename(a, name)
	if !g.Record.Masked() || g.Record.League != nil {
		change(a, func(p *record.Person) { p.Name = name })
		for _, other := range elsewhere(a) {
			rename(other, name)
		}
	}
	if g.Record.League != nil {
		return game.Report{wording.Of("league.named", data)}, nil
	}
	data.Unannounced = a.For.Unannounced
	return game.Report{wording.Of("name.set", data)}, nil
}

// rename tells the others of a name that now draws press, and keeps the one before it from
// drawing any to somebody else.
func rename(a *game.Actor, name string) {
	const mostFormer = 3
	g, m := a.Game, a.For
	before := m.Name
	if m.Name, m.Named = name, true; record.FoldName(before) == record.FoldName(name) && !m.Unannounced || g.Record.Stage != record.Running || g.Record.SeatOf(m) == nil {
		return
	}
	if before != "" && before != name && !g.Record.Masked() && len(m.FormerNames) < mostFormer {
		m.FormerNames = append(m.FormerNames, before)
	}
	if FitName(g, m) != "" && g.Record.Settings.Press.Colours != record.NoPress && (!g.Record.Settings.Quiet || !m.Unannounced && !m.Replacement) { // a quiet game hides newcomers
		m.Unannounced = false
		g.Announce(m, g.Word("topic.notice", wording.Facts{}), g.Words().Text(wording.Of("name.changed", struct {
			Seat movemaker.SeatName
			Name string
		}{m.Seat, name})))
	}
}
