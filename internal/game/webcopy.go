package game

import (
	"encoding/json"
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
// be restored twice.
func (g *Game) redo(c record.WebChange) {
	if r := g.Record; c.Turn != r.Serial || c.Phase != r.Phase.ID {
		if !r.HasTurn(c.Era, c.Turn) {
			g.NoteUndoneTurn(secret.Key{Era: c.Era, Turn: c.Turn})
		}
		return
	}
	a := g.Visitor(c.Address)
	if a == nil || !a.MayOrder() || a.Seat().Name != c.Seat {
		return
	}
	desk, report := &a.Seat().Desk, append(Report{wording.Of("restored.web", struct{}{})}, a.Return()...)
	switch {
	case c.Orders != nil:
		a.changeOrders(func() { g.file(a.Seat(), c.Orders.Filed) })
		g.Record.Attended = true
		a.settleChoices(!c.Orders.Draft, c.Orders.Asking)
	case c.Wait != nil:
		desk.Wait = *c.Wait
	case c.Draw != nil:
		desk.Draw = append([]movemaker.SeatName(nil), *c.Draw...) // nil for no vote
	}
	a.Acknowledge(report, c.Orders != nil && c.Orders.Draft)
	a.Finish()
}
