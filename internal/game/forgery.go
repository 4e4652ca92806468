package game

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Anyone can join a game in another's name. The mail that follows must not pass for that of another game.

// TwinLine warns a player whose JOIN may be forged that they also play in another game, to which they may
// think that they are writing: one of almost this name, or any if they have come into this one under way.
// It is otherwise empty.
func (g *Game) TwinLine(m *record.Member) string {
	alike := min(1+len(g.Record.Name)/6, 2) // letters that differ
	if !m.Unproven || !m.Playing || len(m.Addresses) > 1 || g.Record.Settings.Practice || g.Record.BoardOf != "" {
		return ""
	}
	twins := slice.Filter(g.Games.Of(m.Addresses[0]), func(name string) bool {
		return name != g.Record.Name && (m.Replacement || levenshtein.ComputeDistance(name, g.Record.Name) <= alike) && !g.sharesMaster(g.Games.Peek(name))
	})
	if len(twins) == 0 {
		return ""
	}
	return g.Word("introduction.twin", wording.Facts{Text: twins[0], Names: twins})
}

// sharesMaster reports whether the game's masters have proved their addresses, and all run another game too,
// in which they see no less.
func (g *Game) sharesMaster(other *Game) bool {
	return !slices.ContainsFunc(g.Record.Masters(), func(m *record.Member) bool {
		there := other.Record.MemberAt(m.Addresses[0])
		return m.Unproven || there == nil || !there.Master || m.Impartial() && !there.Impartial()
	}) && len(g.Record.Masters()) > 0
}

// passwordLine reminds a player whose JOIN may be forged that it set a password. It is otherwise empty.
func (g *Game) passwordLine(m *record.Member) string {
	if !m.Unproven || !m.Playing || m.Master || m.Password == "" {
		return ""
	}
	return g.text(wording.Of("introduction.password", struct{}{}))
}

// OwnThread is a mail's thread, for an answer with this game's key. That has a subject of the judge's
// where the mail's could pass for another game's.
func (g *Game) OwnThread(t record.Thread) record.Thread {
	subject := strings.ToLower(t.Subject)
	words := strings.FieldsFunc(subject, func(c rune) bool { return !ValidName("a" + string(c)) })
	_, afterCode, coded := strings.Cut(subject, strings.ToLower(g.service.Config.Code)+":")
	if coded && !strings.HasPrefix(afterCode+" ", g.Record.Name+" ") ||
		slices.ContainsFunc(words, func(word string) bool { return word != g.Record.Name && g.Games.Exists(word) }) {
		t.Subject = ""
	}
	return t
}
