package person

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

const (
	// LinkLife is how long a mailed link signs in.
	LinkLife = 15 * time.Minute
	// SessionLife is the longest that browsers keep a cookie.
	SessionLife = 400 * 24 * time.Hour
)

func hashOf(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

func issue(gs *game.Games, topic store.Topic, pass record.Pass, life time.Duration) (token string) {
	token, pass.Until, pass.SignOuts = strings.ToLower(rand.Text()), gs.Tx.Now.Add(life), gs.SignOuts(pass.Address)
	txn.Check(record.PutNote(gs.Tx.Ledger, topic, hashOf(token), pass, pass.Until))
	return token
}

func findPass(gs *game.Games, topic store.Topic, token string) *record.Pass {
	pass := txn.Optional(record.Note[record.Pass](gs.Tx.Ledger, topic, hashOf(token)))
	if pass == nil || !gs.Tx.Now.Before(pass.Until) || pass.SignOuts != gs.SignOuts(pass.Address) {
		return nil
	}
	return pass
}

// linkQuotas cap the links to an address since it last signed in.
func linkQuotas(address record.Address) []txn.Quota {
	return []txn.Quota{
		{Key: "links " + string(address), Limit: 3, Period: LinkLife},
		{Key: "links a day " + string(address), Limit: 12, Period: 24 * time.Hour},
	}
}

// MailLink mails an address a link that signs in and leads to a game, which may be
// "". Anyone can ask, so the caller must not learn whether one was sent.
func MailLink(gs *game.Games, address record.Address, toGame string) {
	quotas := linkQuotas(address)
	if len(gs.Of(address))+len(gs.PlayedBy(address)) == 0 {
		// Made-up addresses must not use up the strangers' share of the mail.
		quotas[0].Period = 7 * 24 * time.Hour
		quotas[0].Key = "links to unknown " + string(address)
		quotas[1] = txn.Quota{Key: "links to unknown", Limit: gs.Service.Config.Limits.UnclearPerHour, Period: time.Hour}
	}
	if gs.Stopped(address) || !gs.Tx.SpendAll(quotas...) {
		return
	}
	token, words := issue(gs, record.LinkTopic, record.Pass{Address: address, Game: toGame}, LinkLife), gs.Service.Words
	data := struct{ URL, Life string }{gs.Service.Config.PlayURL + "/signin/" + token, words.Span(LinkLife)}
	gs.Send(store.Strangers, address, gs.Draft(words.Text(wording.Of("topic.sign_in", struct{}{})), words.Text(wording.Of("sign_in", data))))
}

// Link returns what a link's token stands for, or nil if it is forged, spent or expired.
func Link(gs *game.Games, token string) *record.Pass { return findPass(gs, record.LinkTopic, token) }

// SignIn spends a link, and returns it with the token of a new session. The link is
// nil if it is not good.
func SignIn(gs *game.Games, token string) (link *record.Pass, session string) {
	if link = Link(gs, token); link == nil {
		return nil, ""
	}
	gs.Tx.Ledger.DeleteNote(record.LinkTopic, hashOf(token))
	for _, q := range linkQuotas(link.Address) {
		gs.Tx.Reset(q)
	}
	return link, issue(gs, record.SessionTopic, record.Pass{Address: link.Address}, SessionLife)
}

// SignedIn returns the address of a session, or "".
func SignedIn(gs *game.Games, session string) record.Address {
	if pass := findPass(gs, record.SessionTopic, session); pass != nil {
		return pass.Address
	}
	return ""
}

// SignOut ends one session.
func SignOut(gs *game.Games, session string) {
	gs.Tx.Ledger.DeleteNote(record.SessionTopic, hashOf(session))
}
