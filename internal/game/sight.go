package game

import (
	"fmt"
	"regexp"
	"slices"

	"pbem.example/judge/internal/game/roster"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// ShowsPlayersTo reports whether a member may be shown who plays, and as what. A master
// who is shown that in a gunboat game can no longer take a seat.
func (g *Game) ShowsPlayersTo(m *record.Member) bool {
	// Once the game is over, it costs a player nothing to give up their seat.
	entitled := m.Impartial() && (m.Since == "" || g.Record.Stage != record.Over)
	if g.Record.Masked() && entitled && g.Record.League == nil && len(g.Record.Players()) > 0 {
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
		g.Announce(m, g.Word("topic.notice", wording.Facts{}), g.text(wording.Of("secrets_seen", struct{}{})))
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

// Roster is the game's people for a reader who may see so much.
func (g *Game) Roster(sight roster.Sight) roster.Roster {
	return roster.Roster{Game: g.Record, Words: g.Words(), Sight: sight}
}

// membersRoster is what every member of a game may see.
func (g *Game) membersRoster() roster.Roster {
	if g.Record.Masked() {
		return g.Roster(roster.SeeNobody)
	}
	return g.Roster(roster.SeeAddresses)
}

var writtenAddress = regexp.MustCompile(`[\pL\pN_][^\s<>()\[\],;:"@]*@[\pL\pN.-]*[\pL\pN]`)

// withoutMembersAddresses takes out of a text the address of anyone who is or was in the game.
func (g *Game) withoutMembersAddresses(text string) string {
	return writtenAddress.ReplaceAllStringFunc(text, func(written string) string {
		if slices.ContainsFunc(g.Record.Members, func(m *record.Member) bool { return m.Had(record.AddressOf(written)) }) {
			return g.Word("press.address_removed", wording.Facts{})
		}
		return written
	})
}

// HasRivalMaster reports whether press from a member to the master reaches somebody with a stake in the game.
func (g *Game) HasRivalMaster(m *record.Member) bool {
	return slices.ContainsFunc(g.Record.Masters(), func(master *record.Member) bool { return master != m && master.HasStake() })
}
