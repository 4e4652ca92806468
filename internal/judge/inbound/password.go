package inbound

import (
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// SignOn makes the rest of the request that of the candidate whose password it is,
// and reports whether there is one. Past the cap on wrong guesses a right one proves
// nothing, so its mail is held rather than obeyed or dropped. Guesses from the
// member's own address are counted apart.
func (r *Request) SignOn(g *game.Game, candidates []*record.Member, password string) (entered bool, err error) {
	const most = 5 // slow hashes for one sign-on
	candidates = slice.Filter(candidates, func(m *record.Member) bool { return m != nil && m.Present() && m.Password != "" })
	h, tx := r.handling, r.Games.Tx
	var wrong []txn.Quota
	for _, m := range candidates[:min(len(candidates), most)] {
		guesses := txn.Quota{
			Key:   fmt.Sprintf("guesses %s %d %t", g.Record.Name, m.ID, m.Has(r.From)),
			Limit: r.Games.Service.Config.Limits.WrongPasswordsPerHour, Period: time.Hour,
		}
		right := r.Games.Fits(m.Password, password)
		if right && !tx.Exhausted(guesses) {
			r.enter(g.As(m), byPassword)
			h.proven = true
			if others := h.othersCopied(m); len(others) > 0 {
				r.Answer.Alert(g.Word("password.leaked", wording.Facts{Text: others[0]}))
			}
			return true, nil
		}
		if right {
			rest := r.withSender(r.Pending)
			h.holdGuess = func() { h.holdSignedOn(g.Record.Name, m.ID, rest) }
		}
		wrong = append(wrong, guesses)
	}
	for _, guesses := range wrong {
		tx.SpendAnyway(guesses)
	}
	if !slices.ContainsFunc(wrong, tx.Exhausted) {
		return false, nil
	}
	if r.Pending = nil; g.Record.Settings.Private {
		return false, r.Refuse("signon.failed", wording.Facts{})
	}
	return false, r.Refuse("signon.capped", wording.Facts{})
}

// holdSignedOn holds the rest of a mail, up to any further sign-on.
func (h *handling) holdSignedOn(name string, id record.MemberID, rest []command.Statement) {
	g := h.games.Open(name)
	theirs := h.requestFor(g.As(g.Record.Member(id)), byDoubtfulKey)
	if end := slices.IndexFunc(rest, theirs.Reader().Enters); end >= 0 {
		rest = rest[:end]
	}
	var preview []string
	for _, s := range rest {
		if theirs.Reader().Command(s) != nil {
			preview = append(preview, h.table.Lexicon.Quote(s))
		} else if theirs.IsOrder(s.Line) {
			preview = append(preview, s.Line)
		}
	}
	theirs.hold("doubt.guesses", record.HeldMail{Statements: rest}, preview)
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
