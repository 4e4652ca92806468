// Package bounce tells a game's masters of mail that does not reach a member.
package bounce

import (
	"encoding/json"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Undeliverable tells a game's master that a mail to a member does not arrive.
func Undeliverable(s *game.Service, now time.Time, o store.Outgoing, reason string) error {
	var q record.Queued
	if err := json.Unmarshal(o.Body, &q); err != nil || q.Member == 0 {
		return nil //nolint:nilerr // a mail that names no member has no master to tell
	}
	return s.Jobs.Run(now, txn.Job{
		Do: func(tx *txn.Tx) { report(s.In(tx), q.Game, q.Member, reason) },
		Fail: func(tx *txn.Tx, fault error) {
			tx.Error("a bounce could not be reported", "game", q.Game, "error", fault)
		},
	})
}

// Take heeds a bounce if one of the Message-IDs that it names holds a key. The
// outbox decides whose fault it is, if it still has the mail.
func Take(gs *game.Games, reason string, ids ...string) {
	for _, id := range ids {
		if key, ours := gs.Service.Keys.Find(id); ours {
			local, _, _ := strings.Cut(id, "@")
			_, token, _ := strings.Cut(local, ".")
			if !gs.Tx.Ledger.AddBounce(token, wording.Excerpt(gs.Service.Keys.Redact(reason), 300), gs.Tx.At) {
				report(gs, key.Game, key.Member, reason)
			}
			return
		}
	}
}

// TakeUnmatched passes on a bounce that names no mail, such as one that was cut
// short. Anyone can write that: so it is no evidence for the outbox, none of its words
// are relayed, and a game that hides its players says nothing.
func TakeUnmatched(gs *game.Games, recipient record.Address) {
	if recipient == "" || len(recipient) > game.MaxAddressLength {
		return
	}
	for _, name := range gs.Of(recipient) {
		g := gs.Open(name)
		m := g.Record.MemberAt(recipient)
		if m == nil || !m.Playing || g.Record.Masked() || gs.Tx.Now.Sub(m.Bounced) < 24*time.Hour ||
			gs.Tx.Spend(txn.Quota{Key: "bounced " + name + " " + string(recipient), Limit: 1, Period: 24 * time.Hour}) > 0 {
			continue
		}
		g.TellMasters(m, g.Word("topic.bounce", wording.Facts{}), g.Words().Text(wording.Of("bounce.unmatched", struct{ Address record.Address }{recipient})))
	}
}

// report tells the masters, once a day at most, that mail does not reach a
// member. The server's reason often holds the address, so a master who must not
// know it gets neither.
func report(gs *game.Games, name string, id record.MemberID, reason string) {
	g := gs.Open(name)
	gs.Tx.Warn("mail to a member bounced", "game", name, "member", id)
	if g == nil || g.Record.Member(id) == nil {
		return // the database was restored from a backup
	}
	m := g.Record.Member(id)
	if m.Left || gs.Tx.Now.Sub(m.Bounced) < 24*time.Hour {
		return
	}
	m.Bounced = gs.Tx.Now
	for _, master := range g.Record.Masters() {
		f := wording.Facts{Who: g.Role(m)}
		if m.Invited || g.ShowsPlayersTo(master) {
			f.Names, f.Text = slice.Strings(m.Addresses), wording.Excerpt(gs.Service.Keys.Redact(reason), 300)
		}
		if master != m {
			g.Tell(master, g.Word("topic.bounce", wording.Facts{}), g.Word("bounce", f))
		}
	}
}
