package inbound

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// holdSignedOn holds the rest of a mail, up to any further sign-on.
func (h *handling) holdSignedOn(name string, id record.MemberID, rest []command.Statement) {
	g := h.games.Open(name)
	doubted, why := g.Record.Member(id).Password == "", wording.Name("doubt.guesses")
	if doubted {
		why = "doubt.password"
	}
	theirs := h.requestFor(g.As(g.Record.Member(id)), byDoubtfulKey)
	if end := slices.IndexFunc(rest, theirs.Reader().Enters); end >= 0 {
		rest = rest[:end]
	}
	for _, s := range rest {
		if theirs.Reader().Command(s) != nil {
			theirs.preview = append(theirs.preview, h.table.Lexicon.Quote(s))
			theirs.preview = append(theirs.preview, theirs.Reader().WithoutPasswords(s.Body)...)
		} else if theirs.IsOrder(s.Line) {
			theirs.preview, theirs.effects = append(theirs.preview, s.Line), FilesOrders
		}
	}
	theirs.hold(record.HeldMail{Statements: rest, Vouches: doubted}, theirs, why)
}

// Secret hashes the password that a statement gives. One that was held has the
// hash for its body.
func (r *Request) Secret(s command.Statement) record.Hash {
	if len(s.Body) > 0 {
		return record.Hash(s.Body[0])
	}
	return r.hash(s.Args)
}

func (r *Request) hash(password string) record.Hash { return r.Games.Hash(string(r.From), password) }

// SignOn makes the rest of the request that of the candidate whose password it is.
// Party is whom the sender named, or "" for their own place.
//
// Past the cap on wrong guesses a right one proves nothing, so its mail is held
// rather than obeyed or dropped, as is one under a doubted password. A member's own
// address has a count of its own besides. What is counted and reported never depends on who the candidates are.
func (r *Request) SignOn(g *game.Game, party movemaker.SeatName, candidates []*record.Member, password string) (entered, capped bool) {
	const most = 5 // slow hashes for one sign-on
	h, tx := r.handling, r.Games.Tx
	own := txn.Quota{Key: fmt.Sprint("guesses ", g.Record.Name, " ", r.From), Limit: r.Games.Service.Config.Limits.WrongPasswordsPerHour, Period: time.Hour}
	all := own
	if party != "" {
		all.Key = fmt.Sprint("guesses ", g.Record.Name, " ", party)
	}
	capped = tx.Exhausted(all)
	candidates = slice.Filter(candidates, func(m *record.Member) bool { return m != nil && m.Present() && m.Password+m.Doubted != "" })
	if i := slices.IndexFunc(candidates, func(m *record.Member) bool { return m.Has(r.From) }); i > 0 {
		candidates[0], candidates[i] = candidates[i], candidates[0]
	}
	for _, m := range candidates[:min(len(candidates), most)] {
		if !r.Games.Fits(cmp.Or(m.Password, m.Doubted), password) {
			continue
		}
		if m.Password == "" || capped && (!m.Has(r.From) || tx.Exhausted(own)) {
			rest := r.withSender(r.Pending)
			h.holdGuess = func() { h.holdSignedOn(g.Record.Name, m.ID, rest) }
			break
		}
		r.Enter(g.As(m))
		r.Actor.InMastersRole = party == press.Master
		h.prove(r.Actor)
		if others := h.othersCopied(g, m); len(others) > 0 {
			r.Answer.Alert(g.Word("password.leaked", wording.Facts{Text: others[0]}))
		}
		return true, false
	}
	if tx.SpendAnyway(own); all != own {
		tx.SpendAnyway(all)
	}
	return false, capped
}
