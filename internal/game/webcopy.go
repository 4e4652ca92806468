package game

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// CopyChange queues a copy of what the actor has just done on a page. The caller
// sets the part that changed.
func (a *Actor) CopyChange(c record.WebChange) {
	g, r := a.Game, a.Game.Record
	c.At, c.Game, c.Era, c.Turn, c.Phase = g.tx.At, r.Name, r.Era(), r.Serial, r.Phase.ID
	c.Seat, c.Address = a.Seat().Name, a.Member.Addresses[0]
	sealed := g.service.Keys.SealDocument(txn.Must(json.Marshal(c)))
	txn.Check(g.tx.Ledger.QueueWebCopy(record.WebCopy{At: c.At, Sealed: sealed}))
}

// WebCopyJob takes a copy that was found in the mailbox. It does nothing unless a restore
// has undone the change, or if the copy is not this judge's.
func (s *Service) WebCopyJob(sealed string) txn.Job {
	var c record.WebChange
	if document, ours := s.Keys.OpenDocument(sealed); !ours || json.Unmarshal(document, &c) != nil {
		return txn.Job{Do: func(*txn.Tx) {}}
	}
	digest := record.WebCopy{Sealed: sealed}.Digest()
	return txn.Job{
		At: c.At,
		Do: func(tx *txn.Tx) {
			if tx.Store.Handled(digest, c.At) {
				return
			}
			if g := s.In(tx).Open(c.Game); g != nil {
				g.redo(c)
			}
			tx.Ledger.MarkHandled(digest, c.At)
		},
		Fail: func(tx *txn.Tx, fault error) {
			tx.Error("a change made on the web could not be repeated", "game", c.Game, "made", c.At.Format(time.RFC3339), "error", fault)
			tx.Ledger.MarkHandled(digest, c.At)
		},
	}
}

// redo repeats a change if it was made in the open phase, of whichever era: one backup may
// be restored twice. Of one that was made in an undone turn, it tells the player.
func (g *Game) redo(c record.WebChange) {
	r, a := g.Record, g.Visitor(c.Address)
	open := c.Turn == r.Serial && c.Phase == r.Phase.ID
	undone := !open && !r.HasTurn(c.Era, c.Turn)
	if undone {
		g.NoteUndoneTurn(secret.Key{Era: c.Era, Turn: c.Turn})
	}
	switch {
	case a == nil || !a.MayOrder() || a.Seat().Name != c.Seat:
	case open:
		a.repeat(c)
	case undone && g.tx.Spend(txn.Quota{Key: fmt.Sprint("undone on web ", r.Name, " ", r.Era(), " ", c.Seat, " ", c.Turn), Limit: 1, Period: MaxSpan}) == 0:
		g.sendReceipt(a.Seat(), Report{wording.Of("restored.web_undone", struct {
			Phase movemaker.PhaseID
			Again bool
		}{c.Phase, c.Phase == r.Phase.ID})})
	}
}

func (a *Actor) repeat(c record.WebChange) {
	var report Report
	var refusal error
	returned := a.Return()
	switch {
	case c.Orders != nil:
		a.refile(*c.Orders)
		a.Game.Record.Attended = true
		a.settleChoices(!c.Orders.Draft, c.Orders.Asking)
	case c.Wait != nil:
		report, refusal = a.SetWait(*c.Wait)
	case c.Draw != nil && len(*c.Draw) > 0:
		report, refusal = a.VoteDraw(*c.Draw)
	default:
		report, refusal = a.WithdrawDraw()
	}
	if refusal == nil { // or else a setting that allowed it is undone, and its master is asked again
		// A draft's receipt is put off only if that has it follow at once.
		draft := c.Orders != nil && c.Orders.Draft && c.At.Add(receiptDelay).Before(a.Game.tx.Now)
		a.Acknowledge(slices.Concat(Report{wording.Of("restored.web", struct{}{})}, returned, report), draft)
	}
	a.Finish()
}
