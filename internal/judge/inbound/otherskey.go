package inbound

import (
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A player can pass a key of their own to a rival, in a mail whose replies go to the judge. What
// the rival then writes would be shown to the key's member, as held mail or as their own.

// isAnothers reports whether the sender has a place in a key's game, and the key is not for that.
func (h *handling) isAnothers(key secret.Key) bool {
	g, from := h.games.Open(key.Game), h.mail.sender.Address
	member, own := g.Record.Member(key.Member), g.MemberOf(from)
	if own == nil || !own.Present() || own == member || key.Kind == secret.Invitation {
		return false
	}
	// A forged OBSERVE must not cut a player off from their second address.
	return !member.Has(from) && (!own.Observer() || !g.WritesFrom(member, from))
}

// underAnothersKey takes a mail as one without a key, and tells both people. It returns the statements
// from the first that enters a game.
//
// In a gunboat game a forged From line would then show the key's member who plays. There the
// mail is taken as from any other address, and only its sender is told more.
func (h *handling) underAnothersKey(key secret.Key, statements []command.Statement) (rest []command.Statement) {
	masked := h.games.Open(key.Game).Record.Masked()
	if masked {
		rest = h.underKey(key, statements)
	} else {
		rest, _ = h.withoutKey(statements)
		if first := slices.IndexFunc(rest, h.table.Lexicon.Breaks); first >= 0 {
			rest = rest[first:]
		} else {
			rest = nil
		}
		g := h.games.Open(key.Game)
		member := g.Record.Member(key.Member)
		g.Tell(member, g.Word("topic.notice", wording.Facts{}), g.Word("doubt.address", wording.Facts{Text: string(h.mail.sender.Address)}), h.voidIfShown(g, member, key))
	}
	h.refuse(h.games.Service.Words.Text(wording.Of("sender.anothers_key", struct {
		Game  string
		Shown bool
	}{key.Game, masked})))
	return rest
}

// otherSender is the data of the wordings about a reply from an address that is not on file. Plays is
// set if that has games of its own, and Hidden if its text is kept from the key's member.
type otherSender struct {
	Address       record.Address
	Plays, Hidden bool
}

// lacksSendersWord reports whether a held mail came from another player's address, and this mail does not.
func (r *Request) lacksSendersWord(held record.Held) bool {
	return held.From != "" && held.From != r.From && !r.Game().WritesFrom(r.Member(), held.From) && r.Games.PlaysOpenly(held.From)
}
